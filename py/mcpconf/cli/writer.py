"""The one writer. It changes all of the files or none, and each is at every moment the old one or the new one."""

from __future__ import annotations

import os
import shlex
import shutil
import signal
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from mcpconf.base.messages import Message, Translator, _
from mcpconf.cli.backups import backups_of, next_backup
from mcpconf.cli.console import UnusableFileError, tell
from mcpconf.cli.files import expanded
from mcpconf.cli.locks import locked

_CHANGED = _("It was changed by something else after it was read, so nothing was written. Run the command again.")


class FileChange(NamedTuple):
    """A file's text as it was read, and as it is to be. None stands for no file."""

    path: str
    before: str | None
    after: str | None


class Written(NamedTuple):
    """A change that was made. A new file has no backup."""

    change: FileChange
    backup: Path | None


def save_files(changes: Iterable[FileChange], say: Translator) -> list[Written]:
    """Write the files, and tell the user where the backups are and how to undo a write to several."""
    written = write_files(changes)
    for change, backup in written:
        if backup is None:
            message = _("Written: {path}", path=change.path)
        elif change.after is None:
            message = _("Removed. The backup holds the same keys, so do not commit it: {path}", path=str(backup))
        else:
            message = _("Written. The backup holds the same keys, so do not commit it: {path}", path=str(backup))
        tell(say(message))
    if len(written) > 1:
        tell(say(_("To undo all of this: {command}", command=_undo_command(one.change.path for one in written))))
    return written


def write_files(changes: Iterable[FileChange]) -> list[Written]:
    """Make every change that is one, behind any symbolic link, or raise `UnusableFileError` and make none."""
    files = _files(changes)
    with ExitStack() as folders, ExitStack() as held, ExitStack() as undo:
        for file in files:
            with file.reported():
                _make_folder(file.target.parent, folders)
        # Always in the same order, or two commands could each wait for the other.
        for folder, file in sorted({file.target.parent: file for file in files}.items()):
            with file.reported():
                held.enter_context(locked(folder))
        held.enter_context(_uninterrupted())
        for file in files:
            with file.reported():
                file.prepare(held, undo, is_alone=len(files) == 1)
        for file in files:
            with file.reported():
                file.commit(undo)
        undo.pop_all()
        folders.pop_all()
    return [Written(file.change, None if file.old is None else file.backup) for file in files]


def _files(changes: Iterable[FileChange]) -> list[_File]:
    """The files to write, each once, by whichever of its names it was given."""
    files: dict[object, _File] = {}
    for change in changes:
        if change.before != change.after:
            file = _File(change)
            first = files.setdefault(file.identity(), file)
            if (first.old, first.new) != (file.old, file.new):
                message = _(
                    "It is the same file as {path}, and the two changes differ. Nothing was written.",
                    path=first.change.path,
                )
                raise UnusableFileError(change.path, message)
    return list(files.values())


class _File:
    """One file on its way: first all that may well fail is done beside it, and then it is replaced."""

    def __init__(self, change: FileChange) -> None:
        self.change = change
        self.target = Path(os.path.realpath(expanded(change.path)))
        self.old, self.new = _encoded(change.before), _encoded(change.after)
        self.backup: Path | None = None
        self._draft: Path | None = None
        self._is_touched = False

    def identity(self) -> object:
        with suppress(OSError):
            status = self.target.stat()
            if status.st_nlink > 1:
                return status.st_dev, status.st_ino
        return self.target

    @contextmanager
    def reported(self) -> Iterator[None]:
        """Turn the system's error into one that names this file."""
        try:
            yield
        except OSError as error:
            raise UnusableFileError(self.change.path, self._failure(str(error.strerror))) from None

    def _failure(self, reason: str) -> Message:
        if self.old is not None:
            return _("It could not be written, and is unchanged: {reason}.", reason=reason)
        return _("It could not be created: {reason}.", reason=reason)

    def prepare(self, drafts: ExitStack, undo: ExitStack, *, is_alone: bool) -> None:
        self._require_unchanged()
        like = None if self.old is None else self.target
        # A new file's absence is noted only where `undo` would otherwise take an older backup, or undo a part.
        if like or not is_alone or backups_of(self.target):
            backup = next_backup(self.target, is_absent=like is None)
            with _draft(self.old or b"", self.target.parent, like) as copy:
                self.backup = copy.replace(backup)
            undo.callback(self._drop_backup)
        if self.new is not None:
            self._draft = drafts.enter_context(_draft(self.new, self.target.parent, like))

    def commit(self, undo: ExitStack) -> None:
        # The lock holds back only mcpconf. The app itself may have saved the file meanwhile.
        self._require_unchanged()
        undo.callback(self._restore)
        self._put(self.new, self._draft)

    def _require_unchanged(self) -> None:
        if self.target.exists() and not self.target.is_file():
            raise UnusableFileError(self.change.path, _("It is not an ordinary file, so nothing was written."))
        if self._content() != self.old:
            raise UnusableFileError(self.change.path, _CHANGED)

    def _content(self) -> bytes | None:
        # Replacing needs only the right to write in the folder, but a read-only file is meant to stay as it is.
        with suppress(FileNotFoundError), self.target.open("r+b") as file:
            return file.read()
        return None

    def _put(self, content: bytes | None, draft: Path | None) -> None:
        if content is None or draft is None:
            self.target.unlink()
        elif self.target.exists() and (self.target.stat().st_nlink > 1 or _owners(draft) != _owners(self.target)):
            # A new file would lose the other links, or the owner.
            with self.target.open("r+b") as file:
                self._is_touched = True
                file.write(content)
                file.truncate()
        else:
            draft.replace(self.target)
        self._is_touched = True

    def _restore(self) -> None:
        if not self._is_touched:
            return
        try:
            with _draft(self.old or b"", self.target.parent, None if self.old is None else self.backup) as draft:
                self._put(self.old, draft)
        except OSError as error:
            message = _(
                "The write failed, and this file could not be put back: {reason}. See `mcpconf undo`.",
                reason=str(error.strerror),
            )
            raise UnusableFileError(self.change.path, message) from None
        self._is_touched = False

    def _drop_backup(self) -> None:
        """After a failure, keep the backup only of a file that could not be put back."""
        if self.backup and not self._is_touched:
            self.backup.unlink(missing_ok=True)


def _encoded(text: str | None) -> bytes | None:
    return None if text is None else text.encode("utf-8", "backslashreplace")


def _owners(path: Path) -> tuple[int, int]:
    return path.stat().st_uid, path.stat().st_gid


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for missing in reversed([one for one in (folder, *folder.parents) if not one.exists()]):
        missing.mkdir(exist_ok=True)
        undo.callback(_remove_if_empty, missing)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Make a signal wait until no draft, which holds the keys, can be left behind."""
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
def _draft(content: bytes, folder: Path, like: Path | None) -> Iterator[Path]:
    """A temporary file that only its owner can read, unless it can take the owner and permissions of `like`."""
    descriptor, name = tempfile.mkstemp(dir=folder, prefix=".mcpconf-")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if like:
            with suppress(PermissionError):
                if _owners(draft) != _owners(like):
                    os.chown(draft, *_owners(like))
                shutil.copystat(like, draft)
                os.utime(draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _undo_command(paths: Iterable[str]) -> str:
    whole = [str(Path(expanded(path)).absolute()) for path in paths]
    # No Windows path holds a double quote, and cmd knows no other kind.
    words = " ".join(f'"{path}"' for path in whole) if os.name == "nt" else shlex.join(whole)
    return f"mcpconf undo {words} --write"
