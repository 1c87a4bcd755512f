"""`mcpconf diagnose`. With a repair, the config goes to standard output, and remarks to standard error."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from mcpconf.analysis import Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.base.printable import printable
from mcpconf.cli.console import FAILED, FAULTY, PASSED, complain, paint, print_config, tell
from mcpconf.cli.diffs import print_diff
from mcpconf.cli.files import STANDARD_INPUT, read_output, read_text
from mcpconf.cli.options import DESTINATIONS, Options, UsageError
from mcpconf.cli.writer import FileChange, save_files
from mcpconf.diagnosis import CauseRecord, Diagnosis, apply_cure
from mcpconf.edits.fix import REAL_VALUES


def declare(options: Options) -> None:
    options.add("log", metavar="LOG", help=_("a file with a log, an error or a test's output, or - for standard input"))
    options.add("--config", metavar="FILE", help=_("the app's config, to find the entry and offer a repair"))
    options.add("--server", metavar="NAME", help=_("the server that was tested, if the text does not name it"))
    options.setting()
    options.formats("json")
    options.one_of({"--fix": _("print the config with the repair made"), **DESTINATIONS})
    options.add("--answer", metavar="VALUE", help=_("the value that the repair asks for, or - for standard input"))
    options.add("--cause", type=int, metavar="N", help=_("the cause to repair (default: the first with a repair)"))


def run(options: Namespace, say: Translator) -> int:
    repairs = options.fix or options.diff or options.write or options.answer is not None or options.cause is not None
    if repairs and options.config is None:
        raise UsageError(_("a repair needs --config"))
    if repairs and options.format == "json":
        raise UsageError(_("a repair cannot be printed with --format json"))
    if options.write and options.config == STANDARD_INPUT:
        raise UsageError(_("--write needs a file, not standard input"))
    if [options.log, options.config, options.answer].count(STANDARD_INPUT) > 1:
        raise UsageError(_("only one text can come from standard input"))
    log = read_output(options.log)
    config = None if options.config is None else read_text(options.config)
    filename = None if options.config in (None, STANDARD_INPUT) else str(Path(options.config).absolute())
    settings = Settings(options.client, options.os, filename)
    try:
        diagnosis = Diagnosis(log, config, settings, options.lang, server=options.server)
    except RefusedError as refusal:
        complain(str(refusal), options.log)
        return FAILED
    if repairs:
        return _repair(diagnosis, options, say)
    if options.format == "json":
        print(json.dumps(diagnosis.to_dict(), indent=2))
    else:
        print("\n".join(_lines(diagnosis, options, say)))
    return PASSED if diagnosis.healthy else FAULTY


def _lines(diagnosis: Diagnosis, options: Namespace, say: Translator) -> Iterator[str]:
    # Of a lone server that failed, its cause says all.
    if [state["connection"] for state in diagnosis.servers] not in ([], ["failed"]):
        for state in diagnosis.servers:
            server = f"{printable(state['name'])}: " if state["name"] else ""
            yield f"{printable(options.log)}:{state['line']}: {server}{state['message']}"
        yield ""
    for number, cause in enumerate(diagnosis.causes, 1):
        server = f"{printable(cause['server'])}: " if cause["server"] else ""
        message = paint(cause["message"], "bold", "green" if diagnosis.healthy else "red")
        label = paint(f"[{cause['cause']}]", "faint")
        yield f"{printable(options.log)}:{cause['line']}: {server}{message} {label}"
        yield from _offer(cause, number if len(diagnosis.causes) > 1 else None, options, say)
        for place, step in enumerate(cause["steps"], 1):
            yield f"  {place}. {printable(step['text'])}"
            if step["command"]:
                yield f"       {paint(step['command'], 'cyan')}"
        yield ""
    yield from (paint(notice, "faint") for notice in diagnosis.to_dict()["notices"])


def _offer(cause: CauseRecord, number: int | None, options: Namespace, say: Translator) -> Iterator[str]:
    if entry := cause["entry"]:
        yield "  " + say(
            _("In the config: {place}", place=f"{printable(options.config)}:{entry['line']}:{entry['column']}")
        )
    if cause["fix"]:
        flags = [*([f"--cause {number}"] if number else []), *(["--answer VALUE"] if cause["asks"] else []), "--diff"]
        offer = _(
            "Repair: {title}. Preview it with {flags}; --write in place of --diff makes it.",
            title=cause["fix"]["title"],
            flags=" ".join(flags),
        )
        yield f"  {say(offer)}"
    if cause["asks"]:
        yield f"  VALUE = {cause['asks']}"


def _repair(diagnosis: Diagnosis, options: Namespace, say: Translator) -> int:
    first = next((index for index, cause in enumerate(diagnosis.causes) if cause["fix"]), 0)
    answer = read_text(STANDARD_INPUT) if options.answer == STANDARD_INPUT else options.answer
    try:
        result = apply_cure(diagnosis, first if options.cause is None else options.cause - 1, answer)
    except RefusedError as refusal:
        complain(str(refusal), options.config)
        return FAULTY
    before = diagnosis.analysis
    assert before is not None
    after = analyse(result.text, before.settings)
    if options.write:
        save_files([FileChange(options.config, before.config.source.text, result.text)], say)
    if options.diff:
        print_diff(options.config, before, after)
    elif not options.write:
        print_config(result.text)
    for step in result.applied:
        tell(f"{options.config}:{step['line']}: " + ". ".join(filter(None, (step["title"], step["follow_up"]))))
    if options.write:
        tell(say(before.config.client.restart))
    elif not options.diff:
        tell(say(REAL_VALUES))
    return FAULTY if after.errors else PASSED
