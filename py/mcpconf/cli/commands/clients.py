"""`mcpconf clients` lists the clients and their files."""

from __future__ import annotations

import json
from argparse import Namespace

from mcpconf.base.messages import Translator, _
from mcpconf.cli.console import PASSED, paint
from mcpconf.cli.options import Options
from mcpconf.clients import client_ids, get_client
from mcpconf.clients.model import SYSTEMS
from mcpconf.report.explanation import client_facts


def declare(options: Options) -> None:
    options.formats("json")
    options.add("--os", choices=SYSTEMS, help=_("show only this system's paths"))


def run(options: Namespace, say: Translator) -> int:
    known = [client_facts(get_client(client_id), options.os, say) for client_id in client_ids()]
    if options.format == "json":
        print(json.dumps(known, indent=2))
        return PASSED
    width = max(map(len, client_ids()))
    for client in known:
        basis = ", ".join(filter(None, (client["evidence_label"], client["version"], client["checked"])))
        print(f"{paint(client['id'].ljust(width), 'bold')}  {client['name']} ({basis})")
        for path in client["locations"]:
            print(f"{'':{width}}    {path}")
    return PASSED
