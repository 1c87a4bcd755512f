"""Any text to JSON tokens. Slips inside a token, and comments, are dealt with here."""

from __future__ import annotations

import re
from collections.abc import Mapping

from mcpconf.base.limits import MAX_DEPTH, MAX_SLIPS
from mcpconf.base.patterns import regex
from mcpconf.base.references import BRACED
from mcpconf.syntax import faults as shared
from mcpconf.syntax import slips, spacing
from mcpconf.syntax.escapes import came_through_markdown
from mcpconf.syntax.expressions import joined_strings, may_be_a_part
from mcpconf.syntax.json import faults
from mcpconf.syntax.json.common_slips import log_comment
from mcpconf.syntax.json.strict import COMMENT, LITERALS, NUMBER, STRING, number_value, read_block, string_value
from mcpconf.syntax.json.strings import CURLY, LIKELY_END, QUOTES, SCHEME_THEN_QUOTE, SURE_END, quote_bare, read_string
from mcpconf.syntax.slips import LimitError, SlipKind, SlipLog
from mcpconf.syntax.tree import Edit, Node

# A token's kind is one of these, or the punctuation that it is or stands for.
SCALAR, WORD, DOTS, END = "scalar", "word", "dots", "end"
CLOSER_OF = {"{": "}", "[": "]"}
OPENER_OF = {"}": "{", "]": "["}

_LONG_TEXT = 100_000
# One word in its braces tells it from an object.
_BARE_REFERENCE = rf"""(?=\{{\{{?\ ?[^\s{{}}"']++\ ?\}}){BRACED}"""
_NEXT = regex(
    rf"""((?:[ \t]*+[\r\n])*)([ \t]*+)
    (?:(?!{_BARE_REFERENCE})([{{}}\[\]:,])
      |((?!"[^"\n{CURLY}]*+[”“]|{SCHEME_THEN_QUOTE}){STRING})(?=(?-x:{LIKELY_END}))
    )?""",
    re.VERBOSE,
)
_COMMENT = regex(COMMENT)
_COMMAS = regex(r"(?:[ \t\r\n]*+,)+")
_INVISIBLE = regex(f"[{spacing.INVISIBLE}][ {spacing.INVISIBLE}]*+")
_DOTS = regex(r"(?:\.{3,}+|…)(?![/\\])(?:[\w ]{0,80}(?:\.{3,}+|…)|[ ]?[A-Za-z ]*[A-Za-z](?=\s*+[,}\]]|\r?\n))?")
_SIGN = regex(r"=>?|[;，：]")
_WORD_END = rf"(?=[\s,;:\]}}{QUOTES}{spacing.INVISIBLE}]|/[/*]|\Z)"
_BARE_KEY = regex(r"[\w$@./-]++(?:[ ][\w./-]++){0,5}(?=[\"'”’]?[ \t]*+(?::(?!//|\\)|=))")
_KEY_IN_LIST = regex(r"[\"'”’]?[ \t]*+:[\s\"{\[]")
_PLAIN = regex(rf"(?:{NUMBER}|true|false|null|True|False|None)(?!:\S|[ ]++\w++(?![\w\"]*+:)){_WORD_END}")
# The rest of a bare value such as `80,443`: words that are neither the next key nor the end of a list.
_AFTER_COMMAS = regex(r"""(?:,[\w./@+-]++)++(?=[ \t]*+(?:[,}\r\n]|\Z))""")
_BARE_VALUE = regex(rf"(?:{BRACED}|[^\s,;\[\]{{}}\"“”{spacing.INVISIBLE}]|[ ]++(?![ ]|//|/\*|#))+|.", re.DOTALL)
_UNOPENED = regex(
    rf"(?!(?:{NUMBER}|true|false|null)[\]}}]*+,)"
    rf"(?:[^\"\r\n,:]|[,:](?![\s\"]|[\[{{]++\")){{0,2000}}(?<![\s,:\[{{])(?=\"(?:{SURE_END}))"
)
_LOOSE_NUMBER = regex(r"[+-]?(?:\d[\d_]*+\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?", re.ASCII)
_NOT_A_NUMBER = regex(r"[+-]?(?:NaN|Infinity)")
_FOREIGN_LITERALS = {"true": "true", "false": "false", "null": "null", "none": "null", "undefined": "null"}
_is_number = re.compile(NUMBER).fullmatch
_is_variable = re.compile(BRACED).fullmatch


