"""The facts that a config's meaning is made of."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from mcpconf.base.kinds import Kind
from mcpconf.syntax.tree import KeyPath, Node


class Fact(NamedTuple):
    """A real value, never to be shown. A message quotes its nodes instead, through the masks."""

    value: object
    nodes: Sequence[Node]
    # The key that names it, such as a variable's.
    label: Node | None = None


# By kind, and by the name that tells a fact from the others of its kind.
Facts = Mapping[tuple[Kind, str], Fact]


def fact_of(node: Node) -> Fact:
    """A value as it is written. The text of a number that is not one, such as NaN, equals itself."""
    scalars = [inner for inner in node.walk() if inner.kind not in ("object", "array")]
    return Fact(repr(_ordered(node)), scalars, node.key)


def _ordered(node: Node) -> object:
    if node.members:
        return sorted((name, repr(_ordered(member))) for name, member in node.members.items())
    return [_ordered(item) for item in node.items] if node.kind == "array" else node.value


def leaves(node: Node, path: KeyPath = (), *, without: Set[Node] = frozenset()) -> Iterator[tuple[KeyPath, Node]]:
    """Each value under its path of keys. A list of plain values is one value, and what is empty is none."""
    if node in without or node.kind == "null":
        return
    if node.kind == "object":
        for name, member in node.members.items():
            yield from leaves(member, (*path, name), without=without)
    elif any(item in without for item in node.items):
        for index, item in enumerate(item for item in node.items if item not in without):
            yield from leaves(item, (*path, str(index)), without=without)
    elif node.kind != "array" or node.items:
        yield path, node
