"""Real clients accept the `mcp add` lines of an install section, and write what its blocks show."""

import shutil

import pytest

import mcpconf
from mcpconf.clients import installer
from real_clients.mock import HEADER
from real_clients.probes import LITERALS, remote
from support.configs import config, entries
from support.sections import section

pytestmark = pytest.mark.real_clients

TIDES = {"command": "npx", "args": ["-y", "@example/tides@1.0.0"]}
SERVERS = {
    "bare": {"command": "tides-server"},
    "blanks": {**TIDES, "args": [*TIDES["args"], "/path/to/tides"], "env": {"API_KEY": "YOUR_API_KEY", "SEA": "a b"}},
    "references": {**TIDES, "env": {"API_KEY": "${API_KEY}", "SEA": "${SEA:-north}"}},
    "container": {"command": "docker", "args": ["run", "-i", "-e", "SEA", "--name", "a", "a:1"], "env": {"SEA": "-1"}},
    "awkward-args": {"command": "/opt/my tides/server", "args": [text for text in LITERALS if text != "3.10"]},
    "awkward-env": {**TIDES, "env": {f"V{number}": text for number, text in enumerate(LITERALS)}},
    "signs": {
        **TIDES,
        "env": {f"V{number}": text for number, text in enumerate(LITERALS) if '"' not in text and "&" not in text},
    },
    "numbers": {"command": "tides-server", "args": ["--port", "8080", "3.10", "--", "--help"]},
    "remote": remote("a", "mcp?a=1", headers={"Authorization": "Bearer ${SEA_TOKEN}", HEADER: "a=b: c"}),
    "login": remote("a", headers={"Authorization": "Bearer ${SEA_TOKEN}"}),
    "address": remote("a"),
    "old-transport": remote("a", "sse"),
}
SHELLS = {"sh": ("sh", "-c"), "powershell": ("pwsh", "-NoProfile", "-Command")}


@pytest.mark.parametrize("language", SHELLS)
def test_each_line_writes_the_entry_of_its_block(sandbox, language, record_property):
    client, (shell, *options) = sandbox.client, SHELLS[language]
    if not installer(client).commands or not shutil.which(shell):
        pytest.skip(f"needs {shell}, and a client that has such a line")
    meant, written = {}, {}
    for name, entry in SERVERS.items():
        try:
            page = section(config(**{name: entry}), client, is_public=True)
        except mcpconf.RefusedError:
            continue
        if line := dict(page.apps[client]).get(language):
            done = sandbox.run(shutil.which(shell), *options, line)
            added = sandbox.take_added()
            assert (done.returncode, list(added)) == (0, [name]), (line, done.stdout)
            meant[line], written[line] = plain(page.entry(client), client), plain(added[name], client)
    record_property("lines run", len(meant))
    assert len(meant) >= 3
    assert written == meant


def plain(entry, client):
    """As mcpconf would spell it, so that an empty list or a default that is spelt out makes no difference."""
    result = mcpconf.convert(config(client, a=entry), client=client, to=client)
    return {key: value for key, value in entries(result.text, client)["a"].items() if value not in ([], {})}
