from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mcpconf.clients.terms import (
    ALLOWED,
    APPROVED,
    ASK_ADMINISTRATOR,
    BOM,
    COMMON_FIELDS,
    DENIED,
    DISABLED,
    FLAG,
    HELP,
    MILLISECONDS,
    NUMBER,
    OBJECT,
    POSITIVE_WHOLE,
    REJECTED,
    RESTART_COMMAND,
    SCHEMA,
    SETTINGS_FILE,
    TEXT,
    TRUST_FOLDER,
    USUAL_ROOT_KEY,
    AllowList,
    Client,
    ConfigFile,
    DenyList,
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
    Location,
    Move,
    Naming,
    Node,
    Parser,
    Rule,
    ServerView,
    Setting,
    Shape,
    Signs,
    Source,
    Start,
    Stop,
    Stops,
    Store,
    Transports,
    Variables,
    _,
    allowed_objects,
    denied_objects,
    every,
    find_references,
    in_xcode,
    listed_names,
    of_project,
    per_system,
    project,
    project_entry,
    record,
    regex,
    repair,
    replace,
    step_for,
    system,
    user,
    waits_for_approval,
    waits_for_trust,
    with_variables,
)

if TYPE_CHECKING:
    from pathlib import PurePath

PROJECT_FOLDER = Form.BRACES.spell("CLAUDE_PROJECT_DIR")
_EXPANDS_ITSELF = regex(r"^-l?c$|mcp-remote")

UNSET_PROJECT_FOLDER = Rule(
    "unset-project-folder",
    "structure",
    _("CLAUDE_PROJECT_DIR is not expanded in this file"),
    _("Claude Code sets this variable for the server, but only after it has expanded the entry."),
    bad={"command": "node", "args": [f"{PROJECT_FOLDER}/index.js"]},
    good={"command": "node", "args": ["./index.js"]},
    fixable=True,
    client="claude-code",
).id


