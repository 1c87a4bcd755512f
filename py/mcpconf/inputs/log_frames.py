"""How each app marks a line of its log with a server's name."""

from __future__ import annotations

import re
from functools import cache
from typing import Literal, NamedTuple

STAMP = r"\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?\]?"
LEVEL = r"\[(?:info|warn|warning|error|debug|trace)\]"
_LOUD_LEVEL = r"\[(?:INFO|WARN|WARNING|ERROR|DEBUG)\]"
_NAME = r"(?P<name>(?:plugin:[\w.-]{1,40}:)?[^\[\]\"'`:]{1,80})"
_WORD = r"(?P<name>[\w.@/-]{1,80})"

# "heading" names the server of all that follows it. "file" is a line of Claude Desktop's log of one server, between
# which the server's own output stands unmarked. "own" is the app's word on a server, which the unmarked lines below
# continue, and "tail" is the same with part of the name. "app" is about no server.
Kind = Literal["heading", "file", "own", "tail", "app"]

# How apps begin a line. NAME, or WORD where nothing encloses it, is the server's name.
_FRAMES: tuple[tuple[Kind, str], ...] = (
    ("heading", r"==> .{0,300}?mcp-server-NAME\.log <=="),
    ("heading", r"==> .{0,300}?MCP (?:user|project-\d{1,3}-[^-]{1,80})-NAME\.log <=="),
    ("app", r"==> .{1,300} <=="),
    ("file", rf"(?:{STAMP} |\S{{1,40}}? ?)?\[NAME\] {LEVEL} "),
    ("heading", rf"(?:{STAMP} )?{LEVEL} (?:Starting|Stopping) server (?!from )NAME$"),
    ("own", rf"{STAMP} {LEVEL} (?:Could not start|Could not connect to|Error in) MCP (?:connection to )?server NAME:"),
    ("own", rf"{STAMP} {LEVEL} \[(?!server |editor |V2|MCP\b|Mcp[A-Z])NAME\] "),
    ("own", rf"{STAMP}{LEVEL} \[NAME\]"),
    ("own", rf"{LEVEL} \[NAME\] (?=Initializing server|Server |Client transport|Message from)"),
    ("own", rf"(?:{STAMP} )?{LEVEL} user-NAME: "),
    ("tail", rf"{STAMP} {LEVEL} (?=project-\d|MCP: |[^:]{{4}}: )(?!(?i:http|file|npm |info|warn|note))NAME: "),
    ("own", rf"(?:{STAMP} )?{_LOUD_LEVEL} \"?MCP server \"NAME\""),
    ("own", rf"(?:{STAMP} ?)?(?:{_LOUD_LEVEL} ?)?\[Plugin\(mcp/NAME\)\]"),
    ("own", rf"{STAMP} [A-Z]{{4,5}} \[[\w:]{{1,80}}\] NAME context server "),
    ("app", rf"(?:{STAMP} )?(?:{_LOUD_LEVEL} )?API Error"),
)
# These apps log everything to one file. Their lines on other subjects are left out.
OTHER_SUBJECTS = {
    "zed": rf"{STAMP} [A-Z]{{4,5}} (?!.*(?i:mcp|context.server))",
    "claude-code": rf"(?:{STAMP} )?{_LOUD_LEVEL} (?!.*(?i:mcp|tools))",
}
# How a sentence names a server. A server's own output may hold such a sentence, so a frame overrules it.
_MENTIONS = (
    r"MCP (?<!tarting MCP )(?:server|client for|Server) [\"'`]NAME[\"'`]",
    r"MCP (?:client|transport) for (?:remote server )?WORD(?::| closed| errored| connected| failed| timed)",
    r"MCP [Ss]erver WORD (?:invalid:|must specify)",
    r"The WORD MCP server is not logged in",
    r"(?:Stdio|Sse|StreamableHttp) \{ name: \"NAME\"",
    r"(?:connect|attach) to MCP server WORD(?::|$)",
    r"servers failed to initialize: NAME: ",
    r"server_name=\"NAME\"",
    r"Failed to (?:connect to|(?:start|add|load) extension|start the MCP server) [\"'`]NAME[\"'`]",
    r"Failed to start extension: WORD, ",
    r"(?:Transport error for|Error connecting to|discovering tools from|discovery for server) [\"']NAME[\"']",
    r"Failed to reconnect to NAME(?:: |\.?$)",
    r"MCP ERROR \(NAME\)",
    r"^Server \"NAME\" (?:stderr|info)",
    r"^MCP WORD(?<![Ee]rror)(?<!ERROR)(?<!server)(?<!stdio): ",
    r"[ (]mcpServers\.(?P<name>[\w@/-]{1,80})",
)


class Speaker(NamedTuple):
    """A server, as the log calls it."""

    label: str
    # False where the app cut the name short or put more before it, so that only its end can be relied on.
    is_whole: bool = True
    # The log gives no name. The label only tells its lines from another server's, and is never shown.
    is_unnamed: bool = False


class Frame(NamedTuple):
    kind: Kind
    server: Speaker | None
    # Where the message begins.
    end: int


def frame_of(line: str) -> Frame | None:
    """Return what an app put at the start of this line."""
    match = _frames().match(line)
    if match is None:
        return None
    index, name = _which(match)
    kind = _FRAMES[index][0]
    return Frame(kind, Speaker(name, kind != "tail") if name else None, match.end())


def mention_in(line: str) -> Speaker | None:
    """Return the server that a sentence on this line names."""
    match = _mentions().search(line)
    return Speaker(_which(match)[1] or "") if match else None


@cache
def _frames() -> re.Pattern[str]:
    return _one_of(tuple(pattern for _kind, pattern in _FRAMES))


@cache
def _mentions() -> re.Pattern[str]:
    return _one_of(_MENTIONS)


def _one_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """Join the patterns. A match's `lastgroup` is `k` and the pattern's number; its name is in `n` and that number."""
    named = (pattern.replace("NAME", _NAME).replace("WORD", _WORD) for pattern in patterns)
    return re.compile("|".join(f"{one.replace('<name>', f'<n{at}>')}(?P<k{at}>)" for at, one in enumerate(named)))


def _which(match: re.Match[str]) -> tuple[int, str | None]:
    number = int(str(match.lastgroup)[1:])
    return number, match[f"n{number}"].strip() if f"n{number}" in match.re.groupindex else None
