"""Writes a portable server as an entry of the target client, from that client's data alone."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from typing import Any

from mcpconf.base.addresses import Transport, endpoint_transport, parse_url
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.references import (
    ENVIRONMENT_FORMS,
    Form,
    Reference,
    deliberate_references,
    sole_variable,
    substituted,
)
from mcpconf.clients.model import Dialect
from mcpconf.clients.variables import Variables
from mcpconf.edits.convert.notation import harmless
from mcpconf.edits.convert.portable import inherited_names
from mcpconf.edits.convert.settings import SettingsWriter
from mcpconf.edits.convert.texts import Text, VariableUse
from mcpconf.model.reference_notation import reference_to, respell
from mcpconf.model.servers import SIDES
from mcpconf.shell.mcp_remote import through_mcp_remote

# mcp-remote expands these in its headers, whatever the client does.
_MCP_REMOTE = Dialect(variables=Variables(forms=(Form.BRACES,), known=True))
# Every client passes these on.
_ALWAYS_INHERITED = frozenset(
    {"HOME", "PATH", "USER", "SHELL", "PWD", "TERM", "APPDATA", "LOCALAPPDATA", "USERPROFILE", "TEMP"}
)
_SAFE_IN_A_LINE = regex(r"(?:[\w@%+=:,./\\~-]|\$\{[^{}]*+\})++")


class EntryWriter(SettingsWriter):
    def entry(self, name: str) -> dict[str, Any] | None:
        """None, with a loss that says why, if the server cannot go to this client."""
        portable, client = self._portable, self._target.name
        if portable.is_off and not (self._field("enabled") or self._field("disabled")):
            portable.lose(
                None, _("Left out: it is turned off, and {client} has no setting for that in this file.", client=client)
            )
        elif portable.transport == "stdio" and portable.words:
            self._local()
        elif SIDES.get(portable.transport) == "remote" and "url" in portable.texts:
            self._remote()
        elif portable.transport == "builtin" and portable.source.dialect.fields is self._dialect.fields:
            entry: dict[str, Any] = portable.source.node.data()
            return entry
        else:
            portable.lose(None, _("Left out: the file gives no command or address for it."))
        if not self._values:
            return None
        self._settings(name)
        return self._assembled()

    def _put_command(self, words: list[str]) -> None:
        start = self._dialect.start
        if any(one.uses_shell or one.splits_command for one in (start, self._portable.source.dialect.start)):
            self._portable.reshaped.update(word.node for word in self._portable.words)
        if start.uses_shell:
            # Quotes round the program were meant for a shell already.
            words = [re.sub(r'^"([^"]+)"$', r"\1", words[0]), *words[1:]]
            words = [word if _SAFE_IN_A_LINE.fullmatch(word) else self._quoted(word) for word in words]
        if self._field("args") is None:
            self._put("command", words)
            return
        self._put(
            "command", words[:1] if start.splits_command and not _SAFE_IN_A_LINE.fullmatch(words[0]) else words[0]
        )
        if words[1:]:
            self._put("args", words[1:])

    def _quoted(self, word: str) -> str:
        """Double quotes are understood by sh and by cmd."""
        if not word or re.search(r"""["$`\\%']""", word):
            message = _(
                "{client} gives {value} to a shell, so check its quotes.",
                client=self._target.name,
                value=harmless(word),
            )
            self._portable.lose(self._portable.source.roles.get("args"), message)
        return shlex.quote(word) if self._os != "windows" and re.search(r'["$`\\]', word) else f'"{word}"'

    def _local(self) -> None:
        first, *rest = self._portable.words
        write, dialect = self.notation.write, self._dialect
        self._put_command([write(first, "command", dialect), *(write(word, "args", dialect) for word in rest)])
        env = {
            name: value
            for name, text in self._portable.maps["env"].items()
            if (value := self._env_value(name, text)) is not None
        }
        was_inherited = self._portable.source.dialect.start.inherits_env
        self._put_env(env, inherited_names(self._portable) if was_inherited else ())
        self._type()

    def _put_env(self, env: dict[str, str], inherited: Iterable[str]) -> None:
        portable, client = self._portable, self._target.name
        for name in () if self._dialect.start.inherits_env else dict.fromkeys(inherited):
            if (
                name in env
                or name in _ALWAYS_INHERITED
                or (name in portable.maps["env"] and self._field("forwarded_env"))
            ):
                continue
            shown = harmless(Form.BRACES.spell(name))
            message = _(
                "{client} passes on only the variables that an entry names, so {name} is now named.",
                client=client,
                name=shown,
            )
            if self._field("forwarded_env"):
                self._forward(name)
            elif reference := reference_to(name, self._dialect.variables, "env"):
                env[name] = reference
            else:
                env[name] = "REPLACE_ME"
                self.notation.unmet.append(Reference(Form.BRACES, name, 0, 0))
                message = _(
                    "{client} does not pass {name} on. Put its value in the place of REPLACE_ME.",
                    client=client,
                    name=shown,
                )
            portable.lose(None, message)
        if env:
            self._put("env", env)

    def _env_value(self, name: str, text: Text) -> str | None:
        variable = text.sole_variable()
        if variable is None or not _is_nameable(variable) or self._field("forwarded_env") is None:
            return self.notation.write(text, "env", self._dialect)
        self._forward(name)
        self.notation.by_name(text, name, variable)
        return None

    def _forward(self, name: str) -> None:
        if known := self._field("forwarded_env"):
            self._values.setdefault(known, []).append(name)

    def _remote(self) -> None:
        portable, dialect = self._portable, self._dialect
        url = portable.texts["url"]
        self._as_it_was_reached(url)
        if self._transport == "sse" and not self._speaks("sse") and "http" in dialect.transports.falls_back:
            portable.lose(
                portable.source.roles.get("type"),
                _("{client} tries Streamable HTTP first, then SSE.", client=self._target.name),
            )
            self._transport = "http"
        if self._transport == "ws" and not self._speaks("ws"):
            portable.lose(None, _("Left out: {client} is not known to speak WebSocket.", client=self._target.name))
            return
        spellings = (
            []
            if url.is_filled
            else [(found, respell(found, dialect, "url", None) or "") for found in deliberate_references(url.value)]
        )
        refuses_variable = (
            dialect.strictness.bad_urls == "rejected"
            and spellings
            and parse_url(substituted(url.value, spellings)) is None
        )
        if not self._speaks(self._transport) or refuses_variable:
            self._relayed(url)
        else:
            self._put("url", self.notation.write(url, "url", dialect))
            self._headers()
            self._type()
        self._remote_env()

    def _speaks(self, transport: Transport | None) -> bool:
        transports = self._dialect.transports
        implied = (known.implies for known in self._dialect.fields if known.role == "url")
        found_out = ("http", "sse") if transports.untyped_url == "either" else ()
        return transports.has_remote and transport in (
            *found_out,
            *transports.types.values(),
            transports.untyped_url,
            *implied,
        )

    def _as_it_was_reached(self, url: Text) -> None:
        """Where the entry left the transport to the first app, and this one will not try both, go by the address."""
        suggested, tried = endpoint_transport(url.value), self._portable.source.dialect.transports.falls_back
        source = self._portable.source
        is_named = "type" in source.roles or ("url" in source.roles and source.field_of("url").implies)
        # The first app may only have assumed it, as for an address that its older versions took for SSE.
        is_assumed = suggested == "sse" and not is_named and source.dialect.transports is not self._dialect.transports
        if suggested not in (None, self._transport) and (self._transport in tried or is_assumed):
            if self._transport in self._dialect.transports.falls_back:
                return
            message = _(
                "Now reached by {transport}, going by its address.",
                transport="SSE" if suggested == "sse" else "Streamable HTTP",
            )
            self._portable.lose(self._portable.source.roles.get("type", url.node), message)
            self._transport = suggested

    def _headers(self) -> None:
        literal: dict[str, str] = {}
        by_name: dict[str, str] = {}
        for name, text in self._portable.maps["headers"].items():
            bearer = (
                text.sole_variable("Bearer ") if name == "Authorization" and self._field("bearer_variable") else None
            )
            variable = bearer or (text.sole_variable() if self._field("header_variables") else None)
            if variable is None or not _is_nameable(variable):
                literal[name] = self.notation.write(text, "headers", self._dialect)
                continue
            passed = sole_variable(variable.written) or variable.reference.name
            self.notation.by_name(text, passed, variable)
            if bearer:
                self._put("bearer_variable", passed)
            else:
                by_name[name] = passed
        if literal:
            self._put("headers", literal)
        if by_name:
            self._put("header_variables", by_name)

    def _relayed(self, url: Text) -> None:
        portable, write = self._portable, self.notation.write
        headers = {name: write(text, "headers", _MCP_REMOTE) for name, text in portable.maps["headers"].items()}
        words, env = through_mcp_remote(write(url, "args", self._dialect), self._transport, headers)
        portable.respell(
            url.node,
            _(
                "{client} cannot reach this address itself, so the entry runs the npm package mcp-remote to do so.",
                client=self._target.name,
            ),
        )
        portable.reshaped.update(text.node for text in portable.maps["headers"].values())
        self._transport = "stdio"
        self._put_command(words)
        self._put_env(env, (found.name for value in headers.values() for found in deliberate_references(value)))
        self._type()

    def _remote_env(self) -> None:
        """A remote server's variables serve only its own references."""
        kept = {}
        for name, text in self._portable.maps["env"].items():
            if text.forwarded and name in self.notation.names_used:
                continue
            if self._transport != "stdio" and self._field("env") and not text.forwarded:
                kept[name] = self.notation.write(text, "env", self._dialect)
            else:
                self._no_equivalent(text.node if text.node.key else self._portable.source.roles["forwarded_env"])
        if kept:
            self._put("env", kept)
        for name in sorted(self.notation.names_used.keys() - kept.keys()) if self._transport != "stdio" else ():
            if (needed := self._dialect.variables.declaration_of(Form.BRACES, name)) and needed.in_entry:
                self._values.setdefault(self._dialect.by_key[needed.key], []).append(needed.item)
                self._portable.reshaped.add(self._portable.source.name)

    def _type(self) -> None:
        dialect, transport = self._dialect, self._transport
        assert transport is not None
        word, url = dialect.spelling(transport), self._field("url")
        if url is None or url.implies:
            assumed: str | None = url.implies if url else "stdio"
        elif dialect.transports.untyped_url == "either":
            assumed = endpoint_transport(self._values[url]) or "http"
        else:
            assumed = dialect.transports.untyped_url
        if url and assumed != transport and not (word and self._field("type")):
            self._portable.respell(None, _("{client} works out by itself how to connect.", client=self._target.name))
        if word and self._field("type") and (dialect.transports.writes_type or assumed != transport):
            self._put("type", word)


def _is_nameable(variable: VariableUse) -> bool:
    return variable.reference.form in (*ENVIRONMENT_FORMS, Form.INPUT)
