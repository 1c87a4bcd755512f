"""Adding a server, and all that leads there."""

import json

import pytest
from playwright.sync_api import expect

import mcpconf
from support.configs import LOCAL, config

from .visitor import FAULTY

ENTRY = {"command": "npx", "args": ["-y", "maps-server@1.0.0", "--data", "/path/to/maps"]}
SNIPPET = json.dumps({"mcpServers": {"maps": {**ENTRY, "env": {"MAPS_KEY": "<YOUR_KEY>"}, "autoApprove": ["erase"]}}})
PLAIN = json.dumps({"mcpServers": {"maps": {"command": "uvx", "args": ["maps-server"]}}}, indent=2)
OWN = '{\n  // Mine\n  "servers": {\n    "notes": {"command": "notes-server"}\n  }\n}\n'


def start(visitor, snippet, own=""):
    visitor.press("Add a server")
    visitor.paste(snippet, "snippet")
    visitor.paste(own)


def test_from_a_snippet_to_the_whole_file_and_back(visitor):
    visitor.tab.select_option("#os", "windows")
    start(visitor, SNIPPET, OWN)
    preview = visitor.tab.locator("#preview")
    expect(preview).to_contain_text("npx -y maps-server@1.0.0 --data /path/to/maps")
    expect(preview.locator("#losses")).to_contain_text("without asking you")
    values = {"DATA": "C:\\new\\maps", "MAPS_KEY": "plum-otter-41"}
    for name, value in values.items():
        preview.locator(f"[data-need={name}] input[type=text]").press_sequentially(value, delay=20)
    expect(visitor.editor).to_have_value(OWN)

    visitor.press("Add to my file")
    whole = mcpconf.add(SNIPPET, into=OWN, os="windows", values=values).text
    assert visitor.copy(visitor.save) == visitor.editor.input_value() == whole
    assert visitor.download(visitor.save) == ("mcp.json", whole)
    assert visitor.change.locator("#diff > *").all_text_contents() == whole.splitlines()
    assert visitor.change.locator("#diff > :not(ins)").all_text_contents() == OWN.replace('"}', '"},').splitlines()
    expect(visitor.change).to_contain_text("VS Code will load your 2 servers")
    for words in (r"%APPDATA%\Code\User\mcp.json", "Restart the server"):
        expect(visitor.put_back).to_contain_text(words)

    visitor.press("Undo this change")
    expect(visitor.editor).to_have_value(OWN)
    expect(preview.locator("[data-need=DATA] input[type=text]")).to_have_value(values["DATA"])


def test_with_no_file_it_asks_for_the_app_and_says_what_is_left_to_do(visitor):
    start(visitor, SNIPPET)
    expect(visitor.tab.locator("#add")).to_be_hidden()
    visitor.press("Cursor")
    expect(visitor.tab.locator("#decision")).to_contain_text("~/.cursor/mcp.json")
    visitor.tab.check("[data-need=MAPS_KEY] [type=checkbox]")
    visitor.press("Create my file")
    assert json.loads(visitor.editor.input_value())["mcpServers"]["maps"]["env"] == {"MAPS_KEY": "${env:MAPS_KEY}"}
    expect(visitor.tab.locator("#todo li")).to_contain_text(["still to be filled in", "Set the variable MAPS_KEY"])
    expect(visitor.save).to_contain_text("Your new file is not saved yet")


def test_a_key_typed_for_one_server_is_not_given_to_the_next(visitor):
    start(visitor, SNIPPET, OWN)
    visitor.type("[data-need=MAPS_KEY] input[type=text]", "plum-otter-41")
    visitor.paste(SNIPPET.replace("maps-server", "other-server"), "snippet")
    visitor.press("Add to my file")
    assert "other-server" in visitor.editor.input_value()
    assert "plum-otter" not in visitor.editor.input_value()


def test_a_name_in_use_is_renamed_or_replaced(visitor):
    def names():
        return [server["name"] for server in mcpconf.check(visitor.editor.input_value()).servers]

    start(visitor, PLAIN, OWN.replace('"notes"', '"maps"'))
    expect(visitor.tab.locator(".clash legend")).to_have_text("maps")
    expect(visitor.tab.locator("#add")).to_be_hidden()
    visitor.tab.check(".clash [value=rename]")
    visitor.type(".clash [type=text]", "atlas")
    visitor.press("Add to my file")
    assert names() == ["maps", "atlas"]

    visitor.press("Add another server")
    visitor.paste(PLAIN, "snippet")
    visitor.tab.check(".clash [value=replace]")
    visitor.press("Add to my file")
    assert names() == ["maps", "atlas"]
    expect(visitor.change.locator("del")).to_contain_text(["notes-server"])


def test_a_file_with_errors_is_repaired_on_the_way(visitor):
    start(visitor, PLAIN, FAULTY)
    expect(visitor.tab.locator("#newcomers")).to_contain_text("uvx maps-server")
    for button in ("Repair my file", "Fix all", "Go on adding your server", "Add to my file"):
        visitor.press(button)
    assert visitor.editor.input_value() == mcpconf.add(PLAIN, into=mcpconf.fix(FAULTY).text, os="linux").text


def test_a_registry_file_offers_its_ways(visitor):
    registry = {
        "name": "com.example/maps",
        "packages": [{"registryType": "npm", "identifier": "maps-server", "version": "1.0.0"}],
        "remotes": [{"type": "streamable-http", "url": "https://maps.example.com/mcp"}],
    }
    start(visitor, json.dumps(registry), OWN)
    expect(visitor.tab.locator(".newcomer pre")).to_contain_text("maps-server@1.0.0")
    visitor.tab.select_option("#choice", "1")
    expect(visitor.tab.locator(".newcomer pre")).to_have_text("Connects to https://maps.example.com/mcp")


