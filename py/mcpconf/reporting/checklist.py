"""How the user can test what mcpconf does not: whether a server connects."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from mcpconf.base.messages import Message, Translator, _
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import listing, shortened
from mcpconf.base.references import ENVIRONMENT_FORMS, deliberate_references
from mcpconf.clients.locations import all_locations, for_system
from mcpconf.clients.roles import NAMING_ROLES
from mcpconf.config.reading import Config
from mcpconf.launch.model import Launch
from mcpconf.launch.quoting import command_line
from mcpconf.reporting.masked import MaskedServer

Step = tuple[Message, str | None]

_INSPECTOR = ("npx", "@modelcontextprotocol/inspector")
_RUNTIMES = {
    **dict.fromkeys(("npx", "npm", "node"), "Node.js"),
    **dict.fromkeys(("uvx", "uv"), "uv"),
    **dict.fromkeys(("bunx", "bun"), "Bun"),
    "python": "Python",
    "docker": "Docker",
}
_REVIEW_FIRST = _("Review the origin before you run anything.")
_TRY_BY_HAND = _(
    "Start it by hand, with the same variables set. A sound server waits in silence; one that exits says why."
)
_TRY_IN_POWERSHELL = _(
    "Start it by hand in PowerShell, with the same variables set. "
    "A sound server waits in silence; one that exits says why."
)
_TRY_INSPECTOR = _(
    "List its tools with MCP Inspector. Add its headers with --header; an answer of 401 means that it wants "
    "credentials."
)
_FILL_IN = _("In that command, put your own values in place of {mask} and of any variable reference.", mask=MASK)


def _records(steps: Iterator[Step], say: Translator) -> list[dict[str, str | None]]:
    return [{"text": say(message), "command": command} for message, command in steps]


def checklist(config: Config, masked: MaskedServer, say: Translator) -> list[dict[str, str | None]]:
    return _records(_server_steps(config, masked), say)


def next_steps(config: Config, say: Translator) -> list[dict[str, str | None]]:
    """What holds for every server of the file."""
    return _records(_client_steps(config), say)


def _server_steps(config: Config, masked: MaskedServer) -> Iterator[Step]:
    launch = masked.launch
    if launch:
        words = [word.text for word in launch.meant]
        message = _TRY_IN_POWERSHELL if config.os == "windows" else _TRY_BY_HAND
    elif masked.url and masked.url[:1] != "-":
        transport = "sse" if masked.server.transport == "sse" else "http"
        words = [*_INSPECTOR, "--cli", masked.url, "--transport", transport, "--method", "tools/list"]
        message = _TRY_INSPECTOR
    else:
        return
    yield _REVIEW_FIRST, None
    if launch:
        yield from _runtime(config, launch)
        yield from _paths(masked, launch)
    yield from _variables(config, masked)
    command = command_line(words, config.os)
    if command is None:
        yield _("Try it with MCP Inspector. No command is shown, as this one cannot be quoted reliably."), None
        return
    yield message, command
    if MASK in command or deliberate_references(command):
        yield _FILL_IN, None


def _runtime(config: Config, launch: Launch) -> Iterator[Step]:
    program = launch.inner[0].text
    if "/" in program or "\\" in program or " " in program or program[:1] in ("", "-"):
        return
    runtime = _RUNTIMES.get(launch.program) or shortened(program)
    finder = ["where.exe", program] if config.os == "windows" else ["which", program]
    if config.client.graphical:
        message = _(
            "{runtime} must be installed. A desktop app may not see your shell's PATH: if it finds no such program, "
            "use the full path that this prints.",
            runtime=runtime,
        )
    else:
        message = _("{runtime} must be installed and on your PATH.", runtime=runtime)
    yield message, command_line(finder, config.os)
    if launch.is_container:
        yield _("The container engine must be running."), None
    if (
        config.os == "windows"
        and launch.program == "npx"
        and not launch.wrappers
        and not config.file.dialect.start.finds_cmd_scripts
    ):
        yield (
            _('If the app cannot start npx, make "cmd" the command, and put "/c" and "npx" first in the arguments.'),
            None,
        )


def _paths(masked: MaskedServer, launch: Launch) -> Iterator[Step]:
    program, cwd = launch.inner[0].text, masked.server.roles.get("cwd")
    paths = [program] if "/" in program or "\\" in program else []
    paths += [launch.script.text] if launch.script else []
    paths += [option.value for option in launch.named("--directory", "--project", "--env-file") if option.value]
    paths += [masked.show(node) for node in (cwd, masked.server.roles.get("env_file")) if node and node.text]
    if paths := list(dict.fromkeys(paths + masked.folders)):
        yield _("These must exist: {paths}", paths=listing(paths)), None


def _variables(config: Config, masked: MaskedServer) -> Iterator[Step]:
    server = masked.server
    texts = (
        masked.show(node)
        for _role, node in server.strings
        if "$" in node.value or "{" in node.value or "%" in node.value
    )
    names = [
        found.name
        for text in texts
        for found in deliberate_references(text)
        if found.form in ENVIRONMENT_FORMS and found.default is None
    ]
    for role in NAMING_ROLES:
        if node := server.roles.get(role):
            names += [masked.show(name) for name in node.walk() if name.text]
    if masked.launch and masked.launch.is_container:
        names += [
            option.value
            for option in masked.launch.named("-e", "--env")
            if option.value and option.value.isidentifier() and option.value not in server.members("env")
        ]
    if not names:
        return
    needed = listing(list(dict.fromkeys(names)))
    if config.client.graphical:
        yield (
            _(
                "These variables must be set for the app itself, which may not read your shell's profile: {names}",
                names=needed,
            ),
            None,
        )
    else:
        yield _("These variables must be set in the shell that starts the app: {names}", names=needed), None
    if caveat := server.dialect.variables.caveat:
        yield caveat, None


def _client_steps(config: Config) -> Iterator[Step]:
    client = config.client
    if places := all_locations(config.file, config.os):
        yield _("{client} looks for this file at: {paths}", client=client.name, paths="; ".join(places)), None
    yield from ((advice, None) for advice in client.advice)
    yield _("Keep a copy of the file: some apps have erased their servers after failing to read it."), None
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
    yield (
        _(
            '"Unexpected token" in a server\'s log means that it prints other text to its standard output. '
            "That is the server's fault, not this file's."
        ),
        None,
    )
    yield _("If nothing is wrong in this text, the cause may be the app's version or the server itself."), None
    yield client.restart, None
