"""Homes in which an app's gate decides. `doctor` is tested on all, and the real app on those with no system file.

In a file, PROJECT and HOME stand for those folders, and `servers(...)` for entries that run the test's own server.
"""

from typing import NamedTuple

from mcpconf.syntax import dump


class Local(NamedTuple):
    """A local server's entry. `marker` is its last argument."""

    marker: str
    more: tuple = ()


class Home(NamedTuple):
    id: str
    client: str
    files: dict
    # By status, the names that have it. A name that two files define is given with its marker.
    expected: dict
    folder: str = "~/project"
    variables: tuple = ()
    # False where the app shows this only in an interactive session, or needs a file outside the home.
    can_be_run: bool = True

    def texts(self, home, command):
        """By path, each file's text, with `command` as the start of every server's command line."""

        def filled(data):
            if isinstance(data, Local):
                words = [*command, data.marker]
                if self.client == "opencode":
                    return {"type": "local", "command": words, **dict(data.more)}
                return {"command": words[0], "args": words[1:], **dict(data.more)}
            if isinstance(data, dict) and "serverCommand" in data:
                return {"serverCommand": [*command, data["serverCommand"]]}
            if isinstance(data, dict):
                return {filled(key): filled(value) for key, value in data.items()}
            if isinstance(data, str):
                return data.replace("HOME", home).replace("PROJECT", f"{home}/project")
            return list(map(filled, data)) if isinstance(data, list) else data

        return {
            path: data if isinstance(data, str) else dump(data, "toml" if path.endswith(".toml") else "json")
            for path, data in zip(self.files, map(filled, self.files.values()), strict=True)
        }


def servers(markers, root="mcpServers", **more):
    return {root: {marker.partition("@")[0]: Local(marker, tuple(more.items())) for marker in markers.split()}}


def repository(folder="~/project"):
    return {
        f"{folder}/.git/HEAD": "ref: refs/heads/main\n",
        f"{folder}/.git/objects/x": "",
        f"{folder}/.git/refs/x": "",
    }


WORKTREE = {
    **repository(),
    "~/project/.git/worktrees/w/HEAD": "ref: refs/heads/w\n",
    "~/project/.git/worktrees/w/commondir": "../..\n",
    "~/project/.git/worktrees/w/gitdir": "HOME/linked/.git\n",
    "~/linked/.git": "gitdir: PROJECT/.git/worktrees/w\n",
}


def _state(markers="", **entry):
    return {"~/.claude.json": {**servers(markers), "projects": {"PROJECT": {"hasTrustDialogAccepted": True, **entry}}}}


def _plugin(name, version, marker):
    folder = f"~/.claude/plugins/cache/shop/{name}/{version}"
    return {f"{folder}/.claude-plugin/plugin.json": {"name": name}, f"{folder}/.mcp.json": servers(marker)}


def _installed(*names):
    records = {
        f"{name}@shop": [{"scope": "user", "installPath": f"HOME/.claude/plugins/cache/shop/{name}/2", "version": "2"}]
        for name in names
    }
    shop = {"source": {"source": "github", "repo": "example/shop"}, "installLocation": "HOME/.claude/plugins/shop"}
    return {
        "~/.claude/plugins/installed_plugins.json": {"version": 2, "plugins": records},
        "~/.claude/plugins/known_marketplaces.json": {"shop": shop | {"lastUpdated": "2026-01-01T00:00:00.000Z"}},
        "~/.claude/plugins/shop/.claude-plugin/marketplace.json": {
            "name": "shop",
            "owner": {"name": "shop"},
            "plugins": [{"name": name, "source": f"./{name}"} for name in names],
        },
    }


def _names(*names):
    return [{"serverName": name} for name in names]


