"""The flaws of one line, in words."""

from __future__ import annotations

from mcpconf.base.messages import Message, _
from mcpconf.inputs.calls import Call
from mcpconf.inputs.commands.parser import RefusalError
from mcpconf.inputs.commands.statements import Statement
from mcpconf.inputs.commands.writer import usage
from mcpconf.inputs.offers import Offer
from mcpconf.inputs.traced import Traced
from mcpconf.syntax.tree import Diagnostic, Edits, Repair, Span, stretch

_INTO_THE_FILE = _('Put the server in the config file instead, with "Add a server" on the page or mcpconf add.')
_CHECK_THE_WORD = _("Check the line against the app's own help, and put quotes round a value that holds spaces.")


class Verdicts:
    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._client = statement.client

    def offer(self) -> Offer:
        """With no server in it yet."""
        statement = self._statement
        flags = {"--", *(flag for option in statement.grammar.options for flag in option.spellings.split())}
        own = [flag.span for word in statement.line.words if (flag := word.partition("=")[0]).text in flags]
        return Offer(self._client.id, statement.span, plain=[statement.head, *statement.line.signs, *own])

    def correction(self, edits: Edits | None, offer: Offer) -> Repair | None:
        if not edits:
            return None
        title = _("Correct the line, without what has no place in it") if offer.left_out else _("Correct the line")
        name = offer.meant and offer.meant.name
        respelt = (*offer.plain[1:], *([name.span] if name else ()))
        return Repair(title, edits, respells=respelt, drops=tuple(offer.left_out))

    def refused(self, refusal: RefusalError, meant: Call | None = None, repair: Repair | None = None) -> Diagnostic:
        is_known = self._statement.grammar.parser is not None
        consequence = _("{client} refuses the line.", client=self._client.name) if is_known else None
        advice = self._advice(meant, repair)
        return Diagnostic(
            "refused-command",
            stretch(*self._span(refusal.word)),
            refusal.reason,
            advice,
            repair,
            consequence,
            damage="entry" if is_known else None,
        )

    def misread(self, word: Traced, message: Message, meant: Call | None, repair: Repair | None) -> Diagnostic:
        return Diagnostic("misread-command", stretch(*word.span), message, self._advice(meant, repair), repair)

    def unclear(self, word: Traced | None) -> Diagnostic:
        message = _("What is meant by this word is not clear, so the server was not checked.")
        return Diagnostic(
            "misread-command", stretch(*self._span(word)), message if word else _NO_SERVER, _CHECK_THE_WORD
        )

    def open_quote(self, span: Span) -> Diagnostic:
        message = _("A quote is never closed, so a shell waits for more instead of running the line.")
        return Diagnostic(
            "shell-quoting", stretch(*span), message, _("Close it at the end of its value."), damage="entry"
        )

    def hazards(self, repair: Repair | None) -> list[Diagnostic]:
        firsts = {message.template: (span, message) for span, message in reversed(self._statement.line.hazards)}
        advice = _("Put the value in straight single quotes, and end each continued line with its sign alone.")
        return [
            Diagnostic("shell-quoting", stretch(*span), message, advice, repair) for span, message in firsts.values()
        ]

    def unknown_program(self) -> Diagnostic:
        message = _("mcpconf does not know this app's command, so only the server that it seems to mean was checked.")
        return Diagnostic("partly-checked", stretch(*self._statement.head), message, _CHECK_THE_WORD)

    def _span(self, word: Traced | None) -> Span:
        return word.span if word else self._statement.span

    def _advice(self, meant: Call | None, repair: Repair | None) -> Message:
        shape = usage(self._statement.grammar, self._client.files[0].dialect, meant)
        is_hopeless = meant is not None and meant.name is not None and repair is None
        return _INTO_THE_FILE if shape is None or is_hopeless else _("The form is: {usage}", usage=shape)


_NO_SERVER = _("The line gives no command or address, so no server was checked.")
