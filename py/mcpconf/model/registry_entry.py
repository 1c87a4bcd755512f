"""What a server.json publishes, for comparing install docs with it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.inputs.registry.values import field, is_needed, objects, text_of
from mcpconf.inputs.traced import Traced
from mcpconf.inputs.trees import read_payload
from mcpconf.model.config import read_config
from mcpconf.model.identity import Identity, identity
from mcpconf.model.source import Source
from mcpconf.syntax.tree import Node

# Messages quote these names without masks, so nothing else may pass for one.
_NAME = regex(r"[\w@./+-]{1,100}")
_MOST_WAYS = 20


class Published(NamedTuple):
    """One package or address of a server.json."""

    name: str
    identity: Identity
    variables: Sequence[str]
    required: Sequence[str]


def published_ways(text: str) -> list[Published]:
    """Lists them. A slip in the syntax does not hide them, and a text that is no server.json has none."""
    reading, root = Source(text).reading, read_payload(Traced.whole(text)).root
    if reading is None or reading.kind != "registry" or root is None:
        return []
    listing = root.members.get("server", root)
    ways = []
    for index, node in enumerate([*objects(listing, "packages"), *objects(listing, "remotes")][:_MOST_WAYS]):
        for server in read_config(Source(text, choice=index, as_meant=True), None, None).servers:
            found = identity(server)
            if not found.is_direct and _NAME.fullmatch(f"{found.name}@{found.version}"):
                specs = _variables(node)
                required = [name for name, spec in specs.items() if is_needed(spec) and _has_no_value(spec)]
                ways.append(Published(server.name.value, found, list(specs), required))
    return ways


def _variables(package: Node) -> dict[str, Node]:
    named = ((text_of(spec, "name"), spec) for spec in objects(package, "environmentVariables"))
    return {name.text: spec for name, spec in named if name and _NAME.fullmatch(name.text)}


def _has_no_value(spec: Node) -> bool:
    return field(spec, "default") is None and field(spec, "value") is None