SETTINGS, LOCAL_SETTINGS = "~/.claude/settings.json", "~/project/.claude/settings.local.json"
POLICY, SHARED = "/etc/claude-code/managed-settings.json", "~/project/.mcp.json"
APPROVE_ALL = {"enableAllProjectMcpServers": True}
CLAUDE_CODE = [
    Home("untrusted", "claude-code", {"~/.claude.json": servers("u")}, {"waiting": "u"}, can_be_run=False),
    Home(
        "approved-rejected-and-open",
        "claude-code",
        {
            **_state("u b@user"),
            SHARED: servers("a b@project c"),
            LOCAL_SETTINGS: {"enabledMcpjsonServers": ["a", "b"], "disabledMcpjsonServers": ["b", "u"]},
        },
        {"loads": "a b@user u", "off": "b@project", "waiting": "c"},
    ),
    Home(
        "folder-below-a-trusted-one-cannot-approve-itself",
        "claude-code",
        {**_state("u"), "~/project/sub/.mcp.json": servers("a"), "~/project/sub/.claude/settings.json": APPROVE_ALL},
        {"loads": "u", "waiting": "a"},
        "~/project/sub",
        can_be_run=False,
    ),
    Home(
        "off-in-every-scope",
        "claude-code",
        {**_state("u v", disabledMcpServers=["u", "p"]), SHARED: servers("p"), SETTINGS: APPROVE_ALL},
        {"loads": "v", "off": "p u"},
    ),
    Home(
        "deny-beats-joined-allow-lists",
        "claude-code",
        {
            **_state("a b c d"),
            SETTINGS: {"allowedMcpServers": _names("a", "c")},
            LOCAL_SETTINGS: {"allowedMcpServers": _names("b"), "deniedMcpServers": _names("c", "A")},
        },
        {"loads": "a b", "blocked": "c d"},
    ),
    Home(
        "command-displaces-names",
        "claude-code",
        {**_state("a b"), SETTINGS: {"allowedMcpServers": [*_names("a"), {"serverCommand": "b"}]}},
        {"loads": "b", "blocked": "a"},
    ),
    Home(
        "allow-list-of-strings",
        "claude-code",
        {**_state("a"), SETTINGS: {"allowedMcpServers": ["a"]}},
        {"blocked": "a"},
    ),
    Home(
        "variable-in-a-list-and-a-list-that-is-none",
        "claude-code",
        {**_state("a b"), SETTINGS: {"deniedMcpServers": [{"serverCommand": "${WORD}"}], "allowedMcpServers": {}}},
        {"loads": "b", "blocked": "a"},
        variables=(("WORD", "a"),),
    ),
    Home(
        "only-the-managed-allow-list",
        "claude-code",
        {
            **_state("a b"),
            POLICY: {"allowedMcpServers": _names("a"), "allowManagedMcpServersOnly": True},
            SETTINGS: {"allowedMcpServers": _names("b")},
        },
        {"loads": "a", "blocked": "b"},
        can_be_run=False,
    ),
    Home(
        "exclusive-file",
        "claude-code",
        {**_state("u"), "/etc/claude-code/managed-mcp.json": servers("m"), POLICY: {"allowedMcpServers": []}},
        {"loads": "m", "blocked": "u"},
        can_be_run=False,
    ),
    Home(
        "managed-servers",
        "claude-code",
        {**_state("u"), POLICY: servers("m", "managedMcpServers")},
        {"loads": "m u"},
        can_be_run=False,
    ),
    Home(
        "nearest-file-wins",
        "claude-code",
        {
            **_state(),
            **repository(),
            SHARED: servers("a@top b"),
            "~/project/sub/.mcp.json": servers("a@sub"),
            SETTINGS: APPROVE_ALL,
        },
        {"loads": "a@sub b", "overridden": "a@top"},
        "~/project/sub",
    ),
    Home("worktree", "claude-code", {**_state(**servers("a")), **WORKTREE}, {"loads": "a"}, "~/linked"),
    Home(
        "another-projects-server",
        "claude-code",
        {"~/.claude.json": {"projects": {"PROJECT": {"hasTrustDialogAccepted": True}, "HOME/other": servers("o")}}},
        {"elsewhere": "o"},
    ),
    Home(
        "plugins",
        "claude-code",
        {
            **_state(),
            **_installed("on", "off"),
            **_plugin("on", "1", "old"),
            **_plugin("on", "2", "a"),
            **_plugin("off", "2", "b"),
            SETTINGS: {"enabledPlugins": {"on@shop": True, "off@shop": True}},
            LOCAL_SETTINGS: {"enabledPlugins": {"off@shop": False}},
        },
        {"loads": "a", "off": "b"},
    ),
]


