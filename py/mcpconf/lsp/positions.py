"""Offsets in a text as an editor's positions, and back.

pygls also ends a line at a form feed or U+2028, which the protocol does not, so its conversions are not used.
"""

from __future__ import annotations

from bisect import bisect_left

from lsprotocol import types

from mcpconf.base.positions import LINE_END, Lines
from mcpconf.base.sequences import shared_ends

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """Converts for one text, in the encoding that the editor and the server agreed on."""

    def __init__(self, text: str, encoding: str) -> None:
        self._text = text
        self._lines = Lines(text)
        self._codec, self._unit = _CODECS[encoding]

    def _units(self, start: int, end: int) -> int:
        if self._text.isascii():
            return end - start
        return len(self._text[start:end].encode(self._codec, "surrogatepass")) // self._unit

    def position(self, offset: int) -> types.Position:
        line, column = self._lines.position(offset)
        return types.Position(line - 1, self._units(offset - column + 1, offset))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, stands for that end."""
        if position.line >= self._lines.position(len(self._text))[0]:
            return len(self._text)
        start, end = self._lines.bounds(position.line + 1)
        return start + bisect_left(range(start, end), position.character, key=lambda offset: self._units(start, offset))

    def edit_to(self, text: str) -> types.TextEdit:
        """Give the edit that makes `text`. It replaces whole lines, so that it never splits a CRLF."""
        old, new = _split(self._text), _split(text)
        head, tail = shared_ends(old, new)
        start = sum(map(len, old[:head]))
        end = start + sum(map(len, old[head : len(old) - tail]))
        return types.TextEdit(self.range(start, end), "".join(new[head : len(new) - tail]))


def _split(text: str) -> list[str]:
    ends = [end.end() for end in LINE_END.finditer(text)]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
