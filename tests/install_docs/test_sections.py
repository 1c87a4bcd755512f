import base64
import json
import re
from urllib.parse import quote, quote_plus, urlsplit

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

import mcpconf
from mcpconf.base.limits import MAX_LINKED
from mcpconf.clients import client_ids, get_client, named_clients
from mcpconf.install_docs import install_section
from mcpconf.install_docs.add_links import link_to_add, snippet_of_link
from mcpconf.install_docs.markers import END, START, renewed
from support.configs import LOCAL, URL, config, entries, rules
from support.sections import Rendered, section

PAGE = "https://example.org/mcpconf/"
TIDES = {"command": "npx", "args": ["-y", "tides-mcp@1.0.0"]}
KEYED = config(tides={**TIDES, "env": {"TIDES_API_KEY": "${TIDES_API_KEY}"}})
REGISTRY = json.dumps(
    {
        "name": "io.example/tides",
        "version": "1.0.0",
        "packages": [
            {
                "registryType": "npm",
                "identifier": "tides-mcp",
                "version": "1.0.0",
                "transport": {"type": "stdio"},
                "environmentVariables": [
                    {"name": "TIDES_LOGIN", "description": "Your login", "isRequired": True, "isSecret": True},
                    {"name": "TIDES_SEA", "isRequired": True, "choices": ["north", "irish"]},
                ],
            }
        ],
        "remotes": [{"type": "streamable-http", "url": URL}],
    }
)


def linked(snippet, **options):
    return snippet_of_link(section(snippet, "zed", page=PAGE, **options).links[0].partition("#add=")[2])


def test_every_app_has_a_part_and_the_main_ones_come_first():
    apps = list(section(KEYED).apps)
    main = [client.id for client in named_clients() if client.is_main]
    assert (sorted(apps), apps[: len(main)], apps[-1]) == (sorted(client_ids()), main, "generic")
    assert list(section(KEYED, "zed", "cursor", "zed").apps) == ["zed", "cursor"]


def test_an_app_has_its_link_its_line_its_block_and_where_that_goes():
    page = section(config(tides=TIDES), "vscode", "claude-code")
    assert [kind for kind, _text in page.apps["vscode"]] == ["link", "sh", "json"]
    assert page.apps["claude-code"][:2] == [
        ("sh", "claude mcp add tides -- npx -y tides-mcp@1.0.0\n"),
        ("powershell", "claude mcp add tides '--' npx -y 'tides-mcp@1.0.0'\n"),
    ]
    assert ".vscode/mcp.json" in page.text
    assert r"%APPDATA%\Code\User\mcp.json (Windows)" in page.text


def test_a_short_listed_server_can_be_pasted_below_any_table():
    kind, block = section(config(tides=LOCAL), "mistral-vibe").apps["mistral-vibe"][-1]
    assert kind == "toml"
    assert list(entries(f"[tools.bash]\ntimeout = 5\n\n{block}", "mistral-vibe")) == ["tides"]


def test_windows_has_its_own_block_only_where_it_differs():
    snippet = config("cursor", tides={**LOCAL, "args": ["${userHome}/tides"]})
    blocks = [text for kind, text in section(snippet, "claude-code").apps["claude-code"] if kind == "json"]
    assert [entries(block)["tides"]["args"] for block in blocks] == [["${HOME}/tides"], ["${USERPROFILE}/tides"]]
    assert "On Windows" not in section(snippet, "cursor").text


@pytest.mark.parametrize(
    ("client", "written", "said"),
    [
        ("cursor", "${env:TIDES_API_KEY}", "Set the environment variable TIDES_API_KEY"),
        ("claude-desktop", "YOUR_TIDES_API_KEY_HERE", "Where you see YOUR_TIDES_API_KEY_HERE"),
        ("lm-studio", "YOUR_TIDES_API_KEY_HERE", "Where you see YOUR_TIDES_API_KEY_HERE"),
    ],
)
def test_a_reference_stays_only_where_the_app_is_known_to_expand_it(client, written, said):
    page = section(KEYED, client)
    assert page.entry(client)["env"] == {"TIDES_API_KEY": written}
    assert said in page.text


