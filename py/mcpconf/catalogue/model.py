"""The terms in which the catalogue describes a server.

A *name* is a form, a colon and a name in it: `npm:`, `pypi:`, `image:`, `git:`, `program:` or `host:`.

A *setting* is something that an entry may hold: `--option`, `--option=value`, a `word` among the arguments, `<any>`
such word, `VARIABLE`, `VARIABLE=value`, `VARIABLE~part`, or an address's `?parameter=value` or last `/step`.
`a|b` is either, and `a b` is both.
"""

from __future__ import annotations

from typing import Literal

from mcpconf.base.messages import Message
from mcpconf.base.records import Record


class Citation(Record, frozen=True):
    """A repository and its commit, or a record. The date is the commit's or, lacking one, that of the reading."""

    name: str
    date: str
    # False for a copy or a summary, which supports no warning.
    is_primary: bool = True


class Scope(Record, frozen=True):
    """Where a fact holds. `versions` is as in `versions.py`, and `source` is given if it is not the server's."""

    forms: tuple[str, ...] = ()
    versions: str = ""
    when: str = ""
    source: Citation | None = None


class NeedsWords(Record, frozen=True):
    """Without these arguments, it is no server that an app can talk to."""

    words: str
    unless: str = ""
    instead_of: tuple[str, ...] = ()
    scope: Scope = Scope()


class Reads(Record, frozen=True):
    """It takes a value from one of these settings, and not from the `mistaken` variables."""

    settings: tuple[str, ...]
    required: bool = True
    mistaken: tuple[str, ...] = ()
    # A file or a saved login can supply it too.
    has_other_source: bool = False
    scope: Scope = Scope()


class Refuses(Record, frozen=True):
    """With this setting it exits, or does something else than talk to the app."""

    setting: str
    # Whether taking out the option and its value is the cure.
    removable: bool = False
    scope: Scope = Scope()


class Outdated(Record, frozen=True):
    """It still starts with this setting, which is ignored or has a successor."""

    setting: str
    successor: str | None = None
    scope: Scope = Scope(versions="latest")


class Program(Record, frozen=True):
    """The package has no program called `wrong`; `words` start it."""

    wrong: str
    words: str
    scope: Scope = Scope()


class OldPath(Record, frozen=True):
    """A path of a hosted server that gave way to its `path`. An "http-only" one no longer speaks SSE."""

    path: str
    state: Literal["removed", "deprecated", "http-only"]
    scope: Scope = Scope()


class Superseded(Record, frozen=True):
    """A name that is no longer kept up. With `is_same`, the successor takes the same arguments and variables."""

    successor: str | None = None
    is_same: bool = False
    is_archived: bool = False
    scope: Scope = Scope()


Fact = NeedsWords | Reads | Refuses | Outdated | Program | OldPath | Superseded


class Listing(Record, frozen=True):
    title: str
    source: Citation
    # Between spaces, with `+` for a space inside one. The first is the one to recommend.
    names: str
    reach: Message | None
    facts: tuple[Fact, ...] = ()
    # The settings, any one of which keeps it from writing.
    read_only: tuple[str, ...] = ()
    # What follows the host in a hosted server's address.
    path: str = ""
    runtime: str | None = None
    # Its plain arguments are folders.
    takes_folders: bool = False


class Advisory(Record, frozen=True):
    name: str
    id: str | None
    versions: str
    fixed: str | None
    effect: Message
    source: Citation
    # It concerns only a server that listens on the network, or its first affected version is not known.
    may_not_apply: bool = False


class Malware(Record, frozen=True):
    name: str
    id: str
    source: Citation
    # Empty where the name itself is the trap; otherwise the hijacked releases of a genuine package.
    versions: str = ""
    meant: str | None = None


class Misnomer(Record, frozen=True):
    """A name that is not the server's, though people take it for that."""

    meant: str | None
    source: Citation
