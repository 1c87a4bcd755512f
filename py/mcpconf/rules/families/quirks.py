"""What only one client does, as its own file says."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, finding_of, rejects_file, skips_entry
from mcpconf.syntax.tree import Diagnostic


def check(config: Config, server: Server) -> Iterator[Finding]:
    return (_finding(config, server, quirk) for quirk in config.quirks_of(server))


def check_file(config: Config) -> Iterator[Finding]:
    has_own_servers = any(server.is_read for server in config.servers)
    for quirk in config.file_quirks:
        server = config.server_holding(quirk.node)
        if server is None or server.is_read or not has_own_servers:
            yield _finding(config, server, quirk)


def _finding(config: Config, server: Server | None, quirk: Diagnostic) -> Finding:
    seen = finding_of(quirk, server)
    if quirk.damage == "file":
        return rejects_file(config, seen)
    if quirk.damage == "entry":
        return skips_entry(config, seen)
    return seen if "reminder" in seen.rule.traits else seen.as_warning()
