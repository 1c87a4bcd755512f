"""Rules on where the servers stand in the file."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.keys import ROOT_KEYS, USUAL_ROOT_KEY
from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Rule
from mcpconf.clients.file_names import path_matches
from mcpconf.clients.locations import usual_location
from mcpconf.model.advice import described, likely_owner_advice, where_they_go
from mcpconf.model.config import Config
from mcpconf.model.places import (
    Place,
    is_misshapen,
    is_named_for_a_transport,
    is_parking_name,
    is_plain_root_name,
    is_root_name,
    opening,
)
from mcpconf.model.servers import Server, is_unnamed_server
from mcpconf.rules.findings import Finding, rejects_entry, rejects_file, warning
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Edits, KeyPath, Node, Repair, lineage, stretch

_GOOD = '{"mcpServers": {"notes": {"command": "notes-server"}}}'


def check_file(config: Config) -> Iterator[Finding]:
    root, places = config.document.root, config.places
    if root is None:
        if all(slip.rule in config.file.parser.tolerates for slip in config.document.slips):
            yield _blank(config)
        return
    if config.is_other_kind:
        message = _("The file is no MCP config, so nothing in it was checked.")
        yield warning(NO_SERVERS, None, stretch(0, 0), message, _("Check that this is the right file."))
        return
    if (
        config.file.roots[0] != config.client.files[0].roots[0]
        and config.file.variant
        and not config.client.is_first_hand
    ):
        yield from (_undocumented(config, root, place) for place in places.read)
    for place in places.unread:
        yield _misplaced(config, root, place)
    misshapen = {place for place in places.read if is_misshapen(place, config.file)}
    yield from (_unnamed(config, place) for place in places.read if place not in misshapen and is_unnamed_server(place))
    yield from _nested_servers(config)
    if config.keyed_root and (command := root.members.get("command")) and command.kind == "string":
        message = _('A server stands outside "{root}".', root=config.file.root_name)
        yield warning(MISSING_WRAPPER, None, command.label, message, where_they_go(config, Place((), root)))
    if not (config.servers or misshapen or config.holds_only_lists) and root.kind != "unknown":
        yield _nothing_found(config, root)


def _list_them(config: Config) -> Message:
    return _('List at least one server under "{root}".', root=config.file.root_name)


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
    traits=["left-to-reader", "empty"],
)


def _blank(config: Config) -> Finding:
    seen = Finding(NO_SERVERS, None, stretch(0, 0), _("The file is blank, so nothing was checked."), _list_them(config))
    is_refused = config.client.is_first_hand or config.client.is_generic
    return rejects_file(config, seen) if is_refused and not config.file.parser.may_be_blank else seen.as_warning()


def _nothing_found(config: Config, root: Node) -> Finding:
    name, advice = config.file.root_name, _list_them(config)
    if config.places.read:
        container = config.places.read[0].node
        return warning(
            NO_SERVERS, None, container.label, _('"{root}" is empty, so nothing was checked.', root=name), advice
        )
    if root.kind != "object":
        message = _("The file holds {found}, not an object with servers in it.", found=described(root))
        return rejects_file(config, Finding(NO_SERVERS, None, opening(root), message, advice))
    if config.is_unread_file:
        message = _("The file lists no server, and {client} would not read one here.", client=config.client.name)
        advice = _("Servers go in {path}.", path=usual_location(config.client.files[0], config.os))
        return warning(NO_SERVERS, None, opening(root), message, advice)
    lookalike = next((node for key, node in root.members.items() if is_root_name(key)), None)
    if name in root.members:
        message = _('"{root}" names other files, which were not checked.', root=name)
    elif lookalike:
        message = _('The file has "{found}" but no "{root}", so nothing was checked.', found=lookalike.label, root=name)
    else:
        message = _('The file has no "{root}", so nothing was checked.', root=name)
    seen = Finding(NO_SERVERS, None, opening(lookalike or root), message, advice)
    return rejects_file(config, seen) if config.file.layout.root_required else seen.as_warning()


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
    also_changes=["place"],
)

MISSING_WRAPPER = Rule(
    "missing-wrapper",
    "structure",
    _("A server is not inside the root key"),
    _("A README often shows one entry alone. In the file it needs a name, inside the client's root key."),
    bad='{"notes": {"command": "notes-server"}}',
    good=_GOOD,
    fixable=True,
    traits=["left-to-reader", "bare-entry"],
    also_changes=["place", "setting"],
)


def _misplaced(config: Config, root: Node, place: Place) -> Finding:
    name = config.file.root_name
    if place.single:
        rule, message = MISSING_WRAPPER, _('A server stands outside "{root}".', root=name)
    elif not place.path:
        rule, message = MISSING_WRAPPER, _('The servers are not inside "{root}".', root=name)
    elif ".".join(place.path) == name:
        rule, message = WRONG_ROOT_KEY, _("A key with a dot in it is not the same as one key inside another.")
    else:
        rule = WRONG_ROOT_KEY
        message = _('The servers are under "{found}", not "{root}".', found=_path_shown(root, place.path), root=name)
    culprit = root.members[place.path[0]] if place.path else root
    if len(place.path) > 1 and not is_root_name(place.path[0]):
        culprit = place.node
    advice = where_they_go(config, place)
    if (
        config.has_right_format
        and not config.places.read
        and config.is_app_in_doubt
        and (other := likely_owner_advice(config))
    ):
        advice = _("{first} {second}", first=other, second=advice)
    seen = Finding(rule, None, opening(culprit), message, advice, _relocate(config, root, place))
    if config.client.is_generic:
        consequence = _('An app that reads "{root}" does not see what is outside it.', root=name)
    else:
        consequence = _("{client} does not look there.", client=config.client.name)
    if _may_be_a_plugins(config, place):
        sound = _("As the .mcp.json of a Claude Code plugin, the file is sound as it is.")
        consequence = _("{first} {second}", first=consequence, second=sound)
    if any(server.is_read for server in config.servers):
        return seen.as_warning(consequence)
    return seen.as_error("unread", certain=True, consequence=consequence)


def _undocumented(config: Config, root: Node, place: Place) -> Finding:
    """Warns of a root key that the client may read, though its docs give another."""
    usual = config.client.files[0].root_name
    message = _('The servers are under "{found}", not "{root}".', found=_path_shown(root, place.path), root=usual)
    title = _('Rename it to "{key}"', key=usual)
    fix = repair(title, config.editor.rename(place.node, usual), respells=[place.node.label])
    advice = _('The key here is "{key}".', key=usual)
    if config.is_app_in_doubt:
        own = config.client.files[0].menu_name
        advice, fix = (
            _("Other apps need this key, so leave it. If a server is missing, add it to {path}.", path=own),
            None,
        )
    seen = Finding(WRONG_ROOT_KEY, None, place.node.label, message, advice, fix)
    return seen.as_warning(_("Whether {client} looks there is not known.", client=config.client.name), may_cost="file")


def _may_be_a_plugins(config: Config, place: Place) -> bool:
    """Whether the file is a bare table of servers, with nothing to say that it is no plugin's."""
    is_bare_table = not place.path and not place.single and place.node.kind == "object"
    could_be = config.client.is_generic or any(file.layout.bare == "map" for file in config.client.files)
    is_named_so = config.filename is None or path_matches(config.filename, [".mcp.json"])
    return is_bare_table and could_be and is_named_so and config.document.syntax == "json"


