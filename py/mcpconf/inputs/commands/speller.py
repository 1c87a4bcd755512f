"""Edits that put other words in a line, each as its author spelt it where it has not changed."""

from __future__ import annotations

import re
from collections.abc import Sequence

from mcpconf.base.shell_lexer import CONTINUES
from mcpconf.inputs.commands.statements import Statement, notation_of
from mcpconf.inputs.shell import quoted, read_line
from mcpconf.inputs.traced import Traced
from mcpconf.syntax.spacing import newline
from mcpconf.syntax.tree import Edit, Edits, Span


class Speller:
    def __init__(self, text: str, statement: Statement) -> None:
        self._text, self._statement, self._line = text, statement, statement.line
        self._typed = {(word.text, word.live): text[slice(*word.span)] for word in statement.line.words}

    def word(self, span: Span, word: Traced) -> Edits | None:
        spelt = self._spelt(word)
        return None if spelt is None else (Edit(*span, spelt),)

    def line(self, groups: Sequence[Sequence[Traced]]) -> Edits | None:
        """Everything after the subcommand. A line that was continued gets a line for each group."""
        text, (start, end) = self._text, self._statement.span
        spelt = [[self._spelt(word) for word in group] for group in groups]
        if any(None in group for group in spelt):
            return None
        separator = " "
        if indent := re.compile(r"(?:\r\n?|\n)([ \t]*+)").search(text, start, end):
            separator = f" {CONTINUES[self._line.shell]}{newline(text)}{indent[1]}"
        written = separator.join(" ".join(map(str, group)) for group in spelt)
        return (Edit(self._statement.head[1], end, f" {written}"),)

    def _spelt(self, word: Traced) -> str | None:
        shell = self._line.shell
        for spelt in (self._typed.get((word.text, word.live)), quoted(word, self._text, shell)):
            if spelt is not None and self._gives(spelt, word):
                return spelt
        return None

    def _gives(self, spelt: str, word: Traced) -> bool:
        read = read_line(Traced.whole(spelt), 0, len(spelt), self._line.shell, notation_of(self._statement.client))
        return not read.hazards and [(item.text, item.live) for item in read.words] == [(word.text, word.live)]
