"""Which cause a log shows for each server.

Of a server's attempts, the latest that shows anything counts. A connection clears what came before it. Of the rest, a
cause beats those that it explains, then the stronger wording wins, then the earlier.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from mcpconf.base.records import Record, fresh
from mcpconf.diagnosis import connection_events
from mcpconf.diagnosis.cause import Cause, Strength, Wording, holds
from mcpconf.diagnosis.causes import CAUSES
from mcpconf.diagnosis.causes.outcomes import CAUSE_NOT_SHOWN, NO_FAILURE
from mcpconf.diagnosis.causes.remote import WRONG_URL_OR_TRANSPORT
from mcpconf.diagnosis.patterns import Patterns, Transcript
from mcpconf.inputs.logs import Log, LogLine, Speaker


class Clue(NamedTuple):
    cause: Cause
    strength: Strength
    offset: int
    names: dict[str, str]
    wording: Wording


class Verdict(NamedTuple):
    cause: Cause
    strength: Strength
    line: int
    server: Speaker | None
    # As the log spells them, harmless or not.
    names: dict[str, str]
    topics: frozenset[str]


class _Attempt(Record):
    """Each mark is the offset of the last of its kind."""

    connected: int = -1
    alive: int = -1
    fallback: int = -1
    shutdowns: list[int] = fresh(list)
    clues: list[Clue] = fresh(list)


def judge(log: Log, facts: Set[str]) -> list[Verdict]:
    """Likeliest first, and never empty."""
    verdicts = _verdicts(Transcript(log.lines), facts)
    if not any(map(_names_cause, verdicts)) and any(line.may_be_wrapped for line in log.lines):
        unwrapped = _verdicts(Transcript(log.lines, unwrapped=True), facts)
        if any(map(_names_cause, unwrapped)) and not any(verdict.cause is NO_FAILURE for verdict in verdicts):
            verdicts = unwrapped
    failures = [verdict for verdict in verdicts if verdict.cause is not NO_FAILURE]
    # A symptom that belongs to no server only repeats what the others say.
    failures = [verdict for verdict in failures if verdict.server or _names_cause(verdict)] or failures
    failures.sort(key=lambda verdict: -min(verdict.strength, Strength.SIGN) if _names_cause(verdict) else 0)
    if failures:
        return failures
    if verdicts:
        return [verdicts[0] if len(verdicts) == 1 else verdicts[0]._replace(server=None)]
    last = log.lines[-1] if log.lines else LogLine(1, "", None, False)
    return [Verdict(CAUSE_NOT_SHOWN, Strength.GUESS, last.number, last.server, {}, frozenset({"nothing"}))]


def _names_cause(verdict: Verdict) -> bool:
    return verdict.strength > Strength.GUESS and verdict.cause not in (CAUSE_NOT_SHOWN, NO_FAILURE)


def _verdicts(text: Transcript, facts: Set[str]) -> list[Verdict]:
    verdicts: dict[Speaker | None, list[Verdict]] = {}
    for (_number, server), attempt in sorted(_attempts(text).items(), key=lambda item: -item[0][0]):
        if not verdicts.get(server):
            verdicts[server] = list(_outcome(text, attempt, server, facts))
    return [verdict for own in sorted(filter(None, verdicts.values()), key=lambda own: own[0].line) for verdict in own]


def _attempts(text: Transcript) -> dict[tuple[int, Speaker | None], _Attempt]:
    starts = sorted(offset for offset, _names in text.find(connection_events.ATTEMPT))
    attempts: dict[tuple[int, Speaker | None], _Attempt] = {}

    def found(patterns: Patterns) -> Iterator[tuple[_Attempt, int, dict[str, str]]]:
        for offset, names in text.find(patterns):
            key = bisect_right(starts, offset), text.line_at(offset).server
            yield attempts.get(key) or attempts.setdefault(key, _Attempt()), offset, names

    for mark, patterns in (
        ("connected", connection_events.CONNECTED),
        ("alive", connection_events.ALIVE),
        ("fallback", connection_events.FALLBACK),
    ):
        for attempt, offset, _names in found(patterns):
            setattr(attempt, mark, max(getattr(attempt, mark), offset))
    for attempt, offset, _names in found(connection_events.SHUTDOWN):
        attempt.shutdowns.append(offset)
    text.blank(connection_events.HARMLESS)
    for cause in CAUSES:
        for wording in cause.wordings if cause is not NO_FAILURE else ():
            for attempt, offset, names in found(wording.patterns):
                attempt.clues.append(Clue(cause, wording.strength, offset, names, wording))
    return attempts


def _outcome(text: Transcript, attempt: _Attempt, server: Speaker | None, facts: Set[str]) -> Iterator[Verdict]:
    clues = _standing(attempt)
    seen = {*facts, *(clue.wording.topic for clue in clues)}
    clues = [clue for clue in clues if holds(clue.wording.when, seen)]
    symptoms = [clue for clue in clues if clue.cause is CAUSE_NOT_SHOWN]
    causes = [
        clue._replace(strength=strength)
        for clue in clues
        if clue.cause is not CAUSE_NOT_SHOWN
        and (strength := _weight(text, attempt, clue, has_failed=bool(symptoms))) is not None
    ]
    best = _best(causes)
    if symptoms and not (best and best[0].strength > Strength.GUESS):
        best = [*_best(symptoms), *best]
    for clue in best:
        own = [other for other in clues if other.cause is clue.cause]
        names = {kind: name for other in (*reversed(own), clue) for kind, name in other.names.items() if name}
        topics = frozenset(other.wording.topic for other in own if other.strength >= clue.strength)
        yield Verdict(clue.cause, clue.strength, text.line_at(clue.offset).number, server, names, topics)
    if not best and (health := max(attempt.connected, attempt.alive)) >= 0:
        yield Verdict(NO_FAILURE, Strength.SIGN, text.line_at(health).number, server, {}, frozenset())


def _phase(clue: Clue) -> str:
    return clue.wording.phase or clue.cause.phase


def _standing(attempt: _Attempt) -> list[Clue]:
    """Without what a connection cleared, or what came of closing it."""
    clues = [clue for clue in attempt.clues if clue.offset > attempt.connected or _phase(clue) == "lasting"]
    closed = min((offset for offset in attempt.shutdowns if offset > attempt.connected >= 0), default=None)
    if closed is None or any(attempt.connected < clue.offset < closed for clue in clues):
        return clues
    return [clue for clue in clues if clue.offset < closed]


def _weight(text: Transcript, attempt: _Attempt, clue: Clue, *, has_failed: bool) -> Strength | None:
    if clue.strength is Strength.GUESS and not has_failed:
        return None
    if clue.strength is Strength.SIGN and text.is_in_warning(clue.offset):
        clue = clue._replace(strength=Strength.HINT)
    if _phase(clue) == "lasting":
        return clue.strength
    if clue.strength <= Strength.HINT and (attempt.connected >= 0 or (attempt.alive >= 0 and not has_failed)):
        return None
    if attempt.connected >= 0 and _phase(clue) == "start":
        return Strength.GUESS if has_failed else None
    # An app that tries one transport and then the other expects the first to be refused.
    is_probe = clue.cause is WRONG_URL_OR_TRANSPORT and attempt.fallback >= 0
    if is_probe and text.line_at(clue.offset).number <= text.line_at(attempt.fallback).number:
        return Strength.GUESS if has_failed else None
    return clue.strength


def _best(clues: Sequence[Clue]) -> list[Clue]:
    """One, or several where the very same words can mean either."""
    # A hint explains only what is no stronger than itself.
    explained = {
        id: clue.strength for clue in sorted(clues, key=lambda clue: clue.strength) for id in clue.cause.explains
    }
    clues = [clue for clue in clues if explained.get(clue.cause.id, -1) < min(clue.strength, Strength.SIGN)]
    rank = max(((clue.strength, -clue.offset) for clue in clues), default=None)
    return list({clue.cause: clue for clue in clues if (clue.strength, -clue.offset) == rank}.values())
