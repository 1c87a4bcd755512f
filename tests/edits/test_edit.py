import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import mcpconf
from mcpconf.clients import named_clients
from mcpconf.clients.switches import NoSwitch, off_switch
from support.configs import LOCAL, URL, config, entries, sound_entry
from support.strategies import faulty_configs, sound_configs

SWITCHED = [
    client.id
    for client in named_clients()
    if not isinstance(off_switch(client, (file := client.files[0]), file.dialect, file.roots[0]), NoSwitch)
]


def edited(entry, client="cursor", **request):
    return entries(mcpconf.edit(config(client, a=entry), "a", client=client, **request).text, client)["a"]


def refusal(text, name="a", **request):
    with pytest.raises(mcpconf.RefusedError) as raised:
        mcpconf.edit(text, name, **request)
    return str(raised.value)


@pytest.mark.parametrize(
    ("client", "kept", "gone"),
    [
        ("codex", 'model = "x"\n\n[mcp_servers.b]\ncommand = "y"\n', '\n# Notes\n[mcp_servers.a]\ncommand = "x"\n'),
        (
            "mistral-vibe",
            '[[mcp_servers]]\nname = "b"\ntransport = "stdio"\ncommand = "y"\n',
            '\n[[mcp_servers]]\nname = "a"\ntransport = "stdio"\ncommand = "x"\n',
        ),
        (
            "continue",
            "name: c\nversion: 1.0.0\nmcpServers:\n  - name: b\n    command: y\n",
            "  - name: a\n    command: x\n",
        ),
    ],
)
def test_a_server_goes_with_its_comments_and_nothing_else(client, kept, gone):
    assert mcpconf.edit(kept + gone, "a", remove=True, client=client).text == kept


def test_a_prompt_goes_with_the_last_server_that_uses_it():
    inputs = [{"type": "promptString", "id": name} for name in ("own", "shared", "spare")]
    servers = {"a": {**LOCAL, "args": ["${input:own}", "${input:shared}"]}, "b": {**LOCAL, "args": ["${input:shared}"]}}
    result = mcpconf.edit(json.dumps({"inputs": inputs, "servers": servers}, indent=2), "a", remove=True)
    assert json.loads(result.text) == {"inputs": inputs[1:], "servers": {"b": servers["b"]}}
    assert [loss["field"] for loss in result.losses] == ["own"]


def test_the_last_server_can_be_removed():
    assert entries(mcpconf.edit(config(a=LOCAL), "a", remove=True, client="claude-code").text) == {}


def test_names_match_exactly():
    assert "It has: GitHub." in refusal(config(GitHub=LOCAL), "github", remove=True)


def test_a_name_in_several_projects_needs_its_project():
    data = {"mcpServers": {"a": LOCAL}, "projects": {"/x": {"mcpServers": {"a": LOCAL}}}}
    text, options = json.dumps(data), {"remove": True, "filename": ".claude.json"}
    assert "in 2 places" in refusal(text, **options)
    assert json.loads(mcpconf.edit(text, "a", project="/x", **options).text)["mcpServers"] == {"a": LOCAL}


def test_a_broken_file_is_left_alone():
    assert "Repair line 1 first" in refusal('{"mcpServers": {"a": {"command": "x"}', remove=True)


@pytest.mark.parametrize("client", SWITCHED)
def test_off_is_written_in_the_app_s_own_way_and_on_takes_it_back(client):
    text = config(client, a=sound_entry(client))
    name = mcpconf.check(text, client=client).servers[0]["name"]
    off = mcpconf.edit(text, name, enabled=False, client=client).text
    assert [(one["kind"], one["widens"]) for one in mcpconf.compare(text, off, client=client).changes] == [
        ("enabled", False)
    ]
    assert mcpconf.edit(off, name, enabled=False, client=client).text == off
    assert mcpconf.compare(text, mcpconf.edit(off, name, enabled=True, client=client).text, client=client).changes == []


@pytest.mark.parametrize(("client", "words"), [("cursor", "Cursor Settings"), ("generic", "Name the app")])
def test_no_field_is_written_that_the_app_ignores(client, words):
    assert words in refusal(config(a=LOCAL), enabled=False, client=client)


def test_a_renamed_server_stays_off_and_keeps_its_limits():
    text = json.dumps({"mcpServers": {"a": LOCAL}, "mcp": {"excluded": ["a", "ab"]}})
    renamed = json.loads(mcpconf.edit(text, "a", name="b", client="gemini-cli").text)
    assert renamed == {"mcpServers": {"b": LOCAL}, "mcp": {"excluded": ["b", "ab"]}}
    entry = {"type": "local", "command": ["x"]}
    text = json.dumps({"mcp": {"a": entry, "a_db": entry}, "tools": {"a_erase": False, "a_db_drop": False}})
    assert json.loads(mcpconf.edit(text, "a", name="b", client="opencode").text)["tools"] == {
        "b_erase": False,
        "a_db_drop": False,
    }


@pytest.mark.parametrize(("name", "words"), [("b", "already has"), ("", "empty")])
def test_a_new_name_must_be_free(name, words):
    with pytest.raises(mcpconf.RefusedError, match=words):
        mcpconf.edit(config(a=LOCAL, b=LOCAL), "a", name=name, client="cursor")


