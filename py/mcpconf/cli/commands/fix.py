"""`mcpconf fix`. The config goes to standard output, and remarks to standard error."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter

from mcpconf.analysis import Analysis
from mcpconf.base.messages import Translator, _, n_
from mcpconf.cli.console import FAILED, FAULTY, PASSED, UnusableFileError, complain, print_config, tell
from mcpconf.cli.diffs import print_diff
from mcpconf.cli.files import STANDARD_INPUT
from mcpconf.cli.options import DESTINATIONS, Options, UsageError
from mcpconf.cli.projects import analyse_file
from mcpconf.cli.writer import save
from mcpconf.edits.fix import REAL_VALUES, FixResult, fix_all, withheld_message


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
    return max(_fix_file(path, options, say) for path in dict.fromkeys(options.paths))


def _fix_file(path: str, options: Namespace, say: Translator) -> int:
    try:
        before = analyse_file(path, options)
        result, after = _fixed(before, options)
        if options.write and result.applied:
            save(path, result.text, say)
    except UnusableFileError as error:
        complain(say(error.message), error.path)
        return FAILED
    if options.diff:
        print_diff(path, before, after)
    elif not options.write:
        print_config(result.text)
    _tell_repairs(path, result, after, say)
    if not options.diff and not options.write:
        tell(say(REAL_VALUES))
    return FAULTY if after.count("error") else PASSED


def _fixed(before: Analysis, options: Namespace) -> tuple[FixResult, Analysis]:
    if not options.full_paths:
        return fix_all(before, options.lang, unsafe=options.unsafe)
    from mcpconf.cli.machine import this_machine
    from mcpconf.doctor.full_paths import fix_with_full_paths

    return fix_with_full_paths(this_machine(), before, options.lang, unsafe=options.unsafe)


def _tell_repairs(path: str, result: FixResult, after: Analysis, say: Translator) -> None:
    count = len(result.applied)
    tell(f"{path}: {say(n_('{count} repair.', '{count} repairs.', count) if count else _('Nothing was changed.'))}")
    steps = Counter(". ".join(filter(None, (step["title"], step["follow_up"]))) for step in result.applied)
    for step, times in steps.items():
        tell(f"  - {step}" + f" (×{times})" * (times > 1))
    if result.notice:
        tell(result.notice)
    if result.withheld:
        tell(f"{say(withheld_message(result.withheld))} {say(_('Preview with --unsafe --diff.'))}")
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
