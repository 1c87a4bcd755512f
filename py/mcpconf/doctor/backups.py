"""The names of the backups that `--write` leaves, and of those that apps, editors and people make."""

from __future__ import annotations

import re

BACKUP_FOLDER = ".mcpconf-backups"
_COPY = r"[-_. ]{1,3}(?:bak|backup|old|orig|save|copy|copie|corrupted)[-_. ()\dTZ:]{0,30}"


def backup_name(name: str, number: int) -> str:
    return f"{name}.bak{number or ''}"


def is_backup_of(candidate: str, name: str) -> bool:
    """Whether a name is another with a word for a copy after it, or before its ending."""
    stem, dot, ending = name.rpartition(".")
    if not candidate.startswith(stem or name):
        return False
    inside = rf"{re.escape(stem)}{_COPY}{re.escape(dot + ending)}"
    return re.fullmatch(rf"(?i){re.escape(name)}(?:{_COPY}|~)|{inside}", candidate) is not None
