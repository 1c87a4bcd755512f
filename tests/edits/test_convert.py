import json
import time

import pytest
from hypothesis import given

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.clients import client_ids
from mcpconf.edits.convert.portable import read_portable
from mcpconf.model.grants import approvals
from support.configs import LOCAL, URL, config, entries, faults, rules
from support.strategies import clients, sound_configs


def convert(entry, source, target, **options):
    result = mcpconf.convert(config(source, notes=entry), client=source, to=target, **options)
    return entries(result.text, target).get("notes"), [loss["field"] for loss in result.losses]


TOKEN_HEADER = {"type": "http", "url": URL, "headers": {"Authorization": "Bearer ${TOKEN}"}}
WITH_VARIABLE = {**LOCAL, "args": ["-v"], "env": {"KEY": "${KEY}"}}
GOOSE = {"enabled": True, "name": "notes"}


@pytest.mark.parametrize(
    ("entry", "target", "expected"),
    [
        (WITH_VARIABLE, "codex", {**LOCAL, "args": ["-v"], "env_vars": ["KEY"]}),
        (WITH_VARIABLE, "cursor", {**LOCAL, "args": ["-v"], "env": {"KEY": "${env:KEY}"}}),
        (
            WITH_VARIABLE,
            "opencode",
            {"type": "local", "command": ["notes-server", "-v"], "environment": {"KEY": "{env:KEY}"}},
        ),
        (
            WITH_VARIABLE,
            "goose",
            {**GOOSE, "type": "stdio", "cmd": "notes-server", "args": ["-v"], "env_keys": ["KEY"]},
        ),
        (TOKEN_HEADER, "codex", {"url": URL, "bearer_token_env_var": "TOKEN"}),
        (
            TOKEN_HEADER,
            "cline",
            {"type": "streamableHttp", "url": URL, "headers": {"Authorization": "Bearer ${env:TOKEN}"}},
        ),
        ({**LOCAL, "timeout": 90000}, "zed", {**LOCAL, "timeout": 90}),
    ],
)
def test_the_target_s_own_means_are_used(entry, target, expected):
    assert convert(entry, "claude-code", target) == (expected, [])


def test_a_remote_server_reaches_claude_desktop_through_mcp_remote():
    entry, losses = convert({"url": URL, "headers": {"X-Team": "night shift"}}, "cursor", "claude-desktop")
    assert entry == {
        "command": "npx",
        "args": ["-y", "mcp-remote@0.15.1", URL, "--header", "X-Team:${X_TEAM_HEADER}"],
        "env": {"X_TEAM_HEADER": "night shift"},
    }
    assert losses == ["url"]


def test_a_continue_secret_becomes_a_vs_code_input():
    text = config("continue", notes={**LOCAL, "env": {"API_KEY": "${{ secrets.API_KEY }}"}})
    converted = mcpconf.convert(text, to="vscode").text
    assert entries(converted, "vscode")["notes"]["env"] == {"API_KEY": "${input:API_KEY}"}
    assert rules(mcpconf.check(converted, client="vscode")) == []


@pytest.mark.parametrize(
    ("source", "entry", "target", "lost"),
    [
        ("gemini-cli", {**LOCAL, "cwd": "/opt", "trust": True}, "claude-code", ["cwd", "trust"]),
        ("claude-code", {**LOCAL, "env": {"A": "${A:-b}"}}, "cursor", ["A"]),
        ("claude-code", {"command": "node", "args": ["index.js"]}, "claude-desktop", [None]),
        ("claude-code", {**LOCAL, "args": ["~/notes"]}, "vscode", ["args"]),
        ("generic", {**LOCAL, "colour": "red"}, "zed", ["colour"]),
    ],
)
def test_what_is_dropped_or_altered_is_listed(source, entry, target, lost):
    assert convert(entry, source, target)[1] == lost


