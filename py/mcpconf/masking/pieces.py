"""The pieces of one string that are known to be harmless. Whatever is not kept here is masked."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Set

from mcpconf.base.addresses import transport_meant
from mcpconf.base.hints import Hint, hint_of
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import MASK, has_placeholder, placeholder_spans
from mcpconf.base.references import (
    MISTYPED_REFERENCE,
    Form,
    Reference,
    deliberate_references,
    find_references,
    substituted,
)
from mcpconf.masking import keywords
from mcpconf.masking.hosts import private_parts
from mcpconf.masking.names import ends_as_a_name, is_near, is_variable_name, names_user
from mcpconf.secrets.hits import AUTH_SCHEME
from mcpconf.secrets.literals import looks_random
from mcpconf.syntax.escapes import CODE
from mcpconf.syntax.tree import Span

_HIDDEN_RUN = re.compile(rb"\0+")
_LETTERS = regex(r"[A-Za-z]+")
_OWN_MASK = regex(rf"{MASK}(?:-\d++)?")
_JOINERS = " :;,/\\@=&?\"'()"
# People type their key between these braces, in the place of the name.
_TYPED_OVER = (Form.BRACES, Form.MUSTACHE, Form.ENV_PREFIX, Form.CURLY_ENV, Form.OTHER)
_REFERENCE_NAME = regex(r"[\w.:/ -]{0,128}")
# After a name in lower case, a lone hyphen is more likely part of the name.
_SHELL_DEFAULT = regex(r"\$\{(?:env:)?(?P<name>[A-Z\d_]{1,128}+(?=-)|\w{1,128}+(?!-))(?::?[-=]|:)")
_LOOSE_REFERENCE = regex(r"\$\{\ ?(?:(?:env|input)\ ?:\ ?)?(?P<name>[A-Za-z_][\w-]{0,127}+)")
_GENERATED = regex(r"[A-Za-z0-9+_-]{16,}+")
_BASE64 = regex(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{32,}+(?==)|(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{40,}+")
_LONG_WITH_DIGITS = regex(r"(?=(?:\D*+\d){2})[A-Za-z0-9]{20}|[0-9a-f]{8}-[0-9a-f]{4}-", re.IGNORECASE)

_SCHEME = regex(r"(?:[a-z]{2,12}\+)?(?:[a-z][a-z0-9]{1,11}://|https?:/?)", re.IGNORECASE)
_HOST = regex(r"(?P<host>\[[0-9A-Fa-f:.]++\]|[\w-]++(?:\.[\w-]++)*+)(?::(?:\d{1,5}|\0++))?(?=[/?#,]|$)")
_HOST_WITH_REFERENCE = regex(r"[\w.-]*+\0[\w.\0-]*+(?::(?:\d{1,5}|\0++))?(?=[/?#]|$)")
_IP = regex(r"\d{1,3}(?:\.\d{1,3}){3}")
_URL_STEP = regex(r"/([^/]*+)")
_API_VERSION = regex(r"v\d{1,2}")
_PARAMETER = regex(r"[?&][A-Za-z][\w.-]{0,39}+=(?!=|$)")

_SEPARATORS = r"/\\\t\n\r\x08\f"
_ANCHOR = regex(rf"~(?=[/\\]|$)|\.{{1,3}}(?=[{_SEPARATORS}]|$)|[A-Za-z]:(?=[{_SEPARATORS}]|$)|(?=[/\\])")
_STEP = regex(rf"[{_SEPARATORS}]*+(?P<name>(?:[\w.@()~'’\0-]|\ (?![ -])|%[24]0)*+)(?=[{_SEPARATORS}]|$)")
_FILE = regex(
    r"(?:[\w.-]++[/\\])*+[\w.-]*\.(?:[mc]?[jt]s|py|sh|ps1|rb|php|jar|dll|exe|cmd|bat|json|toml|ya?ml|env|db|sqlite3?)"
)
# A string that lost its quotes is not decoded, so an escape inside a user's name looks like the next step.
_ESCAPED_REST = regex(rf"(?:\\(?:{CODE})[^/\\]*+)++")
_FLATTENED_HOME = regex(r"(?i)(?:^|-)(?:users|home)-|^~\w")
# Under /home, a domain or an initial may come before the user's name.
_GROUP_OF_HOMES = regex(rf"(?!{MASK}$)(?:[A-Z][A-Z\d-]++|[a-z]|[\w-]++\.(?:[\w-]++\.)*+(?:local|com|org|net|edu|lan))")
_EMAIL = regex(r"(?<![\w.+-])[\w.+-]++(?:@|%40)[\w-]++(?:\.[\w-]++)*?\.[A-Za-z]{2,}+(?![\w-])(?:\.[A-Za-z]++)*+")
_TOKEN = regex(r"[\w-]++")
_SPOKEN_WORDS = regex(r"(?:[A-Za-z\d]{1,5}[-_])?(?P<words>[A-Z_-]++|[a-z_-]++)")


class Kept:
    """Marks the characters of a string that may be shown."""

    def __init__(self, text: str, users: Set[str] = frozenset()) -> None:
        """Start with all of a string masked.

        `users` are the users' names that the whole file gives away, in lower case.
        """
        self.text = text
        self._users = users
        self._marks = bytearray(len(text))
        self._references = deliberate_references(text)
        self._starts = [found.start for found in self._references]
        # With each reference blanked, so that its own colons and slashes are not taken for an address's or a path's.
        blanks = [(found, "\0" * (found.end - found.start)) for found in self._references]
        self._plain = substituted(text, blanks) if blanks else text

    def keep(self, start: int, end: int) -> None:
        self._marks[start:end] = b"\1" * (end - start)

    def hide(self, start: int, end: int) -> None:
        self._marks[start:end] = bytes(end - start)

    def hidden(self) -> list[Span]:
        """What to mask, without the spaces at its ends."""
        spans = (self.stripped(*run.span()) for run in _HIDDEN_RUN.finditer(self._marks))
        return [span for span in spans if span[0] < span[1] and not _OWN_MASK.fullmatch(self.text, *span)]

    def stripped(self, start: int, end: int) -> Span:
        part = self.text[start:end]
        start += len(part) - len(part.lstrip())
        return start, start + len(part.strip())

    def unquoted(self, start: int, end: int) -> Span:
        start, end = self.stripped(start, end)
        if end - start > 1 and self.text[start] + self.text[end - 1] in ('""', "''", "“”"):
            self.keep(start, start + 1)
            self.keep(end - 1, end)
            return start + 1, end - 1
        return start, end

    def name(self, start: int, end: int) -> None:
        """Keep a name that someone chose, but for an e-mail address or what looks generated in it."""
        self.keep(start, end)
        if self.text.find("@", start, end) >= 0 or self.text.find("%40", start, end) >= 0:
            for address in _EMAIL.finditer(self.text, start, end):
                self.hide(*address.span())
        for run in _GENERATED.finditer(self.text, start, end):
            if looks_random(run[0]) or _LONG_WITH_DIGITS.search(run[0][:200]):
                self.hide(*run.span())

    def value(self, start: int, end: int) -> None:
        """Keep a keyword, an address or a path; and in anything else, the references and placeholders."""
        start, end = self.unquoted(start, end)
        if is_keyword(self.text[start : min(end, start + 40)]):
            self.keep(start, end)
        elif not self._url(start, end, needs_host=True):
            self.path(start, end)
        self.stand_ins(start, end)

    def address(self, start: int, end: int) -> None:
        start, end = self.unquoted(start, end)
        if not self._url(start, end, needs_host=False):
            self.path(start, end)
        self.stand_ins(start, end)

    def credential(self, start: int, end: int) -> None:
        """Keep the little that is harmless in a value whose name says that it may be a secret."""
        start, end = self.unquoted(start, end)
        if scheme := AUTH_SCHEME.match(self.text, start, end):
            self.keep(*scheme.span())
        elif self.text.startswith(("~/", "~\\"), start):
            self.keep(start, start + 2)
        elif self.text[start:end].lower() in ("true", "false", "..."):
            self.keep(start, end)
        elif (space := self.text.find(" ", start, end)) > 0 and is_near(self.text[start:space].lower(), "bearer"):
            self.keep(start, space + 1)
        self.stand_ins(start, end, is_secret=True)

    def stand_ins(self, start: int, end: int, *, is_secret: bool = False) -> None:
        """Keep references, well written or not, and placeholders. `is_secret` says that a credential belongs here."""
        text = self.text
        for found in self._references[bisect_left(self._starts, start) : bisect_left(self._starts, end)]:
            self._reference(found, is_secret)
            for beside in (found.start - 1, found.end):
                if start <= beside < end and text[beside] in _JOINERS:
                    self.keep(beside, beside + 1)
        part = self._plain[start:end]
        if "$" in part or "{" in part:
            self._mistyped_references(start, end, is_secret)
        if has_placeholder(part):
            self._placeholders(start, end)

    def _reference(self, found: Reference, is_secret: bool) -> None:
        start, end = found.start, found.end
        self.hide(start, end)
        if found.default is not None or (found.form is Form.OTHER and _SHELL_DEFAULT.match(self.text, start)):
            opening = _SHELL_DEFAULT.match(self.text, start)
            self.name(start, opening.end() if opening else start + 2)
            self.keep(end - 1, end)
            if opening and not is_variable_name(opening["name"], is_secret=is_secret):
                self.hide(*opening.span("name"))
            if opening and hint_of(opening[0]) is Hint.PLAIN and "$" not in self.text[opening.end() : end]:
                default = Kept(self.text[opening.end() : end - 1], self._users)
                default.value(0, len(default.text))
                self._marks[opening.end() : end - 1] = default._marks
        elif found.form in (Form.BARE, Form.PERCENT) and not ends_as_a_name(found.name):
            self.keep(start, start + 1)
            if found.form is Form.PERCENT:
                self.keep(end - 1, end)
        elif found.form is Form.OTHER and not _REFERENCE_NAME.fullmatch(found.name):
            self.keep(start, start + 2)
            self.keep(end - 1, end)
        else:
            self.name(start, end)
            if found.form in (Form.FILE, Form.CURLY_FILE):
                first = end - 1 - len(found.name)
                self.hide(first, end - 1)
                self._steps(self.text, first, end - 1)
            elif found.form in _TYPED_OVER and not is_variable_name(name := found.name.strip(), is_secret=is_secret):
                first = self.text.rindex(name, start, end)
                self.hide(first, first + len(name))

    def _mistyped_references(self, start: int, end: int, is_secret: bool) -> None:
        for match in MISTYPED_REFERENCE.finditer(self._plain, start, end):
            loose = _LOOSE_REFERENCE.match(self.text, match.start())
            if match["open"] and loose and not ends_as_a_name(loose["name"]):
                self.keep(loose.start(), loose.start("name"))
            else:
                self.name(*match.span())
                if loose and not is_variable_name(loose["name"], is_secret=is_secret):
                    self.hide(*loose.span("name"))
        # One client cuts a password at its dollar sign, so the sign itself stays.
        for found in find_references(self._plain[start:end]):
            if found.form is Form.BARE:
                self.keep(start + found.start, start + found.start + 1)

    def _placeholders(self, start: int, end: int) -> None:
        """Keep each placeholder whole or not at all."""
        marks = bytearray(end - start)
        for first, last in placeholder_spans(self._plain[start:end]):
            found = self.text[start + first : start + last].lower()
            # People type their password between the angle brackets, too.
            if found[0] != "<" or (not keywords.FILLERS.isdisjoint(_LETTERS.findall(found)) and _has_no_digit(found)):
                marks[first:last] = b"\1" * (last - first)
            else:
                self.keep(start + first, start + first + 1)
                self.keep(start + last - 1, start + last)
        tokens = list(_TOKEN.finditer(self._plain[start:end]))
        wordings = [_is_wording(token[0], marks[token.start() : token.end()]) for token in tokens]
        # A sentence has such words as "the" too.
        is_sentence = not all(wordings) and " " in self.text[start:end]
        for token, is_wording in zip(tokens, wordings, strict=True):
            first, last = token.span()
            if is_wording and (any(marks[first:last]) or not is_sentence):
                first -= 1 if self.text.endswith(("/", "\\", " "), start, start + first) else 0
                marks[first:last] = b"\1" * (last - first)
            else:
                marks[first:last] = bytes(last - first)
        for run in re.finditer(b"\1+", marks):
            self.name(start + run.start(), start + run.end())

    def _url(self, start: int, end: int, *, needs_host: bool) -> bool:
        """Keep an address's parts, if it is one. With `needs_host`, one with no scheme must start with a sure host."""
        plain = self._plain
        scheme = _SCHEME.match(plain, start, end)
        first = scheme.end() if scheme else start
        if not scheme and self._starts_with_folder(start):
            return False
        if scheme and plain.startswith("/", first):
            self.keep(start, first)
            self.path(first, end)
            return True
        host = self._host(first, end)
        if not scheme and not (host and (_is_sure_host(host) or (not needs_host and ":" in host[0]))):
            return False
        self.keep(start, first)
        # People leave `@`, `/` and `#` unescaped in passwords, so a login runs to the last `@`.
        if (at := plain.rfind("@", first, end)) >= 0 and not (host and _is_sure_host(host)):
            self._login(first, at)
            host = self._host(at + 1, end)
        is_sure = host and (_is_sure_host(host) or ":" in host[0])
        if host and (is_sure or host.end() < end):
            # In mixed case, a lone word may be the start of a key that was cut off before its `@`.
            if is_sure or host[0] in (host[0].lower(), host[0].upper()):
                self.host(*host.span())
            self._after_host(host.end(), end)
        return True

    def host(self, start: int, end: int) -> None:
        """Keep a host's domain and port, and those of its other labels that are known to be harmless."""
        self.name(start, end)
        for first, last in private_parts(self._plain[start:end]):
            self.hide(start + first, start + last)

    def _host(self, start: int, end: int) -> re.Match[str] | None:
        return _HOST.match(self._plain, start, end) or _HOST_WITH_REFERENCE.match(self._plain, start, end)

    def _login(self, start: int, at: int) -> None:
        self.keep(start if self.text[start:at] == "git" else at, at + 1)
        if (colon := self._plain.find(":", start, at)) >= 0:
            self.keep(colon, colon + 1)

    def _after_host(self, start: int, end: int) -> None:
        plain = self._plain
        query = min((at for sign in "?#," if (at := plain.find(sign, start, end)) >= 0), default=end)
        for step in _URL_STEP.finditer(plain, start, query):
            name = step[1].lower()
            known = (
                name in keywords.URL_STEPS
                or _API_VERSION.fullmatch(name)
                or is_near(name, "mcp")
                or is_near(name, "sse")
            )
            self.keep(step.start(), step.end() if known else step.start(1))
        self.keep(query, min(query + 1, end))
        for parameter in _PARAMETER.finditer(plain, query, end) if plain.startswith("?", query) else ():
            self.name(*parameter.span())
            # What follows a credential's name may hold `&` itself.
            if hint_of(parameter[0][1:-1]) in (Hint.SECRET, Hint.DOUBTFUL):
                if (sign := plain.find("&", parameter.end(), end)) >= 0:
                    self.keep(sign, sign + 1)
                break

    def _starts_with_folder(self, start: int) -> bool:
        index = bisect_left(self._starts, start)
        if self._starts[index : index + 1] != [start]:
            return False
        found = self._references[index]
        return found.form is Form.EDITOR or found.name.lower().endswith(tuple(keywords.FOLDER_ENDINGS))

    def path(self, start: int, end: int) -> None:
        plain = self._plain
        if self._starts_with_folder(start) or _FILE.fullmatch(plain, start, min(end, start + 1000)):
            self._steps(plain, start, end)
        elif (mistyped := MISTYPED_REFERENCE.match(plain, start, end)) and plain.startswith("/", mistyped.end()):
            self._steps(plain, mistyped.end(), end)
        elif anchor := _ANCHOR.match(plain, start, end):
            steps = re.split(r"[/\\]+", plain[start : min(end, start + 200)].rstrip("/\\"))
            # A password or a key can start with a slash.
            is_usual = anchor[0] or len(steps) < 2 or steps[1].lower() in (*keywords.ROOT_FOLDERS, MASK.lower())
            if is_usual or (len(steps) > 2 and not looks_random("".join(steps))):
                self.keep(*anchor.span())
                self._steps(plain, anchor.end(), end)
        elif plain[start : start + 1].isalpha() and plain.startswith(":Users", start + 1):
            self.keep(start, start + 7)  # A path that lost its backslashes.

    def _steps(self, plain: str, position: int, end: int) -> None:
        previous, is_home = "", False
        # Its slashes cut a base64 key into what look like short steps.
        if (run := _BASE64.search(plain, position, end)) and (plain.startswith("=", run.end()) or looks_random(run[0])):
            if run[0][0] == "/":
                self.keep(run.start(), run.start() + 1)
            end = run.start()
        while position < end and (step := _STEP.match(plain, position, end)):
            name, first = step["name"], step.start("name")
            self.keep(position, first)
            position = step.end()
            if is_home and name.lower() not in keywords.SHARED_HOMES:
                position = rest.end() if (rest := _ESCAPED_REST.match(plain, position, end)) else position
            elif names_user(name, self._users) or _FLATTENED_HOME.search(name):
                self.hide(first, step.end())
            elif " " in name and (previous == "bin" or _FILE.fullmatch(name.partition(" ")[0][:200])):
                self.name(first, first + name.index(" "))  # A program and its arguments.
                return
            elif " " in name and step.end() == end and not (name.istitle() or _FILE.fullmatch(name[-200:].split()[-1])):
                self.name(first, first + name.index(" "))
            else:
                self.name(first, step.end())
            is_home = name.lower() in keywords.HOMES or (previous == "home" and bool(_GROUP_OF_HOMES.fullmatch(name)))
            previous = name
        if position < end and plain[position] in "/\\":
            self.keep(position, position + 1)


