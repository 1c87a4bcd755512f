"""The slips that both the quick pass and recovery log."""

from __future__ import annotations

from mcpconf.syntax import spacing
from mcpconf.syntax.faults import MISSING_COMMA
from mcpconf.syntax.json import faults
from mcpconf.syntax.slips import SlipLog
from mcpconf.syntax.tree import Edit, Node


def log_missing_comma(previous: Node, log: SlipLog) -> None:
    start = previous.end - 1 if previous.kind in ("object", "array", "unknown") else previous.start
    log.add(MISSING_COMMA, start, previous.end, spacing.insert(previous.end, ","))


def log_comment(text: str, start: int, end: int, log: SlipLog) -> None:
    if text[start] == "#":
        log.add(faults.HASH_COMMENT, start, end, Edit(start, start + 1, "//"))
    else:
        log.add(faults.COMMENT, start, end, spacing.erase(text, start, end))
