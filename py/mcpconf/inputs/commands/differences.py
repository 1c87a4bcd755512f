"""Says how the entry that a client writes differs from the one that was meant."""

from __future__ import annotations

from itertools import zip_longest

from mcpconf.base.messages import Message, _
from mcpconf.inputs.calls import Call
from mcpconf.inputs.commands.parser import is_option
from mcpconf.inputs.traced import Traced


def difference(written: Call, meant: Call, client: str) -> tuple[Traced, Message] | None:
    """The first word of the line that does not arrive, and what becomes of it."""
    if meant.url and not written.url:
        return meant.url, _("{client} takes this address for a program to start.", client=client)
    if meant.words and not written.words:
        return meant.words[0], _("{client} takes this program for an address.", client=client)
    if written.name and written.name.text != (meant.name and meant.name.text):
        return written.name, _("{client} takes this word for the server's name.", client=client)
    if written.url and meant.url and written.url.text != meant.url.text:
        return written.url, _("{client} takes this word for the server's address.", client=client)
    for got, wanted in zip_longest(written.words, meant.words):
        if got is None or wanted is None or got.text != wanted.text or got in written.numbers:
            return _changed_word(got, wanted, written, client)
    for pairs, got_pairs in ((meant.env, written.env), (meant.headers, written.headers)):
        arrived = {name.text: value.text for name, value in got_pairs}
        for name, value in {pair.name.text: pair for pair in pairs}.values():
            if arrived.get(name.text) != value.text:
                return name, _("{client} drops this setting, or stores only a part of it.", client=client)
    wanted_values = {value.text for setting in meant.settings for value in setting.values}
    for value in (value for setting in written.settings for value in setting.values):
        if value.text not in wanted_values:
            return value, _("{client} does not cut this list at its commas, and takes it for one name.", client=client)
    return None


def _changed_word(got: Traced | None, wanted: Traced | None, written: Call, client: str) -> tuple[Traced, Message]:
    if got and wanted and got.span == wanted.span:
        if got in written.numbers:
            return got, _("{client} stores this as a number, and then refuses its own file.", client=client)
        return got, _("{client} takes this for a number, and writes it another way.", client=client)
    if got and got is written.words[0] and " " in got.text:
        return got, _("{client} takes this whole line for the name of one program.", client=client)
    if got and got is written.words[0] and got.text and not (wanted and wanted.span[0] < got.span[1] <= wanted.span[1]):
        return got, _("{client} takes this word for the program to start.", client=client)
    if wanted and is_option(wanted):
        return wanted, _("{client} takes this option for its own, so the server does not get it.", client=client)
    word = wanted or got
    assert word is not None
    return word, _("From this word on, {client} writes another command than this one.", client=client)
