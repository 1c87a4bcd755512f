"""Finds the generated section of a README by its markers, and renews it."""

from __future__ import annotations

import re

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.base.patterns import regex
from mcpconf.syntax.spacing import newline
from mcpconf.syntax.tree import Span

START, END = "<!-- mcpconf:start -->", "<!-- mcpconf:end -->"
# A fence is matched whole, so that a marker that is only shown in one does not count. MDX has its own comments.
_MARK = regex(
    r"""(?<![^\r\n\ufeff])(?:
        \ {0,3}(?P<fence>`{3,}+(?=[^`\r\n]*+[\r\n])|~{3,}+) (?s:.*?)
            (?:[\r\n]\ {0,3}(?P=fence)[`~]*+[ \t]*+(?![^\r\n])|\Z)
      | (?:<!--|\{/\*)\ *+mcpconf:(?P<side>start|end)\b(?P<name>[^\r\n]{0,200}?)(?:-->|\*/\})[ \t]*+(?![^\r\n])
    )""",
    re.VERBOSE,
)


def renewed(readme: str, section: str, name: str, lang: str = "en") -> str:
    """The README with a new section between its markers. Of several start markers, each names its server."""
    start, end = _inside(readme, name, Translator(lang))
    inside = section.removeprefix(START).removesuffix(f"{END}\n")
    return readme[:start] + inside.replace("\n", newline(readme, start)) + readme[end:]


def written_section(readme: str, name: str) -> str:
    """What stands between this server's markers, or an empty string if none are found."""
    try:
        return readme[slice(*_inside(readme, name, Translator("en")))]
    except RefusedError:
        return ""


def _inside(readme: str, name: str, say: Translator) -> Span:
    marks = [mark for mark in _MARK.finditer(readme) if mark["side"]]
    starts, ends = marks[::2], marks[1::2]
    if [mark["side"] for mark in marks] != ["start", "end"] * len(ends):
        raise RefusedError(say(_("Each line {start} needs one line {end} after it.", start=START, end=END)))
    for label in (name, ""):
        found = [
            (start.end(), end.start())
            for start, end in zip(starts, ends, strict=True)
            if start["name"].strip() == label
        ]
        if len(found) == 1:
            return found[0]
        if found:
            several = _(
                "Several sections are marked alike. Name each one's server, as in {example}.",
                example=START.replace(" -->", " NAME -->"),
            )
            raise RefusedError(say(several))
    missing = _(
        "No section is marked for this server. Put the two lines {start} and {end} where it belongs, and use --write.",
        start=START,
        end=END,
    )
    raise RefusedError(say(missing))
