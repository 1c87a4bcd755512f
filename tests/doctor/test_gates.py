"""What the apps' own gates do to well-formed servers."""

import json
import re
from collections import defaultdict

import pytest

from mcpconf.clients.server_lists import Subject, allowed_objects, denied_objects, identities
from mcpconf.syntax import read
from support.configs import LOCAL, URL, config
from support.gated_homes import HOMES, title

REMOTE = {"type": "http", "url": URL}


def lay_out(computer, home):
    made = computer()
    made.install("/usr/bin/run")
    made.folder = home.folder
    made.local(home.folder).mkdir(parents=True, exist_ok=True)
    made.variables |= dict(home.variables)
    for path, text in home.texts(made.home, ["run"]).items():
        made.write(path, text)
    return made


@pytest.mark.parametrize("home", HOMES, ids=title)
def test_a_home(computer, home):
    made, found = lay_out(computer, home), defaultdict(list)
    for server in (server for server in made.doctor()["servers"] if server["client"] == home.client):
        text = made.local(server["path"]).read_text()
        marker = re.search(rf'"({server["name"]}@\w+)"', text)
        found[server["status"]].append(marker[1] if marker else server["name"])
        if server["status"] in ("blocked", "waiting", "elsewhere"):
            assert server["decided_by"]["step"] in " ".join(made.run("doctor")[1].split())
    assert {status: " ".join(sorted(names)) for status, names in found.items()} == home.expected


def test_the_file_and_the_line_that_decide_are_named(computer):
    made = computer()
    made.write(".mcp.json", config(wiki=REMOTE, tides=REMOTE))
    made.write(".claude/settings.local.json", '{\n"disabledMcpjsonServers": [\n"other",\n"wiki"]}')
    made.write("~/.claude/settings.json", '{\n"deniedMcpServers": [{"serverName": "tides"}]}')
    found = {one["name"]: (one["status"], *one["decided_by"].values()) for one in made.doctor()["servers"]}
    assert found["wiki"][:3] == ("off", "/home/ada/work/.claude/settings.local.json", 4)
    assert found["tides"][:3] == ("blocked", "/home/ada/.claude/settings.json", 2)
    assert "Claude Code: tides (see ~/.claude/settings.json:2)" in made.run("doctor")[1]
    assert made.rules() == ["held-back-server"]


def test_waiting_is_no_warning_and_does_not_hide_a_missing_program(computer):
    made = computer()
    made.write(".mcp.json", config(wiki=REMOTE))
    assert (made.statuses(), made.run("doctor", "--strict")[0]) == ([("wiki", "claude-code", "waiting")], 0)
    made.write(".mcp.json", config(notes=LOCAL))
    assert made.statuses() == [("notes", "claude-code", "will-not-start")]


def test_settings_without_servers_draw_no_warning(computer):
    made = computer()
    made.write(".codex/config.toml", config("codex", tides={"url": URL}))
    made.write(".gemini/settings.json", '{"ui": {"theme": "dark"}}')
    made.trust("codex")
    assert made.rules() == []


def test_a_command_is_matched_once_its_variables_are_expanded_and_their_values_are_not_shown(computer):
    made = computer()
    made.install("/usr/bin/run")
    made.variables["WORD"] = "plum-otter-41"
    made.write("~/.claude.json", config(notes={"command": "run", "args": ["${WORD}"]}))
    made.write("~/.claude/settings.json", '{"deniedMcpServers": [{"serverCommand": ["run", "plum-otter-41"]}]}')
    assert made.statuses() == [("notes", "claude-code", "blocked")]
    assert "plum" not in made.run("doctor", "--verbose")[1] + json.dumps(made.doctor())


@pytest.mark.parametrize(
    ("path", "text", "rules"),
    [
        ("~/.claude/settings.json", '{"deniedMcpServers": ["notes"]}', ["ignored-list-item"]),
        ("~/.claude/settings.json", '{"deniedMcpServers": [{"serverName": "notes"},]}', ["list-not-applied"]),
        ("~/.claude/settings.json", '{"theme": "dark",}', []),
        ("~/.claude/settings.json", "[]", []),
        ("~/.claude/settings.json", '{"deniedMcpServers": 3, "enabledPlugins": []}', ["ignored-list-item"]),
    ],
)
def test_a_list_that_has_no_effect_is_reported(computer, path, text, rules):
    made = computer()
    made.write("~/.claude.json", config(notes=REMOTE))
    made.trust("claude-code")
    made.write(path, text)
    assert (made.statuses(), made.rules()) == ([("notes", "claude-code", "loads")], rules)


