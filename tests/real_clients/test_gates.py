"""A real client starts just the servers that `doctor`, `edit` and `sync` said it would."""

import json
import os
import subprocess
import sys

import pytest

import mcpconf
from mcpconf_build import ROOT
from real_clients.programs import PROGRAMS
from real_clients.sandbox import MOCK, Sandbox, require_namespaces
from support.configs import config
from support.gated_homes import HOMES, title

pytestmark = pytest.mark.real_clients


def scratch(client, folder, variables=()):
    require_namespaces()
    return Sandbox(client, folder, dict(variables))


def run_mcpconf(sandbox, *arguments, variables=()):
    env = {"HOME": str(sandbox.home), "PATH": os.defpath, "PYTHONPATH": str(ROOT / "py"), **dict(variables)}
    command = [sys.executable, "-m", "mcpconf", *map(str, arguments)]
    return subprocess.run(command, cwd=sandbox.project, env=env, capture_output=True, text=True)


def said_to_load(sandbox, variables=()):
    found = json.loads(run_mcpconf(sandbox, "doctor", "--format", "json", variables=variables).stdout)["servers"]
    return sorted(one["name"] for one in found if (one["client"], one["status"]) == (sandbox.client, "loads"))


@pytest.mark.parametrize("home", [home for home in HOMES if home.can_be_run], ids=title)
def test_a_home(home, tmp_path, record_property):
    sandbox = scratch(home.client, tmp_path, home.variables)
    for path, _text in sandbox.program.setup:
        (sandbox.home / path).unlink()
    for path, text in home.texts(str(sandbox.home), [*MOCK, "stdio", str(sandbox.log)]).items():
        sandbox.write(sandbox.home / path.removeprefix("~/"), text)
    sandbox.project = sandbox.home / home.folder.removeprefix("~/")
    sandbox.project.mkdir(parents=True, exist_ok=True)
    # Before the client, which rewrites some of its files.
    loading = said_to_load(sandbox, home.variables)
    said, started = sandbox.chat()
    assert started == home.expected.get("loads", "").split(), said[-1500:]
    assert loading == [marker.partition("@")[0] for marker in started]
    record_property("homes as doctor said", 1)


def entries(sandbox, *names):
    return {name: {"command": MOCK[0], "args": [*MOCK[1:], "stdio", str(sandbox.log), name]} for name in names}


EDITED = [client for client, program in PROGRAMS.items() if program.connects and client != "claude-code"]


@pytest.mark.parametrize("client", EDITED)
def test_edited_servers(client, tmp_path, record_property):
    sandbox = scratch(client, tmp_path)
    text = mcpconf.convert(config(**entries(sandbox, "off", "back", "gone", "old")), to=client).text
    for name, change in (
        ("off", {"enabled": False}),
        ("back", {"enabled": False}),
        ("back", {"enabled": True}),
        ("gone", {"remove": True}),
        ("old", {"name": "new"}),
    ):
        text = mcpconf.edit(text, name, client=client, **change).text
    sandbox.write(sandbox.file, text)
    assert said_to_load(sandbox) == ["back", "new"]
    said, started = sandbox.chat()
    assert started == ["back", "old"], said[-1500:]
    record_property("edited files as said", 1)


@pytest.mark.parametrize("client", [client for client, program in PROGRAMS.items() if program.connects])
def test_synced_servers(client, tmp_path, record_property):
    sandbox = scratch(client, tmp_path)
    servers = entries(sandbox, "on", "off")
    servers["off"]["enabled"] = False
    sandbox.write(tmp_path / "source.toml", config("codex", **servers))
    sandbox.write(sandbox.file, mcpconf.convert(config(**entries(sandbox, "own")), to=client).text)
    done = run_mcpconf(sandbox, "sync", tmp_path / "source.toml", "--to", sandbox.file, "--write")
    assert said_to_load(sandbox) == ["on", "own"], done.stdout + done.stderr
    said, started = sandbox.chat()
    assert started == ["on", "own"], said[-1500:]
    record_property("synced files as said", 1)
