"""Finds the apps' files: where each app looks, and where people put them in vain."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import PurePath
from typing import NamedTuple

from mcpconf.base.messages import _
from mcpconf.base.records import replace
from mcpconf.clients import get_client, named_clients
from mcpconf.clients.detection import by_filename, file_named
from mcpconf.clients.file_names import is_own_file, meant_name
from mcpconf.clients.locations import Location
from mcpconf.clients.model import Client, ConfigFile
from mcpconf.doctor.folders import SearchFolders, is_in_project
from mcpconf.doctor.machine import Machine, UnreadableError
from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.rules.findings import Finding
from mcpconf.workspace.clashes import hidden_by, ignored_file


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
    # The folder that a project's file was sought in.
    folder: PurePath | None = None
    # The app reads it only when it is started in that folder, and not in the working folder.
    is_out_of_reach: bool = False

    @property
    def filename(self) -> str:
        """The name to check it under, since a moved file has lost the folder's name that says what it is."""
        is_told = file_named(self.client, str(self.path)) is self.file or not (self.location or self.objection)
        return str(self.path) if is_told else self.file.menu_name


def _locations() -> Iterator[tuple[Client, ConfigFile, Location]]:
    return ((client, file, place) for client in named_clients() for file in client.files for place in file.locations)


def _rare_locations() -> Iterator[tuple[Client, ConfigFile, Location]]:
    files = ((client, file) for client in named_clients() for file in (*client.files, *client.extra_files))
    return ((client, file, place) for client, file in files for place in file.rare_locations)


