"""A safe fix loses nothing, whatever was done to the text."""

import itertools
import json
import random
import re
from typing import NamedTuple

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML, YAMLError

import mcpconf
from mcpconf.clients import get_client
from mcpconf.syntax import sniff
from support.configs import config
from support.damage import DOUBTS, PASTES, SLIPS

pytestmark = pytest.mark.filterwarnings("ignore::ruamel.yaml.error.ReusedAnchorWarning")

CLIENTS = {
    "json": ["generic", "claude-desktop", "cursor", "vscode", "gemini-cli"],
    "toml": ["codex"],
    "yaml": ["goose", "continue"],
}
# Plain short words, so that nothing protects them for looking like config.
VALUE, REMARK = re.compile(r"zq[a-j]{2}z"), re.compile(r"zr[a-j]{2}z")
JSON_EXTRAS = re.compile(r'("(?:[^"\\]|\\.)*")|//[^\r\n]*|/\*.*?\*/', re.DOTALL)
LAST_COMMA = re.compile(r'("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])')
# YAML allows these, and this reader of it does not.
ALLOWED_TABS = re.compile(r"(?<=-)\t+|\t[ \t]*(?=[\r\n]|\Z)")


def load(text, syntax):
    """By readers other than mcpconf's own."""
    text = text.removeprefix("\ufeff")
    if syntax == "json":
        return json.loads(LAST_COMMA.sub(r"\1", JSON_EXTRAS.sub(r"\1", text)))
    if syntax == "toml":
        return tomli.loads(text)
    return YAML(typ="safe", pure=True).load(ALLOWED_TABS.sub(" ", text))


def entry(client, name, marks, generator):
    if generator.random() < 0.3 and client in ("generic", "cursor", "vscode", "codex"):
        url = f"https://example.com/{next(marks)}/mcp?a={next(marks)}&b=1"
        return {"url": url} if client == "codex" else {"type": "http", "url": url, "headers": {"X-A": next(marks)}}
    args = ["-y", f"@example/{next(marks)}", f"C:\\Users\\{next(marks)}", f"it's {next(marks)}", next(marks)]
    env = {f"MY_TAG{next(marks)}": next(marks), "PROMPT": generator.choice(["none", "FENCED"])}
    command, args = next(marks), generator.sample(args, generator.randint(1, len(args)))
    if client == "goose":
        return {"name": name, "type": "stdio", "enabled": True, "cmd": command, "args": args, "envs": env}
    return {"command": command, "args": args, "env": env}


def with_fenced_prompt(match, syntax, marks):
    lines = [f"Run {next(marks)}", "```sh", next(marks), "```", f"> {next(marks)}", f"- {next(marks)}", ""]
    if syntax == "yaml":
        return match[1] + match[2] + "|" + "".join(f"\n{match[1]}  {line}" for line in lines[:-1])
    prompt = "\n".join(lines)
    return match[1] + match[2] + (json.dumps(prompt) if syntax == "json" else f'"""\n{prompt}"""')


def marked_config(client, syntax, generator):
    pairs = list(map("".join, itertools.product("abcdefghij", repeat=2)))
    marks, remarks = (f"zq{pair}z" for pair in pairs), (f"zr{pair}z" for pair in pairs)
    names = list(itertools.islice(marks, generator.randint(1, 3)))
    text = config(client, **{name: entry(client, name, marks, generator) for name in names})
    text = re.sub(r'(?m)^( *)(.*?)"?FENCED"?', lambda match: with_fenced_prompt(match, syntax, marks), text)
    if allows_comments(client) and generator.random() < 0.5:
        sign = "//" if syntax == "json" else "#"
        text = re.sub(r'(?m)^( *)"?args', lambda match: f"{match[1]}{sign} see {next(remarks)}\n{match[0]}", text)
    return text


def allows_comments(client):
    file = get_client(client).files[0]
    return file.syntax != "json" or "comment" in file.parser.tolerates


class Case(NamedTuple):
    client: str
    syntax: str
    original: str
    damaged: str
    names: list[str]


def make_case(syntax, seed, *, doubts):
    """Slips of typing, then one or two kinds of paste damage."""
    generator = random.Random(seed)
    client = generator.choice(CLIENTS[syntax])
    text = original = marked_config(client, syntax, generator)
    changes = generator.sample(list(SLIPS[syntax].items()), generator.randint(0, 1))
    changes += generator.sample(list(PASTES.items()), generator.choice([not changes, 1, 1, 2 if doubts else 1]))
    if doubts and generator.random() < 0.5:
        changes.insert(generator.randint(0, len(changes)), generator.choice(list(DOUBTS.items())))
    for _name, change in changes:
        text = change(text, generator)
    return Case(client, syntax, original, text, [name for name, _change in changes])


def parses(text, syntax):
    try:
        load(text, syntax)
    except (ValueError, YAMLError):
        return False
    return True


