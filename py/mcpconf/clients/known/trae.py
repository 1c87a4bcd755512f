from mcpconf.clients.terms import (
    BOM,
    COMMON_FIELDS,
    JSONC,
    NO_VARIABLES,
    RELOAD_EDITOR,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Parser,
    Signs,
    Transports,
    _,
    project,
    replace,
    user,
)

DIALECT = Dialect(
    fields=(*COMMON_FIELDS, Field("fromGalleryId")),
    transports=Transports(writes_type=False),
    # Only environment variables are reported to stay as they are.
    variables=replace(NO_VARIABLES, editor_names=frozenset({"workspaceFolder"})),
)

CLIENT = Client(
    id="trae",
    name="Trae",
    files=(
        ConfigFile(
            DIALECT,
            Signs(names=(".trae/mcp.json", "trae/user/mcp.json")),
            (
                project(".trae/mcp.json", note=_("Trae reads a project's file once project servers are turned on.")),
                user({"macos": "~/Library/Application Support/Trae/User/mcp.json"}),
            ),
            parser=Parser(untested=JSONC | BOM),
        ),
    ),
    evidence="second-hand",
    version=None,
    checked="2026-12-31",
    sources=(
        "https://www.volcengine.com/docs/86677/2137601",
        "https://github.com/pathintegral-institute/mcpm.sh/issues/92",
    ),
    restart=RELOAD_EDITOR,
    advice=(_("Trae is reported to refuse a command with a space in it, even in a path."),),
)
