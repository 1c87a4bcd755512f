"""`mcpconf undo`. It is a write like any other, so a second one takes it back."""

from __future__ import annotations

import os
import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.cli.backups import backups_of
from mcpconf.cli.console import PASSED, UnusableFileError, tell
from mcpconf.cli.diffs import print_diff, tell_changes
from mcpconf.cli.files import STANDARD_INPUT, expanded, read_if_present, read_text
from mcpconf.cli.options import DESTINATIONS, Options, UsageError
from mcpconf.cli.projects import analyse_as
from mcpconf.cli.writer import FileChange, save_files
from mcpconf.report.comparison import compare_configs


def declare(options: Options) -> None:
    options.add("paths", nargs="+", metavar="FILE", help=_("a file that --write changed"))
    options.setting()
    options.one_of(DESTINATIONS)


def run(options: Namespace, say: Translator) -> int:
    if STANDARD_INPUT in options.paths:
        raise UsageError(_("undo needs a file, not standard input"))
    changes = [_restoration(path, say) for path in dict.fromkeys(options.paths)]
    for path, *texts in changes:
        before, after = (analyse_as(path, text or "", options) for text in texts)
        # The file may have been changed by hand since, and that goes too.
        with suppress(RefusedError):
            tell_changes(compare_configs(before, after, options.lang))
        if not options.write:
            print_diff(path, before, after)
    if options.write:
        save_files(changes, say)
        return PASSED
    if not options.diff and any(change.before != change.after for change in changes):
        tell(say(_("Nothing was changed yet. Run the same command with --write.")))
    return PASSED


def _restoration(path: str, say: Translator) -> FileChange:
    """Plan the change that gives a file its newest backup, and say which that is."""
    current = read_if_present(path)
    try:
        backups = backups_of(Path(os.path.realpath(expanded(path))))
    except OSError as error:
        raise UnusableFileError(path, _("It could not be read: {reason}.", reason=str(error.strerror))) from None
    if not backups and current is None:
        raise UnusableFileError(path, _("There is no such file."))
    if not backups:
        raise UnusableFileError(path, _("It has no backup. If mcpconf created it, delete it to undo that."))
    newest = backups[-1]
    earlier = None if newest.is_absent else read_text(str(newest.path))
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(newest.made / 1e9))
    if earlier == current:
        message = _("It is already as it was before the write of {when}.", when=when)
    elif earlier is None:
        message = _("It did not exist before the write of {when}, so undoing removes it.", when=when)
    else:
        message = _("Its newest backup is from {when}: {backup}", when=when, backup=str(newest.path))
    tell(f"{path}: {say(message)}")
    return FileChange(path, current, earlier)
