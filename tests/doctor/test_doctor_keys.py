import pytest

from support.configs import LOCAL, URL, config

KEY, OTHER = "plum-otter-41", "fig-heron-77"
CURSOR = "~/.cursor/mcp.json"


def holding(value, client="generic"):
    return config(client, notes={**LOCAL, "env": {"DB_PASSWORD": value}})


@pytest.fixture
def made(computer):
    made = computer()
    made.install("/usr/bin/notes-server")
    return made


def test_the_same_key_is_told_across_formats_and_backups_and_never_shown(made):
    made.variables["NOTES_TOKEN"] = "yam-stoat-93"
    made.write(CURSOR, holding(KEY))
    made.write(f"{CURSOR}.bak", holding(KEY).replace("p", "\\u0070") + ",")
    made.write("~/.codex/config.toml", config("codex", db={**LOCAL, "args": [f"postgres://ada:{KEY}@localhost/db"]}))
    made.write(".mcp.json", config(notes={"type": "http", "url": URL, "headers": {"X-Key": "${NOTES_TOKEN}"}}))
    made.write(".mcpconf-backups/.mcp.json.bak1", holding(KEY))
    made.write("~/.kiro/settings/mcp.json", holding(OTHER))
    assert sorted(map(len, made.doctor()["keys"])) == [1, 4]
    assert "the same in 2 files" in made.run("doctor")[1]
    for flags in (["--verbose"], ["--format", "json"], ["--format", "sarif"]):
        out = made.run("doctor", *flags)[1]
        assert not [value for value in (KEY, OTHER, "yam-stoat-93") if value in out]


def test_one_file_is_one_place_whoever_reads_it_by_whichever_name(made):
    made.write("~/.claude.json", "{}")
    made.write("~/.copilot/config.json", "{}")
    shared = made.write(".mcp.json", holding(KEY))
    made.local(".cursor").mkdir()
    made.local(".cursor/mcp.json").symlink_to(shared)
    assert (len(made.statuses()), [len(places) for places in made.doctor()["keys"]]) == (3, [1])


def test_a_backup_is_judged_only_for_its_keys(made):
    made.write(".git/HEAD", "")
    made.write(".cursor/mcp.json", config(notes=LOCAL))
    made.write(".cursor/mcp.json.bak1", "{")
    made.write(".cursor/mcp.json.baker", holding(KEY))
    assert made.rules() == []
    for path, is_exposed in ((".cursor/mcp.json.bak", True), (".cursor/.mcpconf-backups/mcp.json.bak", False)):
        backup = made.write(path, holding(KEY))
        [found] = (one for one in made.findings() if one["rule"] == "secret-in-backup")
        assert ("easily committed" in found["message"]) == is_exposed
        backup.unlink()


@pytest.mark.parametrize(
    ("system", "value", "file", "folder", "is_open"),
    [
        ("linux", KEY, 0o644, 0o755, True),
        ("macos", KEY, 0o640, 0o755, True),
        ("linux", KEY, 0o600, 0o755, False),
        ("linux", KEY, 0o644, 0o700, False),
        ("linux", "${env:DB_PASSWORD}", 0o644, 0o755, False),
        ("windows", KEY, 0o644, 0o755, False),
    ],
)
def test_whether_others_can_read_it(computer, system, value, file, folder, is_open):
    made = computer(system)
    made.write(CURSOR, holding(value), file).parent.chmod(folder)
    assert ("secret-open-to-others" in made.rules()) == is_open


def test_an_ignored_key_is_not_listed(made):
    made.write(CURSOR, holding(KEY))
    assert made.doctor("--ignore", "likely-secret")["keys"] == []


@pytest.mark.parametrize(
    "path",
    [
        *("~/.claude.json.backup", "~/.claude/backups/.claude.json.backup.1767000000", f"{CURSOR}~", f"{CURSOR}.old"),
        *(f"{CURSOR}.save.1", "~/.cursor/mcp copy 2.json", "~/.cursor/mcp - Copy.json", "~/.cursor/mcp.backup.json"),
    ],
)
def test_a_key_in_an_apps_or_an_editors_copy(made, path):
    for own in (CURSOR, "~/.claude.json"):
        made.write(own, config(notes=LOCAL))
    made.write(path, holding(KEY))
    assert made.rules() == ["secret-in-backup", "likely-secret"]
