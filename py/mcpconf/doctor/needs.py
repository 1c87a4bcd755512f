"""Whether the files, folders and variables that an entry names are on this computer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import PurePath

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK
from mcpconf.base.references import Form, deliberate_references
from mcpconf.base.rule import Rule
from mcpconf.doctor.machine import Machine, UnreadableError
from mcpconf.doctor.values import Situation
from mcpconf.model.catalogued import matches
from mcpconf.model.config import Config
from mcpconf.model.grants import folders
from mcpconf.model.servers import Server
from mcpconf.report.card.checklist import needed_variables
from mcpconf.report.card.commands import as_written
from mcpconf.report.masked import MaskedServer
from mcpconf.rules.findings import Finding, note, rejects_file, warning
from mcpconf.shell.model import Launch, Word
from mcpconf.workspace.examples import file_listing, servers_file

_ASSIGNED = regex(r"^[ \t]*+(?:export[ \t]++)?(\w++)[ \t]*+=", re.MULTILINE)
# Docker Desktop takes these from its own virtual computer.
_OF_THE_ENGINE = ("/var/run/", "/run/", "//var/run/")
_CORRECT_IT = _("Correct the path, or put it there.")


def _example(*arguments: str) -> str:
    config = servers_file(notes={"command": "node", "args": arguments})
    return file_listing({"~/.cursor/mcp.json": config, "/usr/bin/node": "#!/bin/sh", "/opt/notes/index.js": "…"})


MISSING_FILE = Rule(
    "missing-file",
    "connection",
    _("A server's script, working folder or env file does not exist"),
    _("It was moved, has not been built yet, or the path was copied from another computer."),
    bad=_example("/opt/notes/build/index.js"),
    good=_example("/opt/notes/index.js"),
    command="doctor",
)

MISSING_FOLDER = Rule(
    "missing-folder",
    "connection",
    _("A path that a server is given does not exist"),
    _("Some servers create it. Others stop, or start with nothing to work on."),
    bad=_example("/opt/notes/index.js", "/srv/notes"),
    good=_example("/opt/notes/index.js", "/opt/notes"),
    command="doctor",
)

UNSET_VARIABLE = Rule(
    "unset-variable",
    "connection",
    _("A variable that an entry needs is not set"),
    _("The server then gets an empty value or the reference itself, and some apps do not start it at all."),
    bad=file_listing({".mcp.json": servers_file(notes={"type": "http", "url": "${NOTES_URL}"})}),
    good=file_listing(
        {".mcp.json": servers_file(notes={"type": "http", "url": "${NOTES_URL:-https://example.com/mcp}"})}
    ),
    command="doctor",
)


def check_paths(here: Situation) -> Iterator[Finding]:
    launch = here.server.launch
    if launch is None:
        return
    named = set()
    for word, path, message in _required(here, launch):
        named.add(word.node)
        # Node.js adds the ending itself.
        if path and _is_missing(here, path) and _is_missing(here, here.machine.path(f"{path}.js")):
            yield warning(MISSING_FILE, here.server, word.node, message, _CORRECT_IT)
            return
    if not launch.border:
        yield from (finding for finding in _given(here, launch) if finding.node not in named)


def check_file_references(machine: Machine, config: Config, path: PurePath) -> Iterator[Finding]:
    """Report a `{file:…}` that leads nowhere. The app reads each with the config, even for a server that is off."""
    if Form.CURLY_FILE not in config.file.dialect.variables.forms or config.document.root is None:
        return
    for node in (node for node in config.document.root.walk() if node.text):
        names = (found.name for found in deliberate_references(node.value) if found.form is Form.CURLY_FILE)
        targets = (
            machine.path(str(path.parent), re.sub(r"^~(?=[/\\])", lambda _tilde: machine.home, name)) for name in names
        )
        if any(machine.facts(target).kind == "missing" for target in targets):
            message = _("The file that this value refers to does not exist.")
            seen = Finding(MISSING_FILE, config.server_holding(node), node, message, _CORRECT_IT)
            yield rejects_file(config, seen) if config.file.is_vital else seen.as_warning()


def _is_missing(here: Situation, path: PurePath) -> bool:
    return here.machine.facts(path).kind == "missing"


def _required(here: Situation, launch: Launch) -> Iterator[tuple[Word, PurePath | None, Message]]:
    """List what must exist. The folders come first, as what is in a missing one is missing too."""
    if cwd := here.word("cwd"):
        yield cwd, here.first_folder, _('The working folder "{path}" does not exist.', path=cwd.node)
    for word, path in _env_files(here):
        yield word, path, _('The env file "{path}" does not exist.', path=word.node)
    if launch.border or launch.is_container:
        return
    for word in here.changes_of_folder[-1:]:
        yield word, here.last_folder, _('The working folder "{path}" does not exist.', path=word.node)
    # `npm run` and its like look for a script of that name, and `uv run` for a program.
    if launch.script and re.search(r"[./\\]", launch.script.text) and not launch.others:
        path = here.path(launch.script, here.last_folder)
        yield launch.script, path, _('The script "{path}" does not exist.', path=launch.script.node)


def _env_files(here: Situation) -> Iterator[tuple[Word, PurePath | None]]:
    launch, listed = here.server.launch, here.server.roles.get("env_file")
    for word in (Word(node.text, node) for node in (listed.walk() if listed else ()) if node.text):
        yield word, here.path(word, here.app_folder)
    words = launch.inner if launch and not launch.border else ()
    values = [value for option, value in pairwise(words) if option.text == "--env-file"]
    values += [word._replace(text=word.text.partition("=")[2]) for word in words if word.text.startswith("--env-file=")]
    yield from ((word, here.path(word, here.last_folder)) for word in values)


def _given(here: Situation, launch: Launch) -> Iterator[Finding]:
    takes_folders = any(match.listing.takes_folders for match in matches(here.server))
    before = {word.node: previous.text for previous, word in pairwise(launch.arguments)}
    for text, word in folders(launch, all_arguments=takes_folders):
        path = here.path(word._replace(text=text), here.last_folder)
        if path is None or text.startswith(_OF_THE_ENGINE) or not _is_missing(here, path):
            continue
        message = _('There is nothing at "{path}".', path=word.node)
        # An option's value, or a file in a folder that exists, is often something that the server makes.
        is_option = word.text.startswith("-") or before.get(word.node, "").startswith("-")
        is_output = is_option or (path.suffix and not _is_missing(here, path.parent))
        if takes_folders or launch.is_container or not is_output:
            yield warning(MISSING_FOLDER, here.server, word.node, message, _CORRECT_IT)
        else:
            advice = _("Correct the path, unless the server creates it.")
            yield note(MISSING_FOLDER, here.server, word.node, message, advice)


class _Unmasked(MaskedServer):
    """A server without its masks, since a name that they hide is needed all the same."""

    def __init__(self, server: Server) -> None:
        self.server, self.show, self.launch = server, as_written, server.launch


def check_variables(here: Situation, project: PurePath) -> Iterator[Finding]:
    """Report the variables that are needed and not set. `project` is where the app would be started."""
    machine, server, client = here.machine, here.server, here.config.client
    for_app, for_server = needed_variables(_Unmasked(server))
    if not for_app and not for_server:
        return
    harmless = {*chain(*needed_variables(MaskedServer(server, here.config.masks)))}
    env_files = [path for _word, path in _env_files(here)]
    apps_files = [machine.expand(path, project) for path in server.dialect.variables.files]
    for_entry, for_whole_app = (
        {name for path in paths if path for name in _assigned(here, path)} for paths in (env_files, apps_files)
    )
    for name in dict.fromkeys([*for_app, *(for_server if None not in env_files else ())]):
        is_withheld = name not in for_app and not server.dialect.start.inherits_env
        if name in for_entry or ((name in for_whole_app or machine.variable(name)) and not is_withheld):
            continue
        shown = name if name in harmless else MASK
        if is_withheld:
            message = _(
                "The server needs the variable {name}, which {client} does not pass on.", name=shown, client=client.name
            )
            advice = _("Set it in the entry itself.")
        else:
            message = _("The variable {name} is not set, or is empty.", name=shown)
            if name not in harmless:
                message = _("The variable that this line names is not set, or is empty.")
            advice = _("Set it where the app gets its variables, such as your shell's profile, and restart the app.")
            if machine.is_windows:
                advice = _('Set it under "Edit environment variables for your account", and restart the app.')
        node = next((node for node in server.node.walk() if name in (node.text or "")), server.name)
        yield warning(UNSET_VARIABLE, server, node, message, advice)


def _assigned(here: Situation, path: PurePath) -> list[str]:
    try:
        return _ASSIGNED.findall(here.machine.disk.read(str(path))) if here.machine.has(path) else []
    except UnreadableError:
        return []
