"""Which client a file is checked for, and the other files that hold servers."""

import json
import subprocess
import sys

import pytest

import mcpconf
from mcpconf.cli import main
from mcpconf.clients import named_clients
from mcpconf.clients.detection import by_filename, file_named
from support.configs import LOCAL, URL, config, faults, loading, rules

FILES = [(client, file) for client in named_clients() for file in client.files]
SERVERS = {"mcpServers": {"a": LOCAL}}
FROM_PLUGIN = {"command": "${CLAUDE_PLUGIN_ROOT}/server", "args": ["${user_config.mode}", "${CLAUDE_PROJECT_DIR}"]}


def check(data, filename=None, **options):
    return mcpconf.check(data if isinstance(data, str) else json.dumps(data), filename=filename, **options)


@pytest.mark.parametrize(("client", "file"), FILES, ids=[file.menu_name for _client, file in FILES])
def test_each_name_and_location_leads_back_to_its_file(client, file):
    assert file_named(client, file.menu_name) is file
    for name in file.signs.names:
        assert by_filename("/srv/" + name.replace("*", "a"))[:2] == (client, file)
    for path in (path for place in file.locations for path in place.paths.values()):
        assert file_named(client, path.replace("*", "a")) is file


def test_a_file_in_a_client_s_own_folder_loads_no_other_client():
    code = "import sys, mcpconf.clients.detection as d; d.by_filename('a/.zed/settings.json'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if ".known." in name] == ["mcpconf.clients.known.zed"]


@pytest.mark.parametrize(
    ("filename", "text", "client", "expected"),
    [
        ("settings.json", "// Zed settings\n" + json.dumps(SERVERS), "zed", ["wrong-root-key"]),
        ("settings.json", {"vim_mode": True, **SERVERS}, "zed", ["wrong-root-key"]),
        ("settings.json", {"editor.fontSize": 12, **SERVERS}, "vscode", ["wrong-root-key"]),
        ("settings.json", {"selectedAuthType": "a", **SERVERS}, "gemini-cli", []),
        ("settings.json", "// mine\n" + json.dumps({"theme": "dark", **SERVERS}), "generic", []),
        (
            "config.yaml",
            "extension:\n  a:\n    enabled: true\n    type: stdio\n    cmd: x\n    args: []\n",
            "goose",
            ["wrong-root-key"],
        ),
        ("config.toml", '[mcpServers.a]\ncommand = "x"\n', "codex", ["wrong-root-key"]),
        (None, '[[mcp_servers]]\ncommand = "x"\n', "codex", ["wrong-value"]),
        (
            None,
            {"$schema": "https://app.kilo.ai/config.json", "mcp": {"a": {"type": "local", "command": ["x"]}}},
            "kilo-code",
            [],
        ),
        (".vscode/settings.json", {"mcp": {"servers": {"a": LOCAL}}}, "vscode", ["unread-file"]),
        (".amp/settings.json", {"amp": SERVERS}, "amp", ["wrong-root-key"]),
        ("claude_desktop_config.json.txt", SERVERS, "claude-desktop", ["misnamed-file"]),
        ("claude_desktop_config (1).json", SERVERS, "claude-desktop", ["misnamed-file"]),
        (".cursor/mcp.json.json", SERVERS, "cursor", ["misnamed-file"]),
        ("notes.json.txt", SERVERS, "generic", []),
    ],
)
def test_a_file_is_read_in_the_way_that_fits(filename, text, client, expected):
    report = check(text, filename)
    assert (report.to_dict()["client"], faults(report)) == (client, expected)


@pytest.mark.parametrize(
    ("entry", "rule", "named"),
    [
        ({"url": URL}, "missing-type", "Claude Code"),
        (
            {**LOCAL, "args": ["${env:A}"]},
            "unexpanded-variable",
            "Claude Code, VS Code, Copilot CLI, Kimi Code, Qwen Code",
        ),
        ({"url": URL, "type": "streamableHttp"}, "unsupported-transport", "Claude Code, VS Code, Copilot CLI"),
    ],
)
def test_a_shared_file_names_each_reader_that_objects(entry, rule, named):
    report = check(config(a=entry), ".mcp.json")
    [finding] = [found for found in report.findings if (found["rule"], found["severity"]) == (rule, "warning")]
    assert report.valid
    assert finding["message"].endswith(f": {named}.")
    assert faults(check(mcpconf.fix(config(a=entry), filename=".mcp.json").text, ".mcp.json")) == []


def test_a_shared_file_repeats_no_error_and_lets_a_sound_one_pass():
    assert faults(check(config(a={**LOCAL, "args": "a"}), ".mcp.json")) == ["wrong-value"]
    assert faults(check(config(a={**LOCAL, "env": {"A": "${A}"}}), ".mcp.json")) == []
    assert faults(check(config(a={"url": URL}), ".mcp.json", client="copilot-cli")) == []


BUNDLE = {
    "manifest_version": "0.3",
    "name": "notes",
    "repository": {"type": "git", "url": "https://example.com/mcp"},
    "server": {
        "mcp_config": {"command": "node", "args": ["${__dirname}${/}a.js", "${DOCUMENTS}/a", "${user_config.b}"]}
    },
}


@pytest.mark.parametrize(
    ("filename", "data", "client", "expected"),
    [
        (".mcp.json", {"notes": FROM_PLUGIN}, "claude-code", []),
        (None, {"mcpServers": {"notes": FROM_PLUGIN}}, "claude-code", []),
        ("/home/a/.claude/plugins/cache/b/c/1/.mcp.json", {"notes": LOCAL}, "claude-code", []),
        (".claude-plugin/plugin.json", {"name": "a", "mcpServers": {"notes": FROM_PLUGIN}}, "claude-code", []),
        (
            "gemini-extension.json",
            {"name": "a", "mcpServers": {"notes": {"command": "${extensionPath}${/}a"}}},
            "gemini-cli",
            [],
        ),
        ("gemini-extension.json", {"mcpServers": {"notes": {**LOCAL, "trust": True}}}, "gemini-cli", ["foreign-field"]),
        ("manifest.json", {**BUNDLE, "user_config": {"b": {}}}, "claude-desktop", []),
        ("manifest.json", BUNDLE, "claude-desktop", ["undefined-variable"]),
    ],
)
def test_plugins_extensions_and_bundles(filename, data, client, expected):
    report = check(data, filename)
    assert (report.to_dict()["client"], faults(report), [*loading(report).values()]) == (client, expected, [True])


def test_a_plugin_s_manifest_may_name_other_files():
    report = check({"name": "a", "author": {"url": URL}, "mcpServers": "./servers.json"}, ".claude-plugin/plugin.json")
    assert (report.valid, rules(report)) == (True, ["no-servers"])


def test_the_command_tells_a_plugin_by_the_folder_beside_it(tmp_path):
    (tmp_path / ".mcp.json").write_text(json.dumps({"notes": LOCAL}))
    assert main(["check", str(tmp_path)]) == 1
    (tmp_path / ".claude-plugin").mkdir()
    assert main(["check", "--strict", str(tmp_path)]) == 0


def test_a_folder_search_passes_over_unrelated_files(tmp_path, capsys):
    files = {
        "data/mcp.json": {"city": "Macapa", "servers": [{"url": "https://example.com"}]},
        "web/manifest.json": {"manifest_version": 3, "commands": {}},
        "tool/mcp.json": SERVERS,
        "bundle/manifest.json": BUNDLE,
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(json.dumps(data))
    assert main(["check", "--format", "json", str(tmp_path)]) == 0
    assert [report["client"] for report in json.loads(capsys.readouterr().out)] == ["claude-desktop", "generic"]
