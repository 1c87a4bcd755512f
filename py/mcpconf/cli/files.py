"""Reading and finding config files."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from mcpconf.base.limits import MAX_BYTES
from mcpconf.base.messages import _
from mcpconf.cli.console import UnusableFileError
from mcpconf.clients.file_names import is_own_file, may_be_own_file
from mcpconf.config.source import TOO_LARGE

STANDARD_INPUT = "-"
_SKIPPED_FOLDERS = frozenset({".git", ".venv", "venv", "node_modules"})
_OF_SERVERS = re.compile(
    rb"""(?i)(?:mcp|context)[_ -]?(?:servers?|config)\W{0,3}:|command\W{0,3}:|/(?:mcp|sse)/?["']"""
)
_NOT_UTF8 = _('This is not UTF-8 text. Save it as UTF-8: in Windows PowerShell, ">" and Out-File write UTF-16 instead.')


def read_text(path: str, *, errors: str = "strict") -> str:
    """With its byte order mark and line ends, which matter to clients and to repairs."""
    try:
        if path == STANDARD_INPUT and sys.stdin is None:
            raise UnusableFileError(path, _("Standard input is closed."))
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise UnusableFileError(path, TOO_LARGE)
        return content.decode("utf-8", errors)
    except UnicodeDecodeError:
        raise UnusableFileError(path, _NOT_UTF8) from None
    except FileNotFoundError:
        raise UnusableFileError(path, _("There is no such file.")) from None
    except IsADirectoryError:
        raise UnusableFileError(path, _("This is a folder, not a file.")) from None
    except OSError as error:
        raise UnusableFileError(path, _("It could not be read: {reason}.", reason=str(error.strerror))) from None


def known_files(folder: str, unreadable: list[OSError], *, with_docs: bool = False) -> Iterator[str]:
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = sorted(set(folders) - _SKIPPED_FOLDERS)
        for path in (Path(parent, name) for name in sorted(names)):
            try:
                if _is_config(path) or (with_docs and path.suffix.lower() in (".md", ".mdx") and path.is_file()):
                    yield str(path)
            except OSError as error:
                unreadable.append(error)


def _is_config(path: Path) -> bool:
    name = os.path.abspath(path)  # noqa: PTH100
    if is_own_file(name):
        return path.is_file()
    if not (may_be_own_file(name) and path.is_file()):
        return False
    # Other programs use such a name too, as in data/mcp.json. A file that they wrote in UTF-16 is found all the same.
    with path.open("rb") as file:
        return path.name.startswith(".") or _OF_SERVERS.search(file.read(MAX_BYTES).replace(b"\0", b"")) is not None


def read_snippet_argument(word: str) -> str:
    """A file's text or, for what no file is called, the word itself."""
    return word if re.search(r"[\s{]|://|^vscode", word) and not os.path.lexists(word) else read_text(word)
