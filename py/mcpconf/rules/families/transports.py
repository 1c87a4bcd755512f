"""Rules on how an entry says whether it is a local or a remote server."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.addresses import Transport, endpoint_transport, transport_meant
from mcpconf.base.messages import Message, _, quoted_list
from mcpconf.base.records import replace
from mcpconf.base.rule import Rule
from mcpconf.clients.roles import Role, Side
from mcpconf.clients.vocabulary import readers_of_type, role_meant
from mcpconf.model.advice import CHOOSE_APP
from mcpconf.model.config import Config
from mcpconf.model.repairs import put_roles, set_type, type_spelling
from mcpconf.model.servers import SIDES, TRANSPORT_GROUPS, Server, misnamed_address
from mcpconf.rules.findings import Finding, handled, in_doubt, note, rejects_entry
from mcpconf.shell.mcp_remote import through_mcp_remote
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node, Repair

_URL = "https://example.com/mcp"
_ADJUSTMENTS: tuple[Role, ...] = (
    "enabled",
    "disabled",
    "timeout",
    "startup_timeout",
    "included_tools",
    "excluded_tools",
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    if server.node.kind != "object" or server.transport == "builtin":
        return
    local, remote = "command" in server.roles, "url" in server.roles
    if not local and not remote:
        yield _bare_switch(config, server) or _neither(config, server)
    elif not local and not server.dialect.transports.has_remote:
        yield _remote_not_supported(config, server)
    else:
        if local and remote:
            yield _both(config, server)
        is_judged = server.side != "remote" or server.dialect.transports.has_remote
        if is_judged and (finding := _type_fault(config, server)):
            yield finding


MISSING_TRANSPORT = Rule(
    "missing-transport",
    "connection",
    _("An entry has neither a command nor an address"),
    _(
        "The client has nothing to start and nothing to reach. Often the address is there, under the key that another "
        "app uses."
    ),
    bad={"type": "http", "serverUrl": _URL},
    good={"type": "http", "url": _URL},
    fixable=True,
    client="claude-code",
    traits=["incomplete"],
)


def _bare_switch(config: Config, server: Server) -> Finding | None:
    """Warns of an entry that only adjusts a server, which another of the app's files may define."""
    is_bare = server.known and not server.unknown and all(known.role in _ADJUSTMENTS for known, _node in server.known)
    if not (is_bare and config.client.merges == "fields"):
        return None
    message = _('"{name}" only adjusts a server: it has no command and no address.', name=server.name)
    advice = _("Another file must define a server of this name. `mcpconf doctor` looks at all of the app's files.")
    return Finding(MISSING_TRANSPORT, server, server.name, message, advice).as_warning(may_cost="file")


def _neither(config: Config, server: Server) -> Finding:
    dialect = server.dialect
    command, url = dialect.key_for("command"), dialect.key_for("url")
    misnamed = misnamed_address(server)
    if misnamed is None:
        message = _('"{name}" has neither "{command}" nor "{url}".', name=server.name, command=command, url=url)
        advice = _(
            'Add "{command}" for a program on your computer, or "{url}" for a remote server.', command=command, url=url
        )
        seen = Finding(MISSING_TRANSPORT, server, server.name, message, advice)
    elif misnamed[1] is None:
        group = misnamed[0]
        message = _('The command or address is inside "{key}", as another app writes it.', key=group.label)
        vacant = not group.members.keys() & server.node.members.keys()
        edits = config.editor.update(server.node, group.data(), [group.label.value]) if vacant else None
        fix = repair(
            _("Move its fields up into the server"),
            edits,
            safe=dialect.strictness.unknown_fields == "ignored",
            respells=[group.label],
        )
        seen = Finding(
            MISSING_TRANSPORT, server, group.label, message, _("Put its fields directly in the server."), fix
        )
    else:
        seen = _misnamed(config, server, misnamed[0], misnamed[1])
    if (
        misnamed
        and dialect.strictness.unknown_fields == "unknown"
        and dialect.transports.has_remote
        and _is_another_apps(misnamed[0])
    ):
        return in_doubt(config, seen)
    return handled(config, seen, "ignored" if dialect.strictness.wrong_values == "ignored" else "rejected")


def _is_another_apps(member: Node) -> bool:
    key = member.label.value
    is_address = member.kind == "string" and key.isidentifier() and not key[0].isupper() and role_meant(key) == "url"
    return key in TRANSPORT_GROUPS or is_address


