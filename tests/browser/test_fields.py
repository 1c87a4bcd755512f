"""Every field takes real key presses, and Tab leaves it. `fill()` would pass on a field that swallows keys."""

import json

import pytest
from playwright.sync_api import expect

TEXT_FIELDS = "textarea:visible, input[type=text]:visible"
SNIPPET = json.dumps({"mcpServers": {"maps": {"command": "maps-server", "env": {"MAPS_KEY": "<YOUR_KEY>"}}}})
OWN = json.dumps({"mcpServers": {"time": {"command": "uvx", "args": ["mcp-server-time"]}}})


@pytest.mark.parametrize(
    ("task", "texts", "count"),
    [
        ("check", {"config": OWN}, 3),
        ("add", {"snippet": SNIPPET, "config": OWN}, 4),
        ("diagnose", {"log": "[time] [error] spawn uvx ENOENT", "config": OWN}, 3),
        ("snippets", {"snippet": SNIPPET}, 2),
    ],
)
def test_each_field_takes_keys_and_tab_leaves_it(visitor, task, texts, count):
    visitor.follow(f"#task={task}&client=claude-desktop")
    for box, text in texts.items():
        visitor.paste(text, box)
    if task == "check":
        visitor.open_row("time")
        visitor.press("Rename")
    fields = visitor.tab.locator(TEXT_FIELDS)
    expect(fields).to_have_count(count)
    # The last first: typing in a box can take away the fields that its text brought.
    for field in reversed(fields.all()):
        before = field.input_value()
        field.focus()
        visitor.tab.keyboard.press("Control+End")
        visitor.tab.keyboard.type("ab")
        assert field.input_value() == before + "ab"
        visitor.tab.keyboard.press("Tab")
        assert not field.evaluate("field => field === document.activeElement")
        visitor.verdict()
