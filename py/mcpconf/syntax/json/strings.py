"""Finding where a damaged string ends, and what it was meant to say."""

from __future__ import annotations

import re
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.base.positions import LINE_END
from mcpconf.syntax import spacing
from mcpconf.syntax.escapes import (
    ESCAPE,
    SPELLINGS,
    WINDOWS_PATH,
    double_backslashes,
    illegal_escapes,
    without_markdown,
)
from mcpconf.syntax.expressions import is_operation
from mcpconf.syntax.faults import (
    CURLY_QUOTES,
    JOINED_LINES,
    LINE_BREAK,
    MARKDOWN_ESCAPE,
    MISSING_QUOTE,
    SINGLE_BACKSLASH,
)
from mcpconf.syntax.json import faults
from mcpconf.syntax.json.strict import STRING
from mcpconf.syntax.slips import SlipKind

CURLY = "“”„‟‘’«»＂"
QUOTES = f"\"'`{CURLY}"

_GAP = rf"[ \t{spacing.INVISIBLE}]*+"
# What follows a closing quote in JSON that is otherwise sound.
SURE_END = rf"{_GAP}(?:[,:\]}}\r\n]|\Z)|[ \t]++(?://|/\*|#)"
# What follows it when the next thing is another slip, such as a missing comma or colon.
LIKELY_END = (
    rf"{SURE_END}|{_GAP}(?:[;=，：]|(?:true|false|null|\d++)\s*+[,}}]|/[/*]|\.\.\.|…|[{{\[](?:\s|[\"\]}}]))"
    rf"|[ \t]++(?:[{QUOTES}{{\[]|-?\d|true|false|null|\w++:)|(?<!\"\")\"[^\"\n]++\"{_GAP}[,:\]}}]"
)
_sure_end = re.compile(SURE_END).match
_likely_end = re.compile(LIKELY_END).match

_FAMILIES = {'"': '"', "'": "'’", "`": "`", "‘": "‘’'", "’": "‘’'"}
_CLOSERS = {quote: _FAMILIES.get(quote, '“”„‟«»＂"') for quote in QUOTES}
_UNTIL_CLOSER = {
    quote: re.compile(rf"[^{closers}\\\r\n]*+(?:\\[^\r\n]?[^{closers}\\\r\n]*+)*").match
    for quote, closers in _CLOSERS.items()
}
_INNER_PAIRS = regex(rf'(?!"\s)(?:"[^"\r\n]*+"[^"\r\n]*+){{1,40}}?(?="(?:{SURE_END}))')
_OTHER_CLOSER = regex(rf"[^{CURLY}]*+(?=[”“’](?:{SURE_END}))|[^']*+(?='{_GAP}(?:[,:]\s*+[{{\[]?\s*+)?\Z)")
_NEXT_STRING = regex(rf"(?:{STRING}|'[^'\n]*+')(?:{SURE_END}|;)")
_KEY_THEN_VALUE = regex(r"[\w$@./ -]++(?=:\s*+(?:[{\[“‘]|(?:true|false|null|-?[\d.]++)\s*+(?:[,}]|\Z)|\Z))")
_ESCAPED_QUOTE = regex(r'(?:[^\\]|\\[^"])*\\(?=")')
_ESCAPE = regex(rf"(?s){ESCAPE['json']}|\\(.?)")
_BARE_QUOTE = regex(r'\\.|"', re.DOTALL)
_CONTROL = regex(r"[\x00-\x1f]")
_BREAK = regex(r"[\r\n]\s*+")
# In `"https"://`, the second quote is astray.
SCHEME_THEN_QUOTE = r'"(?:https?|wss?)"://'
_SPLIT_ADDRESS = regex(rf'{SCHEME_THEN_QUOTE}[^\s"\\]++"')


class Mended(NamedTuple):
    end: int
    literal: str
    faults: list[SlipKind]


def read_string(text: str, start: int, may_be_key: bool, through_markdown: bool) -> Mended:
    if address := _SPLIT_ADDRESS.match(text, start):
        return Mended(address.end(), address[0].replace('"://', "://"), [faults.STRAY_QUOTE])
    opener = text[start]
    content_end, closer = _find_end(text, start, may_be_key)
    content = text[start + 1 : content_end]
    found = []
    if opener in CURLY or (closer and closer in CURLY):
        found.append(CURLY_QUOTES)
    elif opener != '"' or closer == "'":
        found.append(faults.SINGLE_QUOTES)
    if not closer:
        found.append(MISSING_QUOTE._replace(safe=not spacing.ends_text(text, content_end)))
    if opener == "'":
        content = _ESCAPE.sub(lambda match: "'" if match[1] == "'" else match[0], content)
    if (plain := without_markdown(content)) != content:
        found.append(MARKDOWN_ESCAPE._replace(safe=through_markdown or "/" in content))
        content = plain
    content = _mend_controls(_mend_quotes(_mend_backslashes(content, found), opener, found), found)
    if faults.INNER_QUOTE in found and text.startswith(":", content_end + 1):
        found = [fault.as_guess() for fault in found]  # A key with a quote in it is more likely two strings.
    return Mended(content_end + len(closer), f'"{content}"', found)


def quote_bare(content: str) -> str:
    found: list[SlipKind] = []
    return '"' + _mend_controls(_mend_quotes(_mend_backslashes(content, found), "", found), found) + '"'


