"""What is called a likely secret, what is not, and what the redacted copy keeps."""

import random

import pytest

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.report.redaction import bug_report
from support.configs import LOCAL, URL, check_entry, config, entries, rules
from support.planting import COMMENTS, PLACES, launch, run_of, token

GENERATOR = random.Random(0)
HEX = GENERATOR.randbytes(32).hex()
PASSWORD = "plum-otter-41"
# Nothing but its look can tell a secret from a setting there.
UNNAMED = {name for name, (signs, _) in PLACES.items() if not signs or "any name" in name}


def warns(entry):
    return "likely-secret" in rules(check_entry(entry))


@pytest.mark.parametrize("place", PLACES)
def test_a_token_is_warned_of_wherever_it_stands(place):
    assert warns(PLACES[place][1](token(random.Random(place))))


@pytest.mark.parametrize("place", [place for place in PLACES if place not in UNNAMED])
def test_a_short_password_is_warned_of_where_something_names_it(place):
    assert warns(PLACES[place][1](PASSWORD))


@pytest.mark.parametrize("place", COMMENTS)
def test_a_token_in_a_comment_is_reported(place):
    text = f"// {COMMENTS[place][1].format(token(random.Random(place)))}\n" + config("vscode", notes=LOCAL)
    assert "likely-secret" in rules(mcpconf.check(text), "warning", "note")


@pytest.mark.parametrize("value", [HEX, run_of(GENERATOR, 40)], ids=["hex", "letters and digits"])
def test_a_bare_random_run_may_be_a_secret(value):
    assert warns(launch(value))


@pytest.mark.parametrize(
    "value",
    [
        "${API_KEY}",
        "${env:API_KEY}",
        "${input:key}",
        "{env:API_KEY}",
        "%API_KEY%",
        "YOUR_API_KEY",
        "<token>",
        "",
        "...",
    ],
)
def test_a_reference_or_a_placeholder_is_no_secret(value):
    assert not warns({**LOCAL, "env": {"API_KEY": value}})
    assert not warns({"url": URL, "headers": {"Authorization": f"Bearer {value}"}})


@pytest.mark.parametrize(
    "argument",
    [
        f"example/notes@sha256:{HEX}",
        f"git+https://github.com/example/notes@{HEX[:40]}",
        "@modelcontextprotocol/server-sequential-thinking",
        "--token-file=/run/secrets/notes",
        "--max-tokens=4096",
        "my-mcp-server-7c1e4b9a",
    ],
    ids=["digest", "commit", "package", "file", "count", "numbered name"],
)
def test_an_ordinary_argument_is_no_secret_and_stays_in_the_copy(argument):
    assert not warns(launch(argument))
    assert argument in mcpconf.redact(config(notes=launch(argument))).text


@pytest.mark.parametrize(
    ("client", "advice"),
    [("vscode", "${input:"), ("claude-code", "${"), ("codex", "env_vars"), ("claude-desktop", "no ")],
)
def test_the_advice_is_the_client_s_own(client, advice):
    findings = check_entry({**LOCAL, "env": {"DB_PASSWORD": PASSWORD}}, client).findings
    [finding] = [finding for finding in findings if finding["rule"] == "likely-secret"]
    assert advice in finding["help"]
    assert "rotate" in finding["message"]


def test_the_copy_masks_even_harmless_values_and_keeps_the_rest():
    def servers(value, user):
        return {
            "a": {**launch(f"C:\\Users\\{user}\\notes", f"/home/{user}/x"), "env": {"MODE": value, "KEY": "${KEY}"}},
            "b": {"url": f"{URL}?team={value}", "headers": {"Authorization": f"Bearer {value}"}},
        }

    copy = mcpconf.redact(config(**servers("demo", "someone")))
    assert entries(copy.text) == servers("REDACTED", "REDACTED")
    assert len(copy.masked) == 5
    assert "can miss things" in copy.notice


def test_a_credential_outside_the_servers_is_masked():
    assert PASSWORD not in mcpconf.redact(f'api_key = "{PASSWORD}"\n' + config("codex", notes=LOCAL)).text


def test_a_config_cannot_break_out_of_the_bug_report_s_fence():
    report = bug_report(analyse(config(notes=LOCAL) + "````\n# Heading\n", Settings(os="linux")), "en")
    before, inside, _after = report.split("`````", 2)
    assert "Linux" in before
    assert "````\n# REDACTED" in inside
