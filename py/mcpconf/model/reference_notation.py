"""Names a variable, and writes a reference to it in a client's notation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from mcpconf.base.references import ENVIRONMENT_FORMS, Form, Reference, find_references, variable_name
from mcpconf.clients.model import Dialect
from mcpconf.clients.roles import NAMING_ROLES, Role
from mcpconf.clients.variables import Variables
from mcpconf.model.servers import Server

_FILE_FORMS = (Form.FILE, Form.CURLY_FILE)
_OF_ANY_SERVER = frozenset({"MCP", "SERVER"})
# The words of a name that could be any service's.
_COMMON_WORDS = _OF_ANY_SERVER | {
    *("X", "API", "APP", "KEY", "APIKEY", "TOKEN", "SECRET", "PASSWORD", "PASS", "PAT", "AUTH", "AUTHORIZATION"),
    *("ACCESS", "BEARER", "CLIENT", "PERSONAL", "PRIVATE", "HEADER", "VALUE", "CREDENTIALS", "MY", "YOUR"),
}


def named_after(server: str, label: str) -> str:
    """Name a variable after its server and its label, with no word twice."""
    own = [word for word in variable_name(server[:40]).split("_") if word not in _OF_ANY_SERVER] or ["MCP"]
    words = variable_name(label).split("_")
    if any(words[start : start + len(own)] == own for start in range(len(words))):
        return "_".join(words)
    return variable_name("_".join([*(word for word in own if word not in words), *words]))


def is_common_name(name: str) -> bool:
    """Whether a name, such as API_KEY, says nothing of whose value it holds."""
    return _COMMON_WORDS.issuperset(variable_name(name).split("_"))


def variables_of(server: Server) -> Iterator[str]:
    """Find the names of the variables and prompts that an entry refers to, or has passed on."""
    for inner in server.node.walk():
        yield from (found.name for found in find_references(inner.text or ""))
    for role in NAMING_ROLES:
        if role in server.roles:
            yield from (inner.value for inner in server.roles[role].walk() if inner.text)


class VariableNames:
    """Hands out one name for each value, and none that is taken. Prompts and variables share their names."""

    def __init__(self, taken: Mapping[str, str | None]) -> None:
        """Start giving out names. `taken` has the names in use, each with its value where that is known."""
        self.values = {_compared(name): value for name, value in taken.items()}
        self._numbers: Counter[str] = Counter()

    def is_taken(self, name: str) -> bool:
        return _compared(name) in self.values

    def claim(self, name: str, value: str) -> bool:
        return self.values.setdefault(_compared(name), value) == value

    def first_free(self, names: Sequence[str], value: str) -> str:
        """Claim the first name that is free or has this value already, or else the last with a number."""
        for name in names:
            if self.claim(name, value):
                return name
        self._numbers[name] += 1
        while not self.claim(numbered := f"{name}_{self._numbers[name] + 1}", value):
            self._numbers[name] += 1
        return numbered


def _compared(name: str) -> str:
    return name.upper() if name.isupper() and name.isidentifier() else variable_name(name)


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
