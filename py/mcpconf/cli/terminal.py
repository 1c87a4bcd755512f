"""A report as text for a terminal."""

from __future__ import annotations

import unicodedata
from argparse import Namespace
from collections.abc import Iterable, Iterator

from mcpconf.analysis import Analysis
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.positions import Lines
from mcpconf.base.printable import printable, shortened
from mcpconf.base.rule import SEVERITY_NAMES
from mcpconf.cli.console import paint
from mcpconf.operations.fixing import offered
from mcpconf.reporting.report import Record, listed_findings
from mcpconf.rules.finding import Finding

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_STATUS_COLOURS = {"loads": "green", "partial": "yellow", "fails": "red", "unknown": "faint"}
_HEADINGS = {
    "blocking": _("Errors, and what would stop a server"),
    "structure": _("Other warnings on the structure"),
    "trust": _("To review"),
    "notes": _("Notes"),
}
_LOADS = {True: _("accepted"), False: _("not loaded"), None: _("may not load")}
# How much of a long line is shown: before the finding, and in all.
_LEAD, _EXCERPT = 40, 110


class TerminalReport:
    def __init__(self, report: Record, analysis: Analysis, options: Namespace, say: Translator) -> None:
        self._report = report
        self._analysis = analysis
        self._options = options
        self._say = say
        self._path = printable(report["path"])
        self._lines = Lines(analysis.config.document.text)

    def lines(self) -> Iterator[str]:
        report = self._report
        yield paint(self._path, "bold")
        yield report["detection"]["message"]
        yield from self._questions()
        yield from self._findings()
        if "all_clients" in report:
            yield from self._section(_("Where does this load?"), _where_it_loads(report["all_clients"]))
        if self._options.verbose:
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
        for name, question in questions.items():
            verdict = ("red",) if not self._report["valid"] else ("green",) if self._report["servers"] else ("yellow",)
            answer = paint(f"{question['answer']}.", "bold", *(verdict if name == "structure" else ()))
            yield f"  {question['title']:{width}}  {answer} {question['message']}"

    def _findings(self) -> Iterator[str]:
        listed = listed_findings(self._analysis)
        pairs = list(zip(listed, self._report["findings"], strict=True))
        for group, heading in _HEADINGS.items():
            if not (group == "notes" and not self._options.verbose):
                members = (self._finding(finding, record) for finding, record in pairs if finding.group == group)
                yield from self._section(heading, (line for lines in members for line in lines))
        if self._report["omitted"]:
            yield from ("", self._report["omitted_message"])
        safety = [repair.safe for finding, repair in offered(self._analysis)]
        if safety:
            hint = n_(
                "{count} repair is on offer: {safe} with `mcpconf fix`, {unsafe} more with `--unsafe`.",
                "{count} repairs are on offer: {safe} with `mcpconf fix`, {unsafe} more with `--unsafe`.",
                len(safety),
                safe=safety.count(True),
                unsafe=safety.count(False),
            )
            yield from ("", self._say(hint))

    def _finding(self, finding: Finding, record: Record) -> Iterator[str]:
        severity = paint(self._say(SEVERITY_NAMES[finding.severity]), "bold", _COLOURS[finding.severity])
        yield f"{self._place(record)}: {severity}: {record['message']} {paint(f'[{finding.rule.id}]', 'faint')}"
        if finding.severity == "note":
            return
        yield from self._excerpt(finding, record["line"])
        for related in record["related"]:
            yield f"        {self._place(related)}: {related['message']}"
        yield f"        {record['help']}"

    def _place(self, record: Record) -> str:
        return f"{self._path}:{record['line']}:{record['column']}"

    def _excerpt(self, finding: Finding, line: int) -> Iterator[str]:
        line_start, line_end = self._lines.bounds(line)
        if line_start == line_end:
            return
        focus = min(finding.node.start, line_end)
        start = line_start if line_end - line_start <= _EXCERPT else max(line_start, focus - _LEAD)
        end = min(line_end, start + _EXCERPT)
        text, (first, last) = self._analysis.config.masks.excerpt(start, end, focus, min(finding.node.end, end))
        before, marked, after = (
            printable(part.replace("\t", "  ")) for part in (text[:first], text[first:last], text[last:])
        )
        before = "…" * (start > line_start) + before
        yield f"{paint(f'{line:5} |', 'faint')} {before}{marked}{after}{'…' * (end < line_end)}"
        underline = paint("^" * max(_width(marked), 1), _COLOURS[finding.severity])
        yield f"{paint('      |', 'faint')} {' ' * _width(before)}{underline}"

    def _server(self, server: Record) -> Iterator[str]:
        facts = ", ".join(filter(None, (server["transport"], self._say(_LOADS[server["loads"]]))))
        heading = self._say(_('Server "{name}"', name=shortened(server["name"])))
        yield from ("", f"{paint(heading, 'bold')} ({facts})")
        rows = server["review"]["summary"]
        width = max(len(row["label"]) for row in rows)
        yield from (f"  {row['label']:{width}}  {row['text']}" for row in rows)
        if server["checklist"]:
            yield f"  {self._say(_('To test the connection:'))}"
            yield from _steps(server["checklist"], "  ")


def _width(text: str) -> int:
    """In terminal cells."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.combining(character) > 0 for character in text)


def _steps(steps: Iterable[Record], indent: str) -> Iterator[str]:
    for step in steps:
        yield f"{indent}- {step['text']}"
        if step["command"]:
            yield f"{indent}    {paint(step['command'], 'cyan')}"


def _where_it_loads(rows: list[Record]) -> Iterator[str]:
    names, labels = (max(len(row[key]) for row in rows) for key in ("name", "label"))
    for row in rows:
        label = paint(row["label"].ljust(labels), _STATUS_COLOURS[row["status"]])
        yield f"  {row['name']:{names}}  {label}  {row['reason']}"


def notices(report: Record) -> list[str]:
    return [paint(notice, "faint") for notice in report["notices"]]
