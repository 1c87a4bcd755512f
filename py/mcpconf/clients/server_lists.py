"""The lists by which apps allow and deny servers: the forms of their items, and the one matcher."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mcpconf.base.patterns import regex
from mcpconf.syntax.tree import Node

ALLOWED, DENIED = "allowedMcpServers", "deniedMcpServers"
EDITOR_ALLOWED, EDITOR_DENIED = "chat.mcp.allowedServers", "chat.mcp.deniedServers"
APPROVED, REJECTED, DISABLED = "enabledMcpjsonServers", "disabledMcpjsonServers", "disabledMcpServers"
NAME, COMMAND, URL = "serverName", "serverCommand", "serverUrl"

_ADDRESS = regex(r"(?s)([^/:]++)://(?:[^/?#@]*+@)?(\[[^\]]*+\]|[^/:?#]*+)(?::([\d*]*+))?([/?#].*)?")
_USUAL_PORTS = {"http": "80", "https": "443"}

Test = Callable[[str], bool]


class Subject(NamedTuple):
    """What a list is matched against. These are real values, which may not be shown."""

    name: str
    # The command and its arguments, for a local server.
    words: Sequence[str] | None = None
    url: str | None = None


class Pattern(NamedTuple):
    """One item of a list. A server fits if it passes every test that the item has."""

    node: Node
    name: str | None = None
    words: Sequence[Test] | None = None
    any_arguments: bool = False
    url: Test | None = None
    has_wildcards: bool = False

    def fits(self, subject: Subject, spelling: Callable[[str], str] = str) -> bool:
        """Whether the item matches a server. `spelling` gives the form in which the app compares names."""
        is_same = fits_stars if self.has_wildcards else str.__eq__
        if self.name is not None and not is_same(spelling(self.name), spelling(subject.name)):
            return False
        if self.url and not (subject.url is not None and self.url(subject.url)):
            return False
        if self.words is None:
            return True
        words = (subject.words or ())[: 1 if self.any_arguments else None]
        return len(words) == len(self.words) and all(test(word) for test, word in zip(self.words, words, strict=True))


# Gives the items of a list that its app understands.
ListForm = Callable[[Node], list[Pattern]]


def names(listed: Node) -> list[Pattern]:
    return [Pattern(item, item.value) for item in listed.items if item.kind == "string"]


def wildcard_names(listed: Node) -> list[Pattern]:
    return [pattern._replace(has_wildcards=True) for pattern in names(listed)]


def allowed_objects(listed: Node) -> list[Pattern]:
    """Read items that each give one name, one command line or one address."""
    return [pattern for item in listed.items if (pattern := _object(item, ignores_last_slash=False))]


def denied_objects(listed: Node) -> list[Pattern]:
    return [pattern for item in listed.items if (pattern := _object(item, ignores_last_slash=True))]


def _object(item: Node, *, ignores_last_slash: bool) -> Pattern | None:
    given = [key for key in (NAME, COMMAND, URL) if key in item.members]
    if len(given) != 1:
        return None
    value = item.members[given[0]]
    if given == [COMMAND]:
        is_line = bool(value.items) and all(word.kind == "string" for word in value.items)
        return Pattern(item, words=[word.value.__eq__ for word in value.items]) if is_line else None
    if not value.text:
        return None
    if given == [NAME]:
        return Pattern(item, value.text)
    return Pattern(item, url=lambda url: _address_fits(value.value, url, ignores_last_slash=ignores_last_slash))


def _address_fits(pattern: str, url: str, *, ignores_last_slash: bool) -> bool:
    """Compare part by part, so that a `*` in the host cannot reach into the path."""
    wanted, found = _ADDRESS.fullmatch(pattern), _ADDRESS.fullmatch(url)
    if wanted is None or found is None:
        return pattern in ("*", url)
    scheme, host, port, path = wanted.groups("")
    usual = _USUAL_PORTS.get(found[1].lower(), "")
    own_path = found[4] or "/"
    paths = (own_path, own_path + "/", own_path.removesuffix("/")) if ignores_last_slash else (own_path,)
    return (
        fits_stars(scheme.lower(), found[1].lower())
        and fits_stars(host.lower().removesuffix("."), found[2].lower().removesuffix("."))
        and fits_stars(port or ("*" if "*" in host else usual), found[3] or usual)
        and any(fits_stars(path or "*", one) for one in paths)
    )


def fits_stars(pattern: str, text: str) -> bool:
    """Whether the whole text fits a pattern in which only `*` is special."""
    from fnmatch import fnmatchcase

    return fnmatchcase(text, re.sub(r"[\[?]", r"[\g<0>]", pattern))


def identities(table: Node) -> list[Pattern]:
    """Read Codex's table from each name to the command or the address that it must have."""
    return [pattern for name, entry in table.members.items() if (pattern := _identity(name, entry))]


def _identity(name: str, entry: Node) -> Pattern | None:
    command, url = entry.at(("identity", "command")), entry.at(("identity", "url"))
    if command and command.kind == "string":
        return Pattern(entry, name, [_test(command)], any_arguments=True)
    if command and (program := command.members.get("executable")):
        arguments = command.members["args"].items if "args" in command.members else ()
        return Pattern(entry, name, [_test(word) for word in (program, *arguments)])
    return Pattern(entry, name, url=_test(url)) if url else None


def _test(node: Node) -> Test:
    given = {key: member.text for key, member in node.members.items()}
    how, value = given.get("match"), given.get("value")
    if how == "regex":
        try:
            expression = re.compile(given.get("expression") or "")
        except (re.error, RecursionError, OverflowError):
            return lambda text: False
        return lambda text: expression.fullmatch(text) is not None
    if how == "prefix" and value is not None:
        return lambda text: text.startswith(value)
    return lambda text: text == (value if how == "exact" else node.text)


def admits(patterns: Sequence[Pattern], subject: Subject) -> bool:
    """Whether an allow list lets a server in."""
    return any(pattern.fits(subject) for pattern in deciding(patterns, subject))


def deciding(patterns: Sequence[Pattern], subject: Subject) -> Sequence[Pattern]:
    """The items that count for a server. Once a list has a command, names no longer do for local ones; so for URLs."""
    is_local = subject.words is not None
    exact = [one for one in patterns if one.name is None and (one.words is not None) == is_local]
    return exact or patterns
