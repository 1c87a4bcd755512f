"""What `doctor` sees of one entry that its text cannot tell."""

import pytest

from mcpconf.analysis import Settings, analyse
from mcpconf.doctor.full_paths import fix_with_full_paths
from support.configs import URL, config, entries

NVM = "/Users/ada/.nvm/versions/node/v22.3.0/bin"
DESKTOP = "~/Library/Application Support/Claude/claude_desktop_config.json"
PATHS = {
    "claude-desktop": DESKTOP,
    "claude-code": ".mcp.json",
    "vscode": ".vscode/mcp.json",
    "codex": ".codex/config.toml",
    "continue": "~/.continue/config.yaml",
    "gemini-cli": ".gemini/settings.json",
}
FILES = "@modelcontextprotocol/server-filesystem"


def line(command, *args, **more):
    return {"command": command, "args": list(args), **more}


@pytest.fixture
def mac(computer):
    made = computer("macos")
    made.variables |= {"PATH": f"{NVM}:/usr/bin:.", "TOOLS_DIR": "/opt/tools", "EMPTY": ""}
    made.install(f"{NVM}/npx", f"{NVM}/node", *(f"/usr/bin/{name}" for name in ("uv", "docker", "bash", "env", "ssh")))
    made.install("/opt/tools/server", "bin/server")
    for path in ("/opt/tools/index.js", "/opt/tools/main.py", "/opt/tools/plain", "src/index.js"):
        made.write(path, "…")
    made.write(".env", "export FROM_FILE=1\n")
    return made


@pytest.mark.parametrize(
    ("client", "entry", "expected"),
    [
        ("claude-code", line("npx", "notes"), []),
        ("claude-code", line("./bin/server"), []),
        ("claude-code", line("${TOOLS_DIR}/server"), []),
        ("claude-code", line("${NOPE:-/opt/tools}/server"), []),
        ("claude-code", line("${TOOLS_DIR}/gone"), ["missing-program"]),
        ("claude-code", line("gone"), ["missing-program"]),
        ("claude-code", line("/opt/tools"), ["missing-program"]),
        ("claude-code", line("/opt/tools/plain"), ["missing-program"]),
        ("claude-code", line("env", "gone"), ["missing-program"]),
        ("claude-code", line("server", env={"PATH": "/opt/tools"}), []),
        ("claude-code", line("bash", "-lc", "gone"), []),
        ("claude-code", line("ssh", "-T", "host", "node", "/srv/index.js", "/srv/data"), []),
        ("claude-code", line("npx -y notes"), ["command-line-in-command"]),
        ("claude-code", line("node", "src/index.js"), []),
        ("claude-code", line("node", "src/index"), []),
        ("claude-code", line("node", "dist/index.js"), ["missing-file"]),
        ("claude-code", line("node", "/path/to/index.js"), ["placeholder"]),
        ("claude-code", line("uv", "--directory", "/opt/tools", "run", "main.py"), []),
        ("claude-code", line("uv", "--directory=/opt/tools", "run", "gone.py"), ["missing-file"]),
        ("claude-code", line("uv", "--directory", "/opt/gone", "run", "main.py"), ["missing-file"]),
        ("claude-code", line("npx", FILES, "/opt/tools", "/opt/gone"), ["missing-folder"]),
        ("claude-code", line("npx", "notes", "--output-dir", "/opt/gone", "/opt/tools/new.db"), []),
        ("claude-code", line("docker", "run", "-i", "-v", "/opt/tools:/in", "notes", "/in"), []),
        ("claude-code", line("docker", "run", "-i", "-v", "/opt/gone:/in", "notes"), ["missing-folder"]),
        ("claude-code", line("docker", "run", "-i", "--env-file", "gone.env", "notes"), ["missing-file"]),
        ("claude-code", line("docker", "run", "-i", "-e", "TOOLS_DIR", "notes"), []),
        ("claude-code", line("docker", "run", "-i", "-e", "NOTES_TOKEN", "notes"), ["unset-variable"]),
        ("claude-desktop", line("docker", "run", "-i", "-e", "TOOLS_DIR", "notes"), ["unset-variable"]),
        ("claude-code", line("${NOPE}/server"), ["unset-variable"]),
        ("claude-code", line("npx", "notes", env={"A": "${EMPTY}"}), ["unset-variable"]),
        ("claude-code", line("npx", "notes", env={"A": "${FROM_FILE}"}), ["unset-variable"]),
        ("gemini-cli", line("npx", "notes", env={"A": "${FROM_FILE}"}), []),
        ("continue", line("npx", "notes", env={"A": "${{ secrets.FROM_FILE }}"}), []),
        ("codex", {"url": URL, "bearer_token_env_var": "NOPE"}, ["unset-variable"]),
        ("codex", line("node", "index.js", cwd="/opt/tools"), []),
        ("codex", line("node", "index.js", cwd="/opt/gone"), ["missing-file"]),
        ("codex", line("gone", enabled=False), []),
        ("vscode", line("node", "${workspaceFolder}/src/index.js", envFile="${workspaceFolder}/.env"), []),
        ("vscode", line("node", "${userHome}/gone.js"), ["missing-file"]),
        ("vscode", line("npx", "notes", envFile="${workspaceFolder}/gone.env"), ["missing-file"]),
        ("claude-desktop", line("npx", "notes"), ["program-off-path"]),
        ("claude-desktop", line(f"{NVM}/npx", "notes"), ["program-off-path"]),
        ("claude-desktop", line(f"{NVM}/npx", "notes", env={"PATH": f"{NVM}:/usr/bin"}), []),
    ],
)
def test_an_entry(mac, client, entry, expected):
    mac.write(PATHS[client], config(client, notes=entry))
    mac.trust(client)
    assert mac.rules() == expected
    [(_name, _client, status)] = mac.statuses()
    assert (status in ("loads", "off")) == (not expected)
    assert status == "will-not-start" or not {"missing-program", "missing-file"} & {*expected}
    assert "/opt/tools/gone" not in mac.run("doctor", "--verbose")[1]


