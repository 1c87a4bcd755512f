import json
from pathlib import Path

import pytest

from mcpconf.inputs.log_frames import Speaker
from mcpconf.inputs.logs import looks_like_log, read_log

STAMP, ZULU = "2026-01-05 09:30:00.120", "2026-01-05T09:30:00.120Z"


@pytest.mark.parametrize(
    ("log", "client"),
    [
        (f"{ZULU} [tides] [info] Initializing server...\nboom", "claude-desktop"),
        (f"{ZULU} [info] [tides] Server transport closed", "claude-desktop"),
        (f'{ZULU} [ERROR] "MCP server \\"tides\\" Server stderr: boom\\nagain"', "claude-code"),
        ("tides: npx -y tides - ✘ Failed to connect", "claude-code"),
        (f"{STAMP} [info] user-tides: Handling CreateClient action", "cursor"),
        (f"{STAMP} [info] Starting server tides\n{STAMP} [warning] [server stderr] boom", "vscode"),
        (f"{STAMP} [ERROR]\n [Plugin(mcp/tides)] stderr: boom", "lm-studio"),
        ("2026-01-05T09:30:00+01:00 ERROR [project] tides context server failed to start: boom", "zed"),
        ("⚠ MCP client for `tides` failed to start: boom", "codex"),
        ("[MCP error] Error during discovery for MCP server 'tides': boom", "gemini-cli"),
        ("┌  MCP Servers\n│\n●  ✗ tides failed\n│      boom", "opencode"),
        ("! Failed to start MCP client for tides: boom", "copilot-cli"),
    ],
)
def test_the_framing_names_the_app_and_the_server(log, client):
    read = read_log(log)
    assert (read.client, read.lines[-1].server) == (client, Speaker("tides"))


def test_a_servers_own_words_do_not_rename_it():
    start = f"{ZULU} [{{}}] [info] Initializing server...\n"
    log = start.format("tides") + "MCP server 'Tide Tables' is ready\n" + start.format("moss")
    assert [line.server.label for line in read_log(log).lines] == ["tides", "tides", "moss"]


def test_a_shortened_tag_is_not_taken_for_the_name():
    assert read_log(f"{STAMP} [error] ides: Client closed").lines[0].server == Speaker("ides", is_whole=False)


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("\x1b[31mspawn\x1b[0m   uvx", "spawn uvx"),
        (r'"one\ntwo \"C:\\new\""', r'"one two "C:\new""'),
        (r'ProcessExit { stderr: "\u{1b}[1mone\ntwo" }', 'ProcessExit { stderr: "one two" }'),
        (r'cannot run "C:\tools\node.exe"', r'cannot run "C:\tools\node.exe"'),
    ],
)
def test_colour_and_escapes_are_undone(raw, text):
    assert [line.text for line in read_log(raw).lines] == [text]


def test_lines_keep_their_numbers():
    assert [line.number for line in read_log("one\r\n\r\ntwo\rthree\n").lines] == [1, 3, 4]


@pytest.mark.parametrize(
    "text",
    [
        "spawn uvx ENOENT",
        "spawn npx -y tides ENOENT",
        "MCP error -32000: Connection closed",
        "'npx' is not recognized as an internal or external command,",
        "$ npx -y tides\nnpm error code E404",
        "```\nModuleNotFoundError: No module named 'mcp'\n```",
        f"{ZULU} [tides] [info] Initializing server...",
        "Checking MCP server health…\n\ntides: npx -y tides - ✔ Connected",
        "MCP client for `tides` timed out after 10 seconds.\n  [mcp_servers.tides]\n  startup_timeout_sec = XX",
        '{"error":"Connection failed","timestamp":"2026-01-05T09:30:00.120Z","sessionId":"1"}',
    ],
)
def test_a_log_or_a_lone_error_is_told_from_a_config(text):
    assert looks_like_log(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hello there",
        'It says spawn uvx ENOENT with this:\n{"mcpServers": {"tides": {"command": "uvx"}}}',
        'Error: no luck\n[mcp_servers.tides]\ncommand = "uvx"',
        '// failed to start\n{"tides": {}}',
        '"tides": {"args": ["Error: no such file"]',
        "description: Used when a page is not found\nuri: https://tides.example/mcp",
        'claude mcp add tides -e GREETING="Error: failed to start" -- npx tides',
        "npx tides \\\n  --message 'not found'",
        "node server.js || echo failed to start",
        "https://tides.example/ENOENT",
        "# Tides\n\nIf you see spawn uvx ENOENT, install uv.",
    ],
)
def test_a_config_a_command_line_or_a_page_is_no_log(text):
    assert not looks_like_log(text)


@pytest.mark.parametrize("name", ["observed", "reports"])
def test_no_recorded_config_is_a_log(name):
    lines = (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    texts = [case.get("text", case.get("broken")) for case in map(json.loads, lines)]
    assert texts
    assert [text for text in texts if looks_like_log(text) or looks_like_log(text.partition("\n")[2])] == []
