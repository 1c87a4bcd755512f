"""The encodings of a link, undone without losing track of the text."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator

from mcpconf.base.patterns import regex
from mcpconf.inputs.traced import Traced, spliced

_ESCAPES = regex(
    r"(?i:%[0-7][0-9a-f]|%[cd][0-9a-f]%[89ab][0-9a-f]|%e[0-9a-f](?:%[89ab][0-9a-f]){2}|%f[0-4](?:%[89ab][0-9a-f]){3})|\+"
)
LONE_PERCENT = regex(r"%(?![0-9A-Fa-f]{2})")


def percent_decoded(source: Traced, *, plus_is_space: bool = False) -> Traced:
    def changes() -> Iterator[tuple[int, int, Traced]]:
        for escape in _ESCAPES.finditer(source.text):
            if escape[0] != "+" or plus_is_space:
                text = " " if escape[0] == "+" else bytes.fromhex(escape[0].replace("%", "")).decode(errors="replace")
                span = source.starts[escape.start()], source.ends[escape.end() - 1]
                yield *escape.span(), Traced.standing_at(text, span)

    return spliced(source, changes())


def percent_encoded(text: str) -> str:
    return re.sub(r"[^\w.~-]", lambda sign: "%" + sign[0].encode().hex("%").upper(), text, flags=re.ASCII)


def base64_decoded(source: Traced) -> Traced | None:
    """All of `source` stands for each character. The alphabet for addresses, and lost padding, pass."""
    text = source.text.replace("-", "+").replace("_", "/")
    try:
        decoded = base64.b64decode(text + "=" * (-len(text) % 4), validate=True).decode()
    except ValueError:
        return None
    return Traced.standing_at(decoded, source.span)


def base64_encoded(text: str) -> str:
    return percent_encoded(base64.b64encode(text.encode()).decode())


def parameters(query: Traced) -> Iterator[tuple[Traced, Traced]]:
    """Names and values, still encoded. In HTML, `&amp;` stands between them."""
    for part in query.pieces(r"(?:(?<=&amp;)|(?<![^&])(?!amp;))[^&]++"):
        name, value = part.partition("=")
        yield name, value or part[len(part) :]
