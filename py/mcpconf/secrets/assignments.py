"""Names and values inside one string: `--key v`, `KEY=v`, `Header: v`, `"key": "v"`, `Password=v;`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.hints import Hint, hint_of, is_password_name
from mcpconf.base.patterns import regex
from mcpconf.base.shell_lexer import word_spans
from mcpconf.secrets.hits import Hit, named_hits, value_hits

_NAME = regex(
    r"""(?<![\w.$-])(?:
        (?P<flag>--?[A-Za-z][\w.-]{0,63}+)(?:(?P<glued>=)|["']?\ -\ |[ \t]++|\\?["'],\ ?(?=\\?["']))
      | (?P<quoted>[A-Za-z_][\w.-]{0,63}+)(?:\\{0,3}["']|\\)[ \t]{0,8}:[ \t]{0,8}
      | (?P<assigned>[A-Za-z_][\w.-]{1,127}+|[A-Z])(?:=(?!=)|\ =\ )
      | (?<![{:])(?<!\w/)(?P<heading>[A-Za-z][\w-]{1,63}+):(?!//)[ \t]*+
      | (?P<spoken>(?i:bearer))[ ]
    )(?=\S)""",
    re.VERBOSE,
)
_SCHEME = regex(r"(?i:bearer|basic|token)[ \t]+(?=\S)")
_QUOTED = regex(r"""(\\{0,3}["'])((?:\\\\|\\?.)*?)(?:\1(?![\w"'])|$)""", re.DOTALL)
_JSON_WORD = regex(r"-?\d+(?=\s*[,}])")
_ARGUMENT = regex(r"(?:(?!;\ ?[A-Za-z][\w ]{1,30}=|\ --[a-z]|\ &&\ ).)++", re.DOTALL)
_IN_CONNECTION_STRING = regex(r"\{[^{}]{0,200}\}(?=;|$)|(?:[^;]|;(?!\ ?[A-Za-z][\w ]{1,30}=|$))++")
_PAIR = regex(r"\s*[\"']?([A-Za-z_][\w.-]{0,127})[ \t]*(?:=(?!=*$)|=$|:(?!//))[ \t]*")
_FLAG = regex(r"--[a-z][a-z0-9-]*(?:=|$)|-[A-Za-z]$")
_WORD = regex(r"[A-Za-z][a-z-]*[.,;:)]*|[A-Z_]+[.,;:)]*")
_LOGIN_FLAGS = ("-u", "--user", "--auth", "--proxy-user")


def assignment_hits(text: str, *, is_shell: bool) -> Iterator[Hit]:
    """Find likely secrets after names in a string.

    In a shell a space ends a value. In a single argument the value runs on, spaces included.
    """
    position = 0
    while match := _NAME.search(text, position):
        position = match.end()
        form = "flag" if match["flag"] else str(match.lastgroup)
        name = match[form]
        if not _is_of_interest(name, form):
            continue
        start, end = _value_span(text, match, is_shell)
        hits = list(_hits(text, start, end, name, form))
        yield from hits
        if hits:
            position = max(position, end)
        elif end - start > 256:  # Looking inside it again and again would take quadratic time.
            position = max(position, end - 256)


def _is_of_interest(name: str, form: str) -> bool:
    if form in ("quoted", "spoken") or name in _LOGIN_FLAGS or (form == "assigned" and name.isupper()):
        return True
    hint = hint_of(name)
    return hint is Hint.SECRET or name.lower() in ("--key", "pwd") or (hint is Hint.SETTINGS and form == "flag")


def _value_span(text: str, name: re.Match[str], is_shell: bool) -> tuple[int, int]:
    start = name.end()
    runs_on = name.start() == 0 and not is_shell and not name["spoken"]
    if (quoted := _QUOTED.match(text, start)) and (not runs_on or quoted.end() == len(text)):
        return quoted.span(2)
    before = text[max(name.start() - 2, 0) : name.start()]
    if name["quoted"]:
        pattern = _JSON_WORD
    elif before.endswith(("'", '"')) and (end := text.find(before[-1], start, start + 4096)) >= 0:
        return start, end
    elif name["assigned"] and before.endswith((";", "; ")) and not (is_shell and name["assigned"].isupper()):
        pattern = _IN_CONNECTION_STRING
    elif before.endswith(("?", "&")) and before != "&&":
        return start, start  # A URL's query has its own detector.
    elif runs_on:
        pattern = _ARGUMENT
    else:
        scheme = _SCHEME.match(text, start)
        end = next(word_spans(text, scheme.end() if scheme else start))[1]
        # After "Bearer", it may end a quoted header.
        return start, start + len(text[start:end].rstrip("\"'")) if name["spoken"] else end
    value = pattern.match(text, start)
    return value.span() if value else (start, start)


def _hits(text: str, start: int, end: int, name: str, form: str) -> Iterator[Hit]:
    if form == "flag":
        yield from flag_hits(text, start, end, name)
    elif form == "spoken" or (form == "heading" and text[start - 1] != ":"):
        # Prose says "token: see below" and "the key is optional".
        is_word = _WORD.fullmatch(text, start, end) is not None
        if not is_word and form == "heading":
            yield from named_hits(text, start, end, name)
        elif not is_word and end - start >= 6 and text[start] not in "(<`-":
            yield from value_hits(text, start, end, name, "named")
    elif name.lower() == "pwd" or (
        form == "assigned" and is_password_name(name) and ";" in text[max(start - 20, 0) : end + 1]
    ):
        yield from value_hits(text, start, end, name, "url")
    else:
        yield from named_hits(text, start, end, name)


def flag_hits(text: str, start: int, end: int, flag: str) -> Iterator[Hit]:
    """Find likely secrets in the value that follows a flag."""
    value, hint = text[start:end], hint_of(flag)
    if _FLAG.match(value):
        return
    if flag in _LOGIN_FLAGS and ":" in value and "://" not in value:
        if not value.replace(":", "").isdigit() and "$(" not in value:  # Docker takes a user and a group id.
            yield from value_hits(text, start + value.index(":") + 1, end, flag, "url")
    elif hint is Hint.SETTINGS:
        if _PAIR.match(value):
            yield from pair_hits(text, start, end, flag)
    elif hint is Hint.SECRET:
        yield from named_hits(text, start, end, flag)
    elif flag == "--key":
        yield from value_hits(text, start, end, flag, "named")


def pair_hits(text: str, start: int, end: int, label: str) -> Iterator[Hit]:
    """Find likely secrets in the value of `NAME=value` or `Name: value`."""
    if pair := _PAIR.match(text, start, end):
        closed = end - 1 if text[start] in "\"'" and text[end - 1] == text[start] else end
        return named_hits(text, pair.end(), closed, pair[1])
    return value_hits(text, start, end, label)


def is_pair(text: str) -> bool:
    return _PAIR.match(text) is not None
