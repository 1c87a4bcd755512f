"""Telling the syntax from the content."""

from __future__ import annotations

import re

from mcpconf.syntax.tree import Syntax

_WINDOW = 100_000
_LONGEST_LINE = 300
_NOISE = re.compile(r"[\x00\ufeff\ufffd\u200b-\u200f\u2060]|^[ \t]*+/\*(?s:.*?)(?:\*/|\Z)", re.MULTILINE)
_WORD = r"[\w$@./-]++"
_QUOTED = r"""["'“”‘’][^"'“”‘’]*+["'“”‘’]"""
_KEY = rf"(?:{_WORD}|{_QUOTED})"
_HEADER = re.compile(rf"\[\[?\s*+(?!(?:true|false|null)\b)[A-Za-z_](?:[\w@./: -]|{_QUOTED})*(?:\]\]?\s*+(?:#|//|$)|$)")
_QUOTED_HEADER = re.compile(rf"\[{_QUOTED}\.")
_ASSIGNMENT = re.compile(rf"(?:[\w.-]|{_QUOTED})+\s*+=")
_JSON = re.compile(rf"""[{{\[]|{_QUOTED}\s*+:|{_WORD}["']?\s*+:\s*+(?:\{{(?!\}}$)|\[$|["'\[].*,$)""")
_YAML = re.compile(rf"---|%YAML|(?:-\s++)?{_KEY}:(?:\s|$)")
_EMBEDDED_JSON = re.compile(rf"\{{\s*+(?:$|{_QUOTED}\s*+:)")


def sniff(text: str) -> Syntax | None:
    """What the text looks like, broken or not. None for blank text and for prose."""
    lines = (line.strip()[:_LONGEST_LINE] for line in _NOISE.sub("", text[:_WINDOW]).splitlines())
    tentative: Syntax | None = None
    for line in lines:
        if not line or line.startswith(("#", "//")):
            continue
        if line.startswith(("```", "~~~")):
            tentative = None
        elif _HEADER.match(line) or _QUOTED_HEADER.match(line):
            return "toml"
        elif _JSON.match(line):
            return "json" if line[0] == "{" or not tentative else tentative
        elif _ASSIGNMENT.match(line):
            return "toml"
        elif _YAML.match(line) or (tentative and line.startswith("- ")):
            # One such line may be prose, such as "Example:".
            if tentative:
                return tentative
            tentative = "yaml"
        elif not tentative and _EMBEDDED_JSON.search(line):
            return "json"
    return tentative
