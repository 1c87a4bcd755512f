"""The rules, by family. A family is a module of `Rule` constants and the functions that apply them."""

from __future__ import annotations

import importlib
import pkgutil
from functools import cache

from mcpconf.base.rule import REGISTRY, Rule
from mcpconf.config.reading import Config
from mcpconf.rules import (
    arguments,
    cmd,
    containers,
    credentials,
    fields,
    files,
    paths,
    relay,
    remote,
    rights,
    roots,
    server_names,
    transports,
    values,
    variables,
)
from mcpconf.rules.finding import Finding

_FILE_CHECKS = (files.check, roots.check)
_SERVER_CHECKS = (
    *(transports.check, values.check, fields.check, server_names.check),
    *(arguments.check, cmd.check, relay.check, paths.check, containers.check, variables.check, remote.check),
)
_FILE_TRUST_CHECKS = (credentials.check_file, rights.check_file)
_SERVER_TRUST_CHECKS = (credentials.check, rights.check)


@cache
def all_rules() -> dict[str, Rule]:
    """A rule is defined beside its check, so this loads every layer that has checks."""
    for layer in ("syntax", "clients", "rules"):
        package = importlib.import_module(f"mcpconf.{layer}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    return dict(sorted(REGISTRY.items()))


def find_all(config: Config, *, with_trust: bool) -> list[Finding]:
    """Every finding, in the order of the text."""
    if config.excess:
        return [files.slip_finding(config, config.excess)]
    file_checks = (*_FILE_CHECKS, *_FILE_TRUST_CHECKS) if with_trust else _FILE_CHECKS
    trust_checks = _SERVER_TRUST_CHECKS if with_trust else ()
    findings = [finding for check in file_checks for finding in check(config)]
    servers = [server for server in config.servers if not server.is_wrapper]
    has_own_servers = any(server.is_read for server in servers)
    for server in servers:
        # Beside the client's own servers, misplaced ones may be meant for another app, in its dialect.
        judged = server.is_read or not has_own_servers
        for check in (*_SERVER_CHECKS, *trust_checks) if judged else trust_checks:
            findings += check(config, server)
    findings.sort(key=lambda finding: finding.node.start)
    return findings
