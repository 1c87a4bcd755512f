"""This computer, as the apps' gates see it."""

from __future__ import annotations

import re
from pathlib import PurePath

from mcpconf import syntax
from mcpconf.base.messages import Message
from mcpconf.base.positions import Lines
from mcpconf.clients.gates import Setting, Store, is_key_of
from mcpconf.clients.locations import Location, Scope
from mcpconf.doctor.folders import SearchFolders
from mcpconf.doctor.machine import Machine, UnreadableError
from mcpconf.syntax.tree import Diagnostic, Document, Syntax

_CHANGED_BY_OTHERS = 0o022
_ANY_JSON = Store(())


class AppHost:
    """Reads each settings file once."""

    def __init__(self, machine: Machine, places: SearchFolders) -> None:
        self._machine = machine
        self._places = places
        self._named: dict[str, PurePath] = {}
        self.folder = machine.real(machine.path())
        self.repository = places.repository and machine.real(places.repository)
        self.main_repository = self._main_repository() or self.repository
        self.unreadable: dict[PurePath, Message] = {}
        self._documents: dict[PurePath, Document | None] = {}
        self._lines: dict[PurePath, Lines] = {}
        self._files: dict[Store, list[Setting]] = {}

    def _main_repository(self) -> PurePath | None:
        """Find the repository of a linked worktree. Its .git is a file that leads there."""
        link = self._machine.first_line(self.repository / ".git") if self.repository else ""
        found = re.fullmatch(r"gitdir: (.+)[/\\]\.git[/\\]worktrees[/\\][^/\\]+", link)
        return self.named(str(self._machine.path(str(self.repository), found[1]))) if found else None

    def files(self, store: Store) -> list[Setting]:
        if store not in self._files:
            paths = [
                # Of the files in one folder, the last by name wins.
                (path, place.scope)
                for place in store.locations
                for path in reversed(self._places.existing(self._places.paths(place)[::-1]))
            ]
            # In the home folder, the user's own file would pass for a project's too.
            own = {self._machine.real(path) for path, scope in paths if scope == "user"}
            kept = [(path, scope) for path, scope in paths if scope == "user" or self._machine.real(path) not in own]
            self._files[store] = [self._setting(store, path, scope) for path, scope in kept]
        return self._files[store]

    def usual(self, store: Store) -> Setting:
        place = next((place for place in store.locations if place.scope == "user"), store.locations[0])
        return self._setting(store, next(iter(self._places.paths(place)), self.folder), place.scope)

    def beside(self, path: PurePath) -> Setting:
        return self._setting(_ANY_JSON, path, "user")

    def _setting(self, store: Store, path: PurePath, scope: Scope) -> Setting:
        document = self.document(path, store.syntax)
        return Setting(path, scope, document.root if document and not self.slip(store, path) else None)

    def slip(self, store: Store, path: PurePath) -> Diagnostic | None:
        """The first mistake for which the app skips the file."""
        document = self.document(path, store.syntax)
        slips = document.slips if document and document.text.strip() else ()
        return next((slip for slip in slips if slip.rule not in store.tolerates), None)

    def document(self, path: PurePath, written_in: Syntax) -> Document | None:
        if path not in self._documents:
            self._documents[path] = None
            try:
                if self._machine.facts(path).kind != "missing":
                    self._documents[path] = syntax.read(self._machine.disk.read(str(path)), written_in)
            except UnreadableError as error:
                self.unreadable[path] = error.message
        return self._documents[path]

    def line(self, setting: Setting) -> int | None:
        written_in: Syntax = "toml" if setting.path.suffix == ".toml" else "json"
        if setting.node is None or (document := self.document(setting.path, written_in)) is None:
            return None
        if setting.path not in self._lines:
            self._lines[setting.path] = Lines(document.text)
        return self._lines[setting.path].position(setting.node.label.start)[0]

    def place(self, setting: Setting | None) -> str | None:
        """The file and the line, as a message names them."""
        line = setting and self.line(setting)
        return setting and self._machine.shown(setting.path) + (f":{line}" if line else "")

    def is_project_key(self, written: str) -> bool:
        return is_key_of(self, written, self.main_repository or self.folder)

    def named_folders(self) -> set[PurePath]:
        """List the projects that the apps' settings have on record."""
        roots = (document.root for document in self._documents.values() if document and document.root)
        tables = [table for root in roots for table in (root, *root.members.values())]
        keys = [key for table in tables for key in table.members]
        listed = [item.text for table in tables for item in table.items if item.text]
        return {self._machine.path(written) for written in (*keys, *listed) if self.named(written)}

    def found_at(self, place: Location) -> list[PurePath]:
        return self._places.existing(self._places.paths(place))

    def variable(self, name: str) -> str | None:
        return self._machine.variable(name)

    def names(self, folder: PurePath) -> list[str]:
        return self._machine.disk.names(str(folder))

    def named(self, written: str) -> PurePath | None:
        # Codex writes Windows' long form.
        written = re.sub(r"^\\\\\?\\(?=[A-Za-z]:)", "", written)
        if not type(self.folder)(written).is_absolute() or "\0" in written:
            return None
        if written not in self._named:
            path = self._machine.path(written)
            self._named[written] = self._machine.real(path) if self._machine.has(path) else path
        return self._named[written]

    def open_to_users(self, path: PurePath) -> PurePath | None:
        """Find what others than root can change. Windows keeps its permissions elsewhere."""
        if self._machine.is_windows or not self._machine.has(path):
            return None
        facts = ((one, self._machine.facts(one)) for one in (path, *path.parents[:-1]))
        return next((one for one, found in facts if found.owner or found.mode & _CHANGED_BY_OTHERS), None)

    def shown(self, path: PurePath) -> str:
        return self._machine.shown(path, from_folder=path != self.folder)
