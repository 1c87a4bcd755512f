"""The one place that decides what of a text may be shown: nothing, unless it is known to be harmless."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from mcpconf.base.placeholders import MASK
from mcpconf.masking.judge import Judge
from mcpconf.masking.redacted_copy import LINE_CONTENT, content_span, mask_edits
from mcpconf.secrets.search import Secret
from mcpconf.syntax.tree import Document, Edit, Node, Span, apply_edits


class Segment(NamedTuple):
    """A stretch of the text that the user may choose to show or to mask."""

    start: int
    end: int
    mask: str
    is_masked: bool


class Masks:
    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._judge = Judge(document)

    @property
    def secrets(self) -> list[Secret]:
        return self._judge.secrets

    def shown(self, node: Node) -> str:
        """A key or a value as a report may quote it."""
        text, hidden = str(node.value), self._judge.hidden(node)
        return apply_edits(text, [Edit(*span, MASK) for span in hidden]) if hidden else text

    def nodes(self) -> Iterator[Node]:
        """The keys and values that it can show."""
        return chain(self._judge.keys, self._judge.values)

    def hides(self, node: Node) -> bool:
        """Whether anything of this value, or of those inside it, is masked."""
        return any(self._judge.hidden(inner) for inner in node.walk() if inner.kind not in ("object", "array"))

    def redacted(self) -> tuple[str, list[Span]]:
        """The copy for sharing, and where its masks stand."""
        spans, shift = [], 0
        for start, end, mask in self.edits:
            spans.append((start + shift, start + shift + len(mask)))
            shift += len(mask) - (end - start)
        return apply_edits(self._text, self.edits), spans

    def excerpt(self, start: int, end: int, *marks: int) -> tuple[str, list[int]]:
        """A stretch of the redacted copy, and where each of the offsets in `marks` falls in it."""
        first = bisect_right(self.edits, start, key=lambda edit: edit.end)
        last = bisect_right(self.edits, end - 1, key=lambda edit: edit.start)
        # No excerpt has to stay valid, and a 0 would pass for the real number.
        edits = [
            Edit(max(a, start) - start, min(b, end) - start, mask if MASK in mask else MASK)
            for a, b, mask in self.edits[first:last]
        ]
        return apply_edits(self._text[start:end], edits), [_moved(mark - start, edits) for mark in marks]

    def segments(self) -> list[Segment]:
        """The masks, and what is shown of each value, in order."""
        shown = bytearray(len(self._text))
        for node in self._judge.values:
            if node.kind == "string" and (span := content_span(self._judge.document, node)):
                shown[span[0] : span[1]] = b"\1" * (span[1] - span[0])
        for start, end, _mask in self.edits:
            shown[start:end] = bytes(end - start)
        runs = (
            line.span() for run in re.finditer(b"\1+", shown) for line in LINE_CONTENT.finditer(self._text, *run.span())
        )
        kept = [Segment(*span, MASK, False) for span in runs if any(map(str.isalnum, self._text[slice(*span)]))]
        return sorted([*kept, *(Segment(*edit, True) for edit in self.edits)])

    @cached_property
    def edits(self) -> list[Edit]:
        return mask_edits(self._judge)


def _moved(offset: int, edits: Iterable[Edit]) -> int:
    shift = 0
    for start, end, mask in edits:
        if start < offset:
            shift += len(mask) - (min(end, offset) - start)
    return offset + shift
