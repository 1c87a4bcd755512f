"""`mcpconf fix`, `redact` and `convert`. The config goes to standard output, and remarks to standard error."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter

from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _, n_
from mcpconf.base.printable import printable, without_controls
from mcpconf.cli.console import FAILED, FAULTY, PASSED, UnusableFileError, complain, paint, print_config, tell
from mcpconf.cli.files import analyse_file
from mcpconf.cli.replacing import replace_file
from mcpconf.clients import get_client
from mcpconf.operations.fixing import REAL_VALUES, FixResult, fix_all, withheld_message

_DIFF_MARKS = {"same": (" ", "faint"), "removed": ("-", "red"), "added": ("+", "green")}


def fix(options: Namespace, say: Translator) -> int:
    return max(_fix_file(path, options, say) for path in dict.fromkeys(options.paths))


def _fix_file(path: str, options: Namespace, say: Translator) -> int:
    try:
        before = analyse_file(path, options)
        result, after = fix_all(before, options.lang, unsafe=options.unsafe)
        backup = replace_file(path, result.text) if options.write and result.applied else None
    except UnusableFileError as error:
        complain(say(error.message), path)
        return FAILED
    if options.diff:
        print_diff(path, before, after)
    elif not options.write:
        print_config(result.text)
    _tell_repairs(path, result, after, say)
    if backup:
        tell(say(_("Written. The backup holds the same keys, so do not commit it: {path}", path=str(backup))))
    elif not options.diff and not options.write:
        tell(say(REAL_VALUES))
    return FAULTY if after.errors else PASSED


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
    if errors := len(after.errors):
        tell(
            say(
                n_(
                    "{count} error is left: see `mcpconf check`.",
                    "{count} errors are left: see `mcpconf check`.",
                    errors,
                )
            )
        )


def print_diff(path: str, before: Analysis, after: Analysis) -> None:
    """The lines that changed, as a redacted copy shows them."""
    from mcpconf.operations.differences import hunks

    texts = [analysis.config.source.text for analysis in (before, after)]
    copies = [analysis.config.masks.redacted()[0] for analysis in (before, after)]
    for index, (heading, lines) in enumerate(hunks(texts[0], texts[1], shown=(copies[0], copies[1]))):
        if index == 0:
            print(paint(f"--- {printable(path)}\n+++ {printable(path)}", "bold"))
        print(paint(heading, "cyan"))
        for kind, text in lines:
            mark, style = _DIFF_MARKS[kind]
            print(paint(mark + without_controls(text.rstrip("\r\n")), style))


def redact(options: Namespace, say: Translator) -> int:
    from mcpconf.operations.redaction import NOTICE, bug_report, redact_text

    analysis = analyse_file(options.path, options)
    print_config(
        bug_report(analysis, options.lang) if options.bug_report else redact_text(analysis.config.source, say).text
    )
    tell(say(NOTICE))
    return PASSED


def convert(options: Namespace, say: Translator) -> int:
    from mcpconf.operations.conversion import convert_config

    try:
        result = convert_config(analyse_file(options.path, options), get_client(options.to), options.lang)
    except RefusedError as refusal:
        complain(str(refusal), options.path)
        return FAULTY
    print_config(result.text)
    if count := len(result.losses):
        tell(say(n_("{count} thing was dropped or altered:", "{count} things were dropped or altered:", count)))
    for loss in result.losses:
        place = ".".join(filter(None, (loss["server"], loss["field"])))
        tell(f"  - {place}: {loss['message']}" if place else f"  - {loss['message']}")
    for line in (*result.advice, say(REAL_VALUES)):
        tell(line)
    return PASSED
