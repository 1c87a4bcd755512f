"""Lines, indentation and line ends around an offset."""

from __future__ import annotations

import re

from mcpconf.base.patterns import regex
from mcpconf.base.positions import LINE_END
from mcpconf.syntax.tree import Edit

INVISIBLE = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\xad\u1680\u180e\u2000-\u200f\u2028-\u202f\u205f-\u2069\u3000\ufeff"
# Unlike "^", also after a lone carriage return.
LINE_START = r"(?<![^\r\n])"
_ZERO_WIDTH = regex(rf"(?!\s)[{INVISIBLE}]")
_SPACES = regex(r"[ \t]*+")
_BLANK = regex(r"\s*+")
_LINE_END = regex(r"[ \t]*+(?:\r\n?|\n|\Z)")
_REST_OF_LINE = regex(r"[^\r\n]*+")
_FIRST_INDENT = regex(r"[\r\n]([ \t]++)[^\s*#/]")
_NEARBY = 2_000


def visible(characters: str) -> str:
    """Odd spaces become ordinary ones, and characters with no width go."""
    return " " * len(_ZERO_WIDTH.sub("", characters))


def newline(text: str, offset: int = 0) -> str:
    """The file's own line end: the first one after `offset`, or else its first of all."""
    match = LINE_END.search(text, offset) or LINE_END.search(text)
    return match[0] if match else "\n"


def spans_lines(text: str, start: int, end: int) -> bool:
    return LINE_END.search(text, start, end) is not None


def indent_unit(text: str) -> str:
    match = _FIRST_INDENT.search(text)
    return match[1] if match else "  "


def skip_spaces(text: str, offset: int) -> int:
    return _SPACES.match(text, offset).end()  # type: ignore[union-attr]


def skip_back(text: str, offset: int, characters: str = " \t") -> int:
    while offset and text[offset - 1] in characters:
        offset -= 1
    return offset


def indent_before(text: str, offset: int) -> str | None:
    """The indentation, if `offset` is the first thing on its line."""
    start = skip_back(text, offset)
    at_line_start = start == 0 or text[start - 1] in "\r\n" or (start == 1 and text[0] == "\ufeff")
    return text[start:offset] if at_line_start else None


def line_start(text: str, offset: int) -> int:
    earliest = max(0, offset - _NEARBY)
    start = max(text.rfind("\n", earliest, offset), text.rfind("\r", earliest, offset)) + 1
    if not start and offset > _NEARBY:
        return offset
    return 1 if not start and offset > 0 and text.startswith("\ufeff") else start


def line_indent(text: str, offset: int) -> str:
    start = line_start(text, offset)
    return text[start : skip_spaces(text, start)]


def line_end(text: str, offset: int) -> int:
    """Just before the line break."""
    return _REST_OF_LINE.match(text, offset).end()  # type: ignore[union-attr]


def next_line(text: str, offset: int) -> int:
    return _LINE_END.match(text, line_end(text, offset)).end()  # type: ignore[union-attr]


def ends_text(text: str, offset: int) -> bool:
    return _BLANK.fullmatch(text, offset) is not None


def insert(offset: int, addition: str) -> Edit:
    return Edit(offset, offset, addition)


def erase(text: str, start: int, end: int) -> Edit:
    """Remove a span without leaving a blank line or trailing spaces in its place."""
    rest = _LINE_END.match(text, end)
    if not rest:
        return Edit(start, end, "")
    return Edit(skip_back(text, start), end if indent_before(text, start) is None else rest.end(), "")


def reindent(block: str, old: str, new: str) -> str:
    """Change the indentation of every line but the first."""
    return re.sub(rf"(\r\n?+|\n)(?![ \t]*+[\r\n])(?:{re.escape(old)})?", lambda line: line[1] + new, block)
