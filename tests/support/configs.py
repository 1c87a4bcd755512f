"""Builds config files for the tests, and reads reports."""

import mcpconf
from mcpconf.clients import get_client
from mcpconf.syntax import dump, read

URL = "https://example.com/mcp"
LOCAL = {"command": "notes-server"}


def config(client="generic", /, **servers):
    """The client's usual file, holding these entries as they are."""
    file = get_client(client).files[0]
    header = {known.key: known.usual for known in file.layout.root_fields if known.required}
    listed = [{"name": name, **entry} for name, entry in servers.items()] if file.layout.servers_listed else servers
    return dump({**header, file.root_name: listed}, file.syntax)


def entries(text, client="generic"):
    file = get_client(client).files[0]
    found = read(text, file.syntax).root.data()[file.root_name]
    return {entry.pop("name"): entry for entry in found} if file.layout.servers_listed else found


def check_entry(entry, client="generic", **options):
    return mcpconf.check(config(client, notes=entry), client=client, **options)


def rules(report, *severities):
    """The rules that fired, by default as errors or warnings."""
    return [found["rule"] for found in report.findings if found["severity"] in (severities or ("error", "warning"))]


def faults(report):
    """Like `rules`, without the warning that any use of args, env or headers draws."""
    return [rule for rule in rules(report) if rule != "sensitive-place"]


def loading(report):
    return {server["name"]: server["loads"] for server in report.servers}


def sound_entry(client):
    """The least that the client takes for a local server."""
    return entries(mcpconf.convert(config(notes=LOCAL), to=client).text, client)["notes"]
