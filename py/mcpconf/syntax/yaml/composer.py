"""ruamel.yaml's events to the tree. Tags construct nothing, and aliases are copied within a limit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events

from mcpconf.base.limits import MAX_ALIAS_NODES, MAX_DEPTH, MAX_YAML_NODES
from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, fresh
from mcpconf.syntax import spacing
from mcpconf.syntax.scratch import Scratch
from mcpconf.syntax.slips import TOO_DEEP, TOO_MANY_ALIASES, TOO_MUCH_YAML, LimitError
from mcpconf.syntax.tree import Document, Kind, Node

COLON = regex(r"[ \t]*+:")
# After a variable's name and nothing else, it is that variable's value.
_ONE_WORD_COMMENT = regex(r"[ \t]++(#[^\s#]\S*+)[ \t]*+(?![^\r\n])")
_CORE_SCALAR = regex(
    r"""(?P<null>~|null|Null|NULL|) | (?P<boolean>true|True|TRUE|false|False|FALSE)
    | (?P<integer>[-+]?[0-9]{1,4000}+) | (?P<radix>0o[0-7]++|0x[0-9a-fA-F]++)
    | (?P<float>[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?)
    | (?P<special>[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))""",
    re.VERBOSE,
)
_TYPED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("null", "bool", "int", "float")}
_KNOWN_TAGS = _TYPED_TAGS | {f"tag:yaml.org,2002:{name}" for name in ("str", "binary", "timestamp", "map", "seq")}


class Styles(Record):
    blocks: set[Node] = fresh(set)
    in_flow: set[Node] = fresh(set)
    # Copies made for an alias, and the values that they copy.
    shared: set[Node] = fresh(set)
    anchored: set[Node] = fresh(set)
    merging: set[Node] = fresh(set)
    # Values that start with "!", "&" or "#", as written. YAML takes them for a tag, an anchor or a comment.
    misread: set[Node] = fresh(set)


class YamlDocument(Document):
    styles: Styles = fresh(Styles)


class UnknownAliasError(Exception):
    pass


class Composer:
    def __init__(self, text: str, scratch: Scratch) -> None:
        self.styles = Styles()
        self.duplicates: list[tuple[Node, Node]] = []
        self.position = 0
        self._text = text
        self._original = scratch.original
        self._events: Iterator[Any] = YAML(typ="safe", pure=True).parse(scratch.text)
        self._anchors: dict[str, Node] = {}
        self._lone_anchors: list[Node] = []
        self._read = self._copied = 0

    def documents(self) -> Iterator[tuple[int, Node]]:
        """Where each document starts, and its value."""
        for event in self._events:
            if isinstance(event, events.DocumentStartEvent):
                self._anchors, self._lone_anchors = {}, []
                root = self._node(next(self._events), 1, in_flow=False)
                for node in self._lone_anchors:
                    if node not in self.styles.shared:
                        self._take_as_written(node)
                yield self._original(event.start_mark.index), root

    def _take_as_written(self, node: Node) -> None:
        node.kind, node.value = "string", self._text[node.start : node.end]
        self.styles.misread.add(node)

    def _node(self, event: Any, depth: int, in_flow: bool) -> Node:
        start = self.position = self._original(event.start_mark.index)
        end = self._original(event.end_mark.index)
        self._read += 1
        if self._read > MAX_YAML_NODES:
            raise LimitError(TOO_MUCH_YAML, start)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise UnknownAliasError
            node = self._copy(self._anchors[event.anchor], depth)
            node.start, node.end, node.key = start, end, None
        elif isinstance(event, events.ScalarEvent):
            kind, value = _scalar(event)
            node = Node(kind, start, max(start, spacing.skip_back(self._text, end, " \t\r\n")), value)
            is_bare = not event.style and not spacing.spans_lines(self._text, node.start, node.end)
            if is_bare and event.tag and event.tag not in _KNOWN_TAGS:
                self._take_as_written(node)
            elif is_bare and event.anchor and not event.tag and not event.value:
                self._lone_anchors.append(node)
        else:
            node = self._collection(event, start, depth)
        if event.anchor and not isinstance(event, events.AliasEvent):
            self._anchors[event.anchor] = node
            self.styles.anchored.add(node)
        if in_flow:
            self.styles.in_flow.add(node)
        return node

    def _collection(self, opening: Any, start: int, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise LimitError(TOO_DEEP, start)
        flow = bool(opening.flow_style)
        is_mapping = isinstance(opening, events.MappingStartEvent)
        node = Node("object" if is_mapping else "array", start, start)
        inner: list[Node] = []
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            child = self._node(event, depth + 1, flow)
            if is_mapping and len(inner) % 2 == 0:
                child = self._key(child, event)
            elif is_mapping and child.start == child.end:
                colon = COLON.match(self._text, inner[-1].end)
                child.start = child.end = colon.end() if colon else inner[-1].end
                if inner[-1].value.isupper() and (comment := _ONE_WORD_COMMENT.match(self._text, child.end)):
                    child.start, child.end = comment.span(1)
                    self._take_as_written(child)
            inner.append(child)
        if flow and event.end_mark.index > event.start_mark.index:
            node.end = self._original(event.end_mark.index)
        elif inner:
            node.end = max(start, inner[-1].end)
        if not flow:
            self.styles.blocks.add(node)
            # A list that is not indented under its key is reported from after its first dash.
            if not is_mapping and self._text.endswith("-", 0, start):
                node.start -= 1
        if is_mapping:
            self._set_members(node, inner)
        else:
            node.items = inner
        return node

    def _key(self, node: Node, event: Any) -> Node:
        """Whatever its type, a key is known by its text."""
        if isinstance(event, events.ScalarEvent):
            node.kind, node.value = "string", event.value
        elif node.kind != "string":
            return Node("string", node.start, node.end, self._text[node.start : node.end])
        return node

    def _set_members(self, node: Node, inner: list[Node]) -> None:
        members: dict[str, Node] = {}
        merged: list[Node] = []
        for key, value in zip(inner[::2], inner[1::2], strict=True):
            value.key = key
            sources = value.items if value.kind == "array" else [value]
            if key.value == "<<" and key.end - key.start == 2 and all(source.kind == "object" for source in sources):
                self.styles.merging.add(node)
                merged += [member for source in sources for member in source.members.values()]
                continue
            if key.value in members:
                self.duplicates.append((members[key.value], value))
            members[key.value] = value
        for member in merged:
            self.styles.shared.add(member)
            members.setdefault(member.label.value, member)
        node.members = members

    def _copy(self, source: Node, depth: int) -> Node:
        self._copied += 1
        if self._copied > MAX_ALIAS_NODES:
            raise LimitError(TOO_MANY_ALIASES, self.position)
        if depth > MAX_DEPTH + 1:
            raise LimitError(TOO_DEEP, self.position)
        node = Node(source.kind, source.start, source.end, source.value)
        node.key = source.key
        node.members = {name: self._copy(member, depth + 1) for name, member in source.members.items()}
        node.items = [self._copy(item, depth + 1) for item in source.items]
        self.styles.shared.update((source, node))
        return node


def _scalar(event: Any) -> tuple[Kind, Any]:
    """The YAML 1.2 core schema."""
    text: str = event.value
    typed = event.tag in _TYPED_TAGS if event.tag else not event.style
    match = _CORE_SCALAR.fullmatch(text) if typed else None
    if not match:
        return "string", text
    if match.lastgroup == "null":
        return "null", None
    if match.lastgroup == "boolean":
        return "boolean", text.lower() == "true"
    if match.lastgroup in ("integer", "radix"):
        return "number", int(text, 10 if match.lastgroup == "integer" else 0)
    return "number", float(text.replace(".", "") if match.lastgroup == "special" else text)
