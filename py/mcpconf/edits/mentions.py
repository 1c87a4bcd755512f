"""The settings that name a server or its tools, which must follow when it is renamed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set

from mcpconf.analysis import Analysis
from mcpconf.model.meaning import ServerKey
from mcpconf.syntax.tree import Edits, Node

_NAMES_SERVERS = re.compile(r"(?i)mcp|tool|permission|context_servers")
# The first words of the apps' own tools, as in `read_file`. Such a name may not be this server's tool at all.
_BUILT_IN = frozenset({"read", "write", "edit", "search", "list", "run", "web", "ask", "save"})


def renamed_mentions(analysis: Analysis, key: ServerKey, name: str) -> Iterator[Edits | None]:
    """Give the edits for each mention, or None for one that may or may not be of this server."""
    config, servers, old = analysis.config, analysis.meaning.servers, key.name
    longer = tuple(other.name for other in servers if other.name.startswith(f"{old}_"))
    pattern = re.compile(rf"(?P<prefix>mcp__|mcp_|mcp:)?{re.escape(old)}(?P<joint>$|__|[_*:])")
    # Where another project has a server of that name, its settings are about its own.
    other_projects = {other.project for other in servers if other.name == old and other.project != key.project}
    entries = {one.server.node for one in servers.values()}
    for path, node in _settings(config.document.root, (), entries) if config.document.root else ():
        is_in_scope = key.project in path if key.project else other_projects.isdisjoint(path)
        is_named = is_in_scope and any(map(_NAMES_SERVERS.search, path if node.key is None else path[:-1]))
        # A member's own value, such as "ask", is a decision and not a name.
        text = node.label.text or ""
        found = pattern.match(text) if is_named else None
        if found and not text[len(found["prefix"] or "") :].startswith(longer):
            renamed = (found["prefix"] or "") + name + text[found.start("joint") :]
            if not found["prefix"] and found["joint"] == "_" and old in _BUILT_IN:
                yield None
            else:
                yield config.editor.rename(node, renamed) if node.key else config.editor.replace(node, renamed)


def _settings(node: Node, path: tuple[str, ...], entries: Set[Node]) -> Iterator[tuple[tuple[str, ...], Node]]:
    """Each member and item outside the servers' entries, under the keys that lead to it."""
    for inner in (*node.members.values(), *node.items):
        if inner not in entries:
            inner_path = (*path, inner.key.value) if inner.key else path
            yield inner_path, inner
            yield from _settings(inner, inner_path, entries)
