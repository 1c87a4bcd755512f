"""tests/cases/outputs.jsonl is what MCP Inspector and four apps printed for mock servers."""

import json
import textwrap
from itertools import permutations
from pathlib import Path

import pytest

import mcpconf
from mcpconf.analysis import Settings
from mcpconf.diagnosis import Diagnosis
from mcpconf.inputs.logs import looks_like_log
from support.configs import config
from support.launching import launched

_LINES = (Path(__file__).parents[1] / "cases/outputs.jsonl").read_text("utf-8").split("\n")
RECORDED = [json.loads(line) for line in _LINES if line]
TOOL = {"name": "get_tide", "description": "Fails with 401 Unauthorized, or ENOENT.", "inputSchema": {"type": "object"}}
LISTED = json.dumps({"tools": [TOOL]}, indent=2)
HELLO = 'Message from server: {"jsonrpc":"2.0","id":0,"result":{"protocolVersion":"2025-06-18"}}'
REFUSED = "Error POSTing to endpoint (HTTP 401): Unauthorized"


def states(text):
    return {state["name"] or "": state["connection"] for state in mcpconf.diagnose(text).servers}


def causes(text):
    return [(cause["cause"], cause["server"]) for cause in mcpconf.diagnose(text).causes]


@pytest.mark.parametrize("case", RECORDED, ids=lambda case: case["id"])
def test_a_recorded_output_gives_each_servers_state(case):
    text = case["text"]
    assert looks_like_log(text)
    assert states(text) == states("\ufeff" + text.replace("\r\n", "\n").replace("\n", "\r\n")) == case["expected"]
    counts = {state["name"] or "": state["tools"] for state in mcpconf.diagnose(text).servers}
    assert {name: count for name, count in counts.items() if count is not None} == case.get("tool_count", {})


@pytest.mark.parametrize(
    "pasted",
    [
        lambda text: textwrap.indent(text, "    "),
        lambda text: text.replace("  ", "\xa0 ").replace("\n", "  \n"),
        lambda text: text.encode().decode("cp437"),
    ],
    ids=["indented", "from-a-web-page", "redirected-in-powershell"],
)
def test_the_way_of_pasting_does_not_change_a_state(pasted):
    assert [case["id"] for case in RECORDED if states(pasted(case["text"])) != case["expected"]] == []


def test_the_most_that_is_said_is_what_was_pasted():
    diagnosis = mcpconf.diagnose(LISTED)
    message = "Connected, according to what you pasted, with 1 tool."
    assert diagnosis.to_dict()["servers"] == [
        {"name": None, "line": 2, "tools": 1, "connection": "connected", "message": message}
    ]
    assert diagnosis.healthy
    assert "connects by hand but not in the app" in diagnosis.causes[0]["steps"][0]["text"]


def test_pages_are_added_up_and_a_list_that_breaks_off_is_not_counted():
    first = json.dumps({"tools": [TOOL], "nextCursor": "2"})
    assert "further page" in mcpconf.diagnose(first).servers[0]["message"]
    texts = (f"{first}\n{LISTED}", f"{LISTED}\n{LISTED}", LISTED[:-5])
    assert [mcpconf.diagnose(text).servers[0]["tools"] for text in texts] == [2, 1, None]


def test_a_test_by_hand_is_about_the_server_that_the_caller_names():
    text = config(moss={"command": "moss"}, tides={"command": "tides"})
    diagnosis = Diagnosis("Error: TIDES_KEY is not set", text, Settings(), "en", server="tides")
    assert (diagnosis.servers[0]["name"], diagnosis.causes[0]["entry"]["server"]) == ("tides", "tides")


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("a: run - ✔ Connected - ✘ Failed to connect", "failed"),
        ("a: run - ✘ Failed to connect - ✔ Connected", "connected"),
        ("a: run --on spawn x ENOENT - ⊘ Disabled for this project", "not-tried"),
        ("🟢 a - Ready (3 tools)", "connected"),
        (
            "Name  Url  Bearer Token Env Var  Status  Auth\na  https://a.example  -  enabled  Not logged in ",
            "needs-auth",
        ),
    ],
)
def test_a_row_is_read_by_its_shape(row, expected):
    assert states(row) == {"a": expected}
    assert causes(row)[0][0] != "program-not-found"


def log(server, second, *messages, summary=False):
    """Claude Desktop's log of one server, or with `summary` its part of mcp.log. `|` marks the server's own output."""
    lines = []
    for step, message in enumerate(("Initializing server...", *messages)):
        stamp = f"2026-01-05T09:30:{second:02}.{step}0{int(summary)}Z"
        if not message.startswith("|"):
            lines.append(f"{stamp} [info] [{server}] {message}" if summary else f"{stamp} [{server}] [info] {message}")
        elif not summary:
            lines.append(message[1:])
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("heading", ["", "==> {}.log <==\n"])
def test_files_pasted_together_say_what_each_says_alone(heading):
    runs = {"tides": (HELLO, f"|{REFUSED}", "Server transport closed"), "moss": (HELLO,)}
    files = [heading.format(f"mcp-server-{name}") + log(name, 1, *run) for name, run in runs.items()]
    summary = sorted("".join(log(name, 1, *run, summary=True) for name, run in runs.items()).splitlines(keepends=True))
    for order in permutations([*files, heading.format("mcp") + "".join(summary)]):
        assert causes("".join(order)) == [("auth-rejected", "tides")]
        assert states("".join(order)) == {"tides": "needs-auth", "moss": "connected"}


