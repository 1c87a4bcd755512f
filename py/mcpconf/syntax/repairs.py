"""Declares a repair by the nodes that it touches, and joins edits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from mcpconf.base.messages import Message
from mcpconf.syntax.tree import Edits, Node, Repair, Span


def _spans(nodes: Iterable[Node]) -> tuple[Span, ...]:
    """Keys and values one by one, so that a comment between them is not given up too."""
    parts = (part for node in nodes for member in node.walk() for part in (member.key, member))
    return tuple((part.start, part.end) for part in parts if part and not (part.members or part.items))


def repair(
    title: Message,
    edits: Edits | None,
    *,
    safe: bool = False,
    follow_up: Message | None = None,
    respells: Sequence[Node] = (),
    drops: Sequence[Node] = (),
    repeats: Sequence[Node] = (),
) -> Repair | None:
    """Make a repair, or None with no edits.

    A word that goes must be in one of the nodes of `respells`, `drops` or `repeats`, or in its key.
    """
    return Repair(title, edits, safe, follow_up, _spans(respells), _spans(drops), _spans(repeats)) if edits else None


def combined(*parts: Edits | None) -> Edits | None:
    """All of the parts, or None if one is impossible or two overlap."""
    if any(part is None for part in parts):
        return None
    edits = sorted((edit for part in parts for edit in part or ()), key=lambda edit: (edit.start, edit.end))
    return None if any(first.end > second.start for first, second in pairwise(edits)) else tuple(edits)
