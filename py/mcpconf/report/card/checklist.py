"""How the user can test what mcpconf does not: whether a server connects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TypedDict

from mcpconf.base.messages import Message, Translator, _
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import listing, shortened
from mcpconf.base.references import ENVIRONMENT_FORMS, deliberate_references
from mcpconf.catalogue.versions import LATEST
from mcpconf.clients.locations import advice_for, for_system
from mcpconf.clients.roles import NAMING_ROLES
from mcpconf.model.config import Config
from mcpconf.model.expansion import expanded_downstream
from mcpconf.model.grants import helper_commands
from mcpconf.model.variable_paths import is_anchored
from mcpconf.report.card.commands import INSPECTOR, ByHand, as_written
from mcpconf.report.masked import MaskedServer
from mcpconf.shell.launchers import RUNTIMES
from mcpconf.shell.model import Launch

# Every process has these.
_ALWAYS_SET = frozenset({"HOME", "PATH", "PWD", "USER", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP"})
_INSPECTOR_RUNTIME = "Node.js 22.19"


class StepRecord(TypedDict):
    text: str
    command: str | None


Step = tuple[Message, str | None]


def _records(steps: Iterable[Step], say: Translator) -> list[StepRecord]:
    return [{"text": say(message), "command": command} for message, command in steps]


def checklist(config: Config, masked: MaskedServer, say: Translator, *, whole: bool = False) -> list[StepRecord]:
    """With `whole`, the commands hold the real values. The steps and their texts are the same either way."""
    return _records(_server_steps(config, masked, whole), say)


def next_steps(config: Config, say: Translator) -> list[StepRecord]:
    """Where the app says what became of the file's servers."""
    return _records(_client_steps(config), say)


def _server_steps(config: Config, masked: MaskedServer, whole: bool) -> Iterator[Step]:
    server, launch = masked.server, masked.launch
    if launch is None and not (masked.url and masked.url[:1] != "-"):
        return
    if masked.runs_malware:
        yield _("Do not start it: a package that it runs is listed as malware."), None
        return
    shown, real = ByHand(config, server, masked.show), ByHand(config, server, as_written)
    yield _("Review the origin before you run anything."), None
    if server.is_off and not server.starts:
        yield _("It is marked as turned off: turn it on before you look for it in the app."), None
    if launch:
        yield from _runtime(config, masked, launch, (real if whole else shown).finder())
        yield from _paths(masked, launch)
    yield from _variables(config, masked)
    if server.transport == "ws":
        yield _("MCP Inspector does not speak WebSocket, so only the app itself can try this server."), None
        return
    commands = [hand.start() if launch else hand.inspect() for hand in (shown, real)]
    if None in commands:
        yield from _without_command(shown.os, is_local=launch is not None)
        return
    yield (_start_advice(masked, shown.os) if launch else _inspect_advice(masked)), commands[whole]
    if MASK in str(commands[0]):
        yield _("Where that command shows {mask}, it needs the value from your file.", mask=MASK), None
    if real.has_blanks:
        yield _("In that command, put a value in place of each reference that only the app can fill in."), None


def _start_advice(masked: MaskedServer, os: str | None) -> Message:
    server = masked.server
    shell = _("a new PowerShell window") if os == "windows" else _("a terminal")
    if server.dialect.start.working_folder == "project" and not is_anchored(server.text("cwd") or ""):
        start = _("Start it by hand in {shell}, from your project's folder.", shell=shell)
    else:
        start = _("Start it by hand in {shell}.", shell=shell)
    if server.text("env_file"):
        start = _("{first} {second}", first=start, second=_("First set the variables of its env file there."))
    return _("{first} {second}", first=start, second=_("A sound server waits in silence; one that exits says why."))


def _inspect_advice(masked: MaskedServer) -> Message:
    advice = _(
        "List its tools with MCP Inspector, which needs {runtime} or later. "
        "An answer of 401 means that it wants credentials.",
        runtime=_INSPECTOR_RUNTIME,
    )
    more = _("Add the headers that its helper command prints, each with --header.")
    return _("{first} {second}", first=advice, second=more) if helper_commands(masked.server) else advice


def _without_command(os: str | None, *, is_local: bool) -> Iterator[Step]:
    if os == "windows":
        yield (
            _("No command is shown: Windows would alter the quotes or the signs & | < > ^ in it, or it is too long."),
            None,
        )
    else:
        yield _("No command is shown: it is too long, or holds a line break or a hidden character."), None
    what = _("its command, arguments and variables") if is_local else _("its address and headers")
    message = _(
        "Open MCP Inspector, which needs {runtime} or later, and enter {what} on its page.",
        runtime=_INSPECTOR_RUNTIME,
        what=what,
    )
    yield message, " ".join(INSPECTOR)


