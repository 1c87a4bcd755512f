"""Logins and query values in URLs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.hints import Hint, hint_of
from mcpconf.base.patterns import regex
from mcpconf.secrets.hits import Hit, value_hits

# An address may also start with a variable, or lack its scheme.
_AFTER_SCHEME = regex(r"(?:://|^(?=[^\s?:]++(?::\d++[^\s?:]*+)?\?))(\S+)")
_HOST = r"(?:[\w.-]+|\[[\w:.]+\])"
_PORT = r"(?::(?:\d{1,5}|\$\{[^}]*\}|\$\w+|\{[\w:]+\}|%\w+%|<\w+>))"
_END = r"(?:[/?#,;\"']|$)"
_NO_LOGIN = regex(rf"/|(?:{_HOST}|\$?\{{[^}}]*\}}){_PORT}?(?:[/?#]|[,;\"'](?![^/]*@)|$)")
_PORT_FIRST = regex(r"[\w.-]+:\d+[/?#]")
_CERTAIN_HOST = regex(rf"@(?=(?:localhost|[\w-]+(?:\.[\w-]+)+|[\w-]+(?=:\d)){_PORT}?(?:[/?]|$))")
_SPACED_LOGIN = regex(r"://([\w.%-]{1,64}:(?!\d+(?:[/\s]|$))[^\s@]{1,64}(?: [^\s@]{1,64}){1,4})@[\w-]")
_BARE_LOGIN = regex(
    r"""(?:(?<![^\s="'])(?!mailto:|npm:|jsr:)[\w.-]{1,64}:(?!//)|thin:\w{1,64}/)(?P<password>\S{1,128})
        @(?=tcp\(|//|localhost|\d{1,3}(?:\.\d{1,3}){3}|(?!sha\d)[a-z][\w-]*(?:\.[a-z]|:\d))""",
    re.VERBOSE,
)
_QUERY_START = regex(r"\?|#(?=[\w-]{1,64}=)")
_PARAMETER = regex(r"[?&#]([^\s=&?#]{1,128})=((?:[^&]|&(?![^\s=&?#]{1,128}(?:[=&]|$)))*+)")
_SECRET_PARAMETERS = frozenset({"key", "sig", "signature", "auth", "code", "pwd"})
_LONGEST_LOGIN = 4096


def url_hits(text: str) -> Iterator[Hit]:
    for match in _AFTER_SCHEME.finditer(text):
        start, end = match.span(1)
        quote = _opening_quote(text, match.start())
        if quote and (closing := text.rfind(quote, start, end)) >= 0:
            end = closing
        yield from _query_hits(text, start, end)
        # One word can hold several addresses, as in a list or a redirect.
        while "@" in text[start : min(end, start + _LONGEST_LOGIN)]:
            following = text.find("://", start, end)
            if (at := _login_end(text, start, min(end if following < 0 else following, start + _LONGEST_LOGIN))) > 0:
                yield from _login_hits(text, start, at)
            if following < 0:
                break
            start = following + 3
    if "@" in text:
        for match in _SPACED_LOGIN.finditer(text):
            yield from _login_hits(text, *match.span(1))
        for match in _BARE_LOGIN.finditer(text):
            if "://" not in match[0]:
                yield from value_hits(text, *match.span("password"), "", "url")


def _opening_quote(text: str, scheme_end: int) -> str:
    before = text[max(scheme_end - 40, 0) : scheme_end].rstrip("abcdefghijklmnopqrstuvwxyz0123456789+")[-1:]
    return before if before in "\"'" else ""


def _login_end(text: str, start: int, end: int) -> int:
    """Where the `@` before the host is, or -1. People leave `@`, `/` and `#` unescaped in passwords."""
    if _NO_LOGIN.match(text, start, end):
        is_web = text.endswith(("http://", "https://", "ws://", "wss://"), 0, start)
        if is_web or not _PORT_FIRST.match(text, start, end):
            return -1
    host = _CERTAIN_HOST.search(text, start, end)
    return host.start() if host else text.rfind("@", start, end)


def _login_hits(text: str, start: int, end: int) -> Iterator[Hit]:
    user = re.match(r"(?:\$?\{[^{}]{0,200}\}|[^:])*", text[start:end])
    colon = start + (user.end() if user else 0)
    if colon < end and text[start:colon] != text[colon + 1 : end]:  # Not postgres:postgres.
        yield from value_hits(text, colon + 1, end, "", "url")


def _query_hits(text: str, start: int, end: int) -> Iterator[Hit]:
    query = _QUERY_START.search(text, start, end)
    if query is None:
        return
    for match in _PARAMETER.finditer(text, query.start(), end):
        name = match[1]
        is_secret = hint_of(name) is Hint.SECRET or name.lower() in _SECRET_PARAMETERS
        yield from value_hits(text, *match.span(2), name, "named" if is_secret else None)
