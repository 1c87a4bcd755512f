"""Rules on an address that is valid, but not the one that was meant."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.identity import address_word, host_of
from mcpconf.model.line_repairs import reworded
from mcpconf.model.servers import Server
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.model import Word
from mcpconf.syntax.repairs import repair

_ENDPOINT = r"/(?:mcp|sse)/?"
# Each slip, what takes its place if that is known, and how it is told.
_SLIPS: tuple[tuple[re.Pattern[str], str | None, Message], ...] = (
    (
        regex(r"^(https?://[\w.-]*\w)(?:[,;]|\.\.)(?=[A-Za-z][\w.,-]*+(?::\d++)?(?:/|$))"),
        r"\1.",
        _("The host has another sign where it needs one dot."),
    ),
    (
        regex(r"^(https?://[\w.-]++)[,;](?=\d{2,5}(?:/|$))"),
        r"\1:",
        _("The port follows another sign, where it needs a colon."),
    ),
    (regex(r"^https?://(?=https?:?//)"), "", _("The address starts with https:// or http:// twice.")),
    (regex(r"^(https?://[^/]++)//++(?=\w)"), r"\1/", _("The address has two slashes after its host.")),
    (
        regex(r"^(https?://(?:localhost|127\.0\.0\.1))/(\d{4,5})(?=/|$)"),
        r"\1:\2",
        _("The port follows a slash, where it needs a colon."),
    ),
    (regex(rf"^([^?]*{_ENDPOINT})&(?=[\w-]++=)"), r"\1?", _('The first parameter of an address follows "?", not "&".')),
    (regex(r"(\?[\w-]++=[\w${}:-]*+)\?(?=[\w-]++=)"), r"\1&", _('A second parameter follows "&", not another "?".')),
    (regex(r"&amp;(?=[\w-]++=)"), "&", _('The address has "&amp;" from a web page, where it needs "&".')),
    (regex(rf"({_ENDPOINT})[.,;)>'\"`]++$"), r"\1", _("The address ends with a sign from the text around it.")),
    (regex(r"^([^?]*\w)/(?:mpc|cmp|mcpp|mmcp)(?=/?$)"), r"\1/mcp", _("The address seems to end with a misspelt /mcp.")),
    (regex(rf"{_ENDPOINT} ++\S"), None, _("The address goes on after a space, as if it were a command line.")),
)
_WEB_PAGE = regex(
    r"https?://(?:www\.)?(?:github\.com/[\w.-]++/[\w.-]++(?:/?$|/(?:tree|blob)/|#)|npmjs\.com/package/|pypi\.org/project/)"
)

MISTYPED_URL = Rule(
    "mistyped-url",
    "connection",
    _("An address is probably not the one that was meant"),
    _("The app accepts it, but a slip in copying leads to a page that does not exist, or to one that is no server."),
    bad={"url": "https://example.com/mcp&team=night"},
    good={"url": "https://example.com/mcp?team=night"},
    fixable=True,
)


def check(config: Config, server: Server) -> Iterator[Finding]:
    word = address_word(server)
    if word is None or len(word.text) > 2000 or not word.text.startswith(("http://", "https://")):
        return
    for pattern, replacement, message in _SLIPS:
        if pattern.search(word.text):
            better = None if replacement is None else pattern.sub(replacement, word.text)
            yield _mistyped(config, server, word, message, _("Copy it again from the server's own page."), better)
            return
    if _WEB_PAGE.match(word.text):
        message = _('"{word}" is a web page about a server, and not the server.', word=word.node)
        yield _mistyped(config, server, word, message, _("Look on that page for the command or address to use."), None)
    elif config.os == "windows" and host_of(word.text) == "0.0.0.0":
        message = _("0.0.0.0 is where a server listens, and Windows cannot connect to it.")
        advice = _("For a service on your computer, write {host}.", host="127.0.0.1")
        yield _mistyped(config, server, word, message, advice, word.text.replace("0.0.0.0", "127.0.0.1", 1))


def _mistyped(
    config: Config, server: Server, word: Word, message: Message, advice: Message, better: str | None
) -> Finding:
    title, fix = _("Correct the address"), None
    if better and server.launch:
        fix = reworded(config, server, title, {word: [better]})
    elif better:
        fix = repair(title, config.editor.replace(word.node, better), respells=[word.node])
    return warning(MISTYPED_URL, server, word.node, message, advice, fix)
