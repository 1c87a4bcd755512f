"""Keeps text from a config from acting on the screen that shows it."""

from __future__ import annotations

from collections.abc import Sequence

from mcpconf.base.patterns import regex

_CONTROL = regex(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|\r(?!\n)"
)
_SPACES = "\u00a0\u202f"


def _escaped(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def printable(text: str) -> str:
    """One line, with control, hidden and direction-changing characters spelt out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char in _SPACES else _escaped(char) for char in text)


def without_controls(text: str) -> str:
    """A whole file, with only what a screen would obey spelt out: controls and changes of direction."""
    return _CONTROL.sub(lambda match: _escaped(match[0]), text)


def shortened(text: str, limit: int = 120) -> str:
    return printable(text if len(text) <= limit else text[: limit - 1] + "…")


def listing(texts: Sequence[str], most: int = 20) -> str:
    return ", ".join([*map(shortened, texts[:most]), *(["…"] if len(texts) > most else [])])
