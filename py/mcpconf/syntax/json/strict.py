"""Clean JSON, read with one regular expression match per member."""

from __future__ import annotations

import json
import re
from typing import Any

from mcpconf.base.limits import MAX_DEPTH
from mcpconf.syntax.slips import TOO_DEEP, LimitError
from mcpconf.syntax.tree import Document, Kind, Node

STRING = r'"[^"\\\x00-\x1f]*+(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[^"\\\x00-\x1f]*+)*"'
NUMBER = r"-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][+-]?[0-9]++)?"
LITERALS: dict[str, tuple[Kind, Any]] = {"true": ("boolean", True), "false": ("boolean", False), "null": ("null", None)}

_SPACE = r"[ \t\r\n]*+"
_VALUE = rf"{_SPACE}({STRING}|[{{\[]|{NUMBER}|true|false|null){_SPACE}([,\]}}]?)"
_match_item = re.compile(_VALUE).match
_match_member = re.compile(rf"{_SPACE}({STRING}){_SPACE}:{_VALUE}").match
_match_separator = re.compile(rf"{_SPACE}([,\]}}]?)").match


class _NotStrictError(Exception):
    pass


def string_value(literal: str) -> str:
    return json.loads(literal) if "\\" in literal else literal[1:-1]


def number_value(literal: str) -> int | float:
    try:
        return int(literal)
    except ValueError:  # A fraction, an exponent, or more digits than Python converts.
        return float(literal)


def read_strict(text: str) -> Document | None:
    """None at the first departure from JSON."""
    document = Document(text, "json", None)
    match = _match_item(text)
    if not match:
        return None
    try:
        document.root, separator, end = _value(document, match, 1, 1)
    except _NotStrictError:
        return None
    return document if not separator and end == len(text) else None


def _value(document: Document, match: re.Match[str], group: int, depth: int) -> tuple[Node, str, int]:
    """The value in `group`, the comma or bracket after it, and where that ends."""
    literal = match[group]
    start, end = match.span(group)
    first = literal[0]
    if first == '"':
        node = Node("string", start, end, string_value(literal))
    elif first in "{[":
        if depth > MAX_DEPTH:
            raise LimitError(TOO_DEEP, start)
        node = Node("object" if first == "{" else "array", start, match.end())
        if match[group + 1] != ("}" if first == "{" else "]"):
            (_fill_object if first == "{" else _fill_array)(document, node, depth + 1)
        match = _match_separator(document.text, node.end)  # type: ignore[assignment]
        group = 0
    elif literal in LITERALS:
        kind, value = LITERALS[literal]
        node = Node(kind, start, end, value)
    else:
        node = Node("number", start, end, number_value(literal))
    return node, match[group + 1], match.end()


def _fill_object(document: Document, parent: Node, depth: int) -> None:
    members: dict[str, Node] = {}
    text, position, separator = document.text, parent.start + 1, ","
    while separator == "," and (match := _match_member(text, position)):
        name = string_value(match[1])
        node, separator, position = _value(document, match, 2, depth)
        node.key = Node("string", match.start(1), match.end(1), name)
        if name in members:
            document.duplicates.append((members[name], node))
        members[name] = node
    if separator != "}":
        raise _NotStrictError
    parent.members, parent.end = members, position


def _fill_array(document: Document, parent: Node, depth: int) -> None:
    items = []
    text, position, separator = document.text, parent.start + 1, ","
    while separator == "," and (match := _match_item(text, position)):
        node, separator, position = _value(document, match, 1, depth)
        items.append(node)
    if separator != "]":
        raise _NotStrictError
    parent.items, parent.end = items, position
