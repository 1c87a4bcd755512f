"""dist/index.html: index.html with its script, its policy and the Python runtime put inside."""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
from base64 import b64encode
from pathlib import Path

from mcpconf.base.messages import LANGUAGES
from mcpconf_build import DIST, HERE, ROOT, catalogue, runtime

PAGE = DIST / "index.html"


def _bundle(entry: str, *options: str) -> bytes:
    return subprocess.check_output(["node", str(HERE / "bundle.mjs"), entry, *options], cwd=ROOT)


def _policy(script: str, style: str) -> str:
    def allow(source: str) -> str:
        return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; script-src {allow(script)} 'wasm-unsafe-eval'; style-src {allow(style)}; "
        "img-src data:; worker-src blob:; form-action 'none'; base-uri 'none'"
    )


def _languages() -> str:
    """All that the page shows before Python is ready: its own strings, and the bridge's list of clients."""
    from mcpconf.web import handle

    strings = catalogue.compiled()
    data = {
        lang: {
            "strings": strings.get(lang, {}),
            "catalog": json.loads(handle(json.dumps({"op": "catalog", "lang": lang}))),
        }
        for lang in LANGUAGES
    }
    return json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")


def _fill(html: str, slot: str, content: str) -> str:
    """Replace everything from `<!-- slot -->` to `<!-- /slot -->`."""
    before, _placeholder, after = re.split(rf"<!-- /?{slot} -->", html)
    return before + content + after


def build() -> Path:
    payloads = {"worker.js": runtime.compress(_bundle("js/worker.js", "--minify")), **runtime.payloads()}
    script = _bundle("js/main.js").decode()
    html = (ROOT / "index.html").read_text("utf-8")
    [style] = re.findall(r"<style>(.*?)</style>", html, re.DOTALL)

    # The script comes before the payloads, so the page responds, and Python starts, while they are still being read.
    blocks = [
        f'<script type="application/json" id="languages">{_languages()}</script>',
        f"<script>{script}</script>",
        *(
            f'<script type="application/gzip" data-file="{name}">{b64encode(data).decode()}</script>'
            for name, data in payloads.items()
        ),
    ]
    html = _fill(html, "policy", f'<meta http-equiv="Content-Security-Policy" content="{_policy(script, style)}">')
    html = _fill(html, "unbuilt", "")
    html = _fill(html, "scripts", "\n".join(blocks))
    DIST.mkdir(exist_ok=True)
    PAGE.write_bytes(html.encode())
    return PAGE
