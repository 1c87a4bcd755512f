"""The report on one config."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from mcpconf import catalogue
from mcpconf.analysis import Analysis
from mcpconf.base.limits import MAX_FINDINGS
from mcpconf.base.messages import Translator, _, n_
from mcpconf.base.positions import Lines
from mcpconf.base.rule import SEVERITIES
from mcpconf.report.guide import file_guide
from mcpconf.report.records import FindingRecord, RepairRecord, ReportRecord, ServerRecord
from mcpconf.report.summary import summary
from mcpconf.report.verdict import NOTICES, detection, questions
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Repair


class Report:
    """What `check` returns. `findings` and `servers` hold the records of `to_dict()`, and are made when first used."""

    def __init__(self, analysis: Analysis, lang: str) -> None:
        self._analysis = analysis
        self._say = analysis.translator(lang)
        self.client = analysis.config.client.id
        self.valid = not analysis.errors

    @cached_property
    def findings(self) -> list[FindingRecord]:
        return [finding_record(self._analysis, finding, self._say) for finding in listed_findings(self._analysis)]

    @cached_property
    def servers(self) -> list[ServerRecord]:
        from mcpconf.report.card.records import server_records

        return server_records(self._analysis, self._say, show_values=False)

    def to_dict(self) -> ReportRecord:
        return _with_cards(_head(self._analysis, self.findings, self._say), self._analysis, self.servers, self._say)

    def __repr__(self) -> str:
        return f"<Report client={self.client!r} valid={self.valid} findings={len(self._analysis.findings)}>"


def listed_findings(analysis: Analysis) -> list[Finding]:
    """The findings that fit in a report: the gravest, in the order of the text."""
    if len(analysis.findings) <= MAX_FINDINGS:
        return analysis.findings
    gravest = sorted(analysis.findings, key=lambda finding: SEVERITIES.index(analysis.settings.level(finding)))[
        :MAX_FINDINGS
    ]
    return sorted(gravest, key=lambda finding: finding.node.start)


def report_record(analysis: Analysis, lang: str, *, show_values: bool = False) -> ReportRecord:
    """Make the whole report. With `show_values` its commands and repairs hold real values, so it is not for sharing."""
    from mcpconf.report.card.records import server_records

    record, say = short_record(analysis, lang, show_values=show_values), analysis.translator(lang)
    return _with_cards(record, analysis, server_records(analysis, say, show_values=show_values), say)


def _with_cards(record: ReportRecord, analysis: Analysis, servers: list[ServerRecord], say: Translator) -> ReportRecord:
    from mcpconf.report.card.records import all_next_steps

    steps = [] if analysis.config.kind == "markdown" else all_next_steps(analysis.config, record["file"], say)
    return {**record, "servers": servers, "next_steps": steps}


def short_record(analysis: Analysis, lang: str, *, show_values: bool = False) -> ReportRecord:
    """Make the report without the servers' cards and the next steps, which take as long as the rest."""
    say = analysis.translator(lang)
    findings = [finding_record(analysis, one, say, show_values=show_values) for one in listed_findings(analysis)]
    return _head(analysis, findings, say)


def _head(analysis: Analysis, findings: list[FindingRecord], say: Translator) -> ReportRecord:
    config, omitted = analysis.config, len(analysis.findings) - len(findings)
    more = n_(
        "There is {count} more finding past the limit of {limit}.",
        "There are {count} more findings past the limit of {limit}.",
        omitted,
        limit=MAX_FINDINGS,
    )
    return {
        "schema": 1,
        "kind": config.kind,
        "client": config.client.id,
        "client_name": say(config.client.title),
        "os": config.os,
        "detection": detection(config, say),
        "valid": not analysis.errors,
        "summary": summary(analysis, say),
        "questions": questions(analysis, say),
        "findings": findings,
        "omitted": omitted,
        "omitted_message": say(more) if omitted else None,
        "servers": [],
        "snippets": [
            {
                "line": snippet.line,
                "kind": snippet.kind,
                "client": part.client.id,
                "valid": all(finding.severity != "error" for finding in own),
            }
            for snippet, part, own in analysis.snippets
        ],
        "file": file_guide(config.client, config.file, config.os, say),
        "next_steps": [],
        "notices": [say(notice) for notice in (*NOTICES, catalogue.NOTICE)],
    }


def finding_message(finding: Finding, say: Translator) -> str:
    return f"{say(finding.message)} {say(finding.consequence)}" if finding.consequence else say(finding.message)


def repair_record(repair: Repair, say: Translator, lines: Lines | None = None) -> RepairRecord:
    """Describe a repair. Given the text's `lines`, it has the edits too, which hold real values."""
    record: RepairRecord = {"title": say(repair.title), "safe": repair.safe}
    if lines:
        edits = (edit for edit in repair.edits if edit.start < edit.end or edit.replacement)
        record["edits"] = [{**lines.range(start, end), "replacement": text} for start, end, text in edits]
    return record


def finding_record(
    analysis: Analysis, finding: Finding, say: Translator, *, show_values: bool = False
) -> FindingRecord:
    lines, level = analysis.config.source.lines, analysis.settings.level(finding)
    regraded = f" {say(_('(Its level is set by mcpconf.toml.)'))}" if level != finding.severity else ""
    return {
        "rule": finding.rule.id,
        "severity": level,
        "question": finding.question,
        "server": analysis.config.masks.shown(finding.server.name) if finding.server else None,
        **lines.range(finding.node.start, finding.node.end),
        "message": finding_message(finding, say) + regraded,
        "help": say(finding.help),
        "fix": repair_record(finding.repair, say, lines if show_values else None) if finding.repair else None,
        "choices": [repair_record(choice, say, lines if show_values else None) for choice in finding.choices],
        "related": [{**lines.range(node.start, node.end), "message": say(label)} for node, label in finding.related],
    }


def alike(findings: Iterable[FindingRecord]) -> list[list[int]]:
    """The positions of the findings that say the same thing, so that it is shown once with its places."""
    groups = defaultdict(list)
    for index, finding in enumerate(findings):
        groups[finding["rule"], finding["severity"], finding["message"], finding["help"]].append(index)
    return list(groups.values())
