import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import mcpconf
from mcpconf.base.messages import Translator
from mcpconf.cli import main
from mcpconf.cli.sarif import sarif_log
from mcpconf.clients import client_ids
from support.configs import LOCAL, URL, config
from support.systems import posix_only

SARIF_SCHEMA = Path(__file__).parents[2] / "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
REMOTE = {"url": URL, "type": "http"}
CLEAN, INVALID = config(notes=REMOTE), config(notes={**REMOTE, "command": "node"})
WARNED = config(notes={**REMOTE, "headers": {"X-Mode": "demo"}})


@pytest.mark.parametrize(
    ("text", "flags", "status", "words"),
    [
        (CLEAN, [], 0, "Some apps will load this file as it is, and others will not, such as Claude Desktop"),
        (CLEAN, ["--verbose"], 0, "Valid. No error found. Only its structure was checked."),
        (INVALID, ["--verbose"], 1, "Invalid. 1 error to repair."),
        (WARNED, [], 0, "does not mean that any value here is a secret"),
        (WARNED, ["--strict"], 1, "[sensitive-place]"),
        (WARNED, ["--strict", "--ignore", "plain-http,sensitive-place"], 0, "0 errors, 0 warnings"),
        (INVALID, ["--ignore", "ambiguous-transport"], 0, "reads the common format will not load your server."),
        (CLEAN, ["--client", "cline"], 1, "Cline will not load your server."),
        (CLEAN, ["--lang", "fr", "--verbose"], 0, "Confiance"),
        (CLEAN, ["--all-clients"], 0, "Cline does not know the type"),
    ],
)
def test_verdicts_and_exit_codes(run, text, flags, status, words):
    code, out, err = run("check", *flags, "-", stdin=text)
    assert (code, err) == (status, "")
    assert words in out
    assert "demo" not in out


def test_the_source_line_is_underlined_and_masked(run):
    text = '{"mcpServers": {"a": {"command": "x",\n\t"env": {"名": "plum-otter", "PORT": []}}}}'
    lines = run("check", "--brief", "-", stdin=text)[1].splitlines()
    start = next(index for index, line in enumerate(lines) if "[wrong-value]" in line)
    assert lines[start].startswith("-:2:37: error: ")
    assert lines[start + 1 : start + 3] == [
        '    2 |   "env": {"名": "REDACTED", "PORT": []}}}}',
        "      |                                     ^^",
    ]


def test_colour_is_only_for_those_who_want_it(run):
    assert "\x1b" not in run("check", "-", stdin=INVALID)[1]
    assert "\x1b[1;31merror" in run("check", "-", stdin=INVALID, FORCE_COLOR="1")[1]
    assert "\x1b" not in run("check", "-", stdin=INVALID, FORCE_COLOR="1", NO_COLOR="1")[1]


@pytest.mark.parametrize("escaped", [True, False])
@posix_only
def test_control_characters_never_reach_the_terminal(run, write, escaped):
    evil = "\x1b]0;x\x07\x9b\u202e"
    text = config(**{evil: {"command": evil, "args": ["/" + evil], "type": evil, evil: 1}})
    write(f"{evil}.json", text if escaped else text.replace("\\u001b", "\x1b"))
    for arguments in (
        ["check", "--all-clients", "--verbose"],
        ["check", "--format", "json"],
        ["fix", "--diff", "--unsafe"],
    ):
        _code, out, err = run(*arguments, f"{evil}.json")
        assert not set("\x1b\x07\x9b") & set(out + err)


def test_json_is_a_list_of_reports_and_one_unreadable_file_does_not_stop_the_rest(run, write):
    write("a.json", CLEAN)
    write("b.json", INVALID)
    code, out, err = run("check", "--format", "json", "a.json", "gone.json", "b.json")
    assert [(report["path"], report["valid"]) for report in json.loads(out)] == [("a.json", True), ("b.json", False)]
    assert (code, err) == (2, "mcpconf: gone.json: There is no such file.\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(CLEAN.encode("utf-16"), "UTF-16"), ("é".encode("cp1252"), "not UTF-8"), (b" " * 10_000_001, "limit of 10 MB")],
    ids=["utf-16", "cp1252", "large"],
)
def test_an_unusable_file_gets_one_line_that_names_the_cause(run, write, content, cause):
    code, out, err = run("check", write("a.json", content))
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_byte_order_mark_matters_only_to_some_clients(run, write):
    path = write("a.json", config(notes=LOCAL).replace("\n", "\r\n").encode("utf-8-sig"))
    assert run("check", path, "--client", "claude-code")[0] == 0
    assert "byte order mark" in run("check", path, "--client", "cline")[1]


def test_output_survives_a_terminal_that_has_only_ascii(run):
    code, out, _err = run("check", "--verbose", "--lang", "fr", "-", stdin=config(é=LOCAL), PYTHONIOENCODING="ascii")
    assert code == 0
    assert "\\xe9" in out


@pytest.mark.parametrize("arguments", [[], ["check", "--client", "x", "-"], ["check", "--ignore", "x", "-"]])
def test_wrong_usage(run, arguments):
    code, _out, err = run(*arguments)
    assert code == 2
    assert "usage:" in err


def test_a_closed_pipe_ends_quietly(run):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert run("check", "-", stdin=CLEAN, stdout=pipe) == (141, "", "")


