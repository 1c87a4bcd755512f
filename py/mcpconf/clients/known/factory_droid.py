import re

from mcpconf.clients.terms import (
    ARGS,
    COMMAND,
    ENV,
    FLAG,
    HEADERS,
    HELP,
    MILLISECONDS,
    OFF_OR_OBJECT,
    POSITIVE_WHOLE,
    RELOADS_ITSELF,
    SCALAR,
    SCHEMA,
    TEXT_LIST,
    TYPE,
    UNCHECKED,
    URL,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Flag,
    Grammar,
    Installer,
    KeyPath,
    Layout,
    Naming,
    Node,
    Parser,
    Signs,
    Start,
    Transports,
    Variables,
    _,
    crashes_on,
    in_home,
    null_entry,
    project,
    replace,
    user,
)


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    """Picks the dialect for a local entry with no command, which stalls the start-up of every server."""
    kind, command = entry.members.get("type"), entry.members.get("command")
    is_remote = kind is not None and kind.value in ("http", "sse")
    return None if is_remote or (command and command.kind == "string") else STALLING


def _canonical(name: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")


DIALECT = Dialect(
    fields=(
        TYPE,
        COMMAND,
        replace(ARGS, shape=replace(TEXT_LIST, each=SCALAR)),
        ENV,
        URL,
        HEADERS,
        Field("disabled", FLAG, "disabled"),
        Field("enabledTools", TEXT_LIST, "included_tools"),
        Field("disabledTools", TEXT_LIST, "excluded_tools"),
        Field("timeout", POSITIVE_WHOLE, "timeout", milliseconds=MILLISECONDS),
        Field("connectTimeout", POSITIVE_WHOLE, "startup_timeout", milliseconds=MILLISECONDS),
        Field("oauth", OFF_OR_OBJECT, side="remote"),
    ),
    transports=Transports(
        types={"stdio": "stdio", "local": "stdio", "http": "http", "sse": "sse"},
        untyped_url=None,
        command_and_url="local",
    ),
    strictness=UNCHECKED,
    naming=Naming(canonical=_canonical),
    variables=Variables(
        places=("env", "headers"),
        known=True,
        caveat=_("Droid does not start a server if one of its variables is not set and has no default."),
    ),
    start=Start(working_folder="project"),
    variant=_variant,
    quirks=(crashes_on(null_entry),),
)
STALLING = replace(DIALECT, strictness=SCHEMA)


def _installer() -> Installer:
    add = Grammar(
        ("droid",),
        (
            Flag("--type", "transport", pattern="stdio|http|sse"),
            Flag("--env", "env"),
            Flag("--header", "headers"),
            Flag("--no-oauth", "field", "oauth", takes="none", sets=False, side="remote"),
            HELP,
        ),
        parser="commander",
        entries={
            "stdio": {"type": "stdio", "args": [], "disabled": False},
            "http": {"type": "http", "disabled": False},
            "sse": {"type": "sse", "disabled": False},
        },
        refuses=frozenset({"other-side", "bad-address"}),
        splits="line",
        knows_negatives=True,
    )
    return Installer((add,), aliases=("Factory", "Droid"))


CLIENT = Client(
    id="factory-droid",
    name="Factory Droid",
    files=(
        ConfigFile(
            DIALECT,
            Signs(names=(".factory/mcp.json",)),
            (user(".factory/mcp.json", rank=2), project(".factory/mcp.json", rank=1, reach="above")),
            parser=Parser(tolerates=frozenset({"comment"}), may_be_blank=True, duplicates="last wins"),
            layout=Layout(root_required=False),
        ),
    ),
    evidence="observed",
    version="0.225.2",
    checked="2026-12-26",
    sources=("https://github.com/Factory-AI/factory",),
    menu=_("In a session, /mcp manages the servers."),
    restart=RELOADS_ITSELF,
    logs=in_home(".factory/logs/droid-log-single.log"),
    status_command="droid mcp list",
    graphical=False,
    installer=_installer,
)
