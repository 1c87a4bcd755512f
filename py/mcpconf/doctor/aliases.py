"""Which names, in different apps, stand for one server."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from mcpconf.base.addresses import parse_url
from mcpconf.base.keys import squashed
from mcpconf.model.identity import Identity


class Named(NamedTuple):
    app: str
    name: str
    what: Identity


def main_names(entries: Sequence[Named]) -> dict[str, str]:
    """Give each name the one under which its server is listed.

    Two names of one app are always two servers, such as two databases behind the same package.
    """
    apps, origins = defaultdict[str, set[str]](set), defaultdict[str, set[Hashable]](set)
    for app, name, what in entries:
        apps[name].add(app)
        origins[name] |= {_origin(what)} - {None}
    uses = Counter((app, origin) for name in apps for app in apps[name] for origin in origins[name])
    # Where one app has it twice, the origin cannot tell which of the two another app's entry is.
    doubtful = {origin for (_app, origin), count in uses.items() if count > 1}
    main, first_with = dict[str, str](), dict[Hashable, str]()
    for name in sorted(apps, key=lambda name: (-len(apps[name]), name.lower(), name != name.lower())):
        signs = [*(origins[name] - doubtful), squashed(name) or name]
        rivals = (first_with[sign] for sign in signs if sign in first_with)
        fitting = (one for one in rivals if apps[one].isdisjoint(apps[name]) and _agree(origins[one], origins[name]))
        main[name] = next(fitting, name)
        apps[main[name]] |= apps[name]
        for sign in signs:
            first_with.setdefault(sign, main[name])
    return main


def _agree(some: set[Hashable], others: set[Hashable]) -> bool:
    return not some or not others or not some.isdisjoint(others)


def _origin(what: Identity) -> Hashable:
    """The package, image or host. A program or a script of one name may be anything."""
    if what.kind in ("package", "image"):
        return what.unversioned
    address = parse_url(what.address or "") if what.kind == "host" else None
    if address is None or what.host is None:
        return None
    return ("host", what.address if address.is_loopback else what.host)
