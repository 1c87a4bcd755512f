"""A server's bare command line or address."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from mcpconf.base.addresses import endpoint_transport
from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.references import Form
from mcpconf.inputs.calls import ASSIGNMENT, Call, NamedValue, common_entry, is_address, is_known_program, launch_of
from mcpconf.inputs.offers import Entry, Offer
from mcpconf.inputs.shell import PROMPT, read_line, shell_of
from mcpconf.inputs.traced import Traced
from mcpconf.shell.model import SCRIPT_ENDINGS
from mcpconf.syntax.tree import Diagnostic, stretch

_START = regex(
    rf"""(?:(?<![^\r\n\ufeff]){PROMPT}|(?<=\w:\ )|(?<=&&\ ))(?:&\ )?(?P<tick>[`<])?
    (?=[a-z]|[A-Z][A-Z0-9_]*+=|["']?(?:[A-Z]:\\|[.~]*+[/\\]\w))""",
    re.VERBOSE,
)
_PATH = regex(r"[A-Z]:\\|[.~]*+[/\\]\w")
_OWN_PROGRAM = regex(r"[a-z][a-z0-9._-]*+")
_NAMED_FOR_MCP = regex(r"[\w.@/-]*?(?:mcp[-_]|[-_]mcp)")
_NO_PROGRAMS = (".json", ".toml", ".yaml", ".yml", ".log", ".md")
# More lines than this are no snippet.
_MOST_LINES = 60
_ADVICE = _('To put it in your config file, use "Add a server" on the page, or mcpconf add.')


def launch_offers(text: str) -> Iterator[Offer]:
    if text.count("\n") > _MOST_LINES:
        return
    source, position, shell = Traced.whole(text), 0, shell_of(text)
    for start in _START.finditer(text):
        if start.end() < position:
            continue
        closing = re.compile(r"[`>\r\n]|\Z").search(text, start.end()) if start["tick"] else None
        line = read_line(source, start.end(), closing.start() if closing else len(text), shell, Form.BRACES)
        call = None if line.open_quote else _call(line.words)
        if call is None:
            continue
        # Beside other text, an address may as well be that of the server's docs.
        if call.url and not endpoint_transport(call.url.text) and len(text.split(maxsplit=3)) > 3:
            continue
        position, span = line.end, (start.end(), line.words[-1].span[1])
        entry = common_entry(call, span)
        message = (
            _("This is a server's address, not a config file.")
            if call.url
            else _("This is the command that starts a server, not a config file.")
        )
        flaw = Diagnostic("not-a-config", stretch(*span), message, _ADVICE, damage="entry")
        yield Offer("generic", span, Entry(None, entry), flaws=[flaw], plain=line.signs)


def _call(words: Sequence[Traced]) -> Call | None:
    if len(words) == 1 and is_address(words[0]):
        return Call(transport=endpoint_transport(words[0].text) or "http", url=words[0])
    count = next((index for index, word in enumerate(words) if not ASSIGNMENT.match(word.text)), len(words))
    if not _starts_a_server(words[count:]):
        return None
    env = [NamedValue(word[: word.text.index("=")], word[word.text.index("=") + 1 :]) for word in words[:count]]
    return Call(words=list(words[count:]), env=env)


def _starts_a_server(words: Sequence[Traced]) -> bool:
    launch = launch_of(words)
    if launch is None:
        return False
    program, texts = launch.inner[0].text, [word.text for word in launch.inner[1:]]
    if not is_known_program(program):
        has_options = any(text.startswith("--") for text in texts[:3]) and re.search(
            "mcp|stdio", " ".join([program, *texts])
        )
        is_named = len(texts) < 2 and _NAMED_FOR_MCP.match(program[:100]) is not None
        is_program = _PATH.match(program) or (_OWN_PROGRAM.fullmatch(program) and (is_named or has_options))
        return bool(is_program) and not program.endswith(_NO_PROGRAMS)
    is_run = "run" in texts[:4] or "-m" in texts[:2] or any(text.endswith(SCRIPT_ENDINGS) for text in texts)
    return launch.package is not None or is_run or any(map(is_address, words[1:2])) or launch.program == "dnx"
