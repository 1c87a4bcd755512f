import pytest
from playwright.sync_api import expect

import mcpconf
from mcpconf.base.limits import MAX_BYTES
from mcpconf.clients import client_ids
from mcpconf.rules import all_rules
from mcpconf_build import ROOT
from support.configs import LOCAL, config

from .visitor import AMBIGUOUS, FAULTY, VALID, WITH_HEADER


@pytest.mark.parametrize("hosted", [False, True], ids=["file", "http"])
def test_the_three_examples(visit, host, hosted):
    visitor = visit(url=host[0] if hosted else None)
    assert visitor.results.get_attribute("data-verdict") == "empty"

    assert (visitor.paste(VALID), visitor.findings()) == ("valid", [])
    expect(visitor.results).to_contain_text("Only its structure was checked")
    expect(visitor.results).to_contain_text("HTTPS and valid JSON do not establish trust")

    assert (visitor.paste(AMBIGUOUS), visitor.findings("error")) == ("invalid", ["ambiguous-transport"])

    assert (visitor.paste(WITH_HEADER), visitor.findings("warning")) == ("valid", ["sensitive-place"])
    assert "demo" not in visitor.results.text_content()

    assert visitor.paste(" \n") == "empty"
    assert visitor.tab.locator("#self-download").is_visible() == hosted


def test_the_language_follows_the_browser_then_the_link_then_the_switch(visit):
    visitor = visit(locale="fr-CA")
    visitor.paste(AMBIGUOUS)
    [french], [english] = (mcpconf.check(AMBIGUOUS, lang=lang).findings for lang in ("fr", "en"))
    expect(visitor.results).to_contain_text(french["message"])
    expect(visitor.tab.locator("#open")).to_have_text("Ouvrir un fichier")

    visitor.press("English")
    expect(visitor.results).to_contain_text(english["message"])
    expect(visitor.tab.locator("html")).to_have_attribute("lang", "en")

    expect(visit("#lang=fr").tab.locator("html")).to_have_attribute("lang", "fr")


def test_a_link_presets_the_menus_and_a_wrong_one_is_ignored(visit):
    visitor = visit("#client=vscode&os=windows")
    assert [visitor.tab.input_value(menu) for menu in ("select#client", "select#os")] == ["vscode", "windows"]
    assert visitor.paste(VALID) == "invalid"

    visitor = visit("#client=nothing&os=%&lang=constructor", user_agent="Mozilla/5.0 (Macintosh)")
    assert [visitor.tab.input_value(menu) for menu in ("select#client", "select#os")] == ["", "macos"]
    assert visitor.paste(VALID) == "valid"


def test_a_link_explains_a_rule(visit):
    visitor = visit("#rule=trailing-comma")
    expect(visitor.dialog().locator("[data-slot=bad]")).to_have_text(all_rules()["trailing-comma"].bad)
    visitor.tab.evaluate("location.hash = 'rule=nothing'")
    expect(visitor.tab.locator("dialog[open]")).to_contain_text("There is no rule of that name.")


def test_every_client_and_format_gives_the_library_s_findings(visit):
    visitor = visit("#os=linux")
    for client in client_ids():
        text = config(client, notes={**LOCAL, "args": "--verbose", "enviroment": {}}).replace('"', "“", 1)
        visitor.tab.select_option("#client", client)
        visitor.paste(text)
        expected = mcpconf.check(text, client=client, os="linux").findings
        assert sorted(visitor.findings()) == sorted(finding["rule"] for finding in expected) != []


def test_a_finding_marks_its_line_and_selects_its_text(visit):
    visitor = visit()
    visitor.open("mcp.json", FAULTY.replace("notes", "😀 né").replace("\n", "\r\n").encode())
    visitor.tab.click("[data-rule=single-quotes]")
    assert visitor.selection() == "'args'"
    assert visitor.tab.locator(".line[data-mark=error] .number").all_text_contents() == ["5", "6"]


def test_an_opened_file_s_name_picks_the_client(visit):
    visitor = visit()
    visitor.open("claude_desktop_config.json", VALID.encode())
    expect(visitor.results).to_have_attribute("data-verdict", "invalid")
    expect(visitor.tab.locator("[data-slot=detection]")).to_contain_text("Claude Desktop")
    visitor.press("Forget this name")
    assert visitor.verdict() == "valid"


def test_a_dropped_file_is_checked(visit):
    visitor = visit()
    files = visitor.tab.evaluate_handle(
        "text => { const sent = new DataTransfer(); sent.items.add(new File([text], 'mcp.json')); return sent }", VALID
    )
    visitor.editor.dispatch_event("drop", {"dataTransfer": files})
    expect(visitor.results).to_have_attribute("data-verdict", "valid")


def test_files_as_people_save_them(visit):
    visitor = visit()
    visitor.open("mcp.json", VALID.encode("utf-8-sig"))
    expect(visitor.tab.locator("[data-rule=byte-order-mark]")).to_have_count(1)
    for content, cause in ((VALID.encode("utf-16"), "UTF-16"), (b" " * (MAX_BYTES + 1), "10 MB")):
        visitor.open("other.json", content)
        expect(visitor.tab.locator("#source [role=alert]")).to_contain_text(cause)
        assert visitor.editor.input_value().endswith(VALID)


def test_where_does_this_load_switches_to_a_client(visit):
    visitor = visit()
    visitor.paste(VALID)
    visitor.unfold()
    row = visitor.tab.locator("[data-client=vscode]")
    expect(row).to_have_attribute("data-status", "fails")
    expect(visitor.tab.locator("[data-client=claude-code]")).to_have_attribute("data-status", "loads")
    row.get_by_role("button", name="VS Code", exact=True).click()
    assert (visitor.tab.input_value("#client"), visitor.verdict()) == ("vscode", "invalid")


def test_the_examples_give_the_verdicts_that_they_promise(visit):
    visitor, verdicts = visit(), []
    for label in ("Typing slips", "Too much access", "Codex, in TOML", "A valid file"):
        visitor.press(label)
        verdicts.append(visitor.verdict())
        visitor.press("Clear")
    assert verdicts == ["invalid", "valid", "invalid", "valid"]


def test_the_unbuilt_page_says_how_to_build(visit):
    assert "python3 build.py" in visit(url=(ROOT / "index.html").as_uri()).tab.inner_text("body")
