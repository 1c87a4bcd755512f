"""One server's entry, as the JSON in a command line or a link gives it."""

from __future__ import annotations

import json
from typing import Any

from mcpconf import syntax
from mcpconf.base.keys import COMMAND_KEYS, ROOT_KEYS, SETTINGS_KEYS, URL_KEYS
from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.inputs.offers import Entry, Offer
from mcpconf.inputs.traced import Traced
from mcpconf.inputs.trees import Payload, trace_of
from mcpconf.syntax.tree import Node

_SURROGATE = regex("[\ud800-\udfff]")


def take_payload(offer: Offer, payload: Payload, name: Traced | None, *, has_own_name: bool) -> Message | None:
    """Put the server that was meant in the offer, and say what is wrong with the way it is given.

    With `has_own_name`, the name and the prompts stand among the entry's fields.
    """
    root, reason = payload.root, None
    offer.plain += payload.signs
    offer.left_out += payload.left_out
    if payload.slip:
        reason = _("The JSON in it cannot be read. {slip}", slip=payload.slip.message)
    if root is None or root.kind != "object":
        return reason or _("The JSON in it is not an object with a server's fields.")
    wrappers = _wrappers(root)
    entry = wrappers[-1] if wrappers else root
    if wrappers != []:
        reason = reason or _("The JSON must hold only the server's own fields, with no name or other key around them.")
    if wrappers is None:
        return reason
    offer.left_out += [(node.label.start, node.label.end) for node in wrappers]
    if has_own_name or wrappers:
        members = dict(root.members)
        own, inputs = members.pop("name", None), members.pop("inputs", None)
        offer.plain += [(node.label.start, node.label.end) for node in (own, inputs) if node]
        root.members, offer.inputs = members, inputs.items if inputs else offer.inputs
        name = name or trace_of(own) or trace_of(entry.key)
    if name is None or not name.text:
        name, reason = None, reason or _("It gives the server no name.")
    offer.meant = Entry(name, entry)
    return reason


def _is_entry(node: Node) -> bool:
    return any(key in node.members for key in (*COMMAND_KEYS, *URL_KEYS))


def _wrappers(root: Node) -> list[Node] | None:
    """The members that lead through a root key or a name to the entry. None if more than that entry is in there."""
    if _is_entry(root):
        return []
    outer = [root.members[key] for key in ROOT_KEYS if key in root.members][:1]
    holder = outer[0] if outer else root
    entries = [node for key, node in holder.members.items() if _is_entry(node) and (outer or key not in SETTINGS_KEYS)]
    if not entries:
        return []
    path = [*outer, entries[0]]
    others = [node for key, node in root.members.items() if key not in ("name", "inputs") and node is not path[0]]
    return None if others or (outer and len(holder.members) > 1) else path


def json_text(data: Any, *, is_spread: bool = False) -> str | None:
    """Write data as the JSON of a line or a link. None if it holds something that JSON cannot."""
    if not syntax.can_hold(data, "json"):
        return None
    text = json.dumps(
        data, ensure_ascii=False, indent=2 if is_spread else None, separators=(",", ": " if is_spread else ":")
    )
    return None if _SURROGATE.search(text) else text


def payload_text(offer: Offer, entry: dict[str, Any], *, has_own_name: bool, is_spread: bool = False) -> str | None:
    """The way back, with other fields."""
    if has_own_name and offer.meant and offer.meant.name:
        inputs = {"inputs": [prompt.data() for prompt in offer.inputs]} if offer.inputs else {}
        entry = {"name": offer.meant.name.text, **entry, **inputs}
    return json_text(entry, is_spread=is_spread)
