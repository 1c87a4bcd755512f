from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from mcpconf.clients.terms import (
    ARGS,
    BOM,
    COMMAND,
    CWD,
    EDITOR_ALLOWED,
    EDITOR_DENIED,
    EDITOR_NAMES,
    ENV,
    FLAG,
    HEADERS,
    JSONC,
    LIST,
    OBJECT,
    RELOAD_EDITOR,
    TEXT,
    TEXT_LIST,
    TEXT_MAP,
    TYPE,
    UNDEFINED_VARIABLE,
    URL,
    USUAL_ROOT_KEY,
    Client,
    ConfigFile,
    Declaration,
    Diagnostic,
    Dialect,
    Entry,
    Field,
    FileView,
    Flag,
    Form,
    Gates,
    Grammar,
    Host,
    Installer,
    KeyPath,
    Layout,
    LinkForm,
    Location,
    Message,
    Move,
    Naming,
    Node,
    Parser,
    Reference,
    Repair,
    Rule,
    Shape,
    Signs,
    Start,
    Stop,
    Stops,
    Store,
    Strictness,
    Transports,
    Variables,
    _,
    choice,
    crashes_on,
    every,
    find_references,
    in_vs_code,
    is_secret_name,
    nearest,
    nested_under,
    null_entry,
    object_lists,
    project,
    quoted_list,
    repair,
    replace,
    user,
    xdg,
)

_MOST_COMPARED = 20
SOCKET_SCHEMES = ("unix://", "pipe://")
INPUT_NEEDS = {"promptString": ("description",), "pickString": ("description", "options"), "command": ("command",)}


def _variant(entry: Node, container: KeyPath) -> Dialect | None:
    """The loader trusts only the types "stdio" and "http", and still reads an old nested form."""
    if "config" in entry.members and not entry.members.keys() & {"command", "url"}:
        return NESTED
    if (url := entry.members.get("url")) and (url.text or "").startswith(SOCKET_SCHEMES):
        return SOCKET
    return TYPE_REPLACED if (kind := entry.members.get("type")) and kind.value == "sse" else None


def _inputs(parent: Node) -> dict[str, Node]:
    """List by id the values that the file has the editor prompt for."""
    items = parent.members["inputs"].items if "inputs" in parent.members else ()
    return {name.value: item for item in items if (name := item.members.get("id")) and name.kind == "string"}


def _input_for(reference: Reference) -> Declaration | None:
    name = reference.name
    item = {"type": "promptString", "id": name, "description": name, "password": is_secret_name(name)}
    return Declaration("inputs", name, item, in_entry=False) if reference.form is Form.INPUT else None


def _undefined_inputs(root: Node, file: FileView) -> Iterator[Diagnostic]:
    defined = _inputs(file.beside_root) if file.beside_root else {}
    used = {found.name for found in find_references(file.document.text)} if defined else set()
    unused = [name for name in defined if name not in used][:_MOST_COMPARED]
    for role, node in (string for server in file.servers for string in server.strings):
        needed = filter(None, map(_input_for, DIALECT.variables.expanded_in(node.value, role)))
        if missing := next((found for found in needed if found.name not in defined), None):
            yield Diagnostic(
                UNDEFINED_VARIABLE,
                node,
                _('The input that this value refers to is not defined under "inputs".'),
                _('Add an item with this "id" to "inputs", or correct the name.'),
                _supply(file, node, missing, nearest(missing.name, unused)),
                damage="entry",
            )


def _supply(file: FileView, node: Node, missing: Declaration, near: str | None) -> Repair | None:
    if near:
        renamed = node.value.replace(Form.INPUT.spell(missing.name), Form.INPUT.spell(near))
        return repair(_("Correct the reference"), file.editor.replace(node, renamed), respells=[node])
    parent = file.beside_root
    inputs = parent.members.get("inputs") if parent else None
    if inputs is None:
        edits = file.editor.update(parent, {"inputs": [missing.item]}) if parent else None
    else:
        end = len(inputs.items)
        edits = file.editor.splice(inputs, end, end, [missing.item]) if inputs.kind == "array" else None
    return repair(_("Define the input"), edits)


