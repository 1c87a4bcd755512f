"""How one server is turned off in a client's file, and on again."""

from __future__ import annotations

from typing import NamedTuple

from mcpconf.base.messages import Message, _
from mcpconf.clients.model import Client, ConfigFile, Dialect
from mcpconf.syntax.tree import KeyPath


class OffField(NamedTuple):
    """The server is off while the field `key` of its entry has the value `off`."""

    key: str
    off: bool


class OffList(NamedTuple):
    """The server is off while the list at `path`, from the top of the file, holds its name."""

    path: KeyPath


class NoSwitch(NamedTuple):
    """The file has no way to turn the server off."""

    # Says where the app's own switch is.
    message: Message


def off_switch(client: Client, file: ConfigFile, dialect: Dialect, container: KeyPath) -> OffField | OffList | NoSwitch:
    """The way to turn off an entry of this dialect that stands under `container`."""
    if known := dialect.field_for("enabled") or dialect.field_for("disabled"):
        return OffField(known.key, off=known.role == "disabled")
    if path := file.off_list(container):
        return OffList(path)
    if client.is_generic:
        return NoSwitch(_("Apps turn a server off in different ways, and some ignore every such field. Name the app."))
    unknown = _(
        "No way is known to turn one server off in this file of {client}. To stop it, keep a copy of the file and "
        "remove the server.",
        client=client.name,
    )
    return NoSwitch(client.switch or unknown)
