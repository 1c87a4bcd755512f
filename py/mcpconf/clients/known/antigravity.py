from collections.abc import Iterator

from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    ENV,
    FLAG,
    HEADERS,
    JSONC,
    NO_VARIABLES,
    NUMBER,
    OBJECT,
    SECONDS,
    TEXT,
    TEXT_LIST,
    URL,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Flag,
    Grammar,
    Installer,
    KeyPath,
    Layout,
    Node,
    Parser,
    Rule,
    ServerView,
    Signs,
    Strictness,
    Transports,
    _,
    choice,
    in_home,
    or_null,
    project,
    record,
    regex,
    repair,
    replace,
    user,
)

SERVER_URL = replace(URL, key="serverUrl")
_ODD_NAME = regex(r"[^A-Za-z0-9_-]|.{65}")


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    """Picks an entry's dialect. Field names ignore case, and only "serverUrl" is known to win over a command."""
    written = {key.lower(): key for key in entry.members if key not in DIALECT.by_key}
    fields = tuple(
        known if known.key in entry.members else replace(known, key=written.get(known.key.lower(), known.key))
        for known in (DIALECT.fields if written else ())
    )
    dialect = DIALECT if {known.key for known in fields} <= DIALECT.by_key.keys() else replace(DIALECT, fields=fields)
    if entry.members.keys() >= {"command", "serverUrl"}:
        return replace(dialect, transports=replace(dialect.transports, command_and_url="remote"))
    return dialect


COMMAND_LINE_ADDRESS = Rule(
    "command-line-address",
    "structure",
    _("Only the command line is known to read this address"),
    _('Antigravity\'s command line takes "url", but its editor is known to read only "serverUrl".'),
    bad={"url": "https://example.com/mcp"},
    good={"serverUrl": "https://example.com/mcp"},
    fixable=True,
    client="antigravity",
).id


def _plain_url(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    url = server.roles.get("url")
    if url and url.label.value == "url" and server.side == "remote":
        yield Diagnostic(
            COMMAND_LINE_ADDRESS,
            url.label,
            _('Antigravity\'s command line reads "url", but its editor may not.'),
            _('The key here is "{key}".', key=SERVER_URL.key),
            repair(
                _('Rename it to "{key}"', key=SERVER_URL.key),
                file.editor.rename(url, SERVER_URL.key),
                respells=[url.label],
            ),
        )


NAME_BREAKS_TOOLS = Rule(
    "name-breaks-tools",
    "structure",
    _("A server's name may break its tools"),
    _("Antigravity's editor puts the server's name in each tool's name, which has room for few characters."),
    bad='{"mcpServers": {"my notes": {"command": "notes-server"}}}',
    good='{"mcpServers": {"my-notes": {"command": "notes-server"}}}',
    client="antigravity",
).id


def _odd_name(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    if _ODD_NAME.search(server.name.value):
        yield Diagnostic(
            NAME_BREAKS_TOOLS,
            server.name,
            _("Such a name is reported to break every tool in Antigravity's editor."),
            _("Use only unaccented letters, digits, _ and -, and keep it short."),
        )


FIELDS = (
    replace(COMMAND, shape=TEXT),
    ARGS,
    ENV,
    replace(CWD, firm=False),
    SERVER_URL,
    URL,
    HEADERS,
    Field("disabled", FLAG, "disabled", firm=False),
    Field("enabledTools", TEXT_LIST, "included_tools", firm=False),
    Field("disabledTools", TEXT_LIST, "excluded_tools", firm=False),
    Field("timeoutSeconds", NUMBER, "timeout", firm=False, milliseconds=SECONDS),
    Field("tools", OBJECT, firm=False),
    Field("oauth", record(clientId=TEXT, clientSecret=TEXT), side="remote", firm=False),
    Field("authProviderType", choice("google_credentials"), side="remote", firm=False),
)

DIALECT = Dialect(
    fields=tuple(
        known if known.role in ("command", "url") else replace(known, shape=or_null(known.shape)) for known in FIELDS
    ),
    transports=Transports(types={}, untyped_url="http"),
    strictness=Strictness(unknown_fields="ignored", wrong_values="rejected"),
    bad_entry_costs="entry",
    variables=NO_VARIABLES,
    variant=_variant,
    quirks=(_plain_url, _odd_name),
)

DISPUTED = _("Antigravity's changelog says that it accepts this, but a later version was seen to refuse the file.")
PROJECT_FOLDERS = (".agents", ".agent", "_agents", "_agent")


def _installer() -> Installer:
    options = Flag("--type", "transport"), Flag("--env", "env"), Flag("--header", "headers")
    return Installer((Grammar(("agy",), options),), aliases=("Antigravity",))


CLIENT = Client(
    id="antigravity",
    name="Antigravity",
    files=(
        ConfigFile(
            DIALECT,
            Signs(
                names=tuple(
                    f"{folder}/mcp_config.json" for folder in (".gemini/config", "antigravity", *PROJECT_FOLDERS)
                )
            ),
            (
                user(".gemini/config/mcp_config.json"),
                *(project(f"{folder}/mcp_config.json") for folder in PROJECT_FOLDERS),
                user(
                    ".gemini/antigravity/mcp_config.json",
                    note=_(
                        "Older guides give the file under .gemini/antigravity. Whether it is still read is not known."
                    ),
                ),
            ),
            parser=Parser(disputed=dict.fromkeys(JSONC | BOM, DISPUTED)),
            layout=Layout(root_required=False),
        ),
    ),
    evidence="second-hand",
    version="CLI 1.1.26 to 1.5.4",
    checked="2026-12-26",
    sources=("https://github.com/google-antigravity/antigravity-cli", "https://github.com/microsoft/mcp/issues/2966"),
    menu=_("In the agent panel's menu, open MCP Servers, Manage MCP Servers, View raw config."),
    restart=_("Click Refresh under Manage MCP Servers, or use /mcp in the command line."),
    logs=in_home(".gemini/antigravity-cli/log/cli-*.log"),
    advice=(_("Antigravity's editor is reported to refuse more than 100 tools in all."),),
    installer=_installer,
)
