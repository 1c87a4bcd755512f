"""Words about a config that several rules use."""

from __future__ import annotations

from mcpconf.base.messages import Message, _
from mcpconf.clients.detection import by_content
from mcpconf.clients.locations import usual_location
from mcpconf.clients.roles import Role
from mcpconf.model.config import Config
from mcpconf.model.places import Place
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import Node

CHOOSE_APP = _("Choose your app for an exact answer.")


def described(node: Node) -> Message:
    """What kind of value it is, without the value."""
    if node.kind == "string":
        return _("a string") if node.value else _("an empty string")
    return {
        "object": _("an object"),
        "array": _("a list"),
        "number": _("a number"),
        "boolean": _("a true or false value"),
        "date": _("a date"),
    }.get(node.kind, _("null"))


def by_name_advice(server: Server, role: Role) -> Message | None:
    """How a client with no references in this place takes a variable all the same."""
    dialect = server.dialect
    if role == "env" and (known := dialect.field_for("forwarded_env")):
        return _('Take it out of here, and list the variable\'s name in "{key}".', key=known.key)
    bearer, others = dialect.field_for("bearer_variable"), dialect.field_for("header_variables")
    if role == "headers" and bearer and others:
        return _(
            'Give the variable\'s name in "{bearer}" for a bearer token, or in "{others}" for any other header.',
            bearer=bearer.key,
            others=others.key,
        )
    return None


def likely_owner_advice(config: Config) -> Message | None:
    """What to do if the text has the shape of another app's file."""
    owner = by_content(config.document, config.filename).client
    if owner.is_generic or owner is config.client:
        return None
    return _("The text has the shape of a file for {client}. Check it for that app, or convert it.", client=owner.name)


def where_they_go(config: Config, place: Place) -> Message:
    """How to write the servers so that the client finds them."""
    file = config.file
    sibling = next((other for other in config.client.files if place.path in other.roots and other.locations), None)
    if sibling and place.path not in file.roots and not file.variant:
        return _(
            'In this file, use "{root}". The other key belongs in {path}.',
            root=file.root_name,
            path=usual_location(sibling, config.os),
        )
    if file.syntax == "toml":
        skeleton = f'[[{file.root_name}]] name = "NAME"' if file.layout.servers_listed else f"[{file.root_name}.NAME]"
    elif file.syntax == "yaml":
        skeleton = f"{file.root_name}: " + ("[{name: NAME, …}]" if file.layout.servers_listed else "{NAME: …}")
    else:
        skeleton = "".join(f'{{"{key}": ' for key in (*file.roots[0], "NAME")) + "{…}" + "}" * (len(file.roots[0]) + 1)
    return _("Wrap each server like this: {skeleton}", skeleton=skeleton)
