"""Rules on a server's field that stands outside its server."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, handled
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import KeyPath, Node

FIELD_OUTSIDE_SERVER = Rule(
    "field-outside-server",
    "structure",
    _("A field stands beside its server instead of inside it"),
    _("A bracket closed too early leaves the field outside. The server starts without it, if it starts at all."),
    bad='{"mcpServers": {\n  "notes": {"command": "notes-server"},\n  "env": {"MODE": "demo"}\n}}',
    good='{"mcpServers": {\n  "notes": {"command": "notes-server", "env": {"MODE": "demo"}}\n}}',
    fixable=True,
    also_changes=["setting"],
)


def check_file(config: Config) -> Iterator[Finding]:
    for entry in config.servers:
        if entry.owner and entry.is_read:
            seen = _outside(config, entry, entry.owner, entry.node, entry.container)
            yield handled(config, seen, "ignored" if entry.dialect.strictness.wrong_values == "ignored" else "rejected")
    for owner, member in config.beside_servers:
        yield _outside(config, owner, owner, member, ()).as_warning()


def _outside(config: Config, server: Server, owner: Server, member: Node, parent: KeyPath) -> Finding:
    target = (*owner.container, owner.name.value, member.label.value.rpartition(".")[2])
    edits = config.editor.move((*parent, member.label.value), target) if owner.node.key else None
    return Finding(
        FIELD_OUTSIDE_SERVER,
        server,
        member.label,
        _('"{key}" is a field of a server, but stands outside "{name}".', key=member.label, name=owner.name),
        _("Move it inside the server that it is meant for."),
        repair(_('Move "{key}" into "{name}"', key=member.label, name=owner.name), edits, respells=[member.label]),
    )
