"""Replacing a file, so that it is at every moment either the old one or the new one."""

from __future__ import annotations

import errno
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from mcpconf.base.messages import Translator, _
from mcpconf.cli.console import UnusableFileError, tell
from mcpconf.doctor.backups import BACKUP_FOLDER, backup_name


def replace_file(path: str, text: str) -> Path:
    """Write behind any symbolic link. Returns the backup, which never overwrites another."""
    target = Path(path).resolve()
    content = text.encode("utf-8", "backslashreplace")
    try:
        # Replacing needs only the right to write in the folder, but a read-only file is meant to stay as it is.
        with _uninterrupted(), target.open("r+b") as original:
            folder = _backup_folder(target.parent)
            names = (folder / backup_name(target.name, number) for number in count())
            backup = next(name for name in names if not os.path.lexists(name))
            with _draft(original.read(), like=target) as copy:
                copy.replace(backup)
            with _draft(content, like=target) as draft:
                if target.stat().st_nlink == 1 and _owners(draft) == _owners(target):
                    original.close()
                    draft.replace(target)
                else:  # A new file would lose the other links, or the owner.
                    original.seek(0)
                    original.write(content)
                    original.truncate()
    except OSError as error:
        message = _("It could not be written, and is unchanged: {reason}.", reason=str(error.strerror))
        raise UnusableFileError(path, message) from None
    return backup


def _backup_folder(beside: Path) -> Path:
    """In a git work tree, one that ignores itself, as a backup may hold the very keys that were just taken out."""
    if not any(os.path.lexists(folder / ".git") for folder in (beside, *beside.parents)):
        return beside
    folder = beside / BACKUP_FOLDER
    # A repository could bring a link of that name, and lead the keys elsewhere.
    if folder.is_symlink():
        raise FileExistsError(errno.EEXIST, f"{BACKUP_FOLDER}: {os.strerror(errno.EEXIST)}")
    folder.mkdir(exist_ok=True)
    with _draft(b"*\n", like=folder) as ignoring:
        ignoring.chmod(0o644)
        ignoring.replace(folder / ".gitignore")
    return folder


def _owners(path: Path) -> tuple[int, int]:
    return path.stat().st_uid, path.stat().st_gid


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A signal waits until no draft, which holds the keys, can be left behind."""
    received: list[int] = []
    stops = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(stop, lambda number, _frame: received.append(number)) for stop in stops]
    try:
        yield
    finally:
        for stop, handler in zip(stops, handlers, strict=True):
            signal.signal(stop, handler)
        for number in received:
            signal.raise_signal(number)


@contextmanager
def _draft(content: bytes, *, like: Path) -> Iterator[Path]:
    """Only its owner can read it, unless it can be given the original's owner and group, and then its permissions."""
    descriptor, name = tempfile.mkstemp(dir=like.parent, prefix=".mcpconf-")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        with suppress(PermissionError):
            if _owners(draft) != _owners(like):
                os.chown(draft, *_owners(like))
            shutil.copystat(like, draft)
            os.utime(draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def create_file(path: str, text: str) -> None:
    """Only its owner can read it, as it is likely to hold keys."""
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
            file.write(text.encode("utf-8", "backslashreplace"))
    except OSError as error:
        raise UnusableFileError(path, _("It could not be created: {reason}.", reason=str(error.strerror))) from None


def save(path: str, text: str, say: Translator) -> None:
    if not os.path.lexists(path):
        create_file(path, text)
        tell(say(_("Written: {path}", path=path)))
        return
    backup = replace_file(path, text)
    tell(say(_("Written. The backup holds the same keys, so do not commit it: {path}", path=str(backup))))
