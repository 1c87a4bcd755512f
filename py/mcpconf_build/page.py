"""dist/index.html: index.html with its styles, its script, its policy and the Python runtime put inside."""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
from base64 import b64encode
from pathlib import Path

from mcpconf.base.messages import LANGUAGES
from mcpconf_build import DIST, HERE, ROOT, runtime, translations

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


def _ask(op: str, lang: str) -> object:
    from mcpconf.web import handle

    answer = json.loads(handle(json.dumps({"op": op, "lang": lang})))
    assert "error" not in answer, answer
    return answer


def _languages() -> str:
    """What the page shows at once: its own strings, and the bridge's list of clients."""
    strings = translations.compiled()
    data = {lang: {"strings": strings.get(lang, {}), "pageData": _ask("page_data", lang)} for lang in LANGUAGES}
    return json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")


def _fill(html: str, slot: str, content: str) -> str:
    """Replace everything from `<!-- slot -->` to `<!-- /slot -->`."""
    before, _placeholder, after = re.split(rf"<!-- /?{slot} -->", html)
    return before + content + after


def _frame(script: str) -> str:
    """The page without its scripts, whose slot is left as it is."""
    html = (ROOT / "index.html").read_text("utf-8")
    sheets = re.findall(r'<link rel="stylesheet" href="(.*?)">', html)
    style = "\n" + "\n".join((ROOT / sheet).read_text("utf-8") for sheet in sheets)
    html = _fill(html, "styles", f"<style>{style}</style>")
    html = _fill(html, "policy", f'<meta http-equiv="Content-Security-Policy" content="{_policy(script, style)}">')
    return _fill(html, "unbuilt", "")


def _embedded(name: str, gzipped: bytes) -> str:
    return f'<script type="application/gzip" data-file="{name}">{b64encode(gzipped).decode()}</script>'


def build() -> Path:
    python = runtime.payloads()
    script = _bundle("js/main.js").decode()
    frame = _frame(script)
    payloads = {
        "guides.json": runtime.compress(json.dumps({lang: _ask("guides", lang) for lang in LANGUAGES}).encode()),
        **python,
        # With this the page can put a copy of itself together, with no network and none of the user's text.
        "frame.html": runtime.compress(frame.encode()),
    }
    # The script comes before the payloads, so the page responds, and Python starts, while they are still being read.
    blocks = [
        _embedded("worker.js", runtime.compress(_bundle("js/worker.js", "--minify"))),
        f'<script type="application/json" id="languages">{_languages()}</script>',
        f'<script id="main">{script}</script>',
        *(_embedded(name, data) for name, data in payloads.items()),
    ]
    DIST.mkdir(exist_ok=True)
    PAGE.write_bytes(_fill(frame, "scripts", "\n".join(blocks)).encode())
    return PAGE
