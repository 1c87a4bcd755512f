import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcpconf
from mcpconf.analysis import Settings, analyse
from mcpconf.edits.sync import Rules, sync_into
from mcpconf.model.differences import differences
from support.configs import URL, config, entries
from support.strategies import sound_configs

KEY, OTHER_KEY = "plum-otter-41", "fig-heron-77"


def tides(version="2.0.0", *more, **fields):
    return {"command": "npx", "args": ["-y", f"tides-mcp@{version}", *more], **fields}


def synced(source, target, client, source_client="claude-code", **rules):
    return sync_into(analyse(source, Settings(source_client)), analyse(target, Settings(client)), Rules(**rules), "en")


def text_of(plan):
    return plan.after.config.source.text


def actions(plan):
    return {row.server: row.action for row in plan.rows}


def test_an_alias_is_updated_and_keeps_what_is_the_target_s_own():
    own = {"enabled": False, "disabled_tools": ["erase"], "startup_timeout_sec": 30}
    target = config("codex", Sea=tides("1.0.0", env={"TIDES_KEY": OTHER_KEY, "MODE": "old", "MINE": "1"}, **own))
    source = config(tides=tides(env={"TIDES_KEY": KEY, "MODE": "new"}))
    plan = synced(source, f"# mine\n{target}", "codex")
    env = {"TIDES_KEY": OTHER_KEY, "MODE": "new", "MINE": "1"}
    assert entries(text_of(plan), "codex") == {"Sea": tides(env=env, **own)}
    assert text_of(plan).startswith("# mine\n")
    assert [(row.alias, [change["kind"] for change in row.changes]) for row in plan.rows] == [
        ("Sea", ["version", "variable"])
    ]


def test_the_source_s_approvals_and_off_state_do_not_reach_a_server_that_the_target_has():
    source = config("cline", tides=tides(disabled=True, autoApprove=["write"]))
    plan = synced(source, config("cline", tides=tides("1.0.0", autoApprove=["read"])), "cline", "cline")
    assert entries(text_of(plan))["tides"] == tides(autoApprove=["read"], type="stdio")


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        (tides("1.0.0", "--read-only"), tides(), tides("2.0.0", "--read-only")),
        (
            tides("1.0.0", "--api-key", OTHER_KEY),
            tides("2.0.0", "--api-key", KEY),
            tides("2.0.0", "--api-key", OTHER_KEY),
        ),
        (tides("1.0.0", "--api-key", OTHER_KEY), tides(), tides("2.0.0", "--api-key", OTHER_KEY)),
        (tides("1.0.0", "--project-ref=abc", "--org", "x"), tides(), tides("2.0.0", "--project-ref=abc", "--org", "x")),
        (
            tides("1.0.0", "--toolsets", "read"),
            tides("2.0.0", "--toolsets", "all"),
            tides("2.0.0", "--toolsets", "read"),
        ),
        (tides("1.0.0", "--port", "1", "/a"), tides("2.0.0", "--port", "2", "/b"), tides("2.0.0", "--port", "2", "/b")),
        (tides("1.0.0", "--debug", "/a"), tides("2.0.0", "/a"), tides("2.0.0", "/a", "--debug")),
        (
            {"command": "docker", "args": ["run", "-i", "--network", "none", "-v", "/s:/s:ro", "-v", "/t:/t", "a:1"]},
            {"command": "docker", "args": ["run", "-i", "-v", "/s:/s", "a:2"]},
            {"command": "docker", "args": ["run", "-i", "-v", "/s:/s:ro", "--network", "none", "a:2"]},
        ),
        (
            {"url": "https://example.com/old?read_only=true&team=a"},
            {"type": "http", "url": URL},
            {"url": f"{URL}?read_only=true&team=a"},
        ),
        (tides("1.0.0", command="/opt/node/bin/npx"), tides(), tides(command="/opt/node/bin/npx")),
        (
            {"command": "cmd", "args": ["/c", "npx", "-y", "tides-mcp@1.0.0"]},
            tides(),
            {"command": "cmd", "args": ["/c", "npx", "-y", "tides-mcp@2.0.0"]},
        ),
        (
            tides("2.0.0", f"postgres://me:{OTHER_KEY}@db.example.com/old"),
            tides("2.0.0", f"postgres://you:{KEY}@db.example.com/new"),
            tides("2.0.0", f"postgres://me:{OTHER_KEY}@db.example.com/new"),
        ),
        (
            {"url": f"https://example.com/old?api_key={OTHER_KEY}"},
            {"type": "http", "url": f"{URL}?api_key={KEY}&team=blue"},
            {"url": f"{URL}?api_key={OTHER_KEY}&team=blue"},
        ),
    ],
)
def test_keys_limits_and_the_way_to_the_program_stay(old, new, result):
    assert entries(text_of(synced(config(tides=new), config(tides=old), "cursor"))) == {"tides": result}


def test_another_server_of_the_same_name_gets_neither_key_nor_approvals():
    old = {"command": "npx", "args": ["-y", "other@1.0.0"], "env": {"API_KEY": KEY}, "autoApprove": ["write"]}
    plan = synced(config(tides=tides()), config(tides={**old, "disabled": True}), "cline")
    assert entries(text_of(plan))["tides"] == tides(disabled=True, type="stdio")
    assert {"origin", "credential", "approval"} <= {change["kind"] for change in plan.rows[0].changes}


