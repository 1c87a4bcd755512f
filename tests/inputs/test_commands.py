import json
from pathlib import Path

import pytest

import mcpconf
from mcpconf.inputs import read_input
from mcpconf.inputs.commands.writer import write_command
from support.forms import fixed, flaws, meant, servers

FOLDER = Path(__file__).parents[1] / "cases"
CASES = [json.loads(line) for line in (FOLDER / "commands.jsonl").open()]
URL = "https://example.com/mcp"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_line_is_judged_as_the_real_client_took_it(case):
    text, report = case["text"], mcpconf.check(case["text"])
    assert report.client == case["client"]
    assert report.valid == (case["outcome"] != "refused")
    if case["servers"]:
        assert servers(text) == case["servers"]
        assert bool(flaws(text)) == (case["outcome"] == "added-wrongly")
    if case["outcome"] == "added":
        assert servers(text, as_meant=True) == case["servers"]
    if any(flaw.repair for flaw in read_input(text).flaws):
        assert servers(fixed(text)) == servers(text, as_meant=True)
        assert not flaws(fixed(text))


def test_further_lines_are_judged_as_the_real_clients_took_them():
    cases = [json.loads(line) for line in (FOLDER / "commands-more.jsonl").open()]
    refusals = [
        (case, any(flaw.rule == "refused-command" for flaw in read_input(case["text"]).flaws)) for case in cases
    ]
    assert [case["text"] for case, is_refused in refusals if is_refused and case["servers"]] == []
    missed = [case for case, is_refused in refusals if not case["servers"] and not is_refused]
    assert len([case for case in missed if mcpconf.check(case["text"]).valid]) <= 0.01 * len(cases)
    silent = [case for case in cases if case["servers"] and not flaws(case["text"])]
    assert len([case for case in silent if servers(case["text"]) == case["servers"]]) >= 0.95 * len(silent)


@pytest.mark.parametrize(
    ("line", "marked", "corrected"),
    [
        ("claude mcp add n npx -y p", "-y", "claude mcp add n -- npx -y p"),
        ("claude mcp add -s user -e A=1 n -- npx p", "n", "claude mcp add -s user n -e A=1 -- npx p"),
        ("claude mcp add 'my notes' -- npx p", "'my notes'", "claude mcp add my-notes -- npx p"),
        (f"claude mcp add n --url {URL}", "--url", f"claude mcp add --transport http n {URL}"),
        (f"codex mcp add -t http n {URL}", "-t", f"codex mcp add n --url {URL}"),
        ("codex mcp add n --scope user -- npx p", "--scope", "codex mcp add n -- npx p"),
        ("gemini mcp add n -e A=1 -- npx -y p", "npx", "gemini mcp add -e A=1 n npx -y p"),
        ("gemini mcp add n x -v", "-v", "gemini mcp add n x -- -v"),
        (
            f'opencode mcp add n --url {URL} --header "X-Key: $KEY"',
            '"X-Key: $KEY"',
            f'opencode mcp add n --url {URL} --header "X-Key=$KEY"',
        ),
        (
            f"claude mcp add -t http n {URL} -H X-Team: blue",
            "blue",
            f"claude mcp add -t http n {URL} -H 'X-Team: blue'",
        ),
        (
            "$ claude mcp add n \\\r\n    -e A=$B \\\r\n    npx -y p # mine",
            "-y",
            "$ claude mcp add n \\\r\n    -e A=$B \\\r\n    -- npx -y p # mine",
        ),
        (
            """claude mcp add-json n '{"mcpServers": {"n": {"command": "x",}}}'""",
            """'{"mcpServers": {"n": {"command": "x",}}}'""",
            """claude mcp add-json n '{"command":"x"}'""",
        ),
    ],
)
def test_a_refused_line_is_corrected(line, marked, corrected):
    assert flaws(line) == [("refused-command", True, marked)]
    assert mcpconf.fix(line).text == line
    assert fixed(line) == corrected


@pytest.mark.parametrize(
    ("line", "marked", "corrected"),
    [
        ("codex mcp add n --env A=1 B=2 -- npx p", "B=2", "codex mcp add n --env A=1 --env B=2 -- npx p"),
        ("claude mcp add n – npx p", "–", "claude mcp add n -- npx p"),
        ("claude mcp add n npx p -t sse", "npx", "claude mcp add n -- npx p -t stdio"),
        (f"claude mcp add -t http n {URL} -e A=1", "A=1", f"claude mcp add -t http n {URL}"),
        ("gemini mcp add n x --name y", "--name", "gemini mcp add n x -- --name y"),
        ("gemini mcp add -e A=b== n x", "A", None),
        ("gemini mcp add n uvx --python 3.10 p", "3.10", None),
        ("claude mcp add my notes -- npx p", "notes", None),
    ],
)
def test_a_line_that_adds_something_else_is_flagged(line, marked, corrected):
    assert flaws(line) == [("misread-command", False, marked)]
    assert fixed(line) == (corrected or line)


def test_a_number_that_breaks_the_file_is_an_error():
    line = "opencode mcp add n -- uvx p --port 8080"
    assert flaws(line) == [("misread-command", True, "8080")]
    assert meant(line)["command"] == ["uvx", "p", "--port", "8080"]


