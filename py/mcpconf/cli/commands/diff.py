"""`mcpconf diff` says what changed between two configs or folders."""

from __future__ import annotations

import json
import os
import re
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from mcpconf.analysis import Analysis, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.printable import printable
from mcpconf.base.records import replace
from mcpconf.base.rule import SEVERITY_NAMES
from mcpconf.cli.commands.check import declare_judging
from mcpconf.cli.console import FAULTY, PASSED, UnusableFileError, paint, print_utf8
from mcpconf.cli.files import STANDARD_INPUT, expanded, read_text
from mcpconf.cli.folders import config_paths
from mcpconf.cli.options import Options, UsageError
from mcpconf.cli.projects import Projects
from mcpconf.cli.terminal import severity_label
from mcpconf.report.comparison import Comparison, compare_configs

Compared = dict[str, Comparison]


def declare(options: Options) -> None:
    options.add("old", metavar="OLD", help=_("a config file or a folder, as it was"))
    options.add("new", metavar="NEW", help=_("the same as it is now, or another app's file"))
    options.setting()
    options.client("--new-client", _("the app of NEW, if it is not that of OLD"))
    options.formats("json", "markdown")
    declare_judging(options)


def run(options: Namespace, say: Translator) -> int:
    old, new = (Path(expanded(path)).is_dir() for path in (options.old, options.new))
    if options.old == options.new == STANDARD_INPUT:
        raise UsageError(_("only one of the two can come from standard input"))
    if old != new:
        # This names the one that is missing, if that is why.
        read_text(options.new if old else options.old)
        raise UsageError(_("compare two files, or two folders"))
    compared: Compared = {}
    for path, before, after in _folders(options) if old else [_files(options)]:
        try:
            comparison = compare_configs(before, after, options.lang)
        except RefusedError as refusal:
            raise UnusableFileError(path, _("{key}", key=str(refusal))) from None
        if comparison.changes or comparison.findings:
            compared[path] = comparison
    if options.format == "json":
        print(json.dumps([{"path": path, **one.to_dict()} for path, one in compared.items()], indent=2))
    elif options.format == "markdown":
        print_utf8("\n".join([*_markdown(compared, say), ""]))
    else:
        print(*_text(compared, say), sep="\n")
    failing = ("error", "warning") if options.strict else ("error",)
    has_faults = any(finding["severity"] in failing for one in compared.values() for finding in one.findings)
    return FAULTY if has_faults or any(one.widens for one in compared.values()) else PASSED


def _files(options: Namespace) -> tuple[str, Analysis, Analysis]:
    projects = Projects()
    old = analyse(read_text(options.old), projects.for_command(options.old, options))
    settings = projects.for_command(options.new, options)
    new = analyse(read_text(options.new), replace(settings, client=options.new_client or settings.client))
    if options.new_client:
        return options.new, old, new
    return options.new, _as_copy_of(new, old), _as_copy_of(old, new)


def _as_copy_of(other: Analysis, one: Analysis) -> Analysis:
    """Read a file whose name tells no app, such as `old.json` or a pipe, as the other is read, if it fits that."""
    if one.settings.client is None and one.config.how == "filename":
        return one
    copy = analyse(one.config.source.text, other.settings)
    return copy if copy.config.has_right_format and all(server.is_read for server in copy.servers) else one


def _folders(options: Namespace) -> Iterator[tuple[str, Analysis, Analysis]]:
    """Both sides are read by the old folder's mcpconf.toml, so that a change cannot hide itself."""
    projects, folders = Projects(), [expanded(path) for path in (options.old, options.new)]
    old_paths, new_paths = ({os.path.relpath(path, folder) for path in config_paths(folder)} for folder in folders)
    for path in sorted(old_paths | new_paths):
        old_path, new_path = (str(Path(folder, path)) for folder in folders)
        if not projects.excludes(old_path, folders[0]):
            settings = projects.for_command(old_path, options)
            before = analyse(read_text(old_path) if path in old_paths else "", settings)
            after = analyse(read_text(new_path) if path in new_paths else "", settings)
            # A settings file with no server may still approve or deny the tools of one.
            if any(
                not side.config.is_unrelated or "mcp" in side.config.source.text.lower()
                for side in (before, after)
                if side.config.source.text
            ):
                yield path.replace(os.sep, "/"), before, after


def _verdict(compared: Compared) -> Message:
    changes = [change for one in compared.values() for change in one.changes]
    if count := sum(change["widens"] for change in changes):
        return n_("{count} change may let a server do more.", "{count} changes may let a server do more.", count)
    if changes:
        return n_(
            "{count} change, which lets no server do more.",
            "{count} changes, which let no server do more.",
            len(changes),
        )
    return _("There is no difference in what the servers run, reach or may do.")


def _text(compared: Compared, say: Translator) -> Iterator[str]:
    labels = {True: say(_("widens")), False: say(_("does not widen"))}
    for path, one in compared.items():
        yield paint(printable(path), "bold")
        for change in one.changes:
            label = paint(
                labels[change["widens"]].ljust(max(map(len, labels.values()))), "red" if change["widens"] else "faint"
            )
            server = f"{printable(change['server'])}: " if change["server"] is not None else ""
            yield f"  {label}  {server}{change['message']}"
        if one.findings:
            yield f"  {say(_('New findings:'))}"
        for finding in one.findings:
            level = severity_label(finding["severity"], say)
            rule = paint(f"[{finding['rule']}]", "faint")
            yield f"    {finding['line']}:{finding['column']}: {level}: {finding['message']} {rule}"
        yield ""
    yield paint(say(_verdict(compared)), "bold")


def _markdown(compared: Compared, say: Translator) -> Iterator[str]:
    yield f"**{say(_verdict(compared))}**"
    for path, one in compared.items():
        yield from ("", f"### {_code(path)}")
        if one.changes:
            yield from ("", f"| {say(_('Server'))} | {say(_('Widens'))} | {say(_('Change'))} |", "|---|---|---|")
        for change in one.changes:
            widens = f"**{say(_('yes'))}**" if change["widens"] else say(_("no"))
            yield f"| {_code(change['server'] or '')} | {widens} | {_code(change['message'])} |"
        if one.findings:
            yield from ("", say(_("New findings:")), "")
        for finding in one.findings:
            place = say(_("Line {line}", line=finding["line"]))
            level = say(SEVERITY_NAMES[finding["severity"]])
            yield f"- {place}, {level}: {_code(finding['message'])} ({finding['rule']})"


def _code(text: str) -> str:
    """Write a stranger's text as a code span, in which it can be no link, image, mention or table cell."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    shown = printable(text).replace("|", "\\|")
    return "" if not text else f"{fence} {shown} {fence}" if "`" in text else f"`{shown}`"
