"""Reads the commands that come before a server's own line and set it up: variables, and a working folder."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, fresh
from mcpconf.base.references import Form, find_references
from mcpconf.base.shell_lexer import Shell
from mcpconf.inputs.calls import ASSIGNMENT, NamedValue
from mcpconf.inputs.shell import PROMPT, Line, read_line
from mcpconf.inputs.traced import Traced, joined, spliced
from mcpconf.syntax.tree import Span

_START = regex(
    rf"""(?:(?<![^\r\n\ufeff]){PROMPT}|(?<=\w:\ )|(?<=&&\ )|(?<=;\ ))(?:&\ )?(?P<tick>[`<])?
    (?=[a-z]|(?i:\$env:|set\ |set-location\ )|[A-Z][A-Z0-9_]*+=|["']?(?:[A-Z]:\\|[.~]*+[/\\]\w))""",
    re.VERBOSE,
)
_POWERSHELL_VARIABLE = regex(r"(?i)\$env:(?P<name>\w++)[ \t]*+=[ \t]*+")
# More lines than this are no snippet.
MOST_LINES = 60


class Setup(Record):
    """What the commands so far give to the next one."""

    env: list[NamedValue] = fresh(list)
    folder: Traced | None = None
    # Where the shell's own words stand, and the variables whose values were put in.
    keywords: list[Span] = fresh(list)
    # Where the variables that were used are named.
    used: list[Span] = fresh(list)

    def expanded(self, word: Traced) -> Traced:
        """Put in the values of the variables that have been set, as the shell would."""
        known = {variable.name.text: variable for variable in self.env} if word.live else {}
        changes: list[tuple[int, int, Traced]] = []
        for _form, name, start, end, _default in find_references(word.text) if known else ():
            if name in known and all(word.live[start:end]):
                changes.append((start, end, known[name].value))
                self.keywords += word.places(start, end)
                self.used.append(known[name].name.span)
        return spliced(word, changes)

    def takes(self, source: Traced, start: int, line: Line) -> bool:
        """Whether the command at `start` is one of these. One that is not wholly understood is not taken."""
        if line.open_quote or not line.words:
            return False
        if variable := _POWERSHELL_VARIABLE.match(source.text, start):
            value = read_line(source, variable.end(), line.end, line.shell, Form.BRACES).words
            if len(value) == 1:
                name = source[variable.start("name") : variable.end("name")]
                self.env.append(NamedValue(name, self.expanded(value[0])))
                self.keywords.append((start, variable.start("name")))
            return len(value) == 1
        first, *rest = line.words
        is_keyword = first.text.lower() in ("export", "set")
        settings = rest if is_keyword else line.words
        if first.text.lower() in ("cd", "set-location") and len(rest) == 1:
            self.folder = _inside(self.folder, self.expanded(rest[0]))
            self.keywords.append(first.span)
        elif settings and all(ASSIGNMENT.match(word.text) for word in settings):
            self.env += [assigned(self.expanded(word)) for word in settings]
            self.keywords += [first.span] if is_keyword else []
        else:
            return False
        return True


def command_starts(text: str, stop: int) -> Iterator[Span]:
    """Find where a command may start before `stop`, each with where it must end. One may lie inside another."""
    for start in _START.finditer(text, 0, stop):
        closing = re.compile(r"[`>\r\n]|\Z").search(text, start.end()) if start["tick"] else None
        yield start.end(), closing.start() if closing else stop


def setup_before(text: str, shell: Shell, stop: int) -> Setup:
    source, setup, position = Traced.whole(text), Setup(), 0
    for start, end in command_starts(text, stop) if text.count("\n") <= MOST_LINES else ():
        if start >= position:
            line = read_line(source, start, end, shell, Form.BRACES)
            # What stands right before the command is a part of it, and the shell does not expand that in its words.
            if line.end < stop:
                setup.takes(source, start, line)
            position = line.end
    return setup


def assigned(word: Traced) -> NamedValue:
    equals = word.text.index("=")
    return NamedValue(word[:equals], word[equals + 1 :])


def _inside(outer: Traced | None, folder: Traced) -> Traced:
    is_anchored = re.match(r"[/\\~$%]|[A-Za-z]:", folder.text)
    return folder if outer is None or is_anchored else joined([outer, "/", folder])
