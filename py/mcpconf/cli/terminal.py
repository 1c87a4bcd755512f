"""A report as text for a terminal."""

from __future__ import annotations

import unicodedata
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from mcpconf.analysis import Analysis
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.positions import Range
from mcpconf.base.printable import listing, printable, shortened
from mcpconf.base.rule import SEVERITY_NAMES, Severity
from mcpconf.cli.console import paint
from mcpconf.report.records import ClientRow, FileReport, FindingRecord, ServerRecord
from mcpconf.report.report import alike, listed_findings
from mcpconf.report.summary import group_of
from mcpconf.report.verdict import FLAG_IS_NO_PROOF
from mcpconf.rules.findings import Finding

if TYPE_CHECKING:
    from mcpconf.report.card.checklist import StepRecord

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_OUTCOME_COLOURS = {"ok": "green", "depends": "yellow", "attention": "yellow", "fails": "red"}
_HEADINGS = {
    "blocking": _("Errors, and what would stop a server"),
    "structure": _("Other warnings on the structure"),
    "trust": _("To review"),
    "project": _("What the project asks for"),
    "files": _("Beside the other files"),
    "notes": _("Notes"),
}
_LOADS = {True: _("accepted"), False: _("not loaded"), None: _("may not load")}
# How much of a long line is shown: before the finding, and in all.
_LEAD, _EXCERPT = 40, 110
_MOST_PLACES = 10


class TerminalReport:
    def __init__(self, report: FileReport, analysis: Analysis, options: Namespace, say: Translator) -> None:
        self._report = report
        self._analysis = analysis
        self._options = options
        self._say = say
        self._path = printable(report["path"])

    def lines(self) -> Iterator[str]:
        report, summary, verbose = self._report, self._report["summary"], self._options.verbose
        sentence = paint(summary["message"], "bold", _OUTCOME_COLOURS[summary["outcome"]])
        hint = self._say(_("Name yours with --client.")) if summary["outcome"] == "depends" else ""
        yield f"{paint(self._path, 'bold')}: {sentence} {hint}".rstrip()
        if verbose:
            yield from (summary["next_step"], report["detection"]["message"], *self._questions())
        yield from self._findings()
        if "all_clients" in report:
            yield from self._section(_("Where does this load?"), _where_it_loads(report["all_clients"]))
        if verbose or self._options.show_values:
            for server in report["servers"]:
                yield from self._server(server)
            yield from self._section(_("Next steps"), _steps(report["next_steps"], "  "))

    def _section(self, heading: Message, lines: Iterable[str]) -> list[str]:
        body = list(lines)
        return ["", paint(self._say(heading), "bold"), *body] if body else []

    def _questions(self) -> Iterator[str]:
        questions = self._report["questions"]
        width = max(len(question["title"]) for question in questions.values())
        yield ""
        for question in questions.values():
            answer = paint(f"{question['answer']}.", "bold")
            yield f"  {question['title']:{width}}  {answer} {question['message']}"

    def _findings(self) -> Iterator[str]:
        listed, records = listed_findings(self._analysis), self._report["findings"]
        by_heading = defaultdict[str, list[str]](list)
        for indexes in alike(records):
            first = listed[indexes[0]]
            level = records[indexes[0]]["severity"]
            group = group_of(first) if level == first.severity else "notes" if level == "note" else "project"
            # How a folder's files differ is much of why it is checked.
            group = "files" if group == "notes" and first.rule.command and not self._options.brief else group
            by_heading[group] += self._finding(first, [records[index] for index in indexes])
        for group, heading in _HEADINGS.items():
            if self._options.verbose:
                yield from self._section(heading, by_heading[group])
            elif group != "notes":
                yield from by_heading[group]
        if self._report["omitted_message"]:
            yield self._report["omitted_message"]

    def _finding(self, finding: Finding, records: Sequence[FindingRecord]) -> Iterator[str]:
        record, *others = records
        level = record["severity"]
        severity = severity_label(level, self._say)
        yield f"{self._place(record)}: {severity}: {record['message']} {paint(f'[{finding.rule.id}]', 'faint')}"
        if level != "note" and (self._options.verbose or finding.stands_in_the_way):
            yield from self._excerpt(finding, record["line"])
        if others:
            places = listing([f"{other['line']}:{other['column']}" for other in others], _MOST_PLACES)
            yield f"        {self._say(_('Also at {places}', places=places))}"
        if level != "note":
            yield from (f"        {self._place(related)}: {related['message']}" for related in record["related"])
            yield f"        {record['help']}"

    def _place(self, record: Range) -> str:
        return f"{self._path}:{record['line']}:{record['column']}"

    def _excerpt(self, finding: Finding, line: int) -> Iterator[str]:
        line_start, line_end = self._analysis.config.source.lines.bounds(line)
        if line_start == line_end:
            return
        focus = min(finding.node.start, line_end)
        start = line_start if line_end - line_start <= _EXCERPT else max(line_start, focus - _LEAD)
        end = min(line_end, start + _EXCERPT)
        text, (first, last) = self._analysis.config.masks.excerpt(start, end, focus, min(finding.node.end, end))
        before, marked, after = (
            printable(part.replace("\t", "  ")) for part in (text[:first], text[first:last], text[last:])
        )
        before = f"…{before}" if start > line_start else before
        yield f"{paint(f'{line:5} |', 'faint')} {before}{marked}{after}{'…' if end < line_end else ''}"
        underline = paint("^" * max(width_of(marked), 1), _COLOURS[self._analysis.settings.level(finding)])
        yield f"{paint('      |', 'faint')} {' ' * width_of(before)}{underline}"

    def _server(self, server: ServerRecord) -> Iterator[str]:
        facts = ", ".join(
            filter(
                None,
                (
                    server["project"] and shortened(server["project"]),
                    server["transport"],
                    self._say(_LOADS[server["loads"]]),
                ),
            )
        )
        heading = self._say(_('Server "{name}"', name=shortened(server["name"])))
        yield from ("", f"{paint(heading, 'bold')} ({facts})")
        rows = server["review"]["summary"]
        width = max(len(row["label"]) for row in rows)
        yield from (f"  {row['label']:{width}}  {row['text']}" for row in rows)
        if server["checklist"]:
            yield f"  {self._say(_('To test the connection:'))}"
            yield from _steps(server["checklist"], "  ")


