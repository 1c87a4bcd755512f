"""The values of a server that can be set by name, and the edits that set one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple
from urllib.parse import quote

from mcpconf.base.messages import Message, _
from mcpconf.base.references import deliberate_references
from mcpconf.clients.roles import NAMING_ROLES, Role
from mcpconf.model.config import Config
from mcpconf.model.grants import folders
from mcpconf.model.identity import address_word
from mcpconf.model.repairs import put_roles, replace_words
from mcpconf.model.servers import Server
from mcpconf.shell.model import Launch, Word
from mcpconf.syntax.tree import Edits, Node

_DATABASE = re.compile(r"(?!https?:|wss?:|file:|git\+)[a-z][\w+]*://")
_LOGIN = re.compile(r"[^/]*//[^/:@]*:(.*)@")
_SCHEME = re.compile(r"(?i)(?:Bearer|Basic|Token) +")
_TAKES_A_PATH = re.compile(r"(?i)dir|folder|path|root|repo|vault|workspace|file|config|db|data|cert|key|log|out")
_OWN_NAMES = re.compile(r"url|cwd|command|args|folder(?:-\d+)?")


class Value(NamedTuple):
    """A named value: the stretch from `start` to `end` of the string `node`."""

    name: str
    role: Role
    node: Node
    start: int
    end: int
    # Writes a literal text for this place.
    escape: Callable[[str], str] = str

    @property
    def text(self) -> str:
        return str(self.node.value)[self.start : self.end]

    def is_called(self, name: str) -> bool:
        """Headers are the same in any case, and an option's dashes may be left out."""
        return (
            name == self.name
            or (self.role == "headers" and name.lower() == self.name.lower())
            or f"--{name}" == self.name
        )


def named_values(server: Server) -> list[Value]:
    """List its variables, headers, options, folders and address, and the parameters of its address."""
    found = [_header(name, "env", node, 0) for name, node in server.members("env").items()]
    found += [_header(name, "headers", node, 0) for name, node in server.members("headers").items()]
    found += [
        _whole(node.label.value, role, node) for role in ("cwd", "bearer_token") if (node := server.roles.get(role))
    ]
    if (url := address_word(server)) and url.is_whole:
        role: Role = "args" if server.launch else "url"
        found.append(_whole("url", role, url.node))
        parameters = re.finditer(r"[?&]([^=&#]+)=([^&#]*)", url.text)
        found += [Value(one[1], role, url.node, *one.span(2), lambda text: quote(text, safe="")) for one in parameters]
    if server.launch:
        found += _in_line(server.launch)
    return [value for value in found if value.node.kind not in ("object", "array", "unknown")]


def _whole(name: str, role: Role, node: Node, start: int = 0) -> Value:
    return Value(name, role, node, start, len(str(node.value)))


def _header(name: str, role: Role, node: Node, start: int) -> Value:
    """A value that may be a header's. A scheme such as `Bearer` stays, as people paste the key alone."""
    scheme = _SCHEME.match(str(node.value), start)
    return _whole(name, role, node, scheme.end() if scheme else start)


def _in_line(launch: Launch) -> Iterator[Value]:
    """Words of a shell's script are left out: they are code."""
    for option in launch.named("-e", "--env") if launch.is_container else ():
        (name, equals, value), word = (option.value or "").partition("="), option.words[-1]
        if equals and word.is_whole:
            yield _whole(name, "args", word.node, len(word.text) - len(value))
    for word in launch.relayed_headers:
        if word.is_whole and (header := re.match(r"([\w-]+): *", word.text)):
            yield _header(header[1], "args", word.node, header.end())
    words = [word for word in launch.arguments if word.is_whole and word not in launch.relayed_headers]
    paths = {folder.word for folder in folders(launch)}
    for word, after in zip_longest(words, words[1:]):
        if assigned := re.match(r"(--?[\w-]+|[A-Za-z_]\w*)=", word.text):
            yield _whole(assigned[1], "args", word.node, assigned.end())
        elif after and re.fullmatch(r"--[\w-]+", word.text) and word.text != "--header":
            # After a switch such as `--headless`, a folder is the next argument and not its value.
            is_value = not after.text.startswith("-") and (after not in paths or _TAKES_A_PATH.search(word.text))
            yield from [_whole(word.text, "args", after.node)] if is_value else []
    # A folder with no option before it has no name of its own.
    flagged = {after for word, after in pairwise(words) if word.text.startswith("--")}
    bare = [word for path, word in folders(launch) if word.text == path and word in words and word not in flagged]
    for number, word in enumerate(bare, 1):
        yield _whole("folder" if number == 1 else f"folder-{number}", "args", word.node)
    # Nor has a database's address, or the password in it.
    addresses = [word for word in words if _DATABASE.match(word.text) and word not in flagged]
    if len(addresses) == 1:
        node = addresses[0].node
        if login := _LOGIN.match(node.value):
            yield Value("password", "args", node, *login.span(1), lambda text: quote(text, safe=""))
        yield _whole("database", "args", node)


