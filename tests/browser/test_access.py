import pytest
from playwright.sync_api import expect

from mcpconf_build import NODE_MODULES

from .visitor import FAULTY

RUN_AXE = "async () => (await axe.run()).violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]))"
SIDEWAYS_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def each_view(visitor):
    """Brings up all that the page can show, and pauses at each."""
    yield "welcome"
    visitor.paste(FAULTY)
    visitor.unfold()
    yield "findings"
    visitor.tab.click("#fix-all")
    expect(visitor.results).to_have_attribute("data-verdict", "valid")
    yield "repair"
    for button in ("#redact", "#bug-report", "#convert", ".finding [data-slot=rule] >> nth=0"):
        visitor.tab.click(button)
        visitor.dialog()
        yield button
        visitor.tab.keyboard.press("Escape")


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation(visit, scheme, lang):
    visitor = visit(f"#lang={lang}", color_scheme=scheme)
    visitor.tab.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    for view in each_view(visitor):
        assert (view, visitor.tab.evaluate(RUN_AXE)) == (view, [])


@pytest.mark.parametrize(("width", "height", "scale"), [(360, 740, 1), (640, 360, 2)], ids=["phone", "200% zoom"])
def test_nothing_runs_off_a_narrow_screen(visit, width, height, scale):
    visitor = visit("#lang=fr", viewport={"width": width, "height": height}, device_scale_factor=scale)
    for view in each_view(visitor):
        assert (view, visitor.tab.evaluate(SIDEWAYS_OVERFLOW)) == (view, 0)


def test_a_config_can_be_checked_and_repaired_by_keyboard(visit):
    visitor = visit()
    keyboard = visitor.tab.keyboard

    def tab_to(selector):
        for _ in range(80):
            keyboard.press("Tab")
            if visitor.tab.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("#config")
    keyboard.insert_text(FAULTY)
    assert visitor.verdict() == "invalid"
    tab_to("[data-rule=single-quotes] .place")
    keyboard.press("Enter")
    assert visitor.selection() == "'args'"
    tab_to("#fix-all")
    keyboard.press("Enter")
    expect(visitor.results).to_have_attribute("data-verdict", "valid")
    tab_to("#redact")
    keyboard.press("Enter")
    visitor.dialog()
    keyboard.press("Escape")
    expect(visitor.tab.locator("#redact")).to_be_focused()


def test_the_verdict_is_announced_and_severity_is_put_in_words(visit):
    visitor = visit()
    visitor.paste(FAULTY)
    expect(visitor.tab.locator("#announcer[role=status]")).to_contain_text("Invalid")
    cards = visitor.tab.locator(".finding").all()
    labels = {card.get_attribute("data-severity"): card.locator(".label").text_content() for card in cards}
    assert labels == {"error": "Error", "warning": "Warning", "note": "Note"}
