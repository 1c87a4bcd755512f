"""Carries one server's strings from the source client's variable notation to the target's."""

from __future__ import annotations

from mcpconf.base.messages import Message, _
from mcpconf.base.references import Form, Reference, deliberate_references, find_references, is_deliberate, substituted
from mcpconf.clients.expanding import Declaration
from mcpconf.clients.model import Client, Dialect
from mcpconf.clients.roles import Role
from mcpconf.config.expansion import expanded_downstream
from mcpconf.config.respelling import home_reference, respell
from mcpconf.operations.conversion.portable import Portable, Text


class Notation:
    def __init__(
        self, portable: Portable, target: Client, os: str | None, declarations: dict[str, Declaration]
    ) -> None:
        self._portable = portable
        self._source = portable.source.dialect
        self._target = target
        self._os = os
        # By name, what the converted file has to declare beside its root key.
        self._declarations = declarations
        self.names_used: dict[str, None] = {}

    def write(self, text: Text, role: Role, dialect: Dialect) -> str:
        written = []
        for index, piece in enumerate(self._source.variables.unprotect(text.value, role)):
            # What was protected stays out of the search for references.
            if index % 2 == 0:
                written.append(self._respelt(text._replace(value=piece), role, dialect))
                continue
            written.append(dialect.variables.protect(piece, role))
            if written[-1] == piece:
                self.lose(text, _("A protected dollar sign is now a plain one."))
        value = "".join(written)
        return self._with_home(text, value, role, dialect)

    def is_plain_reference(self, text: Text, role: Role) -> bool:
        """Whether its one reference would be written just so on the way back."""
        variables = self._source.variables
        return text.forwarded or (
            role in variables.places and deliberate_references(text.value)[0].form in variables.forms[:1]
        )

    def lose(self, text: Text, message: Message) -> None:
        self._portable.lose(text.node if text.node.key else self._portable.source.roles.get("args"), message)

    def _respelt(self, text: Text, role: Role, dialect: Dialect) -> str:
        downstream = expanded_downstream(self._portable.source, role, text.node)
        replacements = []
        for reference in find_references(text.value):
            written = text.value[reference.start : reference.end]
            if not is_deliberate(reference, text.value):
                replacements.append((reference, dialect.variables.protect(written, role)))
            elif reference.form not in downstream:
                spelling, loss = self._reference(reference, written, text, role, dialect)
                replacements.append((reference, spelling))
                if loss or (
                    spelling != written and any(found.form in downstream for found in find_references(spelling))
                ):
                    self.lose(text, loss or _("A variable reference was rewritten in the nearest notation."))
        return substituted(text.value, replacements)

    def _reference(
        self, reference: Reference, written: str, text: Text, role: Role, dialect: Dialect
    ) -> tuple[str, Message | None]:
        client, form, variables = self._target.name, reference.form, dialect.variables
        if form in (Form.INPUT, Form.SECRETS) and Form.INPUT in variables.forms:
            if needed := variables.declaration_of(Form.INPUT, reference.name):
                self._declarations[needed.name] = needed
            return Form.INPUT.spell(reference.name), None if dialect is self._source else _(
                "{client} will ask for this value.", client=client
            )
        if dialect is self._source and not text.forwarded:
            self.names_used[reference.name] = None
            return written, None
        spelling = respell(reference, dialect, role, self._os)
        if spelling is None and reference.default is not None:
            return reference.default, _(
                "{client} expands no variable here, so the default value was written.", client=client
            )
        if spelling is None:
            return written, _("{client} does not expand this reference. Replace it with the value.", client=client)
        found = find_references(spelling)
        self.names_used |= {new.name: None for new in found}
        return spelling, self._caveat(reference, found, written, text, role, dialect)

    def _caveat(
        self, old: Reference, new: list[Reference], written: str, text: Text, role: Role, dialect: Dialect
    ) -> Message | None:
        source = self._source.variables
        if old.form is Form.INPUT:
            return _("Nothing will ask for this value: set the variable that it now names.")
        if old.default is not None and new[0].default is None:
            return _("A variable's default value was dropped.")
        if not (text.forwarded or not source.known or source.expands(old.form, old.name, role)):
            return _("This reference was plain text before, and now stands for a variable.")
        if not dialect.variables.known and not self._target.is_generic:
            return _("Whether {client} expands this reference is not known.", client=self._target.name)
        if new and (old.form is Form.SECRETS) != (new[0].form is Form.SECRETS):
            return _("The variable is now looked up in another place: check where it is set.")
        if not text.forwarded and not (new and respell(new[0], self._source, role, self._os) == written):
            return _("A variable reference was rewritten in the nearest notation.")
        return None

    def _with_home(self, text: Text, value: str, role: Role, dialect: Dialect) -> str:
        before, after = self._source.variables.expands_tilde(role), dialect.variables.expands_tilde(role)
        if before == after or not (value == "~" or value.startswith(("~/", "~\\"))):
            return value
        if after:
            self.lose(text, _("{client} turns ~ into your home folder here.", client=self._target.name))
            return value
        self.lose(text, _("{client} is not known to expand ~, so check this path.", client=self._target.name))
        return (home_reference(dialect.variables, role, self._os) or "~") + value[1:]
