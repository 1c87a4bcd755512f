"""An addition takes each word of the snippet, each value as it was given, and nothing from another server."""

import json
import re
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.clients import client_ids
from mcpconf.edits.add import Addition, AddRefusedError, Decision, Wishes, merge
from mcpconf.edits.convert.entries import EntryWriter
from mcpconf.inputs.links.writer import write_link
from mcpconf.model.differences import differences
from support.configs import LOCAL, URL, check_entry, config, entries, faults
from support.strategies import sound_configs

KEY = "Wint3r2026x"
LINE = "npx -y tides-mcp"
TIDES = {"command": "npx", "args": ["-y", "tides-mcp"]}


def added(snippet, client="cursor", **options):
    result = mcpconf.add(snippet if isinstance(snippet, str) else config(t=snippet), client=client, **options)
    return entries(result.text, client)[result.added[0]], result


def addition(snippet, into="", client="cursor", **wishes):
    return Addition(snippet, analyse(into, Settings(client)), Wishes(**wishes), "en")


@pytest.mark.parametrize(
    ("snippet", "entry"),
    [
        (f"export API_KEY={KEY}\n{LINE}", {**TIDES, "env": {"API_KEY": KEY}}),
        (f"```sh\n$ export A=1 B='x y' && C=3 {LINE}\n```", {**TIDES, "env": {"A": "1", "B": "x y", "C": "3"}}),
        (f'$env:API_KEY = "{KEY}"; {LINE}', {**TIDES, "env": {"API_KEY": KEY}}),
        (f'PS C:\\work> $env:A="1"\r\nPS C:\\work> {LINE}', {**TIDES, "env": {"A": "1"}}),
        (f"set API_KEY={KEY}\r\n{LINE}", {**TIDES, "env": {"API_KEY": KEY}}),
        (f'DIR=/srv\n{LINE} "$DIR/a"', {**TIDES, "args": ["-y", "tides-mcp", "/srv/a"], "env": {"DIR": "/srv"}}),
        (f"export T={KEY}\nclaude mcp add t -e TOKEN=$T -- {LINE}", {**TIDES, "env": {"TOKEN": KEY}}),
        ("export BASE=https://example.com\nclaude mcp add -t http t $BASE/mcp", {"url": URL}),
        (f"cd /srv\ncd tides && {LINE}", {**TIDES, "cwd": "/srv/tides"}),
        (f"{URL}\nAuthorization: Bearer {KEY}", {"url": URL, "http_headers": {"Authorization": f"Bearer {KEY}"}}),
    ],
)
def test_the_lines_around_a_launch_reach_the_entry(snippet, entry):
    written, result = added(snippet, "codex")
    assert (written, result.losses, result.outcome) == (entry, [], "ok")


@pytest.mark.parametrize(
    ("snippet", "lines"),
    [
        (f"source .venv/bin/activate && {LINE}", [1]),
        (f"{LINE} \\\n  # the region\n  --region eu", [2, 3]),
        (f"{LINE} | tee log", [1]),
        (f"{LINE}\nuvx other-mcp", [2]),
        (f"export A=1\nclaude mcp add t -- {LINE}", [1]),
        (f"{URL}\nRemember: it needs a token", [2]),
        ('{"mcpServers": {"t": {"command": "x"}},\n"sandbox": true}', [2]),
        ('{"mcpServers": {"t": {"command": "x",\n// "cwd": "/srv"\n"args": ["a"]}}}', [2]),
        ('{"t": {"command": "x", "env": {"A": "one"},\n"env": {"B": "two"}}}', [1]),
        ('model = "big"\n[mcp_servers.t]\ncommand = "x"\n[mcp_servers.t.env]\nA = "1"', [1]),
        ("goose://extension?cmd=uvx&arg=t&name=t&id=t&colour=blue", [1]),
    ],
)
def test_a_word_that_reaches_no_entry_is_a_loss(snippet, lines):
    result = mcpconf.add(snippet, client="cursor")
    assert [int(re.search(r"line (\d+)", loss["message"])[1]) for loss in result.losses] == lines
    assert result.outcome == "attention"


@pytest.mark.parametrize(
    ("snippet", "words"),
    [
        ("npm install\nnpm run build\nnode /srv/index.js", ["node", "/srv/index.js"]),
        ("cd /srv && npm start", ["npm", "--prefix", "/srv", "start"]),
        ('uvx --from "tides[mcp]" tides', ["uvx", "--from", "tides[mcp]", "tides"]),
        ("uv venv\nuv run pytest\nuv run server.py", ["uv", "run", "server.py"]),
        ("cd /srv/app && node ./dist/index.js", ["node", "/srv/app/dist/index.js"]),
        ("cd /srv/app && uv run server.py", ["uv", "--directory", "/srv/app", "run", "server.py"]),
    ],
)
def test_the_line_that_starts_the_server_is_taken_with_its_folder(snippet, words):
    entry = added(snippet)[0]
    assert [entry["command"], *entry["args"]] == words


