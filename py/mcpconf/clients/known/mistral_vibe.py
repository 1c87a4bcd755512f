import re
from collections.abc import Iterator

from mcpconf.clients.terms import (
    ARGS,
    ASSIGNMENTS,
    COMMAND,
    CWD,
    ENV,
    FILLED_TEXT,
    FLAG,
    HEADERS,
    HELP,
    NO_VARIABLES,
    OBJECT,
    POSITIVE,
    SCHEMA,
    SECONDS,
    SETTINGS_FILE,
    TEXT,
    TEXT_LIST,
    TRUST_FOLDER,
    TYPE,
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
    Message,
    Move,
    Naming,
    Node,
    Parser,
    Rule,
    ServerView,
    Shape,
    Signs,
    Start,
    Transports,
    _,
    choice,
    in_home,
    nested_under,
    project,
    regex,
    repair,
    replace,
    user,
    whole_between,
)

_ESCAPE = regex(r"\\(.)", re.DOTALL)
_SPLIT_PATH = regex(r"(?:/|[A-Za-z]:[\\/])[^ ]*+(?<!\.exe) [^-/.~$\"' \\:][^ :]*?[\\/]")
_TOKEN_SLOT = regex(r"(?<!\{)\{token[:!}]")


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    auth = entry.members.get("auth")
    if auth is None or auth.kind != "object":
        return OWN_HEADER if entry.members.keys() & _HEADER_KEYS else None
    if (kind := auth.members.get("type")) and kind.value == "oauth":
        return WITH_OAUTH
    return WITH_AUTH_AND_HEADER if auth.members.keys() & _HEADER_KEYS else WITH_AUTH


def _canonical(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name).strip("_-")


def _lists_servers(root: Node) -> bool:
    servers = root.members.get("mcp_servers")
    return servers is not None and any("transport" in entry.members for entry in servers.items)


REFUSED_AUTH = Rule(
    "refused-auth",
    "structure",
    _("The settings for signing in do not fit together"),
    _('Mistral Vibe checks the "auth" table strictly, and starts no session if it is wrong.'),
    bad={"transport": "http", "url": "https://example.com/mcp", "auth": {"type": "oauth"}},
    good={"transport": "http", "url": "https://example.com/mcp", "auth": {"type": "oauth", "scopes": []}},
    client="mistral-vibe",
).id


