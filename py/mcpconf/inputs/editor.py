"""Changes to a derived entry, as edits of the line or the link that gave it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from mcpconf.syntax.tree import Edits, KeyPath, Node

# Each change writes the whole entry anew, so a long one with a fault in every word would take quadratic time.
_MOST_CHANGES = 40


class Rewriter(NamedTuple):
    # Given the entry's new data.
    entry: Callable[[dict[str, Any]], Edits | None]
    # Given one string and its new text, if that can be changed where it stands; and the entry that this must give.
    value: Callable[[Node, str, dict[str, Any]], Edits | None] = lambda node, text, entry: None


class EntryEditor:
    """An `Editor` for what lies inside an entry. Anything else cannot be changed."""

    def __init__(self, rewriters: Mapping[Node, Rewriter]) -> None:
        self._rewriters = rewriters
        self._counts = dict.fromkeys(rewriters, 0)

    @cached_property
    def _entries(self) -> dict[Node, Node]:
        return {node: entry for entry in self._rewriters for node in entry.walk()}

    @cached_property
    def _parents(self) -> dict[Node, Node]:
        return {inner: node for node in self._entries for inner in node.items or node.members.values()}

    def replace(self, node: Node, value: Any) -> Edits | None:
        entry = self._entries.get(node)
        if entry is None or self._counts[entry] >= _MOST_CHANGES:
            return None
        self._counts[entry] += 1
        rewriter, data = self._rewriters[entry], _with(entry, node, value)
        in_place = rewriter.value(node, value, data) if isinstance(value, str) else None
        return in_place or (rewriter.entry(data) if isinstance(data, dict) else None)

    def rename(self, member: Node, name: str) -> Edits | None:
        parent = self._parents.get(member)
        if parent is None or name in parent.members:
            return None
        return self.replace(
            parent, {name if node is member else key: node.data() for key, node in parent.members.items()}
        )

    def update(self, parent: Node, put: Mapping[str, Any], remove: Sequence[str] = ()) -> Edits | None:
        if parent not in self._entries or parent.kind != "object":
            return None
        return self.replace(
            parent, {key: value for key, value in parent.data().items() if key not in remove} | dict(put)
        )

    def remove(self, parent: Node, member: Node) -> Edits | None:
        return self.update(parent, {}, [member.label.value])

    def delete(self, parent: Node, *entries: Node) -> Edits | None:
        return (
            self.update(parent, {}, [one.label.value for one in entries]) if all(one.key for one in entries) else None
        )

    def splice(self, array: Node, start: int, stop: int, values: Sequence[Any]) -> Edits | None:
        if array not in self._entries or array.kind != "array":
            return None
        if stop - start == len(values) == 1:
            return self.replace(array.items[start], values[0])
        items = array.data()
        return self.replace(array, [*items[:start], *values, *items[stop:]])

    def move(self, source: KeyPath, target: KeyPath) -> Edits | None:
        return None

    def add(self, path: KeyPath, value: Any) -> Edits | None:
        return None

    def append(self, path: KeyPath, item: Any) -> Edits | None:
        return None


def _with(node: Node, changed: Node, value: Any) -> Any:
    if node is changed:
        return value
    if node.kind == "object":
        return {key: _with(member, changed, value) for key, member in node.members.items()}
    return [_with(item, changed, value) for item in node.items] if node.kind == "array" else node.value
