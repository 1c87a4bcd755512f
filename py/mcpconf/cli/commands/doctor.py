"""`mcpconf doctor`."""

from __future__ import annotations

import json
import os
from argparse import Namespace
from pathlib import PurePath

from mcpconf.analysis import Settings
from mcpconf.base.messages import Translator, _
from mcpconf.base.records import replace
from mcpconf.cli.commands.check import declare_judging, exit_code
from mcpconf.cli.console import FAILED, print_utf8, tell
from mcpconf.cli.doctor_report import bug_report
from mcpconf.cli.doctor_text import InventoryText
from mcpconf.cli.machine import this_machine
from mcpconf.cli.options import Options
from mcpconf.cli.projects import Projects
from mcpconf.cli.sarif import sarif_log
from mcpconf.doctor.checkup import Checkup
from mcpconf.doctor.inventory import inventory
from mcpconf.report.redaction import NOTICE


def declare(options: Options) -> None:
    options.add(
        "folder", nargs="?", default=os.curdir, metavar="FOLDER", help=_("the project (default: the working folder)")
    )
    options.formats("json", "sarif")
    declare_judging(options)
    options.add("--verbose", action="store_true", help=_("also show the notes, and every file that was read"))
    options.add("--bug-report", action="store_true", help=_("print a masked copy in Markdown, for a ticket"))


def run(options: Namespace, say: Translator) -> int:
    machine, projects = this_machine(options.folder), Projects()

    def settings_for(path: PurePath, given: Settings) -> Settings:
        return projects.settings(machine.disk.locate(str(path)), replace(given, ignore=options.ignore))

    checkup = Checkup(machine, options.lang, settings_for)
    found = inventory(checkup, say)
    if options.bug_report:
        print_utf8(bug_report(checkup, found, say))
        tell(say(NOTICE))
    elif options.format == "text":
        print(*InventoryText(found, machine, say, verbose=options.verbose).lines(), sep="\n")
    elif options.format == "json":
        print(json.dumps(found, indent=2))
    else:
        problems = [(file["path"], file["message"]) for file in found["unreadable"]]
        print(json.dumps(sarif_log(found["files"], problems, say, found["notices"]), indent=2))
    return FAILED if found["unreadable"] else exit_code((file.analysis for file in checkup.files), options)
