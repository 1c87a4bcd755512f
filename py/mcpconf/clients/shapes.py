"""The kinds of value that clients accept."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mcpconf.base.messages import Message, _, quoted_list
from mcpconf.syntax.tree import Kind, Node


@dataclass(frozen=True, slots=True)
class Shape:
    expected: Message
    kinds: tuple[Kind, ...]
    allows: Callable[[Any], object] | None = None
    each: Shape | None = None
    fields: Mapping[str, Shape] = field(default_factory=dict)

    def mismatches(self, node: Node) -> list[tuple[Node, Shape]]:
        """The innermost values that do not fit, each with the shape it should have."""
        if node.kind not in self.kinds:
            return [] if node.kind == "unknown" else [(node, self)]
        if self.allows and node.kind != "null" and not self.allows(node.value):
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
    return Shape(_("one of {values}", values=quoted_list(values)), ("string",), values.__contains__)


def record(**fields: Shape) -> Shape:
    return Shape(_("an object"), ("object",), fields=fields)


def or_null(shape: Shape) -> Shape:
    return replace(shape, kinds=(*shape.kinds, "null"))


def whole_between(low: int, high: int) -> Shape:
    expected = _("a whole number from {low} to {high}", low=low, high=high)
    return Shape(expected, ("number",), lambda value: low <= value <= high and value % 1 == 0)


ANYTHING = Shape(_("any value"), ("object", "array", "string", "number", "boolean", "null", "date"))
TEXT = Shape(_("a string"), ("string",))
FILLED_TEXT = Shape(_("a string that is not empty"), ("string",), bool)
FLAG = Shape(_("true or false"), ("boolean",))
NUMBER = Shape(_("a number"), ("number",))
WHOLE = Shape(_("a whole number, 0 or more"), ("number",), lambda value: value >= 0 and value % 1 == 0)
POSITIVE_WHOLE = Shape(_("a whole number above 0"), ("number",), lambda value: value > 0 and value % 1 == 0)
POSITIVE = Shape(_("a number above 0"), ("number",), lambda value: value > 0)
OBJECT = record()
LIST = Shape(_("a list"), ("array",))
TEXT_LIST = Shape(_("a list of strings"), ("array",), each=TEXT)
TEXT_MAP = Shape(_("an object whose values are strings"), ("object",), each=TEXT)
