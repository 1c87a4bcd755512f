"""Rules on a package's name and version, against the catalogue."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.messages import _, n_
from mcpconf.base.rule import Rule
from mcpconf.catalogue.index import advisories, first_clear_version, listing_of, written_out
from mcpconf.catalogue.model import Superseded
from mcpconf.catalogue.versions import is_within
from mcpconf.model.catalogued import as_malware, catalogue_name, genuine_one, matches, switched_to
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import set_version
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.shell.model import Package

OF_TRUST = True


def check(config: Config, server: Server) -> Iterator[Finding]:
    launch = server.launch
    if launch is None:
        return
    for package in launch.packages:
        if finding := _malicious(config, server, package, package is launch.package):
            yield finding
        else:
            yield from _vulnerable(config, server, package)
    yield from _superseded(config, server)


MALICIOUS_PACKAGE = Rule(
    "malicious-package",
    "trust",
    _("A package is listed as malware"),
    _("Attackers take names that resemble a popular server's, or hijack a release. Installing one runs their code."),
    bad=entry("npx -y mcp-server-fetch"),
    good=entry("uvx mcp-server-fetch"),
    fixable=True,
)


def _malicious(config: Config, server: Server, package: Package, is_main: bool) -> Finding | None:
    found = as_malware(package)
    if found is None:
        return None
    node = package.word.node
    if not found.source.is_primary:
        message = _('A second-hand list names "{word}" as malware ({id}).', word=node, id=found.id)
    else:
        message = _('"{word}" is listed as malware ({id}).', word=node, id=found.id)
    advice = _("Do not start it. If it has run, change the keys that this computer holds.")
    advice = _("{first} {second}", first=advice, second=genuine_one(found.meant)) if found.meant else advice
    fix = switched_to(config, server, found.meant) if found.meant and is_main else None
    return (warning if found.source.is_primary else note)(
        MALICIOUS_PACKAGE, server, package.word.node, message, advice, fix
    )


KNOWN_VULNERABILITY = Rule(
    "vulnerable-version",
    "trust",
    _("The chosen version has a published advisory"),
    _("Keeping to one version also keeps its faults. A version with no listed advisory is not thereby safe."),
    bad=entry("npx -y mcp-server-kubernetes@2.4.0"),
    good=entry("npx -y mcp-server-kubernetes@4.2.0"),
    fixable=True,
)


def _vulnerable(config: Config, server: Server, package: Package) -> Iterator[Finding]:
    name, version, word = catalogue_name(package), package.version, package.word
    found = advisories(name, version) if version and package.pinned else []
    if not found or version is None:
        return
    sure = [one for one in found if one.source.is_primary and not one.may_not_apply]
    first = (sure or found)[0]
    named = _("{id}: {effect}", id=first.id, effect=first.effect) if first.id else first.effect
    message = n_(
        '"{word}" has a published security advisory ({first}).',
        '"{word}" has {count} published security advisories (among them {first}).',
        len(found),
        word=word.node,
        first=named,
    )
    if not sure:
        message = _(
            "{first} {second}", first=message, second=_("It may not concern a server that is started this way.")
        )
    fixed = first_clear_version(name, version)
    tag_prefix = "v" if version.startswith("v") else ""
    fix = set_version(config, server, tag_prefix + fixed, package) if fixed else None
    advice = (
        _("Move to the newest release, or at least to {version}.", version=fixed)
        if fixed
        else _("Move to the newest release.")
    )
    if fixed and is_within(version, f">{fixed}"):
        advice = _("{first} {second}", first=advice, second=_("That is newer: the package has left dates for numbers."))
    if (listing := listing_of(name)) and listing.runtime and package.ecosystem == "npm":
        needed = _("The newest asks for {runtime} or later.", runtime=listing.runtime)
        advice = _("{first} {second}", first=advice, second=needed)
    yield (warning if sure else note)(KNOWN_VULNERABILITY, server, word.node, message, advice, fix)


ARCHIVED_SERVER = Rule(
    "archived-server",
    "trust",
    _("The package is an archived reference server"),
    _("The Model Context Protocol project no longer maintains it, so it gets no security fixes."),
    bad=entry("npx -y @modelcontextprotocol/server-github"),
    good={"url": "https://example.com/mcp"},
)

SUPERSEDED_PACKAGE = Rule(
    "superseded-package",
    "trust",
    _("The package has been superseded"),
    _("Its makers have renamed or replaced it, so it may get no more fixes."),
    bad=entry("npx -y mcp-server-firecrawl"),
    good=entry("npx -y firecrawl-mcp"),
    fixable=True,
)


def _superseded(config: Config, server: Server) -> Iterator[Finding]:
    for match in matches(server):
        node = match.word.node
        for fact in (fact for fact in match.facts if isinstance(fact, Superseded)):
            rule = ARCHIVED_SERVER if fact.is_archived else SUPERSEDED_PACKAGE
            if fact.is_archived:
                message = _('"{word}" is an archived reference server, which gets no more security fixes.', word=node)
            else:
                message = _('The makers of "{word}" have moved on from it.', word=node)
            advice = _("Look for a maintained one from the service's own maker.")
            advice = _("Its successor is {name}.", name=written_out(fact.successor)) if fact.successor else advice
            fix = switched_to(config, server, fact.successor) if fact.successor and fact.is_same else None
            yield note(rule, server, node, message, advice, fix)
