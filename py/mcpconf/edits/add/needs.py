"""The values that a snippet leaves for its reader to fill in, and filling them in."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple, TypedDict

from mcpconf.base.addresses import parse_url, with_sample_values
from mcpconf.base.hints import Hint, hint_of, is_secret_name
from mcpconf.base.messages import Message, Translator
from mcpconf.base.placeholders import has_placeholder, repeats_its_name
from mcpconf.base.printable import printable, shortened
from mcpconf.base.references import ENVIRONMENT_FORMS, Form, Reference, find_references, variable_name
from mcpconf.clients.roles import Role
from mcpconf.clients.variables import Declaration
from mcpconf.edits.add.blanks import Reader, address_around, find_blanks, fitted
from mcpconf.edits.add.names import PROGRAM, SITE, as_name, is_folder, label_of, name_of_blank
from mcpconf.edits.add.references import References
from mcpconf.edits.convert.notation import harmless
from mcpconf.edits.convert.portable import Portable, inherited_names
from mcpconf.edits.convert.texts import Text, VariableUse, joined, literal_text
from mcpconf.inputs.model import Need, Reading
from mcpconf.secrets.hits import AUTH_SCHEME
from mcpconf.syntax.tree import Edit, Node

_READERS: Mapping[str, Reader] = {"cmd": "cmd", "powershell": "powershell", "pwsh": "powershell"}


class NeedRecord(TypedDict):
    name: str
    # The name in words.
    label: str
    server: str
    description: str | None
    # What the snippet has in its place.
    example: str | None
    secret: bool
    # False for a variable that the app can look up itself.
    required: bool
    # Whether an empty value leaves it out of the entry, as for a second folder.
    spare: bool
    # The variable that the entry reads, unless it is given a value.
    variable: str | None
    choices: list[str]
    default: str | None
    # What to give as the value to keep a secret out of the file, if the app has a way.
    reference: str | None


class _Part(NamedTuple):
    """A stretch of a text that takes a value: a blank, or a variable."""

    start: int
    end: int
    name: str
    variable: VariableUse | None = None


class _Slot(NamedTuple):
    """One text of a server. `key` is a variable's or a header's name, or a word's index."""

    role: Role
    key: str | int
    text: Text
    # The text with its variables as they are written. The parts are stretches of this.
    written: str
    parts: list[_Part]
    reader: Reader


