"""What comes with a config without being part of it: a byte order mark, Markdown fences and the prose around them.

These are overwritten with line breaks, so that offsets into the result are offsets into the original.
"""

from __future__ import annotations

import re
from itertools import pairwise

from mcpconf.base.patterns import regex
from mcpconf.syntax.faults import BYTE_ORDER_MARK, MARKDOWN_FENCE
from mcpconf.syntax.format_detection import is_comment_line, is_config_line
from mcpconf.syntax.long_strings import LongStrings
from mcpconf.syntax.slips import OpenSlip, SlipLog
from mcpconf.syntax.spacing import LINE_START, line_start
from mcpconf.syntax.tree import Edit, Span, Syntax, apply_edits

_FENCE = regex(rf"{LINE_START}([ \t]*+)(?:```++|~~~++)([^\r\n`{{}}]*+)(?:\{{[\d, -]*+\}})?(?:\r\n?|\n|\Z)")
_GLUED_FENCE = regex(r"\A\s*+(`++(?:json[c5]?)?)|(?<=[}\]])(`++)\s*+\Z")
_YAML_BLOCK = regex(r"[:-][ \t]*+[|>][-+\d]{0,2}+[ \t]*+[#\r\n]")
# With the blank lines after it.
_LINE = regex(rf"{LINE_START}([ \t]*+)([^\r\n]++)(?:[ \t]*+[\r\n])*+")
_SENTENCE = r"[A-Z][a-z]*+ \S|[^\r\n]*[.:!?。：][ \t]*+[\r\n]"
# A bare YAML value has no closing quote, so what runs on below it, if it is no sentence, may be the rest of it.
_RUN_ON = regex(rf"(?:(?:\r\n?|\n)(?!{_SENTENCE})\S[^\r\n]*+)*+")
_BARE_VALUE = regex(r"""[:-][ \t]++(?!["'\[{#]|(?:true|false)\s*+$)\S(?!.*\s#)""")


def without_mark(text: str, log: SlipLog) -> str:
    if not text.startswith("\ufeff"):
        return text
    log.add(BYTE_ORDER_MARK, 0, 1, Edit(0, 1, ""))
    return "\n" + text[1:]


def unwrapped(text: str, syntax: Syntax, log: SlipLog) -> str | None:
    """Blank out what surrounds a config that does not parse. None if all of it is damaged, and is mended first."""
    from mcpconf.syntax.paste_damage import characters, diffs, margins

    if characters.find_damage(text, syntax, log):
        return None
    # Prose has numbers and dashes in its margin too, so it is set aside first.
    fence, content = _without_fences(text, syntax, log)
    strings = LongStrings(content, syntax)
    finders = (margins.find_quote_marks, margins.find_line_numbers, diffs.find_diff)
    if not any(find(content, syntax, strings, log) for find in finders):
        return content
    if fence:
        log.entries.remove(fence)  # With a damaged margin, a fence in a string may pass for a real one.
    return None


def _without_fences(text: str, syntax: Syntax, log: SlipLog) -> tuple[OpenSlip | None, str]:
    if "`" not in text and "~~~" not in text:
        return None, text
    strings = LongStrings(text, syntax)
    fences = [fence for fence in _FENCE.finditer(text) if not strings.hold(fence.start())]
    if syntax == "yaml" and fences and (block := _YAML_BLOCK.search(text)):
        # Where a block's indentation is damaged, its end is not known.
        margin = len(fences[0][1]) if fences[0].start() < block.start() else 0
        fences = [fence for fence in fences if fence.start() < block.start() or len(fence[1]) <= margin]
    spans = [fence.span() for fence in fences]
    if not fences:
        glued = (match.span(match.lastindex or 0) for match in _GLUED_FENCE.finditer(text))
        spans = [span for span in glued if not strings.hold(span[0])]
    if not spans:
        return None, text
    start, end = spans[0]
    prose = _prose(text, syntax, fences, strings, log)
    removed = sorted([*spans, *prose])
    content = apply_edits(text, [Edit(start, end, "\n" * (end - start)) for start, end in removed])
    edits = [] if content.isspace() else [Edit(*span, "") for span in removed]  # A blank file is no repair.
    is_guess = syntax == "yaml" and any(_follows_bare_value(text, span[0]) for span in prose)
    return log.add(
        MARKDOWN_FENCE.as_guess() if is_guess else MARKDOWN_FENCE, start, start + len(text[start:end].rstrip()), *edits
    ), content


def _prose(text: str, syntax: Syntax, fences: list[re.Match[str]], strings: LongStrings, log: SlipLog) -> list[Span]:
    """The sentences between each fence and the nearest line of config. There are none if there is no config."""
    prose: list[Span] = []
    has_config = in_block = False
    for above, below in pairwise([None, *fences, None]) if fences else ():
        start, end = above.end() if above else 0, below.start() if below else len(text)
        log.count(start)
        # In YAML, any indented line may be part of the config.
        margin = 0 if syntax == "yaml" else max(len(fence[1]) for fence in (above, below) if fence)
        lines = list(_LINE.finditer(text, start, end))
        config = [line for line in lines if len(line[1]) > margin or is_config_line(line[2], syntax)]
        has_config = has_config or bool(config)
        in_block = _names_language(above) or not in_block if above else bool(config)
        if config:
            heads_config = syntax == "yaml" and config[0][1] and text[start : config[0].start()].rstrip().endswith(":")
            before = above and not in_block and not heads_config
            after = below and (not in_block or not above or _names_language(below))
            run_on = _RUN_ON.match(text, config[-1].end(2), end) if syntax == "yaml" else None
            last = run_on.end() if run_on else config[-1].end()
            start, end = config[0].start() if before else start, last if after else end
            lines = [line for line in lines if not start <= line.start() < end]
        if config or not in_block:
            prose += [line.span() for line in lines if not (is_comment_line(line[2]) or strings.hold(line.start()))]
    return prose if has_config else []


def _follows_bare_value(text: str, line: int) -> bool:
    """Whether a line touches a YAML value with no closing quote. It may then be the rest of it, however it reads."""
    end = line - 2 if text.endswith("\r\n", 0, line) else max(line - 1, 0)
    above = text[line_start(text, end) : end]
    return is_config_line(above, "yaml") and _BARE_VALUE.search(above) is not None


def _names_language(fence: re.Match[str]) -> bool:
    """Whether a fence names a language. Then it opens a block, whatever came before."""
    return bool(fence[2].strip())
