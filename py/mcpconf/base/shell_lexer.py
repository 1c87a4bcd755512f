"""Cuts a shell's text into words and operators. Everything that reads a command line starts here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

Shell = Literal["posix", "powershell", "cmd"]
CONTINUES: dict[Shell, str] = {"posix": "\\", "powershell": "`", "cmd": "^"}


class Token(NamedTuple):
    # An operator is whatever ends a command: `&&`, `|`, a redirection, a line's end or a comment's `#`.
    # An open quote takes the rest of the text.
    kind: Literal["word", "gap", "operator", "open-quote"]
    start: int
    end: int
    # The runs that make up a word or a gap. `lastgroup` names each one's kind.
    pieces: tuple[re.Match[str], ...] = ()


_END = r"(?:\r\n?|\n)"
_ODD = r"\xa0\u2002-\u200a\u202f\u3000"
_NAME = r"[A-Za-z_][A-Za-z0-9_]*+"
_USUAL = r"(?P<usual>[A-Z][A-Z0-9_]*+)"
_SUBSTITUTION = r"\$\((?:[^()\r\n]{0,200}+\([^()\r\n]{0,200}+\)){0,4}[^()\r\n]{0,200}+\)|\$\{[^{}\r\n]{1,200}+\}"
_VARIABLES: dict[Shell, str] = {
    "posix": rf"(?P<dollar>(?<=[A-Za-z0-9])\$(?=[a-z0-9$])|\$(?=[0-9$]))"
    rf"|(?P<live>\$(?:(?P<brace>\{{))?{_USUAL}(?(brace)\}}|(?![a-z]))|\${_NAME}|{_SUBSTITUTION})",
    "powershell": rf"(?P<live>\$(?:(?P<brace>\{{))?(?i:env):{_USUAL}(?(brace)\}}|(?![a-z]))"
    rf"|\$(?:\w++:)?{_NAME}|{_SUBSTITUTION})",
    "cmd": rf"(?P<live>%(?![0-9A-F]{{2}}%)(?:{_USUAL}|[A-Za-z_]{{3,40}})%)",
}
# A placeholder such as <your key> is one word here, though a shell would take it for a file.
_PLACEHOLDER = r"<[\w][^<>\r\n\"']{0,80}>"
_OUTSIDE: dict[Shell, str] = {
    "posix": rf"(?P<joint>\\{_END})|\\(?P<escaped>[^ \r\n]|(?<=\S\\) (?![ \t]*+(?:[\r\n]|\Z)))"
    r"|'(?P<literal>[^']*+)'|(?P<tilde>(?<![^\s=])~(?![^/\s]))|(?P<ticks>`\w[^`\r\n]{0,200}+`)",
    "powershell": r"`(?P<escaped>\S)|'(?P<doubled>(?:[^']++|'')*+)'(?!')|(?P<tilde>(?<!\S)~(?![^/\\\s]))",
    "cmd": rf"(?P<joint>\^{_END}(?![ \t]))|(?:\^|\\(?=\"))(?P<escaped>\S)",
}
_INSIDE: dict[Shell, str] = {
    "posix": rf"(?P<joint>\\{_END})|\\(?P<escaped>[\\\"$`])|(?P<ticks>`\w[^`\r\n]{{0,200}}+`)",
    "powershell": r"(?:`|\"(?=\"))(?P<escaped>[\s\S])",
    "cmd": r"(?:\\|\")(?P<escaped>\")",
}
# What the shells agree on. A backslash escapes only a space, and not at the end of a Windows path.
_OUTSIDE_ANY = (
    r"""(?P<text>[^\s"'$;&|\\]++|\\[^\s"';&|]++)|"(?P<quoted>[^"]*+)"|'(?P<literal>[^']*+)'"""
    rf"""|(?<=[^\s:])\\(?P<escaped> )|(?P<live>\$\{{\{{[^{{}}]{{0,200}}+\}}\}}|{_SUBSTITUTION})"""
    r"""|(?P<alone>["'$\\]|&(?!&))"""
)


class _Patterns(NamedTuple):
    gap: re.Pattern[str]
    operator: re.Pattern[str]
    outside: re.Pattern[str]
    # Between double quotes.
    inside: re.Pattern[str]


@cache
def _patterns(shell: Shell | None, as_meant: bool) -> _Patterns:
    if shell is None:
        glued = r"|(?P<sign>(?<=\S)(?:&&|;|\|\|?+)(?=\S))" if as_meant else ""
        outside = re.compile(_OUTSIDE_ANY + glued)
        return _Patterns(re.compile(r"\s++"), re.compile(r"&&|\|\|?|;"), outside, outside)
    sign = re.escape(CONTINUES[shell])
    gap = (
        rf"[ \t]++|(?P<joint>{sign}(?:{_END}(?:>>?+ |More\? )?|\s*+\Z))|(?P<loose>{sign}[ \t]++{_END}?)"
        rf"|(?P<odd>[{_ODD}])|{_END}[ \t]*+(?=(?P<cut>--[A-Za-z ]|-[A-Za-z] ))"
    )
    glued = r"|(?P<sign>(?<=\S)(?:&(?!&)|[;>]|\|(?!\|))(?=\S))" if as_meant else ""
    pieces = (
        rf"{_OUTSIDE[shell]}|{_VARIABLES[shell]}|(?P<quote>\")|(?P<curly>“[^“”\r\n]{{0,2000}}+”|‘[^‘’\r\n]{{0,2000}}+’)"
        rf"{glued}|(?P<text>{_PLACEHOLDER}|[\w@+=:,./-]++|(?<=\S)#|[^\s#&;|>{sign}{'' if shell == 'cmd' else chr(39)}])"
    )
    inside = rf"{_INSIDE[shell]}|{_VARIABLES[shell]}|(?P<quote>\")|(?P<text>[^\"\\`$%]++|[\s\S])"
    return _Patterns(*map(re.compile, (gap, rf"&&|\|\||2?>>?|{_END}", pieces, inside)))


def tokens(
    text: str, shell: Shell | None = None, start: int = 0, stop: int | None = None, *, as_meant: bool = False
) -> Iterator[Token]:
    """Cut the text as this shell does. With no shell, keep Windows paths, and take an open quote for a character.

    A shell reads `a|b` as two commands. `as_meant` keeps it as one word, with a `sign` piece: in a value that someone
    typed, the sign is more often part of a password or an address.
    """
    patterns, position = _patterns(shell, as_meant), start
    stop = len(text) if stop is None else stop
    while position < stop:
        if gap := patterns.gap.match(text, position, stop):
            token = Token("gap", position, gap.end(), (gap,))
        elif operator := patterns.operator.match(text, position, stop):
            token = Token("operator", position, operator.end())
        else:
            token = _word(patterns, text, position, stop)
        yield token
        position = token.end


def _word(patterns: _Patterns, text: str, start: int, stop: int) -> Token:
    pieces, position = list[re.Match[str]](), start
    opened: int | None = None
    while piece := (patterns.outside if opened is None else patterns.inside).match(text, position, stop):
        if piece.lastgroup == "quote":
            opened = position if opened is None else None
        else:
            pieces.append(piece)
        position = piece.end()
    if opened is not None or text.startswith("'", position, stop):
        return Token("open-quote", position if opened is None else opened, stop, tuple(pieces))
    return Token("word", start, position, tuple(pieces)) if position > start else Token("operator", start, start + 1)


def word_spans(text: str, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, int]]:
    """Find the words and operators, as they were meant, of a line whose shell is not known."""
    return ((token.start, token.end) for token in tokens(text, None, start, stop, as_meant=True) if token.kind != "gap")


def split_line(line: str) -> list[str]:
    """Give the words, without their quotes, and the operators of a line whose shell is not known."""
    return [
        "".join(piece[piece.lastgroup or 0] for piece in token.pieces)
        if token.pieces
        else line[token.start : token.end]
        for token in tokens(line)
        if token.kind != "gap"
    ]
