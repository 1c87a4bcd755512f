"""Telling the syntax from the content."""

from __future__ import annotations

import re

from mcpconf.base.patterns import regex
from mcpconf.base.positions import LINE_END
from mcpconf.syntax.tree import Syntax

_WINDOW = 100_000
_LONGEST_LINE = 300
_NOISE = regex(r"[\x00\ufeff\ufffd\u200b-\u200f\u2060]|^[ \t]*+/\*(?s:.*?)(?:\*/|\Z)", re.MULTILINE)
_WORD = r"[\w$@./-]++"
_QUOTED = r"""["'“”‘’][^"'“”‘’]*+["'“”‘’]"""
_KEY = rf"(?:{_WORD}|{_QUOTED})"
_HEADER = regex(rf"\[\[?\s*+(?!(?:true|false|null)\b)[A-Za-z_](?:[\w@./: -]|{_QUOTED})*(?:\]\]?\s*+(?:#|//|$)|$)")
_QUOTED_HEADER = regex(rf"\[{_QUOTED}\.")
_ASSIGNMENT = regex(rf"(?:[\w.-]|{_QUOTED})+\s*+=")
_JSON = regex(rf"""[{{\[]|{_QUOTED}\s*+:|{_WORD}["']?\s*+:\s*+(?:\{{(?!\}}$)|\[$|["'\[].*,$)""")
_YAML = regex(rf"---|%YAML|(?:-\s++)?{_KEY}:(?:\s|$)")
_EMBEDDED_JSON = regex(rf"\{{\s*+(?:$|{_QUOTED}\s*+:)")

# What pasting leaves in the margin: quote marks, a diff's plus sign, a line number.
_MARGIN = regex(r"(?:\s*+[>+]|\s*+\d{1,6}+(?:\s*+[|│→]|[.:)]?(?=[\s{\[\"]|$))(?!\s*+=))*+\s*+")
DIFF_HEADER = r"diff --git |index [0-9a-f]++\.\.|(?:new|deleted) file mode |--- (?=[\w/\"])|\+\+\+ |@@ |\\ No newline"
_DIFF_HEADER = regex(DIFF_HEADER)
_QUOTE_ENTITY = regex(r"&(?:amp;)*+(?:quot|apos|#0*+3[49]|#x0*+2[27]);")
# "Example:" and "Note: restart" have the shape of YAML.
_SENTENCE = regex(r"[A-Z][a-z]")
_CONFIG_LINE = regex(
    rf"""(?!\[[^\]]*+\]\()\\?[\[\]{{}},"'“”‘’] | (?!-)(?:[\w.\\-]|{_QUOTED})++\s*+= | .*[{{\[]$
    | (?:-\s++)?(?![A-Z][a-z]|\w++://){_WORD}:\s*+\S""",
    re.VERBOSE,
)
_YAML_LINE = regex(r"---|-(?:\s|$)|(?![A-Z][a-z])[^:]++:(?:\s|$)")
_OPENS_WITH_BRACE = regex(r"(?:[\s\ufeff]++|(?:#|//)[^\r\n]*+)*+\{")
_SIGNS: dict[Syntax, str] = {
    "json": r"\A[\s\ufeff]*+/[/*]",
    "toml": rf"(?m)^[ \t]*+(?:[\w. -]|{_QUOTED}){{1,300}}+=",
    # A list item, a block, a key with its value below, or a plain value at the top level.
    "yaml": r"""(?x)[\r\n][ ]*+-[ ] | :[ ][|>] | (?<![^\r\n])
        (?:[ ]*+[^\d\s][^\r\n:]*+:[ ]*+[\r\n]\s*+[^\s{\[] | [A-Za-z_][\w -]*+:[ ]++[\w/.~$])""",
}


def _bare(line: str) -> str:
    line = _QUOTE_ENTITY.sub('"', line.strip()[:_LONGEST_LINE].replace("&nbsp;", " "))
    return line[_MARGIN.match(line).end() :]  # type: ignore[union-attr]


def is_config_line(line: str, syntax: Syntax) -> bool:
    """Whether one line looks like part of a config rather than prose, whatever is in its margin."""
    line = _bare(line)
    if syntax != "yaml":
        line = line.removeprefix("-").lstrip()
    return bool(_CONFIG_LINE.match(line) or (syntax == "yaml" and _YAML_LINE.match(line)))


def is_comment_line(line: str) -> bool:
    return _bare(line.lstrip().removeprefix("-")).startswith(("#", "//", "/*"))


def likely_syntax(text: str) -> Syntax | None:
    """What the first telling lines look like, broken or not. None for blank text and for prose."""
    if text.startswith("{"):
        return "json"
    tentative: Syntax | None = None
    is_diff = False
    for written in LINE_END.split(_NOISE.sub("", text[:_WINDOW])):
        if _DIFF_HEADER.match(written):
            is_diff = True
            continue
        line = _bare(written.removeprefix("-") if is_diff else written).removeprefix("\\")
        if not line or line.startswith(("#", "//")):
            continue
        if line.startswith(("```", "~~~")):
            tentative = None
        elif _HEADER.match(line.replace("\\", "")) or _QUOTED_HEADER.match(line):
            return "toml"
        elif _JSON.match(line):
            return "json" if line[0] == "{" or not tentative else tentative
        elif _ASSIGNMENT.match(line):
            return "toml"
        elif _YAML.match(line) or (tentative and line.startswith("- ")):
            # One such line may be prose.
            if tentative and not _SENTENCE.match(line):
                return tentative
            tentative = "yaml"
        elif not tentative and _EMBEDDED_JSON.search(line):
            return "json"
    return tentative


def other_candidates(text: str, likely: Syntax) -> list[Syntax]:
    """The syntaxes that the text shows a sign of, though its first lines look like another."""
    if _OPENS_WITH_BRACE.match(text):
        return []
    return [syntax for syntax, sign in _SIGNS.items() if syntax != likely and re.search(sign, text[:_WINDOW])]
