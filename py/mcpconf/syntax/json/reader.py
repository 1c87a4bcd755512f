"""The JSON reader: a quick pass for text that is sound or nearly so, and recovery for the rest."""

from __future__ import annotations

from mcpconf.syntax import spacing
from mcpconf.syntax.fences import unwrapped
from mcpconf.syntax.json import faults
from mcpconf.syntax.json.common_slips import log_comment, log_missing_comma
from mcpconf.syntax.json.strict import read_strict
from mcpconf.syntax.slips import SlipLog
from mcpconf.syntax.tree import Document, Node


def read_json(text: str, log: SlipLog) -> Document:
    finished: dict[int, Node] = {}
    reading = read_strict(text, finished)
    if reading is None:
        content = unwrapped(text, "json", log)
        if content is None:
            return Document(text, "json", None)
        if content is not text:
            text, finished = content, {}
            reading = read_strict(text, finished)
    if reading is None:
        from mcpconf.syntax.json.recovery import recover

        return recover(text, log, finished)
    for start, end in reading.comments:
        log_comment(text, start, end, log)
    for comma in reading.trailing_commas:
        log.add(faults.TRAILING_COMMA, comma, comma + 1, spacing.erase(text, comma, comma + 1))
    for previous in reading.unseparated:
        log_missing_comma(previous, log)
    return reading.document