@pytest.mark.parametrize(
    ("source", "entry", "expected", "lost"),
    [
        ("codex", {"url": URL, "bearer_token_env_var": "${TOKEN}"}, TOKEN_HEADER, ["bearer_token_env_var"]),
        ("codex", {**LOCAL, "env_vars": ["A=b"]}, {"type": "stdio", **LOCAL}, ["env_vars"]),
        ("generic", {"serverUrl": URL}, {"type": "http", "url": URL}, []),
        ("vscode", {**LOCAL, "env": {"A": 1, "B": None}}, {"type": "stdio", **LOCAL, "env": {"A": "1"}}, ["env"]),
        ("zed", {"settings": {}}, None, [None]),
    ],
)
def test_what_the_source_only_tolerates_is_taken_as_meant_or_dropped(source, entry, expected, lost):
    converted, losses = convert(entry, source, "claude-code")
    assert (converted, list(dict.fromkeys(losses))) == (expected, lost)


def test_an_address_with_a_variable_for_its_host_comes_back_as_it_was():
    entry = {"type": "http", "url": "https://${HOST}/mcp"}
    assert convert(convert(entry, "copilot-cli", "cursor")[0], "cursor", "copilot-cli")[0] == entry


def test_other_settings_comments_and_new_names_are_listed():
    text = '// mine\n{"theme": "dark", "context_servers": {"my notes": {"command": "a"}, "my-notes": {"command": "b"}}}'
    result = mcpconf.convert(text, to="codex")
    assert entries(result.text, "codex") == {"my-notes-2": {"command": "a"}, "my-notes": {"command": "b"}}
    assert [(loss["server"], loss["field"]) for loss in result.losses] == [
        ("my notes", None),
        (None, "theme"),
        (None, None),
    ]


@pytest.mark.parametrize("target", client_ids())
def test_a_disabled_server_stays_off_or_is_left_out(target):
    entry, losses = convert({**LOCAL, "disabled": True}, "cline", target)
    assert (entry is None and losses) or entry.get("disabled") is True or entry.get("enabled") is False


def test_the_advice_names_the_file_and_says_to_merge():
    advice = mcpconf.convert(config(notes=LOCAL), to="goose", os="windows").advice
    assert advice[0].endswith(r"%APPDATA%\Block\goose\config\config.yaml")
    assert "Do not overwrite" in advice[1]


def test_a_config_with_errors_is_refused():
    with pytest.raises(mcpconf.RefusedError, match=r"Repair it first\.$"):
        mcpconf.convert('{"mcpServers": {"notes": {"command": "x",}}}', to="zed")


def sense(text):
    """The same variable in another notation means the same."""
    return [
        piece if isinstance(piece, str) else (piece.reference.name, piece.reference.default) for piece in text.pieces
    ]


def meaning(text, client, without=()):
    """By name, each server without the fields that only repeat a default."""
    servers = {}
    for server in analyse(text, Settings(client)).servers:
        read = read_portable(server, text)
        values = {role: {name: sense(text) for name, text in texts.items()} for role, texts in read.maps.items()}
        values |= {role: sense(text) for role, text in read.texts.items()}
        values |= {role: value for role, (value, _member) in read.settings.items() if role not in without}
        servers[server.name.value] = (read.transport, server.is_off, [*map(sense, read.words)], values)
    return servers


@given(sound_configs(), clients)
def test_a_sound_file_converts_to_a_sound_one_and_back_unless_a_loss_is_listed(case, target):
    source, text = case
    result = mcpconf.convert(text, client=source, to=target)
    assert rules(mcpconf.check(result.text, client=target), "error") == []
    if not result.losses:
        back = mcpconf.convert(result.text, client=target, to=source)
        # An app that tries both transports does not record which one was named.
        guessed = any("going by its address" in loss["message"] for loss in back.losses)
        rounded = any("the nearest timeout" in loss["message"] for loss in back.losses)
        without = ("timeout", "startup_timeout") if rounded else ()
        assert guessed or meaning(back.text, source, without) == meaning(text, source, without)


@given(sound_configs(), clients)
def test_no_server_is_turned_on_and_no_approval_is_added(case, target):
    source, text = case
    before = analyse(text, Settings(source)).servers
    after = analyse(mcpconf.convert(text, client=source, to=target).text, Settings(target)).servers
    assert sum(not server.is_off for server in after) <= sum(not server.is_off for server in before)
    approved = [{tool.value for server in servers for tool in approvals(server)[0]} for servers in (before, after)]
    assert approved[1] <= approved[0]
    assert source == target or not any(approvals(server)[1] for server in after)


