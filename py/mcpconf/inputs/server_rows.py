"""Finds the rows that an app's `mcp list` and `mcp get` print.

A name may be a state's word, and arguments may hold any words, so only a row's mark and its shape are trusted.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mcpconf.base.patterns import regex

Connection = Literal["connected", "failed", "needs-auth", "not-tried"]


class ServerRow(NamedTuple):
    start: int
    end: int
    name: str
    connection: Connection
    # The state and its reason in the app's words, without the command or the address.
    detail: str
    tools: int | None = None


_NAME = r"(?P<name>(?:[^\s:]|:(?!\s)|[ ](?![ ])){1,100}?)"
_ROWS = (
    # Gemini CLI and Qwen Code, on the command line and in the app
    regex(
        rf"^ *+[✓✔√✗✘×○⛔…] {_NAME}(?: \(from [^)\n]{{1,80}}\))?: .{{1,4000}}"
        r" - (?P<state>Connected|Disconnected|Disabled|Blocked|Connecting) *$",
        re.MULTILINE,
    ),
    regex(
        rf"^ *+[🟢🔴🔄] {_NAME}(?: \(from [^)\n]{{1,80}}\))? - (?P<state>Ready|Disconnected|Starting)"
        r"(?: \((?P<tools>\d{1,5}) tool)?(?P<reason>.*)(?:\n +(?![ 🟢🔴🔄]|Error).*)*+",
        re.MULTILINE,
    ),
    # Claude Code
    regex(
        rf"^ *+{_NAME}: .{{1,4000}}? - [✓✔√✗✘×⚠!⏸⊘] (?P<state>Connected(?= *$| ·)|(?!Connected)[A-Z][a-z ]{{1,60}}+"
        r"(?=$|[—–(:·]|- (?![✓✔√✗✘×⚠!⏸⊘])))(?P<reason>.*(?:\n +(?!.* - [✓✔√✗✘×⚠!⏸⊘])\S.*)*+)",
        re.MULTILINE,
    ),
    regex(
        r"^(?P<name>\S.{0,99}):\n++ +Scope: .*\n++ +Status: \S (?P<state>.*)(?:\n++ +Issue:(?P<reason>.*))?"
        r"(?:\n++ +\S.*)*+"
        r"(?:\s*+To remove this server.*)?",
        re.MULTILINE,
    ),
    regex(r'^(?P<state>No MCP server (?:named|found with name:?)) ["\'](?P<name>.{1,100}?)["\'].*', re.MULTILINE),
    regex(
        rf"^[ │❯>]*+(?:\d{{1,3}}\. )?{_NAME}(?: ·)? +[✓✔√✗✘×△⚠◯○] "
        r"(?P<state>connected|failed|disconnected|disabled|connecting|needs authentication)\b[^\w·\n]*+(?:·.*)?$",
        re.MULTILINE,
    ),
    # opencode. The last line of a row is the command or the address.
    regex(
        r"^ *+[●◆◇▲■•] +[✓✗○⚠] (?P<name>.{1,100}) "
        r"(?P<state>connected|failed|disabled|needs (?:authentication|client registration)|not initialized)"
        r"(?: \(OAuth\))? *$(?P<reason>(?:\n[│|] +\S.*(?=\n[│|] +\S))*+)"
        r"(?:\n[│|] +\S.*(?=\n[│|] *$))?",
        re.MULTILINE,
    ),
    # Codex, which shows its config and starts nothing
    regex(r"^(?P<name>[\w-]{1,100})\n++ +enabled: (?:true|false)\n++ +transport: .*(?:\n++ +\S.*)*+", re.MULTILINE),
    regex(r"\A\s*+(?P<name>[\w-]{1,100}) \(disabled(?:: .{1,200})?\)\s*+\Z"),
)
_CODEX_TABLE = regex(r"^Name +(?:Command +Args|Url +Bearer) .*Status +Auth *$(?P<rows>(?:\n++\S.*)*+)", re.MULTILINE)
_CODEX_ROW = regex(
    r"^(?P<name>\S++).* (?P<status>enabled|disabled(?:: .{1,200}?)?) ++(?P<auth>[A-Z][A-Za-z ]{1,40}+) *+$",
    re.MULTILINE,
)
_CODEX_JSON = regex(
    r'^(?P<indent> {0,8}+)\{\s*+"name": "(?P<name>[^"\n]{1,100})",\s*+"enabled": (?P<on>true|false),'
    r'(?=\s*+"(?:disabled_reason|transport)").*(?:\n(?P=indent) .*)*+',
    re.MULTILINE,
)
_STATES: dict[str, Connection] = {
    "connected|ready": "connected",
    "needs": "needs-auth",
    "failed|disconnected|connection (?:error|failed)|error": "failed",
}


def find_server_rows(text: str) -> list[ServerRow]:
    """Return the rows in order. The text has no colour codes, and its lines end in a line feed."""
    found = [*(_row(match) for pattern in _ROWS for match in pattern.finditer(text)), *_codex_rows(text)]
    rows: list[ServerRow] = []
    for row in sorted(found, key=lambda row: row.start):
        if not rows or row.start >= rows[-1].end:
            rows.append(row)
    return rows


def _row(match: re.Match[str]) -> ServerRow:
    parts = match.groupdict()
    state, tools = parts.get("state") or "", parts.get("tools")
    connections = (value for words, value in _STATES.items() if re.match(words, state, re.IGNORECASE))
    detail = f"{state} {parts.get('reason') or ''}"
    return ServerRow(
        *match.span(), match["name"], next(connections, "not-tried"), detail, int(tools) if tools else None
    )


def _codex_rows(text: str) -> Iterator[ServerRow]:
    for table in _CODEX_TABLE.finditer(text):
        for row in _CODEX_ROW.finditer(text, *table.span("rows")):
            yield _codex_row(row, needs_auth=row["status"] == "enabled" and row["auth"].strip() == "Not logged in")
    for entry in _CODEX_JSON.finditer(text):
        yield _codex_row(entry, needs_auth=entry["on"] == "true" and '"auth_status": "not_logged_in"' in entry[0])


def _codex_row(match: re.Match[str], *, needs_auth: bool) -> ServerRow:
    if needs_auth:
        return ServerRow(*match.span(), match["name"], "needs-auth", "needs authentication")
    return ServerRow(*match.span(), match["name"], "not-tried", "")
