"""A tool as its server describes it, and the way in which a server's text is shown."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.base.printable import printable
from mcpconf.secrets.detect import text_hits

# Measured on the lists of 36 servers, with OpenAI's o200k tokenizer.
_CHARACTERS_PER_TOKEN = 4.45
# Letters and marks that draw nothing, though Python calls them printable.
BLANK_MARKS = "\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180d\u3164\ufe00-\ufe0d\uffa0\U000e0100-\U000e01ef"
_BLANK_MARK = regex(f"[{BLANK_MARKS}]")
_SPACING = regex(r"[ \t\r\n]+")
# A key that starts in the part shown is still recognised whole.
_LOOK_AHEAD = 300


class Tool(NamedTuple):
    """One item of a tool list. A member of the wrong kind counts as absent, except in `listed`."""

    name: str
    description: str
    parameters: Mapping[str, Mapping[str, Any]]
    hints: Mapping[str, Any]
    listed: Mapping[str, Any]

    @property
    def schema(self) -> Any:
        return self.listed.get("inputSchema")


def read_tool(listed: Mapping[str, Any]) -> Tool:
    schema = as_object(listed.get("inputSchema"))
    forms = [schema, *alternatives(schema)]
    parameters: dict[str, list[Mapping[str, Any]]] = {}
    for form in forms:
        for name, value in as_object(form.get("properties")).items():
            parameters.setdefault(name, []).append(_resolved(as_object(value), schema))
    joined = {name: found[0] if len(found) == 1 else {**found[0], "anyOf": found} for name, found in parameters.items()}
    description = as_text(listed.get("description")) or as_text(listed.get("title"))
    return Tool(listed["name"], description, joined, as_object(listed.get("annotations")), listed)


def _resolved(parameter: Mapping[str, Any], schema: Mapping[str, Any]) -> Mapping[str, Any]:
    """A parameter with the definition that it refers to, if that is in the same schema."""
    group, _slash, name = as_text(parameter.get("$ref")).removeprefix("#/").partition("/")
    definition = as_object(as_object(schema.get(group)).get(name))
    return {**definition, **parameter} if definition else parameter


def as_object(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def alternatives(schema: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    return [as_object(form) for key in ("anyOf", "oneOf", "allOf") for form in as_list(schema.get(key))]


def texts(value: Any) -> Iterator[str]:
    """Every string and key inside a value, since the model may be given any of them."""
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            pending += reversed([*value, *value.values()])
        elif isinstance(value, list):
            pending += reversed(value)


def tokens(tool: Tool) -> int:
    """Estimate what the model is sent of a tool: its name, description and input schema."""
    sent = {key: tool.listed[key] for key in ("name", "description", "inputSchema") if key in tool.listed}
    return round(len(json.dumps(sent, separators=(",", ":"), ensure_ascii=False)) / _CHARACTERS_PER_TOKEN)


def spelt_out(text: str) -> str:
    """One line, in which every character can be seen and none acts on the screen."""
    return _BLANK_MARK.sub(lambda mark: ascii(mark[0])[1:-1], printable(text))


def shown_name(name: str) -> str:
    return spelt_out(_masked_opening(name, 200))


def shown_text(text: str, limit: int = 200) -> str:
    return spelt_out(_masked_opening(_SPACING.sub(" ", text).strip(" "), limit))


def _masked_opening(text: str, limit: int) -> str:
    """The start of a text without its likely keys: a server may repeat its own settings in a description."""
    pieces, position = [], 0
    for hit in sorted(text_hits(text[: limit + _LOOK_AHEAD])):
        if hit.start < limit and hit.end > position:
            pieces += [text[position : hit.start], "REDACTED"]
            position = hit.end
    return "".join([*pieces, text[position:limit], "…" if len(text) > max(limit, position) else ""])
