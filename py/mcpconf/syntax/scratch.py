"""A mended copy of a text, for a library to parse, and the way back to the original's offsets."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from mcpconf.syntax.tree import Edit, apply_edits


class Scratch:
    def __init__(self, text: str, edits: Iterable[Edit] = ()) -> None:
        self._edits: list[Edit] = []
        self._starts: list[int] = []
        shift = 0
        for edit in sorted(
            edits, key=lambda edit: (edit.start, -edit.end if edit.end > edit.start else -len(text) - 1)
        ):
            if not self._edits or self._edits[-1].end <= edit.start:
                self._edits.append(edit)
                self._starts.append(edit.start + shift)
                shift += len(edit.replacement) - (edit.end - edit.start)
        self.text = apply_edits(text, self._edits)

    def original(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return offset
        start, end, replacement = self._edits[index]
        inside = offset - self._starts[index]
        return min(start + inside, end) if inside < len(replacement) else end + inside - len(replacement)
