"""The less usual places in which the apps look."""

import json

import pytest

from support.configs import URL, config, sound_entry

REMOTE = {"type": "http", "url": URL}
ROO = "globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json"


@pytest.mark.parametrize(
    ("client", "path", "variables"),
    [
        ("vscode", "~/.config/Code - Insiders/User/mcp.json", {}),
        ("vscode", "~/.config/Code/User/profiles/-5a1/mcp.json", {}),
        ("roo-code", f"~/.config/VSCodium/User/{ROO}", {}),
        ("continue", "~/.continue/mcpServers/a.yaml", {}),
        ("continue", ".continue/mcpServers/a.yml", {}),
        ("goose", "/etc/goose/config.yaml", {}),
        ("goose", "/opt/team.yaml", {"GOOSE_ADDITIONAL_CONFIG_FILES": "/opt/gone.yaml:/opt/team.yaml"}),
        ("opencode", "/etc/opencode/opencode.json", {}),
        ("gemini-cli", "/opt/policy/system-defaults.json", {"GEMINI_CLI_SYSTEM_SETTINGS_PATH": "/opt/policy/a.json"}),
    ],
)
def test_a_file_is_found(computer, client, path, variables):
    made = computer()
    made.install("/usr/bin/notes-server")
    made.variables |= variables
    made.write(path, config(client, notes=sound_entry(client)))
    made.trust(client)
    assert (made.statuses(), made.rules()) == ([("notes", client, "loads")], [])


def test_editions_and_profiles_do_not_override_each_other(computer):
    made = computer()
    for folder in ("Code/User", "Code - Insiders/User", "Code/User/profiles/a"):
        made.write(f"~/.config/{folder}/mcp.json", config("vscode", notes=REMOTE))
    assert (made.statuses(), made.rules("note")) == ([("notes", "vscode", "loads")] * 3, [])


def test_a_plugins_manifest_is_read_and_its_replaced_version_is_not(computer):
    made = computer()
    made.variables["CLAUDE_CONFIG_DIR"] = "/data"
    made.trust("claude-code")
    made.write("/data/settings.json", '{"enabledPlugins": {"kit@shop": true}}')
    cache = "/data/plugins/cache/shop/kit"
    made.write(f"{cache}/1/.mcp.json", config(a={"command": "gone"}))
    made.write(f"{cache}/1/.orphaned_at", "1")
    made.write(f"{cache}/2/.claude-plugin/plugin.json", json.dumps({"name": "kit", "mcpServers": {"a": REMOTE}}))
    assert (made.statuses(), made.rules("warning", "note")) == ([("a", "claude-code", "loads")], [])


def test_claude_codes_newest_log_for_this_folder_counts(computer):
    made = computer()
    made.write("~/.claude.json", config(my_db=REMOTE))
    made.trust("claude-code")
    failed = json.dumps({"error": "Connection failed: getaddrinfo ENOTFOUND example.com"})
    made.write("~/.cache/claude-cli-nodejs/-other/mcp-logs-my-db/1.jsonl", failed)
    assert made.statuses() == [("my_db", "claude-code", "loads")]
    made.write("~/.cache/claude-cli-nodejs/-home-ada-work/mcp-logs-my-db/1.jsonl", failed)
    assert (made.statuses(), made.rules()) == ([("my_db", "claude-code", "failed")], ["logged-failure"])


def test_a_linked_folder_is_checked_but_not_searched(computer):
    made = computer()
    made.write("~/shared/mcp.json", '{"mcpServers":{,}')
    made.write("~/shared/deep/.mcp.json", "{")
    made.write(".mcp.json", config(notes=REMOTE))
    made.local(".cursor").symlink_to("../shared")
    made.local("loop").symlink_to(".")
    code, out, _err = made.run("check", made.local("."), "--format", "json")
    assert (code, [file["path"].partition("/work/")[2] for file in json.loads(out)]) == (
        1,
        [".mcp.json", ".cursor/mcp.json"],
    )
    assert made.run("doctor")[0] == 1


def test_an_app_that_only_borrows_a_file_is_not_listed(computer):
    made = computer("windows")
    made.write(".vscode/mcp.json", config("vscode", a=REMOTE))
    made.write(".cursor/mcp.json", config(a=REMOTE))
    made.write(".mcp.json", config(b=REMOTE))
    assert {client for _name, client, _status in made.statuses()} <= {"vscode", "cursor", "claude-code"}


def test_a_shared_file_in_one_apps_own_form_is_that_apps(computer):
    made = computer("windows")
    made.write(".mcp.json", config("visual-studio", a=REMOTE))
    assert (made.statuses(), made.rules()) == ([("a", "visual-studio", "loads")], [])


