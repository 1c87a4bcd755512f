"""Adding and removing items between brackets, as all three syntaxes write them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from mcpconf.syntax import spacing
from mcpconf.syntax.own_lines import OwnLines
from mcpconf.syntax.spacing import insert
from mcpconf.syntax.tree import Edit, Edits, Node, apply_edits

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
    """Find each item's comma. None unless the container holds just these, with commas and comments between them."""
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
            edits += _last_comma(items[kept[-1]], is_needed=self._trailing_comma or (bool(added) and not more_follow))
        if added:
            edits.append(self._addition(items[before[-1]] if before else None, added, more_follow))
        return tuple(edits)

    def change_texts(self, removed: Collection[int], at: int, added: Sequence[str]) -> list[Edit]:
        """Like `change`, for items that are each written on one line, whatever the indentation."""
        return list(self.change(removed, at, [lambda _, written=written: written for written in added]))

    def delete(self, removed: Collection[int], lines: OwnLines) -> list[Edit]:
        """Take out the items at the `removed` indices, each with its own comments."""
        items, inside = self._items, (self._container.start + 1, self._container.end - 1)
        last_kept = max((index for index in range(len(items)) if index not in removed), default=-1)
        own = {index: lines.around(items[index].start, items[index].stop) for index in removed}
        edits = lines.erased(filter(None, own.values()))
        edits += self._removals([index for index in removed if not own[index]], last_kept)
        if last_kept >= 0:
            return edits + _last_comma(items[last_kept], is_needed=self._trailing_comma)
        left = apply_edits(self._text[: inside[1]], edits)[inside[0] :]
        return edits if left.strip() else [Edit(*inside, "")]

    def _only_items(self) -> bool:
        ends = [self._container.start + 1, *(item.end for item in self._items)]
        starts = [*(item.start for item in self._items), self._container.end - 1]
        return not any(self._text[end:start].strip(" \t\r\n,") for end, start in zip(ends, starts, strict=True))

    def _removals(self, removed: Collection[int], last_kept: int) -> list[Edit]:
        text = self._text
        spans: list[tuple[int, int, bool]] = []
        for index in sorted(removed):
            item = self._items[index]
            comma = [] if item.comma is None else [(item.comma, item.stop)]
            for start, end in [(item.start, item.end), *comma]:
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
        comma = "," if more_follow or self._trailing_comma else ""
        if indent is not None and (rest := self._comments.comment_to_line_end.match(text, offset)):
            lines = ",".join(spacing.newline(text, offset) + indent + write(indent) for write in added)
            return insert(rest.end(), lines + comma)
        first = self._items[0] if self._items else None
        gap = self._gap
        if first and len(self._items) > 1:
            gap = "" if self._items[1].start == first.stop else " "
        words = f",{gap}".join(write(None) for write in added) + comma
        if previous or text.startswith(" ", offset):
            return insert(offset, gap + words)
        return insert(offset, words + gap if more_follow else words)


def _last_comma(last: Item, *, is_needed: bool) -> list[Edit]:
    if last.comma is None:
        return [insert(last.end, ",")] if is_needed else []
    return [] if is_needed else [Edit(last.comma, last.comma + 1, "")]


def _is_text(indent: str | None) -> bool:
    return indent is not None
