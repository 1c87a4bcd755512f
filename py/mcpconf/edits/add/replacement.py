"""What a new entry takes over from the one that it replaces. Both are in the dialect of the user's file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import takewhile
from typing import Any, NamedTuple

from mcpconf.base.addresses import parse_url
from mcpconf.base.hints import Hint, hint_of, is_secret_name
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import unfilled_spans
from mcpconf.base.references import Form, deliberate_references
from mcpconf.clients.roles import NAMING_ROLES, Role
from mcpconf.edits.add.blanks import find_blanks
from mcpconf.edits.add.options import RESTRICTS, Option, options_of, started_by
from mcpconf.model.config import Config
from mcpconf.model.facts import Fact
from mcpconf.model.grants import approvals
from mcpconf.model.identity import Identity, identity
from mcpconf.model.meaning import ServerMeaning
from mcpconf.model.servers import Server
from mcpconf.shell.model import program_name
from mcpconf.syntax.tree import Node

_HOST = regex(r"(?<=://)(?:[^/@\s]*+@)?([^/?#:\s]++)")
_LOGIN = regex(r"(?<=://)[^/@\s:]*+:[^/@\s]*+@")
_PARAMETER = regex(r"(?<=[?&])([\w.-]++)=[^&#\s]*+")
# The options that go before the name of a package or module.
_NAMES_IT = ("--from", "--package", "-p", "-m")
_SWITCHES = ("enabled", "disabled")
# These say what is started or reached, and with which values.
_OF_THE_SERVER: tuple[Role, ...] = (
    *("name", "type", "transport_hint", "command", "args", "url", "env", "forwarded_env"),
    *("headers", "header_variables", "bearer_token", "bearer_variable"),
)


class _Given(NamedTuple):
    """A variable or a header, in the field of this role."""

    role: Role
    name: str
    node: Node


def origin_of(server: Server) -> Identity | None:
    """Tell what a server is, whatever its version and path. None where the entry does not say."""
    what = identity(server)._replace(version=None)
    address = parse_url(what.address or "")
    if what.kind == "host" and (what.name is None or (address and address.is_loopback)):
        # Only the port tells the servers on this computer apart, and a variable may stand for any host.
        return what._replace(address=re.sub(r"(?<=\d)/.*", "", what.address or ""))
    return what._replace(address=None) if what.name else None


def is_same_origin(old: Server, new: Server, *, is_trusted: bool) -> bool:
    """Whether both run or reach the same thing. Unless the new one `is_trusted`, it may name no other host either."""
    origin = origin_of(old)
    return origin is not None and origin == origin_of(new) and (is_trusted or _hosts(new) <= _hosts(old))


def is_read_only_mount(folder: Fact) -> bool:
    return isinstance(folder.value, tuple) and folder.value[-1] is True


def _hosts(server: Server) -> set[str]:
    found = (host.lower() for _role, node in server.strings for host in _HOST.findall(node.value))
    return {host for host in found if not unfilled_spans("", host)}


class Replacement:
    """The new entry, with what it keeps of the old: always its off state and tool limits.

    If both have one origin, it also keeps read-only mode, and each value for which the new one has a placeholder.
    With `keeps_own` it keeps the old entry's other fields too and, for one origin, its approvals and keys.
    """

    def __init__(self, config: Config, old: Server, new: Server, entry: dict[str, Any], *, keeps_own: bool) -> None:
        self.entry = deepcopy(entry)
        # The names, in the old entry, of what was taken over.
        self.kept: list[Node] = []
        self._config, self._old, self._new, self._keeps_own = config, old, new, keeps_own
        self._is_same = is_same_origin(old, new, is_trusted=keeps_own)
        self._read_only = {
            node
            for (kind, _key), fact in ServerMeaning(old).facts.items()
            if kind == "read-only" or (kind == "folder" and is_read_only_mount(fact))
            for node in fact.nodes
            if "://" not in str(node.value)
        }
        self._keep_switch()
        self._keep_limits()
        if keeps_own:
            self._keep_fields()
        self._keep_values()
        if self._is_same:
            self._keep_words()
            self._keep_address()
        if self._is_same and keeps_own:
            self._keep_program()

    def _place(self, key: str) -> tuple[dict[str, Any], str]:
        group, dot, inner = key.rpartition(".")
        return (self.entry.setdefault(group, {}) if dot else self.entry), inner

    def _place_of(self, role: Role) -> tuple[dict[str, Any], str]:
        new = self._new
        return self._place(new.field_of(role).key if role in new.roles else new.dialect.key_for(role))

    def _keep_switch(self) -> None:
        old = self._old
        if not (old.is_marked_off or self._keeps_own):
            return
        for key in _SWITCHES:
            if key in old.node.members:
                self.entry[key] = old.node.members[key].data()
                self.kept += [old.node.members[key].label] if old.is_marked_off and not self._keeps_own else []

    def _keep_limits(self) -> None:
        for role in ("included_tools", "excluded_tools"):
            member = self._old.roles.get(role)
            if member is None or member.kind != "array":
                continue
            holder, key = self._place_of(role)
            tools, theirs, every = member.data(), holder.get(key), self._old.field_of(role).usual
            if role == "included_tools" and (tools == every or any(tool in (every or ()) for tool in tools)):
                holder.setdefault(key, tools)
                continue
            if isinstance(theirs, list) and theirs != every and not self._keeps_own:
                is_only = role == "included_tools"
                tools = [tool for tool in tools if tool in theirs] or tools if is_only else _union(tools, theirs)
            holder[key] = tools if tools or role == "included_tools" or theirs is None else theirs
            self.kept += [member.label] if tools and tools != theirs else []

    def _keep_fields(self) -> None:
        old, new = self._old, self._new
        tools, blanket = approvals(old)
        approving = {*tools, blanket}
        fields = [
            (known.key, member)
            for known, member in old.known
            if known.role not in (*_OF_THE_SERVER, "included_tools", "excluded_tools", "enabled", "disabled")
            and known.side in (None, new.side)
            and (known.role not in ("cwd", "env_file") or (known.role not in new.roles and self._is_same))
        ]
        for key, member in (*fields, *((None, member) for member in old.unknown)):
            is_approval = any(node in approving or node.key in approving - {None} for node in member.walk())
            is_bound = is_approval or any(map(self._config.holds_secret, member.walk()))
            if self._is_same or not is_bound:
                holder, inner = (
                    self._place(key) if key and key in new.dialect.by_key else (self.entry, member.label.value)
                )
                self.kept += [member.label] if holder.get(inner, member.data()) != member.data() else []
                holder[inner] = member.data()

    def _keep_values(self) -> None:
        """Take over variables and headers."""
        theirs = dict(_given(self._new))
        for key, old in _given(self._old):
            new = theirs.get(key)
            known = self._new.dialect.field_for(old.role)
            if not self._is_same or known is None or known.side not in (None, self._new.side):
                continue
            if new is None:
                value = old.node.data() if self._keeps_own or old.node in self._read_only else None
            elif old.node in self._read_only or (self._keeps_own and old.role != new.role and is_secret_name(key[1])):
                value = old.node.data()
            elif old.role in NAMING_ROLES:
                value = old.node.data() if self._template(new.name, new.node.text or "?", new.role) else None
            else:
                value = self._value(old.name, old.node, new.node, new.role)
            if value is not None and not (new and (new.role, new.node.data()) == (old.role, value)):
                self._put(old, new, value)
                self.kept.append(old.node.label)

    def _put(self, old: _Given, new: _Given | None, value: Any) -> None:
        if new:
            holder, key = self._place_of(new.role)
            if isinstance(holder[key], dict) and (old.role, old.name) == (new.role, new.name):
                holder[key][old.name] = value
                return
            if isinstance(holder[key], list):
                holder[key].remove(new.name)
            elif isinstance(holder[key], dict):
                del holder[key][new.name]
            if not holder[key] or isinstance(holder[key], str):
                del holder[key]
        holder, key = self._place_of(old.role)
        if old.role == "forwarded_env":
            holder[key] = _union(holder.get(key, []), [value])
        elif old.role in ("bearer_token", "bearer_variable"):
            holder[key] = value
        else:
            holder.setdefault(key, {})[old.name] = value

    def _value(self, name: str, old: Node, new: Node, role: Role) -> str | None:
        """The value to write in place of the new entry's, if the old entry has a better claim."""
        before, after = old.text, new.text
        if not before or after is None or unfilled_spans(name, before):
            return None
        if template := self._template(name, after, role):
            is_other_field = role in ("env", "headers") and template.pattern.count("(.+)") == 1 and "://" not in after
            return before if is_other_field or template.fullmatch(before) else None
        if "://" in before and "://" in after:
            merged = _with_own_of(before, after, keeps_own=self._keeps_own)
            is_same_host = _HOST.findall(before) == _HOST.findall(after)
            return before if self._keeps_own and is_same_host and self._holds_key_in_path(old) else merged
        if not self._keeps_own:
            return None
        is_prompted = any(found.form is Form.INPUT for found in deliberate_references(before))
        return (
            before
            if is_secret_name(name) or RESTRICTS.search(name) or is_prompted or self._config.holds_secret(old)
            else None
        )

    def _holds_key_in_path(self, node: Node) -> bool:
        return self._config.holds_secret(node) and not _LOGIN.search(node.value) and "?" not in node.value

    def _template(self, name: str, text: str, role: Role) -> re.Pattern[str] | None:
        """What a text would be with its placeholders filled in, if it has any."""
        spans = [*find_blanks(text, name, None, is_argument=role == "args")]
        variables = self._new.dialect.variables
        if not spans and variables.known and role in ("env", "headers"):
            unmet = (one for one in deliberate_references(text) if not variables.expands(one.form, one.name, role))
            spans = [(one.start, one.end) for one in unmet]
        if not spans:
            return re.compile("(.+)") if not text and is_secret_name(name) else None
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        literals = (re.escape(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True))
        return re.compile("(.+)".join(literals) if len(spans) < 5 else "(?!)")

    def _keep_address(self) -> None:
        old, new = self._old.roles.get("url"), self._new.roles.get("url")
        if old and new and (value := self._value("", old, new, "url")) and value != new.value:
            holder, key = self._place_of("url")
            holder[key] = value
            self.kept.append(old.label)

    def _keep_words(self) -> None:
        """Take over options: those that give a key or hold the server back, and for a sync the entry's own."""
        role: Role = "args" if self._new.dialect.field_for("args") else "command"
        if self._old.launch is None or self._new.launch is None:
            return
        listed = self._new.roles[role].items if role in self._new.roles else ()
        # Each of the new entry's words becomes a list of words. None stands for the end of the line.
        words: dict[Node | None, list[Any]] = {**{node: [node.value] for node in listed}, None: []}
        new_options = options_of(self._new)
        alone = {node.value for node in listed} - {node.value for one in new_options for node in one.nodes}
        theirs, early = _by_label(new_options), list[str]()
        for label, mine in _by_label(options_of(self._old, alone)).items():
            texts, rivals = [str(node.value) for one in mine for node in one.nodes], theirs.get(label, [])
            nodes = [node for one in rivals for node in one.nodes]
            if texts == [node.value for node in nodes] or not all(node in words for node in nodes):
                continue
            if rivals and self._holds_back(mine):
                words.update({**{node: [] for node in nodes}, nodes[0]: texts})
            elif len(mine) == len(rivals) == 1 and len(texts) == len(nodes):
                value = self._value(mine[0].name, mine[0].nodes[-1], nodes[-1], "args")
                if value in (None, nodes[-1].value):
                    continue
                words[nodes[-1]] = [value]
            elif not rivals and mine[0].may_restrict and (self._keeps_own or self._holds_back(mine)):
                (early if mine[0].is_launchers else words[None]).extend(texts)
            else:
                continue
            self.kept.append(mine[0].nodes[0])
        first = next((node for node in listed if node in started_by(self._new)), None)
        if first and listed.index(first) and str((previous := listed[listed.index(first) - 1]).value) in _NAMES_IT:
            first = previous
        words[first][:0] = early
        if line := [word for group in words.values() for word in group]:
            holder, key = self._place_of(role)
            holder[key] = line

    def _holds_back(self, options: list[Option]) -> bool:
        is_read_only = any(node in self._read_only for one in options for node in one.nodes)
        return is_read_only or (
            self._keeps_own and RESTRICTS.search(options[0].name) is not None and "/" not in options[0].name
        )

    def _keep_program(self) -> None:
        """Keep the full path, or the `cmd /c`, that this app was given to find the same program."""
        before, after = self._old.launch, self._new.launch
        if not (
            before and after and before.inner and self._new.dialect.field_for("args") and self._old.text("command")
        ):
            return
        wrapper = takewhile(lambda word: word.node is not before.inner[0].node, before.words)
        first, lead = after.words[0].text, [word.text for word in (*wrapper, before.inner[0])]
        is_found = len(lead) == 1 or (len(lead) == 3 and program_name(lead[0]) == "cmd")
        if is_found and first == program_name(first) == program_name(lead[-1]) and before.inner[0].is_whole:
            holder, key = self._place_of("command")
            holder[key] = lead[0]
            if lead[1:]:
                holder, key = self._place_of("args")
                holder[key] = [*lead[1:], *holder.get(key, ())]


