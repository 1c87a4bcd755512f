"""Edits to YAML. A value that an alias shares is never changed."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.base_editor import BaseEditor, CannotEditError, Moved, holds_moved
from mcpconf.syntax.brackets import HASH_COMMENTS, Bracketed, find_items
from mcpconf.syntax.tree import Document, Edit, KeyPath, Node, Span, children
from mcpconf.syntax.yaml.composer import COLON, Styles, YamlDocument
from mcpconf.syntax.yaml.writer import inline_text

_BLANK_FILE = regex(r"(?:[\s\ufeff]++|#[^\r\n]*+)*(?:---(?:\s++|#[^\r\n]*+)*)?")
_BLANK_LINES = regex(r"(?:[ ]*+[\r\n])*")
_COMMENT_LINE = regex(r"\s*?(?<=[\r\n])([ ]*+)#[^\r\n]*+(?:\r\n?|\n|\Z)")
_BLOCK_SIGN = regex(r"(?:[&!]\S*+\s++){0,2}[|>]([-+\d]*+)")
_BEFORE_BLOCK = regex(r"[ \t]*+:(?:[ \t]++[&!]\S*+){0,2}")
_NOTHING = Node("null", 0, 0)


class YamlEditor(BaseEditor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.styles = document.styles if isinstance(document, YamlDocument) else Styles()

    @cached_property
    def _step(self) -> int:
        return min(len(self.indent_unit), 4)

    @cached_property
    def _dash_step(self) -> int:
        """How far a list stands in from its key."""
        for node in self.document.root.walk() if self.document.root else ():
            if node.key and node.items and node in self.styles.blocks:
                key_column = node.key.start - spacing.line_start(self.text, node.key.start)
                return 0 if len(spacing.line_indent(self.text, node.items[0].start)) == key_column else self._step
        return self._step

    def _whole_file(self, data: Mapping[str, Any]) -> str:
        if not _BLANK_FILE.fullmatch(self.text):
            raise CannotEditError
        return self._write(data, 0)

    def _add_members(self, host: Node, added: Mapping[str, Any]) -> list[Edit]:
        if host.start == host.end:
            return self._fill(host, added)
        return super()._add_members(host, added) if host.members else self._fill_flow(host, added)

    def _append(self, array: Node | None, path: KeyPath, item: Any) -> list[Edit]:
        if array and array.start == array.end:
            return self._fill(array, [item])
        return super()._append(array, path, item)

    def _fill(self, empty: Node, value: Any) -> list[Edit]:
        """Write a value under a key that has none."""
        edits = self._replace(empty, value)
        if empty in self.styles.in_flow:
            return edits
        column, lines = self._column(empty.label.start), edits[0].replacement
        # A gap keeps the comments under the key from being taken for the new entry's own.
        has_comments = self._own_end(empty, column) > spacing.next_line(self.text, empty.end)
        return self._lines_below(empty, column, lines if has_comments else lines.removeprefix(self.newline))

    def _fill_flow(self, empty: Node, added: Mapping[str, Any]) -> list[Edit]:
        self._check_own(empty)
        if empty.kind != "object":
            raise CannotEditError
        return self._bracketed(empty, []).change_texts(
            (), 0, [self._inline_member(*member) for member in added.items()]
        )

    def _lines_below(self, node: Node, column: int, lines: str) -> list[Edit]:
        """Insert lines after all that belongs to a value whose key or dash is at `column`."""
        offset, block = self._own_end(node, column), self._closing_block(node)
        edits = [self._lines_at(offset, lines)]
        if block and "-" not in block[1] and not spacing.spans_lines(self.text, node.end, offset):
            # At the end of the text it has no final line break, and must not gain one.
            if "+" in block[1]:
                raise CannotEditError
            edits.append(spacing.insert(block.end(), "-"))
        return edits

    def _own_end(self, node: Node, column: int) -> int:
        """The end of a value's lines, with the comments that stand further in than `column` and so belong to it."""
        text, block = self.text, self._closing_block(node)
        offset = spacing.next_line(text, node.end)
        if block and "+" in block[1]:
            offset = _BLANK_LINES.match(text, offset).end()  # type: ignore[union-attr]
        while (comment := _COMMENT_LINE.match(text, offset)) and len(comment[1]) > column:
            offset = comment.end()
        return offset

    def _closing_block(self, node: Node) -> re.Match[str] | None:
        """The sign of the `|` or `>` text that a value ends with. The line breaks after it may be part of it."""
        while node in self.styles.blocks:
            node = max([*node.members.values(), *node.items], key=lambda inner: inner.end, default=_NOTHING)
        return _BLOCK_SIGN.match(self.text, node.start, node.end)

    def _delete(self, parent: Node, gone: set[Node]) -> list[Edit]:
        for entry in gone:
            self._check_own_key(parent, entry)
            if any(inner in self.styles.shared and inner in self.styles.anchored for inner in entry.walk()):
                raise CannotEditError
        nodes = [node for node in children(parent, self.earlier) if node.label.start >= parent.start]
        indices = [index for index, node in enumerate(nodes) if node in gone]
        if parent not in self.styles.blocks:
            spans = [(node.label.start, node.end) for node in nodes]
            return self._bracketed(parent, spans).delete(set(indices), self._own_lines)
        is_emptied, edits, whole_lines = len(gone) == len(nodes), [], []
        for _offset, pairs in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
            run = [index for _count, index in pairs]
            first, last = nodes[run[0]], nodes[run[-1]]
            start = first.key.start if first.key else self._dash(first)
            span = self._own_lines.around(start, last.end)
            if span is None or (is_emptied and not parent.key):  # It shares its line with a dash, or is all there is.
                if first.key:
                    return self._change_members(parent, {}, gone)
                if len(run) < len(gone):
                    raise CannotEditError
                return self._change_items(parent, run[0], run[-1] + 1, [])
            end = self._own_end(last, self._column(start))
            block = self._closing_block(nodes[run[0] - 1]) if run[0] else None
            if block and "+" in block[1]:
                edits.append(Edit(span[0], _BLANK_LINES.match(self.text, end).end(), ""))  # type: ignore[union-attr]
            elif block and end == len(self.text):
                edits.append(Edit(span[0], end, ""))
            elif last is nodes[-1]:
                edits += self._own_lines.erased([(span[0], end)], is_last=True)
            else:
                whole_lines.append((span[0], end))
        edits += self._own_lines.erased(whole_lines)
        return [self._empty_brackets(parent), *edits] if is_emptied and parent not in self.styles.merging else edits

    def _empty_brackets(self, parent: Node) -> Edit:
        """Write `{}` or `[]` after the key. With nothing under it, it would be null, which apps refuse."""
        opening = _BEFORE_BLOCK.match(self.text, parent.label.end)
        if opening is None:
            raise CannotEditError
        return spacing.insert(opening.end(), " []" if parent.kind == "array" else " {}")

    def _check_own_key(self, parent: Node, entry: Node) -> None:
        """Refuse an entry that an alias repeats as part of its parent, or that a merge brought there."""
        self._check_own(parent)
        if entry.label.start < parent.start:
            raise CannotEditError

    @cached_property
    def _parents(self) -> Mapping[Node, Node]:
        nodes = self.document.root.walk() if self.document.root else ()
        return {member: node for node in nodes for member in node.members.values()}

    def _check_own(self, node: Node, inside_too: bool = False) -> None:
        shared = self.styles.shared
        if node in shared or (inside_too and shared and any(inner in shared for inner in node.walk())):
            raise CannotEditError

    def _column(self, offset: int) -> int:
        start = spacing.skip_back(self.text, offset, " -")
        if spacing.indent_before(self.text, start) is None:
            raise CannotEditError
        return offset - start

    def _rename(self, member: Node, name: str) -> list[Edit]:
        if member in self.styles.shared:
            self._check_own_key(self._parents.get(member, member), member)
        self._check_own(member.label)
        if not COLON.match(self.text, member.label.end):
            raise CannotEditError
        return [Edit(member.label.start, member.label.end, inline_text(name))]

    def _replace(self, node: Node, value: Any) -> list[Edit]:
        text = self.text
        self._check_own(node, inside_too=not holds_moved(value))
        colon = COLON.match(text, node.key.end) if node.key else None
        if node.key and not colon:
            raise CannotEditError
        stays_inline = node not in self.styles.blocks and (node.members or node.items) and not holds_moved(value)
        if node in self.styles.in_flow or stays_inline:
            gap = " " if text.endswith(":", 0, node.start) else ""
            return [Edit(node.start, node.end, gap + self._inline(value))]
        if colon and node.key:
            return [Edit(colon.end(), node.end, self._after_key(value, self._column(node.key.start)))]
        pad = " " if node.start == node.end else ""
        return [Edit(node.start, node.end, pad + self._write(value, self._column(node.start) + len(pad)))]

    def _change_members(self, parent: Node, added: Mapping[str, Any], removed: set[Node]) -> list[Edit]:
        self._check_own(parent)
        members = [member for member in children(parent, self.earlier) if member.label.start >= parent.start]
        if parent in self.styles.merging:
            members = [member for member in members if member not in self.styles.shared]
            if removed or not members:
                raise CannotEditError
        if not parent.members and parent.end - parent.start == 2:
            return self._replace(parent, added)
        gone = {index for index, member in enumerate(members) if member in removed}
        for index in gone:
            self._check_own(members[index], inside_too=True)
        spans = [(member.label.start, member.end) for member in members]
        if parent not in self.styles.blocks:
            written = [self._inline_member(name, value) for name, value in added.items()]
            return self._bracketed(parent, spans).change_texts(gone, len(spans), written)
        if len(gone) == len(members):
            return self._replace(parent, added)
        column = self._column(spans[0][0])
        return self._change_block(members, spans, gone, len(spans), self._write(added, column) if added else None)

    def _change_items(self, array: Node, start: int, stop: int, values: Sequence[Any]) -> list[Edit]:
        self._check_own(array)
        for item in array.items[start:stop]:
            self._check_own(item, inside_too=True)
        if array not in self.styles.blocks:
            spans = [(item.start, item.end) for item in array.items]
            return self._bracketed(array, spans).change_texts(range(start, stop), start, [*map(self._inline, values)])
        if stop - start == len(array.items):
            return self._replace(array, list(values))
        spans = [(self._dash(item), item.end) for item in array.items]
        written = self._write(list(values), self._column(spans[0][0])) if values else None
        return self._change_block(array.items, spans, range(start, stop), start, written)

    def _dash(self, item: Node) -> int:
        dash = spacing.skip_back(self.text, item.start, " \t\r\n") - 1
        while (comment := self._own_lines.comment_before(dash + 1)) is not None:
            dash = spacing.skip_back(self.text, comment, " \t\r\n") - 1
        if self.text[dash] != "-":
            raise CannotEditError
        self._column(dash)
        return dash

    def _bracketed(self, container: Node, spans: list[Span]) -> Bracketed:
        items = find_items(self.text, container, spans, HASH_COMMENTS)
        if items is None:
            raise CannotEditError
        return Bracketed(self.text, container, items, HASH_COMMENTS, self.indent_unit)

    def _change_block(
        self, nodes: Sequence[Node], spans: list[Span], removed: Collection[int], at: int, added: str | None
    ) -> list[Edit]:
        """Remove and add entries of a block, of which at least one stays."""
        text = self.text
        if self.reshaped:
            raise CannotEditError
        column = self._column(spans[0][0])
        edits = []
        for index in sorted(removed):
            start, end = spans[index]
            self._column(start)
            edits.append(spacing.erase(text, start, end))
            if spacing.indent_before(text, start) is None:
                # The first entry shares its line with a dash, where the next one can take its place.
                follows = index + 1 not in removed and not text[end : spans[index + 1][0]].strip()
                edits[-1] = Edit(start, spans[index + 1][0] if follows else end, "")
        if added is None:
            return edits
        before = [index for index in range(at) if index not in removed]
        if before:
            return edits + self._lines_below(nodes[before[-1]], column, " " * column + added)
        if 0 in removed:
            return [Edit(*spans[0], added), *edits[1:]]
        return [*edits, spacing.insert(spans[0][0], added + self.newline + " " * column)]

    def _inline_member(self, name: str, value: Any) -> str:
        return f"{inline_text(name)}: {self._inline(value)}"

    def _inline(self, value: Any) -> str:
        if isinstance(value, Moved):
            self._check_own(value.node, inside_too=True)
            value = value.node.data()
        if isinstance(value, Mapping):
            return "{" + ", ".join(self._inline_member(name, member) for name, member in value.items()) + "}"
        return inline_text(value)

    def _is_block(self, value: Any) -> bool:
        if isinstance(value, Moved):
            return value.node in self.styles.blocks
        return isinstance(value, Mapping | list | tuple) and bool(value)

    def _after_key(self, value: Any, column: int) -> str:
        is_list = value.node.kind == "array" if isinstance(value, Moved) else isinstance(value, list | tuple)
        column += self._dash_step if is_list else self._step
        lead = self.newline + " " * column if self._is_block(value) else " "
        return lead + self._write(value, column)

    def _write(self, value: Any, column: int) -> str:
        """The text of a value that starts at this column."""
        line = self.newline + " " * column
        if not self._is_block(value):
            return self._inline(value)
        if isinstance(value, Moved):
            return self._write_moved(value.node, column)
        if isinstance(value, Mapping):
            return line.join(f"{inline_text(name)}:{self._after_key(value[name], column)}" for name in value)
        return line.join("- " + self._write(item, column + 2) for item in value)

    def _write_moved(self, node: Node, column: int) -> str:
        if node in self.styles.anchored:
            raise CannotEditError
        self._check_own(node)
        return spacing.reindent(self._copy(node), " " * self._column(node.start), " " * column)
