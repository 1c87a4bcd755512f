"""The config files that a user may change on this computer, for the commands that work on several apps."""

from __future__ import annotations

from pathlib import PurePath
from typing import Literal, NamedTuple

from mcpconf.clients.model import Client
from mcpconf.doctor.machine import Machine
from mcpconf.doctor.search import Search, Spot

OwnScope = Literal["user", "project"]


class AppFile(NamedTuple):
    path: PurePath
    client: Client
    scope: OwnScope
    # The name to check it under. It differs from the path where a variable has moved the file.
    filename: str


def config_files(machine: Machine) -> list[AppFile]:
    """List each file that an app reads, once. An administrator's and a plugin's files are not the user's to change."""
    files: dict[PurePath, AppFile] = {}
    for spot in sorted(Search(machine).spots(), key=_is_borrowed):
        place = spot.location
        if place and place.scope != "system" and not place.is_add_on:
            scope: OwnScope = "user" if place.scope == "user" or place.root else "project"
            files.setdefault(machine.real(spot.path), AppFile(spot.path, spot.client, scope, spot.filename))
    return list(files.values())


def usual_file(machine: Machine, client: Client, scope: OwnScope) -> AppFile | None:
    """Find the app's file of this scope: the one that exists, or else the one to make. None if it has no such file."""
    spot = Search(machine).usual_spot(client, scope)
    return spot and AppFile(spot.path, client, scope, spot.filename)


def _is_borrowed(spot: Spot) -> bool:
    return bool(spot.location and spot.location.is_borrowed)