class Filler:
    """Finds what is to be filled in, in every server, and then puts in the values that it is given."""

    def __init__(
        self, references: References, prompts: Mapping[str, Node], reading: Reading | None, say: Translator
    ) -> None:
        self.fields: dict[str, NeedRecord] = {}
        # What nothing asks for, but may be given.
        self.extras: dict[str, NeedRecord] = {}
        # By need, the placeholder that stands for it, unmasked.
        self.examples: dict[str, str] = {}
        self.used: set[str] = set()
        self._references = references
        self._prompts = prompts
        self._reading = reading
        self._say = say
        self._asked: defaultdict[Node, list[Need]] = defaultdict(list)
        for need in reading.needs if reading else ():
            self._asked[need.node].append(need)
        self._server = ""
        self._slots: dict[Portable, list[_Slot]] = {}
        self._tokens: dict[Portable, str] = {}
        self._names: dict[Hashable, str] = {}
        self._taken: set[str] = set()
        self._counts: Counter[str] = Counter()
        self._variables: dict[str, NeedRecord] = {}
        # By need, its server and what stands there while it has no value.
        self._unfilled: dict[str, tuple[Portable, str]] = {}

    def survey(self, portable: Portable, server: str) -> None:
        """Find a server's needs. `server` is its name, as it may be shown."""
        self._server = server
        options = ["", *(word.value if _is_option(word.value) else "" for word in portable.words)]
        slots = [
            self._slot(portable, "args", index, word, options[index] if options[index].startswith("--") else "")
            for index, word in enumerate(portable.words)
        ]
        for slot in slots[1:]:
            if _is_spare(slot, slots, options):
                self.fields[slot.parts[0].name]["spare"] = True
        for role, texts in portable.maps.items():
            slots += (self._slot(portable, role, key, text, key) for key, text in texts.items())
        slots += (self._slot(portable, role, role, text, "") for role, text in portable.texts.items())
        self._slots[portable] = slots
        if "url" in portable.texts and not any(key.lower() == "authorization" for key in portable.maps["headers"]):
            self._tokens[portable] = server

    def offer_tokens(self) -> None:
        """Let each address be given a token. It comes last, so that no need loses its name to one."""
        for portable, server in self._tokens.items():
            self._server = server
            name = self._tokens[portable] = self._name("TOKEN", portable)
            self.extras[name] = {**self._field(name, "TOKEN", "headers", "Authorization"), "spare": True}

    def _slot(self, portable: Portable, role: Role, key: str | int, text: Text, label: str) -> _Slot:
        if text.node in self._asked and text.value == text.node.value:
            slot = _Slot(role, key, text, text.value, [], None)
            slot.parts.extend(self._as_the_author_asks(slot))
            return slot
        expanded = self._expanded(text)
        text = self._as_the_shell_reads(text, expanded)
        slot = _Slot(role, key, text, "".join(map(_written, text.pieces)), [], _reader(portable, text))
        if role in portable.maps and _is_blank(str(key), slot.written):
            slot.parts.append(self._blank(slot, 0, len(slot.written), as_name(label)))
            return slot
        if (
            role == "url"
            and "://" not in slot.written
            and text.pieces == (slot.written,)
            and has_placeholder(slot.written)
        ):
            slot.parts.append(self._blank(slot, 0, len(slot.written), "URL"))
            return slot
        position = 0
        for piece in text.pieces:
            if isinstance(piece, VariableUse):
                slot.parts.append(self._variable(slot, piece, position))
            position += len(_written(piece))
        for code in expanded:
            if code != "~" and (start := slot.written.find(code)) >= 0 and _is_clear(slot, start, start + len(code)):
                name = "FOLDER" if "pwd" in code.lower() else as_name(label) if code == slot.written and label else ""
                slot.parts.append(self._blank(slot, start, start + len(code), name or "VALUE"))
        slot.parts.extend([*self._placeholders(slot, label)])
        slot.parts.sort(key=attrgetter("start"))
        return slot

    def _placeholders(self, slot: _Slot, label: str) -> Iterator[_Part]:
        text = slot.written
        # A blank ends where a variable starts.
        for start, end, *_rest in slot.parts:
            text = text[:start] + "=" * (end - start) + text[end:]
        for start, end in find_blanks(text, label, slot.reader, is_argument=slot.role == "args"):
            if _is_clear(slot, start, end):
                yield self._blank(slot, start, end, name_of_blank(slot.written, start, end, label))

    def _as_the_author_asks(self, slot: _Slot) -> Iterator[_Part]:
        for need in sorted(self._asked[slot.text.node], key=attrgetter("span")):
            name = self._name(as_name(need.name), need.name)
            if name not in self.fields:
                self.fields[name] = self._field(name, as_name(need.name), slot.role, _key_of(slot, *need.span))
            field = self.fields[name]
            field["description"] = shortened(need.description, 300) or None
            field["secret"], field["required"] = need.is_secret or field["secret"], need.default is None
            field["choices"], field["default"] = [*map(printable, need.choices)], need.default
            yield _Part(*need.span, name)

    def _expanded(self, text: Text) -> list[str]:
        spans = self._reading.expanded.get(text.node, ()) if self._reading else ()
        return [text.node.value[start:end] for start, end in spans]

    def _as_the_shell_reads(self, text: Text, expanded: Collection[str]) -> Text:
        """A file has no shell, so what one would have filled in must be a reference, or be asked for."""
        if self._reading is None or self._reading.kind not in ("command", "launch"):
            return text
        pieces: list[str | VariableUse] = []
        for piece in text.pieces:
            if isinstance(piece, VariableUse) and piece.written in expanded:
                pieces.append(piece._replace(standing="expanded"))
            elif isinstance(piece, VariableUse) and piece.standing == "meant" and self._reading.kind == "command":
                pieces.append(piece.written)
            else:
                pieces.append(piece)
        read = _with(text, pieces)
        return read._replace(is_filled=True) if expanded else read

    def _name(self, base: str, owner: Hashable) -> str:
        """Give two different placeholders two names, and so two servers' placeholders too."""
        while (base, owner) not in self._names:
            self._counts[base] += 1
            name = base if self._counts[base] == 1 else f"{base}_{self._counts[base]}"
            if name not in self._taken:
                self._taken.add(name)
                self._names[base, owner] = name
        return self._names[base, owner]

    def _blank(self, slot: _Slot, start: int, end: int, base: str) -> _Part:
        example = slot.written[start:end]
        name = self._name(base, (self._server, example))
        self.examples[name] = example
        if name not in self.fields:
            address = address_around(slot.written, start, end)
            is_site = address and address.part == "host" and slot.written[start - 1] != ":"
            label = SITE if is_site else PROGRAM if slot.key == 0 else None
            field = self._field(name, base, slot.role, _key_of(slot, start, end), label)
            self.fields[name] = {**field, "required": True, "example": harmless(example) if example else None}
        return _Part(start, end, name)

    def _variable(self, slot: _Slot, variable: VariableUse, start: int) -> _Part:
        reference, end = variable.reference, start + len(variable.written)
        if variable.standing == "downstream":
            return _Part(start, end, "", variable)
        name = self._name(_name_of(reference), reference.name)
        variable = self._references.kept_apart(variable, self._server, slot.role)
        if name not in self._variables:
            field = self._field(name, _name_of(reference), slot.role, _key_of(slot, start, end))
            if reference.form in ENVIRONMENT_FORMS and reference.default is None:
                field["variable"] = printable(variable.reference.name)
            if prompt := self._prompts.get(reference.name):
                said = prompt.data().get("description")
                field["description"] = shortened(said, 300) if isinstance(said, str) else None
                field["secret"] = field["secret"] or prompt.data().get("password") is True
            self._variables[name] = self._variables[_name_of(variable.reference)] = field
            if reference.form is Form.INPUT or field["secret"]:
                self.fields[name] = field
        return _Part(start, end, name, variable)

    def _field(self, name: str, base: str, role: Role, key: str | None, label: Message | None = None) -> NeedRecord:
        words = self._say(label or label_of(base))
        return {
            "name": name,
            "label": words if name == base else f"{words} {name.rpartition('_')[2]}",
            "server": self._server,
            "description": None,
            "example": None,
            "secret": hint_of(base) in (Hint.SECRET, Hint.DOUBTFUL),
            "required": False,
            "spare": False,
            "variable": None,
            "choices": [],
            "default": None,
            "reference": self._references.for_need(name, base, self._server, role, key),
        }

    def fill(self, portable: Portable, values: Mapping[str, str]) -> None:
        """Put in the values, by the names of the needs. Any variable or header may also be given whole, by its name."""
        dropped: set[int] = set()
        for slot in self._slots[portable]:
            text = self._filled(portable, slot, values)
            if text.is_filled:
                portable.answered.add(text.node)
            if isinstance(slot.key, int):
                portable.words[slot.key] = text
                if any(values.get(part.name) == "" and self._is_spare(part.name) for part in slot.parts):
                    has_option = _is_option(portable.words[slot.key - 1].value)
                    dropped |= {slot.key, slot.key - 1} if has_option else {slot.key}
            elif slot.role in portable.maps:
                portable.maps[slot.role][slot.key] = text
            else:
                portable.texts[slot.role] = text
        portable.words = [word for index, word in enumerate(portable.words) if index not in dropped]
        for name in inherited_names(portable):
            if name in values and name not in portable.maps["env"]:
                self._add(portable, "env", name, "", self._given(name, values))
        for name in (self._tokens[portable], "Authorization") if portable in self._tokens else ():
            if name in values and name not in self.used and (token := self._given(name, values)):
                self._add(portable, "headers", "Authorization", "Bearer ", token)

    def _is_spare(self, name: str) -> bool:
        return name in self.fields and self.fields[name]["spare"]

    def _add(self, portable: Portable, role: Role, key: str, lead: str, value: str | VariableUse) -> None:
        portable.maps[role][key] = _with(literal_text("", portable.source.name), _led(lead, key, value))
        portable.answered.add(portable.source.name)

    def _filled(self, portable: Portable, slot: _Slot, values: Mapping[str, str]) -> Text:
        key, written = str(slot.key), slot.written
        if slot.role in portable.maps and key in values and key not in self.used and key not in self._taken:
            scheme = AUTH_SCHEME.match(written) if slot.role == "headers" else None
            return _with(slot.text, _led(scheme[0] if scheme else "", key, self._given(key, values)))
        changes: list[tuple[int, int, str | VariableUse]] = []
        for start, end, name, variable in slot.parts:
            value = self._given(name, values) if name in values else variable
            if isinstance(value, str):
                value = _without_name(key, value)
                changes.append(fitted(written, start, end, value, slot.reader) if value else Edit(start, end, ""))
            else:
                changes.append((start, end, value or _standing_in(slot, start, end, name)))
        pieces: list[str | VariableUse] = []
        position = 0
        # A whole address, given for one part of it, settles the others too.
        for (start, end, value), part in sorted(zip(changes, slot.parts, strict=True), key=_widest_first):
            if start >= position:
                pieces += [written[position:start], value]
                position = end
                if part.name not in values and part.variable is None:
                    self._unfilled[part.name] = portable, _written(value)
        return _with(slot.text, [*pieces, written[position:]])

    def _given(self, name: str, values: Mapping[str, str]) -> str | VariableUse:
        """Take a value. One that is just a reference, in any app's notation, stays one. Any other is literal."""
        self.used.add(name)
        if name in self._variables:
            self.fields.setdefault(self._variables[name]["name"], self._variables[name])
        value = values[name]
        found = find_references(value)
        if len(found) == 1 and (found[0].start, found[0].end) == (0, len(value)) and "{" in value:
            if field := self.fields.get(name) or self.extras.get(name):
                self._variables.setdefault(_name_of(found[0]), field)
            return VariableUse(found[0], value, "expanded")
        return value

    def described(self, needed: Declaration) -> Declaration:
        """Have a prompt that the app will show say what the snippet said of the value."""
        field = self._variables.get(variable_name(needed.name))
        if field is None or not isinstance(needed.item, dict):
            return needed
        said = {"description": field["description"] or f"{field['server']}: {field['label']}"}
        said_too = {**said, "password": field["secret"]}
        return needed._replace(item={key: said_too.get(key, value) for key, value in needed.item.items()})

    def require(self, portable: Portable, server: str, references: Iterable[Reference]) -> None:
        """Ask for the values of references that the app will not fill in."""
        self._server = server
        for reference in references:
            name = _name_of(reference)
            field = self._variables.get(name) or self._field(name, name, "env", None)
            field["required"], field["variable"] = True, None
            self.fields.setdefault(field["name"], field)
            if field["name"] not in self.used:
                self._unfilled[field["name"]] = portable, reference.name

    def unfilled(self) -> Iterator[tuple[NeedRecord, Portable, str]]:
        """Give each need that has no value, with its server and what stands in its place."""
        required = (field for name, field in self.fields.items() if field["required"] and name in self._unfilled)
        return ((field, *self._unfilled[field["name"]]) for field in required)


