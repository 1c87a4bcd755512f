"""A snippet of install docs, and the way from its text back to the file."""

from __future__ import annotations

import html
from collections.abc import Sequence
from typing import Literal, NamedTuple

from mcpconf.base.positions import LINE_END
from mcpconf.inputs.traced import Traced
from mcpconf.syntax.tree import Edit, Edits, Span


class Surroundings(NamedTuple):
    """How text is written where a snippet stands."""

    # What ends one line of it and starts the next, with the margin of a list or a quote. None if it must stay on one.
    line_break: str | None = None
    is_html: bool = False
    # Whether backticks enclose it, and whether it is in a table.
    is_inline: bool = False
    is_cell: bool = False

    def spelt(self, text: str) -> str | None:
        if (self.line_break is None and LINE_END.search(text)) or "```" in text or (self.is_inline and "`" in text):
            return None
        text = html.escape(text, quote=False) if self.is_html else text
        text = text.replace("|", "&#124;" if self.is_html else "\\|") if self.is_cell else text
        return LINE_END.sub(lambda _end: self.line_break or "", text)


class Snippet(NamedTuple):
    kind: Literal["config", "command", "link"]
    trace: Traced
    # The file's line on which it starts.
    line: int
    # The app that it is for, where that is named and known.
    client: str | None
    # It is for an app that mcpconf does not know, so nothing is known of its dialect.
    is_for_other_app: bool
    os: str | None
    # The file that the docs say it goes in, where that is one that `client` reads.
    filename: str | None
    frame: Surroundings
    # The docs show it as an example of what not to do.
    is_counterexample: bool = False
    # `client` is a guess from the block's own keys.
    is_guessed: bool = False
    # Its title has a name that may be an unknown app's.
    may_be_for_other_app: bool = False

    @property
    def text(self) -> str:
        """Its text, without the margins of lists and quotes, and with `\\n` at the end of each line."""
        return self.trace.text

    @property
    def span(self) -> Span:
        return self.trace.span

    def in_file(self, start: int, end: int) -> Span:
        """Where this stretch of `text` stands in the file."""
        trace = self.trace
        first, last = (trace.starts[at] if at < len(trace) else trace.span[1] for at in (start, end))
        return first, trace.ends[end - 1] if start < end <= len(trace) and trace.text[end - 1] != "\n" else last

    def edits_in_file(self, edits: Sequence[Edit]) -> Edits | None:
        """Moves edits to the file's offsets. None if one of them cannot be written where the snippet stands."""
        moved = []
        for start, end, replacement in edits:
            if (spelt := self.frame.spelt(replacement)) is None:
                return None
            moved.append(Edit(*self.in_file(start, end), spelt))
        return tuple(moved)
