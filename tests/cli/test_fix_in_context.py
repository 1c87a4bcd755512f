"""`fix` with what the project and the computer say."""

import os
import shlex

import pytest

from support.configs import LOCAL, config, entries
from support.homes import only_home


def test_fix_honours_the_projects_client_ignores_and_exclusions(run, write):
    write(
        "mcpconf.toml",
        'exclude = ["c.json"]\n[clients]\n"a.json" = "vscode"\n[[ignore]]\nrule = "comment"\npath = "b.json"',
    )
    texts = {
        "a.json": "// mine\n" + config("vscode", notes=LOCAL),
        "b.json": "// mine\n" + config(notes=LOCAL),
        "c.json": "{,}",
    }
    for name, text in texts.items():
        assert run("fix", "--unsafe", write(name, text))[:2] == (0, text)
    write("mcpconf.toml", "exlude = []")
    assert run("fix", "a.json")[::2] == (2, 'mcpconf: mcpconf.toml:1: Unknown key: "exlude". Did you mean "exclude"?\n')


@pytest.mark.skipif(os.name == "nt", reason="a desktop app gets the same PATH there")
def test_the_command_that_doctor_gives_writes_the_full_path(run, write, tmp_path):
    program, path = write("my tools/notes-server", "#!/bin/sh"), write("my home/.cursor/mcp.json", config(notes=LOCAL))
    program.chmod(0o755)
    env = {**only_home(tmp_path / "my home"), "PATH": str(program.parent)}
    [command] = (line for line in run("doctor", **env)[1].splitlines() if "--full-paths" in line)
    assert run(*shlex.split(command)[1:], **env)[0] == 0
    assert entries(path.read_text()) == {"notes": {"command": str(program)}}
    assert "notes   loads" in run("doctor", **env)[1]
