"""Where does this load? The same text, judged for every client."""

from __future__ import annotations

from typing import Literal

from mcpconf.analysis import Analysis, Settings
from mcpconf.base.messages import Translator, _
from mcpconf.clients import named_clients
from mcpconf.clients.locations import usual_location
from mcpconf.model.config import read_text_as
from mcpconf.model.source import Source
from mcpconf.report.records import ClientRow
from mcpconf.report.report import finding_message
from mcpconf.report.summary import summary

Status = Literal["loads", "partial", "fails", "unknown"]

_LABELS = {"loads": _("Loads"), "partial": _("Loads in part"), "fails": _("Does not load"), "unknown": _("Unknown")}
_WITH_TROUBLE = _("Loads, with a problem")


def everywhere(source: Source, os: str | None, lang: str) -> list[ClientRow]:
    """Judge the text as each client would take it in a file of its own."""
    configs = (read_text_as(source, client, os) for client in named_clients())
    return [client_row(Analysis(config, Settings(config.client.id, os), with_trust=False), lang) for config in configs]


def client_row(analysis: Analysis, lang: str) -> ClientRow:
    """Say what becomes of the text in the client that it was checked for. That client loads none of another's file."""
    overruled, say = analysis.config.overruled, analysis.translator(lang)
    client = overruled or analysis.config.client
    status: Status = "fails" if overruled else _status(analysis)
    found = analysis.own_outcome
    label = _WITH_TROUBLE if status == "loads" and found != "ok" else _LABELS[status]
    return {
        "id": client.id,
        "name": client.name,
        "status": status,
        "outcome": found,
        "label": say(label),
        "reason": _reason(analysis, status, say),
    }


def _status(analysis: Analysis) -> Status:
    verdicts = {analysis.loads(server) for server in analysis.servers}
    if True in verdicts:
        return "partial" if False in verdicts else "unknown" if None in verdicts else "loads"
    unread = not verdicts and any("limit" in finding.rule.traits for finding in analysis.findings)
    return "unknown" if None in verdicts or unread else "fails"


def _reason(analysis: Analysis, status: str, say: Translator) -> str:
    if analysis.config.overruled:
        return summary(analysis, say)["message"]
    warnings = [finding for finding in analysis.findings if finding.severity == "warning"]
    harmful = [finding for finding in warnings if finding.damage] if status != "loads" else []
    if reasons := analysis.errors or harmful or [one for one in warnings if one.stands_in_the_way] or warnings:
        return finding_message(reasons[0], say)
    config = analysis.config
    return say(_("No error when saved as {path}.", path=usual_location(config.file, config.os or "linux")))
