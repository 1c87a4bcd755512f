"""A text read as one client's config file: the input of every rule."""

from __future__ import annotations

import ntpath
from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from mcpconf import syntax
from mcpconf.base.records import Record, fresh, replace
from mcpconf.clients import detection, get_client
from mcpconf.clients.file_names import path_matches
from mcpconf.clients.model import SYSTEMS, Client, ConfigFile
from mcpconf.clients.owners import has_own_name, plain_owner
from mcpconf.inputs.model import TextKind
from mcpconf.masking import Masks
from mcpconf.model.json_in_toml import mixed_document
from mcpconf.model.places import Places, find_places, looks_like_server
from mcpconf.model.servers import Server, find_excess, read_servers
from mcpconf.model.source import Source, is_also
from mcpconf.syntax.commentary import COMMENT_RULES
from mcpconf.syntax.editor import Editor
from mcpconf.syntax.tree import Diagnostic, Document, Node

if TYPE_CHECKING:
    from mcpconf.inputs.markdown.snippet import Snippet

_LIST_FILES = ("mcp-server-enablement.json", "extension-enablement.json", "trustedfolders.json", "requirements.toml")


class Config(Record):
    """A text, as one file of one client."""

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
    excess: Diagnostic | None
    # The app that the user picked, where the file plainly is another's and was read as such.
    overruled: Client | None = None
    # The variables of the user's other files, each with its value where that is known.
    variables_in_use: Mapping[str, str | None] = fresh(dict)
    # The file is of another kind, such as docker-compose.yml, so nothing in it was read as a server.
    is_other_kind: bool = False
    _positions: dict[Node, dict[Node, int]] = fresh(dict)
    _quirks: dict[Server, list[Diagnostic]] = fresh(dict)

    @property
    def kind(self) -> TextKind:
        return self.source.reading.kind if self.source.reading else "markdown" if self.source.is_markdown else "config"

    @cached_property
    def parts(self) -> list[tuple[Snippet, Config]]:
        """Each snippet of install docs, read for the app that the docs name."""
        snippets = self.source.snippets
        return [] if isinstance(snippets, Diagnostic) else [(snippet, _read_snippet(snippet)) for snippet in snippets]

    @property
    def has_right_format(self) -> bool:
        return is_also(self.document.syntax, self.file.syntax)

    @cached_property
    def is_app_in_doubt(self) -> bool:
        """Whether the format is wrong or the file may be another app's, so that no repair of its content is safe."""
        from mcpconf.model.doubt import is_app_in_doubt

        return is_app_in_doubt(self)

    @cached_property
    def is_unrelated(self) -> bool:
        """Whether the text is no MCP config at all, as a settings file with no MCP part is."""
        from mcpconf.model.doubt import is_unrelated

        return is_unrelated(self)

    @property
    def holds_only_lists(self) -> bool:
        """Whether the file allows, denies or trusts servers, and is not meant to define any."""
        is_named_so = path_matches(self.filename, _LIST_FILES)
        return not self.servers and (is_named_so or (bool(self.places.lists) and not self.places.read))

    @property
    def is_unread_file(self) -> bool:
        return path_matches(self.filename, self.client.unread)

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
        if self.source.is_markdown:
            from mcpconf.masking.docs import DocsMasks

            parts = [(snippet, config.masks) for snippet, config in self.parts]
            return DocsMasks(self.document, parts, on_screen=self.source.on_screen)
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

    @cached_property
    def beside_servers(self) -> list[tuple[Server, Node]]:
        """Top-level members that are a field of the last server."""
        root, own = self.keyed_root, [server for server in self.servers if server.is_read and server.side]
        if root is None or looks_like_server(root) or not own or self.is_unread_file or len(own[-1].container) > 1:
            return []
        fields = (known for known in own[-1].dialect.fields if known.role in ("args", "env", "headers"))
        return [
            (own[-1], member)
            for known in fields
            if (member := root.members.get(known.key)) and member.kind in known.shape.kinds
            if known.key not in (*own[-1].node.members, *self.file.signs.settings)
            and known.side in (None, own[-1].side)
        ]

    def shown(self, node: Node) -> str:
        return self.masks.shown(node)

    @cached_property
    def slip_rules(self) -> set[str]:
        """The rules of the syntax mistakes that this client does not put up with."""
        return {slip.rule for slip in self.document.slips} - self.file.parser.tolerates

    @property
    def parses(self) -> bool:
        """Whether every value is read as surely as in a clean file, which comments do not hinder."""
        return self.slip_rules <= COMMENT_RULES

    @cached_property
    def file_quirks(self) -> list[Diagnostic]:
        root = self.document.root
        return [quirk for find in self.file.quirks for quirk in find(root, self)] if root else []

    @cached_property
    def refused_nodes(self) -> set[Node]:
        """The values that a quirk makes fatal, so that no milder word is needed on them."""
        quirks = chain(self.file_quirks, *map(self.quirks_of, self.servers))
        return {quirk.node for quirk in quirks if quirk.damage}

    def quirks_of(self, server: Server) -> list[Diagnostic]:
        if server not in self._quirks:
            self._quirks[server] = [quirk for find in server.dialect.quirks for quirk in find(server, self)]
        return self._quirks[server]


