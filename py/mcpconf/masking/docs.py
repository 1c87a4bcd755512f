"""The masks of install docs: each snippet's own, and the prose around them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK
from mcpconf.inputs.markdown.snippet import Snippet
from mcpconf.masking import Masks
from mcpconf.masking.judge import Judge
from mcpconf.masking.redacted_copy import LINE_CONTENT
from mcpconf.secrets.search import Secret
from mcpconf.syntax.tree import Document, Edit, Node

_PROSE = regex(r"(?m)^[ \t>#*+-]*+(?:(?:```++|~~~++)[a-z0-9]{0,12}+(?=\s|$))?(?P<words>[^\r\n]*+)")


class DocsMasks(Masks):
    def __init__(self, document: Document, parts: Sequence[tuple[Snippet, Masks]], *, on_screen: bool = False) -> None:
        super().__init__(document, on_screen=on_screen)
        self._parts = parts

    @cached_property
    def _owners(self) -> Mapping[Node, Judge]:
        judges = (masks._judge for _snippet, masks in self._parts)
        return {node: judge for judge in judges for node in (*judge.keys, *judge.values)}

    @property
    def secrets(self) -> list[Secret]:
        return [
            Secret(*snippet.in_file(secret.start, secret.end), secret.kind)
            for snippet, masks in self._parts
            for secret in masks.secrets
        ]

    def _judge_of(self, node: Node) -> Judge:
        return self._owners.get(node, self._judge)

    @cached_property
    def edits(self) -> list[Edit]:
        edits, position = list[Edit](), 0
        for snippet, masks in self._parts:
            start, end = snippet.span
            if start >= position:
                edits += self._prose(position, start)
                edits += (Edit(*snippet.in_file(a, b), mask) for a, b, mask in masks.edits)
                position = end
        return [*edits, *self._prose(position, len(self._text))]

    def _prose(self, start: int, end: int) -> Iterator[Edit]:
        for line in _PROSE.finditer(self._text[start:end]):
            words = LINE_CONTENT.search(self._text, start + line.start("words"), start + line.end())
            if words and words[0] != MASK and any(map(str.isalnum, words[0])):
                yield Edit(*words.span(), MASK)
