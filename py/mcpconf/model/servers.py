"""One model of a server for every client. Each value keeps its place in the text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import Any

from mcpconf.base.addresses import Transport, endpoint_transport, transport_meant
from mcpconf.base.keys import nearest
from mcpconf.base.limits import MAX_ITEMS, MAX_SERVERS
from mcpconf.base.records import Record, fresh
from mcpconf.base.shell_lexer import split_line
from mcpconf.clients.model import ConfigFile, Dialect, Field
from mcpconf.clients.roles import VALUE_ROLES, Role, Side
from mcpconf.clients.vocabulary import role_meant
from mcpconf.model.places import (
    Place,
    Places,
    holds_servers,
    is_parking_name,
    is_plain_root_name,
    is_surely_server,
    looks_like_server,
)
from mcpconf.shell.model import Launch, Word
from mcpconf.shell.reader import read_launch
from mcpconf.syntax.slips import TOO_MANY_ITEMS, TOO_MANY_SERVERS
from mcpconf.syntax.tree import Diagnostic, KeyPath, Node

SIDES: Mapping[Transport | None, Side] = {"stdio": "local", "http": "remote", "sse": "remote", "ws": "remote"}
TRANSPORT_GROUPS = ("transport", "config")
_OFF = {"enabled": (False, "false"), "disabled": (True, "true")}


class Server(Record):
    """One entry of a config, with its fields by role."""

    node: Node
    name: Node
    container: KeyPath
    dialect: Dialect
    # False for an entry that stands where the client does not look.
    is_read: bool = True
    # Out of the client's sight, and perhaps on purpose: under `disabled`, or in one project's settings.
    is_parked: bool = False
    # False where a setting outside the entry turns it off; None where one is only reported to.
    is_let_start: bool | None = True
    # Servers that were put inside this entry by mistake.
    wrapped: Sequence[Node] = ()
    # For a field that stands among the servers: the one above it, out of which it slipped.
    owner: Server | None = None
    known: list[tuple[Field, Node]] = fresh(list)
    unknown: list[Node] = fresh(list)
    roles: dict[Role, Node] = fresh(dict)
    transport: Transport | None = None
    side: Side | None = None
    launch: Launch | None = None
    # Every string that the client passes on to the server, with its role.
    strings: list[tuple[Role, Node]] = fresh(list)
    # The arguments that are code: a shell, an interpreter or another computer reads them again.
    script_nodes: Set[Node] = frozenset()

    @cached_property
    def relayed_header_nodes(self) -> Set[Node]:
        return {word.node for word in self.launch.relay_expanded} if self.launch else frozenset()

    @cached_property
    def own_variables(self) -> Set[str]:
        """The variables that the entry sets or has forwarded."""
        forwarded = self.roles.get("forwarded_env")
        return {*self.members("env"), *(item.value for item in (forwarded.items if forwarded else ()) if item.text)}

    @cached_property
    def string_roles(self) -> Mapping[Node, Role]:
        return {node: role for role, node in self.strings}

    @property
    def is_wrapper(self) -> bool:
        """Whether it stands where a server would, and is none."""
        return self.owner is not None or (bool(self.wrapped) and len(self.wrapped) == len(self.node.members))

    @property
    def declared(self) -> Transport | None:
        """What `type` says, if it is spelt as this client spells it."""
        node = self.roles.get("type")
        return self.dialect.transports.types.get(node.value) if node and node.kind == "string" else None

    @property
    def is_marked_off(self) -> bool:
        """Whether the entry itself says that it is off, even if this client does not obey."""
        return any((member := self.node.members.get(key)) and member.value in off for key, off in _OFF.items())

    @property
    def is_off(self) -> bool:
        """Whether its author meant it to be off, in the entry or in another setting."""
        return self.is_marked_off or self.is_let_start is not True

    @property
    def starts(self) -> bool | None:
        """Whether the client tries to start it, provided that the entry loads. None if that is not known."""
        enabled, disabled = self.roles.get("enabled"), self.roles.get("disabled")
        is_obeyed = (enabled and enabled.value is False) or (disabled and disabled.value is True)
        if is_obeyed or not self.is_read or self.is_let_start is False:
            return False
        if not self.is_marked_off:
            return self.is_let_start
        is_passed_over = not any(known.key in _OFF and member.value in _OFF[known.key] for known, member in self.known)
        return self.is_let_start if is_passed_over and self.dialect.strictness.unknown_fields == "ignored" else None

    def text(self, role: Role) -> str | None:
        node = self.roles.get(role)
        return node.text if node else None

    def members(self, role: Role) -> Mapping[str, Node]:
        node = self.roles.get(role)
        return node.members if node else {}

    def env_data(self) -> dict[str, Any]:
        return {name: node.data() for name, node in self.members("env").items()}

    def field_of(self, role: Role) -> Field:
        return next(known for known, node in self.known if node is self.roles[role])

    def parent_of(self, member: Node) -> Node:
        """The object that holds a field: the entry, or a group inside it."""
        key = member.label.value
        return next((group for group in self.node.members.values() if group.members.get(key) is member), self.node)


def read_servers(places: Places, file: ConfigFile, file_stem: str) -> list[Server]:
    inner_roots = {place.node for place in places.read}
    servers: list[Server] = []
    for place in places.read + places.unread:
        is_read = place.node in inner_roots
        for node, name in _entries(place, file_stem):
            if node is place.node or node not in inner_roots:
                server = _read_server(node, name, place.path, file.dialect, is_read)
                server.is_parked = not is_read and _is_set_aside(place, name.value)
                server.owner = _owner(server, servers)
                servers += _with_wrapped(server)
    return servers


def _owner(entry: Server, earlier: Sequence[Server]) -> Server | None:
    """The server whose field this entry is: the one above it, or the one named in a key such as "notes.env"."""
    name, dot, key = entry.name.value.rpartition(".")
    if dot and entry.transport is None:
        owner = next((server for server in earlier if server.name.value == name), None)
    else:
        owner = earlier[-1].owner or earlier[-1] if earlier else None
    known = owner.dialect.by_key.get(key) if owner and entry.node.key else None
    if owner is None or known is None or owner.container != entry.container or owner.node.kind != "object":
        return None
    is_field = entry.node.kind in known.shape.kinds and known.role != "other" and entry.transport is None
    return owner if is_field and not holds_servers(entry.node) and known.key not in owner.node.members else None


def find_excess(places: Places) -> Diagnostic | None:
    entries = (node for place in places.read + places.unread for node, _name in _entries(place, ""))
    for count, entry in enumerate(entries, 1):
        if count > MAX_SERVERS:
            return TOO_MANY_SERVERS.at(entry.start, entry.start + 1)
        for node in entry.walk():
            if len(node.items or node.members) > MAX_ITEMS:
                return TOO_MANY_ITEMS.at(node.start, node.start + 1)
    return None


def is_unnamed_server(place: Place) -> bool:
    """Whether a server's fields stand directly in the container."""
    return not place.single and looks_like_server(place.node) and not holds_servers(place.node)


