"""A table at the top of a config that turns tools off by the name that the model sees, as in opencode."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from mcpconf.model.config import Config
from mcpconf.syntax.tree import Edits


class Switches:
    """The part of such a table that concerns one server."""

    def __init__(self, config: Config, key: str, server: str) -> None:
        self.key = key
        self._config, self._server = config, server
        self._table = config.document.root and config.document.root.members.get(key)
        self._members = self._table.members if self._table else {}
        self._patterns = [name for name in self._members if "*" in name]

    def _name(self, tool: str) -> str:
        return re.sub(r"[^A-Za-z0-9_-]", "_", f"{self._server}_{tool}")

    def is_off(self, tool: str) -> bool:
        """Whether a tool is switched off. Where two lines of the table disagree, the tool counts as on."""
        name = self._name(tool)
        matching = [key for key in (name, *self._patterns) if key in self._members and fnmatchcase(name, key)]
        return bool(matching) and all(self._members[key].value is False for key in matching)

    def turning_off(self, tools: Iterable[str]) -> Edits | None:
        off, editor = dict.fromkeys(map(self._name, tools), False), self._config.editor
        if self._table is None:
            return editor.add((self.key,), off)
        return editor.update(self._table, off) if self._table.kind == "object" else None
