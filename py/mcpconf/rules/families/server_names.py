"""Rules on server names."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.server_names import legal_name, name_objection
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, note, rejects_entry, skips_entry
from mcpconf.syntax.repairs import repair

ILLEGAL_NAME = Rule(
    "illegal-name",
    "structure",
    _("The client does not allow this server name"),
    _("Some clients keep a few names for themselves, or never start a server whose name holds certain characters."),
    bad='[mcp_servers."my notes"]\ncommand = "notes-server"\n',
    good='[mcp_servers.my-notes]\ncommand = "notes-server"\n',
    fixable=True,
    client="codex",
    traits=["dialect"],
    also_changes=["renamed"],
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    naming = server.dialect.naming
    if advice := name_objection(server.name.value, server.dialect):
        name = legal_name(server.name.value, server.dialect, config.container_of(server.node).members)
        edits = config.editor.rename(server.node, name) if server.node.key else None
        if server.name is server.roles.get("name"):
            edits = config.editor.replace(server.name, name)
        message = _(
            '{client} does not allow the name "{name}".',
            client=config.client.name,
            name=server.name,
        )
        fix = repair(_("Rename the server"), edits, drops=[server.name])
        seen = Finding(ILLEGAL_NAME, server, server.name, message, advice, fix)
        yield rejects_entry(config, seen) if naming.is_validated else skips_entry(config, seen)
    elif naming.canonical(server.name.value).lower() != server.name.value.lower():
        message = _("{client} rewrites this name, so the server appears under another.", client=config.client.name)
        yield note(REWRITTEN_NAME, server, server.name, message, _("Use only unaccented letters, digits, _ and -."))


REWRITTEN_NAME = Rule(
    "rewritten-name",
    "structure",
    _("The client knows this server under another name"),
    _("Some clients replace the spaces, dots and slashes in a name. Their logs and tool lists show the new one."),
    bad='{"mcpServers": {"my notes": {"command": "notes-server"}}}',
    good='{"mcpServers": {"my-notes": {"command": "notes-server"}}}',
    client="factory-droid",
)
