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
    assert visitor.copy(visitor.change) == visitor.editor.input_value() == whole
    assert visitor.download(visitor.change) == ("mcp.json", whole)
    assert visitor.change.locator("#diff > *").all_text_contents() == whole.splitlines()
    assert visitor.change.locator("#diff > :not(ins)").all_text_contents() == OWN.replace('"}', '"},').splitlines()
    for words in ("VS Code will load your 2 servers", r"%APPDATA%\Code\User\mcp.json", "Restart the server"):
        expect(visitor.change).to_contain_text(words)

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
    expect(visitor.tab.locator("#todo li")).to_contain_text(["DATA still needs its value", "Set the variable MAPS_KEY"])
    expect(visitor.change).to_contain_text("This is a new file")


def test_a_key_typed_for_one_server_is_not_given_to_the_next(visitor):
    start(visitor, SNIPPET, OWN)
    visitor.tab.fill("[data-need=MAPS_KEY] input[type=text]", "plum-otter-41")
    visitor.paste(SNIPPET.replace("maps-server", "other-server"), "snippet")
    visitor.press("Add to my file")
    assert "other-server" in visitor.editor.input_value()
    assert "plum-otter" not in visitor.editor.input_value()


def test_a_name_in_use_is_renamed_or_replaced(visitor):
    def names():
        return [server["name"] for server in mcpconf.check(visitor.editor.input_value()).servers]

    start(visitor, PLAIN, OWN.replace('"notes"', '"maps"'))
    expect(visitor.tab.locator("#obstacle")).to_contain_text('already has a server named "maps"')
    expect(visitor.tab.locator("#add")).to_be_hidden()
    visitor.tab.fill("#name", "atlas")
    visitor.press("Add to my file")
    assert names() == ["maps", "atlas"]

    visitor.press("Add another server")
    visitor.paste(PLAIN, "snippet")
    visitor.tab.check("#replace")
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
