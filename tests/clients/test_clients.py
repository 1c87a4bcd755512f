"""What each client does with an entry, which client a text is taken for, and where it loads."""

import json

import pytest

import mcpconf
from mcpconf.clients import client_ids, get_client, named_clients
from mcpconf.model.source import Source
from mcpconf.report.everywhere import everywhere
from support.configs import LOCAL, URL, check_entry, config, faults, loading, rules, sound_entry

GOOSE = {"enabled": True, "type": "stdio", "cmd": "notes-server", "args": []}
GOOSE_REMOTE = {"enabled": True, "type": "streamable_http", "uri": URL}
VIBE_REMOTE = {"transport": "http", "url": URL}
# What becomes of the entry, and of a sound one beside it.
LOADS, DROPPED, FILE_LOST, MAYBE = (True, True), (False, True), (False, False), (None, True)


def test_the_ids_are_the_released_ones():
    released = """generic claude-desktop claude-code cursor vscode windsurf zed cline roo-code gemini-cli codex
        opencode copilot-cli kiro lm-studio continue goose"""
    assert set(client_ids()) >= set(released.split())


@pytest.mark.parametrize("client", named_clients(), ids=lambda client: client.id)
def test_a_client_is_described_in_full_and_reads_a_sound_file(client):
    assert client.sources
    assert len({file.title.template + str(file.title.params) for file in client.files}) == len(client.files)
    assert set(client.files[0].locations[0].paths) == {"windows", "macos", "linux"}
    report = check_entry(sound_entry(client.id), client.id)
    assert (report.findings, loading(report)) == ([], {"notes": True})


# The clients that were run are also held to their recorded behaviour, in test_cases.py.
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
        ("continue", {"url": URL, "type": "http"}, ["unsupported-transport"], FILE_LOST),
        ("continue", {"url": URL, "headers": {"A": "b"}}, ["foreign-field"], LOADS),
        ("continue", {**LOCAL, "env": {"A": "${{ secrets.A }}"}}, [], LOADS),
        ("goose", {"enabled": True, "type": "sse", "uri": URL}, ["unsupported-transport"], DROPPED),
        ("goose", {"enabled": True, "type": "stdio", "cmd": "x"}, ["missing-field"], DROPPED),
        ("goose", {"enabled": True, "type": "builtin"}, [], LOADS),
        ("goose", {**GOOSE, "envs": {"Path": "/opt"}}, ["withheld-variable"], LOADS),
        ("goose", {"enabled": True, "type": "streamable_http", "uri": URL + "/$A"}, ["undefined-variable"], LOADS),
        ("goose", {**GOOSE_REMOTE, "client_secret_key": "A", "headers": {"B": "$A"}}, [], LOADS),
        ("codex", {**LOCAL, "env_vars": [{"source": "local"}]}, ["wrong-value"], FILE_LOST),
        ("codex", {**LOCAL, "env_vars": [{"name": "A", "colour": 1}]}, ["wrong-value"], FILE_LOST),
        ("codex", {"url": URL, "auth": "oauth", "environment_id": "a"}, [], LOADS),
        ("copilot-cli", {**LOCAL, "filterMapping": {"a": "b"}}, ["wrong-value"], DROPPED),
        ("copilot-cli", {**LOCAL, "auth": "a"}, ["wrong-value"], DROPPED),
        ("copilot-cli", {**LOCAL, "oidc": []}, ["wrong-value"], DROPPED),
        ("copilot-cli", {**LOCAL, "filterMapping": "none", "auth": True, "oidc": {}}, [], LOADS),
        ("cline", {**LOCAL, "oauthClient": {}}, ["wrong-value"], FILE_LOST),
        ("cline", {**LOCAL, "transportType": "sse"}, ["contradictory-type"], FILE_LOST),
        ("cline", {**LOCAL, "transportType": "sse", "type": "stdio"}, [], LOADS),
        ("zed", {"command": "npx -y notes@1.0.0"}, ["command-line-in-command"], LOADS),
        ("zed", {**LOCAL, "args": ["~/a", "$HOME/b"]}, ["unexpanded-tilde", "unexpanded-variable"], LOADS),
        ("vscode", {**LOCAL, "args": ["${workspaceFolder:a}", "${execInstallFolder}", "${env:A-B}"]}, [], LOADS),
        ("vscode", {**LOCAL, "args": ["${extensionInstallFolder:a.b}", "${workspaceFolderBasename:a}"]}, [], LOADS),
        ("cursor", {**LOCAL, "args": ["${workspaceFolder:a}"]}, ["unexpanded-variable"], LOADS),
        ("roo-code", {**LOCAL, "args": ["%APPDATA%/a"]}, [], LOADS),
        ("kiro", {"url": URL, "oauthScopes": ["a"], "env": {"A": "b"}}, [], LOADS),
        ("lm-studio", {**LOCAL, "timeout": 60000}, [], LOADS),
        ("antigravity", {"serverUrl": URL, "headers": None, "timeoutSeconds": 30}, [], LOADS),
        ("antigravity", {"Command": "notes-server", "ARGS": ["a"]}, [], LOADS),
        ("antigravity", {"url": URL}, ["command-line-address"], LOADS),
        ("antigravity", {"httpUrl": URL}, ["missing-transport"], DROPPED),
        ("antigravity", {**LOCAL, "env": {"A": 1}}, ["wrong-value"], DROPPED),
        ("antigravity", {**LOCAL, "serverUrl": URL}, ["ambiguous-transport"], LOADS),
        ("warp", {"serverUrl": "https://example.com/sse", "type": "http"}, [], LOADS),
        ("warp", {**LOCAL, "cwd": "/opt"}, ["foreign-field"], LOADS),
        ("warp", {**LOCAL, "args": [1]}, ["wrong-value"], DROPPED),
        ("warp", {**LOCAL, "env": {"A": 1}}, ["wrong-value"], LOADS),
        ("warp", {**LOCAL, "args": ["${A:-b}"]}, ["fatal-reference"], FILE_LOST),
        ("qwen-code", {"url": URL}, ["transport-mismatch"], LOADS),
        ("qwen-code", {"httpUrl": "https://example.com/sse"}, ["transport-mismatch"], LOADS),
        ("qwen-code", {**LOCAL, "args": "a"}, ["crashing-value", "wrong-value"], FILE_LOST),
        ("amp", {"url": "https://example.com/sse", "type": "sse"}, [], LOADS),
        ("amp", {"serverUrl": URL}, ["missing-transport"], LOADS),
        ("amp", None, ["crashing-value", "wrong-value"], FILE_LOST),
        ("factory-droid", {"url": URL}, ["missing-type"], (False, None)),
        ("factory-droid", {"url": URL, "type": "streamable-http"}, ["unsupported-transport"], (False, None)),
        ("factory-droid", {}, ["missing-transport"], (False, None)),
        ("factory-droid", {**LOCAL, "timeoutMs": 5000}, ["unknown-field"], LOADS),
        ("augment", {**LOCAL, "headers": {"A": 1}}, ["misplaced-field", "wrong-value"], FILE_LOST),
        ("augment", {"url": URL, "headers": {"A": "${workspaceFolder}"}}, ["unexpanded-variable"], LOADS),
        ("kilo-code", {"type": "local", "command": ["x"], "env": {"A": "{env:A}"}}, [], LOADS),
        ("kilo-code", {"type": "local", "command": ["x"], "disabled": True}, ["foreign-field"], LOADS),
        ("kilo-code", {"enabled": False}, [], LOADS),
        ("mistral-vibe", {"transport": "sse", "url": URL}, ["unsupported-transport"], FILE_LOST),
        ("mistral-vibe", {**VIBE_REMOTE, "tool_timeout_sec": "soon"}, ["wrong-value"], FILE_LOST),
        ("mistral-vibe", {**VIBE_REMOTE, "api_key_format": "Bearer"}, ["refused-auth"], FILE_LOST),
        ("mistral-vibe", {**VIBE_REMOTE, "auth": {"type": "static", "colour": 1}}, ["refused-auth"], FILE_LOST),
        ("mistral-vibe", {**VIBE_REMOTE, "auth": {"type": "static"}, "headers": {}}, ["refused-auth"], FILE_LOST),
        (
            "mistral-vibe",
            {**VIBE_REMOTE, "auth": {"type": "oauth", "scopes": [], "redirect_port": 80}},
            ["wrong-value"],
            FILE_LOST,
        ),
    ],
)
def test_what_a_client_does_with_an_entry(client, entry, expected, outcome):
    report = mcpconf.check(config(client, probe=entry, good=sound_entry(client)), client=client)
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
            (None, config(client, a=sound_entry(client)), client, "root-key")
            for client in ("vscode", "zed", "codex", "opencode", "goose", "continue", "amp", "mistral-vibe")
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


