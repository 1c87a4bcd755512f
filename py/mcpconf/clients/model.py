"""The terms in which a client's file describes it. Every default is the behaviour of `generic`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal

from mcpconf.base.addresses import Transport
from mcpconf.base.keys import USUAL_ROOT_KEY
from mcpconf.base.messages import Message, _
from mcpconf.base.records import Record, fresh, replace
from mcpconf.clients.gates import Gates
from mcpconf.clients.installers import Installer
from mcpconf.clients.locations import Location, Paths
from mcpconf.clients.quirks import EntryQuirk, FileQuirk, Switch
from mcpconf.clients.roles import Role, Side
from mcpconf.clients.shapes import ANYTHING, FILLED_TEXT, TEXT, TEXT_LIST, TEXT_MAP, Shape
from mcpconf.clients.variables import Variables
from mcpconf.syntax.tree import KeyPath, Node, Syntax

SYSTEMS = ("windows", "macos", "linux")

Handling = Literal["rejected", "ignored", "unknown"]
SECONDS, MILLISECONDS = 1000, 1


class Field(Record, frozen=True):
    """A key of a server entry. A dot in `key` stands for nesting. Of two fields in one role, the first wins."""

    key: str
    shape: Shape = ANYTHING
    role: Role = "other"
    side: Side | None = None
    # False where the evidence, or only one variant of the client, cannot support an error for a bad value.
    firm: bool = True
    required: bool = False
    # What to write where it is required. For "approve_all" and "included_tools", the value that means every tool.
    usual: Any = None
    milliseconds: int = 0
    implies: Transport | None = None


TYPE = Field("type", TEXT, "type")
COMMAND = Field("command", FILLED_TEXT, "command", "local")
ARGS = Field("args", TEXT_LIST, "args", "local")
ENV = Field("env", TEXT_MAP, "env", "local")
CWD = Field("cwd", TEXT, "cwd", "local")
URL = Field("url", TEXT, "url", "remote")
HEADERS = Field("headers", TEXT_MAP, "headers", "remote")
COMMON_FIELDS = (TYPE, COMMAND, ARGS, ENV, URL, HEADERS)


class Start(Record, frozen=True):
    """How a client starts a local server."""

    working_folder: Literal["project", "undefined", "unknown"] = "unknown"
    withheld_env: frozenset[str] = frozenset()
    # False: a server gets only a few variables besides the entry's own.
    inherits_env: bool = True
    # The command and its arguments are joined, unquoted, into one line for a shell.
    uses_shell: bool = False
    # A command that holds its own arguments is cut into words.
    splits_command: bool = False
    # On Windows: a bare `npx` starts without `cmd /c`; arguments with spaces are split.
    finds_cmd_scripts: bool = False
    mangles_spaces: bool = False
    # On Windows, the programs before which the client puts `cmd /c` itself. "*" is all.
    through_cmd: tuple[str, ...] = ()
    # With one of these files beside its config, the app likely runs in a container, and its servers with it.
    contained_by: tuple[str, ...] = ()


class Transports(Record, frozen=True):
    """How an entry says whether it is a local or a remote server."""

    # The first spelling of each transport is the one that mcpconf writes.
    types: Mapping[str, Transport] = {"stdio": "stdio", "http": "http", "streamable-http": "http", "sse": "sse"}
    type_required: bool = False
    type_decides: bool = True
    # Whether converted entries name their type even where the client could tell.
    writes_type: bool = True
    # What a `url` with no type is: "either" if the client finds out, None if it refuses the entry.
    untyped_url: Transport | Literal["either"] | None = "either"
    # Choices that also reach an endpoint of the other HTTP transport.
    falls_back: tuple[Transport, ...] = ()
    command_and_url: Side | Literal["rejected", "unknown"] = "unknown"

    @property
    def has_remote(self) -> bool:
        return self.untyped_url is not None or any(meaning != "stdio" for meaning in self.types.values())


class Strictness(Record, frozen=True):
    """What a client does with an entry that it does not expect."""

    other_types: Handling = "unknown"
    # "checked" is ignored too, but only if its value is of the right kind.
    other_side_fields: Handling | Literal["checked"] = "unknown"
    unknown_fields: Handling = "unknown"
    wrong_values: Handling = "unknown"
    # "rejected" means that the address must parse as it is written, whatever its scheme.
    bad_urls: Handling = "unknown"


# The usual validator: it checks the fields that it knows, and passes over the rest.
SCHEMA = Strictness("rejected", "ignored", "ignored", "rejected", bad_urls="ignored")
# No validator: a bad entry is listed, and fails when it is started.
UNCHECKED = Strictness("ignored", "ignored", "ignored", "ignored", bad_urls="ignored")


class Naming(Record, frozen=True):
    """What a client makes of a server's name."""

    reserved: tuple[str, ...] = ()
    # Matches the characters that make a name illegal.
    forbidden: str | None = None
    description: Message | None = None
    # An illegal name costs what any bad entry costs. Otherwise that server is skipped.
    is_validated: bool = False
    # The name by which the client knows the server. Two with the same one clash.
    canonical: Callable[[str], str] = str


