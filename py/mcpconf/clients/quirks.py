"""What only one client does is a small function in that client's file. These are the terms of such a function."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Protocol

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.clients.server_lists import ListForm, Subject, admits
from mcpconf.syntax.tree import Diagnostic, Document, KeyPath, Node

if TYPE_CHECKING:
    from mcpconf.clients.model import Client, Dialect
    from mcpconf.clients.roles import Role, Side
    from mcpconf.syntax.editor import Editor


class ServerView(Protocol):
    """A server, as the client has read it."""

    node: Node
    name: Node
    container: KeyPath
    dialect: Dialect
    side: Side | None
    roles: dict[Role, Node]
    # Every string that the client passes on to the server, with its role.
    strings: list[tuple[Role, Node]]

    @property
    def own_variables(self) -> Set[str]: ...

    def members(self, role: Role) -> Mapping[str, Node]: ...


class FileView(Protocol):
    """The file that holds it."""

    document: Document
    client: Client

    @property
    def servers(self) -> Sequence[ServerView]: ...

    @property
    def editor(self) -> Editor: ...

    @property
    def beside_root(self) -> Node | None:
        """The object that holds the root key."""

    def shown(self, node: Node) -> str:
        """The value, masked unless it is known to be harmless."""


EntryQuirk = Callable[[ServerView, FileView], Iterable[Diagnostic]]
FileQuirk = Callable[[Node, FileView], Iterable[Diagnostic]]
# Given the top-level object and the servers: those that a setting outside their entries turns off.
Switch = Callable[[Node, Sequence[ServerView]], Iterable[ServerView]]


UNDEFINED_VARIABLE = Rule(
    "undefined-variable",
    "connection",
    _("A reference has no definition in the file"),
    _(
        "VS Code prompts only for the inputs that the file defines, and Goose expands only the variables that the "
        "entry names."
    ),
    bad='{"servers": {"notes": {"command": "notes-server", "args": ["${input:region}"]}}}',
    good='{\n  "inputs": [{"type": "promptString", "id": "region", "description": "Region"}],\n'
    '  "servers": {"notes": {"command": "notes-server", "args": ["${input:region}"]}}\n}',
    fixable=True,
    client="vscode",
).id


def listed_names(node: Node | None) -> set[str]:
    return {item.value for item in node.items if item.kind == "string"} if node else set()


def kept_out_by(form: ListForm) -> Switch:
    """Read mcp.allowed and mcp.excluded as a chat does: names count with their case, and no item is no limit."""

    def kept_out(root: Node, servers: Sequence[ServerView]) -> Iterator[ServerView]:
        allowed, excluded = (form(root.at(("mcp", key)) or root) for key in ("allowed", "excluded"))
        for server in servers if allowed or excluded else ():
            subject = Subject(str(server.name.value))
            if admits(excluded, subject) or (allowed and not admits(allowed, subject)):
                yield server

    return kept_out


CRASHING_VALUE = Rule(
    "crashing-value",
    "structure",
    _("A value crashes the client"),
    _("A client that does not check its entries can stop on one that is null, or whose arguments are one string."),
    bad={"command": "notes-server", "args": "--quiet"},
    good={"command": "notes-server", "args": ["--quiet"]},
    client="gemini-cli",
).id


def null_entry(server: ServerView) -> Node | None:
    return server.node if server.node.kind == "null" else None


def args_as_text(server: ServerView) -> Node | None:
    args = server.roles.get("args")
    return args if args and args.kind == "string" else None


def crashes_on(*finders: Callable[[ServerView], Node | None]) -> EntryQuirk:
    def crashes(server: ServerView, file: FileView) -> Iterator[Diagnostic]:
        for culprit in filter(None, (find(server) for find in finders)):
            message = _("{client} crashes on this value when it lists its servers.", client=file.client.name)
            advice = _('Every server must be an object, and "args" a list of strings.')
            yield Diagnostic(CRASHING_VALUE, culprit, message, advice, damage="file")

    return crashes


FATAL_REFERENCE = Rule(
    "fatal-reference",
    "structure",
    _("A reference keeps the whole file from loading"),
    _(
        "Warp takes all the text between the braces for a variable's name, and loads nothing if one is not set. "
        "Kilo Code refuses references in a project's file."
    ),
    bad={"command": "notes-server", "env": {"REGION": "${env:REGION}"}},
    good={"command": "notes-server", "env": {"REGION": "${REGION}"}},
    fixable=True,
    client="warp",
).id
