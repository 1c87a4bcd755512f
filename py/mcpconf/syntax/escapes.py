"""What a backslash means between double quotes, and the ways in which one gets there by mistake."""

from __future__ import annotations

import re

from mcpconf.base.patterns import regex
from mcpconf.syntax.tree import Syntax

_CONTROLS = dict(zip("bfnrt", "\b\f\n\r\t", strict=True))
_SHARED = {**_CONTROLS, '"': '"', "\\": "\\"}
# The character that a backslash and one letter stand for.
LETTERS: dict[Syntax, dict[str, str]] = {
    "json": {**_SHARED, "/": "/"},
    "toml": {**_SHARED, "e": "\x1b"},
    "yaml": {**_SHARED, **dict(zip("0aveN_LP/ \t", "\0\a\v\x1b\x85\xa0\u2028\u2029/ \t", strict=True))},
}
# The other way, for the control characters that every syntax spells alike.
SPELLINGS = {character: f"\\{letter}" for letter, character in _CONTROLS.items()}

_HEX = "[0-9a-fA-F]"
# What follows the backslash in a character's code. JSON has only the first kind.
_SHORT_CODE = f"u{_HEX}{{4}}"
CODE = f"{_SHORT_CODE}|x{_HEX}{{2}}|U00(?:0{_HEX}|10){_HEX}{{4}}"
_BESIDES_LETTERS: dict[Syntax, str] = {"json": _SHORT_CODE, "toml": rf"{CODE}|[ \t]*+\r?\n", "yaml": rf"{CODE}|[\r\n]"}
# A pattern for any escape that the syntax allows.
ESCAPE = {
    syntax: rf"\\(?:[{re.escape(''.join(letters))}]|{_BESIDES_LETTERS[syntax]})" for syntax, letters in LETTERS.items()
}

_PAIR_OR_SINGLE = regex(r'\\[\\"]|\\')
_PAIR_CODE_OR_SINGLE = regex(rf'\\[\\"]|\\{_SHORT_CODE}|\\')
_SHARE = regex(r"\\\\[\w.?$-]++\\")
WINDOWS_PATH = regex(r"(?<![A-Za-z])[A-Za-z]:\\(?!\\)")
_ONLY_MARKDOWN = regex(r'[^\\]*+(?:\\[_*\[\]\\"][^\\]*+)+')
_PAIR_OR_MARKDOWN = regex(r'(\\[\\"])|\\')
_MARKDOWN_IN_NAME = regex(r"""\\_(?:(?<=[A-Z\d]\\_)[A-Z]|servers|[\w-]*+["']?[ \t]*+[:=])""")


def illegal_escapes(content: str, syntax: Syntax) -> set[str]:
    """The characters that follow a backslash and must not."""
    if "\\" not in content:
        return set()
    return {match[1] for match in re.finditer(rf"(?s){ESCAPE[syntax]}|\\(.?)", content) if match[1] is not None}


def double_backslashes(content: str) -> str:
    """Backslashes that are already doubled, or that escape a quote, stay as they are."""
    # Someone who doubles backslashes in places also means the character codes.
    pattern = _PAIR_CODE_OR_SINGLE if "\\\\" in content[2:] else _PAIR_OR_SINGLE
    doubled = pattern.sub(lambda match: "\\\\" if match[0] == "\\" else match[0], content)
    return "\\\\" + doubled if _SHARE.match(content) else doubled


def without_markdown(content: str) -> str:
    """The same, unless each lone backslash may be one that a chat puts before a sign of Markdown."""
    fits = "\\_" in content and _ONLY_MARKDOWN.fullmatch(content) and not WINDOWS_PATH.search(content)
    return _PAIR_OR_MARKDOWN.sub(r"\1", content) if fits else content


def came_through_markdown(text: str) -> bool:
    """Such a backslash in a value may be part of a Windows path. In a name, it is not."""
    return _MARKDOWN_IN_NAME.search(text) is not None
