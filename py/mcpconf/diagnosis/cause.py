"""What a cause says about itself. The diagnosis, the error reference and the tests are all made from this.

A condition (`when`) is a list of facts that must all hold; `a|b` is either, and `!a` is its absence. The facts are the
system, the client's id, `finds-cmd` if it starts .cmd scripts itself, the topics of the wordings that were seen, and
each known name, both as `program` and as `program=npx`. A verdict adds the topics `by-hand`, `untried`, `connected` and
`tool-error`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from enum import IntEnum
from functools import partial
from typing import Literal, NamedTuple

from mcpconf.base.kinds import Kind
from mcpconf.base.messages import Message
from mcpconf.base.records import Record
from mcpconf.diagnosis.patterns import Patterns, compiled
from mcpconf.inputs.server_rows import Connection
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import Repair

# What a connection does to a cause. One of "start" cannot be at work after it, and a "lasting" one outlives it.
Phase = Literal["start", "any", "lasting"]
# The kind of value in an entry that an error is about.
Subject = Literal["address", "credential", "program", "package", "argument", "path", "variable"]


class Strength(IntEnum):
    # Offered only after saying that the log shows no cause.
    GUESS = 0
    # Named, with a doubt, where nothing better shows.
    HINT = 1
    # Most often means this, but has other meanings, as a status code does. It is never given as certain.
    LIKELY = 2
    SIGN = 3
    # Nothing else is worded so.
    PROOF = 4


class Wording(NamedTuple):
    strength: Strength
    patterns: Patterns
    example: str
    topic: str = ""
    when: str = ""
    # These three stand in place of the cause's.
    phase: Phase | None = None
    connection: Connection | None = None
    message: Message | None = None


def _wording(
    strength: Strength,
    patterns: str | Patterns,
    example: str,
    *,
    topic: str = "",
    when: str = "",
    phase: Phase | None = None,
    connection: Connection | None = None,
    message: Message | None = None,
) -> Wording:
    found = compiled(patterns) if isinstance(patterns, str) else patterns
    return Wording(strength, found, example, topic, when, phase, connection, message)


proof, sign, likely, hint, guess = (partial(_wording, strength) for strength in sorted(Strength, reverse=True))


class Advice(NamedTuple):
    """One step for the user to take. It is left out if it needs a name that is not known."""

    text: Message
    command: Sequence[str] = ()
    when: str = ""
    # The command, where it differs there.
    windows: Sequence[str] = ()


class FailedEntry(NamedTuple):
    """An entry that a log is about, and what is known of the failure."""

    config: Config
    server: Server
    names: Mapping[str, str]
    os: str | None
    # The line of the log that shows the failure.
    line: str = ""


class Question(NamedTuple):
    label: Message
    # Gives the value in what the user pasted, or raises `AnswerError`.
    read: Callable[[str, FailedEntry], str]


class AnswerError(Exception):
    def __init__(self, message: Message) -> None:
        self.message = message


class EntryEdit(NamedTuple):
    """An edit of one entry. `make` takes the answer, if one is asked for, and gives None where it does not apply."""

    make: Callable[[FailedEntry, str], Repair | None]
    # The kinds of difference that it makes. The verifier refuses any other.
    changes: Collection[Kind]
    # Whether the entry has it already, so that the log is probably older than the config.
    is_made: Callable[[FailedEntry], bool] = lambda entry: False


class Cure(NamedTuple):
    """An edit that cures a cause, and what the user must say for it."""

    edit: EntryEdit
    asks: Question | None = None
    when: str = ""
    # Which servers get it: those that the log shows with this fault, also all others that start the same program, or
    # only one, because the answer is that server's own.
    covers: Literal["logged", "program", "one"] = "logged"


class RuleLink(NamedTuple):
    """A rule whose findings explain a cause."""

    id: str
    when: str
    # For a rule that finds faults in any value, the kind of value that could produce the error.
    subject: Subject | None


class Cause(Record, frozen=True):
    id: str
    # The first whose names are all known is used. The last needs none.
    messages: tuple[Message, ...]
    wordings: tuple[Wording, ...]
    steps: tuple[Advice, ...]
    # Their repairs come before the cures.
    rules: tuple[RuleLink, ...] = ()
    cures: tuple[Cure, ...] = ()
    # Causes whose wordings this one brings about.
    explains: tuple[str, ...] = ()
    phase: Phase = "any"
    # The state in which it leaves a server, or None if it is about no server.
    connection: Connection | None = "failed"
    # Its rules find every such fault, so a config in which they find none has been mended.
    shows_in_config: bool = False


def rules(ids: str, when: str = "", *, subject: Subject | None = None) -> tuple[RuleLink, ...]:
    """Link a cause to the rules with these ids."""
    return tuple(RuleLink(rule, when, subject) for rule in ids.split())


def holds(when: str, facts: Set[str]) -> bool:
    """Tell whether a condition holds, given the facts."""
    return all(facts.isdisjoint(term.lstrip("!").split("|")) == term.startswith("!") for term in when.split())
