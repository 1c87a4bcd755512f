"""Visual Studio, Crush, Hermes Agent, LibreChat, Kimi Code, Junie and Trae."""

import json

import pytest

import mcpconf
from mcpconf.install_docs import install_section
from support.configs import LOCAL, URL, config, faults, loading, sound_entry

STDIO = {"type": "stdio", **LOCAL}
LOADS, DROPPED, FILE_LOST = (True, True), (False, True), (False, False)


# Crush 0.46.1, Hermes Agent 0.19.0 and Kimi Code 2.1.0 were seen to do the same. LibreChat's rows follow its schema.
@pytest.mark.parametrize(
    ("client", "entry", "expected", "outcome"),
    [
        ("crush", LOCAL, ["missing-type"], DROPPED),
        ("crush", {}, ["missing-transport"], DROPPED),
        ("crush", {"type": "streamable-http", "url": URL}, ["unsupported-transport"], DROPPED),
        ("crush", {**STDIO, "args": "a"}, ["wrong-value"], FILE_LOST),
        ("crush", {**STDIO, "env": {"A": 1}}, ["wrong-value"], FILE_LOST),
        ("crush", {**STDIO, "env": {"A": "$A", "B": "${B}"}}, [], LOADS),
        ("crush", {**STDIO, "env": {"A": "$(cat a)"}}, ["command-in-value"], LOADS),
        ("crush", {**STDIO, "enabled": False}, ["foreign-field"], LOADS),
        ("hermes", {"url": URL, "headers": {"A": "${A}", "B": "${env:B}"}}, [], LOADS),
        ("hermes", {"url": URL, "transport": "streamable_http"}, ["unsupported-transport"], LOADS),
        ("hermes", {"url": "https://example.com/sse"}, ["transport-mismatch"], LOADS),
        ("hermes", {"url": "https://example.com/sse", "transport": "sse"}, [], LOADS),
        ("hermes", {**LOCAL, "tools": {"include": ["search"], "prompts": False}}, [], LOADS),
        ("hermes", {**LOCAL, "args": ["$A"]}, ["unexpanded-variable"], LOADS),
        ("hermes", {**LOCAL, "env": {"A": 1}}, ["wrong-value"], DROPPED),
        ("hermes", {**LOCAL, "disabled": True}, ["foreign-field"], LOADS),
        ("kimi-code", {"type": "http", "url": URL}, [], LOADS),
        ("kimi-code", {"transport": "streamable-http", "url": URL}, ["unsupported-transport"], FILE_LOST),
        ("kimi-code", {}, ["missing-transport"], FILE_LOST),
        ("kimi-code", {**LOCAL, "args": "a"}, ["wrong-value"], FILE_LOST),
        ("kimi-code", {**LOCAL, "env": {"A": "${A}"}}, ["unexpanded-variable"], LOADS),
        ("librechat", LOCAL, ["missing-field"], FILE_LOST),
        ("librechat", {"url": URL}, ["transport-mismatch"], LOADS),
        ("librechat", {"type": "http", "url": URL, "headers": {"X-User": "{{LIBRECHAT_USER_ID}}"}}, [], LOADS),
        ("visual-studio", {"url": URL}, [], LOADS),
        ("junie", {**LOCAL, "enabled": True}, [], LOADS),
        ("trae", {**LOCAL, "fromGalleryId": "a", "args": ["${workspaceFolder}"]}, [], LOADS),
    ],
)
def test_what_it_does_with_an_entry(client, entry, expected, outcome):
    report = mcpconf.check(config(client, probe=entry, good=sound_entry(client)), client=client)
    assert (faults(report), tuple(loading(report).values())) == (expected, outcome)


