"""What mcpconf says of its own rules and clients."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from mcpconf import syntax
from mcpconf.base.messages import Translator, _
from mcpconf.base.rule import Rule
from mcpconf.clients import get_client
from mcpconf.clients.locations import SYSTEM_NAMES, all_locations
from mcpconf.clients.model import Client

_EVIDENCE = {
    "observed": _("observed by running it"),
    "source": _("read in its source code"),
    "docs": _("from its docs and bug reports"),
    "second-hand": _("second-hand"),
    "convention": _("a convention, not an app"),
}


def example_text(rule: Rule, example: str | Mapping[str, Any]) -> str:
    if isinstance(example, str):
        return example
    file = get_client(rule.client or "generic").files[0]
    return syntax.dump({file.root_name: {"notes": dict(example)}}, file.syntax)


def explanation(rule: Rule, say: Translator) -> dict[str, str]:
    client_name = say(get_client(rule.client or "generic").title)
    return {
        "id": rule.id,
        "summary": say(rule.summary),
        "reason": say(rule.reason),
        "client_name": client_name,
        "setting": ", ".join(filter(None, (client_name, SYSTEM_NAMES.get(rule.os or ""), rule.bad_filename))),
        "bad": example_text(rule, rule.bad),
        "good": example_text(rule, rule.good),
    }


def client_facts(client: Client, os: str | None, say: Translator) -> dict[str, Any]:
    return {
        "id": client.id,
        "name": say(client.title),
        "evidence": client.evidence,
        "evidence_label": say(_EVIDENCE[client.evidence]),
        "version": client.version,
        "checked": client.checked,
        "locations": list(dict.fromkeys(path for file in client.files for path in all_locations(file, os))),
        "sources": list(client.sources),
    }
