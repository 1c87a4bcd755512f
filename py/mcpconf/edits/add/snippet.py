"""What a README gives, read as servers: in any dialect, with or without wrapper, name, fence or prose."""

from __future__ import annotations

import re
from pathlib import PureWindowsPath
from typing import NamedTuple

from mcpconf.analysis import Analysis, OfferedRepair, Settings
from mcpconf.base.addresses import UNKNOWN_HOST, parse_url, with_sample_values
from mcpconf.base.errors import RefusedError
from mcpconf.base.messages import Translator, _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import has_placeholder
from mcpconf.base.records import replace
from mcpconf.clients import named_clients
from mcpconf.clients.model import Dialect
from mcpconf.edits.convert.notation import Target
from mcpconf.edits.fix import fix_all
from mcpconf.inputs.launches import is_config_path
from mcpconf.model.config import Config, read_config
from mcpconf.model.servers import Server, read_servers
from mcpconf.model.source import Source
from mcpconf.rules.findings import Finding
from mcpconf.secrets.literals import looks_random
from mcpconf.shell.reader import KNOWN_PROGRAMS
from mcpconf.syntax.tree import KeyPath, Node

_FENCE = regex(r"(?m)^[ \t]*+(?:```|~~~)")
_BARE_ADDRESS = regex(r"\s*+(?:localhost|[\w-]++(?:\.[\w-]++)++)(?::\d++(?:/\S*+)?|/\S*?(?:mcp|sse)/?)\s*+")
_FILLER = regex(r"(?:^|[-_.])(?:mcp|server|modelcontextprotocol)(?=$|[-_.])")
_NO_NAME = frozenset({"", "www", "api", "app", "index", "main", "cli", "dist", "build", "src", "bin", "lib", "out"})


class SnippetServers(NamedTuple):
    """The servers that a snippet gives."""

    analysis: Analysis
    servers: list[Server]
    # The text as it was given. `analysis` is of a copy without the prose and comments around the servers.
    given: Config


def read_snippet(
    text: str, own: Settings | None, choice: int | None, target: Target, lang: str, *, on_screen: bool = False
) -> SnippetServers:
    """Read a snippet. `on_screen` says that what is told of it is for the user's own screen."""
    settings = own or Settings(os=target.os, on_screen=on_screen)
    source = Source(text, settings.filename, choice=choice, as_meant=True, os=settings.os, on_screen=settings.on_screen)
    if source.is_markdown:
        raise RefusedError(
            Translator(lang)(_("The snippet is a whole page of docs. Copy just one block, command or link from it."))
        )
    if is_config_path(text):
        raise RefusedError(Translator(lang)(_("The snippet is only the path of a file. Open it, and paste its text.")))
    if choice is not None and choice not in range(
        len(offers.choices) if (offers := Source(text, os=settings.os).reading) else 1
    ):
        raise RefusedError(Translator(lang)(_("The snippet has no such choice.")))
    given = read_config(source, settings.client, settings.os)
    analysis = Analysis(given, settings)
    if source.reading and not analysis.servers and source.reading.flaws:
        flaw, say = source.reading.flaws[0], analysis.translator(lang)
        raise RefusedError(f"{say(flaw.message)} {say(flaw.help)}")
    if analysis.config.kind == "config" and analysis.config.document.slips:
        analysis = fix_all(analysis, lang, unsafe=True, wanted=_tidies)[1]
    config, say = analysis.config, analysis.translator(lang)
    servers = _in_their_own_dialect(config, target)
    # What the user has set aside in a config of their own stays off.
    has_read = any(server.is_read for server in servers)
    servers = [server for server in servers if server.is_read or not (own or (server.is_parked and has_read))]
    fault = next((error for error in analysis.errors if _is_fatal(error, config)), None)
    if fault and len(_FENCE.findall(text)) > 2:
        raise RefusedError(say(_("The snippet has several blocks. Copy just the one for your app and system.")))
    if not servers and _BARE_ADDRESS.fullmatch(text):
        raise RefusedError(say(_("An address starts with https://, or with http:// for a server on your computer.")))
    if fault and (servers or config.kind != "config" or fault.rule.id != "not-json"):
        line = config.source.lines.position(fault.node.start)[0]
        raise RefusedError(
            say(_("The snippet has a mistake on line {line}: {reason}", line=line, reason=fault.message))
        )
    if not servers:
        raise RefusedError(
            say(_("No server was found in the snippet. Paste the config block, command or link from its README."))
        )
    return SnippetServers(analysis, servers, given)


