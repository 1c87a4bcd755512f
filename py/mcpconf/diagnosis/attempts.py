"""Cuts each server's lines into its attempts to connect, and notes what each attempt shows."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, fresh
from mcpconf.diagnosis import connection_events
from mcpconf.diagnosis.cause import Cause, Phase, Strength, Wording
from mcpconf.diagnosis.causes import CAUSES
from mcpconf.diagnosis.causes.outcomes import NO_FAILURE
from mcpconf.diagnosis.patterns import Patterns, Transcript
from mcpconf.inputs.log_frames import Speaker
from mcpconf.inputs.server_rows import ServerRow
from mcpconf.inputs.tool_lists import ToolList

_REPLY = regex(r'(?:data: )?[{"]|Wrote \d')


class Clue(NamedTuple):
    cause: Cause
    strength: Strength
    offset: int
    names: dict[str, str]
    wording: Wording

    @property
    def phase(self) -> Phase:
        return self.wording.phase or self.cause.phase


class Attempt(Record):
    """One try to connect. Each mark is the offset of the last event of its kind, or -1."""

    start: int
    connected: int = -1
    answered: int = -1
    alive: int = -1
    fallback: int = -1
    tool_error: int = -1
    shutdowns: list[int] = fresh(list)
    clues: list[Clue] = fresh(list)
    # The row of an app's list, which is an attempt by itself.
    row: ServerRow | None = None
    # The pages of the latest tool list.
    pages: list[ToolList] = fresh(list)
    # The number of tools that the app says it found.
    counted: int | None = None
    # The answer stands in no app's log.
    is_by_hand: bool = False

    @property
    def last_answer(self) -> int:
        return max(self.connected, self.answered)

    @property
    def tools(self) -> int | None:
        if self.pages and all(page.is_whole for page in self.pages):
            return sum(len(page.tools) for page in self.pages)
        return self.row.tools if self.row else self.counted


class _Attempts:
    def __init__(self, text: Transcript) -> None:
        self._text = text
        rows = [offset for offset, line in text.starts() if line.row]
        self._starts = sorted([0, *rows, *(offset for offset, _names in text.find(connection_events.ATTEMPT))])
        self.found: dict[tuple[int, Speaker | None], Attempt] = {}

    def at(self, offset: int) -> Attempt:
        key = self._starts[bisect_right(self._starts, offset) - 1], self._text.line_at(offset).server
        return self.found.get(key) or self.found.setdefault(key, Attempt(key[0]))

    def matches(self, patterns: Patterns) -> Iterator[tuple[Attempt, int, dict[str, str]]]:
        return ((self.at(offset), offset, names) for offset, names in self._text.find(patterns))


def attempts_by_server(text: Transcript) -> dict[Speaker | None, list[Attempt]]:
    """Return each server's attempts that show anything, oldest first. This blanks what is harmless in the text."""
    attempts = _Attempts(text)
    _mark_answers(text, attempts)
    _mark_events(text, attempts)
    text.blank(connection_events.HARMLESS)
    for cause in CAUSES:
        for wording in cause.wordings if cause is not NO_FAILURE else ():
            for attempt, offset, names in attempts.matches(wording.patterns):
                attempt.clues.append(Clue(cause, wording.strength, offset, names, wording))
    by_server: dict[Speaker | None, list[Attempt]] = {}
    for (_start, server), attempt in sorted(attempts.found.items(), key=lambda item: item[0][0]):
        by_server.setdefault(server, []).append(attempt)
    return by_server


def _mark_answers(text: Transcript, attempts: _Attempts) -> None:
    for offset, line in text.starts():
        if line.row:
            attempt = attempts.at(offset)
            attempt.row = line.row
            attempt.connected = offset if line.row.connection == "connected" else -1
        if line.tools:
            attempt = attempts.at(offset)
            earlier = attempt.pages if attempt.pages and attempt.pages[-1].has_more else []
            earlier.append(line.tools)
            attempt.pages, attempt.connected = earlier, offset


def _mark_events(text: Transcript, attempts: _Attempts) -> None:
    for mark, patterns in (
        ("connected", connection_events.CONNECTED),
        ("answered", connection_events.ANSWERED),
        ("alive", connection_events.ALIVE),
        ("fallback", connection_events.FALLBACK),
        ("tool_error", connection_events.TOOL_ERROR),
    ):
        for attempt, offset, _names in attempts.matches(patterns):
            if not attempt.row:
                setattr(attempt, mark, max(getattr(attempt, mark), offset))
    for attempt, offset, _names in attempts.matches(connection_events.SHUTDOWN):
        attempt.shutdowns.append(offset)
    for attempt, _offset, names in attempts.matches(connection_events.TOOL_COUNT):
        attempt.counted = int(names["count"])
    for attempt in attempts.found.values():
        line = text.line_at(attempt.last_answer)
        attempt.is_by_hand = attempt.last_answer >= 0 and not line.frame and bool(line.tools or _REPLY.match(line.text))
