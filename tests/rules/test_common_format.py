"""The `generic` client, and the shape of a report."""

import json

import pytest

import mcpconf
from support.configs import LOCAL, URL, check_entry, config, faults, rules

REMOTE = {"url": URL, "type": "http"}


def test_a_plain_remote_server_is_valid_with_no_finding():
    report = mcpconf.check('{"mcpServers":{"notes":{"url":"https://example.com/mcp","type":"http"}}}').to_dict()
    assert (report["schema"], report["client"], report["valid"], report["findings"]) == (1, "generic", True, [])
    assert "Only its structure was checked" in report["questions"]["structure"]["message"]
    assert [question["answer"] for question in report["questions"].values()] == ["Valid", "Not tested", "Not judged"]


def test_a_command_beside_it_is_invalid():
    report = mcpconf.check(config(notes={**REMOTE, "command": "node"}))
    assert not report.valid
    assert rules(report) == ["ambiguous-transport"]


def test_a_header_draws_a_warning_that_does_not_call_it_a_secret():
    report = mcpconf.check(config(notes={**REMOTE, "headers": {"X-Mode": "demo"}}))
    [finding] = report.findings
    assert report.valid
    assert (finding["rule"], finding["severity"], finding["question"]) == ("sensitive-place", "warning", "trust")
    assert "does not mean that any value here is a secret" in finding["message"]
    assert "demo" not in json.dumps(report.to_dict())


@pytest.mark.parametrize(
    ("entry", "errors", "warnings"),
    [
        (LOCAL, [], []),
        ({**LOCAL, "type": "stdio", "args": [], "env": {}, "$schema": "x"}, [], []),
        ({"url": URL, "type": "streamable-http"}, [], []),
        ({"url": "https://example.com/sse", "type": "sse"}, [], []),
        ({"url": "${BASE}/mcp"}, [], []),
        ({"url": "https://example.com:${PORT}/mcp"}, [], []),
        ({"url": "http://localhost:3000/mcp"}, [], []),
        ({"url": "http://[::1]:3000/mcp"}, [], []),
        ({"url": "http://127.0.0.1.example.com/mcp"}, [], ["plain-http"]),
        ({}, ["missing-transport"], []),
        ({"serverUrl": URL}, [], []),
        ({"httpUrl": URL}, [], []),
        ({"endpoint": URL}, [], ["missing-transport"]),
        ({"url": URL, "type": "streamableHttp"}, [], []),
        ({"url": URL, "type": "streamable_http"}, [], ["unsupported-transport"]),
        ({**LOCAL, "disabled": "soon"}, [], ["unknown-field"]),
        ({**LOCAL, "environment": {}}, [], ["unknown-field"]),
        ({"url": URL, "type": "stdio"}, ["contradictory-type"], []),
        ({**LOCAL, "type": "http"}, ["contradictory-type"], []),
        ({"command": ""}, ["wrong-value"], []),
        ({"command": ["node"]}, ["wrong-value"], []),
        ({**LOCAL, "args": "x"}, ["wrong-value"], []),
        ({**LOCAL, "env": {"PORT": 1}}, ["wrong-value"], []),
        ({"url": "example.com"}, ["malformed-url"], []),
        ({"url": "ftp://example.com"}, ["malformed-url"], []),
        ({"url": "https://example.com:99999"}, ["malformed-url"], []),
        ({**LOCAL, "enviroment": {}}, [], ["unknown-field"]),
        ({**LOCAL, "_comment": "mine"}, [], []),
        ({**LOCAL, "headers": {"A": "b"}}, [], ["misplaced-field", "sensitive-place"]),
        ({**LOCAL, "headers": {}}, [], []),
        ("notes-server", ["wrong-value"], []),
    ],
)
def test_an_entry(entry, errors, warnings):
    report = check_entry(entry)
    assert (rules(report, "error"), rules(report, "warning")) == (errors, warnings)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"mcp_servers": {"notes": {"command": "x"}}}', ["wrong-root-key"]),
        ('{"command": "x"}', ["missing-wrapper"]),
        ('{"notes": {"command": "x"}}', ["missing-wrapper"]),
        ('"notes": {"command": "x"}', ["missing-outer-braces", "missing-wrapper"]),
        ("{}", ["no-servers"]),
        ("[]", ["no-servers"]),
        ("", ["no-servers"]),
    ],
)
def test_a_file_without_its_root_key_is_invalid(text, expected):
    assert sorted(rules(mcpconf.check(text), "error")) == expected


