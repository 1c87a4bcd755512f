"""Exactly one comma between two items, and none elsewhere."""

from __future__ import annotations

from mcpconf.syntax import spacing
from mcpconf.syntax.expressions import may_run_on
from mcpconf.syntax.json import faults
from mcpconf.syntax.json.common_slips import log_missing_comma
from mcpconf.syntax.json.tokens import Token
from mcpconf.syntax.slips import OpenSlip, SlipLog
from mcpconf.syntax.tree import Edit, Node


class Commas:
    """Commas wait here until it is known what follows them.

    A filler is something between items that a repair removes, such as "..." or an extra bracket. Its repair also
    sets the commas around it right, so that it is one slip and not two.
    """

    def __init__(self, text: str, log: SlipLog) -> None:
        self.pending: list[Token] = []
        self._text = text
        self._log = log
        self._filler: OpenSlip | None = None
        self._closed: tuple[int, OpenSlip] | None = None
        self._trailing: tuple[Token, OpenSlip] | None = None

    @property
    def has_fillers(self) -> bool:
        return self._filler is not None

    def filler(self, entry: OpenSlip) -> None:
        self._filler = entry

    def note_closed(self, offset: int, entry: OpenSlip) -> None:
        """The repair in `entry` writes a closing bracket at `offset`."""
        self._closed = (offset, entry)

    def closed_at(self, offset: int) -> OpenSlip | None:
        return self._closed[1] if self._closed and self._closed[0] == offset else None

    def discard(self) -> list[Edit]:
        edits = [Edit(comma.start, comma.end, "") for comma in self.pending]
        self.pending, self._filler = [], None
        return edits

    def before_item(self, previous: Node | None) -> None:
        if previous and self.pending:
            comma = self.pending.pop(0)
            if self._text[comma.start] != ",":
                fault = faults.SEMICOLON.as_guess() if may_run_on(self._text, previous) else faults.SEMICOLON
                self._log.add_to_run("signs", fault, comma.start, comma.end, Edit(comma.start, comma.end, ","))
        elif previous:
            self._add_missing(previous)
        if self.pending or self._filler:
            self._remove_extra()

    def at_end(self, previous: Node | None, closer: Token | None = None, tolerable: bool = True) -> None:
        """Apps that allow trailing commas allow one, after an item and inside a container."""
        if previous and self.pending and not self._filler and tolerable:
            comma = self.pending.pop(0)
            fault = faults.TRAILING_COMMA if self._text[comma.start] == "," else faults.SEMICOLON
            entry = self._log.add(fault, comma.start, comma.end, spacing.erase(self._text, comma.start, comma.end))
            self._trailing = (closer, entry) if closer and fault is faults.TRAILING_COMMA else None
        if self.pending or self._filler:
            self._remove_extra()

    def _add_missing(self, previous: Node) -> None:
        edit = spacing.insert(previous.end, ",")
        if owner := self.closed_at(previous.end) or self._filler:
            owner.edits.append(edit)
        elif self._trailing and self._trailing[0].end == previous.end and self._log.entries[-1] is self._trailing[1]:
            trailing = self._log.entries.pop()
            self._log.add(faults.MISPLACED_COMMA, trailing.start, previous.end, *trailing.edits, edit)
        else:
            log_missing_comma(previous, self._log)
            if may_run_on(self._text, previous):
                self._log.entries[-1].doubt()

    def _remove_extra(self) -> None:
        filler = self._filler
        for edit in self.discard():
            if filler is None:
                fault = faults.EXTRA_COMMA if self._text[edit.start] == "," else faults.SEMICOLON
                self._log.add(fault, edit.start, edit.end, spacing.erase(self._text, edit.start, edit.end))
            elif filler.edits and filler.edits[-1] == Edit(filler.start, edit.start, ""):
                filler.edits[-1] = spacing.erase(self._text, filler.start, edit.end)
            else:
                filler.edits.append(edit)
