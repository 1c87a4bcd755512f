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
    own = {entry.origin for entry in chosen if entry.file.scope == "user"}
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


def _reason_to_pass_over(entry: _Entry, request: Request, own: set[Identity]) -> Message | None:
    """A value goes only where one is written already, so that a key spreads to no further file or server."""
    if request.version is not None and entry.origin.kind not in ("package", "image"):
        return _("Its server runs no package or image, so it was left alone.")
    if request.values and own and entry.origin not in own:
        return _(
            "Its server has that name but is another one than yours, so it was left alone. Name the file to change it."
        )
    values = named_values(entry.server)
    for name in request.values:
        found = [value for value in values if value.is_called(name)]
        if not any(value.text and not is_reference(value) and not has_placeholder(value.text) for value in found):
            return _("That value is not written in this file, so it was left alone. Name the file to put it there.")
    return None
