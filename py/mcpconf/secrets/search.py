"""Everything in a document that is to be masked, as offsets into its text."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from mcpconf.secrets.hits import KINDS, Hit, Kind, Reason, named_hits
from mcpconf.secrets.walk import TreeWalk
from mcpconf.syntax.offsets import PROPERTIES, Offsets
from mcpconf.syntax.rough.reader import rough_tree
from mcpconf.syntax.tree import Document, Node, Span

# With only these, the tree is as sure as that of a clean file.
_HARMLESS_SLIPS = frozenset({"comment", "trailing-comma", "byte-order-mark"})
_has_words = re.compile(r"[^\s{}\[\],:=.-]").search
_BLOCK_COMMENT = re.compile(rf"{PROPERTIES}[|>][-+\d]*+[ \t]++(#[^\r\n]*+)")
_WORD = re.compile(r"""[^\s"'\\=:@/,;&?\[\]{}]{8,}""")
_ESCAPED_MEMBER = re.compile(r'\\"([\w.-]{1,64}+)\\": ?\\"((?:[^"\\\r\n]|\\\\\\.|\\[^"])++)')
_properties = re.compile(PROPERTIES).match
_KIND_OF: dict[Reason, Kind] = {kind: kind for kind in KINDS}
_STAND_INS = {"number": "0", "date": "1970-01-01"}


class Found(NamedTuple):
    start: int
    end: int
    reason: Reason
    label: str = ""
    # The key or value of the document's tree that holds it, and its place in that value.
    node: Node | None = None
    inner: tuple[int, int] | None = None
    is_in_key: bool = False
    # What masks a value that has no quotes and is no string.
    stand_in: str | None = None

    @property
    def kind(self) -> Kind | None:
        return _KIND_OF.get(self.reason)

    @property
    def rank(self) -> tuple[bool, int]:
        """Lower for better evidence. What the tree says comes first."""
        return self.node is None, KINDS.index(self.reason) if self.kind else len(KINDS)


class Search:
    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._syntax = document.syntax
        self.is_broken = any(slip.rule not in _HARMLESS_SLIPS for slip in document.slips)
        self._walk = TreeWalk(document)
        # From a YAML alias to the value that it repeats.
        self.aliases = self._find_aliases() if document.syntax == "yaml" else {}
        self.found = list(self._placed(self._walk))
        if document.slips or document.syntax != "json":
            self.found += self._beside_tree()
        if self.is_broken:
            self.found += self._in_stray_json()
        self.found += self._repeats()

    @cached_property
    def _scalars(self) -> list[Node]:
        return sorted(self._walk.scalars, key=attrgetter("start"))

    def _find_aliases(self) -> dict[Node, Node]:
        aliases, anchored = {}, {}
        for node in self._scalars:
            written = self._text[node.start : min(node.end, node.start + 256)]
            if written.startswith(("&", "!")) and (anchor := re.search(r"&(\S+)", written)):
                anchored[anchor[1]] = node
            elif written.startswith("*") and written[1:] in anchored:
                aliases[node] = anchored[written[1:]]
        return aliases

    def _placed(self, walk: TreeWalk) -> Iterator[Found]:
        for is_key, hits_by_node in ((True, walk.in_keys), (False, walk.in_values)):
            for node, hits in hits_by_node.items():
                written = self.aliases.get(node, node)
                if node.kind == "string":
                    offsets = Offsets(self._text, written)
                    for start, end, reason, label in hits:
                        if start < end:
                            yield Found(*offsets.span(start, end), reason, label, node, (start, end), is_key)
                else:
                    yield self._whole(node, written, hits[0])

    def _whole(self, node: Node, written: Node, hit: Hit) -> Found:
        properties = _properties(self._text, written.start, written.end)
        start = properties.end() if properties else written.start
        return Found(start, written.end, hit.reason, hit.label, node, stand_in=_STAND_INS.get(node.kind))

    def _beside_tree(self) -> Iterator[Found]:
        """In comments, or anywhere in a broken file. Inside a value that the tree has judged, it adds no warning."""
        root = rough_tree(self._text, [(0, len(self._text))] if self.is_broken else sorted(self._gaps()))
        starts = [node.start for node in self._scalars]
        for found in self._placed(TreeWalk(Document(self._text, self._syntax, root), is_rough=True)):
            index = bisect_right(starts, found.start) - 1
            is_judged = self.is_broken and index >= 0 and found.start < self._scalars[index].end
            is_prose = found.reason == "named" and " " in self._text[found.start : found.end]
            reason = "caution" if found.kind and (is_judged or is_prose) else found.reason
            yield found._replace(reason=reason, label="", node=None, inner=None)

    def _in_stray_json(self) -> Iterator[Found]:
        """JSON that was inside a string until the string lost a quote."""
        for member in _ESCAPED_MEMBER.finditer(self._text):
            hits = named_hits(member[2], 0, len(member[2]), member[1])
            yield from (Found(member.start(2) + hit.start, member.start(2) + hit.end, "caution") for hit in hits)

    def _gaps(self) -> Iterator[Span]:
        """Between the values are comments, the keys that TOML repeats in its headers, and what a YAML merge hides."""
        text, position = self._text, 0
        for node in self._scalars:
            if node.start - position > 6 and _has_words(text, position, node.start):
                yield position, node.start
            if self._syntax == "yaml" and (block := _BLOCK_COMMENT.match(text, node.start, node.end)):
                yield block.span(1)
            position = max(position, node.end)
        yield position, len(text)

    def _repeats(self) -> list[Found]:
        """A secret is as much of one where it stands a second time, with nothing to say so."""
        secrets = {self._text[found.start : found.end] for found in self.found if found.kind}
        # An ordinary word would also be masked where it is a key or a package name.
        secrets = {secret for secret in secrets if not secret.replace("-", "").isalpha() and not secret.isdigit()}
        if not secrets:
            return []
        return [Found(*word.span(), "caution") for word in _WORD.finditer(self._text) if word[0] in secrets]
