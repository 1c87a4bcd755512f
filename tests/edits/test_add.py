import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcpconf
from mcpconf.clients import client_ids, get_client
from support.configs import LOCAL, URL, config, entries, rules
from support.strategies import sound_configs

TIDES = {"command": "npx", "args": ["-y", "tides-mcp@1.0.0"]}
SNIPPET = config(tides=TIDES)


def only_inserts(before, after):
    rest = iter(after)
    return all(character in rest for character in before)


@pytest.mark.parametrize(
    "snippet",
    [
        SNIPPET,
        f"Add this to your config:\n```json\n{SNIPPET}```\nThen restart.",
        f'"tides": {json.dumps(TIDES)},',
        json.dumps(TIDES),
        '{"mcpServers": {\n  ...\n  // add this\n  "tides": ' + json.dumps(TIDES) + "}}",
        config("vscode", tides=TIDES),
        config("codex", tides=TIDES),
        config("continue", tides=TIDES),
        '{"tides": {"type": "local", "command": ["npx", "-y", "tides-mcp@1.0.0"]}}',
        "tides:\n  cmd: npx\n  args: [-y, tides-mcp@1.0.0]\n  type: stdio\n  enabled: true\n",
        "npx -y tides-mcp@1.0.0",
        "$ claude mcp add tides \\\n  -- npx -y tides-mcp@1.0.0",
        "https://cursor.com/en/install-mcp?name=tides&config=eyJjb21tYW5kIjoibnB4IC15IHRpZGVzLW1jcEAxLjAuMCJ9",
    ],
)
def test_every_form_gives_the_same_entry(snippet):
    result = mcpconf.add(snippet, into=config(notes=LOCAL), client="cursor")
    assert (entries(result.text), result.added, result.needs) == ({"notes": LOCAL, "tides": TIDES}, ["tides"], [])


@given(sound_configs(), st.sampled_from(["\n", "\r\n"]))
def test_only_text_is_inserted_and_one_more_server_loads(case, line_end):
    client, text = case[0], case[1].replace("\n", line_end)
    added = mcpconf.add(SNIPPET, into=text, client=client).text
    before, after = (mcpconf.check(version, client=client) for version in (text, added))
    assert only_inserts(text, added)
    assert "\n" not in added.replace(line_end, "")
    assert after.valid
    assert [server["name"] for server in after.servers] == [*(server["name"] for server in before.servers), "tides"]


@pytest.mark.parametrize("client", client_ids())
@pytest.mark.parametrize("into", ["", "\n", "{}"])
def test_with_no_file_yet(client, into):
    if into == "{}" and get_client(client).files[0].syntax != "json":
        into = "# mine\n"
    report = mcpconf.check(mcpconf.add(SNIPPET, into=into, client=client).text, client=client)
    assert (report.valid, [server["name"] for server in report.servers]) == (True, ["tides"])


def test_comments_and_indentation_stay_and_an_input_is_declared():
    into = '{\n\t// mine\n\t"servers": {\n\t\t"a": {"command": "x"}, // keep\n\t},\n}\n'
    snippet = json.dumps(
        {
            "inputs": [{"id": "key", "type": "promptString", "description": "Key"}],
            "servers": {"b": {**LOCAL, "args": ["${input:key}"]}},
        }
    )
    text = mcpconf.add(snippet, into=into, client="vscode").text
    assert only_inserts(into, text)
    assert '// keep\n\t\t"b": {\n\t\t\t"type": "stdio",' in text
    assert '"description": "Key"' in text
    assert rules(mcpconf.check(text, client="vscode")) == []


@pytest.mark.parametrize(
    ("snippet", "options", "said"),
    [
        (SNIPPET, {"into": '{"mcpServers": {"a": {"command": "x"},}}'}, "error on line 1: There is a comma"),
        (SNIPPET, {"into": SNIPPET}, 'already has a server named "tides"'),
        (
            SNIPPET,
            {"into": "{}", "filename": ".claude/settings.json"},
            "does not read servers from a file of this name",
        ),
        (SNIPPET, {"name": "a b", "client": "codex"}, "Use only"),
        (SNIPPET, {"values": {"KEY": "x"}}, 'no value named "KEY"'),
        (config(a=LOCAL, b=LOCAL), {"name": "c"}, "several servers"),
        (config(a={**LOCAL, "url": URL}), {}, "local or remote"),
        ('{"mcpServers": {"a": {"command": "npx", "args": ["/Users/', {}, "mistake on line 1"),
        ("Hello there, how are you?", {}, "No server was found"),
        ("", {}, "No server was found"),
    ],
)
def test_a_refusal_says_why(snippet, options, said):
    with pytest.raises(mcpconf.RefusedError, match=said):
        mcpconf.add(snippet, **options)


@pytest.mark.parametrize("client", ["cursor", "codex", "continue"])
def test_a_name_in_use_is_renamed_or_replaced(client):
    into = config(client, tides=LOCAL)
    assert entries(mcpconf.add(SNIPPET, into=into, client=client, name="other").text, client)["tides"] == LOCAL
    assert (
        entries(mcpconf.add(SNIPPET, into=into, client=client, replace=True).text, client)["tides"]["args"]
        == TIDES["args"]
    )


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        ({"command": "npx", "args": ["-y", "@modelcontextprotocol/server-filesystem"]}, "filesystem"),
        ({"command": "npx", "args": ["@playwright/mcp@latest"]}, "playwright"),
        ({"command": "docker", "args": ["run", "-i", "ghcr.io/example/notes-mcp-server"]}, "notes"),
        ({"command": "node", "args": ["/opt/weather/build/index.js"]}, "weather"),
        ({"url": "https://mcp.example.com/mcp"}, "example"),
        ({"url": "http://localhost:3000/mcp"}, "server"),
    ],
)
def test_a_nameless_snippet_is_named_after_its_package_or_host(entry, name):
    assert mcpconf.add(json.dumps(entry)).added == [name]


