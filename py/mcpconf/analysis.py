"""One text's findings, what they mean for each server, and its outcome. An analysis never changes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain, islice, product
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from mcpconf.base.limits import MAX_COMPARED_CHARACTERS, MAX_COMPARED_SERVERS
from mcpconf.base.messages import Translator
from mcpconf.base.printable import shortened
from mcpconf.base.records import Record, fresh, replace
from mcpconf.base.rule import Severity
from mcpconf.clients import named_clients
from mcpconf.clients.detection import joint_readers
from mcpconf.clients.model import Client
from mcpconf.model.config import Config, read_config, read_text_as
from mcpconf.model.servers import Server
from mcpconf.model.source import Source
from mcpconf.rules import find_all
from mcpconf.rules.findings import Finding
from mcpconf.syntax.guard import Guard
from mcpconf.syntax.tree import Edits, Repair

if TYPE_CHECKING:
    from mcpconf.inputs.markdown.snippet import Snippet
    from mcpconf.model.meaning import Meaning

    CheckedSnippet = tuple[Snippet, Config, list[Finding]]

Check = Callable[[Config], Iterable[Finding]]
Outcome = Literal["fails", "attention", "depends", "ok"]
_FEW = 3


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
    # Where the file itself is in view, on the page or in an editor, only likely secrets are masked.
    on_screen: bool = False
    # The variables that other files use, each with its value where that is known. A repair keeps clear of them.
    variables_in_use: Mapping[str, str | None] = fresh(dict)
    # For install docs, the text of the server.json beside them.
    server_json: str | None = None

    def shows(self, finding: Finding) -> bool:
        """Whether the user has not asked to leave this finding out."""
        rule, name = finding.rule, finding.server and finding.server.name.value
        if rule.id in self.ignore:
            return False
        return self.excused.isdisjoint(product((rule.id, None), (name, None)))

    def level(self, finding: Finding) -> Severity:
        """The level at which a finding is shown and counted. `finding.severity` remains what it means to the client."""
        return self.levels.get(finding.rule.id) or finding.severity


class Analysis:
    """A config and its findings. `findings` are those that are shown, and `all_findings` decide the outcome."""

    def __init__(
        self,
        config: Config,
        settings: Settings,
        *,
        with_trust: bool = True,
        earlier: Analysis | None = None,
        found: Iterable[Finding] = (),
    ) -> None:
        """Runs the rules. `revised` passes the `earlier` analysis and what is `found` now, and then none is run."""
        self.config: Final = config
        self.settings: Final = settings
        self.guard: Final[Guard] = earlier.guard if earlier else Guard(config.document.text)
        self.servers: Final = [server for server in config.servers if not server.is_wrapper]
        # For install docs, each snippet as it was read, and its findings.
        self.snippets: Final[Sequence[CheckedSnippet]] = (
            earlier.snippets if earlier else _checked_snippets(config, with_trust)
        )
        self._demanded: Final[Sequence[Finding]] = (
            earlier._demanded if earlier else [finding for demand in settings.demands for finding in demand(config)]
        )
        self.all_findings: Final = sorted(found if earlier else self._found(with_trust), key=_place)
        self.findings: Final = sorted(filter(settings.shows, (*self.all_findings, *self._demanded)), key=_place)
        self.errors: Final = [finding for finding in self.all_findings if finding.severity == "error"]

    def _found(self, with_trust: bool) -> Iterable[Finding]:
        config = self.config
        if config.parts:
            from mcpconf.rules.disagreements import disagreements

            own = (findings for _snippet, _config, findings in self.snippets)
            return chain(*own, disagreements(config.parts, config.source.text, self.settings.server_json))
        extra = (check(config) for check in self.settings.checks)
        return map(self._vetted, chain(find_all(config, with_trust=with_trust), *extra))

    def revised(self, added: Iterable[Finding] = (), withdrawn: Iterable[Finding] = ()) -> Analysis:
        """Make a copy with more or fewer findings, for what is only known once other files have been read."""
        gone = set(withdrawn)
        kept = (finding for finding in self.all_findings if finding not in gone)
        return Analysis(self.config, self.settings, earlier=self, found=(*kept, *map(self._vetted, added)))

    @cached_property
    def meaning(self) -> Meaning:
        from mcpconf.model.meaning import meaning_of

        return meaning_of(self.config)

    @cached_property
    def obstacles(self) -> list[Finding]:
        """The findings that leave a server unread, hidden or likely not to start."""
        return [finding for finding in self.all_findings if finding.stands_in_the_way]

    @cached_property
    def own_outcome(self) -> Outcome:
        """What will happen in the client that the text was checked against."""
        if self.errors:
            return "fails"
        has_one_on = bool(self.snippets) or any(server.starts is not False for server in self.servers)
        return "ok" if has_one_on and all(map(self.loads, self.servers)) and not self.obstacles else "attention"

    @cached_property
    def outcome(self) -> Outcome:
        """What will happen. Where the app is not known, "ok" must hold for every server in every app."""
        config = self.config
        if self.own_outcome != "ok" or not config.client.is_generic or config.kind != "config":
            return self.own_outcome
        return "depends" if self.is_too_large_to_compare or self.objectors else "ok"

    @property
    def is_too_large_to_compare(self) -> bool:
        """Whether reading the text again for each app would take too long."""
        return len(self.servers) > MAX_COMPARED_SERVERS or len(self.config.source.text) > MAX_COMPARED_CHARACTERS

    @cached_property
    def objectors(self) -> list[Analysis]:
        """The text's analyses for the apps in which something stands in the way, main apps first.

        All of those that share the file's name are asked. Of the many that share its root key, a few are enough.
        """
        config = self.config
        readers = [client for client, is_borrowed in joint_readers(config.filename) if not is_borrowed]
        clients = sorted(readers or filter(self._could_read, named_clients()), key=lambda client: not client.is_main)
        others = (
            Analysis(read_text_as(config.source, one, config.os), Settings(), with_trust=False) for one in clients
        )
        return list(islice((other for other in others if other.own_outcome != "ok"), None if readers else _FEW))

    def _could_read(self, client: Client) -> bool:
        file = client.files[0]
        return file.syntax == self.config.file.syntax and self.config.file.roots[0] in file.roots

    def count(self, level: Severity) -> int:
        """Count the shown findings of this level."""
        return sum(self.settings.level(finding) == level for finding in self.findings)

    def offered(self) -> list[OfferedRepair]:
        """List each repair once, though several findings may carry it."""
        offers: dict[Edits, OfferedRepair] = {}
        for finding in self.findings:
            if finding.repair:
                offers.setdefault(finding.repair.edits, OfferedRepair(finding, finding.repair))
        return list(offers.values())

    def _vetted(self, finding: Finding) -> Finding:
        """Keep only a finding's repairs that lose no word.

        None is safe in what may be another app's file, and none is offered in a file that is no MCP config at all.
        """
        if finding.repair is None and not finding.choices:
            return finding
        if self.config.filename and self.config.is_unrelated:
            return replace(finding, repair=None, choices=())
        repair = finding.repair and self.guard.vetted(finding.repair)
        mends_syntax = not self.config.parses and finding.rule.id in self.config.slip_rules
        if repair and repair.safe and not mends_syntax and self.config.is_app_in_doubt:
            repair = repair._replace(safe=False)
        return replace(finding, repair=repair, choices=tuple(filter(None, map(self.guard.vetted, finding.choices))))

    def translator(self, lang: str) -> Translator:
        """Make a translator that masks whatever a message quotes from the config."""
        return Translator(lang, lambda node: shortened(self.config.masks.shown(node)))

    def loads(self, server: Server) -> bool | None:
        """Whether the client accepts the entry, counting the damage done by its neighbours. None if unknown."""
        verdicts = (self._verdicts.get(None, True), self._verdicts.get(server, True))
        if not server.is_read or False in verdicts:
            return False
        return None if None in verdicts else True

    @cached_property
    def _verdicts(self) -> dict[Server | None, bool | None]:
        """Whether each server loads; under None, what holds for them all."""
        verdicts: dict[Server | None, bool | None] = {}
        for finding in self.all_findings:
            if finding.damage in (None, "unread"):
                continue
            if finding.damage == "neighbours":
                verdicts.setdefault(None, None)
            victim = None if finding.damage == "file" else finding.server
            verdicts[victim] = False if finding.certain else verdicts.get(victim)
        return verdicts


def _checked_snippets(docs: Config, with_trust: bool) -> list[CheckedSnippet]:
    if not docs.parts:
        return []
    from mcpconf.rules.install_docs import snippet_findings

    own = ((snippet, config, Analysis(config, Settings(), with_trust=with_trust)) for snippet, config in docs.parts)
    return [(snippet, config, snippet_findings(snippet, config, one.all_findings)) for snippet, config, one in own]


def _place(finding: Finding) -> int:
    return finding.node.start


def analyse(text: str, settings: Settings) -> Analysis:
    source = Source(text, settings.filename, on_screen=settings.on_screen)
    config = read_config(source, settings.client, settings.os, variables_in_use=settings.variables_in_use)
    return Analysis(config, settings)
