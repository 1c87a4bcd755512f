"""Find a Chromium for the browser tests and the benchmark, or get one."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from mcpconf_build import run, run_module

SETTING = "MCPCONF_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find(playwright: Playwright) -> str | Path | None:
    return os.environ.get(SETTING) or _on_path() or _install(Path(playwright.chromium.executable_path))


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find(playwright))


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def _install(download: Path) -> str | Path | None:
    if download.exists():
        return download
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        run("apt-get", "update")
        run("apt-get", "install", "--yes", "--no-install-recommends", "chromium")
        return _on_path()
    run_module("playwright", "install", "--no-shell", "chromium")
    return download
