"""What an entry's values come to on this computer. None of it may be shown, as a variable's value may be in it."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import PurePath

from mcpconf.base.placeholders import has_placeholder
from mcpconf.base.references import ENVIRONMENT_FORMS, Reference, deliberate_references, substituted
from mcpconf.clients.roles import Role
from mcpconf.doctor.machine import Machine
from mcpconf.model.config import Config
from mcpconf.model.expansion import expanded_downstream
from mcpconf.model.servers import Server
from mcpconf.shell.model import Word
from mcpconf.syntax.tree import Node

_FOLDER_OPTIONS = ("--directory", "--cwd")


class Situation:
    """One entry on one computer. Each answer is None where it cannot be told."""

    def __init__(
        self, machine: Machine, config: Config, server: Server, project: PurePath | None, add_on: PurePath | None = None
    ) -> None:
        """`project` and `add_on` are the folders that the entry belongs to. A user's entry goes with any project."""
        self.add_on = add_on
        self.machine = machine
        self.config = config
        self.server = server
        self.project = project

    def text(self, word: Word) -> str | None:
        if has_placeholder(word.text):
            return None
        role = self.server.string_roles.get(word.node, "args")
        values = [(found, self._value(found, role, word.node)) for found in deliberate_references(word.text)]
        known = [(found, value) for found, value in values if value is not None]
        return substituted(word.text, known) if len(known) == len(values) else None

    def _value(self, found: Reference, role: Role, node: Node) -> str | None:
        machine, server = self.machine, self.server
        is_downstream = found.form in expanded_downstream(server, role, node)
        if not is_downstream and not server.dialect.variables.expands(found.form, found.name, role):
            return None
        if found.form in ENVIRONMENT_FORMS and found.name not in server.dialect.variables.editor_names:
            return (
                None
                if is_downstream and found.name in server.own_variables
                else machine.variable(found.name) or found.default
            )
        project = str(self.project) if self.project else None
        editors = {"userHome": machine.home, "workspaceFolder": project, "workspaceRoot": project}
        editors |= dict.fromkeys(("CLAUDE_PLUGIN_ROOT", "extensionPath"), str(self.add_on) if self.add_on else None)
        return {**editors, "pathSeparator": "/", "/": "/"}.get(found.name)

    def path(self, word: Word, start: PurePath | None) -> PurePath | None:
        """Find where a value leads. A tilde is taken as meant: whether it is expanded is another rule's matter."""
        text = self.text(word)
        if not text or "*" in text or "://" in text:
            return None
        text = self.machine.home + text[1:] if re.match(r"~(?:$|[/\\])", text) else text
        if re.match(r"[/\\]|[A-Za-z]:[/\\]" if self.machine.is_windows else "/", text):
            return self.machine.path(text)
        return self.machine.path(str(start), text) if start else None

    def word(self, role: Role) -> Word | None:
        node = self.server.roles.get(role)
        return Word(node.text, node) if node and node.text else None

    @property
    def words(self) -> list[str] | None:
        """The command and its arguments. A value that cannot be told stays as it is written."""
        command, args = self.server.roles.get("command"), self.server.roles.get("args")
        if command is None or self.server.side != "local":
            return None
        nodes = (*(command.items or (command,)), *(args.items if args else ()))
        return [self.text(Word(str(node.value), node)) or str(node.value) for node in nodes]

    @property
    def url(self) -> str | None:
        word = self.word("url") if self.server.side == "remote" else None
        return word and (self.text(word) or word.text)

    @cached_property
    def app_folder(self) -> PurePath | None:
        return self.project if self.server.dialect.start.working_folder == "project" else None

    @cached_property
    def first_folder(self) -> PurePath | None:
        """Where the app starts the command."""
        cwd = self.word("cwd")
        return self.path(cwd, self.app_folder) if cwd else self.app_folder

    @cached_property
    def changes_of_folder(self) -> list[Word]:
        launch = self.server.launch
        if launch is None or launch.is_container:
            return []
        options = (option for option in launch.named(*_FOLDER_OPTIONS) if option.value)
        words = [Word(option.value or "", option.words[-1].node) for option in options]
        return [launch.folder, *words] if launch.folder else words

    @cached_property
    def last_folder(self) -> PurePath | None:
        """Where the server finds itself."""
        folder = None if "UV_WORKING_DIR" in self.server.own_variables else self.first_folder
        for word in self.changes_of_folder:
            folder = self.path(word, folder)
        return folder