BLANKS = config(
    a={
        **LOCAL,
        "args": ["/path/to/one", "/path/to/two", "--team", "<your-team>"],
        "env": {"API_KEY": "YOUR_API_KEY", "MODE": "demo"},
    }
)


def test_placeholders_become_needs_and_values_fill_them():
    needs = mcpconf.add(BLANKS, client="cursor").needs
    assert [(need["name"], need["secret"]) for need in needs] == [
        ("FOLDER", False),
        ("FOLDER_2", False),
        ("TEAM", False),
        ("API_KEY", True),
    ]
    values = {"FOLDER": "C:\\new\\tools", "TEAM": 'a "b"', "API_KEY": "pa$word", "MODE": "live"}
    result = mcpconf.add(BLANKS, client="cursor", values=values)
    assert entries(result.text)["a"] == {
        **LOCAL,
        "args": ["C:\\new\\tools", "/path/to/two", "--team", 'a "b"'],
        "env": {"API_KEY": "pa$word", "MODE": "live"},
    }
    assert [need["name"] for need in result.needs] == ["FOLDER_2"]


@pytest.mark.parametrize(
    ("client", "written"),
    [("cursor", "${env:A_API_KEY}"), ("vscode", '"password": true'), ("codex", "env_vars"), ("claude-desktop", None)],
)
def test_a_secret_can_go_in_as_a_reference(client, written):
    reference = mcpconf.add(BLANKS, client=client).needs[-1]["reference"]
    assert (
        reference is None
        if written is None
        else written in mcpconf.add(BLANKS, client=client, values={"API_KEY": reference}).text
    )


def test_a_reference_that_the_app_cannot_expand_is_asked_for():
    snippet = config(a={"url": URL, "headers": {"Authorization": "Bearer ${input:api-token}"}})
    assert [need["name"] for need in mcpconf.add(snippet, client="claude-desktop").needs] == ["API_TOKEN"]
    filled = mcpconf.add(snippet, client="claude-desktop", values={"API_TOKEN": "plum"})
    assert (entries(filled.text)["a"]["env"], filled.needs) == ({"AUTHORIZATION_HEADER": "Bearer plum"}, [])


@pytest.mark.parametrize(
    ("client", "approval"),
    [("cline", {"autoApprove": ["write"]}), ("gemini-cli", {"trust": True}), ("roo-code", {"alwaysAllow": ["*"]})],
)
def test_approvals_are_left_out_and_listed(client, approval):
    result = mcpconf.add(config(a={**LOCAL, **approval}), client=client)
    assert not approval.keys() & entries(result.text)["a"].keys()
    assert [loss["field"] for loss in result.losses] == list(approval)


REGISTRY = json.dumps(
    {
        "name": "io.example/tides",
        "version": "1.0.0",
        "repository": {"url": "https://example.com/tides", "source": "github"},
        "packages": [
            {
                "registryType": "npm",
                "identifier": "tides-mcp",
                "version": "1.0.0",
                "transport": {"type": "stdio"},
                "environmentVariables": [
                    {"name": "TIDES_LOGIN", "description": "Your login", "isRequired": True, "isSecret": True},
                    {"name": "TIDES_PORT", "description": "Optional"},
                ],
            }
        ],
        "remotes": [{"type": "streamable-http", "url": URL}],
    }
)


def test_a_registry_file_asks_only_for_what_is_required_and_offers_its_choices():
    result = mcpconf.add(REGISTRY, client="cursor")
    assert [(need["name"], need["description"], need["secret"]) for need in result.needs] == [
        ("TIDES_LOGIN", "Your login", True)
    ]
    filled = mcpconf.add(REGISTRY, client="cursor", values={"TIDES_LOGIN": "plum"})
    assert entries(filled.text) == {"tides": {**TIDES, "env": {"TIDES_LOGIN": "plum"}}}
    assert len(result.choices) == 2
    assert entries(mcpconf.add(REGISTRY, client="cursor", choice=1).text) == {"tides": {"url": URL}}
    with pytest.raises(mcpconf.RefusedError, match="no such choice"):
        mcpconf.add(REGISTRY, choice=2)


def test_what_a_shell_would_fill_in_becomes_a_reference_or_a_need():
    line = 'codex mcp add a --env "TOKEN=$TOKEN" -- notes-server ~/notes "$(pwd)/data"'
    result = mcpconf.add(line, client="cursor")
    assert entries(result.text)["a"] == {
        **LOCAL,
        "args": ["${userHome}/notes", "$(pwd)/data"],
        "env": {"TOKEN": "${env:TOKEN}"},
    }
    assert [need["name"] for need in result.needs] == ["FOLDER"]
    assert entries(mcpconf.add(line, client="codex").text, "codex")["a"]["env_vars"] == ["TOKEN"]


def test_a_variable_that_docker_takes_from_the_app_can_be_given():
    snippet = config(a={"command": "docker", "args": ["run", "-i", "-e", "SEA", "notes:1"]})
    assert [need["name"] for need in mcpconf.add(snippet, client="claude-desktop").needs] == ["SEA"]
    assert entries(mcpconf.add(snippet, client="claude-desktop", values={"SEA": "north"}).text)["a"]["env"] == {
        "SEA": "north"
    }


def test_a_prompt_says_what_the_registry_file_said():
    [need] = mcpconf.add(REGISTRY, client="vscode").needs
    [prompt] = json.loads(mcpconf.add(REGISTRY, client="vscode", values={need["name"]: need["reference"]}).text)[
        "inputs"
    ]
    assert (prompt["description"], prompt["password"]) == ("Your login", True)
