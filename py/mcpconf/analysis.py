"""A config, its findings, and what they mean for each server."""

from __future__ import annotations

from functools import cached_property

from mcpconf.base.messages import Translator
from mcpconf.base.printable import shortened
from mcpconf.config.reading import Config, read_config
from mcpconf.config.servers import Server
from mcpconf.config.source import Source
from mcpconf.rules import find_all
from mcpconf.rules.finding import Finding


class Analysis:
    def __init__(self, config: Config, *, with_trust: bool = True) -> None:
        self.config = config
        self.findings = find_all(config, with_trust=with_trust)
        self.servers = [server for server in config.servers if not server.is_wrapper]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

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
        for finding in self.findings:
            if finding.damage is None:
                continue
            if finding.damage == "neighbours":
                verdicts.setdefault(None, None)
            victim = None if finding.damage == "file" else finding.server
            verdicts[victim] = False if finding.certain else verdicts.get(victim)
        return verdicts


def analyse(text: str, client: str | None, os: str | None, filename: str | None) -> Analysis:
    return Analysis(read_config(Source(text, filename), client, os))