def test_a_file_that_is_no_config_takes_no_server():
    with pytest.raises(mcpconf.RefusedError, match="No app is known"):
        mcpconf.add(LINE, into='{"name": "x"}', filename="p/package.json")


def test_a_value_that_the_writer_drops_in_silence_is_a_loss_and_a_lifted_limit_is_refused(monkeypatch):
    monkeypatch.setattr(EntryWriter, "_put_env", lambda *_arguments: None)
    assert [loss["field"] for loss in added({**LOCAL, "env": {"SEA": "north"}})[1].losses] == ["SEA"]
    with pytest.raises(mcpconf.RefusedError, match="free to do more"):
        added({**LOCAL, "env": {"READ_ONLY": "true"}})


def test_an_editor_that_touches_another_server_is_refused(monkeypatch):
    write = merge.with_entries
    monkeypatch.setattr(merge, "with_entries", lambda *arguments: write(*arguments).replace("notes-server", "other"))
    with pytest.raises(mcpconf.RefusedError, match="more than was asked"):
        mcpconf.add(LINE, into=config(notes=LOCAL), client="cursor")
    with pytest.raises(mcpconf.RefusedError, match="takes no addition"):
        mcpconf.add(config(notes=LOCAL), client="cursor")


@pytest.mark.parametrize(
    ("os", "word", "meant"),
    [
        *((os, word, word) for os in ("windows", None, "linux") for word in ("dist\\index.js", "\\\\nas\\share\\x")),
        ("windows", "src\\.hidden", "src\\.hidden"),
        ("macos", "my\\ notes", "my notes"),
        ("linux", "a\\$b", "a$b"),
    ],
)
@pytest.mark.parametrize("lead", ["", "claude mcp add t -- "])
def test_backslashes_are_taken_as_they_were_meant(lead, os, word, meant):
    assert added(f"{lead}{LINE} --dir {word}", os=os)[0]["args"][-1] == meant


def test_numbers_and_dates_keep_their_spelling():
    snippet = (
        "mcpServers:\n  t:\n    command: uvx\n    args: [--python, 3.10, t]\n    env: {PIN: 0012, DAY: 2024-05-01}\n"
    )
    entry = added(snippet)[0]
    assert (entry["args"][1], entry["env"]) == ("3.10", {"PIN": "0012", "DAY": "2024-05-01"})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("https://github.com/example/tides", "web page"),
        ("https://github.com/example/mcp", "web page"),
        ("https://www.npmjs.com/package/tides", "web page"),
        ("localhost:3000/mcp", "starts with https://"),
        (f"Add:\n```json\n{config(a=LOCAL)}```\nOn Windows:\n```json\n{config(a=TIDES)}```", "several blocks"),
        ("~/Library/Application Support/Claude/claude_desktop_config.json", "path of a file"),
    ],
)
def test_what_only_leads_to_a_server_is_refused(text, said):
    with pytest.raises(mcpconf.RefusedError, match=said):
        mcpconf.add(text)


HEADERS = '{"Authorization": "Bearer %s", "X-Version": "1"}'