def _path_shown(root: Node, path: KeyPath) -> Message:
    shown = _("{key}", key=root.members[path[0]].label)
    if len(path) == 1:
        return shown
    return _("{key}.{rest}", key=shown, rest=_path_shown(root.members[path[0]], path[1:]))


def _relocate(config: Config, root: Node, place: Place) -> Repair | None:
    file, editor = config.file, config.editor
    title = _('Put it under "{root}"', root=file.root_name)
    target = file.roots[0]
    container = root.at(target)
    server = config.server_holding(place.node) if place.single else None
    # Whatever was set aside on purpose, or belongs to one project, starts only if the user says so.
    safe = not config.holds_parked(place.node)
    keys = [node.label for node in lineage(root, place.path)[1:]]
    if server and file.layout.servers_listed:
        if place.path:
            return None
        header = {known.key: known.usual for known in file.layout.root_fields} | {"name": server.name.value}
        listed = {**header, target[0]: [{"name": server.name.value, **root.data()}]}
        return repair(title, editor.replace(root, listed), safe=True)
    if server:
        taken = container is not None and server.name.value in container.members
        return None if taken else repair(title, editor.move(place.path, (*target, server.name.value)), safe=safe)
    if container is None:
        return repair(title, editor.move(place.path, target), safe=safe, respells=keys)
    # A second list may be there on purpose, for another app. With no app known, either may be the one that is read.
    if (
        config.how == "default"
        and container.members
        and place.path
        and place.path[-1] in set(ROOT_KEYS) - {USUAL_ROOT_KEY}
    ):
        return None
    return repair(
        title, _merge(config, root, place.path, container), safe=safe and not container.members, respells=keys
    )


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


