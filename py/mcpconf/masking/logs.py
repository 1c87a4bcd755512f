"""The masks of a log. A word is shown only if it is one that errors are made of, or is kept as in a config."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from functools import cached_property, lru_cache

from mcpconf.base.hints import Hint, hint_of, is_password_name
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK
from mcpconf.inputs.logs import read_log
from mcpconf.masking import Masks, words
from mcpconf.masking.log_words import is_log_wording
from mcpconf.masking.names import user_names
from mcpconf.masking.pieces import Kept
from mcpconf.masking.redacted_copy import LINE_CONTENT
from mcpconf.secrets.detect import text_hits
from mcpconf.secrets.hits import AUTH_SCHEME
from mcpconf.syntax.tree import Document, Edit, Span

_COLOUR = r"(?:\x1b|␛|\\u001b|\\x1[bB])\[[\d;?]{0,30}[A-Za-z]"
_STAMP = r"(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?|\d{4}-\d\d-\d\d"
_APART = r"""\s"'`“”‘’«»,;()\[\]{}<>|\x1b"""
_REFERENCE = r"\$\{[\w:.-]{1,128}+\}"
# A home folder's name, and an address's login, may hold what otherwise ends a word.
_WORD = regex(
    rf"""(?P<frame>{_COLOUR} | (?:{_STAMP})(?![\w@-]) | \\{{1,8}}+[nrt"] | (?<=["']):)
    | [a-z][a-z\d+]{{1,20}}+://[^\s"]{{0,200}}@[^{_APART}]*+
    | (?:(?:[A-Za-z]:)?[/\\]++(?:Users|home)[/\\]++[^/\\"\r\n]{{1,60}}+[/\\] | [A-Za-z]:\\ | \\\\(?=\w))
      (?:{_REFERENCE}|(?!\\{{1,8}}+")[^{_APART}])*+
    | (?:{_REFERENCE}|(?!\\{{1,8}}+[nrt"])[^{_APART}])++""",
    re.VERBOSE,
)
_NAME = regex(
    r"""(?<![\w.-])(?:(?P<option>--?[A-Za-z][\w-]{0,63}+)(?:=|\ ++|\\*+["'],\ ?)
      | (?P<name>[A-Za-z_][\w.-]{0,63}+)(?:\\*+["']\ ?:\ ?|:\ ?(?=\\*+["'])|\ ?=\ ?|(?P<prose>:\ ?(?!/))))(?=\S)""",
    re.VERBOSE,
)
_VALUE = regex(r"""(?P<quote>\\{0,8}+["'])(?P<quoted>.*?)(?:(?P=quote)(?![\w"'])|$)|(?P<bare>\S++)""")
# What a tool was given or gave back is the user's own data, whatever words it is in.
_PAYLOAD = regex(
    r'(?:"(?:arguments|content|contents|structuredContent|messages)\\*+": ?'
    r"|(?i:\bwith (?:arg|argument|param|parameter|input)s?|\barguments)[:=]? ?)(?=[\[{])"
)
_BEFORE_ROUTE = regex(r"(?:\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)|(?i:endpoint|route|url)\W{0,2}) \W?$")
_ANY_HOST = "https://example.com"
_ASSIGNMENT = regex(r"(?<![\w.-])(?!PATH=)[A-Z][A-Z\d_]{1,63}+=(?P<value>[\"']?(?:[A-Za-z]:|[~.]{0,2})[/\\]\S*+)")
_FAILED = regex(r'"isError\\*+": ?true')
_BEFORE_NAME = regex(
    r"(?i)(?:cannot find (?:module|package)|no module named|manifest for|pull access denied for|find image"
    r"""|call to):? \\*+["'`]?$"""
)
# Whatever stood in "command" follows "spawn", and a key can be pasted there by mistake.
_PROGRAM_NAME = regex(r"(?i)mcp|server|\.(?:exe|cmd|bat)$")
# A longer number, or a word in capitals, is shown only where it is said to be a code or a count.
_CODE = regex(r"(?:\d{1,10}|E[A-Z]{3,24})[.:]?")
_BEFORE_CODE = regex(
    r"""(?i)\b(?:(?:error|exit|with) code|(?<!\w )code|status|port|line|position|errno|error|timeout|after|pid|id)"""
    r"""\\*+"?[:=]? ?'?$|^\[$"""
)
_NUMBER = regex(
    r"-\d{1,5}|\d{1,3}|v?\d{1,3}(?:\.\d{1,3}){1,2}|\d{1,7}(?:\.\d{1,3})?(?:ms|s|[kKMG]i?B)|0x[\dA-Fa-f]{1,8}"
)
_PLACE = regex(r"(?::\d{1,6}){0,2}[.:!?]*+$")
_VARIABLE = regex(r"[A-Z]++(?:_[A-Z]++)++")
_LONGEST_WORD = 2_000
_REMEMBERED = 4_096


