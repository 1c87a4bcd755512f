"""The lists by which an app allows, denies, approves or turns off servers. Each is known by its key."""

from __future__ import annotations

import json
from collections.abc import Iterator

from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Rule
from mcpconf.clients import server_lists as lists
from mcpconf.clients.file_names import path_matches
from mcpconf.model.config import Config
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node, Repair

_NAMED = [{lists.NAME: "notes"}]

IGNORED_LIST_ITEM = Rule(
    "ignored-list-item",
    "structure",
    _("An item of an allow or deny list matches no server"),
    _(
        "The app skips an item of the wrong form, and takes a star in a name for a plain character. "
        "The server is then not denied, or not allowed, as was meant."
    ),
    bad=json.dumps({lists.DENIED: ["notes"]}),
    good=json.dumps({lists.DENIED: _NAMED}),
    fixable=True,
    also_changes=["setting"],
    client="claude-code",
    bad_filename=".claude/settings.json",
    good_filename=".claude/settings.json",
    traits=["server-list"],
)

EMPTY_ALLOW_LIST = Rule(
    "empty-allow-list",
    "structure",
    _("An allow list has no valid item"),
    _("Claude Code, VS Code and Codex then block every server. Gemini CLI does the opposite, and allows them all."),
    bad=json.dumps({lists.ALLOWED: ["notes"]}),
    good=json.dumps({lists.ALLOWED: _NAMED}),
    client="claude-code",
    bad_filename=".claude/settings.json",
    good_filename=".claude/settings.json",
    traits=["server-list"],
)

MISPLACED_LIST = Rule(
    "misplaced-list",
    "structure",
    _("A list of servers stands where the app does not read it"),
    _("The servers that it names are neither turned off nor denied, and the app says nothing."),
    bad=json.dumps({lists.DISABLED: ["notes"]}),
    good=json.dumps({lists.DENIED: _NAMED}),
    client="claude-code",
    bad_filename=".claude/settings.json",
    good_filename=".claude/settings.json",
    traits=["server-list"],
)

_OBJECT_FORMS = _('Each item is an object with one of "serverName", "serverCommand" (a list) or "serverUrl".')
_EACH_IN_FULL = _("Write each name in full.")


def check_file(config: Config) -> Iterator[Finding]:
    root = config.document.root
    if root is None or config.kind != "config":
        return
    for key, listed in root.members.items():
        if key in config.client.gates.unread_lists and listed.items:
            message = _('{client} does not read "{key}" here.', client=config.client.name, key=key)
            yield warning(MISPLACED_LIST, None, listed.label, message, config.client.gates.unread_lists[key])
        elif key in (lists.ALLOWED, lists.EDITOR_ALLOWED):
            yield from _objects(config, listed)
            yield from _allowed(listed)
        elif key in (lists.DENIED, lists.EDITOR_DENIED):
            yield from _objects(config, listed)
        elif key in (lists.APPROVED, lists.REJECTED, lists.DISABLED):
            yield from _names(listed)
    if config.client.is_generic or config.client.gates.has_plain_mcp_lists:
        yield from _under_mcp(root)
    if path_matches(config.filename, ["mcp-server-enablement.json"]):
        yield from _switches(root)
    if path_matches(config.filename, ["requirements.toml"]) or _has_identities(root):
        yield from _identities(root)


def _ignored(node: Node, message: Message, advice: Message, fix: Repair | None = None) -> Finding:
    return warning(IGNORED_LIST_ITEM, None, node, message, advice, fix)


def _not_a_list(listed: Node) -> Iterator[Finding]:
    if listed.kind not in ("array", "unknown"):
        message = _('"{key}" must be a list, or the app does not apply it.', key=str(listed.label.value))
        yield _ignored(listed, message, _("Put its items in square brackets."))


def _starred(name: Node) -> Iterator[Finding]:
    if "*" in (name.text or ""):
        yield _ignored(
            name, _('The star in "{name}" is no wildcard, so it matches no server.', name=name), _EACH_IN_FULL
        )