def test_what_no_line_can_say_is_still_meant():
    line = f"codex mcp add n --url {URL} --header 'X-Team: blue' --timeout 5"
    reading = read_input(line, as_meant=True)
    assert fixed(line) == line
    assert meant(line) == {"url": URL, "http_headers": {"X-Team": "blue"}}
    assert [line[slice(*span)] for span in reading.left_out] == ["--timeout 5"]
    assert not reading.flaws


def test_a_line_whose_server_is_unknown_keeps_its_flaw_when_read_as_meant():
    reading = read_input("claude mcp add n --env TOKEN value -- npx p", as_meant=True)
    assert (reading.document.root.kind, [flaw.rule for flaw in reading.flaws]) == ("unknown", ["refused-command"])


def test_a_nameless_server_is_marked():
    reading = read_input("claude mcp add npx -y p")
    assert reading.nameless == {reading.document.root.at(("mcpServers", "server"))}
    assert not read_input("claude mcp add npx -- npx -y p").nameless


def test_an_unknown_apps_line_is_never_an_error():
    line = "other mcp add --scope user n -e A=1 npx -y p"
    assert meant(line) == {"command": "npx", "args": ["-y", "p"], "env": {"A": "1"}}
    assert flaws(line) == [("partly-checked", False, "other mcp add")]


def test_several_lines():
    text = "claude mcp add a -- a1 && claude mcp add b -- b\n# Or:\nclaude mcp add a -- a2\ncodex mcp add c -e A=1 -- c"
    assert list(servers(text)) == ["a", "b", "a-2"]
    assert list(servers(text, as_meant=True)) == ["a", "b"]
    assert [choice.client for choice in read_input(text).choices] == ["claude-code"] * 3 + ["codex"]
    assert meant(text, choice=3) == {"command": "c", "env": {"A": "1"}}
    assert [kind for kind, _fatal, _text in flaws(text)] == ["refused-command", "partly-checked"]
    with pytest.raises(ValueError, match="from 0 to 3"):
        read_input(text, choice=4)


@pytest.mark.parametrize(
    "word",
    [
        """'{"name":"n","command":"x"}'""",
        r'''"{\"name\":\"n\",\"command\":\"x\"}"''',
        r"""'{\"name\":\"n\",\"command\":\"x\"}'""",
        '''\'{"""name""":"""n""","""command""":"""x"""}\'''',
    ],
)
def test_an_editors_json_in_every_quoting(word):
    line = f"code-insiders --add-mcp {word} --new-window"
    assert (servers(line), flaws(line)) == ({"n": {"command": "x"}}, [])


def test_json_from_elsewhere_is_no_error():
    assert flaws('claude mcp add-json n "$(cat entry.json)"') == [("misread-command", False, '"$(cat entry.json)"')]


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("claude mcp add n \\\n -e 'A=${env:A}' -- x", "claude mcp add n \\\n -e 'A=${A}' -- x"),
        ('claude mcp add -s user n -- npx npx p "$HOME"', 'claude mcp add -s user n -- npx p "$HOME"'),
        (
            f"""claude mcp add-json n '{{"url":"{URL}"}}'""",
            f"""claude mcp add-json n '{{"url":"{URL}","type":"http"}}'""",
        ),
    ],
)
def test_the_rules_on_entries_repair_a_line(line, after):
    assert fixed(line) == after


@pytest.mark.parametrize(
    ("client", "entry", "os", "line"),
    [
        ("claude-code", {"command": "npx", "args": ["-y", "a b"]}, None, "claude mcp add n -- npx -y 'a b'"),
        ("codex", {"command": "x", "env": {"A": "$B"}}, "windows", "codex mcp add n --env 'A=$B' '--' x"),
        ("gemini-cli", {"httpUrl": URL, "trust": True}, None, f"gemini mcp add --transport http n {URL} --trust"),
        (
            "claude-code",
            {"command": "x", "timeout": 5},
            None,
            """claude mcp add-json n '{"command":"x","timeout":5}'""",
        ),
        ("vscode", {"command": "x"}, None, """code --add-mcp '{"name":"n","command":"x"}'"""),
        ("codex", {"url": URL, "http_headers": {"A": "b"}}, None, None),
        ("codex", {"command": "x", "cwd": "/srv"}, None, None),
        ("opencode", {"type": "local", "command": ["x", "8080"]}, None, None),
        ("gemini-cli", {"command": "x", "env": {"A": ""}}, None, None),
        ("claude-code", {"command": "x", "disabled": True}, None, None),
        ("vscode", {"command": "x"}, "windows", None),
        ("cursor", {"command": "x"}, None, None),
    ],
)
def test_writing(client, entry, os, line):
    assert write_command(client, "n", entry, os) == line


def test_no_line_is_written_that_the_client_would_take_another_way():
    assert write_command("mistral-vibe", "n", {"transport": "stdio", "command": ["/opt/tides/server"]})
    assert write_command("mistral-vibe", "n", {"transport": "stdio", "command": ["/opt/my tides/server"]}) is None
    assert write_command("augment", "n", {"command": "tides", "args": ["--version"]})
    assert write_command("augment", "n", {"command": "tides", "args": ["--help"]}) is None
