"""Rules on the paths in a command line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.references import deliberate_references
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import Changes, reworded
from mcpconf.model.repairs import replace_words
from mcpconf.model.servers import Server
from mcpconf.model.variable_paths import is_anchored
from mcpconf.model.working_folder import anchor_to_cwd, project_word, relative_words, uv_lacks_folder
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.model import SCRIPT_ENDINGS, Launch, program_name
from mcpconf.shell.reader import KNOWN_PROGRAMS
from mcpconf.syntax.escapes import SPELLINGS
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node, Repair

_CONTROL = f"[{''.join(SPELLINGS)}]"
_AFTER_ROOT = regex(rf"(?:\\[^{''.join(SPELLINGS)}=]*+)?{_CONTROL}\w")
_ROOT = regex(r"(?:^|=)(?:[A-Za-z]:|\.\.?)")
_MISREAD_SHARE = regex(rf"\\[\w.$-]++{_CONTROL}\w")
# As in `localhost\test` or `CORP\bob`. A line break between two words is too often meant.
_MISREAD_WORD = regex(rf"[\w.-]++(?!\n){_CONTROL}[a-z][\w.-]*+|[A-Z0-9-]++\n[a-z][\w.-]*+")
_NO_FIRST_SLASH = regex(r"(?:Users|home)/[^/]++/.|(?:usr/(?:local/)?|opt/homebrew/)bin/")
_IN_HOME = regex(r"(?:~|/root|(?:/home|(?:[A-Za-z]:)?/Users)/[^/]++)/\.[^/]++/[^/]++")
_FLAT_PATH = regex(r"(?:--?[\w-]++=)?[C-Hc-h]:(?:(?:Users|Program|Windows)[^\\/]*+|[\w .-]+\.(?:[mc]?js|py|exe))")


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

PATH_WITHOUT_BACKSLASHES = Rule(
    "path-without-backslashes",
    "connection",
    _("A Windows path has lost its backslashes"),
    _("Git Bash and other shells remove a backslash that is not in quotes, so an add command writes the path without."),
    bad=entry("node C:Usersmenotesindex.js"),
    good=entry("node C:/Users/me/notes/index.js"),
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    for _role, node in server.strings:
        if not node.value.isprintable() and (found := _misread_path(config, node)):
            typed = node.value.translate(str.maketrans(SPELLINGS))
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
        elif _FLAT_PATH.fullmatch(node.value[:500]):
            message = _('"{word}" has lost its backslashes, as a path does in a shell without quotes.', word=node)
            advice = _("Type it again with doubled backslashes, or with forward slashes.")
            yield warning(PATH_WITHOUT_BACKSLASHES, server, node, message, advice)


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    if finding := _split_path(config, server, launch):
        yield finding
    elif unrooted := [word for word in launch.inner if word.is_whole and _NO_FIRST_SLASH.match(word.text)]:
        for word in unrooted:
            fix = reworded(config, server, _("Add {words}", words="/"), {word: [f"/{word.text}"]})
            message = _('"{word}" seems to have lost its first slash.', word=word.node)
            yield warning(RELATIVE_PATH, server, word.node, message, _("Write the full path."), fix)
    elif _has_no_project(config, server) and "cwd" not in server.roles:
        yield from _relative(config, server, launch)
    yield from _not_a_file(config, server, launch)


RELATIVE_PATH = Rule(
    "relative-path",
    "connection",
    _("A relative path has no folder to start from"),
    _("A desktop app does not start servers in your project's folder, so a relative path leads elsewhere."),
    bad={"command": "node", "args": ["index.js"], "cwd": "/opt/notes"},
    good=entry("node /opt/notes/index.js"),
    fixable=True,
    client="claude-desktop",
)

UV_WITHOUT_FOLDER = Rule(
    "uv-without-folder",
    "connection",
    _("uv run is not told where the project is"),
    _("uv run takes its project and dependencies from the working folder, and a desktop app starts it somewhere else."),
    bad=entry("uv run notes.py"),
    good=entry("uv --directory /opt/notes run notes.py"),
    client="claude-desktop",
)


def _has_no_project(config: Config, server: Server) -> bool:
    """Tell whether the app starts servers outside any project, or may do so for the user's own file."""
    folder = server.dialect.start.working_folder
    is_user_file = not config.client.is_generic and _IN_HOME.fullmatch((config.filename or "").replace("\\", "/"))
    return folder == "undefined" or (folder == "unknown" and bool(is_user_file))


