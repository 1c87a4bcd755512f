"""The catalogue's records. docs/catalogue.md explains names, settings and each field."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mcpconf.base.messages import Message
from mcpconf.base.records import Record


class Citation(NamedTuple):
    """A repository and its commit, or a record, with a date."""

    text: str

    @property
    def is_primary(self) -> bool:
        """Whether it is the original. A copy or a summary supports no warning."""
        return not self.text.endswith(", second-hand")


class ServerFact(Record, frozen=True):
    """Something known of a server, and where it holds."""

    source: Citation
    forms: Sequence[str] = ()
    versions: str = ""
    when: str = ""


class NeedsWords(ServerFact, frozen=True):
    """Arguments without which a package is no server that an app can talk to."""

    words: str = ""
    unless: str = ""
    instead_of: Sequence[str] = ()


class Reads(ServerFact, frozen=True):
    """A value that a server takes from one of these settings, and not from the `mistaken` variables."""

    settings: Sequence[str] = ()
    required: bool = True
    mistaken: Sequence[str] = ()
    has_other_source: bool = False


class Refuses(ServerFact, frozen=True):
    """A setting with which a server exits, or does something else than talk to the app."""

    setting: str = ""
    removable: bool = False
    successor: str | None = None


class Outdated(ServerFact, frozen=True):
    """A setting with which a server still starts, but which is ignored or has a successor."""

    setting: str = ""
    successor: str | None = None
    versions: str = "latest"


class Program(ServerFact, frozen=True):
    """The package has no program called `wrong`; `words` start it."""

    wrong: str = ""
    words: str = ""


class OldPath(ServerFact, frozen=True):
    """A path of a hosted server that gave way to its `path`. An "http-only" one no longer speaks SSE."""

    path: str = ""
    state: Literal["removed", "deprecated", "http-only"] = "deprecated"


class Superseded(ServerFact, frozen=True):
    """A name that is no longer kept up. With `is_same`, the successor takes the same arguments and variables."""

    successor: str | None = None
    is_same: bool = False
    is_archived: bool = False


class Listing(Record, frozen=True):
    title: str
    source: Citation
    names: Sequence[str]
    reach: Message | None = None
    facts: Sequence[ServerFact] = ()
    read_only: Sequence[str] = ()
    read_only_versions: str = ""
    older_read_only: Sequence[str] = ()
    path: str = ""
    runtime: str | None = None
    takes_folders: bool = False


class Advisory(Record, frozen=True):
    versions: str
    effect: Message
    id: str | None = None
    fixed: str | None = None
    source: Citation = Citation("the CVE record")
    may_not_apply: bool = False


class Malware(Record, frozen=True):
    id: str
    source: Citation = Citation("ossf/malicious-packages")
    versions: str = ""
    meant: str | None = None


class Misnomer(Record, frozen=True):
    """A name that is not the server's, though people take it for that."""

    source: Citation
    meant: str | None = None