def _name_of(reference: Reference) -> str:
    return reference.name if reference.name.isupper() else variable_name(reference.name)


def _written(piece: str | VariableUse) -> str:
    return piece if isinstance(piece, str) else piece.written


def _with(text: Text, pieces: Iterable[str | VariableUse]) -> Text:
    new = joined(pieces)
    if new == text.pieces:
        return text
    return text._replace(value="".join(map(_written, new)), pieces=new, forwarded=False, is_filled=True)


def _standing_in(slot: _Slot, start: int, end: int, name: str) -> str:
    """What stays in a blank with no value. Apps refuse an address that is not one, so there it is spelt to fit."""
    example = slot.written[start:end]
    if slot.role != "url" or parse_url(with_sample_values(slot.written)):
        return example
    spelt = re.sub(r"<[^<>]*+>", f"YOUR_{name}_HERE", example).replace(" ", "_")
    return spelt if start else f"https://{spelt}"


def _widest_first(pair: tuple[tuple[int, int, object], _Part]) -> tuple[int, int]:
    return pair[0][0], -pair[0][1]


def _without_name(key: str, value: str) -> str:
    """Take off the name that was copied along with a value, as in `API_KEY=…`."""
    return re.sub(rf"(?i)^{re.escape(key)}(?:=|: ?)(?=\S)", "", value) if key[:1].isalpha() else value


