"""The report on one config."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from mcpconf import catalogue
from mcpconf.analysis import Analysis
from mcpconf.base.limits import MAX_FINDINGS
from mcpconf.base.messages import Translator, _, n_
from mcpconf.base.rule import SEVERITIES
from mcpconf.clients.locations import all_locations
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.reporting.checklist import StepRecord, checklist, next_steps
from mcpconf.reporting.guide import GuideRecord, file_guide
from mcpconf.reporting.masked import MaskedServer
from mcpconf.reporting.outcome import summary
from mcpconf.reporting.records import FindingRecord, RepairRecord, ReportRecord, ServerRecord
from mcpconf.reporting.review import credential_labels, review
from mcpconf.reporting.verdict import NOTICES, detection, questions
from mcpconf.rules.finding import Finding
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
    config, say = analysis.config, analysis.translator(lang)
    counted, listed = analysis.findings, listed_findings(analysis)
    guide = file_guide(config.client, config.file, config.os, say)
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
        "servers": _server_records(analysis, say, show_values),
        "snippets": [
            {
                "line": snippet.line,
                "kind": snippet.kind,
                "client": part.client.id,
                "valid": all(finding.severity != "error" for finding in findings),
            }
            for snippet, part, findings in analysis.snippets
        ],
        "file": guide,
        "next_steps": [] if config.kind == "markdown" else _all_next_steps(config, guide, say),
        "notices": [say(notice) for notice in (*NOTICES, catalogue.NOTICE)],
    }


def _all_next_steps(config: Config, guide: GuideRecord, say: Translator) -> list[StepRecord]:
    places = "; ".join(all_locations(config.file, config.os))
    where = (
        [say(_("{client} looks for this file at: {paths}", client=config.client.name, paths=places))] if places else []
    )
    backup = say(_("Keep a copy of the file: some apps have erased their servers after failing to read it."))
    first: list[StepRecord] = [{"text": text, "command": None} for text in (*where, backup)]
    return [*first, *next_steps(config, say), {"text": guide["restart"], "command": None}]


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


def _server_records(analysis: Analysis, say: Translator, show_values: bool) -> list[ServerRecord]:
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


def alike(findings: Iterable[FindingRecord]) -> list[list[int]]:
    """The positions of the findings that say the same thing, so that it is shown once with its places."""
    groups = defaultdict(list)
    for index, finding in enumerate(findings):
        groups[finding["rule"], finding["severity"], finding["message"], finding["help"]].append(index)
    return list(groups.values())
