"""A row for each server: its name, what it is, and its own answer to the three questions."""

from __future__ import annotations

from binascii import crc32
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, TypedDict

from mcpconf.analysis import Analysis, Outcome
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Message, Translator, _, n_
from mcpconf.base.printable import printable
from mcpconf.model.meaning import project_of
from mcpconf.model.servers import Server
from mcpconf.report.card.origin import description
from mcpconf.report.masked import MaskedServer
from mcpconf.rules.findings import Finding
from mcpconf.web.requests import FileRequest, analysis_of
from mcpconf.web.textarea import Selection, Textarea

# "passed" is a yes that is not green, since something else is wrong. "open" is no answer.
Tone = Literal["fails", "attention", "depends", "ok", "passed", "open"]
_NO_PART_IN_CONNECTION = (
    "name",
    "description",
    "enabled",
    "disabled",
    "approved_tools",
    "approve_all",
    "included_tools",
    "excluded_tools",
)


class Mark(TypedDict):
    tone: Tone
    label: str


class Row(Selection):
    # It stays the same while the server keeps its name and its place.
    id: str
    # It changes with what the entry runs or reaches, so that a test's result can be kept until then.
    entry: str
    line: int
    name: str
    project: str | None
    about: str
    is_off: bool
    marks: dict[str, Mark]


def row_ids(analysis: Analysis) -> dict[Server, str]:
    ids, seen = {}, Counter[str]()
    for server in analysis.servers:
        path = repr((*server.container, server.name.value))
        seen[path] += 1
        ids[server] = f"{path}{seen[path]}"
    return ids


def entry_id(server: Server) -> str:
    """A digest of all in the entry that bears on its connection: not its name, its switch or its limits on tools."""
    aside = [server.name, *(node for role, node in server.roles.items() if role in _NO_PART_IN_CONNECTION)]
    members = {key: node.data() for key, node in server.node.members.items() if node not in aside}
    return str(crc32(ascii(members).encode()))


def server_of(request: FileRequest, wanted: str) -> tuple[Analysis, Server]:
    """The server of the row that a request is about."""
    analysis = analysis_of(request)
    for server, row in row_ids(analysis).items():
        if row == wanted:
            return analysis, server
    raise RefusedError(Translator(request["lang"])(_("The file no longer has that server.")))


def rows(analysis: Analysis, say: Translator) -> list[Row]:
    config, findings = analysis.config, defaultdict[Server | None, list[Finding]](list)
    textarea = Textarea(config.source.text)
    for finding in analysis.findings:
        findings[finding.server].append(finding)

    def row(server: Server, row_id: str) -> Row:
        own, project = findings[server], project_of(config, server)
        marks = {
            "structure": _structure(analysis.loads(server), own, analysis.outcome),
            "connection": _connection(own),
            "trust": _trust(own),
        }
        return {
            **textarea.selection(server.name.start, server.name.end),
            "id": row_id,
            "entry": entry_id(server),
            "line": config.source.lines.position(server.name.start)[0],
            "name": printable(config.masks.shown(server.name)),
            "project": project and printable(project),
            "about": say(description(MaskedServer(server, config.masks))),
            "is_off": server.is_off,
            "marks": {question: {"tone": tone, "label": say(label)} for question, (tone, label) in marks.items()},
        }

    return [row(server, row_id) for server, row_id in row_ids(analysis).items()]


def _structure(loads: bool | None, findings: Sequence[Finding], outcome: Outcome) -> tuple[Tone, Message]:
    if not loads:
        return ("attention", _("May not load")) if loads is None else ("fails", _("Does not load"))
    if any(finding.question == "structure" and finding.stands_in_the_way for finding in findings):
        return "attention", _("Loads, with a problem")
    if outcome == "depends":
        return "depends", _("Depends on the app")
    return "ok" if outcome == "ok" else "passed", _("Loads")


def _connection(findings: Sequence[Finding]) -> tuple[Tone, Message]:
    if any(finding.question == "connection" and finding.stands_in_the_way for finding in findings):
        return "attention", _("Likely to fail")
    return "open", _("Not tested")


def _trust(findings: Sequence[Finding]) -> tuple[Tone, Message]:
    if count := sum(map(is_concern, findings)):
        return "attention", n_("{count} thing to review", "{count} things to review", count)
    return "open", _("Not judged")


def is_concern(finding: Finding) -> bool:
    """Whether it warns of a server's origin or rights, or of a likely secret."""
    return finding.severity == "warning" and finding.question == "trust" and "reminder" not in finding.rule.traits
