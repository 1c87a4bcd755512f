"""The command on one small file, against a Python that does nothing."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.library import sound

RUNS_PER_ROUND = 5


def seconds(*arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def measure(rounds):
    """Rows of a name, a ratio and its target."""
    with tempfile.TemporaryDirectory() as folder:
        for name, kind in ((".cursor/mcp.json", "an app's file"), ("servers.json", "a file of no known app")):
            path = Path(folder, name)
            path.parent.mkdir(exist_ok=True)
            path.write_text(sound(2))
            runs = range(rounds * RUNS_PER_ROUND)
            ratio = median(seconds("-m", "mcpconf", "check", path) / seconds("-c", "pass") for _ in runs)
            yield f"the command, {kind} / python -c pass", ratio, 8
