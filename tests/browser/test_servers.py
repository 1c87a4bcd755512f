"""A row for each server: its marks, its test, and the changes to it."""

import json

from playwright.sync_api import expect

from support.configs import config

from .visitor import TOOLS

NOTES = {"command": "npx", "args": ["-y", "notes-server@1.0.0"], "env": {"REGION": "north"}}
MAPS = {"command": "docker", "args": ["run", "-i", "--privileged", "acme/private-maps:1", "/home/ada/my maps"]}
LONGEST_TASK = """() => {
  window.longest = 0;
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) window.longest = Math.max(window.longest, duration);
  }).observe({ type: "longtask" });
}"""


def start(visitor, client, **servers):
    visitor.tab.select_option("#client", client)
    visitor.paste(config(client, **servers))
    return visitor.editor.input_value()


def test_each_row_has_its_own_marks_and_findings_and_the_stopped_come_first(visitor):
    start(visitor, "claude-code", notes=NOTES, maps=MAPS, split={"command": "uvx time"}, broken={"args": []})
    names = visitor.tab.locator(".server .who strong")
    expect(names).to_have_text(["split", "broken", "notes", "maps"])
    assert visitor.marks("notes") == ["Loads", "Not tested", "Not judged"]
    assert visitor.marks("maps") == ["Loads", "Not tested", "1 thing to review"]
    assert visitor.marks("split")[1] == "Likely to fail"
    assert visitor.marks("broken")[0] == "Does not load"
    expect(visitor.row("split").locator("[data-rule=command-line-in-command]")).to_be_visible()
    expect(visitor.row("notes").locator(".who")).to_contain_text("runs on your computer")


def test_an_error_that_stops_the_whole_file_stands_above_the_rows(visitor):
    visitor.paste('{"mcpServers": {"notes": {"command": "notes",}}}')
    expect(visitor.tab.locator("#file-findings [data-rule=trailing-comma]")).to_be_visible()
    assert visitor.marks("notes")[0] == "Does not load"


def test_notes_are_in_the_row_and_do_not_stripe_a_sound_file(visitor):
    start(visitor, "cursor", notes=NOTES)
    assert visitor.findings("note") != []
    expect(visitor.tab.locator("#editor .line[data-mark], .finding:visible")).to_have_count(0)
    visitor.unfold()
    expect(visitor.row("notes").locator(".finding").first).to_be_visible()


def test_the_screen_masks_only_likely_secrets(visitor):
    start(visitor, "cursor", maps={**MAPS, "env": {"DB_PASSWORD": "plum-otter-41"}})
    row = visitor.open_row("maps")
    for words in ("acme/private-maps", "/home/ada/my maps", "DB_PASSWORD=REDACTED"):
        expect(row).to_contain_text(words)
    assert "plum-otter" not in row.inner_html()


def test_what_a_test_printed_fills_in_the_mark_until_that_entry_changes(visitor):
    text = start(visitor, "gemini-cli", notes=NOTES, maps=MAPS)
    row = visitor.open_row("notes")
    visitor.paste_into("#printed", TOOLS)
    expect(row.locator(".review")).to_contain_text("1 tool deletes")
    assert (visitor.marks("notes")[1], visitor.marks("maps")[1]) == ("Connected, 2 tools", "Not tested")
    expect(visitor.tab.locator(".question[data-question=connection]")).to_contain_text("1 connected, 1 not tested")

    visitor.open_row("maps")
    expect(visitor.tab.locator("#printed")).to_have_value("")
    visitor.type("#printed", "spawn docker ENOENT")
    expect(visitor.row("maps").locator(".cause")).to_have_attribute("data-cause", "program-not-found")
    assert (visitor.marks("notes")[1], visitor.marks("maps")[1]) == ("Connected, 2 tools", "Failed")

    visitor.editor.evaluate("(field, at) => field.setSelectionRange(at, at)", text.index("private-maps"))
    visitor.editor.press("x")
    visitor.verdict()
    assert (visitor.marks("notes")[1], visitor.marks("maps")[1]) == ("Connected, 2 tools", "Not tested")