@pytest.mark.parametrize(
    ("filename", "text", "client"),
    [
        (".mcp.json", json.dumps({"servers": {"a": {"url": URL}}}), "visual-studio"),
        ("mcp.json", json.dumps({"servers": {"a": {"url": URL}}}), "vscode"),
        ("crush.json", json.dumps({"mcp": {"a": STDIO}, "lsp": {"go": {"command": "gopls", "args": []}}}), "crush"),
        (None, json.dumps({"mcp": {"a": STDIO}}), "crush"),
        ("config.yaml", "mcp_servers: {a: {command: notes-server}}\n", "hermes"),
        (None, "mcp_servers:\n  a:\n    command: notes-server\n", "hermes"),
        (None, "mcp_servers: {a: {command: notes-server}}\n", "hermes"),
        ("librechat.yaml", "version: 1.2.8\nmcpServers:\n  a:\n    command: notes-server\n    args: []\n", "librechat"),
        (None, "version: 1.2.8\nmcpServers:\n  a:\n    command: notes-server\n    args: []\n", "librechat"),
        (".kimi-code/mcp.json", config(a=LOCAL), "kimi-code"),
        (".junie/mcp/mcp.json", config(a=LOCAL), "junie"),
        (".trae/mcp.json", config(a=LOCAL), "trae"),
    ],
)
def test_a_sound_file_is_known_and_left_alone(filename, text, client):
    report = mcpconf.check(text, filename=filename)
    assert (report.to_dict()["client"], report.valid, loading(report)) == (client, True, {"a": True})
    assert mcpconf.fix(text, filename=filename).text == text


def test_visual_studio_s_shape_names_the_readers_that_see_nothing():
    text = json.dumps({"servers": {"a": LOCAL}})
    [finding] = mcpconf.check(text, filename=".mcp.json").findings
    assert (finding["rule"], finding["severity"]) == ("wrong-root-key", "warning")
    assert "these will not load it: Claude Code, VS Code" in finding["message"]
    assert mcpconf.check(text, filename=".mcp.json", client="visual-studio").findings == []


def test_the_common_root_key_is_no_error_in_visual_studio():
    report = mcpconf.check(config(a=LOCAL), client="visual-studio")
    assert (report.valid, faults(report), loading(report)) == (True, ["wrong-root-key"], {"a": None})


def test_visual_studio_never_advises_a_key_that_breaks_cursor_s_file():
    [finding] = mcpconf.check(config(a=LOCAL), client="visual-studio", filename=".cursor/mcp.json").findings
    assert (finding["fix"], ".vs/mcp.json" in finding["help"]) == (None, True)


def test_visual_studio_s_files_are_for_windows():
    text = json.dumps(
        {"servers": {"a": {"command": "/opt/homebrew/bin/notes"}, "b": {"command": "npx", "args": ["a@1.0.0"]}}}
    )
    assert faults(mcpconf.check(text, filename=".vs/mcp.json")) == ["path-for-other-system"]


def test_librechat_s_file_needs_a_version():
    text = "mcpServers:\n  a:\n    command: x\n    args: []\n"
    report = mcpconf.check(text, filename="librechat.yaml")
    assert (report.valid, faults(report), loading(report)) == (True, ["missing-field"], {"a": None})
    assert mcpconf.fix(text, filename="librechat.yaml").text == text


@pytest.mark.parametrize("client", ["crush", "librechat"])
def test_a_key_stays_a_reference(client):
    snippet = config(a={**LOCAL, "env": {"API_KEY": "${API_KEY}"}})
    assert "${API_KEY}" in install_section(snippet, clients=[client]).text


@pytest.mark.parametrize(
    ("filename", "root", "client"),
    [(".junie/mcp.json", "mcpServers", "junie"), (".kimi/mcp.json", "servers", "vscode")],
)
def test_a_file_in_a_folder_that_its_app_does_not_read_is_not_green(filename, root, client):
    report = mcpconf.check(json.dumps({root: {"a": LOCAL}}), filename=filename)
    assert (report.to_dict()["client"], faults(report)) == (client, ["unread-file"])