def converted(entry, source, target, **options):
    result = mcpconf.convert(config(source, notes=entry), client=source, to=target, **options)
    return entries(result.text, target).get("notes"), " ".join(loss["message"] for loss in result.losses)


RELAY = {"command": "npx", "args": ["mcp-remote@0.15.1", URL, "--header", "Authorization:${AUTH}"]}
SSE = "https://example.com/sse"


@pytest.mark.parametrize(
    ("source", "entry", "target", "fields", "said"),
    [
        ("claude-code", RELAY, "codex", {"env_vars": ["AUTH"]}, "${AUTH} is now named"),
        (
            "claude-code",
            {"command": "docker", "args": ["run", "-i", "-e", "TOKEN", "a:1"]},
            "codex",
            {"env_vars": ["TOKEN"]},
            "${TOKEN}",
        ),
        (
            "claude-code",
            {"command": "sh", "args": ["-c", "run '${TOKEN}'"]},
            "vscode",
            {"args": ["-c", "run '${env:TOKEN}'"]},
            "",
        ),
        ("copilot-cli", {**LOCAL, "tools": ["read", "*"]}, "codex", {"enabled_tools": None}, ""),
        ("copilot-cli", {**LOCAL, "disabled": True}, "cline", {"disabled": True}, ""),
        (
            "cursor",
            {**LOCAL, "args": ["cost$VAR"]},
            "gemini-cli",
            {"args": ["cost$VAR"]},
            "has no way to keep it as text",
        ),
        ("claude-desktop", {**LOCAL, "env": {"A": "$UPER_S3CRET"}}, "codex", {"env": {"A": "$UPER_S3CRET"}}, ""),
        (
            "claude-desktop",
            {**LOCAL, "env": {"A": "$UPER_S3CRET"}},
            "gemini-cli",
            {"env": {"A": "\\$UPER_S3CRET"}},
            "only while no variable",
        ),
        ("claude-desktop", {**LOCAL, "args": ["cost$VAR"]}, "copilot-cli", {"args": ["cost$VAR"]}, "no way to keep it"),
        ("vscode", {**LOCAL, "env": {"A": "${env:SEA}"}}, "copilot-cli", {"env": {"A": "${SEA}"}}, ""),
        (
            "vscode",
            {**LOCAL, "args": ["${workspaceFolder}"]},
            "claude-code",
            {"args": ["."]},
            "${workspaceFolder} is now .",
        ),
        ("gemini-cli", {**LOCAL, "args": ["$HOME/a"]}, "claude-code", {"args": ["${HOME}/a"]}, ""),
        ("vscode", {"type": "http", "transport": "sse", "url": URL[:-3]}, "cline", {"type": "sse"}, ""),
        ("vscode", {"type": "http", "url": SSE}, "cline", {"type": "sse"}, "Now reached by SSE"),
        ("vscode", {"type": "sse", "url": URL}, "cline", {"type": "streamableHttp"}, "Now reached by Streamable HTTP"),
        (
            "goose",
            {**GOOSE, "type": "stdio", "cmd": "a", "args": [], "env_keys": ["TOKEN"]},
            "codex",
            {"env_vars": ["TOKEN"]},
            "secret store",
        ),
        ("claude-code", {**LOCAL, "env": {"api_key": "${api_key}"}}, "goose", {"env_keys": ["api_key"]}, "in capitals"),
        ("claude-desktop", {"url": URL}, "cursor", {"url": URL}, ""),
        ("cursor", {**LOCAL, "env": {"PYTHONPATH": "/opt"}}, "gemini-cli", {}, 'does not pass "PYTHONPATH"'),
        ("cline", {**LOCAL, "timeout": 60}, "cursor", {"timeout": None}, "Dropped (60)"),
    ],
)
def test_the_meaning_is_kept_or_the_change_is_named(source, entry, target, fields, said):
    written, losses = converted(entry, source, target)
    assert {key: written.get(key) for key in fields} == fields
    assert said in losses if said else losses == ""


