"""Finds the mcpconf.toml that governs a path, and makes the settings for a file."""

from __future__ import annotations

import os
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.cli.files import STANDARD_INPUT, read_text
from mcpconf.clients.file_names import as_marked

if TYPE_CHECKING:
    from mcpconf.cli.project_file import Project

PROJECT_FILE = "mcpconf.toml"


class Projects:
    """Looks into each folder once, however many files it holds."""

    def __init__(self) -> None:
        self._nearest: dict[Path, Project | None] = {}

    def for_command(self, path: str, options: Namespace) -> Settings:
        """For a path on the command line."""
        file = None if path == STANDARD_INPUT else str(_whole(path))
        # The folder names the client too, even if it is the working folder.
        filename = file and as_marked(file, os.path.isdir)
        return self.settings(file, Settings(options.client, options.os, filename, getattr(options, "ignore", ())))

    def settings(self, path: str | None, given: Settings) -> Settings:
        """With no path, for a text from standard input, the working folder's project counts."""
        file = None if path is None else _whole(path)
        project = self._project(file.parent if file else _whole(os.curdir))
        return project.applied(file, given) if project else given

    def excludes(self, path: str, searched: str | None = None) -> bool:
        """The project of the `searched` folder is asked first, so that it can exclude a sample mcpconf.toml too."""
        file = _whole(path)
        projects = map(self._project, (*([_whole(searched)] if searched else []), file.parent))
        return any(project and project.excludes(file) for project in projects)

    def _project(self, folder: Path) -> Project | None:
        passed, project = [], None
        for above in (folder, *folder.parents):
            if above in self._nearest:
                project = self._nearest[above]
                break
            passed.append(above)
            if os.path.isfile(above / PROJECT_FILE):  # noqa: PTH113
                from mcpconf.cli.project_file import read_project

                project = read_project(above / PROJECT_FILE)
                break
        self._nearest |= dict.fromkeys(passed, project)
        return project


def analyse_file(path: str, options: Namespace) -> Analysis:
    return analyse_as(path, read_text(path), options)


def analyse_as(path: str, text: str, options: Namespace) -> Analysis:
    return analyse(text, Projects().for_command(path, options))


def _whole(path: str) -> Path:
    """A link counts under its own name."""
    return Path(os.path.abspath(path))  # noqa: PTH100
