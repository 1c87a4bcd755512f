"""`mcpconf add`. The config goes to standard output, and remarks to standard error."""

from __future__ import annotations

import argparse
import os
from argparse import Namespace
from collections.abc import Iterator

from mcpconf.base.messages import Message, Translator, _
from mcpconf.base.printable import shortened
from mcpconf.base.rule import SEVERITY_NAMES
from mcpconf.cli.console import FAULTY, PASSED, complain, print_config, tell
from mcpconf.cli.diffs import print_diff
from mcpconf.cli.files import STANDARD_INPUT, expanded, read_if_present, read_snippet_argument, read_text
from mcpconf.cli.losses import loss_lines
from mcpconf.cli.options import DESTINATIONS, Options, UsageError
from mcpconf.cli.projects import analyse_as
from mcpconf.cli.writer import FileChange, save_files
from mcpconf.edits.add import Addition, AddRefusedError, Wishes
from mcpconf.edits.fix import REAL_VALUES
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.report.masked import MaskedServer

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
    options.add(
        "--into",
        action="append",
        default=[],
        metavar="FILE",
        help=_("your config file, which need not exist yet; may be repeated"),
    )
    options.one_of(DESTINATIONS)
    options.add("--replace", action="store_true", help=_("replace a server of the same name"))


def _assignment(word: str) -> tuple[str, str]:
    name, equals, value = word.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("NAME=VALUE")
    return name, value


def run(options: Namespace, say: Translator) -> int:
    if options.snippet == STANDARD_INPUT and STANDARD_INPUT in options.into:
        raise UsageError(_("only one of the two can come from standard input"))
    snippet = read_snippet_argument(options.snippet)
    choice = None if options.choice is None else options.choice - 1
    return add_into(snippet, Wishes(options.name, dict(options.set), options.replace, choice=choice), options, say)


def add_into(snippet: str, request: Wishes, options: Namespace, say: Translator) -> int:
    """Add the snippet to each file of `--into`, or to none if one of them refuses it."""
    paths = list({os.path.realpath(expanded(path)): path for path in options.into}.values()) or [STANDARD_INPUT]
    if options.write and STANDARD_INPUT in paths:
        raise UsageError(_("--write needs a file, not standard input"))
    if len(paths) > 1 and not (options.diff or options.write):
        raise UsageError(_("more than one --into needs --diff or --write"))
    additions, changes = [], []
    for path in paths:
        text = None if not options.into else read_text(path) if path == STANDARD_INPUT else read_if_present(path)
        before = analyse_as(path, text or "", options)
        if request.own and before.config.overruled:
            owner, picked = before.config.client.title, before.config.overruled.title
            complain(say(_("The file belongs to {owner}, not to {client}.", owner=owner, client=picked)), path)
            return FAULTY
        try:
            additions.append(Addition(snippet, before, request, options.lang))
        except AddRefusedError as refusal:
            hint = _HINTS.get(refusal.about)
            is_of_the_file = options.into and (refusal.about == "file" or len(paths) > 1)
            complain(f"{refusal} {say(hint)}" if hint else str(refusal), path if is_of_the_file else None)
            return FAULTY
        changes.append(FileChange(path, text, additions[-1].result.text))
    for path, addition in zip(paths, additions, strict=True):
        if options.diff:
            print_diff(path, addition.before, addition.after)
        elif not options.write:
            print_config(addition.result.text)
        for line in _remarks(addition, say):
            tell(line)
    if options.write:
        written = {one.change.path for one in save_files(changes, say)}
        restarts = (
            one.after.config.client.restart for path, one in zip(paths, additions, strict=True) if path in written
        )
        for line in dict.fromkeys(map(say, restarts)) or [say(_("Nothing was changed."))]:
            tell(line)
    elif not options.diff:
        tell(say(REAL_VALUES))
    return PASSED


def _remarks(addition: Addition, say: Translator) -> Iterator[str]:
    config, result = addition.after.config, addition.result
    for server in addition.servers:
        names: dict[str, str | Message] = {
            "name": shortened(config.masks.shown(server.name)),
            "client": config.client.title,
        }
        if addition.after is addition.before:
            yield say(_('{client} has "{name}" already, just as it would be written.', **names))
        elif server.name.value in result.replaced:
            yield say(_('Replaces "{name}" for {client}.', **names))
        else:
            yield say(_('Adds "{name}" for {client}.', **names))
        yield f"  {_origin(server, config, say)}"
    yield from loss_lines(result.losses, say)
    yield from (
        f"{say(SEVERITY_NAMES['warning'])}: {message}"
        for message in result.warnings
        if not any(loss["message"].startswith(message) for loss in result.losses)
    )
    if result.choices:
        yield say(_("The snippet offers these. Pick one with --choice N:"))
        yield from (f"  {number}. {label}" for number, label in enumerate(result.choices, 1))
    if result.needs:
        yield say(_("Still to fill in, by hand or with --set NAME=VALUE:"))
    for need in result.needs:
        about = need["description"] or " | ".join(need["choices"]) or need["example"]
        spare = f" {say(_('(--set {name}= leaves it out)', name=need['name']))}" if need["spare"] else ""
        yield f"  - {need['name']}" + (f": {about}" if about else "") + spare
    yield from result.steps


def _origin(server: Server, config: Config, say: Translator) -> str:
    """Masked, as the remarks may end up in a log. The file itself has it whole."""
    masked = MaskedServer(server, config.masks)
    if masked.launch:
        return say(_("Runs on your computer: {line}", line=" ".join(word.text for word in masked.launch.words)))
    return say(_("Connects to {url}", url=masked.url) if masked.url else _("The entry does not say."))
