"""A rule's examples, written for the client that the reader uses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mcpconf import syntax
from mcpconf.analysis import Settings, analyse
from mcpconf.base.addresses import transport_meant
from mcpconf.base.keys import USUAL_ROOT_KEY
from mcpconf.base.rule import Rule
from mcpconf.clients import get_client
from mcpconf.clients.detection import file_named
from mcpconf.clients.file_names import meant_name
from mcpconf.clients.model import ConfigFile, Dialect
from mcpconf.model.places import looks_like_server
from mcpconf.model.servers import SIDES
from mcpconf.syntax.tree import KeyPath


class Example(NamedTuple):
    text: str
    settings: Settings


def example_text(rule: Rule, example: str | Mapping[str, Any]) -> str:
    return example if isinstance(example, str) else _file_with(_file_of(rule.client), dict(example))


def examples(rule: Rule, client: str | None, os: str | None) -> tuple[Example, Example]:
    """The bad one and the good one: for this client and system if the rule applies there, or else the rule's own."""
    own = (
        Example(example_text(rule, rule.bad), Settings(rule.client, rule.os, rule.bad_filename)),
        Example(example_text(rule, rule.good), Settings(rule.client, rule.os, rule.good_filename)),
    )
    if rule.command or (client is None and os is None):
        return own
    systems = (os or rule.os, rule.os) if rule.os else (None,)
    trials = (pair for system in systems for pair in _trials(rule, own, client or rule.client, system))
    return next((pair for pair in trials if _shows(rule, *pair)), own)


def _shows(rule: Rule, bad: Example, good: Example) -> bool:
    before, after = (analyse(*example) for example in (bad, good))
    drawn = [any(found.rule is rule for found in one.findings) for one in (before, after)]
    return drawn == [True, False] and not after.errors and all(found.rule is rule for found in before.errors)


def _trials(
    rule: Rule, own: tuple[Example, Example], client: str | None, os: str | None
) -> Iterator[tuple[Example, Example]]:
    source, target = _file_of(rule.client), _file_of(client)
    names = (rule.bad_filename, rule.good_filename)
    if client != rule.client and rule.bad_filename:
        unread = get_client(client or "generic").unread
        is_misnamed = meant_name(rule.bad_filename) is not None
        names = (f"{target.menu_name}.txt" if is_misnamed or not unread else unread[0], target.menu_name)
    misused = file_named(get_client(client or "generic"), names[0]) or target
    settings = [Settings(client, os, name) for name in names]
    # The fault may be in how the entry is spelt, so it is tried as it stands too.
    for respells_bad in (True, False):
        bad, good = _moved(own[0].text, source, misused, respells_bad), _moved(own[1].text, source, target, True)
        yield Example(bad, settings[0]), Example(good, settings[1])


def _file_of(client: str | None) -> ConfigFile:
    return get_client(client or "generic").files[0]


def _file_with(file: ConfigFile, entry: dict[str, Any], name: str = "notes", root: KeyPath = ()) -> str:
    header = {known.key: known.usual for known in file.layout.root_fields if known.required}
    servers = [{"name": name, **entry}] if file.layout.servers_listed else {name: entry}
    data: Any = servers
    for key in reversed(root or file.roots[0]):
        data = {key: data}
    return syntax.dump({**header, **data}, file.syntax)


def _moved(text: str, source: ConfigFile, target: ConfigFile, respells: bool) -> str:
    """Put an example under the target's root key and, if it is a lone server, in the target's format."""
    if source is target:
        return text
    document = syntax.read(text, source.syntax)
    roots = list(document.root.members.items()) if document.root and not document.slips else []
    entries = list(roots[0][1].members.items()) if len(roots) == 1 and not document.duplicates else []
    if (
        len(entries) != 1
        or not looks_like_server(entries[0][1])
        or not syntax.can_hold(entries[0][1].data(), target.syntax)
    ):
        return text.replace(f'"{source.root_name}"', f'"{target.root_name}"')
    name, entry = entries[0][0], entries[0][1].data()
    entry = _respelt(entry, source.dialect, target.dialect) if respells else entry
    root = roots[0][0]
    # Another app's key is most often the usual one.
    other = USUAL_ROOT_KEY if target.root_name != USUAL_ROOT_KEY else root
    return _file_with(target, entry, name, () if root == source.root_name else (other,))


def _respelt(entry: dict[str, Any], source: Dialect, target: Dialect) -> dict[str, Any]:
    roles = {
        key: source.by_key[key].role for key in entry if key in source.by_key and source.by_key[key].role != "other"
    }
    values = {role: entry[key] for key, role in roles.items()}
    transport = transport_meant(str(values.pop("type", ""))) or ("http" if "url" in values else "stdio")
    if "command" in values and target.field_for("args") is None:
        values["command"] = [values["command"], *values.pop("args", [])]
    if (word := target.spelling(transport)) and (target.transports.type_required or transport != "stdio"):
        values = {"type": word, **values}
    known = {field.key: value for role, value in values.items() if (field := target.field_for(role, transport))}
    required = {
        field.key: field.usual
        for field in target.required
        if field.usual is not None and field.side in (None, SIDES.get(transport))
    }
    return {**required, **known, **{key: value for key, value in entry.items() if key not in roles}}
