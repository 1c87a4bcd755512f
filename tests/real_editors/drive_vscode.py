"""python drive_vscode.py CODE_SERVER VSIX CHROMIUM: installs the extension, and uses it as a person would."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect, sync_playwright

PORT = 8443
DATA = Path.home() / "data"
SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "workbench.startupEditor": "none",
    "chat.disableAIFeatures": True,
    # What is seen must come from mcpconf.
    "json.validate.enable": False,
    "editor.wordBasedSuggestions": "off",
    "files.autoSave": "off",
    "editor.codeActionsOnSave": {"source.fixAll.mcpconf": "explicit"},
}


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def is_listening():
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", PORT)) == 0


def set_command(path):
    (DATA / "Machine/settings.json").write_text(json.dumps({"mcpconf.path": path}))


def use(page, file):
    page.goto(f"http://127.0.0.1:{PORT}/?folder={quote(str(file.parent))}")
    page.locator(".explorer-item", has_text=file.name).click()
    page.locator(".notification-toast", has_text="Install mcpconf[lsp]").wait_for()
    set_command(shutil.which("mcpconf"))
    page.locator(".squiggly-error").first.wait_for()
    page.keyboard.press("Control+1")
    page.keyboard.press("F8")
    page.keyboard.press("Escape")
    page.keyboard.press("Control+K")
    page.keyboard.press("Control+I")
    hover = page.locator(".monaco-hover", has_text="An example that passes").inner_text()

    before = file.read_text("utf-8")
    page.keyboard.press("Escape")
    page.keyboard.press("Control+S")
    expect(page.locator(".squiggly-error")).to_have_count(0, timeout=60_000)
    wait_until(lambda: file.read_text("utf-8") not in (before, ""))

    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type(', "e')
    rows = page.locator(".suggest-widget .monaco-list-row")
    rows.first.wait_for()
    return {"hover": hover, "fixed": file.read_text("utf-8"), "proposed": rows.all_inner_texts()}


def main(prefix, package, chromium):
    for folder in ("User", "Machine"):
        (DATA / folder).mkdir(parents=True)
    (DATA / "User/settings.json").write_text(json.dumps(SETTINGS))
    set_command("not-installed")
    os.environ["EXTENSIONS_GALLERY"] = "{}"
    editor = [f"{prefix}/bin/node", f"{prefix}/share/code-server/out/node/entry.js"]
    editor += ["--user-data-dir", DATA, "--extensions-dir", Path.home() / "extensions"]
    subprocess.run([*editor, "--install-extension", package], check=True)
    quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"]
    # It ends with the sandbox.
    subprocess.Popen([*editor, "--bind-addr", f"127.0.0.1:{PORT}", "--auth", "none", *quiet])
    wait_until(is_listening)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page()
        page.set_default_timeout(90_000)
        try:
            seen = use(page, Path(".mcp.json").resolve())
        finally:
            page.screenshot(path=Path.home() / "last.png")
    Path("seen.json").write_text(json.dumps(seen))


if __name__ == "__main__":
    main(*sys.argv[1:])
