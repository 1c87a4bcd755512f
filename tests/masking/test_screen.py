"""The masks for a screen that shows the file anyway, and the parts that a click masks."""

import pytest

from mcpconf.analysis import Settings, analyse
from mcpconf.masking import Masks
from mcpconf.report.redaction import bug_report
from mcpconf.syntax import dump, read
from support.configs import config

ENTRY = {"command": "x", "args": ["/Users/ada/my notes", "acme", "pg://ada:plum-otter-41@db/shop"]}


@pytest.mark.parametrize("syntax", ["json", "toml", "yaml"])
def test_on_screen_only_likely_secrets_are_masked(syntax):
    document = read(dump({"mcpServers": {"a": ENTRY}}, syntax), syntax)
    masks = Masks(document, on_screen=True)
    arguments = document.root.at(["mcpServers", "a", "args"]).items
    assert [*map(masks.shown, arguments)] == ["/Users/ada/my notes", "acme", "pg://ada:REDACTED@db/shop"]
    assert masks.excerpt(0, len(document.text))[0] == document.text.replace("plum-otter-41", "REDACTED")


def test_what_is_for_sharing_is_the_same_in_both_modes():
    document = read(config(a=ENTRY), "json")
    screen, shared = Masks(document, on_screen=True), Masks(document)
    assert (screen.redacted(), screen.segments()) == (shared.redacted(), shared.segments())
    assert screen.hides(document.root.at(["mcpServers", "a", "args"]).items[1])


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (
            config(a={"url": "postgres://ada:plum@mcp.example.com:5432/v1"}),
            ["postgres", "mcp.example.com", "5432", "v1"],
        ),
        (config(a={"url": "http://[::1]:80/mcp"}), ["http", "[::1]", "80", "mcp"]),
        (config(a={"cwd": "C:\\tools\\My Notes"}), ["C", "tools", "My Notes"]),
        ("claude mcp add -t http a 'https://mcp.example.com:8443/mcp'", ["https", "mcp.example.com", "8443", "mcp"]),
    ],
)
def test_a_click_takes_one_part_of_a_value(text, parts):
    segments = analyse(text, Settings()).config.masks.segments()
    assert [text[one.start : one.end] for one in segments if not one.is_masked][-len(parts) :] == parts


def test_a_bug_report_leads_with_the_errors():
    text = config(a={"command": "npx -y notes"}, b={})
    report = bug_report(analyse(text, Settings("claude-code")), "en", copy="my own copy")
    assert report.index("error [") < report.index("warning [") < report.index("Client:") < report.index("my own copy")
