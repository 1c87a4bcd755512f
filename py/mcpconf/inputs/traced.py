"""Text that knows where each of its characters is written, through any quoting and encoding."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence

from mcpconf.syntax.tree import Span


class Traced:
    """Character `i` stands from `starts[i]` to `ends[i]`. One that a reader made up takes no room.

    `live` has a 1 for each character of what a shell expands, and is empty if there is none.
    """

    __slots__ = ("ends", "live", "span", "starts", "text")

    def __init__(self, text: str, starts: Sequence[int], ends: Sequence[int], span: Span, live: bytes = b"") -> None:
        self.text = text
        self.starts = starts
        self.ends = ends
        self.span = span
        self.live = live if 1 in live else b""

    @classmethod
    def whole(cls, text: str) -> Traced:
        return cls(text, range(len(text)), range(1, len(text) + 1), (0, len(text)))

    @classmethod
    def standing_at(cls, text: str, span: Span, *, is_live: bool = False) -> Traced:
        """All of `span` spells each character."""
        starts, ends = (array("i", [offset]) * len(text) for offset in span)
        return cls(text, starts, ends, span, b"\1" * len(text) * is_live)

    @classmethod
    def made_up(cls, text: str, offset: int = 0) -> Traced:
        return cls.standing_at(text, (offset, offset))

    def __len__(self) -> int:
        return len(self.text)

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, part: slice) -> Traced:
        starts, ends = self.starts[part], self.ends[part]
        span = (starts[0], max(starts[0], ends[-1])) if starts else (self._offset(part.indices(len(self))[0]),) * 2
        return Traced(self.text[part], starts, ends, span, self.live[part])

    def _offset(self, index: int) -> int:
        return self.starts[index] if index < len(self) else self.ends[-1] if self.ends else self.span[0]

    def at(self, span: Span) -> Traced:
        """The same characters, as a word that takes up `span`, quotes and all."""
        return Traced(self.text, self.starts, self.ends, span, self.live)

    def strip(self) -> Traced:
        if self.text == self.text.strip():
            return self
        return self[len(self) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def partition(self, signs: str) -> tuple[Traced, Traced | None]:
        """Before and after the first of these signs."""
        found = re.search(f"[{re.escape(signs)}]", self.text)
        return (self[: found.start()], self[found.end() :]) if found else (self, None)

    def pieces(self, pattern: str) -> list[Traced]:
        return [self[match.start() : match.end()] for match in re.finditer(pattern, self.text)]

    def live_spans(self) -> list[Span]:
        return [run.span() for run in re.finditer(b"\1+", self.live)]

    def places(self, start: int = 0, end: int | None = None) -> Iterator[Span]:
        """Where these characters are written, with neighbours joined."""
        first = last = 0
        for place in zip(self.starts[start:end], self.ends[start:end], strict=True):
            if not first <= place[0] <= last:
                if first < last:
                    yield first, last
                first = last = place[0]
            last = max(last, place[1])
        if first < last:
            yield first, last


def joined(parts: Iterable[Traced | str]) -> Traced:
    """A plain string is made up, and stands where the part before it ends."""
    parts = list(parts)
    spans = [part.span for part in parts if isinstance(part, Traced)] or [(0, 0)]
    texts, starts, ends, live = [], array("i"), array("i"), bytearray()
    for part in parts:
        traced = Traced.made_up(part, ends[-1] if ends else spans[0][0]) if isinstance(part, str) else part
        texts.append(traced.text)
        starts.extend(traced.starts)
        ends.extend(traced.ends)
        live += traced.live or bytes(len(traced))
    return Traced("".join(texts), starts, ends, (min(spans)[0], max(end for _start, end in spans)), bytes(live))


def spliced(source: Traced, changes: Iterable[tuple[int, int, Traced | str]]) -> Traced:
    """With other text in these places, which are in order."""
    parts: list[Traced | str] = []
    position = 0
    for start, end, replacement in changes:
        parts += [source[position:start], replacement]
        position = end
    return joined([*parts, source[position:]]).at(source.span) if parts else source
