"""Applies repairs until none is left."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypedDict

from mcpconf.analysis import Analysis, OfferedRepair
from mcpconf.base.kinds import CONTENTS, RESTRAINTS
from mcpconf.base.messages import Message, _, n_
from mcpconf.edits.change import Change, Intent, UnverifiedError, verify
from mcpconf.rules import all_rules
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Edit, Edits, Repair, apply_edits

REAL_VALUES = _("This is your own file, with its real values. Do not share it.")
_UNPARSED = _("The repairs on offer do not lead to a text that parses, so none was applied.")
_MAX_PASSES = 60
# How often a pass that the verifier refuses is halved in search of the culprit. Each try reads the whole text.
_MAX_RETRIES = 100


class AppliedRecord(TypedDict):
    rule: str
    title: str
    safe: bool
    follow_up: str | None
    # In the text as it stood before this repair's pass.
    line: int
    server: str | None


@dataclass(frozen=True)
class FixResult:
    text: str = field(repr=False)
    applied: list[AppliedRecord]
    # How many unsafe repairs were left out.
    withheld: int
    # Why nothing was applied, if the syntax could not be made whole.
    notice: str | None = None
    # For each of `applied`, the text as it then stood and the edits to it. A front end draws each change from these.
    changes: list[tuple[str, Edits]] = field(default_factory=list, repr=False)
    # The rules of the repairs that were left out.
    withheld_rules: list[str] = field(default_factory=list)


def withheld_message(count: int) -> Message:
    return n_(
        "{count} unsafe fix was withheld: it guesses, or changes what gets run.",
        "{count} unsafe fixes were withheld: they guess, or change what gets run.",
        count,
    )


class _Fixer:
    def __init__(self, analysis: Analysis, lang: str, *, unsafe: bool, is_named: bool = False) -> None:
        """Start from an analysis. `is_named` is for repairs that the user picked, which may then lift a restriction."""
        analysis.translator(lang)  # Refuses an unknown language even when there is nothing to say.
        self.analysis = analysis
        self.applied: list[tuple[AppliedRecord, tuple[str, Edits]]] = []
        self._lang = lang
        self._unsafe = unsafe
        # In a command line or a link, nothing runs yet that a repair could let loose.
        self._is_named = is_named or analysis.config.kind != "config"
        self._refused: set[Hashable] = set()
        self._retries = _MAX_RETRIES

    def result(self, notice: Message | None = None) -> FixResult:
        left = [
            step for step in self.analysis.offered() if not step.repair.safe or self._identity(step) in self._refused
        ]
        said = notice and self.analysis.translator(self._lang)(notice)
        records, changes = [record for record, _change in self.applied], [change for _record, change in self.applied]
        return FixResult(
            self.analysis.config.source.text,
            records,
            len(left),
            said,
            changes,
            sorted({one.finding.rule.id for one in left}),
        )

    def run(self, wanted: Callable[[Analysis, OfferedRepair], bool]) -> FixResult:
        first = self.analysis
        last_valid = (first, 0)
        seen = {hash(first.config.source.text)}
        reconsidered = first
        for _pass in range(_MAX_PASSES):
            steps = self._next_steps(wanted)
            if not steps and self._refused and self._retries >= 0 and self.analysis is not reconsidered:
                # Later repairs may have removed what had these refused.
                reconsidered, self._refused = self.analysis, set()
                steps = self._next_steps(wanted)
            if not steps or self._retries < 0:
                break
            before, count = self.analysis, len(self.applied)
            if self.apply(steps) and hash(self.analysis.config.source.text) in seen:
                self.analysis, self.applied = before, self.applied[:count]
                self._refused.update(map(self._identity, steps))
            seen.add(hash(self.analysis.config.source.text))
            if not self.analysis.errors:
                last_valid = self.analysis, len(self.applied)
        if not self.analysis.config.parses:
            tried, self.analysis, self.applied = bool(self.applied), first, []
            return self.result(_UNPARSED if tried else None)
        if self.analysis.errors and not last_valid[0].errors:
            self.analysis, self.applied = last_valid[0], self.applied[: last_valid[1]]
        return self.result()

    def _identity(self, step: OfferedRepair) -> Hashable:
        """What tells a step from the others, wherever later passes move it."""
        (finding, repair), text = step, self.analysis.config.source.text
        server = finding.server and finding.server.name.value
        return finding.rule, server, *((text[start:end], replacement) for start, end, replacement in repair.edits)

    def _next_steps(self, wanted: Callable[[Analysis, OfferedRepair], bool]) -> list[OfferedRepair]:
        """Syntax comes first, as the other repairs need a sound text; then errors, which may explain the warnings."""
        steps = [
            step
            for step in self.analysis.offered()
            if (step.repair.safe or self._unsafe)
            and wanted(self.analysis, step)
            and not (self._refused and self._identity(step) in self._refused)
        ]
        slips = self.analysis.config.slip_rules
        of_syntax = [step for step in steps if step.finding.rule.id in slips]
        if of_syntax or not self.analysis.config.parses:
            return _compatible(of_syntax, shared_starts=True)
        return _compatible([step for step in steps if step.finding.severity == "error"] or steps, shared_starts=False)

    def apply(self, steps: Sequence[OfferedRepair]) -> bool:
        """Apply them all or, failing that, the first half that the verifier passes. A lone culprit is set aside."""
        old, repairs = self.analysis.config.source.text, [step.repair for step in steps]
        text = apply_edits(old, [edit for repair in repairs for edit in repair.edits])
        intents = [intent for step in steps for intent in _intents(step.finding, is_asked_for=self._is_named)]
        change = Change(text, intents, repairs, is_safe=not self._unsafe)
        with suppress(UnverifiedError):
            after = verify(self.analysis, change, mended_next=self._can_mend)
            self.applied += zip(self._records(steps), ((old, repair.edits) for repair in repairs), strict=True)
            self.analysis = after
            return True
        self._retries -= 1
        if len(steps) == 1 or self._retries < 0:
            self._refused.update(map(self._identity, steps))
            return False
        return self.apply(steps[: len(steps) // 2]) or self.apply(steps[len(steps) // 2 :])

    def _can_mend(self, error: Finding) -> bool:
        return error.repair is not None and (error.repair.safe or self._unsafe)

    def _records(self, steps: Iterable[OfferedRepair]) -> Iterator[AppliedRecord]:
        config, say = self.analysis.config, self.analysis.translator(self._lang)
        for finding, repair in steps:
            yield {
                "rule": finding.rule.id,
                "title": say(repair.title),
                "safe": repair.safe,
                "follow_up": say(repair.follow_up) if repair.follow_up else None,
                "line": config.source.lines.position(finding.node.start)[0],
                "server": config.masks.shown(finding.server.name) if finding.server else None,
            }


def _intents(finding: Finding, *, is_asked_for: bool) -> Iterator[Intent]:
    """What a finding's repair may change: its own server, unless that is set aside, and what its rule declares."""
    if finding.server and (is_asked_for or not finding.server.is_parked):
        owner = finding.server.owner or finding.server
        yield Intent(CONTENTS | RESTRAINTS, owner.name.value, is_asked_for=is_asked_for)
    yield Intent(finding.rule.also_changes, is_asked_for=is_asked_for)


