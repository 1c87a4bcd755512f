"""Each package and remote of a server.json as an offer."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from mcpconf import syntax
from mcpconf.base.addresses import endpoint_transport, transport_meant
from mcpconf.base.keys import COMMAND_KEYS, ROOT_KEYS
from mcpconf.base.messages import Message, _, n_
from mcpconf.base.patterns import regex
from mcpconf.inputs.calls import Call, NamedValue, common_entry
from mcpconf.inputs.offers import Entry, Offer
from mcpconf.inputs.registry.packages import identifier_of, misplaced, package_call, runner_of
from mcpconf.inputs.registry.values import Values, field, is_needed, objects, text_of
from mcpconf.inputs.traced import Traced
from mcpconf.inputs.trees import read_payload
from mcpconf.syntax.tree import Diagnostic, Document, Node, Repair, Span, stretch

_KEYS = frozenset(
    """$schema server name title description status version versiondetail repository url source id subfolder websiteurl
    icons src mimetype sizes meta packages remotes registrytype registryname registrybaseurl identifier filesha256
    transport transporttype type runtimehint runtimearguments packagearguments environmentvariables headers value
    valuehint default placeholder choices format variables isrequired issecret isrepeated""".split()  # noqa: SIM905
)
_KEYWORDS = regex(
    r"npm|pypi|oci|nuget|mcpb|stdio|sse|streamable-http|named|positional|string|number|boolean|filepath|true|false"
)
_LONGEST_NAME = 200
_SAYS_NOTHING = regex(r"(?:mcp|server|remote|[-_])*+")
_LIST_ONE = _('List a package from npm, PyPI, NuGet or a container registry that speaks "stdio", or a remote server.')


def _listing(root: Node | None) -> Node | None:
    """The registry's own answers wrap the file in "server"."""
    node = root and root.members.get("server", root)
    if (
        node is None
        or root is None
        or any(key in part.members for part in (root, node) for key in (*ROOT_KEYS, *COMMAND_KEYS))
    ):
        return None
    schema, name = (member.text or "" if (member := node.members.get(key)) else "" for key in ("$schema", "name"))
    lists = [member for key in ("packages", "remotes") if (member := node.members.get(key)) and member.kind == "array"]
    telling = ("registryType", "registryName", "identifier", "transportType", "url")
    has_telling = any(field(item, key) for member in lists for item in member.items[:10] for key in telling)
    is_named = re.match(r"[\w-]++\.[\w.-]++/", name) is not None
    return node if schema.endswith("server.schema.json") or (name and has_telling) or (lists and is_named) else None


def registry_document(text: str) -> Document | None:
    """The text as JSON, if it is a server.json."""
    if not any(sign in text for sign in ("packages", "remotes", "server.schema.json")):
        return None
    document = syntax.read(text, "json")
    return document if _listing(document.root) else None


def registry_offers(document: Document) -> list[Offer]:
    """Empty only where the document's slips say why."""
    payload = read_payload(Traced.whole(document.text))
    listing = _listing(payload.root)
    if payload.root is None or listing is None:
        return []
    reader = _Reader(document, listing)
    offers = [*map(reader.package, objects(listing, "packages")), *map(reader.remote, objects(listing, "remotes"))]
    if not offers:
        span = listing.start, listing.start + 1
        message = _("The file lists no package and no remote server.")
        offers = [
            Offer(
                "generic",
                span,
                flaws=[Diagnostic("no-usable-launch", stretch(*span), message, _LIST_ONE, damage="entry")],
            )
        ]
    if any(offer.meant for offer in offers):
        for offer in offers:
            offer.flaws = [_beside_others(flaw) for flaw in offer.flaws]
    offers[0].plain += _plain(payload.root)
    return offers


def _beside_others(flaw: Diagnostic) -> Diagnostic:
    if flaw.rule != "no-usable-launch":
        return flaw
    return flaw._replace(damage=None) if flaw.damage else flaw._replace(rule="partly-checked", help=_USE_ANOTHER)


_USE_ANOTHER = _("Use one of the file's other packages or addresses.")


def _plain(root: Node) -> Iterator[Span]:
    for node in root.walk():
        key = node.label.value.replace("_", "").lower() if node.key else None
        if key in _KEYS:
            yield node.label.start, node.label.end
            if key not in ("value", "default") and _KEYWORDS.fullmatch(str(node.value).lower()):
                yield node.start, node.end


def _short_name(listing: Node) -> Traced | None:
    """Of `com.example/notes`, "notes"; of `com.example/mcp`, "example"."""
    name = text_of(listing, "name")
    name = name and name[:_LONGEST_NAME]
    parts = [*name.pieces(r"[^./]++(?=/)"), *name.pieces(r"(?<![^/])[^/]++$")] if name else []
    return next((part for part in reversed(parts) if not _SAYS_NOTHING.fullmatch(part.text)), None)


