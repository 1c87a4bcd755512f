"""What only one client does, as its own file says."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from mcpconf.base.messages import _
from mcpconf.base.rule import Rule
from mcpconf.clients.model import Quirk
from mcpconf.config.edits import repair
from mcpconf.config.reading import Config
from mcpconf.config.servers import Server
from mcpconf.rules.finding import Finding, Sighting, rejects_file


def check(config: Config, server: Server) -> Iterator[Finding]:
    return _pitfalls(config, server, server.dialect.quirks(server.node))


def check_file(config: Config) -> Iterator[Finding]:
    root = config.document.root
    return _pitfalls(config, None, config.file.quirks(root) if root else ())


CLIENT_PITFALL = Rule(
    "client-pitfall",
    "structure",
    _("This client does something unexpected here"),
    _(
        "Some settings are accepted and then not obeyed, or are read differently by two versions of one client. "
        "The finding says which."
    ),
    bad={"command": "notes-server", "disabled": True},
    good={"command": "notes-server"},
    client="copilot-cli",
)


def _pitfalls(config: Config, server: Server | None, quirks: Iterable[Quirk]) -> Iterator[Finding]:
    for quirk in quirks:
        edits = config.editor.replace(quirk.node, quirk.better) if quirk.better else None
        fix = repair(_("Rewrite it as advised"), edits, drops=[quirk.node])
        seen = Sighting(CLIENT_PITFALL, server, quirk.node, quirk.message, quirk.help, fix)
        yield rejects_file(config, seen) if quirk.fatal else seen.as_warning()
