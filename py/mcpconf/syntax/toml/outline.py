"""Where each table and key of a TOML file is written. One table may be spread over many lines."""

from __future__ import annotations

from typing import NamedTuple

from mcpconf.base.records import Record, fresh
from mcpconf.syntax.tree import Document, Node


class Pair(Record):
    """A line such as `a.b = value`, in the section or inline table of `owner`."""

    keys: list[Node]
    value: Node
    owner: Node

    @property
    def start(self) -> int:
        return self.keys[0].start

    @property
    def end(self) -> int:
        return self.value.end


class Section(Record):
    """A header and the pairs under it. The top of the file is a section with no keys."""

    keys: list[Node]
    start: int
    header_end: int
    pairs: list[Pair] = fresh(list)

    @property
    def end(self) -> int:
        return self.pairs[-1].end if self.pairs else self.header_end


class Mention(NamedTuple):
    line: Pair | Section
    position: int

    @property
    def key(self) -> Node:
        return self.line.keys[self.position]


class Outline(Record):
    sections: list[Section] = fresh(list)
    section_of: dict[Node, Section] = fresh(dict)
    inline_pairs: dict[Node, list[Pair]] = fresh(dict)
    mentions: dict[Node, list[Mention]] = fresh(dict)
    # Only the nodes made by a header or a dotted key. All others are written in one piece.
    parent_of: dict[Node, Node] = fresh(dict)


class TomlDocument(Document):
    outline: Outline = fresh(Outline)
