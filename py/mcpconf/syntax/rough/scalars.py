"""Where a value ends and what it says, in any of the three formats, when its quotes may not pair."""

from __future__ import annotations

import re

from mcpconf.base.patterns import regex
from mcpconf.syntax.escapes import ESCAPE, LETTERS
from mcpconf.syntax.tree import Node

_CURLY = "“”‘’"
_AFTER_QUOTE = rf"""(?:[^\S\r\n]{{0,40}}+(?:[,;:=\]}}\#\r\n\u200b]|/[/*]|\Z)
    | [ \t]{{1,40}}+(?:["'{_CURLY}{{\[\d]|true|false|null|[\w-]{{1,64}}+\ ?[:=]))"""
_LINE_END = r"[ \t,;\]}]{0,20}+(?:[\r\n]|\Z)"
# A line that begins like this is no part of the value above it.
_STRUCTURE = r"""[ \t]*+(?:["{}\[\]\#]|//|-\s|["']?[\w.@/-]++["']?(?::\s|\ =\ ))"""
_BEFORE_NEXT = rf"""(?=[\]}}]{{0,8}}+,\ [\w-]{{1,64}}+\ ?[:=]\s | (?:[\]}}]{{0,8}}+,|[:=])[ {{\[]{{0,8}}+["'“]
    | (?::\ ?[{{\[])?{_LINE_END})"""
_REFERENCE = r"\$?\{\{[^{}\r\n]{0,200}+\}\}|\$?\{[^{}\r\n]{0,200}+\}"


def _string(opening: str, closing: str, escape: str) -> re.Pattern[str]:
    """Up to its closing quote if it has one, or else to the next string or the end of the line."""
    line = rf"(?:{escape}|[^{closing}\r\n])*+"
    closed = rf"(?=[{closing}]{_AFTER_QUOTE})"
    reference = _REFERENCE.replace("[^", "[^" + closing)
    return regex(
        rf"""[{opening}](?P<content>{line}(?:\r?\n(?!{_STRUCTURE}){line})*+{closed}
            | (?:{escape}|{reference}|[^\r\n])*?(?:{closed}|{_BEFORE_NEXT}))[{closing}]?""",
        re.VERBOSE,
    )


_STRINGS = {
    '"': _string('"', '"”', r"\\[^\r\n]"),
    "'": _string("'", "'", "''"),
    **dict.fromkeys(_CURLY, _string(_CURLY, _CURLY + '"', r"\\[^\r\n]")),
}
_LONG_STRING = regex(
    r"""("{3}|'{3})(?P<content>(?:\\"|(?!\1(?!["'])|\1{2}|\n[\w.-]++\ =\ ["'\[{]|\n\[\w++\.).)*+)\1""",
    re.DOTALL,
)
_LONG_STRING_SHORT_OF_QUOTES = regex(
    rf"""(["'])\1\1?+(?=\r?\n(?!{_STRUCTURE})|[\w-])
        (?P<content>(?:\\"|(?!\1{{2,3}}+{_AFTER_QUOTE})[^\n]|\n(?!{_STRUCTURE}))*+)\1{{0,3}}""",
    re.VERBOSE,
)
_BARE_END = rf"""["'”]?{_LINE_END}|[ \t](?:\#|//|/\*)|["”][,:\]}}]|,\ ?["“]"""
_BARE = regex(rf"(?:{_REFERENCE}|.)(?:{_REFERENCE}|(?!{_BARE_END}).)*+")
_BARE_IN_BRACKETS = regex(
    rf"""(?:{_REFERENCE}|.)(?:{_REFERENCE}|(?!{_BARE_END}|'?,\s|'?[\]}}][\s,\]}}]).)*+""",
)
_BLOCK_SIGN = regex(r"[|>][-+\d]{0,2}+(?=[ \t]*+(?:[\r\n#]|\Z))[^\r\n]*+")
_NEXT_LINE = regex(r"(?:[ \t\r]*+\n)++(?P<indent>[ \t]*+)[^\r\n]++")
_STARTS_STRUCTURE = regex(_STRUCTURE, re.VERBOSE)
_ESCAPE = regex(rf"{ESCAPE['json']}|\\\r?\n\s*+")
_NUMBER = regex(r"[-+]?\d++(?:\.\d++)?")
_LITERALS = frozenset({"true", "false", "null", "none", "~"})


def quoted_value(text: str, start: int, end: int) -> Node | None:
    """Read a value between quotes. None if no quote stands at `start`."""
    quote = text[start]
    if quote not in _STRINGS:
        return None
    long = _LONG_STRING.match(text, start, end) or _LONG_STRING_SHORT_OF_QUOTES.match(text, start, end)
    match = long or _STRINGS[quote].match(text, start, end)
    assert match
    content = match["content"]
    if quote == "'" and not long:
        content = content.replace("''", "'")
    elif quote == '"' and "\\" in content and "\\" not in _ESCAPE.sub("", content):
        content = _ESCAPE.sub(_unescaped, content)
    return Node("string", start, match.end(), _folded(content) if "\n" in match[0] else content)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[0][2:], 16)) if escape[0][1] == "u" else LETTERS["json"].get(escape[0][1], "")


def _folded(content: str) -> str:
    return " ".join(content.split())


def bare_value(text: str, start: int, end: int, *, in_brackets: bool, indent: int | None) -> Node:
    """Read a value with no quotes. It goes on over the lines below that stand further in than `indent`, as in YAML."""
    block = _BLOCK_SIGN.match(text, start, end)
    first = block or (_BARE_IN_BRACKETS if in_brackets else _BARE).match(text, start, end)
    assert first
    position = first.end()
    while indent is not None and (line := _NEXT_LINE.match(text, position, end)):
        if len(line["indent"].expandtabs()) <= indent or (
            not block and _STARTS_STRUCTURE.match(text, line.start("indent"))
        ):
            break
        position = line.end()
    value = text[first.end() if block else start : position]
    if position > first.end():
        return Node("string", start, position, _folded(value))
    if value.lower() in _LITERALS:
        return Node("boolean", start, position, value.lower() == "true")
    return Node("number" if _NUMBER.fullmatch(value) else "string", start, position, value)
