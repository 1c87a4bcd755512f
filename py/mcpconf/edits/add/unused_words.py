"""Accounts for every word of a snippet: one that no server took is a loss, whatever made the reader pass it over."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from mcpconf.base.messages import Message, _, n_
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK
from mcpconf.base.printable import shortened
from mcpconf.edits.convert.notation import harmless
from mcpconf.inputs.model import Reading
from mcpconf.inputs.shell import PROMPT
from mcpconf.inputs.trees import DerivedDocument, leaves
from mcpconf.model.config import Config
from mcpconf.model.reference_notation import variables_of
from mcpconf.model.servers import Server
from mcpconf.shell.reader import KNOWN_PROGRAMS
from mcpconf.syntax.toml.outline import TomlDocument
from mcpconf.syntax.tree import Node, Span

_WORD = regex(r"[^\W_]++")
# What only presents a snippet: a fence, a terminal's prompt, and a button's picture and markup.
_FRAME = regex(
    rf"""^[ \t>]*+(?:```|~~~)[\w+\ -]{{0,30}}+\r?$ | ^\ufeff?{PROMPT}
    | \[!\[[^\]\r\n]{{0,200}}+\]\([^)\s]{{0,2000}}+\)\] | \[[^\[\]\r\n]{{0,200}}+\](?=\()
    | <img\ [^<>]{{0,2000}}+> | <a\ href= | </a>""",
    re.VERBOSE | re.MULTILINE,
)
_LEADING_WORD = regex(r"(?:--)?[a-z][a-z-]{1,30}+(?![^\s=])")
_SHELL_WORDS = ("cd", "export", "set", "source", "git", "pip")
_MOST_LINES = 10


def unused_words(given: Config, read: Config, servers: Sequence[Server], *, is_chosen: bool) -> Iterator[Message]:
    """Tell, line by line, what is in `given` and not in `servers`. `read` is the same text, tidied if it had to be.

    With `is_chosen`, the user has picked one of the text's lines or links, and so declined the others.
    """
    if read.kind == "registry":
        # The rest of such a file describes the server, or says by its schema that it is optional.
        return
    text, reading = given.source.text, read.source.reading
    used = bytearray(len(read.source.text))
    for start, end in _in_form(reading, is_chosen) if reading else _in_config(read, servers):
        used[start:end] = b"\1" * (end - start)
    for start, end in reading.left_out if reading else ():
        used[start:end] = bytes(end - start)
    framed = {index for frame in _FRAME.finditer(text) for index in range(*frame.span())}
    words = (word for word in _WORD.finditer(text) if word.start() not in framed)
    if text == read.source.text:
        unused = (word.span() for word in words if not all(used[word.start() : word.end()]))
    else:
        known = {word[0] for word in _WORD.finditer(read.source.text) if used[word.start()]}
        unused = (word.span() for word in words if word[0] not in known)
    lines = [(line, [*spans]) for line, spans in groupby(unused, lambda span: given.source.lines.position(span[0])[0])]
    for line, spans in lines[:_MOST_LINES]:
        yield _told(given, line, spans[0][0], spans[-1][1])
    if more := len(lines[_MOST_LINES:]):
        yield n_("Words on {count} more line were left out.", "Words on {count} more lines were left out.", more)


def _told(given: Config, line: int, start: int, end: int) -> Message:
    text = given.source.text
    while start and text[start - 1] in "-.$/\\\"'":
        start -= 1
    while end < len(text) and text[end] in "\"']":
        end += 1
    words = given.masks.excerpt(start, end)[0]
    # The masks hide all that stands outside a server, though an option or a program is as harmless there.
    first = None if _WORD.search(words.replace(MASK, "")) else _LEADING_WORD.match(text, start, end)
    if first and (first[0].startswith("-") or first[0] in (*KNOWN_PROGRAMS, *_SHELL_WORDS)):
        words = harmless(first[0]) + (" …" if first.end() < end else "")
    if not _WORD.search(words.replace(MASK, "")):
        return _("Words on line {line} of the snippet were left out, as the entry has no place for them.", line=line)
    return _("Left out of line {line}, as the entry has no place for it: {words}", line=line, words=shortened(words))


def _in_form(reading: Reading, is_chosen: bool) -> Iterator[Span]:
    document = reading.document
    assert isinstance(document, DerivedDocument)
    assert document.root is not None
    yield from (place for leaf in leaves(document.root) for place in leaf.trace.places())
    yield from (*document.plain, *document.opaque, *reading.idle)
    if is_chosen:
        yield from (choice.span for choice in reading.choices if not choice.is_taken)


def _in_config(config: Config, servers: Sequence[Server]) -> Iterator[Span]:
    root = config.document.root
    assert root is not None
    declared = (config.beside_root or root).members.get("inputs")
    wanted = {found for server in servers for found in variables_of(server)}
    prompts = [item for item in declared.items if _id(item) in wanted] if declared else []
    headings = {known.key for known in config.file.layout.root_fields if known.required} | {"$schema", "schema"}
    prompts += [declared] if declared and not declared.items else []
    taken = [*(server.node for server in servers), *prompts, *filter(None, map(root.members.get, headings))]
    yield from _spans(config, taken)


def _id(prompt: Node) -> object:
    return prompt.members["id"].value if "id" in prompt.members else None


def _spans(config: Config, taken: Iterable[Node]) -> Iterator[Span]:
    """Find where these values are written, with their keys and the keys that lead to them."""
    keys: set[Node] = set()
    for top in taken:
        for node in top.walk():
            keys.add(node)
            if node.kind not in ("object", "array"):
                yield node.start, node.end
        while (parent := config.parent_of(top)) not in keys:
            keys.add(top := parent)
    outline = config.document.outline.mentions if isinstance(config.document, TomlDocument) else {}
    for node in keys:
        # TOML names a table again in the header of each table inside it.
        written = [mention.key for mention in outline.get(node, ())] or filter(None, [node.key])
        yield from ((key.start, key.end) for key in written)
