"""The differences between an earlier tool list and the present one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mcpconf.base.messages import Message, _
from mcpconf.base.printable import listing
from mcpconf.base.sequences import shared_ends
from mcpconf.tool_review.effects import Verdict
from mcpconf.tool_review.tools import Tool, as_list, as_object, read_tool, shown_name, shown_text
from mcpconf.tool_review.verbs import EFFECTS, Effect

Judged = Sequence[tuple[Tool, Verdict]]

_DOES: Mapping[Effect, Message] = {
    "runs": _("runs any command"),
    "deletes": _("deletes"),
    "changes": _("changes things"),
    "unknown": _("has an unknown effect"),
    "reads": _("reads"),
}


class Difference(NamedTuple):
    """One change to one tool. It widens unless it is known not to."""

    tool: Tool
    kind: str
    widens: bool
    message: Message


def differences(earlier: Judged, present: Judged) -> Iterator[Difference]:
    """Both lists come gravest first, so of two earlier tools with one name, the milder is compared."""
    before = {tool.name: (tool, verdict) for tool, verdict in earlier}
    for tool, verdict in present:
        if tool.name in before:
            yield from _of_tool(*before[tool.name], tool, verdict)
        else:
            message = _('"{tool}" is new, and {does}.', tool=shown_name(tool.name), does=_DOES[verdict.effect])
            yield Difference(tool, "added", True, message)
    kept = {tool.name for tool, _verdict in present}
    for tool, _verdict in before.values():
        if tool.name not in kept:
            yield Difference(tool, "removed", False, _('"{tool}" is gone.', tool=shown_name(tool.name)))


def _of_tool(old: Tool, was: Verdict, tool: Tool, now: Verdict) -> Iterator[Difference]:
    name = shown_name(tool.name)
    if now.effect != was.effect:
        is_graver = EFFECTS.index(now.effect) < EFFECTS.index(was.effect)
        message = _(
            '"{tool}" now {does}; in the earlier list it {did}.',
            tool=name,
            does=_DOES[now.effect],
            did=_DOES[was.effect],
        )
        yield Difference(tool, "effect", is_graver or now.effect == "unknown", message)
    if old.description.split() != tool.description.split():
        yield Difference(tool, "description", True, _reworded(name, old.description.split(), tool.description.split()))
    if _unordered(old.schema) != _unordered(tool.schema):
        added = [shown_name(key) for key in tool.parameters if key not in old.parameters]
        message = (
            _('"{tool}" has new parameters: {names}.', tool=name, names=listing(added))
            if added
            else _('The parameters of "{tool}", or their descriptions, have changed.', tool=name)
        )
        yield Difference(tool, "parameters", True, message)
    if old.hints != tool.hints and now.effect == was.effect:
        yield Difference(tool, "annotations", True, _('The annotations of "{tool}" have changed.', tool=name))
    others = (key for key in {**old.listed, **tool.listed} if key not in ("description", "inputSchema", "annotations"))
    if changed := [shown_name(key) for key in others if old.listed.get(key) != tool.listed.get(key)]:
        message = _('More of "{tool}" has changed: {names}.', tool=name, names=listing(changed))
        yield Difference(tool, "other", True, message)


def _unordered(schema: Any) -> Any:
    """A schema whose list of required parameters is in one order."""
    required = as_list(as_object(schema).get("required"))
    return {**schema, "required": sorted(map(str, required))} if required else schema


def changed_instructions(earlier: Sequence[str], present: Sequence[str]) -> Iterator[Difference]:
    """What the server tells the model in its handshake, where both texts hold one."""
    if earlier and present and earlier[-1].split() != present[-1].split():
        tool = read_tool({"name": "instructions"})
        yield Difference(tool, "description", True, _reworded(tool.name, earlier[-1].split(), present[-1].split()))


def _reworded(name: str, old: list[str], new: list[str]) -> Message:
    """Quote the words between the start and the end that the two descriptions share."""
    start, end = shared_ends(old, new)
    # Two words before the change tell where it is, and let a key be known by its label.
    context = max(start - 2, 0)
    was, now = (shown_text(" ".join(parts[context : len(parts) - end]), 300) for parts in (old, new))
    if start + end == len(old):
        return _('The description of "{tool}" has grown: "{now}"', tool=name, now=now)
    if start + end == len(new):
        return _('The description of "{tool}" no longer says: "{was}"', tool=name, was=was)
    return _('The description of "{tool}" said "{was}", and now says "{now}"', tool=name, was=was, now=now)
