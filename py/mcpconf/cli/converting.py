"""`mcpconf convert`. The config goes to standard output, and remarks to standard error."""

from __future__ import annotations

from argparse import Namespace

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _, n_
from mcpconf.cli.console import FAULTY, PASSED, complain, print_config, tell
from mcpconf.cli.files import analyse_file
from mcpconf.cli.options import FILE, Options
from mcpconf.clients import get_client
from mcpconf.operations.conversion import convert_config
from mcpconf.operations.fixing import REAL_VALUES


def declare(options: Options) -> None:
    options.add("path", metavar="FILE", help=FILE)
    options.client("--to", _("the client to write for"), required=True)
    options.setting()


def run(options: Namespace, say: Translator) -> int:
    try:
        result = convert_config(analyse_file(options.path, options), get_client(options.to), options.lang)
    except RefusedError as refusal:
        complain(f"{refusal} {say(_('See `mcpconf fix`.'))}", options.path)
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
