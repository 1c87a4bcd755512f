"""How an app installs the server: what `add` writes into an empty file, and the line and link that say the same."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from mcpconf.analysis import Settings, analyse
from mcpconf.base.placeholders import MASK
from mcpconf.base.records import replace
from mcpconf.base.references import Form, find_references
from mcpconf.clients import get_client
from mcpconf.clients.model import Client
from mcpconf.edits.add import Addition, AddRefusedError, Wishes
from mcpconf.edits.add.needs import NeedRecord
from mcpconf.edits.add.snippet import SnippetServers, read_snippet
from mcpconf.edits.change import LossRecord
from mcpconf.edits.convert.notation import Target
from mcpconf.inputs.commands.writer import write_command
from mcpconf.inputs.links.writer import write_link
from mcpconf.report.card.checklist import needed_variables
from mcpconf.report.masked import MaskedServer
from mcpconf.syntax.tree import Document, Edit, apply_edits

_WIDEST = 100


class Way(NamedTuple):
    """How one app installs the server on one system."""

    block: str
    command: str | None
    link: str | None
    # What the reader must replace in the block, and the variables that they must set.
    blanks: list[str]
    variables: list[str]
    losses: list[LossRecord]


class Recipe(NamedTuple):
    client: Client
    usual: Way
    windows: Way


class AuthorsServer:
    """A server, as its author gave it."""

    def __init__(self, snippet: str, request: Wishes, lang: str) -> None:
        self._snippet = snippet
        self._request = request
        self._lang = lang

    def read(self) -> SnippetServers:
        client = get_client("generic")
        return read_snippet(
            self._snippet, None, self._request.choice, Target(client, client.files[0], None), self._lang
        )

    def samples(self, clients: Iterable[Client]) -> tuple[Addition, Addition]:
        """Adds the server for the first two clients that take it, or gives the only one's twice."""
        taken: list[Addition] = []
        refusals = []
        for client in clients:
            try:
                taken.append(self._added(client))
            except AddRefusedError as refusal:
                refusals.append(refusal)
            if len(taken) == 2:
                break
        if not taken:
            raise refusals[0]
        return taken[0], taken[-1]

    def _added(self, client: Client, os: str | None = None, values: Mapping[str, str] | None = None) -> Addition:
        nothing = analyse("", Settings(client.id, os))
        return Addition(self._snippet, nothing, replace(self._request, values=values or {}), self._lang)

    def recipe(self, client: Client) -> Recipe:
        return Recipe(client, self._way(client, None), self._way(client, "windows"))

    def _way(self, client: Client, os: str | None) -> Way:
        addition, blanks = self.for_a_reader(client, os)
        config, [server] = addition.after.config, addition.servers
        name, entry, prompts = server.name.value, server.node.data(), prompts_of(addition)
        # A line takes the name in a word of its own, and declares no prompt.
        fields = {key: value for key, value in entry.items() if (key, value) != ("name", name)}
        return Way(
            _with_short_lists(config.document),
            None if prompts else write_command(client.id, name, fields, os),
            write_link(client.id, name, entry, prompts),
            blanks,
            _variables(addition),
            addition.result.losses,
        )

    def for_a_reader(self, client: Client, os: str | None = None) -> tuple[Addition, list[str]]:
        """Adds the server with a blank for each value that the app cannot get as its author meant, and lists those."""
        addition = self._added(client, os)
        fields = addition.fields
        unmet = [field for field in fields if not field["example"] and _is_unmet(field, addition)]
        values = {field["name"]: _reference(field) or _placeholder(field) for field in unmet}
        # An app may refuse a placeholder, as for a port. The losses then say what to do.
        with suppress(AddRefusedError):
            filled = self._added(client, os, values) if values else addition
            read = _variables(filled)
            in_vain = {
                field["name"]: _placeholder(field)
                for field in unmet
                if _reference(field) and not _is_prompt(values[field["name"]]) and field["name"] not in read
            }
            values |= in_vain
            addition = self._added(client, os, values) if in_vain else filled
        strings = [node.value for _role, node in addition.servers[0].strings]
        written = (field["example"] or _placeholder(field) for field in fields)
        return addition, [blank for blank in dict.fromkeys(written) if any(blank in text for text in strings)]


def prompts_of(addition: Addition) -> list[Any]:
    config = addition.after.config
    declared = config.file.dialect.variables.declared(config.beside_root) if config.beside_root else {}
    return [item.data() for item in declared.values()]


def _is_unmet(field: NeedRecord, addition: Addition) -> bool:
    is_open = field["secret"] and field["reference"] is None and field["default"] is None
    return field["required"] or (is_open and not addition.after.config.client.is_generic)


def _reference(field: NeedRecord) -> str | None:
    """The reference to write for a secret, or for any value that the app can ask for."""
    reference = field["reference"]
    return reference if reference and (field["secret"] or _is_prompt(reference)) else None


def _is_prompt(value: str) -> bool:
    return any(found.form is Form.INPUT for found in find_references(value))


def _placeholder(field: NeedRecord) -> str:
    return f"YOUR_{field['name'].removeprefix('YOUR_')}_HERE"


def _variables(addition: Addition) -> list[str]:
    for_app, for_server = needed_variables(MaskedServer(addition.servers[0], addition.after.config.masks))
    return [name for name in dict.fromkeys([*for_app, *for_server]) if name != MASK]


def _with_short_lists(document: Document) -> str:
    """The text, with each list of words on one line where it fits."""
    text, edits = document.text, []
    for node in document.root.walk() if document.root else ():
        words = [text[item.start : item.end] for item in node.items]
        line = f"[{', '.join(words)}]"
        is_plain = re.match(r"\[\s", text[node.start : node.start + 2]) and "\n" not in line
        if is_plain and node.start - text.rfind("\n", 0, node.start) + len(line) <= _WIDEST:
            edits.append(Edit(node.start, node.end, line))
    return apply_edits(text, edits).rstrip("\n")
