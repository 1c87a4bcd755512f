"""The repair on offer for a case, for every server that has the same fault, and its making."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from mcpconf.analysis import Analysis
from mcpconf.base.messages import Message, _, n_
from mcpconf.diagnosis.cases import Case
from mcpconf.diagnosis.cause import AnswerError, Cure
from mcpconf.edits.change import Change, Intent, verify
from mcpconf.edits.fix import AppliedRecord, FixResult, fix_all, fix_one
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Repair, apply_edits

# Stands for the answer while a cure is only offered.
_ANY_ANSWER = "/answer"
_CANNOT = _("That cannot be written into this config. Make the change by hand.")


class Remedy(NamedTuple):
    """Either a cure and the servers that it covers, or findings of one kind with their own repairs."""

    title: Message
    safe: bool = False
    cure: Cure | None = None
    servers: Sequence[Server] = ()
    findings: Sequence[Finding] = ()


def remedy_for(case: Case, cases: Sequence[Case], connected: Set[str]) -> Remedy | None:
    """Return the repair to offer. `cases` are all the log's, and `connected` names the servers that need none."""
    analysis, found = case.analysis, case.finding
    if analysis is None or case.is_mended:
        return None
    if found and found.repair:
        alike = [other for other in analysis.findings if other is found or _is_same_fault(found, other, connected)]
        safe = all(other.repair and other.repair.safe for other in alike)
        return Remedy(_title(found.repair, len({other.server for other in alike})), safe, findings=alike)
    for cure in case.cures if analysis.config.parses else ():
        first = case.servers[0]
        if (made := cure.edit.make(case.failed_entry(first), _ANY_ANSWER)) and (
            len(case.servers) == 1 or cure.covers != "one"
        ):
            others = (one for one in _fellows(case, cure, cases) if one.name.value not in connected)
            servers = [
                one for one in dict.fromkeys([first, *others]) if cure.edit.make(case.failed_entry(one), _ANY_ANSWER)
            ]
            return Remedy(_title(made, len(servers)), cure=cure, servers=servers)
    return None


def _title(repair: Repair, count: int) -> Message:
    several = n_("{title}, in {count} server", "{title}, in {count} servers", count, title=repair.title)
    return several if count > 1 else repair.title


def _is_same_fault(found: Finding, other: Finding, connected: Set[str]) -> bool:
    if not (found.repair and other.repair and other.server and other.rule is found.rule):
        return False
    return other.repair.title.template == found.repair.title.template and other.server.name.value not in connected


def _fellows(case: Case, cure: Cure, cases: Sequence[Case]) -> Iterator[Server]:
    """Yield the servers that have the same fault, by the log or by the program that they start."""
    assert case.analysis is not None
    if cure.covers == "one":
        return
    for other in cases:
        if other.cause is case.cause and other.logged == case.logged and cure in other.cures and not other.is_mended:
            is_alike = not cure.asks or _command(other.servers[0]) == _command(case.servers[0])
            yield from other.servers if is_alike else ()
    if cure.covers == "program":
        started = _command(case.servers[0])
        for server in case.analysis.servers:
            if not server.is_off and _command(server) == started and not cure.edit.is_made(case.failed_entry(server)):
                yield server


def _command(server: Server) -> str | None:
    return server.launch.inner[0].text if server.launch else None


def apply_remedy(case: Case, remedy: Remedy, answer: str | None, lang: str) -> FixResult:
    """Make the repair. Raises `AnswerError` if it cannot be made, and `UnverifiedError` if it would do more."""
    assert case.analysis is not None
    if remedy.cure:
        return _cured(case, remedy.cure, remedy.servers, answer or "", lang)
    result = _fixed(case.analysis, remedy.findings, lang)
    if not result.applied:
        raise AnswerError(_CANNOT)
    return result


def _fixed(analysis: Analysis, findings: Sequence[Finding], lang: str) -> FixResult:
    first = findings[0]
    assert first.repair is not None
    if len(findings) == 1:
        return fix_one(analysis, (first, first.repair), lang)
    places = {(finding.rule, finding.server and finding.server.name.value) for finding in findings}
    return fix_all(
        analysis,
        lang,
        unsafe=True,
        wanted=lambda _now, step: (step.finding.rule, step.finding.server and step.finding.server.name.value) in places,
    )[0]


def _cured(case: Case, cure: Cure, servers: Sequence[Server], answer: str, lang: str) -> FixResult:
    assert case.analysis is not None
    analysis, config = case.analysis, case.analysis.config
    value = cure.asks.read(answer, case.failed_entry(servers[0])) if cure.asks else ""
    repairs = [made for server in servers if (made := cure.edit.make(case.failed_entry(server), value))]
    if len(repairs) < len(servers):
        raise AnswerError(_CANNOT)
    old = config.source.text
    text = apply_edits(old, [edit for repair in repairs for edit in repair.edits])
    if text == old:
        raise AnswerError(_("The config already says that."))
    verify(analysis, Change(text, [Intent(cure.edit.changes, server.name.value) for server in servers], repairs), lang)
    say = analysis.translator(lang)
    applied: list[AppliedRecord] = [
        {
            "rule": case.cause.id,
            "title": say(repair.title),
            "safe": False,
            "follow_up": say(repair.follow_up) if repair.follow_up else None,
            "line": config.source.lines.position(server.name.start)[0],
            "server": config.masks.shown(server.name),
        }
        for server, repair in zip(servers, repairs, strict=True)
    ]
    return FixResult(text, applied, 0, changes=[(old, repair.edits) for repair in repairs])
