"""What mcpconf says of its own rules and clients."""

from __future__ import annotations

from typing import Any

from mcpconf.base.messages import Translator, _
from mcpconf.base.rule import Rule
from mcpconf.clients import get_client
from mcpconf.clients.locations import SYSTEM_NAMES, all_locations
from mcpconf.clients.model import Client
from mcpconf.report.examples import examples

_EVIDENCE = {
    "observed": _("observed by running it"),
    "source": _("read in its source code"),
    "docs": _("from its docs and bug reports"),
    "second-hand": _("second-hand"),
    "convention": _("a convention, not an app"),
}


def explanation(rule: Rule, say: Translator, client: str | None = None, os: str | None = None) -> dict[str, str]:
    bad, good = examples(rule, client, os)
    client_name = f"mcpconf {rule.command}" if rule.command else say(get_client(bad.settings.client or "generic").title)
    setting, good_setting = (
        ", ".join(filter(None, (client_name, SYSTEM_NAMES.get(settings.os or ""), settings.filename)))
        for _text, settings in (bad, good)
    )
    return {
        "id": rule.id,
        "summary": say(rule.summary),
        "reason": say(rule.reason),
        "client_name": client_name,
        "setting": setting,
        "good_setting": good_setting,
        "bad": bad.text,
        "good": good.text,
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
