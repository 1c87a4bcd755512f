"""Puts entries into the user's file. Unless one replaces another, only text is inserted."""

from __future__ import annotations

from collections.abc import Callable, Container
from functools import partial
from typing import Any

from mcpconf import syntax
from mcpconf.edits.convert.batch import Batch
from mcpconf.model.config import Config
from mcpconf.syntax.editor import Editor
from mcpconf.syntax.tree import Document, Edits, KeyPath, apply_edits

Change = Callable[[Document, Editor], "Edits | None"]


def servers_path(config: Config) -> KeyPath:
    """Where the file keeps its servers or, with none yet, where it would."""
    places = [place for place in config.places.read if place.path in config.file.roots or not place.path]
    return max((place.path for place in places), key=len, default=config.file.roots[0])


def with_entries(config: Config, batch: Batch, replaced: Container[str]) -> str | None:
    """None where the file is written in a way that takes no insertion."""
    file, text, path = config.file, config.source.text, servers_path(config)
    if not text.strip():
        return text + syntax.dump(batch.whole_file(), file.syntax)
    root, beside = config.document.root, file.roots[0][:-1]
    parent = root.at(beside) if root else None
    declared = file.dialect.variables.declared(parent) if parent else {}
    changes: list[Change] = [
        partial(_add, (known.key,), known.usual) for known in file.layout.root_fields if known.usual and root is None
    ]
    for name, entry in batch.entries.items():
        if name in replaced:
            changes.append(partial(_replace, path, name, entry))
        else:
            changes.append(
                partial(_append, path, entry) if file.layout.servers_listed else partial(_add, (*path, name), entry)
            )
    changes += (
        partial(_append, (*beside, needed.key), needed.item)
        for needed in batch.definitions()
        if needed.name not in declared
    )
    for change in changes:
        document = syntax.read(text, config.document.syntax)
        if (edits := change(document, syntax.editor(document))) is None:
            return None
        text = apply_edits(text, edits)
    return text


def _add(path: KeyPath, value: Any, document: Document, editor: Editor) -> Edits | None:
    return editor.add(path, value)


def _append(path: KeyPath, item: Any, document: Document, editor: Editor) -> Edits | None:
    return editor.append(path, item)


def _replace(path: KeyPath, name: str, entry: Any, document: Document, editor: Editor) -> Edits | None:
    container = document.root and document.root.at(path)
    assert container is not None
    listed = (item for item in container.items if (own := item.members.get("name")) and own.value == name)
    old = container.members.get(name) or next(listed, None)
    return editor.replace(old, entry) if old else None
