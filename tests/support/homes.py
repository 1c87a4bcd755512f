"""Made-up computers of all three systems, kept in a temporary folder."""

import json
import os
import re
from pathlib import Path, PureWindowsPath

from mcpconf.cli import main
from mcpconf.cli.commands import doctor
from mcpconf.cli.machine import LocalDisk
from mcpconf.clients import named_clients
from mcpconf.doctor.machine import Machine

HOMES = {"linux": "/home/ada", "macos": "/Users/ada", "windows": r"C:\Users\ada"}
WINDOWS = {
    "AppData": r"C:\Users\ada\AppData\Roaming",
    "LocalAppData": r"C:\Users\ada\AppData\Local",
    "Path": r"C:\Windows\System32;C:\Program Files\nodejs",
    "PathExt": ".COM;.EXE;.BAT;.CMD",
}
PROGRAM = "#!/bin/sh"


def only_home(folder):
    """The variables that keep the real command away from the files of whoever runs the tests."""
    places = (place for client in named_clients() for file in client.files for place in file.locations)
    moves = {move.source: "" for place in places for move in place.moves if not move.is_file}
    gates = ("GEMINI_CLI_TRUST_WORKSPACE", "OPENCODE_DISABLE_PROJECT_CONFIG")
    return (
        moves
        | dict.fromkeys(gates, "")
        | dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(folder))
    )


class MadeUpDisk(LocalDisk):
    def __init__(self, root, system):
        self.root, self.system, self.asked = root, system, []

    def locate(self, path):
        self.asked.append(path)
        if self.system != "windows":
            return f"{self.root}{path}"
        found = self.root
        for part in PureWindowsPath(path).parts:
            part = part.strip(":\\")
            names = os.listdir(found) if found.is_dir() else []  # noqa: PTH208
            found /= next((name for name in names if name.lower() == part.lower()), part)
        return str(found)

    def facts(self, path):
        """Root owns all but the home folders, whoever runs the tests."""
        return super().facts(path)._replace(owner=1000 if path.startswith(tuple(HOMES.values())) else 0)

    def real(self, path):
        if self.system == "windows":
            return path
        return "/" + Path(os.path.realpath(self.locate(path))).relative_to(self.root).as_posix()


class Computer:
    """The working folder is ~/work. Paths are written as the clients' data writes them."""

    def __init__(self, root, system, monkeypatch, capsys):
        self.system, self.home, self.folder = system, HOMES[system], "~/work"
        self.variables = dict(WINDOWS) if system == "windows" else {"PATH": "/usr/bin:/bin"}
        self.disk = MadeUpDisk(root.resolve(), system)
        self._capsys = capsys
        self.local(self.folder).mkdir(parents=True, exist_ok=True)
        monkeypatch.setattr(doctor, "this_machine", lambda _folder: self.machine)
        monkeypatch.setenv("COLUMNS", "100")
        monkeypatch.delenv("FORCE_COLOR", raising=False)

    @property
    def machine(self):
        return Machine(self.system, self.home, self.folder.replace("~", self.home), self.variables, self.disk)

    def local(self, path):
        return Path(self.disk.locate(str(self.machine.expand(path))))

    def write(self, path, text, mode=None):
        file = self.local(path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode() if isinstance(text, str) else text)
        file.chmod(mode or (0o755 if text == PROGRAM else 0o600))
        return file

    def install(self, *paths):
        for path in paths:
            self.write(path, PROGRAM)

    def trust(self, client):
        """Says yes to all that the app asks about the working folder. Its own file keeps what it has."""
        folder = self.machine.folder
        if client == "claude-code":
            moved = self.variables.get("CLAUDE_CONFIG_DIR")
            path = f"{moved or '~'}/.claude.json"
            state = json.loads(self.local(path).read_text()) if self.local(path).exists() else {}
            key = next(
                (key for key in state.get("projects", ()) if self.machine.path(key) == self.machine.path()), folder
            )
            state.setdefault("projects", {}).setdefault(key, {})["hasTrustDialogAccepted"] = True
            self.write(path, json.dumps(state, indent=2))
            self.write(f"{moved or '~/.claude'}/settings.json", '{"enableAllProjectMcpServers": true}')
        elif client == "codex":
            file = self.local("~/.codex/config.toml")
            before = file.read_text() if file.exists() else ""
            self.write("~/.codex/config.toml", f"{before}\n[projects.'{folder}']\ntrust_level = 'trusted'\n")
        elif client == "gemini-cli":
            self.variables["GEMINI_CLI_TRUST_WORKSPACE"] = "true"
        elif client == "qwen-code":
            names = {name: {"status": "approved"} for name in ("notes", client)}
            self.write("~/.qwen/mcpApprovals.json", json.dumps({folder: names}))
        elif client == "copilot-cli":
            self.write("~/.copilot/config.json", json.dumps({"trustedFolders": [folder]}))

    def unpack(self, listing):
        """A rule's example."""
        for path, mode, text in re.findall(r"(?ms)^==> (.+?)(?: \((-[-rwx]{9})\))? <==\n(.*?)\n(?=\n==>|\Z)", listing):
            self.write(path, text, mode and int(re.sub("[rwx]", "1", mode).replace("-", "0"), 2))

    def run(self, *arguments):
        code = main(list(map(str, arguments)))
        return code, *self._capsys.readouterr()

    def doctor(self, *arguments):
        return json.loads(self.run("doctor", "--format", "json", *arguments)[1])

    def statuses(self):
        return sorted((server["name"], server["client"], server["status"]) for server in self.doctor()["servers"])

    def findings(self, *severities):
        found = (finding for file in self.doctor()["files"] for finding in file["findings"])
        return [finding for finding in found if finding["severity"] in (severities or ("error", "warning"))]

    def rules(self, *severities):
        return [finding["rule"] for finding in self.findings(*severities)]
