"""The configs in a folder, each read by itself and then beside the others."""

from __future__ import annotations

import re
from collections.abc import Callable

from mcpconf.analysis import Analysis
from mcpconf.base.messages import _
from mcpconf.base.printable import printable
from mcpconf.cli.console import UnusableFileError
from mcpconf.cli.files import known_files
from mcpconf.cli.projects import Projects
from mcpconf.operations.comparison.drift import Checked
from mcpconf.operations.comparison.folder import compare

Result = tuple[str, Analysis] | UnusableFileError


def search(folder: str, projects: Projects, read: Callable[[str], Result], *, with_docs: bool) -> list[Result] | None:
    """None if it holds no file of a known name."""
    unreadable: list[OSError] = []
    paths = list(known_files(folder, unreadable, with_docs=with_docs))
    results = [read(path) for path in paths if not projects.excludes(path, folder)]
    results = [result for result in results if isinstance(result, UnusableFileError) or _concerns_servers(result[1])]
    compare(Checked(printable(result[0]), result[1]) for result in results if isinstance(result, tuple))
    results += [
        UnusableFileError(error.filename, _("It could not be read: {reason}.", reason=str(error.strerror)))
        for error in unreadable
        if not projects.excludes(error.filename, folder)
    ]
    return results if paths or unreadable else None


def _concerns_servers(analysis: Analysis) -> bool:
    """A broken settings file may hide its servers, but not the word for them."""
    config = analysis.config
    if (config.filename or "").lower().endswith((".md", ".mdx")):
        return bool(analysis.snippets)
    if analysis.servers or not config.holds_other_settings:
        return True
    root_key = re.escape(config.file.roots[0][0])
    return bool(
        analysis.errors and re.search(rf"(?i)mcp.?servers|\b(?:mcp|{root_key})\b", config.source.text.replace("\0", ""))
    )
