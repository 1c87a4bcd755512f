from collections.abc import Iterator
from dataclasses import replace

from mcpconf.base.messages import _, quoted_list
from mcpconf.base.references import EDITOR_NAMES, Form
from mcpconf.clients.model import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    ENV,
    HEADERS,
    JSONC,
    RELOAD_EDITOR,
    TYPE,
    URL,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Quirk,
    Start,
    Variables,
    in_home,
    in_project,
    nested_under,
    per_system,
)
from mcpconf.clients.shapes import FLAG, LIST, OBJECT, TEXT, TEXT_LIST, TEXT_MAP, Shape, choice
from mcpconf.syntax.tree import KeyPath, Node

INPUT_NEEDS = {"promptString": ("description",), "pickString": ("description", "options"), "command": ("command",)}


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    """The loader trusts only the types "stdio" and "http", and still reads an old nested form."""
    if "config" in entry.members and not entry.members.keys() & {"command", "url"}:
        return NESTED
    return TYPE_REPLACED if (kind := entry.members.get("type")) and kind.value == "sse" else None


def _incomplete_inputs(root: Node) -> Iterator[Quirk]:
    inputs = root.members.get("inputs")
    for item in inputs.items if inputs else ():
        kind = item.members.get("type")
        needed = ("id", "type", *INPUT_NEEDS.get((kind and kind.text) or "", ()))
        if missing := [key for key in needed if key not in item.members]:
            yield Quirk(
                item,
                _("This input is incomplete, so VS Code may not be able to ask for its value."),
                _("Add {keys}.", keys=quoted_list(missing)),
            )


def _has_editor_servers(root: Node, *path: str) -> bool:
    """opencode has `mcp.servers` too, with types of its own."""
    servers = root.at(path)
    if servers is None or servers.kind != "object" or "mcpServers" in root.members:
        return False
    kinds = (entry.members.get("type") for entry in servers.members.values())
    return path == ("servers",) or not any(kind and kind.value in ("local", "remote") for kind in kinds)


ENV_VALUE = Shape(_("a string, a number or null"), ("string", "number", "null"))
FIELDS = (
    TYPE,
    COMMAND,
    ARGS,
    replace(ENV, shape=replace(TEXT_MAP, each=ENV_VALUE)),
    CWD,
    Field("envFile", TEXT, "env_file", "local"),
    Field("sandboxEnabled", FLAG, "approve_all", "local", firm=False, usual=True),
    Field("sandbox", OBJECT, side="local", firm=False),
    URL,
    HEADERS,
    Field("transport", choice("http", "sse"), side="remote", firm=False),
    Field("oauth", OBJECT, side="remote", firm=False),
    Field("dev", OBJECT, firm=False),
    Field("version"),
    Field("gallery"),
)

DIALECT = Dialect(
    fields=FIELDS,
    types={"stdio": "stdio", "http": "http", "sse": "sse"},
    falls_back=("http", "sse"),
    command_and_url="local",
    other_types="ignored",
    other_side_fields="ignored",
    unknown_fields="ignored",
    url_schemes=("http", "https", "unix", "pipe"),
    variables=Variables(
        forms=(Form.ENV_PREFIX, Form.INPUT, Form.SETTING),
        known=True,
        editor_names=EDITOR_NAMES,
        tilde_places=("command", "args", "cwd"),
    ),
    start=Start(working_folder="project", finds_cmd_scripts=True),
    variant=_variant,
)
TYPE_REPLACED = replace(DIALECT, type_decides=False)
NESTED = replace(DIALECT, fields=(*nested_under("config", FIELDS), *map(Field, ("id", "name", "version", "gallery"))))

PORTABLE = Dialect(
    # Values of the wrong kind in these two are left out without a message.
    fields=(
        TYPE,
        COMMAND,
        replace(ARGS, firm=False),
        replace(ENV, firm=False),
        URL,
        HEADERS,
        Field("tools", TEXT_LIST, firm=False),
    ),
    types={"stdio": "stdio", "local": "stdio", "http": "http", "streamable-http": "http", "sse": "sse"},
    other_types="rejected",
    bad_entry_costs="entry",
    variables=Variables(places=("command", "args", "env", "headers"), known=True),
    start=Start(working_folder="project", finds_cmd_scripts=True),
)

MCP_JSON = ConfigFile(
    DIALECT,
    names=(".vscode/mcp.json", "code/user/mcp.json", "code/user/profiles/*/mcp.json"),
    locations=(
        in_project(".vscode/mcp.json"),
        per_system(
            macos="~/Library/Application Support/Code/User/mcp.json",
            windows=r"%APPDATA%\Code\User\mcp.json",
            posix="~/.config/Code/User/mcp.json",
        ),
    ),
    recognises=lambda root: _has_editor_servers(root, "servers"),
    tolerates=JSONC | BOM,
    may_be_blank=True,
    roots=(("servers",),),
    root_required=False,
    root_fields=(Field("inputs", LIST, firm=False), Field("sandbox", OBJECT, firm=False)),
    quirks=_incomplete_inputs,
)


def _settings_file(root: KeyPath, names: tuple[str, ...], shared_names: tuple[str, ...] = ()) -> ConfigFile:
    return replace(
        MCP_JSON,
        names=names,
        shared_names=shared_names,
        locations=(),
        recognises=lambda node: _has_editor_servers(node, *root),
        roots=(root,),
        holds_other_settings=True,
    )


CLIENT = Client(
    id="vscode",
    name="VS Code",
    files=(
        MCP_JSON,
        ConfigFile(
            PORTABLE,
            shared_names=(".mcp.json",),
            locations=(in_project(".mcp.json"),),
            tolerates=JSONC,
            untested=BOM,
            root_required=False,
            bare="map",
        ),
        ConfigFile(PORTABLE, shared_names=("mcp-config.json",), locations=(in_home(".copilot/mcp-config.json"),)),
        _settings_file(("mcp", "servers"), ("code/user/settings.json", ".vscode/settings.json"), ("settings.json",)),
        _settings_file(("settings", "mcp", "servers"), ("*.code-workspace",)),
        _settings_file(("customizations", "vscode", "mcp", "servers"), ("devcontainer.json", ".devcontainer.json")),
    ),
    evidence="source",
    version="1.148.0",
    checked="2026-12-25",
    sources=("https://github.com/microsoft/vscode", "https://github.com/microsoft/vscode-docs"),
    restart=RELOAD_EDITOR,
    logs=_('For the log, run "MCP: List Servers", pick the server, then "Show Output".'),
)
