"""Which names, in different apps, stand for one server."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from mcpconf.base.addresses import parse_url
from mcpconf.base.keys import squashed
from mcpconf.base.patterns import regex
from mcpconf.model.identity import Identity, identity
from mcpconf.model.servers import Server

_ENDPOINT = regex(r"(?:/(?:mcp|sse|stream|http|v\d+))+$")


class Named(NamedTuple):
    """One app's entry, under the name that is shown."""

    app: str
    name: str
    server: Server


def main_names(entries: Sequence[Named]) -> dict[str, str]:
    """Give each name the one under which its server is listed.

    Two names of one app are always two servers, such as two databases behind the same package.
    """
    apps, origins = defaultdict[str, set[str]](set), defaultdict[str, set[Hashable]](set)
    targets = defaultdict[str, set[Hashable]](set)
    for app, name, server in entries:
        what = identity(server)
        apps[name].add(app)
        origins[name] |= {_origin(what)} - {None}
        targets[name].add(_target(server, what))
    uses = Counter((app, origin) for name in apps for app in apps[name] for origin in origins[name])
    # Where one app has it twice, the origin cannot tell which of the two another app's entry is.
    doubtful = {origin for (_app, origin), count in uses.items() if count > 1}

    def is_alias(name: str, other: str) -> bool:
        is_alike = squashed(name) in squashed(other) or squashed(other) in squashed(name)
        has_same_origin = not origins[name] or not origins[other] or not origins[name].isdisjoint(origins[other])
        is_meant_alike = is_alike or not targets[name].isdisjoint(targets[other])
        return apps[name].isdisjoint(apps[other]) and has_same_origin and is_meant_alike

    main, first_with = dict[str, str](), dict[Hashable, str]()
    for name in sorted(apps, key=lambda name: (-len(apps[name]), name.lower(), name != name.lower())):
        signs = [*(origins[name] - doubtful), squashed(name) or name]
        rivals = (first_with[sign] for sign in signs if sign in first_with)
        main[name] = next((other for other in rivals if is_alias(name, other)), name)
        apps[main[name]] |= apps[name]
        for sign in signs:
            first_with.setdefault(sign, main[name])
    return main


def _origin(what: Identity) -> Hashable:
    """The package, image or host. A program or a script of one name may be anything."""
    if what.kind in ("package", "image"):
        return what.unversioned
    address = parse_url(what.address or "") if what.kind == "host" else None
    if address is None or what.host is None:
        return None
    return ("host", what.address if address.is_loopback else what.host)


def _target(server: Server, what: Identity) -> Hashable:
    """What tells two uses of one origin apart: the path behind a gateway, or the arguments and addresses given."""
    if what.kind == "host":
        return _ENDPOINT.sub("", what.address or "")
    addresses = frozenset(node.value for node in server.members("env").values() if "://" in (node.text or ""))
    return tuple(word.text for word in (server.launch.arguments if server.launch else ())), addresses
