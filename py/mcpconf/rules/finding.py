"""What a rule reports, and the wording of what the client then does."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Question, Rule, Severity
from mcpconf.clients.model import Handling
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.syntax.tree import Edits, Node, Repair, Span

# What a finding does to loading. "neighbours" is the entry, and perhaps the rest of the file with it.
Damage = Literal["entry", "neighbours", "file"]


@dataclass(slots=True)
class Finding:
    rule: Rule
    severity: Severity
    node: Node
    message: Message
    help: Message
    server: Server | None = None
    repair: Repair | None = None
    consequence: Message | None = None
    damage: Damage | None = None
    # False where the damage may not happen, so that `loads` is unknown.
    certain: bool = True
    choices: tuple[Repair, ...] = ()
    related: tuple[tuple[Node, Message], ...] = ()

    @property
    def question(self) -> Question:
        return "structure" if self.severity == "error" else self.rule.question

    @property
    def group(self) -> str:
        """Under which heading it is shown. "blocking" is the errors, and what would stop a server."""
        if self.severity == "note":
            return "notes"
        return "blocking" if self.severity == "error" or self.question == "connection" else self.question


def span(start: int, end: int) -> Node:
    return Node("unknown", start, end)


def _spans(nodes: Iterable[Node]) -> tuple[Span, ...]:
    """Keys and values one by one, so that a comment between them is not given up too."""
    parts = (part for node in nodes for member in node.walk() for part in (member.key, member))
    return tuple((part.start, part.end) for part in parts if part and not (part.members or part.items))


def repair(
    title: Message,
    edits: Edits | None,
    *,
    safe: bool = False,
    follow_up: Message | None = None,
    respells: Sequence[Node] = (),
    drops: Sequence[Node] = (),
    repeats: Sequence[Node] = (),
) -> Repair | None:
    """A word that goes must be in one of the nodes of `respells`, `drops` or `repeats`, or in its key."""
    return Repair(title, edits, safe, follow_up, _spans(respells), _spans(drops), _spans(repeats)) if edits else None


def warning(
    rule: Rule, server: Server | None, node: Node, message: Message, help: Message, fix: Repair | None = None
) -> Finding:
    return Finding(rule, "warning", node, message, help, server, fix)


def note(
    rule: Rule, server: Server | None, node: Node, message: Message, help: Message, fix: Repair | None = None
) -> Finding:
    return Finding(rule, "note", node, message, help, server, fix)


def rejects_entry(config: Config, finding: Finding, *, certain: bool = True) -> Finding:
    """Make it an error that costs what a bad entry costs in this client."""
    assert finding.server is not None
    client, cost = config.client.name, finding.server.dialect.bad_entry_costs
    if cost == "file" and certain:
        return rejects_file(config, finding)
    finding.severity, finding.damage = "error", "entry" if cost == "entry" else "neighbours"
    if config.client.is_generic:
        finding.consequence = _("Most apps refuse such an entry.")
    elif not certain:
        finding.certain = False
        finding.consequence = _("Most apps refuse such an entry; what {client} does is not known.", client=client)
    elif cost == "entry":
        finding.consequence = _("{client} skips this server.", client=client)
    else:
        finding.consequence = _("{client} cannot load this server, and may drop the others with it.", client=client)
    return finding


def rejects_file(config: Config, finding: Finding, *, certain: bool = True) -> Finding:
    client = config.client.name
    finding.severity, finding.damage = "error", "file"
    if config.client.is_generic:
        finding.consequence = _("Most apps then load no server from this file.")
    elif certain:
        finding.consequence = _("{client} then loads no server from this file.", client=client)
    else:
        finding.certain = False
        finding.consequence = _("Most apps refuse such a file; what {client} does is not known.", client=client)
    return finding


def in_doubt(config: Config, finding: Finding) -> Finding:
    """Leave it a warning, about something that may keep the entry from loading."""
    finding.damage, finding.certain = "entry", False
    if config.client.is_generic:
        finding.consequence = _("Whether it loads depends on the app.")
    else:
        finding.consequence = _("Whether {client} accepts that is not known.", client=config.client.name)
    return finding


def handled(config: Config, finding: Finding, handling: Handling) -> Finding:
    """For a fault that `generic` calls an error, which stands unless the client is known to let it pass."""
    if handling != "ignored":
        return rejects_entry(config, finding, certain=handling == "rejected")
    finding.consequence = _("{client} lists the server all the same, but it may not work.", client=config.client.name)
    return finding
