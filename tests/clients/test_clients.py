"""What each client does with an entry, which client a text is taken for, and where it loads."""

import json

import pytest

import mcpconf
from mcpconf.clients import client_ids, get_client, named_clients
from mcpconf.config.source import Source
from mcpconf.reporting.everywhere import everywhere
from support.configs import LOCAL, URL, check_entry, config, faults, loading, rules

GOOSE = {"enabled": True, "type": "stdio", "cmd": "notes-server", "args": []}
SOUND = {"goose": GOOSE, "opencode": {"type": "local", "command": ["notes-server"]}}
# What becomes of the entry, and of a sound one beside it.
LOADS, DROPPED, FILE_LOST, MAYBE = (True, True), (False, True), (False, False), (None, True)


def test_the_ids_are_the_released_ones():
    released = """generic claude-desktop claude-code cursor vscode windsurf zed cline roo-code gemini-cli codex
        opencode copilot-cli kiro lm-studio continue goose"""
    assert set(client_ids()) >= set(released.split())


@pytest.mark.parametrize("client", named_clients(), ids=lambda client: client.id)
def test_a_client_is_described_in_full_and_reads_a_sound_file(client):
    assert client.sources
    assert set(client.files[0].locations[0]) == {"windows", "macos", "linux"}
    report = check_entry(SOUND.get(client.id, LOCAL), client.id)
    assert (report.findings, loading(report)) == ([], {"notes": True})


# The six clients that were run are also held to their recorded behaviour, in test_cases.py.
@pytest.mark.parametrize(
    ("client", "entry", "expected", "outcome"),
    [
        ("claude-desktop", {"url": URL}, ["remote-not-supported"], DROPPED),
        ("claude-desktop", {**LOCAL, "cwd": "/opt"}, ["foreign-field"], LOADS),
        ("claude-desktop", {**LOCAL, "env": {"A": "${A}"}}, ["unexpanded-variable"], LOADS),
        ("vscode", {"url": URL}, [], LOADS),
        ("vscode", {"url": URL, "type": "streamable-http"}, ["unsupported-transport"], LOADS),
        ("vscode", {"url": "unix:///run/notes.sock"}, [], LOADS),
        ("vscode", {**LOCAL, "args": ["~/a"], "env": {"A": 1, "B": None}}, [], LOADS),
        ("vscode", {**LOCAL, "env": {"A": "~/a"}}, ["unexpanded-tilde"], LOADS),
        ("vscode", {**LOCAL, "url": URL}, ["ambiguous-transport"], LOADS),
        ("cursor", {"url": URL, "auth": {"CLIENT_ID": "${env:ID}"}}, [], LOADS),
        ("cursor", {**LOCAL, "args": ["${workspaceFolder}${/}a"]}, [], LOADS),
        ("cursor", {**LOCAL, "envFile": 1}, ["wrong-value"], MAYBE),
        ("windsurf", {"serverUrl": URL, "headers": {"A": "${file:~/a}"}}, [], LOADS),
        ("zed", {**LOCAL, "disabled": True}, ["foreign-field"], LOADS),
        ("zed", {"command": {"path": "notes-server", "args": []}}, [], LOADS),
        ("zed", {"settings": {}}, [], LOADS),
        ("cline", {"url": URL}, ["transport-mismatch"], LOADS),
        ("cline", {"url": URL, "type": "http"}, ["unsupported-transport"], FILE_LOST),
        ("roo-code", {"url": URL, "type": "streamable-http", "env": {}}, ["misplaced-field"], FILE_LOST),
        ("roo-code", {**LOCAL, "timeout": 60000}, ["wrong-value"], FILE_LOST),
        ("roo-code", {"url": "${env:URL}", "type": "streamable-http"}, ["malformed-url"], FILE_LOST),
        ("roo-code", {**LOCAL, "autoApprove": ["search"]}, ["foreign-field"], LOADS),
        ("kiro", {"type": "registry"}, [], LOADS),
        ("lm-studio", {"url": URL, "headers": {"A": "${A}"}}, [], LOADS),
        ("continue", {"url": URL, "type": "http"}, ["unsupported-transport"], (False, None)),
        ("continue", {"url": URL, "headers": {"A": "b"}}, ["foreign-field"], LOADS),
        ("continue", {**LOCAL, "env": {"A": "${{ secrets.A }}"}}, [], LOADS),
        ("goose", {"enabled": True, "type": "sse", "uri": URL}, ["unsupported-transport"], DROPPED),
        ("goose", {"enabled": True, "type": "stdio", "cmd": "x"}, ["missing-field"], DROPPED),
        ("goose", {"enabled": True, "type": "builtin"}, [], LOADS),
        ("goose", {**GOOSE, "envs": {"Path": "/opt"}}, ["withheld-variable"], LOADS),
        ("goose", {"enabled": True, "type": "streamable_http", "uri": URL + "/$A"}, ["undefined-variable"], LOADS),
    ],
)
def test_what_a_client_does_with_an_entry(client, entry, expected, outcome):
    report = mcpconf.check(config(client, probe=entry, good=SOUND.get(client, LOCAL)), client=client)
    assert (faults(report), tuple(loading(report).values())) == (expected, outcome)
    assert report.valid == (outcome[0] is not False)


