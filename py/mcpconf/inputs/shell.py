"""One command as a shell cuts it into words, and a word as a shell needs it written."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from functools import cache
from typing import Literal

from mcpconf.base.limits import MAX_FORM
from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, fresh
from mcpconf.base.references import Form
from mcpconf.inputs.bounds import TOO_LONG, refuse_too_many
from mcpconf.inputs.traced import Traced, joined
from mcpconf.shell.quoting import command_line
from mcpconf.syntax.slips import LimitError
from mcpconf.syntax.tree import Span

Shell = Literal["posix", "powershell", "cmd"]
# What a terminal shows before a command, for a verbose pattern.
PROMPT = (
    r"[ \t]{0,80}+(?:(?:[\w.@:~/()-]{0,100}+[$%❯>]|(?:PS\ ?)?(?:[A-Z]:\\|/)[^>\r\n]{0,200}+>|PS>)[ \t]*+(?<![$%]))?"
)
CONTINUES: dict[Shell, str] = {"posix": "\\", "powershell": "`", "cmd": "^"}

_HAZARDS = {
    "loose": _("This sign continues a command only as the last character of its line."),
    "cut": _("The line above this option lacks the sign that continues a command, so the command ends there."),
    "odd": _("This is no ordinary space, so a shell does not end the word here."),
    "curly": _("A shell does not take curly quotes for quotes."),
    "sign": _("Outside quotes, a shell acts on this sign instead of passing it on."),
    "dollar": _("A shell takes this dollar sign for the start of a variable, and cuts out what follows it."),
}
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
_POWERSHELL = regex(r"(?im)^\W{0,8}(?:PS(?: [^>\r\n]{0,300})?>|powershell\s*$|pwsh\s*$)|[ \t]`[ \t]*\r?$|\$env:\w")
_CMD = regex(r"(?m)^\W{0,8}(?:[A-Z]:\\[^>\r\n]{0,300}>|(?:cmd|bat|batch)\s*$)|[ \t]\^[ \t]*\r?$|%[A-Z_]{3,40}%")
_POSIX = regex(r"(?m)[ \t]\\[ \t]*+\r?\n\s*+\S|^[ \t]*\$ ")
_WINDOWS_PATH = regex(r"(?<![^\s=])(?:[A-Za-z]:|\.{1,2})\\\w")


def shell_of(text: str) -> Shell:
    """Going by its prompt, its continued lines, its variables and its paths."""
    unquoted = re.sub(r"'[^'\r\n]{0,2000}+'", "''", text)
    if _POSIX.search(unquoted):
        return "posix"
    if _POWERSHELL.search(unquoted):
        return "powershell"
    return "cmd" if _CMD.search(unquoted) else "powershell" if _WINDOWS_PATH.search(unquoted) else "posix"


class Line(Record):
    shell: Shell
    words: list[Traced] = fresh(list)
    # An index into the text that was read.
    end: int = 0
    # Where the shell does something else than was meant. The words are those that were meant.
    hazards: list[tuple[Span, Message]] = fresh(list)
    # The signs that continue it, and those that escape.
    signs: list[Span] = fresh(list)
    # A quote that is never closed.
    open_quote: Span | None = None


@cache
def _patterns(shell: Shell) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    sign = re.escape(CONTINUES[shell])
    gap = (
        rf"[ \t]++|(?P<joint>{sign}(?:{_END}(?:>>?+ |More\? )?|\s*+\Z))|(?P<loose>{sign}[ \t]++{_END}?)"
        rf"|(?P<odd>[{_ODD}])|{_END}[ \t]*+(?=(?P<cut>--[A-Za-z ]|-[A-Za-z] ))"
    )
    outside = (
        rf"{_OUTSIDE[shell]}|{_VARIABLES[shell]}|(?P<quote>\")|(?P<curly>“[^“”\r\n]{{0,2000}}+”|‘[^‘’\r\n]{{0,2000}}+’)"
        rf"|(?P<sign>(?<=\S)(?:&(?!&)|[;>]|\|(?!\|))(?=\S))"
        rf"|(?P<text>{_PLACEHOLDER}|[\w@+=:,./-]++|(?<=\S)#|[^\s#&;|>{sign}{'' if shell == 'cmd' else chr(39)}])"
    )
    inside = rf"{_INSIDE[shell]}|{_VARIABLES[shell]}|(?P<quote>\")|(?P<text>[^\"\\`$%]++|[\s\S])"
    return re.compile(gap), re.compile(outside), re.compile(inside)


def read_line(source: Traced, start: int, stop: int, shell: Shell, notation: Form | None = None) -> Line:
    """Up to the end of the command. A variable with a usual name is respelt in `notation`, if there is one."""
    line, text, position = Line(shell), source.text, start
    limit = min(stop, start + MAX_FORM)
    while position < limit and line.open_quote is None:
        if gap := _patterns(shell)[0].match(text, position, limit):
            _note(line, source, gap)
            position = gap.end()
        elif (
            text.startswith("2>", position) or (end := _read_word(line, source, position, limit, notation)) == position
        ):
            break
        else:
            position = end
            refuse_too_many(line.words, source.starts[start])
    if position >= limit < stop:
        raise LimitError(TOO_LONG, source.starts[start])
    line.end = position
    return line


def _note(line: Line, source: Traced, match: re.Match[str]) -> None:
    kind = match.lastgroup
    if kind in _HAZARDS:
        line.hazards.append((source[match.start(kind) : match.start(kind) + 1].span, _HAZARDS[kind]))
    if kind in ("joint", "loose"):
        line.signs.append(source[match.start() : match.end()].span)


def _read_word(line: Line, source: Traced, start: int, stop: int, notation: Form | None) -> int:
    patterns, parts, position = _patterns(line.shell), list[Traced](), start
    opened: int | None = None
    while position < stop and (match := patterns[1 if opened is None else 2].match(source.text, position, stop)):
        if match.lastgroup == "quote":
            opened = position if opened is None else None
        else:
            _note(line, source, match)
            parts += _meant_by(match, source, notation)
        position = match.end()
    if opened is None and source.text.startswith("'", position, stop):
        opened, position = position, stop
    if opened is not None:
        line.open_quote = source[opened : opened + 1].span
    elif position > start:
        span = source[start:position].span
        line.words.append((parts[0] if len(parts) == 1 else joined(parts)).at(span))
    return position


def _meant_by(match: re.Match[str], source: Traced, notation: Form | None) -> Iterator[Traced]:
    kind, written = match.lastgroup, source[match.start() : match.end()]
    if kind in ("live", "tilde", "ticks"):
        respelt = notation.spell(match["usual"]) if notation and kind == "live" and match["usual"] else None
        live = Traced(written.text, written.starts, written.ends, written.span, b"\1" * len(written))
        yield Traced.standing_at(respelt, written.span, is_live=True) if respelt else live if notation else written
    elif kind == "escaped":
        yield Traced.standing_at(match[kind], written.span)
    elif kind in ("literal", "curly"):
        yield written[1:-1]
    elif kind == "doubled":
        for piece in written[1:-1].pieces(r"''|[^']++"):
            yield Traced.standing_at("'", piece.span) if piece.text == "''" else piece
    elif kind != "joint":
        yield written


def quoted(word: Traced, text: str, shell: Shell) -> str | None:
    """`text` is the one to which the word is traced, where its variables are spelt as the shell needs them."""
    if not word.live and shell == "posix":
        return shlex.quote(word.text)
    if not word.live and shell == "powershell":
        line = command_line(["program", word.text], "windows")
        return line and line.partition(" ")[2]
    if re.fullmatch(r"[\w@+=:./-]++", word.text):
        return word.text
    pieces, position = [], 0
    special = r'[\\"$`]' if shell == "posix" else r'["$`]' if shell == "powershell" else '"'
    escape = "`" if shell == "powershell" else r"\\"
    for start, end in [*word.live_spans(), (len(word), len(word))]:
        pieces.append(re.sub(special, rf"{escape}\g<0>", word.text[position:start]))
        pieces += [text[slice(*place)] for place in word.places(start, end)]
        position = end
    return '"' + "".join(pieces) + '"'
