"""Judges each key and value of a tree by the keys around it. No client is assumed, and the tree may be a guess."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from mcpconf.base.hints import Hint, hint_of
from mcpconf.base.keys import ARGS_KEYS, COMMAND_KEYS, ROOT_KEYS, SETTINGS_KEYS, URL_KEYS
from mcpconf.base.patterns import regex
from mcpconf.clients.roles import NAMING_ROLES, Role
from mcpconf.clients.vocabulary import role_meant
from mcpconf.masking import keywords, words
from mcpconf.masking.names import user_names
from mcpconf.masking.pieces import Kept, is_keyword
from mcpconf.secrets.search import Secret, find_secrets
from mcpconf.syntax.rough.reader import RoughTrees, rough_trees
from mcpconf.syntax.tree import Document, Node, Span, children

_KEY_NAME = regex(r"[\w$@./ ()\[\]*+-]{0,128}+(?::[\w-]{1,40}$|:$)?")
_VERSION = regex(r"v?\d{1,4}(?:\.\d{1,4}){0,3}")
_TOOL = regex(r"(?P<verb>[a-z]++)[A-Za-z_-]{0,60}\*?")
_USUAL_VARIABLE = regex(r"[A-Z]++(?:_[A-Z]++)++")
_CONTAINERS = ("object", "array")
_MADE_UP_NAME = regex(r"server-\d{1,5}")
_BEFORE_KEY = regex(r"""(?:^|[\r\n{,\[.\ufeff]|["\]}]\s)[\s>+|-]*+\Z""")
_AFTER_KEY = {
    "json": regex(r"""(?<=["'”])\s*+:|:[\s"'“{\[]"""),
    "yaml": regex(r":(?:\s|\Z)"),
    "toml": regex(r"""[ \t]++=|=(?=[\s"'{\[]\S)|(?:\.(?:[\w-]++|"[^"\n]*+"))*+(?:\]{1,2}[ \t]*+[\r\n#]|\ =)"""),
}
_CONVENTIONAL: dict[str, Role] = {
    **dict.fromkeys(COMMAND_KEYS, "command"),
    **dict.fromkeys(ARGS_KEYS, "args"),
    **dict.fromkeys((*URL_KEYS, "$schema"), "url"),
    **{key: "headers" if "headers" in key else "env" for key in SETTINGS_KEYS},
    "type": "type",
    "name": "name",
}
_TOOL_ROLES: tuple[Role, ...] = ("approved_tools", "included_tools", "excluded_tools")


def _role(key: str) -> Role | None:
    return _CONVENTIONAL.get(key) or ("included_tools" if key == "tools" else role_meant(key[:100]))


class Judge:
    """Says what to mask in each node. In a broken file, a key is believed only where it is plainly written as one."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._is_broken = document.is_broken
        self._earlier = {later: earlier for earlier, later in document.duplicates}
        # These grow as containers are opened, so that a report on a large file reads only its servers.
        self._parents: dict[Node, Node] = {}
        self._children: dict[Node, Sequence[Node]] = {}
        self._keys: set[Node] = set()
        self._values: list[Node] = []
        self._is_open = False
        self._members: dict[Node, dict[str, Node]] = {}
        self._kept: dict[Node, Kept] = {}
        self._hidden: dict[Node, list[Span]] = {}

    @cached_property
    def _rough(self) -> RoughTrees | None:
        text = self.document.text
        return rough_trees(text, [(0, len(text))]) if self.document.root is None and self._is_broken else None

    @cached_property
    def _users(self) -> frozenset[str]:
        return user_names(self.document.text)

    @cached_property
    def _root(self) -> Node | None:
        return self._rough.code if self._rough else self.document.root

    @property
    def values(self) -> list[Node]:
        self._open_all()
        return self._values

    @property
    def keys(self) -> set[Node]:
        self._open_all()
        return self._keys

    def _open_all(self) -> None:
        pending = [self._root] if self._root and not self._is_open else []
        self._is_open = True
        for node in pending:
            pending += self._inside(node)
        self._values += (node for node in pending if node.kind not in _CONTAINERS)

    def _inside(self, node: Node) -> Sequence[Node]:
        if node.kind in _CONTAINERS and node not in self._children:
            inner = children(node, self._earlier) if self._earlier else node.items or [*node.members.values()]
            self._children[node] = inner
            self._parents.update(dict.fromkeys(inner, node))
            self._keys.update(child.key for child in inner if child.key)
        return self._children.get(node, ())

    def _open_down_to(self, node: Node) -> None:
        """Open the containers above a node: by offsets or, where the tree does not follow them, all of them."""
        current = self._root
        while current and node not in self._parents and node not in self._keys:
            inner = self._inside(current)
            index = bisect_right(inner, node.start, key=lambda child: child.label.start)
            current = inner[index - 1] if index else None
        if node not in self._parents and node not in self._keys and node.start < node.end:
            self._open_all()

    @cached_property
    def secrets(self) -> list[Secret]:
        return find_secrets(self.document, self._rough)

    def hidden(self, node: Node) -> list[Span]:
        """What to mask in a key or a value. A likely secret goes, whatever else it looks like."""
        if node not in self._hidden:
            self._hidden[node] = self._with_secrets(node, self._judged(node))
            del self._kept[node]
        return self._hidden[node]

    def likely_secrets(self, node: Node) -> list[Span]:
        """What to mask in a key or a value where the file is in view anyway."""
        if node not in self._secrets_by_node:
            return []
        kept = Kept(str(node.value))
        kept.keep(0, len(kept.text))
        return self._with_secrets(node, kept)

    def _with_secrets(self, node: Node, kept: Kept) -> list[Span]:
        for secret in self._secrets_by_node.get(node, ()):
            kept.hide(*(secret.inner or (0, len(kept.text))))
        return kept.hidden()

    @cached_property
    def _secrets_by_node(self) -> Mapping[Node | None, list[Secret]]:
        by_node = defaultdict(list)
        for secret in self.secrets:
            by_node[secret.node].append(secret)
        return by_node

    def _judged(self, node: Node) -> Kept:
        if node not in self._kept:
            kept = self._kept[node] = Kept(str(node.value), self._users)
            self._open_down_to(node)
            if node in self._keys:
                self._key(node, kept)
            elif node.kind in ("boolean", "null"):
                kept.keep(0, len(kept.text))
            elif node in self._parents:
                self._value(node, kept)
            elif node.start == node.end:  # Made up by the reader, such as the name of a nameless server.
                kept.name(0, len(kept.text))
        return self._kept[node]

    def _key(self, node: Node, kept: Kept) -> None:
        text = kept.text
        if _MADE_UP_NAME.fullmatch(text):
            kept.keep(0, len(text))
        elif self._is_broken and not self._is_plainly_a_key(node):
            if text in ROOT_KEYS or text in _CONVENTIONAL or _role(text) or _USUAL_VARIABLE.fullmatch(text):
                kept.keep(0, len(text))
        elif _KEY_NAME.fullmatch(text) and not text.startswith("/") and not re.search(r"(?i)users|home/|\w@\w", text):
            kept.name(0, len(text))
        elif not words.pair(kept, 0, len(text), is_expected=True):
            if re.search(r"[/\\:=]|\w@\w", text):
                kept.value(0, len(text))
            else:
                kept.name(0, len(text))

    def _is_plainly_a_key(self, node: Node) -> bool:
        text = self.document.text
        after = _AFTER_KEY[self.document.syntax].match(text, node.end)
        line = text[max(node.start - 200, 0) : node.start]
        return after is not None and _BEFORE_KEY.search(line) is not None

    def _member(self, node: Node) -> Node:
        """The value itself or, for an item of a list, the list."""
        while node.key is None and node in self._parents:
            node = self._parents[node]
        return node

    def _siblings(self, member: Node) -> Mapping[str, Node]:
        parent = self._parents.get(member, member)
        if parent not in self._members:
            self._members[parent] = {node.key.value: node for node in self._inside(parent) if node.key}
        return self._members[parent]

    def _table_role(self, member: Node) -> Role | None:
        """The role of the table that holds a member. Under a root key it is a server, whatever it is called."""
        table = self._member(self._parents.get(member, member))
        outer = self._member(self._parents.get(table, table))
        if table is member or table.key is None or (outer is not table and outer.key and outer.key.value in ROOT_KEYS):
            return None
        return _role(table.key.value)

    def _value(self, node: Node, kept: Kept) -> None:
        member, size = self._member(node), len(kept.text)
        key = member.key.value if member.key else ""
        table = self._table_role(member)
        role = None if table in ("env", "headers", "header_variables") else _role(key)
        if table == "env":
            words.named_value(kept, 0, size, key)
        elif table == "headers":
            words.header_value(kept, 0, size, key)
        elif table == "header_variables" or role in NAMING_ROLES:
            words.variable_name_only(kept, 0, size)
        elif role in ("command", "args"):
            self._command_line(member, role)
        elif role == "url":
            kept.address(0, size)
        elif role in ("cwd", "env_file") or (key == "path" and table == "command"):
            words.working_folder(kept)
        elif role in ("env", "headers"):
            words.pair(kept, 0, size, is_expected=True)
        elif self._is_a_name(key, role, member, kept.text):
            kept.name(0, size)
        elif key.lower().endswith("helper") and self._is_entry(member):
            words.command_line([kept], has_program=True)
        elif hint_of(key) is Hint.SECRET:
            kept.credential(0, size)
        elif words.is_counted(key, kept.text) or is_keyword(kept.text[:40]):
            kept.keep(0, size)
        elif self._is_entry(member):
            kept.stand_ins(0, size)

    def _is_a_name(self, key: str, role: Role | None, member: Node, text: str) -> bool:
        if role in _TOOL_ROLES:
            return (tool := _TOOL.fullmatch(text)) is not None and tool["verb"] in keywords.TOOL_VERBS
        if key in ("version", "schema"):
            return _VERSION.fullmatch(text) is not None
        holder = self._parents.get(member, member)
        listed_under = self._member(holder).label.value if holder.key is None else None
        if key == "id":
            return listed_under == "inputs" and _KEY_NAME.fullmatch(text) is not None
        names_a_server = listed_under in ROOT_KEYS or holder.label.value == text or holder not in self._parents
        return (
            key in ("name", "uses")
            and names_a_server
            and (self._is_entry(member) or "server" in self._siblings(member))
            and "\n" not in text
        )

    def _is_entry(self, member: Node) -> bool:
        """Whether it stands in a server's entry, or in a table of one."""
        around = (member, self._member(self._parents.get(member, member)))
        return any(key in self._siblings(node) for node in around for key in (*COMMAND_KEYS, *URL_KEYS, "uses"))

    def _command_line(self, member: Node, role: Role) -> None:
        siblings = self._siblings(member)
        others = {_role(key): node for key, node in siblings.items() if key in _CONVENTIONAL} | {role: member}
        parts = [others[part] for part in ("command", "args") if part in others]
        nodes = [
            node
            for part in parts
            for node in (self._inside(part) if part.kind in _CONTAINERS else (part,))
            if not (node.key and node is not part)
        ]
        scalars = (node for node in nodes if node.kind not in _CONTAINERS)
        strings = [self._kept.setdefault(node, Kept(str(node.value), self._users)) for node in scalars]
        words.command_line(strings, has_program="command" in others and others["command"].kind != "object")