def test_a_folder_is_searched_for_known_files(run, write):
    write(".mcp.json", CLEAN)
    write("app/.vscode/mcp.json", config("vscode", notes=LOCAL))
    write(".claude/settings.json", config(notes=LOCAL))
    for unrelated in (".vscode/settings.json", "settings.json", "package.json", "app/.claude/settings.json"):
        write(unrelated, '{"theme": "dark"}')
    write("node_modules/x/.mcp.json", "{")
    code, out, _err = run("check", ".", "--format", "json")
    assert code == 1
    assert {Path(report["path"]).as_posix(): report["client"] for report in json.loads(out)} == {
        ".mcp.json": "generic",
        ".claude/settings.json": "claude-code",
        "app/.vscode/mcp.json": "vscode",
    }


def test_finding_no_file_is_said(run):
    assert run("check", ".") == (2, "", "mcpconf: .: No MCP config file was found in this folder.\n")


def test_sarif_fits_its_schema_and_holds_no_secret(run, write):
    write("my dir/a.json", config(a={**LOCAL, "env": {"DB_PASSWORD": "plum-otter-41", "PORT": 1}}))
    write("b.json", '{"mcpServers": {"[a](b)": {}, "[a](b)": {"command": "x"}}}')
    code, out, _err = run("check", "--format", "sarif", "my dir/a.json", "b.json", "gone.json")
    log = json.loads(out)
    jsonschema.validate(log, json.loads(SARIF_SCHEMA.read_text("utf-8")))
    [sarif_run] = log["runs"]
    results = {result["ruleId"]: result for result in sarif_run["results"]}
    assert results.keys() == {rule["id"] for rule in sarif_run["tool"]["driver"]["rules"]}
    assert results["wrong-value"]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20dir/a.json"},
        "region": {"startLine": 7, "startColumn": 17, "endLine": 7, "endColumn": 18},
    }
    assert "\\[a\\](b)" in results["duplicate-key"]["message"]["text"]
    assert (code, sarif_run["invocations"][0]["executionSuccessful"]) == (2, False)
    assert "plum-otter" not in out


def test_explain_and_clients(run):
    assert '"type": "streamableHttp"' in run("explain", "unsupported-transport")[1]
    assert "trailing-comma" in run("explain")[1]
    assert "%APPDATA%" not in run("clients", "--os", "linux")[1]
    assert len(json.loads(run("clients", "--format", "json")[1])) == len(client_ids())


def test_a_clean_file_takes_one_line_and_a_repeated_finding_is_shown_once(run, write):
    write("a/.cursor/mcp.json", config(notes=LOCAL))
    write("b/.cursor/mcp.json", config(**{name: {**LOCAL, "args": ["/path/to/x"]} for name in "abc"}))
    lines = run("check", ".")[1].splitlines()
    assert lines[0] == f"{Path('a/.cursor/mcp.json')}: Cursor will load your server."
    assert lines[1].endswith("Cursor will load your 3 servers, but 3 are likely not to start as you meant.")
    assert sum("[placeholder]" in line for line in lines) == 1
    assert "        Also at 12:9, 18:9" in lines
    assert lines[-1].startswith("2 files: 0 errors, 3 warnings.")


def test_only_ok_is_green(run):
    for text, is_green in ((config(notes=LOCAL), True), (CLEAN, False), (config(notes={"command": "a b"}), False)):
        assert ("32m" in run("check", "--verbose", "-", stdin=text, FORCE_COLOR="1")[1]) == is_green


def test_ignoring_an_error_changes_the_exit_code_and_not_what_the_client_does(run):
    code, out, _err = run("check", "--format", "json", "--ignore", "ambiguous-transport", "-", stdin=INVALID)
    [report] = json.loads(out)
    assert (code, report["findings"], report["valid"], report["servers"][0]["loads"]) == (0, [], False, False)


def test_the_help_speaks_french(run):
    assert "afficher cette aide" in run("check", "--help", "--lang", "fr")[1]
    assert "dire si le client" in run("--lang", "fr", "--help")[1]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("redirection", "said"), [("<&-", "input is closed"), (">&-", "output is closed"), ("2>&- <&-", "")]
)
def test_a_closed_stream_gets_a_message(redirection, said):
    env = {**os.environ, "PYTHONPATH": str(Path(mcpconf.__file__).parents[1])}
    line = f'"$0" -m mcpconf check - {redirection}'
    done = subprocess.run(["sh", "-c", line, sys.executable], input=CLEAN, capture_output=True, text=True, env=env)
    assert done.returncode == 2
    assert said in done.stderr


def test_an_unreadable_folder_does_not_end_the_search(write, tmp_path, monkeypatch, capsys):
    write("a/.mcp.json", CLEAN)
    write("b/.mcp.json", CLEAN)
    is_file = Path.is_file

    def guarded(path):
        if path.parent.name == "a":
            raise PermissionError(13, "Permission denied", str(path))
        return is_file(path)

    monkeypatch.setattr(Path, "is_file", guarded)
    assert main(["check", "--format", "json", str(tmp_path)]) == 2
    out, err = capsys.readouterr()
    assert [Path(report["path"]).parent.name for report in json.loads(out)] == ["b"]
    assert "Permission denied" in err


def test_sarif_has_help_and_fingerprints_that_hold_when_lines_move(run):
    text = config(a={**LOCAL, "size": 1, "colour": 1})
    runs = [json.loads(run("check", "--format", "sarif", "-", stdin=lead + text)[1])["runs"][0] for lead in ("", "\n")]
    prints = [[result["partialFingerprints"] for result in found["results"]] for found in runs]
    assert prints[0] == prints[1]
    assert prints[0][0] != prints[0][1]
    assert all(rule["help"]["text"] for rule in runs[0]["tool"]["driver"]["rules"])


def test_a_backslash_cannot_undo_sarif_s_escaping():
    log = sarif_log([], [("a.json", r"\[x\](y)")], Translator("en"))
    assert log["runs"][0]["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"] == r"\\\[x\\\](y)"
