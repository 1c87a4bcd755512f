"""What an app refuses, what its config allows, and the change that keeps only some tools."""

import json
import tomllib

import pytest

import mcpconf
from mcpconf.clients import client_ids
from mcpconf.tool_review.apps import APPS
from support.configs import LOCAL, config
from support.tool_lists import NOTES, listed, reviewed, rules, tool

OBJECT = {"type": "object"}


def with_schema(schema, **more):
    return {"name": "get_tides", "inputSchema": schema, **more}


def in_app(client, *tools, **fields):
    return reviewed(*(tools or NOTES), config=config(notes={**LOCAL, **fields}), client=client)


def names(review, flag):
    return [one["name"] for one in review.tools if one[flag]]


def test_the_facts_are_about_known_apps():
    assert set(APPS) <= set(client_ids())


@pytest.mark.parametrize(
    ("refuses", "accepts", "listed_tool"),
    [
        ("opencode", "claude-code", with_schema({**OBJECT, "anyOf": [{"required": ["id"]}]})),
        ("vscode", "codex", tool("get_tides", ports={"type": "array"})),
        ("claude-code", "gemini-cli", tool("get_tides", **{"$top": ""})),
        ("claude-code", "copilot-cli", tool("get_tides", days={"type": "integer", "exclusiveMinimum": True})),
        ("gemini-cli", "claude-code", tool("get_tides", value=True)),
        ("gemini-cli", "opencode", with_schema(OBJECT, outputSchema={"type": "array"})),
        ("claude-desktop", "claude-code", tool("tides.get")),
        ("claude-desktop", "claude-code", tool("get_" + "x" * 61)),
    ],
)
def test_a_refusal_is_the_apps_own_and_is_dated(refuses, accepts, listed_tool):
    [finding] = reviewed(listed_tool, client=refuses).findings
    assert (finding["severity"], finding["tools"]) == ("warning", [listed_tool["name"]])
    assert "2026-" in finding["evidence"]
    assert reviewed(listed_tool, client=accepts).findings == []
    assert {one["severity"] for one in reviewed(listed_tool).findings} == {"note"}


def test_parameters_named_like_keywords_and_examples_are_no_fault():
    named = tool("get_tides", type="", required={"type": "boolean"}, shape={**OBJECT, "default": {"type": "array"}})
    assert reviewed(named).findings == []


def test_a_schema_that_is_no_object_is_a_warning_in_any_app():
    assert [one["severity"] for one in reviewed(with_schema({}), client="zed").findings] == ["warning"]


def test_the_servers_name_counts_in_the_length():
    long = tool("get_" + "x" * 110)
    assert reviewed(long, client="claude-code", server="tides").findings == []
    [finding] = reviewed(long, client="claude-code", server="tides-of-the-north").findings
    assert "shorter name" in finding["help"]


def test_only_tools_on_offer_are_counted_and_cost_context():
    many = [tool(f"get_{number}") for number in range(101)]
    every, fewer = in_app("windsurf", *many), in_app("windsurf", *many, disabledTools=["get_1"])
    assert (rules(every), rules(fewer)) == (["too-many-tools"], [])
    assert 0 < fewer.to_dict()["tokens"] < every.to_dict()["tokens"]


def test_tools_that_run_without_asking():
    some = in_app("roo-code", alwaysAllow=["get_note", "delete_note", "run_script"], disabledTools=["run_script"])
    assert names(some, "unasked") == ["delete_note", "get_note"]
    assert [(one["rule"], one["tools"]) for one in some.findings] == [("tool-runs-unasked", ["delete_note"])]
    assert len(names(in_app("gemini-cli", trust=True), "unasked")) == len(NOTES)
    assert in_app("cline", autoApprove=["get_note"]).findings == []


def test_a_limit_that_names_no_tool():
    [finding] = in_app("gemini-cli", excludeTools=["delete_notes"]).findings
    assert (finding["rule"], finding["question"]) == ("limit-names-no-tool", "trust")
    assert finding["help"] == 'Perhaps "delete_note" was meant.'


def test_a_star_is_every_tool():
    review = in_app("copilot-cli", tools=["*"])
    assert (len(names(review, "offered")), review.findings) == (len(NOTES), [])


