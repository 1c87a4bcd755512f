"""What a server's entry in the config does to its tools: which it offers, which run unasked, and how to keep fewer."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from mcpconf.analysis import Analysis
from mcpconf.base.errors import RefusedError
from mcpconf.base.keys import nearest
from mcpconf.base.messages import Message, _, n_
from mcpconf.base.patterns import regex
from mcpconf.clients.model import Client, Field
from mcpconf.clients.roles import Role
from mcpconf.edits.change import Change, Intent, verify
from mcpconf.model.grants import approvals
from mcpconf.model.repairs import put_roles
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import Edits, Node, apply_edits
from mcpconf.tool_review.apps import APPS, App
from mcpconf.tool_review.findings import ToolFinding
from mcpconf.tool_review.switches import Switches
from mcpconf.tool_review.tools import Tool, shown_name

# Any other character could be a wildcard or a variable to the app, and a stranger chose the name.
_WRITABLE_NAME = regex(r"[\w.:/ -]{1,128}")
_MOST_STALE = 20


@dataclass(frozen=True)
class KeepResult:
    """A config in which a server offers only the chosen tools."""

    text: str = field(repr=False)
    # The entry's field that does it.
    key: str
    kept: list[str]
    message: str


class _Names:
    """The tools that a list in the config names."""

    def __init__(self, *values: Node | None) -> None:
        """Each value is a list of names, or one name."""
        self.items = [item for value in values if value for item in value.items or [value] if item.kind == "string"]
        self.exact = {item.value for item in self.items}
        self._patterns = [name for name in self.exact if "*" in name]

    def may_cover(self, name: str) -> bool:
        """Whether it names the tool, or would in an app that takes wildcards."""
        return name in self.exact or any(fnmatchcase(name, pattern) for pattern in self._patterns)


def _is_limit(included: Node, known: Field, client: Client) -> bool:
    """An empty list keeps no tool in some apps, and every tool in others."""
    is_sure = bool(included.items or included.text) or (included.kind == "array" and client.evidence == "observed")
    return is_sure and included.data() != known.usual


class Entry:
    """One server of a config. In doubt, a tool counts as offered and as approved."""

    def __init__(self, analysis: Analysis, server: Server) -> None:
        self.analysis = analysis
        self.server = server
        config, included = analysis.config, server.roles.get("included_tools")
        keeps, drops = (server.dialect.field_for(role) for role in ("included_tools", "excluded_tools"))
        # A list of the tools to keep is best, since it also holds back later ones.
        self._lists_kept = keeps is not None and (keeps.firm or drops is None)
        self._included = _Names(included) if included and keeps and _is_limit(included, keeps, config.client) else None
        self._excluded = _Names(server.roles.get("excluded_tools"))
        table = APPS.get(config.client.id, App()).switches
        self._switches = Switches(config, table, server.name.value) if table else None
        approved, self._approves_all = approvals(server)
        self._approved = _Names(*approved)
        # Codex can take one tool out of a general approval.
        self._asked = {
            name
            for known, table in server.known
            if known.key == "tools"
            for name, settings in table.members.items()
            if (mode := settings.members.get("approval_mode")) and mode.value == "prompt"
        }

    def offers(self, tool: Tool) -> bool:
        if tool.name in self._excluded.exact or (self._switches and self._switches.is_off(tool.name)):
            return False
        return self._included is None or self._included.may_cover(tool.name)

    def runs_unasked(self, tool: Tool) -> bool:
        is_approved = self._approves_all is not None or self._approved.may_cover(tool.name)
        return is_approved and tool.name not in self._asked and self.offers(tool)

    def stale_names(self, tools: Sequence[Tool]) -> Iterator[ToolFinding]:
        """A finding for each name in a limit or an approval that is no tool's."""
        names = dict.fromkeys(tool.name for tool in tools)
        lists = [
            (self._excluded, _('"{name}" is turned off, but the server has no such tool, so nothing is held back.')),
            (self._included, _('"{name}" is among the tools to keep, but the server has no such tool.')),
            (self._approved, _('"{name}" is approved in advance, but the server has no such tool.')),
        ]
        for listed, message in lists:
            stale = (
                [item for item in listed.items if item.value not in names and "*" not in item.value] if listed else []
            )
            for item in stale[:_MOST_STALE]:
                meant = nearest(item.value, (name for name in names if len(name) <= 128))
                advice = (
                    _('Perhaps "{tool}" was meant.', tool=shown_name(meant))
                    if meant
                    else _("The tool may have been renamed or removed. Correct the name, or take it out.")
                )
                # Only a missed exclusion leaves more open than the user believes.
                yield ToolFinding(
                    "limit-names-no-tool",
                    "note" if listed is self._approved else "warning",
                    "trust" if listed is not self._included else "connection",
                    (),
                    message._replace(params={"name": item}),
                    advice,
                    _("In the config, on line {line}.", line=self.analysis.config.source.lines.position(item.start)[0]),
                )

    @property
    def limit_key(self) -> str | None:
        """The key under which a limit is written, if the app has one in this file."""
        known = self.server.dialect.field_for("included_tools" if self._lists_kept else "excluded_tools")
        return self._switches.key if self._switches else known.key if known else None

    @property
    def limit_message(self) -> Message:
        client, key = self.analysis.config.client, self.limit_key
        if key and self._lists_kept:
            return _('{app} can keep only some tools, with "{key}".', app=client.title, key=key)
        if key:
            return _(
                '{app} can turn tools off, with "{key}". A tool that the server adds later will be on.',
                app=client.title,
                key=key,
            )
        if client.is_generic:
            return _("The field that limits tools depends on the app. Choose your app.")
        return APPS.get(client.id, App()).limits_elsewhere or _(
            "{app} has no known field that limits a server's tools. Look for a switch for each tool in its settings.",
            app=client.title,
        )

    def keep(self, tools: Sequence[Tool], chosen: Collection[int], lang: str, *, is_whole: bool) -> KeepResult:
        """Limit the entry to the tools at the `chosen` positions. It turns on none that is off."""
        say, key, text = self.analysis.translator(lang), self.limit_key, self.analysis.config.source.text
        # The app goes by name, so of two tools with one name, both must have been chosen.
        unwanted = {tool.name for index, tool in enumerate(tools) if index not in chosen}
        offered = dict.fromkeys(tool.name for tool in tools if self.offers(tool))
        kept, dropped = (
            [name for name in offered if name not in unwanted],
            [name for name in offered if name in unwanted],
        )
        if reason := self._objection(kept, dropped, is_whole=is_whole):
            raise RefusedError(say(reason))
        edits, intent = self._edits(kept, dropped)
        if edits is None:
            raise RefusedError(say(_("That cannot be written into this config. Make the change by hand.")))
        if edits:
            text = apply_edits(text, edits)
            verify(self.analysis, Change(text, [intent]), lang)
        assert key is not None
        done = n_('{count} tool is kept, with "{key}".', '{count} tools are kept, with "{key}".', len(kept), key=key)
        return KeepResult(text, key, list(map(shown_name, kept)), say(done))

    def _objection(self, kept: Sequence[str], dropped: Sequence[str], *, is_whole: bool) -> Message | None:
        if self.limit_key is None:
            return self.limit_message
        if not self.analysis.config.parses:
            return _("The file has a syntax error, which must be repaired first.")
        if not kept:
            return _("No tool would be left. To use none of them, turn the server off.")
        if not (is_whole or self._lists_kept):
            return _("Part of the list is missing, and the tools in it would stay on. Give all of it.")
        for name in kept if self._lists_kept else dropped:
            if not _WRITABLE_NAME.fullmatch(name):
                return _('The app could misread the name "{tool}", so it was not written.', tool=shown_name(name))
        return None

    def _edits(self, kept: list[str], dropped: list[str]) -> tuple[Edits | None, Intent]:
        """Give the edits, which are none at all where the config already says so, and what they are meant to do."""
        if self._switches:
            return self._switches.turning_off(dropped) if dropped else (), Intent({"setting"})
        role: Role = "included_tools" if self._lists_kept else "excluded_tools"
        present = [item.value for item in _Names(self.server.roles.get(role)).items]
        names = kept if self._lists_kept else [*present, *dropped]
        edits = () if set(names) == set(present) else put_roles(self.analysis.config, self.server, {role: names})
        return edits, Intent({"tool-limit"}, self.server.name.value)
