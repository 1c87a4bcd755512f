import json

from support.configs import LOCAL, config

FILES = {"command": "npx", "args": ["-y", "files@1.0.0", "/srv/a"]}
WIDER = {**FILES, "args": [*FILES["args"], "/srv/b"]}


def test_the_exit_code_says_whether_it_widens(run, write):
    old, new = write("old.json", config(a=FILES)), write(".cursor/mcp.json", config(a=WIDER))
    code, out, _err = run("diff", old, new)
    assert (code, "a: It is given the folder /srv/b." in out) == (1, True)
    assert run("diff", new, old)[0] == run("diff", new, new)[0] == 0


def test_a_copy_with_no_telling_name_is_read_as_the_other_file(run, write):
    text = config(a={**LOCAL, "disabled": True, "alwaysAllow": ["search"]})
    assert run("diff", "-", write(".roo/mcp.json", text), "--format", "json", stdin=text)[:2] == (0, "[]\n")


def test_folders_are_compared_file_by_file_and_a_change_cannot_exclude_itself(run, write):
    write("old/.cursor/mcp.json", config(a=FILES))
    write("new/.codex/config.toml", config("codex", b=FILES))
    write("new/mcpconf.toml", 'exclude = [".codex"]\n')
    code, out, _err = run("diff", "old", "new", "--format", "json")
    kinds = {file["path"]: [change["kind"] for change in file["changes"]] for file in json.loads(out)}
    assert (code, kinds) == (1, {".codex/config.toml": ["added"], ".cursor/mcp.json": ["removed"]})


def test_only_new_findings_fail(run, write):
    broken = {"command": "x", "args": "y"}
    old, new = (
        write(f"{name}/.roo/mcp.json", config(a=broken, **more)) for name, more in (("old", {"b": LOCAL}), ("new", {}))
    )
    assert run("diff", old, new)[0] == 0


def test_markdown_keeps_a_stranger_s_text_as_text(run, write):
    old, new = write("old.json", config()), write("new.json", config(**{"a|b": LOCAL}))
    out = run("diff", old, new, "--format", "markdown")[1]
    assert "| `a\\|b` | **yes** | `The server is added. It runs: notes-server.` |" in out


def test_a_file_and_a_folder_do_not_compare(run, write):
    assert run("diff", write("old.json", config()), ".")[0] == 2


def test_approvals_in_a_settings_file_count(run, write):
    write("old/.claude/settings.json", json.dumps({"permissions": {"deny": ["mcp__a__erase"]}}))
    write("new/.claude/settings.json", json.dumps({"permissions": {}}))
    assert run("diff", "old", "new")[0] == 1
