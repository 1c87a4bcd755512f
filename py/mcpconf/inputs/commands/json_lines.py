"""Lines that give a server's entry as JSON: `claude mcp add-json` and `code --add-mcp`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.inputs.commands.parser import NO_NAME, Arguments, RefusalError, checked_name
from mcpconf.inputs.commands.speller import Speller
from mcpconf.inputs.commands.statements import Statement
from mcpconf.inputs.commands.verdicts import Verdicts
from mcpconf.inputs.editor import Rewriter
from mcpconf.inputs.offers import Offer
from mcpconf.inputs.payloads import payload_text, take_payload
from mcpconf.inputs.traced import Traced, spliced
from mcpconf.inputs.trees import read_payload
from mcpconf.syntax.tree import Diagnostic, Edits, stretch

# Windows PowerShell hands a word on as it is, so its quotes are escaped once more for the program's sake.
_ESCAPED_QUOTE = regex(r'\{\s*+("""|""(?!")|\\")')


def json_offers(text: str, statement: Statement) -> Iterator[Offer]:
    verdicts, grammar = Verdicts(statement), statement.grammar
    try:
        # An editor has many options besides this one.
        words = statement.line.words
        arguments = Arguments(_only_entries(words, statement) if grammar.option("entry") else words, grammar)
        loose = arguments.before + arguments.after
        if not grammar.option("entry") and len(loose) < 2:
            raise RefusalError(NO_NAME if loose and "{" in loose[0].text else _("The line gives no JSON."))
        name = None if grammar.option("entry") else checked_name(loose[0], grammar)
    except RefusalError as refusal:
        offer = verdicts.offer()
        offer.flaws.append(verdicts.refused(refusal))
        yield offer
        return
    for word in arguments.values("entry") or loose[1:2]:
        offer = _offer(text, statement, name, word)
        offer.plain += [value.span for given in arguments.given if given.option.pattern for value in given.values]
        yield offer


def _only_entries(words: list[Traced], statement: Statement) -> list[Traced]:
    option = statement.grammar.option("entry")
    assert option is not None
    before = ["", *(word.text for word in words)]
    return [word for index, word in enumerate(words) if option.written in (before[index], word.text.partition("=")[0])]


def _offer(text: str, statement: Statement, name: Traced | None, word: Traced) -> Offer:
    verdicts = Verdicts(statement)
    offer = verdicts.offer()
    escape = _ESCAPED_QUOTE.match(word.text)
    escapes = re.finditer(re.escape(escape[1]), word.text) if escape else ()
    source = spliced(word, ((*at.span(), Traced.standing_at('"', word[slice(*at.span())].span)) for at in escapes))
    payload = read_payload(source)
    if payload.root is None and (word.live or word.text == "-"):
        message = _("The JSON comes from outside this line, so the server was not checked.")
        offer.flaws.append(
            Diagnostic("misread-command", stretch(*word.span), message, _("Paste the JSON itself to check it."))
        )
        return offer
    reason = take_payload(offer, payload, name, has_own_name=name is None)

    def rewritten(entry: dict[str, Any]) -> Edits | None:
        if word.live or escape or word not in statement.line.words:
            return None
        spelt = payload_text(offer, entry, has_own_name=name is None, is_spread="\n" in word.text)
        return None if spelt is None else Speller(text, statement).word(word.span, Traced.made_up(spelt))

    offer.rewriter = Rewriter(rewritten)
    can_be_corrected = offer.meant and offer.meant.name and (reason or statement.line.hazards)
    edits = rewritten(offer.meant.node.data()) if offer.meant and can_be_corrected else None
    offer.flaws += verdicts.hazards(verdicts.correction(edits, offer) if _are_inside(statement, word) else None)
    if reason:
        offer.flaws.append(verdicts.refused(RefusalError(reason, word), None, verdicts.correction(edits, offer)))
    return offer


def _are_inside(statement: Statement, word: Traced) -> bool:
    return all(word.span[0] <= start < word.span[1] for (start, _end), _message in statement.line.hazards)
