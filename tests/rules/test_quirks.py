"""What only one client does."""

import pytest

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.clients import get_client
from support.configs import LOCAL, URL, check_entry, config, entries, faults, loading


@pytest.mark.parametrize(("ignored", "left"), [("untyped-address", 0), ("eaten-dollar", 1)])
def test_a_quirk_is_ignored_by_its_own_id(ignored, left):
    text = config(notes={"url": "https://example.com/sse"})
    assert len(analyse(text, Settings("roo-code", ignore=[ignored])).findings) == left


def test_a_quirk_speaks_alone_of_a_field_that_the_client_refuses():
    text = config("codex", notes={"url": URL, "bearer_token": "x"}, good=LOCAL)
    report = mcpconf.check(text, client="codex")
    assert (faults(report).count("foreign-field"), loading(report)) == (1, {"notes": False, "good": False})
    assert "unknown-field" not in faults(report)
    fixed = mcpconf.fix(text, client="codex", unsafe=True).text
    assert entries(fixed, "codex")["notes"] == {"url": URL, "bearer_token_env_var": "NOTES_TOKEN"}


def test_an_undefined_input_is_the_server_s_finding():
    report = check_entry({**LOCAL, "args": ["${input:region}"]}, "vscode")
    assert [found["server"] for found in report.findings if found["rule"] == "undefined-variable"] == ["notes"]


@pytest.mark.parametrize(("client", "place"), [("gemini-cli", "env"), ("gemini-cli", "args"), ("cursor", "env")])
def test_protected_text_reads_back_as_it_was(client, place):
    variables = get_client(client).files[0].dialect.variables
    assert "".join(variables.unprotect(variables.protect("pa$word", place), place)) == "pa$word"