def test_the_latest_attempt_is_found_by_its_time():
    old, new = log("tides", 1, "spawn uvx ENOENT"), log("tides", 30, HELLO)
    for text in (old + new, new + old):
        [state] = mcpconf.diagnose(text).servers
        assert state["message"] == "Connected, according to what you pasted. It had failed before."


@pytest.mark.parametrize("summary", [False, True])
def test_an_unmarked_line_is_not_given_to_whoever_spoke_last(summary):
    tides = log("tides", 1, "Server transport closed", summary=summary).splitlines()
    moss = log("moss", 1, HELLO, summary=summary).splitlines()
    text = "\n".join([tides[0], moss[0], "Error: TIDES_KEY is not set", tides[1], moss[1]])
    assert causes(text) == [("variable-missing", None), ("cause-not-shown", "tides")]
    assert states(text) == {"tides": "failed", "moss": "connected"}


def test_a_test_by_hand_does_not_clear_the_apps_failure():
    failed = log("tides", 1, "Server transport closed")
    for text in (failed + LISTED, f"{LISTED}\n{failed}"):
        assert states(text) == {"tides": "failed", "": "connected"}
        assert "connects by hand but not in the app" in str(mcpconf.diagnose(text).causes[0]["steps"])


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("said", [REFUSED, "spawn git ENOENT", "Connection closed"])
def test_an_error_in_a_tools_result_is_no_failure_to_connect(said, indent):
    result = {"content": [{"type": "text", "text": said}], "isError": True}
    reply = json.dumps({"jsonrpc": "2.0", "id": 5, "result": result})
    for text in (json.dumps(result, indent=indent), log("tides", 1, f"Message from server: {reply}")):
        diagnosis = mcpconf.diagnose(text)
        assert (diagnosis.healthy, diagnosis.servers[0]["connection"]) == (True, "connected")
        assert "A tool answered with an error" in diagnosis.causes[0]["steps"][0]["text"]


@pytest.mark.parametrize(
    "text",
    [
        REFUSED,
        "HTTP 403 Forbidden",
        "SSE error: Non-200 status code (404)",
        "Error: unknown option '--tide'\nError: TIDES_KEY is not set\nEACCES: permission denied",
        log("tides", 1, HELLO, "|getaddrinfo ENOTFOUND tides.example"),
        "Tides server running on stdio",
    ],
)
def test_a_status_a_rival_cause_or_a_live_connection_leaves_a_doubt(text):
    assert mcpconf.diagnose(text).causes[0]["certain"] is False


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("zsh: command not found: uvx", "uvx"),
        ("npx not found", "npx"),
        ("/bin/sh: Wintersun2026: command not found", ""),
        ("'marmalade' is not recognized as an internal or external command", ""),
        ("sh: tides-mcp: command not found", "tides-mcp"),
    ],
)
def test_the_missing_program_is_named_unless_it_may_be_part_of_a_password(text, program):
    [cause] = mcpconf.diagnose(text).causes
    assert (cause["cause"], "".join(cause["message"].split('"')[1:2])) == ("program-not-found", program)


def cursor_log(time, command, message):
    stamp = f"2026-03-01 10:00:{time}"
    return f"{stamp}.001 [info] Starting new stdio process with command: {command}\n{stamp}.101 [info] {message}\n"


def test_logs_that_name_no_server_are_told_apart():
    failed, works = cursor_log("00", "uvx moss", "spawn uvx ENOENT"), "Successfully connected to stdio server"
    other, text = cursor_log("00", "npx tides", works), config(moss=launched("uvx moss"), tides=launched("npx tides"))
    diagnosis = mcpconf.diagnose(failed + other, config=text)
    assert [state["connection"] for state in diagnosis.servers] == ["failed", "connected"]
    assert [(cause["cause"], cause["server"]) for cause in diagnosis.causes] == [("program-not-found", "moss")]
    headed = f"==> MCP user-moss.log <==\n{failed}==> MCP user-tides.log <==\n{other}"
    assert states(headed) == {"moss": "failed", "tides": "connected"}
    assert mcpconf.diagnose(failed + cursor_log("30", "/opt/uvx moss", works)).healthy


def test_the_panel_of_claude_code_gives_each_servers_state():
    rows = ["❯ 1. moss  ✔ connected", "  2. fern  ✘ failed", "  3. tides  △ needs authentication"]
    text = "".join(f"{row} · Enter to view details\n" for row in rows)
    assert states(text) == {"moss": "connected", "fern": "failed", "tides": "needs-auth"}


def test_an_exception_that_another_follows_is_not_certain():
    text = "ModuleNotFoundError: No module named 'tidelib'\nTideError: the harbour is closed"
    assert mcpconf.diagnose(text).causes[0]["certain"] is False


def test_a_refused_login_of_npm_is_no_sign_in_to_the_server():
    diagnosis = mcpconf.diagnose("npm error code E401\nnpm error Unable to authenticate, your token is invalid.")
    assert diagnosis.servers[0]["connection"] == "failed"
    assert ".npmrc" in diagnosis.causes[0]["steps"][0]["text"]
    assert "sign out" not in str(diagnosis.causes)