INCOMPLETE_INPUT = Rule(
    "incomplete-input",
    "structure",
    _("An input lacks a key that VS Code needs"),
    _("Each input needs an id and a type, and a prompt also needs a description."),
    bad='{"inputs": [{"id": "region"}], "servers": {"notes": {"command": "notes-server"}}}',
    good='{\n  "inputs": [{"type": "promptString", "id": "region", "description": "Region"}],\n'
    '  "servers": {"notes": {"command": "notes-server"}}\n}',
    client="vscode",
).id


def _incomplete_inputs(root: Node, file: FileView) -> Iterator[Diagnostic]:
    inputs = root.members.get("inputs")
    for item in inputs.items if inputs else ():
        kind = item.members.get("type")
        needed = ("id", "type", *INPUT_NEEDS.get((kind and kind.text) or "", ()))
        if missing := [key for key in needed if key not in item.members]:
            yield Diagnostic(
                INCOMPLETE_INPUT,
                item,
                _("The input is incomplete, so VS Code may not be able to ask for its value."),
                _("Add {keys}.", keys=quoted_list(missing)),
            )


PROMPT_NOT_FORWARDED = Rule(
    "prompt-not-forwarded",
    "structure",
    _("A server that prompts for a value is not given to Copilot's agent sessions"),
    _("VS Code hands the servers of mcp.json on to its Copilot agent harness, except those that use an input."),
    bad='{\n  "inputs": [{"type": "promptString", "id": "region", "description": "Region"}],\n'
    '  "servers": {"notes": {"command": "notes-server", "args": ["${input:region}"]}}\n}',
    good='{"servers": {"notes": {"command": "notes-server", "args": ["${env:REGION}"]}}}',
    client="vscode",
    traits=["reminder"],
).id


def _prompts_not_forwarded(root: Node, file: FileView) -> Iterator[Diagnostic]:
    """Note the first server that prompts. Once is enough, as most that hold a key use an input."""
    defined = _inputs(file.beside_root) if file.beside_root else {}
    for role, node in (string for server in file.servers for string in server.strings) if defined else ():
        if any(
            one.form is Form.INPUT and one.name in defined for one in DIALECT.variables.expanded_in(node.value, role)
        ):
            yield Diagnostic(
                PROMPT_NOT_FORWARDED,
                node,
                _("A server that prompts for an input works in VS Code's chat, but not in Copilot's agent sessions."),
                _("If you use those, take the value from an environment variable."),
            )
            return


def _has_editor_servers(root: Node, *path: str) -> bool:
    """opencode has `mcp.servers` too, with types of its own."""
    servers = root.at(path)
    if servers is None or servers.kind != "object":
        return False
    # A snippet for another app is pasted below the file's own servers.
    usual = root.members.get(USUAL_ROOT_KEY)
    if usual and "inputs" not in root.members and (usual.start < servers.start or not servers.members):
        return False
    kinds = (entry.members.get("type") for entry in servers.members.values())
    return path == ("servers",) or not any(kind and kind.value in ("local", "remote") for kind in kinds)


ENV_VALUE = Shape(_("a string, a number or null"), ("string", "number", "null"))
# The editor tries both; this keeps the transport for when the entry goes to another app.
TRANSPORT = Field("transport", choice("http", "sse"), "transport_hint", "remote", firm=False)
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
    TRANSPORT,
    Field("oauth", OBJECT, side="remote", firm=False),
    Field("dev", OBJECT, firm=False),
    Field("version"),
    Field("gallery"),
)

DIALECT = Dialect(
    fields=FIELDS,
    transports=Transports(
        types={"stdio": "stdio", "http": "http", "sse": "sse"}, falls_back=("http", "sse"), command_and_url="local"
    ),
    strictness=Strictness(other_types="ignored", other_side_fields="ignored", unknown_fields="ignored"),
    bad_entry_costs="entry",
    naming=Naming(canonical=str.lower),
    variables=Variables(
        forms=(Form.ENV_PREFIX, Form.INPUT, Form.SETTING),
        known=True,
        editor_names=EDITOR_NAMES,
        expands_tilde=lambda place: place in ("command", "args", "cwd"),
        declaration=_input_for,
        declared=_inputs,
    ),
    start=Start(working_folder="project", finds_cmd_scripts=True),
    variant=_variant,
    quirks=(crashes_on(null_entry),),
)
TYPE_REPLACED = replace(DIALECT, transports=replace(DIALECT.transports, type_decides=False))
SOCKET_URL = replace(URL, shape=replace(TEXT, prefixes=SOCKET_SCHEMES))
SOCKET = replace(DIALECT, fields=tuple(SOCKET_URL if known is URL else known for known in FIELDS))
NESTED = replace(DIALECT, fields=(*nested_under("config", FIELDS), *map(Field, ("id", "name", "version", "gallery"))))