def test_what_a_registry_file_requires_is_described_once_and_asked_for_in_each_app_s_way():
    page = section(REGISTRY, "vscode", "claude-code", "zed")
    assert [list(page.entry(client)["env"].values()) for client in page.apps] == [
        ["${input:tides-login}", "${input:tides-sea}"],
        ["${TIDES_LOGIN}", "YOUR_TIDES_SEA_HERE"],
        ["YOUR_TIDES_LOGIN_HERE", "YOUR_TIDES_SEA_HERE"],
    ]
    assert (page.text.count("TIDES_LOGIN: Your login"), page.text.count("TIDES_SEA: north / irish")) == (1, 1)
    assert section(REGISTRY, "cursor", choice=1).entry("cursor") == {"url": URL}


def test_a_prompt_that_no_field_can_pass_on_becomes_a_placeholder():
    snippet = config("vscode", tides={**LOCAL, "env": {"API_KEY": "${input:token}"}})
    assert section(snippet, "codex").entry("codex") == {**LOCAL, "env": {"API_KEY": "YOUR_TOKEN_HERE"}}


def test_an_app_s_loss_is_for_the_reader_and_the_server_s_for_the_author():
    result = install_section(config("gemini-cli", tides={**LOCAL, "cwd": "/opt/tides", "trust": True}))
    assert "`cwd`: Dropped (/opt/tides): no equivalent is known in Claude Code." in result.text
    assert '"trust"' not in result.text
    assert [loss["field"] for loss in result.losses] == ["trust"]
    assert "without asking" not in result.text


def test_an_app_that_cannot_take_the_server_is_named_to_the_author():
    result = install_section(
        config(tides={"type": "ws", "url": "wss://example.com/mcp"}), clients=["claude-code", "zed"]
    )
    assert list(Rendered(result.text).apps) == ["claude-code"]
    assert [warning for warning in result.warnings if "leaves out Zed" in warning]


@pytest.mark.parametrize(
    ("snippet", "said"),
    [
        (config(a={**LOCAL, "env": {"DB_PASSWORD": "plum-otter-41"}}), '"DB_PASSWORD" .* such as YOUR_API_KEY'),
        (config(a={"url": URL, "headers": {"Authorization": "Bearer plum-otter-41"}}), '"Authorization" .* secret'),
        ("npx -y tides-mcp --token plum-otter-41", '"args" .* secret'),
        ("https://me:plum-otter-41@example.com/mcp", '"url" .* secret'),
        (config(a=LOCAL, b=LOCAL), "2 servers"),
        (config("cline", a={**LOCAL, "disabled": True}), "turned off"),
        ("Hello there, how are you?", "No server was found"),
    ],
)
def test_a_refusal_says_why_and_shows_no_secret(snippet, said):
    with pytest.raises(mcpconf.RefusedError, match=said) as refusal:
        install_section(snippet)
    assert "plum" not in str(refusal.value)


def test_the_author_may_call_a_value_public_but_not_a_token():
    assert "plum-otter-41" in install_section("npx -y tides-mcp --token plum-otter-41", is_public=True).text
    with pytest.raises(mcpconf.RefusedError):
        install_section(f"npx -y tides-mcp --token {'ghp'}_{'a1B2' * 9}", is_public=True)


@pytest.mark.parametrize(
    ("snippet", "lang"),
    [(KEYED, "en"), (REGISTRY, "fr"), (config(tides={"url": URL, "headers": {"X-Sea": "${SEA}"}}), "en")],
    ids=["local", "registry", "url"],
)
def test_the_whole_section_draws_no_warning(snippet, lang):
    report = mcpconf.check(install_section(snippet, all_clients=True, page=PAGE, lang=lang).text)
    assert rules(report) == []
    assert {found["client"] for found in report.to_dict()["snippets"]} == set(client_ids())


def test_no_image_and_no_address_but_the_apps_own_links():
    page = section(KEYED, page=PAGE)
    hosts = {urlsplit(link).hostname for link in page.links}
    assert hosts == {"example.org", "cursor.com", "vscode.dev", "kiro.dev", "lmstudio.ai", "goose-docs.ai"}
    assert "img" not in page.tags
    assert "://" not in page.text


