"""Server addresses, judged as clients judge them."""

from __future__ import annotations

from typing import Literal, NamedTuple

from mcpconf.base.keys import squashed
from mcpconf.base.patterns import regex
from mcpconf.base.references import deliberate_references

# `urlsplit` accepts nearly anything; clients follow the URL Standard, which these patterns approximate.
_PARTS = regex(r"([A-Za-z][A-Za-z0-9+.-]*+):([/\\]*+)([^/\\?#]*+)")
_HOST_AND_PORT = regex(r"(\[[0-9A-Fa-f:.]++\]|[^\x00-\x20#%/:<>?@\[\\\]^|\x7f]++)(?::([0-9]{0,5}))?")
_WEB_SCHEMES = ("http", "https", "ws", "wss", "ftp")


class Address(NamedTuple):
    scheme: str
    host: str
    has_slashes: bool

    @property
    def is_loopback(self) -> bool:
        host = self.host.lower().rstrip(".").strip("[]")
        if host == "localhost" or host.endswith(".localhost"):
            return True
        from ipaddress import ip_address

        try:
            address = ip_address(host)
        except ValueError:
            return False
        return address.is_loopback or address.is_unspecified


def parse_url(text: str) -> Address | None:
    parts = _PARTS.match(text.strip())
    if parts is None:
        return None
    scheme, has_slashes = parts[1].lower(), parts[2].startswith("//")
    if scheme not in _WEB_SCHEMES:
        return Address(scheme, "", has_slashes)
    authority = _HOST_AND_PORT.fullmatch(parts[3].rpartition("@")[2])
    if authority is None or int(authority[2] or 0) > 65535:
        return None
    return Address(scheme, authority[1], has_slashes)


UNKNOWN_HOST = "variable.invalid"


def with_sample_values(url: str) -> str:
    """The address with a plausible value in place of each variable reference."""
    pieces, position = [], 0
    for reference in deliberate_references(url):
        before = url[position : reference.start]
        if reference.start == 0:
            sample = "https" if url.startswith("://", reference.end) else f"https://{UNKNOWN_HOST}/"
        elif before.endswith(":"):
            sample = "1"
        else:
            sample = "" if before[-1:].isdigit() or (position and not before) else UNKNOWN_HOST
        pieces += [before, sample]
        position = reference.end
    return "".join(pieces) + url[position:]


# "builtin" is an entry that the app supplies itself, with no command or address in the file.
Transport = Literal["stdio", "http", "sse", "ws", "builtin"]
_ENDPOINT = regex(r"/(mcp|sse)/?$")


def endpoint_transport(url: str | None) -> Transport | None:
    """What the path of an address suggests, by the convention that servers follow."""
    path = (url or "").strip().partition("?")[0].partition("#")[0]
    match = _ENDPOINT.search(path[-5:])
    if match is None or path[: len(path) - len(match[0])].endswith("/"):
        return None
    return "sse" if match[1] == "sse" else "http"


_TRANSPORTS: dict[str, Transport] = {
    **dict.fromkeys(("stdio", "local", "command"), "stdio"),
    **dict.fromkeys(("http", "https", "remote", "url", "streamable", "streamablehttp", "streamhttp"), "http"),
    **dict.fromkeys(("httpstream", "httpstreaming", "httpstreamable", "streaminghttp"), "http"),
    **dict.fromkeys(("sse", "httpsse"), "sse"),
    **dict.fromkeys(("ws", "websocket"), "ws"),
    "registry": "builtin",
}


def transport_meant(word: str) -> Transport | None:
    return _TRANSPORTS.get(squashed(word))
