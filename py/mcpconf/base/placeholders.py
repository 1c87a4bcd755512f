"""Text that a README leaves for its reader to replace."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.hints import is_secret_name
from mcpconf.base.patterns import regex
from mcpconf.base.references import deliberate_references, variable_name

MASK = "REDACTED"

_PLACEHOLDER = regex(
    r"""(?<![a-z0-9])(?:
        your[-_\ .][\w\ -]{0,40}?(?:
            key|token|secret|password|id|name|path|url|uri|here|pat|dir|directory|folder|domain|email|ip|address|host
          | port|server|instance|company|org|organi[sz]ation|project|workspace|account|user|database|db|profile|region
          | repo|vault|subdomain|site|endpoint|string|bucket|team|tenant)
      | your(?:user(?:name)?|name|domain|company|org|api_?key|token|password)
      | (?:(?:absolute|full)[/\\_-]{1,2})?path[/\\_-]{1,2}to
      | (?<=[/\\])(?:absolute|full)[/\\_-]{1,2}path
      | (?<=users[/\\])user_?name(?=[/\\]|$) | (?<=users\\\\)user_?name(?=\\|$) | (?<=/home/)user_?name(?=/|$)
      | (?:key|token|secret|password|path)[-_\ ](?:goes[-_\ ])?here
      | (?:replace|change)[-_]?(?:me|this|with)
      | x{6,200}
    )(?![a-z0-9])
    | (?<![\w<])<[a-z][\w\ .-]{1,60}>""",
    re.VERBOSE,
)
_HINTS = ("your", "path", "here", "replace", "change", "xxxxxx", "<", "username", "user_name")
# These would pass for real values anywhere but under a credential's name.
_STAND_IN = regex(
    r"""[\w-]{0,20}?(?:\*{3,}+|\.{3,}+|…|•{3,}+)[\w-]{0,6}+ | (?:[a-z]{2,12}+[-_]){0,3}x{3,}+
    | (?:insert|enter|paste|put|add|replace|your)(?:[-_\ ][a-z0-9]{1,20}+){0,6}?[-_\ ](?:key|token|secret|password|here)
    | \[[a-z][a-z_\ -]{2,60}+\] | __[a-z][a-z_]{2,60}__ | todo | tbd | api[-_\ ]?key
    | process\.env\.\w++ | os\.(?:environ|getenv)[.(\[].++""",
    re.VERBOSE | re.IGNORECASE,
)
_SCHEME = r"(?:(?i:bearer|basic|token)[ ]++)?"
_WHOLE_VALUE = regex(rf"\s*+{_SCHEME}(?P<value>.{{1,200}}?)\s*+")
_NAMED_VALUE = regex(
    rf"""(?<![\w-])(?P<name>[\w-]{{2,64}}+)["']?[=:][ ]?["']?{_SCHEME}(?P<value>[^\s"'&;,=:]{{1,200}}+)"""
)
# As in T01234567, and in a list of such ids.
_SAMPLE_IDS = regex(r"[A-Z]0?1234567(?:890?|8)?(?:, ?[A-Z][0-9]{7,10}+)*+")
_SAMPLE_LOGIN = regex(r"(?i)://(?P<user>(?:db|my)?_?user(?:_?name)?):(?P<password>(?:db|my)?_?pass(?:word)?|\*{3,}+)@")
_SAMPLE_PASSWORD = regex(r"://[^\s/:@]{1,100}+:(\*{3,}+|PASSWORD|\[[A-Z_-]{3,40}+\])@")


def placeholder_spans(text: str) -> Iterator[tuple[int, int]]:
    # Some letters grow when lowered, which would move the offsets.
    lowered = text.lower() if text.isascii() else text.encode("ascii", "replace").decode().lower()
    return (match.span() for match in _PLACEHOLDER.finditer(lowered))


def has_placeholder(text: str) -> bool:
    """True only for wording that nobody uses in a real value, such as YOUR_API_KEY or /path/to/."""
    lowered = text.lower()
    return any(hint in lowered for hint in _HINTS) and _PLACEHOLDER.search(lowered) is not None


def unfilled_spans(name: str, text: str) -> list[tuple[int, int]]:
    """Find all that is still to be replaced in the value of a variable, header or option `name`.

    Besides placeholders, that is a mask, and what stands for a credential, such as `sk-...` or `user:password@`.
    """
    spans = [*placeholder_spans(text)] if has_placeholder(text) else []
    if "1234567" in text and _SAMPLE_IDS.fullmatch(text):
        spans.append((0, len(text)))
    if MASK in text:
        spans += (mask.span() for mask in re.finditer(rf"(?<![A-Za-z]){MASK}(?![A-Za-z])", text))
    if (
        name
        and is_secret_name(name)
        and (whole := _WHOLE_VALUE.fullmatch(text))
        and _STAND_IN.fullmatch(whole["value"])
    ):
        spans.append(whole.span("value"))
    elif "=" in text or ":" in text:
        named = (found for found in _NAMED_VALUE.finditer(text) if _STAND_IN.fullmatch(found["value"]))
        spans += (found.span("value") for found in named if is_secret_name(found["name"]))
    if "@" in text and "://" in text:
        spans += (login.span(part) for login in _SAMPLE_LOGIN.finditer(text) for part in ("user", "password"))
        spans += (login.span(1) for login in _SAMPLE_PASSWORD.finditer(text))
    return sorted(spans, key=lambda span: (span[0], -span[1]))


def repeats_its_name(name: str, value: str) -> bool:
    """Whether a value only repeats its name, as in `API_KEY=API_KEY` and `--api-key CONTEXT_API_KEY`."""
    if not (value.isupper() and value.isidentifier() and name.strip("-") and len(value) < 100):
        return False
    value, own = value.removesuffix("_HERE"), variable_name(name)
    return value == own or ("_" in own and name[0] == "-" and re.fullmatch(rf"[A-Z]++\d?_{own}", value) is not None)


def is_literal(text: str) -> bool:
    """Whether a word means itself: it holds no placeholder, mask or reference."""
    return bool(text) and not (MASK in text or has_placeholder(text) or deliberate_references(text))
