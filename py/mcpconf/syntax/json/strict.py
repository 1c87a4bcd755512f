"""JSON whose tokens and brackets are sound, read with one regular expression match per member.

Comments, trailing commas and missing commas are passed over and noted. For anything else there is the parser.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from mcpconf.base.limits import MAX_DEPTH, MAX_SLIPS
from mcpconf.base.records import Record, fresh
from mcpconf.syntax.escapes import ESCAPE
from mcpconf.syntax.slips import TOO_DEEP, LimitError
from mcpconf.syntax.spacing import line_start, spans_lines
from mcpconf.syntax.tree import Document, Edit, Kind, Node, Span, apply_edits

STRING = rf'"[^"\\\x00-\x1f]*+(?:{ESCAPE["json"]}[^"\\\x00-\x1f]*+)*"'
COMMENT = r"//[^\r\n]*+|/\*(?s:.*?)\*/|#[^\r\n]*+"
NUMBER = r"-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][+-]?[0-9]++)?"
LITERALS: dict[str, tuple[Kind, Any]] = {"true": ("boolean", True), "false": ("boolean", False), "null": ("null", None)}

_SPACE = r"[ \t\r\n]*+"
_VALUE = rf"{_SPACE}({STRING}|[{{\[]|{NUMBER}|true|false|null){_SPACE}([,\]}}]?)"
_match_item = re.compile(_VALUE).match
_match_member = re.compile(rf"{_SPACE}({STRING}){_SPACE}:{_VALUE}").match
_match_separator = re.compile(rf"{_SPACE}([,\]}}]?)").match
_match_to_comment = re.compile(rf'[^"/#]*+(?:"[^"\\]*+(?:\\.[^"\\]*+)*+"[^"/#]*+)*+({COMMENT})').match
_match_block = re.compile(r"([ \t]*+)([^\r\n]*+)\r?(?:\n\1[ \t][^\n]*+)++\n\1[\]}]").match
# A longer one may be read far in vain, once for each level above the slip.
_LONGEST_BLOCK = 20_000


class QuickReading(Record):
    """A document, and the slips that the quick pass stepped over."""

    document: Document
    comments: list[Span]
    trailing_commas: list[int] = fresh(list)
    # The values after which a comma is missing.
    unseparated: list[Node] = fresh(list)
    # The values so far of each container that is being read.
    unclosed: list[Iterable[Node]] = fresh(list)


class _NotStrictError(Exception):
    pass


def string_value(literal: str) -> str:
    return json.loads(literal) if "\\" in literal else literal[1:-1]


def number_value(literal: str) -> int | float:
    try:
        return int(literal)
    except ValueError:  # A fraction, an exponent, or more digits than Python converts.
        return float(literal)


def read_strict(text: str, finished: dict[int, Node]) -> QuickReading | None:
    """Read JSON that is sound or nearly so.

    In the document's text, comments are blanked out. On failure, `finished` gains the values that had no slip.
    """
    comments = _comments(text)
    text = apply_edits(text, [Edit(start, end, " " * (end - start)) for start, end in comments])
    reading = QuickReading(Document(text, "json", None), comments)
    match = _match_item(text)
    if not match:
        return None
    try:
        reading.document.root, separator, end = _value(reading, match, 1, 1)
    except _NotStrictError:
        if not (comments or reading.trailing_commas or reading.unseparated or reading.document.duplicates):
            finished.update((node.start, node) for values in reading.unclosed for node in values)
        return None
    # A comma too many and one too few may be one comma in the wrong place.
    return None if separator or end < len(text) or (reading.trailing_commas and reading.unseparated) else reading


def read_block(text: str, start: int, depth: int, finished: Mapping[int, Node]) -> Document | None:
    """The container at `start`, if it has no slip and its closing bracket lines up with its first line."""
    lines = _match_block(text, line_start(text, start), start + _LONGEST_BLOCK)
    match = _match_item(text, start)
    if not lines or not match or lines.end(2) != match.end(1):
        return None
    reading = QuickReading(Document(text, "json", None), [])
    try:
        reading.document.root = root = finished.get(start) or _value(reading, match, 1, depth)[0]
    except _NotStrictError:
        return None
    return None if root.end != lines.end() or reading.trailing_commas or reading.unseparated else reading.document


def _comments(text: str) -> list[Span]:
    comments: list[Span] = []
    while len(comments) <= MAX_SLIPS and (match := _match_to_comment(text, comments[-1][1] if comments else 0)):
        comments.append(match.span(1))
    return comments


def _value(reading: QuickReading, match: re.Match[str], group: int, depth: int) -> tuple[Node, str, int]:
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
            (_fill_object if first == "{" else _fill_array)(reading, node, depth + 1)
        match = _match_separator(match.string, node.end)  # type: ignore[assignment]
        group = 0
    elif literal in LITERALS:
        kind, value = LITERALS[literal]
        node = Node(kind, start, end, value)
    else:
        node = Node("number", start, end, number_value(literal))
    return node, match[group + 1], match.end()


def _fill_object(reading: QuickReading, parent: Node, depth: int) -> None:
    members: dict[str, Node] = {}
    reading.unclosed.append(members.values())
    text, position, separator = reading.document.text, parent.start + 1, ","
    while separator == "," and (match := _match_member(text, position)):
        start, end = match.span(1)
        if "\\" in (name := text[start + 1 : end - 1]):
            name = string_value(match[1])
        node, separator, position = _value(reading, match, 2, depth)
        node.key = Node("string", start, end, name)
        if name in members:
            reading.document.duplicates.append((members[name], node))
        members[name] = node
        separator = separator or _missing_comma(reading, node, position)
    parent.members = members
    parent.end = position if separator == "}" else _end_after_comma(reading, position, "}")
    reading.unclosed.pop()


def _fill_array(reading: QuickReading, parent: Node, depth: int) -> None:
    items: list[Node] = []
    reading.unclosed.append(items)
    text, position, separator = reading.document.text, parent.start + 1, ","
    while separator == "," and (match := _match_item(text, position)):
        node, separator, position = _value(reading, match, 1, depth)
        items.append(node)
        separator = separator or _missing_comma(reading, node, position)
    parent.items = items
    parent.end = position if separator == "]" else _end_after_comma(reading, position, "]")
    reading.unclosed.pop()


def _missing_comma(reading: QuickReading, previous: Node, position: int) -> str:
    """Supply a missing comma, unless more of the same value may follow, as in `01` or after a doubled quote."""
    text = reading.document.text
    is_apart = text.startswith(('"', "{", "["), position) or spans_lines(text, previous.end, position)
    if not is_apart or '"""' in text[previous.end - 2 : previous.end + 2] or len(reading.unseparated) > MAX_SLIPS:
        raise _NotStrictError
    reading.unseparated.append(previous)
    return ","


def _end_after_comma(reading: QuickReading, position: int, closer: str) -> int:
    text = reading.document.text
    match = _match_separator(text, position)
    if not match or match[1] != closer or text[position - 1] != ",":
        raise _NotStrictError
    reading.trailing_commas.append(position - 1)
    return match.end()
