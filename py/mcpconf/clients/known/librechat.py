from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    ENV,
    FLAG,
    HEADERS,
    MILLISECONDS,
    OBJECT,
    POSITIVE_WHOLE,
    SCHEMA,
    SETTINGS_FILE,
    TEXT,
    TYPE,
    URL,
    USUAL_ROOT_KEY,
    WHOLE,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Form,
    Node,
    Parser,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    project,
    replace,
)

SETTINGS = ("endpoints", "interface", "cache", "mcpSettings", "modelSpecs", "fileConfig", "registration")

# Docs and people show the servers alone, so its lack is a warning.
VERSION = Field("version", TEXT, firm=False, required=True, usual="1.2.8")


def _is_whole_file(root: Node) -> bool:
    """Whether it has LibreChat's own settings. Continue has the same root key and a version too, but with a name."""
    servers, keys = root.members.get(USUAL_ROOT_KEY), root.members.keys()
    has_own = bool(keys & {*SETTINGS}) or ("version" in keys and not keys & {"name", "schema"})
    return has_own and servers is not None and servers.kind == "object"


DIALECT = Dialect(
    fields=(
        TYPE,
        COMMAND,
        replace(ARGS, required=True, usual=[]),
        ENV,
        CWD,
        URL,
        HEADERS,
        Field("timeout", WHOLE, "timeout", milliseconds=MILLISECONDS),
        Field("initTimeout", WHOLE, "startup_timeout", milliseconds=MILLISECONDS),
        Field("sseReadTimeout", POSITIVE_WHOLE),
        Field("description", TEXT, "description"),
        *(Field(key, TEXT) for key in ("title", "iconPath")),
        *(Field(key, FLAG) for key in ("startup", "chatMenu", "requiresOAuth", "oauthRefreshCoordination")),
        *(Field(key, OBJECT) for key in ("oauth", "oauth_headers", "apiKey", "customUserVars")),
        *map(Field, ("serverInstructions", "oauthRefreshWaitTimeout", "oauthPersistenceWaitTimeout")),
        Field("stderr", side="local"),
        *(Field(key, side="remote") for key in ("requestHeaders", "obo", "proxy")),
    ),
    transports=Transports(
        types={"stdio": "stdio", "streamable-http": "http", "http": "http", "sse": "sse", "websocket": "ws"},
        untyped_url="sse",
        command_and_url="local",
    ),
    strictness=SCHEMA,
    bad_entry_costs="file",
    # {{NAME}} is a value of the signed-in user's, or one that "customUserVars" asks them for.
    start=Start(contained_by=("docker-compose.yml", "docker-compose.override.yml", "deploy-compose.yml")),
    variables=Variables(
        forms=(Form.BRACES, Form.MUSTACHE), places=("env", "url", "headers", "args"), known=True, files=(".env",)
    ),
)

CLIENT = Client(
    id="librechat",
    name="LibreChat",
    files=(
        ConfigFile(
            DIALECT,
            Signs(names=("librechat.yaml",), recognises=_is_whole_file, settings=SETTINGS),
            (project("librechat.yaml"),),
            syntax="yaml",
            parser=Parser(untested=BOM),
            layout=replace(SETTINGS_FILE, root_fields=(VERSION,)),
        ),
    ),
    evidence="source",
    version=None,
    checked="2026-12-31",
    sources=("https://github.com/danny-avila/LibreChat",),
    menu=_("The file is in LibreChat's own folder."),
    restart=_("Restart LibreChat."),
    graphical=False,
)