class Dialect(Record, frozen=True):
    """How a client reads one server entry."""

    fields: tuple[Field, ...] = COMMON_FIELDS
    transports: Transports = fresh(Transports)
    strictness: Strictness = fresh(Strictness)
    bad_entry_costs: Literal["entry", "file", "unknown"] = "unknown"
    naming: Naming = fresh(Naming)
    variables: Variables = fresh(Variables)
    start: Start = fresh(Start)
    # The app supplies the server itself, so the entry has no command or address.
    builtin: bool = False

    # Picks another dialect for an entry in another form, given the entry and the path of its container.
    variant: Callable[[Node, KeyPath], Dialect | None] | None = None
    quirks: tuple[EntryQuirk, ...] = ()

    @cached_property
    def by_key(self) -> Mapping[str, Field]:
        return {known.key: known for known in self.fields}

    @cached_property
    def groups(self) -> frozenset[str]:
        """Keys that only hold other fields."""
        return frozenset(known.key.partition(".")[0] for known in self.fields if "." in known.key)

    @cached_property
    def required(self) -> tuple[Field, ...]:
        return tuple(known for known in self.fields if known.required)

    def field_for(self, role: Role, transport: Transport | None = None) -> Field | None:
        return next((f for f in self.fields if f.role == role and f.implies in (None, transport)), None)

    def key_for(self, role: Role) -> str:
        known = self.field_for(role)
        return known.key if known else role

    def spelling(self, transport: Transport) -> str | None:
        return next((word for word, meaning in self.transports.types.items() if meaning == transport), None)


def nested_under(group: str, fields: Iterable[Field]) -> tuple[Field, ...]:
    return tuple(replace(known, key=f"{group}.{known.key}") for known in fields)


JSONC = frozenset({"comment", "trailing-comma"})
BOM = frozenset({"byte-order-mark"})


class Parser(Record, frozen=True):
    """What the client's parser makes of a text that is not clean."""

    # Slips, by rule id: accepted; accepted by some versions only; refused for want of facts.
    tolerates: frozenset[str] = frozenset()
    disputed: Mapping[str, Message] = MappingProxyType({})
    untested: frozenset[str] = frozenset()
    may_be_blank: bool = False
    duplicates: Literal["last wins", "first wins", "rejected", "unknown"] = "unknown"


class Layout(Record, frozen=True):
    """What a file holds under and around its root key."""

    root_required: bool = True
    servers_listed: bool = False
    # The root key holds the fields of the file's only server.
    one_server: bool = False
    # What the whole file may be, in place of a root key.
    bare: Literal["map", "server"] | None = None
    # A root key may be among them, for a value that it can have in place of servers.
    root_fields: tuple[Field, ...] = ()
    holds_other_settings: bool = False


SETTINGS_FILE = Layout(root_required=False, holds_other_settings=True)


class Signs(Record, frozen=True):
    """How a file is told from every other client's."""

    # Path endings, in lower case, with `*` for any name and `**` for any folders.
    # `names` identify the client; other apps use `shared_names` too.
    names: tuple[str, ...] = ()
    shared_names: tuple[str, ...] = ()
    # Part of the address in "$schema".
    schema: str | None = None
    # Given the top-level object.
    recognises: Callable[[Node], bool] | None = None
    # Pieces of text that only this file holds.
    marks: tuple[str, ...] = ()
    # Some of the app's other top-level keys, with `*` for any text. They decide between files of one name.
    settings: tuple[str, ...] = ()


