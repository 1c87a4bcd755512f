"""Where each character of a string's value stands in the file, through its quotes, escapes and folded lines."""

from __future__ import annotations

import re
from collections.abc import Sequence

from mcpconf.base.patterns import regex
from mcpconf.syntax.escapes import CODE, LETTERS
from mcpconf.syntax.tree import Node

# A YAML value can start with an anchor and a tag.
PROPERTIES = r"(?:[&!]\S*+\s++){0,2}+"
_OPENING = regex(PROPERTIES + r"""(?:[|>][-+\d]*+[ \t]*+(?:#[^\n]*+)?\r?\n|(?P<quote>"{3}|'{3}|["'“”‘’]))?""")
_ESCAPE = regex(rf"\\(?:(?P<code>u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|{CODE})|(?P<letter>.))", re.DOTALL)
_LETTERS = LETTERS["yaml"]


class Offsets:
    """Character `i` of the value stands from `starts[i]` to `ends[i]`."""

    def __init__(self, text: str, node: Node) -> None:
        self.starts: Sequence[int]
        self.ends: Sequence[int]
        length = len(node.value)
        # Mostly the value is written as it is, with at most a quote at each end.
        quotes = node.end - node.start - length
        has_opener = quotes == 2 or (quotes == 1 and text[node.start] in "\"'“”‘’")
        first = node.start + 1 if has_opener else node.start
        if quotes <= 2 and text.startswith(node.value, first):
            self.starts, self.ends = range(first, first + length), range(first + 1, first + length + 1)
        else:
            self.starts, self.ends = _aligned(text, node)

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1]


def _aligned(text: str, node: Node) -> tuple[list[int], list[int]]:
    opening = _OPENING.match(text, node.start, node.end)
    assert opening is not None
    quote = opening["quote"] or ""
    first = position = opening.end()
    stop = max(position, node.end - len(quote)) if text.endswith(quote, 0, node.end) else node.end
    has_escapes = quote[:1] not in ("", "'") or "\\\\" in text[position:stop].replace(node.value, "")
    starts, ends = [], []
    for character in node.value:
        end = position
        while position < stop and (end := _end_of(character, text, position, has_escapes)) == position:
            position = end = position + 1
        if end == position and not character.isspace():
            # The reader mended this value into something else, so any part of it stands for the whole.
            return [first] * len(node.value), [stop] * len(node.value)
        if quote == character == "'" and text.startswith("''", position, stop):
            end += 1
        starts.append(position)
        ends.append(position := end)
    return starts, ends


def _end_of(character: str, text: str, position: int, has_escapes: bool) -> int:
    """The end of what spells `character` at `position`, or `position` itself if something else stands there."""
    found = text[position]
    escape = _ESCAPE.match(text, position) if found == "\\" and has_escapes else None
    if escape and (
        character != "\\" if escape["code"] else _LETTERS.get(escape["letter"], escape["letter"]) == character
    ):
        return escape.end()
    if escape and escape["code"] and escape["code"].lower().endswith("5c"):
        return escape.end()
    return position + 1 if found == character or (character == " " and found == "\n") else position
