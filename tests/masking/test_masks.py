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

    peak(1)  # What is loaded on first use does not count.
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


@pytest.mark.parametrize(
    ("value", "masked"),
    [
        ("winter@2026.1", "REDACTED"),
        ("~/Cloud/Drive-ada@example.com/My Drive", "~/Cloud/REDACTED/My Drive"),
        ("~/.config/logins/ada%40example.co.uk/a.json", "~/.config/logins/REDACTED/a.json"),
        ("/opt/.pnpm/notes@1.4.2/index.js", "/opt/.pnpm/notes@1.4.2/index.js"),
        ("/run/media/ada/disk", "/run/media/REDACTED/disk"),
        ("/etc/profiles/per-user/ada/bin/npx", "/etc/profiles/per-user/REDACTED/bin/npx"),
        ("/home/CORP/ada/a", "/home/REDACTED/REDACTED/a"),
        ("/Users/ada/backup-ada/adapter", "/Users/REDACTED/REDACTED/adapter"),
        ("https://lemon-river.trycloudflare.com/mcp", "https://REDACTED.trycloudflare.com/mcp"),
        ("https://plum.m.pipedream.net", "https://REDACTED.pipedream.net"),
        ("https://plum-mcp.ngrok-free.app:8443", "https://REDACTED.ngrok-free.app:8443"),
        ("https://mcp.eu-west-1.acme.co.uk/mpc", "https://mcp.eu-west-1.acme.co.uk/mpc"),
        ("https://your-domain.atlassian.net", "https://your-domain.atlassian.net"),
        ("http://adas-laptop.local:3000", "http://REDACTED.local:3000"),
        ("http://host.docker.internal:3000", "http://host.docker.internal:3000"),
        ("http://1.2.3.4:3000/sse", "http://REDACTED:3000/sse"),
        ("http://192.168.1.4:3000/sse", "http://192.168.1.4:3000/sse"),
        ("${project-ref}", "${project-ref}"),
        ("${Summer2024}", "${REDACTED}"),
        ("--transport=stdoi", "--transport=stdoi"),
    ],
)
def test_what_is_personal_goes_and_what_is_the_fault_stays(value, masked):
    assert shown({**LOCAL, "args": [value]})["args"] == [masked]


@pytest.mark.parametrize("form", ["${%s}", "{{%s}}", "${env:%s}", "${ %s }", "${%s:-}"])
@pytest.mark.parametrize(
    ("name", "masked"),
    [
        *((name, "REDACTED") for name in ("Summer2024", "SUMMER2024", "SUMMER_2024", "summer", "Wint3r2026x")),
        *((name, name) for name in ("DB_PASSWORD", "S3_KEY_2", "token", "apiKey", "NOTES_DB", "APIKEY")),
    ],
)
def test_a_reference_under_a_password_s_name_must_plainly_be_one(form, name, masked):
    assert shown({**LOCAL, "env": {"DB_PASSWORD": form % name}})["env"] == {"DB_PASSWORD": form % masked}


@pytest.mark.parametrize(
    ("value", "is_kept"),
    [
        *(
            (value, True)
            for value in ("REPLACE_WITH_TIDES_API_KEY", "sk-your-key-here", "ghp_xxxxxxxx", "your key here")
        ),
        *((value, False) for value in ("your_api_key_plumotter", "plumotter-your-key", "REPLACE_WITH_Wint3r_KEY")),
    ],
)
def test_a_placeholder_is_masked_whole_or_not_at_all(value, is_kept):
    assert shown({**LOCAL, "env": {"API_KEY": value}})["env"] == {"API_KEY": value if is_kept else "REDACTED"}


@pytest.mark.parametrize(
    "entry",
    [
        {"command": "uv", "args": ["run", "--locked", "--dev", "tides"], "cwd": "core"},
        {"command": "nix", "args": ["run", "nixpkgs#tides"]},
        {"command": "npx", "args": ["-y,", "tides@1.0.0,", "/srv/tides,"]},
        {"command": "pnpm", "args": ["dev", "mcp"]},
        {"command": "npm", "args": ["run", "--silent", "start:tides"]},
        {"command": "cargo", "args": ["run", "--release", "--bin", "tides"]},
        {"type": "htpp", "url": "htps://example.com/mpc", "headers": {"Authorization": "Baerer ${API_KEY}"}},
    ],
)
def test_what_is_started_and_a_mistyped_keyword_stay(entry):
    assert shown(entry) == entry
