"""A text that is no config file, read as the config that it stands for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from mcpconf.syntax.editor import Editor
from mcpconf.syntax.tree import Document

TextKind = Literal["config", "command", "link", "registry", "markdown", "launch", "log"]


@dataclass(frozen=True)
class Reading:
    """`document` is in the dialect of the client's first file, with offsets into the text itself."""

    kind: TextKind
    client: str
    document: Document
    editor: Editor
