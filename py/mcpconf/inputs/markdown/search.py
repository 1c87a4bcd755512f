"""Tells the snippets among the pieces of a Markdown text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf import syntax
from mcpconf.base.keys import COMMAND_KEYS, URL_KEYS
from mcpconf.base.patterns import regex
from mcpconf.clients import detection
from mcpconf.inputs.commands.reader import command_offers
from mcpconf.inputs.commands.statements import find_statements
from mcpconf.inputs.links.search import find_links
from mcpconf.inputs.markdown.apps import OTHER, Audiences
from mcpconf.inputs.markdown.counterexamples import is_counterexample
from mcpconf.inputs.markdown.outline import MarkdownOutline, Piece
from mcpconf.inputs.markdown.snippet import Snippet
from mcpconf.syntax.tree import Syntax

_SHELL_LANGUAGES = regex(
    r"|(?:ba|z|pw|fi)?sh|(?:power)?shell(?:-?session|script)?|console|terminal|cli|cmd|bat(?:ch)?|ps1?|command(?:line)?"
    r"|te?xt|plain(?:text)?|none|markdown|md|html|url"
)
_OPENINGS: dict[Syntax, re.Pattern[str]] = {
    "json": regex(r"""(?:\s++|(?://|\#)[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/|\.\.\.,?)*+(?:\{|["'“][^\n:]{1,100}+:)"""),
    "toml": regex(r"(?m)^[ \t]*+(?:\[++mcp_?[sS]ervers\b|mcp_servers[ \t]*+=[ \t]*+\[\s*+\{)"),
    "yaml": regex(r"(?m)^[ \t]*+(?:mcp_?[sS]ervers|extensions):"),
}


def _key(names: str) -> str:
    return rf"""(?:^|[\s{{,"'“])(?:{names})["'”]?[ \t]*+[:=]"""


_SURE_ROOT = regex(
    _key(r"(?:[\w-]{1,40}\.)?(?:mcp[_.]?[sS]ervers|context_servers)") + r"|^[ \t]*+\[++mcp_", re.MULTILINE
)
_LIKELY_ROOT = regex(_key("servers|mcp|extensions"), re.MULTILINE)
_COMMAND, _ADDRESS = (regex(_key("|".join(keys)), re.MULTILINE) for keys in (COMMAND_KEYS, URL_KEYS))
_BESIDE_COMMAND = regex(_key("args|env|environment") + r"""|["'](?:stdio|local|npx|uvx)["' ]""", re.MULTILINE)
_BESIDE_ADDRESS = regex(r"""/(?:mcp|sse)\b|//mcp\.|["'](?:sse|remote|streamable.?[hH]ttp)["']|type"?: *+"?http""")
# Files of other kinds that have commands and addresses too.
_OTHER_FILE = regex(
    _key("jsonrpc|method|arguments|dependencies|scripts|services|apiVersion|openapi|hooks|tasks|configurations")
    + "|"
    + _key("packages|remotes|manifest_version|dxt_version|result|content"),
    re.MULTILINE,
)
# A line that shows the command's form, and adds nothing.
_USAGE = regex(r"\[(?:options|OPTIONS|args\.\.\.)\]|add(?:-json)?\s++(?:--help|-h|\.\.\.|…)?\s*+$")


def snippets_in(text: str) -> Iterator[Snippet]:
    outline, audiences = MarkdownOutline(text), Audiences()
    found = [snippet for piece in outline.pieces for snippet in _snippets(piece, outline, audiences)]
    return iter(sorted(found, key=lambda snippet: snippet.span))


def _snippets(piece: Piece, outline: MarkdownOutline, audiences: Audiences) -> Iterator[Snippet]:
    text = piece.trace.text
    if piece.kind != "prose" and (kind := _config_syntax(piece)):
        apps, system, filename, has_odd_title = audiences.of(piece)
        client = next(iter(apps)) if len(apps) == 1 else _by_content(text, kind)
        if len(apps) > 1 and client not in apps:
            client = None
        line = outline.lines.position(piece.trace.span[0])[0]
        is_other = client == OTHER
        doubts = is_counterexample(piece), not apps, has_odd_title
        client = None if is_other else client
        yield Snippet("config", piece.trace, line, client, is_other, system, filename, piece.frame, *doubts)
        return
    if not _SHELL_LANGUAGES.fullmatch(piece.language):
        return
    for statement in find_statements(text) if piece.kind != "prose" and "mcp" in text else ():
        trace = piece.trace[statement.head[0] : statement.line.end].strip()
        is_mention = piece.kind == "inline" and not any(offer.meant for offer in command_offers(text, statement))
        if not is_mention and not _USAGE.search(f"{trace.text} "):
            line, is_other = outline.lines.position(trace.span[0])[0], statement.client.is_generic
            client = None if is_other else statement.client.id
            system = audiences.of(piece).os
            yield Snippet("command", trace, line, client, is_other, system, None, piece.frame, is_counterexample(piece))
    for link in find_links(text) if piece.kind != "inline" and "?" in text else ():
        trace = piece.trace[slice(*link.span)]
        # One with a variable or a placeholder for its entry shows how to make a link.
        if not re.search(r"(?:\?|config=)(?:[$<]|\{\w|[A-Z0-9_]++$|\.\.\.|$)", trace.text):
            line = outline.lines.position(trace.span[0])[0]
            yield Snippet("link", trace, line, link.client.id, False, None, None, piece.frame._replace(line_break=None))


def _config_syntax(piece: Piece) -> Syntax | None:
    text = piece.trace.text
    kind: Syntax
    if piece.language == "diff":
        return None
    if _OPENINGS["json"].match(text):
        kind = "json"
    elif piece.language in ("toml", "ini", "", "text") and _OPENINGS["toml"].search(text):
        kind = "toml"
    elif piece.language in ("yaml", "yml", "") and _OPENINGS["yaml"].search(text):
        kind = "yaml"
    else:
        return None
    has_command, has_address = _COMMAND.search(text), _ADDRESS.search(text)
    if piece.kind == "inline" and not text.startswith("{"):
        return None
    if (piece.kind == "inline" or kind == "yaml") and not (has_command or has_address):
        return None
    if _SURE_ROOT.search(text):
        return kind
    is_server = (has_command and (_BESIDE_COMMAND.search(text) or _LIKELY_ROOT.search(text))) or (
        has_address and _BESIDE_ADDRESS.search(text)
    )
    return kind if is_server and not _OTHER_FILE.search(text) else None


def _by_content(text: str, kind: Syntax) -> str | None:
    choice = detection.by_content(syntax.read(text, kind))
    return None if choice.client.is_generic else choice.client.id
