"""What a word means in any client, for explaining one that this client does not know."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache

from mcpconf.base.keys import ADDRESS_MISNOMERS, COMMAND_KEYS, COMMAND_MISNOMERS, URL_KEYS, USUAL_ROOT_KEY, squashed
from mcpconf.clients import named_clients
from mcpconf.clients.model import Client, ConfigFile, Field
from mcpconf.clients.roles import Role
from mcpconf.syntax.tree import Node

# These decide whether an entry is a server at all, so no client's data adds to them or takes from them.
_FIXED: dict[str, Role] = {
    **dict.fromkeys(map(squashed, (*URL_KEYS, *ADDRESS_MISNOMERS)), "url"),
    **dict.fromkeys(map(squashed, (*COMMAND_KEYS, *COMMAND_MISNOMERS)), "command"),
    # Spellings from READMEs and from apps that mcpconf does not cover.
    "arguments": "args",
    "workingdir": "cwd",
    "isactive": "enabled",
    "transport": "type",
}


@cache
def _users_by_key() -> dict[str, dict[Client, Field]]:
    users: dict[str, dict[Client, Field]] = {}
    for client in named_clients():
        for known in client.files[0].dialect.fields:
            users.setdefault(known.key, {})[client] = known
    return users


def clients_using(key: str) -> list[Client]:
    return list(_users_by_key().get(key, ()))


@cache
def _roles() -> dict[str, Role]:
    roles: dict[str, Role] = {}
    for key, users in _users_by_key().items():
        used = Counter(known.role for known in users.values() if known.role not in ("other", "url", "command"))
        # "tools" is a filter in one client and something else in two others.
        if used and key != "tools":
            roles.setdefault(squashed(key), used.most_common(1)[0][0])
    return roles


def role_meant(key: str) -> Role | None:
    return _FIXED.get(squashed(key)) or _roles().get(squashed(key))


def common_format_files() -> Iterator[tuple[Client, ConfigFile]]:
    """Each client's usual file in the common format, if it has one."""
    for client in named_clients():
        file = client.files[0]
        if file.syntax == "json" and file.roots[0] == (USUAL_ROOT_KEY,):
            yield client, file


def readers_of_field(member: Node) -> list[Client]:
    """The clients that take this field, with this value, in a file of the common format."""
    return [
        client
        for client, file in common_format_files()
        if (known := file.dialect.by_key.get(member.label.value)) and not known.shape.mismatches(member)
    ]


def readers_of_type(word: str) -> list[Client]:
    return [client for client, file in common_format_files() if word in file.dialect.transports.types]
