"""How soon an edit gets its findings from the language server, against `check` in a warm process."""

import tempfile
import time
from pathlib import Path
from statistics import median

import mcpconf
from benchmarks.library import sound
from mcpconf.lsp.server import TYPING_PAUSE
from support.lsp import Editor

NAME = ".cursor/mcp.json"


def elapsed(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def measure(rounds):
    """Rows of a name, a ratio and its target."""
    editor, ratios = Editor(), []

    def edit(uri, text):
        editor.change(uri, text)
        assert editor.diagnostics(uri)

    def check(text):
        # Both start after the same pause, since a processor that has been idle is slower.
        time.sleep(TYPING_PAUSE)
        return elapsed(lambda: mcpconf.check(text, filename=NAME).findings)

    with tempfile.TemporaryDirectory() as folder:
        uri = Path(folder, NAME).as_uri()
        editor.open(uri, sound(50))
        editor.diagnostics(uri)
        check(sound(50))
        for number in range(rounds):
            text = sound(50).replace("north-1", f"south-{number}")
            ratios.append((elapsed(edit, uri, text) - TYPING_PAUSE) / check(text))
    editor.quit()
    yield "an edit of 50 servers, after the typing pause / check", median(ratios), 2
