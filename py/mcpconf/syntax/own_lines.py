"""Which lines are an entry's own, comments included, and taking them out. A comment that is in doubt stays."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.tree import Edit, Span

# Config that was commented out, a tool's directive, a ruled line, or a heading over several entries.
_NOT_ABOUT_ONE = regex(
    r"""\A\#[:!]
    | ^[ \t]*+(?://++|\#++|/?\*++)?[ \t]*+
      (?:"[^"\n]*+"[ \t]*+[:=,] | [\w."-]++[ \t]*+=[ \t]*+["'\[{\dtf]
        | (?:-\ )?[a-z][\w-]*+:(?:[ \t]*+$|\ \S++$|\ [\[{"'])
        | -\ \S++$ | \[[^\]\n]++\]++[ \t]*+$ | [\]}]++,?[ \t]*+$)
    | ([-=~_─═])\1\1 | [\#*/]{4} | (?i:\b(?:servers|extensions|serveurs)\W*+$)""",
    re.MULTILINE | re.VERBOSE,
)
_ABOUT_THE_FILE = regex(r"(?i)config|settings|schema|copyright|licen[sc]e|generated|this file|\.(?:toml|ya?ml)\b")
_BLANK_LINE = regex(r"[ \t]*+(?:\r\n?|\n)")
_CLOSES = regex(r"[ \t]*+(?:[\]}]|\Z)")


class OwnLines:
    """The lines of a text, for removing entries that have lines to themselves."""

    def __init__(self, text: str, comments: Sequence[Span]) -> None:
        self._text = text
        self._comment_ends = dict(comments)
        self._comment_starts = {spacing.skip_back(text, end): start for start, end in comments}

    def around(self, start: int, end: int) -> Span | None:
        """The lines of this span and the comments just above it. None if it shares a line with something else."""
        text = self._text
        indent = spacing.indent_before(text, start)
        end = spacing.skip_spaces(text, end)
        while end in self._comment_ends:
            end = spacing.skip_spaces(text, self._comment_ends[end])
        if indent is None or spacing.line_end(text, end) != end:
            return None
        return self._with_comments_above(start - len(indent), indent), spacing.next_line(text, end)

    def comment_before(self, offset: int) -> int | None:
        """The start of the comment that ends at this offset, spaces aside."""
        return self._comment_starts.get(spacing.skip_back(self._text, offset))

    def _with_comments_above(self, line: int, indent: str) -> int:
        text, first = self._text, line
        while (start := self.comment_before(self._before_line_break(first))) is not None:
            if spacing.indent_before(text, start) != indent:
                break
            if _NOT_ABOUT_ONE.search(text[start : self._comment_ends[start]].replace("\r", "")):
                break
            first = start - len(indent)
        return line if self._opens_text(first) and _ABOUT_THE_FILE.search(text, first, line) else first

    def _before_line_break(self, line: int) -> int:
        """The end of the line above the one that starts here."""
        if self._text.endswith("\r\n", 0, line):
            return line - 2
        return line - 1 if self._text.endswith(("\r", "\n"), 0, line) else line

    def _opens_text(self, offset: int) -> bool:
        return spacing.skip_back(self._text, offset, " \t\r\n\ufeff") == 0

    def erased(self, spans: Iterable[Span], *, is_last: bool = False) -> list[Edit]:
        """Take out whole lines, with the one blank line that set them apart. `is_last` stands for a closing bracket."""
        merged: list[Span] = []
        for start, end in sorted(spans):
            if merged and not self._text[merged[-1][1] : start].strip():
                start = merged.pop()[0]
            merged.append((start, end))
        return [Edit(*self._with_gap(*span, is_last), "") for span in merged]

    def _with_gap(self, start: int, end: int, is_last: bool) -> Span:
        text = self._text
        above = spacing.skip_back(text, self._before_line_break(start))
        below = _BLANK_LINE.match(text, end)
        if self._opens_text(start):
            end = below.end() if below and spacing.skip_back(text, start, "\ufeff") == 0 else end
        elif spacing.indent_before(text, above) == "" and (below or is_last or _CLOSES.match(text, end)):
            start = above
        # A text that had no last line break gains none.
        return (start if text.endswith(("\r", "\n"), 0, end) else self._before_line_break(start)), end