@pytest.mark.parametrize(
    ("key", "example", "name", "value", "result"),
    [
        ("USERNAME", "your.email@company.com", "USERNAME", "zoe@acme.fr", "zoe@acme.fr"),
        ("API_KEY", "YOUR API KEY HERE", "API_KEY", KEY, KEY),
        ("API_KEY", "ghp_<your-token>", "API_KEY", f"API_KEY={KEY}", KEY),
        ("VAULT", "C:\\Users\\YourName\\My Documents", "VAULT", "D:\\v", "D:\\v"),
        *(("T_TOKEN", blank, "T_TOKEN", KEY, KEY) for blank in ("ntn_****", "sk-...", "INSERT_API_KEY", "REDACTED")),
        ("VAULT", "/path/to/vault", "VAULT", '"D:\\My v"', "D:\\My v"),
        ("CHANNEL_IDS", "C01234567, C76543210", "CHANNEL_IDS", "C5", "C5"),
        ("AUTH", "Bearer YOUR_TOKEN", "AUTH", f"Bearer {KEY}", f"Bearer {KEY}"),
        ("HEADERS", HEADERS % "ntn_****", "TOKEN", 'a"b', HEADERS % 'a\\"b'),
        ("DB", "postgres://app:YOUR_PASSWORD@h/db", "PASSWORD", "a#b/c", "postgres://app:a%23b%2Fc@h/db"),
        ("DB", "postgres://user:password@h/db", "DB", "postgres://a:b@c/d", "postgres://a:b@c/d"),
        ("DB", "postgres://user:password@h/db", "PASSWORD", "postgres://a:b@c/d", "postgres://a:b@c/d"),
        ("DB", "Server=h;Password=YOUR_PASSWORD;Port=1", "PASSWORD", KEY, f"Server=h;Password={KEY};Port=1"),
        ("DB", "sqlite:///path/to/a.db", "FILE", "/srv/b.db", "sqlite:///srv/b.db"),
        ("URL", f"{URL}?api_key=YOUR_API_KEY&a=b", "API_KEY", "a+b&c", f"{URL}?api_key=a%2Bb%26c&a=b"),
        *(
            ("URL", "https://your-company.example.net/wiki", name, value, "https://acme.example.net/wiki")
            for name, value in [
                ("COMPANY_EXAMPLE_NET", "acme"),
                ("COMPANY_EXAMPLE_NET", "acme.example.net"),
                ("COMPANY_EXAMPLE_NET", "https://acme.example.net/"),
                ("COMPANY_EXAMPLE_NET", "https://acme.example.net/wiki"),
                ("URL", "https://acme.example.net/wiki"),
            ]
        ),
    ],
)
def test_a_need_is_a_whole_value_or_an_escaped_part(key, example, name, value, result):
    snippet = {**LOCAL, "env": {key: example}}
    assert added(snippet)[1].needs
    assert added(snippet)[1].outcome == check_entry(snippet, "cursor").to_dict()["summary"]["outcome"] == "attention"
    entry, filled = added(snippet, values={name: value})
    assert (entry["env"], filled.needs, filled.losses) == ({key: result}, [], [])


@pytest.mark.parametrize("value", ["/srv/My Project", "/srv/it's $HOME; `x`", '/srv/"a"\\b'])
@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_a_part_of_a_shell_line_stays_one_word(quote, value):
    snippet = {"command": "bash", "args": ["-c", f"cd {quote}/path/to/project{quote} && npx t"]}
    line = added(snippet, "claude-desktop", values={"FOLDER": value})[0]["args"][1]
    # shlex leaves these two escapes in double quotes, where a shell takes them out.
    assert shlex.split(re.sub(r"\\([$`])", r"\1", line)) == ["cd", value, "&&", "npx", "t"]


@pytest.mark.parametrize("name", ["TOKEN", "Authorization"])
@pytest.mark.parametrize("value", [KEY, f"Bearer {KEY}", f"Authorization: Bearer {KEY}"])
@pytest.mark.parametrize("headers", [{}, {"headers": {"Authorization": "Bearer YOUR_TOKEN"}}])
def test_any_address_takes_a_token_with_one_scheme(headers, value, name):
    entry, result = added({"url": URL, **headers}, values={name: value})
    assert (entry["headers"], result.needs, result.losses) == ({"Authorization": f"Bearer {KEY}"}, [], [])


@pytest.mark.parametrize(
    ("words", "left"),
    [
        (["/Users/username/Desktop", "/path/to/other"], ["/srv"]),
        (["-v", "/path/to/a:/a", "-v", "/path/to/b:/b", "t"], ["-v", "/srv:/a", "t"]),
    ],
)
def test_a_spare_folder_can_be_left_out(words, left):
    snippet = {**LOCAL, "args": words}
    assert [(need["label"], need["spare"]) for need in added(snippet)[1].needs] == [
        ("Folder", False),
        ("Folder 2", True),
    ]
    entry, result = added(snippet, values={"FOLDER": "/srv", "FOLDER_2": ""})
    assert (entry["args"], result.needs) == (left, [])


def test_a_variable_is_a_step_to_take():
    assert added({**LOCAL, "env": {"A": "${SEA}", "B": "${TIDE:-low}"}}, "claude-code")[1].steps == [
        "Set the variable SEA on your computer, then start the app again."
    ]


def bearer(value):
    return {"url": URL, "headers": {"Authorization": f"Bearer {value}"}}


