"""Applies the repairs that the user asks for."""

from __future__ import annotations

from typing import NotRequired

from mcpconf.base.messages import Translator, _
from mcpconf.edits.fix import FixResult, fix_all, fix_one
from mcpconf.report.report import listed_findings
from mcpconf.syntax.tree import Edit, Edits, apply_edits
from mcpconf.web.changes import Change, Deed, DiffLine, diff_lines
from mcpconf.web.repair_ids import RepairName, keeps_secrets, repair_names, repairs_of
from mcpconf.web.requests import FileRequest, analysis_of


class FixRequest(FileRequest):
    # With none, all are applied.
    repair: NotRequired[RepairName]
    unsafe: NotRequired[bool]


def fix(request: FixRequest) -> Change:
    analysis, lang = analysis_of(request), request["lang"]
    if "repair" not in request:
        result = fix_all(analysis, lang, unsafe=bool(request.get("unsafe")), wanted=keeps_secrets)[0]
        return change_of(request["text"], result, lang)
    findings = listed_findings(analysis)
    for finding, names in zip(findings, repair_names(findings), strict=True):
        if request["repair"] in names:
            repair = repairs_of(finding)[names.index(request["repair"])]
            return change_of(request["text"], fix_one(analysis, (finding, repair), lang), lang)
    return change_of(request["text"], FixResult(request["text"], [], 0), lang)


def change_of(before: str, result: FixResult, lang: str) -> Change:
    say = Translator(lang)
    deeds: list[Deed] = [
        {
            "title": record["title"],
            "line": record["line"],
            "server": record["server"],
            "safe": record["safe"],
            "diff": [] if record["safe"] else _own_diff(*change),
        }
        for record, change in zip(result.applied, result.changes, strict=True)
    ]
    return {
        "text": result.text,
        "title": say(_("What changed") if deeds else _("Nothing was changed")),
        "deeds": sorted(deeds, key=lambda deed: deed["safe"]),
        "follow_ups": [record["follow_up"] for record in result.applied if record["follow_up"]],
        "notice": result.notice,
        "diff": diff_lines(before, result.text),
    }


def _own_diff(text: str, edits: Edits) -> list[DiffLine]:
    """Only the lines that the edits touch are compared."""
    start = text.rfind("\n", 0, min(edit.start for edit in edits)) + 1
    end = text.find("\n", max(edit.end for edit in edits)) + 1 or len(text)
    moved = [Edit(first - start, last - start, replacement) for first, last, replacement in edits]
    lines = text[start:end]
    return diff_lines(lines, apply_edits(lines, moved), first_line=text.count("\n", 0, start) + 1)
