"""The features of a tool's schemas that some app, or some model's API, refuses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.tool_review.tools import Tool, alternatives, as_list, as_object, as_text

Feature = Literal[
    "root-choice",
    "root-not-object",
    "array-without-items",
    "parameter-name",
    "invalid",
    "true-parameter",
    "missing-definition",
    "output-not-object",
    "output-draft-07",
]
FEATURES: Mapping[Feature, Message] = {
    "root-choice": _("The input schema has anyOf, oneOf or allOf at its top"),
    "root-not-object": _('The input schema lacks "type": "object"'),
    "array-without-items": _('A list in the input schema has no "items"'),
    "parameter-name": _("A parameter's name is over 64 characters, or has others than letters, digits, _, . and -"),
    "invalid": _("The input schema is not valid JSON Schema"),
    "true-parameter": _("A parameter's schema is just true or false"),
    "missing-definition": _("The input schema refers to a definition that it does not hold"),
    "output-not-object": _("The output schema is not that of an object"),
    "output-draft-07": _("The output schema is written in JSON Schema draft-07"),
}
_PARAMETER_NAME = regex(r"[a-zA-Z0-9_.-]{1,64}")
_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")


def features(tool: Tool) -> set[Feature]:
    schema, output = as_object(tool.schema), tool.listed.get("outputSchema")
    parameters, parts = as_object(schema.get("properties")), list(_parts(schema))
    is_current = "2020-12" in (as_text(schema.get("$schema")) or "2020-12")
    found: dict[Feature, bool] = {
        "root-choice": bool(alternatives(schema)),
        "root-not-object": schema.get("type") != "object",
        "array-without-items": any(part.get("type") == "array" and "items" not in part for part in parts),
        "parameter-name": not all(map(_PARAMETER_NAME.fullmatch, parameters)),
        "invalid": is_current and any(map(_is_invalid, parts)),
        "true-parameter": any(isinstance(value, bool) for value in parameters.values()),
        "missing-definition": any(_dangles(as_text(part.get("$ref")), schema) for part in parts),
        "output-not-object": output is not None and as_object(output).get("type") != "object",
        "output-draft-07": "draft-07" in as_text(as_object(output).get("$schema")),
    }
    return {feature for feature, is_found in found.items() if is_found}


def _parts(schema: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """A schema and those inside it. Defaults and examples are data, and are passed over."""
    pending = [schema]
    while pending:
        part = pending.pop()
        yield part
        inner = [*alternatives(part), *as_list(part.get("prefixItems"))]
        inner += [part.get(key) for key in ("items", "additionalProperties", "not")]
        for key in ("properties", "patternProperties", "$defs", "definitions"):
            inner += as_object(part.get(key)).values()
        pending += [one for one in inner if isinstance(one, dict)]


def _is_invalid(part: Mapping[str, Any]) -> bool:
    """Whether it has one of the faults that apps were seen to refuse. This is not a whole validation."""
    declared = part.get("type", [])
    return (
        any(isinstance(part.get(key), bool) for key in ("exclusiveMinimum", "exclusiveMaximum", "required"))
        or isinstance(part.get("items"), list)
        or any(name not in _TYPES for name in (declared if isinstance(declared, list) else [declared]))
    )


def _dangles(reference: str, schema: Mapping[str, Any]) -> bool:
    if not reference.startswith("#/") or "%" in reference:
        return False
    target: Any = schema
    for step in reference[2:].split("/"):
        if isinstance(target, list) and step.isdecimal() and len(step) < 9 and int(step) < len(target):
            target = target[int(step)]
        elif (key := step.replace("~1", "/").replace("~0", "~")) in as_object(target):
            target = target[key]
        else:
            return True
    return False
