"""A safe repair does not guess where a value ends."""

import tomllib

import pytest

import mcpconf
from mcpconf.syntax.samples import SAMPLE_YAML
from support.configs import entries

JSON = '{"mcpServers": {"a": {"command": "x", "args": [%s]}}}'
TOML = '[mcp_servers.a]\ncommand = "x"\n%s\n'
YAML = SAMPLE_YAML.replace("notes:", "a:").replace("name: notes", "name: a") + "    envs:\n      A: %s\n"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("env.A = Wint3r#2026x", {"env": {"A": "Wint3r#2026x"}}),
        ("cwd = /srv/C#/notes # at work", {"cwd": "/srv/C#/notes"}),
        ("args = [a#b, c,#d\n]", {"args": ["a#b", "c"]}),
        ("enabled = true#it's on\ncwd = /srv", {"enabled": True, "cwd": "/srv"}),
        ("tool_timeout_sec = 60#seconds\ncwd = /srv", {"tool_timeout_sec": 60, "cwd": "/srv"}),
    ],
)
def test_a_bare_toml_value_is_not_cut_at_a_hash(line, expected):
    text = mcpconf.fix(TOML % line, client="codex").text
    assert tomllib.loads(text)["mcp_servers"]["a"] == {"command": "x", **expected}


@pytest.mark.parametrize(
    "items",
    [
        '"/srv/" + "b"',
        '"a"+"b"',
        '"a" +\n"b"',
        '"/srv/" + name',
        'HOME + "/a"',
        '"a" . "b"',
        'A || "b"',
        '"a" b',
        '"a" + b + "c"',
        "ab;cd",
    ],
)
@pytest.mark.parametrize(("form", "client"), [(JSON, "cursor"), (TOML % "args = [%s]", "codex")], ids=["json", "toml"])
def test_an_expression_is_not_safely_made_several_arguments(items, form, client):
    text = mcpconf.fix(form % items, client=client).text
    assert text == form % items or entries(text, client)["a"]["args"] == [items]


@pytest.mark.parametrize(("form", "client"), [(JSON, "cursor"), (TOML % "args = [%s]", "codex")], ids=["json", "toml"])
def test_a_sum_of_strings_is_joined_after_review(form, client):
    text = mcpconf.fix(form % '"/srv/" + "no" + "tes", "b"', client=client, unsafe=True).text
    assert entries(text, client)["a"]["args"] == ["/srv/notes", "b"]


@pytest.mark.parametrize(("value", "is_kept"), [("correct horse", True), ('"horse"', False), ("horse\n", False)])
def test_a_line_that_touches_a_bare_yaml_value_is_not_safely_dropped(value, is_kept):
    text = "```yaml\n" + YAML % value + "Battery staple.\n```yaml\n"
    assert ("Battery" in mcpconf.fix(text, client="goose").text) == is_kept


@pytest.mark.parametrize(
    "value", ["!Wint3r", "&Wint3r", "!!Wint3r", "!Wint3r it's", "#Wint3r", "*Wint3r", "|Wint3r", "!Wint3r!x"]
)
def test_a_yaml_password_that_starts_with_a_sign_is_flagged_masked_and_can_be_quoted(value):
    rules = {finding["rule"] for finding in mcpconf.check(YAML % value, client="goose").to_dict()["findings"]}
    assert rules & {"misread-yaml-value", "unquoted-special-character"}
    assert "Wint3r" not in mcpconf.redact(YAML % value).text
    assert entries(mcpconf.fix(YAML % value, client="goose", unsafe=True).text, "goose")["a"]["envs"] == {"A": value}


@pytest.mark.parametrize("value", ["!Wint3r", "&Wint3r"])
def test_a_conversion_carries_such_a_password_as_written(value):
    assert entries(mcpconf.convert(YAML % value, client="goose", to="cursor").text)["a"]["env"] == {"A": value}


@pytest.mark.parametrize("value", ["!!str 1", "&a b\n      B: *a", "'!a'", "a # why", "a!b&c"])
def test_real_tags_and_anchors_are_left_alone(value):
    assert "misread" not in str(mcpconf.check(YAML % value, client="goose").to_dict()["findings"])
