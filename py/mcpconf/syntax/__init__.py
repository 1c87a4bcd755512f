"""Text to one tree with offsets into that text, and back, for JSON, TOML and YAML."""

from __future__ import annotations

from typing import Any

from mcpconf.syntax import spacing
from mcpconf.syntax.capacity import can_hold
from mcpconf.syntax.commentary import comments
from mcpconf.syntax.editor import Editor
from mcpconf.syntax.faults import WRONG_ENCODING
from mcpconf.syntax.fences import without_mark
from mcpconf.syntax.format_detection import likely_syntax, other_candidates
from mcpconf.syntax.slips import LimitError, SlipLog
from mcpconf.syntax.tree import Document, Syntax

__all__ = ["can_hold", "comments", "dump", "editor", "read", "sniff"]


_HARMLESS = {"byte-order-mark", "comment", "trailing-comma"}


def sniff(text: str) -> Syntax | None:
    """What the text is written in, broken or not. None for blank text and for prose."""
    likely = likely_syntax(text)
    for other in other_candidates(text, likely) if likely else ():
        if _is_sound(text, other):
            return likely if likely and _is_sound(text, likely) else other
    return likely


def _is_sound(text: str, syntax: Syntax) -> bool:
    document = read(text, syntax)
    return bool(document.root and document.root.members) and all(slip.rule in _HARMLESS for slip in document.slips)


def read(text: str, syntax: Syntax) -> Document:
    """Read a text into a tree. It never raises: whatever is wrong with the text is in the document's slips."""
    if text.count("\0", 0, 200) * 4 > len(text[:200]):
        return Document(text, syntax, None, [WRONG_ENCODING.at(0, 1)])
    log = SlipLog()
    try:
        document = _read(without_mark(text, log), syntax, log)
    except LimitError as error:
        return Document(text, syntax, None, [error.slip])
    newline = spacing.newline(text)
    document.text, document.slips = text, log.slips("\n" if (syntax, newline) == ("toml", "\r") else newline)
    return document


def _read(text: str, syntax: Syntax, log: SlipLog) -> Document:
    if syntax == "toml":
        from mcpconf.syntax.toml.reader import read_toml

        return read_toml(text, log)
    if syntax == "yaml":
        from mcpconf.syntax.yaml.reader import read_yaml

        return read_yaml(text, log)
    from mcpconf.syntax.json.reader import read_json

    return read_json(text, log)


def editor(document: Document) -> Editor:
    if document.syntax == "toml":
        from mcpconf.syntax.toml.editor import TomlEditor

        return TomlEditor(document)
    if document.syntax == "yaml":
        from mcpconf.syntax.yaml.editor import YamlEditor

        return YamlEditor(document)
    from mcpconf.syntax.json.editor import JsonEditor

    return JsonEditor(document)


def dump(data: Any, syntax: Syntax) -> str:
    """A whole file. Where `can_hold` says no, this may raise."""
    if syntax == "toml":
        from mcpconf.syntax.toml.writer import dump_toml

        return dump_toml(data)
    if syntax == "yaml":
        from mcpconf.syntax.yaml.writer import dump_yaml

        return dump_yaml(data)
    from mcpconf.syntax.json.writer import json_text

    return json_text(data, "  ") + "\n"
