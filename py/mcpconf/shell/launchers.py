"""What is known of the programs that start servers: uv 0.14.0, npm 11.19.1 and 12.2.3, Node.js 20 and Docker 28.2."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Literal

from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, replace
from mcpconf.shell.model import CONTAINER_ENGINES, POSIX_SHELLS, POWERSHELLS, Ecosystem


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Launcher(Record, frozen=True):
    # What the first word after its options is. A "program" is one of a project or of a running container.
    takes: Literal["package", "script", "program", "subcommand"]
    # The options that take a value or, where those are too many to list, the ones that do not.
    valued: frozenset[str] = frozenset()
    switches: frozenset[str] = frozenset()
    ecosystem: Ecosystem | None = None
    # The options that name the package, so that the first word is a program of it; and those that add others.
    sources: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    # The options after which code or a module stands in the place of a script.
    inline: tuple[str, ...] = ()
    module: tuple[str, ...] = ()
    # Where all of its long options are known, those that `valued` lacks.
    others: re.Pattern[str] | None = None

    def lacks(self, option: str) -> bool:
        """Whether this is surely not an option of its own."""
        if self.others is None or not re.fullmatch(r"--[a-z][\w-]++", option):
            return False
        return option in SERVER_OPTIONS or not (option in self.valued or self.others.match(option[2:]))

    def takes_value(self, option: str) -> bool:
        if not self.switches:
            return option in self.valued or option.endswith(":registry")
        if option.startswith("--"):
            return option not in self.switches and " " not in option
        return len(option[1:].lstrip(self.letters)) == 1

    @property
    def letters(self) -> str:
        """The switches that may be written together, as in `-it`."""
        return "".join(switch[1] for switch in self.switches if len(switch) == 2)


# Servers' own options, which people put before the server's name.
SERVER_SWITCHES = _set("--stdio --headless --mcp")
SERVER_OPTIONS = _set("--transport --port --api-key --access-token --token --header")
_NPM = SERVER_OPTIONS | _set(
    """-e --env -p --package -c --call --registry --cache --prefix --userconfig --globalconfig -w --workspace
    --loglevel --logs-dir --logs-max --before --min-release-age --tag --scope --proxy --https-proxy --noproxy --cafile
    --fetch-retries --fetch-timeout --script-shell --shell --omit --include --otp --allow-git --allow-remote
    --allow-file --allow-directory --user-agent --libc --cpu --os --maxsockets --install-strategy --node-options
    --allow-scripts --allow-build --from --reporter --dir -C --filter --cwd"""
)
_UV = SERVER_OPTIONS | _set(
    """--allow-insecure-host --cache-dir --color --config-file --config-setting -C --config-settings-package
    --default-index --directory --env-file --exclude-newer --exclude-newer-package --extra-index-url --find-links -f
    --fork-strategy --index --index-strategy --index-url -i --keyring-provider --link-mode --no-binary-package
    --no-build-isolation-package --no-build-package --no-sources-package --prerelease --prerelease-package --project
    --python -p --python-platform --python-preference --refresh-package --reinstall-package --resolution
    --upgrade-group --upgrade-package -P --with -w --with-editable --with-requirements
    --extra --group --no-editable-package --no-extra --no-group --only-group --package
    --build-constraints -b --constraints -c --from --overrides --torch-backend --spec --tls-ca-store --env"""
)
_DOCKER_SWITCHES = SERVER_SWITCHES | _set(
    """-i -t -d -P -q --rm --interactive --tty --detach --init --privileged --read-only --quiet --replace --publish-all
    --no-healthcheck --oom-kill-disable --sig-proxy --use-api-socket --env-host --disable-content-trust --no-hosts --rmi
    --tls-verify"""
)
_DOCKER = _set("-H --host -c --context --config -l --log-level --url --connection -e -v")
# By how they start. Those that only publishing uses, such as --read-only, are left out.
_NPM_OTHERS = regex(
    r"no(?:$|-|de-)|(?:yes|quiet|silent|verbose|force|global|offline|online|json|color|progress|production|optional|dev"
    r"|audit|fund|timing|unicode|help|usage|version|local|ws|reg|ca|cert|key|git|npm|only|bun|ddd?|location|link)\b"
    r"|(?:allow|bin|cache|dangerously|engine|enjoy|fetch|foreground|if|ignore|include|install|legacy|lockfile|min|omit"
    r"|package|prefer|replace|save|shell|strict|update|always)\b|workspaces"
)
_UV_OTHERS = regex(
    r"(?:no|all|only|require|preview|refresh|reinstall|upgrade|compile|show|trusted|constraint|override|build|python"
    r"|config|generate|active|exact|inexact|frozen|gui|help|isolated|lfs|locked|managed|module|offline|quiet|script"
    r"|system|native|verbose|version|pre|dev|editable|with)\b"
)
_NPX = Launcher("package", _NPM, ecosystem="npm", sources=("-p", "--package"), inline=("-c", "--call"))
_UVX = Launcher("package", _UV, ecosystem="pypi", sources=("--from",), extras=("--with", "-w"), others=_UV_OTHERS)
_PIPX = _set("--spec --from --python --pip-args --index-url -i --with")
_NODE = Launcher(
    "script",
    SERVER_OPTIONS
    | _set("-r --require --import --loader --env-file --conditions -C --config --cwd --project --tsconfig"),
    inline=("-e", "--eval", "-p", "--print"),
)
_PYTHON = Launcher("script", SERVER_OPTIONS | _set("-X -W --from --directory"), inline=("-c",), module=("-m", "-um"))

# By the words that start the command line.
LAUNCHERS: Mapping[str, Launcher] = {
    **dict.fromkeys(("npm", "pnpm", "yarn"), Launcher("subcommand", _NPM)),
    **dict.fromkeys(("bunx", "pnpx", "npm exec", "npm x", "pnpm dlx", "yarn dlx", "bun x"), _NPX),
    "npx": replace(_NPX, others=_NPM_OTHERS),
    **dict.fromkeys(("uv", "uv tool"), Launcher("subcommand", _UV)),
    **dict.fromkeys(("uvx", "uv tool run", "uv tool uvx"), _UVX),
    "uv run": Launcher("program", _UV, extras=("--with", "-w"), module=("-m", "--module")),
    "pipx": Launcher("subcommand", _PIPX),
    "pipx run": Launcher("package", _PIPX, ecosystem="pypi", sources=("--spec",), extras=("--with",)),
    "poetry": Launcher("subcommand", _set("-C --directory -P --project")),
    "poetry run": Launcher("program", _set("-C --directory -P --project")),
    "conda": Launcher("subcommand"),
    "conda run": Launcher("program", _set("-n --name -p --prefix --cwd")),
    **dict.fromkeys(("node", "tsx", "ts-node", "bun", "bun run", "deno", "deno run"), _NODE),
    **dict.fromkeys(("python", "py"), _PYTHON),
    **dict.fromkeys(("ruby", "perl"), Launcher("script", _set("-r -I"), inline=("-e",))),
    "dnx": Launcher("package", _set("--version --source --add-source --configfile -v --verbosity"), ecosystem="nuget"),
    "go": Launcher("subcommand", _set("-C")),
    "go run": Launcher("package", _set("-C -tags -ldflags -mod -modfile -exec -gcflags -p"), ecosystem="go"),
    "php": Launcher("script", _set("-c -d"), inline=("-r",)),
    "java": Launcher("script", _set("-cp -classpath --class-path")),
    **dict.fromkeys(POSIX_SHELLS, Launcher("script", inline=("-c",))),
    **dict.fromkeys(POWERSHELLS, Launcher("script", _set("-ExecutionPolicy -executionpolicy -WindowStyle"))),
    **{
        f"{engine}{words}": launcher
        for engine in CONTAINER_ENGINES
        for group in ("", " container")
        for words, launcher in (
            (group, Launcher("subcommand", _DOCKER)),
            (f"{group} run", Launcher("package", switches=_DOCKER_SWITCHES, ecosystem="container")),
            (f"{group} exec", Launcher("program", switches=_DOCKER_SWITCHES)),
        )
    },
}

# These run the command that follows their own options.
PREFIX_COMMANDS: Mapping[str, Launcher] = {
    name: Launcher("program", _set(valued))
    for name, valued in {
        "sudo": "-u -g --user --group",
        "doas": "-u",
        "env": "-u -C",
        "exec": "",
        "wsl": "-d --distribution -u --user --cd --shell-type",
        "ssh": "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w",
    }.items()
}

# What must be installed for a program.
RUNTIMES: Mapping[str, str] = {
    **dict.fromkeys(("npx", "npm", "node"), "Node.js"),
    **dict.fromkeys(("uvx", "uv"), "uv"),
    **dict.fromkeys(("bunx", "bun"), "Bun"),
    **dict.fromkeys(("python", "py"), "Python"),
    "docker": "Docker",
    "go": "Go",
    "dnx": ".NET",
    "java": "Java",
}
# On Windows, any other program may be a batch file, as npx is.
NO_BATCH_FILES = _set("node python py uv uvx docker podman java go wsl ssh cmd")

USUAL_REGISTRY = regex(r"(?:[\w-]+\.)?npmjs\.org|registry\.yarnpkg\.com|pypi\.org|api\.nuget\.org")
# The options and variables, in lower case, that send a launcher to another registry.
REGISTRY_SETTINGS: Mapping[Ecosystem, re.Pattern[str]] = {
    "npm": regex(r"(?:--(?:config\.)?|(?:p?npm|bun)_config_|yarn_)(?:@[\w.-]++:)?registry|yarn_npm_registry_server"),
    "pypi": regex(r"(?:--|uv_|pip_)(?:(?:default[-_])?index|(?:extra[-_])?index[-_]url|find[-_]links)|-[if]"),
    "nuget": regex(r"--(?:add-)?source"),
}