def _led(scheme: str, key: str, value: str | VariableUse) -> list[str | VariableUse]:
    """Put a scheme such as Bearer before a value, unless it brings its own."""
    if not isinstance(value, str):
        return [scheme, value]
    value = _without_name(key, value)
    return [value] if AUTH_SCHEME.match(value) else [scheme, value]


def _is_blank(key: str, value: str) -> bool:
    return value.strip() == "..." or (not value and is_secret_name(key)) or repeats_its_name(key, value)


def _is_option(word: str) -> bool:
    return word.startswith("-") and "=" not in word


def _is_clear(slot: _Slot, start: int, end: int) -> bool:
    return all(part.end <= start or end <= part.start for part in slot.parts)


def _key_of(slot: _Slot, start: int, end: int) -> str | None:
    """The variable or header whose whole value this stretch is."""
    is_whole = slot.written[:start] in ("", "Bearer ") and end == len(slot.written)
    return slot.key if is_whole and isinstance(slot.key, str) else None


def _is_spare(slot: _Slot, words: list[_Slot], options: list[str]) -> bool:
    """Whether a word is one more folder, given in the same way as the one before it."""
    index = int(slot.key)
    if len(slot.parts) != 1 or slot.parts[0].variable or slot.reader:
        return False
    earlier = index - 2 if options[index] else index - 1
    if earlier < 1 or options[earlier] != options[index] or not is_folder(slot.written[slice(*slot.parts[0][:2])]):
        return False
    return bool(options[index]) or (
        is_folder(words[earlier].written) and re.match(r"[/~.$%<]|\w:", words[earlier].written) is not None
    )


def _reader(portable: Portable, text: Text) -> Reader:
    """The shell that reads a word again, if one does."""
    launch = portable.source.launch
    if launch is None or text.node not in portable.source.script_nodes:
        return None
    reader = _READERS.get(launch.words[0].text.lower().replace("\\", "/").rpartition("/")[2].removesuffix(".exe"))
    # The app itself quotes each whole word that it gives to a Windows shell.
    return "posix" if reader is None else reader if " " in text.value else None
