"""Strings and comments that run over several lines, in a text that may not parse. Anything goes inside them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.tree import Span, Syntax

DOUBLE_QUOTED = r'"(?:[^"\\\r\n]++|\\.)*+"'
_INDENT = rf"[ \t{spacing.INVISIBLE}]*+"
_PATTERNS: dict[Syntax, str] = {
    "json": rf"""{DOUBLE_QUOTED}|//[^\r\n]*+|(?P<long>/\*(?s:.*?)(?:\*/|\Z)
        | (?<!\\)"(?:[^"\\]++|\\[\s\S])*+"(?=[ \t]*+(?:[,\]}}\r\n]|\Z)))""",
    "toml": rf"""(?P<long>\"{{3}}(?:[^"\\]++|\\[\s\S]?|"(?!""))*+(?:"{{3,5}}|\Z)|'{{3}}(?s:.*?)(?:'{{3,5}}|\Z))
        | {DOUBLE_QUOTED}|'[^'\r\n]*+'|\#[^\r\n]*+""",
    "yaml": r"""(?<!\S)\#[^\r\n]*+ | [:,\[{-][ \t]*+(?:[&!]\S{0,99}+[ \t]++){0,2}
        (?: (?P<long>"(?:[^"\\]++|\\[\s\S])*+"|'(?:[^']++|'')*+')(?=[ \t]*+(?:[,:\]}\#\r\n]|\Z))
          | (?P<block>[|>])[-+\d]{0,2}+[ \t]*+(?:\#[^\r\n]*+)?(?=[\r\n]))""",
}
_NEXT_LINE = regex(rf"(?:{_INDENT}[\r\n])++({_INDENT})[^\r\n]++")
_INDENTATION = regex(_INDENT)


class LongStrings:
    def __init__(self, text: str, syntax: Syntax) -> None:
        self._text = text
        self._syntax = syntax

    def hold(self, offset: int) -> bool:
        index = bisect_left(self._spans, (offset,))
        return index > 0 and offset < self._spans[index - 1][1]

    @cached_property
    def _spans(self) -> list[Span]:
        return list(self._find())

    def _find(self) -> Iterator[Span]:
        search, position = re.compile(_PATTERNS[self._syntax], re.VERBOSE).search, 0
        while match := search(self._text, position):
            position = self._block_end(match) if match.lastgroup == "block" else match.end()
            if match.lastgroup and spacing.spans_lines(self._text, match.start(), position):
                yield match.start(match.lastgroup), position

    def _block_end(self, header: re.Match[str]) -> int:
        """Find the end of a block of text.

        Its first line, which stands further in than its header, sets how far in the others stand.
        """
        text, end = self._text, header.end()
        least = _width(_INDENTATION.match(text, spacing.line_start(text, header.start()))[0]) + 1  # type: ignore[index]
        while (line := _NEXT_LINE.match(text, end)) and _width(line[1]) >= least:
            least, end = _width(line[1]) if end == header.end() else least, line.end()
        return end


def _width(indent: str) -> int:
    return len(indent.expandtabs(8))
