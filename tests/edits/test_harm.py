"""A safe fix loses nothing and starts nothing, whatever a rule offers."""

import pytest

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.base.messages import _
from mcpconf.base.records import replace
from mcpconf.edits import fix as fixing
from mcpconf.rules import find_all
from mcpconf.syntax.guard import Guard
from mcpconf.syntax.tree import Edit, Repair
from support.configs import LOCAL, config, entries, rules


def servers(inner):
    return '{"mcpServers":{' + inner + "}}"


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"filename": ".claude/settings.json"}, '{"statusLine":{"type":"command","command":"~/s.sh"}}'),
        ({"client": "claude-code"}, '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"say"}]}]}}'),
        ({"client": "claude-desktop"}, servers('"a":{"command":"x"},"disabled":{"b":{"command":"y"}}')),
        ({"client": "claude-desktop"}, '{"_mcpServers":{"b":{"command":"y"}}}'),
        ({"client": "cursor"}, '{"mcpServers":{},"mcpServersOld":{"b":{"command":"y"}}}'),
        ({"client": "cursor"}, '{"disabled":{"b":{"command":"y"}}}'),
        ({"client": "codex"}, '[mcp_servers.disabled.b]\ncommand = "y"\n'),
        ({"client": "claude-code"}, '{"projects":{"/a":{"mcpServers":{"s":{"command":"x"}}}}}'),
        ({"client": "claude-desktop"}, '{"mcpServers":{"a":{"command":"x"}\n// ,"b":{"command":"y"}\n}}'),
        ({"client": "vscode"}, '{"servers":{"s":{"command":"x","args":["--format","${name}.txt"]}}}'),
        ({"client": "cline"}, servers('"s":{"url":"http://${MY_HOST}:8931/mcp"}')),
        ({}, servers('"a":{"command":"x"}') + "\n" + servers('"a":{"command":"y"}')),
        ({}, '{"mcpServers":{"s":{"command":"npx","args":["files","/Users/someone/'),
        ({}, servers('"s":{"url":"https"://example.com/mcp",\n"headers":{"K":"v"}}')),
    ],
)
def test_a_safe_fix_leaves_it_alone(options, text):
    assert mcpconf.fix(text, **options).text == text


@pytest.mark.parametrize(
    ("client", "broken", "mended"),
    [
        ("cursor", '"s":{"command":"x","env":{"K":"v"},"env":null}', {"s": {"command": "x", "env": {"K": "v"}}}),
        ("cursor", '"github":{"stdio":{"command":"x"}}', {"github": {"command": "x"}}),
        ("cursor", r'"s":{"command":"\\nas\backup"}', {"s": {"command": r"\\nas\backup"}}),
        ("cursor", r'"s":{"command":"${workspaceFolder}\build"}', {"s": {"command": r"${workspaceFolder}\build"}}),
    ],
)
def test_a_safe_fix_keeps_every_value(client, broken, mended):
    assert entries(mcpconf.fix(servers(broken), client=client).text) == mended


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        (r'{"command":"x","args":["localhost\test"]}', "control-character-in-path"),
        ('{"command":"npx\xa0-y\xa0notes"}', "command-line-in-command"),
        ('{"command":"npx","args":["--port\xa080"]}', "joined-arguments"),
    ],
)
def test_damage_inside_a_value_is_named(entry, rule):
    assert rule in rules(mcpconf.check(servers(f'"s":{entry}')))


def test_a_syntax_that_cannot_be_made_whole_is_left_as_it_was():
    text = servers('"s":{"command":"x",,"args":}')
    result = mcpconf.fix(text)
    assert (result.text, result.applied) == (text, [])
    assert "none was applied" in result.notice


@pytest.mark.parametrize(
    ("old", "new", "declared", "verdict"),
    [
        ('"kept"', '""', {}, None),
        ('"kept"', '""', {"drops": True}, False),
        ('"kept"', '"other"', {"respells": True}, False),
        ('"kept"', '""', {"repeats": True}, False),
        ('"serverUrl"', '"url"', {"respells": True}, True),
        ('"streamable-http"', '"http"', {"respells": True}, True),
        ("// at work", "", {"drops": True}, True),
        ('// "b": 1', "", {"drops": True}, False),
        (r"C:\tools", r"C:\\tools", {}, True),
    ],
)
def test_the_guard_judges_a_repair_by_its_words(old, new, declared, verdict):
    text = '{"serverUrl": "kept", "type": "streamable-http", "cwd": "C:\\tools" // at work\n// "b": 1\n}'
    edit = Edit(text.index(old), text.index(old) + len(old), new)
    vetted = Guard(text).vetted(Repair(_("Trim it"), (edit,), True, **dict.fromkeys(declared, (edit[:2],))))
    assert (vetted and vetted.safe) is verdict


