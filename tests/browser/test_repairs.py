"""Repair, undo and convert."""

import pytest
from playwright.sync_api import expect

import mcpconf

from .visitor import AMBIGUOUS, FAULTY, PHONE, VALID, WIDE


def test_fix_all_shows_its_changes_and_can_be_undone(visitor):
    visitor.paste(FAULTY)
    change, safely_fixed = visitor.tab.locator("#change"), mcpconf.fix(FAULTY).text

    visitor.press("Fix all")
    expect(visitor.editor).to_have_value(safely_fixed)
    assert visitor.verdict() == "valid"
    expect(change.locator("ins").last).to_contain_text('"args"')
    expect(visitor.put_back).to_contain_text("real values")
    assert visitor.copy(visitor.save) == safely_fixed

    assert change.locator(".deed [data-slot=place]").all_text_contents() == ["Line 5", "Line 6"]

    visitor.review_and_apply("[data-rule=command-line-in-command] .repair")
    expect(change.locator(".deed [data-slot=server]")).to_have_text(["notes"])

    for button, earlier in (("Undo this change", safely_fixed), ("Undo", FAULTY)):
        visitor.press(button)
        expect(visitor.editor).to_have_value(earlier)
    assert visitor.verdict() == "invalid"


def test_a_finding_s_own_button_mends_only_that(visitor):
    visitor.paste(FAULTY)
    visitor.tab.click("[data-rule=trailing-comma] .repair")
    expect(visitor.editor).to_have_value(FAULTY.replace('",}', '"}'))


def test_where_only_the_user_can_know_both_repairs_are_offered(visitor):
    kept = []
    for choice in range(2):
        visitor.paste(AMBIGUOUS)
        visitor.review_and_apply(f"[data-rule=ambiguous-transport] .repair >> nth={choice}")
        expect(visitor.results).to_have_attribute("data-verdict", "valid")
        kept += [server["transport"] for server in mcpconf.check(visitor.editor.input_value()).servers]
    assert sorted(kept) == ["http", "stdio"]


def test_one_repair_that_needs_review_is_shown_first_and_completes_the_entry(visitor):
    text = '{"mcpServers": {"notes": {"command": "notes", "env": {"MODE": "a"}, "url": "https://example.com/mcp"}}}'
    visitor.tab.select_option("#client", "claude-code")
    visitor.paste(text)
    visitor.tab.get_by_role("button", name="Keep the address").click()
    expect(visitor.dialog().locator("del:visible")).to_contain_text('"env"')
    expect(visitor.dialog().locator("ins:visible")).to_contain_text('"type": "http"')
    expect(visitor.editor).to_have_value(text)
    visitor.press("Apply it")
    assert visitor.outcome() == "ok"


def test_fix_all_leads_to_the_review_where_the_safe_repairs_can_do_nothing_alone(visitor):
    visitor.paste('{"mcpServers": {"notes": {"command": "notes", "env": {"PIN": 0080,}}}}')
    visitor.press("Fix all")
    expect(visitor.dialog().locator(".deed").first).to_contain_text("needs review")
    expect(visitor.save).to_be_hidden()
    visitor.press("Apply them all")
    assert (visitor.verdict(), '"PIN": "0080"}' in visitor.editor.input_value()) == ("valid", True)


def test_the_download_keeps_the_file_s_name_and_line_ends(visitor):
    saved = FAULTY.replace("\n", "\r\n")
    visitor.open("my.json", saved.encode())
    visitor.press("Fix all")
    assert visitor.download(visitor.save) == ("my.json", mcpconf.fix(saved).text)


def test_the_download_takes_the_name_that_the_app_reads(visitor):
    visitor.open("mcp.json", FAULTY.encode())
    visitor.press("Fix all")
    visitor.tab.select_option("#client", "claude-desktop")
    visitor.verdict()
    assert visitor.download(visitor.save)[0] == "claude_desktop_config.json"

    visitor.tab.select_option("#client", "claude-code")
    expect(visitor.put_back).to_contain_text('Rename it to ".mcp.json"')


def test_repairs_that_need_review_are_listed_first_and_move_no_secret(visitor):
    visitor.tab.select_option("#client", "claude-code")
    visitor.paste(FAULTY)
    visitor.tab.click("#fix-unsafe")
    first = visitor.dialog().locator(".deed").first
    expect(first).to_contain_text("needs review")
    expect(first.locator("del").first).to_contain_text("npx -y notes-server")
    expect(first.locator("ins").first).to_contain_text('"npx",')
    expect(visitor.editor).to_have_value(FAULTY)

    visitor.press("Apply them all")
    assert visitor.findings("error") == []
    assert "command-line-in-command" not in visitor.findings()
    assert "plum-otter-41" in visitor.editor.input_value()