@pytest.mark.parametrize(
    ("client", "before", "after"),
    [
        ("gemini-cli", {}, {"includeTools": ["list_notes", "get_note"]}),
        ("gemini-cli", {"includeTools": ["get_note", "delete_note"]}, {"includeTools": ["get_note"]}),
        ("gemini-cli", {"excludeTools": ["get_note"]}, {"excludeTools": ["get_note"], "includeTools": ["list_notes"]}),
        ("copilot-cli", {"tools": ["*"]}, {"tools": ["list_notes", "get_note"]}),
        ("kiro", {"disabledTools": ["old"]}, {"disabledTools": ["old", "run_script", "delete_note", "create_note"]}),
    ],
)
def test_keeping_the_reading_tools_turns_on_nothing(client, before, after):
    text = in_app(client, **before).keep().text
    assert json.loads(text)["mcpServers"]["notes"] == {**LOCAL, **after}
    assert reviewed(*NOTES, config=text, client=client).keep().text == text


@pytest.mark.parametrize("table", [{}, {"tools": {"bash": False, "my_notes_delete_*": False}}])
def test_opencode_turns_tools_off_at_the_top_of_its_file(table):
    before = {"mcp": {"my.notes": {"type": "local", "command": ["notes"]}}, **table}
    text = reviewed(*NOTES, config=json.dumps(before), client="opencode").keep().text
    assert json.loads(text)["tools"].items() >= {**table.get("tools", {}), "my_notes_run_script": False}.items()
    after = reviewed(*NOTES, config=text, client="opencode")
    assert (names(after, "offered"), after.keep().text) == (["list_notes", "get_note"], text)


def test_chosen_tools_are_kept_in_toml_with_its_comments():
    before = '# mine\n[mcp_servers.notes]\ncommand = "notes"\n\n[mcp_servers.other]\ncommand = "other"\n'
    text = reviewed(*NOTES, config=before, server="notes").keep([2, 3]).text
    assert text.startswith("# mine\n")
    assert tomllib.loads(text)["mcp_servers"] == {
        "notes": {"command": "notes", "enabled_tools": ["create_note", "list_notes"]},
        "other": {"command": "other"},
    }


@pytest.mark.parametrize(
    ("client", "tools", "reason"),
    [
        ("cursor", NOTES, "no known field"),
        ("claude-code", NOTES, "settings.json"),
        ("gemini-cli", NOTES[2:], "No tool would be left"),
        ("gemini-cli", [tool("*", "List the notes."), NOTES[3]], "could misread"),
        ("gemini-cli", [tool("notes", "List the notes."), tool("notes", "Delete the notes.")], "No tool would be left"),
    ],
)
def test_what_cannot_be_kept_is_refused(client, tools, reason):
    with pytest.raises(mcpconf.RefusedError, match=reason):
        in_app(client, *tools).keep()


def test_with_a_page_missing_no_list_of_tools_to_turn_off_is_written():
    review = mcpconf.review(listed(*NOTES, nextCursor="2"), config=config(notes=LOCAL), client="kiro")
    assert rules(review) == ["tool-list-incomplete"]
    with pytest.raises(mcpconf.RefusedError, match="missing"):
        review.keep()


def test_among_several_servers_none_is_guessed():
    two = config(notes=LOCAL, tides=LOCAL)
    record = reviewed(*NOTES, config=two).to_dict()
    assert (record["server"], record["servers"], record["limit"]) == (None, ["notes", "tides"], None)
    with pytest.raises(mcpconf.RefusedError, match="It has: notes, tides"):
        reviewed(*NOTES, config=two, server="note")


def test_against_an_earlier_list():
    now = [
        tool("list_notes", "List the  notes.", folder=""),
        tool("get_note", "Get one note. This also deletes it."),
        *NOTES[2:4],
        tool("send_note", "Send a note."),
    ]
    changes = reviewed(*now, against=listed(*NOTES)).changes
    assert [(one["tool"], one["kind"], one["widens"]) for one in changes] == [
        ("send_note", "added", True),
        ("get_note", "effect", True),
        ("get_note", "description", True),
        ("list_notes", "parameters", True),
        ("run_script", "removed", False),
    ]
    assert "This also deletes it." in changes[2]["message"]
    assert reviewed(*reversed(NOTES), against=listed(*NOTES)).changes == []