def _find_end(text: str, start: int, may_be_key: bool) -> tuple[int, str]:
    """Where the content ends, and the quote that closes it, if any."""
    opener = text[start]
    stop = _next_closer(text, opener, start + 1)
    content = text[start + 1 : stop]
    closed = _is_closer(text, opener, stop)
    if opener == '"' and (other := _OTHER_CLOSER.match(content)) and other.end() < len(content):
        rest = content[other.end() + 1 :]
        if not (closed and _likely_end(text, stop + 1)) or re.match(r"\s*+[:,]\s*+[“”]\S", rest):
            return start + 1 + other.end(), content[other.end()]
    if closed and _likely_end(text, stop + 1):
        return stop, text[stop]
    path = _ESCAPED_QUOTE.match(content)
    if opener == '"' and path and _sure_end(text, start + path.end() + 2):
        return start + 1 + path.end(), '"'
    if closed:
        return _end_on_this_line(text, start, stop, may_be_key)
    later = text.find(opener, stop) if opener in "\"'" else -1
    if later > 0 and _sure_end(text, later + 1) and not _NEXT_STRING.match(text, later):
        lines = text[start + 1 : later].splitlines()
        if not any(line.rstrip().endswith(("{", "[", '\\"')) or line.strip() in ("}", "},", "],") for line in lines):
            return later, opener
    return start + 1 + _length_without_punctuation(content, may_be_key), ""


def _next_closer(text: str, opener: str, position: int) -> int:
    return _UNTIL_CLOSER[opener](text, position).end()  # type: ignore[union-attr]


def _is_closer(text: str, opener: str, position: int) -> bool:
    return position < len(text) and text[position] in _CLOSERS[opener]


def _end_on_this_line(text: str, start: int, stop: int, may_be_key: bool) -> tuple[int, str]:
    """The quote at `stop` is followed by something odd: it may be inside the text, or open the next string."""
    opener, content = text[start], text[start + 1 : stop]
    before_next = content.rstrip(" \t{[" if may_be_key else " \t").endswith((",", ":", ";"))
    if before_next and _NEXT_STRING.match(text, stop):
        return start + 1 + _length_without_punctuation(content, may_be_key), ""
    if opener == '"' and (pairs := _INNER_PAIRS.match(text, stop)):
        return pairs.end(), '"'
    later = stop
    for _ in range(1 if opener == '"' else 8):
        later = _next_closer(text, opener, later + 1)
        if not _is_closer(text, opener, later):
            break
        if _sure_end(text, later + 1) and not (opener == '"' and _NEXT_STRING.match(text, later)):
            return later, text[later]
    return stop, text[stop]


def _length_without_punctuation(content: str, may_be_key: bool) -> int:
    """Measure an unclosed string.

    With no closing quote, the commas and brackets at the end belong to the JSON around the text.
    """
    if may_be_key and (key := _KEY_THEN_VALUE.match(content)):
        return key.end()
    comment = content.find(" //")
    length = len(content[: comment if comment > 0 else None].rstrip(" \t,:;[]{}\xa0\u200b"))
    for opener, closer in ("{}", "[]"):
        unclosed = content.count(opener, 0, length) - content.count(closer, 0, length)
        while unclosed > 0 and content.startswith(closer, length):
            length, unclosed = length + 1, unclosed - 1
    return length


def _mend_backslashes(content: str, found: list[SlipKind]) -> str:
    if "\\" not in content:
        return content
    illegal = illegal_escapes(content, "json")
    windows = WINDOWS_PATH.search(content)
    if not illegal and not (windows and found):
        return content
    if not windows and (illegal == {"'"} or ("/" in content and illegal <= set(" _-@~()&'"))):
        found.append(faults.NEEDLESS_BACKSLASH if illegal == {"'"} else faults.NEEDLESS_BACKSLASH.as_guess())
        return _ESCAPE.sub(lambda match: match[1] or match[0], content)
    # Between single quotes, the backslashes were right as they stood.
    if found != [faults.SINGLE_QUOTES]:
        found.append(SINGLE_BACKSLASH)
    return double_backslashes(content)


def _mend_quotes(content: str, opener: str, found: list[SlipKind]) -> str:
    if '"' not in content:
        return content
    if opener == '"' and content.count('"') == 1 and '\\"' not in content and content != content.strip('"'):
        found.append(faults.DOUBLED_QUOTE)
        return content.strip('"')
    escaped = _BARE_QUOTE.sub(lambda match: '\\"' if match[0] == '"' else match[0], content)
    if opener == '"' and escaped != content:
        found.append(faults.INNER_QUOTE.as_guess() if is_operation(content) else faults.INNER_QUOTE)
    return escaped


def _mend_controls(content: str, found: list[SlipKind]) -> str:
    if not _CONTROL.search(content):
        return content
    if _BREAK.search(content):
        content = _mend_line_breaks(content, found)
    else:
        found.append(faults.CONTROL_CHARACTER)
    return _CONTROL.sub(lambda match: SPELLINGS.get(match[0]) or f"\\u{ord(match[0]):04x}", content)


def _mend_line_breaks(content: str, found: list[SlipKind]) -> str:
    # A break next to a quote came along with a pasted value.
    if content.lstrip(" \t").startswith(("\r", "\n")):
        content = content.lstrip(" \t\r\n")
    if content.rstrip(" \t").endswith(("\r", "\n")):
        content = content.rstrip(" \t\r\n")
    lines = _BREAK.split(content)
    if len(lines) == 1 or (content.startswith("-----BEGIN ") and lines[-1].startswith("-----END ")):
        found.append(LINE_BREAK)
        return "\n".join(lines)
    if len(lines) == 2 or not any(" " in line.strip() for line in lines):
        found.append(JOINED_LINES)
        return "".join(lines)
    found.append(LINE_BREAK.as_guess())
    return LINE_END.sub("\n", content)