def test_an_empty_list_of_servers_is_never_clean():
    report = mcpconf.check('{"mcpServers": {}}')
    assert (report.valid, rules(report)) == (True, ["no-servers"])
    assert "nothing was checked" in report.findings[0]["message"]


def test_a_wrong_value_names_the_field_what_was_found_and_what_is_expected():
    [finding] = [found for found in check_entry({**LOCAL, "env": {"PORT": 8080}}).findings if found["fix"]]
    assert finding["message"].startswith('In "env", "PORT" is a number, but must be a string.')


def test_an_unknown_field_gives_the_nearest_name_and_says_to_read_the_docs():
    [finding] = check_entry({**LOCAL, "agrs": []}).findings
    assert 'The nearest known name is "args"' in finding["message"]
    assert "read its docs before removing it" in finding["help"]


def test_a_duplicate_points_at_both():
    [finding] = mcpconf.check('{"mcpServers": {\n"a": {"command": "x"},\n"a": {"command": "y"}}}').findings
    assert (finding["rule"], finding["line"], finding["related"][0]["line"]) == ("duplicate-key", 3, 2)


def test_slips_and_faults_of_servers_come_in_one_pass():
    text = '{"mcpServers": {"a": {"command": "x",}, "b": {"url": "nope"} "c": {"command": "y"}}} // mine'
    assert faults(mcpconf.check(text)) == ["trailing-comma", "malformed-url", "missing-comma", "comment"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_positions_count_code_points_from_one(line_end):
    text = line_end.join(['{"mcpServers": {', '\t"é😀": {"command": 12}', "}}"])
    [finding] = mcpconf.check(text).findings
    assert [finding[key] for key in ("line", "column", "end_line", "end_column")] == [2, 20, 2, 22]


def test_no_message_quotes_a_value():
    entry = {"command": "x", "args": ["--mode quiet-heron", 4711], "env": {"A": " still-pond", "B": ["low-tide"]}}
    remote = {"url": "htp://old-oak:tall-elm@example.com?q=wet-moss", "headers": {"Authorization": "dry-fern"}}
    said = json.dumps(mcpconf.check(config(a=entry, b=remote)).findings)
    for value in ("quiet-heron", "4711", "still-pond", "low-tide", "old-oak", "tall-elm", "wet-moss", "dry-fern"):
        assert value not in said


@pytest.mark.parametrize("text", ["", "{", config(notes=LOCAL)])
def test_every_report_says_what_it_does_not_establish(text):
    notices = " ".join(mcpconf.check(text).to_dict()["notices"])
    for words in ("do not establish trust", "may still hold a secret", "public ticket"):
        assert words in notices


def test_past_the_limit_the_report_keeps_the_errors_and_says_that_there_are_more():
    servers = {f"s{number}": {**LOCAL, "args": ["x"]} for number in range(1100)}
    report = mcpconf.check(config(**servers, last={})).to_dict()
    assert (len(report["findings"]), report["omitted"]) == (1000, 101)
    assert report["findings"][-1]["rule"] == "missing-transport"
    assert "101 more findings" in report["omitted_message"]


@pytest.mark.parametrize("function", [mcpconf.check, mcpconf.fix])
@pytest.mark.parametrize("argument", [{"client": "nope"}, {"os": "beos"}, {"lang": "de"}])
def test_a_wrong_argument_raises(function, argument):
    with pytest.raises(ValueError, match="unknown"):
        function(config(notes=LOCAL), **argument)


def test_bytes_are_refused():
    with pytest.raises(TypeError, match="must be a str"):
        mcpconf.check(b"{}")


@pytest.mark.parametrize(
    ("entry", "reader"),
    [
        ({**LOCAL, "alwaysAllow": []}, "Roo Code"),
        ({"httpUrl": URL}, "Gemini CLI"),
        ({**LOCAL, "type": "local"}, "Copilot CLI"),
    ],
)
def test_what_some_apps_read_is_a_note_that_names_them(entry, reader):
    report = check_entry(entry)
    [finding] = report.findings
    assert (finding["severity"], finding["fix"]) == ("note", None)
    assert reader in finding["message"]