def read_config(
    source: Source,
    client: str | None,
    os: str | None,
    *,
    use_filename: bool = True,
    variables_in_use: Mapping[str, str | None] | None = None,
) -> Config:
    """Reads the text as a file of the chosen client, or else of the one that it points to."""
    if os is not None and os not in SYSTEMS:
        raise ValueError(f"unknown os {os!r}; use one of {', '.join(SYSTEMS)}")
    filename = source.filename if use_filename else None
    if source.is_markdown:
        generic, limit = get_client("generic"), source.snippets if isinstance(source.snippets, Diagnostic) else None
        return Config(source, source.document(), generic, generic.files[0], "input", os, filename, Places(), [], limit)
    choice = _choose(source, client, filename)
    document = source.document(choice.file.syntax)
    if (
        not source.reading
        and (choice.file.syntax == "toml" or choice.how == "default")
        and (mixed := mixed_document(document))
    ):
        document = mixed
        choice = detection.by_content(mixed) if choice.how == "default" else choice
    elif document.root is None and choice.how == "default" and not (filename or "").endswith(".json"):
        # With no app in mind, what is wrong with broken YAML is not that it is no JSON.
        document = source.document()
    if document.root and choice.file.variant:
        choice = choice._replace(file=choice.file.variant(document.root) or choice.file)
    is_shared = choice.file.layout.holds_other_settings or path_matches(filename, choice.client.unread)
    places = find_places(document.root, choice.file, is_shared=is_shared) if document.root else Places()
    is_named_by_file = filename and choice.file.layout.bare == "server"
    stem = ntpath.splitext(ntpath.basename(filename or ""))[0] if is_named_by_file else "server"
    excess = find_excess(places)
    servers = [] if excess else read_servers(places, choice.file, stem)
    if document.root and choice.file.switched_off:
        turned_off = set(choice.file.switched_off(document.root, servers))
        for server in filter(turned_off.__contains__, servers):
            server.is_let_start = False if choice.client.is_first_hand else None
    if choice.how in ("chosen", "filename"):
        os = os or choice.client.only_system
    overruled = get_client(client) if client and choice.how == "filename" else None
    config = Config(source, document, *choice, os, filename, places, servers, excess, overruled, variables_in_use or {})
    if filename and not has_own_name(choice.client, filename):
        from mcpconf.model.doubt import is_other_kind_of_file

        if is_other_kind_of_file(config):
            return replace(config, places=Places(), servers=[], is_other_kind=True)
    return config


def read_text_as(source: Source, client: Client, os: str | None) -> Config:
    """The text as this client would read it in a file of its own. The name only picks among the client's files."""
    config = read_config(source, client.id, os, use_filename=detection.file_named(client, source.filename) is not None)
    return read_config(source, client.id, os, use_filename=False) if config.overruled else config


def _choose(source: Source, client_id: str | None, filename: str | None) -> detection.Detection:
    if source.reading:
        writer = get_client(source.reading.client)
        return detection.Detection(writer, writer.files[0], "input")
    if client_id is None:
        named = detection.by_filename(filename) if filename else None
        return named or detection.by_content(source.document(), filename)
    client = get_client(client_id)
    if filename and not has_own_name(client, filename) and (owner := plain_owner(client, filename, source.document())):
        return owner
    file = detection.chosen_file(client, filename, source.looks_like)
    plain = detection.plainly_other_file(client, filename, source.document(file.syntax))
    return detection.Detection(client, plain or file, "chosen")


def _read_snippet(snippet: Snippet) -> Config:
    """Reads a snippet. Unless the docs name one of the app's files, it is for whichever of them would read it."""
    client = None if snippet.is_guessed else snippet.client
    config = read_config(Source(snippet.text, snippet.filename), client, snippet.os)
    if client is None or snippet.filename or config.places.read or config.kind != "config":
        return config
    others = (
        read_config(Source(snippet.text, file.menu_name), snippet.client, snippet.os) for file in config.client.files
    )
    return next((other for other in others if any(place.path for place in other.places.read)), config)
