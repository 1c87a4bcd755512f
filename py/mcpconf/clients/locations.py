"""Where a client's files are, for one system or for all."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from mcpconf.base.messages import Message, _
from mcpconf.base.records import Record
from mcpconf.syntax.tree import KeyPath

if TYPE_CHECKING:
    from mcpconf.clients.model import Client, ConfigFile

SYSTEM_NAMES = {"windows": "Windows", "macos": "macOS", "linux": "Linux"}
POSIX = ("macos", "linux")
# "local" is one person's settings for one project.
Scope = Literal["user", "project", "local", "system"]
# The folders in which an app seeks a project's file. "project" is the one that an editor would have open, and "folder"
# the working folder alone. The others go up from there: outside a repository, only those that end in "above" do.
Reach = Literal["project", "folder", "folder-and-root", "repository", "repository-or-above", "above"]
# By system. `*` stands for any name. `~` and `%NAME%` are left for the reader; a relative path starts at the project.
Paths = Mapping[str, str]


class Move(Record, frozen=True):
    """While the variable `source` is set, the file is at `path`, in which `{}` stands for its value."""

    source: str
    path: str = "{}"
    systems: tuple[str, ...] = tuple(SYSTEM_NAMES)
    # The source is the path of a file that holds the value.
    is_file: bool = False
    # The value lists several paths, as PATH does.
    is_list: bool = False


class Location(Record, frozen=True):
    scope: Scope
    # Empty for a file that only a variable adds.
    paths: Paths
    # The first that applies wins.
    moves: tuple[Move, ...] = ()
    # Of two locations of one client that name a server, the higher rank wins. None is not known.
    rank: int | None = None
    # While one of these files exists, this one is not read at all.
    hidden_by: tuple[Location, ...] = ()
    reach: Reach = "project"
    # Of two files of one rank, the nearer wins unless this says otherwise. In one folder, the higher `order` does.
    farther_wins: bool = False
    order: int = 0
    # Another app's file, which this client reads too.
    is_borrowed: bool = False
    # It belongs to a plugin or an extension, and is not the user's to change.
    is_add_on: bool = False
    # An entry that wins over one of this file's keeps the fields that it does not set itself.
    lends_fields: bool = False
    # It belongs to one edition or profile of the app, and so never meets another file of its rank.
    is_apart: bool = False
    # For a file that a usual start of the app does not read: when it does, and what to do otherwise.
    only_when: tuple[Message, Message] | None = None
    # Which of the file's roots has this scope, if not the first.
    root: KeyPath | None = None
    note: Message | None = None


def per_system(*, posix: str, windows: str, macos: str | None = None) -> Paths:
    return {"windows": windows, "macos": macos or posix, "linux": posix}


def in_home(path: str) -> Paths:
    return per_system(posix=f"~/{path}", windows="%USERPROFILE%\\" + path.replace("/", "\\"))


def in_vs_code(path: str, editor: str = "Code") -> Paths:
    """A path in the editor's folder for this user, where its extensions keep their files too."""
    return per_system(
        macos=f"~/Library/Application Support/{editor}/User/{path}",
        windows=f"%APPDATA%\\{editor}\\User\\" + path.replace("/", "\\"),
        posix=f"~/.config/{editor}/User/{path}",
    )


def user(path: str | Paths, *moves: Move, **more: Any) -> Location:
    """A file of the user's own. A single path starts at the home folder."""
    return Location("user", in_home(path) if isinstance(path, str) else path, moves, **more)


def project(path: str, scope: Scope = "project", **more: Any) -> Location:
    return Location(scope, per_system(posix=path, windows=path.replace("/", "\\")), **more)


def system(name: str, *moves: Move, linux: str, macos: str, windows: str, **more: Any) -> Location:
    """The file `name`, in one folder for each system."""
    paths = per_system(posix=f"{linux}/{name}", macos=f"{macos}/{name}", windows=f"{windows}/{name}".replace("/", "\\"))
    return Location("system", paths, moves, **more)


def in_xcode(path: str) -> Location:
    """A file of an agent that Xcode runs. It is second-hand knowledge."""
    when = _("Only the agent inside Xcode reads this file."), _("To use the server in a terminal, add it there too.")
    return Location("user", {"macos": f"~/Library/Developer/Xcode/CodingAssistant/{path}"}, only_when=when)


def xdg(path: str, systems: tuple[str, ...] = POSIX) -> Move:
    return Move("XDG_CONFIG_HOME", "{}/" + path, systems)


def by_system(paths: Paths) -> dict[str, list[str]]:
    """Each distinct path with the names of its systems. One that is the same on all of them has none."""
    systems: dict[str, list[str]] = {}
    for name in ("macos", "linux", "windows"):
        if name in paths:
            systems.setdefault(paths[name], []).append(SYSTEM_NAMES[name])
    if len({path.replace("\\", "/") for path in systems}) == 1 and len(paths) == len(SYSTEM_NAMES):
        return {next(iter(systems)): []}
    return systems


def for_system(paths: Paths, os: str | None) -> str | None:
    """The path for `os`. With none given, every distinct path, each marked with its systems."""
    if os:
        return paths.get(os)
    return ", ".join(f"{path} ({', '.join(names)})" if names else path for path, names in by_system(paths).items())


def all_locations(file: ConfigFile, os: str | None) -> list[str]:
    """List the paths where people put this file themselves, as against an administrator."""
    paths = (for_system(place.paths, os) for place in file.locations if place.scope != "system")
    return list(dict.fromkeys(filter(None, paths)))


def usual_location(file: ConfigFile, os: str | None) -> str:
    return next(iter(all_locations(file, os)), file.menu_name)


def advice_for(client: Client, file: ConfigFile, os: str | None) -> list[Message]:
    """The advice on a file, without what concerns only another system."""
    return [*(place.note for place in file.locations if place.note and for_system(place.paths, os)), *client.advice]


def log_globs(client: Client, os: str) -> list[str]:
    logs = (client.logs, *client.other_logs)
    return [paths[os] for paths in logs if isinstance(paths, Mapping) and os in paths]
