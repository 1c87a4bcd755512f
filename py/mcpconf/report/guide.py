"""Where a client's file is, and how to open it."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.base.messages import Translator, _
from mcpconf.clients.locations import Location, Scope, advice_for, by_system
from mcpconf.clients.model import Client, ConfigFile

_SCOPES = {
    "user": _("For you, in every project"),
    "project": _("For everyone in one project, inside its folder"),
    "local": _("For you, in one project"),
    "system": _("For everyone on this computer"),
}


class LocationRecord(TypedDict):
    path: str
    scope: Scope
    scope_label: str
    # The systems that it is for, where none was asked for and they differ.
    systems: str


class GuideRecord(TypedDict):
    label: str
    menu: str | None
    locations: list[LocationRecord]
    hints: list[str]
    restart: str
    download_name: str
    # What to do if the browser does not keep that name.
    download_hint: str | None


def file_guide(
    client: Client, file: ConfigFile, os: str | None, say: Translator, name: str | None = None
) -> GuideRecord:
    """Where the file is and how to reach it. `name` is one under which the client already reads it."""
    name = name or file.real_name
    variables = dict.fromkeys(
        move.source
        for place in file.locations
        for move in place.moves
        if place.scope != "system" and not move.is_file and os in (None, *move.systems)
    )
    hints = advice_for(client, file, os)
    if variables:
        hints.append(
            _("If you have set one of these variables, look where it points: {names}", names=", ".join(variables))
        )
    renaming = _('Your browser may save it without its first dot. Rename it to "{name}".', name=name)
    return {
        "label": say(file.title),
        "menu": say(client.menu) if client.menu and file.locations else None,
        "locations": [record for place in file.locations for record in _locations(place, os, say)],
        "hints": [say(hint) for hint in hints],
        "restart": say(client.restart),
        "download_name": name,
        "download_hint": say(renaming) if name.startswith(".") else None,
    }


def _locations(place: Location, os: str | None, say: Translator) -> list[LocationRecord]:
    paths = by_system(place.paths) if os is None else {place.paths[os]: []} if os in place.paths else {}
    return [
        {"path": path, "scope": place.scope, "scope_label": say(_SCOPES[place.scope]), "systems": ", ".join(systems)}
        for path, systems in paths.items()
    ]
