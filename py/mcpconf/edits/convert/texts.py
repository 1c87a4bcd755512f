"""A string of a server, cut into what is literal and what stands for something else."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from mcpconf.base.references import Form, Reference, find_references, is_deliberate
from mcpconf.clients.roles import Role
from mcpconf.masking.names import ends_as_a_name
from mcpconf.model.expansion import expanded_downstream
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import Node


class VariableUse(NamedTuple):
    reference: Reference
    written: str
    # "meant" is one that the first app did not expand. "downstream" is for a shell or mcp-remote, not for the app.
    standing: Literal["expanded", "meant", "downstream"]


class Text(NamedTuple):
    """`value` is in the first app's notation. A `forwarded` one stands for a variable that was given by name."""

    value: str
    node: Node
    pieces: tuple[str | VariableUse, ...]
    forwarded: bool = False
    # The user has put a value into it, so `value` no longer says what it is.
    is_filled: bool = False

    def sole_variable(self, prefix: str = "") -> VariableUse | None:
        *before, last = self.pieces or ("",)
        is_sole = isinstance(last, VariableUse) and before == ([prefix] if prefix else [])
        return last if is_sole and isinstance(last, VariableUse) and last.standing != "downstream" else None


def literal_text(value: str, node: Node) -> Text:
    return Text(value, node, (value,) if value else ())


def forwarded_text(name: str, node: Node, prefix: str = "") -> Text:
    written = Form.BRACES.spell(name)
    variable = VariableUse(Reference(Form.BRACES, name, len(prefix), len(prefix + written)), written, "expanded")
    return Text(prefix + written, node, (prefix, variable) if prefix else (variable,), forwarded=True)


def cut_text(server: Server, role: Role, node: Node, value: str) -> Text:
    pieces: list[str | VariableUse] = []
    for index, part in enumerate(server.dialect.variables.unprotect(value, role)):
        position = 0
        for found in () if index % 2 else find_references(part):
            if standing := _standing(server, role, node, found, part):
                pieces += [part[position : found.start], VariableUse(found, part[found.start : found.end], standing)]
                position = found.end
        pieces.append(part[position:])
    return Text(value, node, joined(pieces))


def joined(pieces: Iterable[str | VariableUse]) -> tuple[str | VariableUse, ...]:
    """With neighbouring literals as one, and no empty one."""
    runs = groupby(filter(None, pieces), key=lambda piece: isinstance(piece, str))
    return tuple(piece for is_literal, run in runs for piece in (["".join(map(str, run))] if is_literal else run))


def _standing(
    server: Server, role: Role, node: Node, found: Reference, text: str
) -> Literal["expanded", "meant", "downstream"] | None:
    """None for what only looks like a reference, such as a password that starts with a dollar sign."""
    variables, is_loose = server.dialect.variables, found.form in (Form.BARE, Form.PERCENT)
    expanded = variables.known and variables.expands(found.form, found.name, role)
    is_for_another = found.form in expanded_downstream(server, role, node)
    if is_for_another and (node in server.script_nodes or node in server.relayed_header_nodes):
        # A shell leaves alone what stands in single quotes.
        return "expanded" if expanded and text.count("'", 0, found.start) % 2 else "downstream"
    if expanded or is_for_another:
        return "expanded" if not is_loose or found.name.isupper() else None
    if not is_deliberate(found, text) or (is_loose and not ends_as_a_name(found.name)):
        return None
    return "meant" if variables.known else "expanded"
