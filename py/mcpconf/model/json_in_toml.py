"""A JSON snippet pasted above or below a TOML file. Read as either, its other half would be mended into nonsense."""

from __future__ import annotations

import re

from mcpconf import syntax
from mcpconf.base.keys import TOML_ROOT_KEY, USUAL_ROOT_KEY
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.positions import LINE_END
from mcpconf.syntax.spacing import newline
from mcpconf.syntax.tree import Diagnostic, Document, Edit, Repair, stretch

_OPENING = regex(r'^\{\s*+"', re.MULTILINE)
_TOML_LINE = regex(
    r"""^(?:\[\[?[A-Za-z_][\w."'/@ -]*+\]\]?[ \t\r]*+$|[A-Za-z_][\w.-]*+ *+= *+["'\[\dtf])""", re.MULTILINE
)


def mixed_document(document: Document) -> Document | None:
    text = document.text
    opening = _OPENING.search(text) if document.is_broken else None
    if opening is None:
        return None
    after = _TOML_LINE.search(text, opening.start())
    start, end = opening.start(), after.start() if after else len(text)
    rest = text[:start] + text[end:]
    own = syntax.read(rest, "toml") if _TOML_LINE.search(rest) else None
    if own is None or own.root is None or own.is_broken:
        return None
    message = _("A part of the file is JSON, but the rest is TOML.")
    advice = _("A snippet for another app cannot be pasted in. Take it out, and add its server in this file's format.")
    fix = _rewritten(own, syntax.read(text[start:end], "json"), Edit(start, end, ""), len(text))
    return Document(text, "toml", None, [Diagnostic("wrong-format", stretch(start, start + 1), message, advice, fix)])


def _rewritten(own: Document, snippet: Document, cut: Edit, end: int) -> Repair | None:
    """Rewrites the JSON part as TOML. It goes last, where its tables take in none of the file's own settings."""
    servers = snippet.root.members.get(USUAL_ROOT_KEY) if snippet.root and not snippet.slips else None
    if servers is None or not servers.members or not syntax.can_hold(data := {TOML_ROOT_KEY: servers.data()}, "toml"):
        return None
    tables = LINE_END.sub(newline(own.text), "\n" + syntax.dump(data, "toml"))
    if syntax.read(own.text + tables, "toml").is_broken:
        return None
    key = cut.start + servers.label.start, cut.start + servers.label.end
    return Repair(_("Rewrite its servers as TOML"), (cut, Edit(end, end, tables)), respells=(key,))
