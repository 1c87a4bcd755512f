"""Applies repairs until none is left."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from mcpconf.analysis import Analysis, analyse
from mcpconf.base.messages import Message, _, n_
from mcpconf.rules.finding import Finding
from mcpconf.syntax.tree import Edit, Edits, Repair, apply_edits

REAL_VALUES = _("This is your own file, with its real values. Do not share it.")
_MAX_PASSES = 60

Step = tuple[Finding, Repair]


@dataclass(frozen=True)
class FixResult:
    text: str = field(repr=False)
    # One record per repair: rule, title, safe and follow_up.
    applied: list[dict[str, Any]]
    # How many unsafe repairs were left out.
    withheld: int


def withheld_message(count: int) -> Message:
    return n_(
        "{count} unsafe fix was withheld: it guesses, or changes what gets run.",
        "{count} unsafe fixes were withheld: they guess, or change what gets run.",
        count,
    )


def offered(analysis: Analysis) -> list[Step]:
    """Each repair once, though several findings may carry it."""
    steps: dict[Edits, Step] = {}
    for finding in analysis.findings:
        if finding.repair:
            steps.setdefault(finding.repair.edits, (finding, finding.repair))
    return list(steps.values())


def fix_all(analysis: Analysis, lang: str, *, unsafe: bool) -> tuple[FixResult, Analysis]:
    """The result, and the analysis of its text."""
    analysis.translator(lang)  # Refuses an unknown language even when there is nothing to say.
    applied: list[dict[str, Any]] = []
    seen = {hash(analysis.config.source.text)}
    last_valid: tuple[Analysis, int] | None = None
    for _pass in range(_MAX_PASSES):
        if not analysis.errors:
            last_valid = analysis, len(applied)
        steps = _next_steps(analysis, unsafe)
        after = _applied(analysis, steps) if steps else None
        if after is None or hash(after.config.source.text) in seen:
            break
        seen.add(hash(after.config.source.text))
        applied += _records(analysis, steps, lang)
        analysis = after
    if last_valid and analysis.errors:
        # A server that is moved to where the client reads it can bring an error that no repair mends.
        analysis, applied = last_valid[0], applied[: last_valid[1]]
    return _result(analysis, applied), analysis


def fix_one(analysis: Analysis, step: Step, lang: str) -> FixResult:
    after = _applied(analysis, [step])
    return _result(after, _records(analysis, [step], lang)) if after else _result(analysis, [])


def _result(analysis: Analysis, applied: list[dict[str, Any]]) -> FixResult:
    return FixResult(
        analysis.config.source.text, applied, sum(not repair.safe for _finding, repair in offered(analysis))
    )


def _records(analysis: Analysis, steps: Iterable[Step], lang: str) -> list[dict[str, Any]]:
    say = analysis.translator(lang)
    return [
        {
            "rule": finding.rule.id,
            "title": say(repair.title),
            "safe": repair.safe,
            "follow_up": say(repair.follow_up) if repair.follow_up else None,
        }
        for finding, repair in steps
    ]


def _slip_rules(analysis: Analysis) -> set[str]:
    return {slip.rule for slip in analysis.config.document.slips} - analysis.config.file.tolerates


def _next_steps(analysis: Analysis, unsafe: bool) -> list[Step]:
    """Syntax comes first, as the other repairs need a sound text; then errors, which may explain the warnings."""
    steps = [(finding, repair) for finding, repair in offered(analysis) if repair.safe or unsafe]
    slip_rules = _slip_rules(analysis)
    of_syntax = [step for step in steps if step[0].rule.id in slip_rules]
    of_errors = [step for step in steps if step[0].severity == "error"]
    return _compatible(of_syntax or of_errors or steps, shared_starts=bool(of_syntax))


def _compatible(steps: Sequence[Step], *, shared_starts: bool) -> list[Step]:
    """The steps whose edits do not collide with an earlier step's. The rest wait for the next pass."""
    chosen: list[Step] = []
    taken: list[Edit] = []
    for step in steps:
        edits = step[1].edits
        if not any(_collides(edit, taken, shared_starts) for edit in edits):
            chosen.append(step)
            for edit in edits:
                taken.insert(bisect_left(taken, edit), edit)
    return chosen


def _collides(edit: Edit, taken: Sequence[Edit], shared_starts: bool) -> bool:
    index = bisect_left(taken, edit)
    return any(
        (other.start < edit.end and edit.start < other.end) or (other.start == edit.start and not shared_starts)
        for other in taken[max(index - 1, 0) : index + 1]
    )


def _applied(before: Analysis, steps: Sequence[Step]) -> Analysis | None:
    """The analysis after these steps, or None if they would break a sound text or lose a server."""
    config = before.config
    text = apply_edits(config.source.text, [edit for _finding, repair in steps for edit in repair.edits])
    after = analyse(text, config.client.id if config.how == "chosen" else None, config.os, config.filename)
    broke_syntax = _slip_rules(after) and not _slip_rules(before)
    lost_server = _server_count(after) < _server_count(before)
    return None if broke_syntax or lost_server else after


def _server_count(analysis: Analysis) -> int:
    return sum(server.side is not None for server in analysis.servers)
