"""The command on a server's card, run with the real MCP Inspector, and its output read back."""

import os
import subprocess
import sys

import pytest

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.report.card.commands import INSPECTOR
from mcpconf.report.report import report_record
from real_clients import notes_server
from real_clients.sandbox import CACHE, MOCK, UNSHARE, require_namespaces
from support.configs import config

pytestmark = pytest.mark.real_clients

NODE = "node@24.24.0"
SERVER, ADDRESS = notes_server.__file__, f"http://127.0.0.1:{notes_server.PORT}"
LOCAL = {"command": sys.executable, "args": [SERVER, "stdio", "--transport"], "env": {"NOTES_KEY": "${KEY}"}}
REMOTE = {"type": "http", "url": f"{ADDRESS}/good/mcp", "headers": {"Authorization": "Bearer ${KEY}"}}


@pytest.fixture(scope="module")
def project():
    """A folder in which npx finds Inspector without a network, beside a Node.js that is new enough for it."""
    require_namespaces()
    folder = CACHE / f"inspector-{INSPECTOR.rpartition('@')[2]}"
    if not (folder / "installed").exists():
        subprocess.run(["npm", "install", "--no-audit", "--no-fund", "--prefix", folder, NODE, INSPECTOR], check=True)
        (folder / "installed").touch()
    return folder


@pytest.mark.parametrize(
    ("entry", "connection", "tools", "cause"),
    [
        (LOCAL, "connected", 2, "no-failure"),
        ({**LOCAL, "env": {}}, "failed", None, "variable-missing"),
        ({**LOCAL, "args": [SERVER, "stdio", "strict"]}, "failed", None, "cause-not-shown"),
        ({"command": "no-such-program"}, "failed", None, "program-not-found"),
        (REMOTE, "connected", 2, "no-failure"),
        ({**REMOTE, "headers": {"Authorization": "Bearer wrong"}}, "needs-auth", None, "auth-rejected"),
        ({**REMOTE, "headers": {}}, "needs-auth", None, "auth-rejected"),
        ({**REMOTE, "url": f"{ADDRESS}/good/api"}, "failed", None, "wrong-url-or-transport"),
        ({**REMOTE, "url": "http://127.0.0.1:8939/mcp"}, "failed", None, "nothing-listening"),
        ({"type": "sse", "url": "http://127.0.0.1:8931/notes/sse"}, "connected", 0, "no-failure"),
    ],
)
def test_the_printed_command_runs_and_its_output_is_read_back(project, tmp_path, entry, connection, tools, cause):
    report = report_record(analyse(config(notes=entry), Settings("claude-code", "linux")), "en", show_values=True)
    [command] = [step["command"] for step in report["servers"][0]["checklist"] if step.get("is_test")]
    path = f"{project / 'node_modules/.bin'}{os.pathsep}{os.environ['PATH']}"
    printed = subprocess.run(
        [*UNSHARE, *MOCK, "http", tmp_path / "received", sys.executable, SERVER, "http", "sh", "-c", command],
        cwd=project,
        env={"PATH": path, "HOME": str(tmp_path), "KEY": notes_server.KEY},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    ).stdout
    diagnosis = mcpconf.diagnose(printed)
    assert [(state["connection"], state["tools"]) for state in diagnosis.servers] == [(connection, tools)], printed
    assert diagnosis.causes[0]["cause"] == cause, printed
