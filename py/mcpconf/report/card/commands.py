"""A server's entry as a command for the user's own shell."""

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
INSPECTOR = ("npx", "@modelcontextprotocol/inspector")


def as_written(node: Node) -> str:
    return str(node.value)


def shell_system(config: Config, server: Server) -> str | None:
    """With no system chosen, the entry may still show that it is for Windows."""
    launch = server.launch
    if config.os or launch is None:
        return config.os
    has_drive = any(word.text[1:3] in (":\\", ":/") for word in launch.words) and not launch.is_container
    return "windows" if has_drive or {"cmd", "wsl", "powershell"} & set(launch.wrappers[:1]) else None


class ByHand:
    """`show` gives each value, masked or whole."""

    def __init__(self, config: Config, server: Server, show: Show) -> None:
        self._server, self._show = server, show
        self._launch = server.launch and read_as_shown(server.launch, show)
        self.os = shell_system(config, server)
        # Whether a reference was left in that only the app can fill.
        self.has_blanks = False

    def start(self) -> str | None:
        server, start = self._server, self._server.dialect.start
        assert server.launch is not None
        cwd = server.roles.get("cwd")
        env = {
            self._show(node.label): self._text(node, "env")
            for name, node in server.members("env").items()
            if node.kind in ("string", "number", "boolean") and name.upper() not in start.withheld_env
        }
        return command_line(
            self._words(), self.os, folder=self._text(cwd, "cwd") if cwd and cwd.text else None, env=env
        )

    def inspect(self) -> str | None:
        server = self._server
        transport = "sse" if server.transport == "sse" else "http"
        words: list[Text] = [*INSPECTOR, "--cli", self._text(server.roles["url"], "url"), "--transport", transport]
        words += ["--method", "tools/list"]
        for header in self._headers():
            words += ["--header", header]
        return command_line(words, self.os)

    def finder(self) -> str | None:
        """Prints the program's full path, on the system where it runs."""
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
        named = [(f"{self._show(node.label)}: ", node) for node in server.members("header_variables").values()]
        named += [("Authorization: Bearer ", server.roles["bearer_variable"])] if server.text("bearer_variable") else []
        for lead, node in named:
            name = self._show(node)
            yield [lead, Variable(name) if _is_name(name) else name]

    def _text(self, node: Node, role: Role, text: str | None = None) -> list[str | Variable]:
        """What the app would fill in is left to the shell. What it would pass on as it is stays so."""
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
        has_moved = role != "cwd" and server.text("cwd")
        if found.form is Form.EDITOR and found.name == "workspaceFolder" and not (has_moved and self.os == "windows"):
            return Variable("OLDPWD" if has_moved else "PWD")
        self.has_blanks = True
        return None


def _is_name(text: str) -> bool:
    return text.isascii() and text.isidentifier()
