"""Rules on server names."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.config.edits import repair
from mcpconf.config.naming import legal_name, name_objection
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.rules.finding import Finding, Sighting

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


def check(config: Config, server: Server) -> Iterator[Finding]:
    if advice := name_objection(server.name.value, server.dialect):
        name = legal_name(server.name.value, server.dialect, config.container_of(server.node).members)
        edits = config.editor.rename(server.node, name) if server.node.key else None
        message = _(
            '{client} does not allow the name "{name}", and skips this server.',
            client=config.client.name,
            name=server.name,
        )
        fix = repair(_("Rename the server"), edits, drops=[server.name])
        yield Sighting(ILLEGAL_NAME, server, server.name, message, advice, fix).as_error("entry", certain=True)
