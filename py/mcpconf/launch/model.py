"""A command line, as the rules, the review and conversion see it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mcpconf.syntax.tree import Node

POSIX_SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ash", "fish"})
POWERSHELLS = frozenset({"powershell", "pwsh"})
CONTAINER_ENGINES = frozenset({"docker", "podman"})
INTERPRETERS = frozenset({"node", "python", "py", "tsx", "ts-node", "bun", "deno", "ruby", "php", "perl", "java"})
SHELL_OPERATORS = frozenset({"&&", "||", "|", ";", ">", ">>", "2>&1", "2>/dev/null"})
SCRIPT_ENDINGS = (".js", ".mjs", ".cjs", ".ts", ".mts", ".py", ".sh", ".ps1", ".rb", ".php", ".jar", ".dll")
_PYTHON = re.compile(r"python[\d.]*w?")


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


class Package(NamedTuple):
    ecosystem: Literal["npm", "pypi", "container"]
    name: str
    version: str | None
    pinned: bool
    word: Word


@dataclass(slots=True)
class Launch:
    # As the client passes them, as their author meant them, and from the program that does the work.
    words: Sequence[Word]
    meant: Sequence[Word]
    inner: Sequence[Word]
    program: str = ""
    wrappers: list[str] = field(default_factory=list)
    shell: Literal["posix", "cmd", "powershell"] | None = None
    # The words that a shell reads again.
    script_words: Sequence[Word] = ()
    # The launcher's own options, and what the server itself receives.
    options: Sequence[Option] = ()
    arguments: Sequence[Word] = ()
    package: Package | None = None
    script: Word | None = None
    # The subcommand in `docker run`, `docker exec` or `uv run`.
    run: Word | None = None

    def named(self, *names: str) -> list[Option]:
        return [option for option in self.options if option.name in names]

    @property
    def code(self) -> Sequence[Word]:
        """The words that are read again, by this shell or by one in a container or on another host."""
        if self.program == "ssh":
            return self.arguments
        inline = [
            word
            for program, switch, word in zip(self.inner, self.inner[1:], self.inner[2:], strict=False)
            if switch.text in ("-c", "-lc", "-e") and program_name(program.text) in POSIX_SHELLS | INTERPRETERS
        ]
        return [*self.script_words, *inline]

    @property
    def is_container(self) -> bool:
        return self.run is not None and self.program in CONTAINER_ENGINES

    @property
    def is_mcp_remote(self) -> bool:
        return self.program == "mcp-remote" or (self.package is not None and self.package.name == "mcp-remote")

    @property
    def relayed_url(self) -> Word | None:
        addresses = (word for word in self.arguments if word.text.startswith(("http://", "https://")))
        return next(addresses, None) if self.is_mcp_remote else None

    @property
    def relayed_headers(self) -> list[Word]:
        pairs = zip(self.arguments, self.arguments[1:], strict=False) if self.is_mcp_remote else ()
        return [value for flag, value in pairs if flag.text == "--header"]


def program_name(path: str) -> str:
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    name = name[:-4] if name.endswith((".exe", ".cmd", ".bat")) else name
    return "python" if _PYTHON.fullmatch(name) else name
