"""Where a file is, and a rule's examples for the reader's own client."""

import json
import re

import pytest

from mcpconf.base.messages import Translator
from mcpconf.clients import get_client, named_clients
from mcpconf.clients.locations import log_globs
from mcpconf.report.explanation import explanation
from mcpconf.report.guide import file_guide
from mcpconf.rules import all_rules

SAY = Translator("en")
OF_OTHERS = {
    "windows": r"~/|/etc/|XDG_",
    "macos": r"Windows|MSIX|%\w+%|/etc/(?!augment|crush)",
    "linux": r"Windows|MSIX|%\w+%|Library",
}


def guide(client_id, os):
    client = get_client(client_id)
    return file_guide(client, client.files[0], os, SAY)


@pytest.mark.parametrize("os", OF_OTHERS)
def test_nothing_is_shown_that_is_meant_for_another_system(os):
    for client in named_clients():
        shown = json.dumps([[file_guide(client, file, os, SAY) for file in client.files], log_globs(client, os)])
        # These two obey the XDG variables on Windows too.
        shown = shown.replace("XDG_", "") if client.id in ("crush", "opencode") else shown
        assert not re.search(OF_OTHERS[os], shown), client.id


def test_claude_desktop_has_two_paths_on_windows_and_a_way_to_tell():
    found = guide("claude-desktop", "windows")
    assert [place["path"].split("\\")[0] for place in found["locations"]] == ["%APPDATA%", "%LOCALAPPDATA%"]
    assert "it is the one that counts" in found["hints"][0]
    assert "Edit Config" in found["menu"]


def test_with_no_system_each_path_has_a_line_and_names_its_systems():
    assert [place["systems"] for place in guide("claude-desktop", None)["locations"]] == [
        "macOS",
        "Linux",
        "Windows",
        "Windows",
    ]
    assert [(place["path"], place["scope"], place["systems"]) for place in guide("cursor", None)["locations"]] == [
        ("~/.cursor/mcp.json", "user", "macOS, Linux"),
        ("%USERPROFILE%\\.cursor\\mcp.json", "user", "Windows"),
        (".cursor/mcp.json", "project", ""),
    ]


def test_the_download_has_the_app_s_own_name():
    found = guide("claude-code", "linux")
    assert (found["download_name"], found["label"]) == (".mcp.json", "A project's servers")
    assert '".mcp.json"' in found["download_hint"]


def explained(rule, client, os=None):
    return explanation(all_rules()[rule], SAY, client, os)


def test_an_example_is_for_the_client_that_was_asked_for():
    found = explained("wrong-root-key", "vscode")
    assert ([*json.loads(found["bad"])], [*json.loads(found["good"])]) == (["mcpServers"], ["servers"])
    found = explained("unread-file", "vscode")
    assert (found["setting"], found["good_setting"]) == ("VS Code, .vscode/settings.json", "VS Code, .vscode/mcp.json")
    assert explained("path-for-other-system", "zed", "linux")["good_setting"] == "Zed, Linux"


def test_a_rule_that_does_not_apply_keeps_its_own_example():
    assert explained("eaten-dollar", "cursor")["client_name"] == "Gemini CLI"


@pytest.mark.parametrize("client", ["opencode", "mistral-vibe"])
def test_every_rule_has_two_examples_that_differ(client):
    for rule in all_rules():
        found = explained(rule, client, "windows")
        assert (found["bad"], found["setting"]) != (found["good"], found["good_setting"])
