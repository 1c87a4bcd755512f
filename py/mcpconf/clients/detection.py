"""Which client a text is for, and which of that client's files it is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple

from mcpconf.base.keys import USUAL_ROOT_KEY, nearest
from mcpconf.base.records import replace
from mcpconf.clients import client_ids, get_client, named_clients
from mcpconf.clients.file_names import base_name, match_length, meant_name, path_matches
from mcpconf.clients.model import SETTINGS_FILE, Client, ConfigFile, Parser
from mcpconf.syntax.tree import Document, Node, Syntax


class Detection(NamedTuple):
    client: Client
    file: ConfigFile
    # "input": the text itself says whom it is written for.
    how: Literal["chosen", "filename", "root-key", "input", "default"]


def _files() -> Iterator[tuple[Client, ConfigFile]]:
    return ((client, file) for client in named_clients() for file in client.files)


def _common() -> Detection:
    generic = get_client("generic")
    return Detection(generic, generic.files[0], "default")


def file_named(client: Client, filename: str | None) -> ConfigFile | None:
    """The client's file of this name. Of several that match, it is the one that matches more of the path."""
    files = (*client.files, *client.extra_files)
    lengths = {file: match_length(filename, file.signs.names + file.signs.shared_names) for file in files}
    best = max(lengths, key=lengths.__getitem__)
    return best if lengths[best] else None


def by_filename(filename: str) -> Detection | None:
    # A path mostly holds a word of its client's id, and then no other client needs to be loaded.
    words = set(re.findall(r"[a-z]+", "/".join(filename.lower().replace("\\", "/").split("/")[-3:])))
    likely = [client_id for client_id in client_ids() if client_id.partition("-")[0] in words]
    for ids in (likely, client_ids()):
        files = [(client, file) for client in map(get_client, ids) for file in client.files]
        lengths = [match_length(filename, file.signs.names) for _client, file in files]
        if any(lengths):
            return Detection(*files[lengths.index(max(lengths))], "filename")
    # A misplaced file in a client's own folder is still that client's.
    for client in named_clients():
        if path_matches(filename, (ending for ending in client.unread if "/" in ending)):
            return Detection(client, client.files[0], "filename")
    for client, file in _files():
        if is_beside_its_place(file, filename):
            return Detection(client, file, "filename")
    return by_filename(meant) if (meant := meant_name(filename)) else None


def is_beside_its_place(file: ConfigFile, filename: str) -> bool:
    """Whether a file of the right name lies in the app's own folder at the wrong depth, as .kiro/mcp.json does."""
    names = [name.split("/") for name in file.signs.names if name.startswith(".")]
    return path_matches(filename, [f"{name[0]}/{name[-1]}" for name in names if len(name) > 2 and "*" not in name[-1]])


def readers_of(filename: str | None) -> list[Client]:
    return [client for client in named_clients() if file_named(client, filename)] if filename else []


def joint_readers(filename: str | None) -> list[tuple[Client, bool]]:
    """The clients that all read this one file of a project, each with whether it only borrows it."""
    readers = [
        (client, place.is_borrowed)
        for client, file in (_files() if filename else ())
        for place in file.locations
        if place.paths.get("linux") in file.signs.shared_names and path_matches(filename, [place.paths["linux"]])
    ]
    return readers if sum(not is_borrowed for _client, is_borrowed in readers) > 1 else []


def by_content(document: Document, filename: str | None = None) -> Detection:
    """The file that a text's keys point to, where its name identifies none; or else the common format."""
    for client in named_clients() if filename else ():
        # The name of an extra file may be another app's too, so its root key must be there as well.
        extra = file_named(client, filename)
        if extra and extra in client.extra_files and document.root and document.root.at(extra.roots[0]):
            return Detection(client, extra, "filename")
    files = [(client, file) for client, file in _files() if file.syntax == document.syntax]
    if joint_readers(filename):
        files = [(client, file) for client, file in files if path_matches(filename, file.signs.shared_names)]
    found = [pair for pair in files if any(evidence(pair[1], document))]
    if found:
        client, file = max(found, key=lambda pair: (evidence(pair[1], document), _fit(pair, document)))
        return Detection(client, file, "root-key" if evidence(file, document)[1] else "input")
    if filename and (choice := _by_fit(document, base_name(filename))):
        return choice
    if document.syntax == "toml" and files:
        # The common format is JSON, so even a broken TOML file is better off with an owner.
        return Detection(*max(files, key=lambda pair: _fit(pair, document)), "root-key")
    return _common()


