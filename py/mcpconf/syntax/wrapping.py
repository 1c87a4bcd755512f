"""What comes with a config without being part of it: a byte order mark, Markdown fences and the prose around them.

These are overwritten with line breaks, so that offsets into the result are offsets into the original.
"""

from __future__ import annotations

import re
from itertools import pairwise

from mcpconf.syntax.faults import BYTE_ORDER_MARK, MARKDOWN_FENCE
from mcpconf.syntax.slips import SlipLog
from mcpconf.syntax.sniffing import sniff
from mcpconf.syntax.tree import Edit, apply_edits

_FENCE = re.compile(r"^[ \t]*+(?:```++|~~~++)[^\n`{}]*+(?:\{[\d, -]*+\})?(?:\n|\Z)", re.MULTILINE)
_GLUED_FENCE = re.compile(r"\A\s*+(`++(?:json[c5]?)?)|(?<=[}\]])(`++)\s*+\Z")


def without_mark(text: str, log: SlipLog) -> str:
    if not text.startswith("\ufeff"):
        return text
    log.add(BYTE_ORDER_MARK, 0, 1, Edit(0, 1, ""))
    return "\n" + text[1:]


def without_fences(text: str, log: SlipLog) -> str:
    if "`" not in text and "~~~" not in text:
        return text
    fences = [match.span() for match in _FENCE.finditer(text)]
    removed = _with_prose(text, fences, log) if fences else []
    if not fences:
        removed = fences = [match.span(match.lastindex or 0) for match in _GLUED_FENCE.finditer(text)]
    if not removed:
        return text
    start, end = fences[0]
    log.add(MARKDOWN_FENCE, start, start + len(text[start:end].rstrip()), *(Edit(*span, "") for span in removed))
    return apply_edits(text, [Edit(start, end, "\n" * (end - start)) for start, end in removed])


def _with_prose(text: str, fences: list[tuple[int, int]], log: SlipLog) -> list[tuple[int, int]]:
    if sniff(text[: fences[0][0]]) and not text[: fences[0][0]].rstrip().endswith(":"):
        # The config starts before any fence: one at the very end closes it, others are inside its strings.
        closing = len(text)
        for start, end in reversed(fences):
            if text[end:closing].strip():
                break
            closing = start
        return [fence for fence in fences if fence[0] >= closing]
    removed = list(fences)
    for (_, start), (end, _) in list(pairwise([(0, 0), *fences, (len(text), len(text))]))[::2]:
        log.count(start)
        between = text[start:end]
        if between.strip() and (between.rstrip().endswith(":") or not sniff(between)):
            removed.append((start, end))
    return sorted(removed)
