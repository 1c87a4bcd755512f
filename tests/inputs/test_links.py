import base64
import json
from urllib.parse import quote, quote_plus

import pytest

import mcpconf
from mcpconf.inputs import read_input
from mcpconf.inputs.links.writer import write_link
from support.forms import fixed, flaws, meant, servers

ENTRY = {"command": "npx", "args": ["-y", "notes@1.0.0", "é (a)"]}
TEXT = json.dumps(ENTRY, ensure_ascii=False)
NAMED = json.dumps({"name": "notes", **ENTRY})
CURSOR = "https://cursor.com/en/install-mcp?name=notes&config="
KIRO = "https://kiro.dev/launch/mcp/add?name=notes&config="


def pct(text):
    return quote(text, safe="()")


def b64(text):
    return base64.b64encode(text.encode()).decode()


LINKS = [
    ("cursor", CURSOR + pct(b64(TEXT))),
    ("cursor", CURSOR + b64(pct(TEXT)).rstrip("=")),
    ("cursor", f"cursor://anysphere.cursor-deeplink/mcp/install?name=notes&config={b64(TEXT)}"),
    ("cursor", f"https://www.cursor.com/install-mcp?config={b64(TEXT)}&name=notes"),
    ("cursor", f"https://cursor.com/link/mcp%2Finstall?name=notes&config={b64(TEXT)}"),
    ("cursor", CURSOR + pct(b64(json.dumps({"command": "npx -y notes@1.0.0 'é (a)'"})))),
    ("vscode", f"vscode:mcp/install?{pct(NAMED)}"),
    ("vscode", f"vscode-insiders:mcp/install?{pct(pct(NAMED))}"),
    ("vscode", f"https://insiders.vscode.dev/redirect/mcp/install?name=notes&config={pct(TEXT)}&quality=insiders"),
    ("vscode", "https://vscode.dev/redirect?url=" + pct(f"vscode:mcp/install?{pct(NAMED)}")),
    ("vscode", "https://vscode.dev/redirect?url=" + pct(f"vscode:mcp/install?{NAMED}")),
    ("lm-studio", f"lmstudio://add_mcp?name=notes&config={pct(b64(TEXT))}"),
    ("lm-studio", f"https://lmstudio.ai/install-mcp?name=notes&config={pct(b64(TEXT))}"),
    ("kiro", KIRO + quote_plus(TEXT)),
]
AROUND = [
    "{}",
    "Click {}.",
    "[![Install](https://example.com/b.svg)]({})",
    '<a href="{}"><img src="b.svg"></a>',
    "<{}>",
]


@pytest.mark.parametrize(("client", "link"), LINKS)
@pytest.mark.parametrize("around", AROUND)
def test_every_form(client, link, around):
    text = around.format(link.replace("&", "&amp;") if "href" in around else link)
    report = mcpconf.check(text)
    assert (report.client, report.to_dict()["kind"], report.valid) == (client, "link", True)
    assert (servers(text), flaws(text)) == ({"notes": ENTRY}, [])


def test_goose():
    local = "goose://extension?cmd=npx&arg=-y&arg=a%20b&name=notes&env=KEY%3DYour+key&timeout=30"
    remote = "https://block.github.io/goose/extension?name=n&url=https%3A%2F%2Fexample.com%2Fmcp&header=A%3Db%3Dc"
    assert meant(local) == {
        "enabled": True, "type": "stdio", "cmd": "npx", "args": ["-y", "a b"], "env_keys": ["KEY"], "timeout": 30,
    }  # fmt: skip
    assert meant(remote) == {
        "enabled": True, "type": "streamable_http", "uri": "https://example.com/mcp", "headers": {"A": "b=c"},
    }  # fmt: skip
    assert mcpconf.check(local).valid
    assert mcpconf.check(remote).valid


def test_a_name_and_prompts_beside_a_wrapped_entry_are_kept():
    link = "vscode:mcp/install?" + pct('{"name": "n", "inputs": [{"id": "a"}], "config": {"command": "x"}}')
    for text in (link, fixed(link)):
        assert read_input(text).document.root.data() == {"servers": {"n": {"command": "x"}}, "inputs": [{"id": "a"}]}
    assert flaws(fixed(link)) == []


