"""Finds the parts of a text that its reader must replace, and fits a value into one."""

from __future__ import annotations

import json
import re
import shlex
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import quote

from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import unfilled_spans
from mcpconf.secrets.hits import AUTH_SCHEME
from mcpconf.syntax.tree import Edit, Span

# What reads a text again after the app has passed it on.
Reader = Literal["posix", "powershell", "cmd"] | None
AddressPart = Literal["login", "host", "path", "query"]

_ADDRESS = regex(
    r"""(?<![\w+.-])(?P<scheme>[A-Za-z][\w+.-]{0,30}+)://(?:(?P<login>[^\s"'/?#]*)@)?"""
    r"""(?P<host>[^\s"'/?#;,]*+)(?P<path>[^\s"'?#;]*+)(?P<query>[^\s"']*+)"""
)
_ADDRESS_PARTS: tuple[AddressPart, ...] = ("login", "host", "path", "query")
_BETWEEN: dict[AddressPart, str] = {"login": ":", "host": ":", "path": "/", "query": "?#&;="}
# Any but that of a Windows drive.
_COLON = r"""(?<!(?<![^\s=,;"'])[A-Za-z]):|:(?![/\\])"""
# What ends a value among others: in a list, a mount, a header, JSON, or a command line that is one string.
_BOUNDARY = regex(rf"""[,;="']|{_COLON}| (?=[-/~])|(?<!\S)-[\w-]{{1,60}}+ """)
_BOUNDARY_IN_A_SCRIPT = regex(rf"""[\s,;="'&|()]|{_COLON}""")
_GLUE_BEFORE, _GLUE_AFTER = regex(r"[\w.-]{1,40}+$"), regex(r"[\w.@-]++")
_SCHEME_BEFORE = regex(r"""(?:^|(?<=[\s:="']))[\w-]{3,15}+ $""")


class Address(NamedTuple):
    """An address in a text, and the part of it that holds some stretch."""

    match: re.Match[str]
    part: AddressPart


def address_around(text: str, start: int, end: int) -> Address | None:
    if "://" not in text[:start]:
        return None
    # A placeholder may hold a space, and a reference any sign.
    plain = text[:start] + re.sub(r"[^/]", "x", text[start:end]) + text[end:]
    match = next((one for one in _ADDRESS.finditer(plain) if one.end("scheme") < start < one.end()), None)
    return match and Address(match, next(part for part in _ADDRESS_PARTS if start < match.end(part)))


def find_blanks(text: str, name: str, reader: Reader, *, is_argument: bool) -> Iterator[Span]:
    """Find each placeholder, with all of the value that it stands for. `name` is the text's own, if it has one."""
    spans, position = unfilled_spans(name, text), 0
    cuts = [cut.span() for cut in (_BOUNDARY_IN_A_SCRIPT if reader else _BOUNDARY).finditer(text)] if spans else []
    starts, ends = [start for start, _end in cuts] + [len(text)], [0] + [end for _start, end in cuts]
    for start, end in spans:
        if start < position:
            continue
        if address := address_around(text, start, end):
            first, last = _in_address(text, start, end, address)
        else:
            first, last = ends[bisect_right(ends, start) - 1], starts[bisect_left(starts, end)]
            scheme = AUTH_SCHEME.match(text, first, start)
            first = scheme.end() if scheme else min(start, last - len(text[first:last].lstrip()))
            is_path = re.search(r"[/\\]", text[first:last]) and text[start - 1 : start] != "@"
            if is_argument and text[start] == "<" and not is_path:
                first, last = start, end
        yield max(first, position), last
        position = last


def _in_address(text: str, start: int, end: int, address: Address) -> Span:
    first, last = address.match.span(address.part)
    if address.part == "path" and "/" in text[start:end]:
        return first, max(last, end)
    while start > first and text[start - 1] not in _BETWEEN[address.part]:
        start -= 1
    while end < last and text[end] not in _BETWEEN[address.part]:
        end += 1
    return start, end


