"""Command lines, links, server.json and Markdown, read into trees that keep their offsets."""

from __future__ import annotations

from mcpconf.base.keys import ROOT_KEYS
from mcpconf.inputs.model import Reading

_OPENING = 2_000
_SURE_KEYS = (
    *(spelling for key in ROOT_KEYS for spelling in (f'"{key}"', f"\n{key}:", f"[{key}.", f"\n[{key}]")),
    '"command"',
)


def read_input(
    text: str, filename: str | None = None, *, choice: int | None = None, as_meant: bool = False, os: str | None = None
) -> Reading | None:
    """None for a config, sound or broken.

    `choice` picks one of the reading's `choices`. With `as_meant` the document holds the servers that the text is meant
    to give, as its corrected form would, and the only flaws left are those that keep a server from being known.
    `os` tells the shell of a line that does not show it.
    """
    if _is_plainly_a_config(text):
        return None
    from mcpconf.inputs.recognition import read_other_form

    return read_other_form(text, filename, choice, as_meant, os)


def _is_plainly_a_config(text: str) -> bool:
    """Spares the usual text the readers of every other form."""
    opening = "\n" + text[:_OPENING].lstrip("\ufeff \t\r\n")
    if "mcp add" in text or "--add-mcp" in text or '"packages"' in text or '"remotes"' in text:
        return False
    return opening == "\n" or any(key in opening for key in _SURE_KEYS)