def test_prompts_stand_beside_the_server():
    entry, inputs = (
        {"command": "x", "env": {"KEY": "${input:key}"}},
        [{"type": "promptString", "id": "key", "description": "Key"}],
    )
    link = write_link("vscode", "n", entry, inputs)
    assert read_input(link).document.root.data() == {"servers": {"n": entry}, "inputs": inputs}
    assert {finding["severity"] for finding in mcpconf.check(link).findings} == {"note"}


@pytest.mark.parametrize("command", ["C:\\Program Files\\notes.exe", "/opt/my notes/start"])
def test_a_path_with_spaces_is_not_split(command):
    assert meant(CURSOR + pct(b64(json.dumps({"command": command})))) == {"command": command}


@pytest.mark.parametrize(
    "link",
    [
        CURSOR + b64(TEXT)[:21],
        CURSOR + b64("[]"),
        CURSOR + b64('{"a": {"command": "x"}, "b": {"command": "y"}}'),
        CURSOR,
        "vscode:mcp/install?" + pct(TEXT),
        "goose://extension?cmd=node&arg=a.js&name=n",
        "goose://extension?cmd=npx&arg=-c&arg=x&name=n",
        "goose://extension?cmd=npx&arg=p",
        "goose://extension?name=n",
    ],
)
def test_a_link_that_adds_nothing_is_one_error(link):
    errors = [finding["rule"] for finding in mcpconf.check(link).findings if finding["severity"] == "error"]
    assert errors == ["broken-install-link"]


@pytest.mark.parametrize(
    ("link", "is_fatal", "entry"),
    [
        (KIRO + pct('{"command": "x",}'), True, {"command": "x"}),
        (KIRO + pct('{"command": "npx p"}'), False, {"command": "npx", "args": ["p"]}),
        (CURSOR + pct(b64('{"mcpServers": {"a": {"command": "x"}}}')), False, {"command": "x"}),
        (CURSOR + b64('{"command":"x>>>>"}'), False, {"command": "x>>>>"}),
        (CURSOR + b64('{"command": "x"}') + "AAAA", False, {"command": "x"}),
        ("vscode:mcp/install?" + pct('{"name":"n","command":"5%"}'), True, {"command": "5%"}),
        ("vscode:mcp/install?" + pct('{"name":"n","command":"a%20b"}'), False, {"command": "a%20b"}),
    ],
)
def test_a_link_is_corrected(link, is_fatal, entry):
    assert [flaw[:2] for flaw in flaws(link)] == [("broken-install-link", is_fatal)]
    assert (meant(link), meant(fixed(link)), flaws(fixed(link))) == (entry, entry, [])


@pytest.mark.parametrize("client", ["cursor", "vscode"])
def test_the_rules_on_entries_repair_a_link(client):
    link = write_link(client, "n", {"command": "npx", "args": ["npx", "p"]})
    assert meant(fixed(link)) == {"command": "npx", "args": ["p"]}


def test_a_link_is_bounded():
    assert [finding["rule"] for finding in mcpconf.check(CURSOR + "A" * 100_000).findings] == ["limit-exceeded"]


@pytest.mark.parametrize(
    ("client", "entry", "inputs"),
    [
        ("codex", ENTRY, ()),
        ("cursor", ENTRY, [{"id": "key"}]),
        ("cursor", {"command": "x" * 100_000}, ()),
        ("goose", {"enabled": True, "type": "stdio", "cmd": "node", "args": []}, ()),
        ("goose", {"enabled": True, "type": "stdio", "cmd": "npx", "args": [], "envs": {"A": "b"}}, ()),
    ],
)
def test_no_link_is_written_that_says_less(client, entry, inputs):
    assert write_link(client, "n", entry, inputs) is None


def test_goose_s_old_site_is_read_and_corrected():
    old, new = (f"https://{site}/extension?cmd=uvx&arg=t&name=t" for site in ("block.github.io/goose", "goose-docs.ai"))
    flagged = ["broken-install-link" in [one["rule"] for one in mcpconf.check(link).findings] for link in (old, new)]
    assert flagged == [True, False]
    assert mcpconf.fix(old, unsafe=True).text == new
    assert mcpconf.add(old).text == mcpconf.add(new).text


def test_a_header_is_encoded_twice_for_goose():
    entry = {"enabled": True, "type": "streamable_http", "uri": "https://example.com/mcp", "headers": {"X-A": "100%25"}}
    link = write_link("goose", "t", entry)
    assert link.endswith("100%252525")
    assert '"100%25"' in mcpconf.add(link, client="cursor").text
