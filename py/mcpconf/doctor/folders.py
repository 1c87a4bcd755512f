"""Where on this computer an app looks for a file, given the working folder and the variables."""

from __future__ import annotations

from functools import cached_property
from pathlib import PurePath

from mcpconf.clients import named_clients
from mcpconf.clients.locations import Location, Move
from mcpconf.doctor.machine import Machine


def is_in_project(place: Location) -> bool:
    return place.scope in ("project", "local") and place.root is None


class SearchFolders:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.home = machine.path(machine.home)
        self.repository = machine.work_tree(machine.path())

    @cached_property
    def project(self) -> PurePath:
        """The working folder or, in a repository, the nearest one above it that has an app's file."""
        machine, folder = self._machine, self._machine.path()
        places = (place for client in named_clients() for file in client.files for place in file.locations)
        paths = {place.paths.get(machine.system) for place in places if is_in_project(place)}
        for above in self._up_to(None if self.repository and self.is_home(self.repository) else self.repository):
            if any(machine.matches(machine.path(str(above), path)) for path in paths if path):
                return above
        return folder

    def is_home(self, folder: PurePath) -> bool:
        return self._machine.real(folder) == self._machine.real(self.home)

    def _up_to(self, top: PurePath | None) -> list[PurePath]:
        folder = self._machine.path()
        return [above for above in (folder, *folder.parents) if above.is_relative_to(top or folder)]

    def folders(self, place: Location) -> list[PurePath]:
        """The folders in which a project's file is sought, the nearest first."""
        folder = self._machine.path()
        if place.reach == "project":
            return [self.project]
        if place.reach == "folder":
            return [folder]
        if place.reach == "folder-and-root":
            return list(dict.fromkeys((folder, self.repository or folder)))
        if place.reach == "repository" or (place.reach == "repository-or-above" and self.repository):
            return self._up_to(self.repository)
        return [folder, *folder.parents]

    def move(self, place: Location) -> tuple[Move, PurePath] | None:
        """The variable that has moved the file, and where to."""
        machine = self._machine
        for move in (move for move in place.moves if machine.system in move.systems):
            pointer = machine.expand(move.source) if move.is_file else None
            value = machine.first_line(pointer) if pointer else machine.variable(move.source)
            if path := value and machine.expand(move.path.replace("{}", value)):
                return move, path
        return None

    def usual(self, place: Location, folder: PurePath | None = None) -> list[PurePath]:
        """The path that no variable has moved, if this system has one."""
        written = place.paths.get(self._machine.system)
        path = written and self._machine.expand(written, folder)
        return [path] if path else []

    def paths_in(self, place: Location, folder: PurePath) -> list[PurePath]:
        moved = self.move(place)
        if moved and moved[0].is_list:
            listed = (self._machine.variable(moved[0].source) or "").split(";" if self._machine.is_windows else ":")
            return [self._machine.path(path) for path in listed if path]
        return [moved[1]] if moved else self.usual(place, folder)

    def paths(self, place: Location) -> list[PurePath]:
        """Every path at which the app looks. They may hold `*`."""
        return list(dict.fromkeys(path for folder in self.folders(place) for path in self.paths_in(place, folder)))

    def existing(self, patterns: list[PurePath]) -> list[PurePath]:
        return [path for pattern in patterns for path in self._machine.matches(pattern)]
