"""What a rule reports, and the wording of what the client then does."""

from __future__ import annotations

from mcpconf.base.keys import ARGS_KEYS, COMMAND_KEYS, SETTINGS_KEYS, URL_KEYS, nearest
from mcpconf.base.messages import Message, _
from mcpconf.base.records import Record
from mcpconf.base.rule import REGISTRY, Question, Rule, Severity
from mcpconf.clients.model import Handling
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import Damage, Diagnostic, Node, Repair

_NEEDED_KEYS = (*COMMAND_KEYS, *ARGS_KEYS, *URL_KEYS, *SETTINGS_KEYS, "arguments", "cwd", "envFile", "env_vars")


class Finding(Record, frozen=True):
    """What a rule found. It is a note until one of its methods, or a function below, gives it a severity."""

    rule: Rule
    server: Server | None
    node: Node
    message: Message
    help: Message
    repair: Repair | None = None
    choices: tuple[Repair, ...] = ()
    related: tuple[tuple[Node, Message], ...] = ()
    severity: Severity = "note"
    consequence: Message | None = None
    damage: Damage | None = None
    certain: bool = True

    @property
    def question(self) -> Question:
        return "structure" if self.severity == "error" else self.rule.question

    @property
    def stands_in_the_way(self) -> bool:
        """Whether it leaves a server unread, hidden or likely not to start.

        A warning does unless its rule says otherwise, so that a new rule cannot be green by oversight.
        """
        if "never-green" in self.rule.traits:
            return not (self.server and self.server.is_off)
        if self.severity == "note" or self.question == "trust":
            return False
        if self.severity == "error" or self.damage:
            return True
        if "passed-over" in self.rule.traits:
            return self.server is not None and nearest(str(self.node.value), _NEEDED_KEYS) is not None
        return "app-decides" not in self.rule.traits

    def as_error(self, damage: Damage, *, certain: bool, consequence: Message | None = None) -> Finding:
        """The only way to an error. `certain` is false where the damage may not happen, so `loads` is unknown."""
        return self._graded("error", consequence, damage, certain)

    def as_warning(self, consequence: Message | None = None, *, may_cost: Damage | None = None) -> Finding:
        return self._graded("warning", consequence, may_cost, certain=may_cost is None)

    def as_note(self, consequence: Message | None = None) -> Finding:
        return self._graded("note", consequence, None, certain=True)

    def _graded(self, severity: Severity, consequence: Message | None, damage: Damage | None, certain: bool) -> Finding:
        seen = self.rule, self.server, self.node, self.message, self.help, self.repair, self.choices, self.related
        return Finding(*seen, severity, consequence, damage, certain)


def finding_of(diagnostic: Diagnostic, server: Server | None = None) -> Finding:
    """What a lower layer saw, as a finding that has no severity yet."""
    rule, node, message, help, repair = diagnostic[:5]
    return Finding(REGISTRY[rule], server, node, message, help, repair)


def warning(
    rule: Rule, server: Server | None, node: Node, message: Message, help: Message, fix: Repair | None = None
) -> Finding:
    return Finding(rule, server, node, message, help, fix).as_warning()


def note(
    rule: Rule, server: Server | None, node: Node, message: Message, help: Message, fix: Repair | None = None
) -> Finding:
    return Finding(rule, server, node, message, help, fix)


def rejects_entry(config: Config, seen: Finding, *, certain: bool = True) -> Finding:
    """An error that costs what a bad entry costs in this client."""
    assert seen.server is not None
    client, cost = config.client.name, seen.server.dialect.bad_entry_costs
    if cost == "file" and certain:
        return rejects_file(config, seen)
    if config.client.is_generic:
        consequence, certain = _("Most apps refuse such an entry."), True
    elif not certain:
        consequence = _("Most apps refuse such an entry; what {client} does is not known.", client=client)
    elif cost == "entry":
        consequence = _("{client} skips this server.", client=client)
    else:
        consequence = _("{client} cannot load this server, and may drop the others with it.", client=client)
    return seen.as_error("entry" if cost == "entry" else "neighbours", certain=certain, consequence=consequence)


def skips_entry(config: Config, seen: Finding) -> Finding:
    """An error that costs this server alone, whatever another bad entry costs."""
    return seen.as_error("entry", certain=True, consequence=_("{client} skips this server.", client=config.client.name))


def rejects_file(config: Config, seen: Finding, *, certain: bool = True) -> Finding:
    client = config.client.name
    if config.client.is_generic:
        consequence, certain = _("Most apps then load no server from this file."), True
    elif certain:
        consequence = _("{client} then loads no server from this file.", client=client)
    else:
        consequence = _("Most apps refuse such a file; what {client} does is not known.", client=client)
    return seen.as_error("file", certain=certain, consequence=consequence)


def in_doubt(config: Config, seen: Finding) -> Finding:
    """A warning about something that may keep the entry from loading."""
    if config.client.is_generic:
        return seen.as_warning(_("Whether it loads depends on the app."), may_cost="entry")
    unknown = _("Whether {client} accepts that is not known.", client=config.client.name)
    return seen.as_warning(unknown, may_cost="entry")


def handled(config: Config, seen: Finding, handling: Handling) -> Finding:
    """Grade a fault that `generic` calls an error. That stands unless the client is known to let it pass."""
    if handling != "ignored":
        return rejects_entry(config, seen, certain=handling == "rejected")
    return seen.as_warning(_("{client} lists the server all the same, but it may not work.", client=config.client.name))


def slip_finding(config: Config, slip: Diagnostic) -> Finding:
    file = config.file
    seen = finding_of(slip)
    if slip.rule in file.parser.disputed:
        return seen.as_warning(file.parser.disputed[slip.rule], may_cost="file")
    if "limit" in seen.rule.traits:
        return seen.as_error("file", certain=False)
    return rejects_file(config, seen, certain=slip.rule not in file.parser.untested)