class ConfigFile(Record, frozen=True):
    """One kind of file that a client reads."""

    dialect: Dialect
    signs: Signs
    locations: tuple[Location, ...] = ()
    # What people call it, where the client has several.
    label: Message | None = None
    syntax: Syntax = "json"
    parser: Parser = fresh(Parser)
    # The first is where mcpconf puts servers. `*` stands for any key.
    roots: tuple[KeyPath, ...] = ((USUAL_ROOT_KEY,),)
    layout: Layout = fresh(Layout)
    quirks: tuple[FileQuirk, ...] = ()
    switched_off: Switch | None = None
    # Given the path of a server's container, the path of the list whose names are off, if it has one.
    off_list: Callable[[KeyPath], KeyPath | None] = lambda container: None
    # Where `doctor` looks too. Few people have these, so they are never offered as the place for a file.
    rare_locations: tuple[Location, ...] = ()
    # Where the app keeps copies of it.
    backup_folders: tuple[str, ...] = ()
    # While it cannot be read, the app starts no server of its other files either.
    is_vital: bool = False
    # Picks another reading, given the top-level object.
    variant: Callable[[Node], ConfigFile | None] | None = None

    @property
    def menu_name(self) -> str:
        """A file name that selects this file."""
        return (*self.signs.names, *self.signs.shared_names)[0].replace("**", "*").replace("*", "servers")

    @property
    def real_name(self) -> str:
        """The name under which the client reads it."""
        paths = [path for place in self.locations for path in place.paths.values()] or [self.menu_name]
        return paths[0].replace("\\", "/").rpartition("/")[2].replace("*", "servers")

    @property
    def title(self) -> Message:
        return self.label or _("{key}", key=self.real_name)

    @property
    def root_name(self) -> str:
        return ".".join(self.roots[0])


RESTART_APP = _("Quit the app fully, not just its window, and open it again.")
RESTART_COMMAND = _("End the running session and start a new one.")
TRUST_FOLDER = _("A project's servers start only once you trust its folder.")
APPROVE_SERVERS = _("A project's servers start only once you approve them.")
RELOADS_ITSELF = _("The app reads the file again by itself when you save it.")
RELOAD_EDITOR = _("Restart the server from the MCP panel, or reload the editor's window.")


class Client(Record, frozen=True):
    """An app that reads MCP configs."""

    id: str
    name: str
    # The first is assumed for pasted text, and is where a converted config goes.
    files: tuple[ConfigFile, ...]
    evidence: Literal["observed", "source", "docs", "second-hand", "convention"]
    version: str | None
    checked: str
    sources: tuple[str, ...]
    restart: Message = RESTART_APP
    # How to open the file from inside the app.
    menu: Message | None = None
    # Files that only their full name selects, never a pasted text.
    extra_files: tuple[ConfigFile, ...] = ()
    gates: Gates = fresh(Gates)
    # How to turn one server off, where its file has no way.
    switch: Message | None = None
    # What becomes of a server that two of its files name: one entry wins, or their fields are merged.
    merges: Literal["entries", "fields", "unknown"] = "unknown"
    # Where the log is, as a glob or in words.
    logs: Paths | Message | None = None
    other_logs: tuple[Paths, ...] = ()
    # The logs that hold one server each, given the working folder and the server's name.
    server_logs: Callable[[str, str], Location] | None = None
    status_command: str | None = None
    # A graphical app does not see what a shell profile sets.
    graphical: bool = True
    # Its `mcp add` command and install links, made only when a text holds one.
    installer: Callable[[], Installer] = Installer
    # Graphical, but it starts a shell to learn the PATH. An editor's extensions get the editor's.
    asks_shell: bool = False
    # Path endings where people put servers in vain.
    unread: tuple[str, ...] = ()
    # For every system. What concerns one path is a note on its location.
    advice: tuple[Message, ...] = ()
    # The system that it runs on, if there is only one.
    only_system: str | None = None
    # One of the few apps to offer first.
    is_main: bool = False

    @property
    def is_generic(self) -> bool:
        return self.evidence == "convention"

    @property
    def is_first_hand(self) -> bool:
        return self.evidence in ("observed", "source")

    @property
    def title(self) -> Message:
        return _("Common format (mcpServers)") if self.is_generic else _("{key}", key=self.name)
