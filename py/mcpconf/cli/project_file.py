"""Reads mcpconf.toml. docs/repositories.md describes it; what it can hold today, later releases must open."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple, NoReturn

import tomli

from mcpconf import syntax
from mcpconf.analysis import Settings
from mcpconf.base.messages import Message, _, quoted_list
from mcpconf.base.positions import Lines
from mcpconf.base.printable import shortened
from mcpconf.base.records import Record, replace
from mcpconf.base.rule import SEVERITIES, Severity
from mcpconf.cli.console import UnusableFileError
from mcpconf.cli.files import read_text
from mcpconf.clients import client_ids
from mcpconf.rules import all_rules
from mcpconf.syntax.tree import Kind, Node
from mcpconf.workspace.allowed import UNLISTED_SERVER, Allowed

_KINDS = {"object": _("a table"), "array": _("a list"), "string": _("text in quotes")}
_MOST_CHOICES = 5
_JUST_THE_NAME = _("Write just the name, with no version.")
# It would never match, and the server would be refused with no word of why.
_MORE_THAN_A_NAME = {
    "packages": (r"[^:]@|[=<>]", _JUST_THE_NAME),
    "images": (r"@|:[^/]*$", _JUST_THE_NAME),
    "hosts": (r"[/@]|^[^:]*:\d+$", _("Write just the host, such as mcp.example.com.")),
}
# Names that a file written for an earlier release may hold, and the rules that each stood for.
_FORMER_RULES = {
    "client-pitfall": (
        *("command-line-address", "crashing-value", "cut-command", "disputed-transport-type", "fatal-reference"),
        *(
            "incomplete-input",
            "local-servers-off",
            "name-breaks-tools",
            "newer-toml",
            "refused-auth",
        ),
        *("type-without-effect", "unset-project-folder", "untyped-address", "variable-from-own-env"),
    ),
    "stays-enabled": (),
}


class Ignore(NamedTuple):
    """A finding is left out if it fits all that is given."""

    rule: str | None = None
    path: str | None = None
    server: str | None = None


class Project(Record, frozen=True):
    folder: Path
    exclude: Sequence[str]
    clients: Mapping[str, str]
    levels: Mapping[str, Severity]
    ignore: Sequence[Ignore]
    allow: Allowed | None

    def excludes(self, file: str | None) -> bool:
        return any(self._matches(pattern, file) for pattern in self.exclude)

    def applied(self, file: str | None, given: Settings) -> Settings:
        """What the command line says comes first."""
        clients = [client for pattern, client in self.clients.items() if self._matches(pattern, file)]
        ignored = [one for one in self.ignore if one.path is None or self._matches(one.path, file)]
        if self.excludes(file):
            ignored.append(Ignore())
        return replace(
            given,
            client=given.client or (clients[-1] if clients else None),
            excused={(one.rule, one.server) for one in ignored},
            levels={UNLISTED_SERVER.id: "error", **self.levels},
            demands=[self.allow.check] if self.allow is not None else [],
        )

    def _matches(self, pattern: str, file: str | None) -> bool:
        """Whether a path pattern covers the file.

        As in .gitignore: with no slash but a last one, a pattern is a name at any depth.
        """
        if file is None or not (path := Path(file)).is_relative_to(self.folder):
            return False
        names = [name for name in pattern.split("/") if name not in ("", ".")]
        return _leads_to(names if "/" in pattern.rstrip("/") else ["**", *names], path.relative_to(self.folder).parts)


def _leads_to(pattern: Sequence[str], parts: Sequence[str]) -> bool:
    """To the file, or to a folder above it."""
    reached = {0}
    for name in pattern:
        if name == "**":
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {depth + 1 for depth in reached if depth < len(parts) and fnmatchcase(parts[depth], name)}
        if not reached:
            return False
    return True


def read_project(path: str, folder: str | None = None) -> Project:
    """Read a project file, whose paths start from `folder`, or else from its own.

    Raises `UnusableFileError` for the first thing that is wrong, with its line.
    """
    shown = os.path.relpath(path) if Path(path).is_relative_to(Path.cwd()) else path
    return _Reader(shown, read_text(shown).removeprefix("\ufeff")).project(
        Path(folder) if folder else Path(path).parent
    )


class _Reader:
    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._text = text

    def project(self, folder: Path) -> Project:
        top = self._table(self._root(), ("exclude", "clients", "levels", "ignore", "allow"))
        clients, levels = (self._table(top.get(key)) for key in ("clients", "levels"))
        allow = {key: self._names(key, node) for key, node in self._table(top.get("allow"), Allowed._fields).items()}
        return Project(
            folder,
            [self._pattern(node) for node in self._items(top.get("exclude"))],
            {self._pattern(node.label): self._client(node) for node in clients.values()},
            self._levels(levels),
            [ignore for node in self._items(top.get("ignore")) for ignore in self._ignores(node)],
            Allowed(**allow) if "allow" in top else None,
        )

    def _root(self) -> Node | None:
        try:
            tomli.loads(self._text)
        except tomli.TOMLDecodeError as error:
            self._refuse(error.pos, _("The file is not valid TOML: {reason}.", reason=shortened(error.msg)))
        except (RecursionError, ValueError):
            pass  # Past a limit, which the next reading names.
        # This reading knows where each value stands.
        document = syntax.read(self._text, "toml")
        for slip in document.slips:
            self._refuse(slip.start, slip.message)
        return document.root

    def _refuse(self, offset: int, message: Message) -> NoReturn:
        raise UnusableFileError(f"{self._path}:{Lines(self._text).position(offset)[0]}", message)

    def _expect(self, node: Node, kind: Kind) -> Node:
        if node.kind != kind:
            self._refuse(node.label.start, _("The value here must be {kind}.", kind=_KINDS[kind]))
        return node

    def _table(self, node: Node | None, keys: Collection[str] | None = None) -> Mapping[str, Node]:
        members = self._expect(node, "object").members if node else {}
        for member in members.values() if keys else ():
            self._one_of(member.label, keys or (), _("key"))
        return members

    def _items(self, node: Node | None) -> Iterator[Node]:
        return iter(self._expect(node, "array").items if node else ())

    def _names(self, key: str, node: Node) -> list[str]:
        surplus, advice = _MORE_THAN_A_NAME[key]
        for item in self._items(node):
            if re.search(surplus, self._word(item)):
                self._refuse(item.start, advice)
        return [item.value for item in node.items]

    def _word(self, node: Node) -> str:
        word: str = self._expect(node, "string").value
        if not word.strip():
            self._refuse(node.start, _("The value here must not be empty."))
        return word

    def _pattern(self, node: Node) -> str:
        pattern = self._word(node)
        if "\\" in pattern or pattern.startswith("!") or ".." in pattern.split("/"):
            self._refuse(node.start, _('Write a path from the folder of this file, with "/", and without ".." or "!".'))
        return pattern

    def _one_of(self, node: Node, known: Collection[str], what: Message) -> str:
        word = self._word(node)
        if word not in known:
            hint = _("Use one of {words}.", words=quoted_list(known))
            if nearest := get_close_matches(
                word[:100].lower(), known, n=1, cutoff=0.5 if len(known) <= _MOST_CHOICES else 0
            ):
                hint = _('Did you mean "{word}"?', word=nearest[0])
            self._refuse(
                node.start, _('Unknown {what}: "{word}". {hint}', what=what, word=shortened(word, 40), hint=hint)
            )
        return word

    def _rules(self, node: Node) -> Sequence[str]:
        former = _FORMER_RULES.get(self._word(node))
        return [self._one_of(node, all_rules(), _("rule"))] if former is None else former

    def _levels(self, members: Mapping[str, Node]) -> dict[str, Severity]:
        """The level of each rule. Its own name decides against a former name that covers it."""
        ordered = sorted(members.values(), key=lambda node: node.label.value not in _FORMER_RULES)
        return {rule: self._level(node) for node in ordered for rule in self._rules(node.label)}

    def _client(self, node: Node) -> str:
        return self._one_of(node, client_ids(), _("client"))

    def _level(self, node: Node) -> Severity:
        if node.value in ("off", "ignore", False):
            self._refuse(node.start, _("To turn a rule off, name it in an [[ignore]] table."))
        return SEVERITIES[SEVERITIES.index(self._one_of(node, SEVERITIES, _("level")))]

    def _ignores(self, node: Node) -> list[Ignore]:
        members = self._table(node, (*Ignore._fields, "reason"))
        if "reason" in members:
            # It is for those who read the file.
            self._word(members["reason"])
        if not members.keys() - {"reason"}:
            self._refuse(node.start, _("An [[ignore]] table needs a rule, a path or a server."))
        rule, path, server = map(members.get, ("rule", "path", "server"))
        scope = Ignore(None, self._pattern(path) if path else None, self._word(server) if server else None)
        return [scope._replace(rule=name) for name in self._rules(rule)] if rule else [scope]
