"""A change, shown as a unified diff."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mcpconf.analysis import Analysis
from mcpconf.base.printable import printable, without_controls
from mcpconf.cli.console import paint, print_utf8, tell
from mcpconf.edits.hunks import hunks

if TYPE_CHECKING:
    from mcpconf.report.comparison import Comparison

_DIFF_MARKS = {"same": (" ", "faint"), "removed": ("-", "red"), "added": ("+", "green")}


def print_diff(path: str, before: Analysis, after: Analysis) -> None:
    """Print the lines that changed, as a redacted copy shows them, in UTF-8 whatever the locale."""
    texts = [analysis.config.source.text for analysis in (before, after)]
    copies = [analysis.config.masks.redacted()[0] for analysis in (before, after)]
    printed = []
    for heading, lines in hunks(texts[0], texts[1], shown=(copies[0], copies[1])):
        printed.append(paint(heading, "cyan"))
        for kind, text in lines:
            mark, style = _DIFF_MARKS[kind]
            printed.append(paint(mark + without_controls(text.rstrip("\r\n")), style))
    if printed:
        print_utf8("\n".join([paint(f"--- {printable(path)}\n+++ {printable(path)}", "bold"), *printed, ""]))


def tell_changes(comparison: Comparison) -> None:
    """Say in words what a change does, which a masked diff may not show."""
    for change in comparison.changes:
        tell(f"  - {change['server']}: {change['message']}" if change["server"] else f"  - {change['message']}")