def test_servers_of_one_package_or_on_this_computer_are_not_mixed_up():
    source = config(a=tides("2.0.0", "north"), b=tides("2.0.0", "south"), c={"url": "http://localhost:1/mcp"})
    target = config(x=tides("1.0.0", "south"), y=tides("1.0.0", "north"), z={"url": "http://localhost:2/mcp"})
    plan = synced(source, target, "cursor", "cursor")
    assert [(row.server, row.alias, row.action) for row in plan.rows] == [
        ("a", "y", "update"),
        ("b", "x", "update"),
        ("c", None, "add"),
    ]


def test_an_entry_that_means_the_same_keeps_its_text():
    relayed = {"command": "npx", "args": ["mcp-remote", URL]}
    target = json.dumps({"mcpServers": {"tides": tides(), "web": relayed}})
    plan = synced(config(tides=tides(), web={"type": "http", "url": URL}), target, "claude-code")
    assert (text_of(plan), actions(plan)) == (target, {"tides": "same", "web": "same"})


def test_what_differs_and_stays_is_not_called_the_same():
    source = config("cline", tides=tides(env={"READ_ONLY": "false"}, disabled=True))
    [row] = synced(source, config(tides=tides(env={"READ_ONLY": "true"})), "cursor", "cline").rows
    assert (row.action, len(row.steps), "READ_ONLY" in row.steps[0]) == ("keep", 2, True)


def test_another_server_does_not_take_the_place_of_one_that_is_read_only():
    target = config(tides={"command": "npx", "args": ["-y", "other@1.0.0", "--read-only"]})
    plan = synced(config(tides=tides()), target, "cursor")
    assert (text_of(plan), actions(plan)) == (target, {"tides": "refuse"})


def test_prune_removes_the_others_with_their_prompts():
    others = config("vscode", a=tides("1.0.0"), b={"command": "b", "args": ["${input:b}"]}, c={"command": "c"})
    target = mcpconf.add(others, client="vscode").text
    assert list(entries(text_of(synced(config(tides=tides()), target, "vscode")), "vscode")) == ["a", "b", "c"]
    plan = synced(config(tides=tides()), target, "vscode", prune=True)
    assert actions(plan) == {"tides": "update", "b": "remove", "c": "remove"}
    assert (list(entries(text_of(plan), "vscode")), "input" in text_of(plan)) == (["a"], False)


@pytest.mark.parametrize(
    ("client", "written"),
    [("cursor", "${env:TIDES_API_KEY}"), ("vscode", "${input:tides-api-key}"), ("codex", "env_vars")],
)
def test_a_key_reaches_a_project_s_file_only_as_a_reference(client, written):
    source = config(tides=tides(env={"API_KEY": KEY}))
    plan = synced(source, "", client, hides_keys=True)
    assert written in text_of(plan)
    assert KEY not in text_of(plan)
    assert len(plan.rows[0].steps) == 1
    assert text_of(synced(source, text_of(plan), client, hides_keys=True)) == text_of(plan)


@pytest.mark.parametrize(
    ("entry", "client"),
    [
        (tides("2.0.0", "--api-key", KEY), "codex"),
        ({"httpUrl": URL, "oauth": {"enabled": True, "clientSecret": KEY}}, "gemini-cli"),
    ],
)
def test_a_key_with_no_way_round_holds_its_server_back(entry, client):
    plan = synced(config(tides=entry, other={"command": "other"}), "", client, "gemini-cli", hides_keys=True)
    assert actions(plan) == {"tides": "withhold", "other": "add"}
    assert KEY not in text_of(plan)


def test_a_server_of_one_project_stays_there():
    source = json.dumps({"mcpServers": {"a": tides()}, "projects": {"/work": {"mcpServers": {"b": {"command": "b"}}}}})
    source = analyse(source, Settings("claude-code", filename=".claude.json"))
    assert actions(sync_into(source, analyse("", Settings("cursor")), Rules(), "en")) == {"a": "add", "b": "skip"}


@given(sound_configs(), sound_configs(), st.booleans(), st.booleans())
def test_it_settles_and_widens_only_what_it_lists(source, target, prune, hides_keys):
    (source_client, source_text), (client, text) = source, target
    if not analyse(source_text, Settings(source_client)).servers:
        return
    plan = synced(source_text, text, client, source_client, prune=prune, hides_keys=hides_keys)
    again = synced(source_text, text_of(plan), client, source_client, prune=prune, hides_keys=hides_keys)
    assert text_of(again) == text_of(plan)
    assert not plan.after.errors
    before = analyse(text, Settings(client))
    listed = {(change["server"], change["kind"]) for row in plan.rows for change in row.changes if change["widens"]}
    for found in differences(before.meaning, plan.after.meaning):
        assert found.server, "no other setting changes"
        assert found.kind != "removed" or prune
        assert not (found.widens and found.kind in ("enabled", "tool-limit", "approval"))
        name = (
            plan.after.config.masks.shown(plan.after.meaning.servers[found.server].server.name) if found.new else None
        )
        # A pruned server and a new one of the same origin look like a renaming.
        assert not found.widens or not found.new or {(name, found.kind), (name, "added")} & listed
