"""What was meant to be off, and what the client starts."""

import json

import pytest

from mcpconf.analysis import Settings, analyse
from support.configs import LOCAL, config


def state(text, client, filename=None):
    return [(server.is_off, server.starts) for server in analyse(text, Settings(client, None, filename)).servers]


@pytest.mark.parametrize(
    ("client", "switch", "expected"),
    [
        ("cline", {}, (False, True)),
        ("cline", {"disabled": True}, (True, False)),
        ("cline", {"enabled": False}, (True, True)),
        ("cline", {"enabled": False, "disabled": False}, (True, True)),
        ("codex", {"enabled": False}, (True, False)),
        ("claude-code", {"disabled": True}, (True, True)),
        ("copilot-cli", {"disabled": True}, (True, None)),
        ("cursor", {"disabled": True}, (True, None)),
        ("generic", {"disabled": True}, (True, None)),
    ],
)
def test_a_switch_in_the_entry(client, switch, expected):
    assert state(config(client, notes={**LOCAL, **switch}), client) == [expected]


@pytest.mark.parametrize(
    ("client", "settings", "expected"),
    [
        ("gemini-cli", {"mcp": {"excluded": ["A"]}}, [(True, False), (False, True)]),
        ("gemini-cli", {"mcp": {"allowed": ["a"]}}, [(False, True), (True, False)]),
        ("gemini-cli", {"mcp": {"allowed": []}}, [(True, False), (True, False)]),
        ("claude-desktop", {"features": {"isLocalDevMcpEnabled": False}}, [(True, None), (True, None)]),
    ],
)
def test_a_switch_elsewhere_in_the_file(client, settings, expected):
    assert state(json.dumps({**settings, "mcpServers": {"a": LOCAL, "b": LOCAL}}), client) == expected


def test_a_project_turns_off_only_its_own_server():
    projects = {"/a": {"mcpServers": {"s": LOCAL}, "disabledMcpServers": ["s"]}, "/b": {"mcpServers": {"s": LOCAL}}}
    assert state(json.dumps({"projects": projects}), None, ".claude.json") == [(True, False), (False, True)]
