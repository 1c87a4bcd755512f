"""Rules on the name or the address by which a server of the catalogue is called."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.catalogue.index import malware, misnomer, namesake
from mcpconf.catalogue.model import OldPath
from mcpconf.model.catalogued import Listed, catalogue_name, genuine_one, matches, switched_to
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import reworded
from mcpconf.model.repairs import set_type
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, note, warning
from mcpconf.shell.model import Package
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Repair

_PARTS = regex(r"(?P<origin>https?://[^/?#]++)(?P<path>[^?#]*+)(?P<rest>.*+)")

RETIRED_ADDRESS = Rule(
    "retired-address",
    "connection",
    _("A hosted server has moved on from this address"),
    _("Most hosted servers have replaced their SSE address, which ends in /sse, with one for Streamable HTTP."),
    bad={"type": "sse", "url": "https://mcp.sentry.dev/sse"},
    good={"type": "http", "url": "https://mcp.sentry.dev/mcp"},
    fixable=True,
)

INCOMPLETE_ADDRESS = Rule(
    "incomplete-address",
    "connection",
    _("A hosted server's address lacks its path"),
    _("The host alone is not the server. Its address goes on with a path, most often /mcp."),
    bad={"type": "http", "url": "https://mcp.notion.com"},
    good={"type": "http", "url": "https://mcp.notion.com/mcp"},
    fixable=True,
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    if server.launch and server.launch.package and (finding := _misnamed(config, server, server.launch.package)):
        yield finding
    for match in matches(server):
        if match.form == "host" and (parts := _PARTS.fullmatch(match.word.text)):
            yield from _address(config, match, parts)


def _address(config: Config, match: Listed, parts: re.Match[str]) -> Iterator[Finding]:
    server, listing, path = match.server, match.listing, parts["path"].rstrip("/")
    old = next((fact for fact in match.facts if isinstance(fact, OldPath) and fact.path == path), None)
    if old is None and (path or not listing.path):
        return
    uses_sse = server.transport == "sse" and "sse" not in server.dialect.transports.falls_back
    rule, is_sure = RETIRED_ADDRESS, (old or listing).source.is_primary
    if old is None:
        rule, message = (
            INCOMPLETE_ADDRESS,
            _("The address gives only the host of {server}'s server.", server=listing.title),
        )
    elif old.state == "removed" or (old.state == "http-only" and uses_sse):
        message = _("{server} no longer supports SSE at this address.", server=listing.title)
    else:
        is_sure, message = False, _("{server} is retiring this address.", server=listing.title)
    advice = _("End it with {path}.", path=listing.path) if listing.path else _("Give the host alone, with no path.")
    fix = _moved(config, match, parts["origin"] + listing.path + parts["rest"])
    yield (warning if is_sure else note)(rule, server, match.word.node, message, advice, fix)


def _moved(config: Config, match: Listed, url: str) -> Repair | None:
    server, word, title = match.server, match.word, _("Use the current address")
    if server.launch:
        choices = {one: [one.text.replace("sse", "http")] for one in server.launch.arguments if one.text == "sse-only"}
        return reworded(config, server, title, {word: [url], **choices})
    retyped = set_type(config, server, "http", safe=False) if server.declared == "sse" else None
    edits = combined(config.editor.replace(word.node, url), retyped.edits if retyped else ())
    return repair(title, edits, respells=[word.node, server.roles.get("type", word.node)])


WRONG_PACKAGE = Rule(
    "wrong-package",
    "connection",
    _("A package is not the server that it is named after"),
    _("Guides and models invent plausible names. Such a package does not exist, or belongs to whoever took the name."),
    bad=entry("npx -y @modelcontextprotocol/server-fetch"),
    good=entry("uvx mcp-server-fetch"),
    fixable=True,
)


def _misnamed(config: Config, server: Server, package: Package) -> Finding | None:
    name, node = catalogue_name(package), package.word.node
    found = misnomer(name) if "://" not in package.name else None
    if found:
        fix = switched_to(config, server, found.meant) if found.meant else None
        message = _(
            '"{word}" is not the name of an official package, so it may not exist, or be a stranger\'s.', word=node
        )
        return warning(WRONG_PACKAGE, server, node, message, genuine_one(found.meant), fix)
    if (other := namesake(name)) and not malware(name, None):
        message = _(
            'The well-known server of that name is published elsewhere, so "{word}" may be a stranger\'s.', word=node
        )
        return note(WRONG_PACKAGE, server, node, message, genuine_one(other))
    return None