def _misnamed(config: Config, server: Server, member: Node, role: Role) -> Finding:
    known = server.dialect.field_for(role, "http" if "http" in member.label.value.lower() else None)
    assert known is not None
    key = known.key.rpartition(".")[2]
    if _is_another_apps(member):
        message = _(
            '"{name}" has no "{key}". It has "{found}", which is another app\'s name for it.',
            name=server.name,
            key=key,
            found=member.label,
        )
    else:
        message = _(
            '"{name}" has no "{key}". It has "{found}", which is not the same key.',
            name=server.name,
            key=key,
            found=member.label,
        )
    certain = server.dialect.strictness.unknown_fields == "ignored" or not _is_another_apps(member)
    fix = repair(
        _('Rename it to "{key}"', key=key), config.editor.rename(member, key), safe=certain, respells=[member.label]
    )
    return Finding(MISSING_TRANSPORT, server, member.label, message, _('The key here is "{key}".', key=key), fix)


AMBIGUOUS_TRANSPORT = Rule(
    "ambiguous-transport",
    "structure",
    _("An entry has both a command and an address"),
    _(
        "A server is either a program to start or an address to reach. "
        "Given both, some clients refuse the file, some take the command and some the address."
    ),
    bad={"command": "notes-server", "url": _URL},
    good={"url": _URL},
    traits=["app-decides"],
)


def _both(config: Config, server: Server) -> Finding:
    command, url = server.roles["command"].label, server.roles["url"].label
    message = _(
        '"{name}" has both "{command}" and "{url}", so it is not clear whether it is local or remote.',
        name=server.name,
        command=command,
        url=url,
    )
    advice = _("Keep the command for a local server, or the address for a remote one.")
    choices = tuple(filter(None, (_keep_only(config, server, "local"), _keep_only(config, server, "remote"))))
    seen = Finding(
        AMBIGUOUS_TRANSPORT, server, max(command, url, key=lambda key: key.start), message, advice, None, choices
    )
    address = server.text("url")
    if address and server.launch and any(word.text == address for word in server.launch.words):
        # The command reaches that address already.
        seen = replace(seen, repair=_keep_only(config, server, "local"), choices=())
    policy = server.dialect.transports.command_and_url
    if policy in ("rejected", "unknown"):
        return rejects_entry(config, seen, certain=policy == "rejected")
    used = command if server.side == "local" else url
    consequence = _('{client} uses "{key}" and ignores the other.', client=config.client.name, key=used)
    if config.how == "chosen":
        return seen.as_warning(consequence)
    return seen.as_error("unread", certain=True, consequence=consequence)


def _keep_only(config: Config, server: Server, side: Side) -> Repair | None:
    others = [node for known, node in server.known if known.side not in (side, None)]
    values: dict[Role, str] = {}
    old = [server.roles["type"]] if "type" in server.roles else []
    is_wrong = SIDES.get(transport_meant(server.text("type") or "")) != side
    if is_wrong and (old or _needs_type(server, side)):
        transport: Transport = "stdio" if side == "local" else endpoint_transport(server.text("url")) or "http"
        values["type"] = type_spelling(server, transport) or transport
    title = _("Keep the command") if side == "local" else _("Keep the address")
    return repair(title, put_roles(config, server, values, others), drops=others + old if is_wrong else others)


def _needs_type(server: Server, side: Side | None) -> bool:
    transports = server.dialect.transports
    return transports.type_required or (transports.untyped_url is None and side == "remote")


def _type_advice(config: Config, server: Server) -> Message:
    word = type_spelling(server, server.transport)
    if word is None or server.dialect.transports.types[word] != transport_meant(server.text("type") or ""):
        return _("The types here are {types}.", types=quoted_list(server.dialect.transports.types))
    if config.client.is_generic:
        return _('The common spelling is "{type}".', type=word)
    return _('{client} spells it "{type}".', client=config.client.name, type=word)


UNSUPPORTED_TRANSPORT = Rule(
    "unsupported-transport",
    "structure",
    _("The type is spelt for another app"),
    _(
        "Streamable HTTP is written http, streamable-http, streamableHttp, streamable_http or remote, depending on "
        "the client, and most accept only their own spelling."
    ),
    bad={"type": "http", "url": _URL},
    good={"type": "streamableHttp", "url": _URL},
    fixable=True,
    client="cline",
    traits=["app-decides", "dialect"],
)


