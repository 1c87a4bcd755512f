"""Reads every file that was found, for each app, and says what becomes of each server."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import PurePath
from typing import Literal, NamedTuple

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.messages import Message
from mcpconf.base.records import Record, fresh, replace
from mcpconf.clients.locations import Location
from mcpconf.clients.model import Client
from mcpconf.doctor.app_logs import AppLogs, Failure
from mcpconf.doctor.keys import (
    LIKELY_SECRET,
    REPEATED_SECRET,
    SECRET_IN_BACKUP,
    SECRET_OPEN_TO_OTHERS,
    backups_of,
    check_keys,
)
from mcpconf.doctor.machine import Machine, UnreadableError
from mcpconf.doctor.needs import MISSING_FILE, check_paths, check_variables
from mcpconf.doctor.programs import MISSING_PROGRAM, Programs
from mcpconf.doctor.search import Search, Spot
from mcpconf.doctor.values import Situation
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Node
from mcpconf.workspace.clashes import (
    IGNORED_FILE,
    OVERRIDDEN_SERVER,
    Contest,
    Definition,
    Layer,
    move_to,
    settle,
)

Status = Literal["loads", "off", "overridden", "not-loaded", "will-not-start", "failed", "unsure"]
_OF_KEYS = (LIKELY_SECRET, REPEATED_SECRET.id, SECRET_IN_BACKUP.id, SECRET_OPEN_TO_OTHERS.id)
_OF_PLACE = (IGNORED_FILE.id, "unread-file", "misnamed-file")


class Examined(Record):
    """One file, as one app reads it."""

    path: PurePath
    analysis: Analysis
    # A location's scope, "backup", or None where the app does not read it.
    scope: str | None
    # Those that the app will try to start here, or that it was meant to.
    in_force: set[Server] = fresh(set)
    # What was found on this computer, until the analysis takes it in.
    added: list[Finding] = fresh(list)

    @cached_property
    def flagged(self) -> defaultdict[Server | None, set[Node]]:
        """By server, the values that the text itself shows to stand in the way."""
        flagged = defaultdict(set)
        for finding in self.analysis.obstacles:
            flagged[finding.server].add(finding.node)
        return flagged

    @property
    def client(self) -> Client:
        return self.analysis.config.client

    def concerns(self, finding: Finding) -> bool:
        """A key leaks wherever it is. The rest matters only where it has an effect."""
        if finding.rule.id in _OF_KEYS or self.scope in (None, "backup"):
            return finding.rule.id in (_OF_KEYS if self.scope else (*_OF_KEYS, *_OF_PLACE))
        is_general = finding.server is None or finding.server.is_wrapper or finding.damage in ("file", "neighbours")
        # It is a risk in other projects too.
        is_risk = finding.question == "trust" and finding.severity != "note"
        return is_general or is_risk or finding.server in self.in_force or finding.rule is OVERRIDDEN_SERVER


class Standing(NamedTuple):
    file: Examined
    server: Server
    scope: str | None
    status: Status
    overridden_by: Examined | None = None


class Checkup:
    def __init__(self, machine: Machine, lang: str, settings_for: Callable[[PurePath, Settings], Settings]) -> None:
        """`settings_for` adds the user's wishes for a path."""
        self.machine = machine
        self._settings_for = settings_for
        self._programs = Programs(machine)
        self.logs = AppLogs(machine, lang)
        self.unreadable: dict[PurePath, Message] = {}
        self.standings: list[Standing] = []
        search = Search(machine)
        self.project = search.project
        self._here = {machine.real(folder) for folder in (machine.path(), self.project, search.work_tree) if folder}
        self._files: dict[tuple[Client, PurePath], Examined] = {}
        spots = defaultdict[Client, list[Spot]](list)
        for spot in search.spots():
            spots[spot.client].append(spot)
        for client in sorted(spots, key=lambda client: client.name.lower()):
            self._examine_app(client, spots[client])
        self.files = [file for file in self._files.values() if file.scope or file.analysis.servers]
        self._examine_keys()
        self.unreadable |= self.logs.unreadable
        for file in self.files:
            file.analysis.findings = list(filter(file.concerns, file.analysis.findings))

    def _read(self, path: PurePath, client: Client, filename: str | None) -> Analysis | None:
        try:
            text = self.machine.disk.read(str(path))
        except UnreadableError as error:
            self.unreadable[path] = error.message
            return None
        return analyse(text, self._settings_for(path, Settings(client.id, self.machine.system, filename)))

    def _examine_app(self, client: Client, spots: Iterable[Spot]) -> None:
        layers, files = list[Layer](), dict[Analysis, Examined]()
        for spot in spots:
            is_new = (client, spot.path) not in self._files
            if is_new and (analysis := self._read(spot.path, client, spot.filename)):
                file = Examined(spot.path, analysis, spot.location.scope if spot.location else None)
                self._files[client, spot.path] = files[analysis] = file
                _say_why_unread(analysis, spot)
                if spot.location is None and not client.is_generic:
                    self.standings += [Standing(file, server, None, "not-loaded") for server in analysis.servers]
            if spot.location and (client, spot.path) in self._files:
                analysis = self._files[client, spot.path].analysis
                servers = [server for server in analysis.servers if self._is_in(spot.location, analysis, server)]
                layers.append(Layer(self.machine.shown(spot.path), spot.location, analysis, servers))
        self._examine_servers(client, settle(client, layers), files)

    def _is_in(self, location: Location, analysis: Analysis, server: Server) -> bool:
        """A file may list servers for several projects."""
        roots = (root for root in analysis.config.file.roots if "*" in root and len(root) == len(server.container))
        root = next(roots, None) if server.is_read else None
        if root is None or location.root is None:
            return root is None and location.root is None
        folder = self.machine.path(server.container[root.index("*")])
        return self.machine.has(folder) and self.machine.real(folder) in self._here

    def _examine_servers(self, client: Client, contests: list[Contest], files: dict[Analysis, Examined]) -> None:
        names = [str(contest.standing[0].server.name.value) for contest in contests]
        failures = self.logs.failures(client, names) if names else {}
        for name, contest in zip(names, contests, strict=True):
            for entry in contest.standing:
                (layer, server), origin = entry, contest.origin or entry
                files[layer.analysis].in_force.add(server)
                starts = (contest.merged or server).starts
                status = _without_starting(layer.analysis, server, starts)
                status = status or self._on_starting(files[origin.layer.analysis], origin, starts, failures.get(name))
                self.standings.append(Standing(files[layer.analysis], server, layer.location.scope, status))
            for layer, server in contest.overridden:
                file, winner = files[layer.analysis], files[contest.standing[0].layer.analysis]
                file.in_force |= {server} if contest.merged else set()
                self.standings.append(Standing(file, server, layer.location.scope, "overridden", winner))
        for file in files.values():
            file.analysis.revise(file.added)

    def _on_starting(self, file: Examined, entry: Definition, starts: bool | None, failure: Failure | None) -> Status:
        server = entry.server
        flagged, seen = file.flagged[server], list(self._look(file, server, entry.layer.location))
        # That a value is wrong as it is written says more than that it leads nowhere.
        file.added += [finding for finding in seen if finding.node not in flagged]
        is_troubled = bool(flagged) or any(one.stands_in_the_way for one in seen)
        if failure:
            file.added.append(self.logs.finding(failure, server, file.path))
        loads = file.analysis.loads(server)
        if loads is False:
            return "not-loaded"
        if any(finding.rule in (MISSING_PROGRAM, MISSING_FILE) for finding in seen):
            return "will-not-start"
        return "failed" if failure else "loads" if starts and loads and not is_troubled else "unsure"

    def _look(self, file: Examined, server: Server, location: Location) -> Iterator[Finding]:
        project = self.project if location.scope in ("project", "local") else None
        here = Situation(self.machine, file.analysis.config, server, project)
        yield from self._programs.check(here, str(file.path))
        yield from check_paths(here)
        yield from check_variables(here, self.project)

    def _examine_keys(self) -> None:
        real = self.machine.real
        firsts = {real(file.path): file for file in reversed(self.files)}
        backups: dict[PurePath, Examined] = {}
        for file in reversed(firsts.values()):
            for path in backups_of(self.machine, file.path):
                if real(path) not in backups and (
                    analysis := self._read(path, file.client, file.analysis.config.filename)
                ):
                    backups[real(path)] = Examined(path, analysis, "backup")
        self.files += backups.values()
        analyses = (
            {file.path: file.analysis for file in files} for files in (reversed(firsts.values()), backups.values())
        )
        self.keys = check_keys(self.machine, *analyses)


def _say_why_unread(analysis: Analysis, spot: Spot) -> None:
    if spot.objection and analysis.servers:
        analysis.revise([spot.objection])
    elif spot.instead:
        # The text alone cannot tell that it is the user's file, and names the project's.
        told = [error for error in analysis.errors if error.rule.id in _OF_PLACE]
        analysis.revise([replace(error, help=move_to(spot.instead)) for error in told], told)


def _without_starting(analysis: Analysis, server: Server, starts: bool | None) -> Status | None:
    """None if the app may try to start it."""
    if server.is_parked:
        return "off"
    if analysis.loads(server) is False:
        return "not-loaded"
    return "off" if starts is False else None
