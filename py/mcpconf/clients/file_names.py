"""The names that clients give their files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache

from mcpconf.base.patterns import regex
from mcpconf.clients import client_ids, get_client
from mcpconf.clients.model import ConfigFile

# What an editor or a browser adds to a name, while the file manager hides endings.
_ADDED = regex(r"(?i)(?: ?\(\d{1,3}\))?(\.(?:jsonc?|toml|ya?ml))(?:\.txt|\.rtf|\1)*$")
# In a path ending, it leads from a folder that marks the file to the file beside it.
_BESIDE = "/../"


def _parts(filename: str | None) -> list[str]:
    return (filename or "").replace("\\", "/").lower().split("/")


def base_name(filename: str) -> str:
    return _parts(filename)[-1]


def _pattern(ending: str) -> str:
    """The regular expression for an ending, in which `*` is any name and `**` any folders."""
    return re.escape(ending).replace(r"\*\*", ".*").replace(r"\*", "[^/]*").replace(r"\-", "-")


def match_length(filename: str | None, endings: Iterable[str]) -> int:
    """How many parts the longest ending has that matches; 0 if none does."""
    path = "/" + "/".join(_parts(filename))
    matching = (
        ending
        for ending in endings
        if path.endswith(ending.rpartition("*")[2] if "*" in ending else f"/{ending}")
        and ("*" not in ending or re.search(f"/{_pattern(ending)}$", path))
    )
    return max((ending.count("/") + 1 for ending in matching), default=0)


def path_matches(filename: str | None, endings: Iterable[str]) -> bool:
    return match_length(filename, endings) > 0


def meant_name(filename: str) -> str | None:
    """The name without a second ending or a copy's number, if it has one."""
    meant = filename[:-100] + _ADDED.sub(r"\1", filename[-100:])
    return meant if meant != filename else None


@cache
def _all_files() -> list[ConfigFile]:
    return [file for client_id in client_ids() for file in get_client(client_id).files]


def as_marked(path: str, is_folder: Callable[[str], bool]) -> str:
    """The same path, by way of a folder beside the file that says what kind of file it is."""
    name = base_name(path)
    parent = path[: len(path) - len(name)]
    # Only a name that starts with a dot is so bare as to need this, and looking loads every client.
    for ending in (ending for file in _all_files() for ending in file.signs.names) if name.startswith(".") else ():
        folder, beside, marked = ending.partition(_BESIDE)
        if beside and marked == name and is_folder(parent + folder):
            return parent + folder + beside + path[len(parent) :]
    return path


@cache
def own_endings() -> list[str]:
    """The path endings of the files that some app reads, or where people put servers in vain."""
    unread = (ending for client_id in client_ids() for ending in get_client(client_id).unread)
    names = (name for file in _all_files() for name in file.signs.names if _BESIDE not in name)
    return sorted({*names, *unread})


@cache
def _common_endings() -> list[str]:
    """The path endings that other programs may use too. One as common as settings.json says nothing by itself."""
    files = (file for file in _all_files() if not file.layout.holds_other_settings or file.layout.one_server)
    return sorted({name for file in files for name in file.signs.shared_names} - {*own_endings()})


@cache
def _searcher(*endings: str) -> re.Pattern[str]:
    return re.compile("(?i)(?:^|/)(?:" + "|".join(map(_pattern, endings)) + ")$")


def is_own_file(filename: str) -> bool:
    return _searcher(*own_endings()).search((meant_name(filename) or filename).replace("\\", "/")) is not None


def may_be_own_file(filename: str) -> bool:
    return _searcher(*_common_endings()).search(filename.replace("\\", "/")) is not None


def hook_pattern() -> str:
    """The files that the pre-commit hook asks for."""
    shared = (name for file in _all_files() if not file.layout.holds_other_settings for name in file.signs.shared_names)
    endings = {*own_endings(), *shared}
    shortest = sorted(ending for ending in endings if not path_matches(ending, endings - {ending}))
    return "(?ix)(^|/)(\n  " + "\n  | ".join(map(_pattern, shortest)) + "\n)$"
