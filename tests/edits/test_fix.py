import json

import pytest

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.edits.fix import fix_one
from mcpconf.edits.hunks import hunks
from support.configs import LOCAL, URL, config, entries


@pytest.mark.parametrize(
    ("client", "broken", "mended"),
    [
        (
            "vscode",
            '{\r\n\t// mine\r\n\t"mcpServers": {"a": {"command": "x", /* keep */ "env": {"A": "${A}"},}}\r\n}',
            '{\r\n\t// mine\r\n\t"servers": {"a": {"command": "x", /* keep */ "env": {"A": "${env:A}"},}}\r\n}',
        ),
        (
            "codex",
            '# mine\nmodel = "m"\n\n[mcpServers.a]  # keep\ncommand = "C:\\Tools\\a.exe"\nargs = [80]\n',
            '# mine\nmodel = "m"\n\n[mcp_servers.a]  # keep\ncommand = "C:\\\\Tools\\\\a.exe"\nargs = ["80"]\n',
        ),
        (
            "goose",
            "# mine\nextensions:\n    a:  # keep\n        enabled: true\n        type: http\n        url: "
            "https://a.test\n",
            "# mine\nextensions:\n    a:  # keep\n        enabled: true\n        type: streamable_http\n"
            "        uri: https://a.test\n",
        ),
    ],
)
def test_all_other_text_stays_as_it_was(client, broken, mended):
    assert mcpconf.fix(broken, client=client).text == mended


def test_a_sound_file_is_untouched():
    result = mcpconf.fix(config(notes=LOCAL))
    assert (result.text, result.applied, result.withheld) == (config(notes=LOCAL), [], 0)


def test_two_pasted_documents_are_merged():
    fixed = mcpconf.fix(config(a=LOCAL) + config(b={"url": URL})).text
    assert json.loads(fixed) == {"mcpServers": {"a": LOCAL, "b": {"url": URL}}}


def test_repairs_repeat_until_a_readme_fragment_is_a_config():
    fixed = mcpconf.fix("```json\n'notes': {url: 'https://example.com/mcp',}\n```", client="claude-code").text
    assert json.loads(fixed) == {"mcpServers": {"notes": {"type": "http", "url": URL}}}


@pytest.mark.parametrize(
    ("client", "entry", "mended"),
    [
        ("generic", {"command": "npx files 'my notes'"}, {"command": "npx", "args": ["files", "my notes"]}),
        (
            "generic",
            {"command": "docker", "args": ["run", "-t", "a:1"]},
            {"command": "docker", "args": ["run", "-i", "a:1"]},
        ),
        ("gemini-cli", {**LOCAL, "timeout": 30}, {**LOCAL, "timeout": 30000}),
        ("claude-desktop", {"url": URL}, {"command": "npx", "args": ["-y", "mcp-remote@0.15.1", URL]}),
    ],
)
def test_a_guess_or_a_change_to_what_runs_is_withheld_until_asked_for(client, entry, mended):
    text = config(client, notes=entry)
    safe = mcpconf.fix(text, client=client)
    assert safe.text == text
    assert safe.withheld > 0
    assert entries(mcpconf.fix(text, client=client, unsafe=True).text, client) == {"notes": mended}


@pytest.mark.parametrize(
    ("client", "entry", "rule", "mended"),
    [
        ("roo-code", {"autoApprove": ["search"]}, "foreign-field", {"alwaysAllow": ["search"]}),
        ("codex", {"env": {"DB_PASSWORD": "plum-otter-41"}}, "likely-secret", {"env_vars": ["DB_PASSWORD"]}),
    ],
)
def test_a_repair_that_approves_tools_or_takes_a_secret_out_must_be_named(client, entry, rule, mended):
    text = config(client, notes=LOCAL | entry)
    unnamed = mcpconf.fix(text, client=client, unsafe=True)
    assert (unnamed.text, unnamed.withheld_rules) == (text, [rule])
    assert entries(mcpconf.fix(text, client=client, only=[rule]).text, client) == {"notes": LOCAL | mended}


