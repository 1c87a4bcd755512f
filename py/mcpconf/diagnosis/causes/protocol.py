"""The app and the server reach each other, but do not agree on how to talk."""

from __future__ import annotations

from mcpconf.diagnosis.causes.kit import (
    Advice,
    Cause,
    _,
    hint,
    likely,
    proof,
    sign,
)

PROTOCOL_VERSION_MISMATCH = Cause(
    "protocol-version-mismatch",
    (_("The app and the server speak different revisions of MCP."),),
    (
        proof(
            r"""
            (?:unsupported|incompatible|invalid|unknown|mismatched) (?:mcp.)?protocol.?version
            protocol.?version[^\0]{0,60}?(?:not supported|unsupported|mismatch|incompatible|but \w{0,4} client)
            (?:does not|doesn't) support (?:mcp )?protocol.?version
            no (?:common|compatible|mutually supported) protocol.?version
            -32022\b
            """,
            "MCP error -32022: Unsupported protocol version",
        ),
    ),
    (
        Advice(_("Update the app and the server. The address and the keys are not at fault.")),
        Advice(
            _(
                "If the app is the older one and the server has an address, reach it through mcp-remote, "
                'with "--protocol" and "auto" among the arguments.'
            )
        ),
        Advice(_("Otherwise tell the author of the older one, and go back to a version that worked.")),
    ),
    explains=("wrong-url-or-transport", "session-lost"),
)

SESSION_LOST = Cause(
    "session-lost",
    (_("The server has forgotten the app's session, often because it was restarted. The address is right."),),
    (
        sign(
            r"""
            session(?: id)?(?: '?[\w-]{8,64}'?)? (?:was |is |has )?(?:not found|no longer (?:valid|exists))
            (?:unknown|invalid|expired|invalid or expired|could not find) (?:mcp.)?session(?! (?:token|cookie|key))
            no (?:transport|session) found for session
            """,
            "Error POSTing to endpoint (HTTP 404): Session not found",
        ),
        likely(r"session (?:has )?(?:been |was )?(?:expired|terminated)", "McpError: Session terminated"),
        likely(
            r"""
            bad request: server not initialized
            received request before initialization was complete
            """,
            "Received request before initialization was complete",
        ),
    ),
    (
        Advice(_("Reconnect the server in the app's MCP settings, or turn it off and on again.")),
        Advice(_("If it keeps happening, tell whoever runs the server: its copies may not share their sessions.")),
    ),
    explains=("wrong-url-or-transport",),
)

HOST_HEADER_REJECTED = Cause(
    "host-header-rejected",
    (_("The server does not accept the name by which it was reached. Your key is not at fault."),),
    (
        proof(
            r"""
            (?:invalid|disallowed|untrusted|forbidden|unexpected|rejected) '?(?:host|origin)'? header
            invalid host(?::\s|')
            host (?:header )?(?:'[^']{1,200}' )?(?:is )?not (?:allowed|permitted|in (?:the )?allow)
            dns.rebinding (?:attack|protection.{0,40}?(?:reject|block))
            """,
            "Error POSTing to endpoint (HTTP 403): Forbidden: invalid Host header",
        ),
        likely(r"misdirected request|(?:http|status(?: code)?):? \(?421\b", "HTTP 421 Misdirected Request"),
    ),
    (
        Advice(_('If the server is on this computer, try "localhost" and "127.0.0.1" in the address.')),
        Advice(_("Behind a proxy or in a container, whoever runs the server must allow that name, or update it.")),
    ),
    explains=("auth-rejected", "wrong-url-or-transport", "oauth-registration-unsupported"),
)

_LISTENS = r"""
    uvicorn running on http
    (?:listening|running|started|serving|ready) (?:on|at):? https?://(?:localhost|127\.|0\.0\.|\[::)
    (?:listening|running|started) on port \d
    listening on:? \S{0,40}:\d{2,5}\b
    with transport '(?:sse|http|streamable.http)'
    tomcat started on port
"""

HTTP_SERVER_RUN_AS_STDIO = Cause(
    "http-server-run-as-stdio",
    (_("The command starts a web server, while the app waits for answers on the program's own output."),),
    (
        likely(_LISTENS, "Uvicorn running on http://127.0.0.1:8000\nRequest timed out", when="timeout"),
        hint(_LISTENS, "Tides server listening on http://localhost:3000/mcp"),
    ),
    (
        Advice(_('Look in the server\'s instructions for its "stdio" option, such as --stdio or --transport stdio.')),
        Advice(_("Or start the server yourself, and give the app its address in place of the command.")),
    ),
    explains=("server-prints-to-stdout",),
    phase="start",
)
