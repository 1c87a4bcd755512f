"""The differences between two meanings, and which of them widen what a server may do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple, get_args

from mcpconf.base.kinds import Kind
from mcpconf.base.patterns import regex
from mcpconf.model.facts import Fact, Facts
from mcpconf.model.meaning import Meaning, ServerKey, ServerMeaning, Standing, Switch
from mcpconf.model.server_facts import ONLY_TOOLS

# A variable or a header of such a name may hold a server back, so dropping it is not known to be harmless.
_RESTRICTS = regex(
    r"(?i)only|allow|den(?:y|ied)|block|disable|exclude|restrict|tools|scope|sandbox|limit|filter|safe|lockdown|polic"
    r"|white.?list|black.?list|permission|enabled|requir|confirm|consent|destruct|dry.?run|isolat|verify|mask|namespace"
    r"|(?:^|[\W_])(?:mode|root|max|ids)(?:$|[\W_])"
)
# Without the last folder of such an option, a server may reach any.
_CONFINES = regex(r"(?i)--\S*(?:allow|repo|root|sandbox|workspace)\S* ")
# The app's looks and its own counters.
_HARMLESS_SETTING = regex(
    r"(?i)(?:^|\.)(?:\w*(?:theme|font_?(?:size|family)|tab_?size)|schema|numStartups|last[A-Z]\w+)$"
)
_HOST = regex(r"(?<=://)(?:[^/@\s]*+@)?([^/?#\s]++)")
_KINDS = get_args(Kind)


class Difference(NamedTuple):
    """One fact that came, went or changed.

    `server` is None for the file's other settings. It has the new name of a server that was renamed.
    """

    server: ServerKey | None
    kind: Kind
    # Which one of its kind, such as a variable's name.
    key: str
    old: Fact | None
    new: Fact | None
    widens: bool


def differences(old: Meaning, new: Meaning) -> list[Difference]:
    """List the differences: those of the new file's servers, then the servers that went, then the settings."""
    found: list[Difference] = []
    former = _former_keys(old.servers, new.servers)
    for key, server in new.servers.items():
        if key not in former:
            found.append(Difference(key, "added", "", None, _name(server), widens=True))
            continue
        before = old.servers[former[key]]
        if former[key].name != key.name:
            # Lists elsewhere deny a server, and approve its tools, by name.
            found.append(Difference(key, "renamed", former[key].name, _name(before), _name(server), widens=True))
        found += server_differences(key, before, server)
    kept = set(former.values())
    found += [
        Difference(key, "removed", "", _name(server), None, widens=_hides_another(key, server, new))
        for key, server in old.servers.items()
        if key not in kept
    ]
    return found + _setting_differences(old, new, found)


def _hides_another(key: ServerKey, server: ServerMeaning, new: Meaning) -> bool:
    """Whether a removed entry held another back: the user's own of that name, or one that it only turned off."""
    uncovered = key.project and ServerKey(key.name) in new.servers
    return bool(uncovered) or (server.server.transport is None and server.switch != "on")


def _setting_differences(old: Meaning, new: Meaning, of_servers: list[Difference]) -> list[Difference]:
    """Leaves out what only goes with a difference in a server: its prompt, and its name in a list of those off."""
    switched = {one.server.name for one in of_servers if one.server and one.kind in ("enabled", "renamed", "added")}
    switched |= {one.key for one in of_servers if one.kind == "renamed"}
    found = []
    for one in _fact_differences(None, old.settings, new.settings):
        if one.kind == "prompt" and not (one.old and one.new):
            is_told = one.key in (old if one.old else new).used_prompts
        else:
            is_told = one.kind == "enabled" and one.key.rpartition("\0")[2] in switched
        if not is_told:
            found.append(one)
    return found


def server_differences(key: ServerKey, old: ServerMeaning, new: ServerMeaning) -> list[Difference]:
    """Between two entries, in any two dialects."""
    return [] if old.is_written_as(new) else list(_fact_differences(key, old.facts, new.facts))


def _name(server: ServerMeaning) -> Fact:
    """A whole server as one fact. Its value is None for an entry that is no server at all."""
    return Fact(server.server.transport, [server.server.name])


def _former_keys(
    old: Mapping[ServerKey, ServerMeaning], new: Mapping[ServerKey, ServerMeaning]
) -> dict[ServerKey, ServerKey]:
    """Match each new server with the old one of the same name or, failing that, the only one of its origin."""
    former = {key: key for key in new if key in old}
    gone, come = ([key for key in servers if key not in former] for servers in (old, new))
    if gone and come:
        origins = _by_origin(old, gone)
        for origin, keys in _by_origin(new, come).items():
            if len(keys) == len(origins.get(origin, ())) == 1:
                former[keys[0]] = origins[origin][0]
    return former


def _by_origin(servers: Mapping[ServerKey, ServerMeaning], keys: list[ServerKey]) -> dict[object, list[ServerKey]]:
    grouped = defaultdict[object, list[ServerKey]](list)
    for key in keys:
        origin = servers[key].facts.get(("origin", ""))
        grouped[key.project, origin and origin.value].append(key)
    return grouped


def _fact_differences(server: ServerKey | None, old: Facts, new: Facts) -> Iterator[Difference]:
    for kind, key in sorted({**old, **new}, key=lambda name: _KINDS.index(name[0])):
        before, after = old.get((kind, key)), new.get((kind, key))
        if before and after and before.value == after.value:
            continue
        is_new_host = kind in ("variable", "header") and after and _hosts(after) - _hosts(before)
        widens = (
            _folder_widens(key, old, new) if kind == "folder" else not _is_known_not_to_widen(kind, key, before, after)
        )
        yield Difference(server, "host" if is_new_host else kind, key, before, after, widens)


def _folder_widens(key: str, old: Facts, new: Facts) -> bool:
    before, after = old.get(("folder", key)), new.get(("folder", key))
    if before and after:
        # The same mount, now read-only, does not.
        return not (isinstance(before.value, tuple) and after.value == (before.value[0], True))
    if after:
        is_argument = key.startswith((" ", "--")) and ".." not in key
        return not (is_argument and any(kind == "folder" and key.startswith(f"{wider}/") for kind, wider in old))
    option = _CONFINES.match(key)
    return option is not None and not any(kind == "folder" and other.startswith(option[0]) for kind, other in new)


def _hosts(fact: Fact | None) -> set[str]:
    return set(_HOST.findall(str(fact.value))) if fact else set()


def _is_known_not_to_widen(kind: Kind, key: str, old: Fact | None, new: Fact | None) -> bool:
    match kind:
        case "detail":
            return True
        case "enabled" | "place" if old and new:
            order = get_args(Switch if kind == "enabled" else Standing)
            return order.index(new.value) < order.index(old.value)
        case "enabled":
            return old is None
        case "approval" | "prompt":
            return new is None
        case "credential" | "variable" | "header":
            return new is None and not _RESTRICTS.search(key) and "read_only" not in str(old and old.value).lower()
        case "setting":
            return _HARMLESS_SETTING.search(key) is not None
        case "read-only":
            return new is not None
        case "tool-limit" if key == ONLY_TOOLS and new and not new.value:
            # To some apps an empty list means every tool.
            return False
        case "tool-limit" if key == ONLY_TOOLS and old and new:
            return isinstance(old.value, frozenset) and isinstance(new.value, frozenset) and new.value < old.value
        case "tool-limit":
            return new is not None
    return False
