"""What a redacted copy keeps. `test_planted.py` shows that it keeps nothing else."""

import json
import tracemalloc

import pytest

import mcpconf
from support.configs import LOCAL, config, entries


def shown(entry):
    return entries(mcpconf.redact(config(a=entry)).text)["a"]


@pytest.mark.parametrize(
    "line",
    [
        "npx -y @example/notes@1.4.2 --transport stdio --port 8080 ~/data ${TOKEN YOUR_API_KEY <your-token>",
        "uvx --from git+https://github.com/example/notes@v1.2 notes serve --python 3.12",
        "docker run -i --rm -e API_KEY -p 8080:80 -v /srv/notes:/data:ro ghcr.io/example/notes:1.4",
        "cmd /c npx mcp-remote https://mcp.example.com:8443/v1/sse --header Authorization:${AUTH}",
        "python -m notes.server ./config.toml ${workspaceFolder}/src C:\\Tools\\notes.exe /path/to/x",
    ],
)
def test_a_usual_command_line_stays_whole(line):
    program, *arguments = line.split()
    assert shown({"command": program, "args": arguments}) == {"command": program, "args": arguments}


@pytest.mark.parametrize(
    ("value", "masked"),
    [
        ("${BASE}/mcp?apikey=plum", "${BASE}/mcp?apikey=REDACTED"),
        ("scott/plum@db", "REDACTED"),
        ("postgres://app:pl/um@db.example.com:5432/notes", "postgres://REDACTED:REDACTED@db.example.com:5432/REDACTED"),
        ("https://example.com/plum/sse", "https://example.com/REDACTED/sse"),
        ("/Users/someone/My Notes/index.js", "/Users/REDACTED/My Notes/index.js"),
        ("--login=plum", "--login=REDACTED"),
        ("${MODE:-plum}", "${MODE:-REDACTED}"),
        ("$UPER_S3CRET", "$REDACTED"),
        ("<plum41>", "<REDACTED>"),
        (" plum ", " REDACTED "),
    ],
)
def test_an_argument(value, masked):
    assert shown({**LOCAL, "args": [value]})["args"] == [masked]


def test_no_name_or_root_key_turns_masking_off():
    listed = mcpconf.redact(config("continue", a={**LOCAL, "env": {"A": "plum"}})).text
    assert entries(listed, "continue") == {"a": {**LOCAL, "env": {"A": "REDACTED"}}}
    assert "plum" not in mcpconf.redact(json.dumps({"mcpServerz": {"db-mcp": {**LOCAL, "env": {"A": "plum"}}}})).text


def test_comments_and_other_settings_are_masked():
    text = '{"account": {"email": "a@example.com", "pin": 1234, "on": true}, // plum\n"mcpServers": {}}'
    expected = '{"account": {"email": "REDACTED", "pin": 0, "on": true}, // REDACTED\n"mcpServers": {}}'
    assert mcpconf.redact(text).text == expected


def test_utf_16_with_no_mark_shows_nothing():
    text = "\0".join(config(a={**LOCAL, "env": {"A": "zq"}}))
    assert "z" not in mcpconf.redact(text).text


def test_a_long_list_of_logins_takes_linear_memory():
    def peak(count):
        text = config(a={**LOCAL, "args": [",".join(f"pg://u:plum{number}@h/d" for number in range(count))]})
        tracemalloc.start()
        mcpconf.check(text, client="claude-code")
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(2000) < 13 * peak(200)


@pytest.mark.parametrize(
    "user", [r"pl\u0075m\u006ftter", r"\u0070l\u0075motter", r"plum\U0000006ftter", r"plum\x6ftter"]
)
def test_an_escape_does_not_end_a_user_s_name_in_a_string_that_lost_its_quote(user):
    text = f'[mcp_servers.notes]\ncommand = "npx"\nargs = ["-y", /home/{user}/notes", "-v"]\n'
    assert "tter" not in mcpconf.redact(text, filename="config.toml").text


@pytest.mark.parametrize(("first", "shown"), [("plumOtter41", "REDACTED"), ("notes", "notes"), ("NAS", "NAS")])
def test_a_login_that_was_cut_off_is_not_taken_for_a_host(first, shown):
    text = '{"mcpServers": {"notes": {"url": "https://%s/mcp'
    assert mcpconf.redact(text % first).text == text % shown
