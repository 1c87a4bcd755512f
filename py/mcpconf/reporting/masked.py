"""A server as a report may show it."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise

from mcpconf.config.catalogued import Listed, matches
from mcpconf.config.grants import folders
from mcpconf.config.masking import Masks
from mcpconf.config.servers import Server
from mcpconf.launch.model import Launch
from mcpconf.launch.reading import read_launch


class MaskedServer:
    """The command line is read again from its masked words, so nothing taken from it can hold a secret."""

    def __init__(self, server: Server, masks: Masks) -> None:
        self.server = server
        self.show = masks.shown
        self.launch: Launch | None = server.launch
        if server.launch:
            words = [word._replace(text=masks.shown(word.node)) for word in server.launch.words]
            self.launch = server.launch if words == server.launch.words else read_launch(words)
        url = server.roles.get("url") if server.side == "remote" else None
        self.url = masks.shown(url) if url and url.kind == "string" else None

    @cached_property
    def matches(self) -> list[Listed]:
        """Only the catalogue's own words may be shown of these."""
        return matches(self.server)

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
