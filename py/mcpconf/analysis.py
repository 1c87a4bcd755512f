"""A config, its findings, and what they mean for each server. The settings are applied here and nowhere else."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain, product
from typing import TYPE_CHECKING, NamedTuple

from mcpconf.base.messages import Translator
from mcpconf.base.printable import shortened
from mcpconf.base.records import Record, fresh, replace
from mcpconf.base.rule import Severity
from mcpconf.model.config import Config, read_config
from mcpconf.model.servers import Server
from mcpconf.model.source import Source
from mcpconf.rules import find_all
from mcpconf.rules.findings import Finding
from mcpconf.syntax.guard import Guard
from mcpconf.syntax.tree import Edits, Repair

if TYPE_CHECKING:
    from mcpconf.inputs.markdown.snippet import Snippet
    from mcpconf.model.meaning import Meaning

Check = Callable[[Config], Iterable[Finding]]


class OfferedRepair(NamedTuple):
    """A repair, and the finding that offers it."""

    finding: Finding
    repair: Repair


class Settings(Record, frozen=True):
    """What the user says of a text, and what they ask of its check."""

    client: str | None = None
    os: str | None = None
    filename: str | None = None
    # The next four change what is shown and the exit code, never what the client is said to do.
    ignore: Collection[str] = ()
    # More to ignore, as a rule and a server's name. None stands for every one.
    excused: Set[tuple[str | None, str | None]] = frozenset()
    levels: Mapping[str, Severity] = fresh(dict)
    # What a project asks of its servers.
    demands: Sequence[Check] = ()
    # These know more than the text, and what they find counts as any rule's finding does.
    checks: Sequence[Check] = ()

    def shows(self, finding: Finding) -> bool:
        rule, name = finding.rule, finding.server and finding.server.name.value
        if rule.id in self.ignore:
            return False
        return self.excused.isdisjoint(product((rule.id, None), (name, None)))

    def level(self, finding: Finding) -> Severity:
        """As it is shown and counted. `finding.severity` remains what it means to the client."""
        return self.levels.get(finding.rule.id) or finding.severity


class Analysis:
    def __init__(self, config: Config, settings: Settings, *, with_trust: bool = True) -> None:
        self.config = config
        self.settings = settings
        self.guard = Guard(config.document.text)
        self.servers = [server for server in config.servers if not server.is_wrapper]
        self._demanded = [finding for demand in settings.demands for finding in demand(config)]
        self.all_findings: list[Finding] = []
        # For install docs, each snippet as it was read, and its findings.
        self.snippets: list[tuple[Snippet, Config, list[Finding]]] = []
        if config.parts:
            self.revise(vetted=self._of_docs(with_trust))
            return
        self.revise(chain(find_all(config, with_trust=with_trust), *(check(config) for check in settings.checks)))

    def revise(
        self, added: Iterable[Finding] = (), withdrawn: Iterable[Finding] = (), vetted: Iterable[Finding] = ()
    ) -> None:
        """For what is only known once other files have been read."""
        gone = set(map(id, withdrawn))
        kept = (finding for finding in self.all_findings if id(finding) not in gone)
        self.all_findings = sorted((*kept, *vetted, *map(self._vetted, added)), key=_place)
        self.findings = sorted(filter(self.settings.shows, (*self.all_findings, *self._demanded)), key=_place)
        self.errors = [finding for finding in self.all_findings if finding.severity == "error"]
        vars(self).pop("_verdicts", None)

    def revised(self, added: Iterable[Finding] = (), withdrawn: Iterable[Finding] = ()) -> Analysis:
        """A copy with more or fewer findings, for what is only known once other files have been read."""
        from copy import copy

        other = copy(self)
        other.revise(added, withdrawn)
        return other

    @cached_property
    def meaning(self) -> Meaning:
        from mcpconf.model.meaning import meaning_of

        return meaning_of(self.config)

    def _of_docs(self, with_trust: bool) -> Iterator[Finding]:
        from mcpconf.rules.install_docs import disagreements, snippet_findings

        for snippet, config in self.config.parts:
            own = Analysis(config, Settings(), with_trust=with_trust).all_findings
            self.snippets.append((snippet, config, snippet_findings(snippet, config, own)))
            yield from self.snippets[-1][2]
        yield from disagreements(self.config.parts)

    def count(self, level: Severity) -> int:
        """Of the findings that are shown."""
        return sum(self.settings.level(finding) == level for finding in self.findings)

    def offered(self) -> list[OfferedRepair]:
        """Each repair once, though several findings may carry it."""
        offers: dict[Edits, OfferedRepair] = {}
        for finding in self.findings:
            if finding.repair:
                offers.setdefault(finding.repair.edits, OfferedRepair(finding, finding.repair))
        return list(offers.values())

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


def _place(finding: Finding) -> int:
    return finding.node.start


def analyse(text: str, settings: Settings) -> Analysis:
    return Analysis(read_config(Source(text, settings.filename), settings.client, settings.os), settings)
