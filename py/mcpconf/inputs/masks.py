"""What to mask in the copy of a text that is no config: all but its form's own words and its harmless values."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK
from mcpconf.inputs.trees import DerivedDocument, leaves
from mcpconf.syntax.tree import Document, Edit, Node, Span

_SHOWN, _HIDDEN, _JOINING = b"\1", b"\2", b"\3"
_SIGNS = regex(
    r"""(?<![^\r\n])[ \t]{0,40}+(?:\#++ | [$>%](?=\ ) | (?:`{3,}+|~{3,}+)(?:(?:ba|z|pw)?sh|(?:power)?shell|json)?(?!\S))
    | [\s{}\[\],:;="'“”‘’`]""",
    re.VERBOSE,
)


def derived_masks(document: Document, hidden: Callable[[Node], Iterable[Span]]) -> Iterator[Edit]:
    """The masks of a command, a link or a registry file. `hidden` says what to mask in a key or a value."""
    assert isinstance(document, DerivedDocument)
    assert document.root is not None
    marks = bytearray(len(document.text))

    def mark(spans: Iterable[Span], state: bytes) -> None:
        for start, end in set(spans):
            marks[start:end] = state * (end - start)

    values = list(leaves(document.root))
    mark((sign.span() for sign in _SIGNS.finditer(document.text)), _SHOWN)
    # A sentence is one mask, not one for each word.
    mark((sign.span() for sign in re.finditer(r"[ :;,=]", document.text)), _JOINING)
    mark([*document.plain, *(place for leaf in values for place in leaf.trace.places())], _SHOWN)
    mark(document.opaque, _HIDDEN)
    numbers = set()
    for leaf in values:
        if leaf.kind == "string":
            mark((place for span in hidden(leaf) for place in leaf.trace.places(*span)), _HIDDEN)
        elif any(hidden(leaf)):
            mark(leaf.trace.places(), _HIDDEN)
            numbers.add(leaf.trace.span)
    for run in re.finditer(b"(?:\0(?:\3++(?=\0))?|\2)++", marks):
        yield Edit(*run.span(), "0" if run.span() in numbers and run.span() not in document.opaque else MASK)
