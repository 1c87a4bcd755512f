"""Finds the apps' files: where each app looks, and where people put them in vain."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from pathlib import PurePath
from typing import NamedTuple

from mcpconf.base.messages import _
from mcpconf.base.records import replace
from mcpconf.clients import get_client, named_clients
from mcpconf.clients.detection import by_filename, file_named
from mcpconf.clients.file_names import is_own_file, meant_name
from mcpconf.clients.locations import Location, Move
from mcpconf.clients.model import Client, ConfigFile
from mcpconf.doctor.machine import Machine, UnreadableError
from mcpconf.rules.findings import Finding
from mcpconf.workspace.clashes import hidden_by, ignored_file

_OF_PROJECT = ("project", "local")


class Spot(NamedTuple):
    """A file, for one app."""

    client: Client
    file: ConfigFile
    path: PurePath
    # None where the app does not read it.
    location: Location | None
    # Why not, unless its name tells that to any check.
    objection: Finding | None = None
    # For a file in the home folder that its name tells against, the user's own file.
    instead: str | None = None

    @property
    def filename(self) -> str:
        """A moved file has lost the folder's name that says what it is."""
        is_told = file_named(self.client, str(self.path)) is self.file or not (self.location or self.objection)
        return str(self.path) if is_told else self.file.menu_name


def _locations() -> Iterator[tuple[Client, ConfigFile, Location]]:
    return ((client, file, place) for client in named_clients() for file in client.files for place in file.locations)


