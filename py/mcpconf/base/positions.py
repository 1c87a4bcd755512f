"""Offsets as lines and columns."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import TypedDict

from mcpconf.base.patterns import regex

LINE_END = regex(r"\r\n?|\n")


class Range(TypedDict):
    line: int
    column: int
    end_line: int
    end_column: int


class Lines:
    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *map(re.Match.end, LINE_END.finditer(text))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def range(self, start: int, end: int) -> Range:
        (line, column), (end_line, end_column) = self.position(start), self.position(end)
        return {"line": line, "column": column, "end_line": end_line, "end_column": end_column}

    def bounds(self, line: int) -> tuple[int, int]:
        """The offsets of a line, without its line end."""
        start = self._starts[line - 1]
        if line == len(self._starts):
            return start, len(self._text)
        end = self._starts[line]
        return start, end - (2 if self._text.endswith("\r\n", start, end) else 1)