MARKUP = [
    *("```", "\n```\n# a", "~~~", "`a`", "``", "</details>", "<script>a</script>", "<!-- a", END, f"\n{END}\n", "&lt;"),
    *(
        "[a](https://example.net)",
        "![a](b)",
        ")",
        "*a*",
        "_a_",
        "~~a~~",
        "\\",
        "| a |",
        "`${HOME}`",
        "<https://example.net>",
    ),
]


@pytest.mark.parametrize("markup", MARKUP)
def test_a_server_s_own_text_stays_text(markup):
    prompt = {"type": "promptString", "id": "sea", "description": f"a {markup} b"}
    entry = {**LOCAL, "args": [markup, "${input:sea}"], "cwd": f"/opt/{markup}", markup: markup}
    snippet = json.dumps({"inputs": [prompt], "servers": {f"a{markup}": entry}})
    result = install_section(snippet, clients=["vscode", "cursor", "goose", "codex", "claude-code"], page=PAGE)
    page = Rendered(result.text)
    assert page.tags == {"details", "summary", "p", "a", "kbd", "pre", "code", "ul", "li"}
    assert (len(page.apps), page.entry("claude-code")["args"][0]) == (5, markup)
    assert "\n" in markup or f"a {markup} b" in page.text
    assert not [link for link in page.links if urlsplit(link).hostname == "example.net"]
    assert renewed(result.text, result.text, result.name) == result.text


words = st.sampled_from(
    [
        *(
            "-y",
            "--port",
            "8080",
            "3.10",
            "--",
            "-e",
            "a b",
            "it's",
            '"a"',
            "C:\\tools\\a",
            "a&b",
            "é😀",
            "",
            "a=b",
            "*",
        ),
        *("${TIDES_HOME}", "${TIDES_API_KEY}", "${SEA:-north}", "/path/to/tides", "YOUR_API_KEY", "%20", "a,b", "`a`"),
    ]
)
servers = st.fixed_dictionaries(
    {"command": st.sampled_from(["tides-server", "/opt/my tides/server"])},
    optional={"args": st.lists(words, max_size=4), "env": st.dictionaries(st.sampled_from(["SEA", "MODE"]), words)},
) | st.fixed_dictionaries(
    {"url": st.sampled_from([URL, f"{URL}?a=1&b=%20", "https://example.com/sse", "https://${SEA}/mcp"])},
    optional={"headers": st.dictionaries(st.sampled_from(["X-Team", "X-Sea"]), words.filter(str.isascii))},
)


def essence(text, client):
    """What starts or reaches the server."""
    [entry] = entries(text, client).values()
    return {key: value for key, value in entry.items() if value not in ([], {})}


@given(servers, st.lists(st.sampled_from(client_ids()), min_size=3, max_size=3))
@example({"command": "/opt/my tides/server", "args": ["it's"]}, ["augment", "mistral-vibe"])
@example({"command": "tides-server"}, ["mistral-vibe"])
def test_all_that_is_printed_passes_check_and_reads_back(server, clients):
    snippet = config(tides=server)
    assume(mcpconf.check(snippet).valid)
    markdown = install_section(snippet, clients=clients).text
    report, apps = mcpconf.check(markdown, filename="README.md"), Rendered(markdown).apps
    assert report.valid
    assert "snippets-disagree" not in rules(report)
    assert [found["client"] for found in report.to_dict()["snippets"]] == [app for app in apps for _part in apps[app]]
    for client, parts in apps.items():
        block = next(text for kind, text in parts if kind == get_client(client).files[0].syntax)
        added = mcpconf.add(snippet, client=client)
        assert mcpconf.check(block, client=client).valid
        assert "_HERE" in block or entries(block, client) == entries(added.text, client)
        for kind, text in parts:
            if kind in ("sh", "link"):
                assert essence(mcpconf.add(text, client=client).text, client) == essence(block, client)


@pytest.mark.parametrize(
    "snippet",
    [
        config(tides={**TIDES, "cwd": "/opt/tides", "env": {"API_KEY": "YOUR_API_KEY"}}),
        config("codex", tides={**TIDES, "env_vars": ["TIDES_API_KEY"], "tool_timeout_sec": 5}),
        config("continue", tides=TIDES),
        json.dumps(
            {
                "inputs": [{"type": "promptString", "id": "sea", "description": "Your sea"}],
                "servers": {"tides": {**LOCAL, "args": ["${input:sea}"]}},
            }
        ),
        json.dumps(TIDES),
        "claude mcp add tides -e SEA=é -- npx -y tides-mcp@1.0.0",
        URL,
    ],
)
def test_the_page_s_link_gives_the_same_server(snippet):
    for client in ("vscode", "codex", "gemini-cli"):
        assert mcpconf.add(linked(snippet), client=client).text == mcpconf.add(snippet, client=client).text


