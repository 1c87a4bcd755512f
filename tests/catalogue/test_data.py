"""The catalogue is sound, and loaded only when there is a name to look up."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

import mcpconf
from mcpconf.catalogue import DATE, toml_files
from mcpconf.catalogue.entries import advisories, listings
from mcpconf.catalogue.index import first_clear_version, listing_of, malware, misnomer
from mcpconf.catalogue.model import NeedsWords
from mcpconf.catalogue.versions import is_within
from mcpconf_build.translations import package_messages
from support.configs import config, entries

FILES = sorted(Path(toml_files.__file__).parent.glob("*.toml"))
SCHEMA = tomllib.loads(Path(__file__).with_name("schema.toml").read_text("utf-8"))


def _complaints(stem, content):
    return list(jsonschema.Draft202012Validator({**SCHEMA, "$ref": f"#/$defs/{stem}"}).iter_errors(content))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_file_follows_its_schema_and_cites_nothing_after_the_catalogue_s_date(path):
    text = path.read_text("utf-8")
    assert [f"{error.json_path}: {error.message}" for error in _complaints(path.stem, tomllib.loads(text))] == []
    assert all(date <= DATE for date in re.findall(r", (\d{4}-\d\d-\d\d)", text))


@pytest.mark.parametrize(
    "slip",
    [
        {"names": "npm:notes"},
        {"source": "example/notes"},
        {"readonly": ["--read-only"]},
        {"facts": [{"reads": "NOTES_TOKEN"}]},
        {"facts": [{"refuses": "--port", "versions": "3.0"}]},
    ],
)
def test_the_schema_refuses_a_slip(slip):
    sound = {"source": "example/notes 0a1b2c3d, 2026-08-21", "names": ["npm:notes"]}
    assert not _complaints("servers", {"servers": {"Notes": sound}})
    assert _complaints("servers", {"servers": {"Notes": sound | slip}})


def test_a_name_leads_to_one_server_and_is_not_held_against_it():
    for title, fields in toml_files.read("servers")["servers"].items():
        for name in fields["names"]:
            assert listing_of(name).title == title
            assert not misnomer(name)
            assert not malware(name, "latest")


def test_an_advisory_s_fix_is_outside_its_range():
    assert not any(is_within(one.fixed, one.versions) for rows in advisories().values() for one in rows)


@pytest.mark.parametrize("copy", [None, "{", '{"crc32": 0, "contents": {"reach": "stale"}}'])
def test_a_corrected_file_counts_whatever_copy_lies_beside_it(copy, tmp_path, monkeypatch):
    (tmp_path / "servers.toml").write_text('reach = "corrected"')
    if copy:
        (tmp_path / "servers.json").write_text(copy)
    monkeypatch.setattr(toml_files, "__file__", str(tmp_path / "files.py"))
    assert toml_files.read.__wrapped__("servers") == {"reach": "corrected"}


def test_its_sentences_are_offered_for_translation():
    assert {"A database.", "credentials can leak"} <= {message.id for message in package_messages()}


def test_a_redacted_copy_keeps_the_words_that_a_server_needs():
    facts = (fact for one in listings().values() for fact in one.facts if isinstance(fact, NeedsWords))
    words = [word for fact in facts for word in fact.words.split()]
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
    code = (
        f"import mcpconf; mcpconf.check({text!r}); print(mcpconf.catalogue.toml_files.read.cache_info().currsize > 0)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(mcpconf.__file__).parents[1], capture_output=True)
    assert done.stdout.strip() == str(loaded).encode()