def is_reference(value: Value) -> bool:
    """Whether the file holds only the name of a variable or a prompt here."""
    return any((found.start, found.end) == (0, len(value.text)) for found in deliberate_references(value.text))


def changed_value(config: Config, server: Server, value: Value, text: str) -> Edits | None:
    """The edits that put `text` in the place of a value."""
    old = str(value.node.value)
    before = old[: value.start]
    if _SCHEME.match(text) and (scheme := re.search(rf"{_SCHEME.pattern}$", before)):
        before = before[: scheme.start()]
    return config.editor.replace(
        value.node, before + _written(server, value.role, text, value.escape) + old[value.end :]
    )


def objection_to_adding(server: Server, name: str) -> Message | None:
    """Say why a new variable or header of this name would not do what the user means."""
    by_name = (node for role in NAMING_ROLES if role in server.roles for node in server.roles[role].walk())
    taken = {str(part.value).lower() for node in by_name for part in (node, node.label)}
    if name.lower() in taken or (name.lower() == "authorization" and "bearer_variable" in server.roles):
        return _("The app takes that value from a variable of your computer. Set it there.")
    launch = server.launch
    words = {word.text.partition("=")[0] for word in launch.words} if launch else set()
    if f"--{name}" in words or (launch and name in launch.assigned):
        return _("The server's command line has that name, in a place where it cannot be set. Change it by hand.")
    is_field = name in server.dialect.by_key or name in server.node.members or _OWN_NAMES.fullmatch(name)
    if (
        is_field
        or not server.side
        or not re.fullmatch(r"[A-Za-z][\w-]*" if server.side == "remote" else r"[A-Za-z_]\w*", name)
    ):
        return _("The server has no value of that name, and it is no name for a new variable or header.")
    return None


def added_value(config: Config, server: Server, name: str, text: str) -> Edits | None:
    """The edits that give a local server a new variable, or a remote one a new header."""
    role: Role = "headers" if server.side == "remote" else "env"
    if server.dialect.field_for(role) is None:
        return None
    written = _written(server, role, text, str)
    holder = server.roles.get(role)
    if holder and holder.kind == "object":
        return config.editor.update(holder, {name: written})
    return put_roles(config, server, {role: {name: written}}) if holder is None or holder.kind == "null" else None


def passed_to_container(config: Config, server: Server, name: str) -> Edits | None:
    """The edits that add `-e NAME`, without which a container does not get the variable. Empty if none is needed."""
    launch = server.launch
    if not (launch and launch.is_container) or any(option.value == name for option in launch.named("-e", "--env")):
        return ()
    target: Word | None = launch.target
    return replace_words(config, server, target, 1, ["-e", name, target.text]) if target else None


def _written(server: Server, role: Role, text: str, escape: Callable[[str], str]) -> str:
    """A reference that the app expands stays one. Any other text is written so that the server gets it as it is."""
    variables = server.dialect.variables
    is_expanded = any((found.start, found.end) == (0, len(text)) for found in variables.expanded_in(text, role))
    return text if is_expanded else variables.protect(escape(text), role)