def test_moving_a_secret_says_what_to_set():
    text = config(notes={**LOCAL, "env": {"DB_PASSWORD": "plum-otter-41"}})
    [step] = mcpconf.fix(text, client="cursor", only=["likely-secret"]).applied
    assert (step["safe"], step["follow_up"]) == (
        False,
        "Set the variable DB_PASSWORD to the value that was in the file.",
    )


@pytest.mark.parametrize("client", ["generic", "claude-code", "cline", "codex", "zed"])
def test_no_safe_fix_deletes_an_unknown_field(client):
    entry = {**LOCAL, "colour": "red", "shape": {}, "size": 0}
    fixed = mcpconf.fix(config(client, notes={**entry, "args": [1]}), client=client).text
    assert entries(fixed, client) == {"notes": {**entry, "args": ["1"]}}


def test_only_the_user_chooses_between_a_command_and_an_address():
    text = config(notes={**LOCAL, "args": [], "url": URL})
    assert mcpconf.fix(text, unsafe=True).text == text
    analysis = analyse(text, Settings())
    [finding] = analysis.findings
    outcomes = [entries(fix_one(analysis, (finding, choice), "en").text)["notes"] for choice in finding.choices]
    assert outcomes == [{**LOCAL, "args": []}, {"url": URL}]


def test_hunks_show_the_changed_lines_in_their_context():
    before = "".join(f"{number}\n" for number in range(20))
    [(heading, lines)] = hunks(before, before.replace("10\n", "ten\n"))
    assert heading == "@@ -8,7 +8,7 @@"
    assert [line for line in lines if line[0] != "same"] == [("removed", "10\n"), ("added", "ten\n")]


INPUTS = [{"type": "promptString", "id": "api-token"}]
PROMPTED = {**LOCAL, "args": ["${input:api-token}"]}


@pytest.mark.parametrize(
    ("client", "broken", "mended"),
    [
        ("vscode", {"servers": {"inputs": INPUTS, "a": PROMPTED}}, {"servers": {"a": PROMPTED}, "inputs": INPUTS}),
        (
            "vscode",
            {"servers": {"a": {**LOCAL, "args": ["${input:api_token}"]}}, "inputs": INPUTS},
            {"servers": {"a": PROMPTED}, "inputs": INPUTS},
        ),
        (
            "claude-desktop",
            {"preferences": {"quiet": True, "mcpServers": {"a": LOCAL}}},
            {"preferences": {"quiet": True}, "mcpServers": {"a": LOCAL}},
        ),
        (
            "claude-code",
            {"mcpServers": {"a": {"command": "${CLAUDE_PROJECT_DIR}/serve"}}},
            {"mcpServers": {"a": {"command": "./serve"}}},
        ),
    ],
)
def test_what_stands_in_the_wrong_place_or_under_the_wrong_name_is_put_right(client, broken, mended):
    assert json.loads(mcpconf.fix(json.dumps(broken), client=client, unsafe=True).text) == mended


def test_a_table_of_values_under_codex_s_list_of_names_becomes_its_environment():
    fixed = mcpconf.fix(config("codex", a={**LOCAL, "env_vars": {"MODE": "demo"}}), unsafe=True).text
    assert entries(fixed, "codex") == {"a": {**LOCAL, "env": {"MODE": "demo"}}}


def test_a_server_whose_fields_stand_directly_under_the_root_key_is_given_a_name():
    assert entries(mcpconf.fix(json.dumps({"mcpServers": LOCAL})).text) == {"server": LOCAL}


def test_a_stray_server_is_not_moved_in_if_it_would_cost_the_others():
    text = config("codex", notes=LOCAL) + f'[git]\ncommand = "uvx"\nargs = []\nurl = "{URL}"\n'
    assert [found["fix"]["safe"] for found in mcpconf.check(text).findings if found["rule"] == "missing-wrapper"]
    assert mcpconf.fix(text, unsafe=True).text == text
