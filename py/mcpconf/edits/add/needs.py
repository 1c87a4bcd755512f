"""The values that a snippet leaves for its reader to fill in, and filling them in."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from pathlib import PureWindowsPath
from typing import TypedDict

from mcpconf.base.hints import Hint, hint_of, is_secret_name
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK, has_placeholder, placeholder_spans, repeats_its_name
from mcpconf.base.printable import printable, shortened
from mcpconf.base.references import Form, Reference, find_references, variable_name
from mcpconf.clients.roles import Role
from mcpconf.clients.variables import Declaration
from mcpconf.edits.convert.notation import Target, harmless
from mcpconf.edits.convert.portable import Portable, inherited_names
from mcpconf.edits.convert.texts import Text, VariableUse, joined, literal_text
from mcpconf.inputs.model import Need, Reading
from mcpconf.model.reference_notation import reference_to
from mcpconf.secrets.hits import AUTH_SCHEME
from mcpconf.syntax.tree import Node, Span

_SEPARATORS = "=:,?&@ \"'"
_NAMED = regex(r"-{0,2}(?P<name>[A-Za-z_][\w-]{0,63}+)(?:=|:(?![/\\]) ?)")
_IDLE_WORDS = regex(
    r"(?i)(?<![a-z])(?:your|my|the|here|goes|absolute|full|replace|change|insert|with|me|to|x{3,})(?![a-z])"
)


class NeedRecord(TypedDict):
    name: str
    server: str
    description: str | None
    # What the snippet has in its place.
    example: str | None
    secret: bool
    # False for a variable that the app can look up itself.
    required: bool
    choices: list[str]
    default: str | None
    # What to give as the value to keep a secret out of the file, if the app has a way.
    reference: str | None


class Filler:
    """Finds what is to be filled in, server by server, and puts in the values that it has."""

    def __init__(
        self, values: Mapping[str, str], target: Target, prompts: Mapping[str, Node], reading: Reading | None
    ) -> None:
        self.fields: dict[str, NeedRecord] = {}
        self.used: set[str] = set()
        self._values = values
        self._target = target
        self._prompts = prompts
        self._reading = reading
        self._asked: defaultdict[Node, list[Need]] = defaultdict(list)
        for need in reading.needs if reading else ():
            self._asked[need.node].append(need)
        self._server = ""
        self._blanks: dict[tuple[str, str], str] = {}
        self._counts: Counter[str] = Counter()

    def fill(self, portable: Portable, server: str) -> None:
        self._server = server
        before = ["", *(word.value for word in portable.words)]
        portable.words = [
            self._filled(word, "args", option if option.startswith("--") and "=" not in option else "")
            for option, word in zip(before, portable.words, strict=False)
        ]
        for role, texts in portable.maps.items():
            portable.maps[role] = {name: self._setting(text, role, name) for name, text in texts.items()}
        portable.texts = {role: self._filled(text, role, "") for role, text in portable.texts.items()}
        for name in inherited_names(portable):
            if name in self._values and name not in portable.maps["env"]:
                blank = literal_text("", portable.source.node)
                portable.maps["env"][name] = self._with(blank, [self._given(name, "env")])

    def described(self, needed: Declaration) -> Declaration:
        """A prompt that the app will show says what the snippet said of the value."""
        field = self.fields.get(variable_name(needed.name))
        if field is None or not isinstance(needed.item, dict):
            return needed
        said = {"description": field["description"] or field["name"], "password": field["secret"]}
        return needed._replace(item={key: said.get(key, value) for key, value in needed.item.items()})

    def require(self, references: Iterable[Reference]) -> None:
        for reference in references:
            name = variable_name(reference.name) if not reference.name.isupper() else reference.name
            self.fields.setdefault(name, self._field(name, "env", None))["required"] = True

    def _setting(self, text: Text, role: Role, key: str) -> Text:
        """Any variable or header may be given a value by its name."""
        name = key if role == "env" else "TOKEN" if key.lower() == "authorization" else variable_name(key)
        is_blank = (
            text.value.strip() == "..." or (not text.value and is_secret_name(key)) or repeats_its_name(key, text.value)
        )
        if is_blank and text.node not in self._asked:
            return self._with(text, [self._blank(name, text.value, role)])
        filled = self._filled(text, role, name)
        if key in self._values and key not in self.used and key not in self.fields:
            scheme = AUTH_SCHEME.match(text.value) if role == "headers" else None
            return self._with(text, [scheme[0] if scheme else "", self._given(key, role)])
        return filled

    def _filled(self, text: Text, role: Role, label: str) -> Text:
        if text.node in self._asked and text.value == text.node.value:
            return self._with(text, self._as_the_author_asks(text, role))
        if self._reading and self._reading.kind in ("command", "launch"):
            text = self._as_the_shell_reads(text, role, self._reading.expanded.get(text.node, ()))
        pieces: list[str | VariableUse] = []
        for piece in text.pieces:
            pieces += self._literal(piece, role, label) if isinstance(piece, str) else [self._variable(piece, role)]
        return self._with(text, pieces)

    def _as_the_author_asks(self, text: Text, role: Role) -> Iterator[str | VariableUse]:
        position = 0
        for need in sorted(self._asked[text.node], key=attrgetter("span")):
            name, (start, end) = _as_name(need.name), need.span
            field = self.fields.setdefault(name, self._field(name, role, None))
            field["description"] = shortened(need.description, 300) or None
            field["secret"], field["required"] = need.is_secret or field["secret"], need.default is None
            field["choices"], field["default"] = [*map(printable, need.choices)], need.default
            yield text.value[position:start]
            yield self._given(name, role) if name in self._values else text.value[start:end]
            position = end
        yield text.value[position:]

    def _as_the_shell_reads(self, text: Text, role: Role, expanded: Sequence[Span]) -> Text:
        """A file has no shell, so what one would have filled in must be a reference, or be asked for."""
        parts = [text.node.value[start:end] for start, end in expanded]
        pieces: list[str | VariableUse] = []
        for piece in text.pieces:
            if isinstance(piece, VariableUse) and piece.written in parts:
                pieces.append(piece._replace(standing="expanded"))
            elif isinstance(piece, VariableUse):
                is_quoted_text = piece.standing == "meant" and self._reading and self._reading.kind == "command"
                pieces.append(piece.written if is_quoted_text else piece)
            elif code := next((part for part in parts if part != "~" and part in piece), None):
                before, _code, after = piece.partition(code)
                pieces += [before, self._blank("FOLDER" if "pwd" in code.lower() else "VALUE", code, role), after]
            else:
                pieces.append(piece)
        filled = self._with(text, pieces)
        return filled._replace(is_filled=True) if parts else filled

    def _with(self, text: Text, pieces: Iterable[str | VariableUse]) -> Text:
        new = joined(pieces)
        if new == text.pieces:
            return text
        value = "".join(piece if isinstance(piece, str) else piece.written for piece in new)
        return text._replace(value=value, pieces=new, forwarded=False, is_filled=True)

    def _literal(self, text: str, role: Role, label: str) -> Iterator[str | VariableUse]:
        position = 0
        for start, end in placeholder_spans(text) if has_placeholder(text) else ():
            if start < position:
                continue
            start, end = _whole_value(text, start, end)
            named = _NAMED.match(text) if role == "args" else None
            own = named["name"] if named and named.end() <= start else label
            own = "TOKEN" if own.lower() == "authorization" else own
            is_part = "://" in text[:start]
            yield text[position:start]
            yield self._blank(
                _name_from(text[start:end]) if is_part or not own else _as_name(own), text[start:end], role
            )
            position = end
        yield text[position:]

    def _blank(self, name: str, example: str, role: Role) -> str | VariableUse:
        """Two different placeholders get two names."""
        if (name, example) not in self._blanks:
            self._counts[name] += 1
            self._blanks[name, example] = name if self._counts[name] == 1 else f"{name}_{self._counts[name]}"
        name = self._blanks[name, example]
        self.fields.setdefault(name, self._field(name, role, example))["required"] = True
        return self._given(name, role) if name in self._values else example

    def _variable(self, variable: VariableUse, role: Role) -> str | VariableUse:
        reference = variable.reference
        if variable.standing == "downstream":
            return variable
        name = reference.name if reference.name.isupper() else variable_name(reference.name)
        field = self._field(name, role, None)
        if prompt := self._prompts.get(reference.name):
            data = prompt.data()
            field["description"] = (
                shortened(data["description"], 300) if isinstance(data.get("description"), str) else None
            )
            field["secret"] = field["secret"] or data.get("password") is True
        if reference.form is Form.INPUT or field["secret"] or name in self._values:
            self.fields.setdefault(name, field)
        return self._given(name, role) if name in self._values else variable

    def _given(self, name: str, role: Role) -> str | VariableUse:
        """A value that is just a reference, in any app's notation, stays one. Any other is literal."""
        self.used.add(name)
        value = self._values[name]
        found = find_references(value)
        if len(found) == 1 and (found[0].start, found[0].end) == (0, len(value)) and "{" in value:
            return VariableUse(found[0], value, "expanded")
        return value

    def _field(self, name: str, role: Role, example: str | None) -> NeedRecord:
        secret = hint_of(name) in (Hint.SECRET, Hint.DOUBTFUL)
        return {
            "name": name,
            "server": self._server,
            "description": None,
            "example": harmless(example) if example else None,
            "secret": secret,
            "required": False,
            "choices": [],
            "default": None,
            "reference": self._reference(name, role),
        }

    def _reference(self, name: str, role: Role) -> str | None:
        dialect = self._target.file.dialect
        if not dialect.variables.known:
            return None
        if dialect.variables.expands(Form.INPUT, name, role):
            return Form.INPUT.spell(name.lower().replace("_", "-"))
        by_name = dialect.field_for("forwarded_env" if role == "env" else "bearer_variable")
        has_field = by_name and role in ("env", "headers")
        return reference_to(name, dialect.variables, role) or (Form.BRACES.spell(name) if has_field else None)


def _whole_value(text: str, start: int, end: int) -> Span:
    """A placeholder stands for the whole path or word that it is part of."""
    stops = _SEPARATORS + "/" * ("://" in text[:start])
    if text[start] == "<" and "/" not in text[:start] + text[end:] and "\\" not in text:
        return start, end
    while start and (text[start - 1] not in stops or text[start - 1 : start + 1] == ":\\"):
        start -= 1
    while end < len(text) and text[end] not in stops:
        end += 1
    return start, end


def _as_name(label: str) -> str:
    return label if label.isupper() and label.isidentifier() else variable_name(label)


def _name_from(placeholder: str) -> str:
    if "/" in placeholder or "\\" in placeholder:
        return "FILE" if PureWindowsPath(placeholder).suffix else "FOLDER"
    words = _IDLE_WORDS.sub(" ", placeholder)
    return variable_name(words) if any(map(str.isalpha, words)) and MASK not in harmless(placeholder) else "VALUE"
