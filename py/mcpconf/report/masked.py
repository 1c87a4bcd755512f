"""A server as a report may show it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from mcpconf.base.placeholders import MASK
from mcpconf.base.shell_lexer import split_line
from mcpconf.masking import Masks
from mcpconf.model.catalogued import Listed, as_malware, matches
from mcpconf.model.grants import folders
from mcpconf.model.servers import Server
from mcpconf.shell.model import Launch
from mcpconf.shell.reader import read_launch
from mcpconf.syntax.tree import Node


def read_as_shown(launch: Launch, show: Callable[[Node], str]) -> Launch:
    first = launch.words[0]
    # A client that cuts the command into words has made several of one string.
    words = [first._replace(text=text) for text in split_line(show(first.node))] if not first.is_whole else []
    words += [word._replace(text=show(word.node)) for word in launch.words if word.is_whole]
    shown = launch if words == launch.words else read_launch(words or [first._replace(text=MASK)])
    assert shown is not None
    return shown


class MaskedServer:
    """The command line is read again from its masked words, so nothing taken from it can hold a secret."""

    def __init__(self, server: Server, masks: Masks) -> None:
        self.server = server
        self.show = masks.shown
        self.launch = server.launch and read_as_shown(server.launch, masks.shown)
        url = server.roles.get("url") if server.side == "remote" else None
        self.url = masks.shown(url) if url and url.kind == "string" else None

    @cached_property
    def matches(self) -> list[Listed]:
        """Find the server in the catalogue. Only the catalogue's own words may be shown of these."""
        return matches(self.server)

    @cached_property
    def runs_malware(self) -> bool:
        return any(map(as_malware, self.server.launch.packages if self.server.launch else ()))

    @cached_property
    def folders(self) -> list[str]:
        all_arguments = any(match.listing.takes_folders for match in self.matches)
        return [folder.path for folder in folders(self.launch, all_arguments=all_arguments)] if self.launch else []

    @cached_property
    def env_files(self) -> list[str]:
        node = self.server.roles.get("env_file")
        files = [self.show(inner) for inner in (node.walk() if node else ()) if inner.text]
        words = [word.text for word in self.launch.inner] if self.launch else []
        files += [value for option, value in pairwise(words) if option == "--env-file"]
        return files + [word.partition("=")[2] for word in words if word.startswith("--env-file=")]
