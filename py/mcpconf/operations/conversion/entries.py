"""Writes a portable server as an entry of the target client, from that client's data alone."""

from __future__ import annotations

from typing import Any

from mcpconf.base.addresses import Transport, endpoint_transport, parse_url
from mcpconf.base.messages import _
from mcpconf.base.references import Form, deliberate_references, sole_variable, substituted
from mcpconf.clients.expanding import Declaration, Variables
from mcpconf.clients.model import Client, Dialect, Field
from mcpconf.clients.roles import Role
from mcpconf.config.respelling import respell
from mcpconf.config.servers import SIDES
from mcpconf.launch.mcp_remote import through_mcp_remote
from mcpconf.operations.conversion.notation import Notation
from mcpconf.operations.conversion.portable import Portable, Text, says_nothing
from mcpconf.syntax.tree import Node

# mcp-remote expands these in its headers, whatever the client does.
_MCP_REMOTE = Dialect(variables=Variables(forms=(Form.BRACES,), known=True))
_OTHER_TIMEOUT: dict[Role, Role] = {"timeout": "startup_timeout", "startup_timeout": "timeout"}


class EntryWriter:
    def __init__(
        self, portable: Portable, target: Client, os: str | None, declarations: dict[str, Declaration]
    ) -> None:
        self._portable = portable
        self._target = target
        self._dialect = target.files[0].dialect
        self._notation = Notation(portable, target, os, declarations)
        self._values: dict[Field, Any] = {}
        self._transport: Transport | None = portable.transport

    def entry(self, name: str) -> dict[str, Any] | None:
        """None, with a loss that says why, if the server cannot go to this client."""
        portable, client = self._portable, self._target.name
        if portable.source.is_off and not (self._field("enabled") or self._field("disabled")):
            portable.lose(
                None, _("Left out: it is turned off, and {client} has no setting for that in this file.", client=client)
            )
        elif portable.transport == "stdio" and portable.words:
            self._local()
        elif SIDES.get(portable.transport) == "remote" and "url" in portable.texts:
            self._remote()
        elif portable.transport == "builtin" and portable.source.dialect.variant is self._dialect.variant:
            entry: dict[str, Any] = portable.source.node.data()
            return entry
        else:
            portable.lose(None, _("Left out: the file gives no command or address for it."))
        if not self._values:
            return None
        self._settings(name)
        return self._assembled()

    def _field(self, role: Role) -> Field | None:
        known = self._dialect.field_for(role, self._transport)
        return known if known and known.side in (None, SIDES.get(self._transport)) else None

    def _put(self, role: Role, value: Any) -> None:
        known = self._field(role)
        assert known is not None
        self._values[known] = value

    def _no_equivalent(self, member: Node) -> None:
        if self._target.is_generic:
            self._portable.lose(member, _("Dropped: the common format has no such setting."))
        else:
            self._portable.lose(member, _("Dropped: no equivalent is known in {client}.", client=self._target.name))

    def _put_command(self, words: list[str]) -> None:
        if self._field("args") is None:
            self._put("command", words)
            return
        self._put("command", words[0])
        if words[1:]:
            self._put("args", words[1:])

    def _local(self) -> None:
        first, *rest = self._portable.words
        write, dialect = self._notation.write, self._dialect
        self._put_command([write(first, "command", dialect), *(write(word, "args", dialect) for word in rest)])
        env = {
            name: value
            for name, text in self._portable.maps["env"].items()
            if (value := self._env_value(name, text)) is not None
        }
        if env:
            self._put("env", env)
        self._type()

    def _env_value(self, name: str, text: Text) -> str | None:
        if name.upper() in self._dialect.start.withheld_env:
            self._notation.lose(
                text, _("{client} does not pass this variable on to the server.", client=self._target.name)
            )
        variable = sole_variable(text.value)
        if variable is None or self._field("forwarded_env") is None:
            return self._notation.write(text, "env", self._dialect)
        self._forward(name)
        if variable != name or not self._notation.is_plain_reference(text, "env"):
            self._notation.lose(text, _("Now passed on by name: a variable of this name must be set for the app."))
        return None

    def _forward(self, name: str) -> None:
        if known := self._field("forwarded_env"):
            self._values.setdefault(known, []).append(name)

    def _remote(self) -> None:
        portable, dialect = self._portable, self._dialect
        url = portable.texts["url"]
        if self._transport == "sse" and not self._speaks("sse") and "http" in dialect.transports.falls_back:
            portable.lose(
                portable.source.roles.get("type"),
                _("{client} tries Streamable HTTP first, then SSE.", client=self._target.name),
            )
            self._transport = "http"
        if self._transport == "ws" and not self._speaks("ws"):
            portable.lose(None, _("Left out: {client} is not known to speak WebSocket.", client=self._target.name))
            return
        spellings = [(found, respell(found, dialect, "url", None) or "") for found in deliberate_references(url.value)]
        refuses_variable = (
            dialect.strictness.bad_urls == "rejected"
            and spellings
            and parse_url(substituted(url.value, spellings)) is None
        )
        if not self._speaks(self._transport) or refuses_variable:
            self._relayed(url)
        else:
            self._put("url", self._notation.write(url, "url", dialect))
            self._headers()
            self._type()
        self._remote_env()

    def _speaks(self, transport: Transport | None) -> bool:
        dialect = self._dialect
        return dialect.transports.has_remote and (
            transport in dialect.transports.types.values() or transport == dialect.transports.untyped_url
        )

    def _headers(self) -> None:
        literal: dict[str, str] = {}
        by_name: dict[str, str] = {}
        for name, text in self._portable.maps["headers"].items():
            bearer = (
                sole_variable(text.value, "Bearer ")
                if name == "Authorization" and self._field("bearer_variable")
                else None
            )
            variable = sole_variable(text.value) if self._field("header_variables") else None
            if bearer:
                self._put("bearer_variable", bearer)
            elif variable:
                by_name[name] = variable
            else:
                literal[name] = self._notation.write(text, "headers", self._dialect)
            if (bearer or variable) and not self._notation.is_plain_reference(text, "headers"):
                self._notation.lose(text, _("Now passed on by name: a variable of this name must be set for the app."))
        if literal:
            self._put("headers", literal)
        if by_name:
            self._put("header_variables", by_name)

    def _relayed(self, url: Text) -> None:
        portable, write = self._portable, self._notation.write
        headers = {name: write(text, "headers", _MCP_REMOTE) for name, text in portable.maps["headers"].items()}
        words, env = through_mcp_remote(write(url, "args", self._dialect), self._transport, headers)
        portable.lose(
            url.node,
            _(
                "{client} cannot reach this address itself, so it now runs the npm package mcp-remote to do so.",
                client=self._target.name,
            ),
        )
        self._transport = "stdio"
        self._put_command(words)
        if env:
            self._put("env", env)
        for name in self._notation.names_used:
            self._forward(name)
        self._type()

    def _remote_env(self) -> None:
        """A remote server's variables serve only its own references."""
        kept = {}
        for name, text in self._portable.maps["env"].items():
            if text.forwarded and name in self._notation.names_used:
                continue
            if self._transport != "stdio" and self._field("env") and not text.forwarded:
                kept[name] = text.value
            else:
                self._no_equivalent(text.node if text.node.key else self._portable.source.roles["forwarded_env"])
        if kept:
            self._put("env", kept)
        for name in sorted(self._notation.names_used.keys() - kept.keys()) if self._transport != "stdio" else ():
            if (needed := self._dialect.variables.declaration_of(Form.BRACES, name)) and needed.in_entry:
                self._values.setdefault(self._dialect.by_key[needed.key], []).append(needed.item)

    def _type(self) -> None:
        dialect, transport = self._dialect, self._transport
        assert transport is not None
        word, url = dialect.spelling(transport), self._field("url")
        if url is None:
            assumed: str | None = "stdio"
        elif dialect.transports.untyped_url == "either":
            assumed = endpoint_transport(self._values[url]) or "http"
        else:
            assumed = dialect.transports.untyped_url
        if word and (dialect.transports.writes_type or assumed != transport):
            self._put("type", word)

    def _settings(self, name: str) -> None:
        portable = self._portable
        if self._field("name"):
            self._put("name", name)
        if portable.source.is_off:
            self._put(*(("enabled", False) if self._field("enabled") else ("disabled", True)))
        for role in ("cwd", "env_file"):
            if (text := portable.texts.get(role)) and self._field(role):
                self._put(role, self._notation.write(text, role, self._dialect))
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
        same = portable.source.dialect is self._dialect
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
            if source.dialect is self._dialect and source.parent_of(member) is source.node:
                entry.setdefault(member.label.value, member.data())
            elif not says_nothing(member):
                self._no_equivalent(member)
        return entry
