"""Finds a server in the catalogue, and tells which of the catalogue's settings its entry holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import is_literal
from mcpconf.catalogue.index import listing_of, malware, written_out
from mcpconf.catalogue.model import Listing, Malware, ServerFact
from mcpconf.catalogue.versions import LATEST, is_within
from mcpconf.model.config import Config
from mcpconf.model.identity import address_word, host_of, plain_name
from mcpconf.model.line_repairs import reworded, with_launcher
from mcpconf.model.servers import Server
from mcpconf.shell.model import Launch, Package, Word, program_name
from mcpconf.syntax.tree import Node, Repair

_TERM = regex(r"(?P<name>[^=~]+)(?:(?P<sign>[=~])(?P<value>.*))?")
_OFF = ("", "false", "0", "no")


def catalogue_name(package: Package) -> str:
    form = "git" if package.location else "image" if package.ecosystem == "container" else package.ecosystem
    return f"{form}:{plain_name(package)}"


def version_of(package: Package) -> str | None:
    """Tell which version is fetched. None for a range, a branch or a digest."""
    return package.version if package.pinned else LATEST if package.version in (None, LATEST) else None


def as_malware(package: Package) -> Malware | None:
    return malware(catalogue_name(package), version_of(package))


class Listed:
    """A server's entry beside what the catalogue says of it. `word` is what names it."""

    def __init__(self, server: Server, listing: Listing, name: str, word: Word, version: str | None = None) -> None:
        self.server, self.listing, self.word, self.version = server, listing, word, version
        self.form = name.partition(":")[0]
        launch = server.launch
        self.arguments: Sequence[Word] = launch.arguments if launch and self.form != "host" else ()

    @property
    def facts(self) -> Iterator[ServerFact]:
        for fact in self.listing.facts:
            is_of_form = not fact.forms or self.form in fact.forms
            if is_of_form and is_within(self.version, fact.versions) and (not fact.when or self.find(fact.when)):
                yield fact

    @property
    def is_started(self) -> bool:
        """Whether the entry starts the server itself. A package or an image can hold other programs too."""
        launch = self.server.launch
        if launch is None or self.form == "host":
            return True
        if launch.named("--entrypoint") or launch.has_inline_code:
            return False
        if not (launch.package and launch.executable):
            return True
        return launch.tool == launch.package.name.rpartition("/")[2] or f"program:{launch.tool}" in self.listing.names

    @property
    def read_only_switches(self) -> list[str]:
        """The settings that keep this form and this version from writing, the one to recommend first."""
        listing = self.listing
        is_current = self.version is None or is_within(self.version, listing.read_only_versions)
        switches = listing.read_only if is_current else listing.older_read_only
        return [one for one in switches if (one[0] in "?/" or ":=" in one) == (self.form == "host")]

    def receives(self, setting: str) -> bool:
        """Tell whether the entry holds a setting, and passes it on if the server is in a container."""
        launch, name = self.server.launch, setting.partition("=")[0]
        if launch and launch.is_container and name.isupper():
            passed = [(option.value or "").partition("=")[0] for option in launch.named("-e", "--env")]
            return name in passed and self.find(setting) is not None
        return self.find(setting) is not None

    @cached_property
    def variables(self) -> dict[str, tuple[str | None, Node]]:
        """What the entry sets or passes on: the value, if it is written here, and the node that has the name."""
        server, launch = self.server, self.server.launch
        if launch is None or self.form == "host":
            return {}
        forwarded = server.roles.get("forwarded_env")
        found: dict[str, tuple[str | None, Node]] = {}
        found |= {item.value: (None, item) for item in (forwarded.items if forwarded else ()) if item.text}
        found |= {name: (str(node.value), node.label) for name, node in server.members("env").items()}
        found |= {name: (value, launch.inner[0].node) for name, value in launch.assigned.items()}
        for option in launch.named("-e", "--env") if launch.is_container else ():
            name, equals, value = (option.value or "").partition("=")
            if equals or name not in found:
                found[name] = value if equals else None, option.words[-1].node
        return found

    def find(self, setting: str) -> tuple[str, Node] | None:
        """The first of the setting's terms and where it stands, if the entry holds them all."""
        terms = (map(self._find_term, either.split("|")) for either in setting.split())
        found = [next(filter(None, either), None) for either in terms]
        return found[0] if found and all(found) else None

    def _find_term(self, term: str) -> tuple[str, Node] | None:
        parts = _TERM.fullmatch(term)
        assert parts is not None
        for value, node in self._values(parts["name"]):
            text = (value or "").lower()
            if parts["sign"] == "~" and parts["value"] in text:
                return term, node
            if parts["sign"] == "=" and text == parts["value"]:
                return term, node
            if not parts["sign"] and (value is None or text not in _OFF):
                return term, node
        return None

    def _values(self, name: str) -> Iterator[tuple[str | None, Node]]:
        words = self.arguments
        if name[0] in "?/":
            path, _, query = self.word.text.partition("?") if self.form == "host" else ("", "", "")
            pairs = (pair.partition("=") for pair in query.split("&"))
            yield from ((value, self.word.node) for key, _, value in pairs if f"?{key}" == name)
            yield from [(None, self.word.node)] if path.rstrip("/").endswith(name) else ()
        elif name.endswith(":"):
            relayed = self.server.launch.relayed_headers if self.server.launch else ()
            headers = [(f"{key}:{node.value}", node) for key, node in self.server.members("headers").items()]
            for text, node in (*headers, *((word.text, word.node) for word in relayed)):
                yield from [(text[len(name) :].strip(), node)] if text.lower().startswith(name.lower()) else ()
        elif name.isupper():
            yield from [self.variables[name]] if name in self.variables else ()
        elif name[0] in "<*":
            plain = (word for word in words if name == "*" or word.text[:1] != "-")
            yield from ((None, word.node) for word in plain if "://" not in name or _may_be_address(word.text))
        else:
            for index, word in enumerate(words):
                option, equals, value = word.text.partition("=")
                following = words[index + 1].text if name[0] == "-" and index + 1 < len(words) else None
                if (option if name[0] == "-" else word.text) == name:
                    yield value if equals else following, word.node


