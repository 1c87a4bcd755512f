"""What a server is and where it comes from, for its row and its card."""

from __future__ import annotations

from typing import TypedDict

from mcpconf.base.addresses import parse_url, with_sample_values
from mcpconf.base.messages import Message, _
from mcpconf.base.printable import listing, shortened
from mcpconf.base.references import Form, deliberate_references
from mcpconf.catalogue.model import Superseded
from mcpconf.model.catalogued import Listed
from mcpconf.model.grants import powers
from mcpconf.model.identity import Kind, host_of, registries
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


_REGISTRIES = {"npm": "npm", "pypi": "PyPI", "nuget": "NuGet"}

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
    fetched = [launch.package, *launch.extra_packages] if launch.package and launch.script else launch.extra_packages
    if extras := [package.location or package.name for package in fetched]:
        sentences.append(_("It also fetches: {names}.", names=listing(extras)))
    if url := _relayed(launch):
        sentences.append(_("It relays to another server. {host}", host=_host(url)))
    if started := _started(launch):
        sentences.append(_("It only starts another server, {name}, which does the work.", name=started))
    if launch.started_server:
        sentences.append(_("That server's code and version cannot be told from this file."))
    return record, sentences


def description(masked: MaskedServer) -> Message:
    """Say what a server is, in one short sentence that needs no knowledge of programming."""
    launch = masked.launch
    if (url := _relayed(launch) if launch else masked.url) is not None:
        return _service(url)
    if launch is None:
        is_builtin = masked.server.transport == "builtin"
        return _("Supplied by the app, or defined elsewhere.") if is_builtin else _("The entry does not say.")
    place = _("your computer")
    if launch.border and launch.border.program == "ssh":
        place = _("another computer")
    if _downloads(masked):
        return _("A script that is downloaded at each start, and runs on {place}.", place=place)
    if started := _started(launch):
        return _("{name}, which another program starts on {place}.", name=started, place=place)
    name = _short_name(launch)
    if launch.is_container:
        return _("{name}, a program that runs in a container on {place}.", name=name, place=place)
    if launch.script:
        return _("The script {name}, which runs on {place}.", name=name, place=place)
    if launch.package:
        return _("{name}, a program that is downloaded and runs on {place}.", name=name, place=place)
    return _("{name}, a program that is installed on {place}.", name=name, place=place)


def vouched_matches(masked: MaskedServer) -> list[Listed]:
    """List the catalogue's servers that this one surely is: not a namesake from elsewhere, nor beside unseen code."""
    launch = masked.server.launch
    if launch and (_downloads(masked) or launch.may_run_more or registries(masked.server, launch, masked.show)):
        return []
    return [match for match in masked.matches if match.is_started]


def _downloads(masked: MaskedServer) -> bool:
    return masked.server.launch is not None and "download" in dict(powers(masked.server.launch))


def _relayed(launch: Launch) -> str | None:
    """The address behind a relay, also where a variable holds all of it."""
    url = launch.relayed_url or (launch.arguments[0] if launch.is_mcp_remote and launch.arguments else None)
    return url.text if url and (launch.relayed_url or deliberate_references(url.text)) else None


def _started(launch: Launch) -> str | None:
    if launch.handed_on and launch.package:
        return _short_name(launch.handed_on)
    return shortened(launch.started_server.text) if launch.started_server else None


def _short_name(launch: Launch) -> str:
    if launch.package and not launch.script:
        return shortened(launch.package.location or launch.package.name)
    path = (launch.script or launch.module or launch.executable or launch.inner[0]).text
    return shortened(path.replace("\\", "/").rstrip("/").rpartition("/")[2] or path)


def _service(url: str) -> Message:
    host, address = host_of(url), parse_url(with_sample_values(url))
    if host is None or address is None:
        return _("A service whose address is not written out in this file.")
    if address.is_loopback:
        return _("A program that must already be running on your computer.")
    return _("An online service at {host}.", host=shortened(host))


def _host(url: str) -> Message:
    host, address = host_of(url), parse_url(with_sample_values(url))
    if host is None or address is None:
        return _host_in_variable(url) or _("The host cannot be told from this file.")
    if address.is_loopback:
        return _("A server on this computer, at {host}.", host=shortened(host))
    return _("The remote host {host}.", host=shortened(host))


def _host_in_variable(url: str) -> Message | None:
    found = next(iter(deliberate_references(url)), None)
    if found is None or found.form in (Form.OTHER, Form.FILE, Form.CURLY_FILE):
        return None
    sentence = _("The host is whatever the variable {name} holds.", name=shortened(found.name))
    if found.default and (host := host_of(url[: found.start] + found.default + url[found.end :])):
        return _(
            "{first} {second}", first=sentence, second=_("If that is not set, it is {host}.", host=shortened(host))
        )
    return sentence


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
    if _downloads(masked):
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
        sentences.append(_("Fixed at version {version}.", version=shortened(package.version, 30)))
    else:
        sentences.append(_("Its version is fixed.") if pinned else _("No version is fixed."))
    facts = (fact for match in vouched_matches(masked) for fact in match.facts)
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
    return _("The {ecosystem} package {name}.", ecosystem=_REGISTRIES[package.ecosystem], name=name)
