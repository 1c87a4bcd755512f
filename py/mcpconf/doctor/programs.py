"""Whether the app will find the program that starts a server."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import PurePath

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.clients.detection import by_filename
from mcpconf.doctor.machine import Machine, UnreadableError
from mcpconf.doctor.values import Situation
from mcpconf.model.config import Config
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.launchers import RUNTIMES
from mcpconf.shell.model import Launch, Word, program_name
from mcpconf.shell.quoting import command_line
from mcpconf.syntax.tree import Repair
from mcpconf.workspace.examples import file_listing, servers_file

# What an app that is opened from the desktop finds without a shell's help.
_DESKTOP_PATH = ("/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin", "/snap/bin")
# Where installers put programs, and leave it to a shell profile to find them.
_INSTALLED_IN = (
    *("~/.local/bin", "~/.cargo/bin", "~/.bun/bin", "~/.deno/bin", "~/.volta/bin", "~/.nvm/versions/node/*/bin"),
    "/opt/homebrew/bin",
)
_PROFILES = (".zshenv", ".zprofile", ".zshrc", ".bash_profile", ".bashrc", ".profile", ".config/fish/config.fish")
_SETS_PATH = regex(r"^[ \t]*+(?:export[ \t]++)?(?:PATH=|fish_add_path[ \t])(.{1,2000})", re.MULTILINE)
_PROFILE_FOLDER = regex(r"""(?<![^\s:"'])(\$HOME|\$\{HOME\}|~|)(/[^\s:"'$`*]++)(?![$`*])""")
# fnm makes a new one for each shell.
_PASSING_FOLDER = "fnm_multishells"
_NEED_NODE = ("npx", "npm")
_PARTS_OF_CMD = ("start", "call", "cd", "set")
_PATHEXT = ".COM;.EXE;.BAT;.CMD"
_PROGRAM = "#!/bin/sh"


def _example(command: str, *programs: str) -> str:
    config = servers_file(notes={"command": command})
    return file_listing({"~/.cursor/mcp.json": config, **dict.fromkeys(programs, _PROGRAM)})


MISSING_PROGRAM = Rule(
    "missing-program",
    "connection",
    _("The program is not on this computer, or cannot be run"),
    _("The app starts the command as it is written. If there is no such program, the server never starts."),
    bad=_example("/opt/nope/bin/notes-server", "/opt/notes/bin/notes-server"),
    good=_example("/opt/notes/bin/notes-server", "/opt/notes/bin/notes-server"),
    command="doctor",
)

PROGRAM_OFF_PATH = Rule(
    "program-off-path",
    "connection",
    _("The program is installed where the app may not look"),
    _(
        "An app that is opened from the desktop does not read your shell's profile. "
        "It may not find a program that works in a terminal, unless it is given the full path."
    ),
    bad=_example("notes-server", "/opt/homebrew/bin/notes-server"),
    good=_example("/opt/homebrew/bin/notes-server", "/opt/homebrew/bin/notes-server"),
    fixable=True,
    command="doctor",
)


class Programs:
    """Finds the programs of one computer."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def check(self, here: Situation, path: str) -> Iterator[Finding]:
        """Report a program that the app will not find. `path` is the config's, for the command that repairs it."""
        launch = here.server.launch
        for word in _programs(launch) if launch else ():
            text = here.text(word)
            if not text or text.lower() in _PARTS_OF_CMD:
                continue
            if "/" in text or (self._machine.is_windows and "\\" in text):
                yield from self._by_path(here, word, path)
            else:
                yield from self._by_name(here, word, text, path)

    def _by_path(self, here: Situation, word: Word, config_path: str) -> Iterator[Finding]:
        path = here.path(word, here.first_folder) if not (here.server.launch and here.server.launch.folder) else None
        if path is None:
            return
        kind = self._machine.facts(path).kind
        if self._runnable(path):
            if (
                program_name(path.name) in _NEED_NODE
                and not self._machine.is_windows
                and self._find("node", [path.parent])
            ):
                yield from self._without_node(here, word, path, config_path)
        elif kind == "file":
            message = _('"{program}" is not marked as a program that may be run.', program=word.node)
            yield warning(MISSING_PROGRAM, here.server, word.node, message, _("Allow it with `chmod +x`."))
        elif kind != "unknown":
            message = _('There is no program at "{program}".', program=word.node)
            advice = _("Correct the path, or install the program there.")
            if other := self._find(path.name, self._shell_path):
                advice = _("Correct the path. There is one in {folder}.", folder=self._machine.shown(other.parent))
            yield warning(MISSING_PROGRAM, here.server, word.node, message, advice)

    def _without_node(self, here: Situation, word: Word, path: PurePath, config_path: str) -> Iterator[Finding]:
        folders = self._app_path(here)
        if folders is not None and not self._find("node", folders):
            message = _(
                '"{program}" needs "node", which is in {folder}, where {client} may not look.',
                program=program_name(path.name),
                folder=self._machine.shown(path.parent),
                client=here.config.client.name,
            )
            yield self._off_path(here, word, message, _full_path(here, "node", path.with_name("node")), config_path)

    def _by_name(self, here: Situation, word: Word, name: str, config_path: str) -> Iterator[Finding]:
        folders, client = self._app_path(here), here.config.client
        if folders is None or self._find(name, folders):
            return
        found = self._find(name, [*self._shell_path, *self._profile_folders, *self._install_folders])
        if found is None:
            message = _('"{program}" is not installed, or is not on the PATH.', program=word.node)
            advice = _("Install it, or write its full path.")
            if word.text == name and (runtime := RUNTIMES.get(program_name(name))):
                advice = _("Install {runtime}, or write the program's full path.", runtime=runtime)
            yield warning(MISSING_PROGRAM, here.server, word.node, message, advice)
            return
        folder, profile = self._machine.shown(found.parent), self._profile_folders.get(found.parent)
        if profile:
            where = _("only {profile} puts that on the PATH", profile=profile)
        else:
            where = (
                _("only your shell has that on its PATH")
                if found.parent in self._shell_path
                else _("that is not on the PATH")
            )
        message = _(
            '{client} may not find "{program}": it is in {folder}, and {where}.',
            client=client.name,
            program=word.node,
            folder=folder,
            where=where,
        )
        lasting = self._machine.real(found.parent) / found.name if _PASSING_FOLDER in found.parts else found
        # The repair's title quotes the name.
        is_plain = here.config.masks.shown(word.node) == name
        yield self._off_path(here, word, message, _full_path(here, name, lasting) if is_plain else None, config_path)

    def _off_path(self, here: Situation, word: Word, message: Message, fix: Repair | None, config_path: str) -> Finding:
        words = ["mcpconf", "fix", "--full-paths", "--write", *_naming(here.config, config_path), config_path]
        command = fix and command_line(words, self._machine.system)
        advice = (
            _("To have the full path written in, run: {command}", command=command)
            if command
            else _("Write the full path.")
        )
        return warning(PROGRAM_OFF_PATH, here.server, word.node, message, advice, fix)

    def _app_path(self, here: Situation) -> list[PurePath] | None:
        """List the folders that the app searches. An entry's PATH may or may not replace its own, so both count."""
        client, machine = here.config.client, self._machine
        own = next((node for name, node in here.server.members("env").items() if name.upper() == "PATH"), None)
        written = here.text(Word(own.text, own)) if own and own.text else ""
        if written is None:
            return None
        folders = self._shell_path
        if client.graphical and machine.is_windows:
            folders = [folder for folder in folders if _PASSING_FOLDER not in folder.parts]
        elif client.graphical and not client.asks_shell:
            folders = [machine.path(folder) for folder in _DESKTOP_PATH]
        elif client.graphical:
            folders = [*folders, *self._profile_folders]
        # Windows looks in the working folder first.
        own_folder = [here.first_folder] if machine.is_windows and here.first_folder else []
        return [*self._split(written), *folders, *own_folder]

    def _split(self, search_path: str) -> list[PurePath]:
        machine = self._machine
        folders = (folder.strip('"') for folder in search_path.split(";" if machine.is_windows else ":"))
        # One that is not a full path leads elsewhere from each folder.
        return [machine.path(folder) for folder in folders if re.match(r"[/\\]|[A-Za-z]:", folder)]

    @cached_property
    def _shell_path(self) -> list[PurePath]:
        return self._split(self._machine.variable("PATH") or "")

    @cached_property
    def _install_folders(self) -> list[PurePath]:
        """The folders into which installers put programs. Of several versions, the newest comes first."""
        patterns = filter(None, map(self._machine.expand, _INSTALLED_IN))
        return [
            found
            for pattern in patterns
            for found in sorted(self._machine.matches(pattern), key=_numbers, reverse=True)
        ]

    @cached_property
    def _profile_folders(self) -> dict[PurePath, str]:
        """The folders that a profile plainly names for the PATH, each with that profile."""
        machine, folders = self._machine, dict[PurePath, str]()
        for profile in (machine.path(machine.home, name) for name in _PROFILES if not machine.is_windows):
            try:
                text = machine.disk.read(str(profile))
            except UnreadableError:
                continue
            for start, rest in (found for line in _SETS_PATH.findall(text) for found in _PROFILE_FOLDER.findall(line)):
                folders.setdefault(machine.path(machine.home + rest if start else rest), machine.shown(profile))
        return folders

    def _find(self, name: str, folders: Iterable[PurePath]) -> PurePath | None:
        return next(filter(None, (self._runnable(folder / name) for folder in folders)), None)

    def _runnable(self, path: PurePath) -> PurePath | None:
        machine = self._machine
        if not machine.is_windows:
            return path if machine.facts(path).is_executable else None
        endings = (machine.variable("PATHEXT") or _PATHEXT).lower().split(";")
        tried = [machine.path(f"{path}{ending}") for ending in endings if ending]
        if path.suffix:
            tried.append(path)
        return next((path for path in tried if machine.facts(path).kind in ("file", "special")), None)


def _programs(launch: Launch) -> list[Word]:
    """List the programs to look for. Behind a wrapper other than cmd or env, the PATH cannot be told."""
    is_plain = {*launch.wrappers} <= {"cmd", "env"} and not launch.assigned and launch.inner[0].is_whole
    return list(dict.fromkeys([launch.words[0], *([launch.inner[0]] if is_plain and not launch.others else [])]))


def _numbers(path: PurePath) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", str(path))]


def _full_path(here: Situation, program: str, path: PurePath) -> Repair | None:
    # Few runs need it, and it loads every cause.
    from mcpconf.diagnosis.cures import use_full_path

    return use_full_path(here.config, here.server, program, str(path), here.machine.system)


def _naming(config: Config, path: str) -> list[str]:
    """The option that names the client, where the path does not."""
    named = by_filename(path)
    return [] if named and named.client is config.client else ["--client", config.client.id]
