"""Finds wordings in a log. Each pattern passes over the text once, and none can look far."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from mcpconf.base.patterns import regex
from mcpconf.diagnosis.names import SLOTS
from mcpconf.inputs.log_lines import LogLine

# Between two servers' lines. No pattern crosses it.
_BORDER = "\n\0\n"
_LOOK_AHEAD = 40
# In the program's own words: some apps label all of a server's output [warning].
_WARNING = regex(r"\bwarn(?:ing)?[:\s](?:(?!error).)*+\Z")
_SLOT = regex(r"(?<!\(\?P)<(\w+)>")
# Only İ has a longer lower case, and offsets must hold in the original.
_FOLDED = {**dict.fromkeys('"`“”‘’«»„', "'"), "\\": "/", "İ": "i"}
_ESCAPE_OR_GROUP = regex(r"\\[^\\]|\(\?P[<=]")


Patterns = tuple[re.Pattern[str], ...]


def compiled(patterns: str) -> Patterns:
    """Compile patterns, one a line, for a text in lower case in which every quote is `'` and every backslash is `/`.

    A space may be missing or be a line end, `…` is up to 300 characters, and `<program>` and its like take a name.
    Raises `ValueError` for a pattern that such a text can never match.
    """

    def expanded(pattern: str) -> str:
        literal = _ESCAPE_OR_GROUP.sub("", pattern.replace(r"\\", "`"))
        if literal != literal.lower() or any(character in literal for character in _FOLDED):
            raise ValueError(f"write this pattern in lower case, with ' for a quote and / for a backslash: {pattern}")
        if unknown := set(_SLOT.findall(pattern)) - SLOTS.keys():
            raise ValueError(f"no name is called {', '.join(sorted(unknown))}: {pattern}")
        pattern = pattern.strip().replace(" ", r"\s?").replace("…", r"[^\0]{0,300}?")
        return _SLOT.sub(lambda slot: f"(?P<{slot[1]}>{SLOTS[slot[1]]})", pattern)

    return tuple(re.compile(expanded(pattern), re.MULTILINE) for pattern in patterns.strip().splitlines())


class Transcript:
    """A log's lines as one text. With `unwrapped`, lines that a terminal may have broken are joined."""

    def __init__(self, lines: Sequence[LogLine], *, unwrapped: bool = False) -> None:
        def joint(above: LogLine, line: LogLine) -> str:
            if line.server != above.server or line.row or above.row:
                return _BORDER
            return "" if unwrapped and line.may_be_wrapped and not line.tools else "\n"

        self._lines = lines
        # A line that held only a tool list or a row still needs a place.
        pieces = [joint(above, line) + (line.text or "·") for above, line in pairwise([LogLine(0, ""), *lines])]
        self._ends = list(accumulate(map(len, pieces)))
        self._original = folded = "".join(pieces)
        for character, plain in _FOLDED.items():
            folded = folded.replace(character, plain)
        self._folded = folded.lower()

    def line_at(self, offset: int) -> LogLine:
        return self._lines[min(bisect_right(self._ends, offset), len(self._lines) - 1)]

    def starts(self) -> Iterator[tuple[int, LogLine]]:
        """Yield each line, with the offset just before its text."""
        return ((end - len(line.text or "·") - 1, line) for end, line in zip(self._ends, self._lines, strict=True))

    def is_in_warning(self, offset: int) -> bool:
        return _WARNING.search(self._folded, max(offset - 120, 0), offset) is not None

    def texts_from(self, offset: int) -> list[str]:
        """Return the line at this offset, and the next few of the same server."""
        index = min(bisect_right(self._ends, offset), len(self._lines) - 1)
        lines = self._lines[index : index + _LOOK_AHEAD]
        return [line.text for line in lines if line.server == lines[0].server]

    def blank(self, patterns: Patterns) -> None:
        for pattern in patterns:
            self._folded = pattern.sub(lambda match: "·" * len(match[0]), self._folded)

    def find(self, patterns: Patterns) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield where each match starts, and the names in it as the log spells them."""
        for pattern in patterns:
            for match in pattern.finditer(self._folded):
                names = {kind: self._original[slice(*match.span(kind))] for kind in pattern.groupindex}
                # Only its capitals tell a variable from any other word.
                if names.get("variable", "A").isupper():
                    yield match.start(), names
