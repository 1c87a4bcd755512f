"""Reads a server's bare command line or address, with the lines around it that set it up."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from mcpconf.base.addresses import endpoint_transport
from mcpconf.base.hints import is_secret_name
from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.base.records import Record, fresh
from mcpconf.base.references import Form
from mcpconf.inputs.calls import ASSIGNMENT, Call, NamedValue, common_entry, is_address, is_known_program, launch_of
from mcpconf.inputs.offers import Entry, Offer
from mcpconf.inputs.shell import PROMPT, Line, read_line, shell_of
from mcpconf.inputs.traced import Traced, joined, spliced
from mcpconf.shell.model import SCRIPT_ENDINGS
from mcpconf.syntax.tree import Diagnostic, Span, stretch

_START = regex(
    rf"""(?:(?<![^\r\n\ufeff]){PROMPT}|(?<=\w:\ )|(?<=&&\ )|(?<=;\ ))(?:&\ )?(?P<tick>[`<])?
    (?=[a-z]|(?i:\$env:|set\ |set-location\ )|[A-Z][A-Z0-9_]*+=|["']?(?:[A-Z]:\\|[.~]*+[/\\]\w))""",
    re.VERBOSE,
)
_PATH = regex(r"[A-Z]:\\|[.~]*+[/\\]\w")
_OWN_PROGRAM = regex(r"[a-z][a-z0-9._-]*+")
_NAMED_FOR_MCP = regex(r"[\w.@/-]*?(?:mcp[-_]|[-_]mcp)")
_NO_PROGRAMS = (".json", ".toml", ".yaml", ".yml", ".log", ".md")
_POWERSHELL_VARIABLE = regex(r"(?i)\$env:(?P<name>\w++)[ \t]*+=[ \t]*+")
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
# More lines than this are no snippet.
_MOST_LINES = 60
_ADVICE = _('To put it in your config file, use "Add a server" on the page, or mcpconf add.')


def is_config_path(text: str) -> bool:
    """Whether a text is only the path of a config file."""
    return _CONFIG_PATH.fullmatch(text) is not None


def launch_offers(text: str, os: str | None = None) -> Iterator[Offer]:
    if text.count("\n") > _MOST_LINES or is_config_path(text):
        return
    source, position, shell = Traced.whole(text), 0, shell_of(text, os)
    setup = _Setup()
    for start in _START.finditer(text):
        if start.end() < position:
            continue
        closing = re.compile(r"[`>\r\n]|\Z").search(text, start.end()) if start["tick"] else None
        line = read_line(source, start.end(), closing.start() if closing else len(text), shell, Form.BRACES)
        if setup.takes(source, start.end(), line):
            position = line.end
            continue
        call = None if line.open_quote else _call(line.words)
        if call is None:
            continue
        position, span = line.end, (start.end(), line.words[-1].span[1])
        if call.url:
            call.headers, position = _headers_below(source, position)
            is_alone = len((text[: span[0]] + text[position:]).split(maxsplit=2)) < 3
            # Beside other text, an address may as well be that of the server's docs.
            if not is_alone and (not endpoint_transport(call.url.text) or _WEB_PAGE.match(call.url.text)):
                continue
            if _WEB_PAGE.match(call.url.text):
                yield _no_server(span, _("The address is a web page about a server, not the server."), _READ_IT)
                continue
            message, plain = _("The text is a server's address, not a config file."), line.signs
        else:
            call.words = [*map(setup.expanded, call.words)]
            call.env = [*setup.env, *(NamedValue(name, setup.expanded(value)) for name, value in call.env)]
            call.folder = setup.folder
            message = _("The text is the command that starts a server, not a config file.")
            plain = [*line.signs, *setup.keywords]
        flaw = Diagnostic("not-a-config", stretch(*span), message, _ADVICE, damage="entry")
        yield Offer("generic", span, Entry(None, common_entry(call, span)), flaws=[flaw], plain=plain)
        setup = _Setup()


def _no_server(span: Span, message: Message, advice: Message) -> Offer:
    return Offer("generic", span, flaws=[Diagnostic("not-a-config", stretch(*span), message, advice, damage="entry")])


class _Setup(Record):
    """What the commands before a launch line give it: variables, and a working folder."""

    env: list[NamedValue] = fresh(list)
    folder: Traced | None = None
    keywords: list[Span] = fresh(list)

    def expanded(self, word: Traced) -> Traced:
        """Put in the values of the variables that have been set, as the shell would."""
        values = {Form.BRACES.spell(name.text): value for name, value in self.env} if word.live else {}
        known = ((start, end) for start, end in word.live_spans() if word.text[start:end] in values)
        changes = [(start, end, values[word.text[start:end]]) for start, end in known]
        self.keywords += (place for start, end, _value in changes for place in word.places(start, end))
        return spliced(word, changes)

    def takes(self, source: Traced, start: int, line: Line) -> bool:
        """Whether the command at `start` is one of these. One that is not wholly understood is not taken."""
        if line.open_quote or not line.words:
            return False
        if variable := _POWERSHELL_VARIABLE.match(source.text, start):
            value = read_line(source, variable.end(), line.end, line.shell, Form.BRACES).words
            if len(value) == 1:
                self.env.append(NamedValue(source[variable.start("name") : variable.end("name")], value[0]))
                self.keywords.append((start, variable.start("name")))
            return len(value) == 1
        first, *rest = line.words
        if first.text.lower() in ("cd", "set-location") and len(rest) == 1:
            self.folder = _inside(self.folder, self.expanded(rest[0]))
        elif first.text.lower() in ("export", "set") and rest and all(ASSIGNMENT.match(word.text) for word in rest):
            self.env += [_assigned(self.expanded(word)) for word in rest]
        else:
            return False
        self.keywords.append(first.span)
        return True


def _inside(outer: Traced | None, folder: Traced) -> Traced:
    is_anchored = re.match(r"[/\\~$%]|[A-Za-z]:", folder.text)
    return folder if outer is None or is_anchored else joined([outer, "/", folder])


def _assigned(word: Traced) -> NamedValue:
    equals = word.text.index("=")
    return NamedValue(word[:equals], word[equals + 1 :])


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
    return Call(words=list(words[count:]), env=[*map(_assigned, words[:count])])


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
