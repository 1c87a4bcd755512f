"""A stretch of one string that is likely a secret, and why."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mcpconf.base.hints import Hint, hint_of, is_password_name
from mcpconf.base.patterns import regex
from mcpconf.secrets.literals import could_be_credential, literals

Kind = Literal["token", "named", "url", "random"]
# Best evidence first.
KINDS: tuple[Kind, ...] = ("token", "url", "named", "random")


class Hit(NamedTuple):
    start: int
    end: int
    kind: Kind
    label: str = ""


AUTH_SCHEME = regex(
    r"\s*(?:(?:sentry-)?bearer|basic|token|apikey|api-key|digest|bot|key|ssws|oauth)(?:\s+|%20)|bearer$", re.I
)


def value_hits(text: str, start: int, end: int, label: str, kind: Kind | None = None) -> Iterator[Hit]:
    """What could be a credential in a value. With no `kind`, only a bearer token is."""
    if end - start > 1 and text[start] == text[end - 1] and text[start] in "\"'":
        start, end = start + 1, end - 1
    if scheme := AUTH_SCHEME.match(text, start, end):
        start = scheme.end()
        kind = kind or ("named" if scheme[0].strip().lower() == "bearer" else None)
    if kind is None:
        return
    value = text[start:end]
    whole, password = len(value.strip()), kind == "url" or is_password_name(label)
    for first, last, is_default in literals(value):
        stands_alone = is_default or last - first == whole or (last - first >= 8 and value[first - 1] not in "/\\")
        if stands_alone and could_be_credential(value[first:last], password=password):
            yield Hit(start + first, start + last, kind, label)


def named_hits(text: str, start: int, end: int, name: str) -> Iterator[Hit]:
    return value_hits(text, start, end, name, "named" if hint_of(name) is Hint.SECRET else None)
