"""What a command line asks for, and the entry that this is in a client's file."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mcpconf.base.addresses import Transport, transport_meant
from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, fresh
from mcpconf.clients import get_client
from mcpconf.clients.installers import Flag, Grammar
from mcpconf.clients.model import Dialect
from mcpconf.clients.roles import Role, Side
from mcpconf.inputs.traced import Traced
from mcpconf.inputs.trees import Leaf, tree_of
from mcpconf.shell.model import Launch, Word, program_name
from mcpconf.shell.reader import KNOWN_PROGRAMS, read_launch
from mcpconf.syntax.tree import Node, Span

# For a server that no known command adds.
COMMON = Grammar(("",), (), entries={"stdio": {}, "http": {"type": "http"}, "sse": {"type": "sse"}})
ASSIGNMENT = regex(r"[A-Za-z_][\w.-]*+=")
_NUMBER = regex(r"-?\d{1,15}(?:\.\d{1,15})?", re.ASCII)


class NamedValue(NamedTuple):
    name: Traced
    value: Traced


class Setting(NamedTuple):
    option: Flag
    values: list[Traced]


class Call(Record):
    name: Traced | None = None
    transport: Transport = "stdio"
    # The server's program and its arguments, or its address.
    words: list[Traced] = fresh(list)
    url: Traced | None = None
    env: list[NamedValue] = fresh(list)
    headers: list[NamedValue] = fresh(list)
    folder: Traced | None = None
    # The options that set a field, or that are about the command itself.
    settings: list[Setting] = fresh(list)
    # The words that the client stores as numbers.
    numbers: dict[Traced, float] = fresh(dict)

    @property
    def side(self) -> Side:
        return "local" if self.transport == "stdio" else "remote"

    def values(self) -> Iterator[Traced]:
        yield from filter(None, (self.name, self.url, *self.words))
        yield from (part for pair in (*self.env, *self.headers) for part in pair)
        yield from (value for setting in self.settings for value in setting.values)


def is_address(word: Traced) -> bool:
    return word.text.startswith(("http://", "https://"))


def is_known_program(text: str) -> bool:
    return program_name(text) in KNOWN_PROGRAMS


def launch_of(words: Sequence[Traced]) -> Launch | None:
    return read_launch([Word(word.text, Leaf(word)) for word in words])


def entry_of(call: Call, grammar: Grammar, dialect: Dialect, span: Span) -> Node:
    fixed = grammar.entries.get(call.transport, grammar.entries["http"])
    data = {key: value for key, value in fixed.items() if isinstance(value, str)}

    def put(role: Role, value: Any) -> None:
        known = dialect.field_for(role, call.transport) or dialect.field_for(role)
        _put(data, grammar.keys.get(role) or (known.key if known else role), value)

    words = [Leaf(word, "number", call.numbers[word]) if word in call.numbers else word for word in call.words]
    if call.url:
        put("url", call.url)
    elif dialect.field_for("args") is None:
        put("command", words)
    else:
        put("command", words[0])
        if words[1:]:
            put("args", words[1:])
    for role, pairs in (("env", call.env), ("headers", call.headers)):
        if pairs:
            put("env" if role == "env" else "headers", dict({pair.name.text: pair for pair in pairs}.values()))
    if call.folder:
        put("cwd", call.folder)
    lists: dict[str, list[Traced]] = {}
    for option, values in call.settings:
        if option.takes == "many":
            lists.setdefault(option.key, []).extend(values)
        if option.means == "field":
            _put(data, option.key, lists[option.key] if option.takes == "many" else _field(option, values))
    return tree_of(data | {key: value for key, value in fixed.items() if key not in data}, span)


def common_entry(call: Call, span: Span) -> Node:
    return entry_of(call, COMMON, get_client("generic").files[0].dialect, span)


def _put(data: dict[str, Any], key: str, value: Any) -> None:
    group, dot, inner = key.partition(".")
    data[group] = {**data.get(group, {}), inner: value} if dot else value


def _field(option: Flag, values: list[Traced]) -> Any:
    if option.takes == "none":
        return option.sets if not values else values[0].text == "true"
    if option.holds == "commas":
        return [piece.strip() for piece in values[0].pieces(r"[^,]++")]
    if option.holds == "number" and _NUMBER.fullmatch(text := values[0].text):
        return Leaf(values[0], "number", float(text) if "." in text else int(text))
    return values[0]


def call_of(
    entry: Mapping[str, Any], grammar: Grammar, dialect: Dialect, traced: Callable[[str], Traced]
) -> Call | None:
    """None if the entry holds something that this command has no way to say."""
    call, roles, rest = Call(), dict[Role, Any](), dict[str, Any]()
    implied: Transport | None = None
    for key, value in _flattened(entry, grammar, dialect):
        known = dialect.by_key.get(key)
        if known and known.role in ("type", "command", "args", "url", "env", "headers") and known.role not in roles:
            roles[known.role], implied = value, known.implies or implied
        elif not (known and known.role == "name"):
            rest[key] = value
    command, args, url = roles.get("command", []), roles.get("args", []), roles.get("url")
    tables = roles.get("env", {}), roles.get("headers", {})
    if not isinstance(args, list) or not all(isinstance(table, dict) for table in tables):
        return None
    words = [*(command if isinstance(command, list) else [command]), *args]
    if bool(words) == bool(url):
        return None
    if not all(isinstance(text, str) for text in (*words, url or "", *tables[0].values(), *tables[1].values())):
        return None
    named = transport_meant(str(roles.get("type", "")))
    untyped: Transport = "sse" if dialect.transports.untyped_url == "sse" else "http"
    call.transport = implied or named or (untyped if url else "stdio")
    call.words, call.url = [traced(word) for word in words], traced(url) if url else None
    call.env, call.headers = ([NamedValue(traced(k), traced(v)) for k, v in table.items()] for table in tables)
    fixed = grammar.entries.get(call.transport)
    if fixed is None or (call.side == "remote") != bool(url):
        return None
    settings = [_setting(grammar, key, value, traced) for key, value in rest.items() if fixed.get(key, ...) != value]
    call.settings = [setting for setting in settings if setting]
    return call if all(settings) else None


def _flattened(entry: Mapping[str, Any], grammar: Grammar, dialect: Dialect) -> Iterator[tuple[str, Any]]:
    groups = {*dialect.groups, *(option.key.partition(".")[0] for option in grammar.options if "." in option.key)}
    for key, value in entry.items():
        if key in groups and isinstance(value, dict):
            yield from ((f"{key}.{inner}", item) for inner, item in value.items())
        else:
            yield key, value


def _setting(grammar: Grammar, key: str, value: Any, traced: Callable[[str], Traced]) -> Setting | None:
    for option in grammar.options:
        if option.means != "field" or option.key != key:
            continue
        values = list[Traced]()
        if isinstance(value, list) and value and option.takes == "many":
            values = [traced(str(item)) for item in value]
        elif option.takes == "one":
            values = [traced(",".join(map(str, value)) if isinstance(value, list) else str(value))]
        if option.takes == "many":
            said = [item.text for item in values] or None
        else:
            said = tree_of(_field(option, values), (0, 0)).data()
        if said == value and type(said) is type(value):
            return Setting(option, values)
    return None
