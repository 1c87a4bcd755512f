"""`mcpconf fix`. The config goes to standard output, and remarks to standard error."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping

from mcpconf.analysis import Analysis, analyse
from mcpconf.base.messages import Translator, _, n_
from mcpconf.base.records import replace
from mcpconf.cli.console import FAILED, FAULTY, PASSED, UnusableFileError, complain, print_config, tell
from mcpconf.cli.diffs import print_diff
from mcpconf.cli.files import STANDARD_INPUT, read_text
from mcpconf.cli.options import DESTINATIONS, Options, UsageError, rule_ids
from mcpconf.cli.projects import Projects
from mcpconf.cli.writer import FileChange, save_files
from mcpconf.edits.fix import REAL_VALUES, FixResult, fix_all, fix_rules, withheld_message
from mcpconf.rules.variable_names import variables_in_use


def declare(options: Options) -> None:
    options.add(
        "paths",
        nargs="+",
        metavar="FILE",
        help=_("a config file, or - for standard input; several with --diff or --write"),
    )
    options.setting()
    options.add("--unsafe", action="store_true", help=_("also apply fixes that guess or change what gets run"))
    options.add(
        "--only",
        action="extend",
        type=rule_ids,
        default=[],
        metavar="RULE",
        help=_("apply all of this rule's repairs, and no others; may be repeated"),
    )
    options.add(
        "--full-paths",
        action="store_true",
        help=_("also write the full path of each program that the app may not find on this computer"),
    )
    options.one_of(DESTINATIONS)


def run(options: Namespace, say: Translator) -> int:
    if options.write and STANDARD_INPUT in options.paths:
        raise UsageError(_("--write needs a file, not standard input"))
    if len(options.paths) > 1 and not (options.diff or options.write):
        raise UsageError(_("several files need --diff or --write"))
    if options.only and (options.unsafe or options.full_paths):
        raise UsageError(_("--only applies its rules' repairs, and no others"))
    status, changes = PASSED, []
    projects, analyses = Projects(), {}
    for path in dict.fromkeys(options.paths):
        try:
            analyses[path] = analyse(read_text(path), projects.for_command(path, options))
        except UnusableFileError as error:
            complain(say(error.message), error.path)
            status = FAILED
    for path, before in _with_distinct_variables(analyses):
        result, after = _fixed(before, options)
        changes.append(FileChange(path, before.config.source.text, result.text))
        if options.diff:
            print_diff(path, before, after)
        elif not options.write:
            print_config(result.text)
        _tell_repairs(path, result, after, options, say)
        status = max(status, FAULTY if after.count("error") else PASSED)
    if options.write:
        save_files(changes, say)
    elif changes and not options.diff:
        tell(say(REAL_VALUES))
    return status


def _with_distinct_variables(analyses: Mapping[str, Analysis]) -> Iterator[tuple[str, Analysis]]:
    """Give each file's analysis, made so that no two files' repairs take one variable for different values."""
    if len(analyses) == 1:
        yield from analyses.items()
        return
    used = (item for analysis in analyses.values() for item in variables_in_use(analysis.config).items())
    in_use: dict[str, str | None] = {name: value for name, value in used if value is None}
    for path, analysis in analyses.items():
        aware = analyse(analysis.config.source.text, replace(analysis.settings, variables_in_use=in_use))
        yield path, aware
        in_use = variables_in_use(aware.config)


def _fixed(before: Analysis, options: Namespace) -> tuple[FixResult, Analysis]:
    if options.only:
        return fix_rules(before, options.only, options.lang)
    if not options.full_paths:
        return fix_all(before, options.lang, unsafe=options.unsafe)
    from mcpconf.cli.machine import this_machine
    from mcpconf.doctor.full_paths import fix_with_full_paths

    return fix_with_full_paths(this_machine(), before, options.lang, unsafe=options.unsafe)


def _tell_repairs(path: str, result: FixResult, after: Analysis, options: Namespace, say: Translator) -> None:
    count = len(result.applied)
    tell(f"{path}: {say(n_('{count} repair.', '{count} repairs.', count) if count else _('Nothing was changed.'))}")
    steps = Counter(". ".join(filter(None, (step["title"], step["follow_up"]))) for step in result.applied)
    for step, times in steps.items():
        tell(f"  - {step} (×{times})" if times > 1 else f"  - {step}")
    if result.notice:
        tell(result.notice)
    if result.withheld and options.unsafe:
        left = _(
            "These repairs take a key out of the file, let a server do more, or could not be verified: {rules}.",
            rules=", ".join(result.withheld_rules),
        )
        tell(f"{say(left)} {say(_('Preview one with --only RULE --diff.'))}")
    elif result.withheld and not options.only:
        tell(f"{say(withheld_message(result.withheld))} {say(_('Preview with --unsafe --diff.'))}")
    unrepaired = [finding for finding in after.findings if finding.rule.id in options.only]
    for finding in unrepaired:
        line, advice = after.config.source.lines.position(finding.node.start)[0], finding.help
        tell(after.translator(options.lang)(_("Line {line} was not repaired. {advice}", line=line, advice=advice)))
    if unrepaired and after.config.client.is_generic:
        tell(say(_("Name yours with --client.")))
    if errors := after.count("error"):
        tell(
            say(
                n_(
                    "{count} error is left: see `mcpconf check`.",
                    "{count} errors are left: see `mcpconf check`.",
                    errors,
                )
            )
        )
