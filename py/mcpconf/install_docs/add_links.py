"""The link that opens a copy of the page with a server to add."""

from __future__ import annotations

import base64
import re
from contextlib import suppress
from urllib.parse import quote, unquote, unquote_plus

from mcpconf.base.addresses import parse_url
from mcpconf.base.errors import RefusedError
from mcpconf.base.limits import MAX_LINKED
from mcpconf.base.messages import Translator, _
from mcpconf.base.patterns import regex

_TOO_LONG = _("A link can hold a snippet of {limit} bytes at most.", limit=MAX_LINKED)
_BASE64 = regex(r"[\w+/-]++=*+", re.ASCII)
# An encoder that leaves no other sign alone would have escaped a plus too, so there it stands for a space.
_FORM_ENCODED = regex(r"(?:[\w.~*+-]|%(?!20))++", re.ASCII)


def link_to_add(page: str, snippet: str, lang: str = "en") -> str:
    """Makes the link, which is safe in Markdown as it is. What `page` has in its own fragment is kept."""
    address, content = parse_url(page), snippet.encode("utf-8", "backslashreplace")
    is_web = address and re.match(r"(?i)https?://[^/\\?#@]++(?!@)", page) and page.isprintable() and " " not in page
    if not is_web:
        refusal = _("The page's address must start with https:// or http://, and hold no login or space.")
        raise RefusedError(Translator(lang)(refusal))
    if len(content) > MAX_LINKED:
        raise RefusedError(Translator(lang)(_TOO_LONG))
    base, _sign, fragment = page.partition("#")
    others = [quote(part, safe="=%") for part in fragment.split("&") if part and not part.startswith("add=")]
    payload = base64.urlsafe_b64encode(content).decode().rstrip("=")
    return quote(base, safe="%/:?=&@+,[]") + "&".join([f"#add={payload}", *others])


def snippet_of_link(payload: str, lang: str = "en") -> str:
    """Decodes a link's snippet. `payload` is what follows `add=`, up to the next `&`."""
    snippet = _decoded(payload) if len(payload) <= MAX_LINKED * len("%00") else payload
    if snippet and len(snippet.encode("utf-8", "replace")) > MAX_LINKED:
        raise RefusedError(Translator(lang)(_TOO_LONG))
    if not (snippet and snippet.strip()) or re.search("[\0\ud800-\udfff]", snippet):
        refusal = _("The link holds no snippet that can be read. It may have been cut short: open it again, whole.")
        raise RefusedError(Translator(lang)(refusal))
    return snippet


def _decoded(payload: str) -> str | None:
    try:
        text = unquote(payload, errors="strict")
        if _BASE64.fullmatch(text):
            with suppress(ValueError):
                return base64.urlsafe_b64decode(text + "==").decode()
        if _FORM_ENCODED.fullmatch(payload):
            text = unquote_plus(payload)
    except ValueError:
        return None
    return None if _BASE64.fullmatch(text) else text
