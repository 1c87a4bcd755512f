"""A server as a report may show it."""

from __future__ import annotations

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
        self.folders = [folder.path for folder in folders(self.launch)] if self.launch else []
