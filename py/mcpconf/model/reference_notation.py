"""Writes a variable reference in the notation of another client. Repair and conversion share this."""

from __future__ import annotations

from mcpconf.base.references import ENVIRONMENT_FORMS, Form, Reference, variable_name
from mcpconf.clients.model import Dialect
from mcpconf.clients.roles import Role
from mcpconf.clients.variables import Variables

_FILE_FORMS = (Form.FILE, Form.CURLY_FILE)


def reference_to(name: str, variables: Variables, place: Role) -> str | None:
    form = next((form for form in variables.forms if form in ENVIRONMENT_FORMS), None)
    return form.spell(name) if form and place in variables.places else None


def home_reference(variables: Variables, place: Role, os: str | None) -> str | None:
    if variables.expands(Form.EDITOR, "userHome", place):
        return Form.EDITOR.spell("userHome")
    if Form.SECRETS in variables.forms or variables.declaration_of(Form.BRACES, "HOME"):
        return None
    return reference_to("USERPROFILE" if os == "windows" else "HOME", variables, place)


def respell(reference: Reference, dialect: Dialect, place: Role, os: str | None) -> str | None:
    """The nearest thing that `dialect` expands, if there is one."""
    variables, form, name = dialect.variables, reference.form, reference.name
    if form is Form.DEFAULT and variables.expands(form, name, place):
        return form.spell(name, reference.default)
    if form in ENVIRONMENT_FORMS:
        return reference_to(name if name.isidentifier() else variable_name(name), variables, place)
    if variables.expands(form, name, place) and form is not Form.INPUT:
        return form.spell(name)
    if form is Form.INPUT:
        return reference_to(variable_name(name), variables, place)
    if form in _FILE_FORMS:
        return next((other.spell(name) for other in _FILE_FORMS if variables.expands(other, name, place)), None)
    if form is Form.EDITOR and name == "userHome":
        return home_reference(variables, place, os)
    if form is Form.EDITOR and name in ("/", "pathSeparator"):
        return "\\" if os == "windows" else "/"
    if form is Form.EDITOR and name == "workspaceFolder" and dialect.start.working_folder == "project":
        return "." if place != "command" or reference.start == 0 else None
    return None
