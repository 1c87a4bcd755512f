"""What keeps an app from starting a well-formed server: trust, approval, switches and lists.

A client's file states its gates in these terms. They see the computer only through a `Host`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from mcpconf.base.messages import Message, _
from mcpconf.base.records import Record
from mcpconf.base.references import Form, deliberate_references, substituted
from mcpconf.clients.locations import Location, Scope
from mcpconf.clients.server_lists import (
    ALLOWED,
    DENIED,
    ListForm,
    Pattern,
    Subject,
    admits,
    allowed_objects,
    deciding,
    denied_objects,
    names,
)
from mcpconf.syntax.tree import Node, Syntax

if TYPE_CHECKING:
    from pathlib import PurePath

Hold = Literal["off", "blocked", "waiting", "elsewhere"]


class Setting(NamedTuple):
    """A value in one of an app's files."""

    path: PurePath
    scope: Scope
    # None for a file that lacks the value, does not exist, or is skipped by its app.
    node: Node | None = None

    @property
    def value(self) -> object:
        return self.node.value if self.node else None

    def at(self, *keys: str) -> Setting:
        return self._replace(node=self.node and self.node.at(keys))


class Stop(NamedTuple):
    """Why a server is held back, where that is decided, and the step that changes it."""

    status: Hold
    why: Message
    step: Message
    # None where a variable decides.
    setting: Setting | None


class Entry(Record, frozen=True):
    """A server's entry, or a whole file, as a gate sees it."""

    path: PurePath
    location: Location
    # The folder that a project's file was sought in.
    folder: PurePath
    subject: Subject = Subject("")


class Store(Record, frozen=True):
    """Files in which an app keeps the settings of its gates, the one that wins first."""

    locations: tuple[Location, ...]
    syntax: Syntax = "json"
    # The app skips a file that has any other slip.
    tolerates: frozenset[str] = frozenset({"byte-order-mark"})

    def at(self, *keys: str) -> Source:
        return lambda host: [found for file in host.files(self) if (found := file.at(*keys)).node]


class Host(Protocol):
    """The computer, for an app that is started in the working folder."""

    folder: PurePath
    repository: PurePath | None
    # For a linked worktree, the repository that it belongs to. Otherwise the same as `repository`.
    main_repository: PurePath | None

    def files(self, store: Store) -> list[Setting]:
        """The top-level value of each file that exists."""

    def usual(self, store: Store) -> Setting:
        """The user's own file, whether or not it exists."""

    def beside(self, path: PurePath) -> Setting:
        """The top-level value of one JSON file."""

    def found_at(self, place: Location) -> list[PurePath]:
        """The files that exist at a location."""

    def variable(self, name: str) -> str | None: ...

    def names(self, folder: PurePath) -> list[str]: ...

    def named(self, written: str) -> PurePath | None:
        """The place that a setting names, without links. None unless it is a full path."""

    def open_to_users(self, path: PurePath) -> PurePath | None:
        """The first of an existing file and its folders that someone other than root can change."""

    def shown(self, path: PurePath) -> str: ...


Source = Callable[[Host], Sequence[Setting]]
Stops = Iterable[tuple[Entry, Stop]]
Gate = Callable[[Host, Sequence[Entry]], Stops]


class Gates(Record, frozen=True):
    """An app's gates, by when it applies them. Of several that hold a server back, the first is named."""

    # On whole files, which the app then does not read.
    files: tuple[Gate, ...] = ()
    # On entries, before it compares names: another entry of the name then takes the place.
    entries: tuple[Gate, ...] = ()
    # On the entry that has won.
    winners: tuple[Gate, ...] = ()
    # The files that hold lists, so that these can be checked too.
    stores: tuple[Store, ...] = ()
    # Whether a plugin's file belongs to the version in use. Other versions are left out.
    is_live: Callable[[Host, PurePath], bool] = lambda host, path: True
    # The name by which its lists know a server of a plugin's file.
    add_on_name: Callable[[Host, PurePath, str], str] = lambda host, path, name: name
    # Tables of the variables that the app sets for itself, over those of the shell. The first wins.
    variables: Source = lambda host: ()
    # The folder of the plugin that a file belongs to.
    add_on_folder: Callable[[PurePath], PurePath] = lambda path: path.parent
    # Plugins' files that only a link or a manifest leads to. They count as files of this location.
    linked: Callable[[Host], Iterable[tuple[Location, PurePath]]] = lambda host: ()
    # Top-level keys of lists that it does not read, each with what to do instead.
    unread_lists: Mapping[str, Message] = MappingProxyType({})
    # Its settings have the lists mcp.allowed and mcp.excluded, of exact names.
    has_plain_mcp_lists: bool = False
    # It also has switches or questions whose answers cannot be read, as in a database.
    has_unseen: bool = False
    # A variable that holds a whole config, and outranks the files. Its value is not read.
    inline_config: str | None = None


ASK_ADMINISTRATOR = _("Ask your administrator to change it.")


def step_for(setting: Setting, own: Message) -> Message:
    """The step, unless only an administrator can take it."""
    return ASK_ADMINISTRATOR if setting.scope == "system" else own


def every(entries: Iterable[Entry], stop: Stop) -> Stops:
    return ((entry, stop) for entry in entries)


def of_project(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.location.scope == "project"]


def is_key_of(host: Host, written: str, folder: PurePath) -> bool:
    """Whether a key of the app's table of projects stands for this folder. One that ends in a slash never does."""
    return (not written.endswith(("/", "\\")) or folder == folder.parent) and host.named(written) == folder


