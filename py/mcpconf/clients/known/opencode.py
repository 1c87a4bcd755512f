from __future__ import annotations

from collections.abc import Sequence

from mcpconf.clients.terms import (
    ASSIGNMENTS,
    BOM,
    CWD,
    FLAG,
    HEADERS,
    HELP,
    JSONC,
    MILLISECONDS,
    OFF_OR_OBJECT,
    POSITIVE_WHOLE,
    RESTART_COMMAND,
    SCHEMA,
    SETTINGS_FILE,
    TEXT,
    TEXT_LIST,
    TEXT_MAP,
    TYPE,
    URL,
    USUAL_ROOT_KEY,
    Client,
    ConfigFile,
    Dialect,
    Entry,
    Field,
    Flag,
    Form,
    Gates,
    Grammar,
    Host,
    Installer,
    KeyPath,
    Location,
    Move,
    Naming,
    Node,
    Parser,
    Signs,
    Start,
    Stop,
    Stops,
    Transports,
    Variables,
    _,
    every,
    in_home,
    of_project,
    project,
    record,
    replace,
    system,
    user,
    whole_between,
    xdg,
)


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    """Pick the older or the newer shape. Where a bad entry can pass for a bare on/off switch, it just vanishes."""
    members = entry.members
    switched = "enabled" in members and members["enabled"].kind == "boolean"
    timeout = members["timeout"].kind if "timeout" in members else None
    if container == ("mcp", "servers"):
        return DROPPED_IF_BAD[NEWER if timeout != "number" and not switched else OLDER]
    if switched and len(members) == 1:
        return SWITCH
    newer_keys = any(key in members and members[key].kind == "boolean" for key in ("disabled", "codemode"))
    shape = NEWER if timeout == "object" or (newer_keys and timeout is None and not switched) else OLDER
    return DROPPED_IF_BAD[shape] if switched else shape


def _recognises(root: Node) -> bool:
    section = root.members.get("mcp")
    if section is None or USUAL_ROOT_KEY in root.members:
        return False
    entries = section.members.get("servers", section).members.values()
    return any((kind := entry.members.get("type")) and kind.value in ("local", "remote") for entry in entries)


OAUTH = replace(
    OFF_OR_OBJECT,
    fields={
        "clientId": TEXT,
        "clientSecret": TEXT,
        "scope": TEXT,
        "redirectUri": TEXT,
        "callbackPort": whole_between(1, 65535),
    },
)
SHARED_FIELDS = (
    TYPE,
    Field("command", TEXT_LIST, "command", "local"),
    Field("environment", TEXT_MAP, "env", "local"),
    CWD,
    URL,
    HEADERS,
    Field("oauth", OAUTH, side="remote"),
)

OLDER = Dialect(
    fields=(
        *SHARED_FIELDS,
        Field("enabled", FLAG, "enabled"),
        Field("timeout", POSITIVE_WHOLE, "timeout", milliseconds=MILLISECONDS),
    ),
    transports=Transports(
        types={"local": "stdio", "remote": "http"},
        type_required=True,
        untyped_url=None,
        falls_back=("http",),
        command_and_url="local",
    ),
    strictness=SCHEMA,
    bad_entry_costs="file",
    naming=Naming(reserved=("__proto__",)),
    variables=Variables(forms=(Form.CURLY_ENV, Form.CURLY_FILE), known=True),
    start=Start(working_folder="project"),
    variant=_variant,
)
NEWER = replace(
    OLDER,
    fields=(
        *SHARED_FIELDS,
        Field("disabled", FLAG, "disabled"),
        Field("codemode", FLAG),
        Field("timeout", record(startup=POSITIVE_WHOLE, catalog=POSITIVE_WHOLE, execution=POSITIVE_WHOLE)),
    ),
)
SWITCH = replace(OLDER, builtin=True)
DROPPED_IF_BAD = {shape: replace(shape, bad_entry_costs="entry") for shape in (OLDER, NEWER)}


def _own(name: str, order: int) -> Location:
    return user(f".config/opencode/{name}", xdg(f"opencode/{name}", ("linux", "macos", "windows")), rank=1, order=order)


def _places(name: str, order: int) -> tuple[Location, ...]:
    folders = {
        "linux": "/etc/opencode",
        "macos": "/Library/Application Support/opencode",
        "windows": r"%ProgramData%\opencode",
    }
    return (
        _own(name, order),
        project(name, rank=3, order=order, reach="repository-or-above"),
        project(f".opencode/{name}", rank=4, order=order, reach="repository-or-above", farther_wins=True),
        user({}, Move("OPENCODE_CONFIG_DIR", "{}/" + name), rank=6, order=order),
        system(name, rank=7, order=order, **folders),
    )


def _project_files_on(host: Host, files: Sequence[Entry]) -> Stops:
    name = "OPENCODE_DISABLE_PROJECT_CONFIG"
    if (host.variable(name) or "").lower() not in ("1", "true"):
        return ()
    why = _("{client} does not read this file while {name} is set.", client=CLIENT.name, name=name)
    return every(of_project(files), Stop("blocked", why, _("Unset that variable."), None))


def _installer() -> Installer:
    add = Grammar(
        ("opencode",),
        (
            Flag("--url", "url"),
            Flag("--env", "env", takes="many"),
            Flag("--header", "headers", takes="many"),
            Flag("--log-level", "setting", pattern="DEBUG|INFO|WARN|ERROR"),
            *(Flag(flag, "setting", takes="none") for flag in ("--print-logs", "--pure")),
            Flag("--version -v", "stop", takes="none"),
            HELP,
        ),
        parser="yargs",
        launch="after-dashes",
        address="never",
        headers=ASSIGNMENTS,
        entries={"stdio": {"type": "local"}, "http": {"type": "remote"}, "sse": {"type": "remote"}},
        refuses=frozenset({"other-side", "bad-address", "extra-words"}),
        numbers="stored",
    )
    return Installer((add,))


CLIENT = Client(
    id="opencode",
    name="opencode",
    files=(
        ConfigFile(
            OLDER,
            signs=Signs(
                names=("opencode.json", "opencode.jsonc", "opencode/config.json"),
                schema="opencode.ai",
                recognises=_recognises,
            ),
            locations=(
                *_places("opencode.json", order=1),
                *_places("opencode.jsonc", order=2),
                user({}, Move("OPENCODE_CONFIG"), rank=2),
            ),
            parser=Parser(tolerates=JSONC | BOM | {"unquoted-variable"}, may_be_blank=True, duplicates="last wins"),
            roots=(("mcp",), ("mcp", "servers")),
            layout=SETTINGS_FILE,
            rare_locations=(
                _own("config.json", order=0),
                user(".opencode/opencode.json", rank=5, order=1),
                user(".opencode/opencode.jsonc", rank=5, order=2),
            ),
            is_vital=True,
        ),
    ),
    gates=Gates(files=(_project_files_on,), inline_config="OPENCODE_CONFIG_CONTENT"),
    other_logs=(in_home(".local/share/opencode/log/*.log"),),
    merges="fields",
    evidence="observed",
    version="1.19.5",
    checked="2026-12-25",
    sources=("https://github.com/anomalyco/opencode",),
    restart=RESTART_COMMAND,
    status_command="opencode mcp list",
    graphical=False,
    unread=(".mcp.json",),
    advice=(_("A file reference whose file is missing stops opencode from reading the config."),),
    installer=_installer,
)
