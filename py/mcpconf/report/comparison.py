"""The differences between two configs, in plain words, and the findings that are new."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypedDict

from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.base.kinds import Kind
from mcpconf.base.messages import Message, Translator, _
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import shortened
from mcpconf.model.differences import Difference, differences
from mcpconf.model.facts import Fact
from mcpconf.model.server_facts import EVERY_TOOL, ONLY_TOOLS
from mcpconf.report.records import FindingRecord
from mcpconf.report.report import finding_record
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Node

_LONGEST = 200


class ChangeRecord(TypedDict):
    server: str | None
    kind: Kind
    widens: bool
    message: str


class ComparisonRecord(TypedDict):
    widens: bool
    changes: list[ChangeRecord]
    findings: list[FindingRecord]


@dataclass(frozen=True)
class Comparison:
    changes: list[ChangeRecord]
    # The errors and warnings of the new config that the old one does not have.
    findings: list[FindingRecord]

    @property
    def widens(self) -> bool:
        return any(change["widens"] for change in self.changes)

    def to_dict(self) -> ComparisonRecord:
        return {"widens": self.widens, "changes": self.changes, "findings": self.findings}


def compare_configs(old: Analysis, new: Analysis, lang: str) -> Comparison:
    """Compare two configs. Raises `RefusedError` for a text that is past a limit, or is a log or install docs."""
    say = new.translator(lang)
    for side in (old, new):
        if limit := next((error for error in side.errors if "limit" in error.rule.traits), None):
            raise RefusedError(say(limit.message))
        if side.config.kind in ("markdown", "log"):
            raise RefusedError(say(_("Only configs can be compared, and one of these texts is none.")))
    words = _Words(old, new, say)
    changes = [words.record(difference) for difference in differences(old.meaning, new.meaning)]
    if old.config.source.text != new.config.source.text:
        changes += _doubts(old, new, say)
    return Comparison(changes, [finding_record(new, finding, say) for finding in _new_findings(old, new)])


def _doubts(old: Analysis, new: Analysis, say: Translator) -> Iterator[ChangeRecord]:
    """What the meanings do not show: a text that was only guessed at, and a server that an error held back."""
    if not new.config.parses:
        message = _("The new file has a syntax error, so more may have changed than is listed.")
        yield {"server": None, "kind": "setting", "widens": True, "message": say(message)}
    for key, now in new.meaning.servers.items():
        before = old.meaning.servers.get(key)
        if before and before.standing == now.standing and now.switch != "off":
            was, loads = old.loads(before.server) is not False, new.loads(now.server) is not False
            if was != loads:
                message = _("The app now loads it.") if loads else _("The app no longer loads it.")
                name = shortened(new.config.masks.shown(now.server.name))
                yield {"server": name, "kind": "place", "widens": loads, "message": say(message)}


def _new_findings(old: Analysis, new: Analysis) -> Iterator[Finding]:
    def identity(finding: Finding) -> tuple[object, ...]:
        return finding.rule.id, finding.server and finding.server.name.value, str(finding.node.value)

    known = Counter(map(identity, old.findings))
    for finding in new.findings:
        known[identity(finding)] -= 1
        if (
            known[identity(finding)] < 0
            and new.settings.level(finding) != "note"
            and "empty" not in finding.rule.traits
        ):
            yield finding


class _Words:
    """Says a difference. Every value passes through the masks of the file that holds it."""

    def __init__(self, old: Analysis, new: Analysis, say: Translator) -> None:
        self._old, self._new, self._say = old, new, say

    def record(self, difference: Difference) -> ChangeRecord:
        side = self._old if difference.kind == "removed" else self._new
        server = difference.server and side.meaning.servers[difference.server].server
        message = self._say(self._message(difference))
        if difference.kind == "added" and difference.server:
            message = " ".join([message, *self._of_new_server(difference)])
        name = side.config.masks.shown(server.name) if server else None
        return {"server": name, "kind": difference.kind, "widens": difference.widens, "message": message}

    def _of_new_server(self, added: Difference) -> Iterator[str]:
        assert added.server is not None
        meaning = self._new.meaning.servers[added.server]
        if launch := meaning.server.launch:
            line = self._shown(self._new, Fact(None, [word.node for word in launch.words]))
            yield self._say(_("It runs: {line}.", line=line))
        for (kind, key), fact in meaning.facts.items():
            is_told = kind in ("folder", "credential", "approval") or (kind == "address" and not launch)
            if is_told or (kind, fact.value) == ("enabled", "off"):
                yield self._say(self._message(Difference(added.server, kind, key, None, fact, widens=True)))

    def _shown(self, side: Analysis, fact: Fact | None, between: str = " ") -> str:
        nodes = dict.fromkeys(fact.nodes if fact else ())
        return shortened(between.join(map(side.config.masks.shown, nodes)), _LONGEST)

    def _label(self, difference: Difference) -> str:
        side, fact = (self._new, difference.new) if difference.new else (self._old, difference.old)
        assert fact is not None
        if fact.label is None:
            return self._shown(side, fact).partition("=")[0]
        labels: list[Node] = [fact.label]
        if difference.kind == "setting" and side.config.document.root:
            labels = _keys_to(side, fact.label)
        return shortened(".".join(map(side.config.masks.shown, labels)))

    def _message(self, difference: Difference) -> Message:
        _server, kind, key, old, new, _widens = difference
        between = " " if kind == "arguments" else ", "
        was, now = self._shown(self._old, old, between), self._shown(self._new, new, between)
        if kind in ("enabled", "place") and difference.server and new:
            return _STATES[str(new.value)]
        if kind == "transport":
            was, now = (str(fact.value) if fact else "" for fact in (old, new))
        subject = _SPECIAL.get((kind, key)) or _SENTENCES[kind]
        if key.startswith("-e ") and not any(fact and fact.value is not None for fact in (old, new)):
            subject = _PASSED_ON
        sentence = subject[0 if old is None else 1 if new is None else 2]
        name = self._label(difference) if "{name}" in sentence.template else ""
        message = sentence._replace(params={"name": name, "old": was, "new": now})
        if old and new and was == now and "{old}" in sentence.template:
            if name and MASK in now:
                return _('The value of "{name}" changes. It is masked here.', name=name)
            return _("{sentence} The change lies in what is masked, or in how the app reads it.", sentence=message)
        return message


def _keys_to(analysis: Analysis, key: Node) -> list[Node]:
    """The keys that lead from the top of the file to this one."""
    keys, node = list[Node](), analysis.config.document.root
    while node and not (keys and keys[-1] is key):
        node = next((one for one in node.members.values() if any(inner.key is key for inner in one.walk())), None)
        keys += [node.label] if node else []
    return keys or [key]


_STATES = {
    "on": _("It is turned on."),
    "off": _("It is turned off."),
    "marked-off": _("It is marked as off, in a way that the app is not known to obey."),
    "read": _("It now stands where the app reads it."),
    **dict.fromkeys(("parked", "buried", "misplaced"), _("It now stands where the app does not read it.")),
}
# For a fact that comes, one that goes, and one that changes.
Sentences = tuple[Message, Message, Message]
_VALUE: Sentences = (
    _('"{name}" is set, to {new}.'),
    _('"{name}" is no longer set.'),
    _('"{name}" changes from {old} to {new}.'),
)
_SENTENCES: Mapping[Kind, Sentences] = {
    "added": (_("The server is added."),) * 3,
    "removed": (_("The server is removed."),) * 3,
    "renamed": (_('The server was called "{old}".'),) * 3,
    "enabled": (
        _('"{name}" is put on the list of servers that are off.'),
        _('"{name}" is taken off the list of servers that are off.'),
        _VALUE[2],
    ),
    "origin": (
        _("It comes from {new}."),
        _("It no longer comes from {old}."),
        _("It comes from {new} instead of {old}."),
    ),
    "version": (
        _("Its version is fixed, as {new}."),
        _("Its version is no longer fixed. It was {old}."),
        _("Its version changes from {old} to {new}."),
    ),
    "arguments": (
        _("It runs: {new}."),
        _("It no longer runs: {old}."),
        _("Its command line changes from: {old}; to: {new}."),
    ),
    "address": (
        _("It reaches {new}."),
        _("It no longer reaches {old}."),
        _("Its address changes from {old} to {new}."),
    ),
    "transport": (
        _("It connects by {new}."),
        _("It no longer connects by {old}."),
        _("It connects by {new} instead of {old}."),
    ),
    "folder": (
        _("It is given the folder {new}."),
        _("It is no longer given the folder {old}."),
        _("A folder that it is given changes from {old} to {new}."),
    ),
    "host": (
        _('It is given a new host in "{name}": {new}.'),
        _VALUE[1],
        _('The host in "{name}" changes from {old} to {new}.'),
    ),
    "credential": (
        _('It is given the credential "{name}": {new}.'),
        _('It is no longer given the credential "{name}".'),
        _('The credential "{name}" changes from {old} to {new}.'),
    ),
    "variable": (
        _('It is given the variable "{name}": {new}.'),
        _('It is no longer given the variable "{name}".'),
        _('The variable "{name}" changes from {old} to {new}.'),
    ),
    "header": (
        _('It is sent the header "{name}": {new}.'),
        _('It is no longer sent the header "{name}".'),
        _('The header "{name}" changes from {old} to {new}.'),
    ),
    "read-only": (
        _('Read-only mode is turned on, by "{name}".'),
        _('Read-only mode is turned off: "{name}" is gone.'),
        _VALUE[2],
    ),
    "tool-limit": (_('The tool "{name}" is shut out.'), _('The tool "{name}" is no longer shut out.'), _VALUE[2]),
    "approval": (
        _('The tool "{name}" runs without asking.'),
        _('The tool "{name}" no longer runs without asking.'),
        _VALUE[2],
    ),
    "prompt": (
        _('The prompt "{name}" is added.'),
        _('The prompt "{name}" is removed.'),
        _('The prompt "{name}" changes.'),
    ),
    **dict.fromkeys(("detail", "field", "setting"), _VALUE),
}
_PASSED_ON: Sentences = (
    _('The variable "{name}" is passed into its container.'),
    _('The variable "{name}" is no longer passed into its container.'),
    _VALUE[2],
)
_SPECIAL: Mapping[tuple[Kind, str], Sentences] = {
    ("approval", EVERY_TOOL): (
        _("Every tool runs without asking."),
        _("Its tools no longer all run without asking."),
        _VALUE[2],
    ),
    ("tool-limit", ONLY_TOOLS): (
        _("It is limited to these tools: {new}."),
        _("It is no longer limited to these tools: {old}."),
        _("The tools that it is limited to change from {old} to {new}."),
    ),
}
