"""Whose file a text is: what may be another app's is checked as its own, or left alone."""

import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import mcpconf
from mcpconf.clients import client_ids, named_clients
from mcpconf.model.config import read_config
from mcpconf.model.source import Source
from mcpconf.syntax import dump, read
from mcpconf.syntax.base_editor import nest
from support.configs import LOCAL, URL, config, faults, loading, rules, sound_entry

GOOSE = config("goose", a=sound_entry("goose"))
DENIED = {"deniedMcpServers": [{"serverUrl": URL}], "allowedMcpServers": [{"serverCommand": ["x"]}]}
POWERS = {"powers": {"mcpServers": {"power-a": LOCAL}}}
# Each file that lists its servers under plain keys, with a name that is its app's alone.
OWN_FILES = [
    (client.id, file, name.replace("**", "a").replace("*", "a"))
    for client in named_clients()
    for file in client.files
    for name in file.signs.names
    if not file.layout.one_server and name not in client.unread
]
WORDS = st.sampled_from(["north", "8080", "--quiet", "${SEA}", "/srv/notes", "a b"])
SERVERS = st.dictionaries(
    st.sampled_from(["notes", "maps", "sea-charts"]),
    st.fixed_dictionaries(
        {"command": st.just("notes-server")},
        optional={
            "args": st.lists(WORDS, max_size=3),
            "env": st.dictionaries(st.just("REGION"), WORDS),
            "disabled": st.booleans(),
            "cwd": st.just("/srv"),
        },
    )
    | st.fixed_dictionaries(
        {"type": st.just("http"), "url": st.just(URL)}, optional={"headers": st.dictionaries(st.just("X-Sea"), WORDS)}
    ),
    min_size=1,
    max_size=2,
)


def as_text(data):
    return data if isinstance(data, str) else json.dumps(data)


def written_for(client, file, servers):
    """The servers as a conversion writes them, moved under this file's own root key."""
    usual = read_config(Source(mcpconf.convert(config(**servers), to=client).text), client, None)
    if file is usual.file:
        return usual.source.text
    return dump(nest(file.roots[0], usual.document.root.at(usual.file.roots[0]).data()), file.syntax)


@given(st.sampled_from(OWN_FILES), SERVERS, st.lists(st.sampled_from(client_ids()), min_size=4, max_size=4))
def test_a_safe_fix_leaves_a_sound_file_alone_whichever_app_is_chosen(own, servers, picks):
    client, file, name = own
    text = mcpconf.fix(written_for(client, file, servers), filename=name).text
    assume(mcpconf.check(text, filename=name).valid)
    assert [picked for picked in picks if mcpconf.fix(text, client=picked, filename=name).text != text] == []


@pytest.mark.parametrize(
    ("picked", "filename", "text", "owner"),
    [
        ("cursor", ".codex/config.toml", config("codex", a=LOCAL), "codex"),
        ("claude-code", "claude_desktop_config.json", config(a=LOCAL), "claude-desktop"),
        ("claude-code", "ampcode/managed-settings.json", config("amp", a=LOCAL), "amp"),
        ("codex", "config.yaml", GOOSE, "goose"),
        ("continue", "config.yaml", f"GOOSE_MODE: auto\n{GOOSE}", "goose"),
        ("cursor", "config.toml", config("codex", a=LOCAL), "codex"),
        ("gemini-cli", "settings.json", {"vim_mode": True, "context_servers": {"a": LOCAL}}, "zed"),
        ("vscode", ".zed/settings.json", config("zed", a=LOCAL), "zed"),
    ],
)
def test_a_file_that_plainly_is_another_app_s_is_checked_as_its_own(picked, filename, text, owner):
    report = mcpconf.check(as_text(text), client=picked, filename=filename)
    record = report.to_dict()
    assert (record["client"], faults(report), loading(report)) == (owner, ["other-apps-file"], {"a": True})
    assert record["summary"]["outcome"] == "attention"


@pytest.mark.parametrize(
    ("picked", "filename"),
    [("kilo-code", "opencode.json"), ("vscode", ".copilot/mcp-config.json"), ("generic", ".cursor/mcp.json")],
)
def test_an_app_that_borrows_a_file_stays_picked(picked, filename):
    text = config(a=LOCAL) if picked == "vscode" else config(picked, a=sound_entry(picked))
    report = mcpconf.check(text, client=picked, filename=filename)
    assert (report.to_dict()["client"], faults(report)) == (picked, [])


