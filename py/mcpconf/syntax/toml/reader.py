"""The TOML reader: locate and mend, then let tomli judge the result."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import tomli

from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.fences import unwrapped
from mcpconf.syntax.scratch import Scratch
from mcpconf.syntax.slips import TOO_DEEP, LimitError, SlipLog
from mcpconf.syntax.toml import faults
from mcpconf.syntax.toml.locator import Locator, LostError
from mcpconf.syntax.toml.outline import TomlDocument
from mcpconf.syntax.tree import Document, Edit, Kind

# Python refuses to convert an integer this long, but not a float.
_HUGE_INTEGER = regex(r"[+-]?[\d_]{4000,}")
_KINDS: dict[type, Kind] = {str: "string", bool: "boolean", int: "number", float: "number"}


def read_toml(text: str, log: SlipLog) -> Document:
    is_sound = _first_failure(text, []) is None
    content = text if is_sound else unwrapped(text, "toml", log)
    if content is None:
        return Document(text, "toml", None)
    text = content
    known = len(log.entries)
    locator = Locator(text, log)
    located = False
    with suppress(LostError):
        locator.run()
        located = True
    tables = locator.tables
    mends = [
        edit for entry in log.entries[known:] if entry.kind.rule is not faults.REPEATED_KEY.rule for edit in entry.edits
    ]
    huge = [spacing.insert(node.end, ".0") for node, literal in locator.literals if _HUGE_INTEGER.fullmatch(literal)]
    edits = [*tables.disguises, *mends, *huge]
    failure = None if is_sound and not edits else _first_failure(text, edits)
    if failure is not None or not located:
        offset = max(0, min(locator.position if failure is None else failure, len(text.rstrip()) - 1))
        # What was located past the failure is guesswork.
        line = spacing.line_start(text, offset)
        log.entries[known:] = [entry for entry in log.entries[known:] if entry.start < line]
        log.add(faults.INVALID, offset, max(offset + 1, spacing.line_end(text, offset)))
        return Document(text, "toml", None)
    for (node, _), value in zip(locator.literals, _decode([literal for _, literal in locator.literals]), strict=True):
        node.kind, node.value = _KINDS.get(type(value), "date"), value
    tables.finish()
    return TomlDocument(text, "toml", tables.root if tables.root.members else None, outline=tables.outline)


def _first_failure(text: str, edits: list[Edit]) -> int | None:
    scratch = Scratch(text, edits)
    try:
        tomli.loads(scratch.text)
    except tomli.TOMLDecodeError as error:
        # tomli counts in a copy whose line ends are one character long.
        before = scratch.text.split("\n", error.lineno - 1)[:-1]
        return scratch.original(sum(map(len, before)) + len(before) + error.colno - 1)
    except RecursionError:
        raise LimitError(TOO_DEEP, 0) from None
    except ValueError:  # A huge integer past the point where the locator was lost.
        return None
    return None


def _decode(literals: list[str]) -> Any:
    items = ",".join(literal + ".0" if _HUGE_INTEGER.fullmatch(literal) else literal for literal in literals)
    return tomli.loads(f"values = [{items}]")["values"]
