"""Rules on an entry that was made for another operating system."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.clients.locations import SYSTEM_NAMES
from mcpconf.model.config import Config
from mcpconf.model.grants import mounts
from mcpconf.model.line_repairs import reworded, use_instead
from mcpconf.model.repairs import put_roles
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.launchers import RUNTIMES
from mcpconf.shell.model import POSIX_SHELLS, SCRIPT_ENDINGS, Launch, program_name
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node, Repair

_ON_WINDOWS = regex(r"[A-Za-z]:[\\/]|\\\\\w")
_MACOS_FOLDERS = ("/Users/", "/Applications/", "/opt/homebrew/")
_UNIX_FOLDERS = ("/home/", "/usr/", "/opt/", "/bin/", "/root/", "/snap/", "/var/www/")
_FOREIGN_FOLDERS = {"windows": _MACOS_FOLDERS + _UNIX_FOLDERS, "macos": ("/home/", "/mnt/c/"), "linux": _MACOS_FOLDERS}
_FOREIGN_PROGRAMS = {
    "windows": POSIX_SHELLS | {"env"},
    "macos": {"cmd", "wsl", "powershell", "py"},
    "linux": {"cmd", "wsl", "powershell", "py"},
}
# WSL is Linux, and can start an .exe.
_FOREIGN_ENDINGS = {"windows": (), "macos": (".cmd", ".bat", ".exe"), "linux": (".cmd", ".bat")}
_VENV = regex(r"(?P<root>.*(?:venv|env)\w*)(?P<slash>[\\/])(?P<folder>bin|Scripts)[\\/](?P<name>[\w.-]+?)(?:\.exe)?")
# As Git Bash and an editor's links write a drive.
_SLASHED_DRIVE = regex(r"/(?P<drive>[A-Za-z])(?::/|/(?=Users/|Program Files))(?P<rest>.*+)")
_UNIX_PATH = regex(r"/(?!mnt/[a-z]/)[a-z]{2,}+/\w")
_BACKSLASHED = regex(r"[\w.${}-]++(?:\\[\w. -]++)++")
_ELSEWHERE = regex(r"(?i)remote|container|docker|ssh|wsl|guest|target|host")
_OPTION = regex(r"--?[\w-]++=")


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    if (os := config.os or _implied_system(launch)) is None:
        return
    if finding := _program(config, server, launch, os):
        yield finding
    else:
        yield from _python(config, server, launch, os)
    # What follows these runs on another system, or in a shell that has paths of its own.
    is_elsewhere = launch.is_container or launch.border or (os == "windows" and launch.shell == "posix")
    if not is_elsewhere:
        yield from filter(None, (_path(config, server, *given, os) for given in _given(server, launch)))
        yield from _search_path(config, server, os)
    elif launch.is_container and not launch.border:
        yield from filter(None, (_path(config, server, one.word.node, one.source, os) for one in mounts(launch)))
    if (cwd := server.roles.get("cwd")) and cwd.text and (finding := _path(config, server, cwd, cwd.text, os)):
        yield finding


def _implied_system(launch: Launch) -> str | None:
    """Tell the system from a program that only Windows has."""
    program = launch.words[0].text
    return "windows" if program == "cmd" or _ON_WINDOWS.match(program) else None


PATH_FOR_OTHER_SYSTEM = Rule(
    "path-for-other-system",
    "connection",
    _("A path or program belongs to another operating system"),
    _("A config copied from another computer, or made inside WSL, keeps that system's paths and programs."),
    bad={"command": "C:\\Program Files\\nodejs\\npx.cmd", "args": ["notes-server@1.0.0"]},
    good=entry("npx notes-server@1.0.0"),
    fixable=True,
    os="macos",
)


def _system_of(path: str, os: str, *, is_run: bool = False) -> str | Message | None:
    """Name the system that a path belongs to, if that is not this one. What is run is surely a path."""
    if os != "windows" and _ON_WINDOWS.match(path):
        return SYSTEM_NAMES["windows"]
    if path.startswith(_FOREIGN_FOLDERS[os]) or (os == "windows" and is_run and _UNIX_PATH.match(path)):
        return SYSTEM_NAMES["macos" if path.startswith(_MACOS_FOLDERS) else "linux"]
    return None


def _foreign_path(node: Node, other: str | Message, os: str) -> Message:
    return _(
        '"{word}" has a path for {other}, and this config is for {system}.',
        word=node,
        other=other,
        system=SYSTEM_NAMES[os],
    )


def _program(config: Config, server: Server, launch: Launch, os: str) -> Finding | None:
    word, advice = launch.words[0], _("Use the program or path that this computer has.")
    text, native = word.text, _native_program(word.text, os)
    if other := _system_of(text, os, is_run=True):
        message = _foreign_path(word.node, other, os)
    elif native or text.lower() in _FOREIGN_PROGRAMS[os] or text.lower().endswith(_FOREIGN_ENDINGS[os]):
        message = _('{system} does not usually have a program "{word}".', word=word.node, system=SYSTEM_NAMES[os])
    else:
        return None
    words = (word.text.rpartition("=")[2] for command in (launch, *launch.others) for word in command.inner)
    paths = [path for path in (*words, launch.folder.text if launch.folder else "") if _system_of(path, os)]
    is_system_program = text.startswith(("/bin/", "/usr/", "/opt/homebrew/")) or _ON_WINDOWS.match(text)
    own_paths = [path for path in paths if path != text or not (is_system_program and launch.program in RUNTIMES)]
    if os == "windows" and own_paths and not any(path.startswith(_MACOS_FOLDERS) for path in paths):
        advice = _('If the server is in WSL, start it through "wsl". Otherwise, give its program and paths in Windows.')
        fix = reworded(config, server, _("Start it in WSL"), {word: ["wsl", "-e", text]})
    elif launch.wrappers:
        advice, fix = _("Give the server's own program as the command."), _unwrapped(config, server, launch)
    elif other and launch.program in RUNTIMES and not own_paths:
        fix = use_instead(config, server, word, launch.program)
    else:
        fix = (
            reworded(config, server, _("Write it for this system"), {word: [native]}) if native and not other else None
        )
    return warning(PATH_FOR_OTHER_SYSTEM, server, word.node, message, advice, fix)


def _native_program(path: str, os: str) -> str | None:
    """How this system spells a program that is written for another."""
    if (venv := _VENV.fullmatch(path[:500])) and (venv["folder"] == "bin") == (os == "windows"):
        name = "python" if program_name(venv["name"]) == "python" else venv["name"]
        if os == "windows":
            return venv["slash"].join([venv["root"], "Scripts", f"{name}.exe"])
        return "/".join([venv["root"].replace("\\", "/"), "bin", name])
    if os == "windows":
        return _with_drive(path)
    if path == "py":
        return "python3"
    return path[:-4] if path.endswith(_FOREIGN_ENDINGS[os]) and path[:-4] in RUNTIMES else None


def _with_drive(path: str) -> str | None:
    match = _SLASHED_DRIVE.fullmatch(path)
    return f"{match['drive'].upper()}:/{match['rest']}" if match else None


def _unwrapped(config: Config, server: Server, launch: Launch) -> Repair | None:
    """Start the server without its shell, where that does nothing but set variables."""
    title, texts = _("Start it without {program}", program=launch.wrappers[0]), [word.text for word in launch.inner]
    script = " ".join(word.text for word in launch.script_words)
    if launch.others or launch.folder or launch.border or "sudo" in launch.wrappers or set(script) & set("$`<>|;~*%"):
        return None
    if not launch.assigned:
        return reworded(config, server, title, {**dict.fromkeys(launch.words, ()), launch.words[0]: texts})
    if server.dialect.field_for("args") is None or launch.assigned.keys() & server.own_variables:
        return None
    edits = put_roles(
        config, server, {"command": texts[0], "args": texts[1:], "env": server.env_data() | launch.assigned}
    )
    return repair(title, edits, respells=[word.node for word in launch.words])


def _given(server: Server, launch: Launch) -> Iterator[tuple[Node, str]]:
    """Each argument and variable that may be a path of this computer."""
    previous = ""
    for word in launch.inner[1:] if launch.inner[0] is launch.words[0] else launch.inner:
        option = _OPTION.match(word.text)
        if not _ELSEWHERE.search(option[0] if option else previous):
            yield word.node, word.text[option.end() if option else 0 :]
        previous = word.text[:100] if word.text.startswith("-") and not option else ""
    if launch.folder:
        yield launch.folder.node, launch.folder.text
    for name, node in server.members("env").items():
        if node.text and not _ELSEWHERE.search(name) and name.upper() != "WSLENV":
            yield node, node.text


def _path(config: Config, server: Server, node: Node, path: str, os: str) -> Finding | None:
    script = server.launch.script if server.launch else None
    if other := _system_of(path, os, is_run=script is not None and script.text == path):
        advice = _("Use the program or path that this computer has.")
        return warning(PATH_FOR_OTHER_SYSTEM, server, node, _foreign_path(node, other, os), advice)
    is_mount = server.launch is not None and server.launch.is_container
    if os == "windows" and not is_mount and (better := _with_drive(path)):
        message, advice = _('Windows does not read "{word}" as a path on a drive.', word=node), _("Start it with C:/.")
    elif os != "windows" and path.endswith(SCRIPT_ENDINGS) and _BACKSLASHED.fullmatch(path):
        message = _('"{word}" has backslashes, which separate folders only on Windows.', word=node)
        better, advice = path.replace("\\", "/"), _("Use forward slashes, which work on every system.")
    else:
        return None
    edits = config.editor.replace(node, node.value.replace(path, better))
    fix = repair(_("Write it for this system"), edits, respells=[node])
    return warning(PATH_FOR_OTHER_SYSTEM, server, node, message, advice, fix)


def _search_path(config: Config, server: Server, os: str) -> Iterator[Finding]:
    wrong, right = (r":(?=[A-Za-z]:[\\/]|\$\{)", ";") if os == "windows" else (r";(?=[/$~])", ":")
    for name, node in server.members("env").items():
        if name.upper() in ("PATH", "PYTHONPATH", "NODE_PATH") and node.text:
            mended = re.sub(wrong, right, node.text)
            if mended != node.text:
                message = _(
                    'On {system}, the folders of "{name}" are separated by "{sign}".',
                    name=node.label,
                    system=SYSTEM_NAMES[os],
                    sign=right,
                )
                fix = repair(_("Write it for this system"), config.editor.replace(node, mended))
                yield warning(PATH_FOR_OTHER_SYSTEM, server, node, message, _("Change the signs between them."), fix)


PYTHON_NAME = Rule(
    "python-name",
    "connection",
    _("Python is called by the name that it has on another system"),
    _(
        "macOS has python3 and no python, and a desktop app does not see the aliases and environments of your shell. "
        "On Windows, python3 is often only a link to the Microsoft Store."
    ),
    bad=entry("python /opt/notes/server.py"),
    good=entry("python3 /opt/notes/server.py"),
    fixable=True,
    client="claude-desktop",
    os="macos",
)


def _python(config: Config, server: Server, launch: Launch, os: str) -> Iterator[Finding]:
    word = launch.words[0]
    if "PATH" in server.own_variables:
        return
    if (os, word.text) == ("windows", "python3"):
        better, message = "python", _('On Windows, "python3" is often missing, or only opens the Microsoft Store.')
    elif (os, word.text) == ("macos", "python") and server.dialect.start.working_folder == "undefined":
        better, message = (
            "python3",
            _('macOS has no program "python", unless you have added one that the app can find.'),
        )
    else:
        return
    advice = _('Use "{words}", or the full path of the Python that has the server\'s packages.', words=better)
    fix = use_instead(config, server, word, better)
    yield warning(PYTHON_NAME, server, word.node, message, advice, fix)
