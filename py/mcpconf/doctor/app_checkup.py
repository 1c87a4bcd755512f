"""What becomes of each server of one app: which entry wins, which gate holds it back, and whether it can start."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import PurePath
from typing import Literal, NamedTuple

from mcpconf.analysis import Analysis
from mcpconf.base.messages import _
from mcpconf.base.records import replace
from mcpconf.clients.gates import Entry, Hold, Setting, Stop
from mcpconf.clients.locations import Location
from mcpconf.clients.model import Client, ConfigFile
from mcpconf.clients.server_lists import Subject
from mcpconf.doctor.app_logs import AppLogs, Failure
from mcpconf.doctor.host import AppHost
from mcpconf.doctor.keys import is_of_keys
from mcpconf.doctor.list_files import list_findings
from mcpconf.doctor.machine import Machine
from mcpconf.doctor.needs import MISSING_FILE, check_file_references, check_paths, check_variables
from mcpconf.doctor.programs import MISSING_PROGRAM, Programs
from mcpconf.doctor.search import Spot
from mcpconf.doctor.values import Situation
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Node
from mcpconf.workspace import Placed, Workspace
from mcpconf.workspace.clashes import OVERRIDDEN_SERVER, Contest, Definition, Layer, move_to, settle
from mcpconf.workspace.gates import HELD_BACK_SERVER, decisive, first_stops, held_back

Status = Literal["loads", "overridden", "not-loaded", "will-not-start", "failed", "unsure"] | Hold
# Given a path, its app, the name to check it under, and whether the app reads it.
Reader = Callable[[PurePath, Client, str | None, bool], Analysis | None]


class Examined(NamedTuple):
    """One file, as one app reads it."""

    path: PurePath
    analysis: Analysis
    # A location's scope, "backup", or None where the app does not read it.
    scope: str | None

    @property
    def client(self) -> Client:
        return self.analysis.config.client


class Standing(NamedTuple):
    """What becomes of one entry."""

    file: Examined
    server: Server
    scope: str | None
    status: Status
    overridden_by: PurePath | None = None
    stop: Stop | None = None
    # Where an app merges entries, the one that says what to start.
    origin: tuple[Analysis, Server] | None = None

    @property
    def source(self) -> tuple[Analysis, Server]:
        return self.origin or (self.file.analysis, self.server)


class AppCheckup:
    def __init__(
        self,
        client: Client,
        machine: Machine,
        project: PurePath,
        host: AppHost,
        programs: Programs,
        logs: AppLogs,
        read: Reader,
    ) -> None:
        self._client, self._project = client, project
        own = {
            name: node.value
            for table in reversed(client.gates.variables(host))
            if table.node
            for name, node in table.node.members.items()
            if node.text
        }
        self._machine = replace(machine, variables={**machine.variables, **own})
        self._host, self._programs, self._logs, self._read = host, programs, logs, read
        self._workspace = Workspace({})
        # By path, the first place at which each file was found.
        self._spots: dict[str, Spot] = {}
        self._standings: list[Standing] = []
        self._added: list[Placed] = []
        # Those that the app will try to start here, or that it was meant to.
        self._in_force: set[Server] = set()
        self._flagged: dict[str, defaultdict[Server | None, set[Node]]] = {}
        # A file without which the app does not start at all.
        self._broken: Stop | None = None

    def examine(self, spots: Sequence[Spot]) -> tuple[list[Examined], list[Standing]]:
        spots = self._open(spots)
        self._judge_files([spot for spot in spots if spot.location])
        for path, spot in self._spots.items():
            if spot.location is None and not self._client.is_generic:
                self._standings += [
                    Standing(self._file(path), server, None, "not-loaded") for server in self._workspace[path].servers
                ]
        workspace = self._workspace.revised(self._added)
        findings = (Placed(path, found) for path, analysis in workspace.items() for found in analysis.all_findings)
        self._workspace = workspace.revised(withdrawn=[found for found in findings if not self._concerns(*found)])
        files = [file for file in map(self._file, self._spots) if file.scope or file.analysis.servers]
        return self._with_lists(files), self._standings

    def _file(self, path: str) -> Examined:
        spot = self._spots[path]
        return Examined(spot.path, self._workspace[path], spot.location.scope if spot.location else None)

    def _open(self, spots: Sequence[Spot]) -> list[Spot]:
        """Read the files, and give back the spots of those that could be read."""
        analyses: dict[str, Analysis] = {}
        withdrawn: list[Placed] = []
        added: list[Placed] = []
        for spot in spots:
            path = str(spot.path)
            is_old = spot.location and spot.location.is_add_on and not self._client.gates.is_live(self._host, spot.path)
            if path in analyses or is_old:
                continue
            if not (analysis := self._read(spot.path, self._client, spot.filename, spot.location is not None)):
                continue
            if spot.location and self._is_not_for_this_app(spot.location, spot.file, analysis):
                continue
            analyses[path], self._spots[path] = analysis, spot
            if spot.location:
                added += [Placed(path, one) for one in check_file_references(self._machine, analysis.config, spot.path)]
            if spot.objection and analysis.servers:
                added.append(Placed(path, spot.objection))
            elif spot.instead:
                # The text alone cannot tell that it is the user's file, and names the project's.
                told = [error for error in analysis.errors if "file-place" in error.rule.traits]
                withdrawn += [Placed(path, error) for error in told]
                added += [Placed(path, replace(error, help=move_to(spot.instead))) for error in told]
        self._workspace = Workspace(analyses).revised(added, withdrawn)
        return [spot for spot in spots if str(spot.path) in analyses]

    def _is_not_for_this_app(self, place: Location, file: ConfigFile, analysis: Analysis) -> bool:
        """Whether a plugin or a policy has nothing to do with servers, or a borrowed file is in its owner's form."""
        if place.is_borrowed and analysis.servers:
            return analysis.config.file.roots != file.roots or not any(server.is_read for server in analysis.servers)
        return not analysis.servers and (
            place.is_add_on or place.only_when is not None or file in self._client.extra_files
        )

    def _judge_files(self, spots: Sequence[Spot]) -> None:
        gates, host = self._client.gates, self._host
        files = {Entry(spot.path, spot.location, spot.folder or host.folder): spot for spot in spots if spot.location}
        file_stops = first_stops(host, gates.files, list(files))
        layers, held, vital = list[Layer](), list[tuple[Definition, Stop]](), list[Entry]()
        for file, spot in files.items():
            layer, elsewhere = self._layer(file)
            stop = self._out_of_reach(file) if spot.is_out_of_reach or file.location.only_when else file_stops.get(file)
            if spot.file.is_vital and not stop:
                vital.append(file)
            entries = {self._entry(file, layer, server): server for server in layer.servers}
            stops = dict.fromkeys(entries, stop) if stop else first_stops(host, gates.entries, list(entries))
            later = first_stops(host, gates.winners, list(stops))
            for entry, first in stops.items():
                held.append((Definition(layer, entries[entry]), decisive(first, later.get(entry)) or first))
            held += [(Definition(layer, server), stop) for server, stop in elsewhere]
            layers.append(layer._replace(servers=[server for entry, server in entries.items() if entry not in stops]))
        settled = settle(self._client, self._workspace, layers)
        self._workspace = self._workspace.revised(settled.added, settled.withdrawn)
        self._broken = next(filter(None, map(self._stopped_by, vital)), None)
        self._judge_winners(settled.contests, {(str(file.path), file.location): file for file in files})
        taken = {one.server.name.value: one.layer for contest in settled.contests for one in contest.standing}
        for definition, stop in held:
            other = None if definition.layer.location.is_add_on else taken.get(definition.server.name.value)
            if other and not other.location.is_add_on and stop.status != "elsewhere":
                self._stand_aside(definition, other, stop)
            else:
                self._stand(definition, definition, definition.server.starts, stop, None)

    def _stand_aside(self, entry: Definition, other: Layer, stop: Stop) -> None:
        """Record an entry that is held back while the app takes another of its name."""
        layer, server = entry
        why = _(
            "{client} uses the entry in {other}, and holds back the one in {path}. {why}",
            client=self._client.name,
            other=other.shown,
            path=layer.shown,
            why=stop.why,
        )
        stop = stop._replace(why=why)
        self._in_force.add(server)
        if stop.status != "off":
            self._added.append(Placed(layer.path, held_back(server, stop, self._host.place(stop.setting))))
        self._standings.append(Standing(self._file(layer.path), server, layer.location.scope, stop.status, None, stop))

    def _layer(self, file: Entry) -> tuple[Layer, list[tuple[Server, Stop]]]:
        """Take the servers of one location out of a file, which may also list some for other projects."""
        path, host = str(file.path), self._host
        analysis = self._workspace[path]
        own, elsewhere = list[Server](), list[tuple[Server, Stop]]()
        for server in analysis.servers:
            roots = (root for root in analysis.config.file.roots if "*" in root and len(root) == len(server.container))
            root = next(roots, None) if server.is_read else None
            if file.location.only_when or (root is None and file.location.root is None):
                own.append(server)
            elif root and file.location.root:
                keys = server.container[: root.index("*") + 1]
                if host.is_project_key(keys[-1]):
                    own.append(server)
                else:
                    elsewhere.append((server, self._of_other_project(file, keys)))
        known_as = partial(self._client.gates.add_on_name, host, file.path) if file.location.is_add_on else str
        distance = len(self._machine.path().parts) - len(file.folder.parts) if file.location.reach != "project" else 0
        return Layer(path, self._machine.shown(file.path), file.location, own, distance, known_as), elsewhere

    def _of_other_project(self, file: Entry, keys: Sequence[str]) -> Stop:
        setting, client = self._host.beside(file.path).at(*keys), self._client.name
        folder = self._host.named(keys[-1])
        if folder and self._host.is_project_key(str(folder)):
            why = _("It is listed under a path that ends in a slash, which {client} does not match.", client=client)
            return Stop("elsewhere", why, _("Move it to the entry whose path has no such slash."), setting)
        why = _(
            "It belongs to the project {folder}.",
            folder=self._machine.shown(self._machine.path(keys[-1]), from_folder=False),
        )
        return Stop("elsewhere", why, _("Start {client} there, or add the server here too.", client=client), setting)

    def _out_of_reach(self, file: Entry) -> Stop:
        client, folder = self._client.name, self._machine.shown(file.folder)
        why = _("{client} reads this file only when it is started in {folder}.", client=client, folder=folder)
        step = _("Start {client} there, or add the server here too.", client=client)
        why, step = file.location.only_when or (why, step)
        return Stop("elsewhere", why, step, Setting(file.path, file.location.scope))

    def _stopped_by(self, file: Entry) -> Stop | None:
        """Find the error that stops the whole app. One that merges its files into one also stops on a bad entry."""
        analysis = self._workspace[str(file.path)]
        error = next((error for error in analysis.errors if error.damage == "file" and error.certain), None)
        if error is None or (analysis.config.parses and self._client.merges != "fields"):
            return None
        why = _("{client} does not start while one of its files cannot be loaded.", client=self._client.name)
        return Stop("blocked", why, _("Mend that file first."), Setting(file.path, file.location.scope, error.node))

    def _entry(self, file: Entry, layer: Layer, server: Server, merged: Server | None = None) -> Entry:
        """Show a server to the gates, with its variables expanded as the app would."""
        here = Situation(self._machine, self._workspace[layer.path].config, merged or server, self._project)
        return replace(file, subject=Subject(layer.known_as(str(server.name.value)), here.words, here.url))

    def _judge_winners(self, contests: Sequence[Contest], files: dict[tuple[str, object], Entry]) -> None:
        entries = {
            server: self._entry(files[layer.path, layer.location], layer, server, merged)
            for contest in contests
            for definitions, merged in ((contest.standing, contest.merged), (contest.overridden, None))
            for layer, server in definitions
        }
        stops = first_stops(self._host, self._client.gates.winners, list(entries.values()))
        names = [entries[contest.standing[0].server].subject.name for contest in contests]
        failures = self._logs.failures(self._client, names) if names else {}
        for name, contest in zip(names, contests, strict=True):
            for entry in contest.standing:
                server = contest.merged or entry.server
                # The gates have weighed the file's own lists together with those of the other files.
                starts = (replace(server, is_let_start=True) if self._client.gates.winners else server).starts
                self._stand(
                    entry, contest.origin or entry, starts, stops.get(entries[entry.server]), failures.get(name)
                )
            winner = self._spots[contest.standing[0].layer.path].path
            for layer, server in contest.overridden:
                if contest.merged:
                    self._in_force.add(server)
                self._standings.append(
                    Standing(self._file(layer.path), server, layer.location.scope, "overridden", winner)
                )

    def _stand(
        self, entry: Definition, origin: Definition, starts: bool | None, stop: Stop | None, failure: Failure | None
    ) -> None:
        layer, server = entry
        analysis, status = self._workspace[layer.path], self._status(entry, origin, starts, stop, failure)
        if status == "not-loaded":
            stop = self._broken if analysis.loads(server) is not False else None
        elif status == "off" and (stop is None or stop.status != "off"):
            stop = None
        # The faults of another project's entry are for a checkup in that project.
        if status != "elsewhere" or layer.location.root is None:
            self._in_force.add(server)
        if stop and stop.status in ("blocked", "waiting") and status != "not-loaded":
            self._added.append(Placed(layer.path, held_back(server, stop, self._host.place(stop.setting))))
        source = self._workspace[origin.layer.path], origin.server
        self._standings.append(
            Standing(self._file(layer.path), server, layer.location.scope, status, None, stop, source)
        )

    def _status(
        self, entry: Definition, origin: Definition, starts: bool | None, stop: Stop | None, failure: Failure | None
    ) -> Status:
        if stop and stop.status == "elsewhere":
            return "elsewhere"
        if entry.server.is_parked:
            return "off"
        if self._broken or self._workspace[entry.layer.path].loads(entry.server) is False:
            return "not-loaded"
        if starts is False:
            return "off"
        if stop and stop.status != "waiting":
            return stop.status
        status = self._on_starting(origin, starts, None if stop else failure)
        # A yes would not cure what is missing.
        return "waiting" if stop and status in ("loads", "unsure") else status

    def _on_starting(self, entry: Definition, starts: bool | None, failure: Failure | None) -> Status:
        layer, server = entry
        flagged, seen = self._flagged_in(layer.path)[server], list(self._look(entry))
        # That a value is wrong as it is written says more than that it leads nowhere.
        self._added += [Placed(layer.path, finding) for finding in seen if finding.node not in flagged]
        is_troubled = bool(flagged) or any(finding.stands_in_the_way for finding in seen)
        if failure:
            self._added.append(Placed(layer.path, self._logs.finding(failure, server, self._spots[layer.path].path)))
        loads = self._workspace[layer.path].loads(server)
        if loads is False:
            return "not-loaded"
        if any(finding.rule in (MISSING_PROGRAM, MISSING_FILE) for finding in seen):
            return "will-not-start"
        return "failed" if failure else "loads" if starts and loads and not is_troubled else "unsure"

    def _flagged_in(self, path: str) -> defaultdict[Server | None, set[Node]]:
        """By server, the values that the text itself shows to stand in the way."""
        if path not in self._flagged:
            self._flagged[path] = defaultdict(set)
            for finding in self._workspace[path].obstacles:
                self._flagged[path][finding.server].add(finding.node)
        return self._flagged[path]

    def _look(self, entry: Definition) -> Iterator[Finding]:
        layer, server = entry
        project = self._project if layer.location.scope in ("project", "local") else None
        path = self._spots[layer.path].path
        add_on = self._client.gates.add_on_folder(path) if layer.location.is_add_on else None
        here = Situation(self._machine, self._workspace[layer.path].config, server, project, add_on)
        if not any(self._machine.has(path.parent / name) for name in server.dialect.start.contained_by):
            yield from self._programs.check(here, layer.path)
            yield from check_paths(here)
        yield from check_variables(here, self._project)

    def _concerns(self, path: str, finding: Finding) -> bool:
        """Whether to report it. A key leaks wherever it is, but the rest matters only where it has an effect."""
        if is_of_keys(finding):
            return True
        if self._spots[path].location is None:
            return "file-place" in finding.rule.traits
        # An app's settings need not list servers, and its other files may.
        if "empty" in finding.rule.traits and self._workspace[path].config.holds_other_settings:
            return False
        is_general = finding.server is None or finding.server.is_wrapper or finding.damage in ("file", "neighbours")
        # It is a risk in other projects too.
        is_risk = finding.question == "trust" and finding.severity != "note"
        is_of_standing = finding.rule in (OVERRIDDEN_SERVER, HELD_BACK_SERVER)
        return is_general or is_risk or is_of_standing or finding.server in self._in_force

    def _with_lists(self, files: list[Examined]) -> list[Examined]:
        """Add the files of the app's gates that have a fault in a list."""
        by_path = {file.path: file for file in files}
        for setting, findings in list_findings(self._client, self._host).items():
            known = by_path.get(setting.path)
            if known and known.scope:
                by_path[setting.path] = known._replace(analysis=known.analysis.revised(findings))
            elif analysis := self._read(setting.path, self._client, str(setting.path), False):
                own = [found for found in analysis.all_findings if "server-list" in found.rule.traits]
                if own or findings:
                    before = known.analysis.all_findings if known else ()
                    analysis = analysis.revised([*before, *own, *findings], analysis.all_findings)
                    by_path[setting.path] = Examined(setting.path, analysis, known.scope if known else setting.scope)
        return list(by_path.values())
