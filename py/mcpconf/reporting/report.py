"""The report on one config."""

from __future__ import annotations

from typing import Any

from mcpconf.analysis import Analysis
from mcpconf.base.limits import MAX_FINDINGS
from mcpconf.base.messages import Translator, n_
from mcpconf.base.positions import Lines
from mcpconf.base.rule import SEVERITIES
from mcpconf.reporting.checklist import checklist, next_steps
from mcpconf.reporting.masked import MaskedServer
from mcpconf.reporting.review import credential_labels, review
from mcpconf.reporting.verdict import NOTICES, detection, questions
from mcpconf.rules.finding import Finding
from mcpconf.syntax.tree import Repair

Record = dict[str, Any]


class Report:
    """What `check` returns. `findings` and `servers` hold the same records as `to_dict()`."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.client: str = record["client"]
        self.valid: bool = record["valid"]
        self.findings: list[Record] = record["findings"]
        self.servers: list[Record] = record["servers"]

    def to_dict(self) -> Record:
        return dict(self._record)

    def __repr__(self) -> str:
        return f"<Report client={self.client!r} valid={self.valid} findings={len(self.findings)}>"


def listed_findings(analysis: Analysis) -> list[Finding]:
    """The findings that fit in a report: the gravest, in the order of the text."""
    if len(analysis.findings) <= MAX_FINDINGS:
        return analysis.findings
    gravest = sorted(analysis.findings, key=lambda finding: SEVERITIES.index(finding.severity))[:MAX_FINDINGS]
    return sorted(gravest, key=lambda finding: finding.node.start)


def report_record(analysis: Analysis, lang: str) -> Record:
    config, say = analysis.config, analysis.translator(lang)
    counted, listed = analysis.findings, listed_findings(analysis)
    lines = Lines(config.document.text) if listed else Lines("")
    omitted = len(counted) - len(listed)
    more = n_(
        "There is {count} more finding past the limit of {limit}.",
        "There are {count} more findings past the limit of {limit}.",
        omitted,
        limit=MAX_FINDINGS,
    )
    return {
        "schema": 1,
        "client": config.client.id,
        "client_name": say(config.client.title),
        "os": config.os,
        "detection": detection(config, say),
        "valid": not analysis.errors,
        "questions": questions(analysis, say),
        "findings": [_finding_record(analysis, finding, lines, say) for finding in listed],
        "omitted": omitted,
        "omitted_message": say(more) if omitted else None,
        "servers": _server_records(analysis, say),
        "next_steps": next_steps(config, say),
        "notices": [say(notice) for notice in NOTICES],
    }


def finding_message(finding: Finding, say: Translator) -> str:
    return f"{say(finding.message)} {say(finding.consequence)}" if finding.consequence else say(finding.message)


def _repair_record(repair: Repair, say: Translator) -> Record:
    return {"title": say(repair.title), "safe": repair.safe}


def _finding_record(analysis: Analysis, finding: Finding, lines: Lines, say: Translator) -> Record:
    return {
        "rule": finding.rule.id,
        "severity": finding.severity,
        "question": finding.question,
        "server": analysis.config.masks.shown(finding.server.name) if finding.server else None,
        **lines.range(finding.node.start, finding.node.end),
        "message": finding_message(finding, say),
        "help": say(finding.help),
        "fix": _repair_record(finding.repair, say) if finding.repair else None,
        "choices": [_repair_record(choice, say) for choice in finding.choices],
        "related": [{**lines.range(node.start, node.end), "message": say(label)} for node, label in finding.related],
    }


def _server_records(analysis: Analysis, say: Translator) -> list[Record]:
    config, records = analysis.config, []
    labels = credential_labels(config)
    for server in analysis.servers:
        masked = MaskedServer(server, config.masks)
        records.append(
            {
                "name": config.masks.shown(server.name),
                "transport": server.transport,
                "loads": analysis.loads(server),
                "review": review(masked, labels.get(server, ()), say),
                "checklist": checklist(config, masked, say),
            }
        )
    return records
