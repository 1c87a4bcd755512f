"""What a rule says about itself. `explain`, the rule reference and the tests are all made from this."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, Literal

from mcpconf.base.kinds import Kind
from mcpconf.base.messages import Message, _
from mcpconf.base.records import Record

Question = Literal["structure", "connection", "trust"]
Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
SEVERITY_NAMES = {"error": _("error"), "warning": _("warning"), "note": _("note")}

# What the layers above must know of a rule. They ask for a trait, and never name a rule.
Trait = Literal[
    # A warning stands in the way of a green verdict, unless the app skips the field, or settles the doubt by itself.
    "passed-over",
    "app-decides",
    # Its note stands in the way too: the text is a copy that was never meant to start.
    "never-green",
    # It points at a place to look at, and does not say that anything is wrong there.
    "reminder",
    # It points at a likely secret.
    "secret",
    # The text was not read.
    "limit",
    # A value is still to be filled in.
    "to-fill-in",
    # Install docs leave this for their reader to fill in or merge.
    "left-to-reader",
    # Text around a pasted snippet, which is not part of it.
    "decoration",
    # A server's entry was pasted without what goes around it.
    "bare-entry",
    # The text may be two pastes.
    "second-part",
    # A comma is missing or spare, as where docs cut a block short.
    "comma",
    # A field is lacking, which another file or the reader of docs may supply.
    "incomplete",
    # The file is fine, but its name or folder is not.
    "file-place",
    # The file lists no server.
    "empty",
    # One app cannot take the entry as written, and a conversion writes it anew.
    "dialect",
    # A reference is in a notation that the app does not expand.
    "notation",
    # A list that allows or denies servers does not say what was meant.
    "server-list",
]

REGISTRY: dict[str, Rule] = {}


class Rule(Record, frozen=True):
    """A kind of mistake, with its explanation and examples.

    Defining one registers it. An example is a whole text, or one server's fields, which are put in a file of `client`.
    """

    id: str
    question: Question
    summary: Message
    reason: Message
    bad: str | Mapping[str, Any]
    good: str | Mapping[str, Any]
    fixable: bool = False
    traits: Collection[Trait] = ()
    # A repair may change what its own server runs and is given. Any other difference must be declared here.
    also_changes: Collection[Kind] = ()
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
