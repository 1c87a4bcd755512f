"""Keeps the translation catalogues of the package and of the page in step with the source.

The page has its own, because its strings must show before Python is ready. Every run of text in index.html is a
message unless it sits under `translate="no"`, so none can be forgotten. js/i18n.js walks the page by the same rule.
In js/, messages are the arguments of `_()`.
"""

from __future__ import annotations

import ast
import tomllib
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import generate_po, read_po

from mcpconf_build import HERE, ROOT

PACKAGE = ROOT / "py/mcpconf"
TEMPLATE_COUNTS = {"_": 1, "n_": 2}
TRANSLATED_TABLES = ("reach", "effects")
# Babel's other headers are dates, which change by themselves, and blanks for a translator's name and address.
HEADERS = ("Language", "Plural-Forms", "Content-Type")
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


def page_messages() -> Catalog:
    markup = _Markup()
    markup.feed((ROOT / "index.html").read_text("utf-8"))
    scripts = [found[2] for found in extract_from_dir(ROOT / "js", [("*.js", "javascript")])]
    template = Catalog()
    for message in [*markup.messages, *scripts]:
        template.add(message)
    return template


def _calls(path: Path) -> Iterator[str | tuple[str, ...]]:
    """The templates in a module, in order. Babel's own extractor misses a call inside an f-string."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in TEMPLATE_COUNTS:
            try:
                texts = tuple(map(ast.literal_eval, call.args[: TEMPLATE_COUNTS[call.func.id]]))
            except ValueError:
                raise ValueError(f"{path}:{call.lineno}: only a plain string can be translated") from None
            yield texts if len(texts) > 1 else texts[0]


def package_messages() -> Catalog:
    template = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        for message in _calls(path):
            template.add(message)
    for path in sorted(PACKAGE.glob("catalogue/*.toml")):
        tables = tomllib.loads(path.read_text("utf-8"))
        for message in (text for name in TRANSLATED_TABLES for text in tables.get(name, {}).values()):
            template.add(message)
    return template


def page_files() -> list[Path]:
    return sorted((HERE / "locale").glob("*.po"))


def package_files() -> list[Path]:
    return sorted((PACKAGE / "locale").rglob("*.po"))


def templates() -> Iterator[tuple[Path, Catalog]]:
    """Each catalogue's file, with the messages that it should hold."""
    for paths, template in ((package_files(), package_messages()), (page_files(), page_messages())):
        yield from ((path, template) for path in paths)


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    headers = "".join(f'"{name}: {value}\\n"\n' for name, value in catalogue.mime_headers if name in HEADERS)
    entries = "".join(generate_po(catalogue, width=120, no_location=True, ignore_obsolete=True, omit_header=True))
    text = f'# `python3 build.py messages` brings this list up to date.\nmsgid ""\nmsgstr ""\n{headers}\n{entries}'
    path.write_text(text.rstrip() + "\n", "utf-8", newline="\n")


def forms(text: str | Sequence[str] | None) -> list[str]:
    """The singular and plural forms of an entry's English or of its translation."""
    return [text] if isinstance(text, str) else list(text or [""])


def untranslated(catalogue: Catalog) -> list[str]:
    return [forms(entry.id)[0] for entry in catalogue if entry.id and (entry.fuzzy or not all(forms(entry.string)))]


def compiled() -> dict[str, dict[str, str]]:
    """Give, for each language, the translation of each of the page's messages."""
    return {
        path.stem: {str(entry.id): str(entry.string) for entry in read(path) if entry.id and entry.string}
        for path in page_files()
    }


def update() -> None:
    """Add new messages to each catalogue, drop the stale ones, and list what is left to translate."""
    for path, template in templates():
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True)
        write(path, catalogue)
        missing = untranslated(catalogue)
        print(f"{path.relative_to(ROOT)}: {len(missing)} to translate", *missing, sep="\n  ")
