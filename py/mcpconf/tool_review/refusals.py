"""Finds the names, counts and schemas that the user's app will refuse. With no app, it names each that would."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.clients import get_client
from mcpconf.clients.model import Client
from mcpconf.tool_review.apps import APPS, App, Refusal
from mcpconf.tool_review.findings import ToolFinding, named
from mcpconf.tool_review.schemas import FEATURES, features
from mcpconf.tool_review.tools import Tool

_PLAIN_NAME = regex(r"[a-zA-Z0-9_-]+")
_LEGAL_NAME = regex(r"[a-zA-Z0-9_.-]{1,128}")
_ASK_AUTHOR = _("Only the server's author can mend that. Look for a newer version, or tell them.")
_Case = tuple[str, Sequence[Tool], Message, Refusal, Message]


def refusals(tools: Sequence[Tool], offered: int, client: Client, server: str) -> Iterator[ToolFinding]:
    """Say what the app will refuse of the tools. `offered` is how many of the tools the config lets through."""
    yield from _against_the_specification(tools)
    found = [(tool, features(tool)) for tool in tools]
    having = {feature: [tool for tool, own in found if feature in own] for feature in FEATURES}
    for client_id in APPS if client.is_generic else APPS.keys() & {client.id}:
        app = APPS[client_id]
        cases: list[_Case] = [
            ("tool-schema-refused", having[feature], FEATURES[feature], refusal, _ASK_AUTHOR)
            for feature, refusal in app.schemas.items()
            if having[feature]
        ]
        for rule, which, fault, refusal, advice in (*cases, *_of_names(app, tools, server), *_of_count(app, offered)):
            if client.is_generic and not refusal.is_loss:
                continue
            outcome = refusal.outcome._replace(params={"app": get_client(client_id).name})
            if which:
                fault = _("{fault}, in {tools}", fault=fault, tools=named(which))
            message = _("{fault}. {outcome}", fault=fault, outcome=outcome)
            is_warning = refusal.is_loss and not client.is_generic
            yield ToolFinding(
                rule, "warning" if is_warning else "note", "connection", which, message, advice, refusal.evidence
            )
    if having["root-not-object"] and "root-not-object" not in APPS.get(client.id, App()).schemas:
        message = _(
            "{fault}, in {tools}. The specification requires it, and many apps then refuse the whole list.",
            fault=FEATURES["root-not-object"],
            tools=named(having["root-not-object"]),
        )
        yield ToolFinding(
            "tool-schema-refused", "warning", "connection", having["root-not-object"], message, _ASK_AUTHOR
        )


def _against_the_specification(tools: Sequence[Tool]) -> Iterator[ToolFinding]:
    evidence = _("From the MCP specification of {date}.", date="2026-07-28")
    counts = Counter(tool.name for tool in tools)
    if repeated := list({tool.name: tool for tool in tools if counts[tool.name] > 1}.values()):
        message = _(
            "Several tools have the same name, so the app cannot tell them apart: {tools}.", tools=named(repeated)
        )
        advice = _("If you pasted the lists of several servers, review one at a time.")
        yield ToolFinding("tool-name-repeated", "warning", "connection", repeated, message, advice, evidence)
    if odd := [tool for tool in tools if not _LEGAL_NAME.fullmatch(tool.name)]:
        message = _("A tool's name should be 1 to 128 letters, digits, _, . and -, unlike {tools}.", tools=named(odd))
        yield ToolFinding("tool-name-refused", "note", "connection", odd, message, _ASK_AUTHOR, evidence)


def _of_names(app: App, tools: Sequence[Tool], server: str) -> Iterator[_Case]:
    if app.odd_names and (odd := [tool for tool in tools if not _PLAIN_NAME.fullmatch(tool.name)]):
        fault = _("The name has other characters than letters, digits, _ and -")
        yield "tool-name-refused", odd, fault, app.odd_names, _ASK_AUTHOR
    if app.names is None:
        return
    form, longest, refusal = app.names
    if long := [tool for tool in tools if len(form.format(server=server, tool=tool.name)) > longest]:
        fault = _("The name that the model sees is over {longest} characters", longest=longest)
        would_fit = all(len(form.format(server="s", tool=tool.name)) <= longest for tool in long)
        advice = _("Give the server a shorter name in your config.") if would_fit else _ASK_AUTHOR
        yield "tool-name-refused", long, fault, refusal, advice


def _of_count(app: App, offered: int) -> Iterator[_Case]:
    if app.most_tools and offered > app.most_tools[0]:
        fault = _("The server offers {count} tools, which is over {most}", count=offered, most=app.most_tools[0])
        advice = _("Keep only the tools that you need. Those of the app and of your other servers count too.")
        yield "too-many-tools", (), fault, app.most_tools[1], advice
