import json

import pytest

from support.configs import config, entries

KEY = "plum-otter-41"
TIDES = {"command": "npx", "args": ["-y", "tides-mcp@2.0.0"]}


@pytest.fixture
def sync(run, tmp_path):
    """Runs the command in a project that lies beside an empty home."""
    (tmp_path / "home").mkdir()
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path / "home"))
    moved = dict.fromkeys(("CODEX_HOME", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR"), "")
    return lambda *arguments: run("sync", *arguments, **home, **moved)


def test_the_plan_changes_nothing_and_a_second_write_has_nothing_to_do(sync, write, tmp_path):
    write(".mcp.json", config(tides=TIDES))
    old = write(".cursor/mcp.json", config(sea={**TIDES, "args": ["-y", "tides-mcp@1.0.0"]}))
    arguments, text = (".mcp.json", "--to", "cursor", ".vscode/mcp.json"), old.read_text()
    code, plan, _said = sync(*arguments)
    assert (code, old.read_text()) == (0, text)
    assert "tides (there: sea): updated" in plan
    assert "tides: added" in plan
    assert sync(*arguments, "--check")[0] == 1
    assert "mcpconf undo" in sync(*arguments, "--write")[2]
    assert entries(old.read_text()) == {"sea": TIDES}
    assert list(json.loads((tmp_path / ".vscode/mcp.json").read_text())["servers"]) == ["tides"]
    files = sorted(tmp_path.rglob("*"))
    assert sync(*arguments, "--check")[0] == 0
    assert "nothing to change" in sync(*arguments, "--write")[2]
    assert sorted(tmp_path.rglob("*")) == files


def test_a_project_s_servers_go_into_a_user_s_file_only_when_asked(sync, write, tmp_path):
    write(".mcp.json", config(tides=TIDES))
    arguments = (".mcp.json", "--to", ".cursor/mcp.json", "~/.codex/config.toml", "--write")
    code, _plan, said = sync(*arguments)
    assert (code, "--allow-user-files" in said, (tmp_path / ".cursor").exists()) == (1, True, False)
    assert sync(*arguments, "--allow-user-files")[0] == 0
    assert entries((tmp_path / "home/.codex/config.toml").read_text(), "codex") == {"tides": TIDES}


def test_a_user_s_key_goes_to_their_other_apps_and_into_a_project_only_when_asked(sync, write, tmp_path):
    write("home/.cursor/mcp.json", config(tides={**TIDES, "args": [*TIDES["args"], "--api-key", KEY]}))
    code, plan, said = sync("~/.cursor/mcp.json", "--to", "codex", ".codex/config.toml", "--write")
    assert (code, "--allow-keys" in plan, KEY in plan + said) == (1, True, False)
    assert KEY in (tmp_path / "home/.codex/config.toml").read_text()
    assert not (tmp_path / ".codex").exists()
    assert sync("~/.cursor/mcp.json", "--to", ".codex/config.toml", "--write", "--allow-keys")[0] == 0
    assert KEY in (tmp_path / ".codex/config.toml").read_text()


@pytest.mark.parametrize(
    ("source", "target", "code", "said"),
    [
        (config(tides=TIDES), "curser", 2, "neither a file nor an id"),
        (config(tides=TIDES), ".mcp.json", 2, "the only target"),
        (config(), "cursor", 1, "no server"),
        ('{"mcpServers": {"a": {"command": "x"},}}', "cursor", 1, "Repair it first"),
    ],
)
def test_a_refusal_says_why(sync, write, source, target, code, said):
    write(".mcp.json", source)
    result = sync(".mcp.json", "--to", target, "--prune", "--write")
    assert (result[0], said in result[2]) == (code, True)