def test_the_link_holds_nothing_else_of_the_file():
    text = '{\n  // plum\n  "theme": "otter",\n  "context_servers": {"tides": {"command": "a"}}\n}'
    assert linked(text, name="sea") == '{"context_servers":{"sea":{"command":"a"}}}'


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")).map("{{{}".format))
def test_a_link_reads_back_in_any_usual_encoding(snippet):
    payload = link_to_add(PAGE, snippet).removeprefix(f"{PAGE}#add=")
    assert re.fullmatch(r"[\w-]+", payload, re.ASCII)
    padded = base64.b64encode(snippet.encode()).decode()
    for spelling in (payload, padded, quote(padded), quote(snippet), quote_plus(snippet)):
        assert snippet_of_link(spelling) == snippet


def test_a_plus_that_was_written_by_hand_stays():
    assert snippet_of_link("uvx%20--from%20git+https://example.com/a%20a") == "uvx --from git+https://example.com/a a"


@pytest.mark.parametrize(
    "payload", ["", "%20", "%FF%7B", "_____", "e", "%7B%00", "{\ud800", "A" * 20_000, "{" * 10**6], ids=len
)
def test_any_other_payload_is_refused(payload):
    with pytest.raises(mcpconf.RefusedError, match="link"):
        snippet_of_link(payload)


def test_the_limit_holds_both_ways():
    largest = "{" + "é" * (MAX_LINKED // 2 - 1) + "}"
    assert snippet_of_link(quote(largest)) == snippet_of_link(link_to_add(PAGE, largest).partition("=")[2]) == largest
    for too_long in (lambda: link_to_add(PAGE, f"{largest} "), lambda: snippet_of_link(quote(f"{largest} "))):
        with pytest.raises(mcpconf.RefusedError, match=f"{MAX_LINKED} bytes"):
            too_long()


@pytest.mark.parametrize(
    "page",
    ["javascript:a()", "ftp://example.org", "example.org", "https://", "https://a@example.org", "http://a b", ""],
)
def test_the_page_must_be_on_the_web(page):
    with pytest.raises(mcpconf.RefusedError, match="https://"):
        install_section(KEYED, clients=["zed"], page=page)


def test_the_page_s_address_cannot_end_the_link_and_keeps_its_fragment():
    assert link_to_add('http://a.example/(b)"<#add=x&lang=fr', "{}") == "http://a.example/%28b%29%22%3C#add=e30&lang=fr"


SECTION = f"{START}\n\nnew\n\n{END}\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "readme",
    [
        f"# a  \n\n{START}\n%s{END}\n\nb",
        f"\ufeff{START}\n%s{END}",
        "{/* mcpconf:start */}\n%s{/* mcpconf:end */}\n",
        f"````md\n```\n{START}\n{END}\n````\nUse `{START}`.\n<!--mcpconf:start-->\n%s{END}\n",
        f"{START}\nother\n{END}\n<!-- mcpconf:start tides -->\n%s{END}\n<!-- mcpconf:start sea -->\n{END}\n",
    ],
)
def test_only_the_marked_section_changes(readme, line_end):
    before, after = ((readme % inside).replace("\n", line_end) for inside in ("old\n", "\nnew\n\n"))
    assert renewed(before, SECTION, "tides") == renewed(after, SECTION, "tides") == after


@pytest.mark.parametrize(
    ("readme", "said"),
    [
        ("# a\n", "No section is marked"),
        (f"<!-- mcpconf:start sea -->\n{END}\n", "No section is marked"),
        (f"{START}\n", "needs one line"),
        (f"{END}\n{START}\n", "needs one line"),
        (SECTION * 2, "Several sections"),
    ],
)
def test_doubtful_markers_are_refused(readme, said):
    with pytest.raises(mcpconf.RefusedError, match=said):
        renewed(readme, SECTION, "tides")
