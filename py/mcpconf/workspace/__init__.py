"""Several configs side by side. A check across them returns findings, and the workspace takes them in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from mcpconf.analysis import Analysis
from mcpconf.rules.findings import Finding


class Placed(NamedTuple):
    """A finding, and the path of its file."""

    path: str
    finding: Finding


class Workspace(Mapping[str, Analysis]):
    """Analyses by path. Like an analysis, it never changes."""

    def __init__(self, analyses: Mapping[str, Analysis]) -> None:
        self._analyses = dict(analyses)

    def __getitem__(self, path: str) -> Analysis:
        return self._analyses[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._analyses)

    def __len__(self) -> int:
        return len(self._analyses)

    def revised(self, added: Iterable[Placed] = (), withdrawn: Iterable[Placed] = ()) -> Workspace:
        """Make the workspace that has more or fewer findings."""
        more, fewer = _by_path(added), _by_path(withdrawn)
        changed = {path: self[path].revised(more[path], fewer[path]) for path in {*more, *fewer}}
        return Workspace(self._analyses | changed)


def _by_path(findings: Iterable[Placed]) -> defaultdict[str, list[Finding]]:
    grouped = defaultdict(list)
    for path, finding in findings:
        grouped[path].append(finding)
    return grouped