class Token:
    """One sign, value or word of a JSON text.

    `indent` is that of the token's line, and `leads` says whether the token comes first on it.
    """

    __slots__ = ("end", "indent", "kind", "leads", "node", "start")
    node: Node

    def __init__(self, kind: str, start: int, end: int, indent: int, leads: bool) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.indent = indent
        self.leads = leads


class Lexer:
    def __init__(self, text: str, log: SlipLog, finished: Mapping[int, Node]) -> None:
        self.text = text
        self.log = log
        self._finished = finished
        self.tokens: list[Token] = []
        self.duplicates: list[tuple[Node, Node]] = []
        self._open: list[str] = []
        self._foreseen = 0
        self._indent = 0
        self._leads = True
        self._through_markdown = came_through_markdown(text)
        self._last_comment_end = text.rfind("*/")

    def run(self, position: int = 0) -> list[Token]:
        """The last token is END."""
        text = self.text
        while match := _NEXT.match(text, position):
            breaks, spaces, sign, string = match.groups()
            if breaks or not position:
                self._indent, self._leads = len(spaces.expandtabs(4)), True
            start, position = match.end(2), match.end()
            if string:
                self._add(SCALAR, start, position).node = Node("string", start, position, string_value(string))
                self.log.end_run("quotes")
            elif sign in CLOSER_OF and len(text) > _LONG_TEXT and (block := self._sound_block(start)):
                self._add(SCALAR, start, position := block.end).node = block
            elif sign:
                position = self._punctuation(sign, start)
            elif start < len(text):
                position = self._unusual(start)
            else:
                break
        self._add(END, len(text), len(text))
        return self.tokens

    def _add(self, kind: str, start: int, end: int) -> Token:
        if kind == SCALAR and self._previous() == SCALAR:
            self._foresee_slip(start)
        token = Token(kind, start, end, self._indent, self._leads)
        self.tokens.append(token)
        self._leads = False
        return token

    def _sound_block(self, start: int) -> Node | None:
        """Read a block whole.

        In a long text, a value with nothing wrong in it is one token, so that only the slips take time.
        """
        is_value = self._previous() == ":" or (self._previous() in ("[", ",") and self._open[-1:] == ["["])
        if not is_value or len(self._open) >= MAX_DEPTH or self.text[start + 1 : start + 2] not in "\r\n":
            return None
        block = read_block(self.text, start, len(self._open) + 1, self._finished)
        self.duplicates += block.duplicates if block else ()
        return block.root if block else None

    def _punctuation(self, sign: str, start: int) -> int:
        if sign in CLOSER_OF:
            self._open.append(sign)
            # Missing closers are not depth, but each would be a slip.
            if len(self._open) > MAX_DEPTH + MAX_SLIPS:
                raise LimitError(slips.TOO_DEEP, start)
        elif sign in OPENER_OF and self._open:
            self._open.pop()
        elif sign in OPENER_OF:
            self._foresee_slip(start)
        elif sign == "," and self._previous() == ",":
            end = _COMMAS.match(self.text, start).end()  # type: ignore[union-attr]
            self.log.add(faults.EXTRA_COMMA, start, end, spacing.erase(self.text, start, end))
            return end
        elif sign == ":" and self._previous() == ":":
            self.log.add(faults.NOT_A_COLON, start, start + 1, Edit(start, start + 1, ""))
            return start + 1
        return self._add(sign, start, start + 1).end

    def _foresee_slip(self, start: int) -> None:
        """The parser will report it, but a text that is past the limit need not be read to its end."""
        self._foreseen += 1
        if self._foreseen > MAX_SLIPS:
            raise LimitError(slips.TOO_MANY_SLIPS, start)

    def _previous(self) -> str:
        return self.tokens[-1].kind if self.tokens else ""

    def _unusual(self, start: int) -> int:
        text = self.text
        if text[start] in QUOTES:
            return self._string(start)
        if text.startswith("/*", start) and self._last_comment_end < start + 2:
            end = spacing.line_end(text, start)
            self.log.add(faults.UNCLOSED_COMMENT.as_guess(), start, end, spacing.erase(text, start, end))
            return end
        if match := _COMMENT.match(text, start):
            log_comment(text, *match.span(), self.log)
        elif match := _INVISIBLE.match(text, start):
            spaces = spacing.visible(match[0])
            self.log.add_to_run("invisible", shared.INVISIBLE_CHARACTER, *match.span(), Edit(*match.span(), spaces))
            self._indent += len(spaces) if self._leads else 0
        elif match := _SIGN.match(text, start):
            self.log.count(start)
            self._add("," if match[0] in ";，" else ":", *match.span())
        elif (match := _DOTS.match(text, start)) and not _UNOPENED.match(text, start):
            self.log.count(start)
            self._add(DOTS, *match.span())
        else:
            return self._bare(start)
        return match.end()

    def _string(self, start: int) -> int:
        if joined := joined_strings(self.text, start, "json"):
            end, literal = joined
            self.log.add(shared.JOINED_STRINGS, start, end, Edit(start, end, literal))
            self._add(SCALAR, start, end).node = Node("string", start, end, string_value(literal))
            return end
        may_be_key = self._previous() != ":" and self._open[-1:] != ["["]
        end, literal, found = read_string(self.text, start, may_be_key, self._through_markdown)
        self._add(SCALAR, start, end).node = Node("string", start, end, string_value(literal))
        safe = all(fault.safe for fault in found)
        loses = next((fault.loses for fault in found if fault.loses), None)
        for fault in found:
            if safe and fault in (shared.CURLY_QUOTES, faults.SINGLE_QUOTES):
                self.log.add_to_run("quotes", fault, start, end, Edit(start, end, literal))
            else:
                self.log.add(fault._replace(safe=safe, loses=loses), start, end, Edit(start, end, literal))
        return end

    def _bare(self, start: int) -> int:
        text = self.text
        key = _BARE_KEY.match(text, start) if self._previous() != ":" else None
        if key and self._open[-1:] == ["["] and not _KEY_IN_LIST.match(text, key.end()):
            key = None
        match = key or _UNOPENED.match(text, start)
        if match and match.end() > start and text[match.end()] in QUOTES:
            end, literal = match.end() + 1, quote_bare(match[0])
            self.log.add(shared.MISSING_QUOTE, start, end, Edit(start, end, literal))
            self._add(SCALAR, start, end).node = Node("string", start, end, string_value(literal))
            return end
        match = key or _PLAIN.match(text, start) or _BARE_VALUE.match(text, start)
        assert match
        word = match[0].rstrip(" ")
        if self._previous() == ":" and (more := _AFTER_COMMAS.match(text, match.end())) and word == match[0]:
            word += more[0]
        token = self._add(WORD, start, start + len(word))
        if word in LITERALS:
            token.kind, token.node = SCALAR, Node(LITERALS[word][0], start, token.end, LITERALS[word][1])
        elif _is_number(word):
            token.kind, token.node = SCALAR, Node("number", start, token.end, number_value(word))
        else:
            self.log.count(start)
        return token.end


