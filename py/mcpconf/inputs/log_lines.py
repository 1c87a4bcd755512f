"""Cuts a log into lines, gives each to its server, and puts each server's in the order of their time."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import accumulate, pairwise
from math import inf

from mcpconf.base.patterns import regex
from mcpconf.base.records import Record
from mcpconf.inputs.log_frames import LEVEL, OTHER_SUBJECTS, STAMP, Frame, Speaker, frame_of, mention_in
from mcpconf.inputs.server_rows import ServerRow, find_server_rows
from mcpconf.inputs.tool_lists import ToolList, find_tool_lists

_STAMP, _STAMP_AND_LEVEL = regex(STAMP), regex(rf"{STAMP} {LEVEL} ")
_JOINT = regex(rf" (?=\d{{4}}-)(?={STAMP} \[)")
_ESCAPE = regex(r"\\(?:[nrt]|(?P<plain>[\"'\\/])|u(?P<code>(?!00[01])[0-9a-fA-F]{4}))")
_BARE_WINDOWS_PATH = regex(r"\b[A-Za-z]:\\[^\\]")
_TRAFFIC = regex(r'(?:Message from server:|\[server -> editor\]) .{0,60}?"result"')
_STARTED = regex(r"\] Starting new stdio process with command: (.+)")
# In seconds. The lines of one log can be out of order by a little.
_CLOCK_SLACK = 2
_NARROWEST_TERMINAL = 40
_ENDS = 300
# Older versions of Cursor tag a line with this many characters of the name.
_TAG = 4
# Stands in the text for a tool list or a row, which is read by itself. The text holds no other such character.
_TAKEN = "\0"
# How much of two messages must agree for them to be one event, written to two files.
_SAME_START = 60


class LogLine(Record):
    number: int
    # Without colour, escapes, borders or runs of spaces, and without the tool list or the row that it holds.
    text: str
    server: Speaker | None = None
    frame: Frame | None = None
    # Whether a terminal may have broken the line before it here, in the middle of a word.
    may_be_wrapped: bool = False
    is_indented: bool = False
    # In seconds, where the app gave it.
    time: float | None = None
    row: ServerRow | None = None
    tools: ToolList | None = None


def log_lines(text: str, client: str | None) -> list[LogLine]:
    """Return the lines of a text that has no control characters but line feeds."""
    lines = list(_labelled(_cut(text), client))
    _complete_names(lines)
    _part_unnamed_servers(lines)
    _disown_shared_output(lines)
    _give_to_only_server(lines)
    return _in_time_order(_without_repeats(lines))


def _cut(text: str) -> Iterator[LogLine]:
    rows = find_server_rows(text)
    lists = [found for found in find_tool_lists(text) if _is_answer(found, text)]
    pieces, taken, position = list[str](), list[ServerRow | ToolList](), 0
    parts: list[ServerRow | ToolList] = [*rows, *lists]
    for found in sorted(parts, key=lambda found: found.start):
        if found.start >= position:
            pieces += [text[position : found.start], _TAKEN, "\n" * text.count("\n", found.start, found.end)]
            taken.append(found)
            position = found.end
    waiting, width = iter(taken), 0
    for number, whole in enumerate("".join([*pieces, text[position:]]).split("\n"), 1):
        # Pasting can run lines together. Each keeps the number of the line that it is now on.
        for raw in _JOINT.split(whole):
            line = LogLine(number, raw.replace(_TAKEN, ""), None, None, width >= _NARROWEST_TERMINAL, raw[:1].isspace())
            width = len(raw)
            for found in [next(waiting) for _mark in range(raw.count(_TAKEN))]:
                if isinstance(found, ServerRow):
                    line.row, line.text = found, found.detail
                else:
                    line.tools = found
            line.text = " ".join(_unescaped(_abridged(line.text)).replace("│", " ").split())
            if line.text or line.row or line.tools:
                yield line


def _is_answer(found: ToolList, text: str) -> bool:
    """Tell a server's list from an app's request to its model, and from an empty field of a config."""
    if found.tools:
        return any("inputSchema" in tool.data for tool in found.tools)
    around = text[max(found.start - _ENDS, 0) : found.end + _ENDS]
    return not re.search(r'"(?:command|url|messages|model|mcpServers)"', around)


def _abridged(line: str) -> str:
    """Keep the two ends of a long answer. Most of a long log is what the tools answered."""
    is_traffic = len(line) > 2 * _ENDS and _TRAFFIC.search(line, 0, _ENDS)
    return f"{line[:_ENDS]} {line[-_ENDS:]}" if is_traffic else line


def _unescaped(line: str) -> str:
    """Undo the JSON or Rust string in which an app put a server's output. A bare Windows path has no escapes."""
    if "\\" not in line or '"' not in line or _BARE_WINDOWS_PATH.search(line):
        return line
    return _ESCAPE.sub(lambda found: chr(int(found["code"], 16)) if found["code"] else found["plain"] or " ", line)


