"""The faults of an app's lists that only show beside its other settings."""

from __future__ import annotations

import re

from mcpconf.clients.gates import Setting
from mcpconf.clients.model import Client
from mcpconf.doctor.host import AppHost
from mcpconf.rules.findings import Finding
from mcpconf.workspace.gates import cancelled_lists, skipped_lists


def list_findings(client: Client, host: AppHost) -> dict[Setting, list[Finding]]:
    """Give each of the files that may hold a list, with what was found in it."""
    found: dict[Setting, list[Finding]] = {}
    for store in client.gates.stores:
        for file in host.files(store):
            document, slip = host.document(file.path, store.syntax), host.slip(store, file.path)
            if document and re.search("(?i)mcp", file.path.name + document.text):
                is_config = any(store.locations[0] in config.locations for config in client.files)
                # The check of a config file has named its slips already.
                skipped = [skipped_lists(client, slip.start)] if slip and not is_config else []
                found[Setting(file.path, file.scope)] = skipped
    for listed, finding in cancelled_lists(client, host):
        found.setdefault(Setting(listed.path, listed.scope), []).append(finding)
    return found
