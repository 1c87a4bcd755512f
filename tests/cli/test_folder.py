"""`check` on a folder compares its files."""

import json

import pytest

from mcpconf.cli import main
from mcpconf.rules import all_rules
from support.configs import LOCAL, URL, config


def npx(*args):
    return {"command": "npx", "args": ["-y", *args]}


@pytest.fixture
def compared(tmp_path, monkeypatch, capsys):
    def compared():
        monkeypatch.chdir(tmp_path)
        main(["check", "--format", "json"])
        return [
            (report["path"].replace("\\", "/"), found["rule"], found["severity"], found["message"].replace("\\", "/"))
            for report in json.loads(capsys.readouterr().out)
            for found in report["findings"]
            if all_rules()[found["rule"]].command
        ]

    return compared


def test_a_missing_server_is_one_note_that_names_the_files(write, compared, run):
    write(".mcp.json", config(notes=LOCAL, maps=npx("maps")))
    write(".cursor/mcp.json", config(Notes=LOCAL))
    write(".codex/config.toml", config("codex", notes=LOCAL, off={"command": "off", "enabled": False}))
    message = '"maps" is missing from .codex/config.toml, .cursor/mcp.json.'
    assert compared() == [(".mcp.json", "server-left-out", "note", message)]
    code, out, _err = run("check", "--strict", "--ignore", "sensitive-place")
    assert (code, "[server-left-out]" in out) == (0, True)
    assert "[server-left-out]" not in run("check", "--brief")[1]


def test_another_name_is_no_gap_but_a_second_use_of_a_package_is(write, compared):
    write(".mcp.json", config(maps=npx("maps"), dev=npx("db", "dev"), live=npx("db", "live")))
    write(".cursor/mcp.json", config(atlas=npx("maps"), dev=npx("db", "dev")))
    assert [found[3] for found in compared()] == ['"live" is missing from .cursor/mcp.json.']


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        (npx("notes@1.0.0"), npx("notes@2.0.0"), "another version in .mcp.json: notes@1.0.0 there, notes@2.0.0 here"),
        (npx("notes"), npx("@acme/notes"), "another package"),
        ({"url": URL}, {"url": "https://example.org/mcp"}, "another address"),
        (npx("notes"), {"url": URL}, "another origin"),
        (npx("notes"), {"command": "cmd", "args": ["/c", "npx", "notes@latest"]}, None),
        ({"url": URL}, npx("mcp-remote", f"{URL}/"), None),
        ({"url": "https://${HOST}/mcp"}, {"url": "https://${env:HOST}/mcp"}, None),
        ({"command": "node", "args": ["./a.js"]}, {"command": "node", "args": ["${workspaceFolder}/a.js"]}, None),
    ],
)
def test_what_differs(write, compared, one, other, words):
    write(".mcp.json", config(notes=one))
    write(".cursor/mcp.json", config(notes=other))
    assert [words in found[3] for found in compared()] == [True] * bool(words)


def test_the_odd_one_out_is_named_and_no_key_crosses_over(write, compared):
    usual = {"type": "http", "url": "https://ada:plum-otter-41@example.com/mcp"}
    write(".mcp.json", config(notes={"type": "http", "url": "https://example.org/mcp?token=fig-heron-77"}))
    write(".cursor/mcp.json", config(notes=usual))
    write(".gemini/settings.json", config(notes=usual))
    [(path, _rule, _severity, message)] = compared()
    assert (path, "plum" in message, "heron" in message) == (".mcp.json", False, False)


def test_only_one_projects_legible_files_for_different_apps_are_compared(write, compared):
    write("a/.mcp.json", config(notes=LOCAL))
    write("a/.cursor/mcp.json", '{"mcpServers": {"no')
    write("a/.zed/settings.json", '{"vim_mode": true}')
    write("b/.cursor/mcp.json", config(maps=npx("maps")))
    write("c/.continue/mcpServers/one.json", config(notes=LOCAL))
    write("c/.continue/mcpServers/two.json", config(maps=npx("maps")))
    assert compared() == []


def test_a_name_defined_twice_for_one_app_has_its_winner(write, compared):
    write(".mcp.json", config(Notes=LOCAL))
    write(".vscode/mcp.json", config("vscode", notes=LOCAL))
    message = 'VS Code takes "Notes" from .vscode/mcp.json instead.'
    assert compared() == [(".mcp.json", "overridden-server", "note", message)]


def test_entries_that_an_app_merges_may_not_fit(write, compared):
    write("opencode.json", config("opencode", notes={"type": "local", "command": ["notes-server"]}))
    write(".opencode/opencode.json", config("opencode", notes={"enabled": False}))
    assert [found[1:3] for found in compared()] == [("overridden-server", "note")]
    write(".opencode/opencode.json", config("opencode", notes={"type": "remote", "url": URL}))
    assert [found[1:3] for found in compared()] == [("broken-merge", "warning")] * 2


@pytest.mark.parametrize("beside", [False, True])
def test_a_file_with_no_mcp_part_does_not_fail(write, run, beside):
    write(".gemini/settings.json", '{"theme": "dark",, "apiKey": "plum-otter-41"}')
    write(".claude/settings.json", '{"permissions": {"allow": ["mcp__notes"]}} // mine')
    write(".codex/config.toml", 'model = "x"')
    write("data/mcp.json", '{"rows": []}')
    write("web/manifest.json", '{"name": "shop"}')
    if beside:
        write(".cursor/mcp.json", config(notes=LOCAL))
    code, out, err = run("check", "--strict")
    assert (code, out.count(": "), "Nothing to check" in err) == (0, 2 * beside, not beside)


def test_a_broken_settings_file_that_speaks_of_servers_still_fails(write, run):
    write(".gemini/settings.json", '{"mcpServers": ')
    assert run("check")[0] == 1


def test_install_docs_are_taken_only_when_asked_and_are_not_compared(write, run):
    write("mcpconf.toml", '[allow]\nhosts = ["example.com"]')
    write(".cursor/mcp.json", config(maps={"url": URL}))
    write("README.md", '# Notes\n\n```json\n{"mcpServers": {\n  "notes": {"command": "notes-server"},\n}}\n```\n')
    for name, text in (("CHANGES.md", "# Changes\n\n- Faster.\n"), ("empty.mdx", ""), ("error.md", "spawn npx ENOENT")):
        write(name, text)
    assert run("check", "--strict")[0] == 0
    code, out, _err = run("check", "--markdown", "--format", "sarif")
    [result] = json.loads(out)["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (code, result["ruleId"]) == (1, "trailing-comma")
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("README.md", 5)
    assert "\n2 files: 1 error" in run("check", "--markdown")[1]


def test_a_file_of_lists_is_checked_and_other_settings_are_not(write, run):
    write(".claude/settings.json", '{"deniedMcpServers": ["notes"]}')
    write(".vscode/settings.json", '{"editor.tabSize": 2}')
    out = run("check", ".")[1]
    assert ("[ignored-list-item]" in out, ".vscode" in out) == (True, False)
