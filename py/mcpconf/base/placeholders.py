"""Text that a README leaves for its reader to replace."""

from __future__ import annotations

import re
from collections.abc import Iterator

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


def placeholder_spans(text: str) -> Iterator[tuple[int, int]]:
    # Some letters grow when lowered, which would move the offsets.
    lowered = text.lower() if text.isascii() else text.encode("ascii", "replace").decode().lower()
    return (match.span() for match in _PLACEHOLDER.finditer(lowered))


def has_placeholder(text: str) -> bool:
    """True only for wording that nobody uses in a real value, such as YOUR_API_KEY or /path/to/."""
    lowered = text.lower()
    return any(hint in lowered for hint in _HINTS) and _PLACEHOLDER.search(lowered) is not None


def repeats_its_name(name: str, value: str) -> bool:
    """As in `API_KEY=API_KEY` and `--api-key CONTEXT_API_KEY`."""
    if not (value.isupper() and value.isidentifier() and name.strip("-") and len(value) < 100):
        return False
    value, own = value.removesuffix("_HERE"), variable_name(name)
    return value == own or ("_" in own and name[0] == "-" and re.fullmatch(rf"[A-Z]++\d?_{own}", value) is not None)


def is_literal(text: str) -> bool:
    """Whether a word means itself: it holds no placeholder, mask or reference."""
    return bool(text) and not (MASK in text or has_placeholder(text) or deliberate_references(text))
