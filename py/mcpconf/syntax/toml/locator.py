"""Finds the keys and values of a TOML file, stepping over common slips. tomli judges and decodes them."""

from __future__ import annotations

import re

import tomli

from mcpconf.base.limits import MAX_DEPTH
from mcpconf.base.patterns import regex
from mcpconf.base.references import BRACED
from mcpconf.syntax import faults as shared
from mcpconf.syntax import slips, spacing
from mcpconf.syntax.commentary import TOML_STRING
from mcpconf.syntax.escapes import came_through_markdown, double_backslashes, illegal_escapes, without_markdown
from mcpconf.syntax.expressions import joined_strings, may_be_a_part, may_run_on
from mcpconf.syntax.slips import LimitError, SlipKind, SlipLog
from mcpconf.syntax.toml import faults
from mcpconf.syntax.toml.outline import Pair, Section
from mcpconf.syntax.toml.tables import Tables
from mcpconf.syntax.tree import Edit, Node

_BLANK = regex(r"(?:[ \t\r\n]++|#[^\n]*+)*")
_SPACES = regex(r"[ \t]*+")
_INVISIBLE = regex(f"[{spacing.INVISIBLE}]++")
_STRING = regex(TOML_STRING)
_AFTER = r"""(?=[ \t]*+(?:[,\]}#=:.\r\n]|//|\Z)|[ \t]++["'])"""
_ENDS_WELL = regex(rf"{_AFTER}|[{spacing.INVISIBLE}]")
_PATH_ENDING_IN_BACKSLASH = regex(rf'"([^"\n]*+)(?<=\\)"{_AFTER}')
_CURLY = regex(rf"""[“”„]([^“”"\n]*+)[“”"]|"([^“”"\n]*+)[“”]{_AFTER}|[‘’]([^‘’'"\n]*+)[‘’']""")
_UNCLOSED = regex(r'"([^"\n]*[^"\s,\]}])(?=[ \t,\]}]*+(?:\r?\n|\Z))')
_ONLY_PUNCTUATION = regex(r"[\s,\]}]*+")
_BROKEN = regex(r'"([^"\r\n]*+)\r?\n[ \t]*+(?![#\[]|[\w.-]++ =)([^"\r\n]*+)"(?=[ \t]*+(?:[,\]}#\r\n]|\Z))')
_LINE_COMMA = regex(r",[ \t]*+(?=[#\r\n]|//|\Z)")
_HEADER = regex(r"\[\[?+(?!(?:true|false|inf|nan)\b)[A-Za-z_][^\n,\]]*+\]\]?+[ \t]*+(?:[#\r\n]|\Z)")
_ASSIGNMENT = regex(r"[\w.-]++[ \t]*+=")
_BARE_KEY = regex(r"[A-Za-z0-9_-]++")
_NAME = rf"""(?:[^\s.=:\[\]{{}},#"'\\{spacing.INVISIBLE}]++|\\_)++"""
_LOOSE_KEY = regex(rf"{_NAME}(?:[ :]{_NAME}(?=[^\n=\]]{{0,200}}+[=\]]))*")
_WORD = rf"(?:(?=\$){BRACED}|[^\s#\"'{spacing.INVISIBLE}%s]|(?<=[^\s,=\[])#|[ ]++(?![ #]|//))+"
_BARE_VALUE = regex(_WORD % "")
_BARE_ITEM = regex(_WORD % r",\[\]{}=")
_NUMBER_OR_DATE = regex(r"true|false|[+-]?(?:inf|nan|\d[\w.:+ -]*+)")


class LostError(Exception):
    """What follows cannot be located. tomli says where it goes wrong."""