@pytest.mark.parametrize(
    ("client", "filename", "text", "expected"),
    [
        ("cursor", None, config("codex", a=LOCAL), True),
        ("cursor", None, {"inputs": [], "servers": {"a": LOCAL}}, True),
        ("cursor", "mcp.json", {"servers": {"a": LOCAL}}, True),
        ("continue", "config.yaml", GOOSE, True),
        ("claude-code", None, {"selectedAuthType": "a", "mcpServers": {"a": {"httpUrl": URL}}}, True),
        ("claude-code", "mcp.json", config(a=LOCAL), True),
        ("claude-code", ".mcp.json", {"a": LOCAL}, True),
        ("opencode", None, {"$schema": "https://charm.land/crush.json", "mcp": {"a": LOCAL}}, True),
        (None, "zorb.json", {"tools": {"mcp": {"a": LOCAL}}}, True),
        (None, None, {"a": LOCAL}, True),
        (None, None, {"servers": {"a": {"type": "streamable-http", "url": URL}}}, True),
        (None, None, config(a={**LOCAL, "autoApprove": []}), False),
        (None, ".cursor/mcp.json", {"servers": {"a": LOCAL}}, False),
        ("cursor", None, {"servers": {"a": LOCAL}}, False),
        ("cursor", "mine.json", {"a": LOCAL}, False),
        ("opencode", None, {"model": "a", "tools": {}, "mcp": {"a": {"type": "local"}}}, False),
        ("gemini-cli", "settings.json", {"ui": {}, "theme": "a", "mcpServers": {"a": LOCAL}}, False),
    ],
)
def test_when_the_app_is_in_doubt(client, filename, text, expected):
    text = as_text(text)
    assert read_config(Source(text, filename), client, None).is_app_in_doubt == expected
    assert not expected or mcpconf.fix(text, client=client, filename=filename).text == text


@pytest.mark.parametrize(
    ("client", "filename", "severity", "said"),
    [
        ("claude-code", "settings.json", "warning", "Such a file counts for Gemini CLI at ~/.gemini/settings.json"),
        ("claude-code", "mcp.json", "warning", "Put them in .mcp.json"),
        ("claude-desktop", "config.json", "warning", "claude_desktop_config.json"),
        ("claude-desktop", "claude-desktop-config.json", "warning", "claude_desktop_config.json"),
        ("junie", ".junie/mcp.json", "warning", "It counts at ~/.junie/mcp/mcp.json"),
        ("kiro", "mine.json", "warning", "It counts at ~/.kiro/agents/*.json"),
        ("cursor", "mcp.json", "note", "It counts at ~/.cursor/mcp.json; .cursor/mcp.json"),
    ],
)
def test_a_name_that_the_app_does_not_read_is_never_green(client, filename, severity, said):
    record = mcpconf.check(config(a=LOCAL), client=client, os="linux", filename=filename).to_dict()
    [finding] = record["findings"]
    assert (finding["rule"], finding["severity"]) == ("unread-file", severity)
    assert said in finding["message"] + finding["help"]
    assert record["summary"]["outcome"] == ("ok" if severity == "note" else "attention")


@pytest.mark.parametrize(
    ("filename", "text", "servers"),
    [
        (".claude/settings.json", DENIED, []),
        ("managed-settings.json", DENIED, []),
        (None, DENIED, []),
        (".gemini/mcp-server-enablement.json", {"a": {"enabled": False}}, []),
        (None, {"/srv/app": "TRUST_FOLDER"}, []),
        (".copilot/config.json", {"trustedFolders": ["/srv/app"]}, []),
        (".claude/settings.json", {"enabledPlugins": {"a@b": True}}, []),
        (".gemini/settings.json", {"mcp": {"excluded": ["a"]}}, []),
        ("requirements.toml", '[mcp_servers.a]\nidentity = { command = "x" }\n', []),
        (".kiro/settings/mcp.json", {"mcpServers": {"a": LOCAL}, **POWERS}, ["a"]),
        (None, {"mcpServers": {"a": LOCAL}, **POWERS}, ["a"]),
        (".zed/settings.json", {"agent_servers": {"b": {**LOCAL, "args": []}}, "context_servers": {"a": LOCAL}}, ["a"]),
        (".claude-plugin/plugin.json", {"lspServers": {"b": LOCAL}, "mcpServers": {"a": LOCAL}}, ["a"]),
    ],
)
def test_lists_and_other_settings_are_no_misplaced_servers(filename, text, servers):
    text = as_text(text)
    report = mcpconf.check(text, filename=filename)
    assert (rules(report), list(loading(report))) == ([], servers)
    assert mcpconf.fix(text, filename=filename, unsafe=True).text == text


def test_a_bare_table_of_servers_may_be_a_plugin_s():
    [finding] = mcpconf.check(json.dumps({"a": LOCAL})).findings
    assert "Claude Code plugin" in finding["message"]
    assert not finding["fix"]["safe"]


