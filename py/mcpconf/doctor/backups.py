"""The names of the backups that `--write` leaves."""

from __future__ import annotations

import re

BACKUP_FOLDER = ".mcpconf-backups"


def backup_name(name: str, number: int) -> str:
    return f"{name}.bak{number or ''}"


def is_backup_of(candidate: str, name: str) -> bool:
    return candidate.startswith(name) and re.fullmatch(r"\.bak\d*", candidate[len(name) :]) is not None
