"""Applies the detectors to text that no tree can be trusted for: broken files, and comments.

It reads any of the three formats line by line, and knows only names, values and what they seem to be inside.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mcpconf.secrets.detect import field_hits, item_hits, key_hits, text_hits
from mcpconf.secrets.hits import Hit
from mcpconf.secrets.names import Role, role_inside

_LINE = re.compile(r"[^\r\n]+")
_QUOTED = r""""(?P<double>(?:[^"\\]++|\\"(?![\s,\]}]*+$|,\s*+")|\\\\|\\)*+)"?
    | '(?P<single>(?:[^']++|'(?=\w))*+)'? | [“”‘’](?P<curly>[^“”‘’"]*+)[“”‘’"]?"""
_TOKEN = re.compile(
    rf"""(?P<skipped>[\s,;:=\ufeff\u200b]++ | -(?=\s) | \.\.\.(?=[\s,]|$) | ```\w*+ | \*/ | "{{3}} | '{{3}})
    | (?P<comment>//++ | /\*++ | \#++)
    | (?P<opener>[{{\[](?!env:|\{{)) | (?P<closer>[}}\]])
    | (?:["'“”‘’](?P<key>[^"“”‘’']{{0,300}}+)["'“”‘’] | (?P<bare_key>[\w$@.][\w.@/-]{{0,200}}+)["'“”’]?)
      [\s\u200b]{{0,40}}+(?::(?!//|\\)|=)
    | {_QUOTED}""",
    re.VERBOSE,
)
_TO_END_OF_LINE = re.compile(r"""(?:(?!["'”]?,\s{0,40}["'“]|\s(?:\#|//)\s).)++""")
_TO_END_OF_ITEM = re.compile(r"""(?:\$?\{[^{}]{0,200}\}|[^,\]}"“”]|[,\]}](?![\s,\]}"']|$))++|.""")
_HEADER = re.compile(r"""\s*+(?:\#\s*+)?\[{1,2}(?:[\w.\ -]++|"[^"]*+"|'[^']*+')++\]{0,2}\s*+(?:\#|$)""")
_HEADER_NAME = re.compile(r"""[\w-]++|"[^"]*+"|'[^']*+'""")
_NEXT_VALUE = re.compile(r"""[ \t]++["'“{\[]""")
_NO_VALUE = re.compile(r"true|false|null|none|~|[|>][-+\d]*+|[&*]\w{1,12}", re.IGNORECASE)
_SETTING_NAME = re.compile(r"[A-Z][A-Z0-9_]++|[Xx]-[\w-]++")


@dataclass(slots=True)
class _Scope:
    name: str
    # The role of the table that holds this one, and its own.
    within: Role = Role.PLAIN
    role: Role = Role.PLAIN
    opener: str = ""
    # For a scope without brackets, the column of its key.
    indent: int = -1
    items: list[str] = field(default_factory=list)


class Scanner:
    """Hits count from the start of `text`. Consecutive calls of `scan` share what they have learnt."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._scopes = [_Scope("")]
        self._name: str | None = None
        self._column = 0
        self._in_comment = False
        self._brackets_on_line = 0

    def scan(self, start: int, end: int) -> Iterator[Hit]:
        for line in _LINE.finditer(self._text, start, end):
            self._in_comment, self._brackets_on_line = False, 0
            position = line.start()
            if header := _HEADER.match(self._text, position, line.end()):
                yield from self._header(header)
                position = line.end() - (line.end() - header.end()) - header[0].endswith("#")
            yield from self._line(line.start(), position, line.end())

    def _header(self, header: re.Match[str]) -> Iterator[Hit]:
        scope = _Scope("")
        for name in _HEADER_NAME.finditer(self._text, *header.span()):
            yield from _shifted(text_hits(name[0]), name.start())
            scope = _Scope(name[0], scope.role, role_inside(name[0].strip("\"'"), scope.role))
        if header[0].strip()[1:2] in "\"'" and self._name:  # A list of one string, on a line of its own.
            return
        self._scopes, self._name = [scope], None

    def _line(self, line_start: int, position: int, end: int) -> Iterator[Hit]:
        is_first = True
        while position < end:
            token = _TOKEN.match(self._text, position, end)
            kind = token.lastgroup if token else None
            if kind == "comment":
                self._in_comment = True
            elif kind != "skipped" and is_first:
                is_first = False
                self._begin_line(position - line_start, kind, self._text[max(position - 2, 0) : position] == "- ")
            if token is None or (kind in ("bare_key", "comment") and self._is_value(token, line_start)):
                position, hits = self._bare(position, end)
                yield from hits
                continue
            position = token.end()
            if kind in ("key", "bare_key"):
                yield from self._key(token[kind], token.start(kind), token.start() - line_start)
            elif kind in ("double", "single", "curly"):
                yield from self._quoted(token, kind, line_start, end)
            elif kind in ("opener", "closer"):
                self._bracket(token[0])

    def _is_value(self, token: re.Match[str], line_start: int) -> bool:
        """Whether what looks like a key or a comment is part of an unquoted value, as in `KEY: a=b`."""
        before = self._text[max(token.start() - 2, line_start) : token.start()]
        if token.lastgroup == "comment":
            return self._name is not None and before[-1:] in (":", "=") and before != ""
        is_glued = self._text[token.end() : token.end() + 1] not in " \t\r\n\"'{["
        return (self._name is not None and before.strip() in (":", "=") and not token[0][:-1].endswith('"')) or (
            is_glued and before == "- "
        )

    def _begin_line(self, column: int, kind: str | None, is_item: bool) -> None:
        if self._name is not None and (kind in ("key", "bare_key") or is_item):
            self._open(self._name, indent=self._column)
        while self._scopes[-1].indent >= column:
            self._scopes.pop()

    def _open(self, name: str, opener: str = "", indent: int = -1) -> None:
        outer = self._scopes[-1].role
        # After a missing brace, the next server must not pass for a variable.
        inherited = Role.PLAIN if outer is Role.SETTINGS and opener == "{" and name.islower() else outer
        self._scopes.append(_Scope(name, outer, role_inside(name, inherited), opener, indent))
        self._name = None

    def _bracket(self, bracket: str) -> None:
        if bracket in "{[":
            self._brackets_on_line += 1
            self._open(self._scopes[-1].name if self._name is None else self._name, bracket)
            return
        self._name = None
        self._brackets_on_line = max(self._brackets_on_line - 1, 0)
        if len(self._scopes) > 1:
            self._scopes.pop()

    def _key(self, name: str, start: int, column: int) -> Iterator[Hit]:
        if self._name is not None:  # A key follows a key where an opening brace is missing.
            self._open(self._name, "{")
        self._name, self._column = name, column
        yield from _shifted(key_hits(name, self._scopes[-1].role), start)

    def _quoted(self, token: re.Match[str], kind: str, line_start: int, line_end: int) -> Iterator[Hit]:
        value, scope = token[kind], self._scopes[-1]
        if self._name is None and scope.opener == "{" and _NEXT_VALUE.match(self._text, token.end(), line_end):
            return self._key(value, token.start(kind), token.start() - line_start)
        if token.end(kind) == token.end():
            value = _without_punctuation(value)
        # What is left between two strings whose quotes do not pair.
        return self._value(value, token.start(kind)) if value.strip(" \t,:=[]{}") else iter(())

    def _bare(self, start: int, line_end: int) -> tuple[int, Iterator[Hit]]:
        pattern = _TO_END_OF_ITEM if self._brackets_on_line else _TO_END_OF_LINE
        match = pattern.match(self._text, start, line_end)
        end = match.end() if match else start + 1
        value = _without_punctuation(self._text[start:end].removesuffix("*/"))
        if _NO_VALUE.fullmatch(value):
            if value[0] in "|>&" and self._name is not None:
                self._open(self._name, indent=self._column)
            self._name = None
            return end, iter(())
        if self._in_comment and self._name is None and self._text[start - 2 : start] != "- ":
            return end, _shifted(text_hits(value, is_shell=True), start)
        return end, self._value(value, start)

    def _value(self, value: str, start: int) -> Iterator[Hit]:
        scope, name = self._scopes[-1], self._name
        self._name = None
        if name is None or (value.startswith("-") and not scope.items and name.endswith("args")):
            hits = item_hits(value, scope.name, scope.role if scope.opener != "[" else scope.within, scope.items)
            scope.items.append(value)
        else:
            table, _dot, key = name.rpartition(".")
            within = role_inside(table.rpartition(".")[2], Role.PLAIN) if table else scope.role
            hits = field_hits(value, key, Role.SETTINGS if _SETTING_NAME.fullmatch(key) else within)
            scope.items.append(value)
        return _shifted(hits, start)


def _without_punctuation(value: str) -> str:
    """Without the quote, comma and closing brackets that follow it, but with the brace that ends a reference."""
    kept = value.rstrip(" \t,;]}\"'”’")
    closers = min(kept.count("{") - kept.count("}"), value.count("}", len(kept)))
    return value[: value.index("}", len(kept)) + closers] if closers > 0 else kept


def _shifted(hits: list[Hit], offset: int) -> Iterator[Hit]:
    return (hit._replace(start=hit.start + offset, end=hit.end + offset) for hit in hits)
