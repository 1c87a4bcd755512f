"""A config, its findings, and what they mean for each server. The settings are applied here and nowhere else."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from mcpconf.base.messages import Translator
from mcpconf.base.printable import shortened
from mcpconf.config.reading import Config, read_config
from mcpconf.config.servers import Server
from mcpconf.config.source import Source
from mcpconf.rules import find_all
from mcpconf.rules.finding import Finding
from mcpconf.syntax.guard import Guard


@dataclass(frozen=True)
class Settings:
    """`ignore` changes what is shown, never what the client is said to do."""

    client: str | None = None
    os: str | None = None
    filename: str | None = None
    ignore: Collection[str] = ()

    def shows(self, finding: Finding) -> bool:
        return finding.rule.id not in self.ignore and finding.rule.within not in self.ignore


class Analysis:
    def __init__(self, config: Config, settings: Settings, *, with_trust: bool = True) -> None:
        self.config = config
        self.settings = settings
        self.guard = Guard(config.document.text)
        self.all_findings = [self._vetted(finding) for finding in find_all(config, with_trust=with_trust)]
        self.findings = [finding for finding in self.all_findings if settings.shows(finding)]
        self.errors = [finding for finding in self.all_findings if finding.severity == "error"]
        self.servers = [server for server in config.servers if not server.is_wrapper]

    def _vetted(self, finding: Finding) -> Finding:
        if finding.repair is None and not finding.choices:
            return finding
        choices = tuple(filter(None, map(self.guard.vetted, finding.choices)))
        return replace(finding, repair=finding.repair and self.guard.vetted(finding.repair), choices=choices)

    def translator(self, lang: str) -> Translator:
        """Whatever a message quotes from the config passes through the masks here."""
        masks = self.config.masks
        return Translator(lang, lambda node: shortened(masks.shown(node)))

    def loads(self, server: Server) -> bool | None:
        """Whether the client accepts the entry, counting the damage done by its neighbours. None if unknown."""
        verdicts = (self._verdicts.get(None, True), self._verdicts.get(server, True))
        if not server.is_read or False in verdicts:
            return False
        return None if None in verdicts else True

    @cached_property
    def _verdicts(self) -> dict[Server | None, bool | None]:
        """By server; under None, what holds for them all."""
        verdicts: dict[Server | None, bool | None] = {}
        for finding in self.all_findings:
            if finding.damage in (None, "unread"):
                continue
            if finding.damage == "neighbours":
                verdicts.setdefault(None, None)
            victim = None if finding.damage == "file" else finding.server
            verdicts[victim] = False if finding.certain else verdicts.get(victim)
        return verdicts


def analyse(text: str, settings: Settings) -> Analysis:
    return Analysis(read_config(Source(text, settings.filename), settings.client, settings.os), settings)
