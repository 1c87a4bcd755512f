"""A config copied from a diff, whole or in part."""

from __future__ import annotations

from itertools import islice

from mcpconf.base.kinds import MISREAD
from mcpconf.base.limits import MAX_SLIPS
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.syntax import spacing
from mcpconf.syntax.format_detection import DIFF_HEADER, likely_syntax
from mcpconf.syntax.long_strings import LongStrings
from mcpconf.syntax.paste_damage.margins import Line, hold_config, marked_lines
from mcpconf.syntax.samples import SAMPLE_TASKS, SAMPLE_TWO_SERVERS, examples
from mcpconf.syntax.slips import SlipKind, SlipLog
from mcpconf.syntax.spacing import LINE_START
from mcpconf.syntax.tree import Edit, Syntax

DIFF = SlipKind(
    Rule(
        "diff-prefix",
        "structure",
        _("The config was copied from a diff."),
        _('A diff shows a change: "+" marks a line to add, and "-" a line to remove. The signs are not part of it.'),
        *examples(SAMPLE_TWO_SERVERS, f"    {SAMPLE_TASKS}", f"+   {SAMPLE_TASKS}"),
        fixable=True,
        also_changes=MISREAD,
    ),
    _('The config was copied from a diff, where "+" marks a line to add and "-" a line to remove.'),
    _('Remove each "+" sign and each line that starts with "-", then check again.'),
    _("Apply the diff"),
    loses="drops",
)

_SIGNED = r"(?P<sign>[+-])"
# Pasted where the cursor stood. In YAML, that would be a list item.
_INDENTED = r"""[ \t]++(?=[+-][\s"{}\[\]])"""
_ANY_LINE = regex(rf"{LINE_START}[ \t]*+[^\s][^\r\n]*+")
_FIRST_HUNK = regex(r"@@ -[01]\b")
_FIRST_WORD = regex(r"\s*+(?:- ++)?[^\s:=]*+")
_CONTINUED_STRING = regex(r'"\s++\+[ \t]*+"[^"\r\n]*+"(?![ \t]*+[:=])')
# Enough to tell how the file is indented.
_SAMPLE = 2_000


def find_diff(text: str, syntax: Syntax, strings: LongStrings, log: SlipLog) -> bool:
    headers = marked_lines(text, DIFF_HEADER, strings)
    taken = {line.start() for line in headers}
    # Under a diff's header, the first column is the diff's own, even in a string.
    lines = marked_lines(text, _SIGNED, LongStrings("", syntax) if headers else strings)
    if not lines and syntax != "yaml":
        lines = marked_lines(text, _INDENTED + _SIGNED, strings)
    signed = [line for line in lines if line.start() not in taken and (headers or line[0].rstrip() != "---")]
    telling = [line for line in signed if syntax != "yaml" or headers or line["sign"] == "+"]
    if not hold_config(telling, syntax) or likely_syntax(text) not in (syntax, "json"):
        return False
    taken.update(line.start() for line in signed)
    others = list(islice((line for line in _ANY_LINE.finditer(text) if line.start() not in taken), MAX_SLIPS + 1))
    added = [line for line in signed if line["sign"] == "+"]
    removed = [line for line in signed if line["sign"] == "-"]
    hunks = [line for line in headers if line[0].startswith("@@")]
    # A diff leaves out the lines before and between its hunks.
    is_sure = not removed and len(hunks) < 2 and all(_FIRST_HUNK.match(line[0]) for line in hunks)
    least = min((_indent(line[0]) for line in others), default=1)
    if all(line[0][0] == " " for line in others) and (headers or least % 2):
        # The signs have a column of their own.
        width = 1 + (not others and min((_indent(line["rest"]) for line in added if line["rest"]), default=0) == 1)
        edits = [_unsigned(line, width) for line in added]
        edits += [Edit(line.start(), line.start() + 1, "") for line in others]
    else:
        width, is_clear = _width(added, others, syntax)
        is_sure = is_sure and (is_clear or syntax != "yaml") and not _CONTINUED_STRING.search(text)
        edits = [_unsigned(line, width) for line in added]
        removed = [line for line in removed if syntax != "yaml" or line["rest"].startswith("  ")]
    dropped = [spacing.erase(text, *line.span()) for line in (*headers, *removed)]
    entry = log.add_all(DIFF._replace(safe=is_sure), sorted(edits + dropped))
    entry.start, entry.end = min(line.span() for line in (*headers, *telling))
    entry.lost = [edit[:2] for edit in dropped]
    return True


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _unsigned(line: Line, width: int) -> Edit:
    """Take the sign off a line, which gets `width` characters shorter. With none to lose, it becomes a space."""
    start = line.start("sign")
    return Edit(start, min(start + max(width, 1), line.end()), " " if line["rest"] and not width else "")


def _width(added: list[Line], others: list[Line], syntax: Syntax) -> tuple[int, bool]:
    """The sign came with a space, or took the place of one, or came alone. Also whether only one of these fits."""
    lines = [line[0].replace("+", " ", 1) for line in added[:_SAMPLE] if line["rest"].strip()]
    known = {(_indent(line[0]), _first_word(line[0])) for line in others[:_SAMPLE]}
    if not all(line["rest"][:1] in " " for line in added):
        return 1, True
    widths = [2, 0, 1]
    if lines and not any(indent % 2 for indent, word in known if not word.startswith("*")):
        widths = [width for width in widths if (_indent(lines[0]) - width) % 2 == 0]
    above = [line[0] for line in others if added and line.start() < added[0].start()]
    if lines and above and syntax != "yaml":
        opens, step = above[-1].rstrip().endswith(("{", "[")), _indent(lines[0]) - _indent(above[-1])
        widths = [width for width in widths if (step > width if opens else step == width)] or widths
    fits = {width: sum((_indent(line) - width, _first_word(line)) in known for line in lines) for width in widths}
    return max(widths, key=fits.__getitem__), len(widths) == 1 or sum(map(bool, fits.values())) == 1


def _first_word(line: str) -> str:
    return _FIRST_WORD.match(line)[0].strip()  # type: ignore[index]
