"""The likely secrets in one string, given where it stands."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.hints import Hint, hint_of
from mcpconf.base.patterns import regex
from mcpconf.secrets.assignments import assignment_hits, flag_hits, is_pair, pair_hits
from mcpconf.secrets.hits import Hit, named_hits, value_hits
from mcpconf.secrets.literals import literals
from mcpconf.secrets.logins import url_hits
from mcpconf.secrets.tokens import random_hits, token_hits

# Most strings are plain words, package names and paths, and have none of these.
_MAY_BE_GENERATED = regex(r"[A-Z0-9][\w+/.:-]{7}|[a-z]{12}|[\w+/-]{8}[A-Z0-9]")
_MAY_ASSIGN = regex(r"=|:(?!//)|(?:^|[^\w.$-])-|(?i:bearer )")
_FLAG = regex(r"--?[A-Za-z][\w.-]{0,63}|/[cCk]")
_DANGLING_NAME = regex(r"([\w-]{1,64})[:=] ?(?:Bearer|Basic)? ?|(Bearer)")
_VARIABLE_NAME = regex(r"[A-Z_][A-Z0-9_]*|[a-z_]+|[A-Za-z]+(?:_[A-Za-z]+)+")
_UNCLOSED_DEFAULT = regex(r"\$\{(\w++):-")
_URL = regex(r"[a-z]+://")


def text_hits(text: str, *, is_shell: bool = False) -> list[Hit]:
    """What the text gives away by itself."""
    hits: list[Hit] = []
    if len(text) >= 16 and _MAY_BE_GENERATED.search(text):
        hits += token_hits(text)
        hits += random_hits(text)
    if "://" in text or "?" in text or (":" in text and "@" in text):
        hits += url_hits(text)
    if _MAY_ASSIGN.search(text):
        hits += assignment_hits(text, is_shell=is_shell)
    if "${" in text:
        hits += _default_hits(text)
    return hits


def _default_hits(text: str) -> Iterator[Hit]:
    if unclosed := _UNCLOSED_DEFAULT.search(text, text.rfind("}") + 1):
        yield from named_hits(text, unclosed.end(), len(text), unclosed[1])
    for start, end, is_default in literals(text):
        # An address keeps its host, and has its own detector.
        if is_default and not _URL.match(text, start):
            opening = text.rfind("${", 0, start)
            yield from named_hits(text, start, end, text[opening + 2 : start].rstrip(":-=").rpartition(":")[2])


def field_hits(text: str, name: str, within: Hint) -> list[Hit]:
    """Find likely secrets in the value of the field `name`. `within` is the hint of the table that holds it."""
    hint = hint_of(name)
    hits = text_hits(text, is_shell=hint is Hint.SHELL)
    if hits and hint is Hint.IDENTIFIER:
        hits = _without_random_secrets(hits)
    if Hint.VARIABLE_NAMES in (hint, within):
        if not _VARIABLE_NAME.fullmatch(text):
            kind = hint_of(name) is Hint.SECRET or "token" in name.lower()
            hits += value_hits(text, 0, len(text), name, "named") if kind else pair_hits(text, 0, len(text), name)
    elif within is Hint.SETTINGS or hint is Hint.SECRET:
        hits += named_hits(text, 0, len(text), name)
    elif hint is Hint.SETTINGS:
        hits += pair_hits(text, 0, len(text), name)
    return hits


def item_hits(text: str, name: str, within: Hint, previous: str, before_previous: str) -> list[Hit]:
    """Find likely secrets in an item of the list `name`. The two items before it may name it."""
    if _FLAG.fullmatch(previous):
        hint = hint_of(previous)
        hits = text_hits(text, is_shell=hint is Hint.SHELL)
        if hint is Hint.IDENTIFIER:
            hits = _without_random_secrets(hits)
        hits += flag_hits(text, 0, len(text), previous)
    elif dangling := _DANGLING_NAME.fullmatch(previous):
        hits = field_hits(text, dangling[1] or dangling[2], within)
    elif before_previous in ("--header", "--headers", "-H") and _is_header_name(previous, text):
        hits = field_hits(text, previous, Hint.SETTINGS)
    else:
        hits = text_hits(text)
    if within is not Hint.PLAIN or hint_of(name) not in (Hint.PLAIN, Hint.SHELL):
        return _without_random_secrets(hits) + field_hits(text, name, within)
    return hits


def _is_header_name(previous: str, text: str) -> bool:
    """Whether the item before is a header's name. Some proxies take a header as two arguments."""
    return previous.replace("-", "").isalnum() and not text.startswith("-") and not _URL.match(text)


def key_hits(text: str, within: Hint) -> list[Hit]:
    hits = text_hits(text)
    if within is Hint.SETTINGS and ("=" in text or ":" in text) and is_pair(text):
        hits += pair_hits(text, 0, len(text), "")
    return hits


def _without_random_secrets(hits: list[Hit]) -> list[Hit]:
    return [hit for hit in hits if hit.kind != "random"]
