import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from mcpconf_build import NODE_MODULES

from .visitor import FAULTY, PHONE, TOOLS, VALID

RISKY = json.dumps(
    {
        "notes": {
            "command": "docker",
            "args": ["run", "-i", "--privileged", "example/db"],
            "env": {"TOKEN": "YOUR_TOKEN"},
        }
    }
)
RUN_AXE = """async (options) => {
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
}"""
SIDEWAYS_OVERFLOW = """Math.max(
  ...[...document.querySelectorAll("html, dialog[open]")].map((area) => area.scrollWidth - area.clientWidth))"""
CUT_OPTIONS = """(menu) => {
  const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font: getComputedStyle(menu).font });
  const texts = [...menu.options].map(({ text }) => text);
  return texts.filter((text) => pen.measureText(text).width > menu.clientWidth - 36);
}"""


def each_view(visitor):
    """Brings up all that the page can show, and pauses at each."""
    tab = visitor.tab

    def click(selector):
        tab.click(selector)
        visitor.verdict()

    click("#welcome [data-app=claude-desktop]")
    yield "welcome"
    tab.select_option("#client", "")
    visitor.paste(VALID)
    expect(tab.locator("#which-app [data-tone]").first).to_be_visible()
    yield "which app"
    visitor.open("claude_desktop_config.json", FAULTY.replace("'args'", "'args': [],\n'args'").encode())
    tab.select_option("#client", "cursor")
    visitor.verdict()
    visitor.unfold()
    yield "findings"
    for button in ("#fix-unsafe", "#redact", "#bug-report", ".finding [data-slot=rule] >> nth=0"):
        tab.click(button)
        visitor.dialog()
        yield button
        tab.keyboard.press("Escape")
    visitor.paste(FAULTY)
    click("#fix-all")
    tab.click("[data-rule=likely-secret] .repair")
    visitor.dialog()
    yield "one repair to review"
    click("#apply")
    yield "repair"
    tab.select_option("#client", "gemini-cli")
    visitor.verdict()
    visitor.open_row("notes")
    visitor.paste_into("#printed", TOOLS)
    for opener in (".review summary", "[aria-controls=value-form]"):
        tab.click(opener)
    yield "a server's row"
    tab.select_option("#client", "cursor")
    tab.click("#convert")
    visitor.dialog()
    yield "convert"

    visitor.follow(f"{visitor.fragment()}&add={quote(RISKY)}")
    tab.check(".clash [value=rename]")
    visitor.verdict()
    yield "a link's server"
    tab.check(".clash [value=replace]")
    click("#add")
    yield "added"
    click("#tasks [data-go=diagnose]")
    yield "where the log is"
    visitor.paste(TOOLS, "log")
    yield "tools"
    visitor.paste("[notes] [error] spawn docker ENOENT", "log")
    click(".cure button")
    yield "diagnosis"
    click("footer [data-go=snippets]")
    click("#generate")
    yield "install section"
    click("#tasks [data-go=check]")
    visitor.paste(tab.text_content("#section pre"))
    click("#snippets summary")
    yield "install docs"
    visitor.paste("~/.cursor/mcp.json")
    yield "a path"


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_axe_finds_no_violation(visit, lang):
    visitor, found = visit(f"#lang={lang}"), {}
    visitor.tab.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    for view in each_view(visitor):
        # Only the colours differ in the dark.
        for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
            visitor.tab.emulate_media(color_scheme=scheme)
            found[view, scheme] = visitor.tab.evaluate(RUN_AXE, options)
    assert {where: violations for where, violations in found.items() if violations} == {}


@pytest.mark.parametrize(("width", "height", "scale"), [(360, 740, 1), (640, 360, 2)], ids=["phone", "200% zoom"])
def test_nothing_runs_off_a_narrow_screen(visit, width, height, scale):
    visitor = visit("#lang=fr", viewport={"width": width, "height": height}, device_scale_factor=scale)
    for view in each_view(visitor):
        assert (view, visitor.tab.evaluate(SIDEWAYS_OVERFLOW)) == (view, 0)


def test_the_french_app_menu_is_whole_on_a_phone(visitor):
    visitor.tab.set_viewport_size(PHONE)
    visitor.follow("#lang=fr&client=vscode")
    assert visitor.tab.locator("#client").evaluate(CUT_OPTIONS) == []


def test_a_config_can_be_checked_repaired_and_added_to_by_keyboard(visit):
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
    tab_to(".server .head")
    keyboard.press("Enter")
    visitor.verdict()
    tab_to("[aria-controls=name-form]")
    keyboard.press("Enter")
    keyboard.press("End")
    keyboard.type("-2\n")
    expect(visitor.row("notes-2")).to_be_visible()
    tab_to("#redact")
    keyboard.press("Enter")
    visitor.dialog()
    keyboard.press("Escape")
    expect(visitor.tab.locator("#redact")).to_be_focused()

    for selector, typed in (("[data-go=add]", None), ("#snippet", "uvx mcp-server-time"), ("#add", None)):
        tab_to(selector)
        keyboard.insert_text(typed) if typed else keyboard.press("Enter")
        visitor.verdict()
    tab_to("#save .copy")
    assert "mcp-server-time" in visitor.editor.input_value()


def test_the_verdict_is_announced_and_severity_is_put_in_words(visitor):
    visitor.paste(FAULTY)
    expect(visitor.tab.locator("#announcer[role=status]")).to_contain_text("Invalid")
    cards = visitor.tab.locator(".finding").all()
    labels = {card.get_attribute("data-severity"): card.locator(".label").text_content() for card in cards}
    assert labels == {"error": "Error", "warning": "Warning", "note": "Note"}
