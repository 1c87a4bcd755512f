"""Finds the settings outside a server's entry that shut out its tools. No other app has a place for them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.model.config import Config
from mcpconf.model.facts import leaves
from mcpconf.syntax.tree import Node

_OF_TOOLS = regex(r"(?i)tools|permission")
_SHUTS_OUT = regex(r"(?i)exclude|deny|disable")
# Apps name a tool after its server, as in notes_search, mcp_notes_search and mcp__notes__search.
_PREFIX = regex(r"mcp__?")


class OuterLimit(NamedTuple):
    setting: Node
    is_every_tool: bool


def outer_limits(config: Config) -> Mapping[str, OuterLimit]:
    """Give, by server's name, a setting of the file that takes some of its tools away, or all."""
    names, found = {server.name.value for server in config.servers}, dict[str, OuterLimit]()
    for setting, pattern in _denials(config):
        tool = pattern[prefix.end() :] if (prefix := _PREFIX.match(pattern)) else pattern
        cuts = [cut.start() for cut in re.finditer(r"[_*]|$", tool[:200])]
        name = next((tool[:cut] for cut in reversed(cuts) if tool[:cut] in names), None)
        rest = tool.removeprefix(name or "")
        if name and (rest or prefix) and not (name in found and found[name].is_every_tool):
            found[name] = OuterLimit(setting, rest.strip("_") in ("", "*"))
    return found


def _denials(config: Config) -> Iterator[tuple[Node, str]]:
    root = config.document.root
    for key, setting in root.members.items() if root else ():
        for path, node in leaves(setting, (key,)) if _OF_TOOLS.search(key) else ():
            if node.value is False or node.value == "deny":
                yield setting, path[-1]
            elif _SHUTS_OUT.search(path[-1]):
                yield from ((setting, item.text) for item in node.items if item.text)
