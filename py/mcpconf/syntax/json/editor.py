"""Edits to JSON, with or without comments and trailing commas."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from mcpconf.syntax import spacing
from mcpconf.syntax.brackets import Bracketed, comment_style, find_items
from mcpconf.syntax.editing import BaseEditor, CannotEditError, Moved
from mcpconf.syntax.json.strict import STRING
from mcpconf.syntax.json.writer import json_text
from mcpconf.syntax.tree import Edit, Node, children

_COMMENTS = comment_style("(?://|#)", r"/\*(?>(?s:.*?)\*/)")
_STRING_OR_COMMENT = re.compile(rf"{STRING}|(//[^\r\n]*+|/\*(?s:.*?)\*/)")


class JsonEditor(BaseEditor):
    def _replace(self, node: Node, value: Any) -> list[Edit]:
        text = self.text
        if node.start == node.end:
            raise CannotEditError
        if self.reshaped and node.kind in ("object", "array"):
            raise CannotEditError
        spread = text.find("\n", node.start, node.end) >= 0
        on_own_line = node is not self.document.root and spacing.indent_before(text, node.label.start) is not None
        use_lines = spread or (on_own_line and not node.members and not node.items)
        indent = spacing.line_indent(text, node.start) if use_lines else None
        return [Edit(node.start, node.end, self._write(value, indent, spread_list=spread and node.kind == "array"))]

    def _rename(self, member: Node, name: str) -> list[Edit]:
        key = member.label
        if key.start == member.start:
            raise CannotEditError
        return [Edit(key.start, key.end, json_text(name))]

    def _change_members(self, parent: Node, added: Mapping[str, Any], removed: set[str]) -> list[Edit]:
        if parent.end - parent.start == 2 and not parent.members:
            return self._replace(parent, added)
        members = children(parent, self.earlier)
        gone = {index for index, member in enumerate(members) if member.label.value in removed}
        writers = [partial(self._write_member, name, value) for name, value in added.items()]
        return list(self._bracketed(parent, members).change(gone, len(members), writers))

    def _change_items(self, array: Node, start: int, stop: int, values: Sequence[Any]) -> list[Edit]:
        writers = [partial(self._write, value) for value in values]
        return list(self._bracketed(array, array.items).change(range(start, stop), start, writers))

    def _bracketed(self, container: Node, nodes: Sequence[Node]) -> Bracketed:
        items = find_items(self.text, container, [(node.label.start, node.end) for node in nodes], _COMMENTS)
        if items is None:
            raise CannotEditError
        return Bracketed(self.text, container, items, _COMMENTS)

    def _write_member(self, name: str, value: Any, indent: str | None) -> str:
        return f"{json_text(name)}: {self._write(value, indent)}"

    def _write(self, value: Any, indent: str | None, spread_list: bool = False) -> str:
        if isinstance(value, Moved):
            return self._write_moved(value, indent)
        inner = None if indent is None else indent + spacing.indent_unit(self.text)
        if isinstance(value, Mapping):
            opener, closer, parts = "{", "}", [self._write_member(name, value[name], inner) for name in value]
        elif isinstance(value, list | tuple):
            inner = inner if spread_list or any(isinstance(item, Mapping) for item in value) else None
            opener, closer, parts = "[", "]", [self._write(item, inner) for item in value]
        else:
            try:
                return json_text(value)
            except ValueError:
                raise CannotEditError from None
        if inner is None or not parts:
            return opener + ", ".join(parts) + closer
        return opener + ",".join(self.newline + inner + part for part in parts) + f"{self.newline}{indent}{closer}"

    def _write_moved(self, moved: Moved, indent: str | None) -> str:
        text, node, wrapper = self.text, moved.node, moved.wrapper or moved.node
        block = text[node.start : node.end]
        if node.start == node.end:
            raise CannotEditError
        if indent is not None:
            block = spacing.reindent(block, spacing.line_indent(text, node.start), indent)
        around = [(wrapper.start, node.start), (node.end, wrapper.end)]
        comments = [match[1] for span in around for match in _STRING_OR_COMMENT.finditer(text, *span) if match[1]]
        if not comments:
            return block
        line = self.newline + (indent or "") + spacing.indent_unit(text)
        opener = block[0] if node.kind in ("object", "array") else ""
        rest = block[len(opener) :]
        return opener + line + line.join(comments) + line * (not rest.startswith(("\r", "\n"))) + rest
