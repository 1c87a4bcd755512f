"""What one app makes of a name that several of its files define."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from mcpconf import syntax
from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Rule
from mcpconf.clients.locations import Location
from mcpconf.clients.model import Client
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, note, rejects_file
from mcpconf.syntax.tree import stretch
from mcpconf.workspace.examples import NOTES, file_listing, servers_file

# What an entry may leave to the one that it is merged with.
_INCOMPLETE = ("missing-transport", "missing-type", "missing-field")


class Layer(NamedTuple):
    """The servers that an app takes from one of its locations."""

    # As messages name it.
    path: str
    location: Location
    analysis: Analysis
    servers: Sequence[Server]


class Definition(NamedTuple):
    layer: Layer
    server: Server


class Contest(NamedTuple):
    """The entries of one name."""

    # Several where it is not known which of them the app takes.
    standing: list[Definition]
    overridden: Sequence[Definition] = ()
    # Where the app merges their fields: the server that results, and the entry that says what to start.
    merged: Server | None = None
    origin: Definition | None = None


OVERRIDDEN_SERVER = Rule(
    "overridden-server",
    "structure",
    _("Two files of one app define the same name"),
    _("The app takes one of the entries, or merges them, so a change to the other may have no effect."),
    bad=file_listing(
        {".mcp.json": NOTES, ".vscode/mcp.json": servers_file("servers", notes={"command": "notes-server"})}
    ),
    good=file_listing({".mcp.json": NOTES}),
    command="check",
)

BROKEN_MERGE = Rule(
    "broken-merge",
    "structure",
    _("Two entries of one name do not fit together"),
    _(
        "Codex and opencode merge entries of one name field by field. "
        "A command from one file and an address from another then end up in one server."
    ),
    bad=file_listing(
        {
            "~/.codex/config.toml": '[mcp_servers.notes]\ncommand = "notes-server"',
            ".codex/config.toml": '[mcp_servers.notes]\nurl = "https://example.com/mcp"',
        }
    ),
    good=file_listing(
        {
            "~/.codex/config.toml": '[mcp_servers.notes]\ncommand = "notes-server"',
            ".codex/config.toml": '[mcp_servers.team-notes]\nurl = "https://example.com/mcp"',
        }
    ),
    command="doctor",
)

IGNORED_FILE = Rule(
    "ignored-file",
    "structure",
    _("The file is in a place that its app does not read"),
    _("Another file takes its place, a variable has moved the app's folder, or the app never looks there."),
    bad=file_listing({".mcp.json": NOTES, ".github/mcp.json": servers_file(maps={"command": "maps-server"})}),
    good=file_listing({".mcp.json": servers_file(notes={"command": "notes-server"}, maps={"command": "maps-server"})}),
    command="check",
    traits=["file-place"],
)


def ignored_file(why: Message, instead: str) -> Finding:
    return Finding(IGNORED_FILE, None, stretch(0, 0), why, move_to(instead)).as_warning(may_cost="file")


def move_to(path: str) -> Message:
    return _("Move its servers to {path}.", path=path)


def hidden_by(client: Client, other: str) -> Message:
    return _("{client} does not read this file while {path} exists.", client=client.name, path=other)


def settle(client: Client, layers: Iterable[Layer]) -> list[Contest]:
    """Adds what it finds to the layers' analyses."""
    by_name = defaultdict[str, list[Definition]](list)
    for layer in sorted(layers, key=lambda layer: -(layer.location.rank or 0)):
        for server in layer.servers:
            # A file that several apps share may have been read as none of theirs.
            dialect = server.dialect if layer.analysis.config.client is client else client.files[0].dialect
            by_name[dialect.naming.canonical(str(server.name.value))].append(Definition(layer, server))
    judge = _Judge(client)
    contests = [judge.contest(entries) for entries in by_name.values()]
    for analysis, findings in judge.found.items():
        incomplete = [one for one in analysis.all_findings if (one.server, one.rule.id) in judge.completed]
        analysis.revise(findings, incomplete)
    return contests


