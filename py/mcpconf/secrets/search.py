"""The likely secrets of a document, as offsets into its text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.secrets.detect import text_hits
from mcpconf.secrets.hits import KINDS, Kind
from mcpconf.secrets.walk import TreeWalk
from mcpconf.syntax.offsets import PROPERTIES, Offsets
from mcpconf.syntax.rough.reader import RoughTrees, rough_trees
from mcpconf.syntax.tree import Document, Node, Span

_has_words = re.compile(r"[^\s{}\[\],:=.-]").search
_BLOCK_COMMENT = regex(rf"{PROPERTIES}[|>][-+\d]*+[ \t]++(#[^\r\n]*+)")
_properties = re.compile(PROPERTIES).match


class Secret(NamedTuple):
    """A likely secret's place in the text.

    `inner` is its place in the value of `node`. One in a comment has neither.
    """

    start: int
    end: int
    kind: Kind
    label: str = ""
    node: Node | None = None
    inner: Span | None = None


def find_secrets(document: Document, rough: RoughTrees | None = None) -> list[Secret]:
    """Find the likely secrets, in order, with those that overlap joined under the best evidence among them.

    `rough` saves reading a text with no tree a second time.
    """
    merged: list[Secret] = []
    for found in sorted(_Search(document, rough).found, key=attrgetter("start")):
        if merged and found.start < merged[-1].end and (found.node is merged[-1].node or not document.is_derived):
            last = merged[-1]
            best = min(last, found, key=lambda secret: (secret.node is None, KINDS.index(secret.kind)))
            inners = [secret.inner for secret in (last, found) if secret.inner and secret.node is best.node]
            inner = (min(inners)[0], max(end for _start, end in inners)) if inners else None
            merged[-1] = best._replace(start=last.start, end=max(last.end, found.end), inner=inner)
        else:
            merged.append(found)
    return [secret._replace(label="") if secret.label and text_hits(secret.label) else secret for secret in merged]


class _Search:
    def __init__(self, document: Document, rough: RoughTrees | None) -> None:
        self._text = document.text
        self._syntax = document.syntax
        self._walk = TreeWalk(document)
        # From a YAML alias to the value that it repeats.
        self._aliases = self._find_aliases() if document.syntax == "yaml" else {}
        self.found = list(self._placed(self._walk))
        if not document.is_derived and (document.slips or document.syntax != "json"):
            self.found += self._beside_tree(rough or rough_trees(self._text, sorted(self._gaps())))

    @cached_property
    def _scalars(self) -> list[Node]:
        return sorted(self._walk.scalars, key=attrgetter("start"))

    def _placed(self, walk: TreeWalk) -> Iterator[Secret]:
        for node, hits in walk.hits.items():
            written = self._aliases.get(node, node)
            if node.kind == "string":
                offsets = Offsets(self._text, written)
                for start, end, kind, label in hits:
                    yield Secret(*offsets.span(start, end), kind, label, node, (start, end))
            else:
                properties = _properties(self._text, written.start, written.end)
                yield Secret(properties.end() if properties else written.start, written.end, *hits[0][2:], node)

    def _beside_tree(self, rough: RoughTrees) -> Iterator[Secret]:
        """Find likely secrets in comments, and in what the reader of a broken file passed over."""
        for found in self._placed(TreeWalk(Document(self._text, self._syntax, rough.with_comments))):
            if not (found.kind == "named" and " " in self._text[found.start : found.end]):
                yield Secret(found.start, found.end, found.kind)

    def _find_aliases(self) -> dict[Node, Node]:
        aliases, anchored = {}, {}
        for node in self._scalars:
            written = self._text[node.start : min(node.end, node.start + 256)]
            if written.startswith(("&", "!")) and (anchor := re.search(r"&(\S+)", written)):
                anchored[anchor[1]] = node
            elif written.startswith("*") and written[1:] in anchored:
                aliases[node] = anchored[written[1:]]
        return aliases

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
