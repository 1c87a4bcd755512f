import json

import pytest

import mcpconf
from support.configs import LOCAL, URL, config, rules


def docs(*sections):
    return "# Notes\n\nA server.\n\n" + "\n".join(
        f"## {title}\n\n```{kind}\n{body}\n```\n" for title, kind, body in sections
    )


def check(text):
    return mcpconf.check(text, filename="README.md")


def test_each_snippet_is_checked_for_its_app_at_the_file_s_own_lines():
    remote = json.dumps({"mcpServers": {"notes": {"url": URL}}})
    text = docs(
        ("Cursor", "json", remote),
        ("Claude Desktop", "json", remote),
        ("Build", "sh", "make"),
        ("Codex", "sh", "codex mcp add a -- b"),
    )
    report = check(text).to_dict()
    assert (report["kind"], report["valid"], report["summary"]["outcome"]) == ("markdown", False, "fails")
    assert [tuple(snippet.values()) for snippet in report["snippets"]] == [
        (8, "config", "cursor", True),
        (14, "config", "claude-desktop", False),
        (26, "command", "codex", True),
    ]
    assert [(found["rule"], found["line"], found["server"]) for found in report["findings"]] == [
        ("remote-not-supported", 14, "notes")
    ]
    assert mcpconf.check(text).to_dict()["snippets"] == report["snippets"]


@pytest.mark.parametrize(
    ("title", "body"),
    [
        (
            "Cursor",
            '{"mcpServers": {\n  ...\n  "a": {"command": "x", "env": {"API_KEY": "YOUR_API_KEY"}}, // yours\n}}',
        ),
        ("Cursor", '"a": {"command": "x", "args": ["/path/to/x"]},'),
        ("Cursor", '{"mcpServers": {"a": {"url": "http://<host>:<port>/mcp"}, "b": { ... }}}'),
        ("Cursor", '{"mcpServers": {"a": {"env": {"MODE": "demo"}}}}'),
        ("VS Code", '{"mcp": {"servers": {"a": {"command": "x"}}}}'),
        ("Install in Zorb", '{"mcpServers": {"a": {"command": ["x"]}}}'),
    ],
)
def test_what_docs_leave_to_their_reader_draws_nothing(title, body):
    report = check(docs((title, "json", body)))
    assert len(report.to_dict()["snippets"]) == 1
    assert rules(report) == []


def test_fix_repairs_a_block_in_place_and_nothing_else():
    broken = '1. In Claude Code:\n\n   ```json\n   {"mcpServers": {"a": {\n     // yours\n'
    broken += '     "url": "https://example.com/mcp" "headers": {}\n   }}}\n   ```\n'
    mended = broken.replace('mcp" "headers": {}', 'mcp", "headers": {},\n     "type": "http"')
    assert mcpconf.fix(broken, filename="README.md").text == mended


def test_a_command_that_installs_another_version_is_told():
    block = config(notes={"command": "npx", "args": ["notes@2.0.0"]})
    lines = ("claude mcp add notes -- npx notes@1.0.0", "claude mcp add notes -- docker run -i notes:1.0")
    assert [rules(check(docs(("Cursor", "json", block), ("Claude Code", "sh", line)))) for line in lines] == [
        ["snippets-disagree"],
        [],
    ]


def test_no_report_or_copy_of_docs_shows_a_value():
    text = docs(("Cursor", "json", config(a={**LOCAL, "env": {"A": "plumotter", "B": 1}}))) + "\nMine is plumotter.\n"
    assert "plumotter" not in json.dumps(check(text).to_dict())
    copy = mcpconf.redact(text, filename="README.md").text
    assert "plumotter" not in copy
    assert '```json\n{\n  "mcpServers"' in copy


def test_docs_with_no_snippet_are_not_green():
    assert check("# Notes\n").to_dict()["summary"]["outcome"] == "attention"
