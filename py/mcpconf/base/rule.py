"""What a rule says about itself. `explain`, the rule reference and the tests are all made from this."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from mcpconf.base.messages import Message, _

Question = Literal["structure", "connection", "trust"]
Severity = Literal["error", "warning", "note"]
SEVERITY_NAMES = {"error": _("error"), "warning": _("warning"), "note": _("note")}


class Rule(NamedTuple):
    """An example is a whole file as text, or one server's fields, which are put in a file of `client`."""

    id: str
    question: Question
    summary: Message
    reason: Message
    bad: str | Mapping[str, Any]
    good: str | Mapping[str, Any]
    fixable: bool = False
    client: str = "generic"
    os: str | None = None
    bad_filename: str | None = None