def fixed_data(case):
    """None if the text is left as it was."""
    fixed = mcpconf.fix(case.damaged, client=case.client).text
    if fixed == case.damaged:
        return None
    # Damage can turn a text into one of another syntax, which is then repaired as that.
    data = load(fixed, sniff(case.damaged) or sniff(fixed) or case.syntax)
    # YAML takes `&quot;word&quot;` for an anchor, so the word is in the text of a valid file but not in its data.
    kept = repr(data) + "".join(re.findall(r"&(?:quot|#34);\S*", fixed))
    assert set(VALUE.findall(kept)) == set(VALUE.findall(case.damaged)), case
    assert set(REMARK.findall(fixed)) == set(REMARK.findall(case.damaged)), case
    return data


@pytest.mark.parametrize("syntax", CLIENTS)
@given(seed=st.integers(0, 2**32))
def test_marked_values_and_comments_survive_and_the_result_parses(syntax, seed):
    fixed_data(make_case(syntax, seed, doubts=True))


@pytest.mark.parametrize(("syntax", "floor"), [("json", 0.98), ("toml", 0.95), ("yaml", 0.9)])
def test_most_texts_that_no_longer_parse_are_restored(syntax, floor):
    cases = [make_case(syntax, seed, doubts=False) for seed in range(200)]
    broken = [case for case in cases if not parses(case.damaged, syntax)]
    assert len(broken) > 120
    assert sum(fixed_data(case) == load(case.original, syntax) for case in broken) >= floor * len(broken)


@pytest.mark.parametrize("syntax", CLIENTS)
def test_a_sound_config_with_a_fence_in_a_string_is_left_alone(syntax):
    cases = [make_case(syntax, seed, doubts=False) for seed in range(20)]
    assert any("```" in case.original for case in cases)
    assert all(mcpconf.fix(case.original, client=case.client).text == case.original for case in cases)


CONTINUE = "name: a\nversion: 1.0.0\nschema: v1\nmcpServers:\n  - name: s\n"
RULES = "rules:\n  - |\n    Answer like:\n    ```yaml\n    a: 1\n    ```\n"


@pytest.mark.parametrize(
    ("client", "broken", "mended"),
    [
        ("continue", f"{CONTINUE}    command:x\n{RULES}", f"{CONTINUE}    command: x\n{RULES}"),
        (
            None,
            '{\n  "mcpServers": {\n    "a": {"command": "x"},\n+   "b": {\n+     "command": "y"\n+   }\n  }\n}\n',
            '{\n  "mcpServers": {\n    "a": {"command": "x"},\n    "b": {\n      "command": "y"\n    }\n  }\n}\n',
        ),
        (None, '> {\n>  "mcpServers": {"s": {"command": "x"}}\n> }', '{\n "mcpServers": {"s": {"command": "x"}}\n}'),
        (None, '1 {\n2 "mcpServers": {"s": {"command": "x"}}\n3 }\n', '{\n"mcpServers": {"s": {"command": "x"}}\n}\n'),
        (
            None,
            '{"mcpServers":{"s":{"command":"x","env":{"MY\\_KEY":"my\\_db"}}}}',
            '{"mcpServers":{"s":{"command":"x","env":{"MY_KEY":"my_db"}}}}',
        ),
        (
            "codex",
            '+[mcp_servers.s]\n+# why\n```\n+command = "x"\n',
            '[mcp_servers.s]\n# why\ncommand = "x"\n',
        ),
        (
            "codex",
            '[mcp_servers.s]\ncommand = [\n  "npx", # why\n  "pkg",\n]\n',
            '[mcp_servers.s]\n# why\ncommand = "npx"\nargs = ["pkg"]\n',
        ),
        (
            "vscode",
            '{"servers":{"s":{"command":["npx", // why\n"pkg"]}}}',
            '// why\n{"servers":{"s":{"command":"npx","args":["pkg"]}}}',
        ),
        ("vscode", '{"servers":{"s":{"command":"x" # why\n}}}', '{"servers":{"s":{"command":"x" // why\n}}}'),
        ("generic", '{"mcpServers":{"s":{"command":"x" # why\n}}}', '{"mcpServers":{"s":{"command":"x"\n}}}'),
    ],
)
def test_a_safe_fix_gives_what_was_meant(client, broken, mended):
    assert mcpconf.fix(broken, client=client).text == mended


def test_a_comment_in_a_value_that_is_written_anew_is_kept():
    text = f"{CONTINUE}    type: sse\n    url: https://a.io/sse\n    headers:\n      # rotate monthly\n      K: v\n"
    fixed = mcpconf.fix(text, client="continue").text
    assert load(fixed, "yaml")["mcpServers"][0]["requestOptions"] == {"headers": {"K": "v"}}
    assert "# rotate monthly" in fixed


