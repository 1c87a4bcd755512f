"""Merging a pasted config into the one around or before it, in the tree and in the text."""

from __future__ import annotations

from itertools import count
from typing import NamedTuple

from mcpconf.syntax import spacing
from mcpconf.syntax.commentary import COMMENT_RULES, CommentKeeper
from mcpconf.syntax.json.nesting import LAUNCH_FIELDS, SERVER_LISTS
from mcpconf.syntax.slips import BRACKET_RULES, OpenSlip, SlipLog
from mcpconf.syntax.tree import Document, Edit, Node, Span, children

_UNSETTLED_RULES = BRACKET_RULES | {"missing-value"}


class Paste(NamedTuple):
    node: Node
    host: Node
    entry: OpenSlip


class Merger:
    def __init__(self, document: Document, log: SlipLog) -> None:
        self._text = document.text
        self._duplicates = document.duplicates
        self._earlier = {later: earlier for earlier, later in document.duplicates}
        self._tails: dict[Node, Node | None] = {}
        self._names: dict[Node, set[str]] = {}
        entries = log.entries
        # Text can only be moved once its ends are certain, so these repairs come first.
        self._must_wait = any(entry.kind.rule.id in _UNSETTLED_RULES for entry in entries)
        comments = sorted((entry.start, entry.end) for entry in entries if entry.kind.rule.id in COMMENT_RULES)
        self._keeper = CommentKeeper(document, comments)

    def merge_all(self, pastes: list[Paste]) -> None:
        """Inner pastes come before the one that holds them."""
        previous = None
        for paste in pastes:
            node, host, entry = paste
            comma_edits, entry.edits, entry.lost = entry.edits, [], []
            if node.kind != "object" or (_is_server(node) and _is_server(host)):
                continue  # Two servers with no names: merging them would lose one.
            moved: list[Span] = []
            servers = _server_list(host)
            if servers and _is_server(node):
                entry.doubt()
                edits = [self._append_unnamed(node, servers, moved)]
            else:
                edits = self._merge(node, _destination(node, host), entry, moved)
            if self._must_wait:
                continue
            if previous and previous.node.start > node.start:
                # One step at a time, from the inside.
                entry.edits, entry.lost = previous.entry.edits, previous.entry.lost
                entry.kind = entry.kind._replace(safe=previous.entry.kind.safe)
            else:
                erased = spacing.erase(self._text, node.start, node.end)
                entry.edits = self._keeper.keeping([*edits, *comma_edits, erased], moved)
            previous = paste

    def _merge(self, source: Node, target: Node, entry: OpenSlip, moved: list[Span]) -> list[Edit]:
        assert entry.lost is not None
        edits = []
        for child in children(source, self._earlier):
            existing = target.members.get(child.label.value) if child.key else None
            existing = existing or _list_under_another_key(child, target)
            if existing and existing.kind == child.kind:
                if _is_group(existing, child, target):
                    entry.lost.append((child.label.start, child.label.end))
                    edits += self._merge(child, existing, entry, moved)
                    continue
                if child.kind not in ("object", "array") and existing.value == child.value:
                    entry.lost.append((child.label.start, child.end))
                    continue
            if existing:
                self._duplicates.append((existing, child))
            if existing or self._repeats_a_name(child, target):
                entry.doubt()  # One of the two will hide the other.
            edits.append(self._append(child, target, moved))
        return edits

    def _repeats_a_name(self, item: Node, target: Node) -> bool:
        if target not in self._names:
            self._names[target] = {name for other in target.items if (name := _listed_name(other))}
        name = None if item.key else _listed_name(item)
        repeats = name in self._names[target]
        self._names[target].update([name] if name else [])
        return repeats

    def _append_unnamed(self, server: Node, servers: Node, moved: list[Span]) -> Edit:
        name = unused_name(servers)
        server.key = Node("string", server.start, server.start + 1, name)
        return self._append(server, servers, moved, f'"{name}": ')

    def _append(self, child: Node, target: Node, moved: list[Span], lead: str = "") -> Edit:
        text = self._text
        if target not in self._tails:
            self._tails[target] = max(children(target, {}), key=lambda node: node.end, default=None)
        tail, crowded = self._tails[target], bool(target.members or target.items)
        if not crowded:
            target.members, target.items = {}, []  # An empty one may share its contents with others.
        if child.key:
            target.members[child.key.value] = child  # type: ignore[index]
        else:
            target.items.append(child)  # type: ignore[attr-defined]
        start = child.label.start
        moved.append((start, child.end))
        block = lead + text[start : child.end]
        old = spacing.indent_before(text, start)
        new = spacing.indent_before(text, tail.label.start) if tail else old
        if new is not None:
            block = "\n" + new + spacing.reindent(block, spacing.line_indent(text, start), new)
        else:
            block = f" {block}" if crowded else block
        opened = text.startswith(("{", "["), target.start)
        return spacing.insert(tail.end if tail else target.start + opened, f",{block}" if crowded else block)


def unused_name(servers: Node) -> str:
    names = (f"server-{number}" for number in count(len(servers.members) + 1))
    return next(name for name in names if name not in servers.members)


def _server_list(host: Node) -> Node | None:
    for name in sorted(SERVER_LISTS):
        servers = host.members.get(name)
        if servers and servers.kind == "object" and not _is_server(servers):
            return _server_list(servers) or servers
    return None


def _destination(node: Node, host: Node) -> Node:
    return (_holds_servers(node) and _server_list(host)) or host


def _list_under_another_key(pasted: Node, host: Node) -> Node | None:
    """A snippet that was written for another app belongs with the servers that the file has."""
    servers = _server_list(host) if pasted.key and pasted.key.value in SERVER_LISTS and _holds_servers(pasted) else None
    return servers if servers and _holds_servers(servers) else None


def _holds_servers(node: Node) -> bool:
    return bool(node.members) and all(map(_is_server, node.members.values()))


def _listed_name(item: Node) -> str | None:
    name = item.members.get("name") or item.members.get("id")
    return name.text if name else None


def _is_server(node: Node) -> bool:
    return any(name in node.members for name in LAUNCH_FIELDS)


def _is_group(existing: Node, pasted: Node, parent: Node) -> bool:
    """Groups of settings or of servers are merged. Two servers of one name are both kept."""
    if pasted.kind != "object":
        return pasted.kind == "array"
    return (
        (pasted.label.value in SERVER_LISTS or parent.key is None)
        and not _is_server(existing)
        and not _is_server(pasted)
    )
