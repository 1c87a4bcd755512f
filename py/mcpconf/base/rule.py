"""What a rule says about itself. `explain`, the rule reference and the tests are all made from this."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from mcpconf.base.messages import Message, _
from mcpconf.base.records import Record

Question = Literal["structure", "connection", "trust"]
Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
SEVERITY_NAMES = {"error": _("error"), "warning": _("warning"), "note": _("note")}


REGISTRY: dict[str, Rule] = {}


class Rule(Record, frozen=True):
    """Defining one registers it.

    An example is a whole text, or one server's fields, which are put in a file of `client`.
    """

    id: str
    question: Question
    summary: Message
    reason: Message
    bad: str | Mapping[str, Any]
    good: str | Mapping[str, Any]
    fixable: bool = False
    # What the examples are checked with. With no client, it is detected.
    client: str | None = "generic"
    os: str | None = None
    bad_filename: str | None = None
    good_filename: str | None = None
    # For a rule that needs more than one text, the command that finds it: `check` on a folder, or `doctor`.
    # Its examples then list files, each under a line such as `==> ~/.cursor/mcp.json <==`.
    command: Literal["check", "doctor"] | None = None

    def __post_init__(self) -> None:
        if REGISTRY.setdefault(self.id, self) is not self:
            raise ValueError(f"the rule {self.id} is defined twice")
