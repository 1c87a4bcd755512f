"""What the end of an app's own log says of its servers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from mcpconf.analysis import Settings
from mcpconf.base.messages import Message, _
from mcpconf.base.positions import LINE_END
from mcpconf.base.rule import Rule
from mcpconf.clients.locations import log_globs
from mcpconf.clients.model import Client
from mcpconf.doctor.folders import SearchFolders
from mcpconf.doctor.machine import Machine, UnreadableError
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.quoting import command_line
from mcpconf.workspace.examples import NOTES, file_listing

if TYPE_CHECKING:
    from mcpconf.diagnosis import CauseRecord

TAIL_BYTES = 64_000
# Of an app's logs that are not one server's, only the newest are read.
_MOST_SHARED = 3
_CONFIG, _LOG = "~/Library/Application Support/Claude/claude_desktop_config.json", "~/Library/Logs/Claude/mcp.log"
_START = "2026-01-05T09:00:00.000Z [notes] [info] Initializing server...\n2026-01-05T09:00:01.000Z [notes] "

LOGGED_FAILURE = Rule(
    "logged-failure",
    "connection",
    _("The app's log says that a server failed"),
    _("The log shows what happened when the app last tried, which the config alone cannot tell."),
    bad=file_listing({_CONFIG: NOTES, _LOG: _START + "[error] spawn notes-server EACCES"}),
    good=file_listing({_CONFIG: NOTES, _LOG: _START + "[info] Message from server: id=0 result"}),
    os="macos",
    command="doctor",
)


class Failure(NamedTuple):
    log: PurePath
    cause: CauseRecord


class AppLogs:
    def __init__(self, machine: Machine, lang: str) -> None:
        self._machine = machine
        self._lang = lang
        self.read: list[tuple[Client, PurePath]] = []
        self.unreadable: dict[PurePath, Message] = {}

    def failures(self, client: Client, names: Sequence[str]) -> dict[str, Failure]:
        """Find each server's failure. Its own log has the last word on it, and otherwise the newest that names it."""
        unsettled, failures = dict.fromkeys(names), dict[str, Failure]()
        for log, owner in self._logs(client, names):
            if not unsettled or (owner and owner not in unsettled):
                continue
            try:
                text = self._machine.disk.tail(str(log), TAIL_BYTES)
            except UnreadableError as error:
                self.unreadable[log] = error.message
                continue
            self.read.append((client, log))
            for name, cause in self._causes(client, text, owner, list(unsettled)):
                failures.setdefault(name, Failure(log, cause))
            named = set(re.findall(r"[^\[\]\s'\":]+", text)) | set(re.findall(r"\[([^\[\]]{1,100})\]", text))
            settled = {owner} if owner else named | failures.keys()
            unsettled = {name: None for name in unsettled if name not in settled or not text.strip()}
        return failures

    def _logs(self, client: Client, names: Sequence[str]) -> list[tuple[PurePath, str | None]]:
        """List the logs, each with the server that it is named after."""
        machine = self._machine
        patterns = filter(None, map(machine.expand, log_globs(client, machine.system)))
        logs = [log for pattern in patterns for log in machine.matches(pattern) if machine.facts(log).kind != "folder"]
        logs.sort(key=lambda log: -machine.facts(log).modified)
        owners = {log: log.stem.removeprefix("mcp-server-") for log in logs if log.stem.startswith("mcp-server-")}
        shared = [log for log in logs if log not in owners][:_MOST_SHARED]
        named = [(log, name) for log, name in owners.items() if name in names]
        places = SearchFolders(machine)
        for name in names:
            own = places.existing(places.paths(client.server_logs(machine.folder, name))) if client.server_logs else []
            # Each session starts a new file.
            named += [(log, name) for log in sorted(own, key=lambda log: machine.facts(log).modified)[-1:]]
        return [*named, *((log, None) for log in shared)]

    def _causes(
        self, client: Client, text: str, owner: str | None, names: Sequence[str]
    ) -> Iterator[tuple[str, CauseRecord]]:
        """Diagnose a log. An app logs much else, so a failure counts only if it can be tied to a server."""
        # It loads every cause, which listing the rules should not.
        from mcpconf.diagnosis import Diagnosis
        from mcpconf.diagnosis.causes.outcomes import CAUSE_NOT_SHOWN

        diagnosis = Diagnosis(text, None, Settings(client.id, self._machine.system), self._lang)
        lines = LINE_END.split(text)
        for cause in diagnosis.causes if not diagnosis.healthy else ():
            line = lines[min(cause["line"], len(lines)) - 1]
            # With nothing to go by, the answer is that the cause is not shown.
            if cause["cause"] == CAUSE_NOT_SHOWN.id and not re.search(r"(?i)error|fail|closed|disconnect|exit", line):
                continue
            name = owner or cause["server"] or _named_in(line, names)
            if name and name in names:
                yield name, cause

    def finding(self, failure: Failure, server: Server, config: PurePath) -> Finding:
        machine, (log, cause) = self._machine, failure
        message = _("From the log: {cause}", cause=cause["message"])
        if machine.facts(log).modified < machine.facts(config).modified:
            message = _("From the log, which is older than this file: {cause}", cause=cause["message"])
        command = command_line(["mcpconf", "diagnose", str(log), "--config", str(config)], machine.system)
        advice = _("For the steps, run: {command}", command=command or "mcpconf diagnose")
        return warning(LOGGED_FAILURE, server, server.name, message, advice)


def _named_in(line: str, names: Sequence[str]) -> str | None:
    words = set(re.findall(r"[\w.@/-]+", line)) if re.search(r"(?i)mcp|context.server|extension", line) else ()
    return next((name for name in names if name in words), None)