def _labelled(lines: Iterator[LogLine], client: str | None) -> Iterator[LogLine]:
    """Give each line the server that it names, or that of the message which it continues."""
    other_subject = re.compile(OTHER_SUBJECTS.get(client or "", "(?!)"))
    server: Speaker | None = None
    kind = "app"
    for line in lines:
        line.frame = None if line.row else frame_of(line.text)
        is_the_apps = bool(line.frame) or (kind != "file" and bool(_STAMP_AND_LEVEL.match(line.text)))
        if line.row:
            kind, server = "row", Speaker(line.row.name)
        elif line.frame:
            kind, server = line.frame.kind, line.frame.server
        elif other_subject.match(line.text):
            kind = "other"
        elif _has_ended(line, kind, client):
            kind, server = "app", None
        if kind in ("app", "mention") and not line.frame and (mentioned := mention_in(line.text)):
            kind, server = "mention", mentioned
        if kind != "other":
            line.server = server
            line.time = _time(line.text) if is_the_apps and server else None
            line.may_be_wrapped &= not (line.frame or line.row or _STAMP.match(line.text))
            yield line


def _has_ended(line: LogLine, kind: str, client: str | None) -> bool:
    """Tell whether an unmarked line is no longer part of the message of this kind above it."""
    if kind in ("heading", "file") or (line.is_indented and kind != "row"):
        return False
    # Claude Desktop's log of all servers holds none of their own output.
    is_single_line = kind in ("row", "other") or (kind == "own" and client == "claude-desktop")
    return is_single_line or bool(line.tools or _STAMP_AND_LEVEL.match(line.text))


def _time(text: str) -> float | None:
    stamp = _STAMP.match(text)
    try:
        time = datetime.fromisoformat(stamp[0].strip("[]") if stamp else "")
    except ValueError:
        return None
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def _message(line: LogLine) -> str:
    return line.text[line.frame.end :] if line.frame else line.text


def _complete_names(lines: Sequence[LogLine]) -> None:
    """Give lines that have only the end of a name to the one server whose whole name ends so."""
    by_end: dict[Speaker | None, Speaker | None] = {}
    for server in {line.server for line in lines}:
        if server and server.is_whole:
            end = Speaker(server.label[-_TAG:], is_whole=False)
            by_end[end] = end if end in by_end else server
    for line in lines:
        line.server = by_end.get(line.server, line.server)


def command_label(command: str) -> str:
    """Return what tells a server's command from another's, whichever way its program is found."""
    words = re.sub(r"(?i)^cmd(?:\.exe)? /c ", "", command).split()
    return " ".join(words[1:] or words)


def _part_unnamed_servers(lines: Sequence[LogLine]) -> None:
    """Tell apart logs that name no server, by the command that each starts, or where the clock goes back."""
    if any(line.server for line in lines):
        return
    labels, times, label, latest = list[str](), list[float | None](), "", -inf
    for line in lines:
        time = _time(line.text) if _STAMP_AND_LEVEL.match(line.text) else None
        if started := _STARTED.search(line.text):
            label = command_label(started[1])
        elif time is not None and time < latest - _CLOCK_SLACK:
            label = f"\n{line.number}"
        latest = latest if time is None else time
        labels.append(label)
        times.append(time)
    first = next(filter(None, labels), "")
    # Lines before the first command are that server's.
    labels = [label or ("" if first.startswith("\n") else first) for label in labels]
    if len(set(labels)) > 1:
        for line, label, time in zip(lines, labels, times, strict=True):
            line.server, line.time = Speaker(label, is_whole=False, is_unnamed=True), time


