"""The command line's grammar."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence

from mcpconf import __version__
from mcpconf.base.messages import LANGUAGES, Translator
from mcpconf.cli import checking, lookup, rewriting
from mcpconf.clients import client_ids
from mcpconf.clients.model import SYSTEMS
from mcpconf.rules import all_rules

_FILE = "a config file, or - for standard input"


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="mcpconf",
        description="Check, repair, redact and convert MCP client config files. Nothing is run, visited or sent.",
        epilog="Exit codes: 0, no error; 1, errors in a config; 2, wrong usage or an unreadable file.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"mcpconf {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(
        run: Callable[[argparse.Namespace, Translator], int], summary: str, *formats: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(run.__name__, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(run=run)
        added.add_argument("--lang", choices=LANGUAGES, default="en", help="the language of the output (default: en)")
        if formats:
            added.add_argument("--format", choices=formats, default="text", help="(default: text)")
        return added

    check = command(checking.check, "say whether the client will read a config", "text", "json", "sarif")
    check.add_argument("paths", nargs="+", metavar="PATH", help=f"{_FILE}, or a folder to search")
    _add_setting(check)
    check.add_argument("--all-clients", action="store_true", help="also say in which clients it loads")
    check.add_argument("--strict", action="store_true", help="exit with 1 on warnings too")
    check.add_argument(
        "--ignore",
        action="extend",
        type=_rule_ids,
        default=[],
        metavar="RULE",
        help="leave a rule out; may be repeated",
    )
    check.add_argument("--brief", action="store_true", help="leave out the notes, reviews and checklists")

    fix = command(rewriting.fix, "print the config with its mistakes repaired")
    fix.add_argument("paths", nargs="+", metavar="FILE", help=f"{_FILE}; several with --diff or --write")
    _add_setting(fix)
    fix.add_argument("--unsafe", action="store_true", help="also apply fixes that guess or change what gets run")
    destination = fix.add_mutually_exclusive_group()
    destination.add_argument("--diff", action="store_true", help="preview the changes, masked as by redact")
    destination.add_argument("--write", action="store_true", help="replace the file, and keep a backup beside it")

    redact = command(rewriting.redact, "print a copy for sharing, with its values masked")
    redact.add_argument("path", metavar="FILE", help=_FILE)
    _add_setting(redact)
    redact.add_argument("--bug-report", action="store_true", help="print Markdown, with the client and the findings")

    convert = command(rewriting.convert, "print the config in another client's dialect")
    convert.add_argument("path", metavar="FILE", help=_FILE)
    convert.add_argument("--to", required=True, choices=client_ids(), metavar="CLIENT", help="the client to write for")
    _add_setting(convert)

    explain = command(lookup.explain, "explain a rule, or list them all", "text", "json")
    explain.add_argument("rule", nargs="?", type=_rule_id, metavar="RULE")

    clients = command(lookup.clients, "list the clients and their config files", "text", "json")
    clients.add_argument("--os", choices=SYSTEMS, help="show only this system's paths")

    options = parser.parse_args(arguments)
    if options.run is rewriting.fix:
        if options.write and "-" in options.paths:
            fix.error("--write needs a file, not standard input")
        if len(options.paths) > 1 and not (options.diff or options.write):
            fix.error("several files need --diff or --write")
    return options


def _add_setting(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--client", choices=client_ids(), metavar="CLIENT", help="an id from `mcpconf clients` (default: detect it)"
    )
    command.add_argument("--os", choices=SYSTEMS, help="the system that the config is for (default: unknown)")


def _rule_id(word: str) -> str:
    if word not in all_rules():
        raise argparse.ArgumentTypeError(f"there is no rule {word!r}; `mcpconf explain` lists them")
    return word


def _rule_ids(words: str) -> list[str]:
    return [_rule_id(word.strip()) for word in words.split(",")]
