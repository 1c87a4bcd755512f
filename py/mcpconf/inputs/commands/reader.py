"""An `mcp add` line as an offer: what the client does with it, what was meant, and the line that says so."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from mcpconf.base.messages import Message, _
from mcpconf.base.records import replace
from mcpconf.clients.installers import Grammar
from mcpconf.inputs.calls import COMMON, Call, call_of, entry_of
from mcpconf.inputs.commands.differences import difference
from mcpconf.inputs.commands.intent import MeantCall, UnclearError
from mcpconf.inputs.commands.json_lines import json_offers
from mcpconf.inputs.commands.parser import NO_NAME, RefusalError, is_option, parse
from mcpconf.inputs.commands.speller import Speller
from mcpconf.inputs.commands.statements import Statement
from mcpconf.inputs.commands.verdicts import Verdicts
from mcpconf.inputs.commands.writer import arranged
from mcpconf.inputs.editor import Rewriter
from mcpconf.inputs.offers import Entry, Offer
from mcpconf.inputs.traced import Traced, spliced
from mcpconf.inputs.trees import trace_of
from mcpconf.syntax.tree import Edits, Node


def command_offers(text: str, statement: Statement) -> Iterator[Offer]:
    line, verdicts = statement.line, Verdicts(statement)
    if line.open_quote:
        offer = verdicts.offer()
        offer.flaws.append(verdicts.open_quote(line.open_quote))
        yield offer
    elif statement.grammar.launch == "in-json":
        yield from json_offers(text, statement)
    else:
        yield _LineReader(text, statement).offer()


class _LineReader:
    def __init__(self, text: str, statement: Statement) -> None:
        self._statement, self._words = statement, statement.line.words
        self._grammar = _as_typed(statement.grammar, self._words)
        self._dialect = statement.client.files[0].dialect
        self._speller, self._verdicts = Speller(text, statement), Verdicts(statement)

    def offer(self) -> Offer:
        offer, verdicts = self._verdicts.offer(), self._verdicts
        written, refusal = None, None
        try:
            written = parse(self._words, self._grammar) if self._grammar.parser else None
        except RefusalError as error:
            refusal = error
        try:
            intent = MeantCall(self._words, self._grammar, is_accepted=refusal is None)
        except UnclearError as error:
            flaw = verdicts.refused(refusal) if refusal else verdicts.unclear(error.word)
            offer.flaws.append(flaw if self._grammar.parser else flaw._replace(rule="partly-checked"))
            return offer
        meant = intent.call
        offer.meant = Entry(meant.name, self._entry(meant))
        offer.plain += [place for word in intent.keywords for place in word.places()]
        offer.left_out = [word.span for word in intent.left_out]
        offer.rewriter = Rewriter(lambda entry: self._rewritten(meant, entry), self._with_value)
        differs = written and difference(written, meant, self._statement.client.name)
        if written and differs and _is_safe_to_show(written, meant):
            offer.written = Entry(written.name, self._entry(written))
        if refusal or differs or intent.left_out or self._statement.line.hazards:
            groups = arranged(meant, self._grammar, self._dialect) if self._grammar.parser else None
            repair = verdicts.correction(self._speller.line(groups) if groups else None, offer)
            offer.flaws += verdicts.hazards(repair)
            if refusal:
                offer.flaws.append(verdicts.refused(_in_the_light_of(meant, refusal), meant, repair))
            elif written and differs:
                is_fatal = differs[0] in written.numbers
                offer.flaws.append(
                    verdicts.misread(*differs, meant, repair)._replace(damage="entry" if is_fatal else None)
                )
            elif intent.left_out and self._grammar.parser:
                offer.flaws.append(verdicts.misread(intent.left_out[0], self._ignored(), meant, repair))
        if self._statement.grammar is COMMON:
            offer.flaws.append(verdicts.unknown_program())
        return offer

    def _ignored(self) -> Message:
        return _("{client} adds the server without this.", client=self._statement.client.name)

    def _entry(self, call: Call) -> Node:
        return entry_of(call, self._grammar, self._dialect, self._statement.span)

    def _rewritten(self, old: Call, entry: dict[str, Any]) -> Edits | None:
        live = {value.text: value for value in old.values() if value.live}
        call = call_of(entry, self._grammar, self._dialect, lambda text: live.get(text) or Traced.made_up(text))
        if call is None or self._grammar.parser is None:
            return None
        call.name = old.name
        call.settings += [setting for setting in old.settings if setting.option.means == "setting"]
        groups = arranged(call, self._grammar, self._dialect)
        # A value that the shell fills in cannot be carried into another.
        is_whole = live.keys() <= {value.text for value in call.values()}
        return self._speller.line(groups) if groups and is_whole else None

    def _with_value(self, node: Node, text: str, entry: dict[str, Any]) -> Edits | None:
        old = trace_of(node)
        word = next((word for word in self._words if word.span[0] <= node.start < node.end <= word.span[1]), None)
        if old is None or word is None or old.live or not word.text.endswith(old.text):
            return None
        new = spliced(word, [(len(word) - len(old), len(word), text)])
        try:
            call = parse([new if other is word else other for other in self._words], self._grammar)
        except RefusalError:
            return None
        return self._speller.word(word.span, new) if self._entry(call).data() == entry else None


def _as_typed(grammar: Grammar, words: Sequence[Traced]) -> Grammar:
    """With the author's spelling of each option first, so that a rewritten line keeps it."""
    typed = {word.text for word in takewhile(lambda word: word.text != "--", words)}
    spellings = (sorted(option.spellings.split(), key=lambda flag: flag not in typed) for option in grammar.options)
    options = (
        replace(option, spellings=" ".join(flags)) for option, flags in zip(grammar.options, spellings, strict=True)
    )
    return replace(grammar, options=tuple(options))


def _in_the_light_of(meant: Call, refusal: RefusalError) -> RefusalError:
    if meant.name is None:
        return RefusalError(NO_NAME)
    word = refusal.word
    if word and is_option(word) and any(other.span[0] <= word.span[0] < other.span[1] for other in meant.words):
        return RefusalError(
            _('The option is the server\'s, but with no "--" before it the app takes it for its own.'), word
        )
    return refusal


def _is_safe_to_show(written: Call, meant: Call) -> bool:
    """A name and a program are shown in reports, so neither may be a value that lacked its quotes."""
    shown = [*filter(None, [written.name, written.url]), *written.words[:1]]
    values: Sequence[Traced] = [pair.value for pair in (*meant.env, *meant.headers)]
    values = [*values, *meant.words[1:], *(value for setting in meant.settings for value in setting.values)]
    return not any(
        word.span[0] <= value.span[1] - 1 and value.span[0] <= word.span[0] for word in shown for value in values
    )
