"""All that `doctor` may ask of a computer. Paths are written as that computer's system writes them."""

from __future__ import annotations

import ntpath
import posixpath
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import PurePath, PurePosixPath, PureWindowsPath
from typing import Literal, NamedTuple, Protocol

from mcpconf.base.messages import Message
from mcpconf.base.patterns import regex
from mcpconf.base.printable import printable
from mcpconf.base.records import Record

_LEADING_VARIABLE = regex(r"%(\w+)%|\$(\w+)")
# How far `**` leads.
_DEEPEST = 3


class Facts(NamedTuple):
    # "unknown" is behind a folder that may not be entered, or on another computer.
    kind: Literal["file", "folder", "special", "missing", "unknown"]
    mode: int = 0
    modified: float = 0
    is_executable: bool = False
    # 0 is root.
    owner: int = 0
    # It is missing, but a link of its name is there.
    is_broken_link: bool = False


class UnreadableError(Exception):
    def __init__(self, message: Message) -> None:
        self.message = message


class Disk(Protocol):
    """The files of a computer. `read` and `tail` raise `UnreadableError`; the others never fail."""

    def locate(self, path: str) -> str: ...
    def facts(self, path: str) -> Facts: ...
    def real(self, path: str) -> str: ...
    def names(self, folder: str) -> list[str]: ...
    def read(self, path: str) -> str: ...
    def tail(self, path: str, size: int) -> str: ...


class Machine(Record, frozen=True):
    system: str
    home: str
    folder: str
    variables: Mapping[str, str]
    disk: Disk

    @property
    def is_windows(self) -> bool:
        return self.system == "windows"

    def path(self, *parts: str) -> PurePath:
        """Join a path from the working folder, unless a part is a full path."""
        if self.is_windows:
            return PureWindowsPath(ntpath.normpath(ntpath.join(self.folder, *parts)))
        return PurePosixPath(posixpath.normpath(posixpath.join(self.folder, *parts)))

    def real(self, path: PurePath) -> PurePath:
        """Follow the links. Two paths lead to one file if this is equal."""
        return self.path(self.disk.real(str(path)))

    def facts(self, path: PurePath) -> Facts:
        # Windows would sign in to the computer that a config names.
        is_remote = path.drive.startswith("\\\\") and path.drive not in self._own_drives
        return Facts("unknown") if is_remote else self.disk.facts(str(path))

    @cached_property
    def _own_drives(self) -> set[str]:
        return {self.path(path).drive for path in (self.home, self.folder, self.variable("APPDATA") or "")}

    def has(self, path: PurePath) -> bool:
        return self.facts(path).kind not in ("missing", "unknown")

    def first_line(self, path: PurePath) -> str:
        """The first line of a file. It is empty for one that cannot be read."""
        try:
            return self.disk.read(str(path)).strip().partition("\n")[0].strip()
        except UnreadableError:
            return ""

    def variable(self, name: str) -> str | None:
        """The value of a variable. None for an empty one too."""
        return self._variables.get(name.upper() if self.is_windows else name) or None

    @cached_property
    def _variables(self) -> Mapping[str, str]:
        if self.is_windows:
            return {"USERPROFILE": self.home, **{name.upper(): value for name, value in self.variables.items()}}
        return {"HOME": self.home, **self.variables}

    def expand(self, written: str, start: PurePath | None = None) -> PurePath | None:
        """A path as the clients' data writes it, from `~`, a variable or `start`. None if that variable is not set."""
        if re.match(r"~(?:$|[/\\])", written):
            return self.path(self.home + written[1:])
        if found := _LEADING_VARIABLE.match(written):
            value = self.variable(found[1] or found[2])
            return self.path(value + written[found.end() :]) if value else None
        return self.path(str(start or ""), written)

    def matches(self, pattern: PurePath, *, with_broken_links: bool = False) -> list[PurePath]:
        """List what fits a pattern with `*` and `**`. What cannot be looked at is kept, to be reported."""
        found = [self.path(pattern.anchor)]
        for part in pattern.parts[1:]:
            found = [inner for folder in found for inner in self._inside(folder, part)]
        known = ((path, self.facts(path)) for path in found)
        return [
            path for path, facts in known if facts.kind != "missing" or (with_broken_links and facts.is_broken_link)
        ]

    def _inside(self, folder: PurePath, part: str, depth: int = _DEEPEST) -> Iterator[PurePath]:
        if "*" not in part:
            yield folder / part
        elif part != "**":
            yield from (folder / name for name in self.disk.names(str(folder)) if fnmatchcase(name, part))
        elif self.facts(folder).kind == "folder":
            yield folder
            for name in self.disk.names(str(folder)) if depth else ():
                yield from self._inside(folder / name, part, depth - 1)

    def work_tree(self, folder: PurePath) -> PurePath | None:
        return next((above for above in (folder, *folder.parents) if self.has(above / ".git")), None)

    def shown(self, path: PurePath, *, from_folder: bool = True) -> str:
        """Write a path from the working folder or the home folder, where that is shorter."""
        home, folder = self.path(self.home), self.path()
        starts = [(".", folder)] if from_folder and not home.is_relative_to(folder) else []
        if self.is_windows:
            starts += [
                (f"%{name}%", self.path(value))
                for name in ("APPDATA", "LOCALAPPDATA")
                if (value := self.variable(name))
            ]
        for name, start in (*starts, ("%USERPROFILE%" if self.is_windows else "~", home)):
            if path.is_relative_to(start):
                return printable(("\\" if self.is_windows else "/").join([name, *path.relative_to(start).parts]))
        return printable(str(path))
