import re
from collections.abc import Iterator, Sequence

from mcpconf.base.messages import _
from mcpconf.base.references import Form, find_references
from mcpconf.clients.expanding import Variables
from mcpconf.clients.model import (
    BOM,
    COMMON_FIELDS,
    MILLISECONDS,
    RESTART_COMMAND,
    SCHEMA,
    SETTINGS_FILE,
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
from mcpconf.clients.quirks import FileView, Quirk, ServerView, listed_names, mending, pitfall
from mcpconf.clients.shapes import FLAG, NUMBER, OBJECT, POSITIVE_WHOLE, TEXT, Shape, record
from mcpconf.syntax.tree import Node

PROJECT_FOLDER = Form.BRACES.spell("CLAUDE_PROJECT_DIR")
_EXPANDS_ITSELF = re.compile(r"^-l?c$|mcp-remote")

UNSET_PROJECT_FOLDER = pitfall(
    "unset-project-folder",
    "claude-code",
    _("CLAUDE_PROJECT_DIR is not expanded in this file"),
    _("Claude Code sets this variable for the server, but only after it has expanded the entry."),
    bad={"command": "node", "args": [f"{PROJECT_FOLDER}/index.js"]},
    good={"command": "node", "args": ["./index.js"]},
    fixable=True,
)


def _unset_project_folder(server: ServerView, file: FileView) -> Iterator[Quirk]:
    for node in server.node.walk():
        if node.kind == "string" and PROJECT_FOLDER in node.value:
            edits = file.editor.replace(node, node.value.replace(PROJECT_FOLDER, "."))
            yield Quirk(
                UNSET_PROJECT_FOLDER,
                node,
                _("Claude Code gives CLAUDE_PROJECT_DIR to the server, but does not expand it in this file."),
                _("Use a relative path: the server starts in the project folder."),
                mending(_("Rewrite it as advised"), edits, drops=node),
            )


VARIABLE_FROM_OWN_ENV = pitfall(
    "variable-from-own-env",
    "claude-code",
    _("An argument refers to a variable that only the entry sets"),
    _('Claude Code expands references from its own environment. The entry\'s "env" goes only to the server.'),
    bad={"command": "notes-server", "args": ["${REGION}"], "env": {"REGION": "north"}},
    good={"command": "notes-server", "args": ["north"]},
)


def _variable_from_own_env(server: ServerView, file: FileView) -> Iterator[Quirk]:
    args = server.roles.get("args")
    # A shell or mcp-remote expands what Claude Code leaves.
    if not args or any(_EXPANDS_ITSELF.search(item.text or "") for item in args.items):
        return
    literal = {name for name, value in server.members("env").items() if value.text and not find_references(value.text)}
    for item in args.items:
        if any(found.form is Form.BRACES and found.name in literal for found in find_references(item.text or "")):
            yield Quirk(
                VARIABLE_FROM_OWN_ENV,
                item,
                _('Claude Code takes this variable from its own environment, not from the entry\'s "env".'),
                _("Write the value here, or set the variable where the app starts."),
            )


def _disabled_in_project(root: Node, servers: Sequence[ServerView]) -> Iterator[ServerView]:
    lists = {path: root.at((*path[:-1], "disabledMcpServers")) for path in {server.container for server in servers}}
    names = {path: listed_names(listed) for path, listed in lists.items() if len(path) > 1}
    return (server for server in servers if server.name.value in names.get(server.container, ()))


def _has_project_servers(root: Node) -> bool:
    projects = root.members.get("projects")
    return projects is not None and any("mcpServers" in project.members for project in projects.members.values())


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

CLIENT = Client(
    id="claude-code",
    name="Claude Code",
    files=(
        ConfigFile(
            DIALECT,
            signs=Signs(shared_names=(".mcp.json",)),
            locations=(in_project(".mcp.json"),),
            parser=Parser(tolerates=BOM, may_be_blank=True, duplicates="last wins"),
        ),
        ConfigFile(
            DIALECT,
            signs=Signs(names=(".claude.json",), recognises=_has_project_servers),
            locations=(in_home(".claude.json"),),
            parser=Parser(tolerates=BOM, duplicates="last wins"),
            roots=(("mcpServers",), ("projects", "*", "mcpServers")),
            layout=SETTINGS_FILE,
            switched_off=_disabled_in_project,
        ),
    ),
    evidence="observed",
    version="2.1.358",
    checked="2026-12-25",
    sources=("https://github.com/anthropics/claude-code",),
    restart=RESTART_COMMAND,
    status_command="claude mcp list",
    graphical=False,
    unread=(".claude/settings.json", ".claude/settings.local.json", ".claude/mcp.json"),
    advice=(_("A project's servers start only once you trust its folder."),),
)
