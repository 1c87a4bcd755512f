"""The terms in which a client's file describes it. Every default is the behaviour of `generic`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from mcpconf.base.addresses import Transport
from mcpconf.base.messages import Message, _
from mcpconf.base.references import Form
from mcpconf.clients.shapes import ANYTHING, FILLED_TEXT, TEXT, TEXT_LIST, TEXT_MAP, Shape
from mcpconf.syntax.tree import KeyPath, Node, Syntax

SYSTEMS = ("windows", "macos", "linux")

Side = Literal["local", "remote"]
Handling = Literal["rejected", "ignored", "unknown"]
Role = Literal[
    "name",
    "type",
    "command",
    "args",
    "env",
    "env_file",
    "forwarded_env",
    "cwd",
    "url",
    "headers",
    "header_variables",
    "bearer_token",
    "bearer_variable",
    "timeout",
    "startup_timeout",
    "enabled",
    "disabled",
    "approved_tools",
    "approve_all",
    "included_tools",
    "excluded_tools",
    "description",
    "other",
]
SECONDS, MILLISECONDS = 1000, 1
# These hold the names of variables, not their values.
NAMING_ROLES: tuple[Role, ...] = ("forwarded_env", "header_variables", "bearer_variable")
VALUE_ROLES: tuple[Role, ...] = ("command", "args", "env", "cwd", "url", "headers", "env_file", "bearer_token")


@dataclass(frozen=True, eq=False, slots=True)
class Field:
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


@dataclass(frozen=True)
class Variables:
    # The first form is the one that mcpconf writes.
    forms: tuple[Form, ...] = (Form.BRACES, Form.DEFAULT)
    places: tuple[Role, ...] = VALUE_ROLES
    # False: nothing is known against any notation, so none is flagged.
    known: bool = False
    editor_names: frozenset[str] = frozenset()
    tilde_places: tuple[Role, ...] = ()
    # Where an unset `$word` is cut out, and what protects a literal dollar there.
    dollar_eaten_in: tuple[Role, ...] = ()
    literal_dollar: str | None = None
    # References see only the variables that the entry itself names.
    own_env_only: bool = False
    caveat: Message | None = None

    def expands(self, form: Form, name: str, place: Role) -> bool:
        return place in self.places and (name in self.editor_names if form is Form.EDITOR else form in self.forms)


NO_VARIABLES = Variables(forms=(), known=True)


@dataclass(frozen=True)
class Start:
    """How a client starts a local server."""

    working_folder: Literal["project", "undefined", "unknown"] = "unknown"
    withheld_env: frozenset[str] = frozenset()
    # The command and its arguments are joined, unquoted, into one line for a shell.
    uses_shell: bool = False
    # A command that holds its own arguments is cut into words.
    splits_command: bool = False
    # On Windows: a bare `npx` starts without `cmd /c`; arguments with spaces are split.
    finds_cmd_scripts: bool = False
    mangles_spaces: bool = False
    # On Windows, the programs before which the client puts `cmd /c` itself. "*" is all.
    through_cmd: tuple[str, ...] = ()


class Quirk(NamedTuple):
    """Something that only this client does with a piece of the file. With `fatal`, no server loads."""

    node: Node
    message: Message
    help: Message
    fatal: bool = False
    # What to write in the place of `node`.
    better: str | None = None


class NameRule(NamedTuple):
    # Matches the characters that make a name illegal.
    forbidden: str
    description: Message


def _no_quirks(node: Node) -> Iterable[Quirk]:
    return ()


@dataclass(frozen=True, eq=False)
class Dialect:
    """How a client reads one server entry."""

    fields: tuple[Field, ...] = COMMON_FIELDS
    # The first spelling of each transport is the one that mcpconf writes.
    types: Mapping[str, Transport] = field(
        default_factory=lambda: {"stdio": "stdio", "http": "http", "streamable-http": "http", "sse": "sse"}
    )
    type_required: bool = False
    type_decides: bool = True
    # Whether converted entries name their type even where the client could tell.
    writes_type: bool = True
    # What a `url` with no type is: "either" if the client finds out, None if it refuses the entry.
    untyped_url: Transport | Literal["either"] | None = "either"
    # Choices that also reach an endpoint of the other HTTP transport.
    falls_back: tuple[Transport, ...] = ()
    remote: bool = True
    builtin: bool = False

    command_and_url: Side | Literal["rejected", "unknown"] = "unknown"
    other_types: Handling = "unknown"
    other_side_fields: Handling = "unknown"
    unknown_fields: Handling = "unknown"
    wrong_values: Handling = "unknown"
    # "rejected" means that the address must parse as it is written, whatever its scheme.
    bad_urls: Handling = "unknown"
    url_schemes: tuple[str, ...] = ("http", "https")
    refused_fields: tuple[str, ...] = ()
    bad_entry_costs: Literal["entry", "file", "unknown"] = "unknown"

    reserved_names: tuple[str, ...] = ()
    name_rule: NameRule | None = None

    variables: Variables = Variables()
    start: Start = Start()

    # Picks another dialect for an entry in another form, given the entry and the path of its container.
    variant: Callable[[Node, KeyPath], Dialect | None] | None = None
    quirks: Callable[[Node], Iterable[Quirk]] = _no_quirks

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
        return next((word for word, meaning in self.types.items() if meaning == transport), None)


def nested_under(group: str, fields: Iterable[Field]) -> tuple[Field, ...]:
    return tuple(replace(known, key=f"{group}.{known.key}") for known in fields)


def per_system(*, posix: str, windows: str, macos: str | None = None) -> Mapping[str, str]:
    return {"windows": windows, "macos": macos or posix, "linux": posix}


def in_home(path: str) -> Mapping[str, str]:
    return per_system(posix=f"~/{path}", windows="%USERPROFILE%\\" + path.replace("/", "\\"))


def in_project(path: str) -> Mapping[str, str]:
    return per_system(posix=path, windows=path.replace("/", "\\"))


JSONC = frozenset({"comment", "trailing-comma"})
BOM = frozenset({"byte-order-mark"})


@dataclass(frozen=True, eq=False)
class ConfigFile:
    """One kind of file that a client reads."""

    dialect: Dialect
    locations: tuple[Mapping[str, str], ...] = ()
    # Path endings, with `*` for any name. `names` identify the client; other apps use `shared_names` too.
    names: tuple[str, ...] = ()
    shared_names: tuple[str, ...] = ()
    # Tells this file from every other client's by its top-level keys.
    recognises: Callable[[Node], bool] | None = None

    syntax: Syntax = "json"
    # Slips, by rule id: accepted; accepted by some versions only; refused for want of facts.
    tolerates: frozenset[str] = frozenset()
    disputed: Mapping[str, Message] = field(default_factory=dict)
    untested: frozenset[str] = frozenset()
    may_be_blank: bool = False
    duplicates: Literal["last wins", "rejected", "unknown"] = "unknown"

    # The first is where mcpconf puts servers. `*` stands for any key.
    roots: tuple[KeyPath, ...] = (("mcpServers",),)
    root_required: bool = True
    servers_listed: bool = False
    # What the whole file may be, in place of a root key.
    bare: Literal["map", "server"] | None = None
    root_fields: tuple[Field, ...] = ()
    holds_other_settings: bool = False
    quirks: Callable[[Node], Iterable[Quirk]] = _no_quirks

    @property
    def menu_name(self) -> str:
        """A file name that selects this file."""
        return (*self.names, *self.shared_names)[0].replace("*", "servers")

    @property
    def root_name(self) -> str:
        return ".".join(self.roots[0])


RESTART_APP = _("Quit the app fully, not just its window, and open it again.")
RESTART_COMMAND = _("End the running session and start a new one.")
RELOAD_EDITOR = _("Restart the server from the MCP panel, or reload the editor's window.")


@dataclass(frozen=True, eq=False)
class Client:
    id: str
    name: str
    # The first is assumed for pasted text, and is where a converted config goes.
    files: tuple[ConfigFile, ...]
    evidence: Literal["observed", "source", "docs", "second-hand", "convention"]
    version: str | None
    checked: str
    sources: tuple[str, ...]
    restart: Message = RESTART_APP
    logs: Mapping[str, str] | Message | None = None
    status_command: str | None = None
    # A graphical app does not see what a shell profile sets.
    graphical: bool = True
    # Path endings where people put servers in vain.
    unread: tuple[str, ...] = ()
    advice: tuple[Message, ...] = ()

    @property
    def is_generic(self) -> bool:
        return self.evidence == "convention"

    @property
    def title(self) -> Message:
        return _("Common format (mcpServers)") if self.is_generic else _("{key}", key=self.name)
