"""Servers written for a target, each read back by the target's own rules."""

from __future__ import annotations

import json
from copy import deepcopy
from typing import Any, TypedDict

from mcpconf import syntax
from mcpconf.analysis import Analysis, Settings
from mcpconf.base.messages import _
from mcpconf.base.references import Reference
from mcpconf.clients.variables import Declaration
from mcpconf.edits.convert.entries import EntryWriter
from mcpconf.edits.convert.notation import Target
from mcpconf.edits.convert.portable import Loss, Portable
from mcpconf.model.config import read_config
from mcpconf.model.servers import Server
from mcpconf.model.source import Source
from mcpconf.syntax.base_editor import nest
from mcpconf.syntax.tree import Node

_NO_LOSS = ("sensitive-place", "placeholder")
# A loss in the server's notation has told of these, if it has one.
_OF_NOTATION = ("unexpanded-variable", "unexpanded-tilde")


class LossRecord(TypedDict):
    server: str | None
    field: str | None
    message: str


class Batch:
    def __init__(self, analysis: Analysis, target: Target, lang: str) -> None:
        self.entries: dict[str, Any] = {}
        self.losses: list[Loss] = []
        self.unmet: list[Reference] = []
        self._analysis = analysis
        self._target = target
        self._lang = lang
        self._sources: dict[str, Server] = {}
        self._told_of_notation: set[str] = set()
        self.declarations: dict[str, Declaration] = {}

    def write(self, portable: Portable, name: str) -> None:
        server, writer = portable.source, EntryWriter(portable, self._target)
        entry = writer.entry(name)
        if entry is None:
            self.losses.append(Loss(server, None, portable.losses[-1].message))
        elif not syntax.can_hold({name: entry}, self._target.file.syntax):
            self.losses.append(Loss(server, None, _("Left out: it holds a value that this format cannot store.")))
        else:
            self.losses += portable.losses
            self.unmet += writer.notation.unmet
            self.entries[name], self._sources[name] = entry, server
            if writer.notation.has_lost or writer.notation.unmet:
                self._told_of_notation.add(name)
            self.declarations |= writer.notation.declarations

    def read_back(self) -> None:
        """Drop the entries that the target rejects, and tell of each finding that only the result draws."""
        client, file, os = self._target
        # JSON is the quickest to read back, and the dialect is the same.
        draft = Source(json.dumps(self.whole_file(), default=str), file.menu_name)
        result = Analysis(read_config(draft, client.id, os), Settings())
        known = {(finding.server and finding.server.node, finding.rule) for finding in self._analysis.all_findings}
        say = result.translator(self._lang)
        for finding in sorted(result.all_findings, key=lambda finding: finding.severity != "error"):
            name = finding.server.name.value if finding.server else None
            if name not in self.entries:
                continue
            server, said = self._sources[name], _("{key}", key=say(finding.message))
            passed_over = _NO_LOSS + _OF_NOTATION if name in self._told_of_notation else _NO_LOSS
            if finding.severity == "error":
                del self.entries[name]
                self.losses.append(
                    Loss(
                        server,
                        None,
                        _("Left out: {client} would refuse it. {reason}", client=client.title, reason=said),
                    )
                )
            elif (server.node, finding.rule) not in known and finding.rule.id not in passed_over:
                self.losses.append(
                    Loss(server, None, _("{key} {rest}", key=said, rest=_("{key}", key=say(finding.help))))
                )

    def declared(self) -> dict[str, Node]:
        """What the source declares beside its root key, also where it ignores that: it was written for such an app."""
        config = self._analysis.config
        readers, parent = (config.file.dialect.variables, self._target.file.dialect.variables), config.beside_root
        return {name: item for reader in readers if parent for name, item in reader.declared(parent).items()}

    def definitions(self) -> list[Declaration]:
        """What has to stand beside the root key, with the source's own items where it has them."""
        declared = self.declared()
        return [
            needed._replace(item=declared[name].data()) if name in declared else needed
            for name, needed in self.declarations.items()
        ]

    def whole_file(self) -> dict[str, Any]:
        file = self._target.file
        beside: dict[str, Any] = {known.key: known.usual for known in file.layout.root_fields if known.usual}
        for needed in self.definitions():
            beside.setdefault(needed.key, []).append(needed.item)
        *outer, key = file.roots[0]
        # Copied, or the YAML writer would mark shared values with anchors.
        servers = deepcopy(self.entries)
        data: dict[str, Any] = nest(
            outer, {**beside, key: [*servers.values()] if file.layout.servers_listed else servers}
        )
        return data

    def loss_records(self) -> list[LossRecord]:
        shown, say = self._analysis.config.masks.shown, self._analysis.translator(self._lang)
        # A nameless server goes by the name that it was given.
        given = {
            server: Node("string", 0, 0, name)
            for name, server in self._sources.items()
            if server.name.start == server.name.end
        }
        records = (
            (
                shown(given.get(server, server.name)) if server else None,
                shown(member.label) if member else None,
                say(message),
            )
            for server, member, message in self.losses
        )
        return [{"server": server, "field": key, "message": message} for server, key, message in dict.fromkeys(records)]