class _Judge:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.found = defaultdict[Analysis, list[Finding]](list)
        self.completed: set[tuple[Server | None, str]] = set()
        self._errors: dict[Analysis, set[tuple[Server | None, str]]] = {}

    def contest(self, entries: list[Definition]) -> Contest:
        rivals = [entry for entry in entries if self._competes(entry)]
        if len({id(entry.layer.location) for entry in rivals}) < 2 and not self._climbs(rivals):
            return Contest(entries)
        first, second = (entry.layer.location.rank for entry in rivals[:2])
        if first == second or any(entry.layer.location.rank is None for entry in rivals):
            message = _(
                '{path} defines "{name}" too. Which entry {client} takes is not known.',
                path=rivals[0].layer.path,
                client=self._client.name,
            )
            self._note(rivals[1:], message, _("Keep one of them, or rename one."))
            return Contest(entries)
        if self._client.merges == "fields":
            return self._merge(rivals)
        message = _(
            '{client} takes "{name}" from {path} instead.',
            client=self._client.name,
            path=rivals[0].layer.path,
        )
        self._note(rivals[1:], message, _("Make your changes there, or rename one of them."))
        return Contest([rivals[0], *(entry for entry in entries if not self._competes(entry))], rivals[1:])

    def _competes(self, entry: Definition) -> bool:
        analysis, server = entry.layer.analysis, entry.server
        if self._client.merges == "fields":
            return server.is_read and server.node.kind == "object" and analysis.config.parses
        return analysis.loads(server) is not False

    @staticmethod
    def _climbs(rivals: Sequence[Definition]) -> bool:
        """One location gives several files when it is also looked for in the folders above."""
        return len({entry.layer.path for entry in rivals if entry.layer.location.climbs}) > 1

    def _note(self, entries: Iterable[Definition], message: Message, advice: Message) -> None:
        """Each entry fills in the `{name}`."""
        for layer, server in entries:
            named = message._replace(params={**message.params, "name": server.name})
            self.found[layer.analysis].append(note(OVERRIDDEN_SERVER, server, server.name, named, advice))

    def _merge(self, rivals: list[Definition]) -> Contest:
        top, client = rivals[0], self._client.name
        result = _merged(rivals)
        # Between two forms of an app's entries, it is not known which fields meet.
        if result is None or not result.servers or len({entry.server.container for entry in rivals}) > 1:
            return Contest(rivals)
        refusals = {error.rule.id for error in result.errors}
        own = {rule for entry in rivals for rule in refusals if (entry.server, rule) in self._own_errors(entry)}
        for layer, server in rivals:
            self.found[layer.analysis] += []
            self.completed |= {(server, rule) for rule in _INCOMPLETE if rule not in refusals}
        if refusals - own or len({entry.server.side for entry in rivals} - {None}) > 1:
            new = (error for error in result.errors if error.rule.id not in own)
            self._report_misfit(rivals, is_fatal=any(error.damage == "file" and error.certain for error in new))
        else:
            message = _(
                '{client} merges "{name}" with the entry in {path}, whose fields win.',
                client=client,
                path=top.layer.path,
            )
            self._note(rivals[1:], message, _("Make your changes there, or rename one of them."))
        return Contest([top], rivals[1:], result.servers[0], next((one for one in rivals if one.server.side), None))

    def _own_errors(self, entry: Definition) -> set[tuple[Server | None, str]]:
        analysis = entry.layer.analysis
        if analysis not in self._errors:
            self._errors[analysis] = {(error.server, error.rule.id) for error in analysis.errors}
        return self._errors[analysis]

    def _report_misfit(self, rivals: list[Definition], *, is_fatal: bool) -> None:
        message = _(
            "{client} merges the entries of this name in {paths}, and their fields do not fit together.",
            client=self._client.name,
            paths=", ".join(entry.layer.path for entry in rivals),
        )
        advice = _("Rename one of them, or give both a command or both an address.")
        for layer, server in rivals:
            seen = Finding(BROKEN_MERGE, server, server.name, message, advice)
            self.found[layer.analysis].append(
                rejects_file(layer.analysis.config, seen) if is_fatal else seen.as_warning()
            )


def _merged(rivals: Sequence[Definition]) -> Analysis | None:
    """A file that holds just the merged entry."""
    config = rivals[0].layer.analysis.config
    data = reduce(_overlaid, (entry.server.node.data() for entry in reversed(rivals)))
    for key in reversed((*rivals[0].server.container, "merged")):
        data = {key: data}
    if not syntax.can_hold(data, config.file.syntax):
        return None
    return analyse(syntax.dump(data, config.file.syntax), Settings(config.client.id, config.os))


def _overlaid(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _overlaid(under.get(key), value) for key, value in over.items()}
