from mcpconf.clients.terms import (
    BOM,
    COMMON_FIELDS,
    FLAG,
    JSONC,
    TEXT,
    TEXT_LIST,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Form,
    Parser,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    choice,
    per_system,
    project,
    user,
    xdg,
)

DIALECT = Dialect(
    fields=(
        *COMMON_FIELDS,
        Field("serverUrl", TEXT, "url", "remote"),
        Field("disabled", FLAG, "disabled", firm=False),
        Field("disabledTools", TEXT_LIST, "excluded_tools", firm=False),
        Field("transport", choice("http", "sse"), "transport_hint", "remote", firm=False),
        Field("oauthClientId", TEXT, side="remote", firm=False),
        Field("oauthClientSecret", TEXT, side="remote", firm=False),
        Field("oauthResource", TEXT, side="remote", firm=False),
    ),
    transports=Transports(writes_type=False, falls_back=("http",)),
    variables=Variables(forms=(Form.ENV_PREFIX, Form.FILE), known=True),
    start=Start(working_folder="undefined"),
)

CLIENT = Client(
    id="windsurf",
    name="Windsurf",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(
                names=(
                    "windsurf/mcp_config.json",
                    ".windsurf/mcp_config.json",
                    "devin/mcp_config.json",
                    ".devin/mcp_config.json",
                    ".devin/mcp_config.local.json",
                )
            ),
            locations=(
                user(
                    per_system(posix="~/.config/devin/mcp_config.json", windows=r"%APPDATA%\devin\mcp_config.json"),
                    xdg("devin/mcp_config.json"),
                ),
                project(".devin/mcp_config.json"),
                project(".devin/mcp_config.local.json", "local"),
                user(".codeium/windsurf/mcp_config.json"),
            ),
            parser=Parser(untested=JSONC | BOM),
        ),
    ),
    menu=_("In versions that have the Cascade panel, open its menu, then Open MCP config file."),
    evidence="second-hand",
    version="3.9.19",
    checked="2026-12-25",
    sources=("https://github.com/dyoshikawa/rulesync",),
    advice=(
        _(
            "Windsurf is now Devin Desktop. From 3.9.19 the file under .codeium may be ignored; "
            'older versions read only that one, and may need "serverUrl" in place of "url".'
        ),
    ),
)
