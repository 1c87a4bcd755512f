"""Reads the tools out of pasted output, within the stated limits."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.base.patterns import regex
from mcpconf.base.printable import listing
from mcpconf.inputs.tool_lists import ToolList, find_tool_lists, latest_lists
from mcpconf.model.source import TOO_LARGE, is_too_large
from mcpconf.tool_review.tools import Tool, read_tool, shown_name

MAX_TOOLS = 10_000
_INSTRUCTIONS = regex(r'"instructions"\s*+:\s*+("(?:[^"\\]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+")')
_NO_LIST = _(
    "The text holds no tool list. Give what the server answered to tools/list, "
    'which starts with {{"tools": [. If the test failed, have its output explained.'
)


class Listed(NamedTuple):
    """The tools in a paste, and what else it tells of them."""

    tools: Sequence[Tool]
    # The servers that the log lines name, where the lists come from a log.
    servers: Sequence[str]
    # False if the text breaks off, an item is unreadable or a page is missing.
    is_whole: bool
    # What the server told the model in its handshake, if that was pasted too.
    instructions: Sequence[str]


def read_lists(output: str, server: str | None, say: Translator) -> Listed:
    """Join the pages and repeats of a list. In a log of several servers, `server` picks one."""
    if not isinstance(output, str):
        raise TypeError(f"output must be a str, not {type(output).__name__}")
    if is_too_large(output):
        raise RefusedError(say(TOO_LARGE))
    every = find_tool_lists(output)
    if not every:
        raise RefusedError(say(_NO_LIST))
    found = [one for one in every if server is None or one.server == server] or [one for one in every if not one.server]
    if not found:
        names = listing([shown_name(name) for name in dict.fromkeys(one.server or "" for one in every)])
        missing = _(
            'The text holds no tools of "{name}", only those of {names}.', name=shown_name(server or ""), names=names
        )
        raise RefusedError(say(missing))
    tools: list[Tool] = []
    earlier: set[str] = set()
    latest = latest_lists(found)
    for one in latest:
        written = [json.dumps(tool.data, sort_keys=True) for tool in one.tools[: MAX_TOOLS + 1]]
        new = (tool for tool, text in zip(one.tools, written, strict=False) if text not in earlier)
        tools += [read_tool(tool.data) for tool in new]
        earlier.update(written)
        if max(len(tools), len(one.tools)) > MAX_TOOLS:
            raise RefusedError(
                say(_("The list is over the limit of {limit} tools, so it was not read.", limit=MAX_TOOLS))
            )
    servers = list(dict.fromkeys(one.server for one in found if one.server))
    is_whole = all(one.is_whole for one in latest) and not found[-1].has_more
    return Listed(tools, servers, is_whole, list(_instructions(output, every)) if len(found) == len(every) else [])


def _instructions(output: str, lists: Sequence[ToolList]) -> Iterator[str]:
    starts, ends = [0, *(one.end for one in lists)], [*(one.start for one in lists), len(output)]
    for start, end in zip(starts, ends, strict=True):
        for match in _INSTRUCTIONS.finditer(output, start, end):
            yield json.loads(match[1], strict=False)
