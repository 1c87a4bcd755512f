"""A line's words, as the client's own parser takes them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from mcpconf.base.addresses import parse_url, transport_meant
from mcpconf.base.messages import Message, _, quoted_list
from mcpconf.base.patterns import regex
from mcpconf.clients.installers import HELP, Flag, Grammar, Pairs
from mcpconf.inputs.calls import Call, NamedValue, Setting, is_address
from mcpconf.inputs.shell import read_line
from mcpconf.inputs.traced import Traced, joined

_NUMBER = regex(r"-?(?:(?:[1-9]\d{0,14}|0)(?:\.\d{0,15})?|\.\d{1,15})(?:e[-+]?\d)?|0x[0-9a-f]{1,12}", re.ASCII)
NO_NAME = _("The line gives the server no name.")
_ONLY_PRINTS = _("With this option the command only prints something about itself.")
_SWALLOWED = _("The word is taken as one more value of the option before it.")
_NOT_A_PAIR = {
    "=": _('This is not a name and a value with "=" between them.'),
    ":": _('This is not a name and a value with ":" between them.'),
}


class RefusalError(Exception):
    """The client adds nothing. With no `word`, the reason is about the whole line."""

    def __init__(self, reason: Message, word: Traced | None = None) -> None:
        self.reason = reason
        self.word = word


class Given(NamedTuple):
    option: Flag
    flag: Traced
    values: list[Traced]


def is_option(word: Traced) -> bool:
    return word.text.startswith("-") and word.text != "-"


def spelt_option(word: Traced, options: Sequence[Flag], *, may_be_glued: bool = True) -> Given | None:
    """The option that this word is, with the value that the word itself holds, as in `--env=A=1` and `-eA=1`."""
    flag, value = word.partition("=")
    if may_be_glued and len(word) > 2 and word.text[1] != "-":
        flag, value = word[:2], word[2:]
    option = next((option for option in options if flag.text in option.spellings.split()), None)
    if option is None or (value and may_be_glued and option.takes == "none"):
        return None
    return Given(option, flag, [value] if value else [])


class Arguments:
    """The words sorted into options and others."""

    def __init__(self, words: Sequence[Traced], grammar: Grammar) -> None:
        self.given: list[Given] = []
        self.before: list[Traced] = []
        # After the first `--`.
        self.after: list[Traced] = []
        self._words, self._grammar, self._next = words, grammar, 0
        while self._next < len(words):
            word = words[self._next]
            self._next += 1
            if grammar.launch == "last" and len(self.before) > 1:
                self.before.append(word)
            elif word.text == "--":
                self.after = list(words[self._next :])
                self._refuse_help()
                break
            elif is_option(word) and not (grammar.knows_negatives and _NUMBER.fullmatch(word.text)):
                self._read_option(word)
            else:
                self.before.append(word)

    def values(self, meaning: str) -> list[Traced]:
        return [value for given in self.given if given.option.means == meaning for value in given.values]

    def missing(self, reason: Message) -> RefusalError:
        """A word that is missing has often gone to an option that takes many."""
        lists = (given.values for given in self.given if given.option.takes == "many")
        swallowed = next((value for values in lists for value in values[1:] if not re.search("[=:]", value.text)), None)
        return RefusalError(_SWALLOWED, swallowed) if swallowed else RefusalError(reason)

    def _refuse_help(self) -> None:
        for word in self.after if "any-help" in self._grammar.refuses else ():
            if word.text in HELP.spellings.split():
                raise RefusalError(_ONLY_PRINTS, word)

    def _read_option(self, word: Traced) -> None:
        grammar = self._grammar
        given = spelt_option(word, grammar.options, may_be_glued=grammar.parser != "yargs")
        if given is None and grammar.launch == "before-dashes":
            # Where the name or the program should be, it leaves an empty word.
            self.before.append(word if len(self.before) > 1 else word[:0].at(word.span))
            return
        if given is None:
            raise RefusalError(_("The command has no such option."), word.partition("=")[0])
        option, flag, values = given
        if option.means == "stop":
            raise RefusalError(_ONLY_PRINTS, flag)
        self._read_values(given)
        if option.takes != "none" and not values and (grammar.parser != "yargs" or option.means in _NEED_VALUES):
            raise RefusalError(_("The option has no value."), flag)
        if option.pattern and values and not values[0].live and not re.fullmatch(option.pattern, values[0].text):
            if option.holds == "number":
                raise RefusalError(_("The option's value must be a whole number above 0."), values[0])
            choices = quoted_list(option.pattern.split("|"))
            raise RefusalError(_("The option's value must be one of {choices}.", choices=choices), values[0])
        if "repeats" in grammar.refuses and option.means == "url" and self.values("url"):
            raise RefusalError(_("The option may be given only once."), flag)
        if values or option.takes == "none":
            self.given.append(given)

    def _read_values(self, given: Given) -> None:
        (option, _flag, values), parser = given, self._grammar.parser
        is_open = option.takes == "many" and (not values or parser == "yargs")
        while self._next < len(self._words) and (is_open or not values):
            word = self._words[self._next]
            if option.takes == "none":
                fits = parser == "yargs" and word.text in ("true", "false")
            else:
                fits = not is_option(word) or (parser == "commander" and not values)
            if not fits:
                return
            values.append(word)
            self._next += 1


_NEED_VALUES = ("env", "headers", "url")


def checked_name(name: Traced, grammar: Grammar) -> Traced:
    if grammar.launch != "before-dashes" and not name.text:
        raise RefusalError(NO_NAME, name)
    if grammar.forbidden and not name.live and re.search(grammar.forbidden, name.text):
        raise RefusalError(_("The name holds a character that this command does not allow."), name)
    return name


def parse(words: Sequence[Traced], grammar: Grammar) -> Call:
    """What the client writes. Raises `RefusalError`."""
    arguments = Arguments(words, grammar)
    name, target = _name_and_target(arguments, grammar)
    call = Call(checked_name(name, grammar))
    _read_target(call, arguments, grammar, target)
    for option, flag, values in arguments.given:
        side = {"env": "local", "headers": "remote"}.get(option.means, option.side)
        if side not in (None, call.side):
            if "other-side" in grammar.refuses:
                raise RefusalError(OTHER_SIDE[call.side], flag)
        elif option.means in ("env", "headers"):
            pairs, form = (call.env, grammar.env) if option.means == "env" else (call.headers, grammar.headers)
            pairs += filter(None, (_pair(value, form, is_first=value is values[0]) for value in values))
        elif option.means in ("field", "setting"):
            call.settings.append(Setting(option, values))
    return call


OTHER_SIDE = {
    "local": _("The option is for a server that is reached by its address, but the line starts a program."),
    "remote": _("The option is for a server that is started as a program, but the line gives an address."),
}
_NO_TARGET = _("The line gives neither a command nor an address.")
_EXTRA = _("The command has no use for this word.")


def _name_and_target(arguments: Arguments, grammar: Grammar) -> tuple[Traced, list[Traced]]:
    before, after = arguments.before, arguments.after
    if grammar.launch == "before-dashes" and len(before) < 2 and after:
        raise RefusalError(_('The name and the program or address must both stand before "--".'), after[0])
    if grammar.launch == "after-dashes" and len(before) > 1:
        raise RefusalError(_('Only the name may stand before "--". A command goes after it.'), before[1])
    words = before + after
    if grammar.launch == "in-options" and len(words) == 1 and is_address(words[0]):
        return (arguments.values("name") or [Traced.made_up("server", words[0].span[0])])[-1], words
    if not (before if grammar.launch == "after-dashes" else words):
        raise arguments.missing(NO_NAME)
    if grammar.launch == "in-options" and words[1:]:
        raise RefusalError(_EXTRA, words[1])
    return words[0], words[1:]


def _read_target(call: Call, arguments: Arguments, grammar: Grammar, words: list[Traced]) -> None:
    told = next((transport_meant(word.text) for word in reversed(arguments.values("transport"))), None)
    urls, programs = arguments.values("url")[-1:], arguments.values("command")[-1:]
    guesses = grammar.address == "by-its-look" or (grammar.address == "unless-told" and told is None)
    if grammar.launch == "in-options":
        is_remote = told != "stdio"
    else:
        is_remote = told not in (None, "stdio") or bool(urls and grammar.address == "never")
    if is_remote or (guesses and words and is_address(words[0])):
        call.transport = told if told and told != "stdio" else "http"
        addresses = urls + words
        if not addresses:
            raise arguments.missing(_("The line gives no address."))
        if addresses[1:] and "extra-words" in grammar.refuses:
            raise RefusalError(_("A server has an address or a command, not both."), addresses[1])
        call.url = url = addresses[0]
        is_sound = is_address(url) if guesses else parse_url(url.text) is not None
        if "bad-address" in grammar.refuses and not is_sound and not url.live:
            raise RefusalError(_("The address is not a whole one, such as https://example.com/mcp."), url)
        return
    call.words = _cut_again([*programs, *option_arguments(arguments.given), *words], grammar)
    if not call.words or (grammar.parser == "commander" and not call.words[0].text):
        raise arguments.missing(_NO_TARGET)
    if grammar.numbers != "kept":
        _convert_numbers(call, grammar)


def option_arguments(given: Sequence[Given]) -> list[Traced]:
    """The server's arguments, where the command takes them in options."""
    lists = ((option, value) for option, _flag, values in given if option.means == "args" for value in values)
    return [
        word for option, value in lists for word in (value.pieces(r"\S++") if option.holds == "spaces" else [value])
    ]


