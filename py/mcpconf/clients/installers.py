"""The terms in which a client describes its `mcp add` command and its install link.

A command with a parser was tried at its client's version.
"""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal

from mcpconf.base.addresses import Transport
from mcpconf.base.records import Record
from mcpconf.clients.roles import Role, Side

# A "field" goes into the entry under the option's `key`. A "setting" is about the command, such as which file it
# writes. "nothing" is taken and forgotten, and a "stop" makes the command print something and add no server.
Meaning = Literal[
    "name", "transport", "url", "command", "args", "env", "headers", "entry", "field", "setting", "nothing", "stop"
]


class Flag(Record, frozen=True):
    # Its spellings, with spaces between. The first is the one that mcpconf writes.
    spellings: str
    means: Meaning
    key: str = ""
    # "many" is every word up to the next option.
    takes: Literal["none", "one", "many"] = "one"
    # "commas" and "spaces" are a list in one word.
    holds: Literal["text", "number", "commas", "spaces"] = "text"
    # The values that it accepts, where it refuses others.
    pattern: str | None = None
    # What a field is set to by an option that takes no value.
    sets: bool = True
    side: Side | None = None

    @property
    def written(self) -> str:
        return self.spellings.split()[0]


class Pairs(Record, frozen=True):
    """How a word is cut into a name and a value."""

    # The first of these signs in the word cuts it. mcpconf writes the first of the string.
    signs: str
    malformed: Literal["refused", "dropped"] = "refused"
    trims: Literal["nothing", "name", "both"] = "nothing"
    needs_value: bool = False
    # Whether the value ends at a second sign, as in `KEY=a=b`.
    cuts_value: bool = False


ASSIGNMENTS = Pairs("=")
HEADER_LINES = Pairs(":", trims="both")
HELP = Flag("--help -h", "stop", takes="none")


class Grammar(Record, frozen=True):
    """One way of adding a server from a terminal."""

    programs: tuple[str, ...]
    options: tuple[Flag, ...]
    subcommand: str = "mcp add"
    # The library that reads the options. With None the command was never tried, so no line is said to be refused.
    parser: Literal["commander", "clap", "yargs"] | None = None
    # Where the server's command stands:
    # "anywhere": after the name, with the client's own options before, among or after its words, up to `--`;
    # "last": everything from its first word on is the server's;
    # "before-dashes": as "anywhere", but its first word must precede `--`, and unknown options are the server's;
    # "after-dashes": only after `--`;
    # "in-options": in options of its own;
    # "in-json": in an entry that is written as JSON, with its name before it or, if an option takes it, inside it.
    launch: Literal["anywhere", "last", "before-dashes", "after-dashes", "in-options", "in-json"] = "anywhere"
    # When the word after the name is an address: if a transport says so, also if none is given and it looks like one,
    # whenever it looks like one, or never.
    address: Literal["if-told", "unless-told", "by-its-look", "never"] = "if-told"
    env: Pairs = ASSIGNMENTS
    headers: Pairs = HEADER_LINES
    # The fixed fields of an entry, by transport. An empty list or table is written even if the line gives nothing.
    entries: Mapping[Transport, Mapping[str, Any]] = MappingProxyType({"stdio": {}, "http": {}})
    # The keys that it writes, where they are not the dialect's first.
    keys: Mapping[Role, str] = MappingProxyType({})
    # Matches the characters that it refuses in a name.
    forbidden: str | None = None
    # What it refuses, where other commands let it pass.
    refuses: frozenset[Literal["other-side", "bad-address", "extra-words", "repeats", "any-help"]] = frozenset()
    # What becomes of an argument that looks like a number: 3.10 is "respelt" as "3.1", or "stored" as the number 3.1.
    numbers: Literal["kept", "respelt", "stored"] = "kept"
    # How it cuts the server's command again: its arguments at spaces, all of it as a shell does, or at a second `--`,
    # before which it drops every word.
    splits: Literal["nothing", "arguments", "line", "at-last-dashes"] = "nothing"
    # Whether a word such as -5 is a number rather than an option.
    knows_negatives: bool = False
    # Whether it sets up OAuth for an address that is given with no header.
    sets_up_login: bool = False

    def option(self, meaning: Meaning) -> Flag | None:
        return next((option for option in self.options if option.means == meaning), None)


class LinkForm(Record, frozen=True):
    """One way of adding a server with a link."""

    # Matches the link up to its `?`.
    pattern: str
    # "base64" and "json": the entry is in the parameter `config`, beside `name`.
    # "whole": the query is one JSON object, with the name in it, and is decoded twice.
    # "fields": a parameter for each field.
    # "wrapped": the parameter `url` is another link.
    payload: Literal["base64", "json", "whole", "fields", "wrapped"]
    # What mcpconf writes before the `?`, if this is the form that it writes.
    written: str | None = None
    # What stood there before the app's site moved, and is reported to lead nowhere now.
    retired: str | None = None
    takes_inputs: bool = False
    # Whether its maker's own links hold a whole command line in `command`.
    joins_command: bool = False
    # The only programs that the link may start, where there is such a list.
    programs: tuple[str, ...] = ()


class Installer(Record, frozen=True):
    # The first that can say all of an entry is the one that mcpconf writes.
    commands: tuple[Grammar, ...] = ()
    links: tuple[LinkForm, ...] = ()
    # What install docs call the app, besides its name.
    aliases: tuple[str, ...] = ()
