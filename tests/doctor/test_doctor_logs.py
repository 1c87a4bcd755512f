import os

import pytest

from mcpconf.doctor.app_logs import TAIL_BYTES
from support.configs import LOCAL, config

LOGS = "~/Library/Logs/Claude"
REFUSED, CONNECTED = "[error] spawn notes-server EACCES", "[info] Message from server: id=0 result"


def attempt(name, *lines):
    said = ("[info] Initializing server...", *lines)
    return "".join(f"2026-01-05T09:00:00.000Z [{name}] {line}\n" for line in said)


@pytest.fixture
def made(computer):
    made = computer("macos")
    made.install("/usr/bin/notes-server")
    made.write("~/Library/Application Support/Claude/claude_desktop_config.json", config(notes=LOCAL, maps=LOCAL))
    return made


def test_a_failure_is_tied_to_its_server_and_said_once(made):
    made.write(f"{LOGS}/mcp-server-notes.log", attempt("notes", "[info] token plum-otter-41", REFUSED))
    made.write(f"{LOGS}/mcp.log", attempt("notes", REFUSED) + attempt("maps", CONNECTED) + attempt("gone", REFUSED))
    [found] = made.findings()
    assert [(name, status) for name, _client, status in made.statuses()] == [("maps", "loads"), ("notes", "failed")]
    assert "mcpconf diagnose /Users/ada/Library/Logs/Claude/mcp-server-notes.log --config" in found["help"]
    assert "plum-otter" not in made.run("doctor", "--verbose")[1]


def test_a_later_connection_clears_a_failure(made):
    os.utime(made.write(f"{LOGS}/mcp1.log", attempt("notes", REFUSED)), (0, 0))
    assert "older than this file" in made.findings()[0]["message"]
    made.write(f"{LOGS}/mcp.log", attempt("maps", REFUSED) + attempt("maps", CONNECTED) + attempt("notes", CONNECTED))
    assert made.rules() == []


@pytest.mark.parametrize("text", ["", "\xff\0" * 9, attempt("notes"), "hello\n"])
def test_a_log_that_shows_nothing_is_no_failure(made, text):
    made.write(f"{LOGS}/mcp-server-notes.log", text.encode("latin-1"))
    assert made.rules() == []


def test_only_the_end_of_a_log_is_read(made):
    with made.write(f"{LOGS}/mcp.log", attempt("maps", REFUSED)).open("r+b") as log:
        log.seek(1000 * TAIL_BYTES)
        log.write(b"\n" + attempt("notes", REFUSED).encode())
    assert [found["server"] for found in made.findings()] == ["notes"]


def test_an_editors_other_errors_are_not_a_servers(made):
    made.write("~/.config/zed/settings.json", config("zed", notes={**LOCAL, "args": []}))
    made.write("~/Library/Logs/Zed/Zed.log", "2026-01-05T09:00:00Z ERROR [lsp] notes: spawn gopls ENOENT\n")
    assert made.rules() == []
