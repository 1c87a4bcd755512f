"""The lines that a repair changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher
from itertools import pairwise
from typing import Literal

Line = tuple[Literal["same", "removed", "added"], str]


class _AnchoredMatcher(SequenceMatcher[str]):
    """Plain difflib is quadratic on thousands of similar entries, so it sees only what lies between unique lines."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(None, old, new)
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        old, new = self._old, self._new
        old_counts, new_counts = Counter(old), Counter(new)
        unique = {line: index for index, line in enumerate(new) if new_counts[line] == 1 == old_counts[line]}
        anchors = [(0, 0)]
        for index, line in enumerate(old):
            if unique.get(line, -1) > anchors[-1][1]:
                anchors.append((index, unique[line]))
        blocks: list[Match] = []
        for (a, b), (a_end, b_end) in pairwise([*anchors, (len(old), len(new))]):
            for found in SequenceMatcher(None, old[a:a_end], new[b:b_end]).get_matching_blocks()[:-1]:
                block = Match(a + found.a, b + found.b, found.size)
                if blocks and (blocks[-1].a + blocks[-1].size, blocks[-1].b + blocks[-1].size) == block[:2]:
                    block = blocks[-1]._replace(size=blocks.pop().size + block.size)
                blocks.append(block)
        return [*blocks, Match(len(old), len(new), 0)]


def _lines(text: str) -> list[str]:
    *ended, last = text.split("\n")
    return [f"{line}\n" for line in ended] + ([last] if last else [])


def hunks(before: str, after: str, shown: tuple[str, str] | None = None) -> Iterator[tuple[str, list[Line]]]:
    """Each group of changes with its context, under its unified-diff heading. Lines keep their line ends.

    `shown` has the two texts as they may be shown, line for line.
    """
    old, new = _lines(before), _lines(after)
    groups = _AnchoredMatcher(old, new).get_grouped_opcodes()
    if shown:
        old, new = map(_lines, shown)
    for group in groups:
        lines: list[Line] = []
        for tag, a, a_end, b, b_end in group:
            lines += [("same" if tag == "equal" else "removed", line) for line in old[a:a_end]]
            lines += [("added", line) for line in new[b:b_end] if tag != "equal"]
        (_tag, a, _a_end, b, _b_end), last = group[0], group[-1]
        yield f"@@ -{a + 1},{last[2] - a} +{b + 1},{last[4] - b} @@", lines
