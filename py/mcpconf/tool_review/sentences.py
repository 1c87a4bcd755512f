"""The sentences with which a review opens and closes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from mcpconf.base.messages import Message, _, n_
from mcpconf.tool_review.verbs import EFFECTS, Effect

TITLES: Mapping[Effect, Message] = {
    "runs": _("Runs any command, code or query"),
    "deletes": _("Deletes"),
    "changes": _("Changes things"),
    "unknown": _("Effect unknown"),
    "reads": _("Reads"),
}
INCOMPLETE = (
    _("Part of the tool list is missing or unreadable, so the server may have more tools than these."),
    _("Copy the whole output again. If it has a nextCursor, use the newest MCP Inspector, which fetches every page."),
)
NO_CONFIG = _("Give the config in which the tools are to be limited.")
NO_SERVER = _("No server could be read from the config, so no limits or approvals are shown.")
WHICH_SERVER = _("Say which server of the config these tools belong to, to see its limits and approvals.")
OWN_CLAIM = _(
    "All of this is the server's own claim: a tool can do more than it says, and the list can change. "
    "Finding nothing here proves nothing. A tool that only reads can still show private data to the model, "
    "or send it out in a request."
)


def summary(counts: Mapping[Effect, int], *, is_whole: bool) -> Message:
    """Count the tools by effect, gravest first: "1 tool deletes, 4 change things and 12 read."."""
    effects = [effect for effect in EFFECTS if counts.get(effect)]
    if not effects:
        return _("The server lists no tools.") if is_whole else _("No tool could be read from the list.")
    sentence = _part(effects[0], counts[effects[0]], n_("{count} tool", "{count} tools", counts[effects[0]]))
    for effect in effects[1:]:
        part = _part(effect, counts[effect], counts[effect])
        if effect == effects[-1]:
            sentence = _("{first} and {second}", first=sentence, second=part)
        else:
            sentence = _("{first}, {second}", first=sentence, second=part)
    if is_whole:
        return _("By the server's own account, {counts}.", counts=sentence)
    return _("In the part of the list that was given, {counts}.", counts=sentence)


def _part(effect: Effect, count: int, tools: Message | int) -> Message:
    return {
        "runs": n_("{tools} runs any command or query", "{tools} run any command or query", count, tools=tools),
        "deletes": n_("{tools} deletes", "{tools} delete", count, tools=tools),
        "changes": n_("{tools} changes things", "{tools} change things", count, tools=tools),
        "unknown": n_("{tools} has an unknown effect", "{tools} have an unknown effect", count, tools=tools),
        "reads": n_("{tools} reads", "{tools} read", count, tools=tools),
    }[effect]


def cost(tokens: int, defers: Message | None) -> Iterator[Message]:
    """Give the estimate to two figures, since it is no more exact."""
    rounded = round(tokens, min(2 - len(str(tokens)), 0))
    yield _("The tools on offer take up about {tokens} tokens of the model's context.", tokens=rounded)
    if defers:
        yield defers
