"""What a server is given: folders and approvals. The trust rules and the review both read it from here."""

from __future__ import annotations

import re
from typing import NamedTuple

from mcpconf.clients.vocabulary import role_meant
from mcpconf.config.servers import Server
from mcpconf.launch.model import SCRIPT_ENDINGS, Launch, Word
from mcpconf.syntax.tree import Node

_PATH = re.compile(
    r"""/(?![a-z]$)|~(?:$|[/\\])|\.\.?(?:$|[/\\])|[A-Za-z]:(?:$|[\\/])|\\\\
    | \$\{?(?:env:)?(?:HOME|USERPROFILE|PWD|userHome|workspaceFolder)\b | \{env:HOME\} | %USERPROFILE%""",
    re.VERBOSE,
)
_MOUNT_SOURCE = re.compile(r"(?:^|,)(?:source|src)=([^,]*)")
_VOLUME_SOURCE = re.compile(r"(?:[A-Za-z]:(?=[\\/]))?(?:\$?\{[^{}]*+\}|[^:])*+")


class Folder(NamedTuple):
    path: str
    word: Word


def folders(launch: Launch) -> list[Folder]:
    """Paths that are mounted into the server's container, or given to it as arguments."""
    if launch.is_container:
        return [Folder(path, word) for path, word in _mounts(launch) if path]
    found = []
    for word in launch.arguments:
        path = word.text.partition("=")[2] if word.text.startswith("-") else word.text
        if _PATH.match(path) and not path.endswith(SCRIPT_ENDINGS):
            found.append(Folder(path, word))
    return found


def _mounts(launch: Launch) -> list[tuple[str, Word]]:
    mounts = []
    for option in launch.named("-v", "--volume", "--mount"):
        value = (option.value or "").strip()
        match = _MOUNT_SOURCE.search(value) if option.name == "--mount" else _VOLUME_SOURCE.match(value)
        if match:
            mounts.append((match[match.lastindex or 0], option.value_word or option.word))
    return mounts


def approvals(server: Server) -> tuple[list[Node], Node | None]:
    """The tools that run without asking, and the value that approves every tool, if there is one.

    Where it is not known which fields a client obeys, other apps' fields count too.
    """
    lists = [server.roles["approved_tools"]] if "approved_tools" in server.roles else []
    switch = server.roles.get("approve_all")
    blanket = switch if switch and switch.value in (server.field_of("approve_all").usual, "true") else None
    for member in server.unknown if server.dialect.unknown_fields == "unknown" else ():
        if role_meant(member.label.value) in ("approved_tools", "approve_all"):
            lists.append(member)
    tools = [item for node in lists for item in node.items if item.kind == "string"]
    wildcard = next((node for node in (*tools, *lists) if node.value in ("*", "approve") or node.value is True), None)
    return tools, blanket or wildcard