@pytest.mark.parametrize(
    ("broken", "guessed"),
    [
        ('{"mcpServers":{"s":{"command":"x","args":["/Users/bob/', {"command": "x", "args": ["/Users/bob/"]}),
        (
            '{"mcpServers":{"s":{"command":"x","args":["@a/mcp-\nserver"]}}}',
            {"command": "x", "args": ["@a/mcp-server"]},
        ),
        ('{"mcpServers":{"s":{\n"command: node",\n"args":["a"]}}}', {"command": "node", "args": ["a"]}),
        ('{"mcpServers":{"s":{"command":"x"}}}\n{"mcpServers":{"s":{"command":"y"}}}', {"command": "y"}),
        ('{"mcpServers":{"s":{"url":"https"://a.io/mcp",\n"timeout":9}}}', {"url": "https://a.io/mcp", "timeout": 9}),
        ('{"mcpServers":{"s":{\n- "command":"x"\n+ "command":"y"\n}}}', {"command": "y"}),
    ],
)
def test_a_guess_waits_to_be_asked_for(broken, guessed):
    assert mcpconf.fix(broken).text == broken
    assert json.loads(mcpconf.fix(broken, unsafe=True).text)["mcpServers"]["s"] == guessed


@pytest.mark.parametrize("last_field", ["env", "cwd"])
def test_two_bracket_slips_that_cancel_in_the_count_are_not_mended_as_one(last_field):
    text = config("cursor", a={"command": "x", "env": {"A": "b"}}, b={"command": "y", "args": ["c"], last_field: "d"})
    broken = text.replace('"b"\n      }', '"b"').replace("]", "}")
    assert mcpconf.fix(broken, client="cursor").text == broken


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("rest", ["Then add this", "notes", "notes ", "Documents", "my notes", "no\ntes"])
def test_the_rest_of_a_wrapped_value_is_not_taken_for_prose(rest, newline):
    broken = f"{CONTINUE}    command: /srv/\n{rest}\n```\nAnd then:\n```yaml\n    args: [a]\n".replace("\n", newline)
    assert mcpconf.fix(broken, client="continue").text == broken


@pytest.mark.parametrize("prose", ["and then:", "\nThen add this", "\nor"])
def test_prose_below_a_bare_value_goes_with_the_fence(prose):
    broken = f"{CONTINUE}    command: x\n{prose}\n```yaml\n    args: [a]\n```\n"
    assert load(mcpconf.fix(broken, client="continue").text, "yaml")["mcpServers"][0]["command"] == "x"


@pytest.mark.parametrize("client", ["claude-desktop", "codex", "goose"])
@pytest.mark.parametrize("text", ["```json", "```\n\n```\n"])
def test_an_empty_code_block_is_not_repaired_into_a_blank_file(text, client):
    assert mcpconf.fix(text, client=client, unsafe=True).text == text
    assert not mcpconf.check(text, client=client).valid


def test_stray_text_does_not_take_the_name_of_the_server_after_it():
    broken = '{"mcpServers": {\nadd this here "notes": {"command": "x"}}}'
    assert json.loads(mcpconf.fix(broken, unsafe=True).text) == {"mcpServers": {"notes": {"command": "x"}}}
    assert [finding["rule"] for finding in mcpconf.check(broken.replace("add this here", "[]")).findings] == [
        "stray-text"
    ]


def test_a_server_with_two_names_is_listed_under_its_own_only_when_asked():
    text = "name: a\nversion: 1.0.0\nmcpServers:\n  notes:\n    name: tides\n    command: x\n"
    assert mcpconf.fix(text, client="continue").text == text
    fixed = mcpconf.fix(text, client="continue", unsafe=True).text
    assert load(fixed, "yaml")["mcpServers"] == [{"name": "tides", "command": "x"}]


def test_a_repair_that_did_harm_is_applied_once_another_has_cleared_its_way():
    text = '[mcpServers]\ncommand = "https://example.com/mcp"\nheaders = "-y"\n'
    fixed = mcpconf.fix(text, client="mistral-vibe", unsafe=True).text
    assert load(fixed, "toml")["mcp_servers"][0]["url"] == "https://example.com/mcp"


def test_a_snippet_for_another_app_joins_the_servers_of_the_file():
    pasted_below = config("vscode", a={"command": "x"}) + config("cursor", b={"command": "y"})
    fixed = mcpconf.fix(pasted_below, client="vscode").text
    assert json.loads(fixed) == {"servers": {"a": {"command": "x"}, "b": {"command": "y"}}}


def test_a_key_does_not_swallow_the_text_before_it():
    broken = '{"features": {"a": f{alse}, "mcpServers": {"x": {"command": "y"}}}'
    assert mcpconf.fix(broken).text == broken


def test_a_server_inside_another_toml_table_can_be_lifted():
    text = '[mcp_servers.notes]\ncommand = "a"\n\n[mcp_servers.notes.tides]\ncommand = "b"\nargs = ["c"]\n'
    assert mcpconf.fix(text, client="codex").text == text
    assert mcpconf.fix(text, client="codex", unsafe=True).text == text.replace("notes.tides", "tides")
