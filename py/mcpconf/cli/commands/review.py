"""`mcpconf review`. With a change, the config goes to standard output, and remarks to standard error."""

from __future__ import annotations

import json
import shutil
import textwrap
from argparse import Namespace
from collections.abc import Iterator, Sequence

from mcpconf.analysis import Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _, n_
from mcpconf.cli.console import FAILED, FAULTY, PASSED, complain, paint, print_config, tell
from mcpconf.cli.diffs import print_diff
from mcpconf.cli.files import STANDARD_INPUT, read_output, read_text
from mcpconf.cli.options import DESTINATIONS, Options, UsageError
from mcpconf.cli.projects import Projects
from mcpconf.cli.terminal import severity_label
from mcpconf.cli.writer import FileChange, save_files
from mcpconf.edits.fix import REAL_VALUES
from mcpconf.tool_review import Review, ToolRecord, ToolReviewRecord

_COLOURS = {"runs": "red", "deletes": "red", "changes": "yellow", "unknown": "yellow", "reads": "cyan"}
# A longer group is a list of names, so that the review stays on about one screen.
_MOST_EXPLAINED = 6


def declare(options: Options) -> None:
    options.add("output", metavar="OUTPUT", help=_("a file with the server's tool list, or - for standard input"))
    options.add("--config", metavar="FILE", help=_("the app's config, to see which tools run without asking"))
    options.add("--server", metavar="NAME", help=_("the server's name, if the config or the log has several"))
    options.add("--against", metavar="OLD", help=_("an earlier tool list, to see what has changed"))
    options.setting()
    options.formats("json")
    options.add("--verbose", action="store_true", help=_("show each tool's description, and what its effect rests on"))
    options.add("--strict", action="store_true", help=_("exit with 1 on a warning, or on a change that widens"))
    options.add("--keep-reading", action="store_true", help=_("print the config with only the reading tools left"))
    options.add("--keep", action="append", metavar="TOOL", help=_("keep this tool; repeat it, or use commas, for more"))
    options.one_of(DESTINATIONS)


def run(options: Namespace, say: Translator) -> int:
    keeps = options.keep_reading or options.keep is not None
    _check_usage(options, keeps=keeps)
    output = read_output(options.output)
    against = None if options.against is None else read_output(options.against)
    if options.config is None:
        config, settings = None, Settings(options.client, options.os)
    else:
        config, settings = read_text(options.config), Projects().for_command(options.config, options)
    try:
        review = Review(output, config, settings, options.lang, server=options.server, against=against)
    except RefusedError as refusal:
        complain(str(refusal))
        return FAILED
    if keeps:
        return _keep(review, options, say)
    record = review.to_dict()
    print(json.dumps(record, indent=2) if options.format == "json" else "\n".join(_lines(record, options, say)))
    has_warning = any(finding["severity"] != "note" for finding in review.findings)
    widens = any(change["widens"] for change in review.changes or ())
    return FAULTY if options.strict and (has_warning or widens) else PASSED


def _check_usage(options: Namespace, *, keeps: bool) -> None:
    if (options.diff or options.write) and not keeps:
        raise UsageError(_("--diff and --write need --keep-reading or --keep"))
    if keeps and options.config is None:
        raise UsageError(_("--keep-reading and --keep need --config"))
    if keeps and options.format == "json":
        raise UsageError(_("a changed config cannot be printed with --format json"))
    if options.write and options.config == STANDARD_INPUT:
        raise UsageError(_("--write needs a file, not standard input"))
    if [options.output, options.config, options.against].count(STANDARD_INPUT) > 1:
        raise UsageError(_("only one text can come from standard input"))


def _wrapped(text: str, indent: int = 0) -> str:
    width, margin = max(min(shutil.get_terminal_size().columns, 120), 40), " " * indent
    return textwrap.fill(
        text, width, initial_indent=margin, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False
    )


def _lines(record: ToolReviewRecord, options: Namespace, say: Translator) -> Iterator[str]:
    yield paint(_wrapped(record["summary"]), "bold")
    yield ""
    for finding in record["findings"]:
        rule = paint(f"[{finding['rule']}]", "faint")
        yield f"{severity_label(finding['severity'], say)} {finding['message']} {rule}"
        yield from (_wrapped(text, 2) for text in (finding["evidence"], finding["help"]) if text)
        yield ""
    if record["changes"] is not None:
        heading = _("Since the earlier list") if record["changes"] else _("Nothing has changed since the earlier list.")
        yield paint(say(heading), "bold")
        yield from (_wrapped(change["message"], 2) for change in record["changes"])
        yield ""
    for group in record["groups"]:
        yield paint(f"{group['title']} ({group['count']})", "bold", _COLOURS[group["effect"]])
        tools = [tool for tool in record["tools"] if tool["effect"] == group["effect"]]
        yield from _group_lines(tools, say, is_verbose=options.verbose)
    if record["groups"]:
        yield ""
        yield _wrapped(record["cost"])
    if limit := record["limit"]:
        yield _wrapped(limit["message"])
        if limit["possible"] and any(tool["offered"] and tool["effect"] != "reads" for tool in record["tools"]):
            yield _wrapped(say(_("Preview that with --keep-reading --diff, or --keep TOOL --diff; --write makes it.")))
    yield from (paint(_wrapped(notice), "faint") for notice in record["notices"])


def _group_lines(tools: Sequence[ToolRecord], say: Translator, *, is_verbose: bool) -> Iterator[str]:
    labels = [_label(tool, say) for tool in tools]
    if not is_verbose and (len(tools) > _MOST_EXPLAINED or tools[0]["effect"] == "reads"):
        yield _wrapped(", ".join(labels), 2)
        return
    for label, tool in zip(labels, tools, strict=True):
        yield f"  {label}  {paint(tool['basis'], 'faint')}"
        if is_verbose and tool["description"]:
            yield _wrapped(tool["description"], 4)


def _label(tool: ToolRecord, say: Translator) -> str:
    if tool["unasked"]:
        return say(_("{tool} (without asking)", tool=tool["name"]))
    return tool["name"] if tool["offered"] else say(_("{tool} (turned off)", tool=tool["name"]))


def _keep(review: Review, options: Namespace, say: Translator) -> int:
    names = {name.strip() for given in options.keep or () for name in given.split(",")} - {""}
    if unknown := sorted(names - {tool["name"] for tool in review.tools}):
        missing = n_(
            "The list has no tool {names}.", "The list has no tools {names}.", len(unknown), names=", ".join(unknown)
        )
        complain(say(missing), options.output)
        return FAILED
    chosen = {
        index: tool
        for index, tool in enumerate(review.tools)
        if tool["name"] in names or (options.keep_reading and tool["effect"] == "reads")
    }
    try:
        result = review.keep(chosen)
    except RefusedError as refusal:
        complain(str(refusal), options.config)
        return FAULTY
    before = review.analysis
    assert before is not None
    is_changed = result.text != before.config.source.text
    if options.diff:
        print_diff(options.config, before, analyse(result.text, before.settings))
    elif not options.write:
        print_config(result.text)
        tell(say(REAL_VALUES))
    elif is_changed:
        save_files([FileChange(options.config, before.config.source.text, result.text)], say)
        tell(say(before.config.client.restart))
    tell(result.message if is_changed else say(_("The config already says that.")))
    if off := [tool["name"] for tool in chosen.values() if tool["name"] in names and not tool["offered"]]:
        tell(say(_("What the config already turns off stays off: {tools}.", tools=", ".join(off))))
    return PASSED
