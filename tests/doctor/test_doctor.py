"""Which files `doctor` finds, what it makes of them together, and how it says so."""

import json
import os

import pytest

from mcpconf.clients import named_clients
from mcpconf.clients.model import SYSTEMS
from mcpconf.syntax import dump
from support.configs import LOCAL, URL, config, sound_entry

DESKTOP = "~/.config/Claude/claude_desktop_config.json"
PACKAGED = r"%LOCALAPPDATA%\Packages\Claude_pzs8sxrjxfjjc\LocalCache\Roaming\Claude\claude_desktop_config.json"


def with_program(computer, system="linux"):
    made = computer(system)
    made.install(r"C:\Windows\System32\notes-server.exe" if system == "windows" else "/usr/bin/notes-server")
    return made


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_apps_usual_file_is_found(computer, system):
    made = with_program(computer, system)
    made.write("~/.claude/settings.json", "{}")
    places = {client: client.files[0].locations for client in named_clients()}
    paths = {client: [one.paths.get(system) for one in own if not one.is_borrowed] for client, own in places.items()}
    clients = {client: own[0] for client, own in paths.items() if own and own[0]}
    for client, path in clients.items():
        made.write(path, config(client.id, **{client.id: sound_entry(client.id)}))
    for client in named_clients():
        made.trust(client.id)
    loading = {(name, client) for name, client, status in made.statuses() if status == "loads"}
    assert loading >= {(client.id, client.id) for client in clients}
    assert made.rules() == []
    assert max(map(len, made.run("doctor")[1].splitlines())) <= 100


