"""Finds wordings in a log. Each pattern passes over the text once, and none can look far."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from mcpconf.base.patterns import regex
from mcpconf.diagnosis.names import SLOTS
from mcpconf.inputs.logs import LogLine, Speaker

# Between two servers' lines. No pattern crosses it.
_BORDER = "\n\0\n"
# In the program's own words: some apps label all of a server's output [warning].
_WARNING = regex(r"\bwarn(?:ing)?[:\s](?:(?!error).)*+\Z")
_SLOT = regex(r"(?<!\(\?P)<(\w+)>")
# Only İ has a longer lower case, and offsets must hold in the original.
_FOLDED = {**dict.fromkeys('"`“”‘’«»„', "'"), "\\": "/", "İ": "i"}


Patterns = tuple[re.Pattern[str], ...]


def compiled(patterns: str) -> Patterns:
    """Patterns, one a line, for a text in lower case in which every quote is `'` and every backslash is `/`.

    A space may be missing or be a line end, `…` is up to 300 characters, and `<program>` and its like take a name.
    """

    def expanded(pattern: str) -> str:
        pattern = pattern.strip().replace(" ", r"\s?").replace("…", r"[^\0]{0,300}?")
        return _SLOT.sub(lambda slot: f"(?P<{slot[1]}>{SLOTS[slot[1]]})", pattern)

    return tuple(re.compile(expanded(pattern), re.MULTILINE) for pattern in patterns.strip().splitlines())


class Transcript:
    """A log with each server's lines together. With `unwrapped`, lines that a terminal may have broken are joined."""

    def __init__(self, lines: Sequence[LogLine], *, unwrapped: bool = False) -> None:
        by_server: dict[Speaker | None, list[LogLine]] = {}
        for line in lines:
            by_server.setdefault(line.server, []).append(line)
        self._lines = [line for own in by_server.values() for line in own]
        pieces = [
            (_BORDER if line is own[0] else "" if unwrapped and line.may_be_wrapped else "\n") + line.text
            for own in by_server.values()
            for line in own
        ]
        self._ends = list(accumulate(map(len, pieces)))
        self._original = folded = "".join(pieces)
        for character, plain in _FOLDED.items():
            folded = folded.replace(character, plain)
        self._folded = folded.lower()

    def line_at(self, offset: int) -> LogLine:
        return self._lines[min(bisect_right(self._ends, offset), len(self._lines) - 1)]

    def is_in_warning(self, offset: int) -> bool:
        return _WARNING.search(self._folded, max(offset - 120, 0), offset) is not None

    def blank(self, patterns: Patterns) -> None:
        for pattern in patterns:
            self._folded = pattern.sub(lambda match: "·" * len(match[0]), self._folded)

    def find(self, patterns: Patterns) -> Iterator[tuple[int, dict[str, str]]]:
        """Where each match starts, and the names in it as the log spells them."""
        for pattern in patterns:
            for match in pattern.finditer(self._folded):
                names = {kind: self._original[slice(*match.span(kind))] for kind in pattern.groupindex}
                # Only its capitals tell a variable from any other word.
                if names.get("variable", "A").isupper():
                    yield match.start(), names
