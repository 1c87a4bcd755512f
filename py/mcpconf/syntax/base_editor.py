"""What the editors of all three syntaxes do alike."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from mcpconf.base.limits import MAX_ITEMS
from mcpconf.base.records import Record
from mcpconf.syntax import spacing
from mcpconf.syntax.capacity import can_hold
from mcpconf.syntax.commentary import COMMENT_RULES, CommentKeeper, comments
from mcpconf.syntax.own_lines import OwnLines
from mcpconf.syntax.slips import BRACKET_RULES
from mcpconf.syntax.tree import Document, Edit, Edits, KeyPath, Node, Span, lineage

# After these, the tree no longer follows the brackets or headers in the text.
_RESHAPING = BRACKET_RULES | {"missing-name"}
_RESHAPING |= {"multiple-documents", "nested-document", "duplicate-table", "key-set-twice", "tab-indentation"}
_BLANK = COMMENT_RULES | {"byte-order-mark"}
_MAX_CHANGES = 30


class CannotEditError(Exception):
    pass


class Moved(Record, frozen=True):
    """A value that keeps its text, comments included."""

    node: Node


def nest(path: Sequence[str], value: Any) -> Any:
    for name in reversed(path):
        value = {name: value}
    return value


def holds_moved(value: Any) -> bool:
    return isinstance(value, Moved) or (isinstance(value, Mapping) and any(map(holds_moved, value.values())))


class BaseEditor(ABC):
    """An `Editor`. Subclasses raise CannotEditError where it returns None."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.text = document.text
        self.newline = spacing.newline(document.text)
        self._changes: Counter[Node] = Counter()
        # What the change in hand has written out again as it stood.
        self._copied: list[Span] = []

    @cached_property
    def indent_unit(self) -> str:
        return spacing.indent_unit(self.text)

    @cached_property
    def _keeper(self) -> CommentKeeper:
        return CommentKeeper(self.document, comments(self.document))

    @cached_property
    def _own_lines(self) -> OwnLines:
        return OwnLines(self.text, comments(self.document))

    @cached_property
    def earlier(self) -> Mapping[Node, Node]:
        return {later: earlier for earlier, later in self.document.duplicates}

    @cached_property
    def reshaped(self) -> bool:
        return any(slip.rule in _RESHAPING for slip in self.document.slips)

    def replace(self, node: Node, value: Any) -> Edits | None:
        return self._attempt(lambda: self._replace(node, value), value)

    def rename(self, member: Node, name: str) -> Edits | None:
        return self._attempt(lambda: self._rename(member, name), name) if member.key else None

    def update(self, parent: Node, put: Mapping[str, Any], remove: Sequence[str] = ()) -> Edits | None:
        if parent.kind != "object" or self._is_busy(parent):
            return None
        return self._attempt(lambda: _claiming(parent, self._update(parent, put, remove)), *put, *put.values())

    def remove(self, parent: Node, member: Node) -> Edits | None:
        if member.key is None or self._is_busy(parent) or member not in self._named(parent, [member.key.value]):
            return None
        return self._attempt(lambda: _claiming(parent, self._change_members(parent, {}, {member})))

    def delete(self, parent: Node, *entries: Node) -> Edits | None:
        # Taking out one of two members with the same key would only bring the other to light.
        gone = set(entries)
        if self.reshaped or not gone.isdisjoint(self.earlier) or gone - {*parent.members.values(), *parent.items}:
            return None
        try:
            return tuple(self._delete(parent, gone))
        except CannotEditError:
            return None

    def splice(self, array: Node, start: int, stop: int, values: Sequence[Any]) -> Edits | None:
        if array.kind != "array" or self._is_busy(array):
            return None
        start, stop, _ = slice(start, stop).indices(len(array.items))
        return self._attempt(lambda: _claiming(array, self._splice(array, start, max(start, stop), values)), values)

    def move(self, source: KeyPath, target: KeyPath) -> Edits | None:
        root = self.document.root
        node = root.at(source) if root else None
        if not root or not node or self.reshaped or self._is_busy(lineage(root, target[:-1])[-1]):
            return None
        if source == target:
            return ()
        if root.at(target) and not (starts_with(source, target) or starts_with(target, source)):
            return None
        return self._attempt(lambda: self._move(lineage(root, source), source, target), target)

    def add(self, path: KeyPath, value: Any) -> Edits | None:
        root = self.document.root
        if not path or (root and root.at(path)):
            return None
        return self._inserting(lambda: self._add(path, value), path, value)

    def append(self, path: KeyPath, item: Any) -> Edits | None:
        array = self.document.root.at(path) if self.document.root else None
        return self._inserting(lambda: self._append(array, path, item), path, item)

    def _inserting(self, make: Callable[[], list[Edit]], *written: Any) -> Edits | None:
        is_unread = self.document.root is None and any(slip.rule not in _BLANK for slip in self.document.slips)
        edits = None if is_unread or self.reshaped else self._attempt(make, *written)
        return edits if edits and all(edit.start == edit.end for edit in edits) else None

    def _add(self, path: KeyPath, value: Any) -> list[Edit]:
        if self.document.root is None:
            return [self._lines_at(len(self.text), self._whole_file(nest(path, value)))]
        hosts = lineage(self.document.root, path)
        return self._add_members(hosts[-1], nest(path[len(hosts) - 1 :], value))

    def _add_members(self, host: Node, added: Mapping[str, Any]) -> list[Edit]:
        if host.kind != "object":
            raise CannotEditError
        return self._change_members(host, added, set())

    def _append(self, array: Node | None, path: KeyPath, item: Any) -> list[Edit]:
        if array is None:
            return self._add(path, [item])
        if array.kind != "array":
            raise CannotEditError
        return self._change_items(array, len(array.items), len(array.items), [item])

    def _lines_at(self, offset: int, lines: str) -> Edit:
        """Insert whole lines, at the start of a line or after a last line with no break, which stays so."""
        starts_line = spacing.indent_before(self.text, offset) == ""
        return spacing.insert(offset, lines + self.newline if starts_line else self.newline + lines)

    def _attempt(self, make: Callable[[], list[Edit]], *written: Any) -> Edits | None:
        if any(map(_is_too_long, written)) or not can_hold(written, self.document.syntax):
            return None
        self._copied = []
        try:
            return tuple(self._keeper.keeping(make(), self._copied))
        except CannotEditError:
            return None

    def _copy(self, node: Node) -> str:
        self._copied.append((node.start, node.end))
        return self.text[node.start : node.end]

    def _named(self, parent: Node, names: Iterable[str]) -> set[Node]:
        """The members with these keys, hidden ones too."""
        found = [parent.members[name] for name in names if name in parent.members]
        for member in found:
            if member in self.earlier:
                found.append(self.earlier[member])
        return set(found)

    def _is_busy(self, container: Node) -> bool:
        """Whether a container has had enough changes. Each reads all of it, and only one applies in a pass."""
        self._changes[container] += 1
        return self._changes[container] > _MAX_CHANGES

    def _update(self, parent: Node, put: Mapping[str, Any], remove: Sequence[str]) -> list[Edit]:
        members = parent.members
        edits = [edit for name in put if name in members for edit in self._replace(members[name], put[name])]
        added = {name: value for name, value in put.items() if name not in members}
        removed = self._named(parent, (name for name in remove if name not in put))
        return edits + (self._change_members(parent, added, removed) if added or removed else [])

    def _splice(self, array: Node, start: int, stop: int, values: Sequence[Any]) -> list[Edit]:
        pairs = list(zip(array.items[start:stop], values, strict=False))
        edits = [edit for item, value in pairs for edit in self._replace(item, value)]
        start, values = start + len(pairs), values[len(pairs) :]
        return edits + (self._change_items(array, start, stop, values) if values or start < stop else [])

    def _move(self, chain: list[Node], source: KeyPath, target: KeyPath) -> list[Edit]:
        """Move a value. `chain` runs from the root to the value that moves."""
        node = chain[-1]
        if starts_with(target, source):
            return self._replace(node, nest(target[len(source) :], Moved(node)))
        # The outermost member that holds nothing but the value.
        top = len(source)
        while top and self._is_only_member(chain[top], chain[top - 1]):
            top -= 1
        if starts_with(source, target):
            outer = chain[len(target)]
            if top <= len(target):
                return self._replace(outer, Moved(node))
            return self._hoist(outer, node)
        hosts = lineage(chain[0], target)
        host, rest = hosts[-1], target[len(hosts) - 1 :]
        if host.kind != "object":
            raise CannotEditError
        while chain[top] in hosts:
            top += 1
        gone = chain[top]
        if gone in self.earlier:
            raise CannotEditError
        value = nest(rest[1:], Moved(node))
        if chain[top - 1] is host:
            return self._rename(gone, rest[0]) + ([] if gone is node and not rest[1:] else self._replace(gone, value))
        return self._update(host, {rest[0]: value}, ()) + self._update(chain[top - 1], {}, [gone.label.value])

    def _is_only_member(self, member: Node, parent: Node) -> bool:
        return len(parent.members) == 1 and member not in self.earlier

    def _hoist(self, outer: Node, node: Node) -> list[Edit]:
        """The members of `node` take its place among its siblings."""
        name = node.label.value
        clash = any(key in outer.members or member in self.earlier for key, member in node.members.items())
        if outer.members.get(name) is not node or node.kind != "object" or clash or node in self.earlier:
            raise CannotEditError
        return self._update(outer, {key: Moved(member) for key, member in node.members.items()}, [name])

    @abstractmethod
    def _whole_file(self, data: Mapping[str, Any]) -> str: ...

    @abstractmethod
    def _replace(self, node: Node, value: Any) -> list[Edit]: ...

    @abstractmethod
    def _delete(self, parent: Node, gone: set[Node]) -> list[Edit]: ...

    @abstractmethod
    def _rename(self, member: Node, name: str) -> list[Edit]: ...

    @abstractmethod
    def _change_members(self, parent: Node, added: Mapping[str, Any], removed: set[Node]) -> list[Edit]: ...

    @abstractmethod
    def _change_items(self, array: Node, start: int, stop: int, values: Sequence[Any]) -> list[Edit]: ...


def _is_too_long(value: Any) -> bool:
    return isinstance(value, list) and len(value) > MAX_ITEMS


def _claiming(container: Node, edits: list[Edit]) -> list[Edit]:
    """Add the empty edit by which two changes to one container collide, unless an edit already covers its place."""
    covered = any(edit.start < container.start < edit.end for edit in edits)
    return edits if covered else [spacing.insert(container.start, ""), *edits]


def starts_with(path: KeyPath, prefix: KeyPath) -> bool:
    return path[: len(prefix)] == prefix
