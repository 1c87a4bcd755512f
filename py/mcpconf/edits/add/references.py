"""Keeps the variables of new servers apart from those of the user's file, so that no server gets another's key."""

from __future__ import annotations

from collections.abc import Iterable

from mcpconf.base.hints import is_secret_name
from mcpconf.base.references import ENVIRONMENT_FORMS, Form
from mcpconf.clients.model import Dialect
from mcpconf.clients.roles import Role
from mcpconf.edits.convert.texts import VariableUse
from mcpconf.model.reference_notation import VariableNames, is_common_name, named_after, reference_to


class References:
    """Names the references that are written into one file."""

    def __init__(self, dialect: Dialect, in_file: Iterable[str], in_snippet: Iterable[str], *, is_own: bool) -> None:
        """With `is_own` the snippet is the user's own config, whose variables are theirs to share."""
        self._dialect = dialect
        self._is_own = is_own
        self._in_file = VariableNames(dict.fromkeys(in_file))
        self._names = VariableNames({**self._in_file.values, **dict.fromkeys(in_snippet)})
        # By the new name of a snippet's variable, the old one.
        self.renamed: dict[str, str] = {}

    def for_need(self, need: str, label: str, server: str, role: Role, key: str | None) -> str | None:
        """Make the reference that keeps a need's value out of the file. `key` is the setting that it is all of."""
        variables = self._dialect.variables
        if not variables.known:
            return None
        if variables.expands(Form.INPUT, need, role):
            return Form.INPUT.spell(_as_prompt(self._names.first_free([named_after(server, label)], need)))
        if reference_to(need, variables, role):
            return reference_to(self._names.first_free([named_after(server, label)], need), variables, role)
        if key and role == "headers" and self._dialect.field_for("bearer_variable"):
            return Form.BRACES.spell(self._names.first_free([named_after(server, label)], need))
        # A variable that is passed on by name cannot be given another.
        is_passed_on = role == "env" and self._dialect.field_for("forwarded_env")
        return Form.BRACES.spell(key) if key and is_passed_on and self._is_free(key, need) else None

    def _is_free(self, key: str, need: str) -> bool:
        return not self._in_file.is_taken(key) and (key == need or self._names.claim(key, need))

    def kept_apart(self, variable: VariableUse, server: str, role: Role) -> VariableUse:
        """Rename a snippet's prompt, or its key of a common name, where the file uses that name for something else."""
        old = variable.reference
        is_key = old.form in ENVIRONMENT_FORMS and is_secret_name(old.name) and is_common_name(old.name)
        can_be_renamed = role != "env" or reference_to(old.name, self._dialect.variables, role)
        if not (old.form is Form.INPUT or (is_key and not self._is_own)):
            return variable
        if not (can_be_renamed and self._in_file.is_taken(old.name)):
            return variable
        name = self._renaming(old.name, server)
        name = _as_prompt(name) if old.form is Form.INPUT else name
        self.renamed[name] = old.name
        return variable._replace(reference=old._replace(name=name), written=old.form.spell(name, old.default))

    def _renaming(self, old: str, server: str) -> str:
        """Servers that shared a variable in the snippet go on sharing it."""
        earlier = next((new for new, known in self.renamed.items() if known == old), None)
        return earlier or self._names.first_free([named_after(server, old)], f"${old}")


def _as_prompt(name: str) -> str:
    return name.lower().replace("_", "-")
