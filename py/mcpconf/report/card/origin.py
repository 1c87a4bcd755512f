"""Where a server comes from, for its card."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.base.addresses import parse_url, with_sample_values
from mcpconf.base.messages import Message, _
from mcpconf.base.printable import listing, shortened
from mcpconf.catalogue.model import Superseded
from mcpconf.model.identity import Kind, host_of, registries
from mcpconf.model.powers import powers
from mcpconf.report.masked import MaskedServer
from mcpconf.shell.model import Ecosystem, Launch, Package


class OriginRecord(TypedDict):
    kind: Kind | None
    name: str | None
    ecosystem: Ecosystem | None
    version: str | None
    pinned: bool | None
    archived: bool
    # The repository, or the registry's host, of a package that may not come from the usual registry.
    source: str | None


Origin = tuple[OriginRecord, list[Message]]


def _plain(kind: Kind | None, name: str | None, *sentences: Message) -> Origin:
    record = OriginRecord(kind=kind, name=name, ecosystem=None, version=None, pinned=None, archived=False, source=None)
    return record, list(sentences)


def origin(masked: MaskedServer) -> Origin:
    launch = masked.launch
    if masked.url is not None:
        return _plain("host", host_of(masked.url), _host(masked.url))
    if masked.server.transport == "builtin":
        return _plain("builtin", None, _("Supplied by the app, or defined elsewhere."))
    if launch is None:
        return _plain(None, None, _("The entry does not say."))
    record, sentences = _local(masked, launch) or _packaged(masked, launch)
    if masked.runs_malware:
        sentences.append(_("A package that it runs is listed as malware."))
    if extras := [package.location or package.name for package in launch.extra_packages]:
        sentences.append(_("It also fetches: {names}.", names=listing(extras)))
    if url := launch.relayed_url:
        sentences.append(_("It relays to another server. {host}", host=_host(url.text)))
    return record, sentences


def _host(url: str) -> Message:
    host, address = host_of(url), parse_url(with_sample_values(url))
    if host is None or address is None:
        return _("The host cannot be told from this file.")
    if address.is_loopback:
        return _("A server on this computer, at {host}.", host=shortened(host))
    return _("The remote host {host}.", host=shortened(host))


def _local(masked: MaskedServer, launch: Launch) -> Origin | None:
    program = (launch.executable or launch.inner[0]).text
    if launch.script:
        return _plain("script", launch.script.text, _("The script {name}.", name=shortened(launch.script.text)))
    if launch.module and not (launch.package and launch.executable):
        sentence = _("The Python module {name}.", name=shortened(launch.module.text))
        return _plain("program", launch.inner[0].text, sentence)
    if launch.package:
        return None
    if launch.has_inline_code:
        return _plain(
            "program", program, _("Code that is written in the entry, run by {name}.", name=shortened(program))
        )
    if launch.is_container and launch.target:
        names = {"name": shortened(program), "container": shortened(launch.target.text)}
        return _plain("program", program, _("The program {name}, in the running container {container}.", **names))
    if "download" in dict(powers(masked.server.launch or launch)):
        words = (word.text for command in (launch, *launch.others) for word in command.inner)
        host = next(filter(None, map(host_of, words)), None)
        source = _host(f"https://{host}" if host else "")
        return _plain("program", program, _("A script that is downloaded at each start. {host}", host=source))
    return _plain("program", program, _("The program {name}.", name=shortened(program)))


def _packaged(masked: MaskedServer, launch: Launch) -> Origin:
    package, real = launch.package, masked.server.launch
    assert package is not None and real is not None
    # A mask can hide a version, or make one word look like another.
    pinned = (real.package or package).pinned
    others = (host_of(address) or address for address in registries(masked.server, launch, masked.show))
    source = package.location or next(others, None)
    sentences = [_named(package, source)]
    if pinned and package.version:
        sentences.append(_("Pinned to {version}.", version=shortened(package.version, 30)))
    else:
        sentences.append(_("Pinned.") if pinned else _("Not pinned to a version."))
    facts = (fact for match in masked.matches for fact in match.facts)
    if archived := any(isinstance(fact, Superseded) and fact.is_archived for fact in facts):
        sentences.append(_("It is an archived reference server."))
    record = OriginRecord(
        kind="image" if package.ecosystem == "container" else "package",
        name=package.name,
        ecosystem=package.ecosystem,
        version=package.version,
        pinned=pinned,
        archived=archived,
        source=source,
    )
    return record, sentences


def _named(package: Package, source: str | None) -> Message:
    name = shortened(package.name)
    if package.ecosystem == "go":
        return _("The Go module {name}, which is fetched and built.", name=name)
    if package.location:
        return _("Code that is fetched from {source}, not from a registry.", source=shortened(package.location))
    if package.ecosystem == "container":
        return _("The container image {name}.", name=name)
    if source:
        return _("The package {name}, from another registry: {source}.", name=name, source=shortened(source))
    return _("The {ecosystem} package {name}.", ecosystem="npm" if package.ecosystem == "npm" else "PyPI", name=name)
