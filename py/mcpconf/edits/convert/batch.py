"""Servers written for a target, each read back by the target's own rules and compared with what it meant."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from mcpconf import syntax
from mcpconf.analysis import Analysis, Settings
from mcpconf.base.messages import Message, _
from mcpconf.base.references import Reference, find_references, may_hold_reference
from mcpconf.clients.variables import Declaration
from mcpconf.edits.change import Intent, LossRecord, needs_asking, unintended
from mcpconf.edits.convert.entries import EntryWriter
from mcpconf.edits.convert.notation import Target
from mcpconf.edits.convert.portable import Loss, Portable
from mcpconf.model.config import read_config
from mcpconf.model.differences import Difference, server_differences
from mcpconf.model.meaning import ServerKey, ServerMeaning
from mcpconf.model.servers import Server
from mcpconf.model.source import Source
from mcpconf.syntax.base_editor import nest
from mcpconf.syntax.tree import Node


class Batch:
    def __init__(self, analysis: Analysis, target: Target, lang: str) -> None:
        self.entries: dict[str, Any] = {}
        self.losses: list[Loss] = []
        self.declarations: dict[str, Declaration] = {}
        # By the name that a prompt has in the result, the one that it had in the source.
        self.renamed: Mapping[str, str] = {}
        self._analysis = analysis
        self._target = target
        self._lang = lang
        self._sources: dict[str, Portable] = {}
        self._told_of_notation: set[str] = set()
        # Of these, only the reason is told.
        self._left_out: dict[Server | None, Message] = {}

    def write(self, portable: Portable, name: str) -> list[Reference]:
        """Add a server's entry, and give the references in it that nothing will expand or ask for."""
        server, writer = portable.source, EntryWriter(portable, self._target)
        entry = writer.entry(name)
        if entry is None:
            self.losses.append(Loss(server, None, portable.losses[-1].message))
            return []
        if not syntax.can_hold({name: entry}, self._target.file.syntax):
            self.losses.append(Loss(server, None, _("Left out: it holds a value that this format cannot store.")))
            return []
        self.losses += portable.losses
        self.entries[name], self._sources[name] = entry, portable
        if writer.notation.has_lost or writer.notation.unmet:
            self._told_of_notation.add(name)
        self.declarations |= writer.notation.declarations
        return writer.notation.unmet

    def leave_out(self, name: str, reason: Message) -> None:
        del self.entries[name]
        self.losses.append(Loss(self._sources[name].source, None, reason))
        self._left_out[self._sources[name].source] = reason

    def read_back(self) -> dict[str, Server]:
        """Read the entries as the target does, and give them by name.

        Those that it rejects are dropped. Each finding that only the result draws is a loss, and so is each difference
        in meaning that no loss has declared.
        """
        client, file, os = self._target
        # JSON is the quickest to read back, and the dialect is the same.
        draft = Source(json.dumps(self.whole_file(), default=str), file.menu_name)
        result = Analysis(read_config(draft, client.id, os), Settings())
        self._tell_of_findings(result)
        written = {one.name.value: one for one in result.servers if one.is_read and one.name.value in self.entries}
        for name, server in written.items():
            self._tell_of_differences(name, server)
        return {name: server for name, server in written.items() if name in self.entries}

    def _tell_of_findings(self, result: Analysis) -> None:
        known = {(finding.server and finding.server.node, finding.rule) for finding in self._analysis.all_findings}
        say = result.translator(self._lang)
        for finding in sorted(result.all_findings, key=lambda finding: finding.severity != "error"):
            name = finding.server.name.value if finding.server else None
            if name not in self.entries:
                continue
            portable, traits = self._sources[name], set(finding.rule.traits)
            is_told = traits & {"reminder", "to-fill-in"} or ("notation" in traits and name in self._told_of_notation)
            # What comes of a value that the user has just given is a warning on their file, not a loss.
            is_theirs = portable.answered and (finding.question == "trust" or finding.severity == "note")
            if finding.severity == "error":
                client, reason = self._target.client.title, say(finding.message)
                self.leave_out(name, _("Left out: {client} would refuse it. {reason}", client=client, reason=reason))
            elif not (is_told or is_theirs or (portable.source.node, finding.rule) in known):
                message = _("{key} {rest}", key=say(finding.message), rest=say(finding.help))
                self.losses.append(Loss(portable.source, None, message, is_respelling=finding.severity == "note"))
                if "notation" in traits:
                    portable.reshaped.update(
                        node for _role, node in portable.source.strings if may_hold_reference(node.value)
                    )

    def _tell_of_differences(self, name: str, written: Server) -> None:
        portable = self._sources[name]
        before = ServerMeaning(portable.source)
        found = server_differences(ServerKey(name), before, ServerMeaning(written))
        client = self._target.client.title
        for difference in unintended(found, _declared(portable, before, found)) if found else ():
            label = difference.old.label if difference.old else None
            if needs_asking(difference):
                message = _("Left out: in {client} it would be on, or free to do more.", client=client)
                self.leave_out(name, message)
                return
            message = _("{client} may not read all of it as its author meant. Check the entry.", client=client)
            self.losses.append(Loss(portable.source, label, message))

    def declared(self) -> dict[str, Node]:
        """What the source declares beside its root key, also where it ignores that: it was written for such an app."""
        config = self._analysis.config
        readers, parent = (config.file.dialect.variables, self._target.file.dialect.variables), config.beside_root
        return {name: item for reader in readers if parent for name, item in reader.declared(parent).items()}

    def definitions(self) -> list[Declaration]:
        """What has to stand beside the root key, with the source's own items where it has them."""
        declared = self.declared()
        used = {found.name for found in find_references(json.dumps(self.entries, default=str, ensure_ascii=False))}
        return [
            needed._replace(item={**own.data(), "id": name})
            if (own := declared.get(self.renamed.get(name, name)))
            else needed
            for name, needed in self.declarations.items()
            if name in used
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
        return [record for _server, record in self._records()]

    def losses_by_server(self) -> defaultdict[Server | None, list[LossRecord]]:
        grouped = defaultdict[Server | None, list[LossRecord]](list)
        for server, record in self._records():
            grouped[server].append(record)
        return grouped

    def _records(self) -> Iterator[tuple[Server | None, LossRecord]]:
        shown, say = self._analysis.config.masks.shown, self._analysis.translator(self._lang)
        given = {one.source: Node("string", 0, 0, one.given_name) for one in self._sources.values() if one.given_name}
        told = (
            (loss.server, shown(loss.field.label) if loss.field else None, say(loss.message))
            for loss in self.losses
            if self._left_out.get(loss.server, loss.message) is loss.message
        )
        for server, key, message in dict.fromkeys(told):
            name = shown(given.get(server, server.name)) if server else None
            yield server, {"server": name, "field": key, "message": message}


def _declared(portable: Portable, before: ServerMeaning, found: list[Difference]) -> Iterator[Intent]:
    """Turn a server's losses, and the user's answers, into the differences that they account for."""
    members = (loss.field for loss in portable.losses if loss.field)
    touched = {*portable.answered, *portable.reshaped, *(node for member in members for node in member.walk())}
    yield Intent({"place", "detail"}, is_asked_for=True)
    yield Intent({"enabled", "approval"}, is_asked_for=portable.is_off != portable.source.is_off)
    for (kind, key), fact in before.facts.items():
        if not touched.isdisjoint(fact.nodes):
            yield Intent({kind, "host"}, key=key, is_asked_for=True)
    if touched or portable.losses:
        # What was changed may come back as other facts, as an address does behind mcp-remote.
        yield Intent({"origin", "version", "arguments", "address", "transport"})
        yield from (Intent({one.kind}, key=one.key) for one in found if one.old is None)