def read_word(text: str, token: Token, log: SlipLog) -> Node:
    """The value meant by a word that has no quotes."""
    start, end = token.start, token.end
    word = text[start:end]
    literal = quote_bare(word)
    node = Node("string", start, end, string_value(literal))
    fault: SlipKind = shared.UNQUOTED_VALUE
    if _is_variable(word):
        fault, node.kind = faults.UNQUOTED_VARIABLE, "unknown"
    elif word.lower() in _FOREIGN_LITERALS:
        fault, literal = shared.FOREIGN_LITERAL, _FOREIGN_LITERALS[word.lower()]
        node.kind, node.value = LITERALS[literal]
    elif _NOT_A_NUMBER.fullmatch(word):
        fault, node.kind = faults.INVALID_NUMBER.as_guess(), "unknown"
    elif _LOOSE_NUMBER.fullmatch(word):
        plain = re.sub(r"^\+|_|\.(?!\d)", "", re.sub(r"(?<!\d)\.", "0.", word))
        fault = faults.INVALID_NUMBER.as_guess()
        if _is_number(plain):
            fault, literal, node.kind, node.value = faults.INVALID_NUMBER, plain, "number", number_value(plain)
    elif re.search(r"[ (<,]|^process\.env|^os\.environ|^\d++[a-z]{1,3}$", word) or may_be_a_part(text, start, end):
        # Code, a placeholder, a unit or a piece: quotes make it readable, but perhaps not right.
        fault = fault.as_guess()
    log.add(fault, start, end, Edit(start, end, literal))
    return node