def _relative(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    client = config.client.name
    if uv_lacks_folder(server):
        message = _(
            "uv looks for the project in the working folder, and {client} does not start it in yours.", client=client
        )
        advice = _('Add "--directory" and the project\'s full path before "run".')
        fix = anchor_to_cwd(config, server) or _folder_first(config, server, launch)
        yield warning(UV_WITHOUT_FOLDER, server, launch.subcommands[-1].node, message, advice, fix)
    if word := project_word(server):
        message = _(
            "{program} looks for the project in the working folder, and {client} does not start it in yours.",
            program=launch.program,
            client=client,
        )
        advice = _("Give it the project's full path, with its own option for that, or start it from a script there.")
        yield warning(RELATIVE_PATH, server, word.node, message, advice)
    words = relative_words(server)
    fix = anchor_to_cwd(config, server) or _into_project(config, server, launch) if words else None
    for word in words:
        message = _(
            '"{word}" is not a full path, and {client} does not say in which folder it starts the server.',
            word=word.node,
            client=client,
        )
        yield warning(RELATIVE_PATH, server, word.node, message, _("Write the full path."), fix)


def _folder_first(config: Config, server: Server, launch: Launch) -> Repair | None:
    run = launch.subcommands[-1]
    for option, folder in pairwise(launch.arguments):
        if option.text == "--directory" and is_anchored(folder.text):
            changes: Changes = {run: [option.text, folder.text, run.text], option: (), folder: ()}
            return reworded(config, server, _("Move the option"), changes)
    return None


def _into_project(config: Config, server: Server, launch: Launch) -> Repair | None:
    for option in launch.named("--project") if launch.launcher == "uv run" else ():
        if is_anchored(option.value or ""):
            better = option.word.text.replace("--project", "--directory", 1)
            return reworded(config, server, _("Use {words}", words="--directory"), {option.word: [better]})
    return None


SPLIT_PATH = Rule(
    "split-path",
    "connection",
    _("A path is cut in two at a space"),
    _("A path with a space in it is one string. Cut in two, neither half exists."),
    bad=entry("/Applications/My Notes.app/Contents/MacOS/server"),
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
            message = _('"{word}" seems to go on in the next argument, cut at a space.', word=first.node)
            return warning(
                SPLIT_PATH,
                server,
                first.node,
                message,
                _("Write the whole path as one string."),
                repair(_("Join the two halves"), edits),
            )
    return None


NOT_A_FILE = Rule(
    "not-a-file",
    "connection",
    _("A file, a folder and a link are mixed up"),
    _("A command is one program's file. A folder, a Mac app or a file:// link from a browser cannot be started."),
    bad=entry("node file:///opt/my%20notes/index.js"),
    good={"command": "node", "args": ["/opt/my notes/index.js"]},
    fixable=True,
)


def _not_a_file(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    program, script = launch.inner[0], launch.script
    if program.text.endswith(("/", "\\", ".app", "/bin", "\\nodejs", "Files/nodejs")) and "://" not in program.text:
        message = _('"{word}" is a folder, and cannot be started.', word=program.node)
        yield warning(NOT_A_FILE, server, program.node, message, _("Give the program's own file inside it."))
    for option in launch.named("--directory", "--prefix", "--cwd"):
        if (option.value or "").endswith(".py"):
            node = option.words[-1].node
            message = _('"{word}" is a file, and {option} takes a folder.', word=node, option=option.name)
            yield warning(NOT_A_FILE, server, node, message, _("Give the folder that holds it."))
    word = script if script and launch.program in ("node", "python") else program
    if word.text.startswith("file://") or (word.text.startswith("/") and "%20" in word.text):
        path = re.sub(r"^file://(?:/(?=[A-Za-z]:))?", "", word.text).replace("%20", " ")
        fix = reworded(config, server, _("Write it as a path"), {word: [path]}) if "%" not in path else None
        message = _('"{word}" is written as a link, but is looked up as a path.', word=word.node)
        yield warning(NOT_A_FILE, server, word.node, message, _("Leave out file://, and write %20 as a space."), fix)


def _misread_path(config: Config, node: Node) -> Literal["path", "share", "word"] | None:
    if config.document.text.find("\\", node.start, node.end) < 0:
        return None
    text = node.value
    roots = [match.end() for match in _ROOT.finditer(text)]
    roots += [found.end for found in deliberate_references(text) if text[found.start - 1 : found.start] in ("", "=")]
    if any(_AFTER_ROOT.match(text, end) for end in roots):
        return "path"
    return "share" if _MISREAD_SHARE.match(node.value) else "word" if _MISREAD_WORD.fullmatch(node.value) else None
