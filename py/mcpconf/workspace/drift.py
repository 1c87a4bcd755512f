"""How the files that one project keeps for several apps have grown apart."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import NamedTuple

from mcpconf.analysis import Analysis
from mcpconf.base.keys import squashed
from mcpconf.base.messages import Message, _
from mcpconf.base.printable import printable, shortened
from mcpconf.base.records import replace
from mcpconf.base.references import deliberate_references, substituted
from mcpconf.base.rule import Rule
from mcpconf.model.identity import Identity, address_word, identity
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, note
from mcpconf.syntax.tree import Node
from mcpconf.workspace import Placed, Workspace
from mcpconf.workspace.examples import NOTES, file_listing, servers_file

_BOTH = servers_file(notes={"command": "notes-server"}, maps={"command": "maps-server"})
_OLDER, _NEWER = (servers_file(notes={"command": "npx", "args": ["-y", f"notes-mcp@{n}.0.0"]}) for n in (1, 2))

SERVER_LEFT_OUT = Rule(
    "server-left-out",
    "structure",
    _("One app's file lacks a server that another's has"),
    _("A project that keeps a file for each app must add a server to each, and one is easily forgotten."),
    bad=file_listing({".mcp.json": _BOTH, ".cursor/mcp.json": NOTES}),
    good=file_listing({".mcp.json": _BOTH, ".cursor/mcp.json": _BOTH}),
    command="check",
)

SERVER_DIFFERS = Rule(
    "server-differs",
    "structure",
    _("A server has another package, version or address in another app's file"),
    _("People who use different apps then run different servers under one name."),
    bad=file_listing({".mcp.json": _NEWER, ".cursor/mcp.json": _OLDER}),
    good=file_listing({".mcp.json": _NEWER, ".cursor/mcp.json": _NEWER}),
    command="check",
)


class _File(NamedTuple):
    path: str
    analysis: Analysis


class _Listed(NamedTuple):
    file: _File
    server: Server
    what: Identity

    @property
    def app(self) -> str:
        return self.file.analysis.config.client.id

    def shown(self, node: Node) -> str:
        """Mask a value for a message on another file, whose masks know nothing of this one."""
        return shortened(self.file.analysis.config.masks.shown(node))


def find_drift(workspace: Workspace, also_read: Mapping[str, Set[str]]) -> Iterator[Placed]:
    """Find the servers that differ or are left out. `also_read` has, by client id, the paths of all that it reads."""
    by_name, by_app = defaultdict[str, list[_Listed]](list), dict[str, _File]()
    # In a broken file, a server may only seem to be missing.
    files = [_File(path, one) for path, one in workspace.items() if one.config.parses and one.config.excess is None]
    for file in files:
        by_app.setdefault(file.analysis.config.client.id, file)
        for server in (server for server in file.analysis.servers if not server.is_parked):
            name = str(server.name.value)
            by_name[squashed(name) or name].append(_Listed(file, server, _comparable(identity(server))))
    if len(by_app) < 2:
        return
    for entries in by_name.values():
        for entry, finding in _differences(entries):
            yield Placed(entry.file.path, finding)
    for entry, apps in _gaps(by_name.values(), list(by_app)):
        if left_out := _left_out(entry, [by_app[app] for app in apps], also_read):
            yield Placed(entry.file.path, left_out)


def _comparable(what: Identity) -> Identity:
    """Leave out what each app spells in its own way: references, and the way to the project's folder."""
    name, address = (
        text and substituted(text, ((found, found.name) for found in deliberate_references(text)))
        for text in (what.name, what.address)
    )
    name = re.split(r"[/\\]", name)[-1] if name and what.kind == "script" else name
    return what._replace(name=name, address=address, version=None if what.version == "latest" else what.version)


def _gaps(namesakes: Iterable[Sequence[_Listed]], apps: Sequence[str]) -> Iterator[tuple[_Listed, list[str]]]:
    """Each server with the apps that lack it. One that has it under a name of its own does not."""
    gaps, renamed = [], set[tuple[Identity, str, str]]()
    for entries in namesakes:
        having = {entry.app for entry in entries}
        lacking = [app for app in apps if app not in having]
        renamed |= {(entry.what, entry.app, app) for entry in entries if entry.what.kind for app in lacking}
        wanted = (entry for entry in entries if not entry.server.is_off and entry.what.kind != "builtin")
        gaps += [(entry, lacking) for entry in islice(wanted, 1)]
    for entry, lacking in gaps:
        yield entry, [app for app in lacking if (entry.what, app, entry.app) not in renamed]


def _left_out(entry: _Listed, lacking: Sequence[_File], also_read: Mapping[str, Set[str]]) -> Finding | None:
    server = entry.server
    advice = _("If it is meant for every app, add it there too.")
    finding = note(SERVER_LEFT_OUT, server, server.name, SERVER_LEFT_OUT.summary, advice)
    # A project may excuse the file that lacks it, too.
    lacking = [file for file in lacking if file.analysis.settings.shows(finding)]
    message = _(
        '"{name}" is missing from {paths}.', name=server.name, paths=printable(", ".join(file.path for file in lacking))
    )
    clients = (file.analysis.config.client for file in lacking)
    readers = ", ".join(client.name for client in clients if entry.file.path in also_read.get(client.id, ()))
    remark = _("{client} reads this file too.", client=readers) if readers else None
    return replace(finding, message=message, consequence=remark) if lacking else None


def _differences(entries: Sequence[_Listed]) -> Iterator[tuple[_Listed, Finding]]:
    """Find the entries that differ from what most of the files say."""
    known = [entry for entry in entries if entry.what.kind not in (None, "builtin")]
    counts = Counter(entry.what for entry in known)
    usual = max(known, key=lambda entry: counts[entry.what], default=None)
    for entry in known:
        if usual and entry.what != usual.what and entry.app != usual.app:
            advice = _("If they are meant to be the same server, make them agree.")
            yield entry, note(SERVER_DIFFERS, entry.server, _origin(entry.server), _difference(entry, usual), advice)


def _difference(entry: _Listed, usual: _Listed) -> Message:
    here, there = entry.what, usual.what
    if here._replace(version=there.version) == there:
        what = _("another version")
    elif here.kind == there.kind == "host":
        what = _("another address")
    else:
        what = _("another package") if here.kind == there.kind == "package" else _("another origin")
    return _(
        '"{name}" has {what} in {path}: {there} there, {here} here.',
        name=entry.server.name,
        what=what,
        path=printable(usual.file.path),
        there=usual.shown(_origin(usual.server)),
        here=_origin(entry.server),
    )


def _origin(server: Server) -> Node:
    """The value that says what the server is."""
    launch = server.launch
    word = address_word(server)
    if launch and not word:
        word = launch.script or (launch.package and launch.package.word) or launch.module or launch.inner[0]
    return word.node if word else server.name
