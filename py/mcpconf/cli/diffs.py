"""A change, shown as a unified diff."""

from __future__ import annotations

from mcpconf.analysis import Analysis
from mcpconf.base.printable import printable, without_controls
from mcpconf.cli.console import paint
from mcpconf.edits.hunks import hunks

_DIFF_MARKS = {"same": (" ", "faint"), "removed": ("-", "red"), "added": ("+", "green")}


def print_diff(path: str, before: Analysis, after: Analysis) -> None:
    """The lines that changed, as a redacted copy shows them."""
    texts = [analysis.config.source.text for analysis in (before, after)]
    copies = [analysis.config.masks.redacted()[0] for analysis in (before, after)]
    for index, (heading, lines) in enumerate(hunks(texts[0], texts[1], shown=(copies[0], copies[1]))):
        if index == 0:
            print(paint(f"--- {printable(path)}\n+++ {printable(path)}", "bold"))
        print(paint(heading, "cyan"))
        for kind, text in lines:
            mark, style = _DIFF_MARKS[kind]
            print(paint(mark + without_controls(text.rstrip("\r\n")), style))
