"""The findings of install docs: those of each snippet that hold for docs too, and where snippets disagree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from mcpconf.base.keys import squashed
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import has_placeholder, is_literal
from mcpconf.base.records import replace
from mcpconf.base.rule import Rule
from mcpconf.clients.model import JSONC
from mcpconf.inputs.markdown.snippet import Snippet
from mcpconf.model.config import Config
from mcpconf.model.identity import Identity, identity
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Node, Repair, Span, stretch

# A reader is meant to fill in, leave out or merge these.
_EXPECTED = frozenset(
    {"placeholder", "ellipsis", "comment", "hash-comment", "slash-comment", "sensitive-place", "no-servers"}
    | {"missing-outer-braces", "missing-wrapper", "missing-name"}
)
_OF_COMMAS = frozenset({"trailing-comma", "extra-comma", "missing-comma"})
_OMISSION = regex(r"\.\.\.|…")
_EITHER = regex(r"\w++(?: ?\| ?\w++)++")
_MORE_FOLLOWS = regex(r",?\s*+(?:\Z|//|/\*|#|\.\.\.|…)")
_BLOCK = '```json\n{"mcpServers": {"notes": {"command": "npx", "args": ["-y", "notes-mcp@2.0.0"]}}}\n```\n'
_LINE = "\n```sh\nclaude mcp add notes -- npx -y notes-mcp@{}\n```\n"


def snippet_findings(snippet: Snippet, config: Config, findings: Iterable[Finding]) -> list[Finding]:
    """With the offsets of the Markdown file."""
    kept = [finding for finding in findings if not _is_expected(snippet, config, finding)]
    slip_rules = {slip.rule for slip in config.document.slips}
    slips = [finding for finding in kept if finding.rule.id in slip_rules]
    # As in a config: the syntax comes first, and is repaired as safe only if all of it can be.
    is_sure = all(slip.repair and slip.repair.safe for slip in slips)
    return [
        _in_file(snippet, finding, may_repair=not slips or finding.rule.id in slip_rules, is_sure=is_sure)
        for finding in kept
    ]


def _is_expected(snippet: Snippet, config: Config, finding: Finding) -> bool:
    rule, text = finding.rule.id, config.document.text
    if rule in _EXPECTED or (rule == "missing-field" and finding.server is None):
        return True
    if rule == "missing-transport" and finding.server and not finding.server.unknown:
        return True  # Only the fields to add are shown.
    if rule in _OF_COMMAS and _MORE_FOLLOWS.match(text, finding.node.end):
        return True
    if finding.question == "trust":
        return False
    written = text[finding.node.start : min(finding.node.end, finding.node.start + 300)]
    if _EITHER.fullmatch(written) or (finding.node.kind == "string" and has_placeholder(written)):
        return True
    if any(slip.rule == rule for slip in config.document.slips):
        return snippet.is_for_other_app and rule in JSONC
    # Where the docs leave something out, or the app's dialect is not known, nothing can be said of the fields.
    holder = finding.server.node if finding.server else finding.node
    is_cut = finding.severity == "error" and _OMISSION.search(text, holder.start, holder.end) is not None
    return is_cut or (snippet.is_for_other_app and (finding.question == "structure" or finding.damage is not None))


def _in_file(snippet: Snippet, finding: Finding, *, may_repair: bool, is_sure: bool) -> Finding:
    def moved(node: Node) -> Node:
        return Node("unknown", *snippet.in_file(node.start, node.end), node.value)

    def rewritten(fix: Repair | None) -> Repair | None:
        edits = snippet.edits_in_file(fix.edits) if fix and may_repair else None
        if not (fix and edits):
            return None
        drops = tuple(snippet.in_file(*span) for span in fix.drops)
        return Repair(fix.title, edits, fix.safe and is_sure, fix.follow_up, drops=drops)

    return replace(
        finding,
        node=moved(finding.node),
        repair=rewritten(finding.repair),
        choices=tuple(filter(None, map(rewritten, finding.choices))),
        related=tuple((moved(node), label) for node, label in finding.related),
    )


SNIPPETS_DISAGREE = Rule(
    "snippets-disagree",
    "connection",
    _("An install link or command gives another server than the config blocks"),
    _("A link hides what it holds, so it is easily forgotten when the package, its version or the address changes."),
    bad=_BLOCK + _LINE.format("1.0.0"),
    good=_BLOCK + _LINE.format("2.0.0"),
    client=None,
    bad_filename="README.md",
    good_filename="README.md",
)


def disagreements(parts: Sequence[tuple[Snippet, Config]]) -> Iterator[Finding]:
    """A package beside an address or an image is an alternative, so each is compared only with its own kind."""
    servers = [
        (snippet, server, found)
        for snippet, config in parts
        for server in config.servers
        if (found := identity(server)).kind in ("package", "image", "host")
        and is_literal(f"{found.name} {found.version} {found.address}")
    ]
    blocks: defaultdict[Hashable, dict[Identity, Span]] = defaultdict(dict)
    for snippet, server, found in servers:
        if snippet.kind == "config":
            place = snippet.in_file(server.name.start, server.name.end)
            blocks[_subject(server, found)].setdefault(_plain(found), place)
    for snippet, server, found in servers:
        known = blocks.get(_subject(server, found))
        if snippet.kind == "config" or not known or _plain(found) in known:
            continue
        if found.kind == "host":
            message = _("This gives another address than the config blocks of the same server.")
        elif any(other.name == found.name for other in known):
            message = _("This installs another version than the config blocks of the same server.")
        else:
            message = _("This installs another package than the config blocks of the same server.")
        advice = _("Bring it up to date, or generate them all with `mcpconf snippets`.")
        related = ((stretch(*next(iter(known.values()))), _("The first such block is here.")),)
        yield Finding(SNIPPETS_DISAGREE, server, stretch(*snippet.span), message, advice, related=related).as_warning()


def _subject(server: Server, found: Identity) -> Hashable:
    return squashed(server.name.value), found.kind, found.ecosystem


def _plain(found: Identity) -> Identity:
    return found._replace(version=None) if found.version == "latest" else found
