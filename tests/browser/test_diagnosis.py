"""Explaining an error."""

import json

from playwright.sync_api import expect

import mcpconf

LOG = "😀 Starting\n[time] [error] spawn uvx ENOENT\n[time] [info] Server transport closed"
OWN = json.dumps({"mcpServers": {"time": {"command": "uvx", "args": ["mcp-server-time"]}}}, indent=2)


def test_a_log_in_the_config_box_leads_to_its_cause_and_its_cure(visitor):
    visitor.tab.select_option("#client", "claude-desktop")
    visitor.paste(OWN)
    visitor.paste(LOG)
    visitor.press("Explain this error")
    assert [visitor.tab.input_value(box) for box in ("#log", "#config")] == [LOG, OWN]

    [expected] = mcpconf.diagnose(LOG, config=OWN, client="claude-desktop", os="linux").causes
    cause = visitor.tab.locator(".cause")
    expect(cause.locator("h2")).to_have_text(expected["message"])
    expect(cause.locator(".step [data-slot=text]")).to_have_text([step["text"] for step in expected["steps"]])
    assert visitor.copy_line(cause.locator(".copyable:visible")) == "which uvx"
    visitor.press("Line 3 of your config")
    assert visitor.selection() == '"time"'
    visitor.press("Line 2 of the log")
    assert visitor.selection("log") == LOG.splitlines()[1]

    cause.locator("input").fill("uvx not found")
    cause.locator("input").press("Enter")
    expect(cause.get_by_role("alert")).to_contain_text("not installed")
    cause.locator("input").fill("/opt/uv/uvx")
    visitor.press('Use the full path of "uvx"')
    assert visitor.copy(visitor.change) == OWN.replace('"uvx"', '"/opt/uv/uvx"')
    expect(visitor.change).to_contain_text("claude_desktop_config.json")
    visitor.press("Undo this change")
    expect(visitor.editor).to_have_value(OWN)
    expect(cause.locator("input")).to_have_value("/opt/uv/uvx")


def test_it_says_where_the_log_is_and_opens_one_in_utf_16(visitor):
    visitor.follow("#task=diagnose&client=claude-desktop&os=macos")
    expect(visitor.tab.locator("#diagnosing .welcome")).to_contain_text("~/Library/Logs/Claude")
    log = {"name": "mcp.log", "mimeType": "text/plain", "buffer": LOG.encode("utf-16")}
    visitor.tab.set_input_files("#log-box [type=file]", log)
    expect(visitor.tab.locator(".cause")).to_have_attribute("data-cause", "program-not-found")
    expect(visitor.tab.locator("#no-config")).to_be_visible()


def test_a_text_in_the_wrong_box_is_passed_on(visitor):
    visitor.press("Add a server")
    visitor.paste(LOG, "snippet")
    visitor.press("Explain this error")
    assert [visitor.tab.input_value(box) for box in ("#snippet", "#log")] == ["", LOG]

    visitor.paste(OWN, "log")
    visitor.press("Check it")
    assert (visitor.editor.input_value(), visitor.verdict()) == (OWN, "valid")
