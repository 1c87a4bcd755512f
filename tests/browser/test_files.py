"""Files that are opened or dropped, their names, and where they belong."""

import json
import time

import pytest
from playwright.sync_api import expect

from mcpconf.base.limits import MAX_BYTES
from support.configs import LOCAL, config

from .visitor import FAULTY, PHONE, VALID, WIDE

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
    expect(welcome.locator(".copyable:visible")).to_have_count(2)
    assert visitor.copy_line(welcome.locator(".copyable").first) == r"%APPDATA%\Claude\claude_desktop_config.json"

    visitor.tab.select_option("#os", "macos")
    visitor.paste(FAULTY)
    visitor.press("Fix all")
    expect(visitor.save).to_contain_text("~/Library/Application Support/Claude/claude_desktop_config.json")
    visitor.unfold()
    assert [word for word in ("MSIX", "APPDATA") if word in visitor.results.inner_text()] == []


def test_an_app_s_other_files_are_one_click_away(visitor):
    visitor.press("Claude Code")
    paths = visitor.tab.locator("#welcome .copyable code:visible")
    expect(paths).to_have_text([".mcp.json", "~/.claude.json"])
    expect(visitor.tab.locator("#welcome")).to_contain_text("inside its folder")
    visitor.press("Your own settings")
    expect(paths.first).to_have_text("~/.claude.json")


@pytest.mark.parametrize(("system", "words"), [("macos", "Go to Folder"), ("windows", "address bar")])
def test_it_says_how_to_open_the_file_on_this_system(visitor, system, words):
    visitor.follow(f"#client=cursor&os={system}")
    visitor.tab.locator("#welcome").get_by_text("How to open that file").click()
    expect(visitor.tab.locator("#welcome .how li").first).to_contain_text(words)


@pytest.mark.parametrize(("task", "box"), [("check", "config"), ("add", "snippet")])
def test_a_config_s_path_is_known_for_one_and_leads_to_opening_the_file(visitor, task, box):
    path = "~/Library/Application Support/Claude/claude_desktop_config.json"
    visitor.follow(f"#task={task}&os=macos")
    visitor.paste(path, box)
    expect(visitor.tab.locator("#results h2:visible")).to_have_text(["That is where a file is, not what is in it"])
    with visitor.tab.expect_file_chooser() as chooser:
        visitor.press("Copy the path and open a file")
    chooser.value.set_files({"name": "claude_desktop_config.json", "mimeType": "text/plain", "buffer": OWN.encode()})
    expect(visitor.editor).to_have_value(OWN)
    assert visitor.tab.evaluate("navigator.clipboard.readText()") == path


@pytest.mark.parametrize("size", [WIDE, PHONE], ids=["wide", "phone"])
def test_after_an_edit_by_hand_copy_and_download_are_in_view_until_it_is_undone(visitor, size):
    visitor.tab.set_viewport_size(size)
    visitor.open("claude_desktop_config.json", OWN.encode())
    expect(visitor.save).to_be_hidden()
    visitor.editor.press("Control+End")
    visitor.editor.press("Enter")
    visitor.verdict()
    for part in (".copy", ".download", "code"):
        expect(visitor.save.locator(part)).to_be_in_viewport(ratio=1)
    expect(visitor.save).to_contain_text("claude_desktop_config.json was not changed on your disk")
    expect(visitor.save).to_contain_text("~/.config/Claude/claude_desktop_config.json")
    assert visitor.copy(visitor.save) == OWN + "\n"
    visitor.press("How to save it")
    expect(visitor.put_back.get_by_text("In your file manager")).to_be_in_viewport()
    visitor.editor.press("Control+z")
    expect(visitor.save).to_be_hidden()


def test_an_empty_file_is_called_that_and_takes_a_server(visitor):
    visitor.open("claude_desktop_config.json", b"")
    expect(visitor.tab.locator("#results h2:visible")).to_have_text(["That file is empty"])
    visitor.press("Add a server to it")
    visitor.paste("uvx notes-server", "snippet")
    visitor.press("Create my file")
    assert visitor.download(visitor.save)[0] == "claude_desktop_config.json"


def test_a_second_ending_is_flagged_and_left_out_of_the_download(visitor):
    visitor.open("claude_desktop_config.json.txt", FAULTY.encode())
    expect(visitor.tab.locator("[data-rule=misnamed-file]")).to_be_visible()
    visitor.press("Fix all")
    assert visitor.download(visitor.save)[0] == "claude_desktop_config.json"


def test_a_file_of_a_common_name_gets_its_own_app_s_advice(visitor):
    stock = "// Zed settings\n//\n// For information on how to configure Zed, see the Zed\n"
    zed = stock + json.dumps({"theme": "One Dark", "ui_font_size": 16, "mcpServers": {"notes": LOCAL}})
    goose = "GOOSE_PROVIDER: openai\nextension:\n  notes:\n    type: stdio\n    cmd: notes-server\n    args: []\n"
    for name, text, app in (("settings.json", zed, "Zed"), ("config.yaml", goose, "Goose")):
        visitor.open(name, text.encode())
        expect(visitor.tab.locator("#verdict h2")).to_contain_text(app)
        expect(visitor.tab.locator("[data-rule=wrong-root-key]")).to_be_visible()
        assert not {"comment", "wrong-format"} & set(visitor.findings())


def test_an_opened_file_that_plainly_is_another_app_s_is_checked_as_its_own(visitor):
    visitor.tab.select_option("#client", "vscode")
    visitor.open("claude_desktop_config.json", OWN.encode())
    expect(visitor.tab.locator("#client")).to_have_value("claude-desktop")
    expect(visitor.tab.locator("#config-box [role=status]")).to_contain_text("belongs to Claude Desktop")
    assert visitor.outcome() == "ok"

    visitor.tab.select_option("#client", "vscode")
    assert visitor.outcome() == "attention"
    expect(visitor.tab.locator("#report .primary:visible")).to_have_text(["Check for Claude Desktop"])
    visitor.press("Check for Claude Desktop")
    assert visitor.outcome() == "ok"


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
