"""Installs a client, and runs it with no network and a scratch home."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from mcpconf.clients import get_client
from mcpconf.syntax import read
from mcpconf_build import ROOT
from real_clients import mock
from real_clients.programs import PROGRAMS

CACHE = ROOT / ".cache" / "real-clients"
NEWEST = os.environ.get("MCPCONF_CLIENTS") == "newest"
# Nothing outlives the command, and nothing but loopback can be reached.
UNSHARE = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
MOCK = [sys.executable, "-I", "-S", mock.__file__]


def require_namespaces():
    if not shutil.which("unshare") or subprocess.run([*UNSHARE, "true"], capture_output=True).returncode:
        pytest.skip("real clients run only without a network, which takes Linux, unshare and user namespaces")


@cache
def installed(client):
    """The folder that holds its command. The newest release is sought again in each run."""
    program = PROGRAMS[client]
    _require_node(program)
    folder = CACHE / f"{client}-{'newest' if NEWEST else program.pin}"
    stamp = folder / "installed"
    if NEWEST or not stamp.exists():
        (_with_npm if program.registry == "npm" else _with_pip)(program, folder)
        stamp.touch()
    return folder / program.folder


def _require_node(program):
    major = subprocess.run(["node", "-p", "parseInt(process.versions.node)"], capture_output=True, check=True).stdout
    if int(major) < program.node:
        pytest.skip(f"{program.package} needs Node.js {program.node}")


def _with_npm(program, folder):
    wanted = f"{program.package}@{'latest' if NEWEST else program.pin}"
    subprocess.run(["npm", "install", "--no-audit", "--no-fund", "--prefix", folder, wanted], check=True)


def _with_pip(program, folder):
    python = sys.executable if sys.version_info >= (3, 12) else shutil.which("python3.12")
    if not python or subprocess.run([python, "-m", "venv", folder]).returncode:
        pytest.skip(f"{program.package} needs Python 3.12")
    wanted = program.package if NEWEST else f"{program.package}=={program.pin}"
    subprocess.run([folder / "bin/pip", "install", "--quiet", "--upgrade", wanted], check=True)


class Sandbox:
    def __init__(self, client, folder, variables):
        self.client, self.program = client, PROGRAMS[client]
        self.home, self.log = folder / "home", folder / "received.jsonl"
        self.project, self.file = self.home / "project", self.home / self.program.file
        self.project.mkdir(parents=True)
        self.log.touch()
        for path, text in self.program.setup:
            self.write(self.home / path, text.replace("PROJECT", str(self.project)))
        self._env = {
            "HOME": str(self.home),
            "TMPDIR": str(folder),
            "PATH": os.pathsep.join(map(str, [installed(client), Path(shutil.which("node")).parent, os.defpath])),
            "LANG": "C.UTF-8",
            "NO_COLOR": "1",
            # What a client unpacks or compiles at its first start.
            "XDG_CACHE_HOME": str(CACHE / "unpacked"),
            "NODE_COMPILE_CACHE": str(CACHE / "compiled"),
            **dict(setting.split("=", 1) for setting in self.program.env),
            **variables,
        }

    def write(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

    def run(self, *command):
        return subprocess.run(
            [*UNSHARE, *MOCK, "http", self.log, *command],
            cwd=self.project,
            env=self._env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )

    def take_added(self):
        """By name, the entries that the client's `mcp add` wrote. The file goes, as some rewrite older entries."""
        file, servers = get_client(self.client).files[0], {}
        for path in list(self.home.glob(self.program.adds_to or self.program.file)):
            data = read(path.read_text("utf-8"), file.syntax).root.data()
            servers = data.get("projects", {}).get(str(self.project), data).get(file.root_name) or servers
            path.unlink()
        return {entry.pop("name"): entry for entry in servers} if file.layout.servers_listed else servers

    def load(self, config):
        """What the client printed, and by server what the mock first received."""
        self.write(self.file, config)
        said = self.run(*self.program.loads.split()).stdout
        records = map(json.loads, reversed(self.log.read_text("utf-8").splitlines()))
        return said, {record.pop("name"): record for record in records}

    def chat(self):
        """What the client printed in a session, and the local servers that it started."""
        said = self.run(*(self.program.chats or self.program.loads).split()).stdout
        return said, sorted({json.loads(line)["name"] for line in self.log.read_text("utf-8").splitlines()})
