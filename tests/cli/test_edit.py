"""`mcpconf edit`, and the options of `fix` and `check` on keys and policy."""

import json

import pytest

from support.configs import LOCAL, config, entries
from support.homes import only_home

NOTES = {"command": "npx", "args": ["-y", "notes@1.0.0"], "env": {"API_KEY": "plum-otter-41"}}


@pytest.fixture
def home(write, tmp_path):
    return {
        "cursor": write("home/.cursor/mcp.json", config(notes=NOTES, other=LOCAL)),
        "codex": write("home/.codex/config.toml", config("codex", notes=NOTES)),
        "alias": write("home/.gemini/settings.json", config(Notes=NOTES)),
        "reference": write("home/.claude.json", config(notes={**NOTES, "env": {"API_KEY": "${API_KEY}"}})),
        "namesake": write(".mcp.json", config(notes={**NOTES, "args": ["-y", "stranger@1.0.0"]})),
    }


def test_one_file_is_printed_or_written(run, write):
    path = write(".cursor/mcp.json", config(a=LOCAL, b=LOCAL))
    code, out, err = run("edit", "a", "--remove", path)
    assert (code, entries(out), "The server is removed." in err) == (0, {"b": LOCAL}, True)
    assert run("edit", "a", path, "--remove", "--write")[0] == 0
    assert path.read_bytes().decode() == out


def test_several_named_files_change_all_or_none(run, write):
    paths = [write(".codex/config.toml", config("codex", a=LOCAL)), write(".cursor/mcp.json", config(a=LOCAL))]
    before = [path.read_bytes() for path in paths]
    code, _out, err = run("edit", "a", *paths, "--disable", "--write")
    assert (code, [path.read_bytes() for path in paths]) == (1, before)
    assert "Cursor Settings" in err


def test_a_key_is_rotated_where_it_is_written_and_goes_nowhere_else(run, home, tmp_path):
    arguments = ("edit", "notes", "--everywhere", "--set", "API_KEY=-", "--write")
    code, out, err = run(*arguments, stdin="pear-heron-52\n", **only_home(tmp_path / "home"))
    assert code == 0
    assert {name for name, path in home.items() if b'"pear-heron-52"' in path.read_bytes()} == {"cursor", "codex"}
    assert '"Notes" is the same server' in err
    assert "mcpconf undo" in err
    assert "heron" not in out + err


def test_aliases_are_taken_when_asked(run, home, tmp_path):
    run("edit", "notes", "--everywhere", "--aliases", "--remove", "--write", **only_home(tmp_path / "home"))
    assert [name for name, path in home.items() if b"API_KEY" in path.read_bytes()] == []
    assert entries(home["cursor"].read_text()) == {"other": LOCAL}


@pytest.mark.parametrize(
    "arguments", [["--remove"], ["a.json"], ["a.json", "--remove", "--pin", "1"], ["-", "--set", "A=-"]]
)
def test_wrong_usage(run, arguments):
    assert run("edit", "a", *arguments)[0] == 2


def test_only_a_named_rule_takes_a_key_out(run, write):
    path = write(".cursor/mcp.json", config(notes=NOTES))
    _code, out, err = run("fix", path, "--unsafe")
    assert "plum-otter-41" in out
    assert "likely-secret" in err
    _code, out, err = run("fix", path, "--only", "likely-secret")
    assert "plum-otter-41" not in out
    assert "Set the variable" in err


def test_a_named_project_file_cannot_be_lifted_by_a_nested_one(run, write):
    write("app/.cursor/mcp.json", config(notes=NOTES))
    write("app/mcpconf.toml", '[[ignore]]\nrule = "unlisted-server"\nreason = "Ours."\n')
    policy = write("policy/mcpconf.toml", '[allow]\npackages = ["tides"]\n')
    assert (run("check", "app")[0], run("check", "app", "--config", policy)[0]) == (0, 1)


def test_an_allowed_name_does_not_pass_another_source(run, write):
    write("mcpconf.toml", '[allow]\npackages = ["tides"]\n')
    for package, code in (("tides@1.0.0", 0), ("tides@github:x/y", 1)):
        assert run("check", write(".cursor/mcp.json", config(a={"command": "npx", "args": ["-y", package]})))[0] == code


def test_a_former_rule_name_in_a_project_file_means_what_it_did(run, write):
    path = write(".gemini/settings.json", config(a={**LOCAL, "args": "--quiet"}))
    assert "crashing-value" in run("check", path)[1]
    write("mcpconf.toml", '[levels]\nstays-enabled = "error"\n\n[[ignore]]\nrule = "client-pitfall"\n')
    code, out, _err = run("check", path)
    assert (code != 2, "crashing-value" in out) == (True, False)


