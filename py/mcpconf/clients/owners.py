"""Whose file a text is, when the user has picked an app: what its name and its other settings say."""

from __future__ import annotations

from collections.abc import Collection
from fnmatch import fnmatchcase

from mcpconf.base.keys import USUAL_ROOT_KEY
from mcpconf.clients import named_clients
from mcpconf.clients.detection import Detection, by_content, by_filename, evidence, own_settings
from mcpconf.clients.file_names import base_name, match_length, meant_name, path_matches
from mcpconf.clients.model import Client, ConfigFile
from mcpconf.syntax.tree import Document

# How many top-level keys are looked at.
_MOST_KEYS = 200


def has_own_name(client: Client, filename: str | None) -> bool:
    """Whether the name is one that identifies this client, and its folder does not point to another."""
    length = max(match_length(filename, file.signs.names) for file in (*client.files, *client.extra_files))
    named = by_filename(filename) if length and filename else None
    return length > 0 and (
        named is None or named.client is client or match_length(filename, named.file.signs.names) <= length
    )


def files_called(client: Client, filename: str) -> list[ConfigFile]:
    """The client's files that may have this name, in whichever folder."""
    name = base_name(meant_name(filename) or filename)
    return [file for file in client.files if any(fnmatchcase(name, own) for own in _base_names(file))]


def namesakes(filename: str) -> list[tuple[Client, ConfigFile]]:
    """Every client's files of exactly this name, in whichever folder."""
    name = base_name(meant_name(filename) or filename)
    return [(client, file) for client in named_clients() for file in client.files if name in _base_names(file)]


def _base_names(file: ConfigFile) -> set[str]:
    return set(map(base_name, file.signs.names + file.signs.shared_names))


def plain_owner(chosen: Client, filename: str, document: Document) -> Detection | None:
    """The other app whose file this plainly is, if the chosen one does not read it."""
    if path_matches(filename, chosen.unread):
        return None
    owner = by_filename(filename)
    if owner is None:
        owner = _by_name_and_content(chosen, filename, document)
    elif _borrows(chosen, meant_name(filename) or filename, owner.file):
        return None
    if owner is None or owner.client is chosen:
        return None
    # Any file in the common format can be held to that format.
    is_common = owner.file.syntax == "json" and owner.file.roots[0] == (USUAL_ROOT_KEY,)
    return None if chosen.is_generic and is_common else owner._replace(how="filename")


def _borrows(client: Client, filename: str, file: ConfigFile) -> bool:
    """Whether the client reads a path that identifies another's `file`."""
    shared = [name for own in client.files for name in own.signs.shared_names]
    places = (place.paths.get("linux", "") for own in client.files for place in own.locations)
    length = match_length(filename, [*shared, *(path.removeprefix("~/").lower() for path in places if path)])
    return length > 0 and length >= match_length(filename, file.signs.names)


def _by_name_and_content(chosen: Client, filename: str, document: Document) -> Detection | None:
    """A browser gives no folder, so Goose's file arrives as config.yaml."""
    guess = by_content(document, filename)
    if guess.client.is_generic or (guess.client, guess.file) not in namesakes(filename):
        return None
    rivals = files_called(chosen, filename)
    if not rivals:
        return guess
    # Both apps have a file of this name, so the text must have the other's settings and nothing of this one's.
    is_only_others = any(_likeness(guess.file, document)) and not any(any(_likeness(file, document)) for file in rivals)
    has_own_root = any(document.root and document.root.at(file.roots[0]) for file in rivals)
    return guess if is_only_others and not has_own_root else None


def _likeness(file: ConfigFile, document: Document, skipped: Collection[str] = ()) -> tuple[bool, int]:
    """How much of the text, apart from its servers, is this file's own."""
    if document.root is None or file.syntax != document.syntax:
        return False, 0
    has_schema, _has_root, has_mark = evidence(file, document)
    keys = [key for key in list(document.root.members)[:_MOST_KEYS] if key not in skipped]
    optional = {known.key for known in file.layout.root_fields if not known.required} - {file.root_name}
    return has_schema or has_mark, len({*own_settings(file, keys), *optional.intersection(keys)})


def has_others_settings(client: Client, document: Document, skipped: Collection[str]) -> bool:
    """Whether the text's other settings are more like another app's. The keys in `skipped` hold servers."""
    own = max(_likeness(file, document, skipped) for file in client.files)
    # A key that only this app puts its servers under outweighs settings that several apps have.
    has_own_root = any(evidence(file, document)[1] for file in client.files if file.syntax == document.syntax)
    others = (_likeness(file, document, skipped) for other in named_clients() for file in other.files)
    return any(other[0] > own[0] or (other > own and not has_own_root) for other in others)
