"""`mcpconf convert`. The config goes to standard output, and remarks to standard error."""

from __future__ import annotations

from argparse import Namespace

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.cli.commands.add import add_into, declare_destination
from mcpconf.cli.console import FAULTY, PASSED, complain, print_config, tell
from mcpconf.cli.losses import loss_lines
from mcpconf.cli.options import FILE, Options, UsageError
from mcpconf.cli.projects import analyse_file
from mcpconf.clients import get_client
from mcpconf.edits.add import Wishes
from mcpconf.edits.convert import convert_config, refuse_errors
from mcpconf.edits.fix import REAL_VALUES


def declare(options: Options) -> None:
    options.add("path", metavar="FILE", help=FILE)
    options.client("--to", _("the client to write for"), required=True)
    options.setting()
    declare_destination(options)


def run(options: Namespace, say: Translator) -> int:
    if options.into:
        return _merge(options, say)
    if options.diff or options.write or options.replace:
        raise UsageError(_("--diff, --write and --replace need --into"))
    try:
        result = convert_config(analyse_file(options.path, options), get_client(options.to), options.lang)
    except RefusedError as refusal:
        return _refused(refusal, options, say)
    print_config(result.text)
    for line in (*loss_lines(result.losses, say), *result.advice, say(REAL_VALUES)):
        tell(line)
    return PASSED


def _merge(options: Namespace, say: Translator) -> int:
    source = analyse_file(options.path, options)
    try:
        refuse_errors(source, options.lang)
    except RefusedError as refusal:
        return _refused(refusal, options, say)
    for_target = Namespace(**{**vars(options), "client": options.to})
    return add_into(source.config.source.text, Wishes(replace=options.replace, own=source.settings), for_target, say)


def _refused(refusal: RefusedError, options: Namespace, say: Translator) -> int:
    complain(f"{refusal} {say(_('See `mcpconf fix`.'))}", options.path)
    return FAULTY
