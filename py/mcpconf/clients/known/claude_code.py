import re
from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.references import Form, find_references
from mcpconf.clients.model import (
    BOM,
    COMMON_FIELDS,
    MILLISECONDS,
    RESTART_COMMAND,
    Client,
    ConfigFile,
    Dialect,
    Field,
    Quirk,
    Start,
    Variables,
    in_home,
    in_project,
)
from mcpconf.clients.shapes import FLAG, NUMBER, OBJECT, POSITIVE_WHOLE, TEXT, Shape, record
from mcpconf.syntax.tree import Node

PROJECT_FOLDER = "${CLAUDE_PROJECT_DIR}"
_EXPANDS_ITSELF = re.compile(r"^-l?c$|mcp-remote")


def _unset_variables(entry: Node) -> Iterator[Quirk]:
    for node in entry.walk():
        if node.kind == "string" and PROJECT_FOLDER in node.value:
            yield Quirk(
                node,
                _("Claude Code gives CLAUDE_PROJECT_DIR to the server, but does not expand it in this file."),
                _("Use a relative path: the server starts in the project folder."),
                better=node.value.replace(PROJECT_FOLDER, "."),
            )
    args, env = (entry.members.get(key) for key in ("args", "env"))
    # A shell or mcp-remote expands what Claude Code leaves.
    if not args or not env or any(_EXPANDS_ITSELF.search(item.text or "") for item in args.items):
        return
    literal = {name for name, value in env.members.items() if value.text and "$" not in value.text}
    for item in args.items:
        if any(found.form is Form.BRACES and found.name in literal for found in find_references(item.text or "")):
            yield Quirk(
                item,
                _('Claude Code takes this variable from its own environment, not from the entry\'s "env".'),
                _("Write the value here, or set the variable where the app starts."),
            )


def _has_project_servers(root: Node) -> bool:
    projects = root.members.get("projects")
    return projects is not None and any("mcpServers" in project.members for project in projects.members.values())


HTTPS_URL = Shape(_("an https address"), ("string",), lambda value: value.startswith("https://"))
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
    types={"stdio": "stdio", "http": "http", "streamable-http": "http", "sse": "sse", "ws": "ws"},
    untyped_url=None,
    falls_back=("http",),
    command_and_url="local",
    other_types="rejected",
    other_side_fields="ignored",
    unknown_fields="ignored",
    wrong_values="rejected",
    bad_urls="ignored",
    bad_entry_costs="entry",
    reserved_names=("workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude Browser", "__proto__"),
    variables=Variables(known=True),
    start=Start(working_folder="project", finds_cmd_scripts=True),
    quirks=_unset_variables,
)

CLIENT = Client(
    id="claude-code",
    name="Claude Code",
    files=(
        ConfigFile(
            DIALECT,
            shared_names=(".mcp.json",),
            locations=(in_project(".mcp.json"),),
            tolerates=BOM,
            may_be_blank=True,
            duplicates="last wins",
        ),
        ConfigFile(
            DIALECT,
            names=(".claude.json",),
            locations=(in_home(".claude.json"),),
            recognises=_has_project_servers,
            tolerates=BOM,
            duplicates="last wins",
            roots=(("mcpServers",), ("projects", "*", "mcpServers")),
            root_required=False,
            holds_other_settings=True,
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
