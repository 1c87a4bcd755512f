"""Which client a text is for, and which of that client's files it is."""

from __future__ import annotations

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple

from mcpconf.clients import get_client, named_clients
from mcpconf.clients.model import Client, ConfigFile
from mcpconf.syntax.tree import Document, Syntax


class Choice(NamedTuple):
    client: Client
    file: ConfigFile
    how: Literal["chosen", "filename", "root-key", "default"]


def path_matches(filename: str | None, endings: Iterable[str]) -> bool:
    parts = (filename or "").replace("\\", "/").lower().split("/")
    for ending in endings:
        patterns = ending.split("/")
        if len(patterns) <= len(parts) and all(map(fnmatchcase, parts[-len(patterns) :], patterns)):
            return True
    return False


def file_named(client: Client, filename: str | None) -> ConfigFile | None:
    return next((file for file in client.files if path_matches(filename, file.names + file.shared_names)), None)


def by_filename(filename: str) -> Choice | None:
    for client in named_clients():
        for file in client.files:
            if path_matches(filename, file.names):
                return Choice(client, file, "filename")
    # A misplaced file in a client's own folder is still that client's.
    for client in named_clients():
        if path_matches(filename, client.unread) and not readers_of(filename):
            return Choice(client, client.files[0], "filename")
    return None


def readers_of(filename: str | None) -> list[Client]:
    return [client for client in named_clients() if file_named(client, filename)] if filename else []


def is_known_file(filename: str) -> bool:
    """Whether some app reads a file of this name, or people put servers there in vain."""
    if not filename.lower().endswith((".json", ".jsonc", ".toml", ".yaml", ".yml")):
        return False
    return bool(by_filename(filename) or readers_of(filename) or file_named(get_client("generic"), filename))


def by_content(document: Document) -> Choice:
    root = document.root
    plain = document.syntax == "json" and (root is None or root.members.keys() <= {"mcpServers", "$schema"})
    for client in () if plain and not (root and "$schema" in root.members) else named_clients():
        for file in client.files:
            if file.syntax != document.syntax:
                continue
            # Only one client reads TOML, so there even a broken file has an owner.
            if file.syntax == "toml" or (root and file.recognises and file.recognises(root)):
                return Choice(client, file, "root-key")
    generic = get_client("generic")
    return Choice(generic, generic.files[0], "default")


def default_file(client: Client, syntax: Syntax | None) -> ConfigFile:
    return next((file for file in client.files if file.syntax == syntax), client.files[0])


def settings_file(client: Client, document: Document) -> ConfigFile | None:
    """The client's file that a whole pasted settings file plainly is, as against a snippet with one key."""
    root = document.root
    if root is None or len(root.members) < 2:
        return None
    files = (file for file in client.files if file.syntax == document.syntax)
    return next((file for file in files if file.recognises and file.recognises(root)), None)
