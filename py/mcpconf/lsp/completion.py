"""Proposes the fields and values that the file's own app reads.

A half-typed text seldom parses. So the word at the cursor is replaced by a marker that does, the text is read again,
and the marker's place in the tree says what belongs there.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mcpconf.base.messages import Message, _
from mcpconf.clients.model import MILLISECONDS, SECONDS, Field
from mcpconf.clients.shapes import OBJECT, Shape
from mcpconf.model.config import Config, read_config
from mcpconf.model.servers import Server
from mcpconf.model.source import Source
from mcpconf.syntax.tree import Node, Syntax

_MARKER = "mcpconfCursor"
_BEFORE, _AFTER = re.compile(r"""["']?[\w$-]*\Z"""), re.compile(r"[\w$-]*")
_LONGEST_WORD = 100
_UNITS = {SECONDS: _("{expected}, in seconds"), MILLISECONDS: _("{expected}, in milliseconds")}


class Proposal(NamedTuple):
    """A field or a value, and the text that writes it."""

    label: str
    text: str
    is_key: bool
    detail: Message | None = None


class Word(NamedTuple):
    """The key or value that is being typed, with its quotes."""

    start: int
    end: int
    is_value: bool
    # For a key: its colon or equals sign is there already.
    has_value: bool


def word_at(config: Config, offset: int) -> Word:
    text, sign = config.source.text, "=" if config.file.syntax == "toml" else ":"
    before, after = _BEFORE.search(text, max(offset - _LONGEST_WORD, 0), offset), _AFTER.match(text, offset)
    assert before and after
    start, end = before.start(), after.end()
    if before[0][:1] in ('"', "'") and text.startswith(before[0][0], end):
        end += 1
    is_value = text[max(start - _LONGEST_WORD, 0) : start].rstrip(" \t").endswith(sign)
    return Word(start, end, is_value, text[end : end + _LONGEST_WORD].lstrip(" \t").startswith(sign))


def proposals(config: Config, word: Word) -> list[Proposal]:
    syntax, text = config.file.syntax, config.source.text
    marker = f'"{_MARKER}"' if word.is_value or word.has_value else f'"{_MARKER}"{_separator(syntax)}0'
    marked = read_config(
        Source(text[: word.start] + marker + text[word.end :], config.filename), config.client.id, config.os
    )
    root = marked.document.root
    found = (node for node in root.walk() if (node if word.is_value else node.label).value == _MARKER) if root else ()
    node = next(iter(found), None)
    if node is None or node.key is None:
        return []
    parent, server = marked.parent_of(node), marked.server_holding(node)
    if server is None or node is server.node:
        known = _root_fields(marked) if parent is root else {}
    else:
        known = _fields_of(parent, server, marked, with_both_sides=word.is_value)
    if word.is_value:
        field = known.get(node.key.value)
        return [_value(value, syntax) for value in _values(field, server)] if field else []
    return [_key(key, field, word, syntax) for key, field in known.items() if key not in parent.members]


def _separator(syntax: Syntax) -> str:
    return " = " if syntax == "toml" else ": "


def _root_fields(config: Config) -> Mapping[str, Field]:
    key = config.file.roots[0][0]
    fields = {known.key: known for known in config.file.layout.root_fields if "." not in known.key}
    return {key: Field(key), **fields}


def _fields_of(parent: Node, server: Server, config: Config, *, with_both_sides: bool) -> Mapping[str, Field]:
    """What the app reads in the entry, or in an object inside it."""
    path: list[str] = []
    while parent is not server.node:
        if parent.key is None:
            return {}
        path.insert(0, parent.key.value)
        parent = config.parent_of(parent)
    side = server.side or {"stdio": "local", None: None}.get(server.declared, "remote")
    fields = [known for known in server.dialect.fields if with_both_sides or side is None or known.side in (None, side)]
    prefix = "".join(f"{key}." for key in path)
    found: dict[str, Field] = {}
    for known in fields:
        if known.key.startswith(prefix):
            key, dot, _rest = known.key.removeprefix(prefix).partition(".")
            found.setdefault(key, Field(key, OBJECT) if dot else known)
        elif prefix.startswith(f"{known.key}."):
            shape = _inner_shape(known.shape, path[known.key.count(".") + 1 :])
            found |= {key: Field(key, inner) for key, inner in shape.fields.items()} if shape else {}
    return found


def _inner_shape(shape: Shape | None, path: list[str]) -> Shape | None:
    for key in path:
        shape = shape and (shape.fields.get(key) or shape.each)
    return shape


def _values(field: Field, server: Server | None) -> Iterator[str | bool]:
    if field.role == "type" and server and not field.shape.choices:
        yield from server.dialect.transports.types
    yield from field.shape.choices
    if "boolean" in field.shape.kinds and "array" not in field.shape.kinds and not field.shape.choices:
        yield from (True, False)


def _value(value: str | bool, syntax: Syntax) -> Proposal:
    written = json.dumps(value)
    label = value if isinstance(value, str) else written
    # Bare, YAML would read some words as true or false.
    is_bare = syntax == "yaml" and label not in ("on", "off", "yes", "no")
    return Proposal(label, label if is_bare else written, is_key=False)


def _key(key: str, field: Field, word: Word, syntax: Syntax) -> Proposal:
    written = json.dumps(key) if syntax == "json" or not re.fullmatch(r"[\w-]+", key) else key
    unit = _UNITS.get(field.milliseconds)
    detail = unit._replace(params={"expected": field.shape.expected}) if unit else field.shape.expected
    return Proposal(key, written if word.has_value else written + _separator(syntax), True, detail)
