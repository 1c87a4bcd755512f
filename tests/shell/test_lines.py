"""Reading a command line, and writing one for mcp-remote."""

import pytest

from mcpconf.shell.mcp_remote import through_mcp_remote
from mcpconf.shell.model import Word
from mcpconf.shell.reader import read_launch
from mcpconf.syntax.tree import Node
from support.configs import URL
from support.launching import launched


def read(line):
    entry = launched(line)
    return read_launch([Word(text, Node("string", 0, 0, text)) for text in (entry["command"], *entry["args"])])


@pytest.mark.parametrize(
    ("line", "name", "version", "pinned", "location"),
    [
        ("uvx --exclude-newer 2026-01-01 -P x notes==1.0.0", "notes", "1.0.0", True, None),
        ("npx --loglevel error -y notes@^1.0.0", "notes", "^1.0.0", False, None),
        ("npx -p a@npm:@b/notes@1.0.0 notes", "@b/notes", "1.0.0", True, None),
        ("npx a/notes#v1.2", "a/notes#v1.2", "v1.2", True, "github.com/a/notes"),
        ("uvx git+ssh://git@x.org/a.git@main", "git+ssh://git@x.org/a.git@main", "main", False, "x.org/a"),
        ("uvx notes-git@1.0", "notes-git", "1.0", True, None),
        ("npx git@x.org:a/b.git", "git@x.org:a/b.git", None, False, "x.org/a/b"),
        ("deno run -A npm:notes@1.0.0", "notes", "1.0.0", True, None),
        ("ssh -p 22 host wsl sudo docker run -i a/b:latest-arm64", "a/b", "latest-arm64", False, None),
        ("podman container run -ieA host:5000/b:22", "host:5000/b", "22", False, None),
        ("docker run b:sha-0123abc", "b", "sha-0123abc", True, None),
        ("cmd /c cd C:\\a && set A=b && npx notes | tee log", "notes", None, False, None),
    ],
)
def test_the_package(line, name, version, pinned, location):
    package = read(line).package
    assert (package.name, package.version, package.pinned, package.location) == (name, version, pinned, location)


def test_a_script_s_other_commands_are_kept():
    launch = read("sh -c 'export A=b; cd /srv\nnode build.js 2>log && echo hi | B=c npx notes || exit 1'")
    assert (launch.package.name, launch.folder.text, launch.assigned) == ("notes", "/srv", {"A": "b", "B": "c"})
    assert [other.program for other in launch.others] == ["node", "echo", "exit"]


def test_headers_get_variables_of_their_own_and_no_space():
    headers = {"X-A": "one", "X_A": "two", "X-B": "${X_A_HEADER}", "Authorization": "Bearer ${TOKEN}"}
    words, env = through_mcp_remote(URL, "http", headers)
    sent = []
    for argument in words[5::2]:
        assert " " not in argument
        for name, value in env.items():
            argument = argument.replace(f"${{{name}}}", value)
        sent.append(tuple(argument.split(":")))
    assert dict(sent) == headers
