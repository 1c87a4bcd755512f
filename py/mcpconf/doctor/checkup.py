"""Reads every file that was found, for each app, and gathers what becomes of each server."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from pathlib import PurePath

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.messages import Message
from mcpconf.base.records import replace
from mcpconf.clients import named_clients
from mcpconf.clients.model import Client
from mcpconf.doctor.app_checkup import AppCheckup, Examined, Standing
from mcpconf.doctor.app_logs import AppLogs
from mcpconf.doctor.host import AppHost
from mcpconf.doctor.keys import KeyFile, backups_of, check_keys, is_of_keys
from mcpconf.doctor.machine import Machine, UnreadableError
from mcpconf.doctor.programs import Programs
from mcpconf.doctor.search import Search, Spot
from mcpconf.workspace import Placed, Workspace


class Checkup:
    def __init__(self, machine: Machine, lang: str, settings_for: Callable[[PurePath, Settings], Settings]) -> None:
        """`settings_for` adds the user's wishes for a path."""
        self.machine = machine
        self._settings_for = settings_for
        self.logs = AppLogs(machine, lang)
        self.unreadable: dict[PurePath, Message] = {}
        self.standings: list[Standing] = []
        search, programs = Search(machine), Programs(machine)
        self.project = search.places.project
        self.host = AppHost(machine, search.places)
        spots = defaultdict[Client, list[Spot]](list)
        for spot in search.spots():
            spots[spot.client].append(spot)
        for client in named_clients():
            for place, path in client.gates.linked(self.host):
                file = next(file for file in client.files if place in file.locations)
                if not any(spot.path == path for spot in spots.get(client, ())):
                    spots[client].append(Spot(client, file, path, place))
        files: list[Examined] = []
        for client in sorted(spots, key=lambda client: client.name.lower()):
            app = AppCheckup(client, machine, self.project, self.host, programs, self.logs, self._read)
            own, standings = app.examine(spots[client])
            files += own
            self.standings += standings
        self.files = self._with_keys(files)
        self.unreadable |= self.host.unreadable | self.logs.unreadable

    def _read(self, path: PurePath, client: Client, filename: str | None, is_read: bool) -> Analysis | None:
        try:
            text = self.machine.disk.read(str(path))
        except UnreadableError as error:
            self.unreadable[path] = error.message
            return None
        settings = self._settings_for(path, Settings(client.id, self.machine.system, filename))
        # What a project asks of its servers does not concern a file that no app reads.
        return analyse(text, settings if is_read else replace(settings, demands=()))

    def _with_keys(self, files: list[Examined]) -> list[Examined]:
        """Add the backups and the findings on keys. A file that several apps read is judged once."""
        firsts: dict[PurePath, Examined] = {}
        for file in files:
            firsts.setdefault(self.machine.real(file.path), file)
        backups = list(self._backups(firsts.values()))
        judged = {str(file.path): file for file in (*firsts.values(), *backups)}
        workspace = Workspace({path: file.analysis for path, file in judged.items()})
        self.keys, found = check_keys(
            self.machine, [KeyFile(file.path, file.analysis, file.scope == "backup") for file in judged.values()]
        )
        others = (Placed(str(one.path), finding) for one in backups for finding in one.analysis.all_findings)
        workspace = workspace.revised(found, [other for other in others if not is_of_keys(other.finding)])
        return [
            file._replace(analysis=workspace[str(file.path)]) if judged.get(str(file.path)) is file else file
            for file in (*files, *backups)
        ]

    def _backups(self, files: Collection[Examined]) -> Iterator[Examined]:
        seen = {self.machine.real(file.path) for file in files}
        for file in files:
            for path in backups_of(self.machine, file.path, file.analysis.config.file.backup_folders):
                if self.machine.real(path) not in seen:
                    seen.add(self.machine.real(path))
                    if analysis := self._read(path, file.client, file.analysis.config.filename, False):
                        yield Examined(path, analysis, "backup")
