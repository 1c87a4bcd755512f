"""Finds the mcpconf.toml that governs a path, and makes the settings for a file."""

from __future__ import annotations

import os
from argparse import Namespace
from typing import TYPE_CHECKING

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.cli.console import UnusableFileError
from mcpconf.cli.files import STANDARD_INPUT, expanded, read_text
from mcpconf.clients.file_names import as_marked

if TYPE_CHECKING:
    from mcpconf.cli.project_file import Project

PROJECT_FILE = "mcpconf.toml"


class Projects:
    """Finds each path's project file. It looks into each folder once, however many files that holds."""

    def __init__(self, only: str | None = None) -> None:
        """The project file `only` governs every path, and no other is read."""
        self._nearest: dict[str, Project | None] = {}
        self._only: Project | None = None
        if only is not None:
            from mcpconf.cli.project_file import read_project

            # A central policy does not lie above what it governs, and its paths then start from the working folder.
            file, here = _whole(only), _whole(os.curdir)
            is_above = os.path.join(here, "").startswith(os.path.join(os.path.dirname(file), ""))
            self._only = read_project(file, None if is_above else here)

    def for_command(self, path: str, options: Namespace) -> Settings:
        """Make the settings for a path on the command line."""
        file = None if path == STANDARD_INPUT else _whole(path)
        # The folder names the client too, even if it is the working folder.
        filename = file and as_marked(file, os.path.isdir)
        ignore = getattr(options, "ignore", ())
        given = Settings(options.client, options.os, filename, ignore, server_json=file and _server_json_beside(file))
        return self.settings(file, given)

    def settings(self, path: str | None, given: Settings) -> Settings:
        """Add the project's settings to those given.

        With no path, for a text from standard input, the working folder's project counts.
        """
        file = None if path is None else _whole(path)
        project = self._project(os.path.dirname(file) if file else _whole(os.curdir))
        return project.applied(file, given) if project else given

    def excludes(self, path: str, searched: str | None = None) -> bool:
        """The project of the `searched` folder is asked first, so that it can exclude a sample mcpconf.toml too."""
        file = _whole(path)
        projects = map(self._project, (*([_whole(searched)] if searched else []), os.path.dirname(file)))
        return any(project and project.excludes(file) for project in projects)

    def _project(self, folder: str) -> Project | None:
        if self._only:
            return self._only
        passed = []
        while folder not in self._nearest:
            passed.append(folder)
            if os.path.isfile(path := os.path.join(folder, PROJECT_FILE)):
                from mcpconf.cli.project_file import read_project

                self._nearest[folder] = read_project(path)
            elif folder == os.path.dirname(folder):
                self._nearest[folder] = None
            else:
                folder = os.path.dirname(folder)
        self._nearest |= dict.fromkeys(passed, self._nearest[folder])
        return self._nearest[folder]


def analyse_file(path: str, options: Namespace) -> Analysis:
    return analyse_as(path, read_text(path), options)


def analyse_as(path: str, text: str, options: Namespace) -> Analysis:
    return analyse(text, Projects().for_command(path, options))


def _server_json_beside(file: str) -> str | None:
    """Read the server.json in the folder of a Markdown file. One that cannot be read is reported when it is checked."""
    path = os.path.join(os.path.dirname(file), "server.json")
    if not (file.lower().endswith((".md", ".mdx", ".markdown")) and os.path.isfile(path)):
        return None
    try:
        return read_text(path)
    except UnusableFileError:
        return None


def _whole(path: str) -> str:
    """Give the absolute path. A link counts under its own name."""
    return os.path.abspath(expanded(path))
