"""Each client's `mcp add` command and install link. A command with a parser was tried at its client's version."""

from __future__ import annotations

from functools import cache

from mcpconf.clients.installing import ASSIGNMENTS, HELP, Grammar, Installer, LinkForm, Option, Pairs


def _claude_code() -> Installer:
    scope = Option("--scope -s", "setting", pattern="local|user|project")
    secret = Option("--client-secret", "setting", takes="none")
    add = Grammar(
        ("claude",),
        (
            Option("--transport -t", "transport", pattern="stdio|http|sse|streamable-http"),
            Option("--env -e", "env", takes="many"),
            Option("--header -H", "headers", takes="many"),
            Option("--client-id", "field", "oauth.clientId", side="remote"),
            Option("--callback-port", "field", "oauth.callbackPort", holds="number", pattern=r"\d+", side="remote"),
            Option("--web", "setting", takes="none", side="remote"),
            *(scope, secret, HELP),
        ),
        parser="commander",
        entries={"stdio": {"type": "stdio", "args": [], "env": {}}, "http": {"type": "http"}, "sse": {"type": "sse"}},
        forbidden=r"[^A-Za-z0-9_-]+",
    )
    return Installer((add, add._replace(options=(scope, secret, HELP), subcommand="mcp add-json", launch="in-json")))


def _codex() -> Installer:
    add = Grammar(
        ("codex",),
        (
            Option("--url", "url"),
            Option("--env", "env"),
            Option("--bearer-token-env-var", "field", "bearer_token_env_var", side="remote"),
            Option("--oauth-resource", "field", "oauth_resource", side="remote"),
            Option("--oauth-client-id", "field", "oauth.client_id", side="remote"),
            Option("--oauth-client-secret", "field", "oauth.client_secret", side="remote"),
            Option("--oauth-client-registration", "setting", side="remote"),
            *(Option(flags, "setting") for flags in ("--config -c", "--enable", "--disable")),
            HELP,
        ),
        parser="clap",
        launch="last",
        address="never",
        env=Pairs("=", trims="name"),
        forbidden=r"[^A-Za-z0-9_.:@/-]+",
        refuses=frozenset({"other-side", "extra-words", "repeats"}),
    )
    return Installer((add,))


def _gemini_cli() -> Installer:
    add = Grammar(
        ("gemini",),
        (
            Option("--transport -t --type", "transport", pattern="stdio|http|sse"),
            Option("--env -e", "env"),
            Option("--header -H", "headers"),
            Option("--timeout", "field", "timeout", holds="number"),
            Option("--trust", "field", "trust", takes="none"),
            Option("--no-trust", "field", "trust", takes="none", sets=False),
            Option("--description", "field", "description"),
            Option("--include-tools --includeTools", "field", "includeTools", takes="many"),
            Option("--exclude-tools --excludeTools", "field", "excludeTools", takes="many"),
            Option("--scope -s", "setting", pattern="user|project"),
            # Its parser takes the names of the command's own arguments for options, and forgets them.
            Option("--name", "nothing"),
            Option("--args", "nothing", takes="none"),
            Option("--debug -d", "nothing", takes="none"),
            Option("--version -v", "stop", takes="none"),
            HELP,
        ),
        parser="yargs",
        launch="before-dashes",
        env=Pairs("=", "dropped", needs_value=True, cuts_value=True),
        headers=Pairs(":", "dropped", "both", needs_value=True),
        entries={"stdio": {"args": []}, "http": {"type": "http"}, "sse": {"type": "sse"}},
        keys={"url": "url"},
        numbers="respelt",
        knows_negatives=True,
    )
    return Installer((add,), aliases=("Gemini",))


def _qwen_code() -> Installer:
    gemini = _gemini_cli().commands[0]
    oauth = {
        "client-id": "clientId",
        "client-secret": "clientSecret",
        "redirect-uri": "redirectUri",
        "authorization-url": "authorizationUrl",
        "token-url": "tokenUrl",
    }
    options = (
        *(option for option in gemini.options if option.flag not in ("--transport", "--debug")),
        Option("--transport -t", "transport", pattern="stdio|http|sse"),
        *(Option(f"--oauth-{flag}", "field", f"oauth.{key}", side="remote") for flag, key in oauth.items()),
        Option("--oauth-scopes", "field", "oauth.scopes", holds="commas", side="remote"),
    )
    add = gemini._replace(
        programs=("qwen",),
        options=options,
        address="unless-told",
        env=gemini.env._replace(cuts_value=False),
        entries={"stdio": {"args": []}, "http": {}, "sse": {}},
        keys={},
    )
    return Installer((add,), aliases=("Qwen", "Qwen Coder"))


