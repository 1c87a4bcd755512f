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


BROKEN = '{"mcpServers": {"a": {"command": "x",}}}'


@pytest.mark.parametrize(
    "lead",
    [
        "❌ Wrong:",
        "**Incorrect**",
        "### Common mistake",
        "Don't do this:",
        "Bad example (a comma too many):",
        "Mind the commas. This will not work:",
        "Before:",
    ],
)
def test_an_example_of_what_not_to_do_is_left_alone_but_not_its_cure(lead):
    wrong = f"# Notes\n\n## Claude Desktop\n\n{lead}\n\n```json\n{BROKEN}\n```\n"
    assert (rules(check(wrong)), mcpconf.fix(wrong, filename="README.md", unsafe=True).text) == ([], wrong)
    assert rules(check(f"{wrong}\nWrite:\n\n```json\n{BROKEN}\n```\n")) == ["trailing-comma"]


@pytest.mark.parametrize(
    "lead",
    [
        "If npx does not work:",
        "The old form is wrong. Use this:",
        "Before you start, add:",
        "❌ is wrong, ✅ is right:",
    ],
)
def test_a_block_that_only_follows_such_words_is_checked(lead):
    assert rules(check(f"# Notes\n\n## Claude Desktop\n\n{lead}\n\n```json\n{BROKEN}\n```\n")) == ["trailing-comma"]


@pytest.mark.parametrize(
    ("title", "kind", "body"),
    [
        ("Zorb", "yaml", "mcpServers:\n  t:\n    command: x\n"),
        ("Zorb", "json", '{"mcp": {"t": {"command": "x", "args": []}}}'),
        ("Using it with Zorb Studio", "json", '{"mcp_servers": {"t": {"command": "x", "args": []}}}'),
        ("Hermes", "yaml", "mcp_servers:\n  t:\n    command: x\n"),
        ("LibreChat", "yaml", "mcpServers:\n  t:\n    command: x\n    args: []\n"),
        ("Augment Code", "json", '"augment.advanced": {"mcpServers": [{"name": "t", "command": "x", "args": []}]}'),
    ],
)
def test_a_block_in_its_own_app_s_dialect_is_left_alone(title, kind, body):
    text = docs((title, kind, body))
    assert len(check(text).to_dict()["snippets"]) == 1
    assert (rules(check(text)), mcpconf.fix(text, filename="README.md", unsafe=True).text) == ([], text)


@pytest.mark.parametrize(("title", "errors"), [("Zorb", []), ("Setup", ["wrong-value"]), ("Notes", ["wrong-value"])])
def test_a_fault_under_an_unknown_name_is_only_a_warning(title, errors):
    text = docs((title, "json", config(a={"command": ["x", "y"]})))
    assert (rules(check(text)), rules(check(text), "error")) == (["wrong-value"], errors)
    assert errors or mcpconf.fix(text, filename="README.md").text == text


def test_another_known_app_s_key_is_still_an_error():
    assert rules(check(docs(("Cursor", "json", config("amp", a=LOCAL)))), "error") == ["wrong-root-key"]
