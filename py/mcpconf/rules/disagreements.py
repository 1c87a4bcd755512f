"""Where the snippets of install docs give one server in different ways, or not as its server.json does."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from mcpconf.base.keys import squashed
from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import is_literal
from mcpconf.base.records import Record
from mcpconf.base.rule import Rule
from mcpconf.inputs.markdown.snippet import Snippet
from mcpconf.model.config import Config
from mcpconf.model.identity import Identity, address_word, identity
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Node, stretch

if TYPE_CHECKING:
    from mcpconf.model.registry_entry import Published

Parts = Sequence[tuple[Snippet, Config]]

_BLOCK = '```json\n{"mcpServers": {"notes": {"command": "npx", "args": ["-y", "notes-mcp@2.0.0"]}}}\n```\n'
_LINE = "\n```sh\nclaude mcp add notes -- npx -y notes-mcp@{}\n```\n"
_RELEASE = regex(r"v?\d++\.\d++\.\d")
_CREDENTIALS = {"KEY", "TOKEN"}
# Longer names, and more variables than this, are not compared letter by letter.
_LONGEST_NAME, _MOST_VARIABLES = 100, 50

SNIPPETS_DISAGREE = Rule(
    "snippets-disagree",
    "connection",
    _("Install snippets give one server in different ways"),
    _(
        "When a package, its version, an address or a variable changes, one block, line or link is easily forgotten. "
        "The command also compares them with a server.json in the same folder."
    ),
    bad=_BLOCK + _LINE.format("1.0.0"),
    good=_BLOCK + _LINE.format("2.0.0"),
    client=None,
    bad_filename="README.md",
    good_filename="README.md",
)
_UPDATE = _("Bring it up to date, or generate them all with `mcpconf snippets`.")


class _Use(Record, frozen=True):
    """One snippet's way to one server."""

    snippet: Snippet
    server: Server
    identity: Identity

    @property
    def variables(self) -> Mapping[str, Node]:
        return self.server.members("env")

    def place(self, node: Node | None = None) -> Node:
        """Where a node stands in the file; by default, the package or the address. A link is taken whole."""
        launch = self.server.launch
        word = address_word(self.server) or (launch and launch.package and launch.package.word)
        node = node or (word.node if word else self.server.name)
        return stretch(
            *(self.snippet.span if self.snippet.kind == "link" else self.snippet.in_file(node.start, node.end))
        )

    def warning(self, message: Message, other: _Use | None = None, node: Node | None = None) -> Finding:
        related = ((other.place(), _("The other one is here.")),) if other else ()
        return Finding(SNIPPETS_DISAGREE, self.server, self.place(node), message, _UPDATE, related=related).as_warning()


def disagreements(parts: Parts, text: str, server_json: str | None) -> Iterator[Finding]:
    """Compares the uses of each server. A package, an image and an address are alternatives, so each kind is apart."""
    groups = defaultdict[Hashable, list[_Use]](list)
    for use in _uses(parts):
        groups[squashed(use.server.name.value), use.identity.kind, use.identity.ecosystem].append(use)
    published: Sequence[Published] = ()
    if server_json is not None:
        from mcpconf.model.registry_entry import published_ways

        published = published_ways(server_json)
    names = {use.identity.name for uses in groups.values() for use in uses}
    explained = _words_of_prose(parts, text)
    for uses in groups.values():
        own = [way for way in published if _is_about(way, uses, names)]
        # A block for an older version is there on purpose if the prose names that version.
        older = _explained_versions(uses, explained)
        current = [use for use in uses if use not in older]
        yield from _unlike_published(current, own) if own else _unlike_each_other(current)
        yield from _misnamed_variables(uses, own, explained)
        yield from _missing_variables(uses, own, text)


def _uses(parts: Parts) -> Iterator[_Use]:
    for snippet, config in parts:
        for server in () if snippet.is_counterexample else config.servers:
            found = identity(server)
            is_plain = is_literal(f"{found.name} {found.version} {found.address}") and not found.starts
            if found.kind in ("package", "image", "host") and found.name and is_plain:
                yield _Use(snippet, server, found._replace(version=None) if found.version == "latest" else found)


def _words_of_prose(parts: Parts, text: str) -> set[str]:
    ends = [0, *(end for snippet, _config in parts for end in snippet.span), len(text)]
    prose = (text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True))
    return {word for passage in prose for word in re.findall(r"\d++(?:\.\d++)++|\w++", passage.replace("\\_", "_"))}


def _explained_versions(uses: Sequence[_Use], explained: Collection[str]) -> set[_Use]:
    """The blocks whose version the prose names, unless it is the first block's."""
    blocks = [use for use in uses if use.snippet.kind == "config"]
    others = (use for use in blocks if use.identity.version != blocks[0].identity.version)
    return {
        use for use in others if use.identity.name == blocks[0].identity.name and _number(use.identity) in explained
    }


def _unlike_each_other(uses: Sequence[_Use]) -> Iterator[Finding]:
    """A line or a link must agree with some block, and a block with most of the others."""
    blocks = [use for use in uses if use.snippet.kind == "config"]
    known = {use.identity for use in blocks}
    models = blocks or uses
    name = Counter(use.identity.name for use in models).most_common(1)[0][0]
    alike = [use for use in models if use.identity.name == name]
    versions = Counter(use.identity.version for use in alike if _is_release(use.identity))
    model = next(use for use in alike if not versions or use.identity.version == versions.most_common(1)[0][0])
    for use in uses:
        is_copy = bool(blocks) and use.snippet.kind != "config"
        if (use.identity not in known) if is_copy else _contradicts(use.identity, model.identity):
            yield use.warning(_difference(use, model.identity), model)


