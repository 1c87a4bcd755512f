"""Text to one tree with offsets into that text, and back, for JSON, TOML and YAML."""

from __future__ import annotations

from mcpconf.syntax.slips import LimitError
from mcpconf.syntax.sniffing import sniff
from mcpconf.syntax.tree import Document, Syntax

__all__ = ["read", "sniff"]


def read(text: str, syntax: Syntax) -> Document:
    """Never raises: whatever is wrong with the text is in the document's slips."""
    from mcpconf.syntax.json.strict import read_strict

    try:
        return read_strict(text) or Document(text, syntax, None)
    except LimitError as error:
        return Document(text, syntax, None, [error.slip])
