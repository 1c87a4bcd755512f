"""The answers for a log that shows no cause: all is well, or the failure is not explained."""

from __future__ import annotations

from mcpconf.diagnosis.causes.kit import (
    Advice,
    Cause,
    _,
    connection_events,
    hint,
    proof,
    sign,
)

# For a server that connects in a test, but not in the app.
_ONLY_BY_HAND = tuple(
    Advice(text, when="by-hand")
    for text in (
        _(
            "If it connects by hand but not in the app, the app starts it in other surroundings. "
            "First quit the app fully, and open it again: the test has already downloaded the server."
        ),
        _("An app may not have your terminal's PATH. Write the program's full path as the command."),
        _('An app may not have your terminal\'s variables. Put each that the server needs in its "env".'),
        _("An app starts in another folder. Write each path in full, with no ~ in it."),
        _("An app has its own sign-in, proxy and approvals. Look for the server in its MCP settings."),
        _("If the server is not listed there, the app reads another file. The command mcpconf doctor shows which."),
    )
)

CAUSE_NOT_SHOWN = Cause(
    "cause-not-shown",
    (_("The text does not show a cause that mcpconf knows."),),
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
            connection_events.ENDED,
            "MCP error -32000: Connection closed",
            topic="failure",
        ),
        sign(
            r"""
            error -32\d{3}
            'error': \{ 'code': -32
            """,
            "MCP error -32603: Internal error",
            topic="failure",
        ),
        sign(
            r"""
            tools fetch failed
            failed to (?:list|get|fetch) tools
            """,
            "Failed to list tools: backend unavailable",
            topic="no-list",
        ),
        sign(
            r"closed during the version negotiation probe",
            "Connection closed during the version negotiation probe",
            topic="probe",
        ),
        sign(r"pass a larger --connect-timeout", "Timed out. Pass a larger --connect-timeout <ms>", topic="probe"),
        hint(
            r"""
            error:\s
            error\s(?<![\['\w]error\s)
            could(?:n't| not) (?:reach|start|attach|connect)
            'error': \{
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
        Advice(
            _("A time-out alone proves little: a slow download, a blocked network and stray output all end so."),
            when="timeout",
        ),
        Advice(
            _(
                "Some older servers stop or hang when they are asked which revision of MCP they speak. "
                'Run the test again with "legacy" in place of "auto".'
            ),
            when="probe",
        ),
        Advice(_("The server did not give its list of tools, so the app has none of them."), when="no-list"),
        Advice(_("A server that is turned off is not tried. Turn on any that you want to use."), when="untried"),
        Advice(_("Codex starts nothing for this list, so even a missing program is enabled."), when="untried codex"),
        Advice(
            _("The cause is usually in the server's own output, a few lines above. Paste the whole log here."),
            when="!untried",
        ),
        *_ONLY_BY_HAND,
        Advice(
            _("The next command starts the app and writes the servers' output to the file mcp-debug.log."),
            ("claude", "--debug-file", "mcp-debug.log"),
            "claude-code",
        ),
        Advice(
            _("The next command starts the app and shows the servers' output."), ("gemini", "--debug"), "gemini-cli"
        ),
        Advice(
            _("To have the servers' output logged, set RUST_LOG to codex_rmcp_client=info before Codex starts."),
            when="codex",
        ),
        Advice(_("The server's output is shown under its name in the MCP panel."), when="cline|roo-code|windsurf"),
        Advice(_('For the log, open the Output panel and pick "Kiro - MCP Logs".'), when="kiro"),
    ),
)

NO_FAILURE = Cause(
    "no-failure",
    (_("The text shows no failure to connect."),),
    (
        proof(connection_events.CONNECTED, "tides: npx -y tides-mcp - ✔ Connected"),
        sign(connection_events.ANSWERED, "MCP error -32601: Method not found"),
        hint(connection_events.ALIVE, "Tides server running on stdio"),
    ),
    (
        Advice(
            _(
                "A tool answered with an error, so the connection was there. "
                "That answer says what the tool lacks, such as a right or a valid key."
            ),
            when="tool-error",
        ),
        Advice(
            _('"Method not found" for resources or prompts is harmless, and so is ordinary output marked as an error.'),
            when="!by-hand",
        ),
        *_ONLY_BY_HAND,
        Advice(_("If something still does not work, make it happen again, and paste the newest lines of the log.")),
    ),
)

TEST_NOT_RUN = Cause(
    "test-not-run",
    (_("MCP Inspector stopped before it tried the server."),),
    (
        proof(
            r"""
            multiple servers found in config file
            server '[^']{1,100}' not found in config file
            no (?:servers|'mcpservers' object) found in config file
            'message':'error loading configuration
            ^config file not found:
            ^command is required\.
            'message':'the 'file' argument must be of type string
            --config cannot be combined with
            invalid (?:parameter|header) format: .{0,200}? use '?(?:key=value|headername)
            method is required\. use --method
            transport type not specified and could not be determined
            'message':'(?:target is required|error: unknown option|error: option '|no servers? (?:specified|found))
            (?:arguments cannot be passed to|only stdio transport can be used with|stdio transport cannot be used with)
            """,
            "Method is required. Use --method to specify the method to invoke.",
        ),
    ),
    (
        Advice(
            _("Install Node.js from nodejs.org. Then open a new window, and run the test again."), when="without-node"
        ),
        Advice(_("Or try the server in the app itself, and paste the app's log."), when="without-node"),
        Advice(
            _("Use the command on the server's card, as it is. Check the config with mcpconf to get it."),
            when="!without-node",
        ),
        Advice(
            _("Keep the -- before the server's own command, or Inspector takes the server's options for its own."),
            when="!without-node",
        ),
        Advice(_("Inspector's --config reads only some apps' files, and fills in no variables."), when="!without-node"),
    ),
    explains=("wrong-arguments", "path-not-found", "config-invalid"),
    connection="not-tried",
)