def split_as_a_shell(word: Traced) -> list[Traced]:
    line = read_line(word, 0, len(word), "cmd" if re.search(r"[A-Za-z]:\\", word.text) else "posix")
    return [word] if line.open_quote or line.end < len(word) or not line.words else line.words


def _cut_again(words: list[Traced], grammar: Grammar) -> list[Traced]:
    if grammar.splits == "at-last-dashes":
        return words[next((index + 1 for index, word in enumerate(words) if word.text == "--"), 0) :]
    if grammar.splits == "arguments":
        return words[:1] + [piece for word in words[1:] for piece in word.pieces(r"\S++")]
    if grammar.splits == "line" and words:
        line = joined(part for word in words for part in (word, " "))
        # Its own shell has no variables, and stops at any other sign that it knows.
        signs = (
            sign for sign in re.finditer(r"[$*?#&|;<>()]", line.text) if not (line.live and line.live[sign.start()])
        )
        return read_line(line, 0, next((sign.start() for sign in signs), len(line)), "posix").words
    return words


def _convert_numbers(call: Call, grammar: Grammar) -> None:
    for index, word in enumerate(call.words):
        if _NUMBER.fullmatch(word.text) and (index or grammar.numbers == "stored"):
            number = float(int(word.text, 16) if "x" in word.text else word.text)
            number = int(number) if number.is_integer() else number
            if grammar.numbers == "stored":
                call.numbers[word] = number
            elif str(number) != word.text:
                call.words[index] = Traced.standing_at(str(number), word.span)


def cut_pair(word: Traced, form: Pairs) -> NamedValue | None:
    name, value = word.partition(form.signs)
    if value is None:
        return None
    value = value.partition(form.signs)[0] if form.cuts_value else value
    pair = NamedValue(
        name if form.trims == "nothing" else name.strip(), value.strip() if form.trims == "both" else value
    )
    return pair if pair.name.text and (pair.value.text or not form.needs_value) else None


def _pair(word: Traced, form: Pairs, *, is_first: bool) -> NamedValue | None:
    pair = cut_pair(word, form)
    if pair is None and form.malformed == "refused" and not word.live[:1].strip(b"\0"):
        raise RefusalError(_NOT_A_PAIR[form.signs[0]] if is_first else _SWALLOWED, word)
    return pair
