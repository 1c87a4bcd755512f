"""Reads the options of a launcher."""

from __future__ import annotations

from collections.abc import Sequence

from mcpconf.shell.launchers import Launcher
from mcpconf.shell.model import Option, Word


def read_options(words: Sequence[Word], launcher: Launcher) -> tuple[list[Option], Sequence[Word]]:
    """The leading options, and the words after them."""
    options: list[Option] = []
    index = 0
    while index < len(words) and words[index].text.startswith("-"):
        word = words[index]
        index += 1
        if word.text == "--":
            break
        name, equals, value = word.text.partition("=")
        option = Option(name, value if equals else None, word)
        if not equals and index < len(words) and launcher.takes_value(name):
            option = Option(name, words[index].text, word, words[index])
            index += 1
        options += _apart(option, launcher.letters) if launcher.switches else [option]
    return options, words[index:]


def _apart(option: Option, letters: str) -> list[Option]:
    """`-it` is two options, and `-eNAME` holds its value."""
    text = option.word.text
    if text.startswith("--") or len(option.name) == 2:
        return [option]
    rest = text[1:].lstrip(letters)
    switches = [Option(f"-{letter}", None, option.word) for letter in dict.fromkeys(text[1 : len(text) - len(rest)])]
    return [*switches, option._replace(name=f"-{rest[0]}", value=rest[1:] or option.value)] if rest else switches
