"""Exit codes, colour and the two output streams."""

from __future__ import annotations

import os
import sys

from mcpconf.base.messages import Message
from mcpconf.base.printable import printable, without_controls

PASSED, FAULTY, FAILED = 0, 1, 2
_CODES = {"bold": 1, "faint": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}


class UnusableFileError(Exception):
    def __init__(self, path: str, message: Message) -> None:
        self.path = path
        self.message = message


def paint(text: str, *styles: str) -> str:
    wanted = os.environ.get("FORCE_COLOR") or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")
    if not wanted or os.environ.get("NO_COLOR"):
        return text
    return f"\x1b[{';'.join(str(_CODES[style]) for style in styles)}m{text}\x1b[0m"


def tell(line: str) -> None:
    """Print a remark to standard error, so that it stays out of a redirected file."""
    sys.stdout.flush()
    print(printable(line), file=sys.stderr)


def complain(problem: str, path: str | None = None) -> None:
    tell(f"mcpconf: {problem}" if path is None else f"mcpconf: {path}: {problem}")


def print_config(text: str) -> None:
    """Print a file's text: byte for byte into a file or a pipe, and with its controls spelt out on a screen."""
    print_utf8(without_controls(text) if sys.stdout.isatty() else text)


def print_utf8(text: str) -> None:
    """Print in UTF-8 and with the text's own line ends, whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))
