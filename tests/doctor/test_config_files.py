"""The files that the commands for several apps work on."""

from mcpconf.clients import get_client
from mcpconf.doctor.config_files import config_files, usual_file
from support.configs import LOCAL, config


def test_only_the_users_own_files_are_listed_and_each_once(computer):
    made = computer()
    others = ("/etc/gemini-cli/settings.json", "~/.gemini/extensions/a/gemini-extension.json", ".claude/mcp.json")
    for path in ("~/.claude.json", "~/.copilot/mcp-config.json", "~/.config/Code/User/mcp.json", ".mcp.json", *others):
        made.write(path, config(notes=LOCAL))
    assert sorted(
        (made.machine.shown(file.path), file.client.id, file.scope) for file in config_files(made.machine)
    ) == [
        ("./.mcp.json", "claude-code", "project"),
        ("~/.claude.json", "claude-code", "user"),
        ("~/.config/Code/User/mcp.json", "vscode", "user"),
        ("~/.copilot/mcp-config.json", "copilot-cli", "user"),
    ]


def test_the_usual_file_is_the_one_that_exists_or_the_one_to_make(computer):
    made = computer()
    made.variables["CODEX_HOME"] = "/data"
    made.write("opencode.jsonc", "{}")

    def path(client, scope):
        file = usual_file(made.machine, get_client(client), scope)
        return file and made.machine.shown(file.path)

    assert path("codex", "user") == "/data/config.toml"
    assert path("opencode", "project") == "./opencode.jsonc"
    assert path("vscode", "project") == "./.vscode/mcp.json"
    assert path("claude-desktop", "project") is None
