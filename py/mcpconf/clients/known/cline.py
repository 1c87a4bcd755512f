from collections.abc import Iterator

from mcpconf.clients.terms import (
    COMMON_FIELDS,
    CWD,
    FILLED_TEXT,
    FLAG,
    NUMBER,
    OBJECT,
    RELOAD_EDITOR,
    SCHEMA,
    SECONDS,
    TEXT,
    TEXT_LIST,
    TYPE,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Form,
    KeyPath,
    Move,
    Naming,
    Node,
    Parser,
    Rule,
    ServerView,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    choice,
    nested_under,
    record,
    replace,
    user,
)


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    if entry.at(("transport", "type")):
        return NESTED
    legacy = entry.members.get("transportType")
    return LEGACY if legacy and "type" not in entry.members else None


DISPUTED_TRANSPORT_TYPE = Rule(
    "disputed-transport-type",
    "structure",
    _("Cline's two apps read this transportType differently"),
    _('With "transportType": "http" and no "type", the command line uses Streamable HTTP and the extension SSE.'),
    bad={"transportType": "http", "url": "https://example.com/mcp"},
    good={"type": "streamableHttp", "url": "https://example.com/mcp"},
    client="cline",
).id


def _variants_disagree(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    legacy = server.node.members["transportType"]
    if legacy.value == "http" and server.side == "remote":
        yield Diagnostic(
            DISPUTED_TRANSPORT_TYPE,
            legacy,
            _("Cline's command line reads this as Streamable HTTP, but its editor extension reads it as SSE."),
            _('Write "type": "streamableHttp" instead.'),
        )


TRANSPORT_FIELDS = (*COMMON_FIELDS, replace(CWD, shape=FILLED_TEXT))
SETTINGS = (
    Field("disabled", FLAG, "disabled"),
    # The command line ignores this one; the extension checks it.
    Field("autoApprove", TEXT_LIST, "approved_tools", firm=False),
    Field("timeout", NUMBER, "timeout", firm=False, milliseconds=SECONDS),
    Field("transportType", choice("stdio", "sse", "http", "streamableHttp")),
    Field("oauth", OBJECT),
    Field("oauthClient", record("clientId", clientId=FILLED_TEXT, clientSecret=TEXT)),
    Field("metadata", OBJECT),
    Field("remoteConfigured"),
)

DIALECT = Dialect(
    fields=(*TRANSPORT_FIELDS, *SETTINGS),
    transports=Transports(
        types={"stdio": "stdio", "streamableHttp": "http", "sse": "sse"}, untyped_url="sse", command_and_url="local"
    ),
    strictness=replace(SCHEMA, bad_urls="rejected"),
    bad_entry_costs="file",
    naming=Naming(reserved=("__proto__",)),
    variables=Variables(
        forms=(Form.ENV_PREFIX,),
        known=True,
        caveat=_("Cline's editor extension expands variables; its command line does not."),
    ),
    start=Start(working_folder="undefined", inherits_env=False, finds_cmd_scripts=True),
    variant=_variant,
)
NESTED = replace(DIALECT, fields=(*nested_under("transport", TRANSPORT_FIELDS), *SETTINGS))
# With no "type", the older key takes its place.
LEGACY = replace(
    DIALECT,
    fields=tuple(
        replace(TYPE, key=known.key) if known.key == "transportType" else known
        for known in DIALECT.fields
        if known is not TYPE
    ),
    transports=replace(DIALECT.transports, types={**DIALECT.transports.types, "http": "http"}),
    quirks=(_variants_disagree,),
)

CLIENT = Client(
    id="cline",
    name="Cline",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(names=("cline_mcp_settings.json",)),
            locations=(
                user(
                    ".cline/data/settings/cline_mcp_settings.json",
                    Move("CLINE_MCP_SETTINGS_PATH"),
                    Move("CLINE_DATA_DIR", "{}/settings/cline_mcp_settings.json"),
                    Move("CLINE_DIR", "{}/data/settings/cline_mcp_settings.json"),
                ),
            ),
            parser=Parser(duplicates="last wins"),
        ),
    ),
    menu=_("Click the MCP Servers icon, then Configure, then Configure MCP Servers."),
    evidence="observed",
    version="CLI 3.0.76, extension 4.1.13",
    asks_shell=True,
    checked="2026-12-25",
    sources=("https://github.com/cline/cline",),
    restart=RELOAD_EDITOR,
    status_command="cline config mcp --json",
    unread=(".cline/mcp.json",),
)
