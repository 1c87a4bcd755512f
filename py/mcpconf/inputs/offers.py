"""The servers that a text offers, and the reading that is put together from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeVar

from mcpconf.base.limits import MAX_ITEMS
from mcpconf.base.messages import Message, _
from mcpconf.base.records import Record, fresh
from mcpconf.clients import get_client
from mcpconf.inputs.bounds import TOO_LONG
from mcpconf.inputs.editor import EntryEditor, Rewriter
from mcpconf.inputs.model import Choice, Need, Reading, TextKind
from mcpconf.inputs.traced import Traced, joined
from mcpconf.inputs.trees import DerivedDocument, leaves, tree_of
from mcpconf.syntax.slips import LimitError
from mcpconf.syntax.tree import Diagnostic, Node, Span, stretch

_OTHER_APP = _("Check it on its own, or keep only the one for your app.")


class Entry(NamedTuple):
    name: Traced | None
    node: Node


class Offer(Record):
    """One line, link, package or address."""

    client: str
    span: Span
    meant: Entry | None = None
    # What the client writes, where that is something else.
    written: Entry | None = None
    label: Message | None = None
    flaws: list[Diagnostic] = fresh(list)
    needs: list[Need] = fresh(list)
    # VS Code's prompts, which stand beside the servers.
    inputs: Sequence[Node] = ()
    plain: list[Span] = fresh(list)
    opaque: list[Span] = fresh(list)
    left_out: list[Span] = fresh(list)
    idle: list[Span] = fresh(list)
    rewriter: Rewriter | None = None


class _Placed(Protocol):
    @property
    def span(self) -> Span: ...


_Found = TypeVar("_Found", bound=_Placed)


def collected(items: Iterable[_Found], limit: int = MAX_ITEMS) -> list[_Found]:
    found = list(islice(items, limit + 1))
    if len(found) > limit:
        message = _("The text has more than {limit} snippets, which is the limit, so it was not checked.", limit=limit)
        raise LimitError(TOO_LONG._replace(message=message), found[-1].span[0])
    return found


def assemble(
    kind: TextKind,
    text: str,
    offers: Sequence[Offer],
    choice: int | None,
    as_meant: bool,
    slips: Sequence[Diagnostic] = (),
) -> Reading:
    if choice is not None and not 0 <= choice < len(offers):
        raise ValueError(f"choice must be from 0 to {len(offers) - 1}")
    asked = offers if choice is None else [offers[choice]]
    client = next((offer.client for offer in asked if offer.meant), asked[0].client if asked else "generic")
    entries = _entries([offer for offer in asked if offer.client == client], as_meant)
    taken = list(entries)
    document = DerivedDocument(text, get_client(client).files[0].syntax, None, list(slips))
    document.root = _root(client, list(entries.values()), [prompt for offer in taken for prompt in offer.inputs])
    document.plain = [span for offer in offers for span in offer.plain]
    document.opaque = [span for offer in offers for span in offer.opaque]
    expanded: dict[Node, list[Span]] = {
        leaf: leaf.trace.live_spans() for leaf in leaves(document.root) if leaf.trace.live
    }
    needs = [need for offer in taken for need in offer.needs]
    misread = (offer.written.node for offer in taken if offer.written and not as_meant)
    covered = (part for entry in misread for node in entry.walk() for part in (node, node.label))
    rewriters = {entries[offer].node: offer.rewriter for offer in taken if offer.rewriter and not offer.flaws}
    return Reading(
        kind,
        client,
        document,
        EntryEditor({} if slips else rewriters),
        flaws=[flaw for offer in asked for flaw in _flaws(offer, entries.get(offer), as_meant)],
        choices=[_choice(offer, number, is_taken=offer in entries) for number, offer in enumerate(offers, 1)],
        needs=needs,
        nameless={entry.node for entry in entries.values() if entry.name is None},
        expanded=expanded,
        left_out=[span for offer in taken for span in offer.left_out],
        idle=[span for offer in taken for span in offer.idle],
        settled={*expanded, *covered, *(need.node for need in needs)},
    )


def _entries(offers: Sequence[Offer], as_meant: bool) -> dict[Offer, Entry]:
    """Two of one name are two ways to one server, of which the first is meant."""
    if not as_meant:
        return {offer: entry for offer in offers if (entry := offer.written or offer.meant)}
    firsts: dict[str | None, tuple[Offer, Entry]] = {}
    for offer in offers:
        if entry := offer.meant:
            firsts.setdefault(entry.name.text if entry.name else None, (offer, entry))
    return dict(firsts.values())


def _numbered() -> Callable[[Traced], Traced]:
    counts: dict[str, int] = {}

    def free(name: Traced) -> Traced:
        counts[name.text] = count = counts.get(name.text, 0) + 1
        return name if count == 1 else free(joined([name, f"-{count}"]))

    return free


def _root(client: str, entries: Sequence[Entry], inputs: Sequence[Node]) -> Node:
    if not entries:
        return Node("unknown", 0, 0)
    file, free = get_client(client).files[0], _numbered()
    span = entries[0].node.start, entries[-1].node.end
    named = {free(name or Traced.made_up("server", node.start)): node for name, node in entries}
    data: Any = named
    if file.layout.servers_listed:
        for name, node in named.items():
            node.members = {**tree_of({"name": name}, span).members, **node.members}
        data = list(named.values())
    for key in reversed(file.roots[0]):
        data = {key: data}
    return tree_of({**data, "inputs": list(inputs)} if inputs else data, span)


def _flaws(offer: Offer, entry: Entry | None, as_meant: bool) -> list[Diagnostic]:
    if as_meant:
        return [] if offer.meant else offer.flaws
    if entry or not offer.meant:
        return [flaw._replace(entry=entry and entry.node) for flaw in offer.flaws]
    message = _("The line or link is for another app than the one above it, so its server was not checked.")
    return [*offer.flaws, Diagnostic("partly-checked", stretch(*offer.span), message, _OTHER_APP)]


def _choice(offer: Offer, number: int, *, is_taken: bool) -> Choice:
    label = offer.label or _("No. {number}, for {client}", number=number, client=get_client(offer.client).title)
    return Choice(offer.client, label, offer.meant is not None, offer.span, is_taken)
