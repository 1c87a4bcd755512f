"""The pages of the manual that are made from the code."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

import mcpconf
from mcpconf.base.messages import Translator
from mcpconf.base.printable import without_controls
from mcpconf.base.rule import Rule
from mcpconf.clients import get_client, named_clients
from mcpconf.clients.file_names import hook_pattern
from mcpconf.clients.model import Client
from mcpconf.report.examples import example_text
from mcpconf.report.explanation import client_facts, explanation
from mcpconf.report.redaction import fenced
from mcpconf.rules import all_rules
from mcpconf_build import ROOT
from mcpconf_build.error_reference import errors

_NOTICE = "<!-- Written by `python3 build.py docs`. Change the code, not this page. -->"
_HOOKS = ROOT / ".pre-commit-hooks.yaml"
_COSTS = {"entry": "that server", "file": "every server", "unknown": "not known"}
_say = Translator("en")


def _escaped(prose: str) -> str:
    return re.sub(r"[\\`*_<|$~\[]", r"\\\g<0>", prose)


def _table(*rows: Iterable[str]) -> str:
    heading, *body = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join([heading, "|---" * (heading.count("|") - 1) + "|", *body])


def _output(rule: Rule) -> str:
    report = mcpconf.check(example_text(rule, rule.bad), client=rule.client, os=rule.os, filename=rule.bad_filename)
    found = next(finding for finding in report.findings if finding["rule"] == rule.id)
    place = "{line}:{column}-{end_line}:{end_column}".format_map(found)
    fix = [f"Fix{'' if found['fix']['safe'] else ' (needs review)'}: {found['fix']['title']}"] if found["fix"] else []
    return "\n".join([f"{place} {found['severity']}: {found['message']}", found["help"], *fix])


def _rule(rule: Rule) -> str:
    found, syntax = explanation(rule, _say), get_client(rule.client or "generic").files[0].syntax
    bad, good = (
        fenced(without_controls(found[example]), "text" if rule.command else syntax) for example in ("bad", "good")
    )
    reason = _escaped(found["reason"])
    parts = (
        f"## {rule.id}",
        reason,
        f"Bad, for {found['setting']}:",
        bad,
        *([] if rule.command else [fenced(_output(rule), "text")]),
        "Good:",
        good,
    )
    return "\n\n".join(parts)


def _rules() -> list[str]:
    rules = sorted(all_rules().values(), key=lambda rule: rule.id)
    rows = (
        (f"[{rule.id}](#{rule.id})", _escaped(_say(rule.summary)), rule.question, "yes" if rule.fixable else "")
        for rule in rules
    )
    return [
        "# Rules",
        "Severity depends on the client. An **error** means that it rejects the file or drops the server, and always\n"
        "counts under structure. A **warning** loads, but will not start, does not do what was meant, or exposes\n"
        "something. A **note** is common in working configs. `mcpconf explain RULE` prints any section below.",
        _table(("Rule", "Finds", "Question", "Fix"), *rows),
        *map(_rule, rules),
    ]


def _client_row(client: Client) -> tuple[str, ...]:
    facts, file = client_facts(client, None, _say), client.files[0]
    basis = (facts["evidence_label"], client.version or "", client.checked)
    return (client.name, f"`{client.id}`", f"`{file.root_name}`", _COSTS[file.dialect.bad_entry_costs], *basis)


def _client(client: Client) -> str:
    files = [f"- {_escaped(path)}" for path in client_facts(client, None, _say)["locations"]]
    sources = ", ".join(f"<{source}>" for source in client.sources)
    return "\n".join([f"## {client.name}", "", *files, "", f"Sources: {sources}"])


def _clients() -> list[str]:
    heading = ("Client", "Id", "Root key", "One bad entry costs", "Evidence", "Version", "Checked")
    return [
        "# Clients",
        "`generic` is the common `mcpServers` format. It is used unless a file name or a root key identifies a\n"
        "client, and its severity stands wherever a client's behaviour is unknown. A second-hand fact never makes\n"
        "an error. The observed clients were run on Linux; nothing was run on Windows or macOS.",
        _table(heading, *map(_client_row, named_clients())),
        *map(_client, named_clients()),
    ]


def pages() -> dict[Path, str]:
    parts = {"rules.md": _rules(), "clients.md": _clients(), "errors.md": errors(_table, _escaped)}
    return {ROOT / "docs" / name: "\n\n".join([_NOTICE, *blocks]) + "\n" for name, blocks in parts.items()}


def _hooks() -> str:
    """The first hook's `files` pattern comes from the clients' data."""
    pattern = textwrap.indent(hook_pattern(), "    ")
    return re.sub(r"(?<=  files: \|-\n)(?:    .*\n)+", lambda _old: pattern + "\n", _HOOKS.read_text("utf-8"), count=1)


def write() -> None:
    _HOOKS.write_text(_hooks(), "utf-8", newline="\n")
    for path, text in pages().items():
        path.write_text(text, "utf-8", newline="\n")
