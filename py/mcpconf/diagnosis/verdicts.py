"""Which cause a log shows for each server, and what state the server is in.

Of a server's attempts, the latest that shows anything counts. A connection clears what came before it. Of the rest, a
cause beats those that it explains, then the stronger wording wins, then the earlier.
"""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import NamedTuple

from mcpconf.base.messages import Message
from mcpconf.base.patterns import regex
from mcpconf.diagnosis import connection_events
from mcpconf.diagnosis.attempts import Attempt, Clue, attempts_by_server
from mcpconf.diagnosis.cause import Cause, Strength, holds
from mcpconf.diagnosis.causes.outcomes import CAUSE_NOT_SHOWN, NO_FAILURE
from mcpconf.diagnosis.causes.remote import WRONG_URL_OR_TRANSPORT
from mcpconf.diagnosis.patterns import Transcript
from mcpconf.inputs.log_frames import Speaker
from mcpconf.inputs.log_lines import LogLine
from mcpconf.inputs.logs import Log
from mcpconf.inputs.server_rows import Connection

_EXCEPTION = regex(r"(?:.{0,80}\] )?([\w.]{1,80}(?:Error|Exception)): ")


class Verdict(NamedTuple):
    cause: Cause
    strength: Strength
    line: LogLine
    server: Speaker | None
    # As the log spells them, harmless or not.
    names: dict[str, str]
    topics: frozenset[str]
    is_certain: bool = True
    # The line and those below it, and the wording's own message.
    texts: Sequence[str] = ()
    message: Message | None = None


class Outcome(NamedTuple):
    """What became of one server."""

    server: Speaker | None
    verdicts: list[Verdict]
    # None where the text is about no server.
    connection: Connection | None
    attempt: Attempt
    # It connected after it had failed.
    is_mended: bool = False


def judge(log: Log, facts: Set[str]) -> tuple[list[Verdict], list[Outcome]]:
    """Return the causes, likeliest first and never none, and each server's outcome in the order of the text."""
    outcomes = _outcomes(Transcript(log.lines), facts)
    if not _shows_cause(outcomes) and any(line.may_be_wrapped for line in log.lines):
        unwrapped = _outcomes(Transcript(log.lines, unwrapped=True), facts)
        if _shows_cause(unwrapped) and not any(outcome.verdicts[0].cause is NO_FAILURE for outcome in outcomes):
            outcomes = unwrapped
    verdicts = [verdict for outcome in outcomes for verdict in outcome.verdicts]
    return _ranked(verdicts) or [_nothing(log)], outcomes


def _ranked(verdicts: list[Verdict]) -> list[Verdict]:
    healthy = [verdict for verdict in verdicts if verdict.cause is NO_FAILURE]
    untried = [verdict for verdict in verdicts if "untried" in verdict.topics]
    failures = [verdict for verdict in verdicts if verdict.cause is not NO_FAILURE and "untried" not in verdict.topics]
    if failures:
        # A symptom that belongs to no server only repeats what the others say.
        failures = [verdict for verdict in failures if verdict.server or _names_cause(verdict)] or failures
        if any(verdict.server for verdict in failures) and any("by-hand" in verdict.topics for verdict in healthy):
            failures = [verdict._replace(topics=verdict.topics | {"by-hand"}) for verdict in failures]
        return sorted(failures, key=lambda one: -min(one.strength, Strength.SIGN) if _names_cause(one) else 0)
    alike = healthy or untried
    return alike if len(alike) <= 1 else [alike[0]._replace(server=None)]


def _nothing(log: Log) -> Verdict:
    last = log.lines[-1] if log.lines else LogLine(1, "")
    return Verdict(CAUSE_NOT_SHOWN, Strength.GUESS, last, last.server, {}, frozenset({"nothing"}))


def _names_cause(verdict: Verdict) -> bool:
    return verdict.strength > Strength.GUESS and verdict.cause not in (CAUSE_NOT_SHOWN, NO_FAILURE)


