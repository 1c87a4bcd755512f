"""Where a new table with a header of its own goes, and how the file's own tables are written."""

from __future__ import annotations

from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.base_editor import starts_with
from mcpconf.syntax.toml.outline import Outline, Section
from mcpconf.syntax.tree import KeyPath

# Comments that follow a table with no gap belong to it, unless a header follows them in the same way.
_CLOSING_COMMENTS = regex(r"(?>(?:[ \t]*+#[^\n]*+(?:\n|\Z))*)(?![ \t]*+\[)|")
_COMMENTED_HEADER = regex(r"(?m)^[ \t#]*+\[")


def sections_under(outline: Outline, path: KeyPath) -> list[Section]:
    return [section for section in outline.sections if starts_with(tuple(key.value for key in section.keys), path)]


def own_end(text: str, section: Section) -> int:
    """Where a table's last line ends, with the comments that close it but not a table that was commented out."""
    end = place_after(text, section)
    other = _COMMENTED_HEADER.search(text, spacing.next_line(text, section.end), end)
    return spacing.next_line(text, section.end) if other else end


def place_after(text: str, section: Section) -> int:
    """Where a table that follows this one would start."""
    return _CLOSING_COMMENTS.match(text, spacing.next_line(text, section.end)).end()  # type: ignore[union-attr]
