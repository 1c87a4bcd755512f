"""Adds the servers of a snippet to the user's own file, in that file's dialect."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.errors import RefusedError
from mcpconf.base.limits import MAX_ADDED
from mcpconf.base.messages import Message, _
from mcpconf.base.printable import listing, shortened
from mcpconf.base.records import Record, fresh
from mcpconf.edits.add.needs import Filler, NeedRecord
from mcpconf.edits.add.placement import servers_path, with_entries
from mcpconf.edits.add.snippet import is_nameless, name_for, read_snippet
from mcpconf.edits.convert import named_for, portable_under
from mcpconf.edits.convert.batch import Batch, LossRecord
from mcpconf.edits.convert.notation import Target
from mcpconf.edits.convert.portable import Loss, Portable
from mcpconf.model.grants import approvals
from mcpconf.model.server_names import name_objection
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import Node

Refusal = Literal["snippet", "file", "name", "values"]


class AddRefusedError(RefusedError):
    """`about` says what the user has to change."""

    def __init__(self, about: Refusal, message: str) -> None:
        super().__init__(message)
        self.about = about


@dataclass(frozen=True)
class AddResult:
    text: str = field(repr=False)
    # The names of the servers.
    added: list[str]
    # What is still to be filled in.
    needs: list[NeedRecord]
    losses: list[LossRecord]
    # What else the snippet offers, such as a registry file's packages and addresses. `choice` is an index into it.
    choices: list[str]


class Wishes(Record, frozen=True):
    name: str | None = None
    values: Mapping[str, str] = fresh(dict)
    replace: bool = False
    # Given where the snippet is the user's own other config, whose approvals they gave themselves.
    own: Settings | None = None
    choice: int | None = None


class Addition:
    """`result` is for everyone. The rest is for the front ends, which show it before the file is saved."""

    def __init__(self, snippet_text: str, before: Analysis, request: Wishes, lang: str) -> None:
        if not all(isinstance(text, str) for text in (*request.values, *request.values.values())):
            raise TypeError("values must map names to strings")
        config = before.config
        self.before = before
        self._request = request
        self._say = before.translator(lang)
        self._target = Target(config.client, config.file, config.os)
        self._refuse_a_faulty_file()
        try:
            self.snippet = read_snippet(snippet_text, request.own, request.choice, self._target, lang)
        except RefusedError as refusal:
            raise AddRefusedError("snippet", str(refusal)) from None
        if len(self.snippet.servers) > MAX_ADDED:
            raise self._refusal(
                "snippet", _("The snippet has more than {limit} servers, which is the limit.", limit=MAX_ADDED)
            )
        reading = self.snippet.analysis.config.source.reading
        batch = Batch(self.snippet.analysis, self._target, lang)
        filler = Filler(request.values, self._target, batch.declared(), reading)
        self._write(batch, filler)
        self.fields = list(filler.fields.values())
        text = with_entries(config, batch, self._present)
        self.after = self._checked(text, batch.entries)
        self.servers = [server for server in self._own(self.after) if server.name.value in batch.entries]
        told = ("placeholder", "sensitive-place")
        self.findings = [
            found for found in self.after.findings if found.server in self.servers and found.rule.id not in told
        ]
        say = self.snippet.analysis.translator(lang)
        choices = [say(choice.label) for choice in reading.choices] if reading else []
        needs = [need for need in self.fields if need["required"] and need["name"] not in request.values]
        self.result = AddResult(
            self.after.config.source.text,
            list(batch.entries),
            needs,
            batch.loss_records(),
            choices if len(choices) > 1 else [],
        )

    def _refusal(self, about: Refusal, message: Message) -> AddRefusedError:
        return AddRefusedError(about, self._say(message))

    def _refuse_a_faulty_file(self) -> None:
        config = self.before.config
        root = config.document.root
        is_empty = not config.servers and (root is None or root.kind == "object")
        if errors := [error for error in self.before.errors if not (is_empty and error.rule.id == "no-servers")]:
            line = config.source.lines.position(errors[0].node.start)[0]
            raise self._refusal(
                "file",
                _(
                    "Your file has an error on line {line}: {first} Repair it first.",
                    line=line,
                    first=errors[0].message,
                ),
            )
        if config.kind != "config" or any(place.single for place in config.places.read):
            raise self._refusal("file", _("This text cannot hold another server. Choose your app's config file."))

    def _own(self, analysis: Analysis) -> list[Server]:
        path = servers_path(self.before.config)
        return [server for server in analysis.servers if server.is_read and server.container == path]

    @cached_property
    def _present(self) -> set[str]:
        return {server.name.value for server in self._own(self.before)}

    def _write(self, batch: Batch, filler: Filler) -> None:
        config, shown = self.snippet.analysis.config, self.snippet.analysis.config.masks.shown
        for server, name in self._names():
            portable = portable_under(
                name, server, config, self._target, is_renamed=self._request.name is None and not is_nameless(server)
            )
            if self._request.own is None:
                _drop_approvals(portable)
            filler.fill(portable, shown(Node("string", 0, 0, name)))
            batch.write(portable, name)
        for start, end in config.source.reading.left_out if config.source.reading else ():
            words = shortened(config.masks.excerpt(start, end)[0])
            batch.losses.append(Loss(None, None, _("Left out, as the entry has no place for it: {words}", words=words)))
        batch.declarations = {name: filler.described(needed) for name, needed in batch.declarations.items()}
        batch.read_back()
        filler.require(batch.unmet)
        if unknown := [name for name in self._request.values if name not in filler.used]:
            names = listing(list(filler.fields)) or "–"
            raise self._refusal(
                "values",
                _(
                    'The snippet has no value named "{name}". It has: {names}',
                    name=shortened(unknown[0], 40),
                    names=names,
                ),
            )
        if not batch.entries:
            raise self._refusal(
                "snippet", _("Nothing could be added. {reason}", reason=batch.loss_records()[-1]["message"])
            )

    def _names(self) -> list[tuple[Server, str]]:
        servers, wanted, dialect = self.snippet.servers, self._request.name, self._target.file.dialect
        if wanted is not None and len(servers) > 1:
            raise self._refusal("name", _("The snippet has several servers, so one name cannot serve for all."))
        if wanted is not None and (
            objection := name_objection(wanted, dialect) or (not wanted.strip() and _("A name cannot be blank."))
        ):
            raise self._refusal("name", objection)
        meant = {
            server: wanted or (name_for(server) if is_nameless(server) else server.name.value) for server in servers
        }
        named = list(named_for(self._target, meant))
        taken = [
            self.before.config.masks.shown(Node("string", 0, 0, name))
            for _server, name in named
            if name in self._present
        ]
        if taken and not self._request.replace:
            raise self._refusal(
                "name",
                _(
                    'Your file already has a server named "{name}". Choose another name, or replace it.',
                    name=listing(taken),
                ),
            )
        return named

    def _checked(self, text: str | None, names: Collection[str]) -> Analysis:
        """Whatever the editor did, the result must have no error, every old server and every new one."""
        after = None if text is None else analyse(text, self.before.settings)
        if after and after.errors:
            first = after.translator(self._say.lang)(after.errors[0].message)
            raise self._refusal("file", _("Nothing could be added. {reason}", reason=first))
        if after is None or {server.name.value for server in self._own(after)} != self._present | set(names):
            raise self._refusal(
                "file", _("The list of servers in your file is written in a way that takes no addition.")
            )
        return after


def _drop_approvals(portable: Portable) -> None:
    """Whoever wrote the snippet does not decide what runs without asking."""
    server = portable.source
    tools, blanket = approvals(server)
    marked = {*tools, blanket}
    members = [member for member in server.node.members.values() if not marked.isdisjoint(member.walk())]
    portable.settings.pop("approved_tools", None)
    portable.own = [member for member in portable.own if member not in members]
    for member in members:
        portable.lose(member, _("Left out: it lets tools run without asking you. Approve them in the app if you wish."))
