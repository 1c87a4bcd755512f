"""tests/cases/logs.jsonl is errors from public reports and real runs, with names replaced, and is model-labelled."""

import json
import re
import textwrap
from pathlib import Path

import pytest

import mcpconf
from mcpconf.clients import client_ids
from mcpconf.clients.model import SYSTEMS
from mcpconf.diagnosis.cause import Strength, sign
from mcpconf.diagnosis.causes import CAUSES
from mcpconf.diagnosis.names import SLOTS
from mcpconf.inputs.logs import looks_like_log
from mcpconf.rules import all_rules

HERE = Path(__file__).parent
RECORDED = [json.loads(line) for line in (HERE.parent / "cases/logs.jsonl").read_text("utf-8").split("\n") if line]
_PARTS = re.split(r"^== (.*)\n", (HERE / "wordings.txt").read_text("utf-8"), flags=re.MULTILINE)
WORDINGS = list(zip(_PARTS[1::2], _PARTS[2::2], strict=True))


def found(log, **settings):
    return [(cause["cause"], cause["server"], cause["line"]) for cause in mcpconf.diagnose(log, **settings).causes]


@pytest.mark.parametrize("case", RECORDED, ids=lambda case: case["id"])
def test_a_recorded_log_gets_its_cause(case):
    assert looks_like_log(case["log"])
    for client in (None, case["client"]):
        cause, server, _line = found(case["log"], os=case["os"], client=client)[0]
        assert cause in case["causes"]
        assert server in (None, case["server"]) or case["server"] is None


@pytest.mark.parametrize(
    "pasted",
    [
        lambda log: "\r\n".join(f"\x1b[31m{line}\x1b[0m" for line in log.split("\n")),
        lambda log: textwrap.indent(log, "> "),
        lambda log: "\n".join(textwrap.fill(line, 70, subsequent_indent="  ") for line in log.split("\n")),
    ],
    ids=["coloured", "quoted", "wrapped"],
)
def test_the_way_of_pasting_does_not_change_the_cause(pasted):
    missed = [case["id"] for case in RECORDED if found(pasted(case["log"]), os=case["os"])[0][0] not in case["causes"]]
    assert missed == []


@pytest.mark.parametrize(("heading", "log"), WORDINGS, ids=[heading.split()[0] for heading, _log in WORDINGS])
def test_a_wording_gets_its_cause(heading, log):
    expected, *facts = heading.split()
    known = dict(fact.split("=") for fact in facts)
    cause, server, _line = found(log, os=known.get("os"))[0]
    assert (cause, server) == (expected, known.get("server", server))


@pytest.mark.parametrize("cause", CAUSES, ids=lambda cause: cause.id)
def test_each_example_shows_its_cause(cause):
    for wording in cause.wordings:
        named = [name for name, _server, _line in found(wording.example)]
        comes_second = wording.strength is Strength.GUESS or "!finds-cmd" in wording.when
        assert named.index(cause.id) == comes_second


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("os", [None, *SYSTEMS])
def test_every_example_gets_whole_sentences_and_steps(os, lang):
    for wording in (wording for cause in CAUSES for wording in cause.wordings):
        for cause in mcpconf.diagnose(wording.example, os=os, lang=lang).causes:
            texts = [cause["message"], *(step["text"] for step in cause["steps"])]
            assert len(texts) > 2
            assert len(set(texts)) == len(texts)
            assert not re.search("[{}]", "".join(texts))


@pytest.mark.parametrize("cause", CAUSES, ids=lambda cause: cause.id)
def test_a_declaration_names_only_what_exists(cause):
    topics = {wording.topic for other in CAUSES for wording in other.wordings}
    facts = {*SYSTEMS, *client_ids(), *SLOTS, *topics, "finds-cmd", "server"}
    facts |= {"by-hand", "untried", "tool-error", "without-node"}
    conditions = [part.when for part in (*cause.wordings, *cause.steps, *cause.cures)]
    conditions += [link.when for link in cause.rules]
    assert {fact.partition("=")[0] for when in conditions for fact in re.findall(r"[\w=-]+", when)} <= facts
    assert {link.id for link in cause.rules} <= all_rules().keys()
    assert set(cause.explains) <= {other.id for other in CAUSES}
    assert "{" not in cause.messages[-1].template


