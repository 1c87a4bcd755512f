"""Aliases, versions and backups in what `doctor` prints, and its copy for a ticket."""

import json

import pytest

from support.configs import URL, config

CURSOR, KIRO = "~/.cursor/mcp.json", "~/.kiro/settings/mcp.json"
KEY = "plum-otter-41"


def npx(package, **more):
    return {"command": "npx", "args": ["-y", package], **more}


@pytest.fixture
def made(computer):
    made = computer()
    made.install("/usr/bin/npx", "/usr/bin/node")
    return made


@pytest.mark.parametrize(
    ("cursor", "kiro", "rows"),
    [
        ({"github": npx("hub")}, {"GitHub": npx("hub")}, {"github"}),
        ({"code": npx("hub@1.0.0")}, {"github": npx("hub@2.0.0")}, {"code"}),
        ({"a": {"url": URL}}, {"b": {"url": "https://example.com/sse"}}, {"a"}),
        ({"a": {"url": "http://localhost:1/mcp"}}, {"b": {"url": "http://localhost:2/mcp"}}, {"a", "b"}),
        ({"github": npx("hub")}, {"GitHub": npx("other")}, {"github", "GitHub"}),
        ({"prod": npx("db"), "test": npx("db")}, {"Test": npx("db"), "x": npx("db")}, {"prod", "test", "x"}),
        (
            {"jira": {"url": "https://example.com/jira/mcp"}},
            {"chat": {"url": "https://example.com/c/mcp"}},
            {"jira", "chat"},
        ),
        ({"prod": npx("db", env={"DSN": "pg://a"})}, {"test": npx("db", env={"DSN": "pg://b"})}, {"prod", "test"}),
        (
            {"files": {"command": "npx", "args": ["fs", "/a"]}},
            {"files-mcp": {"command": "npx", "args": ["fs", "/b"]}},
            {"files"},
        ),
        ({"a": {"command": "node"}}, {"b": {"command": "node"}}, {"a", "b"}),
    ],
)
def test_one_row_for_each_server(made, cursor, kiro, rows):
    made.write(CURSOR, config(**cursor))
    made.write(KIRO, config(**kiro))
    assert {server["listed_as"] for server in made.doctor()["servers"]} == rows


def test_aliases_and_versions_are_told(made):
    made.write(CURSOR, config(github=npx("hub@1.0.0"), same=npx("maps")))
    made.write(KIRO, config(GitHub=npx("hub@2.0.0"), same=npx("maps@latest")))
    lines = made.run("doctor")[1].splitlines()
    assert lines[1].split() == ["github", "loads", "loads"]
    assert [line for line in lines if " is also " in line or "versions" in line] == [
        "github is also called GitHub (Kiro).",
        "github has different versions: 1.0.0 (Cursor), 2.0.0 (Kiro).",
    ]
    assert [made.doctor()["servers"][0]["origin"][key] for key in ("name", "version")] == ["hub", "1.0.0"]


def test_backups_are_counted_and_not_listed(made):
    made.write(CURSOR, config(notes=npx("notes", env={"DB_PASSWORD": KEY})))
    for number in range(1, 13):
        env = {"DB_PASSWORD": KEY, "OLD_PASSWORD": f"fig-heron-{number}7"}
        made.write(f"{CURSOR}.bak{number}", config(notes=npx("notes", env=env)), 0o644)
    out = made.run("doctor")[1]
    assert (out.count(".bak"), out.count("11 more backups"), "12 keys are only in backups" in out) == (2, 2, True)
    assert f"{CURSOR}.bak12" in made.run("doctor", "--verbose")[1]


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_the_copy_for_a_ticket_names_no_key_account_or_project(computer, system):
    made = computer(system)
    made.folder = "~/merger"
    made.local(".").mkdir()
    entry = {"command": "node", "args": [str(made.machine.expand("~/tools/gone.js"))], "env": {"PIN": 73914, "A": KEY}}
    projects = {str(made.machine.expand("~/lawsuit")): {"mcpServers": {"maps": npx("maps")}}}
    state = {"mcpServers": {"notes": entry}, "projects": projects, "oauthAccount": {"emailAddress": "a@example.com"}}
    made.write("~/.claude.json", json.dumps(state))
    _code, out, err = made.run("doctor", "--bug-report")
    assert [word for word in (KEY, "73914", "ada", "merger", "lawsuit", "a@example") if word in out] == []
    assert ('notes: {"command": "node"' in out, "elsewhere" in out, "Read the copy" in err) == (True, True, True)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_copy_for_a_ticket_names_no_folder_that_a_server_runs_from(made, lang):
    paths = ("/home/ada/clients/megabank/s.js", "/home/ada/my secret deal/s.js", "/srv/lawsuit/s.js", "~/merger")
    entries = {f"s{index}": {"command": "node", "args": [path]} for index, path in enumerate(paths)}
    made.write("~/.claude.json", json.dumps({"mcpServers": entries, "projects": {"/srv/lawsuit": {}}}))
    out = made.run("doctor", "--bug-report", "--verbose", "--lang", lang)[1]
    assert [word for word in ("clients", "megabank", "secret deal", "deal", "lawsuit", "merger") if word in out] == []
    assert ('"~/REDACTED/s.js"' in out, "~/.claude.json" in out) == (True, True)