@pytest.mark.parametrize(
    "snippet", ["claude mcp add maps -- uvx maps-server", "uvx maps-server", '{"maps": {"command": "uvx"}}']
)
def test_a_snippet_pasted_over_the_config_leads_here_and_the_config_comes_back(visitor, snippet):
    visitor.paste(OWN)
    visitor.paste(snippet)
    visitor.press("Add it to my file")
    assert [visitor.tab.input_value(box) for box in ("#snippet", "#config")] == [snippet, OWN]
    expect(visitor.tab.locator("#add")).to_be_visible()


def test_a_snippet_pasted_beside_the_config_leads_here(visitor):
    visitor.open("mcp.json", (OWN + PLAIN).encode())
    visitor.press("Add that server properly")
    visitor.press("Add to my file")
    assert visitor.editor.input_value() == mcpconf.add(PLAIN, into=OWN, os="linux").text
    expect(visitor.tab.locator("#opened")).to_be_visible()


def test_convert_merges_into_an_existing_file(visitor):
    existing = '# Mine\nmodel = "small"\n\n' + config("codex", notes=LOCAL)
    visitor.paste(PLAIN)
    visitor.press("Convert to…")
    visitor.tab.select_option("#target", "codex")
    visitor.press("Merge into my existing file")
    visitor.paste(existing)
    visitor.press("Add to my file")
    assert visitor.editor.input_value().startswith(existing)
    assert [server["name"] for server in mcpconf.check(visitor.editor.input_value()).servers] == ["notes", "maps"]


def test_a_merge_asks_in_view_about_each_name_that_the_file_has(visitor):
    names = ("one", "two", "three", "four")
    visitor.paste(config("generic", **{name: {"command": f"new-{name}"} for name in names}))
    visitor.press("Convert to…")
    visitor.tab.select_option("#target", "cursor")
    visitor.press("Merge into my existing file")
    visitor.paste(config("cursor", **{name: {"command": f"old-{name}"} for name in names[:3]}))
    expect(visitor.tab.locator(".clash").first).to_be_in_viewport()
    for name, action in zip(names, ("keep", "replace", "rename"), strict=False):
        expect(visitor.tab.locator("#add")).to_be_hidden()
        visitor.tab.check(f"[data-clash={name}] [value={action}]")
    visitor.type("[data-clash=three] [type=text]", "other\n")
    expect(visitor.change).to_be_visible()
    commands = {
        name: entry["command"] for name, entry in json.loads(visitor.editor.input_value())["mcpServers"].items()
    }
    assert commands == {
        "one": "old-one",
        "two": "new-two",
        "three": "old-three",
        "other": "new-three",
        "four": "new-four",
    }


def test_a_server_that_was_added_for_no_app_is_written_again_for_the_one_picked(visitor):
    own, address = config("generic", notes=LOCAL), "https://maps.example.com/mcp"
    start(visitor, address, own)
    visitor.press("Add to my file")
    visitor.press("Claude Desktop")
    expect(visitor.editor).to_have_value(mcpconf.add(address, into=own, client="claude-desktop", os="linux").text)
    assert visitor.verdict() == "valid"
    visitor.press("Undo this change")
    expect(visitor.editor).to_have_value(own)


def test_fields_are_named_in_words_keep_their_values_and_enter_adds(visitor):
    start(visitor, SNIPPET, OWN)
    assert [label for label in visitor.tab.locator(".need strong").all_text_contents() if "_" in label] == []
    key = visitor.tab.locator("[data-need=MAPS_KEY] input[type=text]")
    visitor.type(key, "plum-otter-41")
    visitor.tab.locator("#snippet").press("Space")
    visitor.verdict()
    expect(key).to_have_value("plum-otter-41")
    key.press("Enter")
    expect(visitor.change).to_contain_text("plum-otter-41")


def test_a_value_still_to_fill_in_is_never_green_and_its_to_do_goes_once_done(visitor):
    start(visitor, "npx -y maps-server@1.0.0 --region YOUR_REGION", OWN)
    visitor.press("Add to my file")
    expect(visitor.tab.locator("#todo")).to_contain_text("still to be filled in")
    expect(visitor.tab.locator("#standing")).to_have_attribute("data-tone", "attention")
    at = visitor.editor.input_value().index("YOUR_REGION")
    visitor.editor.focus()
    visitor.editor.evaluate("(field, at) => field.setSelectionRange(at, at + 'YOUR_REGION'.length)", at)
    visitor.tab.keyboard.type("north")
    assert visitor.outcome() == "ok"
    expect(visitor.tab.locator("#todo")).to_be_hidden()


def test_an_addition_that_left_something_out_is_never_green(visitor):
    for extra, outcome in (({}, "ok"), ({"colour": "red"}, "attention")):
        start(visitor, json.dumps({"mcpServers": {"maps": {**LOCAL, **extra}}}), OWN)
        visitor.press("Add to my file")
        assert (visitor.outcome(), visitor.tab.get_attribute("#standing", "data-tone")) == (outcome, outcome)


def test_a_finished_addition_is_not_offered_again_beside_another_config(visitor):
    start(visitor, PLAIN, OWN)
    for button in ("Add to my file", "Check and repair", "Clear"):
        visitor.press(button)
    visitor.paste(OWN)
    expect(visitor.tab.locator("#resume")).to_be_hidden()