def _union(first: list[Any], second: list[Any]) -> list[Any]:
    return [*first, *(item for item in second if item not in first)]


def _given(server: Server) -> Iterator[tuple[tuple[str, str], _Given]]:
    """Give an entry's variables and headers, each under a key that does not depend on the field that holds it."""
    yield from ((("env", name), _Given("env", name, node)) for name, node in server.members("env").items())
    for node in server.roles["forwarded_env"].items if "forwarded_env" in server.roles else ():
        if node.text:
            yield ("env", node.text), _Given("forwarded_env", node.text, node)
    for role in ("headers", "header_variables"):
        yield from ((("header", name.lower()), _Given(role, name, node)) for name, node in server.members(role).items())
    for role in ("bearer_token", "bearer_variable"):
        if role in server.roles:
            yield ("header", "authorization"), _Given(role, "Authorization", server.roles[role])


def _by_label(options: list[Option]) -> dict[str, list[Option]]:
    grouped: dict[str, list[Option]] = {}
    for option in options:
        grouped.setdefault(option.label, []).append(option)
    return grouped


def _with_own_of(old: str, new: str, *, keeps_own: bool) -> str:
    """Give the new address the old one's read-only mode and, with `keeps_own`, its login, keys and own parameters."""
    if _HOST.findall(old) != _HOST.findall(new):
        return new
    if keeps_own and (login := _LOGIN.search(old)):
        new = re.sub(r"(?<=://)(?:[^/@\s]*+@)?", lambda _found: login[0], new, count=1)
    present = {found[1] for found in _PARAMETER.finditer(new)}

    def stays(name: str) -> bool:
        is_own = name not in present or hint_of(name) in (Hint.SECRET, Hint.DOUBTFUL) or RESTRICTS.search(name)
        return bool((keeps_own and is_own) or re.fullmatch(r"(?i)read[-_]?only", name))

    kept = {found[1]: found[0] for found in _PARAMETER.finditer(old) if stays(found[1])}
    new = _PARAMETER.sub(lambda found: kept.pop(found[1], found[0]), new)
    return new + "".join(("&" if "?" in new or index else "?") + pair for index, pair in enumerate(kept.values()))
