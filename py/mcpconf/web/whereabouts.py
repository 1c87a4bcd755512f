"""Where a file belongs, under which name, how to open it, and where its app says what became of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mcpconf.base.messages import Message, Translator, _
from mcpconf.clients.detection import file_named
from mcpconf.clients.file_names import meant_name
from mcpconf.clients.model import SYSTEMS, Client
from mcpconf.model.config import Config
from mcpconf.report.card.checklist import StepRecord, next_steps
from mcpconf.report.guide import GuideRecord, LocationRecord, file_guide

_TO_OPEN = {
    "windows": (
        _(
            "On Windows, copy the path. Open File Explorer, paste the path into the address bar at the top, and press "
            "Enter. That finds hidden folders too."
        ),
        _("If Windows asks for a program, choose Notepad, never Word. Press Ctrl+A, then Ctrl+C, to copy all of it."),
    ),
    "macos": (
        _(
            "On macOS, copy the path. In Finder, choose Go, then Go to Folder, paste the path and press Return. "
            "That finds hidden folders too."
        ),
        _(
            "Right-click the file and choose Open With, then TextEdit. Press Cmd+A, then Cmd+C, to copy all of it. "
            "Before you type there, turn off Smart Quotes under Edit, Substitutions."
        ),
    ),
    "linux": (
        _("On Linux, copy the path. In your file manager, press Ctrl+L, paste the path and press Enter."),
        _("Open the file with a text editor, not a word processor. Press Ctrl+A, then Ctrl+C, to copy all of it."),
    ),
}
_TO_SEE_HIDDEN = {
    "macos": _("Finder hides a name that starts with a dot. Press Cmd+Shift+Period to see it."),
    "linux": _("A name that starts with a dot is hidden. Press Ctrl+H to see it."),
}


class Whereabouts(GuideRecord):
    # None for the common format, which has no place.
    app: str | None
    # For an app whose usual file is a project's: where it keeps the servers that are for every project.
    elsewhere: list[LocationRecord]
    how_to_open: list[str]
    logs: list[StepRecord]


def menu_order(client: Client) -> tuple[bool, bool, str]:
    """The most used apps first, then the others by name, and the common format last."""
    return client.is_generic, not client.is_main, client.name.casefold()


def whereabouts(config: Config, opened_name: str | None, say: Translator) -> Whereabouts:
    client = config.client
    name = opened_name and (meant_name(opened_name) or opened_name)
    # A file keeps its name, unless that is not one which its app reads.
    keeps_name = client.is_generic or config.kind != "config" or file_named(client, name)
    guide = file_guide(client, config.file, config.os, say, name if keeps_name else None)
    return {
        **guide,
        "app": None if client.is_generic else client.name,
        "elsewhere": _elsewhere(config, say),
        "how_to_open": [say(step) for step in _how_to_open(guide["locations"], config.os)],
        "logs": [step for step in next_steps(config, say) if step["text"] not in guide["hints"]],
    }


def _elsewhere(config: Config, say: Translator) -> list[LocationRecord]:
    files = config.client.files
    personal = next((file for file in files if any(place.scope == "user" for place in file.locations)), None)
    if personal is None or personal is files[0] or config.file is not files[0]:
        return []
    return [one for one in file_guide(config.client, personal, config.os, say)["locations"] if one["scope"] == "user"]


def _how_to_open(locations: Sequence[LocationRecord], os: str | None) -> Iterator[Message]:
    systems = [os] if os else SYSTEMS
    for system in systems:
        yield from _TO_OPEN[system]
    if any(location["scope"] == "project" for location in locations):
        yield _("A project's file is inside that project's own folder: the one that you open, or start the app in.")
        yield from (_TO_SEE_HIDDEN[system] for system in systems if system in _TO_SEE_HIDDEN)
