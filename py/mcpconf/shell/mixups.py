"""Words that people give to the wrong launcher, and what they meant."""

from __future__ import annotations

from typing import NamedTuple

from mcpconf.base.patterns import regex


class Mixup(NamedTuple):
    # Keys of `LAUNCHERS`, and the words that none of them takes.
    launchers: tuple[str, ...]
    words: str
    # The launcher that was meant, if it was another.
    meant: str | None = None
    # What takes the word's place; None leaves it.
    becomes: str | None = ""


NPX = ("npx", "bunx", "pnpx", "npm exec", "pnpm dlx")
UVX = ("uvx", "uv tool run")
PYTHON = ("python", "py")

FOREIGN_OPTIONS = (
    Mixup((*UVX, "uv run", "pipx run", "docker run", *PYTHON), "-y --yes"),
    Mixup(UVX, "-m --module --no-project"),
    Mixup(UVX, "--package --spec", becomes="--from"),
    Mixup(("pipx run",), "--from", becomes="--spec"),
    Mixup(("npx",), "-m -g --global"),
    Mixup((*NPX, "uv", "uv run", *PYTHON), "--from", "uvx", None),
    Mixup(("uv",), "-m", "uv run", None),
    Mixup(PYTHON, "--directory", "uv", None),
    Mixup(("node",), "-y --yes", "npx", None),
    Mixup(("node",), "-m", "python", None),
)

# As the first word after the launcher's options, with more to follow.
STRAY_WORDS = (
    Mixup(("npx",), "run exec install /c"),
    Mixup(("npx",), "y", becomes="-y"),
    Mixup(("npx", "node", *PYTHON), "uvx", "uvx"),
    Mixup(("uvx", "node", *PYTHON), "npx", "npx"),
    *(Mixup(("npx", "node"), name, name) for name in ("python", "python3", "uv", "docker")),
    *(Mixup(("uvx", *PYTHON), name, name) for name in ("node", "docker")),
    Mixup((*UVX, "node", *PYTHON), "run"),
    Mixup(UVX, "tool install"),
    Mixup(("npm",), "install i", "npx"),
    Mixup(("uv tool", "pipx"), "install", becomes="run"),
    Mixup(("docker",), "pull", becomes="run"),
)

# For a launcher that starts nothing by itself, the one that runs a package.
RUNS_A_PACKAGE = {
    "uv": "uvx",
    "uv tool": "uv tool run",
    "pipx": "pipx run",
    "npm": "npx",
    "pnpm": "pnpm dlx",
    "yarn": "yarn dlx",
    "docker": "docker run",
    "podman": "podman run",
}
# The options that belong after the subcommand, which is refused or misread with one before it.
LATE_OPTIONS = {
    "uv run": ("--with", "-w", "--python", "-p", "--env-file", "--extra", "--frozen", "--with-requirements"),
    "uv tool run": ("--from", "--with", "--python"),
    "docker run": ("-i", "--rm", "-e", "-v"),
}
# The launcher's own options, which people put right after the server's name, and how many words each takes.
EARLY_OPTIONS = {
    **{name: {"-y": 1} for name in NPX},
    **{name: {"--from": 2, "--with": 2, "--python": 2} for name in UVX},
}
# First arguments that set a server up, or start it out of the app's reach.
SETTING_UP = ("install", "mcp install", "mcp add", "mcp init", "compose up")
# Programs and subcommands that open a port or a page, for people or for a remote client.
WEB_SERVERS = ("uvicorn", "gunicorn", "hypercorn", "mcp dev", "fastmcp dev")
# The programs that start a server with `run`, and register it with `install`.
RUNS_WHAT_IT_INSTALLS = ("@smithery/cli", "mcp", "fastmcp")
# What runs a file, by its ending.
RUNS_A_FILE = {
    **dict.fromkeys((".js", ".mjs", ".cjs"), "node"),
    **dict.fromkeys((".ts", ".mts"), "npx -y tsx"),
    ".py": "python",
    ".jar": "java -jar",
    ".dll": "dotnet",
    ".ps1": "powershell -File",
}
# The files that a launcher cannot run.
CANNOT_RUN = {
    **dict.fromkeys(("node", "bun", "deno", "tsx"), (".py", ".jar")),
    **dict.fromkeys((*PYTHON, "uv run"), (".js", ".mjs", ".cjs", ".ts", ".jar")),
    **dict.fromkeys((*UVX, "npx"), (".py", ".js", ".mjs", ".cjs", ".ts")),
}
# A remote server's address, which people give to a launcher as if it were a package.
SERVER_ADDRESS = regex(r"https?://(?!(?:www\.)?(?:github|gitlab|npmjs)\.com/)[^?\s]*/(?:mcp|sse)/?(?:\?|$)")