def test_one_harmful_repair_does_not_block_the_others(monkeypatch):
    def with_a_bad_repair(found, **options):
        findings = find_all(found, **options)
        bad = Repair(_("Trim it"), (Edit(0, 0, "}"),), safe=True)
        return [
            replace(finding, repair=bad) if finding.server and finding.server.name.value == "b" else finding
            for finding in findings
        ]

    monkeypatch.setattr("mcpconf.analysis.find_all", with_a_bad_repair)
    result = mcpconf.fix(config(**{name: {"command": "x "} for name in "abc"}))
    assert [entry["command"] for entry in entries(result.text).values()] == ["x", "x ", "x"]
    assert result.withheld == 1


def test_different_secrets_get_different_variables():
    values = {"a": "plum-otter-41", "b": "pear-heron-52", "c": "plum-otter-41"}
    text = config(**{name: {**LOCAL, "env": {"DB_PASSWORD": value}} for name, value in values.items()})
    moved = [
        entry["env"]["DB_PASSWORD"]
        for entry in entries(mcpconf.fix(text, client="claude-code", only=["likely-secret"]).text).values()
    ]
    assert moved == ["${DB_PASSWORD}", "${B_DB_PASSWORD}", "${DB_PASSWORD}"]


@pytest.mark.parametrize("client", ["generic", "claude-desktop", "lm-studio"])
def test_a_secret_stays_where_no_reference_is_known_to_be_expanded(client):
    text = config(a={**LOCAL, "env": {"DB_PASSWORD": "plum-otter-41"}})
    assert mcpconf.fix(text, client=client, only=["likely-secret"]).text == text


def test_an_unsafe_fix_keeps_secrets_in_the_file():
    text = config(a={"command": "npx notes", "env": {"DB_PASSWORD": "plum-otter-41"}})
    result, _after = fixing.fix_all(analyse(text, Settings("claude-code")), "en", unsafe=True)
    assert [(step["rule"], step["server"], step["line"]) for step in result.applied] == [
        ("command-line-in-command", "a", 4)
    ]
    assert "plum-otter-41" in result.text


@pytest.mark.parametrize("text", ['[mcp_servers.s]\ncommand="x"\ntool_timeout_sec=inf\n', "a: .nan\nmcpServers: {}\n"])
def test_a_number_that_json_cannot_hold_keeps_the_file_in_its_format(text):
    assert "wrong-format" in rules(mcpconf.check(mcpconf.fix(text, client="cursor", unsafe=True).text, client="cursor"))


@pytest.mark.parametrize(
    ("line", "rule", "mended"),
    [
        ("envs:\n      MY\\_KEY: a", "markdown-escape", {"envs": {"MY_KEY": "a"}}),
        ("env_keys:\n      - &quot;KEY&quot;", "html-entities", {"env_keys": ["KEY"]}),
    ],
)
def test_paste_damage_that_yaml_accepts_is_named(line, rule, mended):
    entry = {"enabled": True, "type": "stdio", "cmd": "x", "args": []}
    text = config("goose", a=entry) + f"    {line}\n"
    assert rule in rules(mcpconf.check(text))
    assert entries(mcpconf.fix(text, unsafe=True).text, "goose") == {"a": entry | mended}


@pytest.mark.parametrize("value", ["ab,cd", "a.example,b.example", "80,443"])
def test_a_bare_value_is_not_cut_at_its_comma(value):
    text = servers(f'"s":{{"command":"x","env":{{"IDS": {value},"B":"c"}}}}')
    assert mcpconf.fix(text, client="cursor").text == text
    assert entries(mcpconf.fix(text, client="cursor", unsafe=True).text)["s"]["env"] == {"IDS": value, "B": "c"}


@pytest.mark.parametrize(
    ("filename", "text"),
    [("tsconfig.json", '{// c\n"compilerOptions": {"strict": true}}'), ("pyproject.toml", '[project]\nname = "x"\n')],
)
def test_a_file_that_is_no_config_gets_no_repair(filename, text):
    assert mcpconf.fix(text, client="cursor", filename=filename, unsafe=True).text == text
