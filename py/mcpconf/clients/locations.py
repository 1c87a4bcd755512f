"""Where a client's files are, for one system or for all."""

from __future__ import annotations

from collections.abc import Mapping

from mcpconf.clients.model import ConfigFile

SYSTEM_NAMES = {"windows": "Windows", "macos": "macOS", "linux": "Linux"}


def for_system(paths: Mapping[str, str], os: str | None) -> str | None:
    """The path for `os`. With none given, every distinct path, each marked with its systems."""
    if os:
        return paths.get(os)
    systems: dict[str, list[str]] = {}
    for system in ("macos", "linux", "windows"):
        if system in paths:
            systems.setdefault(paths[system], []).append(SYSTEM_NAMES[system])
    if len({path.replace("\\", "/") for path in systems}) == 1 and len(paths) > 1:
        return next(iter(systems))
    return ", ".join(f"{path} ({', '.join(names)})" for path, names in systems.items())


def all_locations(file: ConfigFile, os: str | None) -> list[str]:
    return [path for paths in file.locations if (path := for_system(paths, os))]


def usual_location(file: ConfigFile, os: str | None) -> str:
    return next(iter(all_locations(file, os)), file.menu_name)
