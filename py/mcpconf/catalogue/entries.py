"""Makes records of the catalogue's TOML files, each file when it is first needed."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from mcpconf.base.messages import Message
from mcpconf.catalogue import model
from mcpconf.catalogue.model import Advisory, Citation, Listing, Malware, Misnomer, ServerFact
from mcpconf.catalogue.toml_files import read

# A fact's first key says which kind it is, and its value goes into this field.
_KINDS: dict[str, tuple[type[ServerFact], str]] = {
    "needs": (model.NeedsWords, "words"),
    "reads": (model.Reads, "settings"),
    "refuses": (model.Refuses, "setting"),
    "outdated": (model.Outdated, "setting"),
    "wrong_program": (model.Program, "wrong"),
    "old_path": (model.OldPath, "path"),
    "superseded_by": (model.Superseded, "successor"),
}


def key_of(name: str) -> str:
    """Spell a name as it is looked up. PyPI tells neither case nor separators apart."""
    return re.sub(r"[-_.]+", "-", name.lower()) if name.startswith("pypi:") else name.lower()


def _cited(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: Citation(value) if name == "source" else value for name, value in fields.items()}


def _fact(fields: dict[str, Any], source: str) -> ServerFact:
    (first, subject), *rest = fields.items()
    kind, name = _KINDS[first]
    return kind(**_cited({"source": source, name: subject, **dict(rest)}))


def _listing(title: str, fields: dict[str, Any]) -> Listing:
    facts = [_fact(one, fields["source"]) for one in fields.get("facts", ())]
    reach = Message(read("servers")["reach"][fields["reach"]], {}) if "reach" in fields else None
    return Listing(title, **_cited(fields | {"facts": facts, "reach": reach}))


@cache
def listings() -> dict[str, Listing]:
    found = (_listing(title, fields) for title, fields in read("servers")["servers"].items())
    return {key_of(name): listing for listing in found for name in listing.names}


@cache
def advisories() -> dict[str, list[Advisory]]:
    effects = {word: Message(text, {}) for word, text in read("advisories")["effects"].items()}
    return {
        key_of(name): [Advisory(**_cited(one | {"effect": effects[one["effect"]]})) for one in rows]
        for name, rows in read("advisories")["advisories"].items()
    }


@cache
def malware() -> dict[str, Malware]:
    return {key_of(name): Malware(**_cited(fields)) for name, fields in read("names")["malware"].items()}


@cache
def misnomers() -> dict[str, Misnomer]:
    return {key_of(name): Misnomer(**_cited(fields)) for name, fields in read("names")["misnomers"].items()}
