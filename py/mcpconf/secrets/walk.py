"""Applies the detectors to every key and value of a tree, each in the light of the names around it."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.secrets.detect import field_hits, item_hits, key_hits, text_hits
from mcpconf.secrets.hits import Hit
from mcpconf.secrets.names import Role, role_inside
from mcpconf.syntax.tree import Document, Node, children

Visit = tuple[Node, list[Hit]]
_NAMING_KEYS = ("name", "key", "id")
_NAMED_KEYS = ("value", "default")


def scalar_text(node: Node, document: Document) -> str | None:
    """What the detectors read. A number can be a password too."""
    if node.kind in ("number", "date"):
        return document.text[node.start : node.end]
    return node.text


class TreeWalk:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._hidden = {later: earlier for earlier, later in document.duplicates}

    def visits(self) -> Iterator[Visit]:
        """Every key and scalar, with what to mask in it."""
        pending = [(self._document.root, "", Role.PLAIN)] if self._document.root else []
        while pending:
            node, name, within = pending.pop()
            if node.kind == "object":
                yield from self._members(node, role_inside(name, within), pending)
            elif node.kind == "array":
                yield from self._items(node, name, within, pending)
            else:
                yield node, text_hits(node.text or "")

    def _members(self, parent: Node, within: Role, pending: list[tuple[Node, str, Role]]) -> Iterator[Visit]:
        members = children(parent, self._hidden) if self._hidden else parent.members.values()
        for member in members:
            name = member.label.value
            yield member.label, key_hits(name, within)
            if member.kind in ("object", "array"):
                pending.append((member, name, within))
            elif (text := scalar_text(member, self._document)) is None:
                yield member, []
            elif name in _NAMED_KEYS:
                yield member, field_hits(text, _given_name(parent) or name, within)
            elif name in _NAMING_KEYS and "value" in parent.members and text.replace("-", "_").isidentifier():
                yield member, text_hits(text)
            else:
                yield member, field_hits(text, name, within)

    def _items(self, parent: Node, name: str, within: Role, pending: list[tuple[Node, str, Role]]) -> Iterator[Visit]:
        earlier: list[str] = []
        for item in parent.items:
            if item.kind in ("object", "array"):
                pending.append((item, name, within))
            elif (text := scalar_text(item, self._document)) is None:
                yield item, []
            else:
                yield item, item_hits(text, name, within, earlier)
                earlier.append(text)


def _given_name(pair: Node) -> str | None:
    """As in `{name: TOKEN, value: …}`, or a prompt's default."""
    if (hidden := pair.members.get("password")) and hidden.value is True:
        return "password"
    return next((pair.members[key].text for key in _NAMING_KEYS if key in pair.members), None)
