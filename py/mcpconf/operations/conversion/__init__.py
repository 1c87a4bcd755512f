"""Converts a config to another client, through one portable model and the clients' data."""

from __future__ import annotations

import json
from collections.abc import Container, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from mcpconf import syntax
from mcpconf.analysis import Analysis, Settings
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Message, _, n_
from mcpconf.clients.expanding import Declaration
from mcpconf.clients.locations import all_locations
from mcpconf.clients.model import Client, ConfigFile
from mcpconf.config.naming import legal_name
from mcpconf.config.reading import Config, read_config
from mcpconf.config.servers import Server
from mcpconf.config.source import Source
from mcpconf.operations.conversion.entries import EntryWriter
from mcpconf.operations.conversion.portable import Loss, read_portable
from mcpconf.syntax.tree import KeyPath, Node


@dataclass(frozen=True)
class ConvertResult:
    text: str = field(repr=False)
    # One record per thing dropped or altered: server, field and message.
    losses: list[dict[str, str | None]]
    # Where the result belongs, and how to put it there.
    advice: list[str]


def convert_config(analysis: Analysis, target: Client, lang: str) -> ConvertResult:
    config, say = analysis.config, analysis.translator(lang)
    if errors := analysis.errors:
        refusal = n_(
            "The config has {count} error, so it was not converted: {first} Repair it first with fix.",
            "The config has {count} errors, so it was not converted. The first: {first} Repair it first with fix.",
            len(errors),
            first=errors[0].message,
        )
        raise RefusedError(say(refusal))
    losses: list[Loss] = []
    declarations: dict[str, Declaration] = {}
    entries = _entries(analysis, target, losses, declarations)
    losses += _read_back(analysis, target, entries)
    # Also where the source ignores them: they were written for an app like the target.
    readers = (config.file.dialect.variables, target.files[0].dialect.variables)
    parent = config.beside_root
    declared = {name: item for reader in readers if parent for name, item in reader.declared(parent).items()}
    definitions = _definitions(declared, declarations)
    losses += _file_losses(config, definitions.keys() if declared.keys() <= declarations.keys() else ())
    text = syntax.dump(_file_data(target.files[0], entries, definitions), target.files[0].syntax)
    shown = config.masks.shown
    records = (
        (shown(server.name) if server else None, shown(member.label) if member else None, say(message))
        for server, member, message in losses
    )
    unique = [{"server": server, "field": key, "message": message} for server, key, message in dict.fromkeys(records)]
    return ConvertResult(text, unique, [say(advice) for advice in _advice(target, config.os)])


def _entries(
    analysis: Analysis, target: Client, losses: list[Loss], declarations: dict[str, Declaration]
) -> dict[str, tuple[Server, Any]]:
    config, file = analysis.config, target.files[0]
    entries: dict[str, tuple[Server, Any]] = {}
    # A name that needs no change keeps it, even if a changed one comes first.
    taken = {server.name.value for server in analysis.servers if server.is_read}
    for server in analysis.servers:
        if not server.is_read:
            losses.append(Loss(server, None, _("Left out: it stands where the first app does not read it.")))
            continue
        own = server.name.value
        name = legal_name(
            own, file.dialect, taken if own in entries or legal_name(own, file.dialect, ()) != own else ()
        )
        details: list[Loss] = []
        entry = EntryWriter(read_portable(server, details), target, config.os, declarations).entry(name)
        if entry is None or not syntax.can_hold({name: entry}, file.syntax):
            reason = (
                details[-1].message if entry is None else _("Left out: it holds a value that this format cannot store.")
            )
            losses.append(Loss(server, None, reason))
            continue
        if name != own:
            details.append(
                Loss(server, None, _("Renamed, as its name is taken or not allowed in {client}.", client=target.title))
            )
        if any("*" in root and len(root) == len(server.container) for root in config.file.roots):
            details.append(Loss(server, None, _("It was limited to one project, and no longer is.")))
        losses += details
        entries[name] = (server, entry)
        taken.add(name)
    return entries


def _file_data(
    file: ConfigFile, entries: Mapping[str, tuple[Server, Any]], beside: Mapping[str, Any]
) -> dict[str, Any]:
    # Copied, or the YAML writer would mark shared values with anchors.
    servers = {name: deepcopy(entry) for name, (_server, entry) in entries.items()}
    header = {known.key: known.usual for known in file.layout.root_fields if known.usual}
    return {
        **header,
        **beside,
        file.root_name: [*servers.values()] if file.layout.servers_listed else servers,
    }


def _read_back(analysis: Analysis, target: Client, entries: dict[str, tuple[Server, Any]]) -> Iterator[Loss]:
    """Apply the target's own rules: drop the entries that it rejects, and tell of paths that it cannot follow."""
    file = target.files[0]
    # JSON is the quickest to read back, and the dialect is the same.
    draft = Source(json.dumps(_file_data(file, entries, {}), default=str), file.menu_name)
    known = {(finding.server, finding.rule.id) for finding in analysis.findings}
    for finding in Analysis(read_config(draft, target.id, analysis.config.os), Settings(), with_trust=False).findings:
        name = finding.server.name.value if finding.server else None
        if name not in entries:
            continue
        server = entries[name][0]
        if finding.severity == "error":
            del entries[name]
            yield Loss(server, None, _("Left out: {client} would refuse this entry.", client=target.title))
        elif finding.rule.id in ("relative-path", "uv-without-folder") and (server, finding.rule.id) not in known:
            yield Loss(
                server, None, _("{client} may start it in another folder, so use full paths.", client=target.title)
            )


def _definitions(declared: Mapping[str, Node], declarations: Mapping[str, Declaration]) -> dict[str, list[Any]]:
    """The lists that stand beside the root key, with the source's own items where it has them."""
    lists: dict[str, list[Any]] = {}
    for name, needed in declarations.items():
        lists.setdefault(needed.key, []).append(declared[name].data() if name in declared else needed.item)
    return lists


def _file_losses(config: Config, carried: Container[str]) -> Iterator[Loss]:
    document = config.document
    if document.root and all(place.path for place in config.places.read):
        for member in _other_settings(document.root, [place.path for place in config.places.read]):
            if member.label.value not in carried:
                yield Loss(None, member, _("Dropped: only the servers are converted."))
    for earlier, later in document.duplicates:
        yield Loss(config.server_holding(later), earlier, _("It appeared twice; only the last one was kept."))
    if syntax.comments(document):
        yield Loss(None, None, _("Comments are not carried over."))


def _other_settings(parent: Node, paths: list[KeyPath]) -> Iterator[Node]:
    inner: dict[str, list[KeyPath]] = {}
    for path in paths:
        inner.setdefault(path[0], []).append(path[1:])
    for key, member in parent.members.items():
        if key not in inner:
            yield member
        elif all(inner[key]):
            yield from _other_settings(member, inner[key])


def _advice(target: Client, os: str | None) -> Iterator[Message]:
    if places := all_locations(target.files[0], os):
        yield _("{client} looks for this file at: {paths}", client=target.name, paths="; ".join(places))
    else:
        yield _("It belongs in the file where your app keeps its MCP servers.")
    yield _("If that file exists, merge these servers into it. Do not overwrite it.")
    yield from target.advice
    yield target.restart
