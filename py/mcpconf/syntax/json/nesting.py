"""Where a missing or extra bracket belongs.

Brackets are only doubted while their counts do not add up. The evidence is then the names that MCP configs use,
and failing that the indentation.
"""

from __future__ import annotations

from collections import Counter

from mcpconf.base.addresses import transport_meant
from mcpconf.base.keys import ARGS_KEYS, COMMAND_KEYS, ROOT_KEYS, SETTINGS_KEYS, URL_KEYS
from mcpconf.syntax import spacing
from mcpconf.syntax.json.tokens import CLOSER_OF, END, OPENER_OF, SCALAR, WORD, Token
from mcpconf.syntax.slips import OpenSlip
from mcpconf.syntax.tree import Node

SERVER_LISTS = frozenset(ROOT_KEYS)
LAUNCH_FIELDS = frozenset({*COMMAND_KEYS, *ARGS_KEYS, *URL_KEYS})
_STRING_MAPS = frozenset(SETTINGS_KEYS)
_FIELDS = (
    LAUNCH_FIELDS
    | _STRING_MAPS
    | {"type", "cwd", "tools", "disabled", "enabled", "timeout", "autoApprove", "alwaysAllow"}
)
_NOT_SERVER_NAMES = SERVER_LISTS | _STRING_MAPS | {"command", "transport", "oauth", "auth", "settings"}
_ROOT_SETTINGS = frozenset({"$schema", "inputs", "preferences", "globalShortcut"})
_LOOKAHEAD = 12


def follows_indentation(text: str, root: Node) -> bool:
    """Whether what begins a line in each container lines up, as it would if the nesting were guessed right."""
    for node in root.walk():
        children = node.items or node.members.values()
        indents = {spacing.indent_before(text, child.label.start) for child in children}
        has_closer = node is not root and node.end > max((child.end for child in children), default=node.end)
        closer = spacing.indent_before(text, node.end - 1) if has_closer else None
        if len(indents - {None}) > 1 or (closer is not None and closer != spacing.line_indent(text, node.label.start)):
            return False
    return True


class Frame:
    """An object or array that is being read."""

    __slots__ = ("holds_servers", "indent", "inner_indent", "name", "node", "opener", "opening", "pasted")

    def __init__(self, node: Node, indent: int, name: str | None) -> None:
        self.node = node
        self.opener = "{" if node.kind == "object" else "["
        self.name = name
        self.indent = indent
        self.inner_indent: int | None = None
        self.holds_servers = name in SERVER_LISTS
        self.pasted = False
        # The slip at its opening bracket, which also accounts for its closing one.
        self.opening: OpenSlip | None = None

    @property
    def indented(self) -> bool:
        return self.inner_indent is None or self.inner_indent > self.indent


class Nesting:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens + tokens[-1:] * _LOOKAHEAD
        self.frames: list[Frame] = []
        counts = Counter(token.kind for token in tokens)
        # Positive where closers are lacking, negative where there are too many.
        self.unclosed = {opener: counts[opener] - counts[closer] for opener, closer in CLOSER_OF.items()}

    def is_key(self, index: int) -> bool:
        return self.tokens[index].kind in (SCALAR, WORD) and self.tokens[index + 1].kind == ":"

    def name(self, index: int) -> str:
        token = self.tokens[index]
        if token.kind == SCALAR and token.node.kind == "string":
            return str(token.node.value)
        return self.text[token.start : token.end]

    def opens_server(self, index: int) -> bool:
        if self.tokens[index + 2].kind != "{" or not self.is_key(index + 3) or self.name(index) in _NOT_SERVER_NAMES:
            return False
        field = self.name(index + 3)
        return field in LAUNCH_FIELDS or (field == "type" and transport_meant(self.name(index + 5)) is not None)

    def home(self, index: int) -> int | None:
        """The depth of the open object that this key seems to belong to."""
        depth = self._home_by_name(index)
        return self._home_by_indent(self.tokens[index]) if depth is None else depth

    def _home_by_name(self, index: int) -> int | None:
        frames = self.frames
        servers = next((depth for depth in reversed(range(len(frames))) if frames[depth].holds_servers), None)
        if servers is None or frames[servers].opener != "{":
            return None
        if self.opens_server(index):
            return servers
        name, below = self.name(index), frames[servers + 1 :]
        if name in _ROOT_SETTINGS and servers == 1 and not below:
            return 0
        if name in _FIELDS and below and name not in below[0].node.members:
            in_list_or_map = all(frame.opener == "[" or frame.name in _STRING_MAPS for frame in below[1:])
            empty_map = len(below) > 1 and below[-1].opener == "{" and not below[-1].node.members
            if in_list_or_map and not empty_map and self._home_by_indent(self.tokens[index]) != servers + 2:
                return servers + 1
        return None

    def _home_by_indent(self, key: Token) -> int | None:
        if key.leads:
            for depth in reversed(range(len(self.frames))):
                frame = self.frames[depth]
                if frame.indent < key.indent:
                    return depth if frame.opener == "{" and frame.inner_indent in (None, key.indent) else None
        return None

    def _closers_before_key(self, index: int) -> tuple[int, int | None, int]:
        """How many closers come next, how many the key after them calls for, and the index of what follows."""
        count, stop = 0, index + _LOOKAHEAD // 2
        while index < stop and self.tokens[index].kind in ("}", "]", ","):
            count += self.tokens[index].kind != ","
            index += 1
        home = self.home(index) if self.is_key(index) else None
        return count, None if home is None else len(self.frames) - 1 - home, index

    def ends_before_key(self, index: int) -> bool:
        """Whether the innermost container should have been closed before this key."""
        if len(self.frames) == 1:
            return False
        if self.frames[-1].opener == "[":
            return True
        if self.unclosed["{"] <= 0:
            return False
        home = self.home(index)
        return home is not None and home < len(self.frames) - 1

    def ends_before_closer(self, index: int) -> bool:
        """Whether this closer belongs to an outer container, the innermost one lacking its own."""
        frame, closer = self.frames[-1], self.tokens[index]
        opener = OPENER_OF[closer.kind]
        outdented = closer.leads and closer.indent < frame.indent and frame.indented
        if opener != frame.opener:
            lacking = self.unclosed[frame.opener] > 0 and (self.unclosed[opener] >= 0 or outdented)
            return lacking and any(outer.opener == opener for outer in self.frames)
        if self.unclosed[opener] <= 0 or not outdented:
            return False
        count, needed, _ = self._closers_before_key(index)
        lines_up = any(outer.indent == closer.indent for outer in self.frames)
        return lines_up and (needed is None or needed > count)

    def is_extra(self, index: int) -> bool:
        frame, closer = self.frames[-1], self.tokens[index]
        opener = OPENER_OF[closer.kind]
        if self.unclosed[opener] >= 0:
            return False
        if opener != frame.opener:
            doubled = self.tokens[index - 1].kind == closer.kind and not closer.leads
            doubled = doubled and frame.inner_indent is not None
            return self.unclosed[frame.opener] <= 0 or doubled
        count, needed, after = self._closers_before_key(index)
        following = self.tokens[index + 1]
        if needed == 0 or (len(self.frames) == 1 and self.is_key(after)):
            return True
        if opener == "[" and count == 1 and needed is None and self.tokens[after].kind != END:
            return not self.is_key(after) and len(self.frames) > 1 and self.frames[-2].opener == "{"
        next_lines_up = following.kind == closer.kind and following.leads and following.indent == frame.indent
        too_deep = closer.indent > frame.indent and frame.inner_indent is not None and frame.indented
        return next_lines_up and too_deep and (needed is None or needed < count)