PORTABLE = Dialect(
    # Values of the wrong kind in these two are left out without a message.
    fields=(
        TYPE,
        COMMAND,
        replace(ARGS, firm=False),
        replace(ENV, shape=replace(TEXT_MAP, each=replace(TEXT, kinds=("string", "number"))), firm=False),
        TRANSPORT,
        URL,
        HEADERS,
        Field("tools", TEXT_LIST, firm=False),
    ),
    transports=Transports(
        types={"stdio": "stdio", "local": "stdio", "http": "http", "streamable-http": "http", "sse": "sse"}
    ),
    strictness=Strictness(other_types="rejected"),
    bad_entry_costs="entry",
    naming=DIALECT.naming,
    variables=Variables(places=("command", "args", "env", "headers"), known=True),
    start=Start(working_folder="project", finds_cmd_scripts=True),
)

EDITIONS = ("Code", "Code - Insiders")


def _own(path: str, edition: str = "Code", **more: Any) -> Location:
    moves = [Move("VSCODE_APPDATA", f"{{}}/{edition}/User/{path}"), xdg(f"{edition}/User/{path}", ("linux",))]
    if edition == "Code":
        moves.insert(0, Move("VSCODE_PORTABLE", "{}/user-data/User/" + path))
    return user(in_vs_code(path, edition), *moves, **more)


OWN_SETTINGS = Store((_own("settings.json"),), tolerates=JSONC | BOM)
ALL_SETTINGS = replace(OWN_SETTINGS, locations=(project(".vscode/settings.json"), *OWN_SETTINGS.locations))


def _access(host: Host, entries: Sequence[Entry]) -> Stops:
    """Apply the settings that turn every server off. The editor carries chat.mcp.enabled over to chat.mcp.access."""
    for key, off in (("chat.mcp.access", "none"), ("chat.mcp.enabled", False), ("chat.disableAIFeatures", True)):
        for setting in ALL_SETTINGS.at(key)(host)[:1]:
            if setting.value == off:
                why = _('The setting "{key}" keeps every server out of the chat.', key=key)
                yield from every(entries, Stop("blocked", why, _("Remove that setting."), setting))


GATES = Gates(
    winners=(_access, *object_lists(OWN_SETTINGS, allowed=EDITOR_ALLOWED, denied=EDITOR_DENIED)),
    stores=(OWN_SETTINGS,),
    has_unseen=True,
)

MCP_JSON = ConfigFile(
    DIALECT,
    signs=Signs(
        names=(
            ".vscode/mcp.json",
            ".vscode-server/data/user/mcp.json",
            *(f"{edition.lower()}/user/{path}" for edition in EDITIONS for path in ("mcp.json", "profiles/*/mcp.json")),
        ),
        recognises=lambda root: _has_editor_servers(root, "servers"),
    ),
    locations=(
        project(".vscode/mcp.json", rank=4),
        _own("mcp.json", rank=2),
    ),
    label=_("Its own list of servers"),
    parser=Parser(tolerates=JSONC | BOM, may_be_blank=True),
    roots=(("servers",),),
    layout=Layout(
        root_required=False, root_fields=(Field("inputs", LIST, firm=False), Field("sandbox", OBJECT, firm=False))
    ),
    quirks=(_incomplete_inputs, _undefined_inputs, _prompts_not_forwarded),
    rare_locations=(
        user(".vscode-server/data/User/mcp.json", rank=2, is_apart=True),
        _own("mcp.json", "Code - Insiders", rank=2, is_apart=True),
        *(_own("profiles/*/mcp.json", edition, rank=2, is_apart=True) for edition in EDITIONS),
    ),
)


