"""Rules on the values of known fields."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from mcpconf.base.messages import _, quoted_list
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.clients.model import MILLISECONDS, Field
from mcpconf.clients.roles import Role
from mcpconf.clients.shapes import Shape
from mcpconf.model.advice import described, where_they_go
from mcpconf.model.config import Config
from mcpconf.model.places import Place, is_misshapen, opening
from mcpconf.model.repairs import put_roles, removal
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, handled, in_doubt, rejects_file, warning
from mcpconf.shell.reader import split_as_meant
from mcpconf.syntax.repairs import repair
from mcpconf.syntax.tree import Node, Repair

_NUMERAL = regex(r"\d{1,15}")
_PAIR = regex(r"([\w.-]++)(?:=|: ?)(.*)", re.DOTALL)
_AN_HOUR = 3600


WRONG_VALUE = Rule(
    "wrong-value",
    "structure",
    _("A value is of the wrong kind"),
    _(
        "Clients rarely convert values. A port written as a number where a string is expected can cost the server, or "
        "every server in the file."
    ),
    bad={"command": "notes-server", "env": {"PORT": 8080}},
    good={"command": "notes-server", "env": {"PORT": "8080"}},
    fixable=True,
    also_changes=["removed", "renamed", "prompt"],
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    dialect = server.dialect
    if server.node.kind not in ("object", "unknown"):
        message = _(
            '"{field}" is {found}, but must be {expected}.',
            field=server.name,
            found=described(server.node),
            expected=_("an object"),
        )
        advice = _("Everything in this list is read as a server. Give it a command or an address, or remove it.")
        seen = Finding(WRONG_VALUE, server, server.node, message, advice, _lift_root_field(config, server))
        yield handled(config, seen, "ignored" if dialect.strictness.wrong_values == "ignored" else "rejected")
    for known, member in server.known:
        if (
            known.side
            and server.side not in (known.side, None)
            and dialect.strictness.other_side_fields in ("ignored", "rejected")
        ):
            continue
        mismatches = known.shape.mismatches(member)
        for node, shape in mismatches:
            seen = _mismatch(config, server, known, member, node, shape)
            if known.firm:
                yield handled(config, seen, dialect.strictness.wrong_values)
            else:
                yield in_doubt(config, seen) if known.role not in ("timeout", "args", "env") else seen.as_warning()
        if known.milliseconds and member.kind == "number" and not mismatches:
            yield from _timeout_unit(config, server, known, member)


def _lift_root_field(config: Config, server: Server) -> Repair | None:
    """Moves out a setting of the whole file, such as "inputs", that slipped in among the servers."""
    root, name = config.document.root, server.name.value
    target = (*server.container[:-1], name)
    if root is None or root.at(target) or all(known.key != name for known in config.file.layout.root_fields):
        return None
    title = _('Move "{key}" out of "{parent}"', key=name, parent=config.file.root_name)
    return repair(title, config.editor.move((*server.container, name), target), safe=True)


def _mismatch(config: Config, server: Server | None, known: Field, member: Node, node: Node, shape: Shape) -> Finding:
    field, found, expected = member.label, described(node), shape.expected
    if lacking := shape.lacks(node):
        message = _('"{key}" is required here, and missing.', key=lacking[0])
        advice = _(
            'Add "{key}", with {expected} as its value.', key=lacking[0], expected=shape.fields[lacking[0]].expected
        )
        return Finding(WRONG_VALUE, server, opening(node), message, advice)
    if strangers := shape.strangers(node):
        message = _('"{key}" is not a known field.', key=strangers[0].label)
        advice = _("The keys here are {keys}.", keys=quoted_list(shape.fields))
        return Finding(WRONG_VALUE, server, strangers[0].label, message, advice)
    if node.kind in shape.kinds and node.value != "":
        message = _('The value of "{field}" must be {expected}.', field=node.key or field, expected=expected)
    elif node is member:
        message = _('"{field}" is {found}, but must be {expected}.', field=field, found=found, expected=expected)
    elif node.key:
        message = _(
            'In "{field}", "{key}" is {found}, but must be {expected}.',
            field=field,
            key=node.key,
            found=found,
            expected=expected,
        )
    else:
        message = _(
            'An item of "{field}" is {found}, but must be {expected}.', field=field, found=found, expected=expected
        )
    if server and server.roles.get(known.role) is member and _is_stray_field(server, known, member, node):
        advice = _('It is a field of the server, not a variable: move it out of "{key}".', key=field)
        return Finding(WRONG_VALUE, server, node, message, advice, _lift_field(config, server, member, node))
    fix = (server and _restructure(config, server, known, member, node)) or _coerce(config, known, node, shape)
    if "string" in shape.kinds and node.kind in ("number", "boolean", "date"):
        advice = _("Put it in double quotes.")
    elif known.role == "command" and node.kind == "array":
        advice = _('Put the program in "{command}" and the rest in "args".', command=field)
    elif known.role in ("command", "args") and node.kind == "string" and "array" in shape.kinds:
        advice = _("Write a list, with one string for each word of the command line.")
    else:
        advice = _("Write {expected} here.", expected=expected)
    return Finding(WRONG_VALUE, server, node, message, advice, fix)


def _restructure(config: Config, server: Server, known: Field, member: Node, node: Node) -> Repair | None:
    """Repairs that touch more than the one value."""
    if node is member and node.kind == "null" and known.role not in ("command", "url") and not known.required:
        return removal(config, server, member, safe=True)
    if node is member and known.role == "command":
        return _reshape_command(config, server, member)
    if node is member and known.role == "forwarded_env" and node.members and "env" not in server.roles:
        key = server.dialect.key_for("env")
        return repair(_('Rename it to "{key}"', key=key), config.editor.rename(member, key), respells=[member.label])
    if known.role == "other" and (node.kind == "boolean" or (node.key is None and node.kind == "string")):
        return removal(config, server, member)
    return None


def _reshape_command(config: Config, server: Server, command: Node) -> Repair | None:
    args = server.node.members.get("args")
    rest = args.data() if args else []
    if not isinstance(rest, list):
        return None
    if command.items and command.items[0].kind == "string":
        program, *words = command.data()
        edits = put_roles(config, server, {"command": program, "args": words + rest})
        return repair(_('Split it into "command" and "args"'), edits, safe=True)
    if command.text:
        is_path = command.value.startswith("/") or command.value[1:2] == ":"
        words = [command.value] if args and is_path else split_as_meant(command.value)
        edits = put_roles(config, server, {"command": words + rest}, [args] if args else [])
        return repair(
            _("Write the command line as one list"), edits, safe=len(words) == 1, respells=[args.label] if args else []
        )
    return None


def _is_stray_field(server: Server, known: Field, member: Node, node: Node) -> bool:
    """Whether a field of the server stands among its variables or headers, as it does below their header in TOML."""
    is_inner = known.role in ("env", "headers") and node is not member and node.key is not None
    return is_inner and (node.label.value in server.dialect.by_key or node.label.value in ("enabled", "disabled"))


def _lift_field(config: Config, server: Server, table: Node, node: Node) -> Repair | None:
    """Moves a field out of the table of variables or headers. A single value may be a variable after all."""
    known = server.dialect.by_key.get(node.label.value)
    if known is None or known.role == "other" or known.role in server.roles or node.kind not in known.shape.kinds:
        return None
    rest = {key: member.data() for key, member in table.members.items() if member is not node}
    role = next(role for role, member in server.roles.items() if member is table)
    values: dict[Role, Any] = {known.role: node.data(), role: rest} if rest else {known.role: node.data()}
    edits = put_roles(config, server, values, [] if rest else [table])
    return repair(
        _('Move "{key}" out of "{parent}"', key=known.key, parent=table.label),
        edits,
        safe=node.kind in ("array", "object"),
        respells=[table.label, node.label],
    )


def _coerce(config: Config, known: Field, node: Node, shape: Shape) -> Repair | None:
    converted = _converted(config, known, node, shape)
    if converted is None:
        return None
    value, safe = converted
    if not shape.allows(value):
        return None
    # An approval that did not load must not start to count without being asked for.
    safe = safe and known.role not in ("approved_tools", "approve_all")
    title, edits = _("Write it as {expected}", expected=shape.expected), config.editor.replace(node, value)
    return repair(title, edits, safe=safe, respells=[node])


def _converted(config: Config, known: Field, node: Node, shape: Shape) -> tuple[Any, bool] | None:
    """The value in the right kind, and whether it surely means the same."""
    wanted, text = shape.kinds[0], node.text
    if node.kind == "null" and config.document.text.startswith(("&", "!"), node.start, node.end):
        return None  # YAML took the text for an anchor or a tag.
    if wanted == "string" and node.kind != "string" and known.role not in ("type", "command", "url"):
        return _as_string(config, known, node)
    if wanted == "boolean" and text and text.lower() in ("true", "false"):
        return text.lower() == "true", True
    if wanted == "number" and text and _NUMERAL.fullmatch(text):
        return int(text), True
    if wanted == "number" and node.kind == "number" and 0 < node.value < 1e15:
        return round(node.value / 1000 if node.value > _AN_HOUR and known.milliseconds > 1 else node.value), False
    if wanted == "array" and text is not None and known.role != "command":
        words = split_as_meant(text) if known.role == "args" else [text]
        return words, words in ([text], [])
    if wanted == "object" and node.kind == "array":
        pairs = {match[1]: match[2] for item in node.items if (match := _PAIR.fullmatch(item.text or ""))}
        return (pairs, True) if len(pairs) == len(node.items) else None
    return None


def _as_string(config: Config, known: Field, node: Node) -> tuple[str, bool]:
    if node.kind in ("number", "boolean", "date"):
        # As it was typed: 1.10 is not 1.1.
        typed = config.document.text[node.start : node.end]
        return typed, not typed.startswith(("&", "!"))
    if node.kind == "null":
        return "", False
    if config.document.syntax == "yaml" and len(node.members) == 1 and config.document.text[node.start] != "{":
        # A header such as `Authorization: Bearer …` is a table to YAML, for want of quotes.
        [(key, inner)] = node.members.items()
        if not (inner.members or inner.items):
            typed = inner.text or config.document.text[inner.start : inner.end]
            return f"{key}: {typed}".rstrip(), False
    if node.items and all(item.kind in ("string", "number") for item in node.items):
        return ("," if known.role == "env" else " ").join(str(item.value) for item in node.items), False
    return json.dumps(node.data(), default=str, ensure_ascii=False), False


TIMEOUT_UNIT = Rule(
    "timeout-unit",
    "connection",
    _("A timeout seems to be in the wrong unit"),
    _(
        "Some clients count seconds and others milliseconds. A timeout of 60 that was meant as a minute can end every "
        "connection at once."
    ),
    bad={"command": "notes-server", "timeout": 60},
    good={"command": "notes-server", "timeout": 60000},
    fixable=True,
    client="gemini-cli",
)


def _timeout_unit(config: Config, server: Server, known: Field, node: Node) -> Iterator[Finding]:
    client = config.client.name
    if known.milliseconds == MILLISECONDS and 0 < node.value < 1000:
        message = _("{client} counts this timeout in milliseconds, so it is less than a second.", client=client)
        advice, value = _("If you meant seconds, multiply it by 1000."), node.value * 1000
    elif known.milliseconds != MILLISECONDS and _AN_HOUR < node.value < 1e15:
        message = _("{client} counts this timeout in seconds, so it is more than an hour.", client=client)
        advice, value = _("If you meant milliseconds, divide it by 1000."), node.value / 1000
    else:
        return
    fix = repair(_("Change it to {value}", value=round(value)), config.editor.replace(node, round(value)), drops=[node])
    yield warning(TIMEOUT_UNIT, server, node, message, advice, fix)


def check_file(config: Config) -> Iterator[Finding]:
    file, root = config.file, config.keyed_root
    yield from (_misshapen(config, place) for place in config.places.read if is_misshapen(place, file))
    for known in file.layout.root_fields:
        member = root.members.get(known.key) if root and (known.key,) not in file.roots else None
        for node, shape in known.shape.mismatches(member) if member else ():
            assert member is not None
            seen = _mismatch(config, None, known, member, node, shape)
            yield rejects_file(config, seen) if known.firm else seen.as_warning()


def _misshapen(config: Config, place: Place) -> Finding:
    node, file = place.node, config.file
    expected = _("a list of servers") if file.layout.servers_listed else _("an object with one key for each server")
    message = _(
        '"{field}" is {found}, but must be {expected}.', field=file.root_name, found=described(node), expected=expected
    )
    seen = Finding(WRONG_VALUE, None, opening(node), message, where_they_go(config, place), _reshape(config, place))
    if file.dialect.strictness.wrong_values == "ignored" and place.path:
        return seen.as_warning(_("{client} warns, and uses positions as names.", client=config.client.name))
    return rejects_file(config, seen)


def _reshape(config: Config, place: Place) -> Repair | None:
    """Turn a map of servers into a list, or a list into a map."""
    node, renamed = place.node, list[Node]()
    entries = [server for server in config.servers if server.container == place.path and server.node.kind == "object"]
    if len({server.name.value for server in entries}) != len(node.items or node.members) or not entries:
        return None
    if config.file.layout.servers_listed:
        edits = config.editor.replace(node, [{"name": server.name.value, **server.node.data()} for server in entries])
        renamed = [
            server.name for server in entries if server.node.members.get("name", server.name).value != server.name.value
        ]
    else:
        edits = config.editor.replace(node, {server.name.value: server.node.data() for server in entries})
    return repair(_("Rewrite the list of servers in this form"), edits, safe=not renamed, drops=renamed)