def _disown_shared_output(lines: Sequence[LogLine]) -> None:
    """Take unmarked output from the server that spoke last, where another was running in the same stretch."""
    marked = [(index, line) for index, line in enumerate(lines) if line.frame and line.frame.kind != "tail"]
    marked.append((len(lines), LogLine(0, "")))
    changes, last, headed = [0] * (len(lines) + 1), dict[Speaker | None, tuple[int, LogLine]](), set()
    shares_next = False
    for (start, before), (index, line) in pairwise([(0, LogLine(0, "")), *marked]):
        if shares_next and before.frame and before.frame.kind == "file":
            changes[start] += 1
            changes[index] -= 1
        if line.frame and line.frame.kind == "heading":
            headed.add(line.server)
        is_new = _message(line).startswith("Initializing server")
        if not line.frame or line.frame.kind != "file" or line.server in headed or is_new:
            shares_next = False
        elif before.server != line.server:
            # Another server's file was cut at its start, or the two take turns.
            since, earlier = last.get(line.server, (start, None))
            shares_next = earlier is not None and (earlier.time or 0) <= (line.time or inf)
            changes[since if shares_next else start] += 1
            changes[index] -= 1
        if line.frame and line.frame.kind == "file":
            last[line.server] = index, line
    for line, shared in zip(lines, accumulate(changes), strict=False):
        if shared and not (line.frame or line.row) and line.server not in headed:
            line.server = None


def _give_to_only_server(lines: Sequence[LogLine]) -> None:
    """In a log of one server, all is about that server, but for a test by hand that was pasted with it."""
    servers = {line.server for line in lines} - {None}
    if len(servers) != 1 or any(line.row for line in lines):
        return
    server, is_from_app = servers.pop(), any(line.frame for line in lines)
    for line in lines:
        if line.tools and is_from_app and not (line.frame or _STAMP.match(line.text)):
            line.server = None
        else:
            line.server = server


def _without_repeats(lines: Sequence[LogLine]) -> Iterator[LogLine]:
    """Drop an event that an earlier file of the paste has too. The output that follows it keeps its time."""
    seen: dict[tuple[Speaker | None, str, int], tuple[int, float]] = {}
    file, previous, pending = 0, None, None
    for line in lines:
        if line.time is None or line.frame is None:
            if line.time is None and pending and pending[0] == line.server:
                line.time = pending[1]
            yield line
            continue
        if previous and (line.time < previous[0] or (line.frame.kind == "file") != previous[1]):
            file += 1
        previous, pending = (line.time, line.frame.kind == "file"), None
        message, second = _message(line).partition(" { metadata:")[0][:_SAME_START], int(line.time)
        twins = filter(None, (seen.get((line.server, message, second + gap)) for gap in (0, -1, 1)))
        if twin := next((twin for twin in twins if twin[0] != file), None):
            pending = line.server, twin[1]
        else:
            seen[line.server, message, second] = file, line.time
            yield line


def _in_time_order(lines: Iterator[LogLine]) -> list[LogLine]:
    """Group the lines by server. One with no time stays behind the line above it, or else before the next."""
    by_server: dict[Speaker | None, list[LogLine]] = {}
    for line in lines:
        by_server.setdefault(line.server, []).append(line)
    for own in by_server.values():
        time = None
        for line in own:
            is_heading = line.frame is not None and line.frame.kind == "heading"
            line.time = time = time if line.time is None and not is_heading else line.time
        time = inf
        for line in reversed(own):
            line.time = time = time if line.time is None else line.time
        own.sort(key=lambda line: line.time or 0)
    return [line for own in by_server.values() for line in own]
