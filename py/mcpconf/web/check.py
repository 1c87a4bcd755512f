"""The report, with what the page needs to lay it out."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from mcpconf.analysis import Analysis, Settings
from mcpconf.base.messages import Translator
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import printable
from mcpconf.clients import named_clients
from mcpconf.clients.detection import file_named, readers_of
from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.report.card.checklist import checklist
from mcpconf.report.masked import MaskedServer
from mcpconf.report.records import ClientRow, NamedClient, ReportRecord
from mcpconf.report.report import alike, listed_findings, report_record
from mcpconf.report.summary import group_of
from mcpconf.rules.findings import Finding
from mcpconf.web.repair_ids import Fixable, RepairName, fixable, repair_names
from mcpconf.web.requests import FileRequest, analysis_of
from mcpconf.web.textarea import Selection, Textarea
from mcpconf.web.whereabouts import Whereabouts, whereabouts
from mcpconf.web.wrong_box import Lead, lead_of

# Past this column a narrow editor does not show a place, so its finding quotes it.
_COLUMNS_IN_VIEW = 40
_CONTEXT = 24
_MOST_OFFERED = 4


class Placing(Selection):
    # Which list it is shown in.
    group: str
    related: list[Selection]
    # For its `fix`, or for each of its `choices`.
    repairs: list[RepairName]
    # What stands before the place, at it and after it, masked.
    excerpt: list[str] | None


class CheckAnswer(ReportRecord):
    # One for each of `findings`.
    placings: list[Placing]
    alike: list[list[int]]
    fixable: Fixable
    whereabouts: Whereabouts
    # The apps whose file this seems to be, where another is chosen.
    owners: list[NamedClient]
    lead: Lead | None
    # By server and step, the commands that are shown masked, whole. They are for the clipboard only.
    commands: list[list[str | None]]


class EverywhereRequest(FileRequest):
    only_main: NotRequired[bool]


class EverywhereAnswer(TypedDict):
    clients: list[ClientRow]


def check(request: FileRequest) -> CheckAnswer:
    analysis, lang = analysis_of(request), request["lang"]
    report, say = report_record(analysis, lang), analysis.translator(lang)
    return {
        **report,
        "placings": _placings(analysis),
        "alike": alike(report["findings"]),
        "fixable": fixable(analysis),
        "whereabouts": whereabouts(analysis.config, request.get("filename"), say),
        "owners": [] if request.get("place") else _owners(analysis),
        "lead": lead_of(analysis),
        "commands": _whole_commands(analysis, report, say),
    }


def _whole_commands(analysis: Analysis, report: ReportRecord, say: Translator) -> list[list[str | None]]:
    config = analysis.config
    return [
        [step["command"] for step in checklist(config, MaskedServer(server, config.masks), say, whole=True)]
        if any(MASK in (step["command"] or "") for step in record["checklist"])
        else []
        for server, record in zip(analysis.servers, report["servers"], strict=True)
    ]


def _placings(analysis: Analysis) -> list[Placing]:
    textarea, findings = Textarea(analysis.config.source.text), listed_findings(analysis)
    return [
        {
            **textarea.selection(finding.node.start, finding.node.end),
            "group": _group(finding),
            "related": [textarea.selection(node.start, node.end) for node, _label in finding.related],
            "repairs": names,
            "excerpt": _excerpt(analysis, finding),
        }
        for finding, names in zip(findings, repair_names(findings), strict=True)
    ]


def _group(finding: Finding) -> str:
    """A "caution" is never folded away."""
    group, rule = group_of(finding), finding.rule.id
    return "caution" if rule == "likely-secret" or (group == "trust" and rule != "sensitive-place") else group


def _excerpt(analysis: Analysis, finding: Finding) -> list[str] | None:
    config, start = analysis.config, finding.node.start
    line, column = config.source.lines.position(start)
    if column <= _COLUMNS_IN_VIEW or finding.severity != "error":
        return None
    line_end = max(config.source.lines.bounds(line)[1], start)
    end = min(finding.node.end, start + _CONTEXT, line_end)
    last = min(end + _CONTEXT, line_end)
    text, (first, second) = config.masks.excerpt(start - _CONTEXT, last, start, end)
    after = text[second:] + "…" * (last < line_end)
    return [printable(part) for part in (f"…{text[:first]}", text[first:second] or " ", after)]


def _owners(analysis: Analysis) -> list[NamedClient]:
    config = analysis.config
    if config.how != "chosen" or not (analysis.errors or config.filename):
        return []
    guess = read_config(config.source, None, config.os)
    if guess.client.is_generic:
        is_own = config.client.is_generic or file_named(config.client, config.filename)
        owners = [] if is_own else sorted(readers_of(config.filename), key=lambda client: not client.is_main)
    else:
        is_plain = analysis.errors or guess.how == "filename"
        owners = [guess.client] if is_plain and guess.client is not config.client else []
    return [{"id": client.id, "name": client.name} for client in owners[:_MOST_OFFERED]]


def everywhere(request: EverywhereRequest) -> EverywhereAnswer:
    """Each row is what picking that app would give, so the list and the verdict cannot disagree."""
    from mcpconf.report.everywhere import client_row

    source, os = Source(request["text"], request.get("filename")), request.get("os")
    rows = []
    for client in named_clients():
        if client.is_main or not request.get("only_main"):
            is_chosen = client.id == request.get("client")
            config = analysis_of(request).config if is_chosen else read_config(source, client.id, os)
            rows.append(client_row(Analysis(config, Settings(client.id, os), with_trust=False), request["lang"]))
    return {"clients": rows}
