"""What one app makes of a name that several of its files define."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from mcpconf import syntax
from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Rule
from mcpconf.clients.locations import Location
from mcpconf.clients.model import Client
from mcpconf.model.config import Config
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, note, rejects_file
from mcpconf.syntax.tree import stretch
from mcpconf.workspace import Placed, Workspace
from mcpconf.workspace.examples import NOTES, file_listing, servers_file


class Layer(NamedTuple):
    """The servers that an app takes from one of its locations."""

    # Its key in the workspace, and its name in messages.
    path: str
    shown: str
    location: Location
    servers: Sequence[Server]
    # How many folders above the working folder it lies.
    distance: int = 0
    # The name by which the app knows a server of this file.
    known_as: Callable[[str], str] = str

    @property
    def precedence(self) -> tuple[int, int, int]:
        """Its place among the app's files. The lowest wins."""
        place = self.location
        return -(place.rank or 0), -self.distance if place.farther_wins else self.distance, -place.order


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


class Settled(NamedTuple):
    contests: list[Contest]
    added: list[Placed]
    withdrawn: list[Placed]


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
            "/etc/codex/config.toml": '[mcp_servers.notes]\ncommand = "notes-server"',
            "~/.codex/config.toml": '[mcp_servers.notes]\nurl = "https://example.com/mcp"',
        }
    ),
    good=file_listing(
        {
            "/etc/codex/config.toml": '[mcp_servers.notes]\ncommand = "notes-server"',
            "~/.codex/config.toml": '[mcp_servers.team-notes]\nurl = "https://example.com/mcp"',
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


def settle(client: Client, workspace: Workspace, layers: Iterable[Layer]) -> Settled:
    """Decide, for each name, which entry the app takes."""
    by_name = defaultdict[str, list[Definition]](list)
    for layer in sorted(layers, key=lambda layer: layer.precedence):
        for server in layer.servers:
            # A file that several apps share may have been read as none of theirs.
            dialect = server.dialect if workspace[layer.path].config.client is client else client.files[0].dialect
            by_name[dialect.naming.canonical(layer.known_as(str(server.name.value)))].append(Definition(layer, server))
    judge = _Judge(client, workspace)
    contests = [judge.contest(entries) for entries in by_name.values()]
    completed = [
        Placed(path, finding)
        for path, analysis in workspace.items()
        for finding in analysis.all_findings
        if "incomplete" in finding.rule.traits
        and finding.server in judge.still_wrong
        and finding.rule not in judge.still_wrong[finding.server]
    ]
    return Settled(contests, judge.found, completed)


class _Judge:
    def __init__(self, client: Client, workspace: Workspace) -> None:
        self._client = client
        self._workspace = workspace
        self.found: list[Placed] = []
        # For each entry that is merged with others, the rules that the result breaks.
        self.still_wrong: dict[Server | None, set[Rule]] = {}
        self._errors: dict[str, set[tuple[Server | None, Rule]]] = {}

    def contest(self, entries: list[Definition]) -> Contest:
        rivals = [entry for entry in entries if self._competes(entry)]
        if len({(entry.layer.location, entry.layer.distance) for entry in rivals}) < 2:
            return Contest(entries)
        first, second = (entry.layer for entry in rivals[:2])
        if first.precedence == second.precedence and (first.location.is_apart or second.location.is_apart):
            return Contest(entries)
        if first.precedence == second.precedence or any(entry.layer.location.rank is None for entry in rivals):
            message = _(
                '{path} defines "{name}" too. Which entry {client} takes is not known.',
                path=first.shown,
                client=self._client.name,
            )
            self._note(rivals[1:], message, _("Keep one of them, or rename one."))
            return Contest(entries)
        if self._client.merges == "fields":
            return self._merge(rivals)
        lenders = [entry for entry in rivals[1:] if entry.layer.location.lends_fields]
        losers = [entry for entry in rivals[1:] if not entry.layer.location.lends_fields]
        message = _('{client} takes "{name}" from {path} instead.', client=self._client.name, path=first.shown)
        self._note(losers, message, _("Make your changes there, or rename one of them."))
        won = self._merge([rivals[0], *lenders]) if lenders else Contest([rivals[0]])
        unloaded = (entry for entry in entries if not self._competes(entry))
        return won._replace(standing=[*won.standing, *unloaded], overridden=[*losers, *won.overridden])

    def _competes(self, entry: Definition) -> bool:
        analysis, server = self._workspace[entry.layer.path], entry.server
        if self._client.merges == "fields":
            return server.is_read and server.node.kind == "object" and analysis.config.parses
        return analysis.loads(server) is not False

    def _note(self, entries: Iterable[Definition], message: Message, advice: Message) -> None:
        """Add a note on each entry, which fills in the `{name}`."""
        for layer, server in entries:
            named = message._replace(params={**message.params, "name": server.name})
            self.found.append(Placed(layer.path, note(OVERRIDDEN_SERVER, server, server.name, named, advice)))

    def _merge(self, rivals: list[Definition]) -> Contest:
        top, client = rivals[0], self._client.name
        result = _merged(self._workspace[top.layer.path].config, rivals)
        # Between two forms of an app's entries, it is not known which fields meet.
        if result is None or not result.servers or len({entry.server.container for entry in rivals}) > 1:
            return Contest(rivals)
        refusals = {error.rule for error in result.errors}
        own = {rule for entry in rivals for rule in refusals if (entry.server, rule) in self._own_errors(entry)}
        self.still_wrong |= {entry.server: {finding.rule for finding in result.all_findings} for entry in rivals}
        if refusals - own or len({entry.server.side for entry in rivals} - {None}) > 1:
            new = (error for error in result.errors if error.rule not in own)
            self._report_misfit(rivals, is_fatal=any(error.damage == "file" and error.certain for error in new))
        else:
            message = _(
                '{client} merges "{name}" with the entry in {path}, whose fields win.',
                client=client,
                path=top.layer.shown,
            )
            self._note(rivals[1:], message, _("Make your changes there, or rename one of them."))
        return Contest([top], rivals[1:], result.servers[0], next((one for one in rivals if one.server.side), None))

    def _own_errors(self, entry: Definition) -> set[tuple[Server | None, Rule]]:
        path = entry.layer.path
        if path not in self._errors:
            self._errors[path] = {(error.server, error.rule) for error in self._workspace[path].errors}
        return self._errors[path]

    def _report_misfit(self, rivals: list[Definition], *, is_fatal: bool) -> None:
        message = _(
            "{client} merges the entries of this name in {paths}, and their fields do not fit together.",
            client=self._client.name,
            paths=", ".join(entry.layer.shown for entry in rivals),
        )
        advice = _("Rename one of them, or give both a command or both an address.")
        for layer, server in rivals:
            seen = Finding(BROKEN_MERGE, server, server.name, message, advice)
            config = self._workspace[layer.path].config
            self.found.append(Placed(layer.path, rejects_file(config, seen) if is_fatal else seen.as_warning()))


def _merged(config: Config, rivals: Sequence[Definition]) -> Analysis | None:
    """Analyse a file that holds just the merged entry."""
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
