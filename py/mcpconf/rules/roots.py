"""Rules on where the servers stand in the file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Rule
from mcpconf.clients.locations import usual_location
from mcpconf.config.edits import combined
from mcpconf.config.places import Place, is_root_name
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server, is_unnamed_server
from mcpconf.rules import fields, values
from mcpconf.rules.finding import Finding, rejects_entry, rejects_file, repair, span, warning
from mcpconf.syntax.tree import Edits, KeyPath, Node, Repair

_GOOD = '{"mcpServers": {"notes": {"command": "notes-server"}}}'

NO_SERVERS = Rule(
    "no-servers",
    "structure",
    _("The file lists no server"),
    _(
        "With no server to check, a clean report would mean nothing. "
        "Some clients also refuse a file that is blank or lacks their root key."
    ),
    bad='{"mcpServers": {}}',
    good=_GOOD,
)
WRONG_ROOT_KEY = Rule(
    "wrong-root-key",
    "structure",
    _("The servers are under another app's key"),
    _(
        "Each client looks under one key: mcpServers, servers, mcp, context_servers, mcp_servers or extensions. "
        "Servers under any other are passed over, mostly in silence."
    ),
    bad='{"servers": {"notes": {"command": "notes-server"}}}',
    good=_GOOD,
    fixable=True,
)
MISSING_WRAPPER = Rule(
    "missing-wrapper",
    "structure",
    _("A server is not inside the root key"),
    _("A README often shows one entry alone. In the file it needs a name, inside the client's root key."),
    bad='{"notes": {"command": "notes-server"}}',
    good=_GOOD,
    fixable=True,
)
NESTED_SERVER = Rule(
    "nested-server",
    "structure",
    _("A server is one level too deep"),
    _(
        "A snippet pasted with its wrapper, a misplaced bracket or an unquoted dot in a TOML name puts a server "
        "inside another entry, where no client looks."
    ),
    bad='{"mcpServers": {"mcpServers": {"notes": {"command": "notes-server"}}}}',
    good=_GOOD,
    fixable=True,
)


def check(config: Config) -> Iterator[Finding]:
    root, places = config.document.root, config.places
    if root is None:
        if all(slip.rule in config.file.tolerates for slip in config.document.slips):
            yield _blank(config)
        return
    for place in places.unread:
        yield _misplaced(config, root, place)
    found = [finding for place in places.read for finding in _malformed_container(config, place)]
    yield from found
    yield from _nested_servers(config)
    if not config.servers and not found and root.kind != "unknown":
        yield _nothing_found(config, root)
    if places.read and places.read[0].path and config.has_right_format:
        yield from fields.check_root(config, root)


def _opening(node: Node) -> Node:
    return node.key or span(node.start, node.start + 1)


def _list_them(config: Config) -> Message:
    return _('List at least one server under "{root}".', root=config.file.root_name)


def _blank(config: Config) -> Finding:
    finding = warning(NO_SERVERS, None, span(0, 0), _("The file is blank, so nothing was checked."), _list_them(config))
    known = config.client.evidence in ("observed", "source")
    return finding if config.file.may_be_blank else rejects_file(config, finding, certain=known)


def _nothing_found(config: Config, root: Node) -> Finding:
    name, advice = config.file.root_name, _list_them(config)
    if config.places.read:
        container = config.places.read[0].node
        return warning(
            NO_SERVERS, None, container.label, _('"{root}" is empty, so nothing was checked.', root=name), advice
        )
    if root.kind != "object":
        message = _("The file holds {found}, not an object with servers in it.", found=values.described(root))
        return rejects_file(config, warning(NO_SERVERS, None, _opening(root), message, advice))
    lookalike = next((node for key, node in root.members.items() if is_root_name(key)), None)
    if lookalike:
        message = _('The file has "{found}" but no "{root}", so nothing was checked.', found=lookalike.label, root=name)
    else:
        message = _('The file has no "{root}", so nothing was checked.', root=name)
    finding = warning(NO_SERVERS, None, _opening(lookalike or root), message, advice)
    return rejects_file(config, finding) if config.file.root_required and not config.is_unread_file else finding


def _misplaced(config: Config, root: Node, place: Place) -> Finding:
    name = config.file.root_name
    if place.single:
        rule, message = MISSING_WRAPPER, _('This server is not inside "{root}".', root=name)
    elif not place.path:
        rule, message = MISSING_WRAPPER, _('These servers are not inside "{root}".', root=name)
    else:
        rule = WRONG_ROOT_KEY
        message = _('The servers are under "{found}", not "{root}".', found=_path_shown(root, place.path), root=name)
    culprit = root.members[place.path[0]] if place.path else root
    finding = warning(
        rule, None, _opening(culprit), message, _where_they_go(config, place), _relocate(config, root, place)
    )
    if config.client.is_generic:
        finding.consequence = _('An app that reads "{root}" does not see what is outside it.', root=name)
    else:
        finding.consequence = _("{client} does not look there.", client=config.client.name)
    if not any(server.is_read for server in config.servers):
        finding.severity = "error"
    return finding


def _path_shown(root: Node, path: KeyPath) -> Message:
    shown = _("{key}", key=root.members[path[0]].label)
    if len(path) == 1:
        return shown
    return _("{key}.{rest}", key=shown, rest=_path_shown(root.members[path[0]], path[1:]))


def _where_they_go(config: Config, place: Place) -> Message:
    file = config.file
    sibling = next((other for other in config.client.files if place.path in other.roots and other.locations), None)
    if sibling and sibling is not file:
        return _(
            'In this file, use "{root}". The other key belongs in {path}.',
            root=file.root_name,
            path=usual_location(sibling, config.os),
        )
    if file.syntax == "toml":
        skeleton = f"[{file.root_name}.NAME]"
    elif file.syntax == "yaml":
        skeleton = f"{file.root_name}: " + ("[{name: NAME, …}]" if file.servers_listed else "{NAME: …}")
    else:
        skeleton = "".join(f'{{"{key}": ' for key in (*file.roots[0], "NAME")) + "{…}" + "}" * (len(file.roots[0]) + 1)
    return _("Wrap each server like this: {skeleton}", skeleton=skeleton)


def _relocate(config: Config, root: Node, place: Place) -> Repair | None:
    file, editor = config.file, config.editor
    title = _('Put it under "{root}"', root=file.root_name)
    target = file.roots[0]
    container = root.at(target)
    server = config.server_holding(place.node) if place.single else None
    if server and file.servers_listed:
        if place.path:
            return None
        header = {known.key: known.usual for known in file.root_fields} | {"name": server.name.value}
        listed = {**header, target[0]: [{"name": server.name.value, **root.data()}]}
        return repair(
            title, editor.replace(root, listed), safe=not config.has_comments(span(0, len(config.document.text)))
        )
    if server:
        taken = container is not None and server.name.value in container.members
        return None if taken else repair(title, editor.move(place.path, (*target, server.name.value)), safe=True)
    if container is None:
        return repair(title, editor.move(place.path, target), safe=True)
    # A second list may be there on purpose, for another app.
    return repair(title, _merge(config, root, place.path, container), safe=not container.members)


def _merge(config: Config, root: Node, source: KeyPath, container: Node) -> Edits | None:
    """Move the members of `source` into `container`, if no name is taken."""
    moved, parent = root.at(source), root.at(source[:-1])
    if (
        not (moved and parent and moved.kind == container.kind == "object")
        or moved.members.keys() & container.members.keys()
    ):
        return None
    if parent is container:
        return config.editor.update(container, moved.data(), source[-1:])
    return combined(config.editor.update(container, moved.data()), config.editor.update(parent, {}, source[-1:]))


def _malformed_container(config: Config, place: Place) -> Iterator[Finding]:
    node, file = place.node, config.file
    if place.single or node.kind == "unknown":
        return
    if node.kind == ("array" if file.servers_listed else "object"):
        if is_unnamed_server(place):
            yield _unnamed(config, place)
        return
    expected = _("a list of servers") if file.servers_listed else _("an object with one key for each server")
    message = _(
        '"{field}" is {found}, but must be {expected}.',
        field=file.root_name,
        found=values.described(node),
        expected=expected,
    )
    finding = warning(
        values.WRONG_VALUE, None, _opening(node), message, _where_they_go(config, place), _reshape(config, place)
    )
    if file.dialect.wrong_values == "ignored" and place.path:
        finding.consequence = _("{client} warns, and uses positions as names.", client=config.client.name)
        yield finding
    else:
        yield rejects_file(config, finding)


def _unnamed(config: Config, place: Place) -> Finding:
    server = config.server_holding(place.node)
    assert server is not None
    edits = config.editor.replace(place.node, {server.name.value: place.node.data()})
    fix = repair(_("Give the server a name"), edits, safe=not config.has_comments(place.node))
    message = _('A server\'s fields stand directly in "{root}", without a name.', root=config.file.root_name)
    return rejects_entry(
        config, warning(MISSING_WRAPPER, server, _opening(place.node), message, _where_they_go(config, place), fix)
    )


def _reshape(config: Config, place: Place) -> Repair | None:
    """Turn a map of servers into a list, or a list into a map."""
    node = place.node
    entries = [server for server in config.servers if server.container == place.path and server.node.kind == "object"]
    if len({server.name.value for server in entries}) != len(node.items or node.members) or not entries:
        return None
    if config.file.servers_listed:
        edits = config.editor.replace(node, [{"name": server.name.value, **server.node.data()} for server in entries])
    else:
        edits = config.editor.replace(node, {server.name.value: server.node.data() for server in entries})
    return repair(_("Rewrite the list of servers in this form"), edits, safe=not config.has_comments(node))


def _nested_servers(config: Config) -> Iterator[Finding]:
    for server in config.servers:
        if server.is_read and server.is_wrapper:
            message = _('"{name}" is not a server, but holds one: it is a level too many.', name=server.name)
            finding = warning(
                NESTED_SERVER, server, server.name, message, _lift_advice(config), _unwrap(config, server)
            )
            yield rejects_entry(config, finding)
        elif server.is_read:
            for inner in server.wrapped:
                message = _(
                    '"{inner}" looks like a server, but is inside "{name}", where it is not read.',
                    inner=inner.label,
                    name=server.name,
                )
                finding = warning(NESTED_SERVER, server, inner.label, message, _lift_advice(config))
                yield replace(finding, repair=_lift(config, server, inner, inner.label.value))


def _lift_advice(config: Config) -> Message:
    if config.document.syntax == "toml":
        return _("If the dot is part of the name, put the name in quotes.")
    return _('Each server must stand directly in "{root}".', root=config.file.root_name)


def _unwrap(config: Config, wrapper: Server) -> Repair | None:
    root, path = config.document.root, (*wrapper.container, wrapper.name.value)
    assert root is not None
    if config.document.syntax == "toml" and not is_root_name(path[-1]):
        inner = wrapper.wrapped[0]
        return _lift(config, wrapper, inner, f"{path[-1]}.{inner.label.value}")
    container = config.container_of(wrapper.node)
    if len(container.members) == 1:
        return repair(_("Remove the extra level"), config.editor.move(path, wrapper.container), safe=True)
    return repair(
        _("Remove the extra level"), _merge(config, root, path, container), safe=not config.has_comments(wrapper.node)
    )


def _lift(config: Config, outer: Server, inner: Node, name: str) -> Repair | None:
    container = config.container_of(outer.node)
    if container.kind != "object" or name in container.members:
        return None
    edits = config.editor.move((*outer.container, outer.name.value, inner.label.value), (*outer.container, name))
    return repair(_("Make it a server of its own"), edits, safe=outer.is_wrapper)
