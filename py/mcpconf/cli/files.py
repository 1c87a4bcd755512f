"""Reading config files."""

from __future__ import annotations

import json
import os
import re
import sys
from contextlib import nullcontext

from mcpconf.base.limits import MAX_BYTES
from mcpconf.base.messages import _
from mcpconf.cli.console import UnusableFileError
from mcpconf.model.source import TOO_LARGE

STANDARD_INPUT = "-"
_NOT_UTF8 = _('It is not UTF-8 text. Save it as UTF-8: in Windows PowerShell, ">" and Out-File write UTF-16 instead.')


def expanded(path: str) -> str:
    """Put the home folder for a leading `~`, which no shell does in `--into=~/a.json`, nor any on Windows."""
    return os.path.expanduser(path)


def read_text(path: str) -> str:
    """Read a config, with its byte order mark and line ends, which matter to clients and to repairs."""
    try:
        return _read_bytes(path).decode()
    except UnicodeDecodeError:
        raise UnusableFileError(path, _NOT_UTF8) from None


def read_output(path: str) -> str:
    """Read a log, or what a command printed. No app reads it back, so PowerShell's UTF-16 will do too."""
    content = _read_bytes(path)
    return content.decode(json.detect_encoding(content), "replace")


def _read_bytes(path: str) -> bytes:
    try:
        if path == STANDARD_INPUT and sys.stdin is None:
            raise UnusableFileError(path, _("Standard input is closed."))
        if os.path.isdir(expanded(path)):
            raise UnusableFileError(path, _("It is a folder, not a file."))
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else open(expanded(path), "rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise UnusableFileError(path, TOO_LARGE)
        return content
    except FileNotFoundError:
        raise UnusableFileError(path, _("There is no such file.")) from None
    except OSError as error:
        raise UnusableFileError(path, _("It could not be read: {reason}.", reason=str(error.strerror))) from None


def read_if_present(path: str) -> str | None:
    """Read a file that need not exist yet."""
    return read_text(path) if path == STANDARD_INPUT or _exists(path) else None


def _exists(path: str) -> bool:
    return os.path.lexists(expanded(path))


def read_snippet_argument(word: str) -> str:
    """A file's text or, for what no file is called, the word itself."""
    return word if re.search(r"[\s{]|://|^vscode", word) and not _exists(word) else read_text(word)
