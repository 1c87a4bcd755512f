import json

import pytest

from support.configs import LOCAL, config
from support.tool_lists import NOTES, listed, tool

GEMINI = ".gemini/settings.json"


@pytest.fixture(autouse=True)
def tools(write):
    write("tools.json", listed(*NOTES))


def test_a_review_leads_with_its_sentence_and_marks_what_runs_unasked(run, write):
    write(GEMINI, config(notes={**LOCAL, "trust": True}))
    code, out, _err = run("review", "tools.json", "--config", GEMINI)
    assert code == 0
    assert out.startswith("By the server's own account, 1 tool runs any command")
    assert "delete_note (without asking)" in out
    assert "--keep-reading" in out


def test_a_tool_cannot_act_on_the_terminal(run):
    code, out, _err = run("review", "-", "--verbose", "--strict", stdin=listed(tool("get\x1b[2J", "A\x07\u202e")))
    assert code == 1
    assert "get\\u001b[2J" in out
    assert not {"\x1b", "\x07", "\u202e"} & set(out)


def test_only_strict_fails_on_a_list_that_has_grown(run, write):
    write("old.json", listed(*NOTES[:2]))
    code, out, _err = run("review", "tools.json", "--against", "old.json", "--format", "json")
    assert (code, len(json.loads(out)["changes"])) == (0, 3)
    assert run("review", "tools.json", "--against", "old.json", "--strict")[0] == 1


def test_the_chosen_tools_are_previewed_and_then_written(run, write):
    before = config(notes=LOCAL)
    path = write(GEMINI, before)
    keep = ("review", "tools.json", "--config", GEMINI, "--keep-reading", "--keep", "create_note")
    assert "includeTools" in run(*keep, "--diff")[1]
    assert path.read_text() == before
    assert run(*keep, "--write")[0] == 0
    assert json.loads(path.read_text())["mcpServers"]["notes"]["includeTools"] == [
        "create_note",
        "list_notes",
        "get_note",
    ]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([GEMINI], "no tool list"),
        (["tools.json", "--keep-reading"], "need --config"),
        (["tools.json", "--config", GEMINI, "--keep", "get_notes"], "no tool get_notes"),
    ],
)
def test_wrong_usage(run, write, arguments, reason):
    write(GEMINI, config(notes=LOCAL))
    code, _out, err = run("review", *arguments)
    assert code == 2
    assert reason in err
