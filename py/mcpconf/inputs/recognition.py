"""Tells which form a text has. In any doubt it is a config, so that a broken one is never taken for something else."""

from __future__ import annotations

import re
from collections.abc import Sequence

from mcpconf.base.keys import ARGS_KEYS, COMMAND_KEYS, ROOT_KEYS, SETTINGS_KEYS, URL_KEYS
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.clients import detection
from mcpconf.inputs.commands.reader import command_offers
from mcpconf.inputs.commands.statements import find_statements
from mcpconf.inputs.launches import launch_offers
from mcpconf.inputs.links.reader import link_offer
from mcpconf.inputs.links.search import find_links
from mcpconf.inputs.logs import looks_like_log
from mcpconf.inputs.model import Reading, TextKind
from mcpconf.inputs.offers import Offer, assemble, collected
from mcpconf.inputs.registry.reader import registry_document, registry_offers
from mcpconf.inputs.setup import Setup, setup_before
from mcpconf.syntax.slips import LimitError
from mcpconf.syntax.tree import Diagnostic, Span, stretch

_KEYS = "|".join((*ROOT_KEYS, *COMMAND_KEYS, *ARGS_KEYS, *URL_KEYS, *SETTINGS_KEYS))
_PIECE_OF_CONFIG = regex(
    rf"""(?<![^\r\n\ufeff])[ \t>+|\d-]{{0,80}}+(?:[{{}}] | \[{{1,2}}[\w."'\ -]*+\]{{0,2}}[ \t]*+(?![^\r\n#])
        | ["'“‘][^"'“”‘’\r\n]{{1,200}}+["'”’][ \t]*+[:,] | (?:{_KEYS})[ \t]*+[:=])
    | (?:["'“‘]|&quot;)(?:{_KEYS})(?:\\?["'”’]|&quot;)[ \t]*+[:=] | mcp_?[sS]ervers\W{{0,3}}[:={{.]""",
    re.VERBOSE,
)
_CONFIG_ENDINGS = (".json", ".jsonc", ".json5", ".toml", ".yaml", ".yml")


def read_other_form(
    text: str, filename: str | None, choice: int | None, as_meant: bool, os: str | None
) -> Reading | None:
    if filename and (detection.by_filename(filename) or detection.readers_of(filename)):
        return None
    kind: TextKind = "registry"
    try:
        if document := registry_document(text):
            offers = registry_offers(document)
            return assemble(kind, text, offers, choice, as_meant, () if as_meant and offers else document.slips)
        if (filename or "").lower().endswith(_CONFIG_ENDINGS):
            return None
        kind = "command"
        offers = _commands(text, os, as_meant=as_meant)
        if not offers and looks_like_log(text):
            kind, offers = "log", [_log(text)]
        if not offers:
            kind = "link"
            offers = _links(text)
        if not offers and not _PIECE_OF_CONFIG.search(text):
            kind = "launch"
            offers = collected(launch_offers(text, os))
    except LimitError as error:
        # Any long prose would do the same.
        return None if kind == "launch" else assemble(kind, text, [], None, as_meant, [error.slip])
    return assemble(kind, text, offers, choice, as_meant) if offers else None


def _commands(text: str, os: str | None, *, as_meant: bool) -> list[Offer]:
    statements = collected(find_statements(text, os))
    if not statements or _holds_config(text, [(found.head[0], found.line.end) for found in statements]):
        return []
    # A line that is checked keeps its variables, as a repair writes it anew.
    setup = setup_before(text, statements[0].line.shell, statements[0].head[0]) if as_meant else Setup()
    for statement in statements:
        statement.line.words = [*map(setup.expanded, statement.line.words)]
    offers = [offer for statement in statements for offer in command_offers(text, statement)]
    for offer in offers if setup.used else ():
        offer.idle += [*setup.used, *setup.keywords]
    return offers


def _links(text: str) -> list[Offer]:
    links = collected(find_links(text))
    if not links or _holds_config(text, [link.span for link in links]):
        return []
    return [link_offer(link) for link in links]


def _holds_config(text: str, taken: Sequence[Span]) -> bool:
    """Anywhere but in these stretches."""
    starts, ends = [0, *(end for _start, end in taken)], [*(start for start, _end in taken), len(text)]
    return any(_PIECE_OF_CONFIG.search(text, start, end) for start, end in zip(starts, ends, strict=True))


def _log(text: str) -> Offer:
    first = re.search(r"\S[^\r\n]{0,79}", text)
    span = first.span() if first else (0, 0)
    message = _("The text is an error message or a log, not a config file.")
    advice = _('To find its cause, use "Explain an error" on the page, or mcpconf diagnose.')
    return Offer("generic", span, flaws=[Diagnostic("not-a-config", stretch(*span), message, advice, damage="entry")])
