"""Command lines for the user to paste into a shell."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

_LONGEST = 2000
_PLAIN_IN_POWERSHELL = re.compile(r"[A-Za-z_/\\.][\w./\\:=+-]*|--?[A-Za-z][\w-]*|[1-9]\d{0,8}", re.ASCII)
# PowerShell takes curly quotes for quotes too.
_POWERSHELL_QUOTE = re.compile("['‘’‚‛]")
# npx and its like are batch files on Windows, so cmd reads these again whatever PowerShell was told.
_UNQUOTABLE_ON_WINDOWS = re.compile(r'[&|<>^"]')


def command_line(words: Sequence[str], os: str | None) -> str | None:
    """For PowerShell on Windows, and a POSIX shell elsewhere. None where no quoting can be relied on."""
    joined = "".join(words)
    if len(joined) > _LONGEST or not joined.isprintable():
        return None
    if os != "windows":
        line = shlex.join(words)
        # Unquoted, NAME=value in first place is an assignment, not a program.
        return f"'{words[0]}'{line[len(words[0]) :]}" if "=" in words[0] and line.startswith(words[0]) else line
    if _UNQUOTABLE_ON_WINDOWS.search(joined):
        return None
    quoted = [word if _PLAIN_IN_POWERSHELL.fullmatch(word) else _single_quoted(word) for word in words]
    return " ".join(quoted if quoted[0] == words[0] and words[0][0].isalpha() else ["&", *quoted])


def _single_quoted(word: str) -> str:
    return "'" + _POWERSHELL_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