def is_keyword(word: str) -> bool:
    """Whether a word is one of the fixed choices or subcommands, or a slip of the hand for one."""
    lowered = word.lower()
    if lowered in keywords.CHOICES or _is_transport(word) or word in keywords.SUBCOMMANDS:
        return True
    # Too many short words are one letter from another, so there only a swap counts.
    return any(
        is_near(lowered, meant) and (len(meant) > 3 or sorted(lowered) == sorted(meant))
        for meant in keywords.OFTEN_MISTYPED
    )


def _is_transport(word: str) -> bool:
    return word.replace("-", "").replace("_", "").isalpha() and transport_meant(word) is not None


def _is_wording(token: str, marks: bytearray) -> bool:
    """Whether a word is a placeholder from end to end. `marks` has a 1 for each character that surely is."""
    words = _LETTERS.findall(token.lower())
    if all(marks) or (words and _has_no_digit(token) and keywords.FILLERS.issuperset(words)):
        return True
    # A short prefix is a vendor's, as in sk-your-key. The words in between name the service.
    spoken = _SPOKEN_WORDS.fullmatch(token)
    if spoken is None or not any(marks):
        return False
    first, last = spoken["words"].lower().replace("_", "-").partition("-")[0], words[-1]
    opens = marks[0] or marks[spoken.start("words")] or first in keywords.FILLERS
    return bool(opens and (marks[-1] or last in keywords.FILLERS))


def _has_no_digit(text: str) -> bool:
    return not any(map(str.isdigit, text))


def _is_sure_host(match: re.Match[str]) -> bool:
    """Whether it is plainly a host, as against a user's name or any word."""
    host = (match.groupdict().get("host") or "\0").lower()
    if "\0" in host:
        return ":" not in match[0] or "@" not in match.string[match.end() : match.endpos]
    ending = host.rpartition(".")[2]
    if host == "localhost" or host[0] == "[" or _IP.fullmatch(host):
        return True
    has_scheme = match.string.endswith(("/", "@"), 0, match.start())
    return "." in host and (ending in keywords.TOP_LEVEL_DOMAINS or (has_scheme and ending.isalpha()))
