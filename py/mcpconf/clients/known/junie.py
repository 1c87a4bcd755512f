from mcpconf.clients.terms import (
    BOM,
    COMMON_FIELDS,
    FLAG,
    JSONC,
    RELOAD_EDITOR,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Parser,
    Signs,
    Transports,
    project,
    user,
)

DIALECT = Dialect(
    fields=(*COMMON_FIELDS, Field("enabled", FLAG, "enabled", firm=False), Field("oauth", side="remote")),
    transports=Transports(writes_type=False),
)

CLIENT = Client(
    id="junie",
    name="Junie",
    files=(
        ConfigFile(
            DIALECT,
            Signs(names=(".junie/mcp/mcp.json",)),
            (user(".junie/mcp/mcp.json"), project(".junie/mcp/mcp.json")),
            parser=Parser(untested=JSONC | BOM),
        ),
    ),
    evidence="second-hand",
    version=None,
    checked="2026-12-31",
    sources=("https://github.com/dyoshikawa/rulesync/issues/2411",),
    restart=RELOAD_EDITOR,
)
