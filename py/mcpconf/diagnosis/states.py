"""Each server's state, as a record."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.diagnosis.causes.outcomes import CAUSE_NOT_SHOWN, NO_FAILURE
from mcpconf.diagnosis.names import harmless
from mcpconf.diagnosis.verdicts import Outcome
from mcpconf.inputs.server_rows import Connection


class StateRecord(TypedDict):
    name: str | None
    line: int
    # How many tools the text shows.
    tools: int | None
    connection: Connection
    message: str


def state_records(outcomes: Sequence[Outcome], tested: str | None, say: Translator) -> list[StateRecord]:
    """List the servers that the text speaks of. `tested` names the one that it leaves unnamed."""
    has_names = any(outcome.server for outcome in outcomes)
    return [
        {
            "name": _name(outcome, tested),
            "line": outcome.verdicts[0].line.number,
            "tools": outcome.attempt.tools if outcome.connection == "connected" else None,
            "connection": outcome.connection,
            "message": say(_message(outcome)),
        }
        for outcome in outcomes
        # Among named servers, a line with no name is about one of them.
        if outcome.connection and (outcome.server or not has_names or outcome.attempt.is_by_hand)
    ]


def _name(outcome: Outcome, tested: str | None) -> str | None:
    if outcome.server is None:
        return tested
    return harmless("server", outcome.server.label) if outcome.server.is_whole else None


def _message(outcome: Outcome) -> Message:
    if outcome.connection == "connected":
        more = _("It had failed before.") if outcome.is_mended else None
        if outcome.verdicts[0].cause is not NO_FAILURE:
            more = _("The text also shows an error.")
        return _("{first} {second}", first=_connected(outcome), second=more) if more else _connected(outcome)
    if outcome.connection == "needs-auth":
        return _("Reached, but it wants you to sign in or to give a valid key.")
    if outcome.connection == "failed":
        return _("Failed, according to what you pasted.")
    if outcome.verdicts[0].cause in (NO_FAILURE, CAUSE_NOT_SHOWN):
        return _("What you pasted does not show a try to connect.")
    return _("Not tried, according to what you pasted.")


def _connected(outcome: Outcome) -> Message:
    count, pages = outcome.attempt.tools, outcome.attempt.pages
    if count is None:
        return _("Connected, according to what you pasted.")
    if pages and pages[-1].has_more:
        return n_(
            "Connected, according to what you pasted, with {count} tool and more on a further page.",
            "Connected, according to what you pasted, with {count} tools and more on a further page.",
            count,
        )
    if count == 0:
        return _("Connected, according to what you pasted, with no tools.")
    return n_(
        "Connected, according to what you pasted, with {count} tool.",
        "Connected, according to what you pasted, with {count} tools.",
        count,
    )
