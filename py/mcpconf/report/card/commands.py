"""A server's entry as a test for the user's own shell: MCP Inspector shakes hands with it and lists its tools."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from mcpconf.base.references import ENVIRONMENT_FORMS, Form, Reference, deliberate_references
from mcpconf.clients.roles import Role
from mcpconf.model.config import Config
from mcpconf.model.expansion import expanded_downstream
from mcpconf.model.servers import Server
from mcpconf.report.masked import read_as_shown
from mcpconf.shell.quoting import Text, Variable, command_line
from mcpconf.syntax.tree import Node

Show = Callable[[Node], str]
# Without a version, an older Node.js gets an old release, which has other options and known flaws.
INSPECTOR = "@modelcontextprotocol/inspector@2.19.0"
INSPECTOR_RUNTIME = "Node.js 22.23.4, 24.22.1, 26.12.1"
# Either revision of the handshake will do, and a first start may have to download the server.
_OPTIONS = ("--protocol-era", "auto", "--connect-timeout", "60000", "--method", "tools/list")


def as_written(node: Node) -> str:
    """Return the value with no mask."""
    return str(node.value)


def inspector(os: str | None) -> list[str]:
    """Return the words that start MCP Inspector. By default, PowerShell refuses the script that plain npx names."""
    return ["npx.cmd" if os == "windows" else "npx", "-y", INSPECTOR]


def shell_system(config: Config, server: Server) -> str | None:
    """Return the system whose shell is meant. With none chosen, the entry may still show that it is for Windows."""
    launch = server.launch
    if config.os or launch is None:
        return config.os
    has_drive = any(word.text[1:3] in (":\\", ":/") for word in launch.words) and not launch.is_container
    return "windows" if has_drive or {"cmd", "wsl", "powershell"} & set(launch.wrappers[:1]) else None


class ByHand:
    """The commands that try one server. `show` gives each value, masked or whole."""

    def __init__(self, config: Config, server: Server, show: Show) -> None:
        self._server, self._show = server, show
        self._launch = server.launch and read_as_shown(server.launch, show)
        self.os = shell_system(config, server)
        # Whether a reference was left in that only the app can fill.
        self.has_blanks = False

    def test(self, inherited: Sequence[str]) -> str | None:
        """Return the command that lists the tools. `inherited` names the variables that the app would pass on."""
        target = self._local(inherited) if self._launch else self._remote()
        return command_line([*inspector(self.os), "--cli", *target], self.os)

    def _local(self, inherited: Sequence[str]) -> Iterator[Text]:
        server = self._server
        yield from _OPTIONS
        if (cwd := server.roles.get("cwd")) and cwd.text:
            yield from ("--cwd", self._text(cwd, "cwd"))
        # Inspector passes none of the shell's own variables on.
        for name in inherited:
            yield from ("-e", [f"{name}=", Variable(name) if _is_name(name) else name])
        for name, node in server.members("env").items():
            if node.kind in ("string", "number", "boolean") and name.upper() not in server.dialect.start.withheld_env:
                yield from ("-e", [f"{self._show(node.label)}=", *self._text(node, "env")])
        # Without this, Inspector takes the server's options for its own.
        yield "--"
        yield from self._words()

    def _remote(self) -> Iterator[Text]:
        yield self._text(self._server.roles["url"], "url")
        yield from ("--transport", "sse" if self._server.transport == "sse" else "http")
        # Otherwise a refused key is reported as a failure to register for signing in.
        yield from ("--stored-auth-only", *_OPTIONS)
        for header in self._headers():
            yield from ("--header", header)

    def finder(self) -> str | None:
        """Return the command that prints the program's full path, on the system where it runs."""
        launch = self._launch
        assert launch is not None
        program = launch.inner[0].text
        if launch.border:
            return command_line([*(word.text for word in launch.border.words), "which", program], self.os)
        return command_line(["where.exe" if self.os == "windows" else "which", program], self.os)

    def _words(self) -> Sequence[Text]:
        launch = self._launch
        assert launch is not None
        if self._server.dialect.start.uses_shell:
            shell = ["cmd", "/c"] if self.os == "windows" else ["sh", "-c"]
            return [*shell, " ".join(word.text for word in launch.words)]
        roles = self._server.string_roles
        return [self._text(word.node, roles.get(word.node, "args"), word.text) for word in launch.meant]

    def _headers(self) -> Iterator[Text]:
        server = self._server
        for node in server.members("headers").values():
            yield [f"{self._show(node.label)}: ", *self._text(node, "headers")]
        if (token := server.roles.get("bearer_token")) and token.text:
            yield ["Authorization: Bearer ", *self._text(token, "bearer_token")]
        named = [(f"{self._show(node.label)}: ", node) for node in server.members("header_variables").values()]
        named += [("Authorization: Bearer ", server.roles["bearer_variable"])] if server.text("bearer_variable") else []
        for lead, node in named:
            name = self._show(node)
            yield [lead, Variable(name) if _is_name(name) else name]

    def _text(self, node: Node, role: Role, text: str | None = None) -> list[str | Variable]:
        """Return a value in pieces. What the app would fill in is left to the shell, and the rest stays as it is."""
        variables = self._server.dialect.variables
        text = self._show(node).lower() if node.kind == "boolean" else self._show(node) if text is None else text
        pieces: list[str | Variable] = []
        if variables.expands_tilde(role) and (text == "~" or text.startswith(("~/", "~\\"))):
            pieces, text = [Variable("HOME")], text[1:]
        for index, part in enumerate(variables.unprotect(text, role)):
            position = 0
            for found in deliberate_references(part) if index % 2 == 0 else ():
                if variable := self._variable(found, node, role):
                    pieces += [part[position : found.start], variable]
                    position = found.end
            pieces.append(part[position:])
        return pieces

    def _variable(self, found: Reference, node: Node, role: Role) -> Variable | None:
        server, variables = self._server, self._server.dialect.variables
        if found.form in expanded_downstream(server, role, node):
            return None
        if variables.known and not variables.expands(found.form, found.name, role):
            return None
        if found.form in ENVIRONMENT_FORMS and _is_name(found.name):
            return Variable(found.name, found.default)
        if found.form is Form.EDITOR and found.name == "userHome":
            return Variable("HOME")
        if found.form is Form.EDITOR and found.name == "workspaceFolder":
            return Variable("PWD")
        self.has_blanks = True
        return None


def _is_name(text: str) -> bool:
    return text.isascii() and text.isidentifier()
