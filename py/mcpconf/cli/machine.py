"""This computer, as `doctor` sees it."""

from __future__ import annotations

import os
import stat
import sys
from pathlib import Path

from mcpconf.base.messages import _
from mcpconf.cli.console import UnusableFileError
from mcpconf.cli.files import read_text
from mcpconf.doctor.machine import Facts, Machine, UnreadableError


class LocalDisk:
    def locate(self, path: str) -> str:
        """What to open for a path of the machine."""
        return path

    def facts(self, path: str) -> Facts:
        try:
            found = Path(self.locate(path)).stat()
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return Facts("missing", is_broken_link=os.path.islink(self.locate(path)))  # noqa: PTH114
        except OSError:
            return Facts("unknown")
        if stat.S_ISDIR(found.st_mode):
            return Facts("folder", found.st_mode, found.st_mtime, owner=found.st_uid)
        if not stat.S_ISREG(found.st_mode):
            return Facts("special")
        return Facts("file", found.st_mode, found.st_mtime, os.access(self.locate(path), os.X_OK), found.st_uid)

    def real(self, path: str) -> str:
        return os.path.realpath(path)

    def names(self, folder: str) -> list[str]:
        try:
            return sorted(os.listdir(self.locate(folder)))  # noqa: PTH208
        except (OSError, ValueError):
            return []

    def read(self, path: str) -> str:
        try:
            return read_text(self._openable(path))
        except UnusableFileError as error:
            raise UnreadableError(error.message) from None

    def tail(self, path: str, size: int) -> str:
        try:
            with Path(self._openable(path)).open("rb") as file:
                start = file.seek(max(file.seek(0, os.SEEK_END) - size, 0))
                text = file.read(size).decode("utf-8", "replace")
        except OSError as error:
            raise UnreadableError(_("It could not be read: {reason}.", reason=str(error.strerror))) from None
        return text.partition("\n")[2] if start else text

    def _openable(self, path: str) -> str:
        if self.facts(path).is_broken_link:
            raise UnreadableError(_("The path is a link to a file that does not exist."))
        # Opening a pipe would wait for a writer, and reading a device could disturb it.
        if self.facts(path).kind == "special":
            raise UnreadableError(_("The path leads to a pipe or a device, so it was not opened."))
        return self.locate(path)


def this_machine(folder: str = os.curdir) -> Machine:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    if not Path(folder).is_dir():
        raise UnusableFileError(folder, _("There is no such folder."))
    try:
        return Machine(system, str(Path.home().absolute()), str(Path(folder).resolve()), os.environ, LocalDisk())
    except (OSError, RuntimeError):
        raise UnusableFileError(folder, _("The home folder or the working folder could not be found.")) from None
