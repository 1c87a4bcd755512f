"""The packages, images and hosts that a project allows. What cannot be told is not allowed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from mcpconf.base.messages import Message, _
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.identity import host_of, identity, plain_name, registries
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.launchers import USUAL_REGISTRY
from mcpconf.shell.model import Launch, Package
from mcpconf.syntax.tree import Node
from mcpconf.workspace.examples import file_listing, servers_file

_PROJECT = '[allow]\nhosts = ["*.example.com"]'

UNLISTED_SERVER = Rule(
    "unlisted-server",
    "trust",
    _("A server is not among those that the project allows"),
    _("With an [allow] table in mcpconf.toml, each server's packages, image or host must be listed there."),
    bad=file_listing(
        {"mcpconf.toml": _PROJECT, ".cursor/mcp.json": servers_file(notes={"url": "https://notes.example.org/mcp"})}
    ),
    good=file_listing(
        {"mcpconf.toml": _PROJECT, ".cursor/mcp.json": servers_file(notes={"url": "https://notes.example.com/mcp"})}
    ),
    command="check",
)

Objection = tuple[Node, Message, Message]


class Allowed(NamedTuple):
    """Names, with `*` for any text."""

    packages: Sequence[str] = ()
    images: Sequence[str] = ()
    hosts: Sequence[str] = ()

    def check(self, config: Config) -> Iterator[Finding]:
        for server in config.servers:
            if not server.is_wrapper and (objection := next(self._objections(server), None)):
                yield warning(UNLISTED_SERVER, server, *objection)

    def _objections(self, server: Server) -> Iterator[Objection]:
        # Whichever of them the app prefers, if the entry has several.
        for known, node in server.known:
            if known.role == "url" and node.text:
                yield from self._host(host_of(node.text), node)
        launch = server.launch
        if launch is None:
            if server.transport is None and server.unknown:
                yield _untold(server.name)
            return
        relayed, what = launch.relayed_url, identity(server)
        if relayed:
            yield from self._host(host_of(relayed.text), relayed.node)
        for package in launch.packages:
            # A relay is only the way to the host, but anyone can name a package after it.
            if not (relayed and package is launch.package and launch.is_mcp_remote and not package.location):
                yield from self._package(package)
        for registry in registries(server, launch, lambda node: str(node.value)):
            if not USUAL_REGISTRY.fullmatch(host_of(registry) or ""):
                yield from self._host(host_of(registry), server.name, _("The registry that this server comes from"))
        if launch.border and launch.border.program == "ssh" and launch.border.place:
            yield from self._host(what.host, launch.border.place.node)
        if _runs_more(launch):
            yield _untold(launch.words[0].node)

    def _host(self, host: str | None, node: Node, what: Message | None = None) -> Iterator[Objection]:
        if not (host and _is_listed(host, [pattern.lower() for pattern in self.hosts])):
            yield _not_in(node, what or _('The host of "{address}"', address=node), "hosts")

    def _package(self, package: Package) -> Iterator[Objection]:
        is_image, kind = package.ecosystem == "container", package.ecosystem
        patterns = [
            plain_name(package._replace(name=pattern.removeprefix(f"{kind}:"), location=None))
            for pattern in (self.images if is_image else self.packages)
        ]
        if not _is_listed(plain_name(package), patterns) and not (
            package.location and _is_listed(package.location, self.packages)
        ):
            node = package.word.node
            yield _not_in(node, _('"{key}"', key=node), "images" if is_image else "packages")


def _runs_more(launch: Launch) -> bool:
    """Than its packages: a script, a program of this computer, or other commands."""
    is_told = launch.package or (launch.is_mcp_remote and launch.relayed_url)
    has_own_code = launch.script or launch.has_inline_code or launch.may_run_more
    return bool(not is_told or has_own_code or any(map(_runs_more, launch.others)))


def _is_listed(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern.replace("[", "[[]")) for pattern in patterns)


def _not_in(node: Node, what: Message, key: str) -> Objection:
    advice = _('Remove the server, or review it and add it to "{key}" under [allow].', key=key)
    return node, _("{what} is not allowed by mcpconf.toml.", what=what), advice


def _untold(node: Node) -> Objection:
    message = _("The server runs something that is no package, image or host, so mcpconf.toml does not allow it.")
    return node, message, _("Remove the server, or review it and give it an [[ignore]] for this rule.")
