import json

import pytest
from playwright.sync_api import expect

import mcpconf
from mcpconf.clients import client_ids
from mcpconf.report.examples import examples
from mcpconf.rules import all_rules
from mcpconf_build import ROOT
from support.configs import LOCAL, config

from .visitor import AMBIGUOUS, FAULTY, PHONE, VALID, WIDE, WITH_HEADER


@pytest.mark.parametrize("hosted", [False, True], ids=["file", "http"])
def test_the_three_examples(visit, host, hosted):
    visitor = visit(url=host[0] if hosted else None)
    assert visitor.results.get_attribute("data-verdict") == "empty"

    assert (visitor.paste(VALID), visitor.findings()) == ("valid", [])
    expect(visitor.results).to_contain_text("Only its structure was checked")
    expect(visitor.results).to_contain_text("HTTPS and valid JSON do not establish trust")

    assert (visitor.paste(AMBIGUOUS), visitor.findings("error")) == ("invalid", ["ambiguous-transport"])

    assert (visitor.paste(WITH_HEADER), visitor.findings("warning")) == ("valid", ["sensitive-place"])

    assert visitor.paste(" \n") == "empty"
    assert visitor.tab.locator("#self-download").is_visible() == hosted


def test_every_client_and_format_gives_the_library_s_findings(visitor):
    for client in client_ids():
        text = config(client, notes={**LOCAL, "args": "--verbose", "enviroment": {}}).replace('"', "“", 1)
        visitor.tab.select_option("#client", client)
        visitor.paste(text)
        expected = mcpconf.check(text, client=client, os="linux").findings
        assert sorted(visitor.findings()) == sorted(finding["rule"] for finding in expected) != []


def test_a_finding_marks_its_line_and_selects_its_text(visitor):
    visitor.open("mcp.json", FAULTY.replace("notes", "😀 né").replace("\n", "\r\n").encode())
    visitor.tab.click("[data-rule=single-quotes]")
    assert visitor.selection() == "'args'"
    assert visitor.tab.locator("#editor .line[data-mark=error] .number").all_text_contents() == ["5", "6"]


def test_an_opened_file_s_name_picks_the_client(visitor):
    visitor.open("claude_desktop_config.json", VALID.encode())
    expect(visitor.results).to_have_attribute("data-verdict", "invalid")
    expect(visitor.tab.locator("[data-slot=detection]")).to_contain_text("Claude Desktop")
    visitor.press("Forget this name")
    assert visitor.verdict() == "valid"


def test_the_examples_give_the_verdicts_that_they_promise(visitor):
    verdicts = []
    for label in ("Typing slips", "Too much access", "Codex, in TOML", "A valid file"):
        visitor.press(label)
        verdicts.append(visitor.verdict())
        visitor.press("Clear")
    assert verdicts == ["invalid", "valid", "invalid", "valid"]


def test_an_example_is_written_for_the_app_that_a_link_chose(visitor):
    visitor.follow("#client=vscode")
    for label, verdict in (("A valid file", "valid"), ("Typing slips", "invalid")):
        visitor.press(label)
        assert (visitor.verdict(), visitor.tab.input_value("#client")) == (verdict, "vscode")
        assert '"servers"' in visitor.editor.input_value()
        visitor.press("Clear")


def test_the_apps_are_listed_by_name_with_the_most_used_first(visitor):
    main, others = (
        group.locator("option").all_text_contents() for group in visitor.tab.locator("#client optgroup").all()
    )
    assert (main, others[:-1]) == (sorted(main, key=str.casefold), sorted(others[:-1], key=str.casefold))
    assert (len(main), others[-1]) == (6, "Common format (mcpServers)")


def test_an_app_that_loads_a_part_has_the_same_colour_in_the_list_and_once_picked(visitor):
    visitor.paste(config("generic", notes=LOCAL, maps={"type": "http", "url": "https://example.com/mcp"}))
    app = visitor.tab.locator("#which-app [data-app=claude-desktop]")
    expect(app).to_contain_text("Loads in part")
    tone = app.get_attribute("data-tone")
    app.click()
    visitor.verdict()
    expect(visitor.tab.locator("#verdict")).to_have_attribute("data-tone", tone)


