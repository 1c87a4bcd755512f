"""Looks a name up. Importing this module loads the catalogue."""

from __future__ import annotations

import re
from functools import cache

from mcpconf.catalogue.dangers import ADVISORIES, MALWARE
from mcpconf.catalogue.known import development, infrastructure, reference, web, workplace
from mcpconf.catalogue.misnomers import MISNOMERS, OFFICIAL_LOOKING_SCOPES
from mcpconf.catalogue.model import Advisory, Listing, Malware, Misnomer, Superseded
from mcpconf.catalogue.versions import is_within

SERVERS = (*reference.SERVERS, *web.SERVERS, *development.SERVERS, *workplace.SERVERS, *infrastructure.SERVERS)
_IDLE_WORDS = frozenset({"mcp", "server", "servers", ""})


def _key(name: str) -> str:
    """PyPI tells neither case nor separators apart."""
    return re.sub(r"[-_.]+", "-", name.lower()) if name.startswith("pypi:") else name.lower()


_BY_NAME = {_key(name.replace("+", " ")): listing for listing in SERVERS for name in listing.names.split()}
_KEYED_ADVISORIES = [(_key(one.name), one) for one in ADVISORIES]


def listing_of(name: str) -> Listing | None:
    form, _, rest = name.partition(":")
    return _BY_NAME.get(_key(name)) or (_BY_NAME.get(f"host:*.{rest.partition('.')[2]}") if form == "host" else None)


def written_out(name: str) -> str:
    """As a user would write it."""
    form, _, rest = name.partition(":")
    listing = listing_of(name)
    return f"https://{rest}{listing.path}" if form == "host" and listing else rest.replace("+", " ")


def advisories(name: str, version: str) -> list[Advisory]:
    """Those of the package or image, under any name of the same server."""
    listing = listing_of(name)
    names = {_key(name), *(map(_key, listing.names.split()) if listing and name.startswith("git:") else ())}
    return [one for key, one in _KEYED_ADVISORIES if key in names and is_within(version, one.versions)]


def first_clear_version(name: str, version: str) -> str | None:
    """The version that the listed fixes lead to, unless one of the advisories on the way has none."""
    while found := advisories(name, version):
        if any(advisory.fixed is None for advisory in found):
            return None
        version = str(found[-1].fixed)
    return version


def malware(name: str, version: str | None) -> Malware | None:
    key = _key(name)
    return next((one for one in MALWARE if one.name == key and is_within(version, one.versions)), None)


def misnomer(name: str) -> Misnomer | None:
    """For a name that is not in the catalogue, but is surely meant for a server that is."""
    if listing_of(name):
        return None
    if listed := MISNOMERS.get(_key(name)):
        return listed
    form, _, rest = name.partition(":")
    if form == "git" and (listing := listing_of(meant := f"npm:@{rest.removeprefix('github.com/')}")):
        # Without its @, npm takes a scoped name for a repository, which may be the server's own.
        return (
            None if listing.source.name.lower().startswith(meant[5:].lower() + " ") else Misnomer(meant, listing.source)
        )
    scope, slash, bare = rest.partition("/")
    if form != "npm" or not slash:
        return None
    found = _by_stem().get((scope, _stem(bare))) if "mcp" in rest or scope in OFFICIAL_LOOKING_SCOPES else None
    return found or (_by_stem().get(("", _stem(bare))) if scope in OFFICIAL_LOOKING_SCOPES else None)


def namesake(name: str) -> str | None:
    """The same name in the other registry, if only that one is in the catalogue."""
    form, _, rest = name.partition(":")
    other = {"npm": f"pypi:{rest}", "pypi": f"npm:{rest}"}.get(form)
    return other if other and listing_of(other) and not listing_of(name) else None


def _stem(name: str) -> str:
    return "".join(word for word in re.split(r"[\W_]+", name[:200].lower()) if word not in _IDLE_WORDS)


@cache
def _by_stem() -> dict[tuple[str, str], Misnomer]:
    """By scope and by what is left of a name without "mcp" and "server". Under no scope stand the titles."""
    stems: dict[tuple[str, str], Misnomer] = {}
    for listing in SERVERS:
        names = listing.names.split()
        for name in (name for name in names if name.startswith("npm:@")):
            scope, _, bare = name[4:].partition("/")
            stems[scope, _stem(bare)] = Misnomer(name, listing.source)
        if not any(isinstance(fact, Superseded) and fact.successor for fact in listing.facts):
            stems.setdefault(("", _stem(listing.title)), Misnomer(names[0], listing.source))
    return stems
