"""A file that several apps read is checked for each of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set

from mcpconf.base.messages import _
from mcpconf.clients.detection import joint_readers
from mcpconf.clients.model import Client
from mcpconf.model.config import Config, read_config
from mcpconf.rules import find_all
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Node


def check_file(config: Config) -> Iterator[Finding]:
    if config.how == "root-key" and config.places.read:
        yield from _unseen_by_others(config)
    readers = joint_readers(config.filename) if config.how == "default" else []
    objections: dict[tuple[Node, bool], list[tuple[Client, Finding]]] = {}
    for client in sorted((client for client, _is_borrowed in readers), key=lambda client: not client.is_main):
        for finding in _findings(config, client.id):
            if (finding.severity == "error" and finding.certain) or finding.rule.id == "unexpanded-variable":
                objections.setdefault((finding.node, finding.severity == "error"), []).append((client, finding))
    if not objections:
        return
    # What is wrong for any app has been said already.
    said = {finding.node for finding in _findings(config, config.client.id) if finding.severity == "error"}
    borrowers = {client for client, is_borrowed in readers if is_borrowed}
    for (node, _is_error), found in objections.items():
        if node not in said:
            yield _objection(config, dict(found), borrowers)


def _unseen_by_others(config: Config) -> Iterator[Finding]:
    """Warns where the file is in one reader's shape, and the others that read it see no server."""
    others = [client for client, _is_borrowed in joint_readers(config.filename) if client is not config.client]
    others.sort(key=lambda client: not client.is_main)
    readings = [read_config(config.source, client.id, config.os) for client in others]
    blind = [other for other in readings if other.places.unread and not other.places.read]
    if blind and (found := next((one for one in find_all(blind[0], with_trust=False) if one.damage == "unread"), None)):
        names = ", ".join(other.client.name for other in blind)
        consequence = _("Of the apps that read this file, these will not load it: {clients}.", clients=names)
        advice = _("If the file is only for {client}, pick that app and leave it as it is.", client=config.client.name)
        yield Finding(found.rule, None, found.node, found.message, advice, found.repair).as_warning(consequence)


def _findings(config: Config, client_id: str) -> Iterator[Finding]:
    """The findings on the entries that the client reads."""
    found = find_all(read_config(config.source, client_id, config.os), with_trust=False)
    return (finding for finding in found if finding.server and finding.server.is_read)


def _objection(config: Config, found: Mapping[Client, Finding], borrowers: Set[Client]) -> Finding:
    client, first = next(iter(found.items()))
    names, is_refused = ", ".join(other.name for other in found), first.severity == "error"
    if is_refused:
        message = first.message
        consequence = _("Of the apps that read this file, these will not load it: {clients}.", clients=names)
    else:
        message = _("A server gets this reference as plain text in some apps.")
        consequence = _("Of the apps that read this file, these do not expand it: {clients}.", clients=names)
    # A repair for a lesser reader could break the entry for the main one.
    fix = first.repair if client.is_main else None
    server = config.server_holding(first.server.node) if first.server else None
    seen = Finding(first.rule, server, first.node, message, first.help, fix)
    if found.keys() <= borrowers:
        return seen.as_note(consequence)
    return seen.as_warning(consequence, may_cost="entry" if is_refused else None)