@pytest.mark.parametrize(
    ("text", "client", "outcome"),
    [
        (AMBIGUOUS, "", "fails"),
        (config("cursor", notes={"command": "npx -y notes-server"}), "cursor", "attention"),
        (VALID, "", "depends"),
        (VALID, "cursor", "ok"),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_one_sentence_leads_and_only_ok_is_green(visitor, text, client, outcome):
    visitor.tab.select_option("#client", client)
    visitor.paste(text)
    summary = mcpconf.check(text, client=client or None, os="linux").to_dict()["summary"]
    assert visitor.outcome() == summary["outcome"] == outcome
    expect(visitor.tab.locator("#verdict h2")).to_have_text(summary["message"])
    expect(visitor.tab.locator("#verdict")).to_contain_text(summary["next_step"])
    green = visitor.tab.locator("#verdict[data-tone=ok], .question[data-tone=ok], .mark[data-tone=ok]")
    assert green.count() == (3 if outcome == "ok" else 0)


def test_where_apps_disagree_it_asks_which_and_marks_each(visitor):
    visitor.paste(VALID)
    apps = visitor.tab.locator("#which-app")
    expect(apps.locator("[data-app=claude-desktop]")).to_have_text("Claude Desktop Does not load")
    expect(apps.locator("[data-app=cursor]")).to_have_text("Cursor Loads")
    apps.locator("[data-app=cursor]").click()
    assert (visitor.tab.input_value("#client"), visitor.outcome()) == ("cursor", "ok")


def test_what_stops_a_server_and_any_likely_secret_is_never_folded(visitor):
    visitor.paste(config("generic", notes={"command": "npx -y notes", "env": {"DB_PASSWORD": "plum-otter-41"}}))
    for rule in ("command-line-in-command", "likely-secret"):
        expect(visitor.tab.locator(f"[data-rule={rule}]")).to_be_visible()


def test_the_same_finding_is_shown_once_with_its_places(visitor):
    visitor.paste('{"mcpServers": {\n"a": {"command": "a",},\n"b": {"command": "b",}\n}}')
    expect(visitor.tab.locator(".finding")).to_have_count(1)
    assert visitor.findings() == ["trailing-comma"] * 2
    visitor.tab.click(".elsewhere .repair")
    expect(visitor.editor).to_have_value('{"mcpServers": {\n"a": {"command": "a",},\n"b": {"command": "b"}\n}}')


def test_a_slip_beyond_the_editor_s_edge_is_pointed_at_and_quoted(visitor):
    visitor.paste('{"mcpServers": {"notes": {"command": "notes-server",' + " " * 200 + '"env": {"PIN": "plum-41",}}}}')
    visitor.editor.press("Home")
    expect(visitor.tab.locator("#editor .line.beyond")).to_have_count(1)
    excerpt = visitor.tab.locator("[data-rule=trailing-comma] .excerpt")
    expect(excerpt).to_contain_text('"PIN": "REDACTED",}}}}')
    expect(excerpt.locator("mark")).to_have_text(",")
    visitor.tab.click("[data-rule=trailing-comma]")
    expect(visitor.tab.locator("#editor .line.beyond")).to_have_count(0)


@pytest.mark.parametrize("size", [WIDE, PHONE], ids=["wide", "phone"])
def test_the_list_of_apps_agrees_with_the_verdict_which_comes_into_view(visitor, size):
    visitor.tab.set_viewport_size(size)
    visitor.open(".mcp.json", config("generic", notes=LOCAL).encode())
    visitor.unfold()
    for client, name, outcome in (("gemini-cli", "Gemini CLI", "fails"), ("claude-code", "Claude Code", "ok")):
        row = visitor.tab.locator(f"[data-client={client}]")
        expect(row).to_have_attribute("data-tone", outcome)
        row.get_by_role("button", name=name, exact=True).click()
        assert (visitor.tab.input_value("#client"), visitor.outcome()) == (client, outcome)
        expect(visitor.tab.locator("#verdict h2")).to_be_in_viewport()
        expect(row).to_have_attribute("data-tone", outcome)


def test_the_choice_among_an_app_s_files_is_named_and_stays_with_that_app(visitor):
    visitor.tab.select_option("#client", "vscode")
    assert visitor.paste(config("generic", notes=LOCAL)) == "invalid"
    visitor.unfold()
    others = visitor.tab.locator("#everywhere .client:not([data-client=vscode])")
    before = others.all_text_contents()
    visitor.tab.select_option("#place", label="A project's servers, shared with other apps")
    assert visitor.verdict() == "valid"
    expect(visitor.tab.locator("#verdict h2")).to_be_in_viewport()
    expect(visitor.tab.locator("[data-client=vscode]")).to_have_attribute("data-status", "loads")
    assert others.all_text_contents() == before
    visitor.tab.select_option("#client", "claude-code")
    assert visitor.tab.input_value("#place") == ""


def test_a_project_s_servers_say_whose_they_are(visitor):
    projects = {f"/srv/{name}": {"mcpServers": {"notes": LOCAL}} for name in ("shop", "blog")}
    visitor.open(".claude.json", json.dumps({"projects": projects}).encode())
    assert visitor.tab.locator(".server [data-slot=project]").all_text_contents() == [
        f"Only in the project {path}" for path in projects
    ]


def test_a_command_to_try_is_shown_masked_and_copied_whole(visitor):
    visitor.paste(config("generic", notes={"command": "notes-server", "args": ["--password", "plum-otter-41"]}))
    visitor.unfold()
    assert "plum-otter" not in visitor.tab.inner_html("#results")
    assert "plum-otter-41" in visitor.copy_line(visitor.tab.locator(".server .copyable", has_text="REDACTED"))


@pytest.mark.parametrize("rule", ["wrong-root-key", "unread-file", "path-for-other-system"])
def test_a_rule_s_example_is_for_this_app_and_says_its_setting(visitor, rule):
    visitor.follow(f"#client=vscode&os=windows&rule={rule}")
    bad, good = examples(all_rules()[rule], "vscode", "windows")
    shown = {slot: visitor.dialog().locator(f"[data-slot={slot}]").text_content() for slot in ("bad", "good")}
    settings = [visitor.dialog().locator(f"[data-slot={slot}]").text_content() for slot in ("setting", "good_setting")]
    assert shown == {"bad": bad.text, "good": good.text}
    assert (shown["bad"], settings[0]) != (shown["good"], settings[1])
    assert ('"servers"' in shown["good"]) == ("VS Code" in settings[1])


def test_the_unbuilt_page_says_how_to_build(visit):
    assert "python3 build.py" in visit(url=(ROOT / "index.html").as_uri()).tab.inner_text("body")
