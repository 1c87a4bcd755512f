"""The arguments, variables and headers of a server.json: which are needed, and what stands for each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from mcpconf.base.limits import MAX_FORM
from mcpconf.base.patterns import regex
from mcpconf.base.references import variable_name
from mcpconf.inputs.bounds import TOO_LONG, refuse_too_many
from mcpconf.inputs.model import Need
from mcpconf.inputs.traced import Traced, joined
from mcpconf.inputs.trees import Leaf, leaves, trace_of
from mcpconf.syntax.slips import LimitError
from mcpconf.syntax.tree import Node, Span

_VARIABLE = regex(r"\{([\w.-]{1,100}+)\}")
_LONGEST_NAME = 36


def field(node: Node, key: str) -> Node | None:
    """Under its name in camelCase, or in the snake_case of the first schemas."""
    return node.members.get(key) or node.members.get(re.sub("[A-Z]", r"_\g<0>", key).lower())


def text_of(node: Node, key: str) -> Traced | None:
    """A number or a boolean counts as its text."""
    found = field(node, key)
    return found.trace if isinstance(found, Leaf) and found.kind != "null" and found.trace.text else None


def is_set(node: Node, key: str) -> bool:
    return (found := field(node, key)) is not None and found.value is True


def objects(node: Node, key: str) -> list[Node]:
    found = field(node, key)
    items = [item for item in found.items if item.kind == "object"] if found else []
    refuse_too_many(items, node.start)
    return items


def is_needed(spec: Node) -> bool:
    """What is required, and what the author has fixed."""
    value, variables = text_of(spec, "value"), field(spec, "variables")
    if is_set(spec, "isRequired") or value is None:
        return is_set(spec, "isRequired")
    defined = variables.members if variables else {}
    used = [defined[name] for name in _VARIABLE.findall(value.text) if name in defined]
    open_ones = [variable for variable in used if text_of(variable, "value") is None]
    # An argument that is known only by its place cannot be left out unless its author says so.
    holds_a_place = text_of(spec, "name") is None and field(spec, "isRequired") is None
    return not open_ones or holds_a_place or any(is_set(variable, "isRequired") for variable in open_ones)


class _Asked(NamedTuple):
    name: str
    spec: Node
    # The argument, variable or header that it is a part of.
    whole: Node
    span: Span


class Values:
    """Makes the values of one server, and remembers which the user must supply."""

    def __init__(self) -> None:
        self._asked: dict[Traced, list[_Asked]] = {}

    def value(self, spec: Node, name: str, *, key: str = "value", lead: str = "") -> Traced:
        """`name` is what to ask for if `spec` has no value. `lead` goes before one that the user gives whole."""
        template, variables = text_of(spec, key), field(spec, "variables")
        parts: list[Traced | tuple[str, Node]] = [(name, spec)]
        if template:
            defined, parts, position = variables.members if variables else {}, [], 0
            for match in _VARIABLE.finditer(template.text):
                if match[1] in defined:
                    parts += [template[position : match.start()], (match[1], defined[match[1]])]
                    position = match.end()
            parts = [part for part in (*parts, template[position:]) if isinstance(part, tuple) or part.text]
            refuse_too_many(parts, spec.start)
        pieces = [Traced.made_up(lead, spec.start)] if len(parts) == 1 and isinstance(parts[0], tuple) else []
        asked, length = [], len(lead) * len(pieces)
        for part in parts:
            piece = part if isinstance(part, Traced) else _stand_in(*part)
            if isinstance(part, tuple) and text_of(part[1], "value") is None:
                asked.append(_Asked(*part, spec, (length, length + len(piece))))
            pieces.append(piece)
            length += len(piece)
            if length > MAX_FORM:
                raise LimitError(TOO_LONG, spec.start)
        value = joined(pieces).at((template or text_of(spec, "name") or pieces[-1]).span)
        self._asked[value] = asked
        return value

    def needs(self, entry: Node) -> list[Need]:
        return [_need(asked, leaf) for leaf in leaves(entry) for asked in self._asked.get(leaf.trace, ())]


def _stand_in(name: str, spec: Node) -> Traced:
    given = text_of(spec, "value") or text_of(spec, "default")
    if given:
        return given
    return Traced.made_up(f"YOUR_{variable_name(name)[:_LONGEST_NAME].removeprefix('YOUR_')}_HERE", spec.start)


def _need(asked: _Asked, node: Node) -> Need:
    specs: Sequence[Node] = asked.spec, asked.whole
    description = next((text.text for spec in specs if (text := text_of(spec, "description"))), "")
    listed, default = field(asked.spec, "choices"), text_of(asked.spec, "default")
    choices = tuple(choice.text for choice in map(trace_of, listed.items if listed else ()) if choice)
    is_secret = any(is_set(spec, "isSecret") for spec in specs)
    return Need(asked.name, description, is_secret, choices, default.text if default else None, node, asked.span)
