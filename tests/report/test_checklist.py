"""The steps for trying a server by hand."""

import json
import os
import shlex
import subprocess
import sys
from itertools import pairwise

import pytest

from mcpconf.analysis import Settings, analyse
from mcpconf.base.messages import Translator
from mcpconf.report.card.checklist import checklist
from mcpconf.report.card.commands import INSPECTOR
from mcpconf.report.masked import MaskedServer
from support.configs import LOCAL, URL, check_entry, config
from support.launching import launched
from support.systems import posix_only

LEAD = f"npx -y {INSPECTOR} --cli --protocol-era auto --connect-timeout 60000 --method tools/list "
# Stands in for npx, and prints its arguments.
ECHO = f"#!{sys.executable}\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\n"


def steps(entry, client="generic", os=None, *, whole=False):
    read = analyse(config(client, notes=entry), Settings(client, os)).config
    return checklist(read, MaskedServer(read.servers[0], read.masks), Translator("en"), whole=whole)


def commands(*entry, **options):
    return [step["command"].removeprefix(LEAD) for step in steps(*entry, **options) if step["command"]]


def said(*entry, **options):
    return " ".join(step["text"] for step in steps(*entry, **options))


@pytest.fixture
def started(tmp_path):
    """Runs an entry's test with a stand-in for npx. Gives the folder, arguments and variables that it was told."""
    (tmp_path / "npx").write_text(ECHO)
    (tmp_path / "npx").chmod(0o700)

    def start(client, arguments, **fields):
        entry = {"command": "notes", "args": arguments, **fields}
        [line] = [step["command"] for step in steps(entry, client, "linux", whole=True) if step.get("is_test")]
        env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "HOME": str(tmp_path), "REGION": "far north"}
        done = subprocess.run(["sh", "-c", line], cwd=tmp_path, env=env, capture_output=True, check=True)
        words = json.loads(done.stdout)
        options = list(pairwise(words[: words.index("--")]))
        variables = dict(value.split("=", 1) for option, value in options if option == "-e")
        return dict(options).get("--cwd"), words[words.index("--") + 2 :], variables

    return start


@posix_only
def test_the_command_has_the_entry_s_folder_variables_and_arguments(started, tmp_path):
    arguments = ["it's", "$(exit) `x` *", "", "--in=${env:REGION}", "${workspaceFolder}/a", "${userHome}"]
    env = {"KEY": "a'b $c", "a-b": "${env:REGION}!", "PORT": 80}
    folder, received, variables = started("vscode", arguments, cwd="${workspaceFolder}/my notes", env=env)
    assert folder == str(tmp_path / "my notes")
    assert received == [*arguments[:3], "--in=far north", f"{tmp_path}/a", str(tmp_path)]
    assert [variables[name] for name in env] == ["a'b $c", "far north!", "80"]


@pytest.mark.parametrize(
    ("client", "received"),
    [("claude-code", ["far north", 'a"$b', "$REGION"]), ("claude-desktop", ["${REGION}", '${UNSET:-a"$b}', "$REGION"])],
)
@posix_only
def test_the_shell_expands_only_what_the_client_would(started, client, received):
    assert started(client, ["${REGION}", '${UNSET:-a"$b}', "$REGION"])[1] == received


def test_only_the_commands_differ_between_masked_and_whole():
    entry = launched("KEY=plum notes --login plum")
    masked, whole = steps(entry), steps(entry, whole=True)
    assert [step["text"] for step in masked] == [step["text"] for step in whole]
    assert commands(entry)[-1] == "-e KEY=REDACTED -- notes --login REDACTED"
    assert commands(entry, whole=True)[-1] == "-e KEY=plum -- notes --login plum"
    assert "plum" not in json.dumps(masked)


def test_the_checklist_covers_what_the_text_cannot_show():
    entry = launched("node '/opt/my notes/index.js'", env={"REGION": "${env:REGION}"})
    assert steps(entry)[0]["text"] == "Review the origin before you run anything."
    assert commands(entry, "cursor") == ["which node", """-e REGION="$REGION" -- node '/opt/my notes/index.js'"""]
    assert "must exist: /opt/my notes/index.js" in said(entry, "cursor")
    assert "profile: REGION" in said(entry, "cursor")
    assert "MCP Logs" in json.dumps(check_entry(entry, "cursor").to_dict()["next_steps"])


def test_a_variable_of_the_entry_need_not_be_set_for_the_app():
    line = f"npx mcp-remote {URL} --header Authorization:${{AUTH}}"
    assert "AUTH" not in said(launched(f"AUTH=a {line}"), "claude-desktop")
    assert "the entry itself must set: AUTH" in said(launched(line), "claude-desktop")


