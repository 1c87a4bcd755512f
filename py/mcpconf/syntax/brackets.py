"""Adding and removing items between brackets, as all three syntaxes write them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from mcpconf.syntax import spacing
from mcpconf.syntax.spacing import insert
from mcpconf.syntax.tree import Edit, Edits, Node

# Gives an item's text, from the indentation of its line, or None if it shares one.
Writer = Callable[[str | None], str]


class Comments(NamedTuple):
    blank: re.Pattern[str]
    comment_to_line_end: re.Pattern[str]


def comment_style(line_comment: str, block_comment: str = "(?!)") -> Comments:
    return Comments(
        re.compile(rf"(?:\s++|{line_comment}[^\r\n]*+|{block_comment})*"),
        re.compile(rf"[ \t]*+(?:{block_comment}[ \t]*+)?(?:{line_comment}[^\r\n]*+)?(?=[\r\n])"),
    )


HASH_COMMENTS = comment_style("#")


class Item(NamedTuple):
    start: int
    end: int
    comma: int | None

    @property
    def stop(self) -> int:
        return self.end if self.comma is None else self.comma + 1


def find_items(text: str, container: Node, spans: Sequence[tuple[int, int]], comments: Comments) -> list[Item] | None:
    """None unless the container holds just these, with commas and comments between them."""
    if text[container.start : container.start + 1] + text[container.end - 1 : container.end] not in ("{}", "[]"):
        return None
    items: list[Item] = []
    position = comments.blank.match(text, container.start + 1).end()  # type: ignore[union-attr]
    for start, end in spans:
        if start != position or (items and items[-1].comma is None):
            return None
        position = comments.blank.match(text, end).end()  # type: ignore[union-attr]
        items.append(Item(start, end, position if text.startswith(",", position) else None))
        if items[-1].comma is not None:
            position = comments.blank.match(text, position + 1).end()  # type: ignore[union-attr]
    return items if position == container.end - 1 else None


class Bracketed:
    def __init__(
        self, text: str, container: Node, items: list[Item], comments: Comments, unit: str, gap: str = " "
    ) -> None:
        self._text = text
        self._container = container
        self._items = items
        self._comments = comments
        self._unit = unit
        self._gap = gap
        self._trailing_comma = bool(items) and items[-1].comma is not None
        self._indent = next(filter(_is_text, (spacing.indent_before(text, item.start) for item in items[:2])), None)

    def change(self, removed: Collection[int], at: int, added: Sequence[Writer]) -> Edits:
        """Take out the items at the `removed` indices, and put `added` before the one at `at`."""
        container, items = self._container, self._items
        kept = [index for index in range(len(items)) if index not in removed]
        edits = self._removals(removed, kept[-1] if kept else -1)
        if not kept and not added and self._only_items():
            return (Edit(container.start + 1, container.end - 1, ""),)
        before = [index for index in kept if index < at]
        more_follow = len(before) < len(kept)
        if kept:
            last = items[kept[-1]]
            needs_comma = self._trailing_comma or (bool(added) and not more_follow)
            if needs_comma and last.comma is None:
                edits.append(insert(last.end, ","))
            elif not needs_comma and last.comma is not None:
                edits.append(Edit(last.comma, last.comma + 1, ""))
        if added:
            edits.append(self._addition(items[before[-1]] if before else None, added, more_follow))
        return tuple(edits)

    def _only_items(self) -> bool:
        ends = [self._container.start + 1, *(item.end for item in self._items)]
        starts = [*(item.start for item in self._items), self._container.end - 1]
        return not any(self._text[end:start].strip(" \t\r\n,") for end, start in zip(ends, starts, strict=True))

    def _removals(self, removed: Collection[int], last_kept: int) -> list[Edit]:
        text = self._text
        spans: list[tuple[int, int, bool]] = []
        for index in sorted(removed):
            item = self._items[index]
            for start, end in [(item.start, item.end)] + [(item.stop - 1, item.stop)] * (item.comma is not None):
                if spans and spacing.skip_spaces(text, spans[-1][1]) == start:
                    start = spans.pop()[0]
                spans.append((start, end, index < last_kept))
        edits = []
        for start, end, more_follow in spans:
            edit = spacing.erase(text, start, end)
            if edit == (start, end, ""):
                leads = spacing.indent_before(text, start) is not None
                closes = spacing.skip_spaces(text, end) == self._container.end - 1
                if leads or (more_follow and not closes):
                    edit = Edit(start, spacing.skip_spaces(text, end), "")
                else:
                    edit = Edit(spacing.skip_back(text, start), end, "")
            edits.append(edit)
        return edits

    def _addition(self, previous: Item | None, added: Sequence[Writer], more_follow: bool) -> Edit:
        text, container, indent = self._text, self._container, self._indent
        offset = previous.stop if previous else container.start + 1
        if not self._items and spacing.spans_lines(text, container.start, container.end):
            indent = spacing.line_indent(text, container.start) + self._unit
        comma = "," * (more_follow or self._trailing_comma)
        if indent is not None and (rest := self._comments.comment_to_line_end.match(text, offset)):
            lines = ",".join(spacing.newline(text, offset) + indent + write(indent) for write in added)
            return insert(offset if rest[0].isspace() else rest.end(), lines + comma)
        first = self._items[0] if self._items else None
        gap = self._gap
        if first and len(self._items) > 1:
            gap = " " * (self._items[1].start != first.stop)
        words = f",{gap}".join(write(None) for write in added) + comma
        if previous or text.startswith(" ", offset):
            return insert(offset, gap + words)
        return insert(offset, words + gap * more_follow)


def _is_text(indent: str | None) -> bool:
    return indent is not None
