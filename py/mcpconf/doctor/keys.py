"""Where keys lie in clear. Two are told to be the same by their values, which go no further than this module."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from mcpconf.analysis import Analysis
from mcpconf.base.messages import _
from mcpconf.base.printable import listing
from mcpconf.base.rule import Rule
from mcpconf.doctor.backups import BACKUP_FOLDER, is_backup_of
from mcpconf.doctor.machine import Machine
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.secrets.search import Secret
from mcpconf.syntax.tree import stretch
from mcpconf.workspace import Placed
from mcpconf.workspace.examples import file_listing, servers_file

_MOST_NAMED = 5
_READ_BY_OTHERS, _ENTERED_BY_OTHERS = 0o044, 0o011
_WITH_KEY, _WITHOUT_KEY = (
    servers_file(notes={"command": "notes-server", "env": {"DB_PASSWORD": value}})
    for value in ("plum-otter-41", "${env:DB_PASSWORD}")
)

REPEATED_SECRET = Rule(
    "repeated-secret",
    "trust",
    _("The same key is in several files"),
    _("Each copy can leak, and each must be changed when the key is rotated."),
    bad=file_listing({"~/.cursor/mcp.json": _WITH_KEY, "~/.kiro/settings/mcp.json": _WITH_KEY}),
    good=file_listing({"~/.cursor/mcp.json": _WITHOUT_KEY, "~/.kiro/settings/mcp.json": _WITH_KEY}),
    command="doctor",
)

SECRET_IN_BACKUP = Rule(
    "secret-in-backup",
    "trust",
    _("A backup holds a key"),
    _("A backup keeps the keys that the file had then, even once they have been moved out of the file itself."),
    bad=file_listing({"~/.cursor/mcp.json": _WITHOUT_KEY, "~/.cursor/mcp.json.bak": _WITH_KEY}),
    good=file_listing({"~/.cursor/mcp.json": _WITHOUT_KEY}),
    command="doctor",
)

SECRET_OPEN_TO_OTHERS = Rule(
    "secret-open-to-others",
    "trust",
    _("Other users may read a file that holds a key"),
    _("Most editors save a new file so that every account on the computer can read it."),
    bad=file_listing({"~/.cursor/mcp.json (-rw-r--r--)": _WITH_KEY}),
    good=file_listing({"~/.cursor/mcp.json (-rw-------)": _WITH_KEY}),
    command="doctor",
)


class KeyFile(NamedTuple):
    path: PurePath
    analysis: Analysis
    is_backup: bool


class Holding(NamedTuple):
    """One key in one file."""

    path: PurePath
    analysis: Analysis
    is_backup: bool
    finding: Finding
    secret: Secret

    @property
    def name(self) -> str | None:
        """The name of the field or the variable, as a report may show it."""
        key = self.secret.node and self.secret.node.key
        return self.analysis.config.masks.shown(key) if key else None


def backups_of(machine: Machine, path: PurePath, app_folders: Iterable[str]) -> list[PurePath]:
    """Find a file's backups. `--write` leaves them beside the file that a link leads to."""
    found = []
    for file in dict.fromkeys((path, machine.real(path))):
        for folder in (file.parent, file.parent / BACKUP_FOLDER, *filter(None, map(machine.expand, app_folders))):
            found += [folder / name for name in machine.disk.names(str(folder)) if is_backup_of(name, file.name)]
    return [backup for backup in found if machine.facts(backup).kind not in ("folder", "missing")]


def is_of_keys(finding: Finding) -> bool:
    return "secret" in finding.rule.traits or finding.rule in (REPEATED_SECRET, SECRET_IN_BACKUP, SECRET_OPEN_TO_OTHERS)


def check_keys(machine: Machine, files: Iterable[KeyFile]) -> tuple[list[list[Holding]], list[Placed]]:
    """Give the places of each key, and the findings on them."""
    by_value = defaultdict[str, list[Holding]](list)
    for file in files:
        for value, holding in _holdings(file):
            by_value[value].append(holding)
    # An app's other settings hold many ids that look like keys.
    keys = [places for places in by_value.values() if any(one.finding.severity != "note" for one in places)]
    found: list[Placed] = []
    for places in keys:
        # A backup is bound to repeat its file's keys, and has a finding of its own.
        firsts = {holding.path: holding for holding in reversed(places) if not holding.is_backup}
        shown = [machine.shown(path) for path in reversed(firsts)]
        if len(firsts) > 1:
            found += [Placed(str(path), _repeated(one, machine.shown(path), shown)) for path, one in firsts.items()]
    for path, is_backup in {holding.path: holding.is_backup for places in keys for holding in places}.items():
        if is_backup:
            found.append(Placed(str(path), _in_backup(machine, path)))
        if _is_open(machine, path):
            found.append(Placed(str(path), _open_to_others()))
    return keys, found


def _holdings(file: KeyFile) -> Iterator[tuple[str, Holding]]:
    analysis = file.analysis
    flagged = {(one.node.start, one.node.end): one for one in analysis.findings if "secret" in one.rule.traits}
    for secret in analysis.config.masks.secrets if flagged else ():
        if finding := flagged.get((secret.start, secret.end)):
            written = analysis.config.document.text[secret.start : secret.end]
            value = secret.node.value[slice(*secret.inner)] if secret.node and secret.inner else written
            yield value, Holding(*file, finding, secret)


def _repeated(holding: Holding, own: str, paths: list[str]) -> Finding:
    others = [path for path in paths[: _MOST_NAMED + 2] if path != own]
    message = _("The same key is in {paths}.", paths=listing(others, _MOST_NAMED))
    advice = _("When you rotate it, change it in each of them.")
    return note(REPEATED_SECRET, holding.finding.server, holding.finding.node, message, advice)


def _in_backup(machine: Machine, path: PurePath) -> Finding:
    message = _("The backup holds a likely key.")
    if path.parent.name != BACKUP_FOLDER and machine.work_tree(path.parent):
        message = _("The backup holds a likely key, and lies in a git repository, where it is easily committed.")
    return warning(SECRET_IN_BACKUP, None, stretch(0, 0), message, _("Delete it once you no longer need it."))


def _is_open(machine: Machine, path: PurePath) -> bool:
    """Whether other users can read it. Windows keeps permissions elsewhere, and a closed folder protects its files."""
    real, home = machine.real(path), machine.real(machine.path(machine.home))
    folders = (folder for folder in real.parents if folder.is_relative_to(home) and folder != home)
    is_reached = all(machine.facts(folder).mode & _ENTERED_BY_OTHERS for folder in folders)
    return not machine.is_windows and is_reached and bool(machine.facts(real).mode & _READ_BY_OTHERS)


def _open_to_others() -> Finding:
    message = _("The file holds a likely key, and its permissions let other users read it.")
    return warning(SECRET_OPEN_TO_OTHERS, None, stretch(0, 0), message, _("Keep it to yourself with `chmod 600 FILE`."))
