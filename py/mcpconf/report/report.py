"""The report on one config."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from mcpconf import catalogue
from mcpconf.analysis import Analysis
from mcpconf.base.limits import MAX_FINDINGS
from mcpconf.base.messages import Translator, _, n_
from mcpconf.base.rule import SEVERITIES
from mcpconf.report.guide import file_guide
from mcpconf.report.outcome import summary
from mcpconf.report.records import FindingRecord, RepairRecord, ReportRecord
from mcpconf.report.verdict import NOTICES, detection, questions
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Repair


class Report:
    """What `check` returns. `findings` and `servers` hold the same records as `to_dict()`."""

    def __init__(self, record: ReportRecord) -> None:
        self._record = record
        self.client = record["client"]
        self.valid = record["valid"]
        self.findings = record["findings"]
        self.servers = record["servers"]

    def to_dict(self) -> ReportRecord:
        return self._record.copy()

    def __repr__(self) -> str:
        return f"<Report client={self.client!r} valid={self.valid} findings={len(self.findings)}>"


def listed_findings(analysis: Analysis) -> list[Finding]:
    """The findings that fit in a report: the gravest, in the order of the text."""
    if len(analysis.findings) <= MAX_FINDINGS:
        return analysis.findings
    gravest = sorted(analysis.findings, key=lambda finding: SEVERITIES.index(analysis.settings.level(finding)))[
        :MAX_FINDINGS
    ]
    return sorted(gravest, key=lambda finding: finding.node.start)


def report_record(analysis: Analysis, lang: str, *, show_values: bool = False) -> ReportRecord:
    """With `show_values`, the commands to try by hand are whole, and the record is not for sharing."""
    from mcpconf.report.card.records import all_next_steps, server_records

    record, say = short_record(analysis, lang), analysis.translator(lang)
    record["servers"] = server_records(analysis, say, show_values)
    if analysis.config.kind != "markdown":
        record["next_steps"] = all_next_steps(analysis.config, record["file"], say)
    return record


def short_record(analysis: Analysis, lang: str) -> ReportRecord:
    """With no servers and no next steps, which take as long as the rest."""
    config, say = analysis.config, analysis.translator(lang)
    counted, listed = analysis.findings, listed_findings(analysis)
    omitted = len(counted) - len(listed)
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
        "findings": [_finding_record(analysis, finding, say) for finding in listed],
        "omitted": omitted,
        "omitted_message": say(more) if omitted else None,
        "servers": [],
        "snippets": [
            {
                "line": snippet.line,
                "kind": snippet.kind,
                "client": part.client.id,
                "valid": all(finding.severity != "error" for finding in findings),
            }
            for snippet, part, findings in analysis.snippets
        ],
        "file": file_guide(config.client, config.file, config.os, say),
        "next_steps": [],
        "notices": [say(notice) for notice in (*NOTICES, catalogue.NOTICE)],
    }


def finding_message(finding: Finding, say: Translator) -> str:
    return f"{say(finding.message)} {say(finding.consequence)}" if finding.consequence else say(finding.message)


def repair_record(repair: Repair, say: Translator) -> RepairRecord:
    return {"title": say(repair.title), "safe": repair.safe}


def _finding_record(analysis: Analysis, finding: Finding, say: Translator) -> FindingRecord:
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
        "fix": repair_record(finding.repair, say) if finding.repair else None,
        "choices": [repair_record(choice, say) for choice in finding.choices],
        "related": [{**lines.range(node.start, node.end), "message": say(label)} for node, label in finding.related],
    }


def alike(findings: Iterable[FindingRecord]) -> list[list[int]]:
    """The positions of the findings that say the same thing, so that it is shown once with its places."""
    groups = defaultdict(list)
    for index, finding in enumerate(findings):
        groups[finding["rule"], finding["severity"], finding["message"], finding["help"]].append(index)
    return list(groups.values())