def test_a_finding_gives_this_client_s_spelling_and_the_cost():
    [finding] = check_entry({"type": "http", "url": URL}, "cline").findings
    assert finding["message"] == 'Cline does not know the type "http". Cline then loads no server from this file.'
    assert finding["help"] == 'Cline spells it "streamableHttp".'
    assert finding["fix"] == {"title": 'Use "streamableHttp"', "safe": True}


@pytest.mark.parametrize("client", ["cursor", "windsurf", "kiro", "lm-studio", "claude-desktop"])
@pytest.mark.parametrize("entry", [{**LOCAL, "url": URL}, {**LOCAL, "args": [1]}, {}])
def test_want_of_facts_never_makes_a_broken_file_valid(client, entry):
    assert not check_entry(entry, client).valid


def test_a_command_beside_an_address_softens_only_for_a_chosen_client():
    text = config("vscode", notes={**LOCAL, "url": URL, "args": ["x"]})
    severities = [
        {finding["rule"]: finding["severity"] for finding in mcpconf.check(text, client=client).findings}
        for client in (None, "vscode")
    ]
    assert severities == [
        {"ambiguous-transport": "error", "sensitive-place": "note"},
        {"ambiguous-transport": "warning", "sensitive-place": "note"},
    ]


@pytest.mark.parametrize(
    ("filename", "text", "client", "how"),
    [
        (
            r"C:\Users\me\AppData\Roaming\Claude\claude_desktop_config.json",
            config(a=LOCAL),
            "claude-desktop",
            "filename",
        ),
        ("/srv/app/.cursor/mcp.json", config(a=LOCAL), "cursor", "filename"),
        ("app.code-workspace", "{}", "vscode", "filename"),
        ("mcp.json", config(a=LOCAL), "generic", "default"),
        (".mcp.json", config(a=LOCAL), "generic", "default"),
        (None, config(a={**LOCAL, "alwaysAllow": []}), "generic", "default"),
        *(
            (None, config(client, a=SOUND.get(client, LOCAL)), client, "root-key")
            for client in ("vscode", "zed", "codex", "opencode", "goose", "continue")
        ),
    ],
)
def test_detection(filename, text, client, how):
    report = mcpconf.check(text, filename=filename).to_dict()
    assert (report["client"], report["detection"]["how"]) == (client, how)


def test_a_telltale_field_suggests_a_client():
    detection = mcpconf.check(config(a={**LOCAL, "alwaysAllow": []})).to_dict()["detection"]
    assert detection["suggested"] == [{"id": "roo-code", "name": "Roo Code"}]


@pytest.mark.parametrize(
    ("filename", "settings"),
    [
        (".zed/settings.json", {"theme": 1, "terminal": {"command": "x"}, "context_servers": {"a": LOCAL}}),
        (".gemini/settings.json", {"hooks": {"x": {"type": "command", "command": 1}}, "mcpServers": {"a": LOCAL}}),
        (".claude.json", {"numStartups": 3, "projects": {"/srv/app": {"history": [], "mcpServers": {"a": LOCAL}}}}),
    ],
)
def test_other_settings_are_left_alone(filename, settings):
    report = mcpconf.check(json.dumps(settings), filename=filename)
    assert (report.findings, loading(report)) == ([], {"a": True})


def test_a_file_that_is_not_read_is_an_error_only_if_it_lists_servers():
    settings = {"permissions": {}, "statusLine": {"type": "command", "command": "x"}}
    without, misplaced = (
        mcpconf.check(json.dumps(data), filename=".claude/settings.json")
        for data in (settings, {**settings, "mcpServers": {"a": LOCAL}})
    )
    assert (without.valid, rules(without)) == (True, ["no-servers"])
    assert (rules(misplaced), loading(misplaced)) == (["unread-file"], {"a": False})


def test_where_a_text_loads():
    rows = {row["id"]: row for row in everywhere(Source(config(a=LOCAL, b={"type": "http", "url": URL})), None, "en")}
    statuses = {"claude-code": "loads", "claude-desktop": "partial", "cline": "fails", "codex": "fails"}
    assert len(rows) == len(named_clients())
    assert {client: rows[client]["status"] for client in statuses} == statuses
    assert 'does not know the type "http"' in rows["cline"]["reason"]


def test_where_it_loads_is_unknown_for_want_of_facts():
    rows = {row["id"]: row["status"] for row in everywhere(Source("// mine\n" + config(a=LOCAL)), None, "en")}
    assert (rows["cursor"], rows["gemini-cli"], rows["claude-code"]) == ("unknown", "loads", "fails")


def test_an_unknown_id_lists_the_known_ones():
    with pytest.raises(ValueError, match="claude-desktop"):
        get_client("claude")


def test_pasted_yaml_that_does_not_parse_is_still_taken_for_yaml():
    [finding] = mcpconf.check('mcpServers:\n  - name: notes\n    command: "npx\n    args: []\n').findings
    assert (finding["rule"], finding["line"]) == ("invalid-yaml", 3)
