"""Cuts a server's command line into options, so that those of two entries can be compared."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.model.grants import mounts
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import Node

_LEAD = regex(r"[A-Za-z_][\w-]*+(?:=|:(?![/\\]))|[a-z][\w+.-]*+://")
# The name of an option, a variable or a parameter that may hold a server back or limit what it reaches.
RESTRICTS = regex(
    r"(?i)only|allow|den(?:y|ied)|block|disable|exclude|restrict|tool|scope|sandbox|limit|filter|lockdown|polic|feature"
    r"|(?:white|black).?list|permission|confirm|dry.?run|isolat|namespace|network|cap.drop|security|project|access.mode"
)
# These give a server more, or only say how it is started, so nothing is lifted when one goes.
_NO_RESTRICTION = regex(
    r"-[yitqvp]+|-it|--|--(?:yes|rm|init|interactive|tty|quiet|silent|stdio|transport|volume|mount|publish|privileged)"
    r"|--(?:cap-add|pid|device|allow-http|allow-write|no-sandbox|(?:dangerous|insecure|unsafe)[\w-]*+)"
)


class Option(NamedTuple):
    """An option with its value, or a word such as NAME=value or an address."""

    # What tells it from the others: `--network`, `-e NAME=`, `postgres://`.
    label: str
    nodes: list[Node]
    # It stands before the package or script, and is not the server's own.
    is_launchers: bool

    @property
    def name(self) -> str:
        return self.label.rpartition(" ")[2].strip("=:")

    @property
    def may_restrict(self) -> bool:
        return self.label.startswith("-") and not _NO_RESTRICTION.fullmatch(self.label.partition(" ")[0])


def options_of(server: Server, alone: Collection[object] = ()) -> list[Option]:
    """Find the options. A word in `alone` is known to be no option's value."""
    launch = server.launch
    assert launch is not None
    nodes, own = [word.node for word in launch.words if word.is_whole], {word.node for word in launch.arguments}
    sources = {mount.word.node: mount.source for mount in mounts(launch)}
    fixed = {*started_by(server), *server.script_nodes}
    switches = {option.word.node for option in launch.options if len(option.words) == 1}
    found, index = [], 1
    while index < len(nodes):
        node, text = nodes[index], str(nodes[index].value)
        following = nodes[index + 1] if index + 1 < len(nodes) else None
        value = "-" if following is None else str(following.value)
        takes_value = text.startswith("-") and "=" not in text and node not in switches and not value.startswith("-")
        has_value = takes_value and (following in fixed or value not in alone)
        taken = nodes[index : index + (2 if has_value else 1)]
        index += len(taken)
        label = text.partition("=")[0] if text.startswith("-") else _lead(text)
        if has_value:
            detail = sources.get(taken[1]) or (value.partition("=")[0] if text in ("-e", "--env") else _lead(value))
            label = f"{label} {detail}".strip()
        if label and fixed.isdisjoint(taken):
            found.append(Option(label, taken, is_launchers=node not in own))
    return found


def started_by(server: Server) -> list[Node]:
    """Give the words that name the package, script or module."""
    launch = server.launch
    words = (launch.package and launch.package.word, launch.script, launch.module) if launch else ()
    return [word.node for word in words if word]


def _lead(text: str) -> str:
    return found[0] if (found := _LEAD.match(text)) else ""
