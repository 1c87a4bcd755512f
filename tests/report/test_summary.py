import json

import pytest

import mcpconf
from mcpconf.base.limits import MAX_COMPARED_SERVERS
from support.configs import LOCAL, URL, config

TWICE = '{"mcpServers": {"a": {"command": "x"}, "a": {"command": "y"}}}'
BESIDE = '{"mcpServers": {"a": {"command": "x"}}, "servers": {"b": {"command": "y"}}}'


@pytest.mark.parametrize(
    ("client", "text", "outcome", "message"),
    [
        ("cursor", config(a=LOCAL), "ok", "Cursor will load your server."),
        (None, config(a=LOCAL, b=LOCAL), "ok", "will load your 2 servers."),
        ("cursor", config(a={**LOCAL, "colour": "red"}), "ok", "Cursor will load your server."),
        ("cline", config(a=LOCAL, b={**LOCAL, "disabled": True}), "ok", "2 servers; 1 is turned off."),
        (None, config(a={"url": URL}), "depends", "Some apps will load this file as it is"),
        (None, config(a={**LOCAL, "env": {"A": "${A}"}}), "depends", "Some apps"),
        ("claude-desktop", config(a=LOCAL, b={"url": URL}), "fails", "Claude Desktop will load 1 of your 2 servers."),
        ("cline", config(a=LOCAL, b={}), "fails", "Cline will load none of your 2 servers."),
        ("cursor", "{]", "fails", "Cursor cannot read this file."),
        ("cursor", config(), "attention", "The file lists no server."),
        ("cursor", config(a={"command": "npx -y notes"}), "attention", "but it is likely not to start as you meant."),
        ("cursor", config(a={**LOCAL, "arg": ["x"]}), "attention", "but will not take all of the file as you meant."),
        ("cursor", TWICE, "attention", "but will not take all of the file as you meant."),
        ("cursor", BESIDE, "attention", "Cursor will load 1 of your 2 servers."),
        ("cline", config(a={**LOCAL, "disabled": True}), "attention", "Your server is turned off."),
    ],
)
def test_the_summary(client, text, outcome, message):
    summary = mcpconf.check(text, client=client).to_dict()["summary"]
    assert summary["outcome"] == outcome
    assert message in summary["message"]


@pytest.mark.parametrize("names", [("workspace", "notes"), ("notes", "workspace")])
def test_every_server_is_judged_for_every_app(names):
    summary = mcpconf.check(config(**dict.fromkeys(names, LOCAL))).to_dict()["summary"]
    assert (summary["outcome"], "Claude Code" in summary["message"]) == ("depends", True)


def test_past_the_cap_it_depends():
    text = config(**{f"notes-{number}": LOCAL for number in range(MAX_COMPARED_SERVERS + 1)})
    assert mcpconf.check(text).to_dict()["summary"]["outcome"] == "depends"


def test_a_shared_file_says_which_apps_disagree_and_on_what():
    summary = mcpconf.check(config(a={**LOCAL, "cwd": "core"}), filename=".mcp.json").to_dict()["summary"]
    assert "In Claude Code, line 5: " in summary["message"]
    assert '"cwd"' in summary["message"]


def test_the_next_step_leads_to_the_first_obstacle_or_to_a_restart():
    def next_step(entry):
        return mcpconf.check(config(a=entry), client="claude-code").to_dict()["summary"]["next_step"]

    assert next_step({"url": URL}) == 'Start with line 4. "a" has no "type".'
    assert next_step({**LOCAL, "args": ["/"]}) == "Before you use it, read the warning on line 6."
    assert next_step(LOCAL) == "Save the file. End the running session and start a new one."


def test_servers_of_one_name_are_told_apart_by_their_project():
    text = json.dumps({"projects": {f"/home/someone/{name}": {"mcpServers": {"a": LOCAL}} for name in "xy"}})
    assert [server["project"] for server in mcpconf.check(text).servers] == ["/home/REDACTED/x", "/home/REDACTED/y"]
