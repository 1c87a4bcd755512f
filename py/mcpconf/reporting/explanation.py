"""A rule's reason and examples."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from mcpconf import syntax
from mcpconf.clients import get_client
from mcpconf.messages import Translator
from mcpconf.rules.rule import Rule


def example_text(rule: Rule, example: str | Mapping[str, Any]) -> str:
    if isinstance(example, str):
        return example
    file = get_client(rule.client).files[0]
    return syntax.dump({file.root_name: {"notes": dict(example)}}, file.syntax)


def explanation(rule: Rule, say: Translator) -> dict[str, str]:
    return {
        "id": rule.id,
        "summary": say(rule.summary),
        "reason": say(rule.reason),
        "client_name": say(get_client(rule.client).title),
        "bad": example_text(rule, rule.bad),
        "good": example_text(rule, rule.good),
    }
