"""Everything in a document that is to be masked, as offsets into its text."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mcpconf.secrets.detect import text_hits
from mcpconf.secrets.hits import KINDS, Hit, Kind, Reason
from mcpconf.secrets.offsets import Offsets
from mcpconf.secrets.scanner import Scanner
from mcpconf.secrets.walk import TreeWalk
from mcpconf.syntax.tree import Document, Node

# With only these, the tree is as sure as that of a clean file.
_HARMLESS_SLIPS = frozenset({"comment", "trailing-comma", "byte-order-mark"})
_COMMENT = re.compile(r"(?:#|//)[^\r\n]*+|/\*(?:[^*]++|\*(?!/))*+")
_WORD = re.compile(r"""[^\s"'\\=:@/,;&?\[\]{}]{8,}""")
_PROPERTIES = re.compile(r"(?:[&!]\S*+\s++)*+")
_KIND_OF: dict[Reason, Kind] = {kind: kind for kind in KINDS}


class Found(NamedTuple):
    start: int
    end: int
    reason: Reason
    label: str = ""
    node: Node | None = None
    inner: tuple[int, int] | None = None
    is_in_key: bool = False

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
        self.is_broken = any(slip.rule not in _HARMLESS_SLIPS for slip in document.slips)
        visits = list(TreeWalk(document).visits())
        self._scalars = sorted((node for node, _hits in visits), key=lambda node: node.start)
        # From a YAML alias to the value that it repeats.
        self.aliases = self._find_aliases() if document.syntax == "yaml" else {}
        self.found = [found for node, hits in visits if hits for found in self._placed(node, hits)]
        if self.is_broken:
            self.found += self._beside_tree(Scanner(self._text).scan(0, len(self._text)))
        elif document.slips or document.syntax != "json":
            self.found += (Found(*hit) for hit in self._in_gaps())
        self.found += self._repeats()

    def _find_aliases(self) -> dict[Node, Node]:
        anchored = {node.value: node for node in self._scalars if self._text.startswith(("&", "!"), node.start)}
        aliases = (node for node in self._scalars if self._text.startswith("*", node.start) and node.start < node.end)
        return {node: anchored[node.value] for node in aliases if node.value in anchored}

    def _placed(self, node: Node, hits: list[Hit]) -> Iterator[Found]:
        written = self.aliases.get(node, node)
        offsets = Offsets(self._text, written) if node.kind == "string" else None
        for start, end, reason, label in hits:
            label = "" if text_hits(label) else label
            if offsets is None:
                properties = _PROPERTIES.match(self._text, written.start, written.end)
                yield Found(properties.end() if properties else written.start, written.end, reason, label, node)
            elif start < end:
                is_key = node.key is None and self._text[node.end : node.end + 40].lstrip()[:1] in (":", "=", ".", "]")
                yield Found(*offsets.span(start, end), reason, label, node, (start, end), is_key)

    def _beside_tree(self, hits: Iterable[Hit]) -> Iterator[Found]:
        """Inside a value that the tree has judged, the scanner may widen a mask but adds no warning."""
        starts = [node.start for node in self._scalars]
        for hit in hits:
            index = bisect_right(starts, hit.start) - 1
            node = self._scalars[index] if index >= 0 and hit.start < self._scalars[index].end else None
            is_judged = node is not None and node.kind != "unknown" and hit.reason != "home"
            if node and node.kind in ("number", "date"):
                yield Found(node.start, node.end, "caution", node=node)
            else:
                yield Found(hit.start, hit.end, "caution" if is_judged else hit.reason)

    def _in_gaps(self) -> Iterator[Hit]:
        """Between the values are comments, and the keys that TOML repeats in its headers."""
        scanner, text, position = Scanner(self._text), self._text, 0
        for start, end in [*((node.start, node.end) for node in self._scalars), (len(text), len(text))]:
            if start - position > 6:
                yield from self._in_gap(scanner, position, start)
            if text.startswith(("|", ">"), start):  # A comment can follow the sign of a YAML block.
                yield from self._in_gap(scanner, start, max(text.find("\n", start, end), start))
            position = max(position, end)

    def _in_gap(self, scanner: Scanner, start: int, end: int) -> Iterator[Hit]:
        for comment in _COMMENT.finditer(self._text, start, end):
            yield from scanner.scan(*comment.span())
        gap = self._text[start:end]
        if '"' in gap or "'" in gap or _WORD.search(gap):
            gap = _COMMENT.sub(lambda comment: " " * len(comment[0]), gap)
            hits = (hit for hit in text_hits(gap) if hit.reason in ("home", "token", "random") or "://" in gap)
            yield from (hit._replace(start=hit.start + start, end=hit.end + start) for hit in hits)

    def _repeats(self) -> list[Found]:
        """A secret is as much of one where it stands a second time, with nothing to say so."""
        secrets = {self._text[found.start : found.end] for found in self.found if found.kind}
        # An ordinary word would also be masked where it is a key or a package name.
        secrets = {secret for secret in secrets if not secret.replace("-", "").isalpha() and not secret.isdigit()}
        if not secrets:
            return []
        return [Found(*word.span(), "caution") for word in _WORD.finditer(self._text) if word[0] in secrets]
