"""Tells whether a fault in the config stands in a value that could produce an error."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise

from mcpconf.base.patterns import regex
from mcpconf.diagnosis.cause import Subject
from mcpconf.diagnosis.verdicts import Verdict
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Node

_OF_A_KEY = regex(r"key|token|secret|auth|pass|credential|bearer|\bpat\b|_pat\b|user|login", re.IGNORECASE)
_PATH_IN_LOG = regex(r"""['"`][^'"`]{1,300}['"`]|(?:^|\s)(?:[A-Za-z]:|~)?[/\\]\w""")
_WORD = regex(r"[^\W_]{3,}")


def could_produce(finding: Finding, subject: Subject | None, verdict: Verdict) -> bool:
    """Tell whether the finding is in a value of this kind, and in the one that the log names, if it names one."""
    server, node = finding.server, finding.node
    return subject is None or server is None or node.text is None or _TESTS[subject](server, node, verdict)


def _is_address(server: Server, node: Node, verdict: Verdict) -> bool:
    if host := verdict.names.get("host"):
        return host.lower() in str(node.value).lower()
    relayed = server.launch and server.launch.relayed_url
    return node is server.roles.get("url") or bool(relayed and relayed.node is node)


def _is_credential(server: Server, node: Node, verdict: Verdict) -> bool:
    words = server.launch.words if server.launch else ()
    lead = next((before.text for before, word in pairwise(words) if word.node is node and before.text[:1] == "-"), "")
    is_named = _OF_A_KEY.search(f"{lead} {node.label.value} {node.value}".replace("/Users/", "/"))
    return server.string_roles.get(node) in ("headers", "bearer_token") or bool(is_named)


def _is_program(server: Server, node: Node, verdict: Verdict) -> bool:
    launch = server.launch
    is_command = launch is not None and node in (launch.words[0].node, launch.inner[0].node)
    return is_command or node is server.roles.get("cwd") or node.label.value == "PATH"


def _is_package(server: Server, node: Node, verdict: Verdict) -> bool:
    launch = server.launch
    return (
        launch is not None
        and server.string_roles.get(node) == "args"
        and all(word.node is not node for word in launch.arguments)
    )


def _is_argument(server: Server, node: Node, verdict: Verdict) -> bool:
    return server.string_roles.get(node) in ("command", "args")


def _is_path(server: Server, node: Node, verdict: Verdict) -> bool:
    if _PATH_IN_LOG.search(verdict.line.text):
        words = _WORD.findall(str(node.value))
        return not words or words[-1].lower() in verdict.line.text.lower()
    return server.string_roles.get(node) in ("command", "args", "cwd") or bool(re.search(r"[/\\]", str(node.value)))


def _is_variable(server: Server, node: Node, verdict: Verdict) -> bool:
    name = verdict.names.get("variable")
    return name is None or name in f"{node.label.value} {node.value}"


_TESTS: dict[Subject, Callable[[Server, Node, Verdict], bool]] = {
    "address": _is_address,
    "credential": _is_credential,
    "program": _is_program,
    "package": _is_package,
    "argument": _is_argument,
    "path": _is_path,
    "variable": _is_variable,
}