class Locator:
    def __init__(self, text: str, log: SlipLog) -> None:
        self.text = text
        self.log = log
        self.tables = Tables(text, log)
        self.position = 0
        self._through_markdown = came_through_markdown(text)
        # Each scalar that needs decoding, with its mended text.
        self.literals: list[tuple[Node, str]] = []

    def run(self) -> None:
        while self._skip(_BLANK):
            if self.text[self.position] == "[":
                self._header()
            else:
                self.tables.add_pair(self._pair(self.tables.current, self.tables.depth, nested=False))
            if self._skip(_SPACES) == "," and _LINE_COMMA.match(self.text, comma := self.position):
                self.log.add_to_run("commas", faults.LINE_COMMA, comma, comma + 1, Edit(comma, comma + 1, ""))
                self.position += 1
            if self._skip(_SPACES) not in "#\r\n":
                raise LostError

    def _skip(self, blank: re.Pattern[str]) -> str:
        """Returns the next character, or nothing at the end."""
        text = self.text
        while True:
            start = self.position = blank.match(text, self.position).end()  # type: ignore[union-attr]
            character = text[start : start + 1]
            if character == "/" and text.startswith("//", start):
                self.log.add(shared.SLASH_COMMENT, start, spacing.line_end(text, start), Edit(start, start + 2, "#"))
                self.position = spacing.line_end(text, start)
            elif not character.isprintable() and (match := _INVISIBLE.match(text, start)):
                edit = Edit(start, match.end(), spacing.visible(match[0]))
                self.log.add_to_run("invisible", shared.INVISIBLE_CHARACTER, start, match.end(), edit)
                self.position = match.end()
            else:
                return character

    def _header(self) -> None:
        start = self.position
        closer = "]]" if self.text.startswith("[[", start) else "]"
        self.position += len(closer)
        keys = self._keys(0)
        if not self.text.startswith(closer, self.position):
            raise LostError
        self.position += len(closer)
        self.tables.add_section(Section(keys, start, self.position), is_item=closer == "]]")

    def _keys(self, depth: int) -> list[Node]:
        keys: list[Node] = []
        while True:
            self._skip(_SPACES)
            start = self.position
            if depth + len(keys) >= MAX_DEPTH:
                raise LimitError(slips.TOO_DEEP, start)
            if literal := self._string():
                name = literal[1:-1] if "\\" not in literal else _decode(literal)
            elif match := _LOOSE_KEY.match(self.text, start):
                name, self.position = match[0].replace("\\", ""), match.end()
                if not _BARE_KEY.fullmatch(name):
                    self._mend(faults.NAME_NEEDS_QUOTES, start, match.end(), f'"{name}"')
                elif name != match[0]:
                    self._mend(shared.MARKDOWN_ESCAPE, start, match.end(), name)
            else:
                raise LostError
            keys.append(Node("string", start, self.position, name))
            if self._skip(_SPACES) != ".":
                return keys
            self.position += 1

    def _pair(self, owner: Node, depth: int, nested: bool) -> Pair:
        known = len(self.log.entries)
        keys = self._keys(depth)
        sign = self.position
        if self.text.startswith(":", sign):
            spaced = "=" if self.text[sign - 1] == " " else " ="
            self.log.add_to_run("colons", faults.COLON, sign, sign + 1, Edit(sign, sign + 1, spaced))
        elif not self.text.startswith("=", sign):
            del self.log.entries[known:]
            raise LostError
        self.position += 1
        self._skip(_SPACES)
        return Pair(keys, self._value(depth + len(keys), nested), owner)

    def _value(self, depth: int, nested: bool) -> Node:
        start = self.position
        if self.text.startswith(("[", "{"), start):
            if depth >= MAX_DEPTH:
                raise LimitError(slips.TOO_DEEP, start)
            return self._container(depth)
        literal = self._string() or self._word(nested)
        node = Node("string", start, self.position)
        if literal[0] in "\"'" and "\\" not in literal and not literal.startswith(literal[0] * 3):
            node.value = literal[1:-1]
        else:
            self.literals.append((node, literal))
        return node

    def _container(self, depth: int) -> Node:
        start = self.position
        closer = "]" if self.text[start] == "[" else "}"
        node = Node("array" if closer == "]" else "object", start, start + 1)
        items: list[Node] = []
        node.items = items
        if node.kind == "object":
            self.tables.open_inline(node)
        self.position += 1
        previous = None
        while (character := self._skip(_BLANK)) != closer:
            if character == "," and previous:
                node.end = self.position = self.position + 1
                previous = None
                continue
            if not character or self._starts_statement(node, previous):
                return self._close_unwritten(node, closer, previous)
            if previous:
                fault = shared.MISSING_COMMA.as_guess() if may_run_on(self.text, previous) else shared.MISSING_COMMA
                self.log.add(fault, previous.start, previous.end, spacing.insert(previous.end, ","))
            if node.kind == "array":
                items.append(previous := self._value(depth + 1, nested=True))
            else:
                self.tables.add_pair(pair := self._pair(node, depth, nested=True))
                previous = pair.value
            node.end = previous.end
        node.end = self.position = self.position + 1
        return node

    def _starts_statement(self, container: Node, previous: Node | None) -> bool:
        indent = spacing.indent_before(self.text, self.position)
        if indent is None:
            return False
        if _HEADER.match(self.text, self.position):
            return True
        inside_braces = container.kind == "object" and (previous is None or bool(indent))
        return not inside_braces and bool(_ASSIGNMENT.match(self.text, self.position))

    def _close_unwritten(self, node: Node, closer: str, previous: Node | None) -> Node:
        """The blank after the last item is read again, as part of what follows."""
        while self.log.entries and self.log.entries[-1].start >= node.end:
            self.log.entries.pop()
        last = self.log.entries[-1] if self.log.entries else None
        if not (last and last.kind.rule is shared.MISSING_CLOSER.rule and last.end == node.end):
            last = self.log.add(shared.MISSING_CLOSER, node.end - 1, node.end)
        last.edits.append(spacing.insert(node.end, closer))
        if self.position == len(self.text) and not (previous and previous.kind in ("array", "object")):
            last.doubt()  # The text was cut off.
        self.position = node.end
        return node

    def _mend(self, fault: SlipKind, start: int, end: int, literal: str) -> str:
        self.log.add(fault, start, end, Edit(start, end, literal))
        self.position = end
        return literal

    def _mend_open_string(self, fault: SlipKind, end: int, literal: str) -> str:
        """Close a string. At the end of the text, it may have been cut off."""
        is_last = _ONLY_PUNCTUATION.fullmatch(self.text, end)
        return self._mend(fault.as_guess() if is_last else fault, self.position, end, literal)

    def _string(self) -> str | None:
        text, start = self.text, self.position
        if not text.startswith(tuple("\"'“”„‘’"), start):
            return None
        if joined := joined_strings(text, start, "toml"):
            return self._mend(shared.JOINED_STRINGS, start, *joined)
        match = _STRING.match(text, start)
        if not (match and _ENDS_WELL.match(text, match.end())):
            if curly := _CURLY.match(text, start):
                literal = _quoted(curly[curly.lastindex or 0])
                self.log.add_to_run(
                    "quotes", shared.CURLY_QUOTES, start, curly.end(), Edit(start, curly.end(), literal)
                )
                self.position = curly.end()
                return literal
            if path := _PATH_ENDING_IN_BACKSLASH.match(text, start):
                return self._mend_open_string(faults.SINGLE_BACKSLASH, path.end(), _quoted(path[1]))
            if (
                not match
                and (broken := _BROKEN.match(text, start))
                and not broken[1].rstrip().endswith((",", "]", "}"))
            ):
                fault = shared.JOINED_LINES if broken[1] and broken[2] else shared.LINE_BREAK
                return self._mend(fault, start, broken.end(), _quoted(broken[1] + broken[2]))
            if not match and (unclosed := _UNCLOSED.match(text, start)):
                return self._mend_open_string(shared.MISSING_QUOTE, unclosed.end(), _quoted(unclosed[1]))
        if not match:
            raise LostError
        self.log.end_run("quotes")
        literal, self.position = match[0], match.end()
        if literal[0] != '"' or not illegal_escapes(literal, "toml"):
            return literal
        if (plain := without_markdown(literal)) != literal:
            fault = shared.MARKDOWN_ESCAPE._replace(safe=self._through_markdown or "/" in literal)
            return self._mend(fault, start, match.end(), plain)
        return self._mend(faults.SINGLE_BACKSLASH, start, match.end(), _quoted(literal[1:-1]))

    def _word(self, nested: bool) -> str:
        start = self.position
        match = (_BARE_ITEM if nested else _BARE_VALUE).match(self.text, start)
        if not match:
            raise LostError
        # A "#" that touches a value is part of it, unless TOML itself reads that value.
        before_hash = match[0].partition("#")[0].removesuffix(",")
        if "#" in match[0] and _is_number_or_date(before_hash):
            self.position = start + len(before_hash)
            return before_hash
        if self.text.startswith(('"', "'", "="), match.end()):
            raise LostError
        word = match[0].rstrip(" ").removesuffix(",").rstrip(" ") or match[0]
        end = self.position = start + len(word)
        if _is_number_or_date(word):
            return word
        if word.lower() in ("true", "false"):
            return self._mend(faults.FOREIGN_LITERAL, start, end, word.lower())
        # A unit, an empty value from another language or several words: quotes may not be what was meant.
        doubtful = word[0].isdigit() or word in ("null", "None") or " " in word or word.endswith((",", ";"))
        doubtful |= spacing.ends_text(self.text, end) and ("true".startswith(word) or "false".startswith(word))
        doubtful |= may_be_a_part(self.text, start, end)
        return self._mend(shared.UNQUOTED_VALUE._replace(safe=not doubtful), start, end, _quoted(word))


def _quoted(content: str) -> str:
    return f'"{double_backslashes(content)}"'


def _decode(literal: str) -> str:
    try:
        return str(tomli.loads(f"value = {literal}")["value"])
    except tomli.TOMLDecodeError:
        raise LostError from None


def _is_number_or_date(word: str) -> bool:
    if not _NUMBER_OR_DATE.fullmatch(word):
        return False
    if word.isalpha():
        return True
    try:
        tomli.loads(f"value = {word}")
    except tomli.TOMLDecodeError:
        return False
    except ValueError:  # More digits than Python converts.
        pass
    return True
