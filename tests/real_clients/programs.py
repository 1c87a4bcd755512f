"""The command-line clients, from their makers' packages, and how each is made to show what it has loaded."""

import json
from typing import NamedTuple

from real_clients.mock import PORT

# Where a client would ask a model, it gets "not found" from the mock, by when it has started its servers.
NO_MODEL = f"http://127.0.0.1:{PORT}/no-model/v1"


class Program(NamedTuple):
    package: str
    pin: str
    # The folder that holds the command, inside the installation.
    folder: str
    # Where it gets the user's servers from, in the home folder.
    file: str
    loads: str
    # False where `loads` only lists the servers.
    connects: bool = True
    env: tuple[str, ...] = ()
    # By path in the home folder. PROJECT stands for the working folder.
    setup: tuple[tuple[str, str], ...] = ()
    # Where `mcp add` writes, as a glob, if that is not `file`.
    adds_to: str | None = None
    registry: str = "npm"
    # A session, where `loads` does not go through all of the client's gates.
    chats: str | None = None
    # The oldest Node.js that it runs on.
    node: int = 20


KIMI_MODEL = f"""default_model = "m"
providers.p = {{type = "openai", base_url = "{NO_MODEL}", api_key = "none"}}
models.m = {{provider = "p", model = "m", max_context_size = 100000}}
"""
BIN = "node_modules/.bin"
PROGRAMS = {
    "claude-code": Program(
        "@anthropic-ai/claude-code",
        "2.1.358",
        BIN,
        "project/.mcp.json",
        "claude mcp list",
        adds_to=".claude.json",
        env=("DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"),
        setup=(
            (".claude.json", json.dumps({"projects": {"PROJECT": {"hasTrustDialogAccepted": True}}})),
            (".claude/settings.json", json.dumps({"enableAllProjectMcpServers": True})),
        ),
    ),
    "codex": Program(
        "@openai/codex",
        "0.177.3",
        BIN,
        ".codex/config.toml",
        "codex -c analytics.enabled=false --disable plugins --disable apps debug prompt-input",
        chats="codex -c analytics.enabled=false --disable apps debug prompt-input",
    ),
    "gemini-cli": Program(
        "@google/gemini-cli",
        "0.72.0",
        BIN,
        ".gemini/settings.json",
        "gemini mcp list",
        adds_to="project/.gemini/settings.json",
        env=(
            "GEMINI_TELEMETRY_ENABLED=false",
            "GEMINI_CLI_NO_RELAUNCH=true",
            "GEMINI_API_KEY=none",
            f"GOOGLE_GEMINI_BASE_URL={NO_MODEL}",
        ),
        chats="gemini --model none --prompt hello",
        setup=(
            (".gemini/trustedFolders.json", json.dumps({"PROJECT": "TRUST_FOLDER"})),
            ("project/.gemini/settings.json", json.dumps({"security": {"auth": {"selectedType": "gemini-api-key"}}})),
        ),
    ),
    "copilot-cli": Program(
        "@github/copilot",
        "1.0.102",
        BIN,
        ".copilot/mcp-config.json",
        "copilot --prompt hello",
        env=(
            *("COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false"),
            *(f"COPILOT_PROVIDER_BASE_URL={NO_MODEL}", "COPILOT_MODEL=none"),
        ),
    ),
    "opencode": Program(
        "opencode-ai",
        "1.19.5",
        BIN,
        ".config/opencode/opencode.json",
        "opencode mcp list",
        adds_to=".config/opencode/opencode.json*",
        env=tuple(f"OPENCODE_DISABLE_{what}=1" for what in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS")),
    ),
    "kilo-code": Program(
        "@kilocode/cli-linux-x64",
        "7.7.9",
        "node_modules/@kilocode/cli-linux-x64/bin",
        ".config/kilo/kilo.json",
        "kilo mcp list",
        adds_to=".config/kilo/kilo.json*",
        env=tuple(f"KILO_DISABLE_{what}=1" for what in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS")),
    ),
    "qwen-code": Program(
        "@qwen-code/qwen-code",
        "0.24.4",
        BIN,
        ".qwen/settings.json",
        "qwen mcp list",
        env=("OPENAI_API_KEY=none", f"OPENAI_BASE_URL={NO_MODEL}", "OPENAI_MODEL=none"),
        chats="qwen --auth-type openai --prompt hello",
    ),
    "kimi-code": Program(
        "@moonshot-ai/kimi-code",
        "2.1.0",
        BIN,
        ".kimi-code/mcp.json",
        "kimi -p hello",
        setup=((".kimi-code/config.toml", KIMI_MODEL),),
        node=22,
    ),
    "factory-droid": Program(
        "@factory/cli-linux-x64",
        "0.225.2",
        "node_modules/@factory/cli-linux-x64/bin",
        ".factory/mcp.json",
        "droid mcp list",
    ),
    "mistral-vibe": Program(
        "mistral-vibe",
        "3.0.2",
        "bin",
        ".vibe/config.toml",
        "vibe --prompt hello",
        env=("MISTRAL_API_KEY=none", f'VIBE_PROVIDERS=[{{"name": "mistral", "api_base": "{NO_MODEL}"}}]'),
        registry="pypi",
    ),
    "amp": Program(
        "@ampcode/cli-linux-x64",
        "0.0.1790142911-g7618fb",
        "node_modules/@ampcode/cli-linux-x64",
        ".config/amp/settings.json",
        "amp mcp list --json",
        connects=False,
    ),
    "augment": Program(
        "@augmentcode/auggie", "0.36.0", BIN, ".augment/settings.json", "auggie mcp list --json", connects=False
    ),
    "cline": Program(
        "cline",
        "3.0.76",
        BIN,
        ".cline/data/settings/cline_mcp_settings.json",
        "cline config mcp --json",
        connects=False,
        env=("CLINE_NO_AUTO_UPDATE=1",),
    ),
}
