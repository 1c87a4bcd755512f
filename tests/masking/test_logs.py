"""The redacted copy of a log shows the error, and nothing that is not known to be harmless."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcpconf
from mcpconf.diagnosis.causes import CAUSES
from support.planting import IN_WORD, Planted, any_secret

FRAME = "2026-12-30T10:00:01.120Z [tides] [error] "


def copy_of(line):
    return mcpconf.redact(FRAME + line).text.removeprefix(FRAME)


@pytest.mark.parametrize(
    "line",
    [
        "spawn uvx ENOENT",
        "spawn tides-mcp ENOENT",
        "ModuleNotFoundError: No module named 'tidelib'",
        '{"jsonrpc":"2.0","id":4,"error":{"code":-32601,"message":"Method not found: resources/list"}}',
        "connect ECONNREFUSED 127.0.0.1:8080",
        "npm error 404 Not Found - GET https://registry.npmjs.org/",
        "TIDES_API_KEY is not set. Request timed out after 60000 ms",
        "\x1b[31mInvalid token: not set\x1b[0m",
    ],
)
def test_an_ordinary_error_stays_whole(line):
    assert copy_of(line) == line


@pytest.mark.parametrize(
    ("line", "masked"),
    [
        ("/bin/sh: Wintersun2026: command not found", "/bin/sh: REDACTED: command not found"),
        ("Cannot open /Users/Ada Byron/notes.db", "Cannot open /Users/REDACTED/notes.db"),
        (r"Cannot open C:\Users\ada\notes.db", r"Cannot open C:\Users\REDACTED\notes.db"),
        ("Cannot POST /mcp/hunter2secret/sse", "Cannot POST /mcp/REDACTED/sse"),
        ("DIR=/srv/hunter2", "DIR=REDACTED"),
        ('Calling tool with args: {"path":"/srv/hr.xlsx","n":120}', "Calling tool with args: REDACTED"),
        ("Login failed for support@example.com", "Login failed for REDACTED"),
        ("Run with --password connection", "Run with --password REDACTED"),
        ("env: { DB_NAME: 'private', DB_MODE: 'readonly' }", "env: { DB_NAME: 'REDACTED', DB_MODE: 'readonly' }"),
        ("DB_PASSWORD=connection-refused", "DB_PASSWORD=REDACTED"),
        ('{"token": "open the file"}', '{"token": "REDACTED"}'),
        ("Your auth code 481516 is invalid", "Your auth code REDACTED is invalid"),
        ("GET https://plum.ngrok.app/mcp?k=open failed", "GET https://REDACTED.ngrok.app/mcp?k=REDACTED failed"),
        ('{"result":{"content":[{"text":"we will terminate you"}]}}', '{"result":{"content":REDACTED'),
    ],
)
def test_what_is_the_user_s_own_goes(line, masked):
    assert copy_of(line) == masked


@pytest.mark.parametrize("cause", CAUSES, ids=lambda cause: cause.id)
def test_the_copy_is_diagnosed_as_the_log_is(cause):
    """Where this fails for a new wording, add its words to `masking/log_words.py`."""

    def diagnosed(text):
        return mcpconf.diagnose(text).to_dict()["causes"][0]["cause"]

    log = "\n".join(FRAME + line for line in cause.wordings[0].example.splitlines())
    copy = mcpconf.redact(log).text
    assert diagnosed(copy) == diagnosed(log), copy


PLACES = [
    "Error: {} was refused",
    "Using command: npx -y tides --login {} --verbose",
    "Authorization: Bearer {}",
    "connect to postgres://app:{}@db.example.com/notes failed",
    "GET https://example.com/{}/mcp?k={} failed",
    "env: {{ GREETING: '{}' }}",
    "sh: {}: command not found",
    "at /home/{}/index.js:1:2",
]


@given(st.integers(0, 2**32), st.sampled_from(PLACES), st.booleans())
def test_no_planted_secret_is_left(seed, place, as_json):
    secret = any_secret(random.Random(seed), "!%*+_" if "/home/" in place else IN_WORD)
    line = place.format(secret, secret)
    log = f"{FRAME}{json.dumps({'message': line}) if as_json else line}\r\n{FRAME}Server disconnected.\n"
    copy = mcpconf.redact(log).text
    assert Planted(log, "", place, secret).leaked_in(copy) == [], copy
    assert copy.endswith(f"\r\n{FRAME}Server disconnected.\n")