class LogMasks(Masks):
    """The masks of a log.

    Only the copy for sharing differs from a config's: no report quotes a log through the masks.
    """

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._users = user_names(self._text)
        self._servers = {
            line.server.label for line in read_log(self._text).lines if line.server and not line.server.is_unnamed
        }
        # A log repeats itself. The cache goes with these masks, so no secret outlives them.
        self._hidden_in_word = lru_cache(_REMEMBERED)(self._judge_word)

    @cached_property
    def edits(self) -> list[Edit]:
        return [
            Edit(line.start() + start, line.start() + end, MASK)
            for line in LINE_CONTENT.finditer(self._text)
            for start, end in self._hidden_in_line(line[0])
        ]

    def _shown_parts(self) -> Iterator[Span]:
        return (part.span() for part in re.finditer(r"[\w.-]++", self._text))

    def _hidden_in_line(self, line: str) -> Iterator[Span]:
        """List in order what to mask in a line. Masks with only spaces between them are one."""
        marks = bytearray(len(line))
        for start, end in (*self._hidden_words(line), *_secrets(line)):
            marks[start:end] = b"\1" * (end - start)
        for gap in re.finditer(" +", line):
            if marks[gap.start() - 1] and marks[gap.end()]:
                marks[gap.start() : gap.end()] = b"\1" * len(gap[0])
        return (run.span() for run in re.finditer(b"\1+", marks) if line[run.start() : run.end()] != MASK)

    def _hidden_words(self, line: str) -> Iterator[Span]:
        for word in _WORD.finditer(line):
            start, text = word.start(), word[0]
            if word["frame"] or not any(map(str.isalnum, text)):
                continue
            hidden = self._hidden_in_word(text, False) if len(text) < _LONGEST_WORD else [(0, len(text))]
            if text[0] == "/" and _BEFORE_ROUTE.search(line, max(start - 40, 0), start):
                yield from _hidden_in_route(text, start)
            if hidden and len(text) < _LONGEST_WORD:
                before = line[max(start - 40, 0) : start]
                if _CODE.fullmatch(text) and _BEFORE_CODE.search(before):
                    continue
                if _BEFORE_NAME.search(before) or (before.endswith("spawn ") and _PROGRAM_NAME.search(text)):
                    hidden = self._hidden_in_word(text, True)
            yield from ((start + first, start + last) for first, last in hidden)

    def _judge_word(self, word: str, is_program: bool) -> list[Span]:
        kept, end = Kept(word, self._users), _PLACE.search(word).start()  # type: ignore[union-attr]
        text = word[:end]
        kept.keep(end, len(word))
        if text in self._servers or _VARIABLE.fullmatch(text):
            kept.name(0, end)
        elif _NUMBER.fullmatch(text) or (is_log_wording(text) and not _is_personal(text, self._users)):
            kept.keep(0, end)
        else:
            words.lone_word(kept, end, is_program=is_program)
        return kept.hidden()


def _hidden_in_route(path: str, start: int) -> Iterator[Span]:
    """Judge the path of a request as it would be judged in a whole address."""
    kept, offset = Kept(_ANY_HOST + path), start - len(_ANY_HOST)
    kept.address(0, len(kept.text))
    return ((max(offset + first, start), offset + last) for first, last in kept.hidden() if offset + last > start)


def _is_personal(text: str, users: Set[str]) -> bool:
    """A login, or a user's name, can be made of ordinary words."""
    return bool(re.search(r"\w@\w|(?i:users|home)[/\\]", text)) or text.lower() in users


def _secrets(line: str) -> Iterator[Span]:
    """What is masked even where it is made of harmless words: secrets, a tool's data and variables' values."""
    yield from ((hit.start, hit.end) for hit in text_hits(line, is_shell=True))
    if (payload := _PAYLOAD.search(line)) and not _FAILED.search(line):
        yield payload.end(), len(line)
    yield from (assignment.span("value") for assignment in _ASSIGNMENT.finditer(line))
    position = 0
    while match := _NAME.search(line, position):
        name, position = match["option"] or match["name"], match.end()
        # In a sentence such as "invalid token: not set", the words are the error.
        if match["prose"]:
            is_value = is_password_name(name) or (name.isupper() and hint_of(name) is Hint.SECRET)
        else:
            is_value = hint_of(name) in (Hint.SECRET, Hint.DOUBTFUL) or _VARIABLE.fullmatch(name) is not None
        if is_value and (value := _VALUE.match(line, position)):
            start, position = value.span("quoted" if value["quote"] else "bare")
            if value["bare"] != "value" and not (value["bare"] and AUTH_SCHEME.match(line, start)):
                kept = Kept(line[start:position])
                words.named_value(kept, 0, position - start, name)
                yield from ((start + first, start + last) for first, last in kept.hidden())