class Search:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._home = machine.path(machine.home)
        self.work_tree = machine.work_tree(machine.path())

    @cached_property
    def project(self) -> PurePath:
        """The working folder or, in a repository, the nearest one above it that has an app's file."""
        machine, folder = self._machine, self._machine.path()
        top = self.work_tree if self.work_tree and not self._is_home(self.work_tree) else folder
        paths = {place.paths[machine.system] for *_owner, place in _locations() if self._is_in_project(place)}
        for above in (above for above in (folder, *folder.parents) if above.is_relative_to(top)):
            if any(machine.matches(machine.path(str(above), path)) for path in paths):
                return above
        return folder

    def _is_home(self, folder: PurePath) -> bool:
        return self._machine.real(folder) == self._machine.real(self._home)

    @staticmethod
    def _is_in_project(place: Location) -> bool:
        return place.scope in _OF_PROJECT and place.root is None

    def spots(self) -> list[Spot]:
        """Of the apps that seem to be in use."""
        real, claims = self._machine.real, dict[tuple[object, ...], Spot]()
        # The user's own come first, as in the home folder they would pass for a project's too.
        for client, file, place in sorted(_locations(), key=lambda found: found[2].scope != "user"):
            for spot in self._at(client, file, place):
                claims.setdefault((client, real(spot.path), place.root), spot)
        readers = defaultdict[PurePath, list[Spot]](list)
        for spot in claims.values():
            readers[spot.path].append(spot)
        spots = [spot for found in readers.values() for spot in self._in_use(found, readers)]
        taken = set(map(real, readers))
        for spot in self._strays():
            spots += [] if real(spot.path) in taken else [spot]
            taken.add(real(spot.path))
        return spots

    def usual_spot(self, client: Client, scope: str) -> Spot | None:
        """Where this app's servers of one scope are, or would go."""
        places = [
            (file, place)
            for file in client.files
            for place in file.locations
            if place.scope == scope and not (place.is_borrowed or place.is_add_on)
        ]
        for file, place in places:
            nearest = self._existing(self._paths(place)[:1])
            for spot in self._at(client, file, place):
                if spot.location and spot.path in nearest and file is places[0][0]:
                    return spot
        for file, place in places:
            for path in self._paths(place)[:1]:
                if "*" not in str(path.parent):
                    return Spot(client, file, path.with_name(path.name.replace("*", "servers")), place)
        return None

    def _in_use(self, claims: list[Spot], readers: dict[PurePath, list[Spot]]) -> list[Spot]:
        """A file that several apps can read is no sign of them all."""
        if len({spot.client for spot in claims}) == 1:
            return claims
        owners = [spot for spot in claims if not (spot.location and spot.location.is_borrowed)]
        sole = {found[0].client for found in readers.values() if len({spot.client for spot in found}) == 1}
        used = [spot for spot in claims if owners == [spot] or spot.client in sole or self._is_installed(spot.client)]
        if any(self._is_installed(spot.client) for spot in owners):
            return used
        first = min(owners or claims, key=lambda spot: not spot.client.is_main)
        return [spot for spot in claims if spot is first or spot in used]

    def _is_installed(self, client: Client) -> bool:
        """It has a file or a folder for this user."""
        places = (place for file in client.files for place in file.locations if place.scope == "user")
        paths = (path for place in places if not place.is_borrowed for path in self._paths(place))
        traces = (path if path.parent == self._home else path.parent for path in paths)
        # A pattern stands for the folder that it starts with.
        return any(self._machine.has(self._top(path) if "*" in str(path) else path) for path in traces)

    def _top(self, path: PurePath) -> PurePath:
        return next((above for above in path.parents if above.parent == self._home), path)

    def _move(self, place: Location) -> tuple[Move, PurePath] | None:
        for move in (move for move in place.moves if self._machine.system in move.systems):
            value = self._first_line(move.source) if move.is_file else self._machine.variable(move.source)
            if path := value and self._machine.expand(move.path.replace("{}", value)):
                return move, path
        return None

    def _first_line(self, written: str) -> str:
        try:
            return self._machine.disk.read(str(self._machine.expand(written))).strip().partition("\n")[0].strip()
        except UnreadableError:
            return ""

    def _usual(self, place: Location, start: PurePath | None = None) -> list[PurePath]:
        written = place.paths.get(self._machine.system)
        path = written and self._machine.expand(written, start)
        return [path] if path else []

    def _paths(self, place: Location) -> list[PurePath]:
        """Where the app looks. They may hold `*`."""
        if moved := self._move(place):
            return [moved[1]]
        starts = (self.project, *(self.project.parents if place.climbs else ()))
        return [path for start in starts for path in self._usual(place, start)]

    def _existing(self, patterns: list[PurePath]) -> list[PurePath]:
        return [path for pattern in patterns for path in self._machine.matches(pattern)]

    def _at(self, client: Client, file: ConfigFile, place: Location) -> Iterator[Spot]:
        machine = self._machine
        hiders = [path for other in place.hidden_by for path in self._existing(self._paths(other)) if machine.has(path)]
        for path in self._existing(self._paths(place)):
            if hider := next((machine.shown(hider) for hider in hiders if hider != path), None):
                yield Spot(client, file, path, None, ignored_file(hidden_by(client, hider), hider))
            elif self._is_in_project(place) and not place.climbs and self._is_home(self.project):
                yield Spot(client, file, path, place, self._only_for_projects(client))
            else:
                yield Spot(client, file, path, place)

    def _only_for_projects(self, client: Client) -> Finding:
        why = _(
            "{client} looks for this file in a project, so here it counts only in your home folder itself.",
            client=client.name,
        )
        return ignored_file(why, self._own_file(client))

    def _own_file(self, client: Client) -> str:
        places = (place for file in client.files for place in file.locations if place.scope == "user")
        paths = [path for place in places for path in self._paths(place)]
        read = next((path for path in paths if self._machine.has(path)), paths[0] if paths else None)
        return self._machine.shown(read) if read else client.files[0].real_name

    def _strays(self) -> Iterator[Spot]:
        """Those that an app does read are taken out afterwards."""
        machine, folders = self._machine, dict.fromkeys((self._home, self.project))
        for client, file, place in _locations():
            for right in self._paths(place)[:1]:
                for name in machine.disk.names(str(right.parent)):
                    if meant_name(name) == right.name and not place.is_borrowed:
                        yield Spot(client, file, right.with_name(name), None)
            if moved := self._move(place):
                why = _(
                    "{client} does not read this file while {name} is set.", client=client.name, name=moved[0].source
                )
                objection = ignored_file(why, machine.shown(moved[1]))
                yield from (Spot(client, file, path, None, objection) for path in self._existing(self._usual(place)))
        for client, file, place in sorted(_locations(), key=lambda found: not found[0].is_main):
            yield from self._out_of_scope(client, file, place)
        for client, folder in product(named_clients(), folders):
            paths = (path for ending in client.unread if "/" in ending for path in self._ending(folder, ending))
            instead = self._own_file(client) if folder == self._home else None
            yield from (Spot(client, client.files[0], path, None, instead=instead) for path in paths)
        for folder in folders:
            yield from self._loose(folder)

    def _ending(self, folder: PurePath, ending: str) -> list[PurePath]:
        """The clients' data has these in lower case."""
        found = [folder]
        for part in ending.split("/"):
            found = [
                above / name for above in found for name in self._machine.disk.names(str(above)) if name.lower() == part
            ]
        return found

    def _out_of_scope(self, client: Client, file: ConfigFile, place: Location) -> Iterator[Spot]:
        """A project's file in the home folder, or the reverse."""
        written = place.paths.get("linux", "")
        if self._is_in_project(place) and not place.is_borrowed:
            for path in self._existing(self._usual(place, self._home)):
                yield Spot(client, file, path, None, self._only_for_projects(client))
        elif written.startswith("~/") and not place.is_borrowed and not self._is_home(self.project):
            why = _("{client} looks for this file in your home folder, not in a project.", client=client.name)
            for path in self._existing([self._machine.path(str(self.project), written[2:])]):
                yield Spot(client, file, path, None, ignored_file(why, self._own_file(client)))

    def _loose(self, folder: PurePath) -> Iterator[Spot]:
        """Files of the right name, outside the app's folder."""
        generic = get_client("generic")
        for name in self._machine.disk.names(str(folder)):
            choice = by_filename(name) if is_own_file(name) else None
            if choice and any(
                place.paths and "*" not in place.paths.get("linux", "") for place in choice.file.locations
            ):
                why = _("{client} does not look for this file in this folder.", client=choice.client.name)
                yield Spot(
                    choice.client, choice.file, folder / name, None, ignored_file(why, self._own_file(choice.client))
                )
            elif name == generic.files[0].menu_name:
                objection = ignored_file(_("No app that mcpconf knows looks for this file in this folder."), "")
                advice = _("Move its servers to your app's file. `mcpconf clients` says where that is.")
                yield Spot(generic, generic.files[0], folder / name, None, replace(objection, help=advice))