def _unset_project_folder(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    for node in server.node.walk():
        if node.kind == "string" and PROJECT_FOLDER in node.value:
            edits = file.editor.replace(node, node.value.replace(PROJECT_FOLDER, "."))
            yield Diagnostic(
                UNSET_PROJECT_FOLDER,
                node,
                _("Claude Code gives CLAUDE_PROJECT_DIR to the server, but does not expand it in this file."),
                _("Use a relative path: the server starts in the project folder."),
                repair(_("Rewrite it as advised"), edits, drops=[node]),
            )


VARIABLE_FROM_OWN_ENV = Rule(
    "variable-from-own-env",
    "structure",
    _("An argument refers to a variable that only the entry sets"),
    _('Claude Code expands references from its own environment. The entry\'s "env" goes only to the server.'),
    bad={"command": "notes-server", "args": ["${REGION}"], "env": {"REGION": "north"}},
    good={"command": "notes-server", "args": ["north"]},
    client="claude-code",
).id


def _variable_from_own_env(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
    args = server.roles.get("args")
    # A shell or mcp-remote expands what Claude Code leaves.
    if not args or any(_EXPANDS_ITSELF.search(item.text or "") for item in args.items):
        return
    literal = {name for name, value in server.members("env").items() if value.text and not find_references(value.text)}
    for item in args.items:
        if any(found.form is Form.BRACES and found.name in literal for found in find_references(item.text or "")):
            yield Diagnostic(
                VARIABLE_FROM_OWN_ENV,
                item,
                _('Claude Code takes this variable from its own environment, not from the entry\'s "env".'),
                _("Write the value here, or set the variable where the app starts."),
            )


def _off_list(container: KeyPath) -> KeyPath | None:
    """The list that turns a project's servers off. The user's own servers have none that holds everywhere."""
    return (*container[:-1], DISABLED) if len(container) > 1 else None


def _disabled_in_project(root: Node, servers: Sequence[ServerView]) -> Iterator[ServerView]:
    lists = {container: _off_list(container) for container in {server.container for server in servers}}
    names = {container: listed_names(root.at(path)) for container, path in lists.items() if path}
    return (server for server in servers if server.name.value in names.get(server.container, ()))


def _is_own_state(root: Node) -> bool:
    if root.members.keys() & {"numStartups", "hasCompletedOnboarding", "firstStartTime", "oauthAccount"}:
        return True
    projects = root.members.get("projects")
    return projects is not None and any(
        folder.members.keys() & {USUAL_ROOT_KEY, "hasTrustDialogAccepted"} for folder in projects.members.values()
    )


def _is_plugin_manifest(root: Node) -> bool:
    servers = root.members.get(USUAL_ROOT_KEY)
    texts = (node.text or "" for node in servers.walk()) if servers and "name" in root.members else ()
    return any(PLUGIN_ROOT in text or PLUGIN_DATA in text for text in texts)


HTTPS_URL = Shape(_("an https address"), ("string",), prefixes=("https://",))
OAUTH = record(clientId=TEXT, callbackPort=NUMBER, scopes=TEXT, authServerMetadataUrl=HTTPS_URL)

DIALECT = Dialect(
    fields=(
        *COMMON_FIELDS,
        Field("timeout", POSITIVE_WHOLE, "timeout", milliseconds=MILLISECONDS),
        Field("alwaysLoad", FLAG),
        Field("headersHelper", TEXT, side="remote"),
        Field("oauth", OAUTH, side="remote"),
        Field("tools", Shape(_("a list of objects"), ("array",), each=OBJECT), side="remote"),
    ),
    transports=Transports(
        types={"stdio": "stdio", "http": "http", "streamable-http": "http", "sse": "sse", "ws": "ws"},
        untyped_url=None,
        falls_back=("http",),
        command_and_url="local",
    ),
    strictness=SCHEMA,
    bad_entry_costs="entry",
    naming=Naming(
        reserved=("workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude Browser", "__proto__")
    ),
    variables=Variables(known=True),
    start=Start(working_folder="project", finds_cmd_scripts=True),
    quirks=(_unset_project_folder, _variable_from_own_env),
)


PLUGIN_ROOT = Form.EDITOR.spell("CLAUDE_PLUGIN_ROOT")
PLUGIN_DATA = Form.EDITOR.spell("CLAUDE_PLUGIN_DATA")
PLUGIN = replace(
    DIALECT,
    variables=Variables(
        forms=(Form.BRACES, Form.DEFAULT, Form.USER_CONFIG),
        known=True,
        editor_names=frozenset({"CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA"}),
    ),
    quirks=(_variable_from_own_env,),
)
FILE_NAMES = Shape(_("a file's path, or a list of them"), ("string", "array"))

PARSER = Parser(tolerates=BOM, duplicates="last wins")


def _managed(name: str, rank: int | None = None) -> Location:
    folders = {
        "linux": "/etc/claude-code",
        "macos": "/Library/Application Support/ClaudeCode",
        "windows": r"C:\Program Files\ClaudeCode",
    }
    return system(name, rank=rank, **folders)


def _in_plugins(path: str) -> Location:
    moves = Move("CLAUDE_CODE_PLUGIN_CACHE_DIR", "{}/" + path), Move("CLAUDE_CONFIG_DIR", "{}/plugins/" + path)
    return user(f".claude/plugins/{path}", *moves, rank=1, is_add_on=True)


MANAGED = _managed("managed-mcp.json", rank=6)
OWN = user(".claude.json", Move("CLAUDE_CONFIG_DIR", "{}/.claude.json"), rank=2)
PER_PROJECT = ("projects", "*", USUAL_ROOT_KEY)

STATE = Store((OWN,))
POLICY = Store((_managed("managed-settings.d/*.json", rank=5), _managed("managed-settings.json", rank=5)))
SETTINGS = Store(
    (
        *POLICY.locations,
        project(".claude/settings.local.json", "local", reach="folder-and-root"),
        project(".claude/settings.json", reach="folder"),
        user(".claude/settings.json", Move("CLAUDE_CONFIG_DIR", "{}/settings.json")),
    )
)
EXCLUSIVE = Store((MANAGED,))
PLUGIN_FILES = _in_plugins("cache/*/*/*/.mcp.json")
MANIFESTS = _in_plugins("cache/*/*/*/.claude-plugin/plugin.json")
INSTALLED = Store((_in_plugins("installed_plugins.json"),))
_TRUSTED = "hasTrustDialogAccepted"


def _project(host: Host, folder: PurePath | None = None) -> Setting:
    """The entry in ~/.claude.json of a folder, by default the repository or else the working folder."""
    return project_entry(host, host.usual(STATE).at("projects"), folder or host.main_repository or host.folder)


def _in_project(key: str) -> Source:
    return lambda host: [found] if (found := _project(host).at(key)).node else []


def _trust(host: Host, entries: Sequence[Entry]) -> Stops:
    """Hold everything back until the folder is trusted. One above counts too, but not past a repository's root."""
    above = (folder for folder in host.folder.parents if folder.is_relative_to(host.repository or folder))
    if any(_project(host, folder).at(_TRUSTED).value is True for folder in (None, host.folder, *above)):
        return ()
    own = _project(host)
    return every(entries, waits_for_trust(host, CLIENT.name, own.at(_TRUSTED) if own.at(_TRUSTED).node else own))


def _spelling(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)


def _approval(host: Host, entries: Sequence[Entry]) -> Stops:
    """Hold back the servers that nobody approved. A folder's own settings count only if it is trusted itself."""
    own = _project(host)
    is_trusted = own.at(_TRUSTED).value is True
    files = [file for file in host.files(SETTINGS) if is_trusted or file.scope in ("user", "system")]
    # The app moves the two keys out of the project's entry by itself, into the local settings.
    files.insert(sum(file.scope in ("system", "local") for file in files), own)
    for_all = next((found for file in files if (found := file.at("enableAllProjectMcpServers")).node), None)
    if for_all and for_all.value is True:
        return ()
    approved = {_spelling(name) for file in files for name in listed_names(file.at(APPROVED).node)}
    stop = next((stop for _entry, stop in _trust(host, entries)), waits_for_approval(CLIENT.name, for_all or own))
    return every((entry for entry in of_project(entries) if _spelling(entry.subject.name) not in approved), stop)


def _exclusive_file(host: Host, files: Sequence[Entry]) -> Stops:
    """Shut out every other file while the administrator's exists, even if it is empty or broken."""
    why = _("While an administrator's file of servers exists, {client} loads no other.", client=CLIENT.name)
    step = _("Ask your administrator to add the server there.")
    for managed in host.files(EXCLUSIVE):
        yield from every(
            (file for file in files if file.location.scope != "system"), Stop("blocked", why, step, managed)
        )


def _plugins_only(host: Host, files: Sequence[Entry]) -> Stops:
    why = _("Your organisation allows only the servers of plugins.")
    others = [file for file in files if not file.location.is_add_on and file.location.scope != "system"]
    for setting in POLICY.at("strictPluginOnlyCustomization")(host)[:1]:
        if setting.value is True or "mcp" in listed_names(setting.node):
            yield from every(others, Stop("blocked", why, ASK_ADMINISTRATOR, setting))


def _version_folder(path: PurePath) -> PurePath:
    """The folder of a plugin's file, which ends in cache/MARKET/NAME/VERSION."""
    return next((folder for folder in path.parents if folder.parts[-4:-3] == ("cache",)), path.parent)


def _named_by_manifests(host: Host) -> Iterator[tuple[Location, PurePath]]:
    """Find the files of servers that the plugins' manifests name."""
    for manifest in host.found_at(MANIFESTS):
        named, folder = host.beside(manifest).at(USUAL_ROOT_KEY).node, _version_folder(manifest)
        for text in (node.text or "" for node in (named.items or (named,) if named else ())):
            if text.startswith("./") and text.endswith(".json") and ".." not in text:
                yield PLUGIN_FILES, folder / text


def _plugin_id(path: PurePath) -> str:
    return "{1}@{0}".format(*_version_folder(path).parts[-3:])


def _plugin_on(host: Host, files: Sequence[Entry]) -> Stops:
    why, step = _("Its plugin is not turned on."), _("In Claude Code, run /plugin and enable it.")
    for file in (file for file in files if file.location.is_add_on):
        setting = next(
            iter(SETTINGS.at("enabledPlugins", _plugin_id(file.path))(host)), host.usual(SETTINGS)._replace(node=None)
        )
        if setting.value is not True:
            yield file, Stop("off", why, step_for(setting, step), setting)


def _is_live(host: Host, path: PurePath) -> bool:
    """Whether this is the installed version. Replaced and removed ones stay in the cache."""
    folder, installed = _version_folder(path), host.usual(INSTALLED).at("plugins")
    if installed.node is None:
        return ".orphaned_at" not in host.names(folder)
    records = installed.at(_plugin_id(path)).node
    places = (record.members.get("installPath") for record in (records.items or (records,) if records else ()))
    return any(
        re.split(r"[/\\]", place.text.rstrip("/\\"))[-1] == folder.name for place in places if place and place.text
    )


def _allow_lists(host: Host) -> Sequence[Setting]:
    only_managed = POLICY.at("allowManagedMcpServersOnly")(host)[:1]
    return (POLICY if any(setting.value is True for setting in only_managed) else SETTINGS).at(ALLOWED)(host)


GATES = Gates(
    files=(_exclusive_file, _plugins_only, _plugin_on),
    entries=(
        *(
            DenyList(source, spelling=_spelling, covers=lambda entry: entry.location.scope == "project")
            for source in (SETTINGS.at(REJECTED), _in_project(REJECTED))
        ),
        _approval,
    ),
    winners=(
        DenyList(with_variables(SETTINGS.at(DENIED)), denied_objects, "blocked"),
        AllowList(with_variables(_allow_lists), allowed_objects, covers=lambda entry: entry.location.scope != "system"),
        DenyList(_in_project(DISABLED), step=_("In Claude Code, run /mcp and enable it.")),
        _trust,
    ),
    stores=(SETTINGS,),
    unread_lists={
        DISABLED: _('It counts only in a project\'s entry of ~/.claude.json. In settings, use "deniedMcpServers".')
    },
    variables=lambda host: [table for table in SETTINGS.at("env")(host) if table.scope in ("system", "user")],
    add_on_folder=_version_folder,
    linked=_named_by_manifests,
    is_live=_is_live,
    add_on_name=lambda host, path, name: f"plugin:{_version_folder(path).parent.name}:{name}",
)


def _server_logs(folder: str, name: str) -> Location:
    project_part, server_part = (re.sub(r"[^A-Za-z0-9]", "-", text) for text in (folder, name))
    path = f"{project_part}/mcp-logs-{server_part}/*"
    paths = per_system(
        posix=f"~/.cache/claude-cli-nodejs/{path}",
        macos=f"~/Library/Caches/claude-cli-nodejs/{path}",
        windows=f"%LOCALAPPDATA%/claude-cli-nodejs/Cache/{path}",
    )
    return user(paths, Move("XDG_CACHE_HOME", "{}/claude-cli-nodejs/" + path, ("linux",)))


def _installer() -> Installer:
    scope = Flag("--scope -s", "setting", pattern="local|user|project")
    secret = Flag("--client-secret", "setting", takes="none")
    add = Grammar(
        ("claude",),
        (
            Flag("--transport -t", "transport", pattern="stdio|http|sse|streamable-http"),
            Flag("--env -e", "env", takes="many"),
            Flag("--header -H", "headers", takes="many"),
            Flag("--client-id", "field", "oauth.clientId", side="remote"),
            Flag("--callback-port", "field", "oauth.callbackPort", holds="number", pattern=r"\d+", side="remote"),
            Flag("--web", "setting", takes="none", side="remote"),
            *(scope, secret, HELP),
        ),
        parser="commander",
        entries={"stdio": {"type": "stdio", "args": [], "env": {}}, "http": {"type": "http"}, "sse": {"type": "sse"}},
        forbidden=r"[^A-Za-z0-9_-]+",
    )
    return Installer((add, replace(add, options=(scope, secret, HELP), subcommand="mcp add-json", launch="in-json")))


CLIENT = Client(
    id="claude-code",
    name="Claude Code",
    files=(
        ConfigFile(
            DIALECT,
            Signs(shared_names=(".mcp.json",)),
            (project(".mcp.json", rank=3, reach="above"),),
            _("A project's servers"),
            parser=replace(PARSER, may_be_blank=True),
        ),
        ConfigFile(
            DIALECT,
            Signs(names=(".claude.json",), recognises=_is_own_state, settings=("numStartups", "env")),
            (OWN, replace(OWN, scope="local", rank=4, root=PER_PROJECT)),
            _("Your own settings"),
            parser=PARSER,
            roots=((USUAL_ROOT_KEY,), PER_PROJECT),
            layout=SETTINGS_FILE,
            switched_off=_disabled_in_project,
            off_list=_off_list,
            backup_folders=("~/.claude/backups", "$CLAUDE_CONFIG_DIR/backups"),
        ),
        ConfigFile(
            PLUGIN,
            Signs(
                names=(".claude/plugins/**/.mcp.json", ".claude-plugin/../.mcp.json"),
                shared_names=(".mcp.json", "plugins/*/.mcp.json", "external_plugins/*/.mcp.json", "plugin/.mcp.json"),
                marks=(PLUGIN_ROOT, PLUGIN_DATA),
            ),
            (PLUGIN_FILES,),
            _("A plugin's servers"),
            parser=PARSER,
            layout=Layout(root_required=False, bare="map"),
        ),
        ConfigFile(
            PLUGIN,
            Signs(
                names=(".claude-plugin/plugin.json",),
                shared_names=("plugin.json",),
                recognises=_is_plugin_manifest,
                settings=("author", "repository"),
            ),
            label=_("A plugin's manifest"),
            parser=PARSER,
            layout=replace(SETTINGS_FILE, root_fields=(Field(USUAL_ROOT_KEY, FILE_NAMES),)),
            rare_locations=(MANIFESTS,),
        ),
        ConfigFile(DIALECT, Signs(names=("managed-mcp.json",)), (MANAGED,), _("An organisation's servers")),
        ConfigFile(
            DIALECT,
            Signs(names=("claudeagentconfig/.claude.json",)),
            (in_xcode("ClaudeAgentConfig/.claude.json"),),
            _("The agent inside Xcode"),
            parser=PARSER,
            roots=((USUAL_ROOT_KEY,), PER_PROJECT),
            layout=SETTINGS_FILE,
        ),
    ),
    extra_files=(
        ConfigFile(
            DIALECT,
            Signs(names=("managed-settings.json", "managed-settings.d/*.json")),
            label=_("An organisation's settings"),
            parser=PARSER,
            roots=(("managedMcpServers",),),
            layout=SETTINGS_FILE,
            rare_locations=POLICY.locations,
        ),
    ),
    gates=GATES,
    server_logs=_server_logs,
    switch=_(
        "In Claude Code, run /mcp, pick the server and choose Disable, which holds for that project. "
        'To block it everywhere, name it under "deniedMcpServers" in ~/.claude/settings.json.'
    ),
    merges="entries",
    is_main=True,
    evidence="observed",
    version="2.1.358",
    checked="2026-12-25",
    sources=("https://github.com/anthropics/claude-code",),
    restart=RESTART_COMMAND,
    status_command="claude mcp list",
    graphical=False,
    unread=(".claude/settings.json", ".claude/settings.local.json", ".claude/mcp.json", ".claude/.mcp.json"),
    advice=(TRUST_FOLDER,),
    installer=_installer,
)
