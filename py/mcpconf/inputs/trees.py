"""Trees whose values are traced to the user's text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mcpconf import syntax
from mcpconf.inputs.traced import Traced, joined, spliced
from mcpconf.syntax.guard import Guard
from mcpconf.syntax.offsets import Offsets
from mcpconf.syntax.tree import Diagnostic, Document, Kind, Node, Span

_MOST_MENDED = 8


class Leaf(Node):
    """A key or a value, and the text that spells it."""

    __slots__ = ("trace",)

    def __init__(self, trace: Traced, kind: Kind = "string", value: Any = None) -> None:
        super().__init__(kind, *trace.span, trace.text if kind == "string" else value)
        self.trace = trace


class DerivedDocument(Document):
    is_derived = True
    # The form's own words, such as `mcp add --env`, which say nothing of the user.
    plain: Sequence[Span] = ()
    # Encoded stretches, of which nothing can be shown without showing the rest.
    opaque: Sequence[Span] = ()


def tree_of(data: Any, span: Span) -> Node:
    """Keys and values may be `Traced` or nodes already. The rest is made up, and stands at the start of `span`."""
    if isinstance(data, Node):
        return data
    if isinstance(data, (Traced, str)):
        return Leaf(data if isinstance(data, Traced) else Traced.made_up(data, span[0]))
    if not isinstance(data, (Mapping, list)):
        kind: Kind = "null" if data is None else "boolean" if isinstance(data, bool) else "number"
        return Node(kind, span[0], span[0], data)
    if isinstance(data, list):
        node = Node("array", *span)
        node.items = inner = [tree_of(item, span) for item in data]
    else:
        node, inner = Node("object", *span), [_member(key, value, span) for key, value in data.items()]
        node.members = {member.label.value: member for member in inner}
    written = [part for member in inner for part in (member, member.label) if part.start < part.end] or inner
    node.start = min((part.start for part in written), default=span[0])
    node.end = max((part.end for part in written), default=span[0])
    return node


def _member(key: Traced | str, value: Any, span: Span) -> Node:
    member = tree_of(value, span)
    # A key that is not written is underlined where its value is.
    member.key = Leaf(
        key if isinstance(key, Traced) else Traced.made_up(key, member.start).at((member.start, member.end))
    )
    return member


def leaves(root: Node) -> Iterator[Leaf]:
    return (part for node in root.walk() for part in (node.key, node) if isinstance(part, Leaf))


def trace_of(node: Node | None) -> Traced | None:
    return node.trace if isinstance(node, Leaf) and node.kind == "string" else None


class Payload(NamedTuple):
    """JSON that stands inside another text."""

    # None unless it is sound, or has only slips that are sure to be mended rightly.
    root: Node | None
    slip: Diagnostic | None
    # Where its brackets, commas and quotes are written.
    signs: list[Span]
    # What was cut out in mending it.
    left_out: list[Span]


def read_payload(source: Traced) -> Payload:
    document = syntax.read(source.text, "json")
    first, left_out = next(iter(document.slips), None), list[Span]()
    for _pass in range(_MOST_MENDED):
        repair = document.slips[0].repair if document.slips else None
        vetted = repair and Guard(source.text).vetted(repair)
        if not (vetted and vetted.safe):
            break
        left_out += [place for span in (*vetted.drops, *vetted.respells) for place in source.places(*span)]
        source = spliced(source, sorted(vetted.edits, key=lambda edit: edit[:2]))
        document = syntax.read(source.text, "json")
    if document.slips or document.root is None:
        return Payload(None, first, [], [])
    root = _grafted(document.root, source)
    signs = [place for sign in source.pieces(r'[\s{}\[\],:"]++') for place in sign.places()]
    return Payload(root, first, signs, left_out)


def _grafted(node: Node, source: Traced) -> Node:
    written = source[node.start : node.end] if node.kind not in ("object", "array") else None
    if written is None:
        made = Node(node.kind, source.starts[node.start], source.ends[node.end - 1])
        made.items = [_grafted(item, source) for item in node.items]
        made.members = {key: _grafted(member, source) for key, member in node.members.items()}
    elif node.kind != "string":
        made = Leaf(written, node.kind, node.value)
    elif "\\" not in written.text:
        made = Leaf(written[1:-1].at(written.span))
    else:
        offsets = Offsets(source.text, node)
        spelt = (source[start:end] for start, end in zip(offsets.starts, offsets.ends, strict=True))
        letters = zip(node.value, spelt, strict=True)
        made = Leaf(joined(Traced.standing_at(a, b.span, is_live=bool(b.live)) for a, b in letters).at(written.span))
    made.key = node.key and _grafted(node.key, source)
    return made