def _shows_cause(outcomes: Sequence[Outcome]) -> bool:
    return any(_names_cause(verdict) for outcome in outcomes for verdict in outcome.verdicts)


def _outcomes(text: Transcript, facts: Set[str]) -> list[Outcome]:
    outcomes = []
    for server, attempts in attempts_by_server(text).items():
        latest_first = filter(None, (_outcome(text, attempt, server, facts) for attempt in reversed(attempts)))
        if outcome := next(latest_first, None):
            if outcome.verdicts[0].cause is NO_FAILURE and outcome.connection == "connected":
                outcome = outcome._replace(is_mended=any(one.connection == "failed" for one in latest_first))
            outcomes.append(outcome)
    return sorted(outcomes, key=lambda outcome: outcome.verdicts[0].line.number)


def _outcome(text: Transcript, attempt: Attempt, server: Speaker | None, facts: Set[str]) -> Outcome | None:
    clues = _standing(attempt)
    seen = {*facts, *(clue.wording.topic for clue in clues)}
    clues = [clue for clue in clues if holds(clue.wording.when, seen)]
    ends = [clue.offset for clue in clues if clue.wording.patterns is connection_events.ENDED]
    is_up = attempt.row.connection == "connected" if attempt.row else attempt.last_answer > max(ends, default=-1)
    # A running server writes "error" and "failed" in the course of its work.
    clues = [clue for clue in clues if not (is_up and clue.cause is CAUSE_NOT_SHOWN and clue.strength < Strength.SIGN)]
    best = _explanations(text, attempt, clues)
    verdicts = [
        _verdict(text, clue, clues, server, is_certain=sure and not _is_past(clue, is_up)) for clue, sure in best
    ]
    if is_up:
        verdicts = [verdict._replace(topics=verdict.topics | {"connected"}) for verdict in verdicts]
    if not verdicts and (quiet := _without_failure(text, attempt, server, is_up=is_up)):
        return Outcome(server, [quiet], attempt.row.connection if attempt.row else _quiet_state(is_up), attempt)
    return Outcome(server, verdicts, _connection(attempt, best[0][0], is_up=is_up), attempt) if verdicts else None


def _is_past(clue: Clue, is_up: bool) -> bool:
    """Tell whether the server is connected in spite of this cause, which may then be only something that it said."""
    return is_up and clue.cause is not CAUSE_NOT_SHOWN and clue.phase != "lasting"


def _quiet_state(is_up: bool) -> Connection:
    return "connected" if is_up else "not-tried"


def _connection(attempt: Attempt, clue: Clue, *, is_up: bool) -> Connection | None:
    meant = clue.wording.connection or clue.cause.connection
    if attempt.row:
        return meant if (attempt.row.connection, meant) == ("failed", "needs-auth") else attempt.row.connection
    return "connected" if is_up else meant


def _without_failure(text: Transcript, attempt: Attempt, server: Speaker | None, *, is_up: bool) -> Verdict | None:
    if attempt.row and not is_up:
        topics = {"untried" if attempt.row.connection == "not-tried" else "failure"}
        return Verdict(CAUSE_NOT_SHOWN, Strength.SIGN, text.line_at(attempt.start), server, {}, frozenset(topics))
    offset = attempt.connected if attempt.connected >= 0 else max(attempt.answered, attempt.alive)
    if offset < 0:
        return None
    line = text.line_at(offset)
    topics = {"connected"} if is_up else set()
    topics |= {"by-hand"} if is_up and attempt.is_by_hand else set()
    topics |= {"tool-error"} if attempt.tool_error >= 0 else set()
    return Verdict(NO_FAILURE, Strength.SIGN, line, server, {}, frozenset(topics), is_certain=is_up)


