"""`mcpconf explain` explains a rule, or lists them all."""

from __future__ import annotations

import json
import textwrap
from argparse import Namespace

from mcpconf.base.messages import Translator, _
from mcpconf.base.printable import without_controls
from mcpconf.cli.console import PASSED, paint
from mcpconf.cli.options import Options, rule_id
from mcpconf.report.explanation import explanation
from mcpconf.rules import all_rules


def declare(options: Options) -> None:
    options.add("rule", nargs="?", type=rule_id, metavar="RULE", help=_("a rule's id"))
    options.formats("json")


def run(options: Namespace, say: Translator) -> int:
    rules = [all_rules()[options.rule]] if options.rule else all_rules().values()
    if options.format == "json":
        print(json.dumps([explanation(rule, say) for rule in rules], indent=2))
    elif options.rule is None:
        width = max(map(len, all_rules()))
        for rule in sorted(rules, key=lambda rule: rule.id):
            print(f"{paint(rule.id.ljust(width), 'bold')}  {say(rule.summary)}")
    else:
        found = explanation(all_rules()[options.rule], say)
        print(f"{paint(found['id'], 'bold')}: {found['summary']}\n\n{textwrap.fill(found['reason'], 80)}")
        headings = (_("Bad ({setting}):", setting=found["setting"]), _("Good:"))
        for heading, example, colour in zip(headings, (found["bad"], found["good"]), ("red", "green"), strict=True):
            print(f"\n{paint(say(heading), colour)}\n{textwrap.indent(without_controls(example).rstrip(), '    ')}")
    return PASSED