def _codex(markers, level=None, **more):
    trust = {"projects": {"PROJECT": {"trust_level": level}}} if level else {}
    return {"~/.codex/config.toml": {**trust, **servers(markers, "mcp_servers"), **more}}


def _codex_plugin(name, version, marker):
    folder = f"~/.codex/plugins/cache/shop/{name}/{version}"
    return {f"{folder}/.codex-plugin/plugin.json": {"name": name}, f"{folder}/.mcp.json": servers(marker)}


IN_PROJECT = {"~/project/.codex/config.toml": servers("p", "mcp_servers")}
BROKEN = {"~/project/.codex/config.toml": "[broken"}
CODEX = [
    Home("not-yet-trusted", "codex", {**_codex("u"), **IN_PROJECT}, {"loads": "u", "waiting": "p"}),
    Home("untrusted", "codex", {**_codex("u", "untrusted"), **IN_PROJECT}, {"loads": "u", "blocked": "p"}),
    Home(
        "from-a-folder-inside",
        "codex",
        {**_codex("u", "trusted"), **IN_PROJECT, **repository(), "~/project/sub/.cursor/mcp.json": "{}"},
        {"loads": "p u"},
        "~/project/sub",
    ),
    Home("broken-and-trusted", "codex", {**_codex("u", "trusted"), **BROKEN}, {"not-loaded": "u"}),
    Home("broken-and-untrusted", "codex", {**_codex("u", "untrusted"), **BROKEN}, {"loads": "u"}),
    Home(
        "plugins",
        "codex",
        {
            **_codex("u", plugins={"on@shop": {"enabled": True}}),
            **_codex_plugin("on", "1.9.0", "old"),
            **_codex_plugin("on", "1.10.0", "a"),
            **_codex_plugin("unlisted", "local", "b"),
        },
        {"loads": "a u", "off": "b"},
    ),
    Home(
        "system-files",
        "codex",
        {
            **_codex("a@user b c"),
            "/etc/codex/config.toml": servers("a@system s", "mcp_servers"),
            "/etc/codex/managed_config.toml": {"mcp_servers": {"b": {"enabled": False}}},
            "/etc/codex/requirements.toml": {"mcp_servers": {name: {"identity": {"command": "run"}} for name in "abs"}},
        },
        {"loads": "a@user s", "off": "b", "blocked": "c", "overridden": "a@system b"},
        can_be_run=False,
    ),
]


def _gemini(markers, rule="TRUST_FOLDER", **more):
    signed_in = {"security": {"auth": {"selectedType": "gemini-api-key"}}}
    return {
        "~/.gemini/settings.json": {**signed_in, **servers(markers), **more},
        "~/.gemini/trustedFolders.json": {"PROJECT": rule} if rule else {},
    }


def _extension(name):
    return {f"~/.gemini/extensions/{name}/gemini-extension.json": {"name": name, "version": "1", **servers(name)}}


