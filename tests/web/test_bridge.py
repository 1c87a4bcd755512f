"""The page's requests, answered without a browser."""

import json
import re
import subprocess
import sys

import pytest

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.clients import client_ids
from mcpconf.install_docs.add_links import link_to_add
from mcpconf.report import redaction
from mcpconf.rules import all_rules
from mcpconf.web import handle
from mcpconf_build import ROOT
from support.configs import LOCAL, config

SNIPPET = '{"mcpServers": {"maps": {"command": "uvx", "args": ["maps-server"]}}}\n'
VS_CODE = '{\n  // Mine\n  "servers": {"notes": {"command": "notes-server"}}\n}\n'
GOOSE = mcpconf.add("uvx notes-server", client="goose").text


def answer_to(op, text="", **more):
    return json.loads(handle(json.dumps({"op": op, "lang": "en", "text": text, **more})))


def ask(op, text="", **more):
    answer = answer_to(op, text, **more)
    assert "error" not in answer
    return answer


def test_a_first_verdict_loads_no_other_task():
    request = json.dumps({"op": "check", "lang": "en", "text": SNIPPET})
    script = f"import sys; from mcpconf.web import handle; assert 'summary' in handle({request!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "py", text=True)
    unwanted = ("mcpconf.edits", "diagnosis", "tool_review", "mcpconf.install_docs", "markdown_it", "ruamel")
    assert [module for module in loaded.split() if any(word in module for word in unwanted)] == []


def test_a_repair_is_found_by_its_name_and_a_stale_one_changes_nothing():
    text = '{"mcpServers": {"a": {"command": "a",}, "b": {"command": "b",}}}'
    [_first], [second] = (placing["repairs"] for placing in ask("check", text)["placings"])
    assert ask("fix", text, repair=second)["text"] == text.replace('"b",', '"b"')
    for stale_text, repair in ((f" {text}", second), (text, {**second, "choice": 1}), (SNIPPET, second)):
        assert answer_to("fix", stale_text, repair=repair) == {"error": "Nothing was changed"}


@pytest.mark.parametrize(
    ("before", "snippet", "after"),
    [
        (VS_CODE, SNIPPET, ""),
        (VS_CODE, '{"command": "uvx", "args": ["maps-server"]}', ""),
        (VS_CODE, "claude mcp add maps -- uvx maps-server", ""),
        (VS_CODE, "uvx maps-server", ""),
        ("", SNIPPET, VS_CODE),
        ("", SNIPPET, config("codex", notes=LOCAL)),
        (config("codex", notes=LOCAL), SNIPPET, ""),
        (GOOSE, GOOSE.replace("notes", "maps"), "GOOSE_MODE: auto\n"),
    ],
)
def test_a_snippet_is_parted_from_the_config_beside_it(before, snippet, after):
    assert ask("check", before + snippet + after)["lead"] == "beside"
    parts = ask("separate", before + snippet + after)
    assert (parts["config"].strip(), parts["snippet"].strip()) == ((before + after).strip(), snippet.strip())


@pytest.mark.parametrize("second", ["Thanks for any help!", SNIPPET.replace("{", '{"theme": "dark", ', 1)])
def test_what_is_no_snippet_is_not_parted(second):
    assert ask("check", '{"theme": "light", "servers": {"a": {"command": "a"}}}\n' + second)["lead"] is None


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("client", client_ids())
def test_adding_shows_the_whole_file_and_marks_what_is_new(client, line_end):
    own = mcpconf.add("uvx notes-server", client=client).text.replace("\n", line_end)
    change = ask("add", own, snippet=SNIPPET, client=client)
    assert [(row["line"], row["text"]) for row in change["diff"]] == list(enumerate(change["text"].splitlines(), 1))
    kept = [row["text"].rstrip(",") for row in change["diff"] if row["kind"] == "same"]
    assert kept == [line.rstrip(",") for line in own.splitlines()]


