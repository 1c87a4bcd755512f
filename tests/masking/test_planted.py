"""Generated secrets, planted in every place and format, come out of no output."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcpconf
from mcpconf.cli import main
from mcpconf.web import handle
from support.planting import PACKAGE, REFERENCE, broken, planted, slips

seeds = st.integers(0, 2**32)
configs = st.one_of(seeds.map(planted), seeds.map(broken))


@given(configs, st.sampled_from([None, "claude-desktop", "vscode"]), st.sampled_from(["windows", "linux"]))
def test_no_report_repeats_a_secret(config, client, os):
    request = {"text": config.text, "filename": config.filename, "client": client, "os": os, "lang": "en"}
    # The page's own screen shows the file, so only what it offers for sharing is tried.
    for op in ("bug_report", "redact"):
        answer = json.loads(handle(json.dumps({**request, "op": op})))
        assert "error" not in answer
        assert (op, config.leaked_in(json.dumps(answer))) == (op, [])
    report = mcpconf.check(config.text, client=client, os=os, filename=config.filename)
    assert config.leaked_in(json.dumps(report.to_dict())) == []
    assert config.leaked_in(mcpconf.redact(config.text, filename=config.filename).text) == []


@pytest.mark.parametrize("options", [["--all-clients"], ["--format", "json"], ["--format", "sarif"]], ids=" ".join)
def test_the_command_prints_no_secret(options, tmp_path, capfd):
    for seed in range(60):
        for config in (planted(seed), broken(seed)):
            path = tmp_path / config.filename
            path.write_bytes(config.text.encode())
            assert main(["check", *options, str(path)]) in (0, 1)
            printed = "".join(capfd.readouterr())
            assert config.filename in printed or "sarif" in options
            assert config.leaked_in(printed) == []


@given(seeds.map(planted))
def test_a_sound_file_stays_sound_and_keeps_what_a_helper_needs(config):
    copy = mcpconf.redact(config.text, filename=config.filename).text
    before, after = (mcpconf.check(text, filename=config.filename) for text in (config.text, copy))
    assert slips(copy, config.filename) == []
    assert after.valid or not before.valid
    assert [server["name"] for server in after.servers] == [server["name"] for server in before.servers]
    for kept in ("\n", PACKAGE, REFERENCE):
        assert copy.count(kept) == config.text.count(kept)


@given(seeds.map(broken))
def test_a_broken_file_keeps_its_slip(config):
    copy = mcpconf.redact(config.text, filename=config.filename).text
    assert slips(copy, config.filename)
    assert copy.count("\n") == config.text.count("\n")


@given(configs)
def test_redacting_twice_changes_nothing(config):
    once = mcpconf.redact(config.text, filename=config.filename).text
    assert mcpconf.redact(once, filename=config.filename).text == once
