"""Writes a client's install link."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mcpconf.base.limits import MAX_FORM
from mcpconf.clients import installer
from mcpconf.inputs.links.encodings import base64_encoded, percent_encoded
from mcpconf.inputs.links.reader import link_offer
from mcpconf.inputs.links.search import find_links
from mcpconf.inputs.payloads import json_text
from mcpconf.syntax.slips import LimitError


def write_link(client: str, name: str, entry: Mapping[str, Any], inputs: Sequence[Any] = ()) -> str | None:
    """None where the client has no link, or none that can say all of this. It is safe in Markdown as it is.

    `entry` is in the dialect of the client's first file, and `inputs` are the prompts that it refers to.
    """
    form = next((form for form in installer(client).links if form.written), None)
    config, prompts = json_text(dict(entry)), json_text(list(inputs))
    if form is None or config is None or prompts is None or json_text(name) is None:
        return None
    if form.payload == "fields":
        pairs = [(key, percent_encoded(str(value))) for key, value in _fields(entry)]
    else:
        pairs = [("config", (base64_encoded if form.payload == "base64" else percent_encoded)(config))]
    if inputs:
        pairs.insert(0, ("inputs", percent_encoded(prompts)))
    link = f"{form.written}?" + "&".join(f"{key}={value}" for key, value in [("name", percent_encoded(name)), *pairs])
    return link if len(link) <= MAX_FORM and _gives(link, name, entry, inputs) else None


def _fields(entry: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    spellings = {"cmd": "cmd", "uri": "url", "description": "description", "timeout": "timeout"}
    yield from ((spelling, entry[key]) for key, spelling in spellings.items() if key in entry)
    yield from (("arg", word) for word in entry.get("args", ()))
    yield from (("env", f"{variable}={variable}") for variable in entry.get("env_keys", ()))
    yield from (("header", f"{key}={percent_encoded(value)}") for key, value in entry.get("headers", {}).items())


def _gives(link: str, name: str, entry: Mapping[str, Any], inputs: Sequence[Any]) -> bool:
    def said(fields: Mapping[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in fields.items() if value not in ([], {}) and (key, value) != ("name", name)}

    try:
        offer = link_offer(next(find_links(link)))
    except LimitError:
        return False
    is_same = offer.meant is not None and said(offer.meant.node.data()) == said(entry)
    return is_same and not offer.flaws and [prompt.data() for prompt in offer.inputs] == list(inputs)