def _settings_file(label: Message, root: KeyPath, signs: Signs, *places: Location) -> ConfigFile:
    return replace(
        MCP_JSON,
        signs=replace(signs, recognises=lambda node: _has_editor_servers(node, *root)),
        locations=(),
        rare_locations=places,
        label=label,
        roots=(root,),
        layout=replace(MCP_JSON.layout, holds_other_settings=True),
    )


_AS_WORKSPACE = (
    _("VS Code reads this file only when you open it as a workspace."),
    _("Use File, Open Workspace from File."),
)
_IN_CONTAINER = (
    _("VS Code uses these servers only inside the development container."),
    _("Reopen the folder in the container."),
)
SETTINGS = ("editor.*", "workbench.*", "files.*", "terminal.*", "chat.*", "github.copilot*", "window.*", "git.*")


def _installer() -> Installer:
    add = Grammar(
        ("code", "code-insiders"),
        (Flag("--add-mcp", "entry"), Flag("--profile", "setting")),
        subcommand="",
        parser="commander",
        launch="in-json",
    )
    links = (
        LinkForm(
            r"https://(?:insiders\.)?vscode\.dev/redirect/mcp/install",
            "json",
            written="https://vscode.dev/redirect/mcp/install",
            takes_inputs=True,
        ),
        LinkForm(r"vscode(?:-insiders)?:(?://)?mcp/install", "whole", takes_inputs=True),
        LinkForm(r"https://(?:insiders\.)?vscode\.dev/redirect", "wrapped"),
    )
    return Installer((add,), links, aliases=("VSCode", "Visual Studio Code", "VS Code Insiders"))


CLIENT = Client(
    id="vscode",
    name="VS Code",
    files=(
        MCP_JSON,
        ConfigFile(
            PORTABLE,
            Signs(shared_names=(".mcp.json",)),
            (project(".mcp.json", rank=3),),
            _("A project's servers, shared with other apps"),
            parser=Parser(tolerates=JSONC, untested=BOM),
            layout=Layout(root_required=False, bare="map"),
        ),
        ConfigFile(
            replace(PORTABLE, fields=(*PORTABLE.fields, CWD, Field("oauthClientId", TEXT, side="remote", firm=False))),
            Signs(shared_names=("mcp-config.json",)),
            (user(".copilot/mcp-config.json", Move("COPILOT_HOME", "{}/mcp-config.json"), rank=1, is_borrowed=True),),
            _("Your own servers, shared with Copilot CLI"),
        ),
        _settings_file(
            _("Your own settings"),
            ("mcp", "servers"),
            Signs(("code/user/settings.json", ".vscode/settings.json"), ("settings.json",), settings=SETTINGS),
        ),
        _settings_file(
            _("A workspace file"),
            ("settings", "mcp", "servers"),
            Signs(("*.code-workspace",)),
            project("*.code-workspace", only_when=_AS_WORKSPACE),
        ),
        _settings_file(
            _("A development container's settings"),
            ("customizations", "vscode", "mcp", "servers"),
            Signs(("devcontainer.json", ".devcontainer.json")),
            *(
                project(path, only_when=_IN_CONTAINER)
                for path in (".devcontainer/devcontainer.json", ".devcontainer.json")
            ),
        ),
    ),
    menu=_(
        'In the command palette, run "MCP: Open User Configuration" or "MCP: Open Workspace Folder MCP Configuration".'
    ),
    gates=GATES,
    switch=_('In VS Code, run "MCP: Show Installed Servers", right-click the server and choose Disable.'),
    merges="entries",
    # Only the user's own settings are carried over to mcp.json.
    unread=(".vscode/settings.json",),
    is_main=True,
    evidence="source",
    version="1.148.0",
    asks_shell=True,
    checked="2026-12-25",
    sources=("https://github.com/microsoft/vscode", "https://github.com/microsoft/vscode-docs"),
    restart=RELOAD_EDITOR,
    logs=_('For the log, run "MCP: List Servers", pick the server, then "Show Output".'),
    installer=_installer,
)