def test_xcodes_files_do_not_meet_the_terminals(computer):
    made = computer("macos")
    made.write("~/.codex/config.toml", config("codex", a={"url": URL}))
    made.write("~/Library/Developer/Xcode/CodingAssistant/codex/config.toml", config("codex", a={"args": []}))
    made.write("~/Library/Developer/Xcode/CodingAssistant/ClaudeAgentConfig/.claude.json", config(b=REMOTE))
    assert made.statuses() == [("a", "codex", "elsewhere"), ("a", "codex", "loads"), ("b", "claude-code", "elsewhere")]
    assert (made.rules(), "Only the agent inside Xcode" in made.run("doctor")[1]) == (["missing-transport"], True)


def test_a_profile_of_codex_is_not_in_force_and_may_hold_only_a_switch(computer):
    made = computer()
    made.write("~/.codex/config.toml", config("codex", a={"url": URL}))
    made.write("~/.codex/work.config.toml", config("codex", a={"enabled": False}, b={"url": URL}))
    assert [status for *_names, status in made.statuses()] == ["elsewhere", "loads", "elsewhere"]
    assert made.rules("error") == []


def test_a_config_in_a_variable_is_named_and_not_shown(computer):
    made = computer()
    made.variables["OPENCODE_CONFIG_CONTENT"] = '{"mcp": {"plum": {}}}'
    out = made.run("doctor")[1]
    assert ("OPENCODE_CONFIG_CONTENT" in out, "plum" in out) == (True, False)


def test_a_plugins_script_is_looked_for_in_its_own_folder(computer):
    made = computer()
    made.install("/usr/bin/node")
    made.trust("claude-code")
    made.trust("gemini-cli")
    made.write("~/.claude/settings.json", '{"enabledPlugins": {"kit@shop": true}}')
    plugin, extension = "~/.claude/plugins/cache/shop/kit/1", "~/code/kit"

    def running(folder):
        return {name: {"command": "node", "args": [f"{folder}/{name}.js"]} for name in ("built", "gone")}

    made.write(f"{plugin}/.claude-plugin/plugin.json", '{"name": "kit", "mcpServers": "./mcp/servers.json"}')
    made.write(f"{plugin}/mcp/servers.json", config(**running("${CLAUDE_PLUGIN_ROOT}")))
    link = {"type": "link", "source": "/home/ada/code/kit"}
    made.write("~/.gemini/extensions/kit/.gemini-extension-install.json", json.dumps(link))
    made.write(f"{extension}/gemini-extension.json", config(**running("${extensionPath}")))
    for folder in (plugin, extension):
        made.write(f"{folder}/built.js", "")
    assert [status for *_names, status in made.statuses()] == ["loads", "loads", "will-not-start", "will-not-start"]


def test_a_file_reference_that_leads_nowhere_stops_opencode(computer):
    made = computer()
    entry = {"type": "remote", "url": URL}
    made.write("~/.config/opencode/opencode.json", config("opencode", a=entry))
    made.write("opencode.json", config("opencode", b={**entry, "headers": {"A": "{file:~/a}", "B": "{file:./b}"}}))
    made.write("~/a", "1")
    assert ({status for *_names, status in made.statuses()}, made.rules()) == ({"not-loaded"}, ["missing-file"])
    made.write("b", "1")
    assert {status for *_names, status in made.statuses()} == {"loads"}


def test_a_variable_that_the_apps_own_file_sets(computer):
    made = computer()
    made.write("~/.codex/config.toml", config("codex", a={"url": URL, "bearer_token_env_var": "ACME_TOKEN"}))
    made.write("~/.claude.json", config(a={**REMOTE, "headers": {"Authorization": "Bearer ${ACME_TOKEN}"}}))
    assert made.rules() == ["unset-variable"] * 2
    made.write("~/.codex/.env", "ACME_TOKEN=plum\n")
    made.write("~/.claude/settings.json", '{"env": {"ACME_TOKEN": "plum"}}')
    assert made.rules() == []


def test_vs_codes_other_files(computer):
    made = computer()
    made.write("~/.vscode-server/data/User/mcp.json", config("vscode", a=REMOTE))
    made.write("all.code-workspace", json.dumps({"settings": {"mcp": {"servers": {"b": REMOTE}}}}))
    made.write(".devcontainer/devcontainer.json", '{"image": "node"}')
    assert (made.statuses(), made.rules()) == ([("a", "vscode", "loads"), ("b", "vscode", "elsewhere")], [])


def test_a_link_that_leads_nowhere_is_reported(computer):
    made = computer()
    made.local("~/.cursor").mkdir()
    made.local("~/.cursor/mcp.json").symlink_to("gone.json")
    code, out, _err = made.run("doctor")
    assert (code, "~/.cursor/mcp.json: The path is a link" in out) == (2, True)


def test_a_containers_paths_are_not_looked_for_on_the_host(computer):
    made = computer()
    made.write("librechat.yaml", config("librechat", a={"command": "node", "args": ["/app/s.js"]}))
    assert made.statuses() == [("a", "librechat", "will-not-start")]
    made.write("docker-compose.yml", "services: {}")
    assert made.statuses() == [("a", "librechat", "loads")]