def fitted(text: str, start: int, end: int, value: str, reader: Reader) -> Edit:
    """Put a value in a blank, escaped for its place. It takes in what the value repeats of the text around it."""
    # Windows' "Copy as path" puts quotes round a path.
    value = re.sub(r'^"((?:[A-Za-z]:|\\)\\[^"]*)"$', r"\1", value)
    address = address_around(text, start, end)
    edit = _for_address(text, Edit(start, end, value), address) if address else _undoubled(text, start, end, value)
    before = text[: edit.start]
    if reader:
        return edit._replace(replacement=_for_shell(edit.replacement, before, reader))
    if before.lstrip().startswith(("{", "[")) and _open_quote(before) == '"':
        return edit._replace(replacement=json.dumps(edit.replacement, ensure_ascii=False)[1:-1])
    return edit


def _undoubled(text: str, start: int, end: int, value: str) -> Edit:
    before = text[max(start - 40, 0) : start]
    scheme, glued, following = _SCHEME_BEFORE.search(before), _GLUE_BEFORE.search(before), _GLUE_AFTER.match(text, end)
    if scheme and AUTH_SCHEME.fullmatch(scheme[0]) and AUTH_SCHEME.match(value):
        start -= len(scheme[0])
    elif glued and value.startswith(glued[0]):
        start -= len(glued[0])
    if following and (value.endswith(following[0]) or (following[0][0] == "@" and "@" in value)):
        end = following.end()
    return Edit(start, end, value)


def _for_address(text: str, edit: Edit, address: Address) -> Edit:
    (start, end, value), (match, part) = edit, address
    given = _ADDRESS.fullmatch(value)
    if given and part != "query":
        if match["login"] and not given["login"] and part == "host":
            return Edit(start, match.end("host"), given["host"])
        last = "query" if given["query"] else "path" if given["path"].strip("/") else "host"
        return Edit(match.start(), match.end(last), value.rstrip("/") if last == "host" else value)
    if part == "host":
        if text[start - 1] == ":":
            return edit
        site = text[start:end].partition(".")[2]
        # For your-team.example.com, people give their team's name alone.
        if "." in site and re.fullmatch(r"(?!localhost$)[\w-]+", value) and not unfilled_spans("", site):
            return Edit(start, end, f"{value}.{site}")
        rest = _GLUE_AFTER.match(text, end)
        end = rest.end() if rest and "." in value and rest[0][0] == "." else end
        return Edit(start, match.end("host") if ":" in value else end, value.rstrip("/"))
    if part == "path":
        lead = "/" if text[start] == "/" and not value.startswith("/") else ""
        # A database's address with no host ends in a plain path, which its reader does not decode.
        is_decoded = match["host"] or match["scheme"] == "file"
        return Edit(start, end, lead + (quote(value, safe="/:@", errors="replace") if is_decoded else value))
    return Edit(start, end, quote(value, safe="" if part == "login" else "/:,@", errors="replace"))


def _open_quote(before: str) -> str:
    """The quote that is still open at the end of a text."""
    return re.sub(r"""\\.|"(?:[^"\\]|\\.)*+"|'[^']*+'|(["']).*|[^"'\\]++""", r"\1", before, flags=re.DOTALL)[-1:]


def _for_shell(value: str, before: str, reader: Reader) -> str:
    opened = _open_quote(before)
    if reader == "cmd":
        return value if opened == '"' or re.fullmatch(r"[\w@+:./\\~-]+", value) else f'"{value}"'
    if reader == "powershell":
        if opened == '"':
            return re.sub(r'[`$"]', r"`\g<0>", value)
        doubled = value.replace("'", "''")
        return doubled if opened or re.fullmatch(r"[\w:./\\~-]+", value) else f"'{doubled}'"
    if opened == '"':
        return re.sub(r'[\\$`"]', r"\\\g<0>", value)
    if opened == "'":
        return value.replace("'", "'\\''")
    # In quotes, a tilde would no longer be the home folder.
    return "~/" + shlex.quote(value[2:]) if value.startswith("~/") else shlex.quote(value)
