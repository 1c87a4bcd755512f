"""Which app and which system the words around a snippet name."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from mcpconf.base.keys import squashed
from mcpconf.base.patterns import regex
from mcpconf.clients import detection, get_client, installer, named_clients
from mcpconf.inputs.calls import is_known_program
from mcpconf.inputs.markdown.outline import Piece, Title

# Stands for an app that mcpconf does not know, among the ids of those that it does.
OTHER = "?"
_PATH = regex(r"(?<![\w.~%$/\\-])[\w.~%$/\\-]{1,200}\.(?:jsonc?|toml|ya?ml)\b")
_WORD = regex(r"[^\W\d_][\w.+]*+")
# The words of titles that name no app.
_USUAL = frozenset(
    """a add adding advanced agent agents ai all alternative an and any api app application applications apps
    assistant assistants auth authentication auto automatic based basic binary build building by cli click
    client clients cloud code coding command commands common compatible config configs configuration
    configurations configure configuring connect connecting connection container containers custom debug
    debugging deployment desktop development direct docker editor editors endpoint env environment example
    examples extension extensions faq features file first for from general generic get getting global guide host
    hosted hosts how http ide ides image in insiders install installation installing instructions integration
    integrations json key line linux local locally mac macos manual manually mcp method mode more note notes
    oauth of on one option optional options or other others package pip plugin prerequisites project python
    quick quickstart recommended remote requirements run running scope server servers set settings setup
    smithery source sse standard start started stdio step streamable support supported terminal the to token
    tool tools transport troubleshooting up usage use user users using variables version via windows with
    workspace wsl your""".split()  # noqa: SIM905
)
_PRODUCT_WORDS = frozenset(
    {"agent", "ai", "app", "assistant", "cli", "code", "coding", "desktop", "editor", "ide", "in", "mcp"}
)
_LONGEST_NAME = 4
_AS_AN_EXAMPLE = regex(r"\b(?:such as|like|e\.g\.,?|for example|including|similar to) (?:[A-Z]\w*+,? |and |or )*+$")
_WHERE = regex(r"\b(?:in|for|with|on) (?!.*\b(?:in|for|with|on) )(.+)")
_OWNS = regex(r":|\s*+$|['’]s|\ (?:\(|users|config|settings|uses|reads)")
_FOR_A_SYSTEM = regex(r"(?:\b(?:[Oo]n|[Ff]or) |^)(?=[WMmL])\w++(?:(?:/|,? and | or |, )\w++){0,2}")
_SYSTEMS = {
    "windows": r"\bWindows\b(?!-)",
    "macos": r"\b(?i:mac ?os|mac|os ?x)\b",
    "linux": r"\bLinux\b|\bWSL\b|\bUnix\b",
}
_SHELLS = dict.fromkeys(("powershell", "pwsh", "ps1", "cmd", "bat", "batch"), "windows")
_COMMENT = regex(r"(?:\s*+(?://|#)[^\n]{0,200}+\n){1,3}")


class Audience(NamedTuple):
    # Empty if none is named. With several, it is not known which.
    apps: frozenset[str]
    os: str | None
    filename: str | None
    # No app is named for sure, but a title has a name that may be one's.
    has_odd_title: bool


class _Names(NamedTuple):
    pattern: re.Pattern[str]
    # By squashed name.
    clients: dict[str, str]
    # One word of a longer name, such as "Gemini", which other products share.
    short: frozenset[str]


@cache
def _names() -> _Names:
    clients = {name: client.id for client in named_clients() for name in (client.name, *installer(client.id).aliases)}
    spellings = (r"[ -]?".join(map(re.escape, name.split())) for name in sorted(clients, key=len, reverse=True))
    pattern = re.compile(rf"(?<![\w.-])(?<![a-z]/(?=[a-z]))(?i:{'|'.join(spellings)})(?![\w-]|\.\w)")
    short = {squashed(name) for name in clients if " " not in name} - {squashed(one.name) for one in named_clients()}
    return _Names(pattern, {squashed(name): client for name, client in clients.items()}, frozenset(short))


def _words(text: str) -> list[str]:
    """The words of a text, besides the names of known apps."""
    return [word.rstrip(".") for word in _WORD.findall(_names().pattern.sub(" ", text))]


def _unusual(text: str) -> list[str]:
    return [word for word in _words(text) if word.lower() not in _USUAL and not is_known_program(word)]


def _is_a_name(text: str) -> bool:
    unusual = _unusual(text)
    return 0 < len(unusual) <= _LONGEST_NAME and (" " not in text or all(word[0].isupper() for word in unusual))


def _by_path(text: str) -> dict[str, str]:
    """By client, a file of its own that the text names."""
    choices = ((detection.by_filename(path), path) for path in _PATH.findall(text))
    return {choice.client.id: path for choice, path in choices if choice}


def _in_title(text: str) -> frozenset[str]:
    names, apps = _names(), set(_by_path(text))
    for name in names.pattern.finditer(text):
        # "Gemini Code Assist" and "Codex in JetBrains" are other products.
        after = r"[\w ]++" if squashed(name[0]) in names.short else r" (?:in|inside) [\w ]++"
        tail = re.match(after, text[name.end() :])
        is_other = tail and any(word[0].isupper() for word in _unusual(tail[0]))
        apps.add(OTHER if is_other else names.clients.get(squashed(name[0]), OTHER))
    return frozenset(apps)


def _in_sentence(text: str) -> frozenset[str]:
    names, apps = _names(), set(_by_path(text))
    for name in names.pattern.finditer(text):
        client = names.clients.get(squashed(name[0]))
        if client is None or squashed(name[0]) in names.short or _AS_AN_EXAMPLE.search(text, 0, name.start()):
            continue
        # Several names are plain words too, which only a capital in the middle of a sentence tells apart.
        opens = not text[: name.start()].strip("/# ") or text.endswith((". ", "\n"), 0, name.start())
        is_spelt_so = name[0] == get_client(client).name or not name[0].islower()
        if not name[0].isalpha() or (is_spelt_so and (not opens or _OWNS.match(text, name.end()))):
            apps.add(client)
    return frozenset(apps)


def _system(text: str) -> str | None:
    """The system that a text names, or an empty string where it names several."""
    found = [system for system, pattern in _SYSTEMS.items() if re.search(pattern, text)]
    return None if not found else found[0] if len(found) == 1 and "WSL" not in text else ""


def _names_the_server(title: Title) -> bool:
    """Whether the title names the server, as a README's first heading does. An app's name says nothing there."""
    return title.rank == 1 and (bool(_unusual(title.text)) or title.text.endswith((" MCP", " MCP Server")))


def _unknown_names(title: Title) -> set[str]:
    """The words in these titles that may name an app. Those of the first heading name the server."""
    texts = [one.text for one in title.lineage() if one.rank != 1]
    names = (where[1] if (where := _WHERE.search(text)) else text for text in texts)
    own = {word.lower() for one in title.lineage() if one.rank == 1 for word in _words(one.text)}
    return {word.lower() for name in names if _is_a_name(name) for word in _unusual(name)} - own


class Audiences:
    """Finds each piece's audience. It remembers what it has read, as many snippets share one title or sentence."""

    def __init__(self) -> None:
        self._in_title, self._in_sentence, self._by_path = cache(_in_title), cache(_in_sentence), cache(_by_path)
        self._unknown_names = cache(_unknown_names)
        self._over, self._pattern_among = cache(self._apps_over), cache(self._words_beside_names)

    def of(self, piece: Piece) -> Audience:
        comment = _COMMENT.match(piece.trace.text)
        remark, sentences = comment[0] if comment else "", piece.sentence.split("\n")[:-3:-1]
        paths = next(filter(None, map(self._by_path, (piece.caption, remark, *sentences))), {})
        said = next(filter(None, map(self._in_sentence, sentences)), frozenset[str]())
        over = self._over(piece.title)
        if near := self._in_title(piece.caption) or self._in_sentence(remark):
            apps = near
        elif over == {OTHER}:
            # Docs compare such an app with the known ones, but do not send it to their files.
            apps = frozenset(paths) if len(paths) == 1 else over
        else:
            apps = over & said or over | said
        filename = paths.get(min(apps)) if len(apps) == 1 else None
        # A word that the block itself holds is the server's.
        is_odd = not apps and any(word not in piece.trace.text.lower() for word in self._unknown_names(piece.title))
        return Audience(apps, self._system_of(piece, remark), filename, is_odd)

    def _system_of(self, piece: Piece, remark: str) -> str | None:
        phrases = " ".join(_FOR_A_SYSTEM.findall(piece.sentence.rpartition("\n")[2]))
        titles = (title.text for title in piece.title.lineage() if title.rank != 1)
        systems = map(_system, (piece.caption, remark, phrases, *titles))
        return next((system for system in systems if system is not None), _SHELLS.get(piece.language)) or None

    def _apps_over(self, title: Title) -> frozenset[str]:
        if title.parent is None:
            return frozenset()
        where = _WHERE.search(title.text)
        text = (where[1] if where else "") if _names_the_server(title) else title.text
        if apps := self._in_title(text) or self._unknown_app(title, title.parent):
            return apps
        is_host = where and where[0].startswith("in") and title.text.startswith("Install") and _is_a_name(where[1])
        return frozenset({OTHER}) if is_host else self._over(title.parent)

    def _unknown_app(self, title: Title, parent: Title) -> frozenset[str]:
        """A name that stands where the titles beside it have the name of a known app."""
        unusual = _unusual(title.text)
        if not _is_a_name(title.text):
            return frozenset()
        sharing = {client.id for client in named_clients() if client.name.startswith(f"{' '.join(unusual)} ")}
        if len(sharing) > 1:
            return frozenset(sharing)
        pattern = self._pattern_among(parent, title.rank)
        around = {word.lower() for word in _words(title.text) if word not in unusual}
        return frozenset({OTHER} if pattern is not None and around <= pattern | _PRODUCT_WORDS else ())

    def _words_beside_names(self, parent: Title, rank: int) -> set[str] | None:
        """The words that stand beside the apps' names in these titles, or None unless they are a list of apps."""
        titles = parent.children[rank]
        named = [title.text for title in titles if self._in_title(title.text)]
        is_list = len(named) > 1 and len(named) * 5 >= len(titles)
        return {word.lower() for text in named for word in _words(text)} if is_list else None
