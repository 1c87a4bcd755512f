"""Edits to JSON, with or without comments and trailing commas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.base_editor import BaseEditor, CannotEditError, Moved
from mcpconf.syntax.brackets import Bracketed, comment_style, find_items
from mcpconf.syntax.json.writer import json_text
from mcpconf.syntax.tree import Edit, Node, children

_COMMENTS = comment_style("(?://|#)", r"/\*(?>(?s:.*?)\*/)")
_EMPTY = regex(r"\{[ \t]*+\}|\[[ \t]*+\]")


class JsonEditor(BaseEditor):
    @cached_property
    def _gap(self) -> str:
        """What follows a colon or a comma on the same line."""
        root = self.document.root
        first = next(iter(root.members.values()), None) if root else None
        return "" if first and first.start == first.label.end + 1 else " "

    def _whole_file(self, data: Mapping[str, Any]) -> str:
        return self._write(data, "")

    def _replace(self, node: Node, value: Any) -> list[Edit]:
        if node.start == node.end or (self.reshaped and node.kind in ("object", "array")):
            raise CannotEditError
        spread = spacing.spans_lines(self.text, node.start, node.end)
        opens_up = node is not self.document.root and not node.members and not node.items and self._leads(node)
        indent = spacing.line_indent(self.text, node.start) if spread or opens_up else None
        return [Edit(node.start, node.end, self._write(value, indent, spread_list=spread and node.kind == "array"))]

    def _leads(self, node: Node) -> bool:
        return spacing.indent_before(self.text, node.label.start) is not None

    def _fill(self, empty: Node, value: Any) -> list[Edit]:
        """Write between two brackets on one line. They open up, unless they share that line with other members."""
        indent = spacing.line_indent(self.text, empty.start) if self._leads(empty) else None
        inside, spaces = self._write(value, indent)[1:-1], self.text[empty.start + 1 : empty.end - 1]
        padded = inside.removesuffix(spaces) if inside.startswith(self.newline) else spaces + inside
        return [spacing.insert(empty.start + 1, padded)]

    def _rename(self, member: Node, name: str) -> list[Edit]:
        key = member.label
        if key.start == member.start:
            raise CannotEditError
        return [Edit(key.start, key.end, json_text(name))]

    def _change_members(self, parent: Node, added: Mapping[str, Any], removed: set[Node]) -> list[Edit]:
        if _EMPTY.fullmatch(self.text, parent.start, parent.end):
            return self._fill(parent, added)
        members = children(parent, self.earlier)
        gone = {index for index, member in enumerate(members) if member in removed}
        writers = [partial(self._write_member, name, value) for name, value in added.items()]
        return list(self._bracketed(parent, members).change(gone, len(members), writers))

    def _change_items(self, array: Node, start: int, stop: int, values: Sequence[Any]) -> list[Edit]:
        if _EMPTY.fullmatch(self.text, array.start, array.end):
            return self._fill(array, values)
        writers = [partial(self._write, value) for value in values]
        return list(self._bracketed(array, array.items).change(range(start, stop), start, writers))

    def _delete(self, parent: Node, gone: set[Node]) -> list[Edit]:
        nodes = children(parent, self.earlier)
        return self._bracketed(parent, nodes).delete(
            {index for index, node in enumerate(nodes) if node in gone}, self._own_lines
        )

    def _bracketed(self, container: Node, nodes: Sequence[Node]) -> Bracketed:
        items = find_items(self.text, container, [(node.label.start, node.end) for node in nodes], _COMMENTS)
        if items is None:
            raise CannotEditError
        return Bracketed(self.text, container, items, _COMMENTS, self.indent_unit, self._gap)

    def _write_member(self, name: str, value: Any, indent: str | None) -> str:
        return f"{json_text(name)}:{self._gap}{self._write(value, indent)}"

    def _write(self, value: Any, indent: str | None, spread_list: bool = False) -> str:
        if isinstance(value, Moved):
            return self._write_moved(value.node, indent)
        inner = None if indent is None else indent + self.indent_unit
        if isinstance(value, Mapping):
            opener, closer, parts = "{", "}", [self._write_member(name, value[name], inner) for name in value]
        elif isinstance(value, list | tuple):
            inner = inner if spread_list or any(isinstance(item, Mapping) for item in value) else None
            opener, closer, parts = "[", "]", [self._write(item, inner) for item in value]
        else:
            return json_text(value)
        if inner is None or not parts:
            return opener + f",{self._gap}".join(parts) + closer
        return opener + ",".join(self.newline + inner + part for part in parts) + f"{self.newline}{indent}{closer}"

    def _write_moved(self, node: Node, indent: str | None) -> str:
        if node.start == node.end:
            raise CannotEditError
        block = self._copy(node)
        return block if indent is None else spacing.reindent(block, spacing.line_indent(self.text, node.start), indent)
