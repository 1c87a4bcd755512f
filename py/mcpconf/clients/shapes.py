"""The kinds of value that clients accept."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from types import MappingProxyType
from typing import Any

from mcpconf.base.messages import Message, _, quoted_list
from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, replace
from mcpconf.base.references import may_hold_reference
from mcpconf.syntax.tree import Kind, Node

_NUMERAL = regex(r" *[+-]?(?:\d++\.?\d*+|\.\d+)(?:[eE][+-]?\d+)? *")


class Bounds(Record, frozen=True):
    low: float = -inf
    high: float = inf
    whole: bool = False
    excludes_low: bool = False

    def hold(self, number: float) -> bool:
        is_above = number > self.low if self.excludes_low else number >= self.low
        return is_above and number <= self.high and not (self.whole and number % 1)


class Shape(Record, frozen=True):
    expected: Message
    kinds: tuple[Kind, ...]
    # For a number, and for a string that stands for one.
    bounds: Bounds | None = None
    # For a string, or true and false.
    choices: tuple[str | bool, ...] = ()
    # For a string.
    prefixes: tuple[str, ...] = ()
    filled: bool = False
    # For a list or an object.
    each: Shape | None = None
    fields: Mapping[str, Shape] = MappingProxyType({})
    required: tuple[str, ...] = ()
    # No key but those of `fields`.
    closed: bool = False

    def allows(self, value: Any) -> bool:
        """Whether a single value, of one of the right kinds, fits."""
        if isinstance(value, str | bool) and self.choices and value not in self.choices:
            return False
        if isinstance(value, str) and self.bounds:
            return self.bounds.hold(float(value)) if _NUMERAL.fullmatch(value) else may_hold_reference(value)
        if isinstance(value, str):
            return value.startswith(self.prefixes or "") and bool(value or not self.filled)
        return self.bounds is None or not isinstance(value, int | float) or self.bounds.hold(value)

    def lacks(self, node: Node) -> list[str]:
        return [key for key in self.required if key not in node.members] if node.kind == "object" else []

    def strangers(self, node: Node) -> list[Node]:
        return [member for key, member in node.members.items() if key not in self.fields] if self.closed else []

    def mismatches(self, node: Node) -> list[tuple[Node, Shape]]:
        """The innermost values that do not fit, each with the shape it should have."""
        if node.kind not in self.kinds:
            return [] if node.kind == "unknown" else [(node, self)]
        if not self.allows(node.value) or self.lacks(node) or self.strangers(node):
            return [(node, self)]
        found = []
        if self.each:
            for child in node.items or node.members.values():
                found += self.each.mismatches(child)
        for name, shape in self.fields.items():
            if name in node.members:
                found += shape.mismatches(node.members[name])
        return found


def choice(*values: str) -> Shape:
    return Shape(_("one of {values}", values=quoted_list(values)), ("string",), choices=values)


def record(*required: str, **fields: Shape) -> Shape:
    return Shape(_("an object"), ("object",), fields=fields, required=required)


def or_null(shape: Shape) -> Shape:
    return replace(shape, kinds=(*shape.kinds, "null"))


def whole_between(low: int, high: int) -> Shape:
    expected = _("a whole number from {low} to {high}", low=low, high=high)
    return Shape(expected, ("number",), Bounds(low, high, whole=True))


ANYTHING = Shape(_("any value"), ("object", "array", "string", "number", "boolean", "null", "date"))
TEXT = Shape(_("a string"), ("string",))
FILLED_TEXT = Shape(_("a string that is not empty"), ("string",), filled=True)
FLAG = Shape(_("true or false"), ("boolean",))
NUMBER = Shape(_("a number"), ("number",))
WHOLE = Shape(_("a whole number, 0 or more"), ("number",), Bounds(0, whole=True))
POSITIVE_WHOLE = Shape(_("a whole number above 0"), ("number",), Bounds(1, whole=True))
POSITIVE = Shape(_("a number above 0"), ("number",), Bounds(0, excludes_low=True))
OBJECT = record()
LIST = Shape(_("a list"), ("array",))
TEXT_LIST = Shape(_("a list of strings"), ("array",), each=TEXT)
TEXT_MAP = Shape(_("an object whose values are strings"), ("object",), each=TEXT)
# For a client that writes numbers, true and false as text itself.
SCALAR = Shape(_("a string"), ("string", "number", "boolean"))
OFF_OR_OBJECT = Shape(_("false or an object"), ("boolean", "object"), choices=(False,))