def test_each_server_has_its_own_need_and_a_reference_that_the_file_does_not_use():
    snippet, into = (
        config(github=bearer("YOUR_TOKEN"), stripe=bearer("YOUR_TOKEN")),
        config(a=bearer("${env:STRIPE_TOKEN}")),
    )
    text = addition(snippet, into, outside=["TOKEN", "TOKEN_2"]).result.text
    assert re.findall(r"env:(\w+)", text) == ["STRIPE_TOKEN", "GITHUB_TOKEN", "STRIPE_TOKEN_2"]


@pytest.mark.parametrize(
    ("client", "written", "new"),
    [("vscode", "${input:api-key}", "${input:t-api-key}"), ("cursor", "${env:API_KEY}", "${env:T_API_KEY}")],
)
def test_a_snippet_s_reference_never_leads_to_another_server_s_key(client, written, new):
    into = mcpconf.add(config(client, old=bearer(written)), client=client).text
    entry, result = added(config(client, t=bearer(written)), client, into=into)
    assert (entry["headers"], entries(result.text, client)["old"]["headers"]) == (
        bearer(new)["headers"],
        bearer(written)["headers"],
    )
    assert faults(mcpconf.check(result.text, client=client)) == []


def test_a_variable_that_cannot_be_renamed_is_not_offered_and_not_green():
    into = config("codex", old={**LOCAL, "env_vars": ["API_KEY"]})
    assert added({**LOCAL, "env": {"API_KEY": "YOUR_KEY"}}, "codex", into=into)[1].needs[0]["reference"] is None
    result = added({**LOCAL, "env": {"API_KEY": "${API_KEY}"}}, "codex", into=into)[1]
    assert (result.outcome, "same key" in result.warnings[-1]) == ("attention", True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({**TIDES, "env": {"API_KEY": KEY}}, {**TIDES, "env": {"API_KEY": "YOUR_KEY"}}),
        ({**TIDES, "env_vars": ["API_KEY"]}, {**TIDES, "env": {"API_KEY": "sk-..."}}),
        ({**LOCAL, "args": ["--api-key", KEY]}, {**LOCAL, "args": ["--api-key", "<key>"]}),
        ({**LOCAL, "args": [f"postgres://a:{KEY}@h/d"]}, {**LOCAL, "args": ["postgres://user:password@h/d"]}),
        ({"url": URL, "bearer_token_env_var": "SEA"}, bearer("YOUR_TOKEN")),
        ({"url": f"{URL}?key={KEY}"}, {"url": f"{URL}?key=YOUR_KEY"}),
        ({**LOCAL, "args": ["--read-only"]}, LOCAL),
    ],
)
def test_replacing_keeps_the_off_state_the_limits_and_the_key(old, new):
    old = {**old, "enabled": False, "disabled_tools": ["erase"], "enabled_tools": ["read", "erase"]}
    entry, result = added(new, "codex", into=config("codex", t=old), replace=True)
    assert (entry, result.needs, result.losses, result.replaced) == (old, [], [], ["t"])


@pytest.mark.parametrize(
    "change", [{"args": ["-y", "other-mcp"]}, {"env": {"API_KEY": "YOUR_KEY", "HOST": "https://other.example.com"}}]
)
def test_a_key_does_not_pass_to_another_origin_and_what_goes_is_listed(change):
    old = {**TIDES, "env": {"API_KEY": KEY}, "disabled": True, "autoApprove": ["write"], "timeout": 30}
    entry, result = added(
        {**TIDES, "env": {"API_KEY": "YOUR_KEY"}, **change}, "cline", into=config(t=old), replace=True
    )
    assert (entry["disabled"], entry["env"]["API_KEY"], result.outcome) == (True, "YOUR_KEY", "attention")
    assert {"API_KEY", "write", "timeout"} <= {loss["field"] for loss in result.losses}
    assert KEY not in json.dumps(result.losses)


def test_a_loss_goes_by_the_name_that_the_user_chose():
    result = addition(
        config(a={**TIDES, "colour": "blue"}), config(a=LOCAL), decisions={"a": Decision("rename")}
    ).result
    assert [loss["server"] for loss in result.losses] == ["a-2"]


def test_each_name_in_use_has_its_own_decision():
    snippet, into = config(a=TIDES, b=TIDES, c=TIDES, d=TIDES), config(a=LOCAL, b=LOCAL, c=LOCAL)
    with pytest.raises(AddRefusedError) as refusal:
        addition(snippet, into, decisions={"a": Decision("keep")})
    assert refusal.value.clashes == {"a": "a-2", "b": "b-2", "c": "c-2"}
    decisions = {"a": Decision("keep"), "b": Decision("replace"), "c": Decision("rename", "e")}
    result = addition(snippet, into, decisions=decisions).result
    assert entries(result.text) == {"a": LOCAL, "b": TIDES, "c": LOCAL, "d": TIDES, "e": TIDES}
    with pytest.raises(AddRefusedError, match='named "d"'):
        addition(snippet, into, decisions={**decisions, "c": Decision("rename", "d")})