def attempt(server, *lines):
    framed = (line.replace(">", f"2026-01-05T09:30:00.120Z [{server}] [info]", 1) for line in lines)
    return "\n".join([f"2026-01-05T09:30:00.120Z [{server}] [info] Initializing server...", *framed]) + "\n"


CONNECTS = '> Message from server: {"jsonrpc":"2.0","id":0,"result":{"protocolVersion":"2025-06-18"}}'
CLOSES = "> Server transport closed"
NO_UVX, NO_MODULE = "> spawn uvx ENOENT", "ModuleNotFoundError: No module named 'tidelib'"


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (attempt("a", NO_UVX) + attempt("a", NO_MODULE, CLOSES), [("dependency-missing", "a", 4)]),
        (attempt("a", NO_UVX) + attempt("a", CLOSES), [("cause-not-shown", "a", 4)]),
        (attempt("a", NO_UVX) + attempt("a", CONNECTS), [("no-failure", "a", 4)]),
        (attempt("a", CONNECTS) + attempt("a", NO_UVX), [("program-not-found", "a", 4)]),
        (attempt("a", NO_UVX) + attempt("a"), [("program-not-found", "a", 2)]),
        (attempt("a", CLOSES, NO_MODULE), [("dependency-missing", "a", 3)]),
        (attempt("a", NO_UVX) + attempt("b", CONNECTS), [("program-not-found", "a", 2)]),
        (attempt("a", CONNECTS) + attempt("b", CONNECTS), [("no-failure", None, 2)]),
        (attempt("a", CONNECTS, CLOSES), [("cause-not-shown", "a", 3)]),
        (attempt("a", CONNECTS, "> Client transport closed", CLOSES), [("no-failure", "a", 2)]),
        (
            attempt("a", CLOSES) + attempt("b", NO_UVX),
            [("program-not-found", "b", 4), ("cause-not-shown", "a", 2)],
        ),
        (
            attempt("a", "> Unexpected token 'H', \"Hello\" is not valid JSON", CONNECTS),
            [("server-prints-to-stdout", "a", 2)],
        ),
        ("MCP error -32001: Request timed out", [("cause-not-shown", None, 1), ("startup-too-slow", None, 1)]),
        ("", [("cause-not-shown", None, 1)]),
    ],
)
def test_the_latest_attempt_of_each_server_counts_and_a_cause_beats_a_symptom(log, expected):
    assert found(log) == expected


def steps(log, **settings):
    return [(step["text"], step["command"]) for step in mcpconf.diagnose(log, **settings).causes[0]["steps"]]


@pytest.mark.parametrize(
    ("log", "os", "opened", "commands"),
    [
        ("spawn uvx ENOENT", "macos", "Open Terminal", ["which uvx"]),
        ("spawn uvx ENOENT", "windows", "Open PowerShell", ["where.exe uvx"]),
        ("spawn C:\\Tools\\uvx.exe ENOENT", None, "Open PowerShell", ["where.exe uvx.exe"]),
        ("spawn uvx ENOENT", None, "Open the program", ["which uvx", "where.exe uvx"]),
        ("spawn a;reboot ENOENT", "linux", "Open a terminal", ["which NAME"]),
    ],
)
def test_the_steps_say_what_to_open_and_what_to_type(log, os, opened, commands):
    given = steps(log, os=os)
    assert given[0][0].startswith(opened)
    assert [command for _text, command in given if command] == commands


def test_a_symptom_leads_to_the_log_of_the_chosen_app_or_else_of_the_framing():
    log = attempt("a", CLOSES)
    assert "~/Library/Logs/Claude" in str(steps(log, os="macos"))
    assert "Show Output" in str(steps(log, client="vscode"))


def test_a_suggestion_is_not_stated_as_a_fact():
    [sure], [unsure] = (mcpconf.diagnose(log).causes for log in ("unknown option '-x'", "Usage: tides HARBOUR"))
    assert (sure["cause"], sure["certain"]) == (unsure["cause"], not unsure["certain"]) == ("wrong-arguments", True)
    assert "does not prove" in unsure["message"]


@pytest.mark.parametrize("pattern", ["ENOENT", 'say "no"', "`npx`", r"c:\\tools", "<programme>"])
def test_a_pattern_that_can_never_match_is_refused_where_it_is_declared(pattern):
    with pytest.raises(ValueError, match=re.escape(pattern)):
        sign(pattern, "")
