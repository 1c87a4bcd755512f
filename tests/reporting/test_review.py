"""Each server's card and connection checklist."""

import json
import shlex
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcpconf.launch.quoting import command_line
from support.configs import LOCAL, URL, check_entry


def server(entry, client="generic", **options):
    return check_entry(entry, client, **options).servers[0]


def launched(line, **fields):
    program, *args = shlex.split(line)
    return {"command": program, "args": args, **fields}


@pytest.mark.parametrize(
    ("entry", "kind", "name", "ecosystem", "pinned"),
    [
        (launched("npx -y @acme/notes"), "package", "@acme/notes", "npm", False),
        (launched("cmd /c npx -y @acme/notes@1.2.3"), "package", "@acme/notes", "npm", True),
        (launched("pnpm dlx notes@latest"), "package", "notes", "npm", False),
        ({"command": "npx -y notes"}, "package", "notes", "npm", False),
        (launched("uvx --from notes==1.0 serve"), "package", "notes", "pypi", True),
        (launched("docker run -i -e A example/notes:latest"), "image", "example/notes", "container", False),
        (launched("node --import tsx /opt/index.ts"), "script", "/opt/index.ts", None, None),
        (LOCAL, "program", "notes-server", None, None),
        ({"url": URL}, "host", "example.com", None, None),
    ],
)
def test_origin(entry, kind, name, ecosystem, pinned):
    origin = server(entry)["review"]["origin"]
    assert [origin[key] for key in ("kind", "name", "ecosystem", "pinned")] == [kind, name, ecosystem, pinned]


def test_an_unpinned_or_archived_package_is_only_a_note():
    report = check_entry(launched("npx @modelcontextprotocol/server-slack"), "cursor")
    assert report.servers[0]["review"]["origin"]["archived"]
    assert {finding["severity"] for finding in report.findings} == {"note"}


def test_what_a_server_is_given():
    entry = launched("files-server /srv/notes", env={"API_KEY": "${env:KEY}", "MODE": "x"}, autoApprove=["search"])
    review = server(entry, "cline")["review"]
    assert (review["folders"], review["credentials"]) == (["/srv/notes"], ["API_KEY"])
    assert review["approved_tools"] == ["search"]
    assert "with your own rights" in json.dumps(review["summary"])


def test_the_checklist_covers_what_the_text_cannot_show():
    entry = launched("node '/opt/my notes/index.js'", env={"REGION": "${env:REGION}"})
    report = check_entry(entry, "cursor", os="macos").to_dict()
    steps = report["servers"][0]["checklist"]
    assert steps[0]["text"] == "Review the origin before you run anything."
    assert [step["command"] for step in steps if step["command"]] == ["which node", "node '/opt/my notes/index.js'"]
    said = " ".join(step["text"] for step in steps + report["next_steps"])
    for words in ("must exist: /opt/my notes/index.js", "profile: REGION", "~/.cursor/mcp.json", "MCP Logs", "Quit"):
        assert words in said


def test_a_remote_server_is_tried_with_the_inspector_and_without_its_query():
    commands = [step["command"] for step in server({"url": URL + "?team=night&b=c"})["checklist"] if step["command"]]
    assert shlex.split(commands[0])[:4] == [
        "npx",
        "@modelcontextprotocol/inspector",
        "--cli",
        URL + "?team=REDACTED&b=REDACTED",
    ]


@given(st.lists(st.text(st.sampled_from("a =$`'\"\\;&|*~#!(){}é-"), max_size=6), max_size=4))
def test_a_posix_shell_reads_a_suggested_command_back_word_for_word(words):
    line = command_line(["printf", "%s/", "first", *words], "linux")
    printed = subprocess.run(["sh", "-c", line], capture_output=True, encoding="utf-8", check=True).stdout
    assert printed.split("/")[1:-1] == words


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (["npx", "-y", "@acme/notes"], "npx -y '@acme/notes'"),
        (["C:\\Program Files\\x.exe", "it's", "$env:A"], "& 'C:\\Program Files\\x.exe' 'it''s' '$env:A'"),
        (["npx", "a&calc"], None),
        (["npx", "a\nb"], None),
    ],
)
def test_quoting_for_powershell(words, line):
    assert command_line(words, "windows") == line
