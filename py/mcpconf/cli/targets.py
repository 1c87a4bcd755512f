"""Finds the entries that `edit --everywhere` changes, and says which it leaves alone."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from mcpconf.analysis import Analysis, Settings, analyse
from mcpconf.base.messages import Message, Translator, _
from mcpconf.base.placeholders import has_placeholder
from mcpconf.cli.console import UnusableFileError, complain
from mcpconf.cli.files import read_text
from mcpconf.edits.edit import Request
from mcpconf.edits.values import is_reference, named_values
from mcpconf.model.identity import Identity, identity
from mcpconf.model.meaning import ServerKey
from mcpconf.model.servers import Server

if TYPE_CHECKING:
    from mcpconf.doctor.config_files import AppFile


class Target(NamedTuple):
    """A file, and the servers to change in it."""

    path: str
    analysis: Analysis
    servers: list[ServerKey]


class _Entry(NamedTuple):
    file: AppFile
    analysis: Analysis
    key: ServerKey
    server: Server

    @property
    def origin(self) -> Identity:
        return identity(self.server).unversioned


def targets_everywhere(options: Namespace, request: Request, say: Translator) -> tuple[list[Target], bool]:
    """Give the files to change, and whether those are all in which the server may be."""
    unread: list[str] = []
    entries = [entry for entry in _entries(options, unread, say) if options.project in (None, entry.key.project or "")]
    named = [entry for entry in entries if entry.key.name == options.server]
    origins = {entry.origin for entry in named if entry.origin.kind in ("package", "image", "host")}
    aliases = [entry for entry in entries if entry.key.name != options.server and entry.origin in origins]
    if not named:
        complain(say(_("No file that doctor finds has a server of exactly that name.")))
    for alias in () if options.aliases else aliases:
        name = alias.analysis.config.masks.shown(alias.server.name)
        complain(
            say(_('"{name}" is the same server, and was left alone. --aliases takes it too.', name=name)),
            str(alias.file.path),
        )
    chosen = named + aliases if options.aliases else named
    if request.version is not None and sum(origin.kind != "host" for origin in origins) > 1:
        complain(
            say(_("The servers of that name run different packages, so one version cannot fit all. Name the files."))
        )
        return [], False
    own = [entry for entry in chosen if entry.file.scope == "user"]
    holders = [entry for entry in own if _written(entry, request)]
    if len({entry.origin for entry in holders}) > 1 and len({_written(entry, request) for entry in holders}) > 1:
        complain(
            say(
                _(
                    "The servers of that name differ, and so do their values, so one value cannot fit all. "
                    "Name the files."
                )
            )
        )
        return [], False
    targets: dict[str, Target] = {}
    for entry in chosen:
        path = str(entry.file.path)
        if reason := _reason_to_pass_over(entry, request, own):
            complain(say(reason), path)
        else:
            targets.setdefault(path, Target(path, entry.analysis, [])).servers.append(entry.key)
    return list(targets.values()), bool(targets) and not unread


def _entries(options: Namespace, unread: list[str], say: Translator) -> Iterator[_Entry]:
    from mcpconf.cli.machine import this_machine
    from mcpconf.doctor.config_files import config_files

    for file in config_files(this_machine()):
        try:
            analysis = analyse(read_text(str(file.path)), Settings(file.client.id, options.os, file.filename))
        except UnusableFileError as error:
            unread.append(error.path)
            complain(say(error.message), error.path)
            continue
        if analysis.config.parses:
            servers = analysis.meaning.servers.items()
            yield from (_Entry(file, analysis, key, one.server) for key, one in servers if key.rank == 0)
        elif options.server in analysis.config.source.text:
            unread.append(str(file.path))
            complain(say(_("It has a syntax error, so it was left alone. See `mcpconf fix`.")), str(file.path))


def _reason_to_pass_over(entry: _Entry, request: Request, own: list[_Entry]) -> Message | None:
    """A value goes only where one is written already, so that a key spreads to no further file or server."""
    if request.version is not None and entry.origin.kind not in ("package", "image"):
        return _("Its server runs no package or image, so it was left alone.")
    if not request.values:
        return None
    if not _written(entry, request):
        return _("That value is not written in this file, so it was left alone. Name the file to put it there.")
    is_twin = any((one.origin, _written(one, request)) == (entry.origin, _written(entry, request)) for one in own)
    if entry.file.scope == "project" and not is_twin:
        return _(
            "The project's file does not hold the same server and value as yours, so it was left alone. "
            "Name the file to change it."
        )
    return None


def _written(entry: _Entry, request: Request) -> tuple[str, ...]:
    """Give the values that are to be replaced, or none unless each is written out in the entry."""
    values = [
        value
        for value in named_values(entry.server)
        if value.text and not is_reference(value) and not has_placeholder(value.text)
    ]
    found = [next((value.text for value in values if value.is_called(name)), "") for name in request.values]
    return tuple(found) if all(found) else ()
