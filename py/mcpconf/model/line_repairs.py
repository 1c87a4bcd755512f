"""Repairs that change some words of a server's command line."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.model.config import Config
from mcpconf.model.repairs import replace_words
from mcpconf.model.servers import Server
from mcpconf.shell.model import Launch, Package, Word
from mcpconf.shell.packages import with_version
from mcpconf.syntax.repairs import combined, repair
from mcpconf.syntax.tree import Edits, Repair

# For each word, those that take its place.
Changes = Mapping[Word, Sequence[str]]

# Each repair holds a copy of the script.
_LONGEST_SCRIPT = 2000
_NEEDS_NO_QUOTES = regex(r"[\w@+=:,./-]+")


def reworded(config: Config, server: Server, title: Message, changes: Changes) -> Repair | None:
    return repair(title, word_edits(config, server, changes), respells=[word.node for word in changes])


def use_instead(config: Config, server: Server, word: Word, text: str) -> Repair | None:
    return reworded(config, server, _("Use {words}", words=text), {word: [text]})


def set_version(config: Config, server: Server, version: str, package: Package | None = None) -> Repair | None:
    """Set the version of the server's package or image, or of another `package` of its command line."""
    package = package or (server.launch.package if server.launch and not server.launch.script else None)
    text = package and with_version(package, version)
    if package is None or text is None:
        return None
    return reworded(config, server, _("Use version {version}", version=version), {package.word: [text]})


def word_edits(config: Config, server: Server, changes: Changes) -> Edits | None:
    assert server.launch is not None
    if not all(word.is_whole for word in changes):
        return _inside_script(config, changes)
    words = server.launch.words
    places = [index for index, word in enumerate(words) if word in changes]
    if len(places) != len(changes):
        return None
    span = words[places[0] : places[-1] + 1]
    texts = [text for word in span for text in changes.get(word, (word.text,))]
    if len(span) == len(texts) == 1:
        return config.editor.replace(span[0].node, texts[0])
    return replace_words(config, server, span[0], len(span), texts)


def _inside_script(config: Config, changes: Changes) -> Edits | None:
    """Change words in a shell's script, if each stands there once and nothing needs quoting."""
    scripts = {word.node: str(word.node.value) for word in changes}
    if any(len(script) > _LONGEST_SCRIPT for script in scripts.values()):
        return None
    for word, texts in changes.items():
        parts = re.split(rf"(?<!\S){re.escape(word.text)}(?!\S)", scripts[word.node])
        if len(parts) != 2 or not all(text == word.text or _NEEDS_NO_QUOTES.fullmatch(text) for text in texts):
            return None
        scripts[word.node] = parts[0] + " ".join(texts) + (parts[1] if texts else parts[1].lstrip(" "))
    return combined(*(config.editor.replace(node, script) for node, script in scripts.items()))


def with_launcher(launch: Launch, words: str) -> dict[Word, Sequence[str]]:
    """The changes that put another launcher in place."""
    first, new = launch.inner[0], words.split()
    if new[0] == launch.program:
        new[0] = first.text
    return {first: new, **dict.fromkeys(launch.subcommands, ())}
