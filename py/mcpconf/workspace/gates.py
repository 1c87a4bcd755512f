"""Passes an app's files and entries through its gates, and says which servers are held back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Rule
from mcpconf.clients.gates import AllowList, Entry, Gate, Host, Setting, Stop
from mcpconf.clients.model import Client
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.syntax.tree import stretch
from mcpconf.workspace.examples import NOTES, file_listing

HELD_BACK_SERVER = Rule(
    "held-back-server",
    "connection",
    _("The app holds a server back"),
    _(
        "A well-formed server does not start while its folder is not trusted, nobody has approved it, "
        "it is turned off in the app, or a list denies it."
    ),
    bad=file_listing(
        {
            "~/.copilot/mcp-config.json": NOTES,
            "/etc/github-copilot/managed-settings.json": '{"deniedMcpServers": [{"serverName": "notes"}]}',
        }
    ),
    good=file_listing({"~/.copilot/mcp-config.json": NOTES}),
    command="doctor",
)

LIST_NOT_APPLIED = Rule(
    "list-not-applied",
    "trust",
    _("The app does not apply a list of servers"),
    _(
        "An app skips a settings file that it cannot read, with the lists in it. "
        "Gemini CLI takes allow lists that have no name in common for no limit at all."
    ),
    bad=file_listing(
        {
            "~/.claude.json": NOTES,
            "~/.claude/settings.json": '{\n  // Not at work.\n  "deniedMcpServers": [{"serverName": "notes"}]\n}',
        }
    ),
    good=file_listing(
        {"~/.claude.json": NOTES, "~/.claude/settings.json": '{"deniedMcpServers": [{"serverName": "notes"}]}'}
    ),
    command="doctor",
)


def first_stops(host: Host, gates: Iterable[Gate], entries: Sequence[Entry]) -> dict[Entry, Stop]:
    """Find what holds each entry back."""
    stops: dict[Entry, Stop] = {}
    for gate in gates if entries else ():
        for entry, stop in gate(host, entries):
            stops[entry] = decisive(stops.get(entry), stop) or stop
    return stops


def decisive(*stops: Stop | None) -> Stop | None:
    """Pick the first that lasts, since saying yes to the app would not lift it. Failing that, the first."""
    return min(filter(None, stops), key=lambda stop: stop.status == "waiting", default=None)


def held_back(server: Server, stop: Stop, place: str | None) -> Finding:
    """Make the finding on a server that is held back. `place` names the file and the line that decide."""
    message = _("{why} See {place}.", why=stop.why, place=place) if place else stop.why
    report = warning if stop.status == "blocked" else note
    return report(HELD_BACK_SERVER, server, server.name, message, stop.step)


def cancelled_lists(client: Client, host: Host) -> Iterator[tuple[Setting, Finding]]:
    """Find the allow lists that undo each other."""
    for gate in client.gates.winners:
        lists = gate.cancelled(host) if isinstance(gate, AllowList) else ()
        # An empty list is a fault by itself.
        if all(listed.node and listed.node.items for listed in lists):
            message = _(
                "The allow lists in {paths} have no name in common, and {client} takes that for no limit at all.",
                paths=", ".join(host.shown(listed.path) for listed in lists),
                client=client.name,
            )
            advice = _("Keep one list, or give them all the names that should start.")
            yield from ((listed, _not_applied(listed, message, advice)) for listed in lists)


def skipped_lists(client: Client, slip_start: int) -> Finding:
    message = _("{client} cannot read this file, so its settings on servers have no effect.", client=client.name)
    advice = _("Mend the syntax here. `mcpconf check FILE` says what is wrong.")
    return warning(LIST_NOT_APPLIED, None, stretch(slip_start, slip_start + 1), message, advice)


def _not_applied(listed: Setting, message: Message, advice: Message) -> Finding:
    return warning(LIST_NOT_APPLIED, None, listed.node.label if listed.node else stretch(0, 0), message, advice)
