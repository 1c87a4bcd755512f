"""What a review reports about some tools."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mcpconf.base.messages import Message
from mcpconf.base.printable import listing
from mcpconf.base.rule import Question, Severity
from mcpconf.tool_review.tools import Tool, shown_name

_MOST_NAMED = 8


class ToolFinding(NamedTuple):
    """A finding in a tool list. It has no place in a config, so it names tools in place of a line."""

    rule: str
    severity: Severity
    question: Question
    tools: Sequence[Tool]
    message: Message
    help: Message
    # The server's own words, or the source and date of what is said of an app.
    evidence: Message | None = None


def named(tools: Sequence[Tool]) -> str:
    """The first few names, for a message."""
    return listing([shown_name(tool.name) for tool in tools[: _MOST_NAMED + 1]], _MOST_NAMED)
