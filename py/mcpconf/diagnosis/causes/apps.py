"""The app, or the model behind it, refuses."""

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

_FIND_THE_SERVER = Advice(_("If you do not know which server it is, turn them off one by one until the error stops."))
_CONFIG = r"(?:mcp|claude_desktop_config|mcp[_-]config|mcp_settings|settings|opencode|\.claude)[.,]jsonc?"

TOOL_NAME_REJECTED = Cause(
    "tool-name-rejected",
    (_("The name of a tool is too long, or has characters that the model does not accept."),),
    (
        proof(
            r"""
            tools?\W{1,2}\d{1,4}\W{1,2}(?:\w{1,40}\.){0,3}name'?:? (?:string|should|must|does not)
            function_declarations\[\d{1,4}\]\.name
            toolspec\.name'? failed to satisfy
            invalid (?:function|tool) name
            tool names? .{0,120}?(?:too long|exceeds?|must (?:be unique|match|only contain)|may only contain)
            tool '[^']{1,200}' is invalid\. tools names
            combined server and tool name length
            tool .{1,100}? has an invalid name
            invalid characters in tool name
            """,
            "tools.3.custom.name: String should have at most 64 characters",
        ),
    ),
    (
        _FIND_THE_SERVER,
        Advice(
            _("Apps put the server's name before each tool's. Give the server a short name, of plain letters only.")
        ),
        Advice(_("If that is not enough, update the server, or turn that tool or the server off.")),
    ),
    explains=("tool-schema-rejected",),
    phase="lasting",
    connection="connected",
)

TOOL_SCHEMA_REJECTED = Cause(
    "tool-schema-rejected",
    (_("A server describes one of its tools in a way that the app or the model does not accept."),),
    (
        proof(
            r"""
            tools?\W{1,2}\d{1,4}\W{1,2}(?:\w{1,40}\.){0,3}(?:(?:in|out)put_?schema|parameters)
            input_schema(?::| does not)
            invalid schema for (?:function|tool)
            failed to validate tool
            function_declarations\[\d{1,4}\]
            (?:invalid|unsupported|incompatible) (?:tool )?(?:input |json |parameters? )schema
            has an invalid outputschema
            missing types in its parameter schema
            tools? .{0,100}?(?:has|have) invalid (?:json )?(?:schema|parameters)
            'tools', \d{1,4}, '(?:in|out)putschema'
            no schema with key or ref
            invalid result for tools/list
            reference to undefined schema
            type and anyof cannot be both
            schema at .{1,80}? requires unspecified property
            can't resolve reference #
            json schema is invalid
            parameters? .{0,80}?schema (?:didn't specify|specified incorrect)
            tool parameters array type must have items
            are not defined in the schema properties
            unknown name '[^']{1,60}' at '(?:request\.)?tools
            tools\.function\.parameters is not
            has an output schema but did not return structured
            """,
            "Invalid schema for function 'tides_forecast': array schema missing items",
        ),
        hint(
            r"api error…request contains an invalid argument",
            "API Error: Request contains an invalid argument.",
        ),
    ),
    (
        _FIND_THE_SERVER,
        Advice(_("Update the server and the app. No setting in the config mends this.")),
        Advice(_("Until then, turn that tool or the server off, or try another model.")),
    ),
    phase="lasting",
    connection="connected",
)

TOO_MANY_TOOLS = Cause(
    "too-many-tools",
    (_("Together, the servers offer more tools than the app or the model takes."),),
    (
        proof(
            r"""
            (?:more than|maximum of|limit of|at most|up to) \d{2,4} (?:mcp )?(?:tools|function declarations)
            too many (?:mcp )?tools
            tools'?: array too long
            exceed(?:s|ing|ed)? (?:the )?(?:total |max(?:imum)? )?(?:allowed )?(?:number of )?tools?\b
            tool limit (?:exceeded|reached)
            number of tools exceeds
            would exceed (?:the )?max(?:imum)? limit of \d
            maximum (?:number of )?tools
            """,
            "You may not include more than 128 tools in your request.",
        ),
    ),
    (Advice(_("In the app's list of tools, turn off those that you do not need, or whole servers.")),),
    phase="lasting",
    connection="connected",
)