class Search:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.places = SearchFolders(machine)

    def spots(self) -> list[Spot]:
        """Find the files of the apps that seem to be in use."""
        real, claims = self._machine.real, dict[tuple[object, ...], Spot]()
        # The user's own come first, as in the home folder they would pass for a project's too.
        for client, file, place in sorted((*_locations(), *_rare_locations()), key=lambda one: one[2].scope != "user"):
            for spot in self._at(client, file, place):
                claims.setdefault((client, real(spot.path), place.root), spot)
        readers = defaultdict[PurePath, list[Spot]](list)
        for spot in claims.values():
            readers[spot.path].append(spot)
        spots = [spot for found in readers.values() for spot in self._in_use(found, readers)]
        taken = set(map(real, readers))
        for spot in self._strays():
            if real(spot.path) not in taken:
                spots.append(spot)
                taken.add(real(spot.path))
        return spots

    def usual_spot(self, client: Client, scope: str) -> Spot | None:
        """Find where this app's servers of one scope are, or would go."""
        folder = self.places.project
        places = [
            (file, place)
            for file in client.files
            for place in file.locations
            if place.scope == scope and not (place.is_borrowed or place.is_add_on)
        ]
        for file, place in places:
            for spot in self._in_folder(client, file, place, folder):
                if spot.location and file is places[0][0]:
                    return spot
        for file, place in places:
            for path in self.places.paths_in(place, folder):
                if "*" not in str(path.parent):
                    return Spot(client, file, path.with_name(path.name.replace("*", "servers")), place)
        return None

    def _in_use(self, claims: list[Spot], readers: dict[PurePath, list[Spot]]) -> list[Spot]:
        """Choose among the apps that can read one file, since it is no sign of them all."""
        if len({spot.client for spot in claims}) == 1:
            return claims
        owners = [spot for spot in claims if not (spot.location and spot.location.is_borrowed)]
        usual = (found for found in readers.values() if not (found[0].location and found[0].location.only_when))
        sole = {found[0].client for found in usual if len({spot.client for spot in found}) == 1}
        used = [spot for spot in claims if owners == [spot] or spot.client in sole or self._is_installed(spot.client)]
        if any(self._is_installed(spot.client) for spot in owners):
            return used
        first = self._told_by_content(claims) or min(owners or claims, key=lambda spot: not spot.client.is_main)
        return [spot for spot in claims if spot is first or spot in used]

    def _told_by_content(self, claims: list[Spot]) -> Spot | None:
        """Pick the app whose form the text has, where no installed app speaks for the file."""
        path = str(claims[0].path)
        try:
            client = read_config(Source(self._machine.disk.read(path), path), None, self._machine.system).client
        except UnreadableError:
            return None
        return next((spot for spot in claims if spot.client is client and spot.location), None)

    def _is_installed(self, client: Client) -> bool:
        """Whether it has a file or a folder for this user."""
        places = (place for file in client.files for place in file.locations if place.scope == "user")
        paths = (path for place in places if not place.is_borrowed for path in self.places.paths(place))
        traces = (path if path.parent == self.places.home else path.parent for path in paths)
        # A pattern stands for the folder that it starts with.
        return any(self._machine.has(self._top(path) if "*" in str(path) else path) for path in traces)

    def _top(self, path: PurePath) -> PurePath:
        return next((above for above in path.parents if above.parent == self.places.home), path)

    def _at(self, client: Client, file: ConfigFile, place: Location) -> Iterator[Spot]:
        places = self.places
        folders = places.folders(place)
        for folder in folders:
            yield from self._in_folder(client, file, place, folder)
        if place.reach != "project":
            for folder in dict.fromkeys((places.project, places.repository or places.project)):
                if folder not in folders and not places.is_home(folder):
                    spots = self._in_folder(client, file, place, folder)
                    yield from (spot._replace(is_out_of_reach=True) for spot in spots)

    def _in_folder(self, client: Client, file: ConfigFile, place: Location, folder: PurePath) -> Iterator[Spot]:
        machine, places = self._machine, self.places
        others = (path for other in place.hidden_by for path in places.existing(places.paths_in(other, folder)))
        hiders = [path for path in others if machine.has(path)]
        patterns = places.paths_in(place, folder)
        for path in (path for pattern in patterns for path in machine.matches(pattern, with_broken_links=True)):
            if hider := next((machine.shown(hider) for hider in hiders if hider != path), None):
                yield Spot(client, file, path, None, ignored_file(hidden_by(client, hider), hider))
            elif is_in_project(place) and not place.reach.endswith("above") and places.is_home(folder):
                yield Spot(client, file, path, place, self._only_for_projects(client), folder=folder)
            else:
                yield Spot(client, file, path, place, folder=folder)

    def _only_for_projects(self, client: Client) -> Finding:
        why = _(
            "{client} looks for this file in a project, so here it counts only in your home folder itself.",
            client=client.name,
        )
        return ignored_file(why, self._own_file(client))

    def _own_file(self, client: Client) -> str:
        places = (place for file in client.files for place in file.locations if place.scope == "user")
        paths = [path for place in places for path in self.places.paths(place)]
        read = next((path for path in paths if self._machine.has(path)), paths[0] if paths else None)
        return self._machine.shown(read) if read else client.files[0].real_name

    def _strays(self) -> Iterator[Spot]:
        """Find the files that are misnamed or misplaced. Those that an app does read are taken out afterwards."""
        machine, places = self._machine, self.places
        folders = dict.fromkeys((places.home, places.project))
        for client, file, place in _locations():
            for right in places.paths_in(place, places.project):
                for name in machine.disk.names(str(right.parent)):
                    if meant_name(name) == right.name and not place.is_borrowed:
                        yield Spot(client, file, right.with_name(name), None)
            if (moved := places.move(place)) and not place.is_add_on:
                why = _(
                    "{client} does not read this file while {name} is set.", client=client.name, name=moved[0].source
                )
                objection = ignored_file(why, machine.shown(moved[1]))
                yield from (Spot(client, file, path, None, objection) for path in places.existing(places.usual(place)))
        for client, file, place in sorted(_locations(), key=lambda found: not found[0].is_main):
            yield from self._out_of_scope(client, file, place)
        for client, folder in product(named_clients(), folders):
            paths = (path for ending in client.unread if "/" in ending for path in self._ending(folder, ending))
            instead = self._own_file(client) if folder == places.home else None
            yield from (Spot(client, client.files[0], path, None, instead=instead) for path in paths)
        for folder in folders:
            yield from self._loose(folder)

    def _ending(self, folder: PurePath, ending: str) -> list[PurePath]:
        """Find the files of a path ending, which the clients' data has in lower case."""
        found = [folder]
        for part in ending.split("/"):
            found = [
                above / name for above in found for name in self._machine.disk.names(str(above)) if name.lower() == part
            ]
        return found

    def _out_of_scope(self, client: Client, file: ConfigFile, place: Location) -> Iterator[Spot]:
        """Find a project's file in the home folder, or the reverse."""
        places, written = self.places, place.paths.get("linux", "")
        if is_in_project(place) and not place.is_borrowed:
            for path in places.existing(places.usual(place, places.home)):
                yield Spot(client, file, path, None, self._only_for_projects(client))
        elif written.startswith("~/") and not place.is_borrowed and not places.is_home(places.project):
            why = _("{client} looks for this file in your home folder, not in a project.", client=client.name)
            for path in places.existing([self._machine.path(str(places.project), written[2:])]):
                yield Spot(client, file, path, None, ignored_file(why, self._own_file(client)))

    def _loose(self, folder: PurePath) -> Iterator[Spot]:
        """Find files of the right name, outside the app's folder."""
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
