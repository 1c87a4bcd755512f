"""Finds the tool lists in pasted output: MCP Inspector's, raw replies, event streams and log lines."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mcpconf.base.limits import MAX_DEPTH
from mcpconf.base.patterns import regex
from mcpconf.inputs.log_frames import frame_of

_OPENING = regex(
    r'"tools"\s*+:\s*+\[(?=\s*+[{\]])|(?P<quoted>\\"tools\\":[ ]?\[)|(?P<bare>(?<![^\n\ufeff])\[)(?=\s*+\{\s*+")'
)
_STRING = r'"(?:[^"\\]++|\\[\s\S])*+"'
_NEXT_BRACKET = regex(rf"(?:[\s\w,:.+-]++|{_STRING})*+[][{{}}]")
_REST_OF_STRING = regex(r'(?:[^"\\\n]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+')
_GAP = regex(r"[\s,]*+")
_CURSOR = r'"nextCursor"\s*+:\s*+"[^"]'
_CURSOR_BEFORE, _CURSOR_AFTER = regex(rf'{_CURSOR}[^"]*+"\s*+,\s*+\Z'), regex(rf"[^][{{}}]{{0,200}}?{_CURSOR}")
_SCHEMA_KEYS = ("inputSchema", "input_schema")
# How far before a list its cursor, or the start of its log line, is sought.
_LOOK_BACK = 600


class ListedTool(NamedTuple):
    # As the server sent it. Only its `name` is known to be there, and to be a string.
    data: dict[str, Any]
    start: int
    end: int


class ToolList(NamedTuple):
    tools: list[ListedTool]
    start: int
    end: int
    # The name on the log line that holds it.
    server: str | None
    # The server said that another page follows.
    has_more: bool
    # False if the text breaks off, or holds an item that is no readable tool. `tools` then has the others.
    is_whole: bool


def find_tool_lists(text: str) -> list[ToolList]:
    """Return every tool list in the text, in order. Any words may stand around them."""
    return list(_tool_lists(text))


def latest_lists(lists: Sequence[ToolList]) -> list[ToolList]:
    """Keep, of each server that a log names, only the pages of its last list. Unnamed lists may be anyone's."""
    pages: dict[str | None, list[ToolList]] = {}
    for found in lists:
        own = pages.setdefault(found.server, [])
        if found.server and own and not own[-1].has_more:
            own.clear()
        own.append(found)
    return sorted((found for own in pages.values() for found in own), key=lambda found: found.start)


def _tool_lists(text: str) -> Iterator[ToolList]:
    position = 0
    while opening := _OPENING.search(text, position):
        found = _quoted_list(text, opening.start()) if opening["quoted"] else _list(text, *opening.span())
        if opening["bare"] and not any(key in tool.data for tool in found.tools for key in _SCHEMA_KEYS):
            # It may be a batch of replies, with a list inside.
            inner = text.find('"tools"', opening.end(), found.end)
            position = max(found.end, opening.end()) if inner < 0 else inner
            continue
        position = max(found.end, opening.end())
        yield found


def _list(text: str, start: int, position: int) -> ToolList:
    tools, is_whole = list[ListedTool](), True
    while text.startswith("{", position := _after_gap(text, position)):
        end, is_closed = _object_end(text, position)
        data = _decoded(text[position:end]) if is_closed else None
        if data and isinstance(data.get("name"), str):
            tools.append(ListedTool(data, position, end))
        else:
            is_whole = False
        position = end
        if not is_closed:
            break
    is_closed = text.startswith("]", position)
    end = position + 1 if is_closed else position
    before = text[max(start - _LOOK_BACK, 0) : start]
    has_more = bool(_CURSOR_BEFORE.search(before) or _CURSOR_AFTER.match(text, end))
    return ToolList(tools, start, end, _server_before(text, start), has_more, is_whole and is_closed)


def _quoted_list(text: str, start: int) -> ToolList:
    """Read a list that an app logged inside a JSON string. Each tool is given the place of the whole."""
    rest = _REST_OF_STRING.match(text, start)
    assert rest is not None
    plain, end = json.loads(f'"{rest[0]}"', strict=False), rest.end()
    found = _list(plain, 0, plain.index("[") + 1)
    tools = [ListedTool(tool.data, start, end) for tool in found.tools]
    return found._replace(tools=tools, start=start, end=end, server=_server_before(text, start))


def _server_before(text: str, position: int) -> str | None:
    frame = frame_of(text[max(position - _LOOK_BACK, 0) : position].rpartition("\n")[2])
    return frame.server.label if frame and frame.server else None


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _object_end(text: str, position: int) -> tuple[int, bool]:
    """Return where the object that opens here ends or breaks off, and whether it is closed."""
    depth = 0
    while depth <= MAX_DEPTH and (bracket := _NEXT_BRACKET.match(text, position)):
        position = bracket.end()
        depth += 1 if text[position - 1] in "[{" else -1
        if depth == 0:
            return position, True
    return position, False


def _decoded(text: str) -> dict[str, Any] | None:
    """Decode one object. JSON needs no line end, and a terminal may have put one anywhere."""
    try:
        data: dict[str, Any] = json.loads(text.replace("\r", "").replace("\n", "").replace("\xa0", " "), strict=False)
    except ValueError:
        return None
    return data
