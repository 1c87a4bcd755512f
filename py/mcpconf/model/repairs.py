"""The changes to a server's entry that several repairs make."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from mcpconf.base.addresses import Transport, transport_meant
from mcpconf.base.messages import _
from mcpconf.clients.roles import Role
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.shell.model import Word
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Edits, Node, Repair


def remove_field(config: Config, server: Server, member: Node) -> Edits | None:
    return config.editor.remove(server.parent_of(member), member)


def put_roles(config: Config, server: Server, values: Mapping[Role, Any], remove: Sequence[Node] = ()) -> Edits | None:
    """Set fields by role, under this client's keys, and take others out."""
    entry = server.node
    put: dict[str, Any] = {}
    dropped = {member.label.value for member in remove}
    for role, value in values.items():
        group, dot, key = server.dialect.key_for(role).partition(".")
        if dot:
            held = put.get(group) or (entry.members[group].data() if group in entry.members else {})
            if not isinstance(held, dict):
                return None
            value = {**held, key: value}
        put[group] = value
    if any(server.parent_of(member) is not entry for member in remove):
        return None
    return config.editor.update(entry, put, sorted(dropped - put.keys()))


def replace_words(config: Config, server: Server, first: Word, count: int, texts: Sequence[str]) -> Edits | None:
    """Put `texts` in the place of `count` words of the command line, from `first` on."""
    assert server.launch is not None
    if not first.is_whole:
        return None
    for role in ("command", "args"):
        array = server.roles.get(role)
        if array and (index := config.index_in(array, first.node)) is not None:
            fits = index + count <= len(array.items)
            return config.editor.splice(array, index, index + count, texts) if fits else None
    words = [*texts, *(word.text for word in server.launch.words[count:])]
    if len(texts) == count == 1:
        return config.editor.replace(first.node, texts[0])
    args = server.roles.get("args")
    if not words or server.dialect.field_for("args") is None or (args and args.kind != "array"):
        return None
    if args is None:
        return put_roles(config, server, {"command": words[0], "args": words[1:]})
    kept = len(server.launch.words) - max(count, 1)
    added = words[1 : len(words) - kept] if texts else []
    removed = count - 1 if texts else count
    return combined(config.editor.replace(first.node, words[0]), config.editor.splice(args, 0, removed, added))


def move_to_variable(
    config: Config, server: Server, role: Role, member: Node, name: str, *, bearer: bool
) -> Edits | None:
    """Swap an `env` or header value for the field in which this client takes a variable's name."""
    dialect, holder = server.dialect, server.roles.get(role)
    target: Role = "forwarded_env" if role == "env" else "bearer_variable" if bearer else "header_variables"
    if holder is None or member.key is None or dialect.field_for(target) is None:
        return None
    present = server.roles[target].data() if target in server.roles else None
    value: Any
    if target == "forwarded_env" and isinstance(present or [], list):
        value = [*(other for other in present or [] if other != member.key.value), member.key.value]
    elif target == "header_variables" and isinstance(present or {}, dict):
        value = {**(present or {}), member.key.value: name}
    elif present is None:
        value = name
    else:
        return None
    if len(holder.members) == 1:
        return put_roles(config, server, {target: value}, [holder])
    return combined(config.editor.update(holder, {}, [member.key.value]), put_roles(config, server, {target: value}))


def type_spelling(server: Server, transport: Transport | None) -> str | None:
    dialect = server.dialect
    return transport and (dialect.spelling(transport) or (dialect.spelling("http") if transport == "sse" else None))


def set_type(config: Config, server: Server, transport: Transport | None, *, safe: bool) -> Repair | None:
    word = type_spelling(server, transport)
    if word is None or transport is None:
        return None
    exact = server.dialect.transports.types[word] == transport or "http" in server.dialect.transports.falls_back
    node = server.roles.get("type")
    usual = server.node.members.get("type")
    misnamed = [usual] if usual and transport_meant(usual.text or "") == transport else []
    edits = config.editor.replace(node, word) if node else put_roles(config, server, {"type": word}, misnamed)
    return repair(_('Use "{type}"', type=word), edits, safe=safe and exact, respells=[node] if node else misnamed)


def removal(config: Config, server: Server, member: Node, *, safe: bool = False) -> Repair | None:
    """Safe only for a field that says nothing, which leaves just its key to lose."""
    title, edits = _('Remove "{key}"', key=member.label), remove_field(config, server, member)
    return repair(title, edits, safe=True, respells=[member]) if safe else repair(title, edits, drops=[member])
