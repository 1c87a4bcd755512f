"""Characters that were written another way in passing: entities, escaped brackets and line ends."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.kinds import MISREAD
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.syntax.faults import MARKDOWN_ESCAPE
from mcpconf.syntax.long_strings import DOUBLE_QUOTED, LongStrings
from mcpconf.syntax.samples import SAMPLE_JSON, SAMPLE_TOML, examples
from mcpconf.syntax.slips import SlipKind, SlipLog
from mcpconf.syntax.spacing import LINE_START
from mcpconf.syntax.tree import Edit, Span, Syntax

ENTITIES = SlipKind(
    Rule(
        "html-entities",
        "structure",
        _("Quotes or spaces are written as HTML codes."),
        _('The source of a web page has codes such as "&quot;" for them, and some sites copy those too.'),
        *examples(SAMPLE_JSON, SAMPLE_JSON, SAMPLE_JSON.replace('"', "&quot;")),
        fixable=True,
        also_changes=MISREAD,
    ),
    _('An HTML code, such as "&quot;" for a double quote, was copied from a web page.'),
    _("Put back the character that each code stands for, then check again."),
    _("Replace the HTML codes"),
    loses="respells",
)
CARRIAGE_RETURNS = SlipKind(
    Rule(
        "carriage-return",
        "structure",
        _("Lines in a TOML file end with a carriage return alone."),
        _("Some editors save lines in this old Mac way. They look as usual, but TOML does not allow it."),
        *examples(SAMPLE_TOML, '"\n', '"\r'),
        fixable=True,
        client="codex",
        also_changes=MISREAD,
    ),
    _("A line ends with a carriage return alone, which TOML does not allow."),
    _("Save the file with LF or CRLF line ends, then check again."),
    _("Correct the line ends"),
)

_LONE_RETURN = regex(r"\r(?!\n)")
_ENTITY = r"&(?:[A-Za-z]{2,8}|#\d{1,6}|#[xX][0-9a-fA-F]{1,5});"
_BEFORE_VALUE = rf"(?:{LINE_START}|[:=,\[{{.-])[ \t>+\d]{{0,200}}+"
# Where a quote or a space of the syntax would stand.
_ENTITY_AS_SYNTAX = rf"{_BEFORE_VALUE}&(?:amp;)*+(?:[lr]?[ds]?quot?|apos|nbsp|#0*+(?:3[249]|160)|#x0*+2[027]);"
_ESCAPED_OPENER = rf"(?:{LINE_START}|[:=])[ \t]*+\\\["
_QUOTED = rf"(?<!\\){DOUBLE_QUOTED}|(?<![\w;])'[^'\r\n]*+'"
_COMMENT = r"(?<!\S)(?:#|//)[^\r\n]*+|/\*[^\r\n*]*+"
_WORD_PART = regex(r"\w{0,100}")


def find_damage(text: str, syntax: Syntax, log: SlipLog) -> bool:
    strings = LongStrings(text, syntax)
    if syntax == "toml" and _LONE_RETURN.search(text):
        returns = (match.span() for match in _LONE_RETURN.finditer(text))
        edits = (Edit(start, end, "" if text.startswith("\r\n", end) else "\n") for start, end in returns)
        log.add_all(CARRIAGE_RETURNS, edits)
    elif "&" in text and any(_outside(text, _ENTITY_AS_SYNTAX, strings)):
        entry = log.add_all(ENTITIES, _decoded(text, strings))
        entry.lost = [_respelt(text, edit) for edit in entry.edits]
    elif syntax != "yaml" and "\\[" in text and any(_outside(text, _ESCAPED_OPENER, strings)):
        log.add_all(MARKDOWN_ESCAPE, (Edit(*span, "") for span in _outside(text, r"\\(?=[\[\]])", strings)))
    else:
        return False
    return True


def _outside(text: str, pattern: str, strings: LongStrings, skipped: str = f"{_QUOTED}|{_COMMENT}") -> Iterator[Span]:
    matches = re.finditer(f"({pattern})|{skipped}", text)
    return (match.span() for match in matches if match[1] and not strings.hold(match.end() - 1))


def _decoded(text: str, strings: LongStrings) -> Iterator[Edit]:
    """A string in real quotes did not come through HTML, unless no double quote at all is real."""
    from html import unescape

    everywhere = (match.span() for match in re.finditer(_ENTITY, text))
    for start, end in _outside(text, _ENTITY, strings, _QUOTED) if '"' in text else everywhere:
        character = unescape(text[start:end]).replace("\xa0", " ")
        if len(character) == 1:
            yield Edit(start, end, character)


def _respelt(text: str, edit: Edit) -> Span:
    """A letter changes the word around it too."""
    start, end, character = edit
    if not character.isalnum():
        return start, end
    before, after = text[max(start - 100, 0) : start][::-1], text[end : end + 100]
    return start - len(_WORD_PART.findall(before)[0]), end + len(_WORD_PART.findall(after)[0])
