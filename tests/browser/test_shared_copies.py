"""The redacted copy and the bug report."""

from playwright.sync_api import expect

from .visitor import FAULTY, PHONE

REDACTED = FAULTY.replace("plum-otter-41", "REDACTED").replace("someone", "REDACTED")


def test_the_redacted_copy_and_the_bug_report_hold_no_secret(visitor):
    visitor.paste(FAULTY)
    visitor.unfold()
    assert "plum-otter" not in visitor.results.text_content()

    visitor.press("Copy redacted…")
    assert visitor.dialog().locator("mark").all_text_contents() == ["REDACTED"] * 2
    assert visitor.copy(visitor.dialog()) == REDACTED
    visitor.press("Close")

    visitor.press("Copy bug report…")
    report = visitor.copy(visitor.dialog())
    assert "[trailing-comma]" in report
    assert "plum-otter" not in report


def test_a_value_is_revealed_or_masked_by_click_and_by_key(visitor):
    visitor.tab.set_viewport_size(PHONE)
    visitor.paste(FAULTY)
    visitor.press("Copy redacted…")
    preview, keyboard = visitor.dialog().locator("pre"), visitor.tab.keyboard
    assert preview.evaluate("area => area.scrollWidth <= area.clientWidth")
    assert "someone" not in preview.text_content()

    preview.locator("mark").last.click()
    expect(preview).to_contain_text("/home/someone/notes")
    preview.focus()
    keyboard.press("ArrowRight")
    keyboard.press("Enter")
    expect(preview.locator("mark").first).to_be_focused()
    chosen = FAULTY.replace("plum-otter-41", "REDACTED").replace("npx -y notes-server", "REDACTED")
    assert visitor.copy(visitor.dialog()) == preview.text_content() == chosen

    visitor.press("Close")
    assert "someone" not in visitor.tab.text_content("#redact-dialog")
    visitor.press("Copy bug report…")
    assert chosen.strip() in visitor.copy(visitor.dialog())
    visitor.press("Close")

    visitor.paste(FAULTY + "\n")
    visitor.press("Copy redacted…")
    assert visitor.copy(visitor.dialog()) == REDACTED + "\n"


def test_a_click_on_a_host_masks_only_the_host_in_the_bug_report_too(visitor):
    visitor.paste('{"mcpServers": {"db": {"command": "db", "args": ["postgres://ada:plum-41@localhost:5432/shop"],}}}')
    visitor.press("Copy bug report…")
    preview = visitor.dialog().locator("pre")
    assert preview.text_content().index("[trailing-comma]") < preview.text_content().index("mcpServers")
    preview.get_by_text("localhost", exact=True).click()
    expect(preview).to_contain_text("postgres://REDACTED:REDACTED@REDACTED:5432/")
    assert "localhost" not in visitor.copy(visitor.dialog())


def test_a_log_s_copy_keeps_its_error_and_none_of_the_config_s_reveals(visitor):
    visitor.paste(FAULTY)
    visitor.press("Copy redacted…")
    visitor.dialog().locator("mark").first.click()
    visitor.press("Close")
    visitor.press("Explain an error")
    visitor.paste("[notes] [error] spawn npx ENOENT\n[notes] [info] DB_PASSWORD=plum-otter-41\n", "log")
    visitor.press("Copy the log, redacted…")
    copy = visitor.copy(visitor.dialog())
    assert ("spawn npx ENOENT" in copy, "plum-otter" in copy) == (True, False)
    expect(visitor.dialog().locator("[data-flipped]")).to_have_count(0)