def _refused_auth(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    for node, message in _auth_faults(server) if server.side == "remote" else ():
        advice = _('Put every such setting in "auth", whose "type" is "static" or "oauth".')
        yield Diagnostic(REFUSED_AUTH, node, message, advice, damage="file")


def _auth_faults(server: ServerView) -> Iterator[tuple[Node, Message]]:
    entry, auth = server.node, server.node.members.get("auth")
    if (pattern := (auth or entry).members.get("api_key_format")) and not _TOKEN_SLOT.search(pattern.text or "{token}"):
        yield pattern, _('"{key}" must hold {slot}.', key=pattern.label, slot="{token}")
    if auth is None or auth.kind != "object":
        return
    for member in filter(None, (entry.members.get(known.key) for known in STATIC)):
        yield member.label, _('"{key}" cannot stand beside "{other}".', key=member.label, other=auth.label)
    for key in ("type", "scopes") if server.dialect is WITH_OAUTH else ("type",):
        if key not in auth.members:
            yield auth.label, _('"{key}" is required here, and missing.', key=key)
    for key, member in auth.members.items():
        if f"auth.{key}" not in server.dialect.by_key:
            yield member.label, _('"{key}" is not a known field.', key=member.label)
    if "client_id" in auth.members and (address := auth.members.get("client_metadata_url")):
        yield address.label, _('"{key}" cannot stand beside "{other}".', key=address.label, other="client_id")


CUT_COMMAND = Rule(
    "cut-command",
    "structure",
    _("A program's path is cut at its space"),
    _("Mistral Vibe cuts a command into words unless it is a list, so a path with a space needs one."),
    bad={"transport": "stdio", "command": "/opt/my notes/server"},
    good={"transport": "stdio", "command": ["/opt/my notes/server"]},
    fixable=True,
    client="mistral-vibe",
).id


def _split_path(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    command = server.roles.get("command")
    if command and _SPLIT_PATH.match(command.text or ""):
        yield Diagnostic(
            CUT_COMMAND,
            command,
            _("Mistral Vibe cuts this command at each space, and one seems to be inside the program's path."),
            _("Write a list, with one string for each word of the command line."),
            repair(
                _("Write the command line as one list"),
                None if " -" in command.value else file.editor.replace(command, [command.value]),
            ),
        )


NEWER_TOML = Rule(
    "newer-toml",
    "structure",
    _("The file uses a newer TOML than the client reads"),
    _("TOML 1.1 lets a table in braces span lines and end in a comma. Mistral Vibe reads only TOML 1.0."),
    bad='[[mcp_servers]]\nname = "notes"\ntransport = "stdio"\ncommand = "notes"\nenv = {\n  MODE = "demo",\n}\n',
    good='[[mcp_servers]]\nname = "notes"\ntransport = "stdio"\ncommand = "notes"\nenv = { MODE = "demo" }\n',
    fixable=True,
    client="mistral-vibe",
).id


def _newer_toml(root: Node, file: FileView) -> Iterator[Diagnostic]:
    text, inside = file.document.text, set[Node]()
    for node in root.walk() if file.document.syntax == "toml" else ():
        if node not in inside and _is_newer(node, text):
            inside.update(node.walk())
            message = _("The value is written in TOML 1.1, but Mistral Vibe reads only TOML 1.0.")
            advice = _("Keep a table in braces on one line, with no comma at its end, and use no \\e or \\x escape.")
            fix = repair(_("Rewrite it as advised"), file.editor.replace(node, node.data()), respells=[node])
            yield Diagnostic(NEWER_TOML, node, message, advice, fix, damage="file")


def _is_newer(node: Node, text: str) -> bool:
    if node.kind == "string":
        return text.startswith('"', node.start) and bool({"e", "x"} & {*_ESCAPE.findall(text, node.start, node.end)})
    if node.kind != "object" or not text.startswith("{", node.start):
        return False
    # A value may run over several lines. What lies between the values may not.
    values = _values(node, text)
    edges = [node.start, *(edge for value in values for edge in (value.start, value.end)), node.end]
    gaps = [text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    return any("\n" in gap for gap in gaps) or "," in gaps[-1]


def _values(table: Node, text: str) -> list[Node]:
    """Lists the values in the order of the text, through the tables that dotted keys make."""
    values = []
    for member in table.members.values():
        is_dotted = member.kind == "object" and not text.startswith("{", member.start)
        values += _values(member, text) if is_dotted else [member]
    return sorted(values, key=lambda value: value.start)


# Its validator turns a string into the number, or the true or false, that it spells.
TIMEOUT = replace(POSITIVE, kinds=("number", "string"))
SWITCH = replace(FLAG, kinds=("boolean", "string"), choices=(True, False, "true", "false"))
_HEADER_KEYS = {"api_key_header", "api_key_format"}
STATIC = (
    HEADERS,
    Field("api_key_env", TEXT, "bearer_variable", "remote"),
    *(Field(key, TEXT, side="remote") for key in sorted(_HEADER_KEYS)),
)
# With a header or a format of its own, the variable holds no bearer token.
STATIC_WITH_HEADER = tuple(
    replace(known, role="other") if known.role == "bearer_variable" else known for known in STATIC
)
AUTH_TYPE = Field("type", choice("static", "oauth"), side="remote")
OAUTH = (
    Field("scopes", TEXT_LIST, side="remote"),
    Field("client_id", FILLED_TEXT, side="remote"),
    Field("client_metadata_url", TEXT, side="remote"),
    Field("redirect_port", whole_between(1024, 65535), side="remote"),
)
FIELDS = (
    Field("name", TEXT, "name", required=True),
    replace(TYPE, key="transport"),
    replace(COMMAND, shape=Shape(_("a string or a list of strings"), ("string", "array"), each=TEXT)),
    ARGS,
    ENV,
    CWD,
    URL,
    Field("prompt", TEXT),
    Field("disabled", SWITCH, "disabled"),
    Field("sampling_enabled", SWITCH),
    Field("disabled_tools", TEXT_LIST, "excluded_tools"),
    Field("startup_timeout_sec", TIMEOUT, "startup_timeout", milliseconds=SECONDS),
    Field("tool_timeout_sec", TIMEOUT, "timeout", milliseconds=SECONDS),
)

DIALECT = Dialect(
    fields=(*FIELDS, *STATIC, Field("auth", OBJECT, side="remote")),
    transports=Transports(
        types={"stdio": "stdio", "streamable-http": "http", "http": "http"},
        type_required=True,
        untyped_url=None,
        command_and_url="local",
    ),
    strictness=SCHEMA,
    bad_entry_costs="file",
    naming=Naming(
        forbidden=r"^[^A-Za-z0-9]*$",
        description=_("A name needs at least one unaccented letter or digit."),
        is_validated=True,
        canonical=_canonical,
    ),
    variables=NO_VARIABLES,
    start=Start(working_folder="project", inherits_env=False, splits_command=True),
    variant=_variant,
    quirks=(_refused_auth, _split_path),
)
OWN_HEADER = replace(DIALECT, fields=(*FIELDS, *STATIC_WITH_HEADER, DIALECT.by_key["auth"]))
WITH_AUTH, WITH_AUTH_AND_HEADER, WITH_OAUTH = (
    replace(DIALECT, fields=(*FIELDS, *nested_under("auth", (AUTH_TYPE, *inner))))
    for inner in (STATIC, STATIC_WITH_HEADER, OAUTH)
)


def _installer() -> Installer:
    add = Grammar(
        ("vibe",),
        (
            Flag("--transport", "transport", pattern="stdio|streamable-http|http"),
            Flag("--url", "url"),
            Flag("--name", "name"),
            Flag("--command", "command"),
            Flag("--arg", "args"),
            Flag("--env", "env"),
            Flag("--header", "headers"),
            Flag("--api-key-env --bearer-token-env-var", "field", "api_key_env", side="remote"),
            Flag("--api-key-header", "field", "api_key_header", side="remote"),
            Flag("--api-key-format", "field", "api_key_format", side="remote"),
            Flag("--startup-timeout-sec", "field", "startup_timeout_sec", holds="number"),
            Flag("--tool-timeout-sec", "field", "tool_timeout_sec", holds="number"),
            Flag("--scope", "setting", side="remote"),
            *(Flag(flag, "setting", takes="none", side="remote") for flag in ("--no-login", "--allow-insecure-http")),
            HELP,
        ),
        parser="clap",
        launch="in-options",
        address="never",
        headers=ASSIGNMENTS,
        entries={"stdio": {"transport": "stdio"}, "http": {"transport": "streamable-http"}},
        refuses=frozenset({"extra-words"}),
        sets_up_login=True,
    )
    return Installer((add,), aliases=("Vibe",))


CLIENT = Client(
    id="mistral-vibe",
    name="Mistral Vibe",
    files=(
        ConfigFile(
            DIALECT,
            Signs(names=(".vibe/config.toml",), recognises=_lists_servers, settings=("active_model", "providers")),
            (user(".vibe/config.toml", Move("VIBE_HOME", "{}/config.toml")), project(".vibe/config.toml")),
            syntax="toml",
            parser=Parser(may_be_blank=True, duplicates="last wins"),
            roots=(("mcp_servers",),),
            layout=replace(SETTINGS_FILE, servers_listed=True),
            quirks=(_newer_toml,),
        ),
    ),
    evidence="observed",
    version="3.0.2",
    checked="2026-12-26",
    sources=("https://github.com/mistralai/mistral-vibe",),
    menu=_("In a session, /config browses the settings and /mcp lists the servers."),
    restart=_("In a session, run /reload."),
    logs=in_home(".vibe/logs/vibe.log"),
    graphical=False,
    advice=(TRUST_FOLDER,),
    installer=_installer,
)