@pytest.mark.parametrize(
    ("client", "into"),
    [
        ("cursor", '{"mcpServers": {"old": {"command": "x"}}}'),
        ("vscode", '{\n  "servers": {\n    "old": {"command": "x"}, // mine\n  },\n}'),
        ("codex", '[mcp_servers.old]\ncommand = "x"\n\n[other]\na = 1'),
        ("codex", 'mcp_servers = { old = { command = "x" } }\n'),
        ("codex", 'mcp_servers.old.command = "x"\n'),
        ("mistral-vibe", '[[mcp_servers]]\nname = "old"\ntransport = "stdio"\ncommand = "x"\n'),
        ("goose", "A: b\n"),
        ("continue", "name: a\nversion: 1.0.0\nmcpServers:\n- name: old\n  command: x\nmodels: []\n"),
    ],
)
def test_many_servers_take_no_more_readings_of_the_file_than_a_few(client, into, monkeypatch):
    from mcpconf import syntax

    readings, read = [], syntax.read
    monkeypatch.setattr(syntax, "read", lambda *arguments: readings.append(1) or read(*arguments))
    counts = []
    for count in (3, 30):
        snippet = config(**{f"s{number}": {**LOCAL, "env": {"A": "b"}} for number in range(count)})
        readings.clear()
        result = mcpconf.add(snippet, into=into, client=client)
        counts.append(len(readings))
        assert len(result.added) == count
    assert counts[0] == counts[1]


_plain_words = st.lists(st.sampled_from(["north", "--region", "eu west", "3.10", "/srv/a", "it's", "é"]), max_size=3)
_plain_tables = st.dictionaries(
    st.sampled_from(["SEA", "TIDES_KEY"]), st.sampled_from([KEY, "a b", "0012"]), max_size=2
)


@st.composite
def snippets(draw):
    """One server in any form, and the words and variables that it is given."""
    words, env = ["npx", "-y", "tides@1.0.0", *draw(_plain_words)], draw(_plain_tables)
    entry = {"command": words[0], "args": words[1:], "env": env}
    pairs = [f"{name}={shlex.quote(value)}" for name, value in env.items()]
    line = shlex.join(words)
    forms = [
        config(tides=entry),
        f"```json\n{json.dumps({'tides': entry})}\n```",
        *(mcpconf.convert(config(tides=entry), to=client).text for client in ("codex", "opencode", "continue")),
        " ".join([*pairs, line]),
        "\n".join([*(f"export {pair}" for pair in pairs), line]),
        " ".join(["claude mcp add tides", *(f"-e {pair}" for pair in pairs), "--", line]),
        f"claude mcp add-json tides {shlex.quote(json.dumps(entry))}",
        write_link("cursor", "tides", entry),
    ]
    return draw(st.sampled_from(forms)), entry


@given(snippets(), sound_configs(), st.booleans())
def test_the_result_means_what_the_file_did_plus_what_was_declared(snippet, file, replace):
    (text, entry), (client, into) = snippet, file
    before = analyse(into, Settings(client))
    name = before.servers[0].name.value if replace and before.servers else "tides"
    result = mcpconf.add(text, into=into, client=client, name=name, replace=replace)
    after = analyse(result.text, Settings(client))
    found = differences(before.meaning, after.meaning)
    assert {one.server and one.server.name for one in found} == {name}
    assert not any(one.widens and one.kind in ("enabled", "tool-limit", "approval") for one in found)
    gone = [one for one in found if one.old and not one.new]
    assert len(result.losses) >= len({one.kind for one in gone})
    if name == "tides":
        assert [one.kind for one in found] == ["added"]
        assert result.losses == [] or client == "augment"
    [written] = [server for server in after.servers if server.name.value == name]
    if client != "augment":  # It has words quoted for a shell.
        assert [word.text for word in written.launch.words] == [entry["command"], *entry["args"]]
    assert written.env_data() == entry["env"]


@pytest.mark.parametrize("client", client_ids())
def test_one_shared_field_does_not_change_how_the_rest_is_read(client):
    snippet = {"url": URL, "headers": {"A": "${KEY}"}}
    (plain, result), timed = added(snippet, client), added({**snippet, "timeout": 5000}, client)[0]
    assert all(timed[key] == value for key, value in plain.items() if key != "timeout")
    assert not any("Check the entry" in loss["message"] for loss in result.losses)
