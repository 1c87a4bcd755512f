"""Writes a line, and keeps it only if the client's parser gives back what it was meant to say."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mcpconf.clients import get_client, installer
from mcpconf.clients.installers import Flag, Grammar
from mcpconf.clients.model import Dialect
from mcpconf.inputs.calls import Call, NamedValue, call_of, entry_of
from mcpconf.inputs.commands.parser import RefusalError, checked_name, is_option, parse
from mcpconf.inputs.payloads import json_text
from mcpconf.inputs.traced import Traced, joined
from mcpconf.shell.quoting import command_line

# Words that stay on one line where a command is continued over several.
Group = list[Traced]


def write_command(client: str, name: str, entry: Mapping[str, Any], os: str | None = None) -> str | None:
    """For PowerShell on Windows, and a POSIX shell elsewhere. None where no line can say all of the entry.

    `entry` is in the dialect of the client's first file. A reference in it is quoted, so that the client stores it.
    """
    dialect = get_client(client).files[0].dialect
    for grammar in installer(client).commands:
        words = _words(name, entry, grammar, dialect) if grammar.parser else None
        if line := words and command_line([grammar.programs[0], *grammar.subcommand.split(), *words], os):
            return line
    return None


def _words(name: str, entry: Mapping[str, Any], grammar: Grammar, dialect: Dialect) -> list[str] | None:
    if grammar.launch == "in-json":
        return _json_words(name, entry, grammar, dialect)
    call = call_of(entry, grammar, dialect, Traced.made_up)
    if call is None or (grammar.sets_up_login and call.url and not (call.headers or call.settings)):
        return None
    # An option stores the program as a string, which such a client cuts up again.
    if dialect.start.splits_command and any(shlex.quote(word.text) != word.text for word in call.words[:1]):
        return None
    call.name = Traced.made_up(name)
    groups = arranged(call, grammar, dialect)
    return [word.text for group in groups for word in group] if groups else None


def _json_words(name: str, entry: Mapping[str, Any], grammar: Grammar, dialect: Dialect) -> list[str] | None:
    try:
        word = checked_name(Traced.made_up(name), grammar)
    except RefusalError:
        return None
    if is_option(word) or not entry.keys() <= dialect.by_key.keys():
        return None
    option = grammar.option("entry")
    payload = json_text({"name": name, **entry} if option else dict(entry))
    return None if payload is None else [option.written if option else name, payload]


def arranged(call: Call, grammar: Grammar, dialect: Dialect) -> list[Group] | None:
    """The words after `mcp add`."""
    if call.name is None or call.transport not in grammar.entries:
        return None
    wanted = call.name.text, entry_of(call, grammar, dialect, (0, 0)).data()
    for groups in _arrangements(call, call.name, grammar):
        try:
            read = parse([word for group in groups for word in group], grammar)
        except RefusalError:
            continue
        if (read.name and read.name.text, entry_of(read, grammar, dialect, (0, 0)).data()) == wanted:
            return [group for group in groups if group]
    return None


def _arrangements(call: Call, name: Traced, grammar: Grammar) -> Iterator[list[Group]]:
    settings = [_option(option, *values) for option, values in call.settings if option.means == "setting"]
    options = [
        *(_pair(grammar.option("env"), pair, grammar.env.signs[0]) for pair in call.env),
        *(_pair(grammar.option("headers"), pair, grammar.headers.signs[0]) for pair in call.headers),
        *(_option(option, *values) for option, values in call.settings if option.means == "field"),
    ]
    transport = grammar.option("transport")
    # A command that takes its server in options assumes a remote one.
    if transport and (call.url is None) == (grammar.launch == "in-options"):
        settings.append(_option(transport, Traced.made_up(call.transport)))
    dashes, words = Traced.made_up("--"), call.words
    if call.url:
        target = _option(grammar.option("url"), call.url) if grammar.address == "never" else [call.url]
        yield [*settings, [name, *target], *options]
    elif grammar.launch == "in-options":
        arguments = (_option(grammar.option("args"), word) for word in words[1:])
        yield [[name], *settings, _option(grammar.option("command"), words[0]), *arguments, *options]
    elif grammar.launch == "before-dashes":
        yield [*settings, *options, [name, *words]]
        yield [*settings, [name, *words], *options]
        yield [*settings, [name, words[0]], *options, [dashes, *words[1:]] if words[1:] else []]
    else:
        yield [*settings, [name], *options, [dashes, *words]]


def _option(option: Flag | None, *values: Traced) -> Group:
    if option is None:
        return []
    if len(values) == 1 and is_option(values[0]) and option.written.startswith("--"):
        return [joined([f"{option.written}=", values[0]])]
    return [Traced.made_up(option.written), *values]


def _pair(option: Flag | None, pair: NamedValue, sign: str) -> Group:
    return _option(option, joined([pair.name, ": " if sign == ":" else sign, pair.value]))


def usage(grammar: Grammar, dialect: Dialect, like: Call | None) -> str | None:
    """The shape of a line for a server like this one. None if the command has no such shape."""
    words: Sequence[str] | None
    if grammar.launch == "in-json":
        words = ["'JSON'" if word[0] == "{" else word for word in _json_words("NAME", {}, grammar, dialect) or ()]
    else:
        word, like = Traced.made_up, like or Call()
        pairs = [NamedValue(word("KEY"), word("VALUE"))]
        call = Call(word("NAME"), like.transport, env=pairs[: len(like.env)], headers=pairs[: len(like.headers)])
        call.url, call.words = (
            (word("https://ADDRESS"), []) if like.url else (None, [word("PROGRAM"), word("ARGUMENTS")])
        )
        groups = arranged(call, grammar, dialect) or []
        words = [f'"{item.text}"' if " " in item.text else item.text for group in groups for item in group]
    return " ".join([grammar.programs[0], *grammar.subcommand.split(), *words]) if words else None
