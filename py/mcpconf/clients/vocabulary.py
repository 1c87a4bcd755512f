"""What a word means in any client, for explaining one that this client does not know."""

from __future__ import annotations

from functools import cache

from mcpconf.base.keys import squashed
from mcpconf.clients import named_clients
from mcpconf.clients.model import Client, Field
from mcpconf.clients.roles import Role

# Spellings from READMEs and from apps that mcpconf does not cover.
_OTHER_KEYS: dict[str, Role] = {
    "arguments": "args",
    "baseUrl": "url",
    "endpoint": "url",
    "executable": "command",
    "working_directory": "cwd",
    "workingDir": "cwd",
    "isActive": "enabled",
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
    roles = {squashed(key): role for key, role in _OTHER_KEYS.items()}
    for key, users in _users_by_key().items():
        used = {known.role for known in users.values()} - {"other"}
        # "tools" is a filter in one client and something else in two others.
        if len(used) == 1 and key != "tools":
            roles.setdefault(squashed(key), used.pop())
    return roles


def role_meant(key: str) -> Role | None:
    return _roles().get(squashed(key))
