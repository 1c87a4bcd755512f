"""Keeps two mcpconf commands from writing in one folder at once. A lock ends with its process, however that ends."""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PATIENCE_SECONDS = 10.0
_PAUSE_SECONDS = 0.02


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, after a short wait for it if need be."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while (descriptor := _try_lock(folder)) is None:
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        time.sleep(_PAUSE_SECONDS)
    try:
        yield
    finally:
        os.close(descriptor)


if sys.platform == "win32":

    def _try_lock(folder: Path) -> int | None:
        """Make a file that only one process can make, and that Windows deletes once it is closed."""
        try:
            return os.open(folder / ".mcpconf-lock", os.O_CREAT | os.O_EXCL | os.O_WRONLY | os.O_TEMPORARY)
        # A file that is just being deleted gives the second.
        except (FileExistsError, PermissionError):
            return None

else:
    import fcntl

    def _try_lock(folder: Path) -> int | None:
        """Lock the folder itself, which leaves no file behind."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        except OSError:
            # Some network file systems have no such locks. The writer's last look at the file must then do.
            pass
        return descriptor
