from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    COMMON_FIELDS,
    CWD,
    ENV,
    HEADERS,
    JSONC,
    MILLISECONDS,
    NO_VARIABLES,
    OBJECT,
    POSITIVE,
    RELOAD_EDITOR,
    SCHEMA,
    SETTINGS_FILE,
    TEXT,
    TYPE,
    URL,
    USUAL_ROOT_KEY,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Form,
    KeyPath,
    Layout,
    Move,
    Node,
    Parser,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    in_home,
    project,
    replace,
    user,
)


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    return HUB_BLOCK if "uses" in entry.members else None


def _lists_servers(root: Node) -> bool:
    servers = root.members.get(USUAL_ROOT_KEY)
    return servers is not None and servers.kind == "array"


REQUEST_OPTIONS = (
    "timeout",
    "verifySsl",
    "caBundlePath",
    "proxy",
    "extraBodyProperties",
    "noProxy",
    "clientCertificate",
)

YAML = Dialect(
    fields=(
        Field("name", TEXT, "name", required=True),
        TYPE,
        COMMAND,
        ARGS,
        ENV,
        CWD,
        URL,
        replace(HEADERS, key="requestOptions.headers"),
        *(Field(f"requestOptions.{key}", side="remote") for key in REQUEST_OPTIONS),
        Field("apiKey", TEXT, "bearer_token", "remote"),
        Field("connectionTimeout", POSITIVE, "startup_timeout", milliseconds=MILLISECONDS),
        Field("serverName", TEXT),
        Field("faviconUrl", TEXT),
    ),
    transports=Transports(types={"stdio": "stdio", "streamable-http": "http", "sse": "sse"}, command_and_url="local"),
    strictness=SCHEMA,
    bad_entry_costs="file",
    variables=Variables(
        forms=(Form.SECRETS,),
        files=(".env", ".continue/.env", "~/.continue/.env"),
        known=True,
        caveat=_(
            "Continue looks secrets up in .env, .continue/.env and ~/.continue/.env. "
            "Only its command line also looks in your shell."
        ),
    ),
    start=Start(
        withheld_env=frozenset({"PATH"}),
        working_folder="project",
        inherits_env=False,
        finds_cmd_scripts=True,
        through_cmd=("npx", "uv", "uvx", "pnpx", "dlx", "nx", "bunx"),
    ),
    variant=_variant,
)
HUB_BLOCK = replace(
    YAML, builtin=True, fields=(Field("uses", TEXT, "name"), Field("with", OBJECT), Field("override", OBJECT))
)
JSON = replace(
    YAML,
    fields=COMMON_FIELDS,
    transports=replace(
        YAML.transports, types={"stdio": "stdio", "http": "http", "sse": "sse"}, command_and_url="remote"
    ),
    # A reference in "env" is rewritten as a secret, but only after the secrets were filled in.
    variables=NO_VARIABLES,
    variant=None,
)

CLIENT = Client(
    id="continue",
    name="Continue",
    files=(
        ConfigFile(
            YAML,
            signs=Signs(
                names=(".continue/config.yaml", ".continue/mcpservers/*.yaml", ".continue/mcpservers/*.yml"),
                recognises=_lists_servers,
                settings=("models", "context", "rules", "prompts", "docs", "env"),
            ),
            locations=(
                user(".continue/config.yaml", Move("CONTINUE_GLOBAL_DIR", "{}/config.yaml")),
                project(".continue/mcpServers/*.yaml"),
            ),
            rare_locations=(
                project(".continue/mcpServers/*.yml"),
                *(
                    user(f".continue/mcpServers/{name}", Move("CONTINUE_GLOBAL_DIR", "{}/mcpServers/" + name))
                    for name in ("*.yaml", "*.yml")
                ),
            ),
            label=_("Settings in YAML"),
            syntax="yaml",
            parser=Parser(tolerates=BOM, duplicates="first wins"),
            layout=replace(
                SETTINGS_FILE,
                servers_listed=True,
                root_fields=(
                    Field("name", TEXT, required=True, usual="MCP servers"),
                    Field("version", TEXT, required=True, usual="1.0.0"),
                    Field("schema", TEXT, usual="v1"),
                ),
            ),
        ),
        ConfigFile(
            JSON,
            signs=Signs(names=(".continue/mcpservers/*.json",)),
            locations=(
                project(".continue/mcpServers/*.json", rank=2),
                user(
                    ".continue/mcpServers/*.json",
                    Move("CONTINUE_GLOBAL_DIR", "{}/mcpServers/*.json"),
                    rank=1,
                ),
            ),
            label=_("Servers in JSON"),
            parser=Parser(tolerates=JSONC | BOM),
            roots=((USUAL_ROOT_KEY,), ("projects", "*", USUAL_ROOT_KEY)),
            layout=Layout(bare="server"),
        ),
    ),
    menu=_("Open the list of configs above the chat box, and click the gear beside Local Config."),
    evidence="observed",
    version="CLI 1.5.47, config-yaml 1.42.0",
    asks_shell=True,
    checked="2026-12-26",
    sources=("https://github.com/continuedev/continue",),
    restart=RELOAD_EDITOR,
    advice=(_("Continue's command line was not seen to read the JSON files, nor to fall back to SSE."),),
    logs=_("In VS Code, the log is the console of the Developer Tools. In JetBrains, it is ~/.continue/logs/core.log."),
    other_logs=(in_home(".continue/logs/core.log"),),
)