def test_a_test_that_failed_takes_the_green_away_and_stays_through_a_new_name(visitor):
    start(visitor, "cursor", notes=NOTES)
    assert visitor.outcome() == "ok"
    visitor.open_row("notes")
    visitor.paste_into("#printed", "Failed to connect to MCP server: MCP error -32000: Connection closed")
    expect(visitor.tab.locator("#verdict")).to_contain_text("did not connect to: notes")
    visitor.press("Rename")
    visitor.tab.keyboard.type("diary\n")
    expect(visitor.row("diary").locator(".cause")).to_be_visible()
    assert (visitor.outcome(), visitor.tab.get_attribute("#verdict", "data-tone")) == ("attention", "attention")


def test_the_ticked_tools_are_kept(visitor):
    start(visitor, "gemini-cli", notes=NOTES)
    row = visitor.open_row("notes")
    visitor.paste_into("#printed", TOOLS)
    row.get_by_text("See each tool").click()
    row.get_by_label("read_note").uncheck()
    visitor.press("Keep only the ticked tools")
    assert json.loads(visitor.editor.input_value())["mcpServers"]["notes"]["includeTools"] == ["delete_note"]
    assert visitor.marks("notes")[1] == "Connected, 2 tools"


def test_each_change_to_a_server_is_shown_and_can_be_undone(visitor):
    texts, keyboard = [start(visitor, "codex", notes=NOTES, maps=MAPS)], visitor.tab.keyboard

    def shown(title, tag, words):
        expect(visitor.change.locator("h2")).to_have_text(title)
        expect(visitor.change.locator(tag, has_text=words)).to_be_in_viewport()
        visitor.verdict()
        texts.append(visitor.editor.input_value())

    row = visitor.open_row("notes")
    visitor.press("Turn off")
    shown('"notes" was turned off', "ins", "enabled = false")
    expect(row.locator(".who")).to_contain_text("Turned off")
    visitor.press("Turn on")
    shown('"notes" was turned on', "del", "enabled = false")

    visitor.press("Change a value")
    visitor.tab.select_option("#value-name", "REGION")
    expect(visitor.tab.locator("#new-value")).to_have_value("north")
    visitor.type("#new-value", "south")
    keyboard.press("Enter")
    shown('A value of "notes" was changed', "ins", "south")

    visitor.press("Rename")
    visitor.type("#new-name", "maps")
    keyboard.press("Enter")
    expect(row.get_by_role("alert")).to_contain_text("already has")
    visitor.type("#new-name", "diary")
    keyboard.press("Enter")
    shown('"notes" is now called "diary"', "ins", "[mcp_servers.diary]")

    visitor.press("Remove")
    shown('"diary" was removed', "del", "[mcp_servers.diary]")
    expect(visitor.tab.locator(".server")).to_have_count(1)

    for earlier in reversed(texts[:-1]):
        visitor.press("Undo this change")
        expect(visitor.editor).to_have_value(earlier)


def test_an_app_whose_file_has_no_switch_says_where_its_own_is(visitor):
    text = start(visitor, "claude-desktop", notes=NOTES)
    row = visitor.open_row("notes")
    visitor.press("Turn off")
    expect(row.get_by_role("alert")).to_contain_text("Claude Desktop")
    expect(visitor.editor).to_have_value(text)


def test_two_thousand_servers_do_not_freeze_the_tab(visitor):
    servers = {f"notes-{number}": NOTES for number in range(2000)} | {"last": {"args": []}}
    visitor.tab.select_option("#client", "cursor")
    visitor.tab.evaluate(LONGEST_TASK)
    visitor.open("mcp.json", json.dumps({"mcpServers": servers}).encode())
    expect(visitor.tab.locator(".server .who strong").first).to_have_text("last")
    assert visitor.tab.locator(".server").count() < 100
    assert visitor.tab.evaluate("longest") < 3000
