from mcpconf.clients.terms import (
    BOM,
    COMMON_FIELDS,
    JSONC,
    MILLISECONDS,
    OBJECT,
    POSITIVE,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Form,
    Installer,
    LinkForm,
    Move,
    Parser,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    user,
)

DIALECT = Dialect(
    fields=(
        *COMMON_FIELDS,
        Field("auth", OBJECT, side="remote", firm=False),
        Field("timeout", POSITIVE, "timeout", firm=False, milliseconds=MILLISECONDS),
    ),
    transports=Transports(writes_type=False),
    # Its docs say that it follows Cursor's notation, but not whether that includes variables.
    variables=Variables(forms=(Form.ENV_PREFIX,)),
    start=Start(working_folder="undefined"),
)

POINTER = Move("~/.lmstudio-home-pointer", "{}/mcp.json", is_file=True)
OLDER = user(
    ".cache/lm-studio/mcp.json",
    POINTER,
    note=_("LM Studio uses the folder named in .lmstudio-home-pointer, or else .cache/lm-studio if it exists."),
)


def _installer() -> Installer:
    links = (
        LinkForm(r"https://lmstudio\.ai/install-mcp", "base64", written="https://lmstudio.ai/install-mcp"),
        LinkForm(r"lmstudio://add_mcp", "base64"),
    )
    return Installer(links=links)


CLIENT = Client(
    id="lm-studio",
    name="LM Studio",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".lmstudio/mcp.json", "lm-studio/mcp.json")),
            locations=(user(".lmstudio/mcp.json", POINTER, hidden_by=(OLDER,)), OLDER),
            parser=Parser(untested=JSONC | BOM),
        ),
    ),
    menu=_("In the right sidebar, open Program, Install, Edit mcp.json."),
    evidence="docs",
    version="0.3.17",
    checked="2026-12-25",
    sources=("https://github.com/lmstudio-ai/docs", "https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/1371"),
    logs=_("A server's output appears in the developer log."),
    installer=_installer,
)
