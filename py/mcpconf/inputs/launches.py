"""Reads a server's bare command line or address, with the lines around it that set it up."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from mcpconf.base.addresses import endpoint_transport
from mcpconf.base.hints import is_secret_name
from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.references import Form
from mcpconf.inputs.calls import ASSIGNMENT, Call, NamedValue, common_entry, is_address, is_known_program, launch_of
from mcpconf.inputs.offers import Entry, Offer
from mcpconf.inputs.setup import MOST_LINES, Setup, assigned, command_starts
from mcpconf.inputs.shell import read_line, shell_of
from mcpconf.inputs.traced import Traced
from mcpconf.shell.model import SCRIPT_ENDINGS, program_name
from mcpconf.shell.reader import KNOWN_PROGRAMS
from mcpconf.syntax.tree import Diagnostic, Span, stretch

_PATH = regex(r"[A-Z]:\\|[.~]*+[/\\]\w")
_OWN_PROGRAM = regex(r"[a-z][a-z0-9._-]*+")
_NAMED_FOR_MCP = regex(r"[\w.@/-]*?(?:mcp[-_]|[-_]mcp)")
_NO_PROGRAMS = (".json", ".toml", ".yaml", ".yml", ".log", ".md")
_HEADER_LINE = regex(r"\s*?[\r\n][ \t]*+(?P<name>[A-Za-z][\w-]*+):[ \t]*+(?!//)(?P<value>\S[^\r\n]*+)")
# Any other word before a colon may as well start a sentence.
_HEADER_NAME = regex(r"(?i)(?:x|mcp)-.+|accept|content-type|user-agent|.+-(?:id|version)")
# One word, or a path from the top, in which a space does not start another word.
_CONFIG_PATH = regex(
    r"""[\s\ufeff]*+["'`]?(?!https?:)
    (?:(?:~|[A-Za-z]:|%\w++%|\$[\w:]++|file:)?[/\\](?:(?!\ [-/~.])[^\r\n"'`]){1,500}? | [^\s"'`{}=]{1,500}?)
    \.(?:jsonc?|toml|ya?ml)["'`]?\s*+""",
    re.VERBOSE,
)
# Repositories, package registries and directories of servers.
_WEB_PAGE = regex(
    r"""https?://(?:www\.)?(?:
        (?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|npmjs\.com|pypi\.org|hub\.docker\.com|nuget\.org
          |smithery\.ai|glama\.ai|mcp\.so|pulsemcp\.com|mcpservers\.org)/(?!api/)[^/\s]++/[^/\s]
      | npmjs\.com/ | raw\.githubusercontent\.com/ | [^?\s]{1,500}\.(?:git|md)$)""",
    re.VERBOSE,
)
_READ_IT = _("Open that page, and copy the config block, command or link from its install section.")
# What a README has its reader run before the server, or to try it out.
_PREPARES = regex(
    r"""(?:npm|pnpm|yarn|bun)\ run
      \ (?:build|compile|test|lint|format|setup|install|prepare|clean|watch|inspect|typecheck)
    | (?:(?:uv|poetry|pdm|pipenv)\ run|uvx|npx(?:\ -y)?|python3?\ -m)
      \ (?:pytest|ruff|mypy|black|pre-commit|pip|venv|build|tsc|jest|vitest|eslint|prettier|playwright\ install)
      (?!\S) | (?:docker|podman)\ start""",
    re.VERBOSE,
)
_ADVICE = _('To put it in your config file, use "Add a server" on the page, or mcpconf add.')


def is_config_path(text: str) -> bool:
    """Whether a text is only the path of a config file."""
    return _CONFIG_PATH.fullmatch(text) is not None


def launch_offers(text: str, os: str | None = None) -> Iterator[Offer]:
    if text.count("\n") > MOST_LINES or is_config_path(text):
        return
    source, position, shell = Traced.whole(text), 0, shell_of(text, os)
    setup = Setup()
    for start, end in command_starts(text, len(text)):
        if start < position:
            continue
        line = read_line(source, start, end, shell, Form.BRACES)
        if setup.takes(source, start, line):
            position = line.end
            continue
        line.words = [*map(setup.expanded, line.words)]
        call = None if line.open_quote else _call(line.words)
        if call is None:
            continue
        position, span = line.end, (start, line.words[-1].span[1])
        if call.url:
            call.headers, position = _headers_below(source, position)
            is_alone = len((text[: span[0]] + text[position:]).split(maxsplit=2)) < 3
            # Beside other text, an address may as well be that of the server's docs.
            if not is_alone and (not endpoint_transport(call.url.text) or _WEB_PAGE.match(call.url.text)):
                continue
            if _WEB_PAGE.match(call.url.text):
                yield _no_server(span, _("The address is a web page about a server, not the server."), _READ_IT)
                continue
            message = _("The text is a server's address, not a config file.")
        else:
            call.env, call.folder = [*setup.env, *call.env], setup.folder
            message = _("The text is the command that starts a server, not a config file.")
        flaw = Diagnostic("not-a-config", stretch(*span), message, _ADVICE, damage="entry")
        entry, plain = Entry(None, common_entry(call, span)), [*line.signs, *setup.keywords]
        yield Offer("generic", span, entry, label=_label(text, start, call), flaws=[flaw], plain=plain, idle=setup.used)
        setup = Setup()


def _label(text: str, start: int, call: Call) -> Message:
    line = text.count("\n", 0, start) + 1
    if call.url:
        return _("The address on line {line}", line=line)
    program = program_name(call.words[0].text)
    if program in KNOWN_PROGRAMS:
        return _("The {program} command on line {line}", program=program, line=line)
    return _("The command on line {line}", line=line)


def _no_server(span: Span, message: Message, advice: Message) -> Offer:
    return Offer("generic", span, flaws=[Diagnostic("not-a-config", stretch(*span), message, advice, damage="entry")])


def _headers_below(source: Traced, position: int) -> tuple[list[NamedValue], int]:
    """Read the header lines under an address, and say where they end."""
    headers = []
    while found := _HEADER_LINE.match(source.text, position):
        name, value = (source[found.start(part) : found.end(part)] for part in ("name", "value"))
        if not (is_secret_name(name.text) or _HEADER_NAME.fullmatch(name.text)):
            break
        headers.append(NamedValue(name, value.strip()))
        position = found.end()
    return headers, position


def _call(words: Sequence[Traced]) -> Call | None:
    if len(words) == 1 and is_address(words[0]):
        return Call(transport=endpoint_transport(words[0].text) or "http", url=words[0])
    count = next((index for index, word in enumerate(words) if not ASSIGNMENT.match(word.text)), len(words))
    if not _starts_a_server(words[count:]):
        return None
    return Call(words=list(words[count:]), env=[*map(assigned, words[:count])])


def _starts_a_server(words: Sequence[Traced]) -> bool:
    launch = launch_of(words)
    if launch is None or _PREPARES.match(" ".join(word.text for word in words[:5])):
        return False
    program, texts = launch.inner[0].text, [word.text for word in launch.inner[1:]]
    if not is_known_program(program):
        has_options = any(text.startswith("--") for text in texts[:3]) and re.search(
            "mcp|stdio", " ".join([program, *texts])
        )
        is_named = len(texts) < 2 and _NAMED_FOR_MCP.match(program[:100]) is not None
        is_program = _PATH.match(program) or (_OWN_PROGRAM.fullmatch(program) and (is_named or has_options))
        return bool(is_program) and not program.endswith(_NO_PROGRAMS)
    is_run = (
        "run" in texts[:4]
        or texts[:1] == ["start"]
        or "-m" in texts[:2]
        or any(text.endswith(SCRIPT_ENDINGS) for text in texts)
    )
    return launch.package is not None or is_run or any(map(is_address, words[1:2])) or launch.program == "dnx"
