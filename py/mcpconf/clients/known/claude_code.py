from collections.abc import Iterator, Sequence

from mcpconf.clients.terms import (
    BOM,
    COMMON_FIELDS,
    FLAG,
    HELP,
    MILLISECONDS,
    NUMBER,
    OBJECT,
    POSITIVE_WHOLE,
    RESTART_COMMAND,
    SCHEMA,
    SETTINGS_FILE,
    TEXT,
    TRUST_FOLDER,
    USUAL_ROOT_KEY,
    Client,
    ConfigFile,
    Diagnostic,
    Dialect,
    Field,
    FileView,
    Flag,
    Form,
    Grammar,
    Installer,
    KeyPath,
    Layout,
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
    Variables,
    _,
    find_references,
    listed_names,
    project,
    record,
    regex,
    repair,
    replace,
    system,
    user,
)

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
    """The list counts only in a project's entry, so the user's own servers cannot be turned off everywhere."""
    return (*container[:-1], "disabledMcpServers") if len(container) > 1 else None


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
    naming=replace(DIALECT.naming, canonical="plugin:{}".format),
    variables=Variables(
        forms=(Form.BRACES, Form.DEFAULT, Form.USER_CONFIG),
        known=True,
        editor_names=frozenset({"CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA"}),
    ),
    quirks=(_variable_from_own_env,),
)
FILE_NAMES = Shape(_("a file's path, or a list of them"), ("string", "array"))

PARSER = Parser(tolerates=BOM, duplicates="last wins")
MANAGED = system(
    "managed-mcp.json",
    linux="/etc/claude-code",
    macos="/Library/Application Support/ClaudeCode",
    windows=r"C:\Program Files\ClaudeCode",
    rank=5,
)
OWN = user(".claude.json", Move("CLAUDE_CONFIG_DIR", "{}/.claude.json"), rank=2, hidden_by=(MANAGED,))
PER_PROJECT = ("projects", "*", USUAL_ROOT_KEY)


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
            (project(".mcp.json", rank=3, climbs=True, hidden_by=(MANAGED,)),),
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
        ),
        ConfigFile(
            PLUGIN,
            Signs(
                names=(".claude/plugins/**/.mcp.json", ".claude-plugin/../.mcp.json"),
                shared_names=(".mcp.json",),
                marks=(PLUGIN_ROOT, PLUGIN_DATA),
            ),
            (user(".claude/plugins/cache/*/*/*/.mcp.json", rank=1, is_add_on=True, hidden_by=(MANAGED,)),),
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
        ),
        ConfigFile(DIALECT, Signs(names=("managed-mcp.json",)), (MANAGED,), _("An organisation's servers")),
    ),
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
    unread=(".claude/settings.json", ".claude/settings.local.json", ".claude/mcp.json"),
    advice=(TRUST_FOLDER,),
    installer=_installer,
)
