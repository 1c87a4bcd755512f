"""Where does this load? The same text, judged for every client."""

from __future__ import annotations

from typing import Literal

from mcpconf.analysis import Analysis, Settings
from mcpconf.base.messages import Translator, _
from mcpconf.clients import named_clients
from mcpconf.clients.detection import file_named
from mcpconf.clients.locations import usual_location
from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.report.records import ClientRow
from mcpconf.report.report import finding_message

_LABELS = {"loads": _("Loads"), "partial": _("Loads in part"), "fails": _("Does not load"), "unknown": _("Unknown")}
_WITH_TROUBLE = _("Loads, with a problem")


def everywhere(source: Source, os: str | None, lang: str) -> list[ClientRow]:
    rows: list[ClientRow] = []
    for client in named_clients():
        # The question is about the text, so a name counts only where it picks one of the client's own files.
        config = read_config(source, client.id, os, use_filename=file_named(client, source.filename) is not None)
        rows.append(client_row(Analysis(config, Settings(client.id, os), with_trust=False), lang))
    return rows


def client_row(analysis: Analysis, lang: str) -> ClientRow:
    client, say = analysis.config.client, analysis.translator(lang)
    status, found = _status(analysis), analysis.own_outcome
    label = _WITH_TROUBLE if status == "loads" and found != "ok" else _LABELS[status]
    return {
        "id": client.id,
        "name": client.name,
        "status": status,
        "outcome": found,
        "label": say(label),
        "reason": _reason(analysis, status, say),
    }


def _status(analysis: Analysis) -> Literal["loads", "partial", "fails", "unknown"]:
    verdicts = {analysis.loads(server) for server in analysis.servers}
    if True in verdicts:
        return "partial" if False in verdicts else "unknown" if None in verdicts else "loads"
    unread = not verdicts and any("limit" in finding.rule.traits for finding in analysis.findings)
    return "unknown" if None in verdicts or unread else "fails"


def _reason(analysis: Analysis, status: str, say: Translator) -> str:
    warnings = [finding for finding in analysis.findings if finding.severity == "warning"]
    harmful = [finding for finding in warnings if finding.damage] if status != "loads" else []
    if reasons := analysis.errors or harmful or [one for one in warnings if one.stands_in_the_way] or warnings:
        return finding_message(reasons[0], say)
    config = analysis.config
    return say(_("No error when saved as {path}.", path=usual_location(config.file, config.os or "linux")))