def _contradicts(one: Identity, other: Identity) -> bool:
    """Whether both cannot be meant. Docs do offer several addresses, a checkout, or a version beside the newest."""
    if one.is_direct or other.is_direct:
        return False
    if one.name != other.name:
        return one.kind == "package" or _is_slip(one.name or "", other.name or "")
    return _is_release(one) and _is_release(other) and _number(one) != _number(other)


def _is_release(found: Identity) -> bool:
    return _RELEASE.match(found.version or "") is not None


def _number(found: Identity) -> str:
    return (found.version or "").removeprefix("v")


def _difference(use: _Use, other: Identity) -> Message:
    name = use.server.name
    if use.identity.kind == "host":
        return _('"{name}" has another address here than elsewhere in these docs.', name=name)
    if use.identity.name == other.name:
        return _('"{name}" has another version here than elsewhere in these docs.', name=name)
    return _('"{name}" starts another package here than elsewhere in these docs.', name=name)


def _is_about(way: Published, uses: Sequence[_Use], names: Collection[str | None]) -> bool:
    """Whether the uses are of this published package or address. `names` has all those that the docs give."""
    first = uses[0]
    if (way.identity.kind, way.identity.ecosystem) != (first.identity.kind, first.identity.ecosystem):
        return False
    if any(use.identity.name == way.identity.name for use in uses):
        return True
    is_named_so = squashed(first.server.name.value) == squashed(way.name)
    is_like = way.identity.name not in names and _is_like(first.identity, way.identity)
    return is_like or (is_named_so and first.identity.kind == "package")


def _unlike_published(uses: Sequence[_Use], ways: Sequence[Published]) -> Iterator[Finding]:
    if uses[0].identity.kind == "host" and not any(
        _is_under(use.identity, way.identity) for use in uses for way in ways
    ):
        message = _('"{name}" has another address here than in server.json.', name=uses[0].server.name)
        yield from (use.warning(message) for use in uses if any(_is_like(use.identity, way.identity) for way in ways))
        return
    agreeing = []
    for use in uses:
        way = next((way for way in ways if way.identity.name == use.identity.name), ways[0])
        if not _contradicts(use.identity, way.identity):
            agreeing.append(use)
            continue
        given = way.identity.version if way.identity.name == use.identity.name else way.identity.name
        message = _(
            '"{name}" does not agree with server.json, which has {given}.', name=use.server.name, given=given or ""
        )
        yield use.warning(message)
    if agreeing:
        yield from _unlike_each_other(agreeing)


def _misnamed_variables(
    uses: Sequence[_Use], ways: Sequence[Published], explained: Collection[str]
) -> Iterator[Finding]:
    """Finds a variable that stands in place of a like one. Two that one snippet sets, or the prose names, are two."""
    declared = [name for way in ways for name in way.variables]
    counts = Counter(name for use in uses for name in use.variables)
    ranked = sorted(counts, key=lambda name: (name not in explained, -counts[name]))[:_MOST_VARIABLES]
    for index, name in enumerate(ranked):
        if name in declared or (name in explained and not declared):
            continue
        users = [use for use in uses if name in use.variables]
        rivals = (*declared[:_MOST_VARIABLES], *(() if name in explained else ranked[:index]))
        alike = (other for other in rivals if _is_other_spelling(name, other))
        right = next((other for other in alike if not any(other in use.variables for use in users)), None)
        if right is None or (name in explained and right in explained):
            continue
        model = next((use for use in uses if right in use.variables), None)
        for use in users:
            label = use.variables[name].label
            if model and right not in declared:
                theirs = model.variables[right].label
                message = _('"{key}" is called "{other}" elsewhere in these docs.', key=label, other=theirs)
            else:
                message = _('"{key}" is called "{other}" in server.json.', key=label, other=right)
            yield use.warning(message, model, label)


def _missing_variables(uses: Sequence[_Use], ways: Sequence[Published], text: str) -> Iterator[Finding]:
    present = {name for use in uses for name in use.variables}
    for name in dict.fromkeys(name for way in ways for name in way.required):
        if name not in text and name not in present and not any(_is_other_spelling(name, one) for one in present):
            yield uses[0].warning(_('server.json requires "{key}", which these docs never name.', key=name))


def _is_other_spelling(one: str, other: str) -> bool:
    """Whether two variables differ by a slip, or as NOTES_KEY and NOTES_API_TOKEN do."""
    if squashed(one) == squashed(other):
        return True
    words, others = (["KEY" if w in _CREDENTIALS else w for w in name.upper().split("_")] for name in (one, other))
    if words[-1] == others[-1] and ({*words} <= {*others} or {*others} <= {*words}):
        return True
    # One letter in place of another often makes a second variable, as in XOXB_TOKEN and XOXP_TOKEN.
    return _is_slip(one, other) and (len(one) != len(other) or sorted(one) == sorted(other))


def _is_slip(one: str, other: str) -> bool:
    """Whether one letter was added, dropped or changed, or two were swapped."""
    start = _shared_start(one, other)
    end = _shared_start(one[start:][::-1], other[start:][::-1])
    old, new = one[start : len(one) - end], other[start : len(other) - end]
    return (old + new).isalpha() and (max(len(old), len(new)) == 1 or (len(old) == 2 and old == new[::-1]))


def _shared_start(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _is_like(one: Identity, other: Identity) -> bool:
    first, second = ((found.name or "")[:_LONGEST_NAME] for found in (one, other))
    return SequenceMatcher(None, first, second).ratio() >= 0.8


def _is_under(one: Identity, other: Identity) -> bool:
    """Whether an address is the other, or a part of it such as /mcp/readonly."""
    return f"{one.address}/".startswith(f"{other.address}/")
