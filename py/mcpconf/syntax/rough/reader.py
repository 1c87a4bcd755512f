"""A rough tree of text that no reader vouches for: broken files, and comments.

It keeps every key and value of any of the three formats, and guesses their nesting from brackets and indentation.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from mcpconf.base.hints import Hint, hint_inside, hint_of
from mcpconf.base.keys import ARGS_KEYS, COMMAND_KEYS
from mcpconf.base.limits import MAX_DEPTH
from mcpconf.base.patterns import regex
from mcpconf.syntax.rough.scalars import bare_value, quoted_value
from mcpconf.syntax.tree import Node, Span

_NAME = r"""(?:[\w$@][\w$@/-]{0,200}+|"[^"\r\n]{0,300}+"|'[^'\r\n]{0,300}+')"""
_PATH = rf"{_NAME}(?:\.{_NAME}){{0,20}}+"
_NAMES = regex(_NAME)
_SIGN = regex(
    r"""(?:[^\S\n]|[,;:=\ufeff\u200b]|\*/|["'](?=[,:\]}](?:\s|\Z)|\r?\n))*+(?:
        (?P<newline>\n) | (?P<comment>//|/\*|\#) | (?P<dash>-(?=\s))
      | (?P<opener>\[|\{(?!env:\w++\}|file:|\{\ ?[\w.]++\ ?\}\})) | (?P<closer>[\]}])
      | &(?P<anchor>[\w-]++)(?=\s) | \*(?P<alias>[\w-]{1,32}+)(?=[\s,\]}]|\Z)
      | (?P<noise>(?:!![\w]++|\*|\.\.\.|---)(?=[\s,]|\Z)|```\w*+)
    )?""",
    re.VERBOSE,
)
_COMMENT = regex(r"/\*(?:[^*]++|\*(?!/))*+|[^\r\n]*+")
_HEADER = regex(
    rf"""(?:\[\[?\ ?(?=[A-Za-z_]|{_NAME}\.)|(?=\w++\.[^\r\n]{{1,300}}\]\s))(?P<path>{_PATH})\ ?\]{{0,2}}
    (?=[ \t]*+(?:[\r\n\#]|\Z))""",
    re.VERBOSE,
)
_KEY = regex(
    rf"""(?P<path>{_PATH})["'”]?(?:
        [^\S\r\n]{{0,40}}+(?:(?P<colon>:(?=[\s"'“{{\[]|\Z)|(?<=["']):)|(?<=[\s"'])=|=(?=[\s"'{{\[]))
      | (?P<missing>[ \t]{{1,40}}+(?=["'{{\[\d])|(?:(?<=env)|(?<=envs)|(?<=eaders)|(?<=args))(?=\r?\n))
    )""",
    re.VERBOSE,
)
_COLON = regex(r"[ \t]*+:")
# No variable or header is called so: they show that a closing brace is missing.
_SERVER_KEYS = (*COMMAND_KEYS, *ARGS_KEYS)


class _Scope(NamedTuple):
    items: list[Node]
    hint: Hint
    is_list: bool = False
    has_bracket: bool = False
    # A line that starts no further in than this is outside the scope.
    indent: int = -1


class RoughTrees(NamedTuple):
    """Each container has all its children in `items`, whether or not they have a key."""

    code: Node
    with_comments: Node


def rough_trees(text: str, spans: Iterable[Span]) -> RoughTrees:
    code, commented = _Reader(text, is_comment=False), _Reader(text, is_comment=True)
    for start, end in spans:
        code.read(start, end)
    for start, end in code.comments:
        commented.read(start, end)
    trees = RoughTrees(Node("array", 0, len(text)), Node("array", 0, len(text)))
    trees.code.items = code.finish()
    trees.with_comments.items = [*trees.code.items, *commented.finish()]
    return trees


