"""Tokens to the tree that was meant, with a slip for each comma, colon and bracket out of place."""

from __future__ import annotations

from mcpconf.base.keys import ARGS_KEYS
from mcpconf.base.limits import MAX_DEPTH
from mcpconf.base.patterns import regex
from mcpconf.syntax import spacing
from mcpconf.syntax.faults import MISSING_CLOSER, SECOND_DOCUMENT
from mcpconf.syntax.json import faults
from mcpconf.syntax.json.commas import Commas
from mcpconf.syntax.json.merge import Paste, unused_name
from mcpconf.syntax.json.nesting import LAUNCH_FIELDS, SERVER_LISTS, Frame, Nesting
from mcpconf.syntax.json.strings import quote_bare
from mcpconf.syntax.json.tokens import CLOSER_OF, DOTS, END, OPENER_OF, SCALAR, WORD, Token, read_word
from mcpconf.syntax.slips import TOO_DEEP, LimitError, OpenSlip, SlipKind, SlipLog
from mcpconf.syntax.spacing import insert
from mcpconf.syntax.tree import Edit, Node

_VALUE_STARTS = (SCALAR, WORD, "{", "[")
_NAME_AND_VALUE = regex(r'"([\w-]++): ++([^"\\]++)"')


class TokenParser:
    def __init__(self, text: str, tokens: list[Token], log: SlipLog) -> None:
        self.text = text
        self.log = log
        self.nesting = Nesting(text, tokens)
        self.tokens = self.nesting.tokens
        self.index = 0
        self.commas = Commas(text, log)
        self.duplicates: list[tuple[Node, Node]] = []
        self.pastes: list[Paste] = []
        # The last token, if the text ends where more of a value may have followed.
        self.cut_at: int | None = None
        # Whether a closer was supplied just where one of the other kind stands, which may be that one mistyped.
        self.has_rival_closer = False
        self._last_mismatch: OpenSlip | None = None

    def documents(self) -> Node | None:
        """The first value. Whatever follows it is pasted or stray."""
        root = None
        while (token := self._skip_punctuation()).kind != END:
            starts_object = token.kind == "{" or self.nesting.is_key(self.index)
            if root is None and (starts_object or token.kind == "[" or self.tokens[self.index + 1].kind == END):
                self.commas.before_item(None)
                root = self._document(first=True)
            elif root and root.kind == "object" and starts_object:
                entry = self.log.add(SECOND_DOCUMENT, token.start, token.end)
                entry.edits.extend(self.commas.discard())
                self.pastes.append(Paste(self._document(first=False), root, entry))
            else:
                self._stray()
        self.commas.at_end(None, tolerable=False)
        return root

    def _document(self, first: bool) -> Node:
        return self._fragment(first) if self.nesting.is_key(self.index) else self._value(None)

    def _fragment(self, first: bool) -> Node:
        """Members with no braces around them. After a first document, the merge accounts for that."""
        text, start, token = self.text, self.index, self.tokens[self.index]
        frame = Frame(Node("object", token.start, token.end), token.indent - 1, None)
        frame.opening = OpenSlip(faults.MISSING_OUTER_BRACES, token.start, token.end, [])
        has_closer = self.nesting.unclosed["{"] < 0
        self.nesting.unclosed["{"] += has_closer
        node = self._fill(frame)
        if not first:
            return node
        newline = "\n" if spacing.spans_lines(text, node.start, node.end) else ""
        indent = spacing.indent_before(text, token.start) or ""
        edits = [insert(token.start - len(indent), "{" + newline)]
        if newline and not indent:
            unit = spacing.indent_unit(text)
            inside = self.tokens[start : self.index - has_closer]
            edits += [insert(leader.start, unit) for leader in inside if leader.leads]
        for edit in frame.opening.edits:
            edits.append(insert(edit.start, newline + "}") if edit.start == edit.end else edit)
        self.log.add(faults.MISSING_OUTER_BRACES, token.start, token.end, *edits, *self.commas.discard())
        return node

    def _take(self) -> Token:
        self.index += 1
        return self.tokens[self.index - 1]

    def _skip_punctuation(self) -> Token:
        """Go past what may lie between two items, and return the token after it."""
        while True:
            token = self.tokens[self.index]
            if token.kind == ",":
                self.commas.pending.append(token)
            elif token.kind == DOTS:
                # In JavaScript, dots with a name right after them bring in other values.
                spreads = self.text[token.start : token.end].lstrip(".…").isidentifier()
                self.commas.filler(self._remove(faults.ELLIPSIS._replace(safe=not spreads), token))
            elif token.kind in OPENER_OF and (not self.nesting.frames or self.nesting.is_extra(self.index)):
                self.nesting.unclosed[OPENER_OF[token.kind]] += 1
                self.commas.filler(self._remove(faults.EXTRA_BRACKET, token))
            elif token.kind == ":":
                self.commas.filler(self._remove(faults.SEMICOLON, token))
            else:
                return token
            self.index += 1

    def _remove(self, fault: SlipKind, token: Token) -> OpenSlip:
        return self.log.add(fault, token.start, token.end, spacing.erase(self.text, token.start, token.end))

    def _stray(self) -> None:
        """Skip the rest of a line that is no part of the JSON, or a whole list."""
        first = last = self._take()
        depth = 1 if first.kind == "[" else 0
        while (token := self.tokens[self.index]).kind != END:
            if not depth and (token.leads or token.kind == "{" or (self.nesting.frames and self._resumes(token))):
                break
            depth = max(0, depth + {"[": 1, "]": -1}.get(token.kind, 0))
            last = self._take()
        # A list may hold servers, which no repair may lose.
        edits = [] if first.kind == "[" else [spacing.erase(self.text, first.start, last.end)]
        self.commas.filler(self.log.add(faults.STRAY_TEXT, first.start, last.end, *edits))

    def _resumes(self, token: Token) -> bool:
        """Whether the container goes on here, with its punctuation or the name of a block."""
        if token.kind == SCALAR:
            return self.nesting.is_key(self.index) and self.tokens[self.index + 2].kind == "{"
        return token.kind in ",}]"

    def _value(self, name: str | None) -> Node:
        token = self._take()
        if token.kind == SCALAR:
            return token.node
        if token.kind == WORD:
            return read_word(self.text, token, self.log)
        return self._fill(self._open(token, name))

    def _open(self, token: Token, name: str | None) -> Frame:
        """The content decides between an object and an array."""
        nesting, opener = self.nesting, token.kind
        following = self.tokens[self.index]
        if following.kind == opener and nesting.unclosed[opener] > 0 and self._is_doubled(opener):
            nesting.unclosed[opener] -= 1
            self._remove(faults.EXTRA_BRACKET, self._take())
        if opener == "[" and nesting.is_key(self.index):
            if nesting.unclosed["["] <= 0 <= nesting.unclosed["{"] or nesting.unclosed["{"] < 0 < nesting.unclosed["["]:
                opener = "{"
        elif opener == "{" and self._starts_list(self.index):
            opener = "["
        frame = Frame(Node("object" if opener == "{" else "array", token.start, token.end), token.indent, name)
        if opener != token.kind:
            nesting.unclosed[token.kind] -= 1
            nesting.unclosed[opener] += 1
            edit = Edit(token.start, token.end, opener)
            frame.opening = self.log.add(faults.MISMATCHED_BRACKET, token.start, token.end, edit)
        return frame

    def _is_doubled(self, opener: str) -> bool:
        inner = self.tokens[self.index + 1]
        return inner.kind != opener and not (self.nesting.is_key(self.index + 1) and inner.kind == END)

    def _starts_list(self, index: int) -> bool:
        first, second, third, fourth = (token.kind for token in self.tokens[index : index + 4])
        if first != SCALAR:
            return False
        if second == ",":
            two_items = third == SCALAR and fourth != ":" and not self.nesting.is_key(index + 4)
            return two_items and (fourth != "}" or self._follows_args(index)) if third != "]" else True
        return second == "]" or (second == "}" and self._follows_args(index))

    def _follows_args(self, index: int) -> bool:
        return index >= 3 and self.nesting.name(index - 3) in ARGS_KEYS

    def _fill(self, frame: Frame) -> Node:
        nesting, node = self.nesting, frame.node
        if len(nesting.frames) >= MAX_DEPTH:
            raise LimitError(TOO_DEEP, node.start)
        nesting.frames.append(frame)
        members: dict[str, Node] = {}
        items: list[Node] = []
        node.members, node.items = members, items
        last = None
        while not self._closes(frame, token := self._skip_punctuation(), last):
            if token.leads and frame.inner_indent is None:
                frame.inner_indent = token.indent
            if frame.opener == "[":
                self.commas.before_item(last)
                last = self._fill(self._unopened("{", token, None)) if nesting.is_key(self.index) else self._value(None)
                items.append(last)
            elif member := self._member(frame, last):
                last, name = member, member.label.value
                if name in members:
                    self.duplicates.append((members[name], member))
                members[name] = member
        nesting.frames.pop()
        return node

    def _closes(self, frame: Frame, token: Token, last: Node | None) -> bool:
        nesting = self.nesting
        if token.kind in OPENER_OF and not nesting.ends_before_closer(self.index):
            self._close(frame, self._take(), last)
            return True
        if token.kind not in (END, "}", "]"):
            if not nesting.is_key(self.index):
                return self._ends_before_block(frame, token) and self._close_unwritten(frame, last)
            in_objects = last is None or last.kind == "object"
            lacks_opener = frame.opener == "[" and in_objects and nesting.unclosed["{"] < 0
            if frame.opener == "[" and last is None and nesting.unclosed["["] <= 0:
                lacks_opener = True
            if lacks_opener or not nesting.ends_before_key(self.index):
                return False
        return self._close_unwritten(frame, last)

    def _ends_before_block(self, frame: Frame, token: Token) -> bool:
        """An unnamed block is the next item of the list around this object, or the next document."""
        if token.kind != "{" or frame.opener != "{" or self.nesting.unclosed["{"] <= 0:
            return False
        frames = self.nesting.frames
        in_list = len(frames) > 1 and frames[-2].opener == "["
        return in_list or (token.leads and token.indent <= frames[0].indent and frames[0].indented)

    def _close(self, frame: Frame, token: Token, last: Node | None) -> None:
        self.commas.at_end(last, closer=token)
        frame.node.end = token.end
        closer = CLOSER_OF[frame.opener]
        if token.kind == closer:
            return
        self.nesting.unclosed[frame.opener] -= 1
        self.nesting.unclosed[OPENER_OF[token.kind]] += 1
        entry = frame.opening
        if self._last_mismatch and self._last_mismatch.start == self.tokens[self.index - 2].start:
            entry = self._last_mismatch  # Two brackets swapped.
        if entry is None:
            entry = self._last_mismatch = self.log.add(faults.MISMATCHED_BRACKET, token.start, token.end)
        entry.edits.append(Edit(token.start, token.end, closer))

    def _close_unwritten(self, frame: Frame, last: Node | None) -> bool:
        node = frame.node
        node.end = last.end if last else node.end
        is_fragment = frame.opening and frame.opening.kind is faults.MISSING_OUTER_BRACES
        if not is_fragment:
            self.nesting.unclosed[frame.opener] -= 1
        closer = CLOSER_OF[frame.opener]
        edit = insert(node.end, closer)
        comma = self.commas.pending[0] if self.commas.pending else None
        if comma and comma.leads and comma.indent == frame.indent and not self.commas.has_fillers:
            node.end = comma.start
            edit = insert(node.end, closer)
        elif frame.inner_indent is not None:
            edit = insert(node.end, "\n" + spacing.line_indent(self.text, node.start) + closer)
        entry = self.commas.closed_at(node.end) or frame.opening
        if entry is None:
            start = last.start if last and last.kind not in ("object", "array") else max(node.start, node.end - 1)
            entry = self.log.add(MISSING_CLOSER, min(start, node.end - 1), node.end)
        entry.edits.append(edit)
        self.commas.note_closed(node.end, entry)
        previous, following = self.tokens[self.index - 1 : self.index + 1]
        if following.kind in OPENER_OF and following.kind != closer and following.leads:
            self.has_rival_closer |= following.indent == frame.indent
        if not is_fragment and following.kind == END and previous.kind not in OPENER_OF:
            self.cut_at = previous.start
            entry.doubt()
        return True

    def _unopened(self, opener: str, token: Token, name: str | None, colon: Token | None = None) -> Frame:
        self.nesting.unclosed[opener] += 1
        offset = colon.end if colon and token.leads else token.start
        frame = Frame(Node("object" if opener == "{" else "array", offset, offset), (colon or token).indent, name)
        edit = insert(offset, opener if offset == token.start else f" {opener}")
        frame.opening = self.log.add(faults.MISSING_OPENER, token.start, token.end, edit)
        return frame

    def _member(self, frame: Frame, last: Node | None) -> Node | None:
        nesting, token = self.nesting, self.tokens[self.index]
        if token.kind == "{":
            return self._unnamed(frame, last)
        if token.kind == "[" or (token.kind == WORD and not self._word_is_name()):
            self._stray()
            return None
        self.commas.before_item(last)
        frame.holds_servers = frame.holds_servers or (len(nesting.frames) == 1 and nesting.opens_server(self.index))
        key = self._key()
        node = self._member_value(key)
        node.key = key
        return node

    def _word_is_name(self) -> bool:
        following = self.tokens[self.index + 1]
        if following.kind != SCALAR:
            return following.kind in (":", "{", "[")
        return self.nesting.name(self.index).isidentifier() and not following.leads and not self._key_follows()

    def _key(self) -> Node:
        name, token = self.nesting.name(self.index), self._take()
        if token.kind == SCALAR and token.node.kind == "string":
            self.log.end_run("keys")
            return token.node
        edit = Edit(token.start, token.end, quote_bare(name.replace("\\", "\\\\")))
        self.log.add_to_run("keys", faults.UNQUOTED_KEY, token.start, token.end, edit)
        return Node("string", token.start, token.end, name)

    def _colon(self, key: Node) -> Token | None:
        token, following = self.tokens[self.index : self.index + 2]
        if token.kind == ":" or (token.kind == "," and following.kind in _VALUE_STARTS and not self._key_follows()):
            if self.text[token.start] != ":":
                edit = Edit(spacing.skip_back(self.text, token.start), token.end, ":")
                self.log.add(faults.NOT_A_COLON, token.start, token.end, edit)
            return self._take()
        if token.kind in _VALUE_STARTS and not self.nesting.is_key(self.index):
            self.log.add(faults.MISSING_COLON, key.start, key.end, insert(key.end, ":"))
            return self.tokens[self.index - 1]
        return None

    def _key_follows(self) -> bool:
        return self.nesting.is_key(self.index + 1)

    def _member_value(self, key: Node) -> Node:
        nesting, colon = self.nesting, self._colon(key)
        if colon is None and (both := _NAME_AND_VALUE.fullmatch(self.text, key.start, key.end)):
            self.log.add(faults.SHARED_QUOTES, key.start, key.end, Edit(both.end(1), both.start(2), '": "'))
            key.value, key.end = both[1], both.end(1)
            return Node("string", both.start(2), both.end(), both[2])
        if colon is None:
            self.log.add(faults.MISSING_VALUE, key.start, key.end, insert(key.end, ': ""'))
            return Node("unknown", key.end, key.end, "")
        token = self.tokens[self.index]
        if token.kind == DOTS:
            self.log.add(faults.ELLIPSIS_VALUE, token.start, token.end, Edit(token.start, token.end, '""'))
            return Node("unknown", self._take().start, token.end, "")
        if opener := self._lacking_opener(key, token, colon):
            return self._fill(self._unopened(opener, token, key.value, colon))
        if token.kind in _VALUE_STARTS and not nesting.is_key(self.index):
            return self._value(key.value)
        self.log.add(faults.MISSING_VALUE, key.start, colon.end, insert(colon.end, ' ""'))
        return Node("unknown", colon.end, colon.end, "")

    def _lacking_opener(self, key: Node, token: Token, colon: Token) -> str | None:
        nesting = self.nesting
        if nesting.is_key(self.index):
            if token.leads and token.indent != colon.indent:
                return "{" if token.indent > colon.indent else None
            return "{" if nesting.unclosed["{"] < 0 or not token.leads else None
        if token.kind in OPENER_OF:
            opener = OPENER_OF[token.kind]
            return opener if nesting.unclosed[opener] < 0 and not token.leads else None
        if nesting.unclosed["["] < 0 and token.kind == "{":
            return "[" if key.value == "inputs" or (token.leads and token.indent > colon.indent) else None
        if token.kind != SCALAR or token.node.kind in ("object", "array"):
            return None
        second, third, fourth = (token.kind for token in self.tokens[self.index + 1 : self.index + 4])
        if nesting.unclosed["["] < 0 or key.value in ARGS_KEYS:
            more = second == "," and third == SCALAR and fourth in (",", "]", "}")
            in_list = len(nesting.frames) > 1 and nesting.frames[-2].opener == "["
            if more or (not in_list and (second == "]" or (second, third) == (",", "]")) and self._is_list(key, token)):
                return "["
        return None

    def _is_list(self, key: Node, token: Token) -> bool:
        """One value and a square bracket: a list that was never opened, unless the bracket stands for a brace."""
        return self.nesting.unclosed["["] < 0 and (self.nesting.unclosed["{"] <= 0 or key.value in ARGS_KEYS)

    def _unnamed(self, frame: Frame, last: Node | None) -> Node | None:
        """A block with no name is a server that lacks one, or a pasted config."""
        nesting, token = self.nesting, self.tokens[self.index]
        first_field = nesting.name(self.index + 1) if nesting.is_key(self.index + 1) else None
        if frame.holds_servers and (first_field in LAUNCH_FIELDS or first_field == "type"):
            self.commas.before_item(last)
            name = unused_name(frame.node)
            self.log.add(faults.MISSING_NAME, token.start, token.end, insert(token.start, f'"{name}": '))
            node = self._value(name)
            node.key = Node("string", token.start, token.end, name)
            return node
        whole = any(outer.name == first_field for outer in nesting.frames if outer.name) or (
            first_field in SERVER_LISTS and any(outer.holds_servers for outer in nesting.frames)
        )
        top = next(outer for outer in reversed(nesting.frames) if outer.pasted or outer is nesting.frames[0])
        host = top if whole and top.opener == "{" else frame
        entry = self.log.add(faults.NESTED_DOCUMENT, token.start, token.end)
        around, self.commas = self.commas, Commas(self.text, self.log)
        inner = self._open(self._take(), None)
        inner.pasted = True
        self.pastes.append(Paste(self._fill(inner), host.node, entry))
        around.pending += self.commas.pending
        self.commas = around
        around.filler(entry)
        return None
