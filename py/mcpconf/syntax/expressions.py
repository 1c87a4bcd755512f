"""Program code where a value belongs, which no safe repair may read as several values."""

from __future__ import annotations

from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.escapes import illegal_escapes
from mcpconf.syntax.tree import Node, Syntax

_PIECE = r'"((?:[^"\\\x00-\x1f]|\\.)*+)"'
_STRING = regex(_PIECE)
_SUM = regex(rf"{_PIECE}(?:\s*+\+\s*+{_PIECE})++(?=\s*+(?:[,\]}}#]|//|\Z)|[ \t]*+[\r\n])")
_ENDS_VALUE = regex(r"[ \t]*+(?:[,\]}#\r\n，]|;(?!\S)|/[/*]|\Z)")
_STARTS_VALUE = regex(r"""[ \t;]*+(?:["'“‘{\[\d]|true|false|null|\.\.\.)""")
_BETWEEN_STRINGS = regex(r'"\ ++[.+|&?%]{1,2}\ ++"|"\ *+\+[^"]*\+\ *+"')
_OPERATOR = regex(r"[+|&?%<>^]++|(?:\+|\|\||\?\?).*|.*\+")


def joined_strings(text: str, start: int, syntax: Syntax) -> tuple[int, str] | None:
    """Read `"a" + "b"` at this offset: where it ends, and the one string that it stands for."""
    match = _SUM.match(text, start)
    literal = '"{}"'.format("".join(_STRING.findall(match[0]))) if match else ""
    return (match.end(), literal) if match and not illegal_escapes(literal, syntax) else None


def may_run_on(text: str, item: Node) -> bool:
    """Whether an item of a list and what follows it on its line may be one value, as one of them has no quotes."""
    if item.key or item.kind not in ("string", "unknown") or _ENDS_VALUE.match(text, item.end):
        return False
    return text[item.end - 1] not in "\"'”’" or not _STARTS_VALUE.match(text, item.end)


def is_operation(content: str) -> bool:
    """Whether what seems to be one string with quotes inside is two strings with an operator between them."""
    return _BETWEEN_STRINGS.search(content) is not None


def may_be_a_part(text: str, start: int, end: int) -> bool:
    """Whether a word with no quotes is an operator, or stands beside another value with no comma between them."""
    before = spacing.skip_back(text, start)
    follows_value = text.endswith(('"', "'", "”"), 0, before) or text.endswith(";", 0, start)
    return follows_value or not _ENDS_VALUE.match(text, end) or _OPERATOR.fullmatch(text, start, end) is not None