@pytest.mark.parametrize("source", client_ids())
def test_every_client_converts_to_every_other(source):
    local = {"command": "notes-server", "args": ["-v"], "env": {"A": "b"}}
    text = mcpconf.convert(config(a=local, b={"url": URL, "headers": {"X-A": "b"}}), to=source).text
    for target in client_ids():
        report = mcpconf.check(mcpconf.convert(text, client=source, to=target).text, client=target)
        assert (target, faults(report), loading(report)) == (target, [], {"a": True, "b": True})


def test_warp_reads_the_first_root_that_it_finds():
    report = mcpconf.check(json.dumps({"mcpServers": {"a": LOCAL}, "servers": {"b": LOCAL}}), client="warp")
    assert (rules(report), loading(report)) == (["wrong-root-key"], {"b": True, "a": False})


@pytest.mark.parametrize(
    ("value", "is_newer"),
    [('{ A = "b" }', False), ('{ A = """b\nc""" }', False), ('{ A = "b", }', True), ('{ A = "\\e" }', True)],
)
def test_mistral_vibe_reads_only_the_older_toml(value, is_newer):
    text = f'[[mcp_servers]]\nname = "a"\ntransport = "stdio"\ncommand = "x"\nenv = {value}\n'
    assert ("newer-toml" in rules(mcpconf.check(text))) == is_newer


def test_names_that_a_client_rewrites_can_clash():
    entry = sound_entry("mistral-vibe")
    assert rules(mcpconf.check(config("mistral-vibe", **{"a.b": entry, "a_b": entry}))) == ["duplicate-key"]


def test_continue_s_json_files():
    name, entry = ".continue/mcpServers/a.json", {**LOCAL, "env": {"A": "${A}"}}
    text = "\ufeff" + json.dumps({"projects": {"/a": {"mcpServers": {"a": entry}}}})[:-1] + ",}"
    report = mcpconf.check(text, filename=name)
    assert (faults(report), loading(report)) == (["unexpanded-variable"], {"a": True})


def test_vs_code_keeps_the_transport_for_other_apps():
    [server] = check_entry({"type": "http", "transport": "sse", "url": "https://example.com/a"}, "vscode").servers
    assert server["transport"] == "sse"


@pytest.mark.parametrize("filename", [".codex/config.toml", None])
def test_a_bare_switch_may_belong_to_an_entry_in_another_file(filename):
    [finding] = mcpconf.check("[mcp_servers.notes]\nenabled = false\n", client="codex", filename=filename).findings
    assert (finding["rule"], finding["severity"]) == ("missing-transport", "warning")