def test_a_key_in_the_place_of_a_variables_name_is_not_shown(mac):
    mac.write(PATHS["claude-code"], config(notes=line("docker", "run", "-i", "-e", "plumotter", "notes")))
    assert (mac.rules(), "plumotter" in mac.run("doctor", "--verbose")[1]) == (["unset-variable"], False)


def test_a_users_relative_path_is_not_judged_by_one_project(mac):
    mac.write("~/.claude.json", config(notes=line("node", "dist/index.js")))
    assert mac.rules() == []


def test_the_profile_that_puts_a_program_on_the_path_is_named(mac):
    mac.install("~/tools/notes-server")
    mac.write("~/.zshrc", '# PATH=/opt/tools\nexport PATH="$HOME/tools:$PATH"\n')
    mac.write(DESKTOP, config(notes=line("notes-server"), maps=line("server")))
    first, second = mac.findings()
    assert "it is in ~/tools, and only ~/.zshrc puts that on the PATH" in first["message"]
    assert first["help"].endswith(f"mcpconf fix --full-paths --write '/Users/ada{DESKTOP[1:]}'")
    assert second["rule"] == "missing-program"


def test_the_repair_writes_the_full_path_and_nothing_else_that_is_unsafe(mac):
    text = config(notes=line("npx", "notes"), maps=line("uv run maps"))
    result, _after = fix_with_full_paths(mac.machine, analyse(text, Settings("claude-desktop")), "en", unsafe=False)
    found = entries(result.text)
    assert (found["notes"]["command"], found["notes"]["env"]["PATH"].split(":")[0]) == (f"{NVM}/npx", NVM)
    assert found["maps"] == line("uv run maps")
    mac.write(DESKTOP, result.text)
    assert ("notes", "claude-desktop", "loads") in mac.statuses()


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (line("npx", "notes"), []),
        (line("cmd", "/c", "npx", "notes"), []),
        (line("cmd", "/c", "uvx", "notes"), ["missing-program"]),
        (line("c:/program files/nodejs/NODE", "C:/Users/ada/index.js"), []),
        (line("node.exe", r"D:\gone\index.js"), ["missing-file"]),
        (line("bare"), ["missing-program"]),
        (line(r"\\files.example\tools\notes.exe", r"\\files.example\data"), []),
    ],
)
def test_on_windows(computer, entry, expected):
    made = computer("windows")
    made.install(r"C:\Windows\System32\cmd.exe", r"~\index.js")
    made.install(*(rf"C:\Program Files\nodejs\{name}" for name in ("node.exe", "npx.cmd", "bare")))
    made.write(".mcp.json", config(notes=entry))
    assert made.rules() == expected
    assert not [path for path in made.disk.asked if "files.example" in path]
