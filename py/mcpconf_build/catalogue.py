"""The page's own strings, which must show before Python is ready, and their translations.

Every run of text in index.html is a message unless it sits under `translate="no"`, so none can be forgotten.
js/i18n.js walks the page by the same rule. In js/, messages are the arguments of `_()`.
"""

from __future__ import annotations

from html.parser import HTMLParser
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from mcpconf_build import HERE, ROOT

ATTRIBUTES = ("aria-label", "placeholder", "title")
VOID_ELEMENTS = {"br", "input", "link", "meta"}


class _Markup(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.messages: list[str] = []
        self._skipping = [False]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.messages += [value for name, value in attrs if name in ATTRIBUTES and value]
        if tag not in VOID_ELEMENTS:
            self._skipping.append(self._skipping[-1] or tag in ("script", "style") or ("translate", "no") in attrs)

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID_ELEMENTS:
            self._skipping.pop()

    def handle_data(self, data: str) -> None:
        if not self._skipping[-1] and any(map(str.isalpha, data)):
            self.messages.append(" ".join(data.split()))


def extract() -> Catalog:
    markup = _Markup()
    markup.feed((ROOT / "index.html").read_text("utf-8"))
    scripts = [found[2] for found in extract_from_dir(ROOT / "js", [("*.js", "javascript")])]
    template = Catalog()
    for message in [*markup.messages, *scripts]:
        template.add(message)
    return template


def read() -> dict[Path, Catalog]:
    catalogues = {}
    for path in sorted((HERE / "locale").glob("*.po")):
        with path.open("rb") as file:
            catalogues[path] = read_po(file, locale=path.stem)
    return catalogues


def compiled() -> dict[str, dict[str, str]]:
    """For each language, the translation of each English message."""
    return {
        path.stem: {str(entry.id): str(entry.string) for entry in catalogue if entry.id and entry.string}
        for path, catalogue in read().items()
    }


def update() -> None:
    """Add new messages to each catalogue and drop the stale ones."""
    for path, catalogue in read().items():
        catalogue.update(extract(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=120, no_location=True, ignore_obsolete=True)
        print(f"{path.relative_to(ROOT)}: {sum(not entry.string for entry in catalogue)} to translate")
