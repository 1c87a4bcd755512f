"""A change to the user's file, as the page shows it: a repair, a cure, an edit or an added server."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from mcpconf.base.printable import without_controls

if TYPE_CHECKING:
    from mcpconf.edits.change import LossRecord
    from mcpconf.edits.hunks import Line
    from mcpconf.web.follow_ups import FollowUp

Kind = Literal["same", "removed", "added", "gap"]

_FIRST_NEW_LINE = re.compile(r"\+(\d+)")
_LINE_ENDING = re.compile(r",?\r?\n")
_MOST_LINES_SHOWN = 400


class DiffLine(TypedDict):
    kind: Kind
    text: str
    # In the new text.
    line: int | None


class Deed(TypedDict):
    title: str
    line: int | None
    server: str | None
    safe: bool
    # Its own change, for a repair that needs review.
    diff: list[DiffLine]


class ChangeView(TypedDict):
    text: str
    title: str
    deeds: list[Deed]
    # What is left for the user to do outside the page.
    follow_ups: list[FollowUp]
    # Whether something that was given did not reach the file.
    has_left_out: NotRequired[bool]
    # For a change that was made from a row: the id that this row now has.
    row: NotRequired[str | None]
    diff: list[DiffLine]


def loss_deeds(losses: Iterable[LossRecord]) -> list[Deed]:
    """What was dropped or altered, as part of what changed."""
    return [
        {
            "title": f"{loss['field']} — {loss['message']}" if loss["field"] else loss["message"],
            "line": None,
            "server": loss["server"],
            "safe": True,
            "diff": [],
        }
        for loss in losses
    ]


def diff_lines(before: str, after: str, *, first_line: int = 1) -> list[DiffLine]:
    """The changed lines, with a few around them."""
    rows: list[DiffLine] = []
    for start, lines in _hunks(before, after):
        rows += [_row("gap", "", None)] if rows else []
        numbers = count(first_line + start - 1)
        rows += (_row(kind, text, None if kind == "removed" else next(numbers)) for kind, text in lines)
    return rows


def insertion_lines(before: str, after: str, *, with_removed: bool) -> list[DiffLine]:
    """The whole of a short file. A line that has only gained a comma is the user's own, and is not marked."""
    lines = [_row("same", text, number) for number, text in enumerate(after.removesuffix("\n").split("\n"), 1)]
    unmarked = lines if len(lines) <= _MOST_LINES_SHOWN else []
    rows, last = list[DiffLine](), 0
    for row in diff_lines(*(_LINE_ENDING.sub("\n", f"{text.rstrip()}\n") for text in (before, after))):
        if number := row["line"]:
            rows += [*unmarked[last : number - 1], {**lines[number - 1], "kind": row["kind"]}]
            last = number
        elif (row["kind"] == "removed" and with_removed) or (row["kind"] == "gap" and not unmarked):
            rows.append(row)
    return rows + unmarked[last:]


def _hunks(before: str, after: str) -> Iterator[tuple[int, list[Line]]]:
    """The runs of changed lines, each with the number of its first line in the new text."""
    from mcpconf.edits.hunks import hunks

    return ((int(_FIRST_NEW_LINE.findall(heading)[0]), lines) for heading, lines in hunks(before, after))


def _row(kind: Kind, text: str, line: int | None) -> DiffLine:
    return {"kind": kind, "text": without_controls(text.rstrip("\r\n")), "line": line}
