"""Applies the rules. Each is defined beside its check, and a new family needs only its file."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from types import ModuleType

from mcpconf.base.modules import module_names
from mcpconf.base.rule import REGISTRY, SEVERITIES, Rule
from mcpconf.model.config import Config
from mcpconf.rules import families
from mcpconf.rules.findings import Finding, slip_finding


@cache
def _families() -> list[ModuleType]:
    return [importlib.import_module(f"{families.__name__}.{name}") for name in module_names(families)]


@cache
def _checks(name: str, *, of_trust: bool) -> list[Callable[..., Iterable[Finding]]]:
    """List the families' checks of this name.

    A family that sets `OF_TRUST` is left out where only loading matters, and judges misplaced servers too.
    """
    chosen = (family for family in _families() if getattr(family, "OF_TRUST", False) == of_trust)
    return [getattr(family, name) for family in chosen if hasattr(family, name)]


@cache
def all_rules() -> dict[str, Rule]:
    """List the rules by id. Each is defined beside its check, so this loads every layer that has checks."""
    import pkgutil

    for layer in ("syntax", "clients", "inputs", "rules", "workspace", "doctor"):
        package = importlib.import_module(f"mcpconf.{layer}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    return dict(sorted(REGISTRY.items()))


def find_all(config: Config, *, with_trust: bool) -> list[Finding]:
    """Run the rules, and give every finding in the order of the text."""
    if config.excess:
        return [slip_finding(config, config.excess)]
    if config.kind == "markdown":
        return []
    kinds = (False, True) if with_trust else (False,)
    findings = [one for kind in kinds for check in _checks("check_file", of_trust=kind) for one in check(config)]
    servers = [server for server in config.servers if not server.is_wrapper]
    has_own_servers = any(server.is_read for server in servers)
    for server, of_trust in product(servers, kinds):
        # Beside the client's own servers, misplaced ones may be meant for another app, in its dialect.
        if of_trust or server.is_read or not has_own_servers:
            for check in _checks("check", of_trust=of_trust):
                findings += check(config, server)
            for check in _checks("check_launch", of_trust=of_trust) if server.launch else ():
                findings += check(config, server, server.launch)
    if reading := config.source.reading:
        findings = [found for found in findings if found.question == "trust" or found.node not in reading.settled]
    findings.sort(key=lambda finding: (finding.node.start, SEVERITIES.index(finding.severity)))
    return findings