def test_a_long_file_is_shown_around_what_is_new():
    own = json.dumps({"mcpServers": {f"notes-{number}": LOCAL for number in range(200)}}, indent=2)
    change = ask("add", own, snippet=SNIPPET)
    lines = change["text"].splitlines()
    assert [row["text"] for row in change["diff"]] == [lines[row["line"] - 1] for row in change["diff"]]
    assert 6 < len(change["diff"]) < 20


def test_a_choice_that_cannot_be_used_leaves_the_others_on_offer():
    packages = [{"registryType": kind, "identifier": "maps", "version": "1.0.0"} for kind in ("npm", "unheard-of")]
    snippet = json.dumps({"name": "com.example/maps", "packages": packages})
    preview = ask("preview", snippet=snippet, answers={"choice": 1})
    assert (preview["obstacle"]["about"], len(preview["choices"])) == ("snippet", 2)


def test_an_answer_to_a_field_that_is_gone_is_passed_over():
    answers = {"values": {"GONE": "plum-otter-41"}, "outside": ["ALSO_GONE"]}
    assert ask("add", snippet=SNIPPET, answers=answers)["text"] == mcpconf.add(SNIPPET).text


@pytest.mark.parametrize(
    "text",
    [
        '{"mcpServers": {"a": {"command": "a", "args": ["plum"], "env": {"PIN": 4141,}}} // plum',
        "claude mcp add a -e PIN=plum -- npx -y a plum",
        '# Plum\n\nSome words.\n\n```json\n{"mcpServers": {"a": {"command": "a", "args": ["plum"]}}}\n```\n',
    ],
)
def test_the_preview_is_the_redacted_copy_until_every_mask_is_lifted(text):
    copy = ask("redact", text)
    assert copy["text"] == mcpconf.redact(text).text
    assert "plum" not in json.dumps(copy)
    assert ask("redact", text, flipped=[piece["id"] for piece in copy["pieces"] if piece["masked"]])["text"] == text


@pytest.mark.parametrize("text", ["", "\n", '{"mcpServers": {"a": {"command": "a", "args": ["plum"],}}}\r\n\r\n'])
def test_the_bug_report_is_the_command_s_until_a_mask_is_lifted(text):
    report = ask("bug_report", text)
    assert report["text"] == redaction.bug_report(analyse(text, Settings()), "en")
    flipped = [piece["id"] for piece in report["pieces"] if piece["masked"] and piece["id"]]
    assert ("plum" in ask("bug_report", text, flipped=flipped)["text"]) == ("plum" in text)


def test_what_the_user_masks_in_the_copy_is_masked_in_the_findings_too():
    text = '{"mcpServers": {"a": {"command": "a", "args": "x", "type": "websocket"}}}'
    report = ask("bug_report", text, client="claude-desktop")
    assert report["text"].count("websocket") > 1
    flipped = [piece["id"] for piece in report["pieces"] if piece["text"] == "websocket"]
    assert "websocket" not in ask("bug_report", text, client="claude-desktop", flipped=flipped)["text"]


def test_no_rule_is_named_in_the_page_s_code():
    sources = [*(ROOT / "js").glob("*.js"), *(ROOT / "py/mcpconf/web").glob("*.py")]
    quoted = {word for path in sources for word in re.findall(r'"([a-z]+(?:-[a-z]+)+)"', path.read_text("utf-8"))}
    assert quoted & all_rules().keys() == set()


@pytest.mark.parametrize(
    "path",
    [
        "~/Library/Application Support/Claude/claude_desktop_config.json\n",
        r"/Users/ada/Library/Application\ Support/Claude/claude_desktop_config.json ",
        r"%APPDATA%\Claude\claude_desktop_config.json",
        r'"C:\Users\Ada L\.cursor\mcp.json"',
        r"$env:USERPROFILE\.codex\config.toml",
        "file:///home/ada/.config/goose/config.yaml",
        ".mcp.json",
        ".vscode/mcp.json",
        "claude_desktop_config.json",
    ],
)
def test_a_config_s_path_is_known_for_one(path):
    assert (ask("check", path)["lead"], ask("preview", snippet=path)["is_path"]) == ("path", True)


