"""What was meant to be off, and what the client starts."""

import json

import pytest

from mcpconf.analysis import Settings, analyse
from mcpconf.clients.switches import NoSwitch, OffField, OffList, off_switch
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
        ("copilot-cli", {"disabled": True}, (True, False)),
        ("cursor", {"disabled": True}, (True, None)),
        ("generic", {"disabled": True}, (True, None)),
    ],
)
def test_a_switch_in_the_entry(client, switch, expected):
    assert state(config(client, notes={**LOCAL, **switch}), client) == [expected]


@pytest.mark.parametrize(
    ("client", "settings", "expected"),
    [
        ("gemini-cli", {"mcp": {"excluded": ["a"]}}, [(True, False), (False, True)]),
        ("gemini-cli", {"mcp": {"excluded": ["A"]}}, [(False, True), (False, True)]),
        ("gemini-cli", {"mcp": {"allowed": ["a"]}}, [(False, True), (True, False)]),
        ("gemini-cli", {"mcp": {"allowed": []}}, [(False, True), (False, True)]),
        ("claude-desktop", {"features": {"isLocalDevMcpEnabled": False}}, [(True, None), (True, None)]),
    ],
)
def test_a_switch_elsewhere_in_the_file(client, settings, expected):
    assert state(json.dumps({**settings, "mcpServers": {"a": LOCAL, "b": LOCAL}}), client) == expected


def test_a_project_turns_off_only_its_own_server():
    projects = {"/a": {"mcpServers": {"s": LOCAL}, "disabledMcpServers": ["s"]}, "/b": {"mcpServers": {"s": LOCAL}}}
    assert state(json.dumps({"projects": projects}), None, ".claude.json") == [(True, False), (False, True)]


def switch_of(text, client, filename=None):
    read = analyse(text, Settings(client, None, filename)).config
    return off_switch(read.client, read.file, read.servers[0].dialect, read.servers[0].container)


@pytest.mark.parametrize(
    ("client", "expected"),
    [
        ("codex", OffField("enabled", off=False)),
        ("copilot-cli", OffField("disabled", off=True)),
        ("gemini-cli", OffList(("mcp", "excluded"))),
    ],
)
def test_the_way_to_turn_a_server_off(client, expected):
    assert switch_of(config(client, notes=LOCAL), client) == expected


@pytest.mark.parametrize("client", ["vscode", "cursor", "claude-code", "generic"])
def test_some_files_have_no_way(client):
    assert isinstance(switch_of(config(client, notes=LOCAL), client), NoSwitch)


def test_claude_code_has_a_list_for_each_project():
    text = json.dumps({"projects": {"/a": {"mcpServers": {"s": LOCAL}}}})
    assert switch_of(text, None, ".claude.json") == OffList(("projects", "/a", "disabledMcpServers"))
