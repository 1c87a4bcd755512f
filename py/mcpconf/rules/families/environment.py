"""Rules on variables and values that are written as they would be in a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.repairs import put_roles
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.model import Launch
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Node

_NAME = r"[A-Za-z_]\w*+"
_WRITTEN_NAME = regex(rf"\s*+(?:export |set |\$env:|\$\{{?|%)?(?P<name>{_NAME})[}}%]?\s*+(?:[=:]\s*+(?P<value>.*+))?")
_ASSIGNMENT = regex(r"[A-Z][A-Z0-9_]++=(?!=)")
_SUBSTITUTION = regex(
    r"(?:^|[=:/]|\b(?:Bearer|Basic|[Tt]oken) )(?:\$\(\s*+[A-Za-z/~][^()]*+\)|`[a-z][^`]*+`(?:$|[:/]))"
)
# The server hands these to a shell of its own.
_HOLDS_CODE = regex(r"(?i)cmd|command|script|prompt|template|exec|pattern|regex")


def check(config: Config, server: Server) -> Iterator[Finding]:
    yield from _substitutions(config, server)
    if server.launch:
        for name, node in server.members("env").items():
            yield from filter(None, [_name(config, server, name, node) or _value(config, server, name, node)])
        yield from _among_arguments(config, server, server.launch)


UNEXPANDED_COMMAND = Rule(
    "unexpanded-command",
    "connection",
    _("A value holds a command that nothing runs"),
    _("Only a shell replaces $(…) by what the command prints. Without one, the server gets the text as it is written."),
    bad=entry("notes-server", REGION="$(cat region.txt)"),
    good={"command": "sh", "args": ["-c", "REGION=$(cat region.txt) notes-server"]},
)


def _substitutions(config: Config, server: Server) -> Iterator[Finding]:
    for (_role, before), (role, node) in pairwise([("command", server.name), *server.strings]):
        text = node.value[:2000]
        if ("$(" not in text and "`" not in text) or not (found := _SUBSTITUTION.search(text)):
            continue
        option = before.value[:60] if role == "args" and before.value.startswith("-") else ""
        name = str(node.key.value) if node.key and role in ("env", "headers") else option + text[: found.start()][-60:]
        is_run = node in server.script_nodes or (role in ("command", "args") and server.dialect.start.uses_shell)
        # A client that runs such commands says so itself.
        if not (is_run or _HOLDS_CODE.search(name) or any(quirk.node is node for quirk in config.quirks_of(server))):
            message = _('No shell runs the command in "{word}", so the server gets the text itself.', word=node)
            advice = _("Write the value, take it from a variable, or start the server from a script that sets it.")
            yield warning(UNEXPANDED_COMMAND, server, node, message, advice)


MISWRITTEN_VARIABLE = Rule(
    "miswritten-variable",
    "connection",
    _("A variable is set as it would be in a terminal"),
    _(
        "In a config, the key is the bare name and the value is the bare value. A dollar sign, an equals sign or "
        "quotes become part of them, and NAME=value among the arguments sets nothing."
    ),
    bad={"command": "notes-server", "env": {"export REGION": "north"}},
    good=entry("notes-server", REGION="north"),
    fixable=True,
)


def _name(config: Config, server: Server, name: str, node: Node) -> Finding | None:
    written = _WRITTEN_NAME.fullmatch(name)
    # .NET reads names such as Logging:Level.
    if written is None or written["name"] == name or (written["value"] and "=" not in name):
        return None
    edits = config.editor.rename(node, written["name"]) if written["name"] not in server.own_variables else None
    if written["value"]:
        edits = combined(edits, config.editor.replace(node, written["value"])) if not node.value else None
    message = _('"{name}" is not the bare name of a variable, so the server does not find it.', name=node.label)
    fix = repair(_("Keep only the name"), edits, respells=[node.label])
    return warning(MISWRITTEN_VARIABLE, server, node.label, message, _("Write the name alone as the key."), fix)


def _value(config: Config, server: Server, name: str, node: Node) -> Finding | None:
    text = node.text or ""
    if text.startswith(f"{name}="):
        better, title = text.removeprefix(f"{name}="), _("Keep only the value")
        message = _('The value of "{name}" starts with its name again.', name=node.label)
    elif len(text) > 2 and text[0] == text[-1] and text[0] in "\"'" and not set(text[1:-1]) & {text[0], " "}:
        better, title = text[1:-1], _("Remove the inner quotes")
        message = _("No shell removes the inner quotes, so they become part of the value.")
    else:
        return None
    fix = repair(title, config.editor.replace(node, better), respells=[node])
    return warning(MISWRITTEN_VARIABLE, server, node, message, _("Write the value alone."), fix)


def _among_arguments(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    """Report `NAME=value` in the place of the program, or before the server's name."""
    if launch.wrappers or launch.is_container or server.dialect.start.uses_shell:
        return
    passed = launch.named("-e", "--env") if launch.package else []
    places = [launch.words[0], *(option.words[-1] for option in passed)]
    places += [launch.target] if launch.target and not launch.has_inline_code else []
    word = next((word for word in places if _ASSIGNMENT.match(word.text) and " " not in word.text), None)
    if word is None:
        return
    name, _equals, value = word.text.partition("=")
    moved = {word, *(option.word for option in passed if option.value_word is word)}
    rest = [other.text for other in launch.words if other not in moved]
    can_move = rest and word.is_whole and name not in server.own_variables and server.dialect.field_for("args")
    env = server.env_data() | {name: value}
    edits = put_roles(config, server, {"command": rest[0], "args": rest[1:], "env": env}) if can_move else None
    key = server.dialect.key_for("env")
    fix = repair(_('Move it to "{key}"', key=key), edits, respells=[one.node for one in moved])
    message = _('"{word}" sets no variable here, as no shell reads the command.', word=word.node)
    yield warning(MISWRITTEN_VARIABLE, server, word.node, message, _('Set it in "{key}".', key=key), fix)
