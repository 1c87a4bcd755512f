"""Reads one pasted command into words that keep their offsets, and writes a word as a shell needs it."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from mcpconf.base.limits import MAX_FORM
from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, fresh
from mcpconf.base.references import Form
from mcpconf.base.shell_lexer import Shell, Token, tokens
from mcpconf.inputs.bounds import TOO_LONG, refuse_too_many
from mcpconf.inputs.traced import Traced, joined
from mcpconf.shell.quoting import command_line
from mcpconf.syntax.slips import LimitError
from mcpconf.syntax.tree import Span

# What a terminal shows before a command, for a verbose pattern.
PROMPT = (
    r"[ \t]{0,80}+(?:(?:[\w.@:~/()-]{0,100}+[$%❯>]|(?:PS\ ?)?(?:[A-Z]:\\|/)[^>\r\n]{0,200}+>|PS>)[ \t]*+(?<![$%]))?"
)

_HAZARDS = {
    "loose": _("The sign continues a command only as the last character of its line."),
    "cut": _("The line above this option lacks the sign that continues a command, so the command ends there."),
    "odd": _("The space is no ordinary one, so a shell does not end the word there."),
    "curly": _("A shell does not take curly quotes for quotes."),
    "sign": _("Outside quotes, a shell acts on this sign instead of passing it on."),
    "dollar": _("A shell takes this dollar sign for the start of a variable, and cuts out what follows it."),
}
_POWERSHELL = regex(r"(?im)^\W{0,8}(?:PS(?: [^>\r\n]{0,300})?>|powershell\s*$|pwsh\s*$)|[ \t]`[ \t]*\r?$|\$env:\w")
_CMD = regex(r"(?m)^\W{0,8}(?:[A-Z]:\\[^>\r\n]{0,300}>|(?:cmd|bat|batch)\s*$)|[ \t]\^[ \t]*\r?$|%[A-Z_]{3,40}%")
_POSIX = regex(r"(?m)[ \t]\\[ \t]*+\r?\n\s*+\S|^[ \t]*\$ ")
_WINDOWS_PATH = regex(r"(?<![^\s=])(?:[A-Za-z]:|\.{1,2})\\\w")
# One that is not there to escape a quote or a space.
_BACKSLASH = regex(r"""(?<![^\s=])[^\s"']{0,300}?\\[^\s"']""")
_DROPPED_BACKSLASH = _("Outside quotes, a Unix shell drops this backslash.")


def shell_of(text: str, os: str | None = None) -> Shell:
    """Tell the shell of a text by its prompt, its continued lines, its variables and its paths, and then by `os`."""
    unquoted = re.sub(r"'[^'\r\n]{0,2000}+'", "''", text)
    if _POSIX.search(unquoted):
        return "posix"
    if _POWERSHELL.search(unquoted):
        return "powershell"
    if _CMD.search(unquoted):
        return "cmd"
    is_of_windows = _WINDOWS_PATH.search(unquoted) or (os == "windows" and _BACKSLASH.search(unquoted))
    return "powershell" if is_of_windows else "posix"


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


def read_line(source: Traced, start: int, stop: int, shell: Shell, notation: Form | None = None) -> Line:
    """Read up to the end of the command. A variable with a usual name is respelt in `notation`, if there is one."""
    line, limit = Line(shell, end=start), min(stop, start + MAX_FORM)
    for token in tokens(source.text, shell, start, limit, as_meant=True):
        if token.kind == "operator":
            break
        line.end = token.end
        for piece in token.pieces:
            _note(line, source, piece)
        if token.kind == "open-quote":
            line.open_quote = source[token.start : token.start + 1].span
        elif token.kind == "word":
            parts = list(_parts(line, token, source, notation))
            line.words.append((parts[0] if len(parts) == 1 else joined(parts)).at(source[token.start : token.end].span))
            refuse_too_many(line.words, source.starts[start])
    if line.end >= limit < stop:
        raise LimitError(TOO_LONG, source.starts[start])
    return line


def _note(line: Line, source: Traced, match: re.Match[str]) -> None:
    kind = match.lastgroup
    if kind in _HAZARDS:
        line.hazards.append((source[match.start(kind) : match.start(kind) + 1].span, _HAZARDS[kind]))
    if kind in ("joint", "loose"):
        line.signs.append(source[match.start() : match.end()].span)


def _parts(line: Line, word: Token, source: Traced, notation: Form | None) -> Iterator[Traced]:
    """Give the pieces of a word. No letter needs an escape, so a backslash before one marks a Windows path."""
    escapes = [piece for piece in word.pieces if piece.lastgroup == "escaped" and piece[0][0] == "\\"]
    letter = next((piece for piece in escapes if piece["escaped"].isalnum()), None)
    if letter:
        line.hazards.append((source[letter.start() : letter.start() + 1].span, _DROPPED_BACKSLASH))
    for piece in word.pieces:
        if letter and piece.lastgroup == "escaped" and piece["escaped"] not in " \"'":
            yield source[piece.start() : piece.end()]
        else:
            yield from _meant_by(piece, source, notation)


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
    """Quote a word. `text` is the one to which it is traced, where its variables are spelt as the shell needs them."""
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