def _runtime(config: Config, masked: MaskedServer, launch: Launch, finder: str | None) -> Iterator[Step]:
    program = launch.inner[0].text
    if "/" in program or "\\" in program or " " in program or program[:1] in ("", "-"):
        return
    runtime = RUNTIMES.get(launch.program) or shortened(program)
    if launch.border:
        message = _(
            "{runtime} must be installed where the server runs. If this prints nothing, give its full path there.",
            runtime=runtime,
        )
    elif config.client.graphical:
        message = _(
            "{runtime} must be installed. A desktop app may not see your shell's PATH: if it finds no such program, "
            "use the full path that this prints.",
            runtime=runtime,
        )
    else:
        message = _("{runtime} must be installed and on your PATH.", runtime=runtime)
    yield message, finder
    for match in masked.matches:
        if match.listing.runtime and match.form == "npm" and match.version == LATEST and runtime == "Node.js":
            yield _("This server asks for {runtime} or later.", runtime=match.listing.runtime), None
    if launch.is_container:
        yield _("The container engine must be running."), None
    needs_cmd = not (launch.wrappers or masked.server.dialect.start.finds_cmd_scripts)
    if config.os == "windows" and launch.program == "npx" and needs_cmd:
        advice = _(
            'If the app cannot start npx, make "cmd" the command, and put "/c" and "npx" first in the arguments.'
        )
        yield advice, None


def _paths(masked: MaskedServer, launch: Launch) -> Iterator[Step]:
    program, cwd = launch.inner[0].text, masked.server.roles.get("cwd")
    paths = [program] if "/" in program or "\\" in program else []
    paths += [word.text for word in (launch.folder, launch.script) if word]
    paths += [option.value for option in launch.named("--directory", "--project") if option.value]
    paths += [masked.show(cwd)] if cwd and cwd.text else []
    if paths := [path for path in dict.fromkeys(paths + masked.env_files + masked.folders) if path != MASK]:
        if launch.border:
            yield _("These must exist where the server runs: {paths}", paths=listing(paths)), None
        else:
            yield _("These must exist: {paths}", paths=listing(paths)), None


def _variables(config: Config, masked: MaskedServer) -> Iterator[Step]:
    server = masked.server
    for_app, for_server = needed_variables(masked)
    if not server.dialect.start.inherits_env and for_server:
        message = _("The app passes on few variables, so the entry itself must set: {names}", names=listing(for_server))
        yield message, None
    else:
        for_app += for_server
    if not for_app:
        return
    names = listing(list(dict.fromkeys(for_app)))
    if config.client.graphical:
        message = _(
            "These variables must be set for the app itself, which may not read your shell's profile: {names}",
            names=names,
        )
    else:
        message = _("These variables must be set in the shell that starts the app: {names}", names=names)
    yield message, None
    if caveat := server.dialect.variables.caveat:
        yield caveat, None


def needed_variables(masked: MaskedServer) -> tuple[list[str], list[str]]:
    """Those that the app reads, and those that a program that it starts reads and that the entry does not set."""
    server, launch, variables = masked.server, masked.launch, masked.server.dialect.variables
    for_app, for_server = list[str](), list[str]()
    for role, node in server.strings:
        for found in deliberate_references(node.value) and deliberate_references(masked.show(node)):
            if found.form not in ENVIRONMENT_FORMS or found.default is not None or found.name in _ALWAYS_SET:
                continue
            if found.form in expanded_downstream(server, role, node):
                for_server.append(found.name)
            elif not variables.known or variables.expands(found.form, found.name, role):
                for_app.append(found.name)
    for role in NAMING_ROLES:
        for_app += (
            [masked.show(name) for name in server.roles[role].walk() if name.text] if role in server.roles else []
        )
    if launch and launch.is_container:
        for_server += [one.value for one in launch.named("-e", "--env") if one.value and one.value.isidentifier()]
    own = {MASK, *server.own_variables, *(launch.assigned if launch else ())}
    return for_app, [name for name in dict.fromkeys(for_server) if name not in own]


def _client_steps(config: Config) -> Iterator[Step]:
    client = config.client
    yield from ((advice, None) for advice in advice_for(client, config.file, config.os))
    if client.status_command:
        yield (
            _("To see what {client} makes of the file, run this. It may start the servers.", client=client.name),
            client.status_command,
        )
    if isinstance(client.logs, Message):
        yield client.logs, None
    elif isinstance(client.logs, Mapping) and (path := for_system(client.logs, config.os)):
        yield _("The log is at: {path}", path=path), None
    elif not client.status_command:
        yield _("Where the log is kept is not known; look in the app's MCP settings."), None