def _entries(place: Place, file_stem: str) -> Iterator[tuple[Node, Node]]:
    container = place.node
    if place.single or is_unnamed_server(place):
        yield container, place.name or (container.key if place.single else None) or _own_name(container, file_stem)
    elif container.kind == "array":
        yield from ((item, _own_name(item, str(index))) for index, item in enumerate(container.items))
    else:
        members = container.members.items()
        yield from ((node, node.label) for key, node in members if key != "$schema" and node.kind != "unknown")


def _own_name(entry: Node, fallback: str) -> Node:
    name = entry.members.get("name") or entry.members.get("uses")
    return name if name and name.kind == "string" else Node("string", entry.start, entry.start, fallback)


def _with_wrapped(server: Server) -> Iterator[Server]:
    yield server
    if not server.unknown:
        return
    is_server = is_surely_server if server.transport else looks_like_server
    server.wrapped = [node for node in server.unknown if is_server(node) and node.label.value not in TRANSPORT_GROUPS]
    for node in server.wrapped:
        path = (*server.container, server.name.value)
        inner = _read_server(node, node.label, path, server.dialect, is_read=False)
        # In TOML, a dot in a name makes a level.
        is_slip = is_plain_root_name(path[-1]) or (len(server.wrapped) == 1 and not is_parking_name(path[-1]))
        inner.is_parked = server.is_parked or not is_slip
        yield inner


