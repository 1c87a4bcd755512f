"""A log or an error message, read into lines that know their server.

A check calls `looks_like_log`, so the patterns that only `read_log` needs are compiled when they are first used.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mcpconf.base.keys import COMMAND_KEYS, ROOT_KEYS, URL_KEYS
from mcpconf.base.patterns import regex
from mcpconf.base.positions import LINE_END


class Speaker(NamedTuple):
    """A server, as the log calls it."""

    label: str
    # False where the app cut the name short or put more before it, so that only its end can be relied on.
    is_whole: bool = True


class LogLine(NamedTuple):
    number: int
    # Without colour, escapes, borders or runs of spaces.
    text: str
    server: Speaker | None
    # Whether a terminal may have broken the line before it here, in the middle of a word.
    may_be_wrapped: bool


class Log(NamedTuple):
    lines: list[LogLine]
    # The app and the system that the text gives away.
    client: str | None
    os: str | None


_STAMP = r"\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?\]?"
_LEVEL = r"\[(?:info|warn|warning|error|debug|trace)\]"
_LOUD_LEVEL = r"\[(?:INFO|WARN|WARNING|ERROR|DEBUG)\]"
_NAME = r"(?P<name>(?:plugin:[\w.-]{1,40}:)?[^\[\]\"'`:]{1,80})"
_WORD = r"(?P<name>[\w.@/-]{1,80})"

# How apps begin a line. NAME, or WORD where nothing encloses it, is the server's name. The kinds of line are:
# "own" is the app's word on that server, which the unmarked lines below it continue; "tail" is the same with part of
# the name; "row" is one row of a list; "app" is about no server.
_FRAMES = (
    ("row", r"NAME: .{1,2000}? - [✓✔✗✘⚠!⏸]"),
    ("row", r"[✓✗○⛔…] NAME(?: \(from [^)]{1,80}\))?: .{1,2000}? - [A-Z]"),
    ("own", r"[●◆◇▲■] [✓✗○⚠] NAME (?:connected|failed|disabled|needs|not initialized)"),
    ("own", r"==> .{0,300}?mcp-server-NAME\.log <=="),
    ("own", rf"(?:{_STAMP} |\S{{1,40}}? ?)?\[NAME\] {_LEVEL} "),
    ("own", rf"(?:{_STAMP} )?{_LEVEL} (?:Starting|Stopping) server (?!from )NAME$"),
    (
        "own",
        rf"{_STAMP} {_LEVEL} (?:Could not start|Could not connect to|Error in) MCP (?:connection to )?server NAME:",
    ),
    ("own", rf"{_STAMP} {_LEVEL} \[(?!server |editor |V2|MCP\b|Mcp[A-Z])NAME\] "),
    ("own", rf"{_LEVEL} \[NAME\] (?=Initializing server|Server |Client transport|Message from)"),
    ("own", rf"(?:{_STAMP} )?{_LEVEL} user-NAME: "),
    ("tail", rf"{_STAMP} {_LEVEL} (?=project-\d|MCP: |[^:]{{4}}: )(?!(?i:http|file|npm |info|warn|note))NAME: "),
    ("own", rf"(?:{_STAMP} )?{_LOUD_LEVEL} \"?MCP server \"NAME\""),
    ("own", rf"(?:{_STAMP} ?)?(?:{_LOUD_LEVEL} ?)?\[Plugin\(mcp/NAME\)\]"),
    ("own", rf"{_STAMP} [A-Z]{{4,5}} \[[\w:]{{1,80}}\] NAME context server "),
    ("app", rf"(?:{_STAMP} )?(?:{_LOUD_LEVEL} )?API Error"),
)
# These apps log everything to one file. Their lines on other subjects are left out.
_OTHER_SUBJECTS = {
    "zed": rf"{_STAMP} [A-Z]{{4,5}} (?!.*(?i:mcp|context.server))",
    "claude-code": rf"(?:{_STAMP} )?{_LOUD_LEVEL} (?!.*(?i:mcp|tools))",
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
    r"MCP ERROR \(NAME\)",
    r"^Server \"NAME\" (?:stderr|info)",
    r"^MCP WORD(?<![Ee]rror)(?<!ERROR)(?<!server): ",
    r"[ (]mcpServers\.(?P<name>[\w@/-]{1,80})",
)
# The first that is found decides.
_CLIENT_MARKS = {
    "lm-studio": r"\[Plugin\(mcp/|LM Studio MCP bridge",
    "claude-desktop": r"\] Initializing server\.\.\.|\] Server started and connected|\] Message from (?:client|server)"
    r"|\] (?:Server|Client) transport closed|claude_desktop_config|AnthropicClaude|Could not attach to MCP",
    "vscode": r"\[server stderr\]|Connection state: |LocalProcess extension host|Failed to validate tool mcp_",
    "cursor": r"Handling \w{1,30} action|Client (?:closed|error) for command|No server info found|new stdio process",
    "copilot-cli": r"Copilot policy|MCP registry policy|start MCP client for |\.copilot[/\\]mcp-config",
    "claude-code": r"\[(?:DEBUG|ERROR)\] \"?MCP server \\?\"|Checking MCP server health| - [✘✗] Failed to connect"
    r"|claude-cli-nodejs|\"sessionId\": ?\"[^\"]{1,40}\",\s{0,9}\"cwd\"|shared via \.mcp\.json|'cmd /c' wrapper",
    "codex": r"MCP client for `|codex_(?:core|rmcp|mcp)|\.codex[/\\]config\.toml",
    "gemini-cli": r"Configured MCP servers:|\[MCP (?:error|info)\]|during discovery for|\.gemini[/\\]settings",
    "opencode": r"┌ {1,2}MCP Servers|opencode\.json",
    "zed": r"context server failed to start|context_server_store|\[context_server",
    "goose": r"Failed to (?:start|add) extension|goose::|ProcessExit \{|Error activating extension",
    "continue": r"To use this (?i:mcp) server, ?(?:please )?install",
    "windsurf": r"Check your configuration\.",
    "kiro": r"KiroLLMLogs|\.kiro[/\\]settings|\] (?:Registering|Connecting to|Adding new) MCP server",
}
_SYSTEM_MARKS = {
    "windows": r"\b[A-Z]:(?:\\|/[A-Z])|platform: win32|//\./pipe/|is not recognized as|WinError|cmd\.exe|errno:? -4058",
    "macos": r"(?<!:)/Users/|/opt/homebrew/|/Applications/|platform: darwin",
    "linux": r"/home/|[Pp]latform: linux",
}
_SAMPLE = 100_000
_COLOUR = regex(
    r"(?:\x1b|␛|\\u001b|\\u\{1b\}|\\x1[bB])\[[0-9;?]{0,30}[A-Za-z]|\[\d{1,2}(?:;\d{1,3}){0,4}m(?![\w-]*+\])"
)
_INVISIBLE = r"[\x00-\x08\x0e-\x1f\ufeff\ufe0f]"
_ESCAPE = r"\\(?:[nrt]|(?P<plain>[\"'\\/])|u(?P<code>(?!00[01])[0-9a-fA-F]{4}))"
_BARE_WINDOWS_PATH = r"\b[A-Za-z]:\\[^\\]"
_NARROWEST_TERMINAL = 40
_TRAFFIC = r'(?:Message from server:|\[server -> editor\]) .{0,60}?"result"'
_ENDS = 300


def read_log(text: str) -> Log:
    text = re.sub(_INVISIBLE, "", _COLOUR.sub("", text))
    sample = text[-_SAMPLE:]
    client, systems = next(_marked(_CLIENT_MARKS, sample), None), list(_marked(_SYSTEM_MARKS, sample))
    lines = list(_lines(text, client))
    servers = {line.server for line in lines} - {None}
    if len(servers) == 1:
        server = servers.pop()
        lines = [line if line.server else line._replace(server=server) for line in lines]
    return Log(lines, client, systems[0] if len(systems) == 1 else None)


def server_of_line(line: str) -> str | None:
    """Return the name of the server that an app put at the start of this line."""
    frame = _one_of(tuple(pattern for _kind, pattern in _FRAMES)).match(line)
    return _which(frame)[1] if frame else None


def _marked(marks: dict[str, str], text: str) -> Iterator[str]:
    return (name for name, mark in marks.items() if re.search(mark, text))


@cache
def _one_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """The match's `lastgroup` is `k` and the pattern's number; the name is in the group of `n` and that number."""
    named = (pattern.replace("NAME", _NAME).replace("WORD", _WORD) for pattern in patterns)
    return re.compile("|".join(f"{one.replace('<name>', f'<n{at}>')}(?P<k{at}>)" for at, one in enumerate(named)))


def _which(match: re.Match[str]) -> tuple[int, str | None]:
    number = int(str(match.lastgroup)[1:])
    return number, match[f"n{number}"].strip() if f"n{number}" in match.re.groupindex else None


def _lines(text: str, client: str | None) -> Iterator[LogLine]:
    frames, mentions = _one_of(tuple(pattern for _kind, pattern in _FRAMES)), _one_of(_MENTIONS)
    stamp, other_subject = re.compile(_STAMP), re.compile(_OTHER_SUBJECTS.get(client or "", "(?!)"))
    server: Speaker | None = None
    kind, width = "app", 0
    for number, raw in _records(text):
        line = " ".join(_unescaped(_abridged(raw.removeprefix("> "))).replace("│", " ").split())
        follows_full_line, width = width >= _NARROWEST_TERMINAL, len(raw)
        if not line:
            continue
        if frame := frames.match(line):
            index, name = _which(frame)
            kind = _FRAMES[index][0]
            server = Speaker(name, kind != "tail") if name else None
        elif other_subject.match(line):
            kind = "other"
        elif kind not in ("own", "tail") and (mention := mentions.search(line)):
            kind, server = "mention", Speaker(_which(mention)[1] or "")
        elif kind == "row" or (kind == "other" and not raw[0].isspace()):
            kind, server = "app", None
        if kind != "other":
            yield LogLine(number, line, server, follows_full_line and not frame and not stamp.match(line))


def _records(text: str) -> Iterator[tuple[int, str]]:
    """Pasting can run lines together. Each keeps the number of the line that it is now on."""
    joint = re.compile(rf" (?=\d{{4}}-)(?={_STAMP} \[)")
    return ((number, raw) for number, line in enumerate(LINE_END.split(text), 1) for raw in joint.split(line))


def _abridged(line: str) -> str:
    """Most of a long log is what the tools answered. How such a message went shows at its two ends."""
    is_traffic = len(line) > 2 * _ENDS and re.search(_TRAFFIC, line[:_ENDS])
    return f"{line[:_ENDS]} {line[-_ENDS:]}" if is_traffic else line


def _unescaped(line: str) -> str:
    """Apps put a server's output in a JSON or a Rust string. In a bare Windows path, `\\n` is no escape."""
    if "\\" not in line or '"' not in line or re.search(_BARE_WINDOWS_PATH, line):
        return line
    return re.sub(_ESCAPE, lambda found: chr(int(found["code"], 16)) if found["code"] else found["plain"] or " ", line)


