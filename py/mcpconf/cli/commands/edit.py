"""`mcpconf edit`. The config or its diff goes to standard output, and remarks to standard error."""

from __future__ import annotations

import getpass
import sys
from argparse import Namespace

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.cli.console import FAULTY, PASSED, complain, print_config, tell
from mcpconf.cli.diffs import print_diff, tell_changes
from mcpconf.cli.files import STANDARD_INPUT, read_text
from mcpconf.cli.options import DESTINATIONS, Options, UsageError
from mcpconf.cli.projects import analyse_file
from mcpconf.cli.targets import Target, targets_everywhere
from mcpconf.cli.writer import FileChange, save_files
from mcpconf.edits.edit import Request, edit_server, the_server
from mcpconf.edits.fix import REAL_VALUES
from mcpconf.report.comparison import compare_configs


def declare(options: Options) -> None:
    options.add("server", metavar="NAME", help=_("the server's exact name"))
    options.add("paths", nargs="*", metavar="FILE", help=_("a config file, or - for standard input"))
    options.add("--everywhere", action="store_true", help=_("change it in every file that doctor finds"))
    options.add(
        "--aliases", action="store_true", help=_("with --everywhere, also where the same server has another name")
    )
    options.add("--project", metavar="PATH", help=_("the project whose server is meant, in a file that lists several"))
    options.setting()
    options.one_of({"--remove": _("remove the server"), "--disable": _("turn it off"), "--enable": _("turn it on")})
    options.add("--rename", metavar="NEW", help=_("give it another name"))
    options.add("--pin", metavar="VERSION", help=_("run this version of its package or image"))
    options.add(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=_("set a variable, a header or an option; NAME=- reads the value from standard input; may be repeated"),
    )
    options.one_of(DESTINATIONS)


def run(options: Namespace, say: Translator) -> int:
    _check_usage(options)
    enabled = options.enable if options.enable or options.disable else None
    request = Request(options.remove, enabled, options.rename, options.pin, _values(options, say))
    if options.everywhere:
        targets, is_whole = targets_everywhere(options, request, say)
    else:
        targets, is_whole = _named_targets(options, say)
    done = [pair for target in targets if (pair := _edited(target, request, options, say))]
    is_whole = is_whole and len(done) == len(targets)
    if not done or not (is_whole or options.everywhere):
        tell(say(_("Nothing was changed.")))
        return PASSED if is_whole else FAULTY
    _deliver(done, options, say)
    return PASSED if is_whole else FAULTY


def _check_usage(options: Namespace) -> None:
    changes = (options.disable, options.enable, options.rename is not None, options.pin is not None, options.set)
    inputs = [*options.paths, *(word.partition("=")[2] if "=" in word else STANDARD_INPUT for word in options.set)]
    if bool(options.paths) == options.everywhere:
        raise UsageError(_("give either files or --everywhere"))
    if options.remove == any(changes):
        raise UsageError(_("give either --remove, or some of --disable, --enable, --rename, --pin and --set"))
    if options.aliases and not options.everywhere:
        raise UsageError(_("--aliases needs --everywhere"))
    if options.everywhere and options.client:
        raise UsageError(_("--client needs files: with --everywhere, each file's app is known"))
    if options.write and STANDARD_INPUT in options.paths:
        raise UsageError(_("--write needs a file, not standard input"))
    if inputs.count(STANDARD_INPUT) > 1:
        raise UsageError(_("only one thing can come from standard input"))


def _values(options: Namespace, say: Translator) -> dict[str, str]:
    values = {}
    for word in options.set:
        name, equals, value = word.partition("=")
        if not equals or value == STANDARD_INPUT:
            is_typed = sys.stdin is not None and sys.stdin.isatty()
            value = getpass.getpass(say(_("New value (not shown): "))) if is_typed else read_text(STANDARD_INPUT)
            value = value.removeprefix("\ufeff").strip("\r\n")
            if not value.strip():
                raise UsageError(_("standard input held no value"))
        values[name] = value
    return values


def _named_targets(options: Namespace, say: Translator) -> tuple[list[Target], bool]:
    targets = []
    paths = list(dict.fromkeys(options.paths))
    for path in paths:
        analysis = analyse_file(path, options)
        try:
            targets.append(
                Target(path, analysis, [the_server(analysis, options.server, options.project, options.lang)])
            )
        except RefusedError as refusal:
            complain(str(refusal), path)
    return targets, len(targets) == len(paths)


def _edited(target: Target, request: Request, options: Namespace, say: Translator) -> tuple[Target, Target] | None:
    """Make the change in one file and say what it does. Gives the file before and after, or None if it is refused."""
    after, remarks = target.analysis, []
    try:
        for key in target.servers:
            result, after = edit_server(after, key, request, options.lang)
            remarks += [
                " ".join(filter(None, (loss["field"] and f"{loss['field']}:", loss["message"])))
                for loss in result.losses
            ]
    except RefusedError as refusal:
        complain(str(refusal), target.path)
        return None
    comparison = compare_configs(target.analysis, after, options.lang)
    tell(f"{target.path}:" if comparison.changes else f"{target.path}: {say(_('It is already as you asked.'))}")
    tell_changes(comparison)
    for remark in [*dict.fromkeys(remarks), *(f"{one['message']} {one['help']}" for one in comparison.findings)]:
        tell(f"    {remark}")
    return target, target._replace(analysis=after)


def _deliver(done: list[tuple[Target, Target]], options: Namespace, say: Translator) -> None:
    changes = [
        FileChange(old.path, old.analysis.config.source.text, new.analysis.config.source.text) for old, new in done
    ]
    if options.write:
        if save_files(changes, say):
            tell(say(_("Restart the app for the change to take effect.")))
    elif options.diff or options.everywhere or len(done) > 1:
        for old, new in done:
            print_diff(old.path, old.analysis, new.analysis)
        if not options.diff:
            tell(say(_("Nothing was changed yet. Run the same command with --write.")))
    else:
        print_config(done[0][1].analysis.config.source.text)
        tell(say(REAL_VALUES))
