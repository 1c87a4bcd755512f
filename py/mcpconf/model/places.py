"""Finds the server entries in a tree, both where the client looks and where they were put instead."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import Literal, NamedTuple

from mcpconf.base.addresses import transport_meant
from mcpconf.base.keys import COMMAND_KEYS, ROOT_KEYS, TOML_ROOT_KEY, URL_KEYS, USUAL_ROOT_KEY, nearest, squashed
from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, fresh
from mcpconf.clients.model import ConfigFile
from mcpconf.clients.server_lists import ALLOWED, APPROVED, DENIED, DISABLED, EDITOR_ALLOWED, EDITOR_DENIED, REJECTED
from mcpconf.syntax.tree import KeyPath, Node

_ADDRESS_KEYS = (*COMMAND_KEYS, *URL_KEYS)
_SEARCH_DEPTH = 4
_PARKING = regex(r"(?i)^[\W_]|disabled|inactive|unused|parked|archive|backup|(?:^|[\W_])(?:old|off|bak)(?:$|[\W_])")

# Words in the keys of settings that name commands and addresses without starting them as MCP servers.
_OTHER_SETTING = regex(
    r"(?i)allow|den[iy]|block|exclu|forbid|(?:white|black).?list|permi|polic|approved|trusted|lsp|language|agent|proxy"
)

_LIST_KEYS = frozenset(
    {ALLOWED, DENIED, EDITOR_ALLOWED, EDITOR_DENIED, APPROVED, REJECTED, DISABLED}
    | {"enableAllProjectMcpServers", "allowManagedMcpServersOnly", "enabledPlugins", "trustedFolders"}
)
_TRUST_LEVELS = ("TRUST_FOLDER", "TRUST_PARENT", "DO_NOT_TRUST")


class Place(NamedTuple):
    """A container of servers, or with `single`, one server that stands alone."""

    path: KeyPath
    node: Node
    single: bool = False
    # For a single server whose key is not its name.
    name: Node | None = None


class Places(Record):
    """Where a tree holds server entries."""

    read: list[Place] = fresh(list)
    unread: list[Place] = fresh(list)
    # Settings that allow, deny, approve or trust servers which are defined elsewhere.
    lists: list[Node] = fresh(list)


def opening(node: Node) -> Node:
    """What to underline when a whole container is meant."""
    return node.key or Node("unknown", node.start, node.start + 1)


def looks_like_server(node: Node) -> bool:
    if (kind := node.members.get("type")) and kind.value == "command" and "args" not in node.members:
        return False  # A hook or a status line.
    holder = node.members.get("transport", node)
    members = holder.members or node.members
    return any(key in members and members[key].kind in ("string", "array") for key in _ADDRESS_KEYS)


def is_surely_server(node: Node) -> bool:
    """Whether it cannot be another setting with a command or an address, such as a model provider."""
    if not looks_like_server(node):
        return False
    kind, url = node.members.get("type"), node.members.get("url")
    return (
        "args" in node.members
        or (kind is not None and kind.value != "command" and transport_meant(kind.text or "") is not None)
        or (url is not None and (url.text or "").rstrip("/").endswith(("/mcp", "/sse")))
    )


def holds_servers(node: Node) -> bool:
    return any(map(looks_like_server, node.items or node.members.values()))


def is_root_name(key: str) -> bool:
    return nearest(key, ROOT_KEYS) is not None


def is_plain_root_name(key: str) -> bool:
    """Whether it is some app's root key or a slip for one. One with more, such as `mcpServersOld`, parks servers."""
    key = key.rpartition(".")[2] if key[:1].isalpha() and key.endswith(ROOT_KEYS) else key
    near = nearest(key, ROOT_KEYS)
    return near is not None and key[:1].isalpha() and key[-1:].isalpha() and len(squashed(key)) <= len(squashed(near))


