"""A verdict set beside the user's config: the entry that it is about, and the repair on offer."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from mcpconf.analysis import Analysis
from mcpconf.clients.model import Client
from mcpconf.diagnosis.cause import Cure, Patient, holds
from mcpconf.diagnosis.causes.apps import CONFIG_INVALID
from mcpconf.diagnosis.causes.outcomes import CAUSE_NOT_SHOWN, NO_FAILURE
from mcpconf.diagnosis.names import harmless
from mcpconf.diagnosis.verdicts import Verdict
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding
from mcpconf.shell.model import program_name
from mcpconf.syntax.tree import Node, Repair

# Stands for the answer while a cure is only offered.
_ANY_ANSWER = "/answer"


class Remedy(NamedTuple):
    repair: Repair
    # None where the repair is a finding's.
    cure: Cure | None


def setting_facts(client: Client, os: str | None) -> set[str]:
    finds_cmd = client.files[0].dialect.start.finds_cmd_scripts
    return {client.id, *([os] if os else []), *(["finds-cmd"] if finds_cmd else [])}


class Case:
    def __init__(self, verdict: Verdict, analysis: Analysis | None, client: Client, os: str | None) -> None:
        self.verdict = verdict
        self.cause = verdict.cause
        self.analysis = analysis
        self.client = client
        self.os = os
        self.logged = {kind: name for kind, text in verdict.names.items() if (name := harmless(kind, text))}
        self.servers = self._entries(analysis) if analysis and self.cause is not NO_FAILURE else []

    def _entries(self, analysis: Analysis) -> list[Server]:
        speaker = self.verdict.server
        if speaker and speaker.is_whole:
            return [server for server in analysis.servers if server.name.value == speaker.label][:1]
        servers = [server for server in analysis.servers if not server.is_off]
        if speaker:
            tag = speaker.label
            servers = [s for s in servers if (name := str(s.name.value)).endswith(tag) or tag.endswith(f"-{name}")]
        if "program" in self.logged and not (speaker and len(servers) == 1):
            return self._starting(servers)
        if len(servers) > 1:
            servers = [server for server in servers if self._mentions(server)] or [
                finding.server for finding in self._explaining(analysis) if finding.server in servers
            ]
        return list(dict.fromkeys(servers)) if len(set(servers)) == 1 else []

    def _starting(self, servers: list[Server]) -> list[Server]:
        """Those whose command is written just as the log has it, or is npx where that lacks node."""
        written = self.verdict.names["program"]
        users = ("npx",) if written == "node" and "inner" in self.verdict.topics else ()
        return [
            server
            for server in servers
            if (launch := server.launch)
            and (written in (launch.words[0].text, launch.inner[0].text) or launch.program in users)
        ]

    def _mentions(self, server: Server) -> bool:
        texts = [*server.own_variables, *(node.value for _role, node in server.strings)]
        names = [f":{name}" if kind == "port" else name for kind, name in self.logged.items()]
        return any(name in text for name in names for text in texts)

    def _explaining(self, analysis: Analysis) -> list[Finding]:
        if self.cause is CONFIG_INVALID:
            return analysis.errors
        if self.cause is CAUSE_NOT_SHOWN:
            return [finding for finding in analysis.findings if finding.stands_in_the_way]
        wanted = [rule for rule, when in self.cause.rules if holds(when, self.verdict.topics)]
        found = [finding for finding in analysis.findings if finding.rule.id in wanted]
        return sorted(found, key=lambda finding: wanted.index(finding.rule.id))

    @cached_property
    def finding(self) -> Finding | None:
        """What the config itself shows of this failure."""
        if self.analysis is None or self.cause is NO_FAILURE:
            return None
        own = (f for f in self._explaining(self.analysis) if f.server in self.servers or self.cause is CONFIG_INVALID)
        return next(own, None)

    @property
    def place(self) -> Node | None:
        return self.finding.node if self.finding else self.servers[0].name if self.servers else None

    @property
    def entry(self) -> Server | None:
        return self.finding.server if self.finding else self.servers[0] if self.servers else None

    @cached_property
    def names(self) -> dict[str, str]:
        """Those that may be quoted: the log's, and where it has none, the entry's."""
        speaker, names = self.verdict.server, dict[str, str | None]()
        if speaker and speaker.is_whole:
            names["server"] = harmless("server", speaker.label)
        if self.analysis and self.entry:
            shown = self.analysis.config.masks.shown
            if len(self.servers) <= 1:
                names["server"] = harmless("server", shown(self.entry.name))
            if self.entry.launch and "program" not in self.verdict.names and self.entry.launch.inner[0].is_whole:
                names["program"] = harmless("program", shown(self.entry.launch.inner[0].node))
        return {kind: name for kind, name in {**names, **self.logged}.items() if name}

    def facts(self, os: str | None) -> set[str]:
        program = [f"program={program_name(self.names['program'])}"] if "program" in self.names else []
        return {*setting_facts(self.client, os), *self.verdict.topics, *self.names, *program}

    @property
    def patient(self) -> Patient:
        assert self.analysis is not None
        return Patient(self.analysis.config, self.servers, self.names, self.os)

    @cached_property
    def offer(self) -> Remedy | None:
        return next(self._offers(self.analysis), None) if self.analysis else None

    def _offers(self, analysis: Analysis) -> Iterator[Remedy]:
        if self.finding and self.finding.repair:
            yield Remedy(self.finding.repair, None)
        for cure in self.cause.cures if self.servers and analysis.config.parses else ():
            made = holds(cure.when, self.facts(self.os)) and cure.make(self.patient, _ANY_ANSWER)
            if made and (repair := analysis.guard.vetted(made)):
                yield Remedy(repair, cure)
