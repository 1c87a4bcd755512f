"""`mcpconf add`. The config goes to standard output, and remarks to standard error."""

from __future__ import annotations

import argparse
import os
from argparse import Namespace
from collections.abc import Iterator

from mcpconf.base.messages import Translator, _
from mcpconf.base.printable import shortened
from mcpconf.base.rule import SEVERITY_NAMES
from mcpconf.cli.console import FAULTY, PASSED, complain, print_config, tell
from mcpconf.cli.diffs import print_diff
from mcpconf.cli.files import STANDARD_INPUT, read_snippet_argument, read_text
from mcpconf.cli.losses import loss_lines
from mcpconf.cli.options import DESTINATIONS, Options, UsageError
from mcpconf.cli.projects import analyse_as
from mcpconf.cli.writer import save
from mcpconf.edits.add import Addition, AddRefusedError, Wishes
from mcpconf.edits.fix import REAL_VALUES
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.report.masked import MaskedServer
from mcpconf.report.report import finding_message

_HINTS = {"file": _("See `mcpconf fix`."), "name": _("See --name and --replace.")}


def declare(options: Options) -> None:
    options.add("snippet", metavar="SNIPPET", help=_("a file, the text itself in quotes, or - for standard input"))
    declare_destination(options)
    options.setting()
    options.add(
        "--choice", type=int, metavar="N", help=_("which of the snippet's packages, addresses or lines to take")
    )
    options.add("--name", help=_("the server's name in your file"))
    options.add(
        "--set",
        action="append",
        type=_assignment,
        default=[],
        metavar="NAME=VALUE",
        help=_("fill in a value; may be repeated"),
    )


def declare_destination(options: Options) -> None:
    options.add("--into", metavar="FILE", help=_("your config file, which need not exist yet"))
    options.one_of(DESTINATIONS)
    options.add("--replace", action="store_true", help=_("replace a server of the same name"))


def _assignment(word: str) -> tuple[str, str]:
    name, equals, value = word.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("NAME=VALUE")
    return name, value


def run(options: Namespace, say: Translator) -> int:
    if options.snippet == options.into == STANDARD_INPUT:
        raise UsageError(_("only one of the two can come from standard input"))
    snippet = read_snippet_argument(options.snippet)
    return add_into(
        snippet,
        Wishes(options.name, dict(options.set), options.replace, choice=options.choice and options.choice - 1),
        options,
        say,
    )


def add_into(snippet: str, request: Wishes, options: Namespace, say: Translator) -> int:
    path = options.into or STANDARD_INPUT
    if options.write and path == STANDARD_INPUT:
        raise UsageError(_("--write needs a file, not standard input"))
    exists = options.into == STANDARD_INPUT or (options.into and os.path.lexists(path))
    try:
        addition = Addition(
            snippet, analyse_as(path, read_text(path) if exists else "", options), request, options.lang
        )
    except AddRefusedError as refusal:
        hint = _HINTS.get(refusal.about)
        complain(f"{refusal} {say(hint)}" if hint else str(refusal), options.into if refusal.about == "file" else None)
        return FAULTY
    if options.diff:
        print_diff(path, addition.before, addition.after)
    elif not options.write:
        print_config(addition.result.text)
    for line in _remarks(addition, say):
        tell(line)
    if options.write:
        save(path, addition.result.text, say)
        tell(say(addition.after.config.client.restart))
    elif not options.diff:
        tell(say(REAL_VALUES))
    return PASSED


def _remarks(addition: Addition, say: Translator) -> Iterator[str]:
    config, result = addition.after.config, addition.result
    for server in addition.servers:
        yield say(
            _(
                'Adds "{name}" for {client}.',
                name=shortened(config.masks.shown(server.name)),
                client=config.client.title,
            )
        )
        yield f"  {_origin(server, config, say)}"
    yield from loss_lines(result.losses, say)
    warnings = [finding for finding in addition.findings if finding.severity == "warning"]
    for message in dict.fromkeys(finding_message(finding, addition.after.translator(say.lang)) for finding in warnings):
        yield f"{say(SEVERITY_NAMES['warning'])}: {message}"
    if result.choices:
        yield say(_("The snippet offers these. Pick one with --choice N:"))
        yield from (f"  {number}. {label}" for number, label in enumerate(result.choices, 1))
    if result.needs:
        yield say(_("Still to fill in, by hand or with --set NAME=VALUE:"))
    for need in result.needs:
        about = need["description"] or " | ".join(need["choices"]) or need["example"]
        yield f"  - {need['name']}" + (f": {about}" if about else "")


def _origin(server: Server, config: Config, say: Translator) -> str:
    """Masked, as the remarks may end up in a log. The file itself has it whole."""
    masked = MaskedServer(server, config.masks)
    if masked.launch:
        return say(_("Runs on your computer: {line}", line=" ".join(word.text for word in masked.launch.words)))
    return say(_("Connects to {url}", url=masked.url) if masked.url else _("The entry does not say."))
