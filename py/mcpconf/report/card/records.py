"""The long parts of a report: a card for each server, and the next steps."""

from __future__ import annotations

from mcpconf.analysis import Analysis
from mcpconf.base.messages import Translator, _
from mcpconf.clients.locations import all_locations
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.report.card.checklist import StepRecord, checklist, next_steps
from mcpconf.report.card.permissions import credential_labels, review
from mcpconf.report.guide import GuideRecord
from mcpconf.report.masked import MaskedServer
from mcpconf.report.records import ServerRecord


def server_records(analysis: Analysis, say: Translator, *, show_values: bool) -> list[ServerRecord]:
    config, records = analysis.config, list[ServerRecord]()
    labels = credential_labels(config)
    for server in analysis.servers:
        masked = MaskedServer(server, config.masks)
        records.append(
            {
                "name": config.masks.shown(server.name),
                "project": _project(config, server),
                "transport": server.transport,
                "loads": analysis.loads(server),
                "review": review(masked, labels.get(server, ()), say),
                "checklist": checklist(config, masked, say, whole=show_values),
            }
        )
    return records


def _project(config: Config, server: Server) -> str | None:
    root = config.document.root
    for pattern in config.file.roots:
        if root and server.is_read and "*" in pattern and len(pattern) == len(server.container):
            project = root.at(server.container[: pattern.index("*") + 1])
            return config.masks.shown(project.label) if project else None
    return None


def all_next_steps(config: Config, guide: GuideRecord, say: Translator) -> list[StepRecord]:
    places = "; ".join(all_locations(config.file, config.os))
    where = (
        [say(_("{client} looks for this file at: {paths}", client=config.client.name, paths=places))] if places else []
    )
    backup = say(_("Keep a copy of the file: some apps have erased their servers after failing to read it."))
    first: list[StepRecord] = [{"text": text, "command": None} for text in (*where, backup)]
    return [*first, *next_steps(config, say), {"text": guide["restart"], "command": None}]
