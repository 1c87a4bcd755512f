"""Writes one server's strings in the target's variable notation."""

from __future__ import annotations

from typing import NamedTuple

from mcpconf.base.messages import Message, _
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import shortened
from mcpconf.base.references import ENVIRONMENT_FORMS, Form, Reference, find_references
from mcpconf.clients.model import Client, ConfigFile, Dialect
from mcpconf.clients.roles import Role
from mcpconf.clients.variables import Declaration
from mcpconf.edits.convert.portable import Loss, Portable
from mcpconf.edits.convert.texts import Text, VariableUse
from mcpconf.masking.pieces import Kept
from mcpconf.model.reference_notation import home_reference, respell
from mcpconf.syntax.tree import Edit, apply_edits


class Target(NamedTuple):
    client: Client
    file: ConfigFile
    os: str | None


def harmless(text: str) -> str:
    """A piece of a value, as a loss may name it."""
    kept = Kept(text)
    kept.value(0, len(text))
    return shortened(apply_edits(text, [Edit(*span, MASK) for span in kept.hidden()]), 60)


class Notation:
    def __init__(self, portable: Portable, target: Target) -> None:
        self._portable = portable
        self._source = portable.source.dialect.variables
        self._target = target
        self._app = target.client.title
        # The variables that the written strings refer to.
        self.names_used: dict[str, None] = {}
        # By name, what the file has to declare beside its root key.
        self.declarations: dict[str, Declaration] = {}
        # The references that nothing will expand or ask for.
        self.unmet: list[Reference] = []
        self.has_lost = False

    def write(self, text: Text, role: Role, dialect: Dialect) -> str:
        is_unchanged = dialect.variables is self._source and not text.forwarded and not text.is_filled
        written = "".join(
            self._literal(piece, text, role, dialect, quietly=is_unchanged)
            if isinstance(piece, str)
            else self._variable(piece, text, role, dialect)
            for piece in text.pieces
        )
        return text.value if is_unchanged else self._with_home(text, written, role, dialect)

    def by_name(self, text: Text, name: str, variable: VariableUse) -> None:
        """Tell what changes where the target takes the variable `name` in place of a reference."""
        reference = variable.reference
        if reference.form is Form.INPUT:
            self.unmet.append(reference)
        if name != reference.name or reference.form in (Form.INPUT, Form.SECRETS) or reference.default is not None:
            message = _(
                "{old} is now passed on by name: set the variable {name} for the app.",
                old=harmless(variable.written),
                name=harmless(Form.BRACES.spell(name)),
            )
            self.lose(text, message)
        elif variable.standing == "meant":
            self.lose(
                text, _("{old} was plain text before, and now stands for a variable.", old=harmless(variable.written))
            )
        self._lookup_changes(text, name, self._target.file.dialect)

    def lose(self, text: Text, message: Message, *, is_respelling: bool = False) -> None:
        self.has_lost = True
        roles = self._portable.source.roles
        holder = roles.get("forwarded_env") if text.forwarded else roles.get("args") or roles.get("command")
        member = text.node if text.node.key else holder
        self._portable.losses.append(Loss(self._portable.source, member, message, is_respelling))

    def _literal(self, piece: str, text: Text, role: Role, dialect: Dialect, *, quietly: bool) -> str:
        variables = dialect.variables
        protected = variables.protect(piece, role)
        if (
            quietly
            or not variables.known
            or not any(variables.expands(*one[:2], role) for one in find_references(protected))
        ):
            return protected
        names: dict[str, Message | str] = {"client": self._app, "value": harmless(piece)}
        if protected == piece:
            message = _(
                "{client} takes a part of {value} for a variable, and has no way to keep it as text here.", **names
            )
        else:
            message = _(
                "{client} keeps the dollar sign in {value} only while no variable has the name after it.", **names
            )
        self.lose(text, message)
        return protected

    def _variable(self, variable: VariableUse, text: Text, role: Role, dialect: Dialect) -> str:
        reference, written, standing = variable
        variables, old = dialect.variables, harmless(written)
        if standing == "downstream":
            return written
        if reference.form in (Form.INPUT, Form.SECRETS) and variables.expands(Form.INPUT, reference.name, role):
            prompt = Form.INPUT.spell(reference.name)
            if needed := variables.declaration_of(Form.INPUT, reference.name):
                self.declarations[reference.name] = needed
            if prompt != written:
                self.lose(
                    text,
                    _("{old} is now {new}: {client} will ask for it.", old=old, new=harmless(prompt), client=self._app),
                )
            return prompt
        is_unchanged = variables is self._source and not text.forwarded and not text.is_filled
        new = written if is_unchanged and standing != "meant" else respell(reference, dialect, role, self._target.os)
        if new is None and reference.default is not None:
            self.lose(
                text,
                _("{old} is now its default value, as {client} expands no variable here.", old=old, client=self._app),
            )
            return reference.default
        if new is None or reference.form is Form.INPUT:
            self.unmet.append(reference)
        if new is None:
            self.lose(text, _("{client} does not expand {old}. Replace it with the value.", client=self._app, old=old))
            return written
        found = find_references(new)
        self.names_used |= {made.name: None for made in found}
        if not is_unchanged and (caveat := self._caveat(variable, new, text, dialect)):
            self.lose(text, caveat)
        return new

    def _caveat(self, variable: VariableUse, spelling: str, text: Text, dialect: Dialect) -> Message | None:
        before, after = variable.reference, next(iter(find_references(spelling)), None)
        old, new = harmless(variable.written), harmless(spelling)
        if before.form is Form.INPUT:
            return _("{old} is now {new}. Nothing will ask for its value, so set that variable.", old=old, new=new)
        if (
            after is None
            or after.name != before.name
            or (after.form in ENVIRONMENT_FORMS) != (before.form in ENVIRONMENT_FORMS)
        ):
            return _("{old} is now {new}, the nearest thing that {client} has.", old=old, new=new, client=self._app)
        if before.default is not None and after.default is None:
            return _("{old} is now {new}, without its default value.", old=old, new=new)
        if variable.standing == "meant":
            return _("{old} was plain text before, and now stands for a variable.", old=old)
        if not dialect.variables.known and not self._target.client.is_generic:
            return _("Whether {client} expands {new} is not known.", client=self._app, new=new)
        if (before.form is Form.SECRETS) != (after.form is Form.SECRETS):
            return _(
                "{old} is now {new}, which is looked up in another place: check where it is set.", old=old, new=new
            )
        self._lookup_changes(text, before.name, dialect)
        return None

    def _lookup_changes(self, text: Text, name: str, dialect: Dialect) -> None:
        """A client that has its variables declared in the entry seeks them in capitals, and in its own store."""
        before, after = (
            (needed := variables.declaration_of(Form.BRACES, name)) is not None and needed.in_entry
            for variables in (self._source, dialect.variables)
        )
        shown = harmless(Form.BRACES.spell(name))
        if before and not after:
            self.lose(
                text, _("The first app may keep {name} in its own secret store. Set it as a variable.", name=shown)
            )
        elif after and not before and name != name.upper():
            self.lose(text, _("{client} looks for {name} under that name in capitals.", client=self._app, name=shown))

    def _with_home(self, text: Text, value: str, role: Role, dialect: Dialect) -> str:
        before, after = self._source.expands_tilde(role) or text.is_filled, dialect.variables.expands_tilde(role)
        if before == after or not (value == "~" or value.startswith(("~/", "~\\"))):
            return value
        if after:
            self.lose(
                text, _("{client} turns {old} into a path in your home folder.", client=self._app, old=harmless(value))
            )
            return value
        home = home_reference(dialect.variables, role, self._target.os) if dialect.variables.known else None
        if home is None:
            self.lose(
                text,
                _("{client} is not known to expand {old}. Write the full path.", client=self._app, old=harmless(value)),
            )
            return value
        self.lose(
            text,
            _("{old} is now {new}, the nearest thing that {client} has.", old="~", new=home, client=self._app),
            is_respelling=True,
        )
        return home + value[1:]
