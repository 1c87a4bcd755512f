"""The repairs that the page offers with a verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypedDict

from mcpconf.analysis import Analysis
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Repair


class RepairName(TypedDict):
    rule: str
    span: list[int]
    # Among the repairs that this rule offers for this span.
    choice: int


class Fixable(TypedDict):
    safe: int
    unsafe: int


def repairs_of(finding: Finding) -> Sequence[Repair]:
    return [finding.repair] if finding.repair else finding.choices


def repair_names(findings: Sequence[Finding]) -> Iterator[list[RepairName]]:
    counts: Counter[tuple[str, int, int]] = Counter()
    for finding in findings:
        rule, start, end = key = finding.rule.id, finding.node.start, finding.node.end
        choices = range(counts[key], counts[key] + len(repairs_of(finding)))
        counts[key] = choices.stop
        yield [{"rule": rule, "span": [start, end], "choice": choice} for choice in choices]


def fixable(analysis: Analysis) -> Fixable:
    """Count the repairs that "Fix all" would apply."""
    if not (offered := analysis.offered()):
        return {"safe": 0, "unsafe": 0}
    from mcpconf.edits.fix import keeps_secrets

    safety = [step.repair.safe for step in offered if keeps_secrets(analysis, step)]
    return {"safe": safety.count(True), "unsafe": safety.count(False)}
