"""What a client expands in a server's strings, and what that asks of whoever writes them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from mcpconf.base.messages import Message
from mcpconf.base.records import Record
from mcpconf.base.references import Form, Reference, deliberate_references
from mcpconf.clients.roles import VALUE_ROLES, Role
from mcpconf.syntax.tree import Node


class Declaration(NamedTuple):
    """An item that the list `key` must hold for a reference to work."""

    key: str
    name: str
    item: Any
    # The list is a field of the server. Otherwise it stands beside the root key.
    in_entry: bool


class Variables(Record, frozen=True):
    # The first form is the one that mcpconf writes.
    forms: tuple[Form, ...] = (Form.BRACES, Form.DEFAULT)
    places: tuple[Role, ...] = VALUE_ROLES
    # False: nothing is known against any notation, so none is flagged.
    known: bool = False
    # Values that the app supplies itself, such as the project's folder. A colon at the end takes an argument.
    editor_names: frozenset[str] = frozenset()
    caveat: Message | None = None
    # Files of NAME=VALUE lines that it takes variables from too. A relative one is in the project.
    files: tuple[str, ...] = ()

    expands_tilde: Callable[[Role], bool] = lambda place: False
    # Literal text, written so that the client leaves it alone, as far as the client has a way.
    protect: Callable[[str, Role], str] = lambda text, place: text
    # The way back: the pieces of a string. Every second one was protected, and is given as its literal text.
    unprotect: Callable[[str, Role], list[str]] = lambda text, place: [text]
    # What a reference needs elsewhere in the file.
    declaration: Callable[[Reference], Declaration | None] = lambda reference: None
    # By name, the items that a file has declared, given the object that holds its root key.
    declared: Callable[[Node], Mapping[str, Node]] = lambda parent: {}

    def expands(self, form: Form, name: str, place: Role) -> bool:
        if form in (Form.EDITOR, Form.BRACES) and "".join(name.partition(":")[:2]) in self.editor_names:
            return place in self.places
        return place in self.places and form in self.forms

    def expanded_in(self, text: str, place: Role) -> Iterator[Reference]:
        return (found for found in deliberate_references(text) if self.expands(found.form, found.name, place))

    def declaration_of(self, form: Form, name: str) -> Declaration | None:
        return self.declaration(Reference(form, name, 0, 0))


NO_VARIABLES = Variables(forms=(), known=True)