GEMINI_PROJECT = "~/project/.gemini/settings.json"
GEMINI_CLI = [
    Home("not-yet-trusted", "gemini-cli", _gemini("u", None), {"waiting": "u"}),
    Home("untrusted", "gemini-cli", _gemini("u", "DO_NOT_TRUST"), {"blocked": "u"}),
    Home(
        "excluded-by-the-project",
        "gemini-cli",
        {**_gemini("a Notes"), GEMINI_PROJECT: {"mcp": {"excluded": ["a", "notes"]}}},
        {"loads": "Notes", "off": "a"},
    ),
    Home(
        "allow-lists-with-nothing-in-common",
        "gemini-cli",
        {**_gemini("a b c", mcp={"allowed": ["a"]}), GEMINI_PROJECT: {"mcp": {"allowed": ["b"]}}},
        {"loads": "a b c"},
    ),
    Home(
        "switches-and-extensions",
        "gemini-cli",
        {
            **_gemini("Notes b"),
            **_extension("e"),
            **_extension("f"),
            "~/.gemini/mcp-server-enablement.json": {"notes": {"enabled": False}, "b": {"enabled": True}},
            "~/.gemini/extensions/extension-enablement.json": {
                "e": {"overrides": ["!HOME/*"]},
                "f": {"overrides": ["!HOME/*", "PROJECT/*"]},
            },
        },
        {"loads": "b f", "off": "Notes e"},
    ),
    Home(
        "fields-over-an-extensions-server",
        "gemini-cli",
        {**_gemini("", mcpServers={"e": {"excludeTools": ["erase"]}}), **_extension("e")},
        {"loads": "e", "overridden": "e"},
    ),
    Home(
        "only-the-working-folders-file",
        "gemini-cli",
        {**_gemini("u"), **repository(), GEMINI_PROJECT: servers("p")},
        {"loads": "u", "elsewhere": "p"},
        "~/project/sub",
    ),
]

COPILOT_OWN = {"~/.copilot/mcp-config.json": servers("u")}
OPENCODE_OWN = "~/.config/opencode/opencode"
OTHERS = [
    Home("not-yet-trusted", "copilot-cli", {**COPILOT_OWN, SHARED: servers("p")}, {"loads": "u", "waiting": "p"}),
    Home(
        "switches",
        "copilot-cli",
        {
            **COPILOT_OWN,
            **repository(),
            SHARED: servers("p"),
            "~/project/sub/.mcp.json": servers("d", disabled=True),
            "~/.copilot/config.json": {"trustedFolders": ["PROJECT"]},
            "~/.copilot/settings.json": {"disabledMcpServers": ["u", "P"]},
        },
        {"loads": "p", "off": "d u"},
        "~/project/sub",
    ),
    Home(
        "order-of-files",
        "opencode",
        {
            f"{OPENCODE_OWN}.json": servers("a", "mcp"),
            f"{OPENCODE_OWN}.jsonc": {"mcp": {"a": {"enabled": False}}},
            "~/.config/opencode/config.json": servers("c", "mcp"),
            "~/.opencode/opencode.json": servers("h@home", "mcp"),
            "~/project/.opencode/opencode.json": servers("d@top h@top", "mcp"),
            "~/project/sub/.opencode/opencode.json": servers("d@sub", "mcp"),
        },
        {"loads": "c d@top h@home", "off": "a", "overridden": "a d@sub h@top"},
        "~/project/sub",
    ),
    Home(
        "no-project-files",
        "opencode",
        {f"{OPENCODE_OWN}.json": servers("u", "mcp"), "~/project/opencode.json": servers("p", "mcp")},
        {"loads": "u", "blocked": "p"},
        variables=(("OPENCODE_DISABLE_PROJECT_CONFIG", "1"),),
    ),
    Home(
        "wildcards-and-approval",
        "qwen-code",
        {
            "~/.qwen/settings.json": {**servers("a web-1"), "mcp": {"excluded": ["A", "web-*"]}},
            "~/project/.qwen/settings.json": servers("p"),
        },
        {"loads": "a", "off": "web-1", "waiting": "p"},
    ),
    Home(
        "lists",
        "vscode",
        {
            "~/project/.vscode/mcp.json": servers("a b", "servers"),
            "~/.config/Code/User/settings.json": '{\n  // Policy\n  "chat.mcp.deniedServers": [{"serverName": "b"}]\n}',
        },
        {"loads": "a", "blocked": "b"},
        can_be_run=False,
    ),
    Home(
        "no-access",
        "vscode",
        {
            "~/project/.vscode/mcp.json": servers("a", "servers"),
            "~/project/.vscode/settings.json": {"chat.mcp.access": "none"},
        },
        {"blocked": "a"},
        can_be_run=False,
    ),
]
HOMES = [*CLAUDE_CODE, *CODEX, *GEMINI_CLI, *OTHERS]


def title(home):
    return f"{home.client}/{home.id}"
