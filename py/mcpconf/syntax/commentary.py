"""Where a document's comments are, and keeping those that an edit would take with it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property

from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.tree import Document, Edit, Span

COMMENT_RULES = frozenset({"comment", "hash-comment"})
TOML_STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*"{3,5}|"[^"\\\n]*+(?:\\.[^"\\\n]*+)*"'
    r"|'''[\s\S]*?'{3,5}|'[^'\n]*+'"
)
_TOML_COMMENT = regex(rf"{TOML_STRING}|(#[^\r\n]*+)")
_YAML_COMMENT = regex(r"(?<![^\s\ufeff,\[\]{}\"'])#[^\r\n]*+")
# What a YAML scalar's span holds before its content: an anchor, a tag, the first line of a block.
_YAML_LEAD = regex(r"(?:[&!]\S*+(?:\s++|#[^\r\n]*+)*){0,2}(?:[|>][^\r\n]*+)?")


def comments(document: Document) -> list[Span]:
    """Find the comments, in order, with their signs and no line end. Complete only where the text parses."""
    text = document.text
    if document.syntax == "json":
        return [(slip.start, slip.end) for slip in document.slips if slip.rule in COMMENT_RULES]
    if "#" not in text:
        return []
    if document.syntax == "toml":
        return [match.span() for match in _TOML_COMMENT.finditer(text) if match[1]]
    found, position = [], 0
    for start, end in [*_strings(document), (len(text), len(text))]:
        content = _YAML_LEAD.match(text, start, end).end()  # type: ignore[union-attr]
        found += [match.span() for match in _YAML_COMMENT.finditer(text, position, content)]
        position = max(position, end)
    return found


def _strings(document: Document) -> list[Span]:
    tops = [*filter(None, [document.root]), *(earlier for earlier, _later in document.duplicates)]
    nodes = (node for top in tops for member in top.walk() for node in (member, member.label))
    return sorted({(node.start, node.end) for node in nodes if node.kind == "string"})


class CommentKeeper:
    def __init__(self, document: Document, spans: Sequence[Span]) -> None:
        self._document = document
        self._spans = spans

    def keeping(self, edits: Sequence[Edit], copied: Iterable[Span] = ()) -> list[Edit]:
        """These edits, and more that put each comment inside them on a line of its own, just above.

        The text in `copied` is written out again by the edits, comments and all.
        """
        if not self._spans:
            return list(edits)
        text, travelling = self._document.text, {comment for span in copied for comment in self._inside(*span)}
        replaced = sorted(edit[:2] for edit in edits if edit.start < edit.end)
        kept, start, previous = [], 0, 0
        for span in replaced:
            if lost := [comment for comment in self._inside(*span) if comment not in travelling]:
                start = self._line_above(span[0], replaced, (previous, start))
                previous = span[0]
                indent, newline = text[start : spacing.skip_spaces(text, start)], spacing.newline(text, span[0])
                kept.append(spacing.insert(start, "".join(indent + text[slice(*one)] + newline for one in lost)))
        return [*edits, *kept]

    def _inside(self, start: int, end: int) -> Sequence[Span]:
        return self._spans[bisect_left(self._spans, (start,)) : bisect_left(self._spans, (end,))]

    @cached_property
    def _unbreakable(self) -> list[Span]:
        return sorted(self._spans if self._document.syntax == "json" else _strings(self._document))

    def _line_above(self, offset: int, replaced: Sequence[Span], last: tuple[int, int]) -> int:
        """The nearest start of a line that is inside no string, comment or edit. `last` is an earlier answer."""
        text = self._document.text
        while offset > last[0]:
            offset = max(text.rfind("\n", last[0], offset), text.rfind("\r", last[0], offset)) + 1
            around = _start_around(offset, replaced), _start_around(offset, self._unbreakable)
            if offset and min(around) == offset:
                return offset
            offset = min(around)
        return last[1] or (1 if text.startswith("\ufeff") else 0)


def _start_around(offset: int, spans: Sequence[Span]) -> int:
    index = bisect_left(spans, (offset,))
    return spans[index - 1][0] if index and offset < spans[index - 1][1] else offset
