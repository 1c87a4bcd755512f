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


def _findings(config: Config, client_id: str) -> Iterator[Finding]:
    """Those on the entries that the client reads."""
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
