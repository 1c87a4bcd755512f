"""The page's requests, answered without a browser."""

import json
import subprocess
import sys

import pytest

import mcpconf
from mcpconf.clients import client_ids
from mcpconf.web import handle
from mcpconf_build import ROOT
from support.configs import LOCAL, config

SNIPPET = '{"mcpServers": {"maps": {"command": "uvx", "args": ["maps-server"]}}}\n'
VS_CODE = '{\n  // Mine\n  "servers": {"notes": {"command": "notes-server"}}\n}\n'
GOOSE = mcpconf.add("uvx notes-server", client="goose").text


def ask(op, text="", **more):
    answer = json.loads(handle(json.dumps({"op": op, "lang": "en", "text": text, **more})))
    assert "error" not in answer
    return answer


def test_a_first_verdict_loads_no_other_task():
    request = json.dumps({"op": "check", "lang": "en", "text": SNIPPET})
    script = f"import sys; from mcpconf.web import handle; assert 'summary' in handle({request!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "py", text=True)
    unwanted = ("fixing", "adding", "diagnos", "conversion", "operations.snippets", "markdown_it", "ruamel")
    assert [module for module in loaded.split() if any(word in module for word in unwanted)] == []


def test_a_repair_is_found_by_its_name_and_a_stale_one_changes_nothing():
    text = '{"mcpServers": {"a": {"command": "a",}, "b": {"command": "b",}}}'
    [_first], [second] = (placing["repairs"] for placing in ask("check", text)["placings"])
    assert ask("fix", text, repair=second)["text"] == text.replace('"b",', '"b"')
    for stale_text, repair in ((f" {text}", second), (text, {**second, "choice": 1}), (SNIPPET, second)):
        change = ask("fix", stale_text, repair=repair)
        assert (change["text"], change["deeds"]) == (stale_text, [])


@pytest.mark.parametrize(
    ("before", "snippet", "after"),
    [
        (VS_CODE, SNIPPET, ""),
        (VS_CODE, '{"command": "uvx", "args": ["maps-server"]}', ""),
        (VS_CODE, "claude mcp add maps -- uvx maps-server", ""),
        (VS_CODE, "uvx maps-server", ""),
        ("", SNIPPET, VS_CODE),
        ("", SNIPPET, config("codex", notes=LOCAL)),
        (config("codex", notes=LOCAL), SNIPPET, ""),
        (GOOSE, GOOSE.replace("notes", "maps"), "GOOSE_MODE: auto\n"),
    ],
)
def test_a_snippet_is_parted_from_the_config_beside_it(before, snippet, after):
    assert ask("check", before + snippet + after)["lead"] == "beside"
    parts = ask("separate", before + snippet + after)
    assert (parts["config"].strip(), parts["snippet"].strip()) == ((before + after).strip(), snippet.strip())


@pytest.mark.parametrize("second", ["Thanks for any help!", SNIPPET.replace("{", '{"theme": "dark", ', 1)])
def test_what_is_no_snippet_is_not_parted(second):
    assert ask("check", '{"theme": "light", "servers": {"a": {"command": "a"}}}\n' + second)["lead"] is None


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("client", client_ids())
def test_adding_shows_the_whole_file_and_marks_what_is_new(client, line_end):
    own = mcpconf.add("uvx notes-server", client=client).text.replace("\n", line_end)
    change = ask("add", own, snippet=SNIPPET, client=client)
    assert [(row["line"], row["text"]) for row in change["diff"]] == list(enumerate(change["text"].splitlines(), 1))
    kept = [row["text"].rstrip(",") for row in change["diff"] if row["kind"] == "same"]
    assert kept == [line.rstrip(",") for line in own.splitlines()]


def test_a_long_file_is_shown_around_what_is_new():
    own = json.dumps({"mcpServers": {f"notes-{number}": LOCAL for number in range(200)}}, indent=2)
    change = ask("add", own, snippet=SNIPPET)
    lines = change["text"].splitlines()
    assert [row["text"] for row in change["diff"]] == [lines[row["line"] - 1] for row in change["diff"]]
    assert 6 < len(change["diff"]) < 20


def test_a_choice_that_cannot_be_used_leaves_the_others_on_offer():
    packages = [{"registryType": kind, "identifier": "maps", "version": "1.0.0"} for kind in ("npm", "unheard-of")]
    snippet = json.dumps({"name": "com.example/maps", "packages": packages})
    preview = ask("preview", snippet=snippet, answers={"choice": 1})
    assert (preview["obstacle"]["about"], len(preview["choices"])) == ("snippet", 2)


def test_an_answer_to_a_field_that_is_gone_is_passed_over():
    answers = {"values": {"GONE": "plum-otter-41"}, "outside": ["ALSO_GONE"]}
    assert ask("add", snippet=SNIPPET, answers=answers)["text"] == mcpconf.add(SNIPPET).text


@pytest.mark.parametrize(
    "text",
    [
        '{"mcpServers": {"a": {"command": "a", "args": ["plum"], "env": {"PIN": 4141,}}} // plum',
        "claude mcp add a -e PIN=plum -- npx -y a plum",
        '# Plum\n\nSome words.\n\n```json\n{"mcpServers": {"a": {"command": "a", "args": ["plum"]}}}\n```\n',
    ],
)
def test_the_preview_is_the_redacted_copy_until_every_mask_is_lifted(text):
    copy = ask("redact", text)
    assert copy["text"] == mcpconf.redact(text).text
    assert "plum" not in json.dumps(copy)
    assert ask("redact", text, flipped=[piece["id"] for piece in copy["pieces"] if piece["masked"]])["text"] == text
