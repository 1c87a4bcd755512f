"""Backslashes typed once where a double-quoted string needs them twice."""

from __future__ import annotations

import re

_PAIR_OR_SINGLE = re.compile(r'\\[\\"]|\\')
_PAIR_CODE_OR_SINGLE = re.compile(r'\\[\\"]|\\u[0-9a-fA-F]{4}|\\')
_SHARE = re.compile(r"\\\\[\w.?$-]++\\")
WINDOWS_PATH = re.compile(r"(?<![A-Za-z])[A-Za-z]:\\(?!\\)")


def double_backslashes(content: str) -> str:
    """Backslashes that are already doubled, or that escape a quote, stay as they are."""
    # Someone who doubles backslashes in places also means the character codes.
    pattern = _PAIR_CODE_OR_SINGLE if "\\\\" in content[2:] else _PAIR_OR_SINGLE
    doubled = pattern.sub(lambda match: "\\\\" if match[0] == "\\" else match[0], content)
    return "\\\\" + doubled if _SHARE.match(content) else doubled
