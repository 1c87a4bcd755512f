"""Applies the detectors to every key and value of a tree, each in the light of the names around it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache

from mcpconf.base.hints import Hint, hint_inside, hint_of
from mcpconf.secrets.detect import field_hits, item_hits, key_hits, text_hits
from mcpconf.secrets.hits import Hit
from mcpconf.syntax.tree import Document, Node, children

_REMEMBERED = 512
_NAMING_KEYS = ("name", "key", "id")
_PAIR_KEYS = frozenset({*_NAMING_KEYS, "value", "default"})


class TreeWalk:
    def __init__(self, document: Document) -> None:
        self.hits: dict[Node, list[Hit]] = {}
        self.scalars: list[Node] = []
        self._text = document.text
        self._hidden = {later: earlier for earlier, later in document.duplicates}
        # Configs repeat themselves. These caches go with the walk, so no secret outlives it.
        self._key_hits = lru_cache(_REMEMBERED)(key_hits)
        self._field_hits = lru_cache(_REMEMBERED)(field_hits)
        self._item_hits = lru_cache(_REMEMBERED)(item_hits)
        self._pending: list[tuple[Iterable[Node], str, Hint]] = [
            ([document.root] if document.root else [], "", Hint.PLAIN)
        ]
        while self._pending:
            self._visit(*self._pending.pop())

    def _visit(self, nodes: Iterable[Node], name: str, within: Hint) -> None:
        """Search some values.

        `nodes` are the children of the table or list `name`, which stands in a table of the hint `within`.
        """
        hint = hint_inside(name, within)
        before_previous = previous = ""
        pair: Mapping[str, Node] | None = None
        for node in nodes:
            key, kind = node.key, node.kind
            if key:
                self.scalars.append(key)
                if hits := self._key_hits(key.value, hint):
                    self.hits[key] = hits
            if kind == "object" or kind == "array":
                inner = children(node, self._hidden) if self._hidden else node.items or node.members.values()
                if inner:
                    self._pending.append((inner, key.value, hint) if key else (inner, name, within))
                continue
            self.scalars.append(node)
            if kind == "boolean" or kind == "null":
                continue
            if (
                kind == "number"
                and key
                and hint is Hint.PLAIN
                and hint_of(key.value) is Hint.PLAIN
                and key.value not in _PAIR_KEYS
            ):
                continue
            # A number can be a password too.
            text = node.value if kind == "string" else self._text[node.start : node.end]
            if key is None:
                hits = self._item_hits(text, name, within, previous, before_previous)
            elif key.value in _PAIR_KEYS:
                pair = pair or {sibling.key.value: sibling for sibling in nodes if sibling.key}
                hits = self._pair_hits(text, key.value, hint, pair)
            else:
                hits = self._field_hits(text, key.value, hint)
            if hits:
                self.hits[node] = hits
            before_previous, previous = previous, text

    def _pair_hits(self, text: str, key: str, within: Hint, pair: Mapping[str, Node]) -> list[Hit]:
        """Find likely secrets in a member of `{name: TOKEN, value: …}`, or of a prompt with a default."""
        if key in _NAMING_KEYS:
            is_name = "value" in pair and text.replace("-", "_").isidentifier()
            return text_hits(text) if is_name else self._field_hits(text, key, within)
        if "password" in pair and pair["password"].kind == "boolean" and pair["password"].value:
            return self._field_hits(text, "password", within)
        name = next((pair[naming].text for naming in _NAMING_KEYS if naming in pair), None)
        return self._field_hits(text, name or key, within)
