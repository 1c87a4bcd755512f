import json

import pytest
from hypothesis import given

import mcpconf
from support.configs import LOCAL, URL, config
from support.strategies import faulty_configs, sound_configs


def changes(old, new, client="roo-code", **options):
    found = mcpconf.compare(config(client, a=old), config(client, a=new), client=client, **options).changes
    return [(change["kind"], change["widens"]) for change in found]


def npx(*args, **more):
    return {"command": "npx", "args": ["-y", *args], **more}


def docker(*options):
    return {"command": "docker", "args": ["run", "-i", *options, "example/notes:1"]}


def env(**values):
    return {**LOCAL, "env": values}


REMOTE = {"type": "streamable-http", "url": URL}


@pytest.mark.parametrize(
    ("narrow", "wide", "kind"),
    [
        (npx("notes@1", "/srv/a"), npx("notes@1", "/srv/a", "/srv/b"), "folder"),
        (npx("notes@1"), npx("notes@1", "--data-dir", "/srv/a"), "folder"),
        (docker(), docker("-v", "/srv/a:/a"), "folder"),
        (docker("-v", "/srv/a:/a:ro"), docker("-v", "/srv/a:/a"), "folder"),
        (docker(), docker("-e", "AWS_SECRET_ACCESS_KEY"), "credential"),
        (npx("notes@1", "--read-only"), npx("notes@1"), "read-only"),
        (npx("notes@1", "--access-mode", "restricted"), npx("notes@1"), "read-only"),
        (env(NOTES_PERMISSION_MODE="readonly"), LOCAL, "read-only"),
        (env(NOTES_READ_ONLY="1"), LOCAL, "read-only"),
        (docker("-e", "NOTES_READ_ONLY=true"), docker(), "read-only"),
        (LOCAL, env(REGION="north"), "variable"),
        (LOCAL, env(MODEL="small"), "variable"),
        ({**REMOTE, "url": f"{URL}?read_only=true"}, REMOTE, "read-only"),
        (LOCAL, env(API_KEY="plum-otter-41"), "credential"),
        (REMOTE, {**REMOTE, "headers": {"X-Team": "blue"}}, "header"),
        (LOCAL, {**LOCAL, "alwaysAllow": ["erase"]}, "approval"),
        ({**LOCAL, "disabledTools": ["erase"]}, LOCAL, "tool-limit"),
        ({**LOCAL, "disabled": True}, LOCAL, "enabled"),
    ],
)
def test_one_way_widens_and_the_other_does_not(narrow, wide, kind):
    assert (changes(narrow, wide), changes(wide, narrow)) == ([(kind, True)], [(kind, False)])


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        (npx("notes@1"), npx("notes@2"), "version"),
        (npx("notes@1"), npx("notes"), "version"),
        (npx("notes@1"), npx("other@1"), "origin"),
        (npx("notes@1", "--mode", "a"), npx("notes@1", "--mode", "b"), "arguments"),
        (npx("notes@1", "--exclude-dir", "/srv/a"), npx("notes@1"), "arguments"),
        (npx("notes@1", "--rules", "/srv/a.toml"), npx("notes@1"), "arguments"),
        (docker("--network", "none"), docker(), "arguments"),
        (LOCAL, env(DISABLE_READ_ONLY="true"), "variable"),
        (env(REQUIRE_CONFIRMATION="true"), LOCAL, "variable"),
        (docker("-v", "/srv/a:/a", "-v", "/srv/a/.git:/a/.git:ro"), docker("-v", "/srv/a:/a"), "arguments"),
        (npx("notes@1", "--repository", "/srv/a"), npx("notes@1"), "folder"),
        (env(ALLOWED_PATHS="/srv/a"), LOCAL, "variable"),
        (env(API_URL="https://a.example.com"), env(API_URL="https://b.example.com"), "host"),
        (env(API_KEY="plum-otter-41"), env(API_KEY="pear-heron-52"), "credential"),
        (REMOTE, {**REMOTE, "url": f"{URL}?team=1"}, "address"),
        ({**LOCAL, "colour": "red"}, LOCAL, "field"),
    ],
)
def test_what_is_not_known_to_be_harmless_widens(old, new, kind):
    assert changes(old, new) == [(kind, True)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            npx("notes", "--port", "1", "/srv/a"),
            {"command": "npx", "args": ["--yes", "notes@latest", "--port=1", "/srv/a/"]},
        ),
        ({**REMOTE, "url": f"{URL}?a=1&b=2"}, {**REMOTE, "url": f"{URL}?b=2&a=1"}),
    ],
)
def test_another_spelling_is_no_difference(old, new):
    assert changes(old, new) == []