def keeps_secrets(analysis: Analysis, step: OfferedRepair) -> bool:
    """Whether every likely secret is still in the file after this repair."""
    if not step.repair.drops:
        return True
    text, written = analysis.config.source.text, "".join(edit.replacement for edit in step.repair.edits)
    return not any(
        start < secret.end and secret.start < end and text[secret.start : secret.end] not in written
        for start, end in step.repair.drops
        for secret in analysis.config.masks.secrets
    )


def fix_all(
    analysis: Analysis, lang: str, *, unsafe: bool, wanted: Callable[[Analysis, OfferedRepair], bool] = keeps_secrets
) -> tuple[FixResult, Analysis]:
    """Apply the repairs, but none that starts what was off or lifts a restriction. Give the new analysis too."""
    fixer = _Fixer(analysis, lang, unsafe=unsafe)
    return fixer.run(wanted), fixer.analysis


def fix_rules(analysis: Analysis, rules: Collection[str], lang: str) -> tuple[FixResult, Analysis]:
    """Apply every repair of these rules, whatever it takes out or lets a server do, as the user has named them."""
    if isinstance(rules, str) or not all_rules().keys() >= set(rules):
        raise ValueError(f"{rules!r} is not a list of rules; `mcpconf explain` lists them")
    fixer = _Fixer(analysis, lang, unsafe=True, is_named=True)
    return fixer.run(lambda _now, step: step.finding.rule.id in rules), fixer.analysis


def fix_one(analysis: Analysis, step: tuple[Finding, Repair], lang: str) -> FixResult:
    """Apply the one repair that the user picked."""
    fixer = _Fixer(analysis, lang, unsafe=True, is_named=True)
    fixer.apply([OfferedRepair(*step)])
    return fixer.result()


def _compatible(steps: Sequence[OfferedRepair], *, shared_starts: bool) -> list[OfferedRepair]:
    """The steps whose edits do not collide with an earlier step's. The rest wait for the next pass."""
    chosen: list[OfferedRepair] = []
    taken: list[Edit] = []
    for step in steps:
        edits = step.repair.edits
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
