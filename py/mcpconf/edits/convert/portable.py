"""Reads a server into terms that belong to no client, noting whatever does not fit."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from mcpconf.base.addresses import Transport, endpoint_transport, transport_meant
from mcpconf.base.messages import Message, _
from mcpconf.base.records import Record, fresh
from mcpconf.base.references import ENVIRONMENT_FORMS, sole_variable
from mcpconf.base.shell_lexer import split_line
from mcpconf.clients.model import Field
from mcpconf.clients.roles import NAMING_ROLES, Role
from mcpconf.clients.vocabulary import role_meant
from mcpconf.edits.convert.texts import Text, VariableUse, cut_text, forwarded_text, literal_text
from mcpconf.inputs.trees import Leaf
from mcpconf.model.grants import approvals
from mcpconf.model.servers import SIDES, Server
from mcpconf.syntax.tree import Node

# Another app's fields whose meaning is plain enough to carry over. Approvals and timeouts are not.
_ADOPTED: tuple[Role, ...] = (
    "url",
    "env",
    "headers",
    "cwd",
    "env_file",
    "description",
    "excluded_tools",
    "included_tools",
)


class Loss(NamedTuple):
    server: Server | None
    field: Node | None
    message: Message
    # It is written another way, and nothing of it is left out.
    is_respelling: bool = False


class Portable(Record):
    source: Server
    # The text that the server was read from.
    text: str
    is_off: bool
    transport: Transport | None = None
    losses: list[Loss] = fresh(list)
    words: list[Text] = fresh(list)
    maps: dict[Role, dict[str, Text]] = fresh(lambda: {"env": {}, "headers": {}})
    texts: dict[Role, Text] = fresh(dict)
    # Timeouts in milliseconds, lists of tools and the description, each with the member that it came from.
    settings: dict[Role, tuple[Any, Node]] = fresh(dict)
    # Members with no meaning outside their own client.
    own: list[Node] = fresh(list)
    # What its losses call it, where it had no name or the user chose another.
    given_name: str | None = None
    # The values that the user has filled in or changed.
    answered: set[Node] = fresh(set)
    # Those that mean the same in another form, of which the user need not hear.
    reshaped: set[Node] = fresh(set)

    def respell(self, member: Node | None, message: Message) -> None:
        self.losses.append(Loss(self.source, member, message, is_respelling=True))

    def lose(self, member: Node | None, message: Message) -> None:
        self.losses.append(Loss(self.source, member, message))


def says_nothing(member: Node) -> bool:
    return member.kind == "null" or (member.kind in ("object", "array", "string") and not member.data())


def read_portable(server: Server, text: str) -> Portable:
    portable = Portable(server, text, server.is_off, server.transport)
    for member in server.unknown:
        _adopt(portable, member)
    side = SIDES.get(portable.transport)
    for known, member in server.known:
        shadowed = known.role != "other" and server.roles[known.role] is not member
        if shadowed or known.side not in (None, side):
            if not says_nothing(member):
                portable.lose(member, _("Dropped: this server does not use it."))
        else:
            _read_field(portable, known, member)
    if "command" in server.roles and side == "local":
        members = [server.roles[role] for role in ("command", "args") if role in server.roles]
        nodes = [node for member in members for node in (member.items if member.kind == "array" else (member,))]
        texts = (
            _text(portable, "args" if index else "command", node, (node.key and node) or members[-1])
            for index, node in enumerate(nodes)
        )
        portable.words = [word for text in texts if text for word in _as_started(server, text, nodes[0])]
    if (
        side == "remote"
        and (named := server.node.members.get("transport"))
        and SIDES.get(transport_meant(named.text or "")) == side
    ):
        portable.transport = transport_meant(named.value)
        portable.reshaped.add(named)
        portable.own = [member for member in portable.own if member is not named]
    return portable


def _as_started(server: Server, text: Text, first: Node) -> list[Text]:
    """Some clients cut a string into words."""
    start = server.dialect.start
    if not (start.uses_shell or (start.splits_command and text.node is first and first.key)) or text.value.isalnum():
        return [text]
    return [cut_text(server, "args", text.node, word) for word in split_line(text.value)]


def _adopt(portable: Portable, member: Node) -> None:
    server, role = portable.source, role_meant(member.label.value)
    usable = role in _ADOPTED and role not in server.roles and not says_nothing(member)
    usable = usable and (role, server.side) not in (("env", "remote"), ("headers", "local"))
    if role is not None and usable and (role != "url" or portable.transport is None):
        if role == "url":
            named = transport_meant(server.text("type") or "")
            portable.transport = named if SIDES.get(named) == "remote" else endpoint_transport(member.text) or "http"
        portable.reshaped.update(member.walk())
        # A command line has no fields, so the name of this one is not the author's.
        if portable.text[member.label.start : member.label.end] != portable.text[member.start : member.end]:
            portable.respell(member, _("The field is another app's, and was taken in its usual meaning."))
        _read_field(portable, Field(member.label.value, role=role), member)
    elif member.label.value in ("enabled", "disabled") or (role == "type" and transport_meant(member.text or "")):
        portable.reshaped.add(member)
    else:
        portable.own.append(member)


def _text(portable: Portable, role: Role, node: Node, member: Node) -> Text | None:
    if node.kind in ("string", "unknown"):
        return cut_text(portable.source, role, node, str(node.value))
    if node.kind in ("number", "boolean", "date"):
        portable.respell(member, _("A value that was not a string is now written as one."))
        return literal_text(_spelling(node, portable.text), node)
    portable.lose(member, _("A value that is not text was dropped."))
    return None


def _spelling(node: Node, text: str) -> str:
    """A number as its author wrote it, so that 3.10 and 0012 stay what they are."""
    written = node.trace.text if isinstance(node, Leaf) else text[node.start : node.end]
    return written if re.fullmatch(r"[\w.:+ -]+", written) and node.kind != "boolean" else str(node.value).lower()


def _read_field(portable: Portable, known: Field, member: Node) -> None:
    role = known.role
    if role in ("type", "command", "args", "enabled", "disabled"):
        return
    if role == "included_tools" and known.usual and any(item.value in known.usual for item in member.items):
        return
    if role == "included_tools" and member.kind == "array" and member.data() != known.usual:
        portable.settings[role] = (member.data(), member)
    elif says_nothing(member) or (role == "included_tools" and member.data() == known.usual):
        return
    elif role in ("env", "headers") and member.kind == "object":
        texts = ((name, _text(portable, role, node, member)) for name, node in member.members.items())
        portable.maps[role] |= {name: text for name, text in texts if text}
    elif role in ("url", "cwd", "env_file") and member.kind in ("string", "unknown"):
        portable.texts[role] = cut_text(portable.source, role, member, str(member.value))
    elif role in (*NAMING_ROLES, "bearer_token"):
        _read_by_name(portable, role, member)
    elif known.milliseconds and member.kind == "number" and 0 < member.value < 1e12:
        portable.settings[role] = (member.value * known.milliseconds, member)
    elif role in ("approved_tools", "excluded_tools", "description"):
        portable.settings[role] = (member.data(), member)
    elif known.key == "disabled" and member.kind == "boolean":
        return  # Accepted and not obeyed, but `is_off` says what was meant.
    elif not (role == "name" and member.value == portable.source.name.value):
        portable.own.append(member)


def _read_by_name(portable: Portable, role: Role, member: Node) -> None:
    """Turn a client's own means of taking a variable into references."""
    for node in member.items or member.members.values() or (member,):
        if node.kind != "string":
            portable.lose(member, _("A value that is not text was dropped."))
            continue
        variable = sole_variable(node.value) or node.value
        if role != "bearer_token" and not variable.isidentifier():
            portable.lose(member, _("Dropped: this is not the name of a variable."))
            continue
        if role != "bearer_token" and variable != node.value:
            portable.respell(member, _("The reference was taken for the name of its variable."))
        if role == "forwarded_env":
            place, name, text = "env", variable, forwarded_text(variable, node)
        elif role == "header_variables":
            place, name, text = "headers", node.label.value, forwarded_text(variable, node)
        elif role == "bearer_variable":
            place, name, text = "headers", "Authorization", forwarded_text(variable, node, "Bearer ")
        else:
            place, name, text = (
                "headers",
                "Authorization",
                cut_text(portable.source, role, node, f"Bearer {node.value}"),
            )
            portable.respell(member, _("Written as an Authorization header."))
        values = portable.maps["env" if place == "env" else "headers"]
        if values.setdefault(name, text) is not text:
            portable.lose(member, _("Dropped: another field sets the same thing."))


def without_approvals(portable: Portable) -> list[Node]:
    """Take out the members that let tools run without asking, and give them."""
    tools, blanket = approvals(portable.source)
    marked = {*tools, blanket} - {None}
    members = [
        member
        for member in portable.source.node.members.values()
        if any(node in marked or node.key in marked for node in member.walk())
    ]
    portable.settings.pop("approved_tools", None)
    portable.own = [member for member in portable.own if member not in members]
    portable.reshaped.update(node for member in members for node in member.walk())
    return members


def inherited_names(portable: Portable) -> list[str]:
    """The variables that a shell, Docker or mcp-remote takes from the server's environment."""
    names: list[str] = []
    for word in portable.words:
        for piece in word.pieces:
            if isinstance(piece, VariableUse) and piece.standing == "downstream":
                form, name = piece.reference[:2]
                if form in ENVIRONMENT_FORMS and name.isupper() and f"{name}=" not in word.value:
                    names.append(name)
    launch = portable.source.launch
    passed = [option.value or "" for option in launch.named("-e", "--env")] if launch and launch.is_container else []
    return [*names, *filter(str.isidentifier, passed)]
