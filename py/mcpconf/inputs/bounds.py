"""Where reading a line, a link or a registry file stops."""

from __future__ import annotations

from collections.abc import Sized

from mcpconf.base.limits import MAX_FORM, MAX_ITEMS
from mcpconf.base.messages import _
from mcpconf.syntax.slips import TOO_DEEP, TOO_MANY_ITEMS, LimitError, SlipKind

TOO_LONG = SlipKind(
    TOO_DEEP.rule,
    _(
        "The command, link or value has more than {limit} characters, which is the limit, so it was not read.",
        limit=MAX_FORM,
    ),
    _("Check that this is the right text."),
)


def refuse_too_many(items: Sized, offset: int) -> None:
    if len(items) > MAX_ITEMS:
        raise LimitError(TOO_MANY_ITEMS, offset)