@pytest.mark.parametrize(
    "line",
    ["npx maps config.json", "/opt/maps --config /etc/maps.json", "./maps ./maps.toml", "https://example.com/a.json"],
)
def test_a_command_or_an_address_that_ends_in_a_file_is_no_path(line):
    assert not ask("preview", snippet=line)["is_path"]


def test_a_link_that_was_cut_off_anywhere_is_called_that():
    payload = link_to_add("https://example.org/", SNIPPET.strip()).partition("add=")[2]
    assert ask("linked", payload=payload)["snippet"] == SNIPPET.strip()
    for length in range(4, len(payload)):
        assert "cut short" in answer_to("linked", payload=payload[:length])["error"]


def test_a_pasted_claude_json_goes_back_where_it_came_from():
    text = json.dumps({"numStartups": 3, "projects": {"/srv/shop": {}}, "mcpServers": {"notes": LOCAL}})
    found = ask("check", text, client="claude-code", os="linux")["whereabouts"]
    assert (found["locations"][0]["path"], found["download_name"]) == ("~/.claude.json", ".claude.json")


def test_a_log_that_was_copied_from_inside_a_block_is_a_log():
    log = (
        "  errno: -2,\n  code: 'ENOENT',\n  syscall: 'spawn npx',\n  path: 'npx'\n}\n"
        "2026-01-12T09:14:02.131Z [time] [error] spawn npx ENOENT\n"
    )
    assert ask("check", log)["lead"] == "log"


def test_a_key_that_is_filled_in_is_no_loss():
    snippet = json.dumps({"mcpServers": {"maps": {**LOCAL, "env": {"MAPS_API_KEY": "<YOUR_KEY>"}}}})
    for client in ("cursor", "claude-desktop", "vscode", "claude-code"):
        answers = {"values": {"MAPS_API_KEY": "plum-otter-41"}}
        assert ask("preview", snippet=snippet, client=client, answers=answers)["losses"] == []


@pytest.mark.parametrize("client", client_ids())
def test_each_example_keeps_its_promise_for_every_app(client):
    markup = (ROOT / "index.html").read_text("utf-8").partition('id="config-examples"')[2].partition("</template>")[0]
    texts = [
        ask("example", text, client=client, os="macos")["text"] for text in re.findall("(?s)<pre>\n(.*?)</pre>", markup)
    ]
    assert [mcpconf.check(text, client=client).valid for text in texts] == [False, True, False, True]
    assert mcpconf.check(mcpconf.fix(texts[0], client=client, unsafe=True).text, client=client).valid


def card_of(text, **setting):
    [row] = ask("check", text, **setting)["rows"]
    return ask("card", text, row=row["id"], **setting)


def test_a_row_s_steps_start_the_program_behind_a_loopback_address_and_end_at_its_own_box():
    steps = card_of(config("cursor", notes={"url": "http://localhost:3845/mcp"}), client="cursor")["steps"]
    assert any("start the server" in step["text"] for step in steps)
    assert steps[-1]["is_test"]


@pytest.mark.parametrize(
    ("client", "os", "command"),
    [
        ("claude-code", "macos", "export REGION='…'"),
        ("claude-code", "linux", "export REGION='…'"),
        ("claude-code", "windows", "REGION"),
    ],
)
def test_a_row_says_how_to_set_its_variables_on_this_system(client, os, command):
    card = card_of(config(client, notes={**LOCAL, "env": {"REGION": "${REGION}"}}), client=client, os=os)
    assert command in [step["command"] for step in card["how_to_set"]]


def test_servers_of_one_name_in_two_projects_are_changed_apart():
    projects = {f"/srv/{name}": {"mcpServers": {"notes": LOCAL}} for name in ("shop", "blog")}
    text = json.dumps({"projects": projects})
    _shop, blog = ask("check", text, filename=".claude.json")["rows"]
    left = json.loads(ask("edit", text, filename=".claude.json", row=blog["id"], remove=True)["text"])["projects"]
    assert {path: list(project["mcpServers"]) for path, project in left.items()} == {
        "/srv/shop": ["notes"],
        "/srv/blog": [],
    }


