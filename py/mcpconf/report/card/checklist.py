"""How the user can test what mcpconf does not: whether a server connects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NotRequired, TypedDict

from mcpconf.base.addresses import parse_url, with_sample_values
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
from mcpconf.model.servers import Server
from mcpconf.model.variable_paths import is_anchored
from mcpconf.report.card.commands import INSPECTOR_RUNTIME, ByHand, Show, as_written, inspector
from mcpconf.report.masked import MaskedServer
from mcpconf.shell.launchers import RUNTIMES
from mcpconf.shell.model import Launch

# Every process has these.
_ALWAYS_SET = frozenset({"HOME", "PATH", "PWD", "USER", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP"})


class StepRecord(TypedDict):
    text: str
    command: str | None
    # Only on the step whose command shakes hands with the server and lists its tools.
    is_test: NotRequired[bool]


Step = tuple[Message, str | None]


def _records(steps: Iterable[Step], say: Translator) -> list[StepRecord]:
    return [{"text": say(message), "command": command} for message, command in steps]


def checklist(config: Config, masked: MaskedServer, say: Translator, *, whole: bool = False) -> list[StepRecord]:
    """List the steps that test a server. `whole` puts the real values in the commands, and changes nothing else."""
    if masked.launch is None and not (masked.url and masked.url[:1] != "-"):
        return []
    if masked.runs_malware:
        return _records([(_("Do not start it: a package that it runs is listed as malware."), None)], say)
    shown, real = ByHand(config, masked.server, masked.show), ByHand(config, masked.server, as_written)
    steps = _records(_preparations(config, masked, real if whole else shown), say)
    if masked.server.transport == "ws":
        text = _("MCP Inspector does not speak WebSocket, so only the app itself can try this server.")
        return steps + _records([(text, None)], say)
    inherited = _inherited_variables(masked.server, masked.server.launch, as_written)
    harmless = set(_inherited_variables(masked.server, masked.launch, masked.show))
    masked_test = shown.test([name if name in harmless else MASK for name in inherited])
    real_test = real.test(inherited)
    if masked_test is None or real_test is None:
        return steps + _records(_without_command(shown.os, is_local=masked.launch is not None), say)
    advice = " ".join(map(say, _test_advice(masked, shown.os)))
    steps.append({"text": advice, "command": real_test if whole else masked_test, "is_test": True})
    return steps + _records(_remarks(masked, masked_test, has_blanks=real.has_blanks), say)


def next_steps(config: Config, say: Translator) -> list[StepRecord]:
    """List the places where the app says what became of the file's servers."""
    return _records(_client_steps(config), say)


def _preparations(config: Config, masked: MaskedServer, hand: ByHand) -> Iterator[Step]:
    server, launch = masked.server, masked.launch
    yield _("Review the origin before you run anything."), None
    if server.is_off and not server.starts:
        yield _("It is marked as turned off: turn it on before you look for it in the app."), None
    if launch:
        yield from _runtime(config, masked, launch, hand.finder())
        yield from _paths(masked, launch)
    if _is_on_this_computer(masked):
        advice = _(
            "The address is on this computer, and the app does not start what listens there. First start the "
            "server, or the program that it is part of, and leave it running."
        )
        yield advice, None
    yield from _variables(config, masked)


def _is_on_this_computer(masked: MaskedServer) -> bool:
    launch = masked.server.launch
    if launch and (launch.is_container or launch.border):
        return False
    url = (launch.relayed_url and launch.relayed_url.text) if launch else masked.server.text("url")
    address = parse_url(with_sample_values(url)) if url else None
    return address is not None and address.is_loopback


def _inherited_variables(server: Server, launch: Launch | None, show: Show) -> list[str]:
    forwarded = server.roles.get("forwarded_env")
    names = [show(item) for item in (forwarded.items if forwarded else ()) if item.text]
    names += _needed(server, launch, show)[1] if server.dialect.start.inherits_env else []
    return list(dict.fromkeys(names))


def _test_advice(masked: MaskedServer, os: str | None) -> Iterator[Message]:
    server = masked.server
    if masked.launch:
        yield _("The next command runs the server, with your rights, and lists its tools.")
    else:
        yield _("The next command contacts the server, with any key in the entry, and lists its tools.")
    shell = _("a new PowerShell window") if os == "windows" else _("a terminal")
    if masked.launch and server.dialect.start.working_folder == "project" and not is_anchored(server.text("cwd") or ""):
        yield _("Paste it into {shell}, in your project's folder.", shell=shell)
    else:
        yield _("Paste it into {shell}.", shell=shell)
    yield _("It downloads MCP Inspector, which needs {runtime} or later.", runtime=INSPECTOR_RUNTIME)


def _remarks(masked: MaskedServer, command: str, *, has_blanks: bool) -> Iterator[Step]:
    if MASK in command:
        yield _("Where that command shows {mask}, it needs the value from your file.", mask=MASK), None
    if has_blanks:
        yield _("In that command, put a value in place of each reference that only the app can fill in."), None
    if masked.launch and masked.server.text("env_file"):
        yield _("Add each variable of its env file after --cli, as -e NAME=value."), None
    if not masked.launch and helper_commands(masked.server):
        yield _("Add the headers that its helper command prints, each with --header."), None
    yield _('Give what it prints to "Explain an error" on the page, or to mcpconf diagnose.'), None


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
        "Open MCP Inspector, which needs {runtime} or later, and enter {what} on its page. That runs or contacts "
        "the server.",
        runtime=INSPECTOR_RUNTIME,
        what=what,
    )
    yield message, " ".join(inspector(os))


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
            yield _("The server asks for {runtime} or later.", runtime=match.listing.runtime), None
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
    """Return the variables that the app reads, and those that the server reads and the entry does not set."""
    return _needed(masked.server, masked.launch, masked.show)


def _needed(server: Server, launch: Launch | None, show: Show) -> tuple[list[str], list[str]]:
    variables = server.dialect.variables
    for_app, for_server = list[str](), list[str]()
    for role, node in server.strings:
        for found in deliberate_references(node.value) and deliberate_references(show(node)):
            if found.form not in ENVIRONMENT_FORMS or found.default is not None or found.name in _ALWAYS_SET:
                continue
            if found.form in expanded_downstream(server, role, node):
                for_server.append(found.name)
            elif not variables.known or variables.expands(found.form, found.name, role):
                for_app.append(found.name)
    for role in NAMING_ROLES:
        for_app += [show(name) for name in server.roles[role].walk() if name.text] if role in server.roles else []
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
