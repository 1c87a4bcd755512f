"""Where each table and key of a TOML file is written. One table may be spread over many lines."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from mcpconf.syntax.tree import Document, Node


@dataclass(slots=True, eq=False)
class Pair:
    """`a.b = value`, in the section or inline table of `owner`."""

    keys: list[Node]
    value: Node
    owner: Node

    @property
    def start(self) -> int:
        return self.keys[0].start

    @property
    def end(self) -> int:
        return self.value.end


@dataclass(slots=True, eq=False)
class Section:
    """A header and the pairs under it. The top of the file is a section with no keys."""

    keys: list[Node]
    start: int
    header_end: int
    pairs: list[Pair] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.pairs[-1].end if self.pairs else self.header_end


class Mention(NamedTuple):
    line: Pair | Section
    position: int

    @property
    def key(self) -> Node:
        return self.line.keys[self.position]


@dataclass(slots=True)
class Outline:
    sections: list[Section] = field(default_factory=list)
    section_of: dict[Node, Section] = field(default_factory=dict)
    inline_pairs: dict[Node, list[Pair]] = field(default_factory=dict)
    mentions: dict[Node, list[Mention]] = field(default_factory=dict)
    # Only the nodes made by a header or a dotted key. All others are written in one piece.
    parent_of: dict[Node, Node] = field(default_factory=dict)


@dataclass(slots=True)
class TomlDocument(Document):
    outline: Outline = field(default_factory=Outline)
