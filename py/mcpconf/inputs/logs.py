"""A log, an error message or the output of a test, read into lines that know their server.

A check calls `looks_like_log`, so what only `read_log` needs is loaded or compiled when it is first used.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from mcpconf.base.keys import COMMAND_KEYS, ROOT_KEYS, URL_KEYS
from mcpconf.base.patterns import regex
from mcpconf.base.positions import LINE_END
from mcpconf.inputs.log_frames import LEVEL, STAMP

if TYPE_CHECKING:
    from mcpconf.inputs.log_lines import LogLine


class Log(NamedTuple):
    # Each server's lines are in the order of their time.
    lines: list[LogLine]
    # The app and the system that the text gives away.
    client: str | None
    os: str | None


# The first that is found decides.
_CLIENT_MARKS = {
    "lm-studio": r"\[Plugin\(mcp/|LM Studio MCP bridge",
    "claude-desktop": r"\] Initializing server\.\.\.|\] Server started and connected|\] Message from (?:client|server)"
    r"|\] (?:Server|Client) transport closed|claude_desktop_config|AnthropicClaude|Could not attach to MCP",
    "vscode": r"\[server stderr\]|Connection state: |LocalProcess extension host|Failed to validate tool mcp_",
    "cursor": r"Handling \w{1,30} action|Client (?:closed|error) for command|No server info found|new stdio process",
    "copilot-cli": r"Copilot policy|MCP registry policy|start MCP client for |\.copilot[/\\]mcp-config",
    "claude-code": r"\[(?:DEBUG|ERROR)\] \"?MCP server \\?\"|Checking MCP server health| - [✘✗] Failed to connect"
    r"|claude-cli-nodejs|\"sessionId\": ?\"[^\"]{1,40}\",\s{0,9}\"cwd\"|shared via \.mcp\.json|'cmd /c' wrapper"
    r"|claude mcp (?:add|remove|list)",
    "codex": r"MCP client for `|codex_(?:core|rmcp|mcp)|\.codex[/\\]config\.toml|codex mcp (?:add|remove)"
    r"|  Status +Auth|\"disabled_reason\"",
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
_SIGNS, _CODE_PAGES = "✓✔✗✘⚠⏸⊘○●│—·…", ("cp437", "cp850", "cp1252")


def read_log(text: str) -> Log:
    """Read a text into its lines, and tell which app and system it comes from."""
    from mcpconf.inputs.log_lines import log_lines

    text = _as_printed(text)
    sample = text[-_SAMPLE:]
    client, systems = next(_marked(_CLIENT_MARKS, sample), None), list(_marked(_SYSTEM_MARKS, sample))
    return Log(log_lines(text, client), client, systems[0] if len(systems) == 1 else None)


def _as_printed(text: str) -> str:
    """Undo what a terminal, a chat or a redirection in Windows PowerShell did to a text. Its lines stay in place."""
    from textwrap import dedent

    for sign in _SIGNS if not text.isascii() else ():
        for code_page in _CODE_PAGES:
            text = text.replace(sign.encode().decode(code_page, "replace"), sign)
    lines = LINE_END.split(re.sub(_INVISIBLE, "", _COLOUR.sub("", text)).replace("\xa0", " "))
    return dedent("\n".join(line.removeprefix("> ").rstrip() for line in lines))


def _marked(marks: dict[str, str], text: str) -> Iterator[str]:
    return (name for name, mark in marks.items() if re.search(mark, text))


_OPENING_LENGTH, _OPENING_LINES, _LONGEST_LINE = 20_000, 15, 500
_QUOTE = "[\"'“”‘’]?"
# Protocol messages hold some of the other keys too, in the middle of a line.
_SERVER_LIST = regex(
    rf"(?:^[ \t{{]*+{_QUOTE}(?:{'|'.join(ROOT_KEYS)})|[{{,][ \t]*+{_QUOTE}mcpServers)"
    rf"{_QUOTE}[ \t]*+[:=][ \t\r]*+(?:[{{\[]|$)",
    re.MULTILINE,
)
_SERVER_FIELD = regex(
    rf"^[ \t{{-]*+{_QUOTE}(?:{'|'.join((*COMMAND_KEYS, *URL_KEYS))}){_QUOTE}[ \t]*+[:=](?! 'file:)", re.MULTILINE
)
_JSON_LOG = regex(
    r"""\[?\s*+\{\s*+"(?:(?:error|debug)":\s*+".{0,5000}?"timestamp"|jsonrpc":|type":\s*+"error"|(?:error|result)":\s*+\{
    | (?:serverInfo|protocolVersion|nextCursor|resultType)": | tools":\s*+\[\s*+\]\s*+\}\s*+\Z
    | name":\s*+"[^"]*+",\s*+"enabled":\s*+\w++,\s*+"disabled_reason")""",
    re.DOTALL | re.VERBOSE,
)
# What only a test by hand, or an app's list of servers, prints.
_OUTPUT = regex(
    r"""
    "inputSchema"\s*+:\s*+\{ | ^(?:data:\ )?\{"(?:jsonrpc"|result":\{|error":\{"code") | ^\[mcp-inspector\]
  | ^HTTP/[\d.]++\ \d{3}\b | ^Name\ ++(?:Command\ ++Args|Url\ ++Bearer) | ^\ ++Scope:\ .*\s++Status:
  | ^\ ++enabled:\ \w++\s++transport:\ (?:.*\n){1,12}\ ++remove:\ codex | ^Wrote\ \d++\ bytes\ \(
  | ^No\ MCP\ servers?\ (?:configured|named) | ^Failed\ with\ exit\ code | ^Multiple\ servers\ found\ in\ config
    """,
    re.VERBOSE | re.MULTILINE,
)
_START_OF_OTHER_TEXT = regex(
    r"""[{}] | \[+(?:[\w."'\ -]*+\]*+$|\s*+[{"]) | ["“][^"”]*+["”]\s*+[:,] | [\w.-]++\s*+= | \#++\ | //|/\*""",
    re.VERBOSE,
)
_FRAMED = regex(
    rf"{STAMP} |(?:\[[^\]]{{1,80}}\] )?(?i:{LEVEL}) |┌ +MCP|Connection state: "
    r"|.{1,400} - (?:[✓✔✗✘!⏸] |(?:Disconnected|Connected|Blocked)$)"
)
# Up to the first option or comment, after which a command line may hold any words.
_PROSE = regex(r"(?:(?!(?:^|\s)(?:--?[A-Za-z]|\#|&&|\|\|)).)*+")
_COMPLAINT = regex(
    r"""(?<![\w/=.@-])(?:
    E(?:NOENT|ACCES|PERM|INVAL|CONNRE[A-Z]++|NOTFOUND|ADDRINUSE|TIMEDOUT|AI_AGAIN|PIPE)\b
  | [\w.]{0,60}(?:[Ee]rror|ERROR|Exception)(?:\ \[\w++\])?:\  | npm\ (?:error|ERR!)
  | (?:HTTP\ [45]\d\d|[45]\d\d\ (?:Bad|Unauthorized|Forbidden|Not))\b | \[Contains\ warnings\] | Provide\ a\ command\ to
  | MCP\ (?:error|info|servers\ are) | Traceback\ \(
  | Error\ (?:in|creating|response|executing|during|connecting|POSTing)\b | Invalid\ configuration
  | (?i:(?:failed|unable)\ to\ \w | (?:could\ not|cannot|can't)\ (?:find|connect|start|load|attach|open)
      | not\ (?:found|recognized|valid\ JSON)\b | no\ such\ file | permission\ denied | timed\ out | invalid\ peer
      | (?:connection|client|transport)\ (?:closed|refused) | server\ disconnected | unexpected\ token
      | no\ server\ info | n['’]est\ pas\ reconnu | exited\ with\ code | deadline\ exceeded
      | (?:server|startup|exchange|operation)\ failed | client\ is\ closing | invalid\ (?:transport|configuration)
      | we\ can\ conclude\ that | unsupported\ protocol | (?:listening|running)\ on\ (?:stdio|http)
      | could\ not\ be\ loaded | request\ failed | config\ diagnostics | GenerateContentRequest | 不是内部或外部命令)
)""",
    re.VERBOSE,
)


def looks_like_log(text: str) -> bool:
    """Tell whether the text opens as a log or an error message does, and has nothing of a config or a command line."""
    opening = _COLOUR.sub("", text[:_OPENING_LENGTH]).lstrip("\ufeff \t\r\n")
    if _SERVER_LIST.search(opening):
        return False
    if _JSON_LOG.match(opening) or _FRAMED.match(opening) or _OUTPUT.search(opening):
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