class _Reader:
    def __init__(self, text: str, *, is_comment: bool) -> None:
        self._parts: list[Node] = []
        self.comments: list[Span] = []
        self._text = text
        self._is_comment = is_comment
        self._end = 0
        self._scopes: list[_Scope] = []
        self._anchored: dict[str, Node] = {}
        self._anchor = ""
        # The key that waits for its value, and the column of the last key or dash.
        self._key: Node | None = None
        self._column = 0
        self._begin_line(0)

    def _begin_line(self, start: int) -> None:
        self._line_start = start
        self._brackets_on_line = 0
        self._previous: Literal["nothing", "dash", "key", "other"] = "nothing"

    def read(self, position: int, end: int) -> None:
        """A stretch goes on from the last one if only spaces lie between them."""
        between = self._text[self._end : position]
        if not self._scopes or between.strip():
            self._begin_part()
        self._end = end
        self._begin_line(position - len(between.rpartition("\n")[2]))
        while (sign := _SIGN.match(self._text, position, end)) and (sign.lastgroup or sign.end() < end):
            position = self._sign(sign, sign.lastgroup) if sign.lastgroup else self._words(sign.end())

    def finish(self) -> list[Node]:
        self._drop_key()
        return self._parts

    def _drop_key(self) -> None:
        """A key that gets no value is still kept."""
        if self._key:
            self._add(Node("null", self._key.end, self._key.end))

    def _begin_part(self) -> None:
        self._drop_key()
        items: list[Node] = []
        self._parts.append(Node("object", 0, 0))
        self._parts[-1].items, self._scopes = items, [_Scope(items, Hint.PLAIN)]

    def _sign(self, sign: re.Match[str], kind: str) -> int:
        start = sign.start(kind)
        if kind == "newline":
            self._begin_line(sign.end())
        elif kind == "comment" and not self._is_comment:
            comment = _COMMENT.match(self._text, start, self._end)
            assert comment
            self.comments.append(comment.span())
            return comment.end()
        elif kind == "dash":
            self._indent(start, is_dash=True)
            self._previous = "dash"
        elif kind == "opener":
            return self._header(start) or self._open_bracket(start)
        elif kind == "closer":
            self._close_bracket(sign[kind])
        elif kind == "anchor":
            self._anchor = sign[kind]
        elif kind == "alias":
            source = self._anchored.get(sign[kind]) or Node("null", start, start)
            self._add(Node(source.kind, source.start, source.end, source.value))
        return sign.end()

    def _words(self, start: int) -> int:
        if end := self._header(start):
            return end
        key = _KEY.match(self._text, start, self._end)
        if key and self._is_key(key):
            self._set_key(self._names(key), start)
            return key.end()
        node = quoted_value(self._text, start, self._end)
        if node and (colon := _COLON.match(self._text, node.end, self._end)) and not self._expects_secret():
            self._set_key([node], start)
            return colon.end()
        if self._previous == "nothing" and self._key is None:
            self._indent(start)
        if node is None:
            may_go_on = not self._brackets_on_line and (self._key is not None or self._previous == "dash")
            indent = self._column if may_go_on else None
            node = bare_value(self._text, start, self._end, in_brackets=self._brackets_on_line > 0, indent=indent)
        if self._anchor:
            self._anchored[self._anchor] = node
        self._add(node)
        return node.end

    def _is_key(self, key: re.Match[str]) -> bool:
        if self._previous == "key":  # Either an opening brace is missing, or this is a value such as `a: b`.
            assert self._key
            return key["missing"] is None and hint_of(self._key.value) is Hint.SETTINGS
        if key["missing"] is not None:
            scope = self._scopes[-1]
            return not (self._is_comment or (scope.is_list and scope.has_bracket) or self._previous == "dash")
        return key["colon"] is not None or self._previous != "dash"

    def _expects_secret(self) -> bool:
        return self._previous == "key" and self._key is not None and hint_of(self._key.value) is Hint.SECRET

    def _names(self, match: re.Match[str]) -> list[Node]:
        names = _NAMES.finditer(self._text, *match.span("path"))
        return [Node("string", *name.span(), name[0].strip("\"'")) for name in names]

    def _header(self, start: int) -> int | None:
        header = self._previous == "nothing" and self._key is None and _HEADER.match(self._text, start, self._end)
        if not header:
            return None
        self._begin_part()
        for name in self._names(header):
            self._key = name
            self._open()
        return header.end()

    def _set_key(self, path: list[Node], start: int) -> None:
        if self._previous == "nothing":
            self._indent(start)
        elif self._previous == "dash":
            self._open(indent=self._column)
            self._column = start - self._line_start
        elif self._key:
            self._open(has_bracket=True)
        if path[0].value in _SERVER_KEYS:
            self._leave_settings()
        if len(path) > 1:
            # The last name is in a table of its own, which the next line leaves.
            for name in path[:-1]:
                self._key = name
                self._open(indent=len(self._text))
        self._key, self._previous = path[-1], "key"

    def _indent(self, start: int, *, is_dash: bool = False) -> None:
        """Follow the indentation of the first thing on a line."""
        if self._previous != "nothing":
            return
        column = len(self._text[self._line_start : start].expandtabs())
        if self._key:  # Whatever follows a key without a value is inside it, however badly indented.
            self._open(is_list=is_dash, indent=min(self._column, column - (not is_dash)))
        else:
            while (scope := self._scopes[-1]).indent >= column + (2 if is_dash and scope.is_list else 0):
                self._scopes.pop()
        self._column = column

    def _leave_settings(self) -> None:
        while self._scopes[-1].hint is Hint.SETTINGS:
            self._scopes.pop()

    def _open_bracket(self, start: int) -> int:
        scope = self._scopes[-1]
        if self._key and scope.has_bracket and self._key.value.islower() and self._previous == "key":
            self._leave_settings()
        self._brackets_on_line += 1
        self._open(is_list=self._text[start] == "[", has_bracket=True)
        return start + 1

    def _close_bracket(self, bracket: str) -> None:
        self._drop_key()
        while self._scopes[-1].indent >= 0:
            self._scopes.pop()
        if self._scopes[-1].has_bracket and (bracket == "}" or self._scopes[-1].is_list):
            self._scopes.pop()
        self._brackets_on_line = max(self._brackets_on_line - 1, 0)

    def _open(self, *, is_list: bool = False, has_bracket: bool = False, indent: int = -1) -> None:
        outer = self._scopes[-1].hint
        scope = _Scope([], hint_inside(self._key.value, outer) if self._key else outer, is_list, has_bracket, indent)
        if self._key or len(self._scopes) <= MAX_DEPTH:
            node = Node("array" if is_list else "object", 0, 0)
            node.items = scope.items
            self._add(node)
        else:  # It would stay empty: see `_add`.
            self._anchor, self._previous = "", "other"
        self._scopes.append(scope)

    def _add(self, node: Node) -> None:
        node.key, self._key, self._anchor, self._previous = self._key, None, "", "other"
        # Freeing a very deep tree would overflow a browser's stack.
        self._scopes[min(len(self._scopes) - 1, MAX_DEPTH)].items.append(node)
