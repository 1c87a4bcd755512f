"""Messages that are written once and translated when a report is made."""

from __future__ import annotations

import gettext
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

LANGUAGES = ("en", "fr")


class Excerpt:
    """A piece of the user's text. A message holds it as it is, and it is masked when shown."""

    __slots__ = ()


class Message(NamedTuple):
    """An English `str.format` template and its values.

    Text from the config goes in as an `Excerpt`, never as a string.
    """

    template: str
    params: Mapping[str, str | int | Message | Excerpt]
    plural: str | None = None


def _(template: str, /, **params: str | int | Message | Excerpt) -> Message:
    return Message(template, params)


def n_(singular: str, plural: str, count: int, /, **params: str | int | Message | Excerpt) -> Message:
    return Message(singular, {"count": count, **params}, plural)


def quoted_list(words: Iterable[str]) -> str:
    return ", ".join(f'"{word}"' for word in words)


@cache
def _catalogue(lang: str) -> gettext.NullTranslations:
    if lang == "en":
        return gettext.NullTranslations()
    from pathlib import Path

    return gettext.translation("mcpconf", Path(__file__).parents[1] / "locale", [lang])


def _withheld(node: Excerpt) -> str:
    return "…"


class Translator:
    """Turns messages into text. `show` gives the printable form of a piece of the config."""

    def __init__(self, lang: str, show: Callable[[Any], str] = _withheld) -> None:
        if lang not in LANGUAGES:
            raise ValueError(f"unknown language {lang!r}; use one of {', '.join(LANGUAGES)}")
        self.lang = lang
        self._catalogue = _catalogue(lang)
        self._show = show

    def __call__(self, message: Message) -> str:
        template, params, plural = message
        if plural is None:
            template = self._catalogue.gettext(template)
        else:
            count = params["count"]
            assert isinstance(count, int)
            template = self._catalogue.ngettext(template, plural, count)
        return template.format_map({name: self._text(value) for name, value in params.items()})

    def _text(self, value: str | int | Message | Excerpt) -> str | int:
        if isinstance(value, (str, int)):
            return value
        return self(value) if isinstance(value, Message) else self._show(value)
