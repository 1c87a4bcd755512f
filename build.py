#!/usr/bin/env python3
"""Build the page, its offline zip and the VS Code extension in dist/.

Needs Python 3.11+ and Node 20+, and sets up the rest.

python3 build.py                       build
python3 build.py --serve [--port N]    build, then serve the page on loopback
python3 build.py test [PYTEST ARGS]    lint, type-check and test, in a browser too
python3 build.py wine [PYTEST ARGS]    test the library and the command with Windows' Python, under Wine
python3 build.py bench [ARGS]          run the benchmarks
python3 build.py messages              bring the catalogues up to date, and list what is left to translate
python3 build.py docs                  rewrite the rule reference and the client table
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
OLDEST_NODE = 20


def install(folder: Path, pins: Sequence[str], *commands: Sequence[str | Path]) -> None:
    """Fill `folder` by running `commands`, unless that was done here already with the same pins."""
    stamp = folder / ".mcpconf-stamp"
    digest = hashlib.sha256(b"".join([bytes(ROOT), *((ROOT / name).read_bytes() for name in pins)])).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Setting up {folder.name} ...", flush=True)
    for command in commands:
        if subprocess.call(command, cwd=ROOT):
            sys.exit(f"Could not set up {folder.name}. This failed: {' '.join(map(str, command))}")
    stamp.write_text(digest)


def set_up() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Building needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    node, npm = shutil.which("node"), shutil.which("npm")
    if (
        not node
        or not npm
        or int(subprocess.check_output([node, "-p", "parseInt(process.versions.node)"])) < OLDEST_NODE
    ):
        sys.exit(f"Building needs Node {OLDEST_NODE} or newer, with npm, on PATH.")

    pip_install: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--no-deps"]
    install(
        VENV,
        ["requirements.lock", "pyproject.toml"],
        [sys.executable, "-m", "venv", VENV],
        [*pip_install, "--requirement", "requirements.lock"],
        [*pip_install, "--no-build-isolation", "--editable", "."],
    )
    install(ROOT / "node_modules", ["package-lock.json"], [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"])


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    try:
        set_up()
        # The editable install puts py/ on the path, and with it the remaining steps.
        return subprocess.call([PYTHON, "-m", "mcpconf_build", *arguments], cwd=ROOT)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
