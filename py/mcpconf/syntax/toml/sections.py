"""Where a new table with a header of its own goes, and how the file's own tables are written."""

from __future__ import annotations

from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.base_editor import starts_with
from mcpconf.syntax.toml.outline import Outline, Section
from mcpconf.syntax.tree import KeyPath

# Comments that follow a table with no gap belong to it, unless a header follows them in the same way.
_CLOSING_COMMENTS = regex(r"(?>(?:[ \t]*+#[^\n]*+(?:\n|\Z))*)(?![ \t]*+\[)|")


def sections_under(outline: Outline, path: KeyPath) -> list[Section]:
    return [section for section in outline.sections if starts_with(tuple(key.value for key in section.keys), path)]


def place_after(text: str, section: Section) -> int:
    return _CLOSING_COMMENTS.match(text, spacing.next_line(text, section.end)).end()  # type: ignore[union-attr]
