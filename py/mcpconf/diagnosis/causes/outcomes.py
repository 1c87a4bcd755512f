"""No cause is named."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.diagnosis import connection_events
from mcpconf.diagnosis.cause import Cause, Step, Strength, Wording, hint, sign

CAUSE_NOT_SHOWN = Cause(
    "cause-not-shown",
    (_("This text does not show a cause that mcpconf knows."),),
    (
        sign(
            r"""
            timed out
            deadline exceeded
            (?:request|connection) timeout
            timeout (?:of \d{1,9}ms )?(?:exceeded|after|triggered)
            waiting for server to respond
            which took over \d
            """,
            "MCP error -32001: Request timed out",
            topic="timeout",
        ),
        sign(
            r"""
            server disconnected
            (?:server |: )transport closed(?! \(intentional)
            connection closed(?! after \w{1,9} \(cleanly)
            client closed
            error -32\d{3}
            no server info found
            connection state: error
            (?:exited|terminated|quit) (?:with (?:exit )?(?:code|status) [1-9]|before|unexpectedly)
            failed to (?:connect|start|initialize)
            - disconnected
            [✗✘]
            """,
            "MCP error -32000: Connection closed",
            topic="failure",
        ),
        hint(
            r"""
            error:\s
            error\s(?<![\['\w]error\s)
            could(?:n't| not) (?:reach|start|attach|connect)
            'error': \{
            'iserror': true
            exception\b
            traceback \(most
            failed\b
            fatal\b
            panic(?:ked|:)
            """,
            "TypeError: tide is undefined",
            topic="failure",
        ),
    ),
    (
        Step(
            _("A time-out alone proves little: a slow download, a blocked network and stray output all end so."),
            when="timeout",
        ),
        Step(_("The cause is usually in the server's own output, a few lines above. Paste the whole log here.")),
        Step(
            _("This starts the app and writes the servers' output to the file mcp-debug.log."),
            ("claude", "--debug-file", "mcp-debug.log"),
            "claude-code",
        ),
        Step(_("This starts the app and shows the servers' output."), ("gemini", "--debug"), "gemini-cli"),
        Step(
            _("To have the servers' output logged, set RUST_LOG to codex_rmcp_client=info before Codex starts."),
            when="codex",
        ),
        Step(_("The server's output is shown under its name in the MCP panel."), when="cline|roo-code|windsurf"),
        Step(_('For the log, open the Output panel and pick "Kiro - MCP Logs".'), when="kiro"),
    ),
)

NO_FAILURE = Cause(
    "no-failure",
    (_("This log shows no failure."),),
    (
        Wording(Strength.PROOF, connection_events.CONNECTED, "tides: npx -y tides-mcp - ✔ Connected"),
        Wording(Strength.HINT, connection_events.ALIVE, "MCP error -32601: Method not found"),
    ),
    (
        Step(
            _('"Method not found" for resources or prompts is harmless, and so is ordinary output marked as an error.')
        ),
        Step(_("If something still does not work, make it happen again, and paste the newest lines of the log.")),
    ),
)
