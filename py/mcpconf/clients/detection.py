"""Which client a text is for, and which of that client's files it is."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from typing import Literal, NamedTuple

from mcpconf.base.keys import USUAL_ROOT_KEY
from mcpconf.clients import client_ids, get_client, named_clients
from mcpconf.clients.model import Client, ConfigFile
from mcpconf.syntax.tree import Document, Syntax


class Choice(NamedTuple):
    client: Client
    file: ConfigFile
    how: Literal["chosen", "filename", "root-key", "input", "default"]


def path_matches(filename: str | None, endings: Iterable[str]) -> bool:
    parts = (filename or "").replace("\\", "/").lower().split("/")
    for ending in endings:
        patterns = ending.split("/")
        if len(patterns) <= len(parts) and all(map(fnmatchcase, parts[-len(patterns) :], patterns)):
            return True
    return False


def file_named(client: Client, filename: str | None) -> ConfigFile | None:
    return next(
        (file for file in client.files if path_matches(filename, file.signs.names + file.signs.shared_names)), None
    )


def by_filename(filename: str) -> Choice | None:
    for client in named_clients():
        for file in client.files:
            if path_matches(filename, file.signs.names):
                return Choice(client, file, "filename")
    # A misplaced file in a client's own folder is still that client's.
    for client in named_clients():
        if path_matches(filename, (ending for ending in client.unread if "/" in ending)):
            return Choice(client, client.files[0], "filename")
    return None


def readers_of(filename: str | None) -> list[Client]:
    return [client for client in named_clients() if file_named(client, filename)] if filename else []


def is_known_file(filename: str) -> bool:
    """Whether some app reads a file of this name, or people put servers there in vain."""
    return _known_paths().search("/" + filename.replace("\\", "/").lower()) is not None


@cache
def _known_paths() -> re.Pattern[str]:
    clients = [get_client(client_id) for client_id in client_ids()]
    files = [file for client in clients for file in client.files]
    endings = {name for file in files for name in file.signs.names} | {
        name for client in clients for name in client.unread
    }
    # A name as common as settings.json says nothing by itself.
    endings |= {name for file in files if not file.layout.holds_other_settings for name in file.signs.shared_names}
    return re.compile("/(?:" + "|".join(re.escape(name).replace(r"\*", "[^/]*") for name in sorted(endings)) + ")$")


def by_content(document: Document) -> Choice:
    root = document.root
    plain = document.syntax == "json" and (root is None or root.members.keys() <= {USUAL_ROOT_KEY, "$schema"})
    for client in () if plain and not (root and "$schema" in root.members) else named_clients():
        for file in client.files:
            if file.syntax != document.syntax:
                continue
            # Only one client reads TOML, so there even a broken file has an owner.
            if file.syntax == "toml" or (root and file.signs.recognises and file.signs.recognises(root)):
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
    return next((file for file in files if file.signs.recognises and file.signs.recognises(root)), None)