def _copilot_cli() -> Installer:
    add = Grammar(
        ("copilot",),
        (
            Option("--transport", "transport", pattern="stdio|http|sse"),
            Option("--env", "env"),
            Option("--header", "headers"),
            Option("--tools", "field", "tools", holds="commas"),
            Option("--timeout", "field", "timeout", holds="number", pattern=r"[1-9]\d{0,9}"),
            *(Option(flag, "setting", takes="none") for flag in ("--json", "--show-secrets")),
            HELP,
        ),
        parser="clap",
        address="by-its-look",
        env=Pairs("=", trims="both"),
        headers=Pairs(":=", trims="both"),
        entries={
            "stdio": {"tools": ["*"], "type": "local", "args": []},
            "http": {"tools": ["*"], "type": "http"},
            "sse": {"tools": ["*"], "type": "sse"},
        },
        refuses=frozenset({"bad-address"}),
    )
    return Installer((add,))


def _opencode() -> Installer:
    add = Grammar(
        ("opencode",),
        (
            Option("--url", "url"),
            Option("--env", "env", takes="many"),
            Option("--header", "headers", takes="many"),
            Option("--log-level", "setting", pattern="DEBUG|INFO|WARN|ERROR"),
            *(Option(flag, "setting", takes="none") for flag in ("--print-logs", "--pure")),
            Option("--version -v", "stop", takes="none"),
            HELP,
        ),
        parser="yargs",
        launch="after-dashes",
        address="never",
        headers=ASSIGNMENTS,
        entries={"stdio": {"type": "local"}, "http": {"type": "remote"}, "sse": {"type": "remote"}},
        refuses=frozenset({"other-side", "bad-address", "extra-words"}),
        numbers="stored",
    )
    return Installer((add,))


def _kilo_code() -> Installer:
    return Installer((_opencode().commands[0]._replace(programs=("kilo", "kilocode")),), aliases=("Kilo",))


def _amp() -> Installer:
    add = Grammar(
        ("amp",),
        (
            Option("--env", "env"),
            Option("--header", "headers"),
            Option("--workspace", "setting", takes="none"),
            *(Option(flag, "setting") for flag in ("--settings-file", "--log-level", "--log-file")),
            HELP,
        ),
        parser="commander",
        address="by-its-look",
        env=Pairs("=", needs_value=True),
        headers=Pairs("=", needs_value=True),
        entries={"stdio": {}, "http": {}, "sse": {}},
        forbidden=r"[^A-Za-z0-9_@/-]+",
        refuses=frozenset({"other-side", "extra-words"}),
        splits="at-last-dashes",
    )
    return Installer((add,))


def _factory_droid() -> Installer:
    add = Grammar(
        ("droid",),
        (
            Option("--type", "transport", pattern="stdio|http|sse"),
            Option("--env", "env"),
            Option("--header", "headers"),
            Option("--no-oauth", "field", "oauth", takes="none", sets=False, side="remote"),
            HELP,
        ),
        parser="commander",
        entries={
            "stdio": {"type": "stdio", "args": [], "disabled": False},
            "http": {"type": "http", "disabled": False},
            "sse": {"type": "sse", "disabled": False},
        },
        refuses=frozenset({"other-side", "bad-address"}),
        splits="line",
        knows_negatives=True,
    )
    return Installer((add,), aliases=("Factory", "Droid"))


def _augment() -> Installer:
    settings = (*(Option(flags, "setting", takes="none") for flags in ("--replace -r", "--project", "--local")), HELP)
    add = Grammar(
        ("auggie",),
        (
            Option("--transport -t", "transport", pattern="stdio|http|sse"),
            Option("--url -u", "url"),
            Option("--command -c", "command"),
            Option("--args", "args", holds="spaces"),
            Option("--env -e", "env"),
            Option("--header -H", "headers"),
            *settings,
        ),
        parser="commander",
        env=Pairs("=", "dropped"),
        headers=Pairs(":", "dropped", "both"),
        entries={"stdio": {"type": "stdio", "env": {}}, "http": {"type": "http"}, "sse": {"type": "sse"}},
        forbidden=r"\.+",
        splits="arguments",
    )
    add_json = add._replace(options=settings, subcommand="mcp add-json", launch="in-json", parser=None)
    return Installer((add, add_json), aliases=("Augment", "Augment Code", "Auggie"))


