from dataclasses import replace

from mcpconf.base.messages import _
from mcpconf.base.references import Form
from mcpconf.clients.expanding import Variables
from mcpconf.clients.model import (
    BOM,
    CWD,
    HEADERS,
    JSONC,
    MILLISECONDS,
    RESTART_COMMAND,
    SCHEMA,
    SETTINGS_FILE,
    TYPE,
    URL,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Naming,
    Parser,
    Signs,
    Start,
    Transports,
    in_home,
    in_project,
)
from mcpconf.clients.shapes import FLAG, POSITIVE_WHOLE, TEXT, TEXT_LIST, TEXT_MAP, Shape, record, whole_between
from mcpconf.syntax.tree import KeyPath, Node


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
    schema, section = root.members.get("$schema"), root.members.get("mcp")
    if schema and "opencode.ai" in (schema.text or ""):
        return True
    if section is None or "mcpServers" in root.members:
        return False
    entries = section.members.get("servers", section).members.values()
    return any((kind := entry.members.get("type")) and kind.value in ("local", "remote") for entry in entries)


OAUTH = Shape(
    _("false or an object"),
    ("boolean", "object"),
    choices=(False,),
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

CLIENT = Client(
    id="opencode",
    name="opencode",
    files=(
        ConfigFile(
            OLDER,
            signs=Signs(names=("opencode.json", "opencode.jsonc", "opencode/config.json"), recognises=_recognises),
            locations=(in_home(".config/opencode/opencode.json"), in_project("opencode.json")),
            parser=Parser(tolerates=JSONC | BOM | {"unquoted-variable"}, may_be_blank=True, duplicates="last wins"),
            roots=(("mcp",), ("mcp", "servers")),
            layout=SETTINGS_FILE,
        ),
    ),
    evidence="observed",
    version="1.19.5",
    checked="2026-12-25",
    sources=("https://github.com/anomalyco/opencode",),
    restart=RESTART_COMMAND,
    status_command="opencode mcp list",
    graphical=False,
    unread=(".mcp.json",),
    advice=(_("A file reference whose file is missing stops opencode from reading the config."),),
)