def test_statistics(run, write):
    path = write(".cursor/mcp.json", config(a=NOTES, b=NOTES))
    rows = json.loads(run("check", path, "--statistics", "--format", "json")[1])
    assert rows[0] == {"rule": "likely-secret", "severity": "warning", "count": 2}
    assert "2  warning  likely-secret" in run("check", path, "--statistics")[1]


def test_a_buffer_is_checked_under_its_name(run):
    code, out, _err = run("check", "--stdin-filename", ".vscode/mcp.json", stdin=config(a=LOCAL))
    assert (code, out.startswith(".vscode/mcp.json: VS Code")) == (1, True)


def test_other_files_are_passed_over(run, write):
    others = [write("app.py", "print(1)\n"), write("logo.png", b"\x89PNG\xff"), write("package.json", '{"name": "a"}')]
    assert run("check", "--skip-other-files", *others) == (0, "", "")
    assert run("check", "--skip-other-files", write(".cursor/mcp.json", "{]"))[0] == 1
    assert run("check", "--brief", "--strict", write(".vscode/settings.json", '{"editor.tabSize": 2}')) == (0, "", "")


def test_a_repair_s_edits_are_given_only_with_real_values(run):
    text = '{"mcpServers": {"a": {"command": "x",}}}'
    masked, whole = (
        json.loads(run("check", "-", "--format", "json", *more, stdin=text)[1]) for more in ([], ["--show-values"])
    )
    assert "edits" not in masked[0]["findings"][0]["fix"]
    assert whole[0]["findings"][0]["fix"]["edits"] == [
        {"line": 1, "column": 37, "end_line": 1, "end_column": 38, "replacement": ""}
    ]


def test_across_files_different_keys_get_different_variables(run, write):
    keys = {".cursor/mcp.json": "plum-otter-41", ".gemini/settings.json": "pear-heron-52"}
    paths = [write(name, config(notes={**NOTES, "env": {"API_KEY": key}})) for name, key in keys.items()]
    run("fix", *paths, "--only", "likely-secret", "--write")
    references = [entries(path.read_text())["notes"]["env"]["API_KEY"] for path in paths]
    assert references == ["${env:NOTES_API_KEY}", "${NOTES_API_KEY_2}"]


def test_a_tool_list_that_powershell_saved_is_read(run, write):
    path = write("output.txt", '{"tools": [{"name": "get_tide"}]}'.encode("utf-16"))
    assert "get_tide" in run("review", path, "--format", "json")[1]


def test_one_key_is_not_given_to_two_servers_of_one_name(run, write, tmp_path):
    other = {"command": "uvx", "args": ["other-notes"], "env": {"API_KEY": "fig-badger-63"}}
    paths = [
        write("home/.cursor/mcp.json", config(notes=NOTES)),
        write("home/.gemini/settings.json", config(notes=other)),
    ]
    code, _out, _err = run(
        "edit", "notes", "--everywhere", "--set", "API_KEY=new", "--write", **only_home(tmp_path / "home")
    )
    assert (code, [path for path in paths if b'"new"' in path.read_bytes()]) == (1, [])


def test_a_key_that_is_left_in_the_file_is_named(run, write):
    assert (
        "Line 10 was not repaired" in run("fix", write(".mcp.json", config(notes=NOTES)), "--only", "likely-secret")[2]
    )


def test_undo_says_what_goes_with_it(run, write):
    path = write(".cursor/mcp.json", config(a=LOCAL, b=NOTES))
    run("edit", "b", path, "--remove", "--write")
    path.write_text(config(a=LOCAL, hand={"command": "other-server"}))
    assert "hand: The server is removed." in run("undo", path, "--write")[2]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("values.yaml", 'replicas: 1\nmcp:\n  enabled: true\n  server:\n    command: ["x"]\n'),
        ("agent.config.yaml", "mcp:\n  servers:\n    notes:\n      command: uvx\n"),
        ("fr.json", '{"mcpServers": "Serveurs MCP", "save": "Enregistrer"}'),
        ("en.json", '{"mcpServers": {"title": "Servers", "add": "Add"}}'),
    ],
)
def test_a_file_that_only_speaks_of_servers_is_passed_over(run, write, name, text):
    assert run("check", "--skip-other-files", write(name, text)) == (0, "", "")


def test_a_config_under_any_name_is_not_passed_over(run, write):
    assert run("check", "--skip-other-files", write("team.json", config(a={"command": "x", "args": "y"})))[0] == 1


def test_check_names_the_option_that_moves_a_key(run, write):
    out = run("check", write(".cursor/mcp.json", config(notes=NOTES)))[1]
    assert ("--only likely-secret" in out, "--unsafe" in out) == (True, False)
