"""The steps of build.py that run inside its virtual environment. None of this is in the wheel."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build"
DIST = ROOT / "dist"
NODE_MODULES = ROOT / "node_modules"


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True)


def run_module(*arguments: str | Path) -> None:
    run(sys.executable, "-m", *arguments)