class _Reader:
    def __init__(self, document: Document, listing: Node) -> None:
        self._name = _short_name(listing)
        self._editor = None if document.slips else syntax.editor(document)
        self._originals = {node.start: node for node in document.root.walk()} if document.root else {}

    def package(self, package: Node) -> Offer:
        runner, identifier, transport = runner_of(package), identifier_of(package), field(package, "transport")
        kind = transport and text_of(transport, "type")
        label = runner.label if runner else _("Other package")
        if identifier is None:
            return _unusable(package, label, _('The package has no "identifier".'), is_fatal=True)
        if runner is None:
            return _unusable(
                package, label, _("A package of that kind is not started with a command in a config file.")
            )
        if kind and kind.text != "stdio":
            return _unusable(
                package, label, _("The package must first be started by hand, and then reached by address.")
            )
        values = Values()
        offer = self._offer(package, label, package_call(package, runner, identifier, values), values)
        if moved := misplaced(package, runner, identifier):
            message = n_(
                "{count} argument is the server's, but clients put it before the package's name, "
                "where {program} takes it.",
                "{count} arguments are the server's, but clients put them before the package's name, "
                "where {program} takes them.",
                len(moved),
                program=runner.words[0],
            )
            advice = _('The server\'s own arguments belong under "packageArguments".')
            first = text_of(moved[0], "name") or text_of(moved[0], "value")
            span = first.span if first else (moved[0].start, moved[0].end)
            offer.flaws.append(
                Diagnostic("server-argument-for-launcher", stretch(*span), message, advice, self._move(package, moved))
            )
        return offer

    def _move(self, traced: Node, moved: Sequence[Node]) -> Repair | None:
        package = self._originals.get(traced.start)
        old = package and field(package, "runtimeArguments")
        if self._editor is None or package is None or old is None:
            return None
        key, starts = old.label.value.replace("runtime", "package"), {spec.start for spec in moved}
        kept = [item.data() for item in old.items if item.start not in starts]
        present = package.members[key].items if key in package.members else ()
        put = {key: [item.data() for item in (*(item for item in old.items if item.start in starts), *present)]}
        if kept:
            edits = self._editor.update(package, {old.label.value: kept, **put})
        elif key in package.members:
            edits = self._editor.update(package, put, [old.label.value])
        else:
            edits = self._editor.rename(old, key)
        title = _('Move to "{key}"', key="packageArguments")
        return Repair(title, edits, respells=((old.label.start, old.label.end),)) if edits else None

    def remote(self, remote: Node) -> Offer:
        values, kind = Values(), text_of(remote, "type") or text_of(remote, "transportType")
        label = _("Remote server")
        if text_of(remote, "url") is None:
            return _unusable(remote, label, _('The remote server has no "url".'), is_fatal=True)
        url = values.value(remote, "url", key="url")
        is_sse = (transport_meant(kind.text) if kind else endpoint_transport(url.text)) == "sse"
        call = Call(transport="sse" if is_sse else "http", url=url)
        for spec in objects(remote, "headers"):
            if (name := text_of(spec, "name")) and is_needed(spec):
                is_login = name.text.lower() == "authorization"
                value = values.value(spec, "token" if is_login else name.text, lead=_scheme(spec) if is_login else "")
                call.headers.append(NamedValue(name, value))
        return self._offer(remote, label, call, values)

    def _offer(self, node: Node, label: Message, call: Call, values: Values) -> Offer:
        span = node.start, node.end
        entry = common_entry(call, span)
        return Offer("generic", span, Entry(self._name, entry), label=label, needs=values.needs(entry))


def _scheme(header: Node) -> str:
    """Choose what goes before the token. The schema names no scheme, so only the author's own words can."""
    said = " ".join(text.text for key in ("description", "placeholder") if (text := text_of(header, key)))
    if default := text_of(header, "default"):
        return "" if " " in default.text else "Bearer "
    if re.search(r"(?i)\bbearer\b", said):
        return "Bearer "
    if re.search(r"(?i)\bbasic\b", said):
        return "Basic "
    return "" if re.search(r"(?i)\b(?:no|without(?: an?y?)?) (?:prefix|scheme)", said) else "Bearer "


def _unusable(node: Node, label: Message, message: Message, *, is_fatal: bool = False) -> Offer:
    flaw = Diagnostic(
        "no-usable-launch",
        stretch(node.start, node.start + 1),
        message,
        _LIST_ONE,
        damage="entry" if is_fatal else None,
    )
    return Offer("generic", (node.start, node.end), label=label, flaws=[flaw])