def _objects(config: Config, listed: Node) -> Iterator[Finding]:
    yield from _not_a_list(listed)
    valid = {pattern.node for pattern in lists.allowed_objects(listed)}
    for item in listed.items:
        if item.text:
            key = lists.URL if "://" in item.text else lists.NAME
            fix = repair(_('Put it under "{key}"', key=key), config.editor.replace(item, {key: item.text}))
            yield _ignored(item, _("The app skips a plain string in this list."), _OBJECT_FORMS, fix)
        elif item not in valid and item.kind != "unknown":
            yield _ignored(item, _("The app skips an item of this form."), _OBJECT_FORMS)
        elif name := item.members.get(lists.NAME):
            yield from _starred(name)


def _allowed(listed: Node) -> Iterator[Finding]:
    patterns = lists.allowed_objects(listed)
    if listed.kind == "array" and not patterns:
        yield _blocks_all(listed)
    named = next((pattern.node for pattern in patterns if pattern.name), None)
    has_commands, has_addresses = any(one.words for one in patterns), any(one.url for one in patterns)
    if named and has_commands and has_addresses:
        message = _("The list has commands and addresses, so a name admits no server.")
        yield _ignored(named, message, _("Give each server by its whole command or its address."))
    elif named and (has_commands or has_addresses):
        message = _("The list has an address, so a name admits only a local server.")
        if has_commands:
            message = _("The list has a command, so a name admits only a remote server.")
        yield note(IGNORED_LIST_ITEM, None, named, message, _("Give each server by its whole command or its address."))


def _blocks_all(listed: Node) -> Finding:
    """Report a list that admits nothing. An empty one is the documented way to do that, so it may be meant."""
    message = _('The allow list "{key}" has no valid item, so it admits no server.', key=str(listed.label.value))
    report = warning if listed.items or listed.members else note
    return report(EMPTY_ALLOW_LIST, None, listed.label, message, _("To allow every server, remove the list."))


def _names(listed: Node) -> Iterator[Finding]:
    yield from _not_a_list(listed)
    for item in listed.items:
        if item.kind not in ("string", "unknown"):
            yield _ignored(
                item, _("The app skips an item of this form."), _("Each item is a server's name, in quotes.")
            )
        yield from _starred(item)


def _under_mcp(root: Node) -> Iterator[Finding]:
    """Check Gemini CLI's lists. In another app's file, an object of that name is a server."""
    for key in ("allowed", "excluded"):
        listed = root.at(("mcp", key))
        if listed and listed.kind != "object":
            yield from _names(listed)
            if key == "allowed" and listed.kind == "array" and not listed.items:
                message = _("Gemini CLI takes an empty allow list for no limit at all, and starts every server.")
                advice = _('Name the servers that may start, or list the others under "excluded".')
                yield warning(EMPTY_ALLOW_LIST, None, listed.label, message, advice)


def _switches(root: Node) -> Iterator[Finding]:
    for name, switch in root.members.items():
        if name != name.lower() and name.lower() not in root.members:
            message = _('Gemini CLI looks names up in lower case, so "{name}" turns nothing off.', name=switch.label)
            yield _ignored(switch.label, message, _("Write it in lower case."))


def _has_identities(root: Node) -> bool:
    table = root.members.get("mcp_servers")
    return table is not None and any(entry.members.keys() == {"identity"} for entry in table.members.values())


def _identities(root: Node) -> Iterator[Finding]:
    """Check Codex's requirements."""
    table = root.members.get("mcp_servers")
    if table is None:
        return
    valid = {pattern.node for pattern in lists.identities(table)}
    if not valid:
        yield _blocks_all(table)
    for entry in table.members.values():
        if entry not in valid:
            message = _('"{name}" has no identity, so it admits no server.', name=entry.label)
            yield _ignored(entry.label, message, _('Give it an "identity" table with a "command" or a "url".'))
        for value in filter(None, (entry.at(("identity", key)) for key in ("command", "url"))):
            if "*" in (value.text or ""):
                message = _("The star is no wildcard here: Codex compares the whole text exactly.")
                yield _ignored(value, message, _('Use a table with match = "prefix" or match = "regex".'))
