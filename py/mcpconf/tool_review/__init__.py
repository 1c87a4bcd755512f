"""Says, from a server's tool list, what the server could do in the user's name. All of it is the server's own claim."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from typing import TypedDict

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.limits import MAX_FINDINGS
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.printable import listing
from mcpconf.base.rule import SEVERITIES, Question, Severity
from mcpconf.clients import get_client
from mcpconf.clients.model import SYSTEMS
from mcpconf.tool_review import sentences
from mcpconf.tool_review.alarms import alarms
from mcpconf.tool_review.apps import APPS, App
from mcpconf.tool_review.effects import judge_all
from mcpconf.tool_review.entry import Entry, KeepResult
from mcpconf.tool_review.findings import ToolFinding, named
from mcpconf.tool_review.history import Judged, changed_instructions, differences
from mcpconf.tool_review.lists import Listed, read_lists
from mcpconf.tool_review.refusals import refusals
from mcpconf.tool_review.tools import read_tool, shown_name, shown_text, tokens
from mcpconf.tool_review.verbs import EFFECTS, Effect


class ToolRecord(TypedDict):
    name: str
    effect: Effect
    basis: str
    # Its opening.
    description: str
    # False where the config's limits keep it from the model.
    offered: bool
    # True where the config lets it run without asking.
    unasked: bool


class GroupRecord(TypedDict):
    effect: Effect
    title: str
    count: int


class ToolFindingRecord(TypedDict):
    rule: str
    severity: Severity
    question: Question
    tools: list[str]
    message: str
    help: str
    evidence: str | None


class LimitRecord(TypedDict):
    possible: bool
    message: str


class ChangeRecord(TypedDict):
    tool: str
    kind: str
    widens: bool
    message: str


class ToolReviewRecord(TypedDict):
    schema: int
    client: str
    server: str | None
    servers: list[str]
    summary: str
    groups: list[GroupRecord]
    tools: list[ToolRecord]
    findings: list[ToolFindingRecord]
    tokens: int
    cost: str
    limit: LimitRecord | None
    changes: list[ChangeRecord] | None
    notices: list[str]


class Review:
    """What `review` returns. `tools`, `findings` and `changes` hold the same records as `to_dict()`, gravest first."""

    def __init__(
        self,
        output: str,
        config: str | None,
        settings: Settings,
        lang: str,
        *,
        server: str | None = None,
        against: str | None = None,
    ) -> None:
        say = Translator(lang)
        if settings.os not in (None, *SYSTEMS):
            raise ValueError(f"unknown os {settings.os!r}; use one of {', '.join(SYSTEMS)}")
        self._lang = lang
        self._listed = read_lists(output, server, say)
        self._judged = _judged(self._listed)
        self._earlier = None if against is None else _read_earlier(against, server, say)
        self.analysis = analyse(config, settings) if config and config.strip() else None
        self._client = self.analysis.config.client if self.analysis else get_client(settings.client or "generic")
        self._say = self.analysis.translator(lang) if self.analysis else say
        self._entry = _entry(self.analysis, server, self._listed, self._say) if self.analysis else None
        self._server_name = self._entry.server.name.value if self._entry else server or ""
        self._offered = [tool for tool, _verdict in self._judged if not self._entry or self._entry.offers(tool)]
        self._record = self._made_record()
        self.tools = self._record["tools"]
        self.findings = self._record["findings"]
        self.changes = self._record["changes"]

    def to_dict(self) -> ToolReviewRecord:
        return self._record.copy()

    def keep(self, indexes: Collection[int] | None = None) -> KeepResult:
        """Give the config in which only the reading tools are left, or those at these positions of `tools`.

        Values stay real. Raises `RefusedError` if the app has no field for it, or no tool would be left.
        """
        if self._entry is None:
            raise RefusedError(self._say(self._no_entry if self.analysis else sentences.NO_CONFIG))
        if indexes is None:
            indexes = [index for index, tool in enumerate(self.tools) if tool["effect"] == "reads"]
        tools = [tool for tool, _verdict in self._judged]
        return self._entry.keep(tools, set(indexes), self._lang, is_whole=self._listed.is_whole)

    def __repr__(self) -> str:
        return f"<Review tools={len(self.tools)} findings={len(self.findings)}>"

    def _made_record(self) -> ToolReviewRecord:
        say, entry = self._say, self._entry
        counts = Counter(verdict.effect for _tool, verdict in self._judged)
        findings = sorted(self._findings(), key=lambda one: (SEVERITIES.index(one.severity), one.question != "trust"))
        cost = sum(map(tokens, self._offered))
        return {
            "schema": 1,
            "client": self._client.id,
            "server": say(_("{key}", key=entry.server.name)) if entry else None,
            "servers": [say(_("{key}", key=one.name)) for one in self.analysis.servers] if self.analysis else [],
            "summary": say(sentences.summary(counts, is_whole=self._listed.is_whole)),
            "groups": [
                {"effect": effect, "title": say(sentences.TITLES[effect]), "count": counts[effect]}
                for effect in EFFECTS
                if counts[effect]
            ],
            "tools": [
                {
                    "name": shown_name(tool.name),
                    "effect": verdict.effect,
                    "basis": say(verdict.basis),
                    "description": shown_text(tool.description),
                    "offered": not entry or entry.offers(tool),
                    "unasked": bool(entry and entry.runs_unasked(tool)),
                }
                for tool, verdict in self._judged
            ],
            "findings": [_finding_record(finding, say) for finding in findings[:MAX_FINDINGS]],
            "tokens": cost,
            "cost": " ".join(map(say, sentences.cost(cost, APPS.get(self._client.id, App()).defers))),
            "limit": {"possible": bool(entry.limit_key), "message": say(entry.limit_message)} if entry else None,
            "changes": None if self._earlier is None else self._changes(self._earlier),
            "notices": list(map(say, self._notices(len(findings) - MAX_FINDINGS))),
        }

    def _findings(self) -> Iterator[ToolFinding]:
        listed, entry = self._listed, self._entry
        if not listed.is_whole:
            yield ToolFinding("tool-list-incomplete", "warning", "structure", (), *sentences.INCOMPLETE)
        yield from alarms(listed.tools)
        handshakes = [read_tool({"name": "instructions", "description": text}) for text in listed.instructions]
        yield from (finding._replace(tools=()) for finding in alarms(handshakes))
        if belying := [tool for tool, verdict in self._judged if verdict.belies_hint]:
            message = _("Marked read-only, yet described as changing things: {tools}.", tools=named(belying))
            advice = _("Some apps do not ask before they run a tool that is marked read-only.")
            yield ToolFinding("tool-hint-contradicted", "note", "trust", belying, message, advice)
        yield from refusals(listed.tools, len(self._offered), self._client, self._server_name)
        if entry is None:
            return
        if unasked := [
            tool for tool, verdict in self._judged if verdict.effect != "reads" and entry.runs_unasked(tool)
        ]:
            message = n_(
                "{count} tool that may do more than read runs without asking: {tools}.",
                "{count} tools that may do more than read run without asking: {tools}.",
                len(unasked),
                tools=named(unasked),
            )
            advice = _("Any text that the model reads could set them off. Approve in advance only the tools that read.")
            yield ToolFinding("tool-runs-unasked", "warning", "trust", unasked, message, advice)
        if listed.is_whole:
            yield from entry.stale_names(listed.tools)

    def _changes(self, earlier: Listed) -> list[ChangeRecord]:
        found = differences(_judged(earlier), self._judged)
        of_handshake = changed_instructions(earlier.instructions, self._listed.instructions)
        return [
            {"tool": shown_name(tool.name), "kind": kind, "widens": widens, "message": self._say(message)}
            for tool, kind, widens, message in (*found, *of_handshake)
            if kind != "removed" or self._listed.is_whole
        ]

    @property
    def _no_entry(self) -> Message:
        return sentences.WHICH_SERVER if self.analysis and self.analysis.servers else sentences.NO_SERVER

    def _notices(self, omitted: int) -> Iterator[Message]:
        if omitted > 0:
            yield n_("{count} more finding is not listed.", "{count} more findings are not listed.", omitted)
        if len(self._listed.servers) > 1:
            names = listing(list(map(shown_name, self._listed.servers)))
            yield _("The text holds the tools of several servers: {names}. Name one to see it alone.", names=names)
        if self._earlier and not self._earlier.is_whole:
            yield _("Part of the earlier list is missing, so a tool that is called new may have been there.")
        if self.analysis and self._entry is None:
            yield self._no_entry
        if self.analysis and self._entry:
            if self._entry.server.starts is False or self.analysis.loads(self._entry.server) is False:
                yield _("As the config stands, the app does not start this server, so none of its tools is in use.")
            yield _("Only this entry's limits and approvals were read. The app may keep others in its settings.")
        yield sentences.OWN_CLAIM


def _judged(listed: Listed) -> Judged:
    pairs = zip(listed.tools, judge_all(listed.tools), strict=True)
    return sorted(pairs, key=lambda pair: EFFECTS.index(pair[1].effect))


def _read_earlier(text: str, server: str | None, say: Translator) -> Listed:
    try:
        return read_lists(text, server, say)
    except RefusedError as refusal:
        raise RefusedError(say(_("The earlier list could not be used. {reason}", reason=str(refusal)))) from None


def _entry(analysis: Analysis, name: str | None, listed: Listed, say: Translator) -> Entry | None:
    """The server that was named, or that the log names, or the config's only one."""
    servers = sorted(analysis.servers, key=lambda server: not server.is_read)
    by_name = {server.name.value: server for server in reversed(servers)}
    if name is not None:
        # The page's picker gives a name as it was shown.
        shown = (server for server in servers if say(_("{key}", key=server.name)) == name)
        if (server := by_name.get(name) or next(shown, None)) is None:
            names = listing([say(_("{key}", key=server.name)) for server in servers])
            missing = _('The config has no server "{name}". It has: {names}.', name=shown_name(name), names=names)
            raise RefusedError(say(missing if servers else sentences.NO_SERVER))
        return Entry(analysis, server)
    candidates = listed.servers or list(by_name)
    return Entry(analysis, by_name[candidates[0]]) if len(candidates) == 1 and candidates[0] in by_name else None


def _finding_record(finding: ToolFinding, say: Translator) -> ToolFindingRecord:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "question": finding.question,
        "tools": [shown_name(tool.name) for tool in finding.tools],
        "message": say(finding.message),
        "help": say(finding.help),
        "evidence": say(finding.evidence) if finding.evidence else None,
    }
