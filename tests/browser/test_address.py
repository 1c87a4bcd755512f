"""The page follows its address, and the address the page."""

import pytest
from playwright.sync_api import expect

import mcpconf
from mcpconf.rules import all_rules

from .visitor import AMBIGUOUS, FAULTY, VALID


def expect_settings(visitor, task, client, os, lang):
    expect(visitor.tab.locator("body")).to_have_attribute("data-task", task)
    expect(visitor.tab.locator("select#client")).to_have_value(client)
    expect(visitor.tab.locator("select#os")).to_have_value(os)
    expect(visitor.tab.locator("html")).to_have_attribute("lang", lang)


def test_the_browser_gives_the_language_and_the_system_and_a_wrong_link_is_ignored(visit):
    fragment = "#client=nothing&os=%&lang=constructor&task=nothing&rule=nope"
    visitor = visit(fragment, locale="fr-CA", user_agent="Mozilla/5.0 (Macintosh)")
    expect_settings(visitor, "check", "", "macos", "fr")
    visitor.paste(AMBIGUOUS)
    [french], [english] = (mcpconf.check(AMBIGUOUS, lang=lang).findings for lang in ("fr", "en"))
    expect(visitor.results).to_contain_text(french["message"])
    expect(visitor.tab.locator("#open")).to_have_text("Ouvrir un fichier")
    expect(visitor.tab.locator("dialog[open]")).to_have_count(0)

    visitor.press("English")
    expect(visitor.results).to_contain_text(english["message"])
    assert visitor.fragment() == "lang=en"


def test_presets_go_with_a_shorter_link_and_with_back(visitor):
    visitor.paste(VALID)
    visitor.follow("#client=vscode&os=windows&lang=fr")
    expect_settings(visitor, "check", "vscode", "windows", "fr")
    assert visitor.verdict() == "invalid"
    visitor.follow("#task=add&os=macos")
    expect_settings(visitor, "add", "", "macos", "en")
    visitor.tab.go_back()
    expect_settings(visitor, "check", "vscode", "windows", "fr")
    visitor.tab.go_back()
    expect_settings(visitor, "check", "", "linux", "en")
    assert (visitor.verdict(), visitor.editor.input_value()) == ("valid", VALID)


def test_back_retraces_the_user_s_choices_one_menu_at_a_time(visitor):
    for client in ("codex", "cursor"):
        visitor.tab.select_option("#client", client)
    visitor.press("Explain an error")
    visitor.tab.select_option("#os", "")
    assert visitor.fragment() == "task=diagnose&client=cursor&os="
    for task, client in (("diagnose", "cursor"), ("check", "cursor"), ("check", "")):
        visitor.tab.go_back()
        expect_settings(visitor, task, client, "linux", "en")


def test_a_rule_s_dialog_comes_and_goes_with_the_address(visitor):
    dialog = visitor.tab.locator("dialog[open]")
    visitor.follow("#rule=trailing-comma")
    expect(visitor.dialog().locator("[data-slot=bad]")).to_have_text(all_rules()["trailing-comma"].bad)
    visitor.tab.go_back()
    expect(dialog).to_have_count(0)

    visitor.paste(FAULTY)
    visitor.press("single-quotes")
    assert visitor.fragment() == "rule=single-quotes"
    visitor.tab.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    assert visitor.fragment() == ""


@pytest.mark.parametrize("by_link", [False, True], ids=["clicked", "linked"])
def test_back_does_not_open_a_rule_s_dialog_that_was_closed(visitor, by_link):
    visitor.paste(FAULTY)
    visitor.follow("#rule=single-quotes") if by_link else visitor.press("single-quotes")
    visitor.dialog()
    visitor.press("Close")
    visitor.press("Add a server")
    for _step in range(2):
        visitor.tab.go_back()
        assert "rule" not in visitor.fragment()