def project_entry(host: Host, table: Setting, folder: PurePath) -> Setting:
    """Look a folder up in the app's table of projects."""
    keys = table.node.members if table.node else ()
    return next((table.at(key) for key in keys if is_key_of(host, key, folder)), table._replace(node=None))


def waits_for_trust(host: Host, app: str, setting: Setting) -> Stop:
    folder = host.shown(host.folder)
    why = _("You have not yet told {client} to trust the folder {folder}.", client=app, folder=folder)
    return Stop("waiting", why, _("Start {client} there, and answer yes when it asks.", client=app), setting)


def waits_for_approval(app: str, setting: Setting) -> Stop:
    step = _("Start {client} there, and answer yes when it asks.", client=app)
    return Stop("waiting", _("You have not yet approved it for this project."), step, setting)


class DenyList(Record, frozen=True):
    """Lists whose items add up, and hold back the servers that fit."""

    source: Source
    form: ListForm = names
    # A user's own list of this kind turns a server off. An administrator's always blocks it.
    status: Hold = "off"
    step: Message = _("Take it off that list.")
    spelling: Callable[[str], str] = str
    covers: Callable[[Entry], bool] = lambda entry: True

    def __call__(self, host: Host, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Stop]]:
        for listed in self.source(host):
            status: Hold = "blocked" if listed.scope == "system" else self.status
            why = _('The list "{key}" names it.', key=_key(listed))
            patterns = _patterns(self.form, listed)
            for entry in filter(self.covers, entries):
                if found := next((one for one in patterns if one.fits(entry.subject, self.spelling)), None):
                    yield entry, Stop(status, why, step_for(listed, self.step), listed._replace(node=found.node))


class AllowList(Record, frozen=True):
    """Lists that hold back every server that they do not admit. With no list, there is no limit."""

    source: Source
    form: ListForm = names
    # "common" keeps the names that every list has, and takes an empty result for no limit.
    several: Literal["joined", "common"] = "joined"
    covers: Callable[[Entry], bool] = lambda entry: True

    def __call__(self, host: Host, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Stop]]:
        # A value that is no list is skipped, but an administrator's then admits nothing.
        lists = [one for one in self.source(host) if one.scope == "system" or (one.node and one.node.kind == "array")]
        if self.several == "common":
            groups = [] if self.cancelled(host) else [(listed, _patterns(self.form, listed)) for listed in lists]
        else:
            joined = [pattern for listed in lists for pattern in _patterns(self.form, listed)]
            groups = [(listed, joined) for listed in lists[:1]]
        for listed, patterns in groups:
            for entry in filter(self.covers, entries):
                if not admits(patterns, entry.subject):
                    yield entry, _not_admitted(listed, patterns, entry.subject)

    def cancelled(self, host: Host) -> Sequence[Setting]:
        """The lists, if they have no name in common and the app takes that for no limit."""
        lists = self.source(host) if self.several == "common" else ()
        kept = [{pattern.name for pattern in _patterns(self.form, listed)} for listed in lists]
        return lists if kept and not set.intersection(*kept) else ()


def _not_admitted(listed: Setting, patterns: Sequence[Pattern], subject: Subject) -> Stop:
    key, step = _key(listed), _("Add it to that list.")
    named = next((pattern for pattern in patterns if pattern.name == subject.name), None)
    if not patterns:
        why = _('The allow list "{key}" has no valid item, so it admits no server.', key=key)
    elif named is None:
        why = _('The allow list "{key}" does not name it.', key=key)
    elif named in deciding(patterns, subject):
        why = _('The allow list "{key}" has its name, but with another command or address.', key=key)
        return Stop("blocked", why, _("Write it exactly as the list does."), listed._replace(node=named.node))
    else:
        why = _('The allow list "{key}" has commands or addresses, so its name alone does not admit it.', key=key)
        step = _("Add its whole command, or its address, to that list.")
    return Stop("blocked", why, step_for(listed, step), listed)


def _patterns(form: ListForm, listed: Setting) -> list[Pattern]:
    return form(listed.node) if listed.node else []


def _key(listed: Setting) -> str:
    """A list is found by its key, so that is the client's word and not the user's."""
    return str(listed.node.label.value) if listed.node else ""


def with_variables(source: Source) -> Source:
    """Expand ${NAME} in the lists' own items, as in the entries that they are compared with."""
    return lambda host: [one._replace(node=one.node and _expanded(host, one.node)) for one in source(host)]


def _expanded(host: Host, node: Node) -> Node:
    copy = Node(node.kind, node.start, node.end, node.value)
    if node.text:
        found = (one for one in deliberate_references(node.text) if one.form in (Form.BRACES, Form.DEFAULT))
        values = [(one, value) for one in found if (value := host.variable(one.name) or one.default) is not None]
        copy.value = substituted(node.text, values)
    copy.key, copy.items = node.key, [_expanded(host, item) for item in node.items]
    copy.members = {key: _expanded(host, member) for key, member in node.members.items()}
    return copy


def object_lists(store: Store, *, allowed: str = ALLOWED, denied: str = DENIED) -> tuple[DenyList, AllowList]:
    """The pair of lists that several apps took over from Claude Code. Deny beats allow."""
    return DenyList(store.at(denied), denied_objects, "blocked"), AllowList(store.at(allowed), allowed_objects)