CONFIG_INVALID = Cause(
    "config-invalid",
    (_("The app could not read its config file, or an entry in it."),),
    (
        proof(
            rf"""
            could not load app settings
            error reading or parsing
            invalid (?:mcp )?(?:configuration in|settings (?:format|schema|json))
            invalid mcp (?:server )?(?:config|name)
            configuration is invalid at
            does not adhere to mcp server configuration schema
            mcp config is not (?:a )?valid json
            \[failed to parse\]
            failed to load (?:bootstrap )?configuration
            error loading config\.toml
            invalid type: .{{1,200}}? in 'mcp_servers
            (?:unknown field|missing field|invalid transport).{{0,100}}? in 'mcp_servers
            config\.toml:\d{{1,6}}:\d
            (?:failed to|could not|cannot|error) (?:pars|load|read)\w{{0,3}} mcp (?:config|settings)
            (?:failed to parse|could not parse|error (?:parsing|in)|invalid json in) .{{0,200}}?{_CONFIG}
            {_CONFIG}'? is (?:not valid json|corrupted|invalid)
            mcpservers'? must be an object
            must have either a command
            must specify a command
            failed to read configuration from
            {_CONFIG}'?: (?:syntaxerror|unexpected|expected|bad (?:escaped|control))
            invalid (?:server )?configuration for mcp server
            json syntax error
            failed to parse mcp servers
            'path': \[ 'mcp_?servers'
            (?:serverurl|url) or command must be specified
            unrecognized key.{{1,200}}? at '?mcp_?servers
            is not supported for \w{{1,20}} in 'mcp_servers
            duplicate key '[^']{{1,80}}' in table 'mcp_servers
            config(?:invalid|json)error
            not valid mcp server configurations
            """,
            "Could not load app settings",
        ),
        sign(
            r"""
            unexpected token '', '\{
            unexpected token 'ï', 'ï'¿
            """,
            'Unexpected token \'\ufeff\', "\ufeff{ "mcpSe"... is not valid JSON',
            topic="bom",
        ),
    ),
    (
        Advice(_("Check the config file with mcpconf, for this app. It shows the place, and can often repair it.")),
        Advice(_('Save the file as "UTF-8", not as "UTF-8 with BOM".'), when="bom"),
    ),
    explains=("server-prints-to-stdout",),
    phase="lasting",
    connection="not-tried",
)

BLOCKED_OR_UNTRUSTED = Cause(
    "blocked-or-untrusted",
    (_("The app holds the server back: it is not approved, the folder is not trusted, or a policy forbids it."),),
    (
        proof(
            r"""
            (?:folder|workspace|project|directory) is (?:untrusted|not trusted)
            (?:disabled|blocked|denied|restricted) by .{0,40}?(?:policy|admin|organi[sz]ation|allowlist)
            not (?:allowed|permitted) by .{0,40}?(?:policy|admin|organi[sz]ation|allowlist)
            \) - blocked|^blocked$
            pending approval
            mcp servers? will be blocked
            could not verify server against any configured registry
            not (?:on|in) (?:the|your) .{0,30}?allow list
            (?:blocked|disabled) by (?:your )?(?:settings|enterprise)
            until the project is trusted
            enterprise mcp configuration is active
            mcp (?:servers? |access |functionality )?(?:is |are |has been )?disabled (?:by|for|in) your
            """,
            "MCP servers are disabled because this folder is untrusted.",
        ),
    ),
    (
        Advice(_("If you trust this folder and this server, approve them when the app asks, or in its MCP settings.")),
        Advice(_('Look for the server under "mcp.excluded" and "mcp.allowed" in the settings.'), when="gemini-cli"),
        Advice(_("If your organisation sets the policy, ask its administrator.")),
        Advice(_("Some versions report such a policy by mistake. Try another version of the app."), when="copilot-cli"),
    ),
    connection="not-tried",
)

CONFIG_IN_WRONG_PLACE = Cause(
    "config-in-wrong-place",
    (_("The app finds no such server. It is probably in a file, or a project, that the app does not read."),),
    (
        likely(
            r"""
            no mcp servers (?:are )?(?:configured|found|defined)
            no mcp server (?:named|found with name)
            """,
            "No MCP servers configured.",
        ),
    ),
    (
        Advice(_("Type this in your project's folder. It shows which files each app reads."), ("mcpconf", "doctor")),
        Advice(_("Move the servers to a file that the app reads, or add them with the app's own command.")),
        Advice(
            _("Claude Code reads no servers from settings.json, and keeps a local server for one folder only."),
            when="claude-code",
        ),
    ),
    connection=None,
)

CLIENT_BUG = Cause(
    "client-bug",
    (_("The error is one that a fault in the app itself is known to give."),),
    (
        likely(
            r"""
            invalid trailing data at the end of stream
            failed to start utilityprocess
            node host not found
            utilityprocess spawn timeout
            """,
            "Failed to start UtilityProcess: Node host not found",
        ),
    ),
    (
        Advice(_("Update the app, and look for this error among its known problems.")),
        Advice(_("Until then, use the server's address in place of its command, if it has one.")),
    ),
    explains=("server-prints-to-stdout",),
)

MODEL_SERVICE_REFUSED = Cause(
    "model-service-refused",
    (_("The error comes from the service behind the app's model, not from an MCP server."),),
    (
        sign(
            r"""
            please run /login
            api error: \d{3} \{'type':'error','error':\{'type':'(?:authentication|permission|rate_limit|overloaded)_
            \[api error: …(?:permission_denied|unauthenticated|resource_exhausted|api key not valid)
            """,
            "API Error: 401 OAuth token has expired. Please run /login",
        ),
    ),
    (
        Advice(
            _("Sign in to the app itself again, and check its account, project and limits. Leave the config as it is.")
        ),
    ),
    explains=("auth-rejected", "permission-denied", "variable-missing"),
    connection=None,
)
