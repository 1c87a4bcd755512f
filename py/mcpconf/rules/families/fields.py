"""Rules on which fields an entry has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mcpconf.base.addresses import transport_meant
from mcpconf.base.keys import nearest, squashed
from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.records import replace
from mcpconf.base.rule import Rule
from mcpconf.clients.detection import own_settings
from mcpconf.clients.model import COMMON_FIELDS, Client, Field
from mcpconf.clients.roles import Role
from mcpconf.clients.vocabulary import clients_using, common_format_files, readers_of_field, role_meant
from mcpconf.model.advice import CHOOSE_APP
from mcpconf.model.config import Config
from mcpconf.model.repairs import put_roles, removal
from mcpconf.model.servers import Server, misnamed_address
from mcpconf.model.working_folder import anchor_to_cwd
from mcpconf.rules.findings import Finding, note, rejects_entry, rejects_file, warning
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node, Repair, stretch

_URL = "https://example.com/mcp"
_COUNTERPARTS: dict[Role, Role] = {
    "enabled": "disabled",
    "disabled": "enabled",
    "timeout": "startup_timeout",
    "startup_timeout": "timeout",
}
# JSON has no comments, so people keep their remarks in fields like these.
_REMARK = regex(r"_|//|#|\$?comments?$|notes?$")
_MAY_SUPPORT = _("The app may support it, so read its docs before removing it.")


MISPLACED_FIELD = Rule(
    "misplaced-field",
    "structure",
    _("A local server has a remote server's field, or the reverse"),
    _(
        "Arguments and environment variables go to a local program, and headers to a remote server. "
        "On the other kind they do nothing, or make the client refuse the file."
    ),
    bad={"url": _URL, "args": []},
    good={"url": _URL},
    fixable=True,
    client="codex",
    traits=["passed-over", "dialect"],
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    dialect = server.dialect
    if server.node.kind != "object":
        return
    for known in dialect.required:
        if known.key not in server.node.members and known.side in (None, server.side):
            yield rejects_entry(config, _missing(config, server, server.node, known))
    has_both = "command" in server.roles and "url" in server.roles
    for known, member in server.known:
        if config.client.is_generic and known not in COMMON_FIELDS and (readers := readers_of_field(member)):
            yield _read_by_some(server, member, readers)
        if known.side and server.side not in (known.side, None) and not has_both:
            yield _other_transports(config, server, known, member)
        elif known.role not in ("other", "startup_timeout") and server.roles[known.role] is not member:
            message = _(
                '"{key}" is ignored, as "{other}" sets the same thing.',
                key=member.label,
                other=server.roles[known.role].label,
            )
            yield warning(MISPLACED_FIELD, server, member.label, message, _("Keep one of the two."))
    if server.unknown and server.transport != "builtin":
        misnamed = misnamed_address(server)
        explained = {*server.wrapped, misnamed[0] if misnamed else None}
        explained |= {quirk.node for quirk in config.quirks_of(server)}
        unexplained = (member for member in server.unknown if member not in explained and member.label not in explained)
        yield from (_unknown(config, server, member) for member in unexplained)


def check_file(config: Config) -> Iterator[Finding]:
    file, root = config.file, config.keyed_root
    if root is None:
        return
    for known in file.layout.root_fields:
        if known.required and known.key not in root.members:
            seen = _missing(config, None, root, known)
            yield rejects_file(config, seen) if known.firm else seen.as_warning(may_cost="file")
    if config.holds_other_settings:
        return
    keys = [*(path[0] for path in file.roots), *(known.key for known in file.layout.root_fields)]
    explained = {"$schema", *keys, *(place.path[0] for place in config.places.unread if place.path)}
    explained |= {member.label.value for _owner, member in config.beside_servers}
    explained |= config.client.gates.unread_lists.keys()
    others = [key for key in root.members if key not in explained]
    files = common_format_files() if others and config.client.is_generic else ()
    apps = [client.name for client, file in files if own_settings(file, others)]
    for key in others:
        member, near = root.members[key], nearest(key, keys)
        if member in config.places.lists:
            message = _('"{key}" counts only in an app\'s settings file, not in its list of servers.', key=member.label)
            yield warning(UNKNOWN_FIELD, None, member.label, message, _("Move it to the app's settings file."))
        elif apps and not near:
            message = _(
                '"{key}" seems to be one of the app\'s other settings, as in {clients}.',
                key=member.label,
                clients=", ".join(apps),
            )
            yield note(UNKNOWN_FIELD, None, member.label, message, CHOOSE_APP)
        else:
            yield _not_known(None, member, near)


MISSING_FIELD = Rule(
    "missing-field",
    "structure",
    _("A field that the client requires is missing"),
    _("Goose and Continue require fields that other clients let you leave out."),
    bad={"type": "stdio", "cmd": "notes-server", "args": []},
    good={"enabled": True, "type": "stdio", "cmd": "notes-server", "args": []},
    fixable=True,
    client="goose",
    traits=["incomplete", "dialect"],
)


def _missing(config: Config, server: Server | None, parent: Node, known: Field) -> Finding:
    value = server.name.value if server and known.role == "name" else known.usual
    if server and known.role == "enabled":
        value = not server.is_marked_off
    edits = config.editor.update(parent, {known.key: value})
    fix = repair(_('Add "{key}"', key=known.key), edits, safe=known.firm and (known.role != "enabled" or not value))
    message = _('"{key}" is required here, and missing.', key=known.key)
    advice = _('Add "{key}", with {expected} as its value.', key=known.key, expected=known.shape.expected)
    return Finding(MISSING_FIELD, server, parent.key or stretch(parent.start, parent.start + 1), message, advice, fix)


def _is_empty(member: Node) -> bool:
    return not (member.members or member.items or member.value)


def _other_transports(config: Config, server: Server, known: Field, member: Node) -> Finding:
    if known.side == "local":
        message = _('"{key}" is for a local server, but this one is remote.', key=member.label)
        advice = _('To send a value to a remote server, use "{key}".', key=server.dialect.key_for("headers"))
    else:
        message = _('"{key}" is for a remote server, but this one is local.', key=member.label)
        advice = _('To give a value to a local server, use "{key}".', key=server.dialect.key_for("env"))
    handling = server.dialect.strictness.other_side_fields
    fix = removal(config, server, member, safe=handling != "unknown" and _is_empty(member))
    seen = Finding(MISPLACED_FIELD, server, member.label, message, advice, fix)
    if handling == "rejected":
        return rejects_entry(config, seen)
    if handling == "unknown":
        return seen if _is_empty(member) else seen.as_warning(_MAY_SUPPORT)
    ignored = _("{client} ignores it.", client=config.client.name)
    return seen.as_note(ignored) if _is_empty(member) else seen.as_warning(ignored)


UNKNOWN_FIELD = Rule(
    "unknown-field",
    "structure",
    _("A field is not one that mcpconf knows for this client"),
    _(
        "Clients pass over a misspelt field without a word. The field may also be newer than mcpconf's facts, so read "
        "the client's docs before removing it."
    ),
    bad={"command": "notes-server", "arg": []},
    good={"command": "notes-server", "args": []},
    fixable=True,
    traits=["passed-over"],
)


def _not_known(server: Server | None, member: Node, near: str | None, fix: Repair | None = None) -> Finding:
    if near:
        message = _('"{key}" is not a known field. The nearest known name is "{near}".', key=member.label, near=near)
    else:
        message = _('"{key}" is not a known field.', key=member.label)
    report = note if not near and _REMARK.match(member.label.value) else warning
    return report(UNKNOWN_FIELD, server, member.label, message, _MAY_SUPPORT, fix)


def _read_by_some(server: Server, member: Node, readers: Sequence[Client]) -> Finding:
    names = ", ".join(client.name for client in readers)
    message = _('"{key}" is not in the common format. These apps read it: {clients}.', key=member.label, clients=names)
    return note(UNKNOWN_FIELD, server, member.label, message, CHOOSE_APP)


FOREIGN_FIELD = Rule(
    "foreign-field",
    "structure",
    _("A field belongs to another app"),
    _(
        "The same setting has different names in different clients, and some have no such setting. "
        "The server loads, but without it."
    ),
    bad={"command": "notes-server", "environment": {"MODE": "demo"}},
    good={"command": "notes-server", "env": {"MODE": "demo"}},
    fixable=True,
    client="claude-code",
    traits=["passed-over"],
)


def _unknown(config: Config, server: Server, member: Node) -> Finding:
    dialect, key = server.dialect, member.label.value
    if config.client.is_generic and (readers := readers_of_field(member)):
        return _read_by_some(server, member, readers)
    role = role_meant(key)
    if role is None or (role == "type" and member.kind != "string"):
        near = None if clients_using(key) else nearest(key, dialect.by_key)
        known = dialect.by_key.get(near or "")
        fix = _rename(config, server, member, known, safe=squashed(key) == squashed(known.key)) if known else None
        return _not_known(server, member, near, fix)
    own = dialect.field_for(role) or dialect.field_for(_COUNTERPARTS.get(role, role))
    if own and own.side not in (None, server.side):
        own = None
    ignored = dialect.strictness.unknown_fields == "ignored"
    fix = _translate(config, server, member, role, own, safe=ignored)
    if config.client.is_generic:
        return _not_known(server, member, own.key if own else None, fix if own else None)
    if ignored:
        message = _(
            '{client} ignores "{key}", which is another app\'s field.', client=config.client.name, key=member.label
        )
    else:
        message = _(
            '"{key}" is another app\'s field, and is not known to work in {client}.',
            client=config.client.name,
            key=member.label,
        )
    seen = Finding(FOREIGN_FIELD, server, member.label, message, _foreign_advice(config, server, role, own), fix)
    if role in ("enabled", "disabled") and server.is_marked_off:
        return seen.as_warning(
            _("The server starts all the same.") if ignored else _("The server may start all the same.")
        )
    return replace(seen, repair=None).as_note() if _is_harmless(server, member, role) else seen.as_warning()


def _is_harmless(server: Server, member: Node, role: Role) -> bool:
    """Whether the entry does what it says even if the field is passed over."""
    if role == "type":
        meant, finds_out = transport_meant(member.value), server.transport in server.dialect.transports.falls_back
        return meant == server.transport or (finds_out and {meant, server.transport} == {"http", "sse"})
    return role in ("name", "description", "enabled", "disabled") or _is_empty(member)


def _foreign_advice(config: Config, server: Server, role: Role, own: Field | None) -> Message:
    client = config.client.name
    if own:
        return _('{client} has "{key}" for this.', client=client, key=own.key)
    if role == "args":
        return _('Put the arguments in the "command" list.')
    if role in ("enabled", "disabled"):
        return _("To turn the server off, use the app's own switch, or take the entry out of the file.")
    if role == "cwd":
        return _("Use full paths in the command and its arguments instead.")
    return _MAY_SUPPORT


def _translate(
    config: Config, server: Server, member: Node, role: Role, own: Field | None, *, safe: bool
) -> Repair | None:
    if own and own.role in ("enabled", "disabled"):
        if member.kind != "boolean" or (own.role in server.roles and not server.is_marked_off):
            return None
        edits = put_roles(config, server, {own.role: server.is_marked_off == (own.role == "disabled")}, [member])
        return repair(_('Use "{key}"', key=own.key), edits, safe=safe, respells=[member])
    if own and own.role == "type" and server.dialect.transports.type_required:
        return None
    if own:
        # A timeout's unit is a guess, and an approval that did nothing would start to count.
        return _rename(config, server, member, own, safe=safe and not own.milliseconds)
    command = server.roles.get("command")
    if role == "args" and command and command.kind == member.kind == "array":
        edits = put_roles(config, server, {"command": command.data() + member.data()}, [member])
        return repair(_("Write the command line as one list"), edits, safe=safe, respells=[member.label])
    if role == "cwd":
        return anchor_to_cwd(config, server)
    if safe and role in ("type", "timeout", "startup_timeout", "approved_tools"):
        return removal(config, server, member)
    return None


def _rename(config: Config, server: Server, member: Node, known: Field, *, safe: bool) -> Repair | None:
    taken: Sequence[Field] = [present for present, _node in server.known]
    fits = not known.shape.mismatches(member) or member.kind in known.shape.kinds
    if known in taken or not fits or known.side not in (None, server.side):
        return None
    if known.role == "approve_all" and member.value != known.usual:
        return None
    if "." in known.key:
        edits = put_roles(config, server, {known.role: member.data()}, [member]) if known.role != "other" else None
    else:
        edits = config.editor.rename(member, known.key)
    safe = safe and known.role not in ("approved_tools", "approve_all") and not known.shape.mismatches(member)
    return repair(_('Rename it to "{key}"', key=known.key), edits, safe=safe, respells=[member.label])
