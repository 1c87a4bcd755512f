import json
import subprocess
import sys
from pathlib import Path

import pytest

import mcpconf
from mcpconf.inputs import read_input
from support.damage import damage
from support.forms import meant

CASES = Path(__file__).parents[1] / "cases"
LINE = "claude mcp add notes -- npx -y notes@1.0.0"
LINK = "https://kiro.dev/launch/mcp/add?name=n&config=%7B%22command%22%3A%22x%22%7D"


def kind(text, **options):
    return mcpconf.check(text, **options).to_dict()["kind"]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("npx -y notes@1.0.0", {"command": "npx", "args": ["-y", "notes@1.0.0"]}),
        ("Start it with: KEY='a b' uvx notes", {"command": "uvx", "args": ["notes"], "env": {"KEY": "a b"}}),
        ("```\n$ npm install\n$ node dist/index.js\n```", {"command": "node", "args": ["dist/index.js"]}),
        ("docker run -i \\\n  notes:1", {"command": "docker", "args": ["run", "-i", "notes:1"]}),
        ('"C:\\My Tools\\notes.exe" stdio', {"command": "C:\\My Tools\\notes.exe", "args": ["stdio"]}),
        ("notes serve --stdio", {"command": "notes", "args": ["serve", "--stdio"]}),
        ("notes-mcp", {"command": "notes-mcp"}),
        (" https://example.com/mcp?a=1&b=2\n", {"type": "http", "url": "https://example.com/mcp?a=1&b=2"}),
        ("<https://example.com/sse>", {"type": "sse", "url": "https://example.com/sse"}),
    ],
)
def test_a_bare_launch_is_one_error_and_a_nameless_server(text, entry):
    report, reading = mcpconf.check(text), read_input(text, as_meant=True)
    assert [finding["rule"] for finding in report.findings if finding["severity"] == "error"] == ["not-a-config"]
    assert (kind(text), meant(text), len(reading.nameless), reading.flaws) == ("launch", entry, 1, [])


def test_a_log_is_one_error():
    report = mcpconf.check("2026-01-02T03:04:05Z [notes] [error] spawn npx ENOENT").to_dict()
    assert (report["kind"], [finding["rule"] for finding in report["findings"]]) == ("log", ["not-a-config"])


@pytest.mark.parametrize(
    "text",
    [
        "go to the settings",
        "python is great",
        "the notes-mcp server",
        "npm install notes",
        "use the --port option",
        "See the docs: https://example.com/notes",
        "~/.cursor/mcp.json",
        "Use the claude mcp add command.",
        f"# {LINE}",
        f'// {LINE}\n{{"a": 1}}',
        f'{LINE}\n{{"mcpServers": {{}}}}',
        f"notes:\n  cmd: sh\n  about: |\n    {LINE}\n",
        f'{{"url": "{LINK}"}}',
        'url = "https://example.com/mcp"',
        "url: https://example.com/mcp",
        '"npx", "-y", "notes"',
        '{"name": "app", "packages": ["a", "b"]}',
        '{"name": "a.b/c", "packages": [], "mcpServers": {}}',
    ],
)
def test_in_doubt_it_is_a_config(text):
    assert kind(text) == "config"


@pytest.mark.parametrize("filename", [".mcp.json", ".codex/config.toml", "settings.json", "mine.yaml"])
@pytest.mark.parametrize("text", [LINE, LINK, "npx -y notes", "Error: spawn npx ENOENT"])
def test_under_a_configs_name_it_is_a_config(text, filename):
    assert kind(text, filename=filename) == "config" != kind(text, filename="notes.txt")


@pytest.mark.parametrize("text", [f"{LINE}\n" * 1_001, LINE + " a" * 1_001, f"{LINE} {'a' * 100_000}"], ids=len)
def test_limits(text):
    assert [finding["rule"] for finding in mcpconf.check(text).findings] == ["limit-exceeded"]


def test_no_broken_config_is_taken_for_another_form():
    cases = [json.loads(line) for name in ("observed", "reports") for line in (CASES / f"{name}.jsonl").open()]
    texts = [case.get("text", case.get("broken")) for case in cases]
    entry = {"command": "npx", "args": ["-y", "notes"], "env": {"A": LINE}, "url": "https://example.com/mcp"}
    for data in ({"mcpServers": {"notes": entry}}, {"notes": entry}, entry):
        texts += [damage(json.dumps(data, indent=seed % 3 or None), seed).text for seed in range(300)]
    assert [text for text in texts if read_input(text)] == []


def test_checking_a_config_loads_no_reader_of_another_form():
    code = """import sys, mcpconf
mcpconf.check('{"mcpServers": {"a": {"command": "x"}}}')
print(*sorted(name for name in sys.modules if "inputs." in name))"""
    folder = Path(mcpconf.__file__).parents[1]
    loaded = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, check=True)
    assert loaded.stdout.split() == ["mcpconf.inputs.markdown", "mcpconf.inputs.model"]
