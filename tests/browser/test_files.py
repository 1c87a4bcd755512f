"""Files that are opened or dropped, their names, and where they belong."""

import json
import time

from playwright.sync_api import expect

from mcpconf.base.limits import MAX_BYTES
from support.configs import LOCAL, config

from .visitor import FAULTY, VALID

OWN = config("generic", notes=LOCAL)


def paste_from_the_clipboard(visitor, text):
    visitor.tab.evaluate("text => navigator.clipboard.writeText(text)", text)
    visitor.tab.keyboard.press("Control+v")


def test_before_a_paste_and_after_a_repair_it_says_where_the_file_is(visitor):
    visitor.tab.select_option("#os", "windows")
    visitor.press("Claude Desktop")
    welcome = visitor.tab.locator("#welcome .whereabouts")
    for words in ("Edit Config", "For you, in every project", "the one that counts", "Quit the app fully"):
        expect(welcome).to_contain_text(words)
    expect(welcome.locator(".copyable")).to_have_count(2)
    assert visitor.copy_line(welcome.locator(".copyable").first) == r"%APPDATA%\Claude\claude_desktop_config.json"

    visitor.tab.select_option("#os", "macos")
    visitor.paste(FAULTY)
    visitor.press("Fix all")
    expect(visitor.change).to_contain_text("~/Library/Application Support/Claude/claude_desktop_config.json")
    visitor.unfold()
    assert [word for word in ("MSIX", "APPDATA") if word in visitor.results.inner_text()] == []


def test_an_app_s_other_files_are_one_click_away(visitor):
    visitor.press("Claude Code")
    visitor.press("Your own settings")
    expect(visitor.tab.locator("#welcome .copyable code")).to_contain_text(["~/.claude.json"])


def test_a_second_ending_is_flagged_and_left_out_of_the_download(visitor):
    visitor.open("claude_desktop_config.json.txt", FAULTY.encode())
    expect(visitor.tab.locator("[data-rule=misnamed-file]")).to_be_visible()
    visitor.press("Fix all")
    assert visitor.download(visitor.change)[0] == "claude_desktop_config.json"


def test_a_file_of_a_common_name_gets_its_own_app_s_advice(visitor):
    stock = "// Zed settings\n//\n// For information on how to configure Zed, see the Zed\n"
    zed = stock + json.dumps({"theme": "One Dark", "ui_font_size": 16, "mcpServers": {"notes": LOCAL}})
    goose = "GOOSE_PROVIDER: openai\nextension:\n  notes:\n    type: stdio\n    cmd: notes-server\n    args: []\n"
    for name, text, app in (("settings.json", zed, "Zed"), ("config.yaml", goose, "Goose")):
        visitor.open(name, text.encode())
        expect(visitor.tab.locator("#verdict h2")).to_contain_text(app)
        expect(visitor.tab.locator("[data-rule=wrong-root-key]")).to_be_visible()
        assert not {"comment", "wrong-format"} & set(visitor.findings())


def test_another_app_s_file_is_offered_its_own_check_and_an_example_gets_it(visitor):
    visitor.tab.select_option("#client", "vscode")
    visitor.open("claude_desktop_config.json", OWN.encode())
    expect(visitor.tab.locator("#report .primary:visible")).to_have_text(["Check for Claude Desktop"])
    visitor.press("Check for Claude Desktop")
    assert visitor.outcome() == "ok"

    visitor.press("Clear")
    visitor.press("Codex, in TOML")
    expect(visitor.tab.locator("#verdict h2")).to_contain_text("Codex")


def test_the_name_stays_through_an_edit_and_goes_with_the_config(visitor):
    visitor.open("claude_desktop_config.json", f"// Mine\n{OWN}\n\n".encode())
    visitor.editor.press("x")
    expect(visitor.tab.locator("#opened")).to_be_visible()
    visitor.editor.press("Control+z")
    visitor.editor.evaluate(
        "field => field.setSelectionRange(field.value.indexOf('{'), field.value.lastIndexOf('}') + 1)"
    )
    paste_from_the_clipboard(visitor, config("vscode", notes=LOCAL))
    expect(visitor.tab.locator("#opened")).to_be_hidden()
    expect(visitor.tab.locator("#verdict h2")).to_contain_text("VS Code")


def test_pasting_over_a_large_file_does_not_freeze_the_tab(visitor):
    projects = {f"/srv/{number}": {"history": ["a line"] * 40, "mcpServers": {"notes": LOCAL}} for number in range(330)}
    text = json.dumps({"projects": projects}, indent=2)
    assert len(text) > 277_000
    visitor.open(".claude.json", text.encode())
    visitor.editor.press("Control+a")
    started = time.monotonic()
    paste_from_the_clipboard(visitor, text.replace("a line", "b line"))
    assert "b line" in visitor.editor.input_value()
    assert time.monotonic() - started < 5


def test_a_refused_file_takes_the_old_verdict_away_and_keeps_the_text(visitor):
    for name, content, cause in (
        ("a.json", VALID.encode("utf-16"), "UTF-16"),
        ("b.json", b" " * (MAX_BYTES + 1), "10 MB"),
    ):
        assert visitor.open("mcp.json", VALID.encode("utf-8-sig")) != "empty"
        assert visitor.open(name, content) == "empty"
        expect(visitor.tab.locator("#config-box [role=alert]")).to_contain_text(cause)
        expect(visitor.tab.locator("#verdict")).to_be_hidden()
        assert visitor.editor.input_value().endswith(VALID)
    visitor.press("Check that text")
    assert "byte-order-mark" in visitor.findings()


def test_a_folder_is_refused(visitor):
    visitor.paste(VALID)
    # This is what reading a dropped folder does.
    visitor.tab.evaluate("""() => {
      File.prototype.arrayBuffer = async () => {
        delete File.prototype.arrayBuffer;
        throw new DOMException("", "NotFoundError");
      };
    }""")
    visitor.drop({"Claude": ""})
    expect(visitor.tab.locator("#config-box [role=alert]")).to_contain_text("Is it a folder?")
    assert visitor.verdict() == "empty"


def test_of_two_dropped_files_the_first_is_checked_and_the_second_is_mentioned(visitor):
    visitor.drop({"mcp.json": VALID, "other.json": FAULTY})
    expect(visitor.results).to_have_attribute("data-verdict", "valid")
    expect(visitor.tab.locator("#config-box [role=status]")).to_contain_text("Not opened: other.json")
