"""Runs the library's and the command's tests with Windows' own Python, under Wine.

That tries Windows' paths, encodings, line ends and file calls. Wine's links, permissions and `cmd` are its own.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys

from mcpconf_build import ROOT, run, run_module

FOLDER = ROOT / ".cache/wine"
PYTHON = FOLDER / "python"
VERSION = "3.12"
# The page's tools, and what does not load under Wine.
LEFT_OUT = re.compile(r"(?i)(?:playwright|selenium|trio|rpds|referencing|jsonschema|mypy|ruff|grimp|import.linter)\b")
ADDED = ("colorama", "jsonschema==4.17.3", "pyrsistent")
IGNORED = ("--ignore=tests/browser", "--ignore=tests/building")


def _wine(*command: str) -> int:
    """Run a Windows program. Wine wants all three of its streams to be pipes."""
    settings = {"WINEPREFIX": str(FOLDER / "prefix"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")} | settings
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["wine", *command], cwd=ROOT, env=environment, **pipes) as process:  # type: ignore[call-overload]
        process.stdin.close()
        while output := process.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return int(process.returncode)


def _set_up() -> None:
    pins = re.findall(r"(?m)^[\w.-]+==\S+", (ROOT / "requirements.lock").read_text("utf-8"))
    wanted = [*(pin for pin in pins if not LEFT_OUT.match(pin)), *ADDED]
    stamp = FOLDER / "installed.txt"
    if stamp.exists() and stamp.read_text().split() == wanted:
        return
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    _wine("wineboot", "-i")
    _wine("winecfg", "-v", "win10")
    run("micromamba", "create", "-qy", "-p", PYTHON, "--platform", "win-64", "-c", "conda-forge", f"python={VERSION}")
    # It calls a function that Wine lacks.
    (PYTHON / "DLLs/_wmi.pyd").unlink()
    target = ("--target", PYTHON / "Lib/site-packages", "--platform", "win_amd64", "--python-version", VERSION)
    run_module("pip", "install", "--quiet", "--upgrade", "--no-deps", "--only-binary", ":all:", *target, *wanted)
    (PYTHON / "Lib/site-packages/mcpconf.pth").write_text(f"Z:{ROOT / 'py'}\n")
    stamp.write_text("\n".join(wanted))


def test(arguments: list[str]) -> None:
    if not (shutil.which("wine") and shutil.which("micromamba")):
        sys.exit("This needs wine and micromamba on PATH.")
    _set_up()
    sys.exit(_wine(str(PYTHON / "python.exe"), "-m", "pytest", "-p", "no:cacheprovider", *IGNORED, *arguments))
