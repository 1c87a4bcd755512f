"""`mcpconf snippets`. The section goes to standard output or into a README, and remarks to standard error."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator

from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.base.rule import SEVERITY_NAMES
from mcpconf.cli.console import FAULTY, PASSED, complain, print_config, tell
from mcpconf.cli.files import STANDARD_INPUT, read_snippet_argument, read_text
from mcpconf.cli.losses import loss_lines
from mcpconf.cli.options import Options, UsageError
from mcpconf.cli.writer import FileChange, save_files
from mcpconf.install_docs import InstallSection, install_section
from mcpconf.install_docs.markers import renewed


def declare(options: Options) -> None:
    options.add("snippet", metavar="FILE", help=_("one server, in any form that add reads, or - for standard input"))
    options.client(
        "--client",
        _("only these apps, in this order (default: those that the section has, or else the main ones)"),
        nargs="+",
        action="extend",
    )
    options.add("--all-clients", action="store_true", help=_("every app that mcpconf knows"))
    options.add("--page", metavar="URL", help=_("also link to this copy of the page, for every app"))
    options.add("--check", metavar="README", help=_("fail if this file's marked section is stale or missing"))
    options.add("--write", metavar="README", nargs="?", const="", help=_("renew this file's marked section"))
    options.add(
        "--choice", type=int, metavar="N", help=_("which of the snippet's packages, addresses or lines to take")
    )
    options.add("--name", help=_("the server's name in the snippets"))
    options.add("--public", action="store_true", help=_("print the values that only look like secrets"))


def run(options: Namespace, say: Translator) -> int:
    if options.client and options.all_clients:
        raise UsageError(_("--client and --all-clients exclude each other"))
    readme = _readme(options)
    before = "" if readme is None else read_text(readme)
    try:
        section = install_section(
            read_snippet_argument(options.snippet),
            clients=options.client or (),
            all_clients=options.all_clients,
            readme=before,
            page=options.page,
            name=options.name,
            choice=None if options.choice is None else options.choice - 1,
            is_public=options.public,
            lang=options.lang,
        )
    except RefusedError as refusal:
        complain(str(refusal))
        return FAULTY
    if readme is None:
        print_config(section.text)
    for line in _remarks(section, options, say):
        tell(line)
    return PASSED if readme is None else _compare(readme, before, section, options, say)


def _readme(options: Namespace) -> str | None:
    if options.check is None and options.write is None:
        return None
    named = {path for path in (options.check, options.write) if path}
    if len(named) != 1 or STANDARD_INPUT in named:
        raise UsageError(_("--check and --write need one file, as in --write README.md"))
    return str(named.pop())


def _compare(path: str, before: str, section: InstallSection, options: Namespace, say: Translator) -> int:
    try:
        after = renewed(before, section.text, section.name, options.lang)
    except RefusedError as refusal:
        complain(str(refusal), path)
        return FAULTY
    if after == before:
        tell(say(_("{path} is up to date.", path=path)))
    elif options.write is None:
        complain(say(_("Its install section is stale. Run the same command with --write.")), path)
        return FAULTY
    else:
        save_files([FileChange(path, before, after)], say)
    return PASSED


def _remarks(section: InstallSection, options: Namespace, say: Translator) -> Iterator[str]:
    yield from loss_lines(section.losses, say)
    yield from (f"{say(SEVERITY_NAMES['warning'])}: {warning}" for warning in section.warnings)
    if section.choices and options.choice is None:
        yield say(_("The snippet offers these. Pick one with --choice N:"))
        yield from (f"  {number}. {label}" for number, label in enumerate(section.choices, 1))
