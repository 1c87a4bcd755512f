"""`mcpconf check`."""

from __future__ import annotations

import json
import os
from argparse import Namespace
from collections.abc import Iterable
from typing import cast

from mcpconf.analysis import Analysis, analyse
from mcpconf.base.messages import Translator, _
from mcpconf.cli.console import FAILED, FAULTY, PASSED, UnusableFileError, complain
from mcpconf.cli.files import STANDARD_INPUT, read_text
from mcpconf.cli.options import Options, rule_id
from mcpconf.cli.projects import Projects
from mcpconf.cli.terminal import TerminalReport, Totals
from mcpconf.report.records import FileReport
from mcpconf.report.report import report_record, short_record

Result = tuple[str, Analysis] | UnusableFileError


def declare(options: Options) -> None:
    options.add(
        "paths",
        nargs="*",
        default=[os.curdir],
        metavar="PATH",
        help=_("a config file, a folder to search, or - for standard input (default: the working folder)"),
    )
    options.setting()
    options.formats("json", "sarif")
    options.add("--all-clients", action="store_true", help=_("also say in which clients it loads"))
    options.add("--markdown", action="store_true", help=_("in a folder, also check the snippets of Markdown files"))
    declare_judging(options)
    options.one_of(
        {
            "--verbose": _("also show the notes, each server's card and the next steps"),
            "--brief": _("show only errors and warnings"),
        }
    )
    options.add("--show-values", action="store_true", help=_("print commands to try by hand whole, keys included"))


def declare_judging(options: Options) -> None:
    options.add("--strict", action="store_true", help=_("exit with 1 on warnings too"))
    options.add(
        "--ignore",
        action="extend",
        type=_rule_ids,
        default=[],
        metavar="RULE",
        help=_("leave a rule out; may be repeated"),
    )


def exit_code(analyses: Iterable[Analysis], options: Namespace) -> int:
    is_faulty = any(one.count("error") or (options.strict and one.count("warning")) for one in analyses)
    return FAULTY if is_faulty else PASSED


def _rule_ids(words: str) -> list[str]:
    return [rule_id(word.strip()) for word in words.split(",")]


def run(options: Namespace, say: Translator) -> int:
    status, reports, problems = PASSED, [], []
    totals, projects = Totals(), Projects()
    for outcome in (outcome for path in dict.fromkeys(options.paths) for outcome in _outcomes(path, options, projects)):
        if isinstance(outcome, UnusableFileError):
            problems.append((outcome.path, say(outcome.message)))
            complain(say(outcome.message), outcome.path)
            continue
        path, analysis = outcome
        reports.append(_report(path, analysis, options))
        status = max(status, exit_code([analysis], options))
        if options.format == "text":
            print(*TerminalReport(reports[-1], analysis, options, say).lines(), *[""] * options.verbose, sep="\n")
            totals.count(reports[-1], analysis, verbose=options.verbose, say=say)
    if options.format == "json":
        print(json.dumps(reports, indent=2))
    elif options.format == "sarif":
        from mcpconf.cli.sarif import sarif_log

        print(json.dumps(sarif_log(reports, problems, say, reports[0]["notices"] if reports else []), indent=2))
    for line in totals.lines(say, verbose=options.verbose):
        print(line)
    return FAILED if problems else status


def _report(path: str, analysis: Analysis, options: Namespace) -> FileReport:
    if options.format == "json" or options.verbose or options.show_values:
        record = report_record(analysis, options.lang, show_values=options.show_values)
    else:
        record = short_record(analysis, options.lang)
    report = cast("FileReport", {"path": path, **record})
    if options.all_clients:
        from mcpconf.report.everywhere import everywhere

        report["all_clients"] = everywhere(analysis.config.source, options.os, options.lang)
    return report


def _outcomes(path: str, options: Namespace, projects: Projects) -> list[Result]:
    """A faulty mcpconf.toml ends the run, as nothing can be judged without it."""
    say = Translator(options.lang)

    def read(path: str) -> Result:
        settings = projects.for_command(path, options)
        try:
            return path, analyse(read_text(path), settings)
        except UnusableFileError as error:
            return error

    if path == STANDARD_INPUT or not os.path.isdir(path):
        if path == STANDARD_INPUT or not projects.excludes(path):
            return [read(path)]
        complain(say(_("mcpconf.toml excludes it, so it was not checked.")), path)
        return []
    from mcpconf.cli.folders import search

    results = search(path, projects, read, with_docs=options.markdown)
    if results is None:
        return [UnusableFileError(path, _("No MCP config file was found in this folder."))]
    if not results:
        complain(say(_("Nothing to check: the files here have no MCP part, or are excluded.")), path)
    return results
