"""Finds the `mcp add` lines in a text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.base.references import Form
from mcpconf.base.shell_lexer import Shell
from mcpconf.clients import client_ids, get_client, installer
from mcpconf.clients.installers import Grammar
from mcpconf.clients.model import Client
from mcpconf.inputs.calls import COMMON
from mcpconf.inputs.shell import PROMPT, Line, read_line, shell_of
from mcpconf.inputs.traced import Traced
from mcpconf.shell.model import program_name
from mcpconf.syntax.tree import Span

_HEAD = regex(
    r"""(?<![\w.-])(?P<program>[\w.-]{1,40}+)
    (?:[ \t]++(?P<subcommand>mcp[ \t]++add(?:-json)?)(?![^\s`]) | (?=[ \t]++--add-mcp[\s=]))""",
    re.VERBOSE,
)
# What may stand before it on its line.
_LEAD = regex(
    rf"""(?P<prompt>{PROMPT})(?:[A-Z_]++=\S*+\ |sudo\ |&\ )*+(?:[\w~.:/\\-]*[/\\])?
    | (?![ \t]*+(?:\#|//))(?:.*(?:&&|;|:\ |\b[Rr]un\ )\ *+|[^`]*+(?:`[^`]++`[^`]*+)*(?P<tick>`)(?:\$\ )?)""",
    re.VERBOSE,
)
_LONGEST_LEAD = 300
_FENCE = regex(r"[\r\n][ \t]*+(?:```|~~~)")


class Statement(NamedTuple):
    client: Client
    grammar: Grammar
    # The program and its subcommand.
    head: Span
    line: Line

    @property
    def span(self) -> Span:
        return self.head[0], self.line.words[-1].span[1] if self.line.words else self.head[1]


@cache
def _grammars() -> dict[tuple[str, str], tuple[str, Grammar]]:
    return {
        (program, grammar.subcommand): (client, grammar)
        for client in client_ids()
        for grammar in installer(client).commands
        for program in grammar.programs
    }


def notation_of(client: Client) -> Form:
    return next(iter(client.files[0].dialect.variables.forms), Form.BRACES)


def find_statements(text: str, os: str | None = None) -> Iterator[Statement]:
    source, position, fence = Traced.whole(text), 0, 0
    shell: Shell | None = None
    for head in _HEAD.finditer(text):
        start = head.start()
        if start < position:
            continue
        before = text[max(start - _LONGEST_LEAD, 0) : start]
        lead = _LEAD.fullmatch(before[max(before.rfind("\n"), before.rfind("\r")) + 1 :].lstrip("\ufeff"))
        subcommand = " ".join((head["subcommand"] or "").split())
        client_id, grammar = _grammars().get((program_name(head["program"]), subcommand), ("generic", COMMON))
        is_stranger = grammar is COMMON and not (subcommand == "mcp add" and head["program"].islower())
        if lead is None or is_stranger or (grammar is COMMON and lead["prompt"] is None):
            continue
        if fence <= start:
            fence = found.start() if (found := _FENCE.search(text, start)) else len(text)
        stop = closing if lead["tick"] and (closing := text.find("`", start, fence)) > 0 else fence
        client, shell = get_client(client_id), shell or shell_of(text, os)
        line = read_line(source, head.end(), stop, shell, notation_of(client))
        position = line.end
        # A sentence may name the command without giving one.
        if line.words or lead["prompt"] is not None:
            yield Statement(client, grammar, head.span(), line)
