"""Rules on the paths in a command line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.clients.locations import SYSTEM_NAMES
from mcpconf.config.edits import repair, replace_words
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.config.working_folder import anchor_to_cwd, relative_words, uv_lacks_folder
from mcpconf.launch.model import SCRIPT_ENDINGS, Launch, program_name
from mcpconf.launch.reading import KNOWN_PROGRAMS
from mcpconf.rules.finding import Finding, warning
from mcpconf.syntax.tree import Node

WINDOWS_PATH = re.compile(r"[A-Za-z]:[\\/]|\\\\\w")
_ESCAPES = {"\t": "\\t", "\n": "\\n", "\r": "\\r", "\b": "\\b", "\f": "\\f"}
_MISREAD_PATH = re.compile(
    r"(?:^|=)(?:[A-Za-z]:|%\w{1,40}%|\.\.?|\$\{[\w:]{1,60}\})(?:\\[^\t\n\r\x08\f=]*+)?[\t\n\r\x08\f]\w"
)
_MISREAD_SHARE = re.compile(r"\\[\w.$-]++[\t\n\r\x08\f]\w")
# As in `localhost\test` or `CORP\bob`. A line break between two words is too often meant.
_MISREAD_WORD = re.compile(r"[\w.-]++[\t\r\x08\f][a-z][\w.-]*+|[A-Z0-9-]++\n[a-z][\w.-]*+")
_POSIX_FOLDERS = ("/Users/", "/home/", "/usr/", "/opt/", "/bin/", "/Applications/")
_FOREIGN_FOLDERS = {
    "windows": _POSIX_FOLDERS,
    "macos": ("/home/",),
    "linux": ("/Users/", "/Applications/", "/opt/homebrew/"),
}


CONTROL_CHARACTER_IN_PATH = Rule(
    "control-character-in-path",
    "connection",
    _("A backslash in a Windows path became a control character"),
    _(
        "In double quotes, \\t is a tab and \\n a line break. The file is valid, but the path is no longer the one "
        "that was typed."
    ),
    bad='{"mcpServers": {"notes": {"command": "D:\\tools\\notes.exe"}}}',
    good='{"mcpServers": {"notes": {"command": "D:\\\\tools\\\\notes.exe"}}}',
    fixable=True,
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    for _role, node in server.strings:
        if not node.value.isprintable() and (found := _misread_path(config, node)):
            typed = node.value.translate(str.maketrans(_ESCAPES))
            typed = "\\" + typed if found == "share" else typed
            fix = repair(_("Double the backslashes"), config.editor.replace(node, typed), safe=found != "word")
            message = _("A single backslash in this Windows path is read as a tab, a line break or the like.")
            yield warning(
                CONTROL_CHARACTER_IN_PATH,
                server,
                node,
                message,
                _("Double each backslash, or use forward slashes."),
                fix,
            )
    launch = server.launch
    if launch is None:
        return
    if finding := _split_path(config, server, launch):
        yield finding
    elif server.dialect.start.working_folder == "undefined" and "cwd" not in server.roles:
        yield from _relative(config, server, launch)
    if config.os:
        yield from _other_system(config, server, launch, config.os)


RELATIVE_PATH = Rule(
    "relative-path",
    "connection",
    _("A relative path has no folder to start from"),
    _("A desktop app does not start servers in your project's folder, so a relative path leads elsewhere."),
    bad={"command": "node", "args": ["index.js"], "cwd": "/opt/notes"},
    good={"command": "node", "args": ["/opt/notes/index.js"]},
    fixable=True,
    client="claude-desktop",
)

UV_WITHOUT_FOLDER = Rule(
    "uv-without-folder",
    "connection",
    _("uv run is not told where the project is"),
    _("uv run takes its project and dependencies from the working folder, and a desktop app starts it somewhere else."),
    bad={"command": "uv", "args": ["run", "notes.py"]},
    good={"command": "uv", "args": ["--directory", "/opt/notes", "run", "notes.py"]},
    client="claude-desktop",
)


def _relative(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    client = config.client.name
    if launch.run and uv_lacks_folder(launch):
        message = _(
            "uv looks for the project in the working folder, and {client} does not start it in yours.", client=client
        )
        advice = _('Add "--directory" and the project\'s full path before "run".')
        yield warning(UV_WITHOUT_FOLDER, server, launch.run.node, message, advice, anchor_to_cwd(config, server))
    words = relative_words(launch)
    fix = anchor_to_cwd(config, server) if words else None
    for word in words:
        message = _(
            "This path is relative, and {client} does not say in which folder it starts the server.", client=client
        )
        yield warning(RELATIVE_PATH, server, word.node, message, _("Write the full path."), fix)


SPLIT_PATH = Rule(
    "split-path",
    "connection",
    _("A path is cut in two at a space"),
    _("A path with a space in it is one string. Cut in two, neither half exists."),
    bad={"command": "/Applications/My", "args": ["Notes.app/Contents/MacOS/server"]},
    good={"command": "/Applications/My Notes.app/Contents/MacOS/server"},
    fixable=True,
)


def _split_path(config: Config, server: Server, launch: Launch) -> Finding | None:
    for first, second in zip(launch.words, launch.words[1:], strict=False):
        if first.text[:1] != "/" and first.text[1:2] != ":":
            continue
        last = first.text.replace("\\", "/").rpartition("/")[2]
        rest = second.text.replace("\\", "/")
        folder, slash, _tail = rest.partition("/")
        is_tail = slash and folder[:1].isalnum() and ":" not in folder and "=" not in folder
        well_known = (last, folder) in (("Program", "Files"), ("Application", "Support")) or folder.endswith(".app")
        is_program = (
            first is launch.words[0]
            and last.isalpha()
            and last[0].isupper()
            and program_name(last) not in KNOWN_PROGRAMS
        )
        # An interpreter's script has an ending, and here only the second half has one.
        is_script = first is launch.script and "." not in last and second.text.endswith(SCRIPT_ENDINGS)
        if is_tail and (well_known or is_script or (is_program and folder[0].isupper())):
            edits = replace_words(config, server, first, 2, [f"{first.text} {second.text}"])
            message = _("This path seems to go on in the next argument, cut at a space.")
            return warning(
                SPLIT_PATH,
                server,
                first.node,
                message,
                _("Write the whole path as one string."),
                repair(_("Join the two halves"), edits),
            )
    return None


PATH_FOR_OTHER_SYSTEM = Rule(
    "path-for-other-system",
    "connection",
    _("A path or program belongs to another operating system"),
    _("A config copied from another computer keeps that computer's paths."),
    bad={"command": "C:\\Tools\\notes.exe"},
    good={"command": "/opt/notes/server"},
    os="macos",
)


def _other_system(config: Config, server: Server, launch: Launch, os: str) -> Iterator[Finding]:
    # What follows these runs on another system.
    elsewhere = launch.is_container or launch.program == "ssh" or "wsl" in launch.wrappers
    nodes: list[Node] = [word.node for word in (launch.words[:1] if elsewhere else launch.words)]
    nodes += [server.roles["cwd"]] if "cwd" in server.roles else []
    for node in nodes:
        text = node.text or ""
        windows_only = WINDOWS_PATH.match(text) or (
            node is nodes[0] and text.lower() in ("cmd", "cmd.exe", "wsl", "powershell")
        )
        # WSL is Linux, and can start cmd.exe.
        if text.startswith(_FOREIGN_FOLDERS[os]) or (
            os != "windows" and windows_only and (os, text) != ("linux", "cmd.exe")
        ):
            message = _("This belongs to another operating system than {system}.", system=SYSTEM_NAMES[os])
            fix = None
            if node is nodes[0] and launch.shell == "cmd" and len(launch.script_words) == len(launch.words) - 2:
                fix = repair(
                    _("Start it without cmd"),
                    replace_words(config, server, launch.words[0], 2, []),
                    drops=[word.node for word in launch.words[:2]],
                )
            yield warning(
                PATH_FOR_OTHER_SYSTEM, server, node, message, _("Use the program or path that this computer has."), fix
            )


def _misread_path(config: Config, node: Node) -> Literal["path", "share", "word"] | None:
    if config.document.text.find("\\", node.start, node.end) < 0:
        return None
    if _MISREAD_PATH.search(node.value):
        return "path"
    return "share" if _MISREAD_SHARE.match(node.value) else "word" if _MISREAD_WORD.fullmatch(node.value) else None