def _explanations(text: Transcript, attempt: Attempt, clues: Sequence[Clue]) -> list[tuple[Clue, bool]]:
    """Return the best clues, each with whether it leaves no doubt. A symptom leads where there is only a guess."""
    symptoms = [clue for clue in clues if clue.cause is CAUSE_NOT_SHOWN]
    has_failed = bool(symptoms) or bool(attempt.row and attempt.row.connection == "failed")
    causes = _unexplained(
        [
            clue._replace(strength=strength)
            for clue in clues
            if clue.cause is not CAUSE_NOT_SHOWN
            and (strength := _weight(text, attempt, clue, has_failed=has_failed)) is not None
        ]
    )
    best = _best(causes)
    rivals = {clue.cause for clue in causes if clue.strength >= best[0].strength}
    found = [(clue, clue.strength >= Strength.SIGN and len(rivals) == 1) for clue in best]
    if symptoms and not (best and best[0].strength > Strength.GUESS):
        return [(_best(symptoms)[0], True), *found]
    return found


def _verdict(
    text: Transcript, clue: Clue, clues: Sequence[Clue], server: Speaker | None, *, is_certain: bool
) -> Verdict:
    own = [other for other in clues if other.cause is clue.cause]
    names = {kind: name for other in (*reversed(own), clue) for kind, name in other.names.items() if name}
    topics = frozenset(other.wording.topic for other in own if other.strength >= clue.strength)
    line, texts = text.line_at(clue.offset), text.texts_from(clue.offset)
    is_certain &= clue.strength is Strength.PROOF or clue.cause is CAUSE_NOT_SHOWN or not _was_caught(texts)
    return Verdict(clue.cause, clue.strength, line, server, names, topics, is_certain, texts, clue.wording.message)


def _was_caught(texts: Sequence[str]) -> bool:
    """Tell whether the first line is an exception that another follows. A program stops only on its last."""
    kinds = [found[1] if (found := _EXCEPTION.match(text)) else None for text in texts]
    return kinds[0] is not None and any(kind not in (None, kinds[0]) for kind in kinds)


def _standing(attempt: Attempt) -> list[Clue]:
    """Return the clues but for what a connection cleared, and what came of closing it."""
    clues = [clue for clue in attempt.clues if clue.offset > attempt.connected or clue.phase == "lasting"]
    closed = min((offset for offset in attempt.shutdowns if offset > attempt.connected >= 0), default=None)
    if closed is None:
        return clues
    if any(attempt.connected < clue.offset < closed and clue.strength >= Strength.LIKELY for clue in clues):
        return clues
    return [clue for clue in clues if clue.offset < closed]


def _weight(text: Transcript, attempt: Attempt, clue: Clue, *, has_failed: bool) -> Strength | None:
    """Return what the clue is worth in this attempt, or None if it is worth nothing."""
    strength = clue.strength
    if strength is Strength.GUESS and not has_failed:
        return None
    if strength in (Strength.LIKELY, Strength.SIGN) and text.is_in_warning(clue.offset):
        strength = Strength.HINT
    if clue.phase == "lasting":
        return strength
    is_running = max(attempt.answered, attempt.alive) >= 0 and not has_failed
    if strength <= Strength.HINT and (attempt.connected >= 0 or is_running):
        return None
    if attempt.connected >= 0 and clue.phase == "start":
        return Strength.GUESS if has_failed else None
    # An app that tries one transport and then the other expects the first to be refused.
    is_probe = clue.cause is WRONG_URL_OR_TRANSPORT and attempt.fallback >= 0
    if is_probe and text.line_at(clue.offset).number <= text.line_at(attempt.fallback).number:
        return Strength.GUESS if has_failed else None
    return strength


def _unexplained(clues: Sequence[Clue]) -> list[Clue]:
    """Drop the clues that another cause brings about. A weak clue explains only what is no stronger than itself."""
    explained = {
        id: clue.strength for clue in sorted(clues, key=lambda clue: clue.strength) for id in clue.cause.explains
    }
    return [clue for clue in clues if explained.get(clue.cause.id, -1) < min(clue.strength, Strength.SIGN)]


def _best(clues: Sequence[Clue]) -> list[Clue]:
    """Return the strongest and earliest clue, or several where the very same words can mean either."""
    rank = max(((clue.strength, -clue.offset) for clue in clues), default=None)
    return list({clue.cause: clue for clue in clues if (clue.strength, -clue.offset) == rank}.values())
