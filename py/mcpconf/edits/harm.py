"""What a pass of repairs must not do, judged on its result. `syntax/guard.py` has already judged each repair."""

from __future__ import annotations

from collections import defaultdict

from mcpconf.analysis import Analysis
from mcpconf.rules.findings import Finding


def does_harm(before: Analysis, after: Analysis, *, unsafe: bool) -> bool:
    if not before.config.parses:
        return False  # Judged when the syntax is whole again, or turns out not to be.
    if not after.config.parses or _server_count(after) < _server_count(before) or _stops_loading(before, after, unsafe):
        return True
    return not unsafe and (_starts_servers(before, after) or _writes_a_fault(before, after))


def _server_count(analysis: Analysis) -> int:
    return sum(server.side is not None for server in analysis.servers)


def _stops_loading(before: Analysis, after: Analysis, unsafe: bool) -> bool:
    """A server that is moved to where the client reads it can bring an error that no repair mends."""
    if after.errors and all(error.repair and (error.repair.safe or unsafe) for error in after.errors):
        return False
    was, now = (sum(analysis.loads(server) is True for server in analysis.servers) for analysis in (before, after))
    return now < was or bool(after.errors and not before.errors)


def _starts_servers(before: Analysis, after: Analysis) -> bool:
    wanted = sum(not (server.is_off or server.is_parked) for server in before.servers)
    return sum(server.is_read and not server.is_off for server in after.servers) > wanted


def _writes_a_fault(before: Analysis, after: Analysis) -> bool:
    """A new error or warning on a value that the repairs wrote. One on a value that was there is only uncovered."""
    was, now = _faults(before), _faults(after)
    suspects = [finding for key, findings in now.items() if len(findings) > len(was[key]) for finding in findings]
    root = before.config.document.root
    if not suspects or root is None:
        return False
    present = {str(node.value) for member in root.walk() for node in (member, member.label)}
    return any(
        finding.node.kind == "string"
        and finding.node.value not in present
        and not (finding.repair and finding.repair.safe)
        for finding in suspects
    )


def _faults(analysis: Analysis) -> defaultdict[str, list[Finding]]:
    faults = defaultdict(list)
    for finding in analysis.all_findings:
        if finding.severity != "note":
            faults[finding.rule.id].append(finding)
    return faults
