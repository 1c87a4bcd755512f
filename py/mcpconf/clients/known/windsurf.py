from mcpconf.base.messages import _
from mcpconf.base.references import Form
from mcpconf.clients.expanding import Variables
from mcpconf.clients.model import (
    BOM,
    COMMON_FIELDS,
    JSONC,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Parser,
    Signs,
    Start,
    Transports,
    in_home,
    in_project,
    per_system,
)
from mcpconf.clients.shapes import FLAG, TEXT, TEXT_LIST, choice

DIALECT = Dialect(
    fields=(
        *COMMON_FIELDS,
        Field("serverUrl", TEXT, "url", "remote"),
        Field("disabled", FLAG, "disabled", firm=False),
        Field("disabledTools", TEXT_LIST, "excluded_tools", firm=False),
        Field("transport", choice("http", "sse"), side="remote", firm=False),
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
                per_system(posix="~/.config/devin/mcp_config.json", windows=r"%APPDATA%\devin\mcp_config.json"),
                in_project(".devin/mcp_config.json"),
                in_home(".codeium/windsurf/mcp_config.json"),
            ),
            parser=Parser(untested=JSONC | BOM),
        ),
    ),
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
