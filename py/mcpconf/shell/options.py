"""Reads the options of a launcher."""

from __future__ import annotations

from collections.abc import Sequence

from mcpconf.base.patterns import regex
from mcpconf.shell.launchers import Launcher
from mcpconf.shell.model import Option, Word

_PACKAGE_LIKE = regex(r"^@\w|^\w[\w.-]*+(?:@|==)(?:\d|latest)|^(?=\w)[\w.-]{0,60}(?:mcp|server)[\w.-]*+$")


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
        if (
            not equals
            and index < len(words)
            and (launcher.takes_value(name) or _is_value(launcher, name, words, index))
        ):
            option = Option(name, words[index].text, word, words[index])
            index += 1
        options += _apart(option, launcher.letters) if launcher.switches else [option]
    return options, words[index:]


def _is_value(launcher: Launcher, option: str, words: Sequence[Word], index: int) -> bool:
    """After a server's option that stands too early, a word is its value if a likelier package follows."""
    if not launcher.lacks(option) or words[index].text.startswith("-") or _PACKAGE_LIKE.search(words[index].text):
        return False
    return any(_PACKAGE_LIKE.search(word.text) for word in words[index + 1 : index + 20])


def _apart(option: Option, letters: str) -> list[Option]:
    """`-it` is two options, and `-eNAME` holds its value."""
    text = option.word.text
    if text.startswith("--") or len(option.name) == 2:
        return [option]
    rest = text[1:].lstrip(letters)
    switches = [Option(f"-{letter}", None, option.word) for letter in dict.fromkeys(text[1 : len(text) - len(rest)])]
    return [*switches, option._replace(name=f"-{rest[0]}", value=rest[1:] or option.value)] if rest else switches
