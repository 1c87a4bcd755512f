"""The fields of a new entry, and those of them that do not say how to start or reach the server."""

from __future__ import annotations

from typing import Any

from mcpconf import syntax
from mcpconf.base.addresses import Transport
from mcpconf.base.messages import Message, _
from mcpconf.clients.model import Field
from mcpconf.clients.roles import Role
from mcpconf.edits.convert.notation import Notation, Target
from mcpconf.edits.convert.portable import Portable, says_nothing
from mcpconf.model.advice import described
from mcpconf.model.servers import SIDES
from mcpconf.syntax.tree import Node

_OTHER_TIMEOUT: dict[Role, Role] = {"timeout": "startup_timeout", "startup_timeout": "timeout"}


class SettingsWriter:
    def __init__(self, portable: Portable, target: Target) -> None:
        self.notation = Notation(portable, target)
        self._portable = portable
        self._target = target.client
        self._os = target.os
        self._syntax = target.file.syntax
        self._dialect = target.file.dialect
        self._values: dict[Field, Any] = {}
        self._transport: Transport | None = portable.transport

    def _field(self, role: Role) -> Field | None:
        known = self._dialect.field_for(role, self._transport)
        return known if known and known.side in (None, SIDES.get(self._transport)) else None

    def _put(self, role: Role, value: Any) -> None:
        known = self._field(role)
        assert known is not None
        self._values[known] = value

    def _no_equivalent(self, member: Node) -> None:
        value: Node | Message = member if member.kind in ("string", "number", "boolean") else described(member)
        if self._target.is_generic:
            self._portable.lose(member, _("Dropped ({value}): the common format has no such setting.", value=value))
        else:
            self._portable.lose(
                member,
                _("Dropped ({value}): no equivalent is known in {client}.", value=value, client=self._target.name),
            )

    def _settings(self, name: str) -> None:
        portable = self._portable
        if self._field("name"):
            self._put("name", name)
        if portable.is_off:
            self._put(*(("enabled", False) if self._field("enabled") else ("disabled", True)))
        for role in ("cwd", "env_file"):
            if (text := portable.texts.get(role)) and self._field(role):
                self._put(role, self.notation.write(text, role, self._dialect))
            elif text:
                self._no_equivalent(text.node)
        for role, (value, member) in portable.settings.items():
            if role in _OTHER_TIMEOUT:
                self._timeout(role, value, member)
            elif role == "approved_tools":
                self._approvals(value, member)
            elif (known := self._field(role)) and value != known.usual and not known.shape.mismatches(member):
                self._put(role, value)
            elif role == "description":
                self._no_equivalent(member)
            else:
                portable.lose(
                    member, _("Dropped: this limit on tools has no known equivalent, so more tools will be offered.")
                )

    def _timeout(self, role: Role, milliseconds: float, member: Node) -> None:
        other = _OTHER_TIMEOUT[role]
        known = self._field(role) or (None if other in self._portable.settings else self._field(other))
        value = max(1, round(milliseconds / known.milliseconds)) if known else 0
        if known is None or known.shape.mismatches(Node("number", 0, 0, value)):
            self._no_equivalent(member)
            return
        self._values[known] = value
        if known.role != role or value * known.milliseconds != milliseconds:
            self._portable.lose(
                member,
                _(
                    'Written as "{key}", the nearest timeout that {client} has.',
                    key=known.key,
                    client=self._target.name,
                ),
            )

    def _approvals(self, tools: Any, member: Node) -> None:
        known, portable = self._field("approved_tools"), self._portable
        if known is None or known.shape.mismatches(member):
            portable.lose(
                member,
                _(
                    "Dropped: {client} keeps no such list in this file, so its own approval settings apply.",
                    client=self._target.name,
                ),
            )
            return
        # A star is a plain name to some clients, and a hidden tool must not come back approved.
        hidden = (
            portable.settings.get("excluded_tools", ([], member))[0] if self._field("excluded_tools") is None else []
        )
        same = portable.source.dialect.fields is self._dialect.fields
        kept = [tool for tool in tools if same or ("*" not in tool and isinstance(hidden, list) and tool not in hidden)]
        if kept:
            self._put("approved_tools", kept)
        if kept != tools:
            portable.lose(member, _("Some approvals were dropped, as they could have allowed more than before."))

    def _assembled(self) -> dict[str, Any]:
        entry: dict[str, Any] = {}
        for known in self._dialect.fields:
            if known in self._values or (known.required and known.side in (None, SIDES.get(self._transport))):
                group, dot, key = known.key.rpartition(".")
                (entry.setdefault(group, {}) if dot else entry)[key] = self._values.get(known, known.usual)
        source = self._portable.source
        for member in self._portable.own:
            is_own = source.dialect.fields is self._dialect.fields and source.parent_of(member) is source.node
            if is_own and syntax.can_hold(member.data(), self._syntax):
                entry.setdefault(member.label.value, member.data())
            elif not says_nothing(member):
                self._no_equivalent(member)
        return entry