@pytest.mark.parametrize(
    ("mode", "script", "status"),
    [(0o644, "/opt/a", "loads"), (0o644, "/home/ada/a", "blocked"), (0o666, "/opt/a", "blocked")],
)
def test_gemini_takes_a_system_server_only_if_root_alone_can_change_it(computer, mode, script, status):
    made = computer()
    made.install("/usr/bin/run", script)
    made.trust("gemini-cli")
    made.write("/etc/gemini-cli/settings.json", config(notes={"command": "run", "args": [script]}), mode)
    assert made.statuses() == [("notes", "gemini-cli", status)]


def test_gates_that_cannot_be_read_are_named_once(computer):
    made = computer()
    made.write("~/.cursor/mcp.json", config(a=REMOTE, b=REMOTE))
    made.write(".vscode/mcp.json", config("vscode", a=REMOTE))
    assert " ".join(made.run("doctor")[1].split()).count("cannot see that for: Cursor, VS Code.") == 1


@pytest.mark.parametrize(
    ("pattern", "url", "allows", "denies"),
    [
        ("https://*.corp.test/*", "https://a.b.corp.test:8443/mcp", True, True),
        ("https://*.corp.test/*", "https://corp.test/mcp", False, False),
        ("https://*.corp.test/*", "https://evil.test/x.corp.test/", False, False),
        ("https://*.corp.test/*", "https://a.corp.test@evil.test/", False, False),
        ("https://CORP.test", "https://corp.test:443/mcp", True, True),
        ("https://corp.test/*", "https://corp.test:8443/mcp", False, False),
        ("https://corp.test/MCP", "https://corp.test/mcp", False, False),
        ("https://corp.test/mcp", "https://corp.test/mcp/a", False, False),
        ("https://corp.test/mcp/", "https://corp.test/mcp", False, True),
        ("*://[::1]:*/*", "http://[::1]:3000/mcp", True, True),
        ("*corp.test*", "https://corp.test/mcp", False, False),
    ],
)
def test_an_address_in_a_list(pattern, url, allows, denies):
    listed = read(json.dumps([{"serverUrl": pattern}]), "json").root
    assert [form(listed)[0].fits(Subject("a", url=url)) for form in (allowed_objects, denied_objects)] == [
        allows,
        denies,
    ]


@pytest.mark.parametrize(
    ("command", "fits"),
    [
        ("run", True),
        ("/usr/bin/run", False),
        ({"executable": "run", "args": [{"match": "prefix", "value": "/opt/"}]}, True),
        ({"executable": "run", "args": [{"match": "regex", "expression": "/opt"}]}, False),
        ({"executable": "run", "args": [{"match": "regex", "expression": "("}]}, False),
        ({"executable": "run", "args": []}, False),
    ],
)
def test_an_identity_of_codex(command, fits):
    [pattern] = identities(read(json.dumps({"a": {"identity": {"command": command}}}), "json").root)
    assert (pattern.fits(Subject("a", ["run", "/opt/a"])), pattern.fits(Subject("A", ["run", "/opt/a"]))) == (
        fits,
        False,
    )


def test_an_entry_that_is_held_back_says_which_one_is_used(computer):
    made = computer()
    made.write("~/.codex/config.toml", config("codex", a={"url": URL}))
    made.write(".codex/config.toml", config("codex", a={"url": URL, "enabled": False}))
    out = made.run("doctor")[1]
    assert out.splitlines()[1].split() == ["a", "loads"]
    assert "uses the entry in ~/.codex/config.toml, and holds back the one in ./.codex" in " ".join(out.split())


@pytest.mark.parametrize("setting", [{"chat.mcp.enabled": False}, {"chat.disableAIFeatures": True}])
def test_vs_codes_main_switches(computer, setting):
    made = computer()
    made.write(".vscode/mcp.json", config("vscode", a=REMOTE))
    made.write("~/.config/Code/User/settings.json", json.dumps(setting))
    assert made.statuses() == [("a", "vscode", "blocked")]