def test_a_folder_inside_the_old_one_does_not_widen():
    assert changes(npx("notes@1", "/srv"), npx("notes@1", "/srv/a")) == [("folder", False)] * 2


def test_leaving_the_sandbox_widens():
    assert ("field", True) in changes({**LOCAL, "sandboxEnabled": True}, LOCAL, "vscode")


def test_removing_a_project_s_server_widens_where_the_user_s_takes_its_place():
    user = {"mcpServers": {"a": npx("files@1", "/")}}
    both = {**user, "projects": {"/a": {"mcpServers": {"a": npx("files@1", "/a")}}}}
    assert mcpconf.compare(json.dumps(both), json.dumps(user), filename=".claude.json").widens


@pytest.mark.parametrize(("setting", "widens"), [("theme", False), ("autoAccept", True)])
def test_a_setting_widens_unless_it_is_known_to_be_harmless(setting, widens):
    old, new = (json.dumps({setting: value, "mcpServers": {"a": LOCAL}}) for value in "ab")
    assert mcpconf.compare(old, new, client="gemini-cli").widens is widens


def test_a_list_of_the_only_tools_narrows_as_it_shrinks():
    few, more = ({**LOCAL, "includeTools": tools} for tools in (["a"], ["b", "a"]))
    pairs = [(more, few), (LOCAL, few), (few, more), (few, LOCAL)]
    assert [changes(*pair, "gemini-cli")[0][1] for pair in pairs] == [False, False, True, True]


def test_a_list_of_servers_that_are_off_is_told_once():
    on, off = (json.dumps({"mcpServers": {"a": LOCAL}, "mcp": {"excluded": names}}) for names in ([], ["a"]))
    [change] = mcpconf.compare(on, off, client="gemini-cli").changes
    assert change == {"server": "a", "kind": "enabled", "widens": False, "message": "It is turned off."}


def test_an_off_mark_that_the_new_app_ignores_widens():
    text = config(a={**LOCAL, "disabled": True})
    assert mcpconf.compare(text, text, client="cline", new_client="claude-code").widens


def test_dialects_differ_in_nothing():
    old = config(a=env(API_KEY="${env:API_KEY}"), b={"url": URL, "headers": {"Authorization": "Bearer ${env:T}"}})
    new = config("codex", a={**LOCAL, "env_vars": ["API_KEY"]}, b={"url": URL, "bearer_token_env_var": "T"})
    assert mcpconf.compare(old, new, client="cursor", new_client="codex").changes == []


def test_a_changed_value_is_reported_and_masked():
    old, new = (config(a=env(API_KEY=key)) for key in ("plum-otter-41", "pear-heron-52"))
    for lang in ("en", "fr"):
        said = json.dumps(mcpconf.compare(old, new, lang=lang).to_dict())
        assert "API_KEY" in said
        assert "otter" not in said
        assert "heron" not in said


def test_a_new_server_is_one_change_that_says_what_it_runs_and_only_new_findings_are_listed():
    old = config(a=env(API_KEY="plum-otter-41"))
    found = mcpconf.compare(old, config(a=env(API_KEY="plum-otter-41"), b=npx("files@1", "/")), client="cursor")
    assert [change["message"] for change in found.changes] == [
        "The server is added. It runs: npx -y files@1 /. It is given the folder /."
    ]
    assert [(finding["rule"], finding["server"]) for finding in found.findings] == [("broad-folder", "b")]


def test_a_renamed_server_is_followed():
    found = mcpconf.compare(config(a=npx("notes@1")), config(b=npx("notes@2"))).changes
    assert [(change["server"], change["kind"]) for change in found] == [("b", "renamed"), ("b", "version")]


def test_a_new_text_that_does_not_parse_widens():
    assert mcpconf.compare(config(a=LOCAL), config(a=LOCAL)[:-3]).widens


@given(sound_configs(), faulty_configs())
def test_any_two_texts_compare_and_none_differs_from_itself(sound, faulty):
    options, text = faulty
    try:
        mcpconf.compare(sound[1], text, **options)
        assert mcpconf.compare(text, text, **options).changes == []
    except mcpconf.RefusedError as refusal:
        assert "Only configs" in str(refusal) or "limit" in str(refusal)
