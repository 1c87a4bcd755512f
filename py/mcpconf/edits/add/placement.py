"""Puts entries into the user's file, in a few passes however many they are. Only a replacement deletes text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from mcpconf import syntax
from mcpconf.edits.convert.batch import Batch
from mcpconf.model.config import Config
from mcpconf.syntax.editor import Editor
from mcpconf.syntax.tree import Document, Edits, KeyPath, Node, apply_edits

# Edits that are applied together, after which the text is read again. None is one that cannot be made.
Pass = Callable[[Document, Editor], Iterable[Edits | None]]
# The editors take no longer list than this at once.
_MOST_ITEMS = 1_000


def servers_path(config: Config) -> KeyPath:
    """Find where the file keeps its servers or, with none yet, where it would."""
    places = [place for place in config.places.read if place.path in config.file.roots or not place.path]
    return max((place.path for place in places), key=len, default=config.file.roots[0])


def with_entries(config: Config, batch: Batch, replaced: Mapping[str, Node]) -> str | None:
    """Write the batch into the file, over the `replaced` entries. None where its text takes no such change."""
    file, text, path = config.file, config.source.text, servers_path(config)
    if not batch.entries:
        return text
    if not text.strip():
        return text + syntax.dump(batch.whole_file(), file.syntax)
    root, beside = config.document.root, file.roots[0][:-1]
    parent = root.at(beside) if root else None
    declared = file.dialect.variables.declared(parent) if parent else {}
    passes: list[Pass] = [
        partial(_add, (), {known.key: known.usual}) for known in file.layout.root_fields if known.usual and root is None
    ]
    changed = {name: entry for name, entry in batch.entries.items() if name in replaced}
    if changed := {name: entry for name, entry in changed.items() if entry != replaced[name].data()}:
        passes += [partial(_update_tables, path, changed), partial(_update_entries, path, changed)]
    # The first makes the place for the others, and sets their style.
    new = [(name, entry) for name, entry in batch.entries.items() if name not in replaced]
    for group in _first_and_rest(new):
        entries = [entry for _name, entry in group]
        passes.append(
            partial(_append, path, entries) if file.layout.servers_listed else partial(_add, path, dict(group))
        )
    for group in _first_and_rest([needed for needed in batch.definitions() if needed.name not in declared]):
        passes.append(partial(_append, (*beside, group[0].key), [needed.item for needed in group]))
    document = config.document
    for make in passes:
        document = document if document.text == text else syntax.read(text, document.syntax)
        made = [*make(document, syntax.editor(document))]
        if None in made:
            return None
        text = apply_edits(text, [edit for edits in made for edit in edits or ()])
    return text


def _first_and_rest(items: list[Any]) -> Iterator[list[Any]]:
    yield from filter(None, [items[:1]])
    yield from (items[start : start + _MOST_ITEMS] for start in range(1, len(items), _MOST_ITEMS))


def _container(document: Document, path: KeyPath) -> Node:
    container = document.root and document.root.at(path)
    assert container is not None
    return container


def _add(path: KeyPath, members: Mapping[str, Any], document: Document, editor: Editor) -> Iterator[Edits | None]:
    # In TOML each gets a header of its own.
    if len(members) == 1 or (document.syntax == "toml" and not _is_inline(document, path)):
        yield from (editor.add((*path, name), value) for name, value in members.items())
    else:
        yield editor.update(_container(document, path), members)


def _append(path: KeyPath, items: list[Any], document: Document, editor: Editor) -> Iterator[Edits | None]:
    if len(items) == 1 or (document.syntax == "toml" and not _is_inline(document, path)):
        yield from (editor.append(path, item) for item in items)
    else:
        array = _container(document, path)
        yield editor.splice(array, len(array.items), len(array.items), items)


def _is_inline(document: Document, path: KeyPath) -> bool:
    """Whether a TOML table or list is written between brackets, after its key and an equals sign."""
    node = _container(document, path)
    return document.text[node.label.end : node.start].strip() == "="


def _old_entries(document: Document, path: KeyPath, entries: Mapping[str, Any]) -> Iterator[tuple[Node, Any]]:
    container = _container(document, path)
    listed = {item.members["name"].value: item for item in container.items if "name" in item.members}
    return ((container.members.get(name) or listed[name], entry) for name, entry in entries.items())


def _update_tables(
    path: KeyPath, entries: Mapping[str, Any], document: Document, editor: Editor
) -> Iterator[Edits | None]:
    """Change the tables inside each entry member by member, so that the comments on the others stay."""
    for old, entry in _old_entries(document, path, entries):
        for key, table in old.members.items():
            if table.members and isinstance(entry.get(key), dict) and entry[key]:
                yield _update(table, entry[key], editor) or ()


def _update_entries(
    path: KeyPath, entries: Mapping[str, Any], document: Document, editor: Editor
) -> Iterator[Edits | None]:
    for old, entry in _old_entries(document, path, entries):
        edits = _update(old, entry, editor) if old.members.keys() & entry.keys() else None
        yield editor.replace(old, entry) if edits is None else edits


def _update(node: Node, data: Mapping[str, Any], editor: Editor) -> Edits | None:
    put = {key: value for key, value in data.items() if key not in node.members or node.members[key].data() != value}
    gone = [key for key in node.members if key not in data]
    return editor.update(node, put, gone) if put or gone else ()
