"""Places in a text as a textarea counts them."""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import TypedDict

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_CRLF = re.compile("\r\n")


class Selection(TypedDict):
    start: int
    end: int


class Textarea:
    """Turns offsets into a textarea's own, which counts an emoji as two units and CRLF as one."""

    def __init__(self, text: str) -> None:
        self._astral, self._crlf = ([found.start() for found in pattern.finditer(text)] for pattern in (_ASTRAL, _CRLF))

    def selection(self, start: int, end: int) -> Selection:
        return {"start": self._offset(start), "end": self._offset(end)}

    def _offset(self, offset: int) -> int:
        return offset + bisect_left(self._astral, offset) - bisect_left(self._crlf, offset)
