import base64
import json
import random
import re
import shlex
import time
from urllib.parse import quote, unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcpconf
from mcpconf.clients import client_ids, get_client, installer
from mcpconf.inputs import read_input
from mcpconf.inputs.commands.writer import write_command
from mcpconf.inputs.links.writer import write_link
from mcpconf.inputs.markdown import find_snippets, looks_like_markdown
from support.forms import flaws, servers
from support.planting import password

URL = "https://example.com/mcp"
GRAMMARS = [grammar for client in client_ids() for grammar in installer(client).commands]
HEADS = [f"{grammar.programs[0]} {grammar.subcommand or '--add-mcp'} " for grammar in GRAMMARS]
FLAGS = sorted({flag for grammar in GRAMMARS for option in grammar.options for flag in option.spellings.split()})
SIGNS = [*"'\"`^\\$%&;|#<>=:,{}[]()~–“” \xa0\n\r\0é😀\ud800", "\\\n", "${A}", "$A", "%22", "%7B", "%", "```\n"]
WORDS = ["n", "npx", "docker run", "-y", "--", "A=1", "A: b", "http", "stdio", "3.10", URL, "npx p", "''"]
ENTRY = '{"name":"n","command":"npx p","args":["a\\n"],"env":{"A":1},"inputs":[{}]}'
LISTING = json.dumps(
    {
        "name": "com.example/n",
        "packages": [
            {
                "registryType": kind,
                "identifier": "n",
                "version": "1",
                "runtimeArguments": [{"name": "--a", "value": "{b}", "variables": {"b": {"isRequired": True}}}],
                "environmentVariables": [{"name": "K", "isRequired": True, "choices": ["a"]}],
            }
            for kind in ("npm", "oci")
        ],
        "remotes": [{"type": "sse", "url": URL, "headers": [{"name": "Authorization", "isRequired": True}]}],
    }
)


def link_around(text):
    encoded = text.encode("utf-8", "replace")
    return st.sampled_from(
        [
            f"https://cursor.com/en/install-mcp?name=n&config={base64.b64encode(encoded).decode()}",
            f"https://vscode.dev/redirect/mcp/install?name=n&inputs={quote(encoded)}&config={quote(encoded)}",
            f"https://vscode.dev/redirect?url={quote('vscode:mcp/install?' + quote(encoded))}",
            f"goose://extension?name=n&cmd=npx&arg={quote(encoded)}&env={text}",
            f"claude mcp add-json n {shlex.quote(text)}",
            f"code --add-mcp {shlex.quote(text)}",
        ]
    )


@st.composite
def spoiled(draw, texts):
    text = draw(texts)
    for _slip in range(draw(st.integers(0, 2))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(["", *SIGNS])) + text[start + draw(st.integers(0, 3)) :]
    return text


@st.composite
def retyped(draw, text):
    """With one value of another type."""
    start, end = draw(st.sampled_from([found.span() for found in re.finditer(r'(?<=: )(?:"[^"]*"|true)', text)]))
    return text[:start] + draw(st.sampled_from(['""', "null", "1", "[]", "{}", "[1]", '"{"'])) + text[end:]


lines = st.builds(
    lambda head, words: head + " ".join(words),
    st.sampled_from([*HEADS, "other mcp add ", "npx ", ""]),
    st.lists(st.sampled_from(WORDS) | st.sampled_from(WORDS) | st.sampled_from(FLAGS), max_size=8),
)
forms = spoiled(lines | lines | spoiled(st.just(ENTRY)).flatmap(link_around) | retyped(LISTING))


@given(forms)
def test_any_text_gets_a_report_a_copy_and_a_repair(text):
    for as_meant in (False, True):
        if reading := read_input(text, as_meant=as_meant):
            nodes = [part for node in reading.document.root.walk() for part in (node, node.label)]
            spans = [*((node.start, node.end) for node in nodes), *((flaw.start, flaw.end) for flaw in reading.flaws)]
            assert all(0 <= start <= end <= len(text) for start, end in spans)
            assert reading.document.root.kind != "unknown" or reading.flaws or reading.document.slips
    report = mcpconf.check(text, lang="fr")
    mcpconf.redact(text)
    fixed = mcpconf.fix(text, unsafe=True).text
    assert mcpconf.check(fixed).valid or not report.valid


DOCS = [
    *("# Cursor\n", "```json\n", "```\n", "> ", "- ", "    ", "\t", "\n", "\r", "|", "`", "<pre>", "</pre>", "<!--"),
    *("<details>", "</details>", "<summary>", "</summary>", "**A**\n", "---\n", "&amp;", "<br>", "\0", "\ufeff"),
    *('{"mcpServers": {"command": "x"}}', "claude mcp add n -- x", "goose://extension?name=n"),
]


@given(st.lists(st.sampled_from(DOCS), max_size=25).map("".join))
def test_any_markdown_gives_snippets_that_map_back(text):
    looks_like_markdown(text)
    for snippet in find_snippets(text):
        for index, character in enumerate(snippet.text):
            start, end = snippet.in_file(index, index + 1)
            assert 0 <= start <= end <= len(text)
            assert not character.isalnum() or text[start:end] == character


