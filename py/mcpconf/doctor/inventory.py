"""What `doctor` found, as records. docs/doctor.md describes them for users."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.base.messages import Translator, _
from mcpconf.clients import named_clients
from mcpconf.clients.gates import Stop
from mcpconf.clients.model import APPROVE_SERVERS, TRUST_FOLDER, Client
from mcpconf.doctor.aliases import Named, main_names
from mcpconf.doctor.app_checkup import Examined, Standing, Status
from mcpconf.doctor.checkup import Checkup
from mcpconf.doctor.keys import Holding
from mcpconf.report.card.origin import OriginRecord, origin
from mcpconf.report.masked import MaskedServer
from mcpconf.report.records import FindingRecord, NamedClient
from mcpconf.report.report import report_record
from mcpconf.report.verdict import FLAG_IS_NO_PROOF


class GateRecord(TypedDict):
    # None where a variable decides.
    path: str | None
    # None where what decides is that the file lacks a setting.
    line: int | None
    message: str
    step: str


class StandingRecord(TypedDict):
    name: str
    # The name of its row in the table, which it shares with its aliases in other apps.
    listed_as: str
    client: str
    status: Status
    path: str
    line: int
    scope: str | None
    overridden_by: str | None
    decided_by: GateRecord | None
    origin: OriginRecord


class ExaminedRecord(TypedDict):
    path: str
    client: str
    scope: str | None
    findings: list[FindingRecord]
    omitted_message: str | None


class KeyPlace(TypedDict):
    path: str
    line: int
    server: str | None
    name: str | None


class LogRecord(TypedDict):
    path: str
    client: str


class UnreadableRecord(TypedDict):
    path: str
    message: str


class Inventory(TypedDict):
    schema: int
    os: str
    project: str
    apps: list[NamedClient]
    servers: list[StandingRecord]
    files: list[ExaminedRecord]
    # The places of each key.
    keys: list[list[KeyPlace]]
    logs: list[LogRecord]
    unreadable: list[UnreadableRecord]
    notices: list[str]


def inventory(checkup: Checkup, say: Translator) -> Inventory:
    apps = dict.fromkeys(file.client for file in checkup.files if not file.client.is_generic)
    return {
        "schema": 1,
        "os": checkup.machine.system,
        "project": str(checkup.project),
        "apps": [{"id": client.id, "name": client.name} for client in apps],
        "servers": _standings(checkup, say),
        "files": [_file(file, say.lang) for file in checkup.files],
        "keys": [[_place(holding) for holding in places] for places in checkup.keys],
        "logs": [{"path": str(path), "client": client.id} for client, path in checkup.logs.read],
        "unreadable": [{"path": str(path), "message": say(why)} for path, why in checkup.unreadable.items()],
        "notices": [say(_("Nothing was run, visited or changed.")), say(FLAG_IS_NO_PROOF), *_unseen(checkup, say)],
    }


def _unseen(checkup: Checkup, say: Translator) -> list[str]:
    """Say once which apps have gates that cannot be read."""
    clients = dict.fromkeys(one.file.client for one in checkup.standings if one.status in ("loads", "unsure"))
    names = [client.name for client in clients if _has_unseen_gates(client)]
    message = _(
        "A server may also be turned off, or wait for your approval, inside the app. "
        "mcpconf cannot see that for: {clients}.",
        clients=", ".join(names),
    )
    variables = (client.gates.inline_config for client in named_clients())
    inline = [
        _("The variable {name} holds a config, which may add or change servers. It was not read.", name=name)
        for name in variables
        if name and checkup.machine.variable(name)
    ]
    return list(map(say, [message, *inline] if names else inline))


def _has_unseen_gates(client: Client) -> bool:
    asks = TRUST_FOLDER in client.advice or APPROVE_SERVERS in client.advice
    return client.gates.has_unseen or (asks and not client.gates.files)


def _standings(checkup: Checkup, say: Translator) -> list[StandingRecord]:
    named = [
        Named(one.file.client.id, one.file.analysis.config.masks.shown(one.server.name), one.source[1])
        for one in checkup.standings
    ]
    main = main_names(named)
    return [
        _standing(standing, name, main[name], standing.stop and _gate(checkup, standing.stop, say))
        for standing, (_app, name, _server) in zip(checkup.standings, named, strict=True)
    ]


def _standing(standing: Standing, name: str, listed_as: str, gate: GateRecord | None) -> StandingRecord:
    config, (source, server) = standing.file.analysis.config, standing.source
    return {
        "name": name,
        "listed_as": listed_as,
        "client": config.client.id,
        "status": standing.status,
        "path": str(standing.file.path),
        "line": config.source.lines.position(standing.server.name.start)[0],
        "scope": standing.scope,
        "overridden_by": str(standing.overridden_by) if standing.overridden_by else None,
        "decided_by": gate,
        "origin": origin(MaskedServer(server, source.config.masks))[0],
    }


def _gate(checkup: Checkup, stop: Stop, say: Translator) -> GateRecord:
    setting = stop.setting
    return {
        "path": str(setting.path) if setting else None,
        "line": checkup.host.line(setting) if setting else None,
        "message": say(stop.why),
        "step": say(stop.step),
    }


def _file(file: Examined, lang: str) -> ExaminedRecord:
    report = report_record(file.analysis, lang)
    return {
        "path": str(file.path),
        "client": file.client.id,
        "scope": file.scope,
        "findings": report["findings"],
        "omitted_message": report["omitted_message"],
    }


def _place(holding: Holding) -> KeyPlace:
    config, server = holding.analysis.config, holding.finding.server
    return {
        "path": str(holding.path),
        "line": config.source.lines.position(holding.secret.start)[0],
        "server": config.masks.shown(server.name) if server else None,
        "name": holding.name,
    }
