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
from mcpconf.clients.model import Field
from mcpconf.edits.change import Change, Intent, verify
from mcpconf.model.grants import approvals
from mcpconf.model.repairs import put_roles
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import Node, apply_edits
from mcpconf.tool_review.apps import APPS, App
from mcpconf.tool_review.findings import ToolFinding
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

    def __init__(self, items: Sequence[Node]) -> None:
        self.items = [item for item in items if item.kind == "string"]
        self.exact = {item.value for item in self.items}
        self._patterns = [name for name in self.exact if "*" in name]

    def may_cover(self, name: str) -> bool:
        """Whether it names the tool, or would in an app that takes wildcards."""
        return name in self.exact or any(fnmatchcase(name, pattern) for pattern in self._patterns)


class Entry:
    """One server of a config. In doubt, a tool counts as offered and as approved."""

    def __init__(self, analysis: Analysis, server: Server) -> None:
        self.analysis = analysis
        self.server = server
        included, excluded = server.roles.get("included_tools"), server.roles.get("excluded_tools")
        is_limit = included and included.kind == "array" and included.data() != server.field_of("included_tools").usual
        self._included = _Names(included.items) if included and is_limit else None
        self._excluded = _Names(excluded.items if excluded else ())
        approved, self._approves_all = approvals(server)
        self._approved = _Names(approved)
        # Codex can take one tool out of a general approval.
        self._asked = {
            name
            for known, table in server.known
            if known.key == "tools"
            for name, settings in table.members.items()
            if (mode := settings.members.get("approval_mode")) and mode.value == "prompt"
        }

    def offers(self, tool: Tool) -> bool:
        return tool.name not in self._excluded.exact and (not self._included or self._included.may_cover(tool.name))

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
    def limit_field(self) -> Field | None:
        """Where to write a limit. A list of tools to keep is best, since it also holds back later ones."""
        keeps, drops = (self.server.dialect.field_for(role) for role in ("included_tools", "excluded_tools"))
        return keeps if keeps and (keeps.firm or drops is None) else drops

    @property
    def limit_message(self) -> Message:
        client, known = self.analysis.config.client, self.limit_field
        if known and known.role == "included_tools":
            return _('{app} can keep only some tools, with "{key}".', app=client.title, key=known.key)
        if known:
            return _(
                '{app} can turn tools off, with "{key}". A tool that the server adds later will be on.',
                app=client.title,
                key=known.key,
            )
        if client.is_generic:
            return _("The field that limits tools depends on the app. Choose your app.")
        return APPS.get(client.id, App()).limits_elsewhere or _(
            "{app} has no known field that limits a server's tools. Look for a switch for each tool in its settings.",
            app=client.title,
        )

    def keep(self, tools: Sequence[Tool], chosen: Collection[int], lang: str, *, is_whole: bool) -> KeepResult:
        """Limit the entry to the tools at the `chosen` positions. It turns on none that is off."""
        say, known = self.analysis.translator(lang), self.limit_field
        if known is None:
            raise RefusedError(say(self.limit_message))
        if not self.analysis.config.parses:
            raise RefusedError(say(_("The file has a syntax error, which must be repaired first.")))
        # The app goes by name, so of two tools with one name, both must have been chosen.
        unwanted = dict.fromkeys(tool.name for index, tool in enumerate(tools) if index not in chosen)
        kept = list(dict.fromkeys(tool.name for tool in tools if tool.name not in unwanted and self.offers(tool)))
        if not kept:
            raise RefusedError(say(_("No tool would be left. To use none of them, turn the server off.")))
        if known.role == "included_tools":
            names = written = kept
        elif is_whole:
            written = [name for name in unwanted if name not in self._excluded.exact]
            names = [*(item.value for item in self._excluded.items), *written]
        else:
            raise RefusedError(
                say(_("Part of the list is missing, and the tools in it would stay on. Give all of it."))
            )
        if odd := next((name for name in written if not _WRITABLE_NAME.fullmatch(name)), None):
            reason = _('The app could misread the name "{tool}", so it was not written.', tool=shown_name(odd))
            raise RefusedError(say(reason))
        text = self._with_limit(known, names, lang)
        done = n_(
            '{count} tool is kept, with "{key}".', '{count} tools are kept, with "{key}".', len(kept), key=known.key
        )
        return KeepResult(text, known.key, list(map(shown_name, kept)), say(done))

    def _with_limit(self, known: Field, names: list[str], lang: str) -> str:
        config, present = self.analysis.config, self.server.roles.get(known.role)
        if set(names) == {item.text for item in (present.items if present else ())}:
            return config.source.text
        edits = put_roles(config, self.server, {known.role: names})
        if edits is None:
            reason = _("That cannot be written into this config. Make the change by hand.")
            raise RefusedError(self.analysis.translator(lang)(reason))
        text = apply_edits(config.source.text, edits)
        verify(self.analysis, Change(text, [Intent({"tool-limit"}, self.server.name.value)]), lang)
        return text