def test_a_step_that_the_user_must_take_stays_on_screen_in_either_language(visitor):
    visitor.tab.select_option("#client", "claude-code")
    visitor.paste(mcpconf.fix(FAULTY).text)
    todo = visitor.tab.locator("#todo")
    for rule in ("likely-secret", "command-line-in-command"):
        visitor.review_and_apply(f"[data-rule={rule}] .repair")
        expect(visitor.tab.locator(f"[data-rule={rule}]")).to_have_count(0)
        expect(todo).to_be_in_viewport()
    visitor.editor.press("End")
    visitor.editor.press("Space")
    visitor.verdict()
    expect(todo).to_contain_text("Set the variable DB_PASSWORD")
    todo.get_by_text("How to set a variable").click()
    expect(todo.locator(".copyable code:visible")).to_have_text(["export DB_PASSWORD='…'", "REDACTED"])
    assert visitor.copy_line(todo.locator(".copyable", has_text="REDACTED")) == "plum-otter-41"
    visitor.press("Français")
    expect(todo).to_contain_text("la variable DB_PASSWORD")


@pytest.mark.parametrize("size", [WIDE, PHONE], ids=["wide", "phone"])
def test_an_error_that_fix_all_leaves_is_in_view(visitor, size):
    visitor.tab.set_viewport_size(size)
    visitor.paste(AMBIGUOUS.replace('"}}}', '",}}}'))
    visitor.press("Fix all")
    assert visitor.outcome() == "fails"
    expect(visitor.tab.locator("[data-rule=ambiguous-transport]")).to_be_in_viewport()
    expect(visitor.save.locator(".primary")).to_have_count(0)


@pytest.mark.parametrize("by_key", [False, True], ids=["button", "Ctrl+Z"])
@pytest.mark.parametrize("loss", ["Clear", "Try an example", "keystroke"])
def test_whatever_follows_a_repair_can_be_undone_back_to_the_key(visitor, loss, by_key):
    original = mcpconf.fix(FAULTY).text
    visitor.tab.select_option("#client", "claude-code")
    visitor.open(".mcp.json", original.encode())
    visitor.review_and_apply("[data-rule=likely-secret] .repair")
    expect(visitor.change).to_be_visible()
    repaired = visitor.editor.input_value()
    assert "plum-otter" not in repaired

    visitor.editor.press("x") if loss == "keystroke" else visitor.press(loss)
    expect(visitor.editor).not_to_have_value(repaired)
    for earlier in (repaired, original):
        visitor.editor.press("Control+z") if by_key else visitor.press("Undo")
        expect(visitor.editor).to_have_value(earlier)
    expect(visitor.tab.locator("#opened")).to_contain_text(".mcp.json")
    assert visitor.tab.input_value("#client") == "claude-code"

    visitor.editor.press("Control+Shift+z")
    expect(visitor.editor).to_have_value(repaired)


@pytest.mark.parametrize(("target", "filename"), [("codex", "config.toml"), ("goose", "config.yaml")])
def test_convert(visitor, target, filename):
    text = VALID.replace('"type"', '"colour": "red", "type"')
    expected = mcpconf.convert(text, to=target, os="linux")
    visitor.paste(text)
    visitor.press("Convert to…")
    visitor.tab.select_option("#target", target)
    expect(visitor.dialog().locator("pre")).to_have_text(expected.text)
    expect(visitor.dialog().locator(".losses")).to_contain_text("colour")
    assert visitor.download(visitor.dialog()) == (filename, expected.text)


def test_convert_is_reached_from_a_client_and_refuses_errors(visitor):
    visitor.paste(VALID)
    visitor.unfold()
    visitor.press("Convert to VS Code")
    assert visitor.copy(visitor.dialog()) == mcpconf.convert(VALID, to="vscode").text
    visitor.press("Close")

    visitor.paste(FAULTY)
    visitor.press("Convert to…")
    expect(visitor.tab.locator("dialog[open] [data-slot=progress]")).to_contain_text("Repair it first")
    expect(visitor.tab.locator("dialog[open] .answer")).to_be_hidden()