def _mistral_vibe() -> Installer:
    add = Grammar(
        ("vibe",),
        (
            Option("--transport", "transport", pattern="stdio|streamable-http|http"),
            Option("--url", "url"),
            Option("--name", "name"),
            Option("--command", "command"),
            Option("--arg", "args"),
            Option("--env", "env"),
            Option("--header", "headers"),
            Option("--api-key-env --bearer-token-env-var", "field", "api_key_env", side="remote"),
            Option("--api-key-header", "field", "api_key_header", side="remote"),
            Option("--api-key-format", "field", "api_key_format", side="remote"),
            Option("--startup-timeout-sec", "field", "startup_timeout_sec", holds="number"),
            Option("--tool-timeout-sec", "field", "tool_timeout_sec", holds="number"),
            Option("--scope", "setting", side="remote"),
            *(Option(flag, "setting", takes="none", side="remote") for flag in ("--no-login", "--allow-insecure-http")),
            HELP,
        ),
        parser="clap",
        launch="in-options",
        address="never",
        headers=ASSIGNMENTS,
        entries={"stdio": {"transport": "stdio"}, "http": {"transport": "streamable-http"}},
        refuses=frozenset({"extra-words"}),
        sets_up_login=True,
    )
    return Installer((add,), aliases=("Vibe",))


def _antigravity() -> Installer:
    options = Option("--type", "transport"), Option("--env", "env"), Option("--header", "headers")
    return Installer((Grammar(("agy",), options),), aliases=("Antigravity",))


def _vscode() -> Installer:
    add = Grammar(
        ("code", "code-insiders"),
        (Option("--add-mcp", "entry"), Option("--profile", "setting")),
        subcommand="",
        parser="commander",
        launch="in-json",
    )
    links = (
        LinkForm(
            r"https://(?:insiders\.)?vscode\.dev/redirect/mcp/install",
            "json",
            written="https://vscode.dev/redirect/mcp/install",
            takes_inputs=True,
        ),
        LinkForm(r"vscode(?:-insiders)?:(?://)?mcp/install", "whole", takes_inputs=True),
        LinkForm(r"https://(?:insiders\.)?vscode\.dev/redirect", "wrapped"),
    )
    return Installer((add,), links, aliases=("VSCode", "Visual Studio Code", "VS Code Insiders"))


def _cursor() -> Installer:
    # GitHub does not let a README link to cursor://.
    web = r"https://(?:www\.)?cursor\.com/(?:(?:[a-z]{2}(?:-[A-Z]{2})?/)?install-mcp|link/mcp(?:%2F|/)install)"
    links = (
        LinkForm(web, "base64", written="https://cursor.com/en/install-mcp", joins_command=True),
        LinkForm(r"cursor://anysphere\.cursor-deeplink/mcp/install", "base64", joins_command=True),
    )
    return Installer(links=links)


def _lm_studio() -> Installer:
    links = (
        LinkForm(r"https://lmstudio\.ai/install-mcp", "base64", written="https://lmstudio.ai/install-mcp"),
        LinkForm(r"lmstudio://add_mcp", "base64"),
    )
    return Installer(links=links)


def _kiro() -> Installer:
    link = LinkForm(r"https://kiro\.dev/launch/mcp/add", "json", written="https://kiro.dev/launch/mcp/add")
    return Installer(links=(link,))


def _goose() -> Installer:
    link = LinkForm(
        r"goose://extension|https://block\.github\.io/goose/extension",
        "fields",
        written="https://block.github.io/goose/extension",
        programs=("npx", "npx.cmd", "uvx", "docker", "jbang", "cu", "goosed", "i-ching-mcp-server"),
    )
    return Installer(links=(link,))


_INSTALLERS = {
    "amp": _amp,
    "antigravity": _antigravity,
    "augment": _augment,
    "claude-code": _claude_code,
    "codex": _codex,
    "copilot-cli": _copilot_cli,
    "cursor": _cursor,
    "factory-droid": _factory_droid,
    "gemini-cli": _gemini_cli,
    "goose": _goose,
    "kilo-code": _kilo_code,
    "kiro": _kiro,
    "lm-studio": _lm_studio,
    "mistral-vibe": _mistral_vibe,
    "opencode": _opencode,
    "qwen-code": _qwen_code,
    "vscode": _vscode,
}


@cache
def installer(client_id: str) -> Installer:
    return _INSTALLERS.get(client_id, Installer)()
