"""Small changes to a document, whatever its syntax, that leave all other text as it was."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from mcpconf.syntax.tree import Edits, KeyPath, Node


class Editor(Protocol):
    """Each method takes plain data and returns edits, or None where the change cannot be made faithfully.

    A comment inside what is replaced or removed is kept, on a line of its own just above.

    `update`, `remove` and `splice` also return an empty edit at the container's start. Two repairs of one container
    then collide and are applied in separate passes, instead of both moving the same comma.
    """

    def replace(self, node: Node, value: Any) -> Edits | None:
        """Write another value in the place of this one."""

    def rename(self, member: Node, name: str) -> Edits | None:
        """Change a member's key."""

    def update(self, parent: Node, put: Mapping[str, Any], remove: Sequence[str] = ()) -> Edits | None:
        """Replace or add the members in `put`, and take out those in `remove`."""

    def remove(self, parent: Node, member: Node) -> Edits | None:
        """Take out this one member, and leave any other of the same key."""

    def delete(self, parent: Node, *entries: Node) -> Edits | None:
        """Take out members or items, each with its own comments: in it, at the end of its line and just above.

        It undoes `add` and `append`. An emptied `parent` stays as `{}` or `[]`; but in TOML, one that only its
        entries' headers or dotted keys named is gone.
        """

    def splice(self, array: Node, start: int, stop: int, values: Sequence[Any]) -> Edits | None:
        """Do `array[start:stop] = values`."""

    def move(self, source: KeyPath, target: KeyPath) -> Edits | None:
        """Put the value at `source` under `target`, which is vacant. The empty path is the whole document."""

    def add(self, path: KeyPath, value: Any) -> Edits | None:
        """Put `value` under a vacant path, creating the parents that it lacks. Every edit is an insertion.

        The document may be blank, or hold only comments. To add two things, read the text again in between.
        """

    def append(self, path: KeyPath, item: Any) -> Edits | None:
        """Like `add`, at the end of the list at `path`, which is created if it is missing."""
