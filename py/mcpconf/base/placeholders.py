"""Text that a README leaves for its reader to replace."""

from __future__ import annotations

import re
from collections.abc import Iterator

_PLACEHOLDER = re.compile(
    r"""(?<![a-z0-9])(?:
        your[-_\ ][\w\ -]{0,40}?(?:key|token|secret|password|id|name|path|url|here|pat|dir|directory|domain|email)
      | (?:absolute[/\\_-]{1,2})?path[/\\_-]{1,2}to
      | (?:key|token|secret|password|path)[-_\ ](?:goes[-_\ ])?here
      | (?:replace|change)[-_]?(?:me|this|with)
      | x{6,200}
    )(?![a-z0-9])
    | (?<![\w<])<[a-z][\w\ .-]{1,60}>""",
    re.VERBOSE,
)
_HINTS = ("your", "path", "here", "replace", "change", "xxxxxx", "<")


def placeholder_spans(text: str) -> Iterator[tuple[int, int]]:
    # Some letters grow when lowered, which would move the offsets.
    lowered = text.lower() if text.isascii() else text.encode("ascii", "replace").decode().lower()
    return (match.span() for match in _PLACEHOLDER.finditer(lowered))


def has_placeholder(text: str) -> bool:
    """True only for wording that nobody uses in a real value, such as YOUR_API_KEY or /path/to/."""
    lowered = text.lower()
    return any(hint in lowered for hint in _HINTS) and _PLACEHOLDER.search(lowered) is not None


MASK = "REDACTED"