@pytest.mark.parametrize("mention", ["a__erase", "mcp_a_erase", "mcp__a__erase", "mcp:a:erase", "a_erase"])
def test_a_tool_that_is_shut_out_stays_so_under_the_new_name(mention):
    text = json.dumps({"mcpServers": {"a": LOCAL}, "tools": {"exclude": [mention], "each": {mention: {"on": False}}}})
    renamed = mention.replace("a_", "b_").replace("a:", "b:")
    tools = json.loads(mcpconf.edit(text, "a", name="b", client="gemini-cli").text)["tools"]
    assert tools == {"exclude": [renamed], "each": {renamed: {"on": False}}}


def test_a_name_that_may_be_the_app_s_own_tool_is_not_renamed():
    text = json.dumps({"mcpServers": {"web": LOCAL}, "tools": {"exclude": ["web_fetch"]}})
    with pytest.raises(mcpconf.RefusedError, match="by hand"):
        mcpconf.edit(text, "web", name="b", client="gemini-cli")


@pytest.mark.parametrize("name", ["A", "Authorization"])
def test_a_bridged_key_is_set_in_its_variable_and_keeps_its_scheme(name):
    entry = {
        "command": "npx",
        "args": ["mcp-remote", URL, "--header", "Authorization:${A}"],
        "env": {"A": "Bearer old"},
    }
    assert edited(entry, "claude-desktop", values={name: "new"}) == {**entry, "env": {"A": "Bearer new"}}


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        (LOCAL, "folder"),
        (LOCAL, "command"),
        ({**LOCAL, "timeout": 5}, "timeout"),
        ({"command": "env", "args": ["K=old", "notes-server"]}, "K"),
        ({**LOCAL, "args": ["--headless", "/srv"]}, "headless"),
    ],
)
def test_a_name_that_means_something_else_does_not_become_a_variable(entry, name):
    assert "from a variable" not in refusal(config(a=entry), values={name: "x"}, client="cursor")


def test_a_working_folder_is_a_field():
    assert edited(LOCAL, "gemini-cli", values={"cwd": "/srv"}) == {**LOCAL, "cwd": "/srv"}


def test_a_version_is_pinned():
    assert edited({"command": "npx", "args": ["-y", "notes"]}, version="1.2.0")["args"] == ["-y", "notes@1.2.0"]
    assert "no package or image" in refusal(config(a={"url": URL}), version="1")


def line(*args, command="notes-server"):
    return {"command": command, "args": list(args)}


@pytest.mark.parametrize(
    ("entry", "values", "expected"),
    [
        ({**LOCAL, "env": {"KEY": "old"}}, {"KEY": "new"}, {**LOCAL, "env": {"KEY": "new"}}),
        (LOCAL, {"KEY": "new"}, {**LOCAL, "env": {"KEY": "new"}}),
        (line("--api-key", "old"), {"api-key": "new"}, line("--api-key", "new")),
        (line("/srv/a", "/srv/b"), {"folder-2": "/srv/my c"}, line("/srv/a", "/srv/my c")),
        (line("--api-key=old"), {"--api-key": "new"}, line("--api-key=new")),
        (
            line("run", "-i", "-e", "K=old", "n:1", command="docker"),
            {"K": "new"},
            line("run", "-i", "-e", "K=new", "n:1", command="docker"),
        ),
        (
            line("run", "-i", "n:1", command="docker"),
            {"K": "new"},
            {**line("run", "-i", "-e", "K", "n:1", command="docker"), "env": {"K": "new"}},
        ),
        ({"url": f"{URL}?key=old&a=b"}, {"key": "n&w"}, {"url": f"{URL}?key=n%26w&a=b"}),
        *(
            (
                {"url": URL, "headers": {"Authorization": "Bearer old"}},
                {"authorization": given},
                {"url": URL, "headers": {"Authorization": "Bearer new"}},
            )
            for given in ("new", "Bearer new")
        ),
    ],
)
def test_a_value_is_set_where_it_stands(entry, values, expected):
    assert edited(entry, values=values) == expected


def test_a_value_is_kept_from_the_app_s_expansion_unless_it_is_a_reference():
    assert edited(LOCAL, "gemini-cli", values={"A": "pa$word"})["env"]["A"] != "pa$word"
    assert edited(LOCAL, "gemini-cli", values={"A": "${B}"})["env"]["A"] == "${B}"


def test_a_value_that_the_app_takes_from_the_computer_is_not_written():
    assert "Set it there" in refusal(config("codex", a={**LOCAL, "env_vars": ["KEY"]}), values={"KEY": "x"})


@given(sound_configs())
def test_adding_and_removing_gives_back_the_bytes(sound):
    client, text = sound
    assume(mcpconf.check(text, client=client).servers)
    added = mcpconf.add("npx -y @example/tides@1.0.0", into=text, client=client)
    assert mcpconf.edit(added.text, added.added[0], remove=True, client=client).text == text


@given(
    faulty_configs(),
    st.sampled_from(
        [
            {"remove": True},
            {"enabled": False},
            {"enabled": True},
            {"name": "new"},
            {"version": "2.0"},
            {"values": {"A": "b c"}},
        ]
    ),
)
def test_an_edit_is_refused_or_changes_only_its_server(faulty, request_):
    options, text = faulty
    try:
        result = mcpconf.edit(text, "notes", **request_, **options)
    except mcpconf.RefusedError:
        return
    changed = {
        change["server"]
        for change in mcpconf.compare(text, result.text, **options).changes
        if change["kind"] != "place"
    }
    assert changed <= {"notes", "new"}