def test_another_server_s_state_is_not_taken_for_this_row_s():
    text = config("claude-code", notes=LOCAL, maps=LOCAL)
    listed = "Checking MCP server health...\n\nmaps: npx b - ✓ Connected\n"
    states = [ask("trial", text, row=row["id"], log=listed)["state"] for row in ask("check", text)["rows"]]
    assert [state and state["connection"] for state in states] == [None, "connected"]


def test_a_cause_s_command_is_shown_masked_and_copied_whole():
    text = config("cursor", notes={"command": "notes-server", "env": {"DB_PASSWORD": "plum-otter-41"}})
    [cause] = ask("diagnose", text, client="cursor", log="[notes] [error] MCP error -32000: Connection closed")[
        "causes"
    ]
    [shown] = (step["command"] for step in cause["steps"] if "DB_PASSWORD" in (step["command"] or ""))
    assert cause["wholes"][shown] == shown.replace("REDACTED", "plum-otter-41") != shown


def test_the_list_of_apps_names_each_app_once_for_a_file_that_is_one_app_s_alone():
    text, name = config("claude-desktop", notes=LOCAL), "claude_desktop_config.json"
    rows = ask("everywhere", text, filename=name, only_main=True)["clients"]
    assert len({row["id"] for row in rows}) == len(rows) > 1
    assert [row["id"] for row in rows if row["status"] == "loads"] == ["claude-desktop"]
    for row in rows:
        assert row["outcome"] == ask("check", text, filename=name, client=row["id"])["summary"]["outcome"]


def of_row(op, text, **more):
    [row] = ask("check", text, client="cursor")["rows"]
    return answer_to(op, text, client="cursor", os="windows", row=row["id"], **more)


@pytest.mark.parametrize(("command", "connection"), [("uvx", "not-tried"), ("npx", "failed")])
def test_a_test_that_lacks_its_own_npx_blames_only_a_server_that_needs_it_too(command, connection):
    log = "npx.cmd : The term 'npx.cmd' is not recognized as the name of a cmdlet, function, or operable program."
    found = of_row("trial", config("cursor", notes={"command": command, "args": ["notes"]}), log=log)
    assert found["state"]["connection"] == connection
    assert "Node.js" in " ".join(step["text"] for step in found["causes"][0]["steps"])


def test_a_test_s_output_is_quoted_and_never_answered_with_the_same_test():
    text = config("cursor", notes=LOCAL)
    [cause] = of_row("trial", text, log="MCP error -32000: Connection closed")["causes"]
    assert not any(step.get("is_test") for step in cause["steps"])
    missing = r"Error: ENOENT: no such file or directory, stat 'D:\notes'"
    assert of_row("trial", text, log=f"Starting\n{missing}\n")["causes"][0]["quote"] == missing


def test_a_path_loses_the_quotes_that_windows_copies_with_it():
    path, line = r"C:\Users\Ada L\Photos", "npx -y @modelcontextprotocol/server-filesystem /path/to/folder"
    added = ask("add", snippet=line, client="cursor", os="windows", answers={"values": {"FOLDER": f'"{path}"'}})["text"]
    changed = of_row("edit", added, values={"folder": f'"{path}2"'})["text"]
    assert [
        mcpconf.check(text).valid and json.dumps(end) in text for text, end in ((added, path), (changed, f"{path}2"))
    ] == [True, True]


def test_a_key_inside_an_address_is_offered_first_and_is_refused_as_the_address():
    text = config("cursor", notes={"url": "https://example.com/mcp?key=plum-otter-41"})
    assert [value["key"] for value in of_row("card", text)["values"]] == ["key", "url"]
    assert "whole address" in of_row("edit", text, values={"url": "pear-otter-42"})["error"]


def test_a_database_s_password_is_changed_inside_its_address():
    text = config("cursor", shop={"command": "shop-server", "args": ["postgresql://ada:plum-41@localhost:5432/shop"]})
    assert [value["key"] for value in of_row("card", text)["values"]] == ["password", "database"]
    assert of_row("edit", text, values={"password": "pear@42"})["text"] == text.replace("plum-41", "pear%4042")
