"""Opening the page to its first verdict, against stock Pyodide with micropip installing one wheel from localhost."""

import json
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from mcpconf_build import chromium, page, runtime
from mcpconf_build.server import hosting

CONFIG = '{"mcpServers": {"files": {"command": "npx", "args": ["-y", "some-server", "/srv"]}}}'
# The baseline is given the smallest wheel at hand and never imports it, which keeps the ratio cautious.
STOCK_PAGE = """<!doctype html>
<script type="module">
  import {{ loadPyodide }} from "./pyodide.mjs";
  const pyodide = await loadPyodide();
  await pyodide.loadPackage(new URL("{micropip}", location).href);
  await pyodide.pyimport("micropip").install(new URL("{wheel}", location).href);
  document.body.dataset.ready = "";
</script>
<body>"""
# Resolves to the milliseconds since navigation began. The text goes in as soon as there is a field to take it.
WATCH = """([selector, text]) => new Promise((resolve) => {
  const look = () => {
    const field = document.querySelector("#config");
    if (field && !field.value) {
      field.value = text;
      field.dispatchEvent(new Event("input"));
    }
    if (document.querySelector(selector)) resolve(performance.now());
  };
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
  look();
})"""
TEN_SERVERS = json.dumps(
    {
        "mcpServers": {
            f"server-{number}": {"command": "npx", "args": ["-y", f"package-{number}"], "env": {"REGION": "north"}}
            for number in range(10)
        }
    },
    indent=2,
)
# Resolves to the milliseconds from each edit to its verdict. They include the page's pause after typing.
EDITS = """async ([text, count]) => {
  const [field, results] = document.querySelectorAll("#config, #results");
  const times = [];
  for (let edit = 0; edit <= count; edit++) {
    const started = performance.now();
    field.value = text.replace("north", `north-${edit}`);
    field.dispatchEvent(new InputEvent("input", { inputType: "insertText" }));
    await new Promise((resolve) => {
      const watcher = new MutationObserver(() => results.dataset.verdict && resolve(watcher.disconnect()));
      watcher.observe(results, { attributeFilter: ["data-verdict"] });
    });
    times.push(performance.now() - started);
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  // The first loads what a file of this kind needs.
  return times.slice(1);
}"""
STAGES = "performance.getEntriesByType('mark').map(({ name, startTime }) => [name, startTime / 1000])"
SETTLE_SECONDS = 0.5


def lay_out(site):
    micropip, dependencies = runtime.downloaded_wheels()
    wheel = min(dependencies, key=lambda path: path.stat().st_size)
    shutil.copytree(runtime.PYODIDE, site, dirs_exist_ok=True)
    for path in (micropip, wheel, page.PAGE):
        shutil.copy(path, site)
    (site / "stock.html").write_text(STOCK_PAGE.format(micropip=micropip.name, wheel=wheel.name))


def seconds_until(playwright, url, selector):
    """With the time of each stage. A new browser each time, so that no run gains from an earlier one's cache."""
    with chromium.launch(playwright) as browser:
        tab = browser.new_page()
        time.sleep(SETTLE_SECONDS)
        tab.goto(url, wait_until="commit")
        return tab.evaluate(WATCH, [selector, CONFIG]) / 1000, dict(tab.evaluate(STAGES))


def milliseconds_per_edit(playwright, url, count):
    with chromium.launch(playwright) as browser:
        tab = browser.new_page()
        tab.goto(url)
        return median(tab.evaluate(EDITS, [TEN_SERVERS, count]))


def measure(rounds):
    """Rows of a name, a figure and its target."""
    ours, stock = [], []
    with tempfile.TemporaryDirectory() as site, hosting(Path(site)) as (host, _), sync_playwright() as playwright:
        lay_out(Path(site))
        for _ in range(rounds):
            ours.append(seconds_until(playwright, f"{host}/index.html", "#results[data-verdict=valid]"))
            stock.append(seconds_until(playwright, f"{host}/stock.html", "body[data-ready]"))
        edits = {
            name: milliseconds_per_edit(playwright, f"{host}/index.html{fragment}", 3 * rounds)
            for name, fragment in (("for Cursor", "#client=cursor"), ("with no app chosen", ""))
        }
    mine, theirs = (median(seconds for seconds, _stages in runs) for runs in (ours, stock))
    yield f"first verdict ({mine:.2f} s) / stock Pyodide ({theirs:.2f} s)", mine / theirs, 0.37
    for stage in ours[0][1]:
        yield f"  {stage}, s from the start", median(stages[stage] for _seconds, stages in ours), None
    for name, milliseconds in edits.items():
        yield f"an edit of 10 servers to its verdict, {name}, ms", milliseconds, None
    yield "dist/index.html, MB", page.PAGE.stat().st_size / 1e6, 8.5