def _type_fault(config: Config, server: Server) -> Finding | None:
    dialect, node = server.dialect, server.roles.get("type")
    if node is None:
        return _missing_type(config, server) if _needs_type(server, server.side) else None
    if node.kind != "string":
        return None
    meant = server.declared or transport_meant(node.value)
    if server.side and SIDES.get(meant, server.side) != server.side:
        return _contradiction(config, server, node)
    if server.declared:
        return None
    if config.client.is_generic and meant and (readers := readers_of_type(node.value)):
        names = ", ".join(client.name for client in readers)
        message = _(
            'The type "{type}" is not in the common format. These apps read it: {clients}.', type=node, clients=names
        )
        return note(UNSUPPORTED_TRANSPORT, server, node, message, CHOOSE_APP)
    fix = set_type(
        config, server, server.transport, safe=meant is not None and dialect.strictness.other_types != "unknown"
    )
    if config.client.is_generic or dialect.strictness.other_types == "unknown":
        message = _('"{type}" is not one of the common types.', type=node)
    else:
        message = _('{client} does not know the type "{type}".', client=config.client.name, type=node)
    seen = Finding(UNSUPPORTED_TRANSPORT, server, node, message, _type_advice(config, server), fix)
    if dialect.strictness.other_types == "ignored":
        return seen.as_warning(_("It goes by the other fields instead."))
    if dialect.strictness.other_types == "unknown" and meant:
        return in_doubt(config, replace(seen, message=_('"{type}" is another app\'s spelling of the type.', type=node)))
    return handled(config, seen, dialect.strictness.other_types)


MISSING_TYPE = Rule(
    "missing-type",
    "structure",
    _("The client needs a type"),
    _("Some clients tell a local server from a remote one by its fields. Others refuse an entry that has no type."),
    bad={"url": _URL},
    good={"type": "http", "url": _URL},
    fixable=True,
    client="claude-code",
    traits=["incomplete", "dialect"],
)


def _missing_type(config: Config, server: Server) -> Finding:
    fix = set_type(config, server, server.transport, safe=True)
    node = server.roles["url" if server.side == "remote" else "command"].label
    key = server.dialect.key_for("type")
    advice = _('Add "{key}" with the value "{type}".', key=key, type=type_spelling(server, server.transport) or "")
    message = _('"{name}" has no "{key}".', name=server.name, key=key)
    return rejects_entry(config, Finding(MISSING_TYPE, server, node, message, advice, fix))


CONTRADICTORY_TYPE = Rule(
    "contradictory-type",
    "structure",
    _("The type contradicts the fields"),
    _("A local type needs a command, and a remote type needs an address."),
    bad={"type": "stdio", "url": _URL},
    good={"type": "http", "url": _URL},
    fixable=True,
    traits=["app-decides"],
)


def _contradiction(config: Config, server: Server, node: Node) -> Finding:
    if server.side == "local":
        message = _('The type "{type}" is for a remote server, but this one has a command.', type=node)
    else:
        message = _('The type "{type}" is for a local server, but this one has an address.', type=node)
    fix = set_type(config, server, server.transport, safe=False)
    seen = Finding(CONTRADICTORY_TYPE, server, node, message, _type_advice(config, server), fix)
    dialect = server.dialect
    if dialect.transports.type_decides and (server.declared or dialect.strictness.other_types != "ignored"):
        return rejects_entry(config, seen)
    return seen.as_warning(_("{client} goes by the other fields.", client=config.client.name))


REMOTE_NOT_SUPPORTED = Rule(
    "remote-not-supported",
    "structure",
    _("The file cannot hold a remote server"),
    _(
        "Claude Desktop's file lists only programs to start. A remote server is added as a connector in the app, or "
        "reached through the mcp-remote program."
    ),
    bad={"type": "http", "url": _URL},
    good={"command": "npx", "args": ["-y", "mcp-remote@0.15.1", _URL]},
    fixable=True,
    client="claude-desktop",
    traits=["dialect"],
)


def _remote_not_supported(config: Config, server: Server) -> Finding:
    url = server.roles["url"]
    fix = None
    headers = server.members("headers")
    would_overwrite = any(server.roles[role].data() for role in ("command", "args") if role in server.roles)
    if url.kind == "string" and all(value.kind == "string" for value in headers.values()) and not would_overwrite:
        words, env = through_mcp_remote(
            url.value, server.transport, {key: value.value for key, value in headers.items()}
        )
        present = server.env_data()
        values: dict[Role, object] = {"command": words[0], "args": words[1:], **({"env": present | env} if env else {})}
        remote_fields = [node for known, node in server.known if known.side == "remote" or known.role == "type"]
        fix = repair(
            _("Reach it through mcp-remote"),
            put_roles(config, server, values, remote_fields),
            respells=[node if node is server.roles.get("type") else node.label for node in remote_fields],
        )
    message = _('"{name}" is a remote server, but the file can only list programs to start.', name=server.name)
    advice = _("Add it in the app, under Settings, Connectors, or reach it through the mcp-remote program.")
    return rejects_entry(config, Finding(REMOTE_NOT_SUPPORTED, server, url.label, message, advice, fix))