def _may_be_address(text: str) -> bool:
    return ":" in text or "=" in text or not is_literal(text)


def matches(server: Server) -> list[Listed]:
    """What is run, and the hosted server that is reached."""
    address = address_word(server)
    host = address and host_of(address.text)
    candidates = [list(_names(server.launch))] if server.launch else []
    candidates += [[(f"host:{host}", address, None)]] if address and host else []
    found = (
        (Listed(server, listing, name, word, version) for name, word, version in names if (listing := listing_of(name)))
        for names in candidates
    )
    return [match for each in found if (match := next(each, None)) and (match.form != "host" or _is_the_server(match))]


def _is_the_server(match: Listed) -> bool:
    """Tell whether the address is the server's, as some hosts serve much else."""
    host, _slash, path = match.word.text.partition("://")[2].partition("/")
    return "mcp" in host or not path or f"/{path}".startswith(match.listing.path.rstrip("/"))


def _names(launch: Launch) -> Iterator[tuple[str, Word, str | None]]:
    if launch.package:
        yield catalogue_name(launch.package), launch.package.word, version_of(launch.package)
    elif launch.module:
        yield f"pypi:{launch.module.text}", launch.module, None
    elif not launch.is_container and not (launch.script and "." in launch.script.text):
        word = launch.script or launch.executable or launch.inner[0]
        name = f"program:{program_name(word.text)}"
        yield from ((f"{name} {first.text}", first, None) for first in launch.arguments[:1])
        yield name, word, None


def switched_to(config: Config, server: Server, meant: str) -> Repair | None:
    """Start another package, with the launcher of its registry."""
    launch, (form, _colon, name) = server.launch, meant.partition(":")
    assert launch is not None and launch.package is not None
    package = launch.package
    changes: dict[Word, Sequence[str]] = {package.word: [name]}
    if package.word is not launch.target:
        return None
    if {form, package.ecosystem} == {"npm", "pypi"}:
        if any(option.name not in ("-y", "--yes") for option in launch.options):
            return None
        changes |= with_launcher(launch, "uvx" if form == "pypi" else "npx -y")
        changes |= {option.word: () for option in launch.options}
    elif form != package.ecosystem.replace("container", "image"):
        return None
    return reworded(config, server, _("Use {words}", words=name), changes)


def genuine_one(meant: str | None) -> Message:
    if meant is None:
        return _("Look up the server's name on its maker's own page.")
    form, name = meant.partition(":")[0], written_out(meant)
    if form in ("npm", "pypi"):
        return _(
            "Its makers publish {name}, which {launcher} runs.", name=name, launcher="npx" if form == "npm" else "uvx"
        )
    return _("Its makers publish {name}.", name=name)