values = st.text(st.sampled_from([*"ab1 '\"$%&=:#\\`-+é", "${A}"]).map(lambda text: text[0]), max_size=6)
tables = st.dictionaries(st.sampled_from(["A", "X_KEY"]), values, max_size=2)
entries = st.fixed_dictionaries(
    {
        "command": st.just("npx"),
        "args": st.lists(values | st.sampled_from([*FLAGS, "--", "3.10"]), max_size=3),
        "env": tables,
    }
) | st.fixed_dictionaries({"type": st.sampled_from(["http", "sse"]), "url": st.just(URL), "headers": tables})


def converted(entry, client):
    text = mcpconf.convert(json.dumps({"mcpServers": {"n": entry}}), to=client).text
    file = get_client(client).files[0]
    data = mcpconf.syntax.read(text, file.syntax).root.at(file.roots[0]).data()
    return next(iter(data if isinstance(data, list) else data.values()), None)


def as_common(text, client=None):
    return json.loads(mcpconf.convert(text, client=client, to="generic").text)


@given(entries, st.sampled_from(client_ids()), st.sampled_from([None, "windows"]))
def test_what_is_written_reads_back_the_same(entry, client, os):
    own = converted(entry, client)
    line, link = own and write_command(client, "n", own, os), own and write_link(client, "n", own)
    for text in filter(None, [line and "PS> " * (os == "windows") + line, link]):
        [(name, read)] = servers(text).items()
        url_keys = ("url", "httpUrl")
        said = {key: value for key, value in own.items() if value and key not in ("type", "name", *url_keys)}
        assert (name, flaws(text)) == ("n", [])
        assert said.items() <= read.items()
        assert {own.get(key) for key in url_keys} == {read.get(key) for key in url_keys}


def encoded_links(entry):
    text = json.dumps(entry)
    yield f"https://cursor.com/en/install-mcp?name=n&config={quote(base64.b64encode(text.encode()))}"
    yield f"https://kiro.dev/launch/mcp/add?name=n&config={quote(text)}"
    yield f"https://kiro.dev/launch/mcp/add?name=n&config={quote(text[:-2])}"
    yield f"https://vscode.dev/redirect?url={quote('vscode:mcp/install?' + quote(json.dumps({'name': 'n', **entry})))}"
    yield f"claude mcp add-json n {shlex.quote(text)}"
    yield f"claude mcp add-json n {shlex.quote(text.replace(':', ''))}"


def planted(secret):
    word = shlex.quote(secret)
    for head in ("claude", "codex", "gemini", "copilot", "opencode", "other"):
        yield f"{head} mcp add n --env TOKEN={word} -- npx p --key {word} # {secret}"
        yield f"{head} mcp add --env TOKEN {word} n -- npx p"
        yield f"{head} mcp add --api-key {word} n npx p"
        yield f"{head} mcp add n --header X-Key: {word} {URL}"
        yield f"{head} mcp add --transport http --header Authorization: Bearer {word} n {URL}?key={quote(secret)}"
        yield f"export KEY={word}\n{head} mcp add n -- npx p '{secret}"
    yield f"My key is {secret}\nKEY={word} npx p {word}"
    yield f"Error: spawn {secret} ENOENT"
    yield f"goose://extension?name=n&cmd=npx&arg=p&arg={quote(secret)}&env=KEY%3D{quote(secret)}&x={quote(secret)}"
    yield from encoded_links({"command": "npx", "args": ["p", "--key", secret], "env": {"KEY": secret}})
    yield from encoded_links({"command": f"npx p --key {word}", "note": secret})
    yield LISTING.replace(
        '"choices"', f'"default": {json.dumps(secret)}, "description": {json.dumps(secret)}, "choices"'
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_planted_secret_leaks_nowhere(seed):
    secret = password(random.Random(seed), ["", " ", "=:", '"\\%&'][seed])
    for text in planted(secret):
        copy = mcpconf.redact(text).text
        shared = copy + unquote(unquote(copy)) + json.dumps(mcpconf.check(text).to_dict())
        assert [word for word in re.findall(r"[^\W_]+", secret) if word in shared] == [], text
        assert "eyJ" not in copy


def test_a_copy_keeps_the_forms_own_words():
    line = '$ claude mcp add -s user notes \\\n  --env KEY=plum-otter-41 -e "A=$TOKEN" -- npx -y notes@1.0.0'
    link = "https://cursor.com/en/install-mcp?name=notes&config="
    assert mcpconf.redact(line).text == line.replace("plum-otter-41", "REDACTED")
    assert mcpconf.redact(link + "eyJjb21tYW5kIjoieCJ9").text == f"{link}REDACTED"


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        ("", "claude mcp add n npx -y p\n"),
        ("", "claude mcp add "),
        ("claude mcp add n -- x ", "\\a"),
        ("claude mcp add n -- x ", '"$('),
        ("", "npx a: "),
        ("", "vscode:mcp/install?% "),
        ("https://kiro.dev/launch/mcp/add?", "&amp;a="),
        *(("", piece) for piece in ("<Tab>\n    ```\n    a\n    ```\n", "<summary><pre>`` ", "> - a\n", "| `a` ")),
        ("", '## Cursor\n```\n{"mcpServers": {}}\n```\n'),
    ],
)
def test_reading_takes_linear_time(start, piece):
    def seconds(count):
        began = time.process_time()
        read_input(start + piece * count)
        find_snippets(start + piece * count)
        return time.process_time() - began

    assert seconds(1_000) < 30 * seconds(100) + 0.1
