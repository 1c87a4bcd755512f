"""Explaining an error."""

import json

from playwright.sync_api import expect

import mcpconf

from .visitor import TOOLS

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

    visitor.type(cause.locator("input"), "uvx not found")
    cause.locator("input").press("Enter")
    expect(cause.get_by_role("alert")).to_contain_text("not installed")
    visitor.type(cause.locator("input"), "/opt/uv/uvx ada@mac ~ %")
    visitor.press('Use the full path of "uvx"')
    assert visitor.copy(visitor.save) == OWN.replace('"uvx"', '"/opt/uv/uvx"')
    expect(visitor.save).to_contain_text("claude_desktop_config.json")
    visitor.press("Undo this change")
    expect(visitor.editor).to_have_value(OWN)
    expect(cause.locator("input")).to_have_value("/opt/uv/uvx ada@mac ~ %")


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


def texts(visitor):
    return [visitor.tab.input_value(box) for box in ("#log", "#config")]


def test_a_log_in_the_config_box_is_moved_and_no_log_is_lost(visitor):
    visitor.press("Explain an error")
    visitor.paste(LOG)
    visitor.press("Move it to the box above")
    assert texts(visitor) == [LOG, ""]
    other = "[maps] [error] spawn npx ENOENT"
    visitor.paste(other)
    visitor.press("Add it to the log above")
    assert texts(visitor) == [f"{LOG}\n{other}", ""]


def test_the_two_boxes_are_swapped_back(visitor):
    visitor.press("Explain an error")
    visitor.paste(OWN, "log")
    visitor.paste(LOG)
    visitor.press("Swap them")
    assert texts(visitor) == [LOG, OWN]
    expect(visitor.tab.locator(".cure")).to_be_visible()


def test_a_config_with_a_slip_is_repaired_beside_the_log_and_then_cured(visitor):
    visitor.follow("#task=diagnose&client=claude-desktop")
    visitor.paste(LOG, "log")
    visitor.paste(OWN.replace('"uvx",', '"uvx",,'))
    visitor.press("Repair it first")
    expect(visitor.editor).to_have_value(OWN)
    visitor.type(".cure input", "/opt/uv/uvx")
    visitor.tab.keyboard.press("Enter")
    expect(visitor.editor).to_have_value(OWN.replace('"uvx"', '"/opt/uv/uvx"'))


def test_an_app_s_list_gives_every_server_s_state(visitor):
    visitor.press("Explain an error")
    listed = "Checking MCP server health...\n\ntime: uvx a - ✓ Connected\nmaps: npx b - ✗ Failed to connect\n"
    visitor.paste(listed, "log")
    states = visitor.tab.locator("#states li")
    assert [state.get_attribute("data-connection") for state in states.all()] == ["connected", "failed"]
    expect(states.locator("strong")).to_have_text(["time", "maps"])


def test_a_list_of_tools_is_reviewed_and_limited_for_the_server_that_is_picked(visitor):
    visitor.follow("#task=diagnose&client=gemini-cli")
    visitor.paste(TOOLS, "log")
    expect(visitor.tab.locator("#states")).to_contain_text("with 2 tools")
    expect(visitor.tab.locator("#log-review")).to_contain_text(mcpconf.review(TOOLS).to_dict()["summary"])
    visitor.paste(json.dumps({"mcpServers": {name: {"command": name} for name in ("maps", "notes")}}))
    visitor.tab.select_option("#reviewed", "notes")
    visitor.press("Keep only the tools that read")
    servers = json.loads(visitor.editor.input_value())["mcpServers"]
    assert servers == {"maps": {"command": "maps"}, "notes": {"command": "notes", "includeTools": ["read_note"]}}
    expect(visitor.change).to_be_visible()


def test_a_log_whose_last_line_is_long_is_shown_from_its_left_edge(visitor):
    visitor.press("Explain an error")
    visitor.paste_into("#log", LOG + " and more" * 60)
    expect(visitor.tab.locator("#log")).to_have_js_property("scrollLeft", 0)