def _is_set_aside(place: Place, name: str) -> bool:
    keys = place.path[:-1] if place.single else place.path
    return not all(map(is_plain_root_name, keys)) or (place.single and is_parking_name(name))


def _read_server(node: Node, name: Node, container: KeyPath, dialect: Dialect, is_read: bool) -> Server:
    if dialect.variant:
        dialect = dialect.variant(node, container) or dialect
    server = Server(node, name, container, dialect, is_read)
    _sort_members(server, node, "")
    server.transport = _transport(server)
    server.side = SIDES.get(server.transport)
    for known, member in server.known:
        if known.role in VALUE_ROLES and (known.side is None or server.side in (known.side, None)):
            values = member.items or member.members.values() or (member,)
            server.strings += [(known.role, value) for value in values if value.kind == "string"]
    if server.side != "remote" and "command" in server.roles:
        server.launch = read_launch(_words(server))
    if server.launch:
        server.script_nodes = {word.node for word in server.launch.code}
    return server


def _sort_members(server: Server, parent: Node, prefix: str) -> None:
    dialect, roles = server.dialect, server.roles
    for key, member in parent.members.items():
        known = None if "." in key else dialect.by_key.get(prefix + key)
        if known:
            server.known.append((known, member))
            rival = roles.get(known.role) if known.role != "other" else None
            if rival is None or dialect.fields.index(known) < dialect.fields.index(server.field_of(known.role)):
                roles[known.role] = member
        elif not prefix and key in dialect.groups and member.kind == "object":
            _sort_members(server, member, f"{key}.")
        elif key != "$schema":
            server.unknown.append(member)


def _transport(server: Server) -> Transport | None:
    """The transport that the client uses or, where it refuses the entry, the one that was meant."""
    dialect = server.dialect
    if dialect.builtin:
        return "builtin"
    local, remote = "command" in server.roles, "url" in server.roles
    named = server.declared or transport_meant(server.text("type") or "")
    if local and remote:
        winner = SIDES.get(named) if named and dialect.transports.type_decides else dialect.transports.command_and_url
        local, remote = winner == "local", winner == "remote"
    if local:
        return "stdio"
    if not remote:
        return None
    if implied := server.field_of("url").implies:
        return implied
    if server.text("transport_hint") in ("http", "sse"):
        return "sse" if server.text("transport_hint") == "sse" else "http"
    if SIDES.get(named) == "remote":
        return named
    if dialect.transports.untyped_url in ("either", None):
        return endpoint_transport(server.text("url")) or "http"
    return "sse" if dialect.transports.untyped_url == "sse" else "http"


def _words(server: Server) -> list[Word]:
    command, args = server.roles["command"], server.roles.get("args")
    nodes = [*(command.items or (command,)), *(args.items if args else ())]
    if nodes[0].kind != "string":
        return []
    words = [Word(str(node.value), node) for node in nodes if node.kind in ("string", "number")]
    pieces = split_line(command.value) if server.dialect.start.splits_command and command.text else []
    return [Word(piece, command, is_whole=False) for piece in pieces] + words[1:] if len(pieces) > 1 else words


def misnamed_address(server: Server) -> tuple[Node, Role | None] | None:
    """The unknown member that holds an entry's command or address, and which; None for a nested group."""
    if server.transport or "command" in server.roles:
        return None
    keys = {known.key: known.role for known in server.dialect.fields if known.role in ("command", "url")}
    for member in server.unknown:
        key = member.label.value
        if key in TRANSPORT_GROUPS and looks_like_server(member):
            return member, None
        role = role_meant(key) or keys.get(nearest(key, keys) or "")
        if role in ("command", "url"):
            return member, role
    return None
