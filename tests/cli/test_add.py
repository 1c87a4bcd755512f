from support.configs import LOCAL, config, entries

SNIPPET = config(tides={"command": "uvx", "args": ["tides-mcp==1.0"], "env": {"API_KEY": "YOUR_API_KEY"}})


def test_add_prints_the_whole_file_and_what_is_left_to_fill_in(run, write):
    path = write(".cursor/mcp.json", config(notes=LOCAL))
    code, out, err = run("add", SNIPPET, "--into", path)
    assert (code, list(entries(out)), path.read_text()) == (0, ["notes", "tides"], config(notes=LOCAL))
    assert "uvx tides-mcp==1.0" in err
    assert "- API_KEY: YOUR_API_KEY" in err


def test_a_diff_masks_what_was_set_and_write_creates_the_file(run, write, tmp_path):
    arguments = ("add", write("snippet.json", SNIPPET), "--into", ".codex/config.toml", "--set", "API_KEY=plum=otter")
    assert "plum" not in "".join(run(*arguments, "--diff")[1:])
    assert not (tmp_path / ".codex").exists()
    assert run(*arguments, "--write")[:2] == (0, "")
    assert entries((tmp_path / ".codex/config.toml").read_text(), "codex")["tides"]["env"] == {"API_KEY": "plum=otter"}
    code, _out, err = run(*arguments, "--write")
    assert code == 1
    assert "--replace" in err


def test_convert_merges_into_a_file_and_keeps_the_user_s_own_approvals(run, write):
    source = write("cline_mcp_settings.json", config(a={**LOCAL, "autoApprove": ["search"]}))
    target = write(".roo/mcp.json", config(b=LOCAL))
    assert run("convert", source, "--to", "roo-code", "--into", target, "--write")[0] == 0
    assert entries(target.read_text()) == {"b": LOCAL, "a": {"type": "stdio", **LOCAL, "alwaysAllow": ["search"]}}
