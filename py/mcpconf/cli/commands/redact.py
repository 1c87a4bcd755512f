"""`mcpconf redact` prints a copy for sharing."""

from __future__ import annotations

from argparse import Namespace

from mcpconf.base.messages import Translator, _
from mcpconf.cli.console import PASSED, print_config, tell
from mcpconf.cli.options import FILE, Options
from mcpconf.cli.projects import analyse_file
from mcpconf.report.redaction import NOTICE, bug_report, redact_text


def declare(options: Options) -> None:
    options.add("path", metavar="FILE", help=FILE)
    options.setting()
    options.add("--bug-report", action="store_true", help=_("print Markdown, with the client and the findings"))


def run(options: Namespace, say: Translator) -> int:
    analysis = analyse_file(options.path, options)
    print_config(
        bug_report(analysis, options.lang) if options.bug_report else redact_text(analysis.config.source, say).text
    )
    tell(say(NOTICE))
    return PASSED