_OPENING_LENGTH, _OPENING_LINES, _LONGEST_LINE = 20_000, 15, 500
_QUOTE = "[\"'“”‘’]?"
# Protocol messages hold some of the other keys too, in the middle of a line.
_SERVER_LIST = regex(
    rf"(?:^[ \t{{]*+{_QUOTE}(?:{'|'.join(ROOT_KEYS)})|[{{,][ \t]*+{_QUOTE}mcpServers)"
    rf"{_QUOTE}[ \t]*+[:=][ \t\r]*+(?:[{{\[]|$)",
    re.MULTILINE,
)
_SERVER_FIELD = regex(
    rf"^[ \t{{-]*+{_QUOTE}(?:{'|'.join((*COMMAND_KEYS, *URL_KEYS))}){_QUOTE}[ \t]*+[:=]", re.MULTILINE
)
_JSON_LOG = regex(
    r"""\[?\s*+\{\s*+"(?:(?:error|debug)":\s*+".{0,5000}?"timestamp"|jsonrpc":|type":\s*+"error")""", re.DOTALL
)
_START_OF_OTHER_TEXT = regex(
    r"""[{}] | \[+(?:[\w."'\ -]*+\]*+$|\s*+[{"]) | ["“][^"”]*+["”]\s*+[:,] | [\w.-]++\s*+= | \#++\ | //|/\*""",
    re.VERBOSE,
)
_FRAMED = regex(
    rf"{_STAMP} |(?:\[[^\]]{{1,80}}\] )?(?i:{_LEVEL}) |┌ +MCP|Connection state: "
    r"|.{1,400} - (?:[✓✔✗✘!⏸] |(?:Disconnected|Connected|Blocked)$)"
)
# Up to the first option or comment, after which a command line may hold any words.
_PROSE = regex(r"(?:(?!(?:^|\s)(?:--?[A-Za-z]|\#|&&|\|\|)).)*+")
_COMPLAINT = regex(
    r"""(?<![\w/=.@-])(?:
    E(?:NOENT|ACCES|PERM|INVAL|CONNRE[A-Z]++|NOTFOUND|ADDRINUSE|TIMEDOUT|AI_AGAIN|PIPE)\b
  | \w*(?:[Ee]rror|ERROR|Exception)(?:\ \[\w++\])?:\  | npm\ (?:error|ERR!)
  | MCP\ (?:error|info|servers\ are) | Traceback\ \(
  | Error\ (?:in|response|executing|during|connecting|POSTing)\b | Invalid\ configuration
  | (?i:(?:failed|unable)\ to\ \w | (?:could\ not|cannot|can't)\ (?:find|connect|start|load|attach|open)
      | not\ (?:found|recognized|valid\ JSON)\b | no\ such\ file | permission\ denied | timed\ out | invalid\ peer
      | (?:connection|client|transport)\ (?:closed|refused) | server\ disconnected | unexpected\ token
      | no\ server\ info | n['’]est\ pas\ reconnu | exited\ with\ code | deadline\ exceeded
      | could\ not\ be\ loaded | request\ failed | config\ diagnostics | GenerateContentRequest | 不是内部或外部命令)
)""",
    re.VERBOSE,
)


def looks_like_log(text: str) -> bool:
    """Whether the text opens as a log or an error message does, and has nothing of a config or a command line."""
    opening = _COLOUR.sub("", text[:_OPENING_LENGTH]).lstrip("\ufeff \t\r\n")
    if _SERVER_LIST.search(opening):
        return False
    if _JSON_LOG.match(opening) or _FRAMED.match(opening):
        return True
    if _SERVER_FIELD.search(opening):
        return False
    for whole_line in opening.splitlines()[:_OPENING_LINES]:
        line = whole_line.strip()[:_LONGEST_LINE]
        if _START_OF_OTHER_TEXT.match(line):
            return False
        prose = _PROSE.findall(line)[0]
        if _FRAMED.match(line) or _COMPLAINT.search(line if line.startswith("spawn ") else prose):
            return True
    return False
