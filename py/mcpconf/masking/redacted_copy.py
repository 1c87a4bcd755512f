"""The edits that turn a text into its redacted copy. What no key or value accounts for is masked too."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from operator import attrgetter

from mcpconf import syntax
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK
from mcpconf.masking.judge import Judge
from mcpconf.secrets.search import Secret
from mcpconf.syntax.escapes import ESCAPE
from mcpconf.syntax.offsets import PROPERTIES, Offsets
from mcpconf.syntax.scratch import Scratch
from mcpconf.syntax.spacing import INVISIBLE
from mcpconf.syntax.tree import Document, Edit, Node, Span

LINE_CONTENT = regex(r"\S(?:[^\r\n]*\S)?")
_PART = regex(r"""\[[0-9A-Fa-f:.]++\]|[^/\\:@?&=#,;"']++""")
# In a broken file the slip may be inside a value: a stray quote, a lone backslash, a raw tab.
_BETWEEN_SLIPS = regex(rf"""(?:{ESCAPE["json"]}|[^\\"\x00-\x1f])++""")
_BETWEEN_SIGNS = regex(r"""[^\s"'“”\\:=,\[\]{}#@`%*&!|>?-]++""")
_ALREADY_MASKED = regex(rf"{MASK}(?:-\d++)?")
_MASKS_AND_SIGNS = regex(rf"(?:\W*+{MASK}(?:-\d++)?)++\W*+")
_STAND_INS = {"number": "0", "date": "1970-01-01"}
_STRUCTURE = rf"""\s{{}}\[\],:;="'“”„‘’«»`，：…{INVISIBLE}"""
_BESIDE_VALUES = regex(
    rf"""(?://++|\#++)(?P<comment>[^\r\n]*+) | /\*(?P<block>(?s:.*?))(?:\*/|\Z) | &(?:quot|amp|lt|gt|apos|\#\w{{2,3}});
    | (?:(?i:true|false|null|none|json[c5]?|toml|ya?ml)|[-+|>.~<@]++|[|>][-+\d]{{1,2}}|!![a-z]{{3,5}})
      (?![^{_STRUCTURE}])
    | [&*](?P<anchor>[\w-]++)(?![^{_STRUCTURE}])
    | (?P<word>[^{_STRUCTURE}](?:(?!//|/\*)[^{_STRUCTURE}])*+)""",
    re.VERBOSE,
)
_LINE_NUMBER = regex(r"(?m)^[ \t]*+(\d{1,6})(?=[ \t|:.→]|$)")
_properties = re.compile(PROPERTIES).match
_MOST_READINGS = 4


def mask_edits(judge: Judge) -> list[Edit]:
    document = judge.document
    if document.is_derived:
        from mcpconf.inputs.masks import derived_masks

        return list(_pieces(document.text, derived_masks(document, judge.hidden), None))
    if document.is_past_a_limit:
        # It was not read, so none of its words is known to be harmless.
        return list(_pieces(document.text, (Edit(*span, MASK) for span in _beside(document, ())), None))
    spans = _merged(_to_mask(judge))
    if not document.is_broken:
        return list(_pieces(document.text, spans, None))
    # The copy of a broken text may be read another way. It must still be broken, and hide what either reading hides.
    between = _BETWEEN_SLIPS
    for _reading in range(_MOST_READINGS):
        edits = list(_pieces(document.text, spans, between))
        scratch = Scratch(document.text, edits)
        copy = syntax.read(scratch.text, document.syntax)
        if not copy.is_broken and between is _BETWEEN_SLIPS:
            between = _BETWEEN_SIGNS
            continue
        more = list(_pieces(scratch.text, _merged(_to_mask(Judge(copy))), between))
        if not more:
            break
        spans = _merged([*spans, *(Edit(scratch.original(a), scratch.original(b), mask) for a, b, mask in more)])
    return edits


def secret_edits(text: str, secrets: Iterable[Secret]) -> list[Edit]:
    """The edits that mask only the likely secrets."""
    return list(_pieces(text, _merged(Edit(secret.start, secret.end, MASK) for secret in secrets), None))


def written_parts(document: Document, node: Node) -> Iterator[Span]:
    """Where each part of a string is written: what stands between the signs of an address, a path or a pair."""
    if node.kind == "string" and _content_span(document, node):
        offsets = Offsets(document.text, node)
        for part in _PART.finditer(node.value):
            yield offsets.span(*part.span())


def _content_span(document: Document, node: Node) -> Span | None:
    """Where a key or a value is written, without its quotes, anchor or block sign. An alias has no such place."""
    text = document.text
    if node.start == node.end or (document.root and document.syntax == "yaml" and _is_alias(text, node)):
        return None
    if not isinstance(node.value, str):
        return _properties(text, node.start, node.end).end(), node.end  # type: ignore[union-attr]
    return Offsets(text, node).span(0, len(node.value)) if node.value else None


def _is_alias(text: str, node: Node) -> bool:
    return text[node.start] == "*" and node.value != text[node.start : node.end]


def _to_mask(judge: Judge) -> Iterator[Edit]:
    document = judge.document
    judge.keys.update(_repeated_keys(document))
    yield from (Edit(secret.start, secret.end, MASK) for secret in judge.secrets)
    judged: list[Span] = []
    numbers: dict[str, int] = {}
    for node in sorted([*judge.keys, *judge.values], key=attrgetter("start")):
        if (content := _content_span(document, node)) is None:
            continue
        judged.append(content)
        hidden = judge.hidden(node)
        if hidden and not isinstance(node.value, str):
            yield Edit(*content, _STAND_INS.get(node.kind, MASK))
        elif hidden:
            offsets = Offsets(document.text, node)
            for start, end in hidden:
                # Two keys that differ only in what is masked must stay distinct.
                number = numbers.setdefault(node.value[start:end], len(numbers) + 1) if node in judge.keys else 1
                yield Edit(*offsets.span(start, end), MASK if number == 1 else f"{MASK}-{number}")
    yield from (Edit(*span, MASK) for span in _beside(document, judged))


def _repeated_keys(document: Document) -> list[Node]:
    """The keys of all headers. TOML names a table again in the header of each table inside it."""
    outline = getattr(document, "outline", None)
    return [mention.key for mentions in outline.mentions.values() for mention in mentions] if outline else []


def _beside(document: Document, judged: Iterable[Span]) -> Iterator[Span]:
    """What to mask between the keys and values: all but the signs of the syntax."""
    text, position = document.text, 0
    numbered = any(slip.rule == "line-numbers" for slip in document.slips)
    line_numbers = {match.start(1) for match in _LINE_NUMBER.finditer(text)} if numbered else set()
    # An unquoted password can start with either sign, but only an anchor stands behind both.
    anchors = set(re.findall(r"&([\w-]+)", text)) & set(re.findall(r"\*([\w-]+)", text))
    for start, end in [*judged, (len(text), len(text))]:
        for match in _BESIDE_VALUES.finditer(text, position, start) if start > position else ():
            if match.lastgroup and match["anchor"] not in anchors and match.start() not in line_numbers:
                yield match.span(match.lastgroup)
        position = max(position, end)


def _pieces(text: str, spans: Iterable[Edit], between: re.Pattern[str] | None) -> Iterator[Edit]:
    """Cut the masks at each line's end, so that line numbers hold."""
    for start, end, mask in spans:
        if between and _MASKS_AND_SIGNS.fullmatch(text, start, end):
            continue
        for part in (found.span() for found in between.finditer(text, start, end)) if between else [(start, end)]:
            for line in LINE_CONTENT.finditer(text, *part):
                if line[0] != mask and not _ALREADY_MASKED.fullmatch(line[0]):
                    yield Edit(*line.span(), mask)


def _merged(spans: Iterable[Edit]) -> list[Edit]:
    merged: list[Edit] = []
    for start, end, mask in sorted(spans):
        if merged and start < merged[-1].end:
            first, last, other = merged[-1]
            merged[-1] = Edit(first, max(last, end), mask if other == MASK else other)
        else:
            merged.append(Edit(start, end, mask))
    return merged
