"""Applies the repairs that the user asks for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from mcpconf.analysis import Analysis, OfferedRepair, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.edits.fix import FixResult, fix_all, fix_one
from mcpconf.model.servers import Server
from mcpconf.report.report import listed_findings
from mcpconf.syntax.tree import Edit, Edits, apply_edits
from mcpconf.web.changes import ChangeView, Deed, DiffLine, diff_lines
from mcpconf.web.follow_ups import follow_up
from mcpconf.web.repair_ids import RepairName, fixable, repair_names, repairs_of
from mcpconf.web.requests import FileRequest, analysis_of


class FixRequest(FileRequest):
    # With none, all are applied.
    repair: NotRequired[RepairName]
    unsafe: NotRequired[bool]


class NeedsReview(TypedDict):
    """The safe repairs can do nothing until others have been reviewed."""

    needs_review: bool


def fix(request: FixRequest) -> ChangeView | NeedsReview:
    analysis, lang, unsafe = analysis_of(request), request["lang"], bool(request.get("unsafe"))
    if "repair" in request:
        return change_of(request, *_completed(analysis, request["repair"], lang))
    result = fix_all(analysis, lang, unsafe=unsafe)[0]
    if not result.applied and not unsafe and fixable(analysis)["unsafe"]:
        return {"needs_review": True}
    return change_of(request, result)


def _completed(analysis: Analysis, name: RepairName, lang: str) -> Iterator[FixResult]:
    """One repair, and then the safe repairs of what it brings to light in the same entry."""
    findings = listed_findings(analysis)
    for finding, names in zip(findings, repair_names(findings), strict=True):
        if name in names:
            result = fix_one(analysis, (finding, repairs_of(finding)[names.index(name)]), lang)
            yield result
            if finding.server and result.applied:
                yield _rest_of_entry(analysis, finding.server, result.text, lang)


def _rest_of_entry(before: Analysis, server: Server, text: str, lang: str) -> FixResult:
    known = {finding.rule for finding in before.findings if finding.server is server}

    def is_new(_analysis: Analysis, step: OfferedRepair) -> bool:
        rule, owner = step.finding.rule, step.finding.server
        is_same = owner is not None and (owner.name.value, owner.container) == (server.name.value, server.container)
        return is_same and rule not in known

    return fix_all(analyse(text, before.settings), lang, unsafe=False, wanted=is_new)[0]


def change_of(request: FileRequest, *results: FixResult) -> ChangeView:
    """The repairs that were made one after another, as one change. It is refused if there were none."""
    say = Translator(request["lang"])
    applied = [pair for result in results for pair in zip(result.applied, result.changes, strict=True)]
    if not applied:
        raise RefusedError((results and results[0].notice) or say(_("Nothing was changed")))
    text = results[-1].text
    deeds: list[Deed] = [
        {
            "title": record["title"],
            "line": record["line"],
            "server": record["server"],
            "safe": record["safe"],
            "diff": [] if record["safe"] else _own_diff(*change),
        }
        for record, change in applied
    ]
    moved = _keys_taken_out(analysis_of(request), text)
    after = analysis_of({**request, "text": text})
    follow_ups = [
        follow_up(step, after, [server for server in after.servers if server.name.value == record["server"]])
        for record, _change in applied
        if (step := record["follow_up"])
    ]
    if len(moved) == len(follow_ups) == 1:
        follow_ups[0]["key"] = moved[0]
    return {
        "text": text,
        "title": say(_("What changed")),
        "deeds": sorted(deeds, key=lambda deed: deed["safe"]),
        "follow_ups": follow_ups,
        "diff": diff_lines(request["text"], text),
    }


def _keys_taken_out(before: Analysis, text: str) -> list[str]:
    """The likely secrets that are no longer in the text, but for any that is written with an escape."""
    written = {before.config.source.text[secret.start : secret.end] for secret in before.config.masks.secrets}
    return [key for key in written if key not in text and "\\" not in key]


def _own_diff(text: str, edits: Edits) -> list[DiffLine]:
    """One repair's own change. Only the lines that its edits touch are compared."""
    start = text.rfind("\n", 0, min(edit.start for edit in edits)) + 1
    end = text.find("\n", max(edit.end for edit in edits)) + 1 or len(text)
    moved = [Edit(first - start, last - start, replacement) for first, last, replacement in edits]
    lines = text[start:end]
    return diff_lines(lines, apply_edits(lines, moved), first_line=text.count("\n", 0, start) + 1)
