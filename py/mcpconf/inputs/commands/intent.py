"""What a line's author meant by it, in whichever client's manner it is written."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from mcpconf.base.addresses import Transport, endpoint_transport, transport_meant
from mcpconf.base.patterns import regex
from mcpconf.base.records import replace
from mcpconf.clients import client_ids, installer
from mcpconf.clients.installers import Flag, Grammar, Pairs
from mcpconf.inputs.calls import ASSIGNMENT, Call, NamedValue, Setting, is_address, is_known_program, launch_of
from mcpconf.inputs.commands.parser import (
    Given,
    cut_pair,
    is_option,
    option_arguments,
    spelt_option,
    split_as_a_shell,
)
from mcpconf.inputs.traced import Traced, joined, spliced

_LONG_DASH = regex(r"[–—−]-?(?=$|[A-Za-z][\w-]*+(?:=|$))")
_HEADER = regex(r"[\w-]++\ *+[:=](?!//)")
_SCHEMES = ("bearer", "basic", "token")
_RUNNERS = ("npx", "uvx", "bunx", "docker")
# The words that tell whether a container's image has been named yet.
_LONGEST_LAUNCH = 200


class UnclearError(Exception):
    """Nothing is known of the server. With no `word`, the line lacks its command or address."""

    def __init__(self, word: Traced | None = None) -> None:
        self.word = word


@cache
def _common_options() -> tuple[Flag, ...]:
    """Every client's options, for a line that was copied from another's docs. The best-known spellings come first."""
    grammars = [grammar for client in client_ids() for grammar in installer(client).commands]
    options = (option for grammar in sorted(grammars, key=_is_rare) for option in grammar.options)
    return tuple(option for option in options if option.means not in ("nothing", "stop", "entry", "name"))


def _is_rare(grammar: Grammar) -> bool:
    return grammar.option("command") is not None


class MeantCall:
    """Works out the call that a line's author meant.

    Raises `UnclearError`. `is_accepted` says whether the client takes the line.
    """

    def __init__(self, words: Sequence[Traced], grammar: Grammar, *, is_accepted: bool) -> None:
        self.call = Call()
        # The words that name an option or a transport, and what the entry has no place for.
        self.keywords: list[Traced] = []
        self.left_out: list[Traced] = []
        self._grammar, self._is_accepted = grammar, is_accepted
        self._pending = list(reversed(words))
        self._given: list[Given] = []
        self._told: Transport | None = None
        while self._pending:
            self._read(self._pending.pop())
        self._finish()

    def _read(self, word: Traced) -> None:
        call = self.call
        if (dash := _LONG_DASH.match(word.text)) and not call.words:
            hyphens = "-" if len(word) == dash.end() + 1 else "--"
            word = spliced(word, [(0, dash.end(), Traced.standing_at(hyphens, word[: dash.end()].span))])
        if call.words and self._grammar.launch == "last":
            self._doubt_dashes(word)
            call.words.append(word)
        elif word.text == "--":
            self._doubt_dashes(word)
            self.keywords.append(word)
            while self._pending:
                self._place(self._pending.pop(), is_after_dashes=True)
        elif is_option(word):
            self._read_option(word)
        else:
            self._place(word, is_after_dashes=False)

    def _doubt_dashes(self, word: Traced) -> None:
        """In `add my notes -- npx`, "notes" is no program."""
        first = self.call.words[0] if self.call.words and word.text == "--" and self._pending else None
        if first is None or is_known_program(first.text) or re.search(r"[/\\]", first.text):
            return
        if is_known_program(self._pending[-1].text) or not self._is_accepted:
            raise UnclearError(first)

    def _place(self, word: Traced, *, is_after_dashes: bool) -> None:
        call = self.call
        if call.words:
            call.words.append(word)
        elif call.url is None and is_address(word):
            call.url = word
        elif call.name is None and not self._starts_command(word, is_after_dashes):
            call.name = word
        elif call.url is None and ASSIGNMENT.match(word.text):
            self._add_pair("env", word)
        elif call.url is None:
            call.words.append(word)
        elif is_known_program(word.text):
            raise UnclearError(word)
        else:
            self.left_out.append(word)

    def _starts_command(self, word: Traced, is_after_dashes: bool) -> bool:
        following = self._pending[-1] if self._pending else None
        if following is None or is_known_program(following.text) or is_address(following):
            return False
        if is_after_dashes:
            return is_known_program(word.text) or not self._is_accepted
        is_own = following.text == "--" or spelt_option(following, self._grammar.options)
        return word.text in _RUNNERS and following.text.startswith(("-", "@", "run")) and not is_own

    def _read_option(self, word: Traced) -> None:
        grammar, call = self._grammar, self.call
        may_be_glued = grammar.parser != "yargs" or not call.words
        own = spelt_option(word, grammar.options, may_be_glued=may_be_glued and word.text[2:3] != "=")
        if call.words and (own is None or self._is_the_servers(own)):
            call.words.append(word)
            return
        given = own or spelt_option(word, _common_options())
        if given is None or given.option.means == "stop":
            raise UnclearError(word)
        option, flag, values = given
        self.keywords.append(flag)
        if option.takes == "none":
            if own and self._pending and grammar.parser == "yargs" and self._pending[-1].text in ("true", "false"):
                values.append(self._pending.pop())
        elif not values:
            if not self._pending or (is_option(self._pending[-1]) and option.means != "args"):
                raise UnclearError(flag)
            values.append(self._pending.pop())
        self._take(given, is_own=own is not None)

    def _is_the_servers(self, given: Given) -> bool:
        """For an option of the client's own that stands among the words of the server's command."""
        option = given.option
        value = next(iter([*given.values, *self._pending[-1:]]), None)
        if option.means in ("headers", "url", "nothing", "stop") or option.side == "remote":
            return True
        if option.takes != "none" and (value is None or is_option(value)):
            return True
        if value and option.pattern and not re.fullmatch(option.pattern, value.text):
            return True
        if value and option.means == "env" and not ASSIGNMENT.match(value.text):
            return True
        if value and option.means == "transport" and value.text != "stdio":
            return not self._is_address_without_scheme()
        launch = launch_of(self.call.words[:_LONGEST_LAUNCH])
        return launch is not None and launch.is_container and launch.package is None

    def _is_address_without_scheme(self) -> bool:
        words = self.call.words
        return len(words) == 1 and not is_known_program(words[0].text)

    def _take(self, given: Given, *, is_own: bool) -> None:
        (option, flag, values), call = given, self.call
        if option.means in ("env", "headers"):
            self._add_pair(option.means, values[0])
            more = ASSIGNMENT if option.means == "env" else _HEADER
            while self._pending and more.match(self._pending[-1].text) and (option.takes == "many" or not call.words):
                self._add_pair(option.means, self._pending.pop())
        elif option.means == "transport":
            self._told = transport_meant(values[0].text)
            if self._told is None:
                raise UnclearError(values[0])
            self.keywords += values
        elif option.means == "url":
            if call.url:
                raise UnclearError(values[0])
            call.url = values[0]
        elif option.means == "name":
            call.name = values[0]
        elif option.means in ("command", "args"):
            self._given.append(given)
        elif is_own and option.means != "nothing" and self._accepts(option, values):
            if option.takes == "many":
                while self._is_accepted and self._pending and not is_option(self._pending[-1]):
                    values.append(self._pending.pop())
                values = [piece.strip() for value in values for piece in value.pieces(r"[^,]++")]
            call.settings.append(Setting(option, values))
        else:
            self.left_out.append(joined([flag, *values]))
        if values and option.pattern and option.holds == "text" and re.fullmatch(option.pattern, values[0].text):
            self.keywords += values

    def _accepts(self, option: Flag, values: Sequence[Traced]) -> bool:
        return not (option.pattern and values) or bool(values[0].live or re.fullmatch(option.pattern, values[0].text))

    def _add_pair(self, kind: str, word: Traced) -> None:
        own = self._grammar.env if kind == "env" else self._grammar.headers
        pair = cut_pair(word, replace(own, needs_value=False, cuts_value=False))
        if pair is None or re.search(r"[\s:=]", pair.name.text):
            pair = cut_pair(word, Pairs("=" if kind == "env" else ":=", trims="both"))
        if pair is None:
            raise UnclearError(word)
        # A header that lacks its quotes.
        while kind == "headers" and pair.value.text.lower() in ("", *_SCHEMES) and self._pending:
            if is_option(self._pending[-1]) or is_address(self._pending[-1]):
                break
            more = self._pending.pop()
            pair = NamedValue(pair.name, joined([pair.value, " ", more]) if pair.value.text else more)
        (self.call.env if kind == "env" else self.call.headers).append(pair)

    def _finish(self) -> None:
        call, told = self.call, self._told
        programs = [given.values[0] for given in self._given if given.option.means == "command"]
        call.words = [*programs[-1:], *option_arguments(self._given), *call.words]
        if told not in (None, "stdio") and call.url is None and self._is_address_without_scheme():
            call.url = call.words.pop()
        if call.url and call.words:
            raise UnclearError(call.words[0])
        if call.url:
            guesses = self._is_accepted and self._grammar.address != "if-told"
            usual = "http" if guesses else endpoint_transport(call.url.text) or "http"
            call.transport = told if told in ("sse", "http") else usual
            if told == "ws":
                raise UnclearError(call.url)
        elif not call.words or not call.words[0].text or is_option(call.words[0]):
            raise UnclearError(next(iter(call.words), None))
        else:
            first = call.words[0]
            if " " in first.text and (is_known_program(first.text.split(" ")[0]) or self._grammar.splits == "line"):
                call.words[:1] = split_as_a_shell(first)
        self._drop_other_side()
        if call.name and self._grammar.forbidden and not call.name.live:
            signs = re.finditer(self._grammar.forbidden, call.name.text)
            hyphens = ((*sign.span(), Traced.standing_at("-", call.name[slice(*sign.span())].span)) for sign in signs)
            call.name = spliced(call.name, hyphens)
        call.name = call.name if call.name and call.name.text else None

    def _drop_other_side(self) -> None:
        call = self.call
        pairs = call.env if call.url else call.headers
        self.left_out += [joined(pair) for pair in pairs]
        pairs.clear()
        for setting in call.settings:
            if setting.option.side not in (None, call.side):
                self.left_out += setting.values
        call.settings = [setting for setting in call.settings if setting.option.side in (None, call.side)]
