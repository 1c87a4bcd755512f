"""Rules on server names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import count

from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Rule
from mcpconf.clients.model import Dialect
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.rules.finding import Finding, repair, warning

ILLEGAL_NAME = Rule(
    "illegal-name",
    "structure",
    _("The client does not allow this server name"),
    _("Some clients keep a few names for themselves, or never start a server whose name holds certain characters."),
    bad='[mcp_servers."my notes"]\ncommand = "notes-server"\n',
    good='[mcp_servers.my-notes]\ncommand = "notes-server"\n',
    fixable=True,
    client="codex",
)


def _objection(name: str, dialect: Dialect) -> Message | None:
    if name in dialect.reserved_names:
        return _("This name is reserved. Pick another.")
    rule = dialect.name_rule
    return rule.description if rule and re.search(rule.forbidden, name) else None


def legal_name(name: str, dialect: Dialect, taken: Container[str]) -> str:
    """The name itself if the client allows it and it is free, or else the nearest one that is."""
    if dialect.name_rule and re.search(dialect.name_rule.forbidden, name):
        unaccented = "".join(
            letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter)
        )
        name = re.sub(dialect.name_rule.forbidden, "-", unaccented).strip("- ") or "server"
    candidates = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken and not _objection(candidate, dialect))


def check(config: Config, server: Server) -> Iterator[Finding]:
    if advice := _objection(server.name.value, server.dialect):
        name = legal_name(server.name.value, server.dialect, config.container_of(server.node).members)
        edits = config.editor.rename(server.node, name) if server.node.key else None
        message = _(
            '{client} does not allow the name "{name}", and skips this server.',
            client=config.client.name,
            name=server.name,
        )
        finding = warning(ILLEGAL_NAME, server, server.name, message, advice, repair(_("Rename the server"), edits))
        finding.severity, finding.damage = "error", "entry"
        yield finding
