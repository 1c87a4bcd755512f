"""Names that a client allows for a server."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container
from itertools import count

from mcpconf.base.messages import Message, _
from mcpconf.clients.model import Dialect


def name_objection(name: str, dialect: Dialect) -> Message | None:
    if name in dialect.naming.reserved:
        return _("The app keeps that name for itself. Pick another.")
    rule = dialect.naming
    return rule.description if rule.forbidden and re.search(rule.forbidden, name) else None


def legal_name(name: str, dialect: Dialect, taken: Container[str]) -> str:
    """The name itself if the client allows it and it is free, or else the nearest one that is."""
    if dialect.naming.forbidden and re.search(dialect.naming.forbidden, name):
        unaccented = "".join(
            letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter)
        )
        name = re.sub(dialect.naming.forbidden, "-", unaccented).strip("- ") or "server"
    candidates = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(
        candidate for candidate in candidates if candidate not in taken and not name_objection(candidate, dialect)
    )