@pytest.mark.parametrize(
    ("filename", "text", "expected"),
    [
        (".vscode/settings.json", {"editor.tabSize": 2}, True),
        (".vscode/settings.json", '{"editor.tabSize": 2', True),
        (".claude/settings.json", {"permissions": {"allow": ["mcp__notes"]}}, True),
        (".codex/config.toml", 'model = "a"\n', True),
        ("package.json", {"name": "notes-mcp", "repository": {"type": "git", "url": URL}}, True),
        ("openapi.json", {"servers": [{"url": "https://example.com/v1"}]}, True),
        ("data/mcp.json", {"city": "Macapa"}, True),
        ("make.py", f"CONFIG = {config(a=LOCAL)}", True),
        ("README.md", "# Notes\n", True),
        (".mcp.json", "", False),
        (".cursor/mcp.json", {}, False),
        (".claude/settings.json", DENIED, False),
        (".claude/settings.json", config(a=LOCAL), False),
        (".gemini/settings.json", '{"mcpServers": {', False),
        (".gemini/settings.json", {"mcpServers": "a"}, False),
        ("mine.json", config(a=LOCAL), False),
        ("README.md", f"```json\n{config(a=LOCAL)}\n```\n", False),
    ],
)
def test_a_text_that_is_no_mcp_config(filename, text, expected):
    assert read_config(Source(as_text(text), filename), None, None).is_unrelated == expected


def test_a_blank_file_is_an_error_only_where_the_app_is_known_to_refuse_it():
    assert mcpconf.check("\n", client="cursor").valid


def test_a_table_named_for_a_server_and_its_field_is_moved_into_the_server():
    text = '[mcp_servers.a]\ncommand = "x"\n\n[mcp_servers."a.env"]\nMODE = "demo"\n'
    assert faults(mcpconf.check(text, client="codex")) == ["field-outside-server"]
    fixed = mcpconf.fix(text, client="codex", unsafe=True).text
    assert read(fixed, "toml").root.data() == {"mcp_servers": {"a": {"command": "x", "env": {"MODE": "demo"}}}}


def test_a_file_of_a_shared_name_stays_with_the_picked_app_if_it_may_be_its_own():
    text = json.dumps({"env": {}, "ui": {}, "mcpServers": {"a": LOCAL}})
    assert mcpconf.check(text, client="gemini-cli", filename="settings.json").to_dict()["client"] == "gemini-cli"


@pytest.mark.parametrize(
    ("text", "owner"), [(config("codex", a=LOCAL), "Codex"), ({"inputs": [], "servers": {"a": LOCAL}}, "VS Code")]
)
def test_the_advice_names_the_app_whose_shape_a_paste_has(text, owner):
    findings = mcpconf.check(as_text(text), client="cursor").findings
    assert any(f"a file for {owner}. Check it for that app" in finding["help"] for finding in findings)


def test_pasted_yaml_that_one_app_reads_is_no_error():
    report = mcpconf.check("mcpServers:\n  a:\n    command: x\n    args: []\n")
    assert (report.valid, faults(report), loading(report)) == (True, ["wrong-format"], {"a": None})


def test_a_deny_list_beside_servers_is_not_taken_for_a_misspelt_root_key():
    [finding] = mcpconf.check(
        json.dumps({"deniedMcpServers": [], "mcpServers": {"a": LOCAL}}), client="cursor"
    ).findings
    assert "settings file" in finding["message"]


@pytest.mark.parametrize("client", [None, "cursor"])
@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("docker-compose.yml", "services:\n  web:\n    image: nginx\n    command: npm start\n"),
        (".vscode/tasks.json", {"version": "2.0.0", "tasks": [{"type": "shell", "command": "npx", "args": ["a-mcp"]}]}),
        (".vscode/launch.json", {"configurations": [{"type": "node-terminal", "command": "npm start"}]}),
        ("api.json", {"servers": [{"url": "https://example.com/v1"}], "openapi": "3.0.0"}),
        ("hosts.json", {"servers": {"live": {"url": "https://example.com"}}}),
        ("pyproject.toml", '[project]\nname = "x" # mine\n'),
        ("tsconfig.json", '{// mine\n"compilerOptions": {"strict": true}}'),
    ],
)
def test_another_kind_of_file_is_said_to_be_one_and_left_alone(filename, text, client):
    text = as_text(text)
    report = mcpconf.check(text, client=client, filename=filename)
    assert [finding["message"] for finding in report.findings] == [
        "The file is no MCP config, so nothing in it was checked."
    ]
    assert read_config(Source(text, filename), client, None).is_unrelated
    assert mcpconf.fix(text, client=client, filename=filename, unsafe=True).text == text


@pytest.mark.parametrize(
    "data", [{"a": LOCAL}, LOCAL, {"servers": {"a": LOCAL}}, {"mcpServrs": {"a": {"url": "https://example.com"}}}]
)
def test_misplaced_servers_under_an_unknown_name_are_still_servers(data):
    assert not mcpconf.check(json.dumps(data), client="cursor", filename="mine.json").valid
