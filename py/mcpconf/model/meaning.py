"""What a config means, whatever its dialect, order, layout and comments.

A meaning is a set of facts for each server, and one for the file's other settings. Every value of the file is in some
fact, so two files with the same facts do the same.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from functools import cached_property
from typing import Literal, NamedTuple

from mcpconf.base.kinds import Kind
from mcpconf.base.references import find_references
from mcpconf.model.config import Config
from mcpconf.model.facts import Fact, Facts, fact_of, leaves
from mcpconf.model.places import is_parking_name, is_plain_root_name
from mcpconf.model.server_facts import entry_facts
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import KeyPath, Node

# "marked-off" is what the author meant, in an app that is not known to obey.
Switch = Literal["off", "marked-off", "on"]
# Out of the app's sight, a server is "parked" on purpose, as under `disabled`, or "misplaced" by a slip.
# One that is "buried" in another setting may be either.
Standing = Literal["parked", "buried", "misplaced", "read"]


class ServerKey(NamedTuple):
    """What tells a server from the others in its file."""

    name: str
    # The project that it is limited to, where one file lists several.
    project: str | None = None
    # Among those of that name, the ones that the app reads first.
    rank: int = 0


class ServerMeaning:
    """What one server runs or reaches, its values, whether it is on, its tool limits and its approvals."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.standing = _standing(server)
        self.switch: Switch = "on" if not server.is_off else "off" if server.starts is False else "marked-off"

    @cached_property
    def facts(self) -> Facts:
        name = (self.server.name,)
        state: Facts = {("enabled", ""): Fact(self.switch, name), ("place", ""): Fact(self.standing, name)}
        return {**state, **entry_facts(self.server)}

    def is_written_as(self, other: ServerMeaning) -> bool:
        """Whether the two are plainly the same, which spares working out their facts."""
        mine, theirs = ((one.server.dialect, one.standing, one.switch, one.server.node.data()) for one in (self, other))
        return mine == theirs


def _standing(server: Server) -> Standing:
    if server.is_read or not server.is_parked:
        return "read" if server.is_read else "misplaced"
    keys = server.container
    return "buried" if keys and is_plain_root_name(keys[-1]) and not any(map(is_parking_name, keys)) else "parked"


class Meaning(NamedTuple):
    servers: Mapping[ServerKey, ServerMeaning]
    settings: Facts
    # The settings that declare a prompt for some server. Each comes and goes with its server.
    used_prompts: Set[str] = frozenset()


def meaning_of(config: Config) -> Meaning:
    servers = sorted((server for server in config.servers if not server.is_wrapper), key=lambda one: not one.is_read)
    keyed, seen = {}, Counter[ServerKey]()
    for server in servers:
        key = ServerKey(server.name.value, project_of(config, server))
        keyed[key._replace(rank=seen[key])] = ServerMeaning(server)
        seen[key] += 1
    used = {name for server in servers for name in prompts_used(server)}
    return Meaning(keyed, dict(_settings(config, {server.node for server in servers})), used)


def project_of(config: Config, server: Server) -> str | None:
    """The project that a server is limited to, in a file that lists several."""
    patterns = (root for root in config.file.roots if "*" in root and len(root) == len(server.container))
    return next((server.container[root.index("*")] for root in patterns if root[0] == server.container[0]), None)


def prompts_used(server: Server) -> set[str]:
    """The names of the items beside the root key, such as VS Code's inputs, that this server refers to."""
    variables = server.dialect.variables
    texts = (node.value for node in server.node.walk() if node.kind == "string")
    needed = (variables.declaration(found) for text in texts for found in find_references(text))
    return {declaration.name for declaration in needed if declaration and not declaration.in_entry}


def _settings(config: Config, entries: Set[Node]) -> Iterator[tuple[tuple[Kind, str], Fact]]:
    root, beside = config.document.root, config.beside_root
    prompts = config.file.dialect.variables.declared(beside) if beside else {}
    for name, item in prompts.items():
        yield ("prompt", name), fact_of(item)._replace(label=item.members.get("id"))
    # What every file of this app must have says nothing of this one.
    required = {(known.key,) for known in config.file.layout.root_fields if known.required}
    skipped: Set[KeyPath] = {("$schema",), *required}
    off_lists = {
        config.file.off_list(path) for path in (config.file.roots[0], *(one.path for one in config.places.read))
    }
    for path, node in leaves(root, without={*entries, *prompts.values()}) if root else ():
        if path in off_lists and node.kind == "array":
            for item in node.items:
                yield ("enabled", "\0".join((*path, str(item.data())))), Fact("off", [item], item)
        elif path not in skipped:
            yield ("setting", ".".join(path)), fact_of(node)
