"""The real command, on this computer with a scratch home."""

from support.configs import URL, config
from support.homes import only_home

REMOTE = {"type": "http", "url": URL}


def test_the_real_command_changes_nothing(run, write, tmp_path):
    write("home/.cursor/mcp.json", config(notes={"command": "/opt/nope/bin/node"}, maps=REMOTE))

    def state():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    before = state()
    code, out, _err = run("doctor", **only_home(tmp_path / "home"))
    assert (code, state()) == (0, before)
    assert "notes   won't start" in out
    assert run("doctor", "gone") == (2, "", "mcpconf: gone: There is no such folder.\n")