def _tidies(analysis: Analysis, step: OfferedRepair) -> bool:
    finding, repair = step
    return finding.rule.id in analysis.config.slip_rules and (repair.safe or "decoration" in finding.rule.traits)


def _is_fatal(error: Finding, config: Config) -> bool:
    """An entry that merely is in another dialect is no mistake here."""
    is_slip = any(slip.rule == error.rule.id for slip in config.document.slips)
    return is_slip or "limit" in error.rule.traits or error.rule.id == "ambiguous-transport"


def _in_their_own_dialect(config: Config, target: Target) -> list[Server]:
    """With no root key to name the app, the dialect is the one that knows the most of the entries' fields."""

    def read(dialect: Dialect) -> list[Server]:
        servers = read_servers(config.places, replace(config.file, dialect=dialect), "")
        return [server for server in servers if not server.is_wrapper and server.node.kind == "object"]

    def strangeness(servers: list[Server]) -> tuple[int, int]:
        misspelt = sum("type" in server.roles and not server.declared for server in servers)
        return sum(not server.transport for server in servers), misspelt + sum(
            len(server.unknown) for server in servers
        )

    servers = [server for server in config.servers if not server.is_wrapper and server.node.kind == "object"]
    if config.kind != "config" or not config.client.is_generic or strangeness(servers) == (0, 0):
        return servers
    dialects = [target.file.dialect, *(client.files[0].dialect for client in named_clients())]
    readings = (read(_with_usual_habits(dialect, config.file.dialect)) for dialect in dialects)
    return min(servers, *readings, key=strangeness)


def _with_usual_habits(dialect: Dialect, usual: Dialect) -> Dialect:
    """Take only a dialect's fields. They do not tell what the author expects of a variable, or of a bare address."""

    def variant(entry: Node, container: KeyPath) -> Dialect | None:
        other = dialect.variant(entry, container) if dialect.variant else None
        return other and _with_usual_habits(other, usual)

    transports = replace(dialect.transports, untyped_url=usual.transports.untyped_url, falls_back=())
    return replace(dialect, variables=usual.variables, start=usual.start, transports=transports, variant=variant)


def is_nameless(server: Server) -> bool:
    return server.name.start == server.name.end


def name_for(server: Server) -> str:
    """From its package, script or host: `@playwright/mcp` gives playwright, and `mcp.notion.com` notion."""
    launch = server.launch
    url = launch.relayed_url.text if launch and launch.relayed_url else server.text("url")
    if url:
        address = parse_url(with_sample_values(url))
        is_named = address and not address.is_loopback and address.host != UNKNOWN_HOST and address.host[-1:].isalpha()
        parts = address.host.split(".")[:-1] if address and is_named else []
    elif launch and launch.package and not launch.script:
        parts = re.split("/", launch.package.name.lstrip("@").partition("@")[0].removesuffix(".git"))
    else:
        word = (launch.script or launch.inner[0]).text if launch else ""
        folder = server.node.members.get("cwd")
        word = f"{(folder and folder.text) or ''}/{'' if word in KNOWN_PROGRAMS else word}"
        parts = [PureWindowsPath(part).stem for part in re.split(r"[/\\]", word)[-3:] if not has_placeholder(part)]
    names = (re.sub(r"[^a-z0-9]+", "-", _FILLER.sub("", part.lower())).strip("-") for part in reversed(parts))
    return next((name for name in names if name not in _NO_NAME and not looks_random(name)), "server")
