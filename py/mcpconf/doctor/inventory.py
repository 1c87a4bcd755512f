"""What `doctor` found, as records. docs/doctor.md describes them for users."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.base.messages import Translator, _
from mcpconf.doctor.checkup import Checkup, Examined, Standing, Status
from mcpconf.doctor.keys import Holding
from mcpconf.report.records import FindingRecord, NamedClient
from mcpconf.report.report import report_record
from mcpconf.report.verdict import FLAG_IS_NO_PROOF


class StandingRecord(TypedDict):
    name: str
    client: str
    status: Status
    path: str
    line: int
    scope: str | None
    overridden_by: str | None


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
        "servers": [_standing(standing) for standing in checkup.standings],
        "files": [_file(file, say.lang) for file in checkup.files],
        "keys": [[_place(holding) for holding in places] for places in checkup.keys],
        "logs": [{"path": str(path), "client": client.id} for client, path in checkup.logs.read],
        "unreadable": [{"path": str(path), "message": say(why)} for path, why in checkup.unreadable.items()],
        "notices": [say(_("Nothing was run, visited or changed.")), say(FLAG_IS_NO_PROOF)],
    }


def _standing(standing: Standing) -> StandingRecord:
    config, name = standing.file.analysis.config, standing.server.name
    return {
        "name": config.masks.shown(name),
        "client": config.client.id,
        "status": standing.status,
        "path": str(standing.file.path),
        "line": config.source.lines.position(name.start)[0],
        "scope": standing.scope,
        "overridden_by": str(standing.overridden_by.path) if standing.overridden_by else None,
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
