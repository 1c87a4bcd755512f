"""The findings of install docs: those of each snippet that hold for docs too."""

from __future__ import annotations

from collections.abc import Iterable

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import has_placeholder
from mcpconf.base.records import replace
from mcpconf.clients.detection import by_content
from mcpconf.clients.model import JSONC
from mcpconf.inputs.markdown.snippet import Snippet
from mcpconf.model.config import Config
from mcpconf.rules.findings import Finding
from mcpconf.syntax.tree import Node, Repair

_OMISSION = regex(r"\.\.\.|…")
_EITHER = regex(r"\w++(?: ?\| ?\w++)++")
_MORE_FOLLOWS = regex(r",?\s*+(?:\Z|//|/\*|#|\.\.\.|…)")
_IF_OTHER_APP = _("If the title above names an app that mcpconf does not know, it may be right for that app.")


def snippet_findings(snippet: Snippet, config: Config, findings: Iterable[Finding]) -> list[Finding]:
    """The findings of a snippet that hold for docs too, with the offsets of the Markdown file."""
    if snippet.is_counterexample:
        # A real key is published even by an example of what not to do.
        has_token = any(secret.kind == "token" for secret in config.masks.secrets)
        leaks = (finding for finding in findings if has_token and "secret" in finding.rule.traits)
        return [_in_file(snippet, finding, may_repair=False, is_sure=False) for finding in leaks]
    is_foreign = _is_in_unknown_dialect(snippet, config)
    kept = [finding for finding in findings if not _is_expected(config, finding, is_foreign=is_foreign)]
    slip_rules = {slip.rule for slip in config.document.slips}
    if snippet.may_be_for_other_app:
        kept = [finding if finding.rule.id in slip_rules else _softened(finding) for finding in kept]
    slips = [finding for finding in kept if finding.rule.id in slip_rules]
    # As in a config: the syntax comes first, and is repaired as safe only if all of it can be.
    is_sure = not is_foreign and all(slip.repair and slip.repair.safe for slip in slips)
    return [
        _in_file(snippet, finding, may_repair=not slips or finding.rule.id in slip_rules, is_sure=is_sure)
        for finding in kept
    ]


def _is_in_unknown_dialect(snippet: Snippet, config: Config) -> bool:
    """Whether the block is for an app, or a part of one, whose files mcpconf does not know."""
    if snippet.is_for_other_app:
        return True
    paths = [] if config.places.read else [place.path for place in config.places.unread if place.path]
    if snippet.may_be_for_other_app and (paths or not config.has_right_format):
        return True
    # An editor's extension keeps its servers in a setting of its own, such as "augment.advanced".
    return any("." in path[0] for path in paths) and by_content(config.document).client.is_generic


def _softened(finding: Finding) -> Finding:
    """The finding as no more than a warning, and its repair as one to review."""
    doubted = replace(finding, repair=finding.repair and finding.repair._replace(safe=False))
    return doubted.as_warning(_IF_OTHER_APP) if finding.severity == "error" else doubted


def _is_expected(config: Config, finding: Finding, *, is_foreign: bool) -> bool:
    """Whether the docs leave it to their reader, or too little is known to call it a fault."""
    rule, traits, server, text = finding.rule.id, finding.rule.traits, finding.server, config.document.text
    if "left-to-reader" in traits:
        return True
    if "incomplete" in traits and (server is None or not (server.transport or server.unknown)):
        return True  # Only the fields to add are shown.
    if "comma" in traits and _MORE_FOLLOWS.match(text, finding.node.end):
        return True
    if finding.question == "trust":
        return False
    written = text[finding.node.start : min(finding.node.end, finding.node.start + 300)]
    if _EITHER.fullmatch(written) or (finding.node.kind == "string" and has_placeholder(written)):
        return True
    if any(slip.rule == rule for slip in config.document.slips):
        return is_foreign and rule in JSONC
    # Where the docs leave something out, or the app's dialect is not known, nothing can be said of the fields.
    holder = finding.server.node if finding.server else finding.node
    is_cut = finding.severity == "error" and _OMISSION.search(text, holder.start, holder.end) is not None
    return is_cut or (is_foreign and (finding.question == "structure" or finding.damage is not None))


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
