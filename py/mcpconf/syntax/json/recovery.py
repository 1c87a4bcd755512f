"""Reading JSON that has slips of any kind, token by token."""

from __future__ import annotations

from collections.abc import Mapping

from mcpconf.base.patterns import regex
from mcpconf.syntax.format_detection import likely_syntax
from mcpconf.syntax.json import faults
from mcpconf.syntax.json.merge import Merger
from mcpconf.syntax.json.nesting import follows_indentation
from mcpconf.syntax.json.parser import TokenParser
from mcpconf.syntax.json.tokens import END, Lexer
from mcpconf.syntax.slips import BRACKET_RULES, SlipLog
from mcpconf.syntax.tree import Document, Edit, Node

# Words before the first brace, such as a file name or "const config =", but not a key.
_PREAMBLE = regex(r"\s*+(?![\w$@.-]++[\"'”]?\s*+:|//|/\*)(\w[^{\[\"]*+)(?=\{)")
_BRACKET_SLIPS = BRACKET_RULES | {"missing-name"}


def recover(text: str, log: SlipLog, finished: Mapping[int, Node]) -> Document:
    """Read JSON with slips of any kind. `finished` has, by offset, values that the quick pass has read already."""
    start = 0
    if likely_syntax(text) in ("json", None) and (preamble := _PREAMBLE.match(text)):
        start = preamble.end()
        end = preamble.start(1) + len(preamble[1].rstrip())
        log.add(faults.STRAY_TEXT, preamble.start(1), end, Edit(*preamble.span(1), ""))
    known = len(log.entries)
    lexer = Lexer(text, log, finished)
    tokens = lexer.run(start)
    looks_like = likely_syntax(text[start:])
    lone_value = len(tokens) == 2 and tokens[0].kind == "scalar"
    if looks_like != "json" and tokens[0].kind != END and not lone_value:
        del log.entries[known:]
        log.add(faults.NOT_JSON, tokens[0].start, tokens[0].end)
        return Document(text, "json", None)
    parser = TokenParser(text, tokens, log)
    root = parser.documents()
    # Two slips in brackets can be explained in several ways, and the commas then depend on which.
    guesses = sum(entry.kind.rule.id in _BRACKET_SLIPS for entry in log.entries)
    # Two can also pass for one, if they cancel in the count of brackets.
    may_hide_another = parser.has_rival_closer or bool(parser.duplicates)
    is_guesswork = root and guesses + may_hide_another > 1 and not follows_indentation(text, root)
    for entry in log.entries[known:]:
        if is_guesswork or entry.start == parser.cut_at:
            entry.doubt()
    document = Document(text, "json", root, duplicates=lexer.duplicates + parser.duplicates)
    if parser.pastes:
        Merger(document, log).merge_all(parser.pastes)
    return document
