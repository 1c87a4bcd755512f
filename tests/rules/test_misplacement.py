"""Snippets pasted in the wrong place, and brackets closed too early or too late."""

import json

import pytest

import mcpconf
from support.configs import LOCAL, config, entries, faults, loading, sound_entry

SNIPPET = config(b=LOCAL)
CODEX = 'model = "a"\n\n' + config("codex", a=LOCAL)
ENV = {"MODE": "demo"}


def own(client, name):
    return config(client, **{name: sound_entry(client)})


@pytest.mark.parametrize(
    ("client", "text"),
    [
        ("goose", own("goose", "a") + own("goose", "b")),
        ("continue", own("continue", "a") + "mcpServers:\n  - name: b\n    command: x\n"),
        ("vscode", own("vscode", "a") + SNIPPET),
        ("codex", SNIPPET + CODEX),
        ("codex", CODEX + SNIPPET),
    ],
)
def test_a_snippet_pasted_beside_a_config_ends_with_both_servers_loading(client, text):
    assert not mcpconf.check(text).valid
    report = mcpconf.check(mcpconf.fix(text, unsafe=True).text)
    assert (report.to_dict()["client"], faults(report), loading(report)) == (client, [], {"a": True, "b": True})


def test_with_no_app_known_neither_of_two_lists_is_moved():
    text = json.dumps({"mcpServers": {"b": LOCAL}, "servers": {"a": LOCAL}})
    assert (faults(mcpconf.check(text)), mcpconf.fix(text, unsafe=True).text) == (["wrong-root-key"], text)


def test_a_nameless_server_beside_the_root_key_is_seen():
    text = json.dumps({"mcpServers": {"a": LOCAL}, "command": "x", "args": ["y"]})
    assert faults(mcpconf.check(text, client="claude-desktop")) == ["missing-wrapper"]


@pytest.mark.parametrize("client", ["generic", "claude-desktop", "gemini-cli"])
@pytest.mark.parametrize("data", [{"mcpServers": {"a": LOCAL, "env": ENV}}, {"mcpServers": {"a": LOCAL}, "env": ENV}])
def test_a_field_beside_its_server_is_moved_into_it(client, data):
    report = mcpconf.check(json.dumps(data), client=client)
    assert (faults(report), list(loading(report))) == (["field-outside-server"], ["a"])
    assert entries(mcpconf.fix(json.dumps(data), client=client, unsafe=True).text) == {"a": {**LOCAL, "env": ENV}}


def test_a_server_may_have_the_name_of_a_field():
    assert faults(mcpconf.check(config(a=LOCAL, env=LOCAL))) == []


@pytest.mark.parametrize("beside", [{}, {"mcpServers": {"b": LOCAL}}])
def test_servers_inside_another_setting_are_found(beside):
    text = json.dumps({"security": {"auth": {"selectedType": "a", "mcpServers": {"a": LOCAL}}}, **beside})
    assert faults(mcpconf.check(text, client="gemini-cli")) == ["wrong-root-key"]
    fixed = json.loads(mcpconf.fix(text, client="gemini-cli", unsafe=True).text)
    assert (fixed["security"], fixed["mcpServers"]["a"]) == ({"auth": {"selectedType": "a"}}, LOCAL)


@pytest.mark.parametrize(
    ("client", "entry", "table", "field"),
    [
        ("codex", LOCAL, "env", {"enabled": False}),
        ("codex", LOCAL, "env", {"startup_timeout_sec": 60}),
        ("codex", {"url": "https://example.com/mcp"}, "http_headers", {"enabled": False}),
        ("hermes", LOCAL, "env", {"enabled": False}),
        ("cline", LOCAL, "env", {"disabled": True}),
    ],
)
def test_a_field_among_the_variables_is_moved_out_and_never_made_a_string(client, entry, table, field):
    text = config(client, a={**entry, table: {**ENV, **field}})
    assert mcpconf.fix(text, client=client).text == text
    assert entries(mcpconf.fix(text, client=client, unsafe=True).text, client) == {"a": {**entry, table: ENV, **field}}


def test_a_switch_among_the_variables_stays_where_the_client_has_none():
    text = config(a={**LOCAL, "env": {"disabled": True}})
    assert mcpconf.fix(text, client="cursor", unsafe=True).text == text


@pytest.mark.parametrize("typed", ["Authorization: Bearer abc", "X-Version: 1.10"])
def test_a_header_that_yaml_took_for_a_table_is_quoted_as_typed(typed):
    text = f"mcp_servers:\n  a:\n    command: x\n    args:\n      - --header\n      - {typed}\n"
    assert entries(mcpconf.fix(text, client="hermes", unsafe=True).text, "hermes")["a"]["args"] == ["--header", typed]
