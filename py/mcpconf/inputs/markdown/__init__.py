"""Install docs in Markdown or MDX: the config blocks, `mcp add` lines and install links in them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mcpconf.base.keys import ROOT_KEYS
from mcpconf.base.limits import MAX_SERVERS
from mcpconf.base.patterns import regex

if TYPE_CHECKING:
    from mcpconf.inputs.markdown.snippet import Snippet

# A chat may have put a backslash before an underscore.
_ROOT_KEY = "|".join(ROOT_KEYS).replace("_", r"\\?_")
_LANDMARK = regex(
    rf"""^(?:[ \t>]{{0,80}}+(?P<fence>```|~~~) | (?P<title>\#{{1,6}}\ |[ \t]*+<(?:summary|h[1-6]|Tab|Accordion))
    | (?P<config>\ {{0,3}}+\[*+(?:{_ROOT_KEY})(?:[:.]|\](?!:)) | \{{(?![/%]) | \w++\ =\ "{{3}} ))""",
    re.MULTILINE | re.VERBOSE,
)


def looks_like_markdown(text: str, filename: str | None = None) -> bool:
    """True for install docs. One block with a title or a sentence before it is a snippet, not docs."""
    if filename and "." in filename[-10:] and not filename.lower().endswith(".txt"):
        return filename.lower().endswith((".md", ".mdx", ".markdown"))
    if "```" not in text and "~~~" not in text and "](" not in text:
        return False
    fences = titles = 0
    for mark in _LANDMARK.finditer(text):
        if mark["fence"]:
            fences += 1
        elif fences % 2 == 0:
            if mark["config"]:
                return False
            titles += 1
    return titles > 1 or (titles == 1 and fences > 2)


def find_snippets(text: str) -> list[Snippet]:
    """Finds them in the order of the text. Raises `LimitError`, whose `slip` says which limit the text is past."""
    from mcpconf.inputs.markdown.search import snippets_in
    from mcpconf.inputs.offers import collected

    return collected(snippets_in(text), MAX_SERVERS)
