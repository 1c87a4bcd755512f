"""Quote marks and line numbers at the start of lines."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import chain, islice
from textwrap import indent

from mcpconf.base.kinds import MISREAD
from mcpconf.base.limits import MAX_SLIPS
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.syntax import spacing
from mcpconf.syntax.format_detection import is_comment_line, is_config_line
from mcpconf.syntax.long_strings import LongStrings
from mcpconf.syntax.samples import SAMPLE_JSON, examples
from mcpconf.syntax.slips import SlipKind, SlipLog
from mcpconf.syntax.tree import Edit, Syntax

QUOTE_MARKS = SlipKind(
    Rule(
        "quote-prefix",
        "structure",
        _('Lines start with ">".'),
        _("Emails, chats and terminals put this sign before each line that they quote."),
        *examples(SAMPLE_JSON, SAMPLE_JSON, indent(SAMPLE_JSON, "> ")),
        fixable=True,
        also_changes=MISREAD,
    ),
    _('The lines start with ">", as quoted text does in an email or a chat.'),
    _("Remove the sign from the start of each line, then check again."),
    _("Remove the quote marks"),
)
LINE_NUMBERS = SlipKind(
    Rule(
        "line-numbers",
        "structure",
        _("Line numbers were copied with the config."),
        _("Editors and web pages show them beside the text. They are not part of the file."),
        *examples(
            SAMPLE_JSON,
            SAMPLE_JSON,
            "".join(f"{number} {line}" for number, line in enumerate(SAMPLE_JSON.splitlines(keepends=True), 1)),
        ),
        fixable=True,
        also_changes=MISREAD,
    ),
    _("Line numbers were copied along with the config."),
    _("Remove the numbers, then check again."),
    _("Remove the line numbers"),
    loses="respells",
)

Line = re.Match[str]
_REST = r"(?P<rest>[^\r\n]*+)"
_NUMBERED = r"[ \t]*+(?P<number>\d{1,6}+)(?P<sign>[ \t]*+[|│→]|[.:)](?!\d)|(?![.,]|[ \t]*+=))(?P<gap>\t|[ ]*+)"
_GLUED_WORD = regex(r"\w*+")


def _lines_with(text: str, mark: str) -> list[Line]:
    match = re.compile(f"(?:{mark}){_REST}").match
    # Searching for a line end is several times faster than trying each place for a line start.
    starts = chain([0], (found.end() for found in re.finditer(rf"[\r\n](?={mark})", text)))
    return list(islice(filter(None, (match(text, start) for start in starts)), MAX_SLIPS + 1))


def _runs(lines: list[Line], follows: Callable[[Line, Line], bool], strings: LongStrings) -> list[list[Line]]:
    """A run that lies wholly in a long string is part of that string."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and follows(runs[-1][-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [run for run in runs if not all(strings.hold(line.start()) for line in run)]


def _is_next(last: Line, line: Line) -> bool:
    return not line.string[last.end() : line.start()].strip()


def _counts_on(last: Line, line: Line) -> bool:
    stand_alone = not (last["rest"] or line["rest"])
    return int(line["number"]) == int(last["number"]) + 1 and (stand_alone or _is_next(last, line))


def marked_lines(text: str, mark: str, strings: LongStrings) -> list[Line]:
    return [line for run in _runs(_lines_with(text, mark), _is_next, strings) for line in run]


def hold_config(lines: list[Line], syntax: Syntax) -> bool:
    """Prose has such marks too, in its lists and quotations."""
    return any(is_config_line(line["rest"], syntax) or is_comment_line(line["rest"]) for line in lines)


def find_quote_marks(text: str, syntax: Syntax, strings: LongStrings, log: SlipLog) -> bool:
    lines = marked_lines(text, "(?P<sign>>)" if syntax == "yaml" else r"[ \t]*+(?P<sign>>)", strings)
    if not hold_config(lines, syntax):
        return False
    spaced = all(line["rest"][:1] in " \xa0" for line in lines)
    edits = (Edit(line.start("sign"), min(line.end("sign") + spaced, line.end()), "") for line in lines)
    log.add_all(QUOTE_MARKS, edits)
    return True


def find_line_numbers(text: str, syntax: Syntax, strings: LongStrings, log: SlipLog) -> bool:
    lines = max(_runs(_lines_with(text, _NUMBERED), _counts_on, strings), key=len, default=[])
    filled = [line for line in lines if line["rest"]]
    starts_text = bool(lines) and not text[: lines[0].start()].strip()
    if not filled:
        # Each number on a line of its own.
        if len(lines) < 2 or not starts_text or lines[0]["number"] != "1":
            return False
        entry = log.add_all(LINE_NUMBERS, (spacing.erase(text, *line.span()) for line in lines))
        entry.lost = [line.span() for line in lines]
        return True
    is_whole = starts_text and spacing.ends_text(text, lines[-1].end())
    if not (is_whole or len(lines) > 2) or not hold_config(filled, syntax):
        return False
    # Among other lines they may be keys, or leave the indentation in doubt.
    is_sure = is_whole or (syntax != "yaml" and lines[0]["sign"] != ":")
    gaps = _gaps(lines, filled) if is_whole else [1] * len(lines)
    edits = (
        Edit(line.start(), line.start("gap") + len(line["gap"][:gap]), "")
        for line, gap in zip(lines, gaps, strict=True)
    )
    entry = log.add_all(LINE_NUMBERS._replace(safe=is_sure), edits)
    entry.lost = [(line.start(), _end_of_number(text, line)) for line in lines]
    return True


def _gaps(lines: list[Line], filled: list[Line]) -> list[int]:
    """How much of the space after each number is no indentation. Short numbers may be padded on the right."""
    least = min(len(line["gap"]) for line in filled)
    column = min(line.end("gap") - line.start() for line in filled)
    is_padded = any((len(line["gap"]) - least) % 2 for line in filled) and not any(
        (line.end("gap") - line.start() - column) % 2 for line in filled
    )
    return [max(0, column - (line.start("gap") - line.start())) if is_padded else least for line in lines]


def _end_of_number(text: str, line: Line) -> int:
    """Find where a line's number ends. With no space after it, it is one word with the key that follows."""
    return _GLUED_WORD.match(text, line.end("number")).end()  # type: ignore[union-attr]
