"""A change to a config, and the one verifier that every change passes.

The verifier rereads the result, and trusts neither the code that made the change nor the editor that wrote it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypedDict

from mcpconf.analysis import Analysis, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.kinds import RESTRAINTS, Kind
from mcpconf.base.messages import Message, _
from mcpconf.model.differences import Difference, differences
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Repair


class Intent(NamedTuple):
    """Differences that a change means to make."""

    kinds: Collection[Kind]
    # A server's name, before or after the change. None stands for any server, and for the file's settings.
    server: str | None = None
    # Which fact of its kind, such as a variable's name. None stands for any.
    key: str | None = None
    # Only where the user asked for just that may it remove a server, start one or lift a restriction.
    is_asked_for: bool = False


class Change(NamedTuple):
    """The text that a config is to have, and the differences that this is meant to make."""

    text: str
    intents: Sequence[Intent]
    # The repairs that give the text. Their words are counted too, which is all that can be done in a broken file.
    repairs: Sequence[Repair] = ()
    # Nobody reviews a safe change, so it may guess at no server's place, and write no value that draws a warning.
    is_safe: bool = False


class LossRecord(TypedDict):
    """Something that a change dropped or altered, beside what was asked for."""

    server: str | None
    field: str | None
    message: str


class UnverifiedError(RefusedError):
    """A change would do something else than it says. `reason` quotes nothing from the config."""

    def __init__(self, reason: Message, said: str) -> None:
        super().__init__(said)
        self.reason = reason


def verify(
    before: Analysis, change: Change, lang: str = "en", *, mended_next: Callable[[Finding], bool] = lambda error: False
) -> Analysis:
    """Read the changed text, and give its analysis. Raises `UnverifiedError` if it does more than it intends.

    `mended_next` tells the errors that a following change will repair, such as those of a server that has just been
    moved to where the app reads it.
    """
    after = analyse(change.text, before.settings)
    if reason := _objection(before, after, change, mended_next):
        raise UnverifiedError(reason, before.translator(lang)(_("Nothing was changed. {reason}", reason=reason)))
    return after


def _objection(
    before: Analysis, after: Analysis, change: Change, mended_next: Callable[[Finding], bool]
) -> Message | None:
    if change.repairs and not before.guard.agrees(change.repairs, change.text):
        return _("The result would lack a word of the file.")
    if not before.config.parses:
        return None if change.repairs else _("The file has a syntax error, which must be repaired first.")
    if not after.config.parses or after.config.excess:
        return _("The result could not be read back.")
    found = differences(before.meaning, after.meaning)
    if unintended(found, change.intents):
        return _("The result would differ from the file in more than was asked for.")
    if not (after.errors and all(map(mended_next, after.errors))) and _stops_loading(before, after, found):
        return _("The app would no longer load all that it loads now.")
    if change.is_safe and any(one.kind == "place" and one.old and one.old.value == "buried" for one in found):
        return _("The result would start a server that may not be meant to run.")
    if change.is_safe and _writes_a_fault(before, after):
        return _("The result would hold a new mistake.")
    return None


def unintended(found: Sequence[Difference], intents: Iterable[Intent]) -> list[Difference]:
    """The differences that no intent covers."""
    by_server = defaultdict[str | None, list[Intent]](list)
    for intent in intents:
        by_server[intent.server].append(intent)
    extra = []
    # One read-only switch in the place of another lifts nothing.
    still_read_only = {one.server for one in found if one.kind == "read-only" and one.new}
    for one in found:
        if one.kind == "read-only" and one.server in still_read_only:
            one = one._replace(widens=False)
        name = one.server and one.server.name
        if name and one.kind == "renamed":
            # What was meant for it under its old name holds for the differences that follow.
            by_server[name] += by_server[one.key]
        if not any(_covers(intent, one) for scope in (name, None) for intent in by_server[scope]):
            extra.append(one)
    return extra


def _covers(intent: Intent, difference: Difference) -> bool:
    is_named = difference.kind in intent.kinds and intent.key in (None, difference.key)
    return is_named and (intent.is_asked_for or not needs_asking(difference))


def needs_asking(difference: Difference) -> bool:
    """Whether it removes a server, starts one that was off or set aside, or lifts a restriction."""
    was = difference.old and difference.old.value
    if difference.kind == "removed":
        return was is not None
    return difference.widens and (difference.kind in RESTRAINTS or (difference.kind, was) == ("place", "parked"))


def _stops_loading(before: Analysis, after: Analysis, found: Sequence[Difference]) -> bool:
    removed = {one.server for one in found if one.kind == "removed"}
    added = {one.server for one in found if one.kind == "added"}
    was, now = (
        sum(analysis.loads(one.server) is True for key, one in analysis.meaning.servers.items() if key not in others)
        for analysis, others in ((before, removed), (after, added))
    )
    return now < was or bool(after.errors and not before.errors)


def _writes_a_fault(before: Analysis, after: Analysis) -> bool:
    """A new error or warning on a value that the repairs wrote. One on a value that was there is only uncovered."""
    was, now = _faults(before), _faults(after)
    suspects = [finding for key, findings in now.items() if len(findings) > len(was[key]) for finding in findings]
    root = before.config.document.root
    if not suspects or root is None:
        return False
    present = {str(node.value) for member in root.walk() for node in (member, member.label)}
    return any(
        finding.node.kind == "string"
        and finding.node.value not in present
        and not (finding.repair and finding.repair.safe)
        for finding in suspects
    )


def _faults(analysis: Analysis) -> defaultdict[str, list[Finding]]:
    faults = defaultdict(list)
    for finding in analysis.all_findings:
        if finding.severity != "note":
            faults[finding.rule.id].append(finding)
    return faults
