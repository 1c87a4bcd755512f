"""The configs in a folder, each read by itself and then beside the others."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from mcpconf.analysis import Analysis
from mcpconf.base.limits import MAX_BYTES
from mcpconf.base.messages import _
from mcpconf.cli.console import UnusableFileError
from mcpconf.cli.projects import Projects
from mcpconf.clients import named_clients
from mcpconf.clients.file_names import is_own_file, may_be_own_file
from mcpconf.workspace import Workspace
from mcpconf.workspace.folder import compared

Result = tuple[str, Analysis] | UnusableFileError

_SKIPPED_FOLDERS = frozenset({".git", ".venv", "venv", "node_modules"})
_OF_SERVERS = re.compile(
    rb"""(?i)(?:mcp|context)[_ -]?(?:servers?|config)\W{0,3}:|command\W{0,3}:|/(?:mcp|sse)/?["']"""
)


def search(folder: str, projects: Projects, read: Callable[[str], Result], *, with_docs: bool) -> list[Result] | None:
    """Check the configs below a folder. None if it holds no file of a known name."""
    unreadable: list[OSError] = []
    paths = list(_known_files(folder, unreadable, with_docs=with_docs))
    results = [read(path) for path in paths if not projects.excludes(path, folder)]
    results = [result for result in results if isinstance(result, UnusableFileError) or _concerns_servers(result[1])]
    workspace = compared(Workspace(dict(result for result in results if isinstance(result, tuple))))
    results = [(result[0], workspace[result[0]]) if isinstance(result, tuple) else result for result in results]
    results += [
        UnusableFileError(error.filename, _("It could not be read: {reason}.", reason=str(error.strerror)))
        for error in unreadable
        if not projects.excludes(error.filename, folder)
    ]
    return results if paths or unreadable else None


def config_paths(folder: str) -> list[str]:
    """List the files in a folder that have a config's name. A part that cannot be read is an error."""
    unreadable: list[OSError] = []
    paths = list(_known_files(folder, unreadable))
    for error in unreadable:
        raise UnusableFileError(error.filename, _("It could not be read: {reason}.", reason=str(error.strerror)))
    return paths


def _known_files(folder: str, unreadable: list[OSError], *, with_docs: bool = False) -> Iterator[str]:
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = sorted(set(folders) - _SKIPPED_FOLDERS)
        linked = (path for name in folders for path in _behind_link(Path(parent, name)))
        for path in (*(Path(parent, name) for name in sorted(names)), *linked):
            try:
                if _is_config(path) or (with_docs and path.suffix.lower() in (".md", ".mdx") and path.is_file()):
                    yield str(path)
            except OSError as error:
                unreadable.append(error)


def _behind_link(folder: Path) -> list[Path]:
    """List the apps' files in a linked folder such as .cursor. A link can lead anywhere, so no more is searched."""
    if not os.path.islink(folder):  # noqa: PTH114
        return []
    places = (place for client in named_clients() for file in client.files for place in file.locations)
    endings = (place.paths.get("linux", "").removeprefix("~/").partition("/") for place in places)
    return sorted(
        {path for first, _slash, rest in endings if first == folder.name and rest for path in folder.glob(rest)}
    )


def _is_config(path: Path) -> bool:
    name = os.path.abspath(path)  # noqa: PTH100
    if is_own_file(name):
        return path.is_file()
    if not (may_be_own_file(name) and path.is_file()):
        return False
    # Other programs use such a name too, as in data/mcp.json. A file that they wrote in UTF-16 is found all the same.
    with path.open("rb") as file:
        return path.name.startswith(".") or _OF_SERVERS.search(file.read(MAX_BYTES).replace(b"\0", b"")) is not None


def _concerns_servers(analysis: Analysis) -> bool:
    """Whether a file that the search found is about servers, or about the lists that allow them."""
    config = analysis.config
    if (config.filename or "").lower().endswith((".md", ".mdx")):
        return bool(analysis.snippets)
    return not (config.holds_other_settings and config.is_unrelated)
