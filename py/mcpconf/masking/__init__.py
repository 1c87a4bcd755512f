"""The one place that decides what of a text may be shown: nothing, unless it is known to be harmless."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from mcpconf.base.placeholders import MASK
from mcpconf.masking.judge import Judge
from mcpconf.masking.redacted_copy import LINE_CONTENT, mask_edits, secret_edits, written_parts
from mcpconf.secrets.search import Secret
from mcpconf.syntax.tree import Document, Edit, Node, Span, apply_edits


class Segment(NamedTuple):
    """A stretch of the text that the user may choose to show or to mask."""

    start: int
    end: int
    mask: str
    is_masked: bool


class Masks:
    """What of one document may be shown.

    `on_screen` is for the page's own screen and for an editor, which show the file anyway: `shown` and `excerpt` then
    mask only likely secrets. All the rest serves the copy for sharing, and is the same in both modes.
    """

    def __init__(self, document: Document, *, on_screen: bool = False) -> None:
        self._text = document.text
        self.on_screen = on_screen
        self._judge = Judge(document)

    @property
    def secrets(self) -> list[Secret]:
        return self._judge.secrets

    def shown(self, node: Node) -> str:
        """A key or a value as a report may quote it."""
        text, judge = str(node.value), self._judge_of(node)
        hidden = judge.likely_secrets(node) if self.on_screen else judge.hidden(node)
        return apply_edits(text, [Edit(*span, MASK) for span in hidden]) if hidden else text

    def _judge_of(self, node: Node) -> Judge:
        return self._judge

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
        """A stretch of the masked text, and where each of the offsets in `marks` falls in it."""
        masks = self._secret_edits if self.on_screen else self.edits
        first = bisect_right(masks, start, key=lambda edit: edit.end)
        last = bisect_right(masks, end - 1, key=lambda edit: edit.start)
        # No excerpt has to stay valid, and a 0 would pass for the real number.
        edits = [
            Edit(max(a, start) - start, min(b, end) - start, mask if MASK in mask else MASK)
            for a, b, mask in masks[first:last]
        ]
        return apply_edits(self._text[start:end], edits), [_moved(mark - start, edits) for mark in marks]

    def segments(self) -> list[Segment]:
        """The masks, and each shown part of a value, such as a host or one step of a path, in order."""
        shown = bytearray(len(self._text))
        for start, end in self._shown_parts():
            shown[start:end] = b"\1" * (end - start)
        for start, end, _mask in self.edits:
            shown[start:end] = bytes(end - start)
        runs = (
            line.span() for run in re.finditer(b"\1+", shown) for line in LINE_CONTENT.finditer(self._text, *run.span())
        )
        kept = [Segment(*span, MASK, False) for span in runs if any(map(str.isalnum, self._text[slice(*span)]))]
        return sorted([*kept, *(Segment(*edit, True) for edit in self.edits)])

    def _shown_parts(self) -> Iterator[Span]:
        return (span for node in self._judge.values for span in written_parts(self._judge.document, node))

    @cached_property
    def edits(self) -> list[Edit]:
        return mask_edits(self._judge)

    @cached_property
    def _secret_edits(self) -> list[Edit]:
        return secret_edits(self._text, self.secrets)


def _moved(offset: int, edits: Iterable[Edit]) -> int:
    shift = 0
    for start, end, mask in edits:
        if start < offset:
            shift += len(mask) - (min(end, offset) - start)
    return offset + shift
