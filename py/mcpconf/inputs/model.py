"""A text that is no config file, read as the config that it stands for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from typing import Literal, NamedTuple

from mcpconf.base.messages import Message
from mcpconf.syntax.editor import Editor
from mcpconf.syntax.tree import Diagnostic, Document, Node, Span

TextKind = Literal["config", "command", "link", "registry", "markdown", "launch", "log"]


class Need(NamedTuple):
    """A value that the user must supply. A placeholder stands for it at `span` in the value of `node`."""

    name: str
    description: str
    is_secret: bool
    choices: tuple[str, ...]
    default: str | None
    node: Node
    span: Span


class Choice(NamedTuple):
    """One line, link, package or address of a text."""

    client: str
    label: Message
    is_usable: bool
    span: Span
    # Whether its server is in the document.
    is_taken: bool


class Reading(NamedTuple):
    """`document` is in the dialect of the client's first file, with offsets into the text itself.

    Where no server can be made out, its root is of the kind "unknown", and a flaw or a slip says why.
    """

    kind: TextKind
    client: str
    document: Document
    editor: Editor
    flaws: Sequence[Diagnostic]
    choices: Sequence[Choice]
    needs: Sequence[Need]
    # The entries to which the text gives no name.
    nameless: Set[Node]
    # The stretches of values that a shell fills in before the client sees them: `~`, `$(pwd)`, and variables, of
    # which those with a usual name are in the client's own notation.
    expanded: Mapping[Node, Sequence[Span]]
    # Where the text says something that the document's entries do not hold.
    left_out: Sequence[Span]
    # Where it says something that no entry needs, such as a link's own id for the server.
    idle: Sequence[Span]
    # The nodes that only the rules on trust should judge: a flaw covers them, or they are not yet what a client sees.
    settled: Set[Node]
