"""Looks a name up in the catalogue."""

from __future__ import annotations

import re
from functools import cache

from mcpconf.catalogue import entries
from mcpconf.catalogue.entries import key_of
from mcpconf.catalogue.model import Advisory, Listing, Malware, Misnomer, Superseded
from mcpconf.catalogue.versions import is_within

_IDLE_WORDS = frozenset({"mcp", "server", "servers", ""})
# These hold real packages too, so only a name made from a known server's counts as invented.
_OFFICIAL_LOOKING_SCOPES = ("@modelcontextprotocol", "@anthropic", "@anthropic-ai")


def listing_of(name: str) -> Listing | None:
    form, _, rest = name.partition(":")
    wildcard = f"host:*.{rest.partition('.')[2]}" if form == "host" else ""
    return entries.listings().get(key_of(name)) or entries.listings().get(wildcard)


def written_out(name: str) -> str:
    """Write a name as a user would write it."""
    form, _, rest = name.partition(":")
    listing = listing_of(name)
    return f"https://{rest}{listing.path}" if form == "host" and listing else rest


def advisories(name: str, version: str) -> list[Advisory]:
    """List the advisories of this version, under any name of the same server."""
    listing = listing_of(name)
    names = listing.names if listing and name.startswith("git:") else [name]
    return [
        one for own in names for one in entries.advisories().get(key_of(own), ()) if is_within(version, one.versions)
    ]


def first_clear_version(name: str, version: str) -> str | None:
    """The version that the listed fixes lead to, unless one of the advisories on the way has none."""
    while found := advisories(name, version):
        if any(advisory.fixed is None for advisory in found):
            return None
        version = str(found[-1].fixed)
    return version


def malware(name: str, version: str | None) -> Malware | None:
    found = entries.malware().get(key_of(name))
    return found if found and is_within(version, found.versions) else None


def misnomer(name: str) -> Misnomer | None:
    """Find the server that a name is surely meant for, where the name itself is not in the catalogue."""
    if listing_of(name):
        return None
    if listed := entries.misnomers().get(key_of(name)):
        return listed
    form, _, rest = name.partition(":")
    if form == "git" and (listing := listing_of(meant := f"npm:@{rest.removeprefix('github.com/')}")):
        # Without its @, npm takes a scoped name for a repository, which may be the server's own.
        is_own = listing.source.text.lower().startswith(meant[5:].lower() + " ")
        return None if is_own else Misnomer(listing.source, meant)
    scope, slash, bare = rest.partition("/")
    if form != "npm" or not slash:
        return None
    found = _by_stem().get((scope, _stem(bare))) if "mcp" in rest or scope in _OFFICIAL_LOOKING_SCOPES else None
    found = found or (_by_stem().get(("", _stem(bare))) if scope in _OFFICIAL_LOOKING_SCOPES else None)
    return found or _mistyped(key_of(name))


def _mistyped(name: str) -> Misnomer | None:
    """Find the scoped name from which this one differs by a letter that is missing, added, changed or swapped."""
    meant = next((known for known in _shortened(name) if known in _by_shortened_name()), None)
    return _by_shortened_name()[meant] if meant else None


def _shortened(name: str) -> list[str]:
    return [name, *(name[:index] + name[index + 1 :] for index in range(len("npm:@"), min(len(name), 80)))]


@cache
def _by_shortened_name() -> dict[str, Misnomer]:
    scoped = {name: Misnomer(one.source, name) for name, one in entries.listings().items() if name.startswith("npm:@")}
    return {short: found for name, found in scoped.items() if len(name) > 18 for short in _shortened(name)}


def namesake(name: str) -> str | None:
    """Find the package that has this name in the other registry, or holds a program of this name."""
    form, _, rest = name.partition(":")
    other = {"npm": f"pypi:{rest}", "pypi": f"npm:{rest}"}.get(form)
    if other is None or listing_of(name):
        return None
    holder = listing_of(f"program:{rest}")
    return other if listing_of(other) else holder.names[0] if holder else None


def _stem(name: str) -> str:
    return "".join(word for word in re.split(r"[\W_]+", name[:200].lower()) if word not in _IDLE_WORDS)


@cache
def _by_stem() -> dict[tuple[str, str], Misnomer]:
    """Index the servers by scope, and by what is left of a name without "mcp" and "server". Titles have no scope."""
    stems: dict[tuple[str, str], Misnomer] = {}
    for listing in dict.fromkeys(entries.listings().values()):
        for name in (name for name in listing.names if name.startswith("npm:@")):
            scope, _, bare = name[4:].partition("/")
            stems[scope, _stem(bare)] = Misnomer(listing.source, name)
        if not any(isinstance(fact, Superseded) and fact.successor for fact in listing.facts):
            stems.setdefault(("", _stem(listing.title)), Misnomer(listing.source, listing.names[0]))
    return stems
