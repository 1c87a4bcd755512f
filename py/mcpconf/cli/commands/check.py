"""`mcpconf check` reports on files, or on the configs in a folder."""

from __future__ import annotations

import json
import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from typing import cast

from mcpconf.analysis import Analysis, analyse
from mcpconf.base.messages import Translator, _
from mcpconf.base.rule import SEVERITIES, SEVERITY_NAMES, Severity
from mcpconf.cli.console import FAILED, FAULTY, PASSED, UnusableFileError, complain
from mcpconf.cli.files import STANDARD_INPUT, expanded, read_text
from mcpconf.cli.options import Options, UsageError, rule_ids
from mcpconf.cli.projects import Projects
from mcpconf.cli.terminal import TerminalReport, Totals
from mcpconf.clients.file_names import is_own_file
from mcpconf.report.records import FileReport
from mcpconf.report.report import report_record, short_record

Result = tuple[str, Analysis] | UnusableFileError


def declare(options: Options) -> None:
    options.add(
        "paths",
        nargs="*",
        default=[],
        metavar="PATH",
        help=_("a config file, a folder to search, or - for standard input (default: the working folder)"),
    )
    options.setting()
    options.formats("json", "sarif")
    options.add("--all-clients", action="store_true", help=_("also say in which clients it loads"))
    options.add("--markdown", action="store_true", help=_("in a folder, also check the snippets of Markdown files"))
    options.add("--config", metavar="FILE", help=_("use this mcpconf.toml alone, and no other"))
    options.add("--stdin-filename", metavar="PATH", help=_("check standard input as the file of this path"))
    options.add(
        "--skip-other-files", action="store_true", help=_("pass over, in silence, a file that is no MCP config")
    )
    options.add(
        "--statistics", action="store_true", help=_("give the number of findings by rule, instead of the findings")
    )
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
        type=rule_ids,
        default=[],
        metavar="RULE",
        help=_("leave a rule out; may be repeated"),
    )


def exit_code(analyses: Iterable[Analysis], options: Namespace) -> int:
    is_faulty = any(one.count("error") or (options.strict and one.count("warning")) for one in analyses)
    return FAULTY if is_faulty else PASSED


def run(options: Namespace, say: Translator) -> int:
    paths = dict.fromkeys(options.paths or [STANDARD_INPUT if options.stdin_filename else os.curdir])
    if options.stdin_filename and STANDARD_INPUT not in paths:
        raise UsageError(_("--stdin-filename needs - among the files, or no file"))
    if options.statistics and options.format == "sarif":
        raise UsageError(_("--statistics gives text or JSON"))
    status, reports, problems = PASSED, [], []
    totals, projects, counts = Totals(), Projects(options.config), Counter[tuple[str, Severity]]()
    for outcome in (outcome for path in paths for outcome in _outcomes(path, options, projects)):
        if isinstance(outcome, UnusableFileError):
            problems.append((outcome.path, say(outcome.message)))
            complain(say(outcome.message), outcome.path)
            continue
        path, analysis = outcome
        status = max(status, exit_code([analysis], options))
        if options.statistics:
            counts.update((finding.rule.id, analysis.settings.level(finding)) for finding in analysis.findings)
            continue
        reports.append(_report(path, analysis, options))
        if options.format == "text":
            print(
                *TerminalReport(reports[-1], analysis, options, say).lines(),
                sep="\n",
                end="\n\n" if options.verbose else "\n",
            )
            totals.count(reports[-1], analysis, verbose=options.verbose, say=say)
    if options.statistics:
        _print_statistics(counts, options, say)
    elif options.format == "json":
        print(json.dumps(reports, indent=2))
    elif options.format == "sarif":
        from mcpconf.cli.sarif import sarif_log

        print(json.dumps(sarif_log(reports, problems, say, reports[0]["notices"] if reports else []), indent=2))
    for line in totals.lines(say, verbose=options.verbose):
        print(line)
    return FAILED if problems else status


def _print_statistics(counts: Counter[tuple[str, Severity]], options: Namespace, say: Translator) -> None:
    rows = sorted(counts.items(), key=lambda row: (SEVERITIES.index(row[0][1]), -row[1], row[0][0]))
    if options.format == "json":
        print(
            json.dumps([{"rule": rule, "severity": level, "count": count} for (rule, level), count in rows], indent=2)
        )
        return
    width = max((len(say(SEVERITY_NAMES[level])) for _rule, level in counts), default=0)
    for (rule, level), count in rows:
        print(f"{count:6}  {say(SEVERITY_NAMES[level]):{width}}  {rule}")
    if not rows:
        print(say(_("No findings.")))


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
    """Check a file, or those of a folder. A faulty mcpconf.toml ends the run, as nothing can be judged without it."""
    say = Translator(options.lang)

    def read(path: str) -> Result:
        name = options.stdin_filename or path if path == STANDARD_INPUT else path
        settings = projects.for_command(name, options)
        try:
            return name, analyse(read_text(path), settings)
        except UnusableFileError as error:
            return error

    name = options.stdin_filename if path == STANDARD_INPUT else path
    if path == STANDARD_INPUT or not os.path.isdir(expanded(path)):
        if name and projects.excludes(name):
            if not options.skip_other_files:
                complain(say(_("mcpconf.toml excludes it, so it was not checked.")), name)
            return []
        return _unless_unrelated(read(path), name, options, say)
    from mcpconf.cli.folders import search

    results = search(expanded(path), projects, read, with_docs=options.markdown)
    if results is None:
        return [UnusableFileError(path, _("No MCP config file was found in this folder."))]
    if not results:
        complain(say(_("Nothing to check: the files here have no MCP part, or are excluded.")), path)
    return results


def _unless_unrelated(result: Result, name: str | None, options: Namespace, say: Translator) -> list[Result]:
    """Pass over a settings file with no MCP part, as a folder's search does, and on request any other file too."""
    if isinstance(result, UnusableFileError):
        is_other = options.skip_other_files and name and not is_own_file(os.path.abspath(name))
        return [] if is_other else [result]
    config = result[1].config
    if options.skip_other_files:
        from mcpconf.model.doubt import may_be_another_file

        return [] if may_be_another_file(config) or (config.kind == "markdown" and not options.markdown) else [result]
    if name and config.holds_other_settings and config.is_unrelated and not result[1].servers:
        if not options.brief:
            complain(say(_("It has no MCP part, so there is nothing to check.")), name)
        return []
    return [result]
