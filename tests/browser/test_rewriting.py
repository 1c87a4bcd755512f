"""Fix, undo, redact and convert."""

import pytest
from playwright.sync_api import expect

import mcpconf

from .visitor import AMBIGUOUS, FAULTY, VALID


def test_fix_all_shows_its_changes_and_can_be_undone(visit):
    visitor = visit()
    visitor.paste(FAULTY)
    change, safely_fixed = visitor.tab.locator("#change"), mcpconf.fix(FAULTY).text

    visitor.press("Fix all")
    expect(visitor.editor).to_have_value(safely_fixed)
    assert visitor.verdict() == "valid"
    expect(change.locator("ins").last).to_contain_text('"args"')
    expect(change).to_contain_text("with its real values")
    assert visitor.copy(change) == safely_fixed

    visitor.tab.click("#fix-unsafe")
    expect(visitor.editor).to_have_value(mcpconf.fix(FAULTY, unsafe=True).text)
    expect(change).to_contain_text("DB_PASSWORD")

    for earlier in (safely_fixed, FAULTY):
        visitor.press("Undo")
        expect(visitor.editor).to_have_value(earlier)
    assert visitor.verdict() == "invalid"


def test_a_finding_s_own_button_mends_only_that(visit):
    visitor = visit()
    visitor.paste(FAULTY)
    visitor.tab.click("[data-rule=trailing-comma] .repair")
    expect(visitor.editor).to_have_value(FAULTY.replace('",}', '"}'))


def test_where_only_the_user_can_know_both_repairs_are_offered(visit):
    visitor, kept = visit(), []
    for choice in range(2):
        visitor.paste(AMBIGUOUS)
        visitor.tab.locator("[data-rule=ambiguous-transport] .repair").nth(choice).click()
        expect(visitor.results).to_have_attribute("data-verdict", "valid")
        kept += [server["transport"] for server in mcpconf.check(visitor.editor.input_value()).servers]
    assert sorted(kept) == ["http", "stdio"]


def test_the_download_keeps_the_file_s_name_and_line_ends(visit):
    visitor, saved = visit(), FAULTY.replace("\n", "\r\n")
    visitor.open("my.json", saved.encode())
    visitor.press("Fix all")
    assert visitor.download(visitor.tab.locator("#change")) == ("my.json", mcpconf.fix(saved).text)


def test_the_redacted_copy_and_the_bug_report_hold_no_secret(visit):
    visitor = visit()
    visitor.paste(FAULTY)
    visitor.unfold()
    assert "plum-otter" not in visitor.results.text_content()

    visitor.press("Copy redacted…")
    assert visitor.dialog().locator("mark").all_text_contents() == ["REDACTED"] * 2
    assert visitor.copy(visitor.dialog()) == FAULTY.replace("plum-otter-41", "REDACTED").replace("someone", "REDACTED")
    visitor.press("Close")

    visitor.press("Copy bug report…")
    report = visitor.copy(visitor.dialog())
    assert "[trailing-comma]" in report
    assert "plum-otter" not in report


@pytest.mark.parametrize(("target", "filename"), [("codex", "config.toml"), ("goose", "config.yaml")])
def test_convert(visit, target, filename):
    visitor, text = visit("#os=linux"), VALID.replace('"type"', '"colour": "red", "type"')
    expected = mcpconf.convert(text, to=target, os="linux")
    visitor.paste(text)
    visitor.press("Convert to…")
    visitor.tab.select_option("#target", target)
    expect(visitor.dialog().locator("pre")).to_have_text(expected.text)
    expect(visitor.dialog().locator(".losses")).to_contain_text("colour")
    assert visitor.download(visitor.dialog()) == (filename, expected.text)


def test_convert_is_reached_from_a_client_and_refuses_errors(visit):
    visitor = visit()
    visitor.paste(VALID)
    visitor.unfold()
    visitor.press("Convert to VS Code")
    assert visitor.copy(visitor.dialog()) == mcpconf.convert(VALID, to="vscode").text
    visitor.press("Close")

    visitor.paste(FAULTY)
    visitor.press("Convert to…")
    expect(visitor.tab.locator("dialog[open] [data-slot=progress]")).to_contain_text("fix")
    expect(visitor.tab.locator("dialog[open] .answer")).to_be_hidden()
