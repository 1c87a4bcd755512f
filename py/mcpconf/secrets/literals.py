"""What a value looks like, whatever it is called."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import has_placeholder
from mcpconf.base.references import Form, Reference, deliberate_references

_STAND_IN = regex(
    r"(?<![a-z0-9])(?:your|dummy|placeholder|fake|mock|sample|todo|insert|paste)(?![a-z0-9])"
    r"|example|redacted|\.\.\.|…|\*\*\*|•••|xxxx|^(?:\{.*\}|\[.*\]|<.*>|__.*__)$|^(.)\1*$|0{12}"
)
_FILLER_WORD = regex(
    r"my|the|a|an|some|api|access|auth|bearer|basic|client|personal|key|apikey|token|secret|password|passwd|pass|pwd"
    r"|value|here|test|testing|demo|dev|local|default|none|null|nil|undefined|empty|unset|optional|required|not|no|na"
    r"|n|needed|used|unused|set|true|false|yes|on|off|auto|enabled|disabled|include|omit|foo|bar|sk|tbd|string|user"
    r"|oauth|env|allow|deny|ask"
)
_PATH = regex(r"(?:~|\.{1,2})[/\\]|[A-Za-z]:[/\\]|\\\\\w|/[\w.@ -]*(?:/|$)|[\w./\\-]+\.(?:json|pem|key|txt|env|p12)$")
_INDIRECT = regex(r"\$[({]|\{\{|`.*`$|(?:op|vault|keyring|keychain|file|https?)://|(?:env|file|cmd|keychain):")
_VARIABLE_NAME = regex(r"[A-Z][A-Z0-9]{0,19}(?:_[A-Z][A-Z0-9]{0,19})+")
_SEPARATORS = regex(r"[\s_./-]+")
_CHUNK = regex(r"[A-Za-z0-9]+")
_PIECE = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_HEX = regex(r"(?:0x)?(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{24,}", re.IGNORECASE)
_SPOKEN = regex(r"[A-Z]?[b-df-hj-np-tv-z]{0,3}(?:[aeiouy]{1,2}[b-df-hj-np-tv-z]{1,3}){1,6}[aeiouy]?")
# As VS Code names a new server: my-mcp-server-0a1b2c3d.
_NUMBERED_NAME = regex(r"(?:[a-z]++[-_]){2,}+[0-9a-z]{1,8}")
_SAMPLE = 512


def is_path(value: str) -> bool:
    return _PATH.match(value) is not None and not (value[0] == "/" and "+" in value)


def is_stand_in(value: str) -> bool:
    """A placeholder, a dummy or a mask."""
    lowered = value[:_SAMPLE].lower()
    if has_placeholder(lowered) or _STAND_IN.search(lowered):
        return True
    return all(_FILLER_WORD.fullmatch(word) for word in _SEPARATORS.split(lowered) if word)


def could_be_credential(value: str, *, password: bool) -> bool:
    """Whether a value under a credential's name deserves a warning."""
    value = value[:_SAMPLE]
    if len(value) < 3 or is_stand_in(value) or is_path(value) or _INDIRECT.match(value):
        return False
    if _VARIABLE_NAME.fullmatch(value):
        return False
    if value.isdigit():
        return len(value) >= (4 if password else 10)
    is_prose = value.count(" ") >= 2 and value.replace(" ", "").rstrip(".").isalpha()
    is_prose = is_prose or (value.count("-") >= 4 and value.replace("-", "").isalpha() and value.islower())
    is_word = value.isalpha() and value.islower() and len(value) < 12
    return password or not (is_word or is_prose or len(value) < 6)


def looks_random(run: str) -> bool:
    """Generated text changes between cases and digits every two or three characters; names and versions do not."""
    run = run[:_SAMPLE]
    if _NUMBERED_NAME.fullmatch(run):
        return False
    chunks = _CHUNK.findall(run)
    if any(map(_HEX.fullmatch, chunks)):
        return True
    pieces = _PIECE.findall(run)
    spoken = sum(len(piece) for piece in pieces if len(piece) > 3 and _SPOKEN.fullmatch(piece))
    changes = len(pieces) - len(chunks)
    return changes >= max(5, len(run) / 6) and spoken < len(run) * 0.45


class Literal(NamedTuple):
    start: int
    end: int
    is_default: bool = False


_OTHER_DEFAULT = regex(r"\$\{(?:[\w.:]{1,128}?:[-=]|env:\w{1,128}:|[A-Z][A-Z0-9_]{1,127}[-=:])([^}]*)\}")
_OTHER_NAME = regex(r"\$\{[\w.:/ -]*\}")
_BEFORE_BARE = " \t\n=:;,/\\@\"'("
_AFTER_BARE = " \t\r\n:;,/\\@\"')&?"
_JOINERS = ":;,/\\@=&?\"'()"


def _is_readable(reference: Reference, text: str) -> bool:
    """Stricter than `is_deliberate`, since the `$Q9` of `x#$Q9!` would be left showing."""
    if reference.form is Form.OTHER:
        span = text, reference.start, reference.end
        return bool(_OTHER_NAME.fullmatch(*span) or _OTHER_DEFAULT.fullmatch(*span))
    if reference.form not in (Form.BARE, Form.PERCENT):
        return True
    before, after = text[max(reference.start - 1, 0) : reference.start], text[reference.end : reference.end + 1]
    return before in _BEFORE_BARE and after in _AFTER_BARE and not looks_random(reference.name)


def _default(reference: Reference, text: str) -> Literal | None:
    if reference.default:
        start = reference.end - 1 - len(reference.default)
    elif reference.form is Form.OTHER and (match := _OTHER_DEFAULT.fullmatch(text, reference.start, reference.end)):
        start = match.start(1)
    else:
        return None
    return None if text.startswith("${", start) else Literal(start, reference.end - 1, True)


def literals(value: str) -> Iterator[Literal]:
    """The parts of a value that are not references, without the spaces and joiners that keep a reference whole."""
    position = 0
    for reference in deliberate_references(value):
        if _is_readable(reference, value):
            yield from _trimmed(value, position, reference.start)
            default = _default(reference, value)
            if default and default.start < default.end:
                yield default
            position = reference.end
    yield from _trimmed(value, position, len(value))


def _trimmed(value: str, start: int, end: int) -> Iterator[Literal]:
    if 0 < start < end and value[start] in _JOINERS + "}":
        start += 1
    if start < end < len(value) and value[end - 1] in _JOINERS:
        end -= 1
    part = value[start:end]
    if stripped := part.strip():
        start += len(part) - len(part.lstrip())
        yield Literal(start, start + len(stripped))
