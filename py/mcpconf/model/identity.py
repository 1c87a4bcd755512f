"""What a server is, whatever app's dialect and whatever wrappers it is written with."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from mcpconf.base.addresses import UNKNOWN_HOST, parse_url, with_sample_values
from mcpconf.base.patterns import regex
from mcpconf.model.servers import Server
from mcpconf.shell.launchers import REGISTRY_SETTINGS
from mcpconf.shell.model import Ecosystem, Launch, Package, Word
from mcpconf.syntax.tree import Node

Kind = Literal["package", "image", "script", "program", "host", "builtin"]
_LOGIN = regex(r"(?<=://)[^/]*@")
_DOCKER_HUB = regex(r"^(?:(?:index\.)?docker\.io/)?(?:library/)?")


class Identity(NamedTuple):
    """Real values, not masked: a path or an address can hold a secret."""

    kind: Kind | None
    ecosystem: Ecosystem | None = None
    # A package's name as its registry compares it, or its repository; a script's path; a program's name; a host.
    name: str | None = None
    version: str | None = None
    # Of a remote server, of a registry other than the usual one, or of the computer that SSH leads to.
    host: str | None = None
    # Without its login, query and last slash.
    address: str | None = None


def identity(server: Server) -> Identity:
    """A server that is reached through mcp-remote or its like is the remote server."""
    launch = server.launch
    if url := address_word(server):
        host = host_of(url.text)
        return Identity("host", name=host, host=host, address=_plain_address(url.text))
    if launch is None:
        return Identity("builtin" if server.transport == "builtin" else None)
    place = launch.border.place if launch.border and launch.border.program == "ssh" else None
    host = place.text.rpartition("@")[2].lower() if place else None
    if launch.script:
        return Identity("script", name=launch.script.text, host=host)
    if package := launch.package:
        registry = next(iter(registries(server, launch, lambda node: str(node.value))), None)
        kind: Kind = "image" if launch.is_container else "package"
        found = Identity(kind, package.ecosystem, plain_name(package), package.version, host)
        return found._replace(host=host_of(registry), address=_plain_address(registry)) if registry else found
    return Identity("program", name=launch.module.text if launch.module else launch.tool, host=host)


def address_word(server: Server) -> Word | None:
    """The address that the server is reached at, directly or through a relay."""
    url = server.roles.get("url") if server.side == "remote" else None
    if url and url.text:
        return Word(url.text, url)
    return server.launch.relayed_url if server.launch else None


def host_of(url: str) -> str | None:
    address = parse_url(with_sample_values(url))
    return address.host.lower() if address and address.host and UNKNOWN_HOST not in address.host else None


def plain_name(package: Package) -> str:
    if package.location:
        return package.location.lower()
    if package.ecosystem == "pypi":
        return re.sub(r"[-_.]+", "-", package.name.lower())
    return _DOCKER_HUB.sub("", package.name) if package.ecosystem == "container" else package.name


def registries(server: Server, launch: Launch, show: Callable[[Node], str]) -> list[str]:
    """The addresses, in options and variables, from which the package may come in place of the usual registry."""
    settings = REGISTRY_SETTINGS[launch.package.ecosystem] if launch.package else frozenset()
    variables = launch.assigned | {
        name: show(node) for name, node in server.members("env").items() if name.lower() in settings
    }
    found = [option.value for option in launch.named(*settings)]
    return list(filter(None, found + [value for name, value in variables.items() if name.lower() in settings]))


def _plain_address(url: str) -> str:
    return _LOGIN.sub("", re.split(r"[?#]", url.strip(), maxsplit=1)[0], count=1).rstrip("/")
