"""The language server in real Neovim and real VS Code, from conda-forge, with no network and a scratch home."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mcpconf_build import ROOT, extension
from real_clients.sandbox import MOCK, UNSHARE, require_namespaces

pytestmark = pytest.mark.real_editors

HERE = Path(__file__).parent
# The wave takes two units in UTF-16 and four in UTF-8, so a wrong encoding moves what follows it.
BROKEN = '{\n  "mcpServers": {\n    "notes": { "args": ["é🌊",], "command": "notes-server" }\n  }\n}\n'


def installed(package, version):
    folder = ROOT / ".cache" / "real-editors" / f"{package}-{version}"
    if not (folder / "bin" / package).exists():
        if not shutil.which("micromamba"):
            pytest.skip("the editors are installed with micromamba")
        options = ["--quiet", "--yes", "--prefix", folder, "--channel", "conda-forge"]
        subprocess.run(["micromamba", "create", *options, f"{package}={version}"], check=True)
    return folder


@pytest.fixture
def project(tmp_path):
    require_namespaces()
    folder = tmp_path / "home" / "my project"
    folder.mkdir(parents=True)
    (folder / ".mcp.json").write_text(BROKEN, "utf-8")
    return folder


def seen_by(project, *command):
    """Run a driver, which writes what it saw to seen.json."""
    home = project.parent
    env = {
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "PYTHONPATH": str(ROOT / "py"),
    }
    # The mock brings loopback up, which the browser needs to reach the editor.
    isolated = [*UNSHARE, *MOCK, "http", home / "unused.jsonl", *command]
    subprocess.run(isolated, cwd=project, env=env, stdin=subprocess.DEVNULL, timeout=400, check=True)
    return json.loads((project / "seen.json").read_text("utf-8"))


def test_neovim_with_the_lines_of_the_manual(project):
    [lines] = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text("utf-8"), re.S)
    init = project.parent / "init.lua"
    init.write_text(lines)
    nvim = installed("nvim", "0.12.2") / "bin/nvim"
    seen = seen_by(project, nvim, "--headless", "-u", init, "-l", HERE / "drive_neovim.lua")
    assert seen["underlined"] == ","
    assert "`trailing-comma`" in seen["hover"]
    assert seen["fixed"] == BROKEN.replace(",]", "]")
    assert "env" in seen["proposed"]


def test_vs_code_with_the_packed_extension(project):
    from playwright.sync_api import sync_playwright

    from mcpconf_build import chromium

    editor = installed("code-server", "4.114.0")
    # A browser can only be installed outside the sandbox.
    with sync_playwright() as playwright:
        browser = chromium.find(playwright)
    seen = seen_by(project, sys.executable, HERE / "drive_vscode.py", editor, extension.build(), browser)
    assert "trailing-comma" in seen["hover"]
    assert seen["fixed"] == BROKEN.replace(",]", "]")
    assert any(row.startswith("env") for row in seen["proposed"])
