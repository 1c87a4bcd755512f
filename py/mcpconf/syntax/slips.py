"""Collecting slips, and the limits at which reading stops."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from mcpconf.base.limits import MAX_ALIAS_NODES, MAX_DEPTH, MAX_ITEMS, MAX_SERVERS, MAX_SLIPS, MAX_YAML_NODES
from mcpconf.base.messages import Message, _
from mcpconf.base.positions import LINE_END
from mcpconf.base.records import Record
from mcpconf.base.rule import Rule
from mcpconf.syntax.samples import SAMPLE_JSON, examples
from mcpconf.syntax.tree import Diagnostic, Edit, Repair, Span, stretch


class SlipKind(NamedTuple):
    """A diagnostic with no place yet: the words for one kind of slip. `title` names its repair."""

    rule: Rule
    message: Message
    help: Message
    title: Message | None = None
    safe: bool = True
    # What becomes of the words that its edits replace, where they do not survive.
    loses: Literal["respells", "drops", "repeats"] | None = None

    def at(self, start: int, end: int, edits: Iterable[Edit] = (), lost: Iterable[Span] | None = None) -> Diagnostic:
        """Make the slip at this place. `lost` is where the words that it loses stand, if not all through its edits."""
        edits = tuple(edits)
        spans = tuple((edit[:2] for edit in edits) if lost is None else lost)
        declared: dict[str, Any] = {self.loses: spans} if self.loses else {}
        repair = Repair(self.title, edits, self.safe, **declared) if self.title and edits else None
        return Diagnostic(self.rule.id, stretch(start, end), self.message, self.help, repair)

    def as_guess(self) -> SlipKind:
        return self._replace(safe=False)


class LimitError(Exception):
    """Reading stops, and this slip is the only one reported."""

    def __init__(self, fault: SlipKind, offset: int) -> None:
        self.slip = fault.at(offset, offset + 1)


class OpenSlip(Record):
    """A diagnostic in the making. What the parser reads later may add to its repair, or cast doubt on it."""

    kind: SlipKind
    start: int
    end: int
    edits: list[Edit]
    lost: list[Span] | None = None

    def doubt(self) -> None:
        self.kind = self.kind.as_guess()


class SlipLog:
    """Collects the slips of one reading, and gives them as diagnostics at its end."""

    def __init__(self) -> None:
        self.entries: list[OpenSlip] = []
        self._runs: dict[str, OpenSlip] = {}
        self._count = 0

    def add(self, fault: SlipKind, start: int, end: int, *edits: Edit) -> OpenSlip:
        self.count(start)
        self.entries.append(OpenSlip(fault, start, end, list(edits)))
        return self.entries[-1]

    def add_all(self, fault: SlipKind, edits: Iterable[Edit]) -> OpenSlip:
        """One slip for damage all through the text. It stands at the first edit."""
        entry = self.add(fault, 0, 0)
        for edit in edits:
            self.count(edit.start)
            entry.edits.append(edit)
        entry.start, entry.end = entry.edits[0][:2] if entry.edits else (0, 0)
        return entry

    def count(self, offset: int) -> None:
        """Count a mistake towards the limit, even if it shares a slip with others."""
        self._count += 1
        if self._count > MAX_SLIPS:
            raise LimitError(TOO_MANY_SLIPS, offset)

    def add_to_run(self, run: str, fault: SlipKind, start: int, end: int, *edits: Edit) -> None:
        """A habit, such as single quotes throughout, is one slip until `end_run` is called."""
        entry = self._runs.get(run)
        if entry and entry.kind is fault:
            self.count(start)
            entry.edits.extend(edits)
        else:
            self._runs[run] = self.add(fault, start, end, *edits)

    def end_run(self, run: str) -> None:
        self._runs.pop(run, None)

    def slips(self, newline: str) -> list[Diagnostic]:
        """Whatever line ends the repairs were written with, they get the file's own."""
        slips = []
        for entry in sorted(self.entries, key=lambda entry: entry.start):
            edits = (Edit(start, end, LINE_END.sub(newline, written)) for start, end, written in entry.edits)
            slips.append(entry.kind.at(entry.start, entry.end, edits, entry.lost))
        return slips


BRACKET_RULES = frozenset({"missing-bracket", "extra-bracket", "mismatched-bracket", "missing-outer-braces"})

TOO_DEEP = SlipKind(
    Rule(
        "limit-exceeded",
        "structure",
        _("The file is past one of the checker's limits."),
        _("The limits are far above what a config needs. They keep a huge or runaway file from freezing the checker."),
        *examples(SAMPLE_JSON, '"http"', "[" * MAX_DEPTH + "]" * MAX_DEPTH),
        traits=["limit"],
    ),
    _("The file is nested more than {limit} levels deep, which is the limit, so it was not checked.", limit=MAX_DEPTH),
    _("A config needs only a few levels. Check that this is the right file."),
)
TOO_MANY_SLIPS = SlipKind(
    TOO_DEEP.rule,
    _("The file has more than {limit} syntax mistakes, which is the limit, so it was not checked.", limit=MAX_SLIPS),
    _("Check that this is the right file."),
)
TOO_MUCH_YAML = SlipKind(
    TOO_DEEP.rule,
    _(
        "The YAML has more than {limit} keys and values, which is the limit, so it was not checked.",
        limit=MAX_YAML_NODES,
    ),
    _("Check only the part of the file that lists the servers."),
)
TOO_MANY_SERVERS = SlipKind(
    TOO_DEEP.rule,
    _("The file has more than {limit} servers, which is the limit, so it was not checked.", limit=MAX_SERVERS),
    _("Check that this is the right file."),
)
TOO_MANY_ITEMS = SlipKind(
    TOO_DEEP.rule,
    _(
        "A list or a table in a server has more than {limit} items, which is the limit, so the file was not checked.",
        limit=MAX_ITEMS,
    ),
    _("Check that this is the right file."),
)
TOO_MANY_ALIASES = SlipKind(
    TOO_DEEP.rule,
    _(
        "The aliases in this file expand to more than {limit} values, which is the limit, so it was not checked.",
        limit=MAX_ALIAS_NODES,
    ),
    _("Write the values out, or use fewer aliases inside one another."),
)