def find_places(root: Node, file: ConfigFile, *, is_shared: bool) -> Places:
    """Finds the containers of servers. With `is_shared`, the file holds other settings too, which are no servers."""
    places = Places([place for pattern in file.roots for place in _matches(root, pattern, ())])
    if file.layout.one_server:
        title = root.members.get("name")
        name = title if title and title.kind == "string" else None
        return Places([place._replace(single=True, name=name) for place in places.read])
    places.lists = list(_lists(root))
    places.read = [place for place in places.read if not _is_root_field(place, file) and place.node not in places.lists]
    # With both `mcp` and `mcp.servers` as roots, a server may be named "servers".
    places.read = [place for place in places.read if not _is_entry_of_outer(place, places.read[0])]
    taken = {place.node for place in places.read}
    cautious = bool(taken) or is_shared
    if not taken and (whole := _whole_file(root, file, is_shared)):
        (places.read if file.layout.bare == whole else places.unread).append(Place((), root, single=whole == "server"))
        return places
    settings = {root.members[known.key] for known in file.layout.root_fields if known.key in root.members}
    settings.update(places.lists)
    for key, node in root.members.items():
        if node not in taken and node not in settings:
            found = is_surely_server(node) if cautious else looks_like_server(node)
            found = found and key not in file.signs.settings
            places.unread += [Place((key,), node, True)] if found else _search(node, (key,), taken, cautious)
    found_already = taken | settings | {place.node for place in places.unread}
    own_key = file.roots[0][-1]
    # "servers" alone could be anything.
    keys = {USUAL_ROOT_KEY, own_key} if own_key not in ("servers", "extensions") else {USUAL_ROOT_KEY}
    places.unread += _buried(root, (), keys, found_already)
    return places


def _lists(root: Node) -> Iterator[Node]:
    """Finds the lists of Claude Code, Copilot, VS Code, Gemini CLI and Codex, whichever app is in mind."""
    for key, node in root.members.items():
        entries = node.members.values()
        is_listed = key in _LIST_KEYS and not any(map(looks_like_server, entries))
        has_identities = key == TOML_ROOT_KEY and {tuple(entry.members) for entry in entries} == {("identity",)}
        if is_listed or has_identities or node.text in _TRUST_LEVELS:
            yield node
        elif key == "mcp":
            yield from (one for one in entries if one.kind == "array" and one.label.value in ("allowed", "excluded"))


def _is_other_setting(key: str) -> bool:
    """Whether the key names a list of allowed or denied servers, or programs of another kind."""
    return _OTHER_SETTING.search(key.rpartition(".")[2]) is not None


def _is_root_field(place: Place, file: ConfigFile) -> bool:
    fields = (known for known in file.layout.root_fields if (known.key,) == place.path)
    return any(place.node.kind in known.shape.kinds for known in fields)


def _buried(node: Node, path: KeyPath, keys: Container[str], skipped: Container[Node]) -> Iterator[Place]:
    """Finds the servers that a bracket closed too late has put inside the settings above them."""
    for key, member in node.members.items():
        if key in keys and member not in skipped and holds_servers(member):
            yield Place((*path, key), member)
        elif member.members and len(path) < _SEARCH_DEPTH and member not in skipped:
            yield from _buried(member, (*path, key), keys, skipped)


def _whole_file(root: Node, file: ConfigFile, is_shared: bool) -> Literal["map", "server"] | None:
    if root.kind == "array":
        return "map" if holds_servers(root) else None
    if looks_like_server(root):
        return "server"
    members = [node for key, node in root.members.items() if key != "$schema"]
    if file.layout.bare == "map" and holds_servers(root):
        return "map"
    sure = is_surely_server if is_shared and len(members) > 1 else looks_like_server
    return "map" if members and all(map(sure, members)) else None


def _is_entry_of_outer(place: Place, outer: Place) -> bool:
    return place.path[:-1] == outer.path and looks_like_server(place.node)


def _matches(node: Node, pattern: KeyPath, path: KeyPath) -> Iterator[Place]:
    if not pattern:
        yield Place(path, node)
        return
    for key in node.members if pattern[0] == "*" else pattern[:1]:
        if key in node.members:
            yield from _matches(node.members[key], pattern[1:], (*path, key))


def _search(node: Node, path: KeyPath, taken: set[Node], cautious: bool) -> Iterator[Place]:
    if node in taken or _is_other_setting(path[-1]):
        return
    if holds_servers(node):
        if not cautious or is_root_name(path[-1]):
            yield Place(path, node)
    elif len(path) < _SEARCH_DEPTH and (not cautious or is_root_name(path[-1])):
        for key, member in node.members.items():
            yield from _search(member, (*path, key), taken, cautious)


def is_misshapen(place: Place, file: ConfigFile) -> bool:
    """Whether it is a list where the client wants a table of servers, or the reverse, or neither."""
    return not place.single and place.node.kind not in ("array" if file.layout.servers_listed else "object", "unknown")


def is_named_for_a_transport(node: Node) -> bool:
    """Whether its key is a type's name, as in `notes: {stdio: {command: …}}`."""
    return transport_meant(node.label.value) is not None


def is_parking_name(key: str) -> bool:
    return _PARKING.search(key) is not None
