"""A text read as one client's config file: the input of every rule."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PureWindowsPath

from mcpconf import syntax
from mcpconf.clients import detection, get_client
from mcpconf.clients.model import SYSTEMS, Client, ConfigFile
from mcpconf.clients.quirks import Quirk
from mcpconf.config.masking import Masks
from mcpconf.config.places import Places, find_places
from mcpconf.config.servers import Server, find_excess, read_servers
from mcpconf.config.source import Source, is_also
from mcpconf.inputs.model import TextKind
from mcpconf.syntax.editor import Editor
from mcpconf.syntax.tree import Document, Node, Slip


@dataclass
class Config:
    source: Source
    document: Document
    client: Client
    file: ConfigFile
    how: str
    os: str | None
    filename: str | None
    places: Places
    servers: list[Server]
    # The limit that the servers go past, in which case none was read.
    excess: Slip | None
    _positions: dict[Node, dict[Node, int]] = field(default_factory=dict)
    _quirks: dict[Server, list[Quirk]] = field(default_factory=dict)

    @property
    def kind(self) -> TextKind:
        return self.source.reading.kind if self.source.reading else "config"

    @property
    def has_right_format(self) -> bool:
        return is_also(self.document.syntax, self.file.syntax)

    @property
    def is_unread_file(self) -> bool:
        return detection.path_matches(self.filename, self.client.unread)

    @property
    def holds_other_settings(self) -> bool:
        return self.file.layout.holds_other_settings or self.is_unread_file

    @property
    def keyed_root(self) -> Node | None:
        """The root, if the file has the client's format and root key, so that its other keys can be judged."""
        is_keyed = self.places.read and self.places.read[0].path and self.has_right_format
        return self.document.root if is_keyed else None

    @cached_property
    def masks(self) -> Masks:
        return self.source.masks(self.document)

    @cached_property
    def editor(self) -> Editor:
        return self.source.reading.editor if self.source.reading else syntax.editor(self.document)

    def holds_secret(self, node: Node) -> bool:
        return node in self._secret_nodes

    @cached_property
    def _secret_nodes(self) -> set[Node | None]:
        return {secret.node for secret in self.masks.secrets}

    def server_holding(self, node: Node) -> Server | None:
        return self._holders.get(node)

    def holds_parked(self, node: Node) -> bool:
        return any((server := self._holders.get(inner)) and server.is_parked for inner in node.walk())

    def parent_of(self, node: Node) -> Node:
        return self._parents.get(node, node)

    @cached_property
    def _parents(self) -> dict[Node, Node]:
        nodes = self.document.root.walk() if self.document.root else ()
        return {inner: node for node in nodes for inner in node.items or node.members.values()}

    def container_of(self, entry: Node) -> Node:
        server, root = self._holders[entry], self.document.root
        assert root is not None
        return root.at(server.container) or root

    def is_in_server_part(self, node: Node) -> bool:
        return node in self._holders or node in self._containers

    def index_in(self, array: Node, item: Node) -> int | None:
        if array not in self._positions:
            self._positions[array] = {node: index for index, node in enumerate(array.items)}
        return self._positions[array].get(item)

    @cached_property
    def _holders(self) -> dict[Node, Server]:
        return {node: server for server in self.servers for node in server.node.walk()}

    @cached_property
    def _containers(self) -> set[Node]:
        return {place.node for place in self.places.read + self.places.unread}

    @property
    def beside_root(self) -> Node | None:
        return self.document.root and self.document.root.at(self.file.roots[0][:-1])

    def shown(self, node: Node) -> str:
        return self.masks.shown(node)

    def quirks_of(self, server: Server) -> list[Quirk]:
        if server not in self._quirks:
            self._quirks[server] = [quirk for find in server.dialect.quirks for quirk in find(server, self)]
        return self._quirks[server]


def read_config(source: Source, client: str | None, os: str | None, *, use_filename: bool = True) -> Config:
    if os is not None and os not in SYSTEMS:
        raise ValueError(f"unknown os {os!r}; use one of {', '.join(SYSTEMS)}")
    filename = source.filename if use_filename else None
    choice = _choose(source, client, filename)
    document = source.document(choice.file.syntax)
    if document.root is None and choice.how == "default" and not (filename or "").endswith(".json"):
        # With no app in mind, what is wrong with broken YAML is not that it is no JSON.
        document = source.document()
    is_shared = choice.file.layout.holds_other_settings or detection.path_matches(filename, choice.client.unread)
    places = find_places(document.root, choice.file, is_shared=is_shared) if document.root else Places()
    stem = PureWindowsPath(filename).stem if filename and choice.file.layout.bare == "server" else "server"
    excess = find_excess(places)
    servers = [] if excess else read_servers(places, choice.file, stem)
    if document.root and choice.file.switched_off:
        turned_off = set(choice.file.switched_off(document.root, servers))
        for server in filter(turned_off.__contains__, servers):
            server.is_let_start = False if choice.client.is_first_hand else None
    return Config(source, document, choice.client, choice.file, choice.how, os, filename, places, servers, excess)


def _choose(source: Source, client_id: str | None, filename: str | None) -> detection.Choice:
    if source.reading:
        writer = get_client(source.reading.client)
        return detection.Choice(writer, writer.files[0], "input")
    if client_id is None:
        return (detection.by_filename(filename) if filename else None) or detection.by_content(source.document())
    client = get_client(client_id)
    file = detection.file_named(client, filename)
    if file is None:
        usual = detection.default_file(client, source.looks_like)
        file = detection.settings_file(client, source.document(usual.syntax)) or usual
    return detection.Choice(client, file, "chosen")
