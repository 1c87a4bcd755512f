"""The command line's grammar. Each command has a module, which is loaded only when it is the one asked for."""

from __future__ import annotations

import argparse
import importlib
from collections.abc import Mapping, Sequence
from typing import Any

from mcpconf import __version__
from mcpconf.base.messages import LANGUAGES, Message, Translator, _
from mcpconf.clients import client_ids
from mcpconf.clients.model import SYSTEMS

FILE = _("a config file, or - for standard input")
DESTINATIONS = {
    "--diff": _("preview the changes, masked as by redact"),
    "--write": _("replace the file, and keep a backup"),
}
_JOBS = (
    (
        _("Find out what is wrong"),
        {
            "doctor": _("find every app's config on this computer, and say what stands in the way"),
            "check": _("say whether the client will read a config"),
            "diagnose": _("explain an error, a log, or what a test printed"),
        },
    ),
    (
        _("Change a config"),
        {
            "fix": _("print the config with its mistakes repaired"),
            "add": _("add a server to a config, from a README's snippet, command or install link"),
            "edit": _("remove a server, turn it off or on, rename it, pin its version or set a value"),
            "convert": _("print the config in another client's dialect"),
            "sync": _("make one file's servers exist in other apps' files"),
            "undo": _("give files back the text that they had before the last --write"),
        },
    ),
    (
        _("See what a server may do, and share a config"),
        {
            "review": _("say what a server's tools can do, from its tool list"),
            "diff": _("say what changed between two configs, and whether a server may now do more"),
            "redact": _("print a copy for sharing, with its values masked"),
        },
    ),
    (
        _("Look things up"),
        {"explain": _("explain a rule, or list them all"), "clients": _("list the clients and their config files")},
    ),
    (
        _("For editors and for servers' authors"),
        {
            "lsp": _("run the language server, for an editor"),
            "snippets": _("print a README's install section for a server"),
        },
    ),
)
_COMMANDS = {name: summary for _job, commands in _JOBS for name, summary in commands.items()}


class UsageError(Exception):
    def __init__(self, message: Message) -> None:
        self.message = message


class Options:
    """Declares a command's arguments, with their help in the user's language."""

    def __init__(self, parser: argparse.ArgumentParser, say: Translator) -> None:
        self._say = say
        self._arguments = parser.add_argument_group(say(_("arguments")))
        self.add("-h", "--help", action="help", help=_("show this help"))
        self.add("--lang", choices=LANGUAGES, default="en", help=_("the language of the output (default: en)"))

    def add(self, *names: str, help: Message, **more: Any) -> None:
        self._arguments.add_argument(*names, help=self._say(help), **more)

    def one_of(self, switches: Mapping[str, Message]) -> None:
        group = self._arguments.add_mutually_exclusive_group()
        for name, message in switches.items():
            group.add_argument(name, action="store_true", help=self._say(message))

    def formats(self, *others: str) -> None:
        self.add("--format", choices=("text", *others), default="text", help=_("(default: text)"))

    def client(self, name: str, help: Message, **more: Any) -> None:
        self.add(name, choices=client_ids(), metavar="CLIENT", help=help, **more)

    def setting(self) -> None:
        self.client("--client", _("an id from `mcpconf clients` (default: detect it)"))
        self.add("--os", choices=SYSTEMS, help=_("the system that the config is for (default: unknown)"))


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    early = argparse.ArgumentParser(prog="mcpconf", add_help=False, allow_abbrev=False)
    # Without a group here, and `prog` below, argparse would load `shutil` to measure the terminal.
    early.add_argument_group().add_argument("--lang", choices=LANGUAGES, default="en")
    known, rest = early.parse_known_args(arguments)
    say = Translator(known.lang)

    class Formatter(argparse.HelpFormatter):
        def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
            super().add_usage(usage, actions, groups, f"{say(_('usage:'))} " if prefix is None else prefix)

        def add_argument(self, action: argparse.Action) -> None:
            if action.metavar != "COMMAND":
                return super().add_argument(action)
            # argparse can list commands only in one group.
            for job, commands in _JOBS:
                self.start_section(say(job))
                for name, summary in commands.items():
                    super().add_argument(argparse.Action([], name, help=say(summary)))
                self.end_section()
            return None

    style: dict[str, Any] = {"add_help": False, "allow_abbrev": False, "formatter_class": Formatter}
    parser = argparse.ArgumentParser(
        prog="mcpconf",
        description=say(_("Check, repair and change MCP client config files. Nothing is run, visited or sent.")),
        epilog=say(_("Exit codes: 0, no error; 1, errors in a config; 2, wrong usage or an unreadable file.")),
        **style,
    )
    Options(parser, say).add(
        "--version", action="version", version=f"mcpconf {__version__}", help=_("show the version")
    )
    commands = parser.add_subparsers(prog="mcpconf", title=say(_("commands")), metavar="COMMAND", required=True)
    asked = [name for name in rest[:1] if name in _COMMANDS]
    for name in asked or _COMMANDS:
        command = commands.add_parser(name, description=say(_COMMANDS[name]), **style)
        if asked:
            module = importlib.import_module(f"mcpconf.cli.commands.{name}")
            module.declare(Options(command, say))
            command.set_defaults(run=module.run, refuse=command.error)
            given = argparse.Namespace(lang=known.lang)
            if name != "edit":
                return command.parse_args(rest[1:], given)
            # Its files may follow its options. Left to itself, argparse would cut the translated usage short.
            command.usage = "".join(command.format_usage().partition(command.prog)[1:])
            return command.parse_intermixed_args(rest[1:], given)
    return parser.parse_args(arguments)


def rule_ids(words: str) -> list[str]:
    return [rule_id(word.strip()) for word in words.split(",")]


def rule_id(word: str) -> str:
    from mcpconf.rules import all_rules

    if word not in all_rules():
        raise argparse.ArgumentTypeError(f"there is no rule {word!r}; `mcpconf explain` lists them")
    return word
