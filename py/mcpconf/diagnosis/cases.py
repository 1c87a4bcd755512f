"""A verdict set beside the user's config: the entries that it is about, and what the config shows of it."""

from __future__ import annotations

from functools import cached_property

from mcpconf.analysis import Analysis
from mcpconf.clients.model import Client
from mcpconf.diagnosis.cause import Cure, FailedEntry, holds
from mcpconf.diagnosis.causes.apps import CONFIG_INVALID
from mcpconf.diagnosis.causes.outcomes import CAUSE_NOT_SHOWN, NO_FAILURE
from mcpconf.diagnosis.causes.programs import RUNTIME_TOO_OLD
from mcpconf.diagnosis.cures import has_variable
from mcpconf.diagnosis.demands import python_asked_for, variables_asked_for
from mcpconf.diagnosis.names import harmless, is_usual_program
from mcpconf.diagnosis.relevance import could_produce
from mcpconf.diagnosis.verdicts import Verdict
from mcpconf.inputs.log_lines import command_label
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding
from mcpconf.shell.model import Launch, program_name
from mcpconf.syntax.tree import Node

_MOST_VARIABLES = 10


def setting_facts(client: Client, os: str | None) -> set[str]:
    """Return the facts that hold for any log of this app and system."""
    finds_cmd = client.files[0].dialect.start.finds_cmd_scripts
    return {client.id, *([os] if os else []), *(["finds-cmd"] if finds_cmd else [])}


def _line_of(launch: Launch) -> str:
    return " ".join(word.text for word in launch.words)


class Case:
    """One cause, with all that the config adds to it."""

    def __init__(self, verdict: Verdict, analysis: Analysis | None, client: Client, os: str | None) -> None:
        self.verdict = verdict
        self.cause = verdict.cause
        self.analysis = analysis
        self.client = client
        self.os = os
        self.logged = {kind: name for kind, text in verdict.names.items() if (name := harmless(kind, text))}
        # A shell also calls the rest of a password a command, where a sign such as & cut it off.
        if "shell" in verdict.topics and "program" in self.logged and not self._is_program(self.logged["program"]):
            del self.logged["program"]
        self.servers = self._entries(analysis) if analysis and self.cause is not NO_FAILURE else []
        if "variable" in self.logged:
            self._pick_variable()
        if "python" in verdict.topics:
            self.logged["version"] = python_asked_for(verdict.texts, 13 if self.cause is RUNTIME_TOO_OLD else 12)

    def _pick_variable(self) -> None:
        """Of several variables that the error names, blame one that the entry lacks, and note the others."""
        asked = variables_asked_for(self.verdict.texts)
        lacking = [name for name in asked if not any(has_variable(server, name) for server in self.servers)]
        if lacking and self.logged["variable"] in asked:
            self.logged["variable"], *others = lacking
            if others:
                self.logged["others"] = ", ".join(others[:_MOST_VARIABLES])

    def _is_program(self, name: str) -> bool:
        servers = self.analysis.servers if self.analysis else ()
        return is_usual_program(name) or any(one.launch and one.launch.program == program_name(name) for one in servers)

    def _entries(self, analysis: Analysis) -> list[Server]:
        speaker = self.verdict.server
        if speaker and speaker.is_whole:
            return [server for server in analysis.servers if server.name.value == speaker.label][:1]
        servers = [server for server in analysis.servers if not server.is_off]
        if speaker and speaker.is_unnamed:
            started = [one for one in servers if one.launch and command_label(_line_of(one.launch)) == speaker.label]
            servers, speaker = started or servers, speaker if started else None
        elif speaker:
            tag = speaker.label
            servers = [s for s in servers if (name := str(s.name.value)).endswith(tag) or tag.endswith(f"-{name}")]
        if "program" in self.logged and not (speaker and len(servers) == 1):
            return self._starting(servers) or self._starting_by_any_path(servers)
        if len(servers) > 1:
            servers = [server for server in servers if self._mentions(server)] or [
                finding.server for finding in self._explaining(analysis) if finding.server in servers
            ]
        return list(dict.fromkeys(servers)) if len(set(servers)) == 1 else []

    def _starting(self, servers: list[Server]) -> list[Server]:
        """Return those whose command is written just as the log has it, or is what starts that program."""
        written = self.verdict.names["program"]
        starter = "npx" if written == "node" else "docker" if written.startswith("docker-credential-") else None
        users = [starter] if "inner" in self.verdict.topics else []
        return [
            server
            for server in servers
            if (launch := server.launch)
            and (written in (launch.words[0].text, launch.inner[0].text) or launch.program in users)
        ]

    def _starting_by_any_path(self, servers: list[Server]) -> list[Server]:
        program = program_name(self.logged["program"])
        return [server for server in servers if server.launch and server.launch.program == program]

    def _mentions(self, server: Server) -> bool:
        texts = [*server.own_variables, *(node.value for _role, node in server.strings)]
        names = [f":{name}" if kind == "port" else name for kind, name in self.logged.items()]
        return any(name in text for name in names for text in texts)

    def _explaining(self, analysis: Analysis) -> list[Finding]:
        if self.cause is CONFIG_INVALID:
            return analysis.errors
        if self.cause is CAUSE_NOT_SHOWN:
            has_failed = self.verdict.topics.isdisjoint(("nothing", "untried", "connected"))
            return [one for one in analysis.obstacles if has_failed and one.question == "connection"]
        return [
            finding
            for link in self.cause.rules
            if holds(link.when, self.verdict.topics)
            for finding in analysis.findings
            if finding.rule.id == link.id and could_produce(finding, link.subject, self.verdict)
        ]

    @cached_property
    def finding(self) -> Finding | None:
        """The finding in which the config itself shows this failure."""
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
        """The names that may be quoted: the log's, and where it has none, the entry's."""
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
        # The program may be one that the entry's command starts in its turn.
        own = {program_name(word.text) for one in self.servers if one.launch for word in one.launch.meant}
        is_inner = own and "program" in self.logged and program_name(self.logged["program"]) not in own
        inner = ["inner"] if is_inner and not self.finding else []
        server = [f"server={self.names['server']}"] if "server" in self.names else []
        return {*setting_facts(self.client, os), *self.verdict.topics, *self.names, *program, *server, *inner}

    def failed_entry(self, server: Server) -> FailedEntry:
        assert self.analysis is not None
        return FailedEntry(self.analysis.config, server, self.names, self.os, self.verdict.line.text)

    @cached_property
    def cures(self) -> list[Cure]:
        """The cures that suit this failure, best first."""
        facts = self.facts(self.os)
        return [cure for cure in self.cause.cures if self.servers and holds(cure.when, facts)]

    @cached_property
    def is_mended(self) -> bool:
        """Whether the config has the cure already, so that the log is probably older."""
        analysis = self.analysis
        if analysis is None or self.finding or not analysis.config.parses:
            return False
        if self.cause.shows_in_config and any(holds(link.when, self.verdict.topics) for link in self.cause.rules):
            return bool(
                self.servers or (analysis.servers and not self.verdict.server and not self._explaining(analysis))
            )
        return any(all(cure.edit.is_made(self.failed_entry(server)) for server in self.servers) for cure in self.cures)
