"""What a server is, whatever app's dialect and whatever wrappers it is written with."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Literal, NamedTuple

from mcpconf.base.addresses import UNKNOWN_HOST, parse_url, with_sample_values
from mcpconf.base.patterns import regex
from mcpconf.model.servers import Server
from mcpconf.shell.launchers import REGISTRY_SETTINGS, USUAL_REGISTRY
from mcpconf.shell.model import Ecosystem, Launch, Package, Word
from mcpconf.syntax.tree import Node

Kind = Literal["package", "image", "script", "program", "host", "builtin"]
_LOGIN = regex(r"(?<=://)[^/]*@")
_DOCKER_HUB = regex(r"^(?:(?:index\.|registry-1\.)?docker\.io/)?(?:library/)?")
_PIP_INDEX = regex(r"(?:index-url|find-links|(?<!\S)-[if])[ =]++(\S++)")


class Identity(NamedTuple):
    """What a server is. These are real values, not masked: a path or an address can hold a secret."""

    kind: Kind | None
    ecosystem: Ecosystem | None = None
    # A package's name as its registry compares it, or its repository; a script's path; a program's name; a host.
    name: str | None = None
    version: str | None = None
    # Of a remote server, of a registry other than the usual one, or of the computer that SSH leads to.
    host: str | None = None
    # Without its login, query and last slash.
    address: str | None = None
    # Fetched from the repository, address or file that `name` gives, and not from a registry.
    is_direct: bool = False
    # The server that a runner or a proxy starts in its turn.
    starts: str | None = None

    @property
    def unversioned(self) -> Identity:
        """What two entries share if they are the same server, at whatever version."""
        return self._replace(version=None)


def identity(server: Server) -> Identity:
    """Tell what a server is. One that is reached through mcp-remote or its like is the remote server."""
    launch = server.launch
    if (url := address_word(server)) and not (launch and launch.package and launch.package.location):
        host = host_of(url.text)
        return Identity("host", name=host, host=host, address=_plain_address(url.text))
    if launch is None:
        return Identity("builtin" if server.transport == "builtin" else None)
    return _launched(server, launch)


def _launched(server: Server, launch: Launch) -> Identity:
    place = launch.border.place if launch.border and launch.border.program == "ssh" else None
    host = place.text.rpartition("@")[2].lower() if place else None
    starts = launch.started_server.text if launch.started_server else None
    if launch.handed_on:
        starts = _launched(server, launch.handed_on).name
    if launch.script:
        return Identity("script", name=launch.script.text, host=host, starts=starts)
    package = launch.package
    if package is None:
        return Identity("program", name=launch.module.text if launch.module else launch.tool, host=host, starts=starts)
    registry = next(iter(registries(server, launch, lambda node: str(node.value))), None)
    return Identity(
        "image" if launch.is_container else "package",
        package.ecosystem,
        plain_name(package),
        package.version,
        host=host_of(registry) if registry else host,
        address=_plain_address(registry) if registry else None,
        is_direct=package.location is not None,
        starts=starts,
    )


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
    if package.ecosystem == "nuget":
        return package.name.lower()
    if package.ecosystem == "pypi":
        return re.sub(r"[-_.]+", "-", package.name.lower())
    return _DOCKER_HUB.sub("", package.name) if package.ecosystem == "container" else package.name


def registries(server: Server, launch: Launch, show: Callable[[Node], str]) -> list[str]:
    """List the addresses, in options and variables, from which a package may come in place of the usual registry."""
    if launch.package is None or (names := REGISTRY_SETTINGS.get(launch.package.ecosystem)) is None:
        return []
    given = [(option.name, option.value or "") for option in launch.options] + list(launch.assigned.items())
    # dnx takes its own options after the package too.
    after = pairwise(launch.arguments) if launch.program == "dnx" else ()
    given += [(option.text, value.text) for option, value in after]
    given += [(name, show(node)) for name, node in server.members("env").items() if names.fullmatch(name.lower())]
    found = [address for name, value in given if names.fullmatch(name.lower()) for address in value.split()]
    found += [address for option in launch.named("--pip-args") for address in _PIP_INDEX.findall(option.value or "")]
    # uv lets an index be given a name.
    addresses = (re.sub(r"^[\w-]++=", "", address) for address in found)
    return [address for address in addresses if not USUAL_REGISTRY.fullmatch(host_of(address) or "")]


def _plain_address(url: str) -> str:
    return _LOGIN.sub("", re.split(r"[?#]", url.strip(), maxsplit=1)[0], count=1).rstrip("/")
