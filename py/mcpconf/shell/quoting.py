"""Command lines for the user to paste into a shell."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.shell.launchers import NO_BATCH_FILES
from mcpconf.shell.model import program_name

_LONGEST = 4000
_PLAIN_IN_POWERSHELL = regex(r"[A-Za-z_/\\.][\w./\\:=+-]*|--?[A-Za-z][\w-]*|[1-9]\d{0,8}", re.ASCII)
# PowerShell takes curly quotes for quotes too.
_POWERSHELL_QUOTE = regex("['‘’‚‛]")
_SPECIAL_IN_DOUBLE_QUOTES = regex('[`$"“”„]')
# A batch file, as npx is on Windows, has cmd read these again whatever PowerShell was told.
_READ_BY_CMD = regex(r"[&|<>^]")


class Variable(NamedTuple):
    """A variable that the user's shell fills in. Its name is an identifier."""

    name: str
    default: str | None = None


# One word, whole or in pieces.
Text = str | Sequence[str | Variable]


def command_line(words: Sequence[Text], os: str | None) -> str | None:
    """Quote words for PowerShell on Windows, and a POSIX shell elsewhere. None where no quoting can be relied on."""
    joined = "".join(map(_literal, words))
    if len(joined) > _LONGEST or not joined.isprintable():
        return None
    return _for_powershell(words) if os == "windows" else _for_posix(words)


def _pieces(text: Text) -> Sequence[str | Variable]:
    return [text] if isinstance(text, str) else text


def _literal(text: Text) -> str:
    return "".join(piece if isinstance(piece, str) else piece.default or "" for piece in _pieces(text))


def _for_posix(words: Sequence[Text]) -> str:
    quoted = list(map(_posix_word, words))
    # Unquoted, NAME=value in first place is an assignment, not a program.
    if "=" in quoted[0] and quoted[0] == _literal(words[0]):
        quoted[0] = f"'{quoted[0]}'"
    return " ".join(quoted)


def _posix_word(text: Text) -> str:
    def quoted(piece: str | Variable) -> str:
        if isinstance(piece, str):
            return shlex.quote(piece)
        default = "" if piece.default is None else ":-" + re.sub(r'([$`"\\}])', r"\\\1", piece.default)
        return f'"${{{piece.name}{default}}}"' if default else f'"${piece.name}"'

    return "".join(quoted(piece) for piece in _pieces(text) if piece) or "''"


def _for_powershell(words: Sequence[Text]) -> str | None:
    program, joined = _literal(words[0]), "".join(map(_literal, words))
    may_be_batch = not (program.lower().endswith(".exe") or program_name(program) in NO_BATCH_FILES)
    # Windows PowerShell drops the double quotes inside an argument.
    if '"' in joined or (may_be_batch and _READ_BY_CMD.search(joined)):
        return None
    quoted = [_literal(word) if _is_plain(word) else _powershell_string(word) for word in words]
    return " ".join(quoted if quoted[0][0].isalpha() else ["&", *quoted])


def _is_plain(word: Text) -> bool:
    return all(isinstance(piece, str) for piece in _pieces(word)) and bool(
        _PLAIN_IN_POWERSHELL.fullmatch(_literal(word))
    )


def _powershell_string(text: Text) -> str:
    def quoted(piece: str | Variable) -> str:
        if isinstance(piece, str):
            return _SPECIAL_IN_DOUBLE_QUOTES.sub(r"`\g<0>", piece)
        variable = f"${{{'' if piece.name in ('PWD', 'HOME') else 'env:'}{piece.name}}}"
        if piece.default is None or set("()\"'") & set(piece.default):
            return variable
        return f"$(if ({variable}) {{{variable}}} else {{{_powershell_string(piece.default)}}})"

    if all(isinstance(piece, str) for piece in _pieces(text)):
        return "'" + _POWERSHELL_QUOTE.sub(r"\g<0>\g<0>", _literal(text)) + "'"
    return '"' + "".join(map(quoted, _pieces(text))) + '"'
