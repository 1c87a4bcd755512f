"""A made-up Windows computer, which any system can test, and the real one when the tests run on Windows."""

import json
import os

import pytest

from mcpconf.cli import main
from support.configs import URL, config
from support.homes import only_home

DESKTOP = r"%APPDATA%\Claude\claude_desktop_config.json"
NPX = {"command": "npx", "args": ["-y", "notes@1.0.0"]}
REMOTE = {"type": "http", "url": URL}


@pytest.fixture
def made(computer):
    made = computer("windows")
    made.install(r"C:\Program Files\nodejs\npx.cmd", r"C:\Program Files\nodejs\node.exe")
    return made


def test_appdata_is_followed_to_another_drive_and_shown_by_its_name(made):
    made.variables["AppData"] = r"D:\Roaming"
    made.write(DESKTOP, config(notes={"command": "gone"}))
    assert made.doctor()["servers"][0]["path"] == r"D:\Roaming\Claude\claude_desktop_config.json"
    assert DESKTOP in made.run("doctor")[1]


@pytest.mark.parametrize(
    ("command", "endings", "status"),
    [
        ("npx", ".COM;.EXE;.BAT;.CMD", "loads"),
        ("NPX", ".exe;.cmd", "loads"),
        ("npx", ".COM;.EXE", "will-not-start"),
        ("npx.cmd", ".COM;.EXE", "loads"),
        ("npx.exe", ".COM;.EXE;.BAT;.CMD", "will-not-start"),
        (r"C:\Program Files\nodejs\npx.cmd", ".EXE", "loads"),
    ],
)
def test_pathext_says_which_endings_a_program_may_have(made, command, endings, status):
    made.variables["PathExt"] = endings
    made.write(r"%APPDATA%\Code\User\mcp.json", config("vscode", notes={**NPX, "command": command}))
    assert made.statuses() == [("notes", "vscode", status)]


@pytest.mark.parametrize("key", ["C:/Users/ada/work", r"c:\users\ADA\work"])
def test_a_trusted_folder_is_known_however_its_path_is_spelt(made, key):
    made.write(
        "~/.claude.json", json.dumps({"mcpServers": {"a": REMOTE}, "projects": {key: {"hasTrustDialogAccepted": True}}})
    )
    made.write("~/.codex/config.toml", f"[projects.'{key}']\ntrust_level = 'trusted'\n")
    made.write(".codex/config.toml", config("codex", a={"url": URL}))
    made.write("~/.gemini/trustedFolders.json", json.dumps({key: "TRUST_FOLDER"}))
    made.write("~/.gemini/settings.json", config(a=REMOTE))
    assert made.statuses() == [("a", client, "loads") for client in ("claude-code", "codex", "gemini-cli")]


def test_codexs_long_form_of_a_path(made):
    made.write("~/.codex/config.toml", "[projects.'\\\\?\\C:\\Users\\ada\\work']\ntrust_level = 'trusted'\n")
    made.write(".codex/config.toml", config("codex", a={"url": URL}))
    assert made.statuses() == [("a", "codex", "loads")]


def test_an_administrators_lists(made):
    made.variables["ProgramData"] = r"C:\ProgramData"
    made.write("~/.claude.json", config(a=REMOTE))
    made.write(r"C:\Program Files\ClaudeCode\managed-settings.d\10.json", '{"allowedMcpServers": []}')
    made.write("~/.codex/config.toml", config("codex", a={"url": URL}))
    made.write(r"%ProgramData%\OpenAI\Codex\requirements.toml", "[mcp_servers]\r\n")
    assert made.statuses() == [("a", "claude-code", "blocked"), ("a", "codex", "blocked")]


@pytest.mark.skipif(os.name != "nt", reason="needs Windows")
def test_on_the_real_system(tmp_path, monkeypatch, capsys):
    home, programs = tmp_path / "home", tmp_path / "node js"
    for folder in (home / "Code" / "User", programs):
        folder.mkdir(parents=True)
    for name in ("npx.cmd", "node.exe"):
        (programs / name).touch()
    (home / "Code" / "User" / "mcp.json").write_text(config("vscode", notes=NPX, maps={"command": "gone"}))
    for name, value in {**only_home(home), "PATH": str(programs), "PATHEXT": ".EXE;.CMD"}.items():
        monkeypatch.setenv(name, value)
    assert main(["doctor", str(programs), "--format", "json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert {server["name"]: server["status"] for server in found["servers"]} == {
        "notes": "loads",
        "maps": "will-not-start",
    }
    assert found["os"] == "windows"
