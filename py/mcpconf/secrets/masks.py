"""The one place that decides what of a config may be shown."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from mcpconf.secrets.detect import text_hits
from mcpconf.secrets.hits import Kind
from mcpconf.secrets.literals import MASK
from mcpconf.secrets.search import Found, Search
from mcpconf.syntax.offsets import Offsets
from mcpconf.syntax.tree import Document, Edit, Node, apply_edits

_ALREADY_MASKED = re.compile(rf"(?:\W{{0,4}}+{MASK}(?:-\d++)?)++\W{{0,4}}")
_LINE_CONTENT = re.compile(r"\S(?:[^\r\n]*\S)?")
# In a broken file the slip may be inside the value: a stray quote, a lone backslash, a raw tab.
_BETWEEN_SLIPS = re.compile(r"""(?:\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}|[^\\"\x00-\x1f])++""")


class Secret(NamedTuple):
    """A likely secret. `inner` is its place in the value of `node`; one in a comment has neither."""

    start: int
    end: int
    kind: Kind
    node: Node | None
    inner: tuple[int, int] | None
    label: str


class Masks:
    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._search = Search(document)
        self._shown: dict[Node, str] = {}
        # A user name is private in a shared copy, but a suggested command is no use without it.
        self._hidden = _merged(found for found in self._search.found if found.reason != "home")
        self._hidden_ends = [found.end for found in self._hidden]

    @cached_property
    def secrets(self) -> list[Secret]:
        return [
            Secret(found.start, found.end, kind, found.node, found.inner, "" if text_hits(found.label) else found.label)
            for found in _merged(found for found in self._search.found if found.kind)
            if (kind := found.kind)
        ]

    def shown(self, node: Node) -> str:
        """A key or a value as a report may quote it."""
        node = self._search.aliases.get(node, node)
        index = bisect_right(self._hidden_ends, node.start)
        if index == len(self._hidden) or self._hidden[index].start >= node.end or node.start == node.end:
            return str(node.value)
        if node not in self._shown:
            self._shown[node] = self._masked_value(node) if node.kind == "string" else MASK
        return self._shown[node]

    def _masked_value(self, node: Node) -> str:
        starts, pieces, position = Offsets(self._text, node).starts, [], 0
        index = bisect_right(self._hidden_ends, node.start)
        while index < len(self._hidden) and (found := self._hidden[index]).start < node.end:
            pieces += [node.value[position : bisect_right(starts, found.start - 1)], MASK]
            position, index = bisect_right(starts, found.end - 1), index + 1
        return "".join(pieces) + str(node.value[position:])

    def redacted(self) -> tuple[str, list[tuple[int, int]]]:
        """The copy for sharing, and where its masks stand."""
        spans, shift = [], 0
        for start, end, mask in self._edits:
            spans.append((start + shift, start + shift + len(mask)))
            shift += len(mask) - (end - start)
        return apply_edits(self._text, self._edits), spans

    def without_secrets(self) -> str:
        """The text with only its likely secrets masked."""
        return apply_edits(self._text, list(self._pieces(_merged(found for found in self._search.found if found.kind))))

    def excerpt(self, start: int, end: int, *marks: int) -> tuple[str, list[int]]:
        """A stretch of the redacted copy, and where each of the offsets in `marks` falls in it."""
        first = bisect_right(self._edits, start, key=lambda edit: edit.end)
        last = bisect_right(self._edits, end - 1, key=lambda edit: edit.start)
        # No excerpt has to stay valid, and a 0 would pass for the real number.
        edits = [
            Edit(max(a, start) - start, min(b, end) - start, mask if MASK in mask else MASK)
            for a, b, mask in self._edits[first:last]
        ]
        return apply_edits(self._text[start:end], edits), [_moved(mark - start, edits) for mark in marks]

    @cached_property
    def _edits(self) -> list[Edit]:
        return list(self._pieces(_merged(self._search.found)))

    def _pieces(self, spans: Iterable[Found]) -> Iterator[Edit]:
        """Each line of a value is masked on its own, so that line numbers hold."""
        text, numbered = self._text, self._numbered_masks()
        for found in spans:
            parts = _BETWEEN_SLIPS.finditer(text, found.start, found.end) if self._search.is_broken else None
            for start, end in (part.span() for part in parts) if parts else [(found.start, found.end)]:
                for line in _LINE_CONTENT.finditer(text, start, end):
                    if not _ALREADY_MASKED.fullmatch(line[0]):
                        yield Edit(*line.span(), found.stand_in or numbered.get(line[0], MASK))

    def _numbered_masks(self) -> dict[str, str]:
        """Two keys that differ only in what is masked must stay distinct."""
        in_keys = (self._text[found.start : found.end] for found in self._search.found if found.is_in_key)
        distinct = dict.fromkeys(text for text in in_keys if not _ALREADY_MASKED.fullmatch(text))
        return {text: f"{MASK}-{number}" for number, text in enumerate(distinct, 1) if number > 1}


def _moved(offset: int, edits: Iterable[Edit]) -> int:
    shift = 0
    for start, end, mask in edits:
        if start < offset:
            shift += len(mask) - (min(end, offset) - start)
    return offset + shift


def _merged(spans: Iterable[Found]) -> list[Found]:
    """In order, with those that overlap joined under the best evidence among them."""
    merged: list[Found] = []
    for found in sorted(spans, key=lambda found: found.start):
        if merged and found.start < merged[-1].end:
            last = merged[-1]
            best = min(last, found, key=lambda candidate: candidate.rank)
            end = max(last.end, found.end)
            widest = next((span for span in (best, last, found) if (span.start, span.end) == (last.start, end)), None)
            merged[-1] = best._replace(start=last.start, end=end, inner=widest and widest.inner)
        else:
            merged.append(found)
    return merged
