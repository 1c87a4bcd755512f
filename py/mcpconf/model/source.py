"""A text and its readings."""

from __future__ import annotations

import ntpath
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from mcpconf import syntax
from mcpconf.base.limits import MAX_BYTES
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.positions import Lines
from mcpconf.inputs import read_input
from mcpconf.inputs.markdown import find_snippets, looks_like_markdown
from mcpconf.inputs.model import Reading
from mcpconf.masking import Masks
from mcpconf.syntax.slips import LimitError
from mcpconf.syntax.tree import Diagnostic, Document, Syntax, stretch

if TYPE_CHECKING:
    from mcpconf.inputs.markdown.snippet import Snippet

TOO_LARGE = _("The text is over the limit of {size} MB, so it was not read.", size=MAX_BYTES // 1_000_000)
_SYNTAX_BY_SUFFIX: dict[str, Syntax] = {".toml": "toml", ".yaml": "yaml", ".yml": "yaml"}

# YAML may use JSON's brackets. These keys belong to no JSON file.
_YAML_ROOT = regex(r"\ufeff?\s*+(?:mcp_servers|extensions):")


def is_too_large(text: str) -> bool:
    return len(text) > MAX_BYTES or len(text.encode("utf-8", "surrogatepass")) > MAX_BYTES


def is_also(found: Syntax, wanted: Syntax) -> bool:
    return found == wanted or (found, wanted) == ("json", "yaml")


class Source:
    """A text and its readings, which several clients can share."""

    def __init__(
        self,
        text: str,
        filename: str | None = None,
        *,
        choice: int | None = None,
        as_meant: bool = False,
        os: str | None = None,
        on_screen: bool = False,
    ) -> None:
        """Holds the text. `choice`, `as_meant` and `os` are those of `read_input`, and `on_screen` that of `Masks`."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        self.text = text
        self.filename = None if filename is None else str(filename)
        self.on_screen = on_screen
        self.too_large = is_too_large(text)
        self.looks_like = None if self.too_large else syntax.sniff(text)
        self._choice, self._as_meant, self._os = choice, as_meant, os
        self._documents: dict[Syntax, Document] = {}
        self._masks: dict[Syntax, Masks] = {}

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    @cached_property
    def is_markdown(self) -> bool:
        return not self.too_large and looks_like_markdown(self.text, self.filename)

    @cached_property
    def snippets(self) -> Sequence[Snippet] | Diagnostic:
        """The snippets of install docs, or the limit that they go past."""
        try:
            return find_snippets(self.text) if self.is_markdown else ()
        except LimitError as error:
            return error.slip

    @cached_property
    def reading(self) -> Reading | None:
        """What the text is, if it is no config."""
        if self.too_large or self.is_markdown:
            return None
        return read_input(self.text, self.filename, choice=self._choice, as_meant=self._as_meant, os=self._os)

    def document(self, expected: Syntax | None = None) -> Document:
        """Read in the expected syntax, unless the text is plainly in another."""
        if self.reading:
            return self.reading.document
        if self.is_markdown:
            return Document(self.text, "json", None)
        if expected is None:
            suffix = ntpath.splitext(self.filename or "")[1].lower()
            named = _SYNTAX_BY_SUFFIX.get(suffix, "json")
            is_flow_yaml = self.looks_like == "json" and (named == "yaml" or _YAML_ROOT.match(self.text))
            expected = "yaml" if is_flow_yaml else self.looks_like or named
        if self.looks_like and self.looks_like != expected:
            other = self._read(self.looks_like)
            # A slip in JSON may be none in YAML.
            if other.root and other.root.members and not (other.slips and is_also(other.syntax, expected)):
                return other
        return self._read(expected)

    def masks(self, document: Document) -> Masks:
        if document.syntax not in self._masks:
            self._masks[document.syntax] = Masks(document, on_screen=self.on_screen)
        return self._masks[document.syntax]

    def _read(self, kind: Syntax) -> Document:
        if self.too_large:
            advice = _("Check only the part of the file that lists the servers.")
            return Document("", kind, None, [Diagnostic("limit-exceeded", stretch(0, 0), TOO_LARGE, advice)])
        if kind not in self._documents:
            self._documents[kind] = syntax.read(self.text, kind)
        return self._documents[kind]
