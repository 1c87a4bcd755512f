"""Allow and deny lists, checked alone."""

import json

import pytest

import mcpconf
from support.configs import rules

CLAUDE = ".claude/settings.json"
NAME, ADDRESS, COMMAND = {"serverName": "wiki"}, {"serverUrl": "https://*.example.com/*"}, {"serverCommand": ["run"]}


@pytest.mark.parametrize(
    ("filename", "settings", "expected"),
    [
        (CLAUDE, {"allowedMcpServers": [NAME, ADDRESS]}, []),
        (CLAUDE, {"allowedMcpServers": []}, []),
        (CLAUDE, {"allowedMcpServers": ["wiki"]}, ["empty-allow-list", "ignored-list-item"]),
        (CLAUDE, {"allowedMcpServers": [NAME, ADDRESS, COMMAND]}, ["ignored-list-item"]),
        (CLAUDE, {"deniedMcpServers": [NAME | ADDRESS, {"serverCommand": "run"}, {}]}, ["ignored-list-item"] * 3),
        (CLAUDE, {"deniedMcpServers": NAME}, ["ignored-list-item"]),
        (CLAUDE, {"disabledMcpjsonServers": ["web-*", NAME, "wiki"]}, ["ignored-list-item"] * 2),
        (CLAUDE, {"disabledMcpServers": ["wiki"]}, ["misplaced-list"]),
        (".copilot/settings.json", {"disabledMcpServers": ["wiki"]}, []),
        (None, {"deniedMcpServers": [{"serverName": "web-*"}]}, ["ignored-list-item"]),
        (".vscode/settings.json", {"chat.mcp.deniedServers": ["wiki"]}, ["ignored-list-item"]),
        (".gemini/settings.json", {"mcp": {"allowed": []}}, ["empty-allow-list"]),
        (".gemini/settings.json", {"mcp": {"excluded": ["web-*"]}}, ["ignored-list-item"]),
        (".qwen/settings.json", {"mcp": {"excluded": ["web-*"]}}, []),
    ],
)
def test_a_list(filename, settings, expected):
    report = mcpconf.check(json.dumps(settings), filename=filename)
    assert (rules(report), list(report.servers)) == (expected, [])


def test_a_plain_string_is_only_mended_on_request():
    text = json.dumps({"deniedMcpServers": ["wiki", "https://example.com/*"]})
    assert mcpconf.fix(text, filename=CLAUDE).text == text
    mended = json.loads(mcpconf.fix(text, filename=CLAUDE, unsafe=True).text)
    assert mended == {"deniedMcpServers": [NAME, {"serverUrl": "https://example.com/*"}]}


@pytest.mark.parametrize(
    ("identity", "expected"), [('url = "https://*.example.com"', ["ignored-list-item"]), ('command = "run"', [])]
)
def test_codexs_requirements(identity, expected):
    assert rules(mcpconf.check(f"[mcp_servers.wiki.identity]\n{identity}\n", filename="requirements.toml")) == expected


def test_a_switch_of_gemini_cli_needs_lower_case():
    report = mcpconf.check('{"Wiki": {"enabled": false}}', filename=".gemini/mcp-server-enablement.json")
    assert "ignored-list-item" in rules(report)


def test_what_vs_code_was_seen_to_do():
    def loading(**servers):
        report = mcpconf.check(json.dumps({"servers": {"good": {"command": "run"}, **servers}}), client="vscode")
        return [server["loads"] for server in report.servers]

    assert loading(bad={}) == loading(bad={"command": "run", "args": ["${input:a}"]}) == [True, False]
    assert loading(bad=None) == [False, False]
