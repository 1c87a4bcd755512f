"""A stretch of one string that should be masked, and why."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mcpconf.base.hints import Hint, hint_of, is_password_name
from mcpconf.secrets.literals import could_be_credential, literals

Kind = Literal["token", "named", "url", "random"]
# Best evidence first. These draw a warning; the other reasons only mask.
KINDS: tuple[Kind, ...] = ("token", "url", "named", "random")
Reason = Kind | Literal["caution", "home"]


class Hit(NamedTuple):
    start: int
    end: int
    reason: Reason
    label: str = ""


_SCHEME = re.compile(r"\s*(?:bearer|basic|token|apikey|api-key|digest|bot|key|ssws|oauth)(?:\s+|%20)|bearer$", re.I)


def value_hits(text: str, start: int, end: int, label: str, kind: Kind | None = None) -> Iterator[Hit]:
    """Mask a value but for its references and auth scheme. With a `kind`, what could be a credential is one."""
    if end - start > 1 and text[start] == text[end - 1] and text[start] in "\"'":
        start, end = start + 1, end - 1
    if scheme := _SCHEME.match(text, start, end):
        start = scheme.end()
        kind = kind or ("named" if scheme[0].strip().lower() == "bearer" else None)
    value = text[start:end]
    whole = len(value.strip())
    for first, last, is_default in literals(value):
        if last - first < min(whole, 3) and not is_default and not any(map(str.isalnum, value[first:last])):
            continue  # A stray sign beside a reference.
        stands_alone = is_default or last - first == whole or (last - first >= 8 and value[first - 1] not in "/\\")
        likely = (
            kind is not None
            and stands_alone
            and could_be_credential(value[first:last], password=kind == "url" or is_password_name(label))
        )
        yield Hit(start + first, start + last, kind if kind and likely else "caution", label)


def named_hits(text: str, start: int, end: int, name: str) -> Iterator[Hit]:
    """Mask a value, as a secret if its name is a credential's."""
    return value_hits(text, start, end, name, "named" if hint_of(name) is Hint.SECRET else None)