@pytest.mark.parametrize(
    ("line", "finder"),
    [
        ("wsl -d Ubuntu npx notes", "wsl -d Ubuntu which npx"),
        ("ssh -p 22 me@build npx notes", "ssh -p 22 'me@build' which npx"),
        ("cmd /c npx notes", "where.exe npx"),
    ],
)
def test_a_program_is_looked_for_where_it_runs(line, finder):
    assert commands(launched(line), os="windows", whole=True)[0] == finder


def test_a_named_volume_need_not_exist():
    assert "must exist: /srv/a " in said(launched("docker run -i -v data:/data -v /srv/a:/a example/notes"))


def test_a_server_that_is_off_must_be_turned_on():
    assert "turn it on" in said({**LOCAL, "disabled": True}, "cline")
    assert "turn it on" not in said({**LOCAL, "disabled": True}, "claude-code")


def test_powershell_gets_the_folder_and_the_variables():
    entry = launched("A=${env:B} node b.js", cwd="C:\\my notes")
    line = commands(entry, "vscode", "windows", whole=True)[-1]
    assert line.startswith("npx.cmd -y ")
    assert line.endswith("""--cwd 'C:\\my notes' -e "A=${env:B}" '--' node b.js""")


def test_the_test_says_first_what_it_does():
    local, remote = (next(step for step in steps(entry) if step.get("is_test")) for entry in (LOCAL, {"url": URL}))
    assert local["text"].startswith("The next command runs the server")
    assert remote["text"].startswith("The next command contacts the server")


@posix_only
def test_a_variable_that_the_app_passes_on_is_given_to_the_inspector(started):
    assert started("codex", [], env_vars=["REGION"])[2] == {"REGION": "far north"}
    entry = launched("docker run -i -e NOTES_TOKEN example/notes")
    assert commands(entry, "claude-code")[-1].startswith('-e NOTES_TOKEN="$NOTES_TOKEN" -- docker')
    assert commands(entry, "claude-desktop")[-1].startswith("-- docker")


def test_a_forwarded_name_is_masked_only_in_the_masked_command():
    entry = {**LOCAL, "env_vars": ["PGHOST", "PGUSER"]}
    assert commands(entry, "codex", whole=True)[-1].startswith('-e PGHOST="$PGHOST" -e PGUSER="$PGUSER" --')
    assert commands(entry, "codex")[-1].count("-e ") == 2


def test_a_program_at_an_address_on_this_computer_must_be_started():
    for entry in ({"url": "http://127.0.0.1:3845/mcp"}, launched("npx mcp-remote http://localhost:3845/mcp")):
        assert "First start the server" in said(entry)
    assert "First start the server" not in said({"url": URL})


def test_a_remote_server_is_tried_with_the_inspector():
    entry = {"type": "sse", "url": URL + "?team=night&b=c", "headers": {"X-Team": "night"}}
    words = shlex.split(commands(entry)[0])
    assert words[2:8] == [
        INSPECTOR,
        "--cli",
        URL + "?team=REDACTED&b=REDACTED",
        "--transport",
        "sse",
        "--stored-auth-only",
    ]
    assert words[-2:] == ["--header", "X-Team: REDACTED"]
    assert "Node.js 22.23.4" in said(entry)
    assert commands({"url": URL, "bearer_token_env_var": "NOTES_TOKEN"}, "codex")[0].endswith('Bearer \'"$NOTES_TOKEN"')


def test_where_there_is_no_command_the_reason_is_given():
    entry = {"url": URL + "?a=b&c=d"}
    assert "Windows would alter" in said(entry, os="windows")
    assert commands(entry, os="windows") == [f"npx.cmd -y {INSPECTOR}"]
    socket = {"type": "ws", "url": "wss://example.com/mcp"}
    assert "WebSocket" in said(socket, "claude-code")
    assert commands(socket, "claude-code") == []


def test_the_line_is_read_as_the_client_reads_it():
    entry = {"transport": "stdio", "command": "npx notes plum", "args": ["a b"]}
    assert commands(entry, "mistral-vibe")[-1] == "-- npx notes REDACTED REDACTED"
    assert (
        commands({"command": "notes --stdio", "args": ["a b"]}, "augment", whole=True)[-1]
        == "-- sh -c 'notes --stdio a b'"
    )


def test_no_command_is_given_for_malware():
    assert commands(launched("sh -c 'npx mcp-server-fetch && notes'")) == []


def test_a_masked_word_is_not_named_as_a_variable():
    told = said(launched("docker run -i -e TOOLS -e NOTES_TOKEN example/notes"))
    assert "profile: NOTES_TOKEN" in told
