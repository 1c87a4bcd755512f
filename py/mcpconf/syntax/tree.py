"""The one tree that JSON, TOML and YAML are read into. Offsets count code points in the original text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Literal, NamedTuple

from mcpconf.base.messages import Excerpt, Message
from mcpconf.base.records import Record, fresh

Syntax = Literal["json", "toml", "yaml"]
# "unknown" is a value that a slip already accounts for, so no rule complains of it again.
Kind = Literal["object", "array", "string", "number", "boolean", "null", "date", "unknown"]
KeyPath = tuple[str, ...]

_NO_MEMBERS: Mapping[str, Node] = MappingProxyType({})


class Node(Excerpt):
    """A value and its span, quotes and brackets included. A member of an object also knows its `key`."""

    __slots__ = ("end", "items", "key", "kind", "members", "start", "value")

    def __init__(self, kind: Kind, start: int, end: int, value: Any = None) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.value = value
        self.key: Node | None = None
        self.members = _NO_MEMBERS
        self.items: Sequence[Node] = ()

    @property
    def text(self) -> str | None:
        return self.value if self.kind == "string" else None

    @property
    def label(self) -> Node:
        """What to underline when the whole member is meant."""
        return self.key or self

    def at(self, path: Sequence[str]) -> Node | None:
        node = self
        for name in path:
            if name not in node.members:
                return None
            node = node.members[name]
        return node

    def walk(self) -> Iterator[Node]:
        """This value and every value inside it, in source order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if node.members or node.items:
                pending.extend(reversed([*node.members.values(), *node.items]))

    def data(self) -> Any:
        if self.kind == "object":
            return {name: member.data() for name, member in self.members.items()}
        if self.kind == "array":
            return [item.data() for item in self.items]
        return self.value


def stretch(start: int, end: int) -> Node:
    """A node for a part of the text that is no value."""
    return Node("unknown", start, end)


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


Edits = tuple[Edit, ...]


Span = tuple[int, int]


class Repair(NamedTuple):
    """Edits that mend one fault. It is safe only if it keeps the meaning or is certainly what was meant.

    Every word of the text must survive it, but for those in the spans that it declares: see `guard.py`.
    """

    title: Message
    edits: Edits
    safe: bool = False
    follow_up: Message | None = None
    # Keys and keywords that it writes another way.
    respells: tuple[Span, ...] = ()
    drops: tuple[Span, ...] = ()
    # What it drops because the text holds it twice.
    repeats: tuple[Span, ...] = ()


# What a problem does to loading. "neighbours" is the entry, and perhaps the rest of the file with it.
# "unread" is a part that the client passes over, while the rest loads.
Damage = Literal["entry", "neighbours", "file", "unread"]


class Diagnostic(NamedTuple):
    """A problem that a parser, the reader of an input form or a client's own check saw.

    The rules make a `Finding` of it, once the server and the client's reaction are known.
    """

    rule: str
    node: Node
    message: Message
    help: Message
    repair: Repair | None = None
    consequence: Message | None = None
    # Set where it is known that something then does not load.
    damage: Damage | None = None
    # The server's entry that it concerns, where `node` does not lie inside that.
    entry: Node | None = None

    @property
    def start(self) -> int:
        return self.node.start

    @property
    def end(self) -> int:
        return self.node.end


class Document(Record):
    """A text, its tree and its slips."""

    text: str
    syntax: Syntax
    # None for a blank file, and where too little could be read; `slips` then says why.
    root: Node | None
    slips: list[Diagnostic] = fresh(list)
    # (earlier, later) members that share a key. The tree holds the later one.
    duplicates: list[tuple[Node, Node]] = fresh(list)
    # True where the text is no config, such as a command line, and the tree is the config that it stands for.
    is_derived: ClassVar[bool] = False

    @property
    def is_broken(self) -> bool:
        """Whether the tree is less sure than that of a clean file."""
        return any(slip.rule not in ("comment", "trailing-comma", "byte-order-mark") for slip in self.slips)

    @property
    def is_past_a_limit(self) -> bool:
        return any(slip.rule == "limit-exceeded" for slip in self.slips)


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    """Apply edits that do not overlap. Insertions at one offset keep their order."""
    pieces, position = [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [text[position:start], replacement]
        position = end
    return "".join(pieces) + text[position:]


def children(parent: Node, earlier: Mapping[Node, Node]) -> list[Node]:
    """Items or members in source order. `earlier` leads from a member to the one of the same key that it hides."""
    found = [*parent.members.values(), *parent.items]
    for node in found:
        if node in earlier:
            found.append(earlier[node])
    return sorted(found, key=lambda node: node.label.start)


def lineage(root: Node, path: KeyPath) -> list[Node]:
    """The root, and the nodes along as much of the path as exists."""
    chain = [root]
    for name in path:
        if name not in chain[-1].members:
            break
        chain.append(chain[-1].members[name])
    return chain