def _unnamed(config: Config, place: Place) -> Finding:
    server = config.server_holding(place.node)
    assert server is not None
    edits = config.editor.replace(place.node, {server.name.value: place.node.data()})
    fix = repair(_("Give the server a name"), edits, safe=True)
    message = _('A server\'s fields stand directly in "{root}", without a name.', root=config.file.root_name)
    return rejects_entry(
        config, Finding(MISSING_WRAPPER, server, opening(place.node), message, where_they_go(config, place), fix)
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
    also_changes=["place", "renamed"],
)


def _nested_servers(config: Config) -> Iterator[Finding]:
    for server in config.servers:
        if server.owner:
            continue
        if server.is_read and server.is_wrapper:
            message = _('"{name}" is not a server, but holds one: it is a level too many.', name=server.name)
            seen = Finding(NESTED_SERVER, server, server.name, message, _lift_advice(config), _unwrap(config, server))
            yield rejects_entry(config, seen)
        elif server.is_read:
            for inner in server.wrapped:
                message = _(
                    '"{inner}" looks like a server, but is inside "{name}", where it is not read.',
                    inner=inner.label,
                    name=server.name,
                )
                fix = _lift(config, server, inner, inner.label.value)
                yield warning(NESTED_SERVER, server, inner.label, message, _lift_advice(config), fix)


def _lift_advice(config: Config) -> Message:
    if config.document.syntax == "toml":
        return _("If the dot is part of the name, put the name in quotes.")
    return _('Each server must stand directly in "{root}".', root=config.file.root_name)


def _unwrap(config: Config, wrapper: Server) -> Repair | None:
    root, path = config.document.root, (*wrapper.container, wrapper.name.value)
    assert root is not None
    inner, safe = wrapper.wrapped[0], is_plain_root_name(path[-1])
    if len(wrapper.wrapped) == 1 and is_named_for_a_transport(inner):
        edits = config.editor.move((*path, inner.label.value), path)
        return repair(_("Remove the extra level"), edits, safe=not is_parking_name(path[-1]), respells=[inner.label])
    if config.document.syntax == "toml" and not is_root_name(path[-1]):
        return _lift(config, wrapper, inner, f"{path[-1]}.{inner.label.value}")
    container = config.container_of(wrapper.node)
    alone = len(container.members) == 1
    edits = config.editor.move(path, wrapper.container) if alone else _merge(config, root, path, container)
    return repair(_("Remove the extra level"), edits, safe=safe, respells=[wrapper.name])


def _lift(config: Config, outer: Server, inner: Node, name: str) -> Repair | None:
    container = config.container_of(outer.node)
    if container.kind != "object" or name in container.members:
        return None
    edits = config.editor.move((*outer.container, outer.name.value, inner.label.value), (*outer.container, name))
    safe = outer.is_wrapper and not config.holds_parked(inner)
    return repair(_("Make it a server of its own"), edits, safe=safe, repeats=[outer.name])
