"""The catalogue is sound, and loaded only when there is a name to look up."""

import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

import mcpconf
from mcpconf.catalogue import DATE
from mcpconf.catalogue.dangers import ADVISORIES, MALWARE
from mcpconf.catalogue.index import SERVERS, first_clear_version, listing_of, malware, misnomer
from mcpconf.catalogue.misnomers import MISNOMERS
from mcpconf.catalogue.model import NeedsWords
from mcpconf.catalogue.versions import is_within
from support.configs import config, entries


def test_every_fact_has_a_source_and_a_date():
    sources = [one.source for one in (*SERVERS, *ADVISORIES, *MALWARE, *MISNOMERS.values())]
    sources += filter(None, (fact.scope.source for listing in SERVERS for fact in listing.facts))
    assert all(source.name and date.fromisoformat(source.date) <= date.fromisoformat(DATE) for source in sources)


def test_a_name_leads_to_one_server_and_is_not_held_against_it():
    for listing in SERVERS:
        for name in listing.names.replace("+", "\0").split():
            assert listing_of(name.replace("\0", " ")) is listing
            assert not misnomer(name)
            assert not malware(name, "latest")


def test_an_advisory_s_fix_is_outside_its_range():
    assert not any(is_within(one.fixed, one.versions) for one in ADVISORIES)


def test_a_redacted_copy_keeps_the_words_that_a_server_needs():
    words = [
        word for one in SERVERS for fact in one.facts if isinstance(fact, NeedsWords) for word in fact.words.split()
    ]
    text = config(notes={"command": "notes", "args": words})
    assert entries(mcpconf.redact(text).text)["notes"]["args"] == words


@pytest.mark.parametrize(
    ("version", "versions", "expected"),
    [
        ("0.1.9", "<0.1.16", True),
        ("v1.0", "=1.0.0", True),
        ("2.0.0-beta.9", ">=2.0.0-beta.1 <=2.0.0-beta.16", True),
        ("2.0.0", "<=2.0.0-beta.16", False),
        ("1.1.0rc1", "<1.1.0", True),
        ("1.1.0-alpine", "<1.1.0", False),
        ("latest", ">=2.0.0", True),
        ("latest", "<2026.1.1", False),
        (None, ">=0.0", False),
        ("0123abc", ">=0.0", False),
    ],
)
def test_a_range(version, versions, expected):
    assert is_within(version, versions) is expected


@pytest.mark.parametrize(
    ("name", "version", "clear"),
    [
        ("npm:@modelcontextprotocol/server-filesystem", "2025.3.28", "2.4.0"),
        ("npm:@azure/mcp", "2.0.0-beta.3", "2.0.0-beta.17"),
        ("npm:@bytebase/dbhub", "0.20.0", None),
    ],
)
def test_the_fixes_are_followed_to_the_end(name, version, clear):
    assert first_clear_version(name, version) == clear


@pytest.mark.parametrize(("entry", "loaded"), [('"node", "args": ["a.js"]', False), ('"npx", "args": ["a"]', True)])
def test_the_data_is_loaded_only_for_a_name(entry, loaded):
    text = f'{{"mcpServers": {{"a": {{"command": {entry}}}}}}}'
    code = f"import sys, mcpconf; mcpconf.check({text!r}); print('mcpconf.catalogue.index' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(mcpconf.__file__).parents[1], capture_output=True)
    assert done.stdout.strip() == str(loaded).encode()
