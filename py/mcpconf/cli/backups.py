"""Finds a file's backups, and names the next one."""

from __future__ import annotations

import errno
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mcpconf.doctor.backups import BACKUP_FOLDER, backup_name

# Ends the name of an empty note that stands for the backup of a file that did not exist.
_ABSENT = ".absent"


class Backup(NamedTuple):
    """One earlier state of a file. Backups sort from the oldest to the newest."""

    made: int
    number: int
    path: Path
    is_absent: bool


def backups_of(file: Path) -> list[Backup]:
    """The backups beside the file and in the backups' folder, oldest first. A link is nobody's backup."""
    pattern = re.compile(rf"{re.escape(backup_name(file.name, 0))}(\d{{0,9}})({re.escape(_ABSENT)})?")
    found = []
    for folder in (file.parent, file.parent / BACKUP_FOLDER):
        if folder.is_symlink():
            continue
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
            for entry in entries:
                if (match := pattern.fullmatch(entry.name)) and entry.is_file(follow_symlinks=False):
                    found.append(Backup(entry.stat().st_mtime_ns, int(match[1] or 0), Path(entry), bool(match[2])))
    return sorted(found)


def next_backup(file: Path, *, is_absent: bool) -> Path:
    """A free name, numbered above every other, so that the order holds where the clock is coarse."""
    folder = _folder(file.parent)
    number = max((backup.number + 1 for backup in backups_of(file)), default=0)
    ending = _ABSENT if is_absent else ""
    while os.path.lexists(path := folder / (backup_name(file.name, number) + ending)):
        number += 1
    return path


def _folder(beside: Path) -> Path:
    """Where backups go. In a git work tree it is a folder that ignores itself, as they may hold keys."""
    if not any(os.path.lexists(folder / ".git") for folder in (beside, *beside.parents)):
        return beside
    folder = beside / BACKUP_FOLDER
    # A repository could bring a link of that name, and lead the keys elsewhere.
    if folder.is_symlink():
        raise FileExistsError(errno.EEXIST, f"{BACKUP_FOLDER}: {os.strerror(errno.EEXIST)}")
    folder.mkdir(exist_ok=True)
    ignored = folder / ".gitignore"
    ignored.unlink(missing_ok=True)
    ignored.write_bytes(b"*\n")
    return folder
