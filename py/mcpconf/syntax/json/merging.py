"""Merging a pasted config into the one around or before it, in the tree and in the text."""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple

from mcpconf.syntax import spacing
from mcpconf.syntax.json import faults
from mcpconf.syntax.json.nesting import LAUNCH_FIELDS, SERVER_LISTS
from mcpconf.syntax.slips import BRACKET_RULES, Entry, SlipLog
from mcpconf.syntax.tree import Edit, Node, children

_UNSETTLED_RULES = BRACKET_RULES | {"missing-value"}
_COMMENT_RULES = (faults.COMMENT.rule, faults.HASH_COMMENT.rule)


class Paste(NamedTuple):
    node: Node
    host: Node
    entry: Entry


class Merger:
    def __init__(self, text: str, log: SlipLog, duplicates: list[tuple[Node, Node]]) -> None:
        self._text = text
        self._newline = spacing.newline(text)
        self._duplicates = duplicates
        self._earlier = {later: earlier for earlier, later in duplicates}
        self._tails: dict[Node, Node | None] = {}
        entries = log.entries
        # Text can only be moved once its ends are certain, so these repairs come first.
        self._must_wait = any(entry.fault.rule in _UNSETTLED_RULES for entry in entries)
        self._comments = [(entry.start, entry.end) for entry in entries if entry.fault.rule in _COMMENT_RULES]

    def merge_all(self, pastes: list[Paste]) -> None:
        """Inner pastes come before the one that holds them."""
        previous = None
        for paste in pastes:
            node, host, entry = paste
            comma_edits = list(entry.edits)
            entry.edits.clear()
            if node.kind != "object" or (_is_server(node) and _is_server(host)):
                continue  # Two servers with no names: merging them would lose one.
            moved: list[Node] = []
            edits = self._merge(node, self._destination(node, host), moved)
            if self._must_wait:
                continue
            if previous and previous.node.start > node.start:
                entry.edits.extend(previous.entry.edits)  # One step at a time, from the inside.
            else:
                entry.edits.extend([*edits, *comma_edits, self._erase(node, moved)])
            previous = paste

    def _destination(self, node: Node, host: Node) -> Node:
        if node.members and all(map(_is_server, node.members.values())):
            for name in sorted(SERVER_LISTS):
                servers = host.members.get(name)
                if servers and servers.kind == "object":
                    return self._destination(node, servers)
        return host

    def _merge(self, source: Node, target: Node, moved: list[Node]) -> list[Edit]:
        edits = []
        for child in children(source, self._earlier):
            existing = target.members.get(child.label.value) if child.key else None
            if existing and existing.kind == child.kind:
                if child.kind == "array" or (child.kind == "object" and _is_group(existing, child, target)):
                    edits += self._merge(child, existing, moved)
                    continue
                if child.kind != "object" and existing.value == child.value:
                    continue
            edits.append(self._append(child, target))
            moved.append(child)
            if existing:
                self._duplicates.append((existing, child))
        return edits

    def _append(self, child: Node, target: Node) -> Edit:
        text = self._text
        if target not in self._tails:
            self._tails[target] = max(children(target, {}), key=lambda node: node.end, default=None)
        tail, crowded = self._tails[target], bool(target.members or target.items)
        if child.key:
            target.members[child.key.value] = child  # type: ignore[index]
        else:
            target.items.append(child)  # type: ignore[attr-defined]
        start, end = child.label.start, child.end
        block = text[start:end]
        old = spacing.indent_before(text, start)
        new = spacing.indent_before(text, tail.label.start) if tail else old
        if new is not None:
            block = self._newline + new + spacing.reindent(block, spacing.line_indent(text, start), new)
        else:
            block = " " * crowded + block
        opened = text.startswith(("{", "["), target.start)
        return spacing.insert(tail.end if tail else target.start + opened, "," * crowded + block)

    def _erase(self, node: Node, moved: list[Node]) -> Edit:
        """Comments that did not move with a member stay where they are."""
        comments = self._comments[bisect_left(self._comments, (node.start,)) : bisect_left(self._comments, (node.end,))]
        spans = sorted((child.label.start, child.end) for child in moved)
        kept = []
        for start, end in comments:
            index = bisect_left(spans, (start,))
            if not index or spans[index - 1][1] <= start:
                kept.append(self._text[start:end] + self._newline)
        if kept:
            return Edit(node.start, node.end, "".join(kept))
        return spacing.erase(self._text, node.start, node.end)


def _is_server(node: Node) -> bool:
    return any(name in node.members for name in LAUNCH_FIELDS)


def _is_group(existing: Node, pasted: Node, parent: Node) -> bool:
    """Groups of settings or of servers are merged. Two servers of one name are both kept."""
    if pasted.label.value in SERVER_LISTS:
        return not _is_server(existing) and not _is_server(pasted)
    return parent.key is None and not _is_server(existing) and not _is_server(pasted)