def severity_label(level: Severity, say: Translator) -> str:
    return paint(say(SEVERITY_NAMES[level]), "bold", _COLOURS[level])


def width_of(text: str) -> int:
    """Measure a text in terminal cells."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.combining(character) > 0 for character in text)


def _steps(steps: Iterable[StepRecord], indent: str) -> Iterator[str]:
    for step in steps:
        yield f"{indent}- {step['text']}"
        if step["command"]:
            yield f"{indent}    {paint(step['command'], 'cyan')}"


def _where_it_loads(rows: list[ClientRow]) -> Iterator[str]:
    names, labels = max(len(row["name"]) for row in rows), max(len(row["label"]) for row in rows)
    for row in rows:
        label = paint(row["label"].ljust(labels), _OUTCOME_COLOURS[row["outcome"]])
        yield f"  {row['name']:{names}}  {label}  {row['reason']}"


class Totals:
    """What follows the last file's report."""

    def __init__(self) -> None:
        self._files = 0
        self._findings: Counter[str] = Counter()
        self._repairs: Counter[bool] = Counter()
        self._named_only: set[str] = set()
        self._notices: dict[str, None] = {}

    def count(self, report: FileReport, analysis: Analysis, *, verbose: bool, say: Translator) -> None:
        self._files += 1
        self._findings.update(map(analysis.settings.level, analysis.findings))
        for finding, repair in analysis.offered():
            if "secret" in finding.rule.traits:
                self._named_only.add(finding.rule.id)
            else:
                self._repairs[repair.safe] += 1
        if verbose:
            self._notices |= dict.fromkeys(report["notices"])
        elif any(finding.question == "trust" and finding.severity == "warning" for finding in analysis.findings):
            self._notices[say(FLAG_IS_NO_PROOF)] = None

    def lines(self, say: Translator, *, verbose: bool) -> Iterator[str]:
        if not self._files:
            return
        total = _(
            "{files}: {errors}, {warnings}. Only structure was checked.",
            files=n_("{count} file", "{count} files", self._files),
            errors=n_("{count} error", "{count} errors", self._findings["error"]),
            warnings=n_("{count} warning", "{count} warnings", self._findings["warning"]),
        )
        more = "" if verbose else paint(say(_("--verbose shows notes and next steps.")), "faint")
        yield from ("", f"{say(total)} {more}".rstrip())
        if self._repairs:
            yield say(
                n_(
                    "{count} repair is on offer: {safe} with `mcpconf fix`, {unsafe} more with `--unsafe`.",
                    "{count} repairs are on offer: {safe} with `mcpconf fix`, {unsafe} more with `--unsafe`.",
                    self._repairs.total(),
                    safe=self._repairs[True],
                    unsafe=self._repairs[False],
                )
            )
        for rule in sorted(self._named_only):
            yield say(_("To move a key out of the file, run `mcpconf fix --only {rule}`.", rule=rule))
        yield from (paint(notice, "faint") for notice in self._notices)
