from collections.abc import Iterator

from mcpconf.clients.terms import (
    ARGS,
    COMMAND,
    ENV,
    FLAG,
    HEADERS,
    RESTART_COMMAND,
    SCHEMA,
    SECONDS,
    SETTINGS_FILE,
    TEXT,
    TEXT_LIST,
    TYPE,
    URL,
    USUAL_ROOT_KEY,
    WHOLE,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Form,
    KeyPath,
    Location,
    Move,
    Node,
    Rule,
    ServerView,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    or_null,
    per_system,
    project,
    replace,
    user,
    xdg,
)

COMMAND_IN_VALUE = Rule(
    "command-in-value",
    "trust",
    _("A value runs a command"),
    _("Crush gives what stands in $(…) to a shell, and uses what that prints."),
    bad={"type": "stdio", "command": "notes-server", "env": {"REGION": "$(cat region.txt)"}},
    good={"type": "stdio", "command": "notes-server", "env": {"REGION": "$REGION"}},
    client="crush",
).id


def _commands_in_values(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    logins = (server.node.members.get(key) for key in ("oauth_client_id", "oauth_client_secret"))
    for node in (*(node for _role, node in server.strings), *filter(None, logins)):
        if "$(" in (node.text or ""):
            message = _('Crush runs what stands in $(…) as a command when it starts "{name}".', name=server.name)
            yield Diagnostic(COMMAND_IN_VALUE, node, message, _("Keep it only if you know what that command does."))


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    """A value of the wrong kind stops the app. Any other fault costs only its own server."""
    known = ((DIALECT.by_key.get(key), member) for key, member in entry.members.items() if member.kind != "null")
    is_fatal = any(field and field.firm and field.shape.mismatches(member) for field, member in known)
    return FATAL if is_fatal or entry.kind not in ("object", "null") else None


def _has_common_types(root: Node) -> bool:
    """Whether the servers have Crush's types. opencode has the same root key, with types of its own."""
    servers = root.members.get("mcp")
    kinds = [entry.members.get("type") for entry in servers.members.values()] if servers else []
    is_whole = bool(kinds) and USUAL_ROOT_KEY not in root.members
    return is_whole and all(kind and kind.text in DIALECT.transports.types for kind in kinds)


DIALECT = Dialect(
    fields=(
        TYPE,
        replace(COMMAND, shape=TEXT),
        *(replace(known, shape=or_null(known.shape)) for known in (ARGS, ENV, URL, HEADERS)),
        Field("disabled", or_null(FLAG), "disabled"),
        Field("enabled_tools", or_null(TEXT_LIST), "included_tools"),
        Field("disabled_tools", or_null(TEXT_LIST), "excluded_tools"),
        Field("timeout", or_null(WHOLE), "startup_timeout", milliseconds=SECONDS),
        Field("oauth", FLAG, side="remote", firm=False),
        Field("oauth_client_id", TEXT, side="remote", firm=False),
        Field("oauth_client_secret", TEXT, side="remote", firm=False),
        Field("oauth_callback_port", WHOLE, side="remote", firm=False),
    ),
    transports=Transports(types={"stdio": "stdio", "http": "http", "sse": "sse"}, type_required=True, untyped_url=None),
    strictness=replace(SCHEMA, other_side_fields="checked"),
    bad_entry_costs="entry",
    variables=Variables(
        forms=(Form.BRACES, Form.BARE, Form.DEFAULT),
        known=True,
        caveat=_("Older versions of Crush take no default, and expand no variable in the arguments or the address."),
    ),
    start=Start(working_folder="project"),
    variant=_variant,
    quirks=(_commands_in_values,),
)
FATAL = replace(DIALECT, bad_entry_costs="file")

CLIENT = Client(
    id="crush",
    name="Crush",
    files=(
        ConfigFile(
            DIALECT,
            Signs(
                names=("crush.json", ".crush.json"),
                schema="crush.json",
                recognises=_has_common_types,
                settings=("options", "providers", "lsp"),
            ),
            (
                user(
                    ".config/crush/crush.json",
                    Move("CRUSH_GLOBAL_CONFIG", "{}/crush.json"),
                    xdg("crush/crush.json"),
                    rank=2,
                ),
                project("crush.json", rank=4, reach="above"),
                project(".crush.json", rank=5, reach="above"),
                user(
                    per_system(posix="~/.local/share/crush/crush.json", windows=r"%LOCALAPPDATA%\crush\crush.json"),
                    Move("CRUSH_GLOBAL_DATA", "{}/crush.json"),
                    Move("XDG_DATA_HOME", "{}/crush/crush.json"),
                    rank=3,
                ),
                Location("system", dict.fromkeys(("macos", "linux"), "/etc/crush/crush.json"), rank=1),
            ),
            roots=(("mcp",),),
            layout=SETTINGS_FILE,
        ),
    ),
    merges="fields",
    evidence="observed",
    version="0.46.1",
    checked="2026-12-31",
    sources=("https://github.com/charmbracelet/crush",),
    restart=RESTART_COMMAND,
    graphical=False,
    advice=(_("A crushrc or .crushrc file beside this one wins over it, and mcpconf does not read those."),),
)
