"""A command line, as the rules, the review and conversion see it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, fresh
from mcpconf.syntax.tree import Node

Ecosystem = Literal["npm", "pypi", "container", "go", "nuget"]
POSIX_SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ash", "fish"})
POWERSHELLS = frozenset({"powershell", "pwsh"})
CONTAINER_ENGINES = frozenset({"docker", "podman"})
INTERPRETERS = frozenset({"node", "python", "py", "tsx", "ts-node", "bun", "deno", "ruby", "php", "perl", "java"})
SHELL_OPERATORS = frozenset({"&&", "||", "|", ";", "&", ">", ">>", "2>&1", "2>/dev/null"})
SCRIPT_ENDINGS = (".js", ".mjs", ".cjs", ".ts", ".mts", ".py", ".sh", ".ps1", ".rb", ".php", ".jar", ".dll")
_PYTHON = regex(r"python[\d.]*w?")
# Programs that pass a client's messages on to a remote server.
_RELAYS = ("mcp-remote", "supergateway", "mcp-proxy", "fastmcp")
# Programs whose `run` fetches and starts the server that it names.
_RUNNERS = ("@smithery/cli", "smithery", "thv", "mcpm")


class Word(NamedTuple):
    text: str
    node: Node
    # False for one of several words in a shell's script.
    is_whole: bool = True


class Option(NamedTuple):
    name: str
    value: str | None
    word: Word
    # The next word, if that is where the value stands.
    value_word: Word | None = None

    @property
    def words(self) -> list[Word]:
        return [self.word, self.value_word] if self.value_word else [self.word]


class Package(NamedTuple):
    ecosystem: Ecosystem
    name: str
    version: str | None
    pinned: bool
    word: Word
    # Where it is fetched from if not from a registry, such as `github.com/owner/name`.
    location: str | None = None


class Border(NamedTuple):
    """The way to another system, on which the rest of the line runs."""

    program: str
    # From that program up to the command.
    words: Sequence[Word]
    # The WSL distribution, or the SSH host.
    place: Word | None


class Launch(Record):
    """What a command line starts, and through which wrappers."""

    # As the client passes them, as their author meant them, and from the program that does the work.
    words: Sequence[Word]
    meant: Sequence[Word]
    inner: Sequence[Word]
    program: str = ""
    wrappers: list[str] = fresh(list)
    border: Border | None = None
    shell: Literal["posix", "cmd", "powershell"] | None = None
    # The words that the innermost shell reads again, and those that any does.
    script_words: Sequence[Word] = ()
    read_again: list[Word] = fresh(list)
    # What the wrappers do first: the variables that they set, and the folder that they change to.
    assigned: dict[str, str] = fresh(dict)
    folder: Word | None = None
    # The other commands of a shell's script. Loops and substitutions can hide more.
    others: list[Launch] = fresh(list)
    may_run_more: bool = False
    # The one of them that a proxy or a secrets manager is told to start.
    handed_on: Launch | None = None

    # A key of `LAUNCHERS`, such as "uv run", and the subcommands in it.
    launcher: str | None = None
    subcommands: Sequence[Word] = ()
    options: Sequence[Option] = ()
    # Those of the options that stand before a subcommand.
    early_options: Sequence[Option] = ()
    # The first word after the launcher's options, and what the server itself receives.
    target: Word | None = None
    arguments: Sequence[Word] = ()
    package: Package | None = None
    extra_packages: Sequence[Package] = ()
    script: Word | None = None
    module: Word | None = None
    has_inline_code: bool = False
    # The program that is started out of a package, a project or a container, where it has a word of its own.
    executable: Word | None = None

    def named(self, *names: str) -> list[Option]:
        return [option for option in self.options if option.name in names]

    @property
    def code(self) -> Sequence[Word]:
        """The words that are read again, by this shell or by one in a container or on another host."""
        inline = [
            word
            for program, switch, word in zip(self.inner, self.inner[1:], self.inner[2:], strict=False)
            if switch.text in ("-c", "-lc", "-e") and program_name(program.text) in POSIX_SHELLS | INTERPRETERS
        ]
        return [*self.read_again, *inline, *self.header_commands]

    @property
    def packages(self) -> list[Package]:
        """Every package that the line fetches."""
        others = (package for other in self.others for package in other.packages)
        return [*filter(None, [self.package]), *self.extra_packages, *others]

    @property
    def is_container(self) -> bool:
        return self.program in CONTAINER_ENGINES and (self.launcher or "").endswith((" run", " exec"))

    @property
    def tool(self) -> str:
        """The name of the program that is started in the end."""
        if self.executable:
            return program_name(self.executable.text)
        return self.package.name.rpartition("/")[2] if self.package else self.program

    @property
    def is_mcp_remote(self) -> bool:
        return self.tool == "mcp-remote" and not (self.package and self.package.name.startswith("@"))

    @property
    def started_server(self) -> Word | None:
        """The server that a runner is told to fetch and start."""
        is_runner = (self.package.name if self.package else self.tool) in _RUNNERS
        if not is_runner or [word.text for word in self.arguments[:1]] != ["run"]:
            return None
        pairs = pairwise(self.arguments)
        return next((word for one, word in pairs if word.text[:1] != "-" and not _takes_next(one.text)), None)

    @property
    def relayed_url(self) -> Word | None:
        if self.tool not in _RELAYS or any(word.text in ("--stdio", "--") for word in self.arguments):
            return None
        return next((word for word in self.arguments if word.text.startswith(("http://", "https://"))), None)

    @property
    def relayed_headers(self) -> list[Word]:
        return self._relay_values("--header")

    @property
    def header_commands(self) -> list[Word]:
        """What mcp-remote hands to a shell, to get its headers."""
        return self._relay_values("--header-command")

    @property
    def relay_expanded(self) -> list[Word]:
        """The words in which mcp-remote itself expands a reference in braces."""
        return self._relay_values("--header", "--static-oauth-client-info")

    def _relay_values(self, *flags: str) -> list[Word]:
        return [value for flag, value in pairwise(self.arguments) if flag.text in flags] if self.is_mcp_remote else []


def _takes_next(option: str) -> bool:
    return option.startswith("-") and "=" not in option


def program_name(path: str) -> str:
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    name = name[:-4] if name.endswith((".exe", ".cmd", ".bat")) else name
    return "python" if _PYTHON.fullmatch(name) else name
