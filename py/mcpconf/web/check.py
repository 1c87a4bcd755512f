"""The report, with what the page needs to lay it out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NotRequired, TypedDict

from mcpconf.analysis import Analysis, Settings
from mcpconf.base.printable import printable
from mcpconf.clients import named_clients
from mcpconf.clients.detection import file_named, readers_of
from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.report.records import ClientRow, NamedClient, ReportRecord
from mcpconf.report.report import alike, listed_findings, short_record
from mcpconf.rules.findings import Finding
from mcpconf.web.repair_ids import Fixable, RepairName, fixable, repair_names
from mcpconf.web.requests import FileRequest, analysis_of
from mcpconf.web.rows import Row, is_concern, row_ids, rows
from mcpconf.web.textarea import Selection, Textarea
from mcpconf.web.whereabouts import Whereabouts, menu_order, whereabouts
from mcpconf.web.wrong_box import Lead, lead_of

# Past this column a narrow editor does not show a place, so its finding quotes it.
_COLUMNS_IN_VIEW = 40
_CONTEXT = 24
_MOST_OFFERED = 4


class Placing(Selection):
    # The row that it stands under. None for what concerns the whole file.
    row: str | None
    # False for what is in view without a click.
    is_folded: bool
    related: list[Selection]
    # For its `fix`, or for each of its `choices`.
    repairs: list[RepairName]
    # What stands before the place, at it and after it, masked.
    excerpt: list[str] | None


class CheckAnswer(ReportRecord):
    # One for each of `findings`.
    placings: list[Placing]
    # The positions of the findings that share a card.
    cards: list[list[int]]
    rows: list[Row]
    # Whether a server's origin or rights draw a warning. A file that loads is then not green.
    is_alarming: bool
    fixable: Fixable
    whereabouts: Whereabouts
    # The apps whose file this seems to be, where another is chosen.
    owners: list[NamedClient]
    # Whether it so plainly is another app's that it was checked as that app's own.
    is_overruled: bool
    lead: Lead | None


class EverywhereRequest(FileRequest):
    only_main: NotRequired[bool]


class EverywhereAnswer(TypedDict):
    clients: list[ClientRow]


def check(request: FileRequest) -> CheckAnswer:
    analysis, lang = analysis_of(request), request["lang"]
    report, say, placings = short_record(analysis, lang), analysis.translator(lang), _placings(analysis)
    return {
        **report,
        "placings": placings,
        "cards": [card for indexes in alike(report["findings"]) for card in _by_row(indexes, placings)],
        "rows": rows(analysis, say),
        "is_alarming": any(is_concern(found) and "secret" not in found.rule.traits for found in analysis.findings),
        "fixable": fixable(analysis),
        "whereabouts": whereabouts(analysis.config, request.get("filename"), say),
        "owners": [] if request.get("place") else _owners(analysis),
        "is_overruled": analysis.config.overruled is not None,
        "lead": lead_of(analysis),
    }


def _by_row(indexes: list[int], placings: list[Placing]) -> Iterable[list[int]]:
    cards = defaultdict[str | None, list[int]](list)
    for index in indexes:
        cards[placings[index]["row"]].append(index)
    return cards.values()


def _placings(analysis: Analysis) -> list[Placing]:
    textarea, findings, ids = Textarea(analysis.config.source.text), listed_findings(analysis), row_ids(analysis)
    return [
        {
            **textarea.selection(finding.node.start, finding.node.end),
            "row": ids.get(finding.server) if finding.server and finding.damage != "file" else None,
            "is_folded": finding.severity == "note" or "reminder" in finding.rule.traits,
            "related": [textarea.selection(node.start, node.end) for node, _label in finding.related],
            "repairs": names,
            "excerpt": _excerpt(analysis, finding),
        }
        for finding, names in zip(findings, repair_names(findings), strict=True)
    ]


def _excerpt(analysis: Analysis, finding: Finding) -> list[str] | None:
    config, start = analysis.config, finding.node.start
    line, column = config.source.lines.position(start)
    if column <= _COLUMNS_IN_VIEW or finding.severity != "error":
        return None
    line_end = max(config.source.lines.bounds(line)[1], start)
    end = min(finding.node.end, start + _CONTEXT, line_end)
    last = min(end + _CONTEXT, line_end)
    text, (first, second) = config.masks.excerpt(start - _CONTEXT, last, start, end)
    after = f"{text[second:]}…" if last < line_end else text[second:]
    return [printable(part) for part in (f"…{text[:first]}", text[first:second] or " ", after)]


def _owners(analysis: Analysis) -> list[NamedClient]:
    config = analysis.config
    if config.overruled:
        return [{"id": config.client.id, "name": config.client.name}]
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
    """Judge the text for each app. A row is what picking that app gives, so the list and the verdict agree."""
    from mcpconf.report.everywhere import client_row

    source, os = Source(request["text"], request.get("filename"), on_screen=True), request.get("os")
    found = []
    for client in sorted(named_clients(), key=menu_order):
        if client.is_main or not request.get("only_main"):
            is_chosen = client.id == request.get("client")
            config = analysis_of(request).config if is_chosen else read_config(source, client.id, os)
            found.append(client_row(Analysis(config, Settings(client.id, os), with_trust=False), request["lang"]))
    return {"clients": found}
