"""The app, or the model behind it, refuses."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.diagnosis.cause import Cause, Step, proof, sign

_FIND_THE_SERVER = Step(_("If you do not know which server it is, turn them off one by one until the error stops."))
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
        Step(_("Apps put the server's name before each tool's. Give the server a short name, of plain letters only.")),
        Step(_("If that is not enough, update the server, or turn that tool or the server off.")),
    ),
    explains=("tool-schema-rejected",),
    phase="lasting",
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
            """,
            "Invalid schema for function 'tides_forecast': array schema missing items",
        ),
    ),
    (
        _FIND_THE_SERVER,
        Step(_("Update the server and the app. No setting in the config mends this.")),
        Step(_("Until then, turn that tool or the server off, or try another model.")),
    ),
    phase="lasting",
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
    (Step(_("In the app's list of tools, turn off those that you do not need, or whole servers.")),),
    phase="lasting",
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
        Step(_("Check the config file with mcpconf, for this app. It shows the place, and can often repair it.")),
        Step(_('Save the file as "UTF-8", not as "UTF-8 with BOM".'), when="bom"),
    ),
    explains=("server-prints-to-stdout",),
    phase="lasting",
)

BLOCKED_OR_UNTRUSTED = Cause(
    "blocked-or-untrusted",
    (_("The app holds the server back: it is not approved, the folder is not trusted, or a policy forbids it."),),
    (
        proof(
            r"""
            (?:folder|workspace|project|directory) is (?:untrusted|not trusted)
            (?:disabled|blocked|denied|restricted|not allowed) by .{0,40}?(?:policy|admin|organi[sz]ation|allowlist)
            \) - blocked
            pending approval
            mcp servers? will be blocked
            could not verify server against any configured registry
            not (?:on|in) (?:the|your) .{0,30}?allow list
            (?:blocked|disabled) by (?:your )?(?:settings|enterprise)
            until the project is trusted
            mcp (?:servers? |access |functionality )?(?:is |are |has been )?disabled (?:by|for|in) your
            """,
            "MCP servers are disabled because this folder is untrusted.",
        ),
    ),
    (
        Step(_("If you trust this folder and this server, approve them when the app asks, or in its MCP settings.")),
        Step(_('Look for the server under "mcp.excluded" and "mcp.allowed" in the settings.'), when="gemini-cli"),
        Step(_("If your organisation sets the policy, ask its administrator.")),
        Step(_("Some versions report such a policy by mistake. Try another version of the app."), when="copilot-cli"),
    ),
)