@pytest.mark.parametrize(
    ("client", "variable", "path"),
    [
        ("codex", "CODEX_HOME", "config.toml"),
        ("claude-code", "CLAUDE_CONFIG_DIR", ".claude.json"),
        ("gemini-cli", "GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("vscode", "XDG_CONFIG_HOME", "Code/User/mcp.json"),
        ("cline", "CLINE_DATA_DIR", "settings/cline_mcp_settings.json"),
        ("opencode", "OPENCODE_CONFIG_DIR", "opencode.json"),
    ],
)
def test_a_variable_moves_a_file(computer, client, variable, path):
    made = with_program(computer)
    made.variables[variable] = "/data/100%"
    made.write(f"/data/100%/{path}", config(client, notes=sound_entry(client)))
    if client != "codex":
        made.trust(client)
    assert (made.statuses(), made.rules()) == ([("notes", client, "loads")], [])


def test_the_file_that_a_variable_left_behind_is_not_read(computer):
    made = with_program(computer)
    made.variables["CODEX_HOME"] = "/data"
    made.write("~/.codex/config.toml", config("codex", notes=LOCAL))
    [found] = made.findings()
    assert made.statuses() == [("notes", "codex", "not-loaded")]
    assert ("CODEX_HOME" in found["message"], found["help"]) == (True, "Move its servers to /data/config.toml.")


def test_a_pointer_file_moves_lm_studios(computer):
    made = with_program(computer, "macos")
    made.write("~/.lmstudio-home-pointer", "/Volumes/models\n")
    made.write("/Volumes/models/mcp.json", config(notes=LOCAL))
    assert made.statuses() == [("notes", "lm-studio", "loads")]


def test_the_packaged_claude_desktop_takes_its_own_file(computer):
    made = with_program(computer, "windows")
    made.write(r"%APPDATA%\Claude\claude_desktop_config.json", config(notes=LOCAL, maps=LOCAL))
    assert {status for *_names, status in made.statuses()} == {"loads"}
    made.write(PACKAGED, config(notes=LOCAL))
    rows = [line.split(None, 1) for line in made.run("doctor")[1].splitlines()[2:4]]
    assert rows == [["maps", "won't load"], ["notes", "loads"]]
    assert made.findings()[0]["help"] == f"Move its servers to {PACKAGED}."


@pytest.mark.parametrize(
    ("path", "client", "rule", "advice"),
    [
        ("~/.claude/settings.json", "claude-code", "unread-file", "~/.claude.json"),
        (".claude/mcp.json", "claude-code", "unread-file", ".mcp.json"),
        ("~/Library/Application Support/Zed/settings.json", "zed", "unread-file", "~/.config/zed/settings.json"),
        ("~/.vscode/mcp.json", "vscode", "ignored-file", "Code/User/mcp.json"),
        (".copilot/mcp-config.json", "copilot-cli", "ignored-file", "~/.copilot/mcp-config.json"),
        ("~/claude_desktop_config.json", "claude-desktop", "ignored-file", "Application Support/Claude"),
        ("~/.cursor/mcp.json.txt", "cursor", "misnamed-file", '"mcp.json"'),
        ("mcp.json", "generic", "ignored-file", "mcpconf clients"),
    ],
)
def test_a_file_in_a_place_that_its_app_does_not_read(computer, path, client, rule, advice):
    made = computer("macos")
    made.write(path, config(client, notes=LOCAL))
    [found] = made.findings()
    assert (found["rule"], advice in found["help"]) == (rule, True)
    assert made.statuses() == [("notes", client, "not-loaded")] * (client != "generic")
    assert f"[{rule}]" in made.run("doctor")[1]


def test_other_settings_in_such_a_place_are_nobodys_fault(computer):
    made = computer()
    for path in ("~/.claude/settings.json", ".vscode/settings.json", "mcp.json"):
        made.write(path, '{"theme": "dark"}')
    code, out, _err = made.run("doctor", "--strict")
    assert (code, made.doctor()["files"]) == (0, [])
    assert out.startswith("No MCP server was found")


def test_a_shared_file_counts_only_for_the_apps_in_use(computer):
    made = with_program(computer)
    made.write(".mcp.json", config(notes=LOCAL))
    assert made.statuses() == [("notes", "claude-code", "waiting")]
    made.write("~/.config/Code/User/settings.json", "{}")
    assert made.statuses() == [("notes", "vscode", "loads")]
    made.write("~/.claude.json", "{}")
    assert [client for _name, client, _status in made.statuses()] == ["claude-code", "vscode"]


def test_the_project_is_found_from_a_folder_inside_it(computer):
    made = with_program(computer)
    made.write(".cursor/mcp.json", config(notes=LOCAL))
    made.write(".git/HEAD", "")
    made.folder = "~/work/src/deep"
    assert (made.doctor()["project"], made.statuses()) == ("/home/ada/work", [("notes", "cursor", "loads")])


def test_in_the_home_folder_no_file_overrides_itself(computer):
    made = with_program(computer)
    made.folder = "~"
    made.write("~/.cursor/mcp.json", config(notes=LOCAL))
    assert (made.statuses(), made.rules("warning", "note")) == ([("notes", "cursor", "loads")], [])


@pytest.mark.parametrize(("system", "key"), [("linux", "/home/ada/work"), ("windows", "c:/Users/ada/work")])
def test_claude_code_takes_this_projects_own_entry_and_no_other_projects(computer, system, key):
    made, gone = with_program(computer, system), {"command": "gone"}
    projects = {key: {"mcpServers": {"notes": LOCAL}}, "/other": {"mcpServers": {"maps": gone, "bad": {}}}}
    made.write("~/.claude.json", dump({"mcpServers": {"notes": gone}, "projects": projects}, "json"))
    made.write(".mcp.json", config(notes=gone))
    made.trust("claude-code")
    *found, maps, bad = made.doctor()["servers"]
    assert (maps["status"], bad["status"]) == ("elsewhere", "elsewhere")
    assert [(one["scope"], one["status"]) for one in found] == [
        ("local", "loads"),
        ("project", "overridden"),
        ("user", "overridden"),
    ]
    assert ({one["overridden_by"] for one in found[1:]}, made.rules()) == ({found[0]["path"]}, [])


def test_the_table_names_the_file_that_overrides(computer):
    made = with_program(computer)
    made.write("~/.cursor/mcp.json", config(notes={"command": "gone"}))
    made.write(".cursor/mcp.json", config(notes=LOCAL))
    made.write("~/.codex/config.toml", config("codex", notes={**LOCAL, "enabled": False}, maps={"command": "gone"}))
    lines = made.run("doctor")[1].splitlines()
    assert lines[:3] == ["Server  Codex        Cursor", "maps    won't start  -", "notes   off          loads*"]
    assert "* Cursor: notes in ~/.cursor/mcp.json, overridden by ./.cursor/mcp.json" in lines


def test_no_winner_is_named_where_none_is_known(computer):
    made = with_program(computer)
    made.write("~/.qwen/settings.json", config(notes=LOCAL))
    made.write(".qwen/settings.json", config(notes={"command": "gone"}))
    made.trust("qwen-code")
    assert [status for *_names, status in made.statuses()] == ["loads", "will-not-start"]
    assert made.run("doctor")[1].splitlines()[1] == "notes   unsure"
    assert "is not known" in made.findings("note")[0]["message"]


def test_an_entry_that_codex_completes_from_another_file_is_no_error(computer):
    made = with_program(computer)
    made.write("~/.codex/config.toml", config("codex", notes=LOCAL, maps={"command": "gone"}))
    made.write(".codex/config.toml", config("codex", notes={"enabled": False}, maps={"startup_timeout_sec": 30}))
    made.trust("codex")
    standing = [(name, status) for name, _client, status in made.statuses() if status != "overridden"]
    assert (standing, made.rules()) == ([("maps", "will-not-start"), ("notes", "off")], ["missing-program"])


def test_entries_that_do_not_merge_stop_all_of_codexs_servers(computer):
    made = with_program(computer)
    made.write("~/.codex/config.toml", config("codex", notes=LOCAL, maps=LOCAL))
    made.write(".codex/config.toml", config("codex", notes={"url": URL}))
    made.trust("codex")
    code, out, _err = made.run("doctor")
    assert (code, out.count("[broken-merge]"), out.splitlines()[1]) == (1, 1, "maps    won't load")


def test_an_unreadable_file_is_one_line_and_a_pipe_is_not_opened(computer):
    made = with_program(computer)
    made.write(DESKTOP, config(notes=LOCAL).encode("utf-16"))
    made.write("~/.codex/config.toml", config("codex", notes=LOCAL))
    made.local("~/.cursor/mcp.json").mkdir(parents=True)
    for pipe in ("~/.claude.json", "~/.lmstudio-home-pointer", "~/.codex/config.toml.bak"):
        os.mkfifo(made.local(pipe))
    code, out, err = made.run("doctor")
    assert (code, err, made.statuses()) == (2, "", [("notes", "codex", "loads")])
    assert [out.count(words) for words in ("not UTF-8", "is a folder", "pipe or a device")] == [1, 1, 2]


def test_a_file_behind_a_folder_that_cannot_be_entered_is_reported(computer):
    made = computer()
    folder = made.write("~/.cursor/mcp.json", "{}").parent
    folder.rename(folder.with_name("away"))
    folder.symlink_to(folder)
    assert [file["path"] for file in made.doctor()["unreadable"]] == ["/home/ada/.cursor/mcp.json"]


def test_exit_codes(computer):
    made = computer()
    made.write("~/.cursor/mcp.json", config(notes=LOCAL))
    flags = ([], ["--strict"], ["--strict", "--ignore", "missing-program"])
    assert [made.run("doctor", *more)[0] for more in flags] == [0, 1, 0]
    assert made.doctor("--ignore", "missing-program")["servers"][0]["status"] == "will-not-start"
    made.write(DESKTOP, config(notes=LOCAL) + ",")
    assert made.run("doctor")[0] == 1


def test_a_projects_settings_hold_for_its_files_only(computer):
    made = computer()
    made.write("mcpconf.toml", '[levels]\nmissing-program = "error"')
    made.write("~/.cursor/mcp.json", config(maps=LOCAL))
    made.write(".cursor/mcp.json", config(notes=LOCAL))
    assert [(one["server"], one["severity"]) for one in made.findings()] == [("maps", "warning"), ("notes", "error")]
    results = json.loads(made.run("doctor", "--format", "sarif")[1])["runs"][0]["results"]
    assert [result["level"] for result in results] == ["warning", "error"]


def test_a_problem_of_several_apps_is_said_once(computer):
    made = computer()
    for path in (DESKTOP, "~/.cursor/mcp.json", ".mcp.json"):
        made.write(path, config(notes=LOCAL, maps=LOCAL))
    out = made.run("doctor")[1]
    assert (out.count("[missing-program]"), out.count("won't start  ")) == (1, 4)
    assert "warning: notes, maps: " in out


def test_a_name_cannot_act_on_the_terminal(computer):
    made, evil = computer(), "\x1b]0;x\x07\x9b\u202e\0"
    for path in ("~/.cursor/mcp.json", ".cursor/mcp.json", f".continue/mcpServers/{evil[:-1]}.json"):
        made.write(path, config(**{evil: {"command": f"/{evil}", "env": {f"{evil}_PASSWORD": "plum-otter-41"}}}))
    for flags in (["--verbose"], ["--lang", "fr"], ["--format", "json"]):
        assert not set("\x1b\x07\x9b\u202e\0") & set(made.run("doctor", *flags)[1])