def evidence(file: ConfigFile, document: Document) -> tuple[bool, bool, bool]:
    """What says that the text is this file, strongest first."""
    signs, root = file.signs, document.root
    schema = root.members.get("$schema") if root else None
    return (
        bool(signs.schema and schema and signs.schema in (schema.text or "")),
        bool(root and signs.recognises and signs.recognises(root)),
        any(mark in document.text for mark in signs.marks),
    )


def _fit(candidate: tuple[Client, ConfigFile], document: Document) -> tuple[bool, bool]:
    """Ranks files that the text could equally be."""
    client, file = candidate
    servers = document.root.at(file.roots[0]) if document.root else None
    has_form = servers is not None and (servers.kind == "array") == file.layout.servers_listed
    return has_form and any(evidence(file, document)), client.is_main


def own_settings(file: ConfigFile, keys: Iterable[str]) -> list[str]:
    return [key for key in keys if any(fnmatchcase(key, pattern) for pattern in file.signs.settings)]


def _by_fit(document: Document, name: str) -> Detection | None:
    """The best reading of a name that several clients use, each in a folder of its own."""
    root = document.root
    users = [
        (client, file)
        for client, file in _files()
        if file.layout.holds_other_settings and file.syntax == document.syntax
        if name in map(base_name, file.signs.names)
    ]
    if not users:
        return None
    scores = [_resemblance(file, root) if root else 0 for _client, file in users]
    best = [pair for pair, score in zip(users, scores, strict=True) if score == max(scores)]
    if max(scores) and (len({client for client, _file in best}) == 1 or document.syntax != "json"):
        return Detection(*max(best, key=lambda pair: _fit(pair, document)), "filename")
    alike = [file for _client, file in best if file.roots[0] == (USUAL_ROOT_KEY,)]
    if not alike or document.syntax != "json":
        return None
    # No one of them stands out, so only what they all refuse is an error.
    parser = Parser(frozenset.intersection(*(file.parser.tolerates for file in alike)))
    common = _common()
    return common._replace(file=replace(common.file, parser=parser, layout=SETTINGS_FILE))


def _resemblance(file: ConfigFile, root: Node) -> int:
    own_root = file.roots[0][0]
    is_telling = own_root != USUAL_ROOT_KEY or file.syntax != "json"
    keys = list(root.members)[:200]
    has_root = is_telling and len(file.roots[0]) == 1 and any(_is_slip_for(key, own_root) for key in keys)
    return len(own_settings(file, keys)) + (1 if has_root else 0)


def _is_slip_for(key: str, root_key: str) -> bool:
    return nearest(key, (USUAL_ROOT_KEY, root_key)) == root_key


def chosen_file(client: Client, filename: str | None, syntax: Syntax | None) -> ConfigFile:
    """The client's file that the name or the format points to, before the text is read."""
    usual = next((file for file in client.files if file.syntax == syntax), client.files[0])
    return file_named(client, filename) or file_named(client, filename and meant_name(filename)) or usual


def plainly_other_file(client: Client, filename: str | None, document: Document) -> ConfigFile | None:
    """The client's file that a whole text plainly is, as against a snippet with one key."""
    if any(path_matches(filename, file.signs.names) for file in client.files):
        return None
    files = [file for file in client.files if file.syntax == document.syntax]
    if file_named(client, filename):
        files = [file for file in files if path_matches(filename, file.signs.shared_names)]
    is_whole = document.root is not None and len(document.root.members) > 1
    recognised = (file for file in files if is_whole and evidence(file, document)[1])
    return next(recognised, None) or next((file for file in files if evidence(file, document)[2]), None)