def test_a_bearer_token_reaches_mcp_remote_under_claude_desktop():
    written, losses = converted(TOKEN_HEADER, "claude-code", "claude-desktop", os="windows")
    assert not any(" " in word for word in written["args"])
    assert written["env"]["TOKEN"] == "REPLACE_ME"
    assert "does not pass ${TOKEN} on" in losses


def test_a_server_that_a_setting_turns_off_stays_off():
    text = json.dumps({"mcp": {"excluded": ["notes"]}, "mcpServers": {"notes": LOCAL}})
    assert entries(mcpconf.convert(text, client="gemini-cli", to="cline").text)["notes"]["disabled"] is True


def test_a_number_that_json_cannot_hold_is_dropped_and_listed():
    result = mcpconf.convert('{"mcpServers":{"s":{"command":"x","size":1e999}}}', client="cursor", to="cursor")
    assert (entries(result.text), [loss["field"] for loss in result.losses]) == ({"s": {"command": "x"}}, ["size"])


def test_many_names_that_come_to_the_same_are_numbered_in_one_go():
    text = config(**{f"a{chr(0x4E00 + number)}": LOCAL for number in range(3000)})
    start = time.process_time()
    assert len(entries(mcpconf.convert(text, to="codex").text, "codex")) == 3000
    assert time.process_time() - start < 15


@given(sound_configs(), clients)
def test_a_warning_that_only_the_result_draws_comes_with_a_loss(case, target):
    source, text = case
    result = mcpconf.convert(text, client=source, to=target)
    new = set(faults(mcpconf.check(result.text, client=target))) - set(faults(mcpconf.check(text, client=source)))
    assert result.losses or not new


def test_a_loss_in_a_listed_command_names_that_field():
    source = config("opencode", a={"type": "local", "command": ["tides", "{env:SEA}"]})
    assert [loss["field"] for loss in mcpconf.convert(source, client="opencode", to="codex").losses] == ["command"]


@pytest.mark.parametrize("written", ["$PLUM", "%PLUM%"])
def test_what_may_be_a_variable_or_a_password_is_kept_and_named_masked(written):
    result = mcpconf.convert(config(a={**LOCAL, "args": [written]}), client="generic", to="amp")
    assert entries(result.text, "amp")["a"]["args"] == [written]
    assert ["does not expand" in loss["message"] for loss in result.losses] == [True]
    assert "PLUM" not in json.dumps(result.losses)


def test_a_reference_that_one_field_of_the_target_leaves_alone_is_a_loss():
    entry = {"type": "http", "url": URL, "headers": {"X-Folder": "${workspaceFolder}/a"}}
    assert "does not expand the project's folder" in converted(entry, "generic", "augment")[1]


def test_a_program_in_quotes_is_not_quoted_again_for_a_shell():
    assert (
        converted({"command": '"/opt/my tides/server"'}, "generic", "augment")[0]["command"] == '"/opt/my tides/server"'
    )


def test_a_limit_outside_the_entry_is_not_lifted_in_silence():
    servers = {name: {"type": "local", "command": ["tides"]} for name in ("a", "b", "c")}
    source = json.dumps({"mcp": servers, "tools": {"a_*": False, "b_erase": False, "c_*": True}})
    result = mcpconf.convert(source, client="opencode", to="codex")
    assert [entry.get("enabled") for entry in entries(result.text, "codex").values()] == [False, None, None]
    assert [loss["server"] for loss in result.losses if "more tools" in loss["message"]] == ["b"]


def test_an_address_for_sse_with_no_type_stays_one():
    entry, losses = convert({"url": "https://example.com/sse"}, "gemini-cli", "codex")
    assert ("sse-only" in entry["args"], losses) == (True, ["url", "url"])


def test_of_a_server_that_is_left_out_only_the_reason_is_told():
    entry = {"url": URL, "headers": {"X-Key": "$KEY"}, "includeTools": []}
    assert convert(entry, "gemini-cli", "claude-desktop") == (None, [None])
