"""`mcpconf check`."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from mcpconf.analysis import Analysis
from mcpconf.base.messages import Translator, _
from mcpconf.cli.console import FAILED, FAULTY, PASSED, UnusableFileError, complain
from mcpconf.cli.files import STANDARD_INPUT, analyse_file, known_files
from mcpconf.cli.options import Options, rule_id
from mcpconf.cli.sarif import sarif_log
from mcpconf.cli.terminal import TerminalReport, Totals
from mcpconf.reporting.everywhere import everywhere
from mcpconf.reporting.records import FileReport
from mcpconf.reporting.report import report_record

Result = tuple[str, Analysis] | UnusableFileError


def declare(options: Options) -> None:
    options.add(
        "paths", nargs="+", metavar="PATH", help=_("a config file, a folder to search, or - for standard input")
    )
    options.setting()
    options.formats("json", "sarif")
    options.add("--all-clients", action="store_true", help=_("also say in which clients it loads"))
    options.add("--strict", action="store_true", help=_("exit with 1 on warnings too"))
    options.add(
        "--ignore",
        action="extend",
        type=_rule_ids,
        default=[],
        metavar="RULE",
        help=_("leave a rule out; may be repeated"),
    )
    options.one_of(
        {
            "--verbose": _("also show the notes, each server's card and the next steps"),
            "--brief": _("show only errors and warnings (the default)"),
        }
    )
    options.add("--show-values", action="store_true", help=_("print commands to try by hand whole, keys included"))


def _rule_ids(words: str) -> list[str]:
    return [rule_id(word.strip()) for word in words.split(",")]


def run(options: Namespace, say: Translator) -> int:
    status, reports, problems = PASSED, [], []
    totals = Totals()
    failing = ("error", "warning") if options.strict else ("error",)
    for outcome in (outcome for path in dict.fromkeys(options.paths) for outcome in _outcomes(path, options)):
        if isinstance(outcome, UnusableFileError):
            problems.append((outcome.path, say(outcome.message)))
            complain(say(outcome.message), outcome.path)
            continue
        path, analysis = outcome
        reports.append(_report(path, analysis, options))
        if any(finding.severity in failing for finding in analysis.findings):
            status = FAULTY
        if options.format == "text":
            print(*TerminalReport(reports[-1], analysis, options, say).lines(), *[""] * options.verbose, sep="\n")
            totals.count(reports[-1], analysis, verbose=options.verbose, say=say)
    if options.format != "text":
        print(json.dumps(reports if options.format == "json" else sarif_log(reports, problems, say), indent=2))
    for line in totals.lines(say, verbose=options.verbose):
        print(line)
    return FAILED if problems else status


def _report(path: str, analysis: Analysis, options: Namespace) -> FileReport:
    report = cast(
        "FileReport", {"path": path, **report_record(analysis, options.lang, show_values=options.show_values)}
    )
    if options.all_clients:
        report["all_clients"] = everywhere(analysis.config.source, options.os, options.lang)
    return report


def _outcomes(path: str, options: Namespace) -> list[Result]:
    if path == STANDARD_INPUT or not Path(path).is_dir():
        return [_outcome(path, options)]
    return list(_in_folder(path, options)) or [
        UnusableFileError(path, _("No MCP config file was found in this folder."))
    ]


def _outcome(path: str, options: Namespace) -> Result:
    try:
        return path, analyse_file(path, options)
    except UnusableFileError as error:
        return error


def _in_folder(folder: str, options: Namespace) -> Iterator[Result]:
    unreadable: list[OSError] = []
    for path in known_files(folder, unreadable):
        outcome = _outcome(path, options)
        if isinstance(outcome, UnusableFileError) or not _has_only_other_settings(outcome[1]):
            yield outcome
    for error in unreadable:
        yield UnusableFileError(error.filename, _("It could not be read: {reason}.", reason=str(error.strerror)))


def _has_only_other_settings(analysis: Analysis) -> bool:
    return analysis.config.holds_other_settings and not analysis.servers and not analysis.errors
