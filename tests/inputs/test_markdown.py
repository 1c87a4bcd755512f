import pytest

from mcpconf.inputs.markdown import find_snippets, looks_like_markdown
from mcpconf.syntax.tree import Edit, apply_edits

CONFIG = '{\n  "mcpServers": {\n    "notes": {"command": "npx", "args": ["a<b|c"]}\n  }\n}'
BLOCK = f"```json\n{CONFIG}\n```\n"
LINE = "claude mcp add notes -- npx -y notes"
LINK = "https://kiro.dev/launch/mcp/add?name=n&config=%7B%22command%22%3A%22x%22%7D"
ESCAPED = CONFIG.replace("<", "&lt;")
APPS = f"## Cursor\n{BLOCK}## Zed\n{BLOCK}"


def indented(text, margin):
    return "".join(margin + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    "text",
    [
        BLOCK,
        f"1. Paste:\n\n{indented(BLOCK, '   ')}",
        f"- A\n  - B\n{indented(BLOCK, '    ')}",
        indented(f"[!NOTE]\n{BLOCK}", "> "),
        f"<details>\n<summary>Setup</summary>\n{BLOCK}</details>",
        f'<Tabs>\n  <Tab title="A">\n{indented(BLOCK, " " * 8)}  </Tab>\n</Tabs>',
        f"Paste:\n\n{indented(CONFIG, '    ')}\n",
        f"~~~~\n{CONFIG}\n~~~~",
        f"<pre><code>\n{ESCAPED}\n</code></pre>",
        "| App | Config |\n|-|-|\n| A | <pre>" + ESCAPED.replace("\n", "<br>").replace("|", "&#124;") + "</pre> |",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_a_block_is_found_and_edited_wherever_it_stands(text, line_end):
    text = text.replace("\n", line_end)
    [snippet] = find_snippets(text)
    assert (snippet.kind, snippet.text) == ("config", CONFIG)
    assert snippet.line == text.count("\n", 0, text.index("{")) + 1
    start = CONFIG.index('"npx"')
    assert text[slice(*snippet.in_file(start, start + 5))] == '"npx"'
    edits = Edit(1, 4, '\n  "a": "<|",\n  '), Edit(len(CONFIG) - 5, len(CONFIG) - 1, "}")
    edited = apply_edits(text, snippet.edits_in_file(edits))
    assert [found.text for found in find_snippets(edited)] == [apply_edits(CONFIG, edits)]
    assert "\n" not in edited.replace(line_end, "")


def test_lines_and_links():
    text = (
        f"# Notes\n\n[![Add](b.svg)]({LINK})\n\n```sh\nnpm i\n$ {LINE}\nother mcp add n \\\n  -- x\n```\n\n"
        f'| App | Line |\n|-|-|\n| A | `{LINE} "a\\|b"` |\n\n<a href="{LINK}">Add</a> or use `claude mcp add`.'
    )
    snippets = find_snippets(text)
    assert [(found.kind, found.line, found.client, found.is_for_other_app, found.text) for found in snippets] == [
        ("link", 3, "kiro", False, LINK),
        ("command", 7, "claude-code", False, LINE),
        ("command", 8, None, True, "other mcp add n \\\n  -- x"),
        ("command", 14, "claude-code", False, f'{LINE} "a|b"'),
        ("link", 16, "kiro", False, LINK),
    ]
    assert snippets[3].edits_in_file([Edit(0, 0, "a\nb")]) is None


@pytest.mark.parametrize(
    "block",
    [
        '```json\n"notes": {"command": "npx", "args": []}\n```',
        '```jsonc\n// In your file\n{"servers": {"n": {"type": "http", "url": "https://example.com"}}}\n```',
        '```\n{ ... "mcpServers": {"n": {"command": "x",}}\n```',
        '```toml\n[mcp_servers.n]\ncommand = "x"\n```',
        '```toml\nmcp_servers = [{ name = "n", transport = "stdio", command = "x" }]\n```',
        "```yaml\nextensions:\n  n:\n    cmd: x\n```",
    ],
)
def test_fragments_and_broken_blocks_are_configs(block):
    assert [snippet.kind for snippet in find_snippets(block)] == ["config"]


@pytest.mark.parametrize(
    "block",
    [
        '```json\n{"name": "a", "scripts": {"command": "npx a"}, "env": {}}\n```',
        '```json\n{"name": "fetch", "arguments": {"url": "https://example.com/mcp"}}\n```',
        '```json\n{"hooks": {"Start": [{"type": "command", "command": "x", "args": []}]}}\n```',
        "```yaml\nservices:\n  n:\n    command: x\n    environment: {}\n```",
        f"```python\nconfig = {CONFIG}\nrun('{LINE}')\n```",
        f"```diff\n{CONFIG}\n```",
        f"<!--\n\n{BLOCK}\n-->",
        "```sh\nclaude mcp add [options] <name>\nclaude mcp add --help\n```",
        "```\nhttps://cursor.com/en/install-mcp?name=$NAME&config=$CONFIG\n```",
    ],
)
def test_other_blocks_are_passed_over(block):
    assert find_snippets(block) == []


@pytest.mark.parametrize(
    ("before", "client"),
    [
        ("## Usage with VSCode\n### Docker\n", "vscode"),
        ("<details><summary><b>Claude Code</b></summary>\n\n## Local\n", "claude-code"),
        ('<TabItem value="a" label="LM Studio">\n', "lm-studio"),
        ('=== "Cline"\n\n', "cline"),
        ("**Windsurf**\n\n", "windsurf"),
        ("---\ntitle: Kiro\n---\n## Setup\n", "kiro"),
        ("# Install Notes in Cursor\n", "cursor"),
        ("Add this to `~/.cursor/mcp.json`:\n", "cursor"),
        ("In Claude Desktop, paste:\n", "claude-desktop"),
        ("## Cursor / Cline\nFor Cline:\n", "cline"),
        (f"{APPS}## Copilot\nEdit `~/.copilot/mcp-config.json`:\n", "copilot-cli"),
        (f"{APPS}## Zorb\nAs in Cursor:\n", "other"),
        (f"{APPS}## Visual Studio 2022\n", "visual-studio"),
        (f"{APPS}## Copilot in JetBrains\n", "other"),
        ("## Gemini Code Assist\n", "other"),
        ("## Install in Zorb\n", "other"),
        ("# Cursor Notes MCP\n", None),
        ("## Cursor and Cline\n", None),
        ("## Cursor\nFor Cline:\n", None),
        ("Continue with this. It works in apps such as Cursor:\n", None),
        ("<details><summary>Cursor</summary>\n\n</details>\n\n", None),
        (f"{APPS}## Other clients\n", None),
        (f"{APPS}## Claude\n", None),
        (f"{APPS}## Pin the version\n", None),
    ],
)
def test_the_app_that_is_named(before, client):
    snippet = find_snippets(before + BLOCK)[-1]
    assert ("other" if snippet.is_for_other_app else snippet.client) == client


def test_a_blocks_own_title_and_content_name_an_app():
    [titled, keyed] = find_snippets(
        f'## Setup\n```json title=".cursor/mcp.json"\n{CONFIG}\n```\n```toml\n[mcp_servers.n]\ncommand = "x"\n```'
    )
    assert (titled.client, titled.filename, keyed.client) == ("cursor", ".cursor/mcp.json", "codex")


@pytest.mark.parametrize(
    ("before", "system"),
    [
        ('<Tab title="Windows">\n', "windows"),
        ("## Cursor\nOn macOS, paste:\n", "macos"),
        ("## Windows\n### macOS/Linux\n", None),
        ("## Windows (WSL)\n", None),
        ("# Windows Notes\nIt lists Windows services.\n", None),
    ],
)
def test_the_system_that_is_named(before, system):
    assert find_snippets(before + BLOCK)[0].os == system


@pytest.mark.parametrize(
    ("text", "filename", "expected"),
    [
        (APPS, None, True),
        (f"# Notes\n## Install\n[Add]({LINK})\n\n[mcp]: https://example.com", None, True),
        (BLOCK, "README.md", True),
        (APPS, "mcp.json", False),
        (' [mcp_servers.a]\n# one\n# two\n PROMPT = """\n ```sh\n make\n ```\n """\n', None, False),
        (f"Paste this:\n\n{BLOCK}", None, False),
        (f"## Cursor\n{BLOCK}", None, False),
        (f"# Mine\n# Also mine\nmcpServers: []\nrules: |\n{indented(BLOCK, '  ')}", None, False),
    ],
)
def test_docs_are_told_from_a_snippet(text, filename, expected):
    assert looks_like_markdown(text, filename) == expected
