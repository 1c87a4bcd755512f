import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from mcpconf.clients import named_clients
from mcpconf.install_docs.markers import END, START
from support.configs import LOCAL, config

SERVER = config(tides={"command": "npx", "args": ["-y", "tides-mcp@1.0.0"], "env": {"A": "${SEA}", "B": "${SHORE}"}})
SNIPPETS = ("snippets", "tides.json", "--client", "cursor", "codex")


def test_the_output_is_the_same_every_time_and_is_a_current_section(run, write):
    write("tides.json", SERVER)
    (status, printed, _said), again = (run("snippets", "tides.json", PYTHONHASHSEED=seed) for seed in "12")
    assert (status, printed) == (0, again[1])
    write("README.md", f"# Tides\n\n{printed}\nMore\n")
    assert run("snippets", "tides.json", "--check", "README.md") == (0, "", "README.md is up to date.\n")


@pytest.mark.parametrize("writing", [("--write", "README.md"), ("--check", "README.md", "--write")])
def test_a_stale_section_fails_until_it_is_written(run, write, writing):
    write("tides.json", SERVER)
    before = f"# Tides\r\n{START}\r\nold\r\n{END}\r\nMore\n".encode()
    readme = write("README.md", before)
    status, _printed, said = run(*SNIPPETS, "--check", "README.md")
    assert (status, readme.read_bytes()) == (1, before)
    assert "--write" in said
    assert run(*SNIPPETS, *writing)[:2] == (0, "")
    section = run(*SNIPPETS)[1].replace("\n", "\r\n")
    assert readme.read_bytes().decode() == f"# Tides\r\n{section}More\n"


@pytest.mark.parametrize("option", ["--check", "--write"])
def test_a_readme_with_no_markers_fails_and_stays(run, write, option):
    write("tides.json", SERVER)
    readme = write("README.md", "# Tides\n")
    status, _printed, said = run(*SNIPPETS, option, "README.md")
    assert (status, readme.read_text()) == (1, "# Tides\n")
    assert START in said


@pytest.mark.parametrize("options", [["--write"], ["--check", "a.md", "--write", "b.md"], ["--check", "none.md"]])
def test_wrong_usage(run, write, options):
    write("tides.json", SERVER)
    assert run("snippets", "tides.json", *options)[:2] == (2, "")


def test_a_secret_is_refused_and_nothing_is_printed(run):
    server = config(tides={**LOCAL, "env": {"DB_PASSWORD": "plum-otter-41"}})
    status, printed, said = run("snippets", "-", stdin=server)
    assert (status, printed, "plum" in said) == (1, "", False)
    assert "plum-otter-41" in run("snippets", "-", "--public", "--client", "zed", stdin=server)[1]


def test_in_french(run):
    assert "<summary>Autres applications</summary>" in run("snippets", "-", "--lang", "fr", stdin=SERVER)[1]


def test_the_manual_s_example(run, write):
    manual = (Path(__file__).parents[2] / "docs/server-authors.md").read_text("utf-8")
    server, markers, commands, result = (token.content for token in MarkdownIt().parse(manual) if token.type == "fence")
    write("tides.json", server)
    readme = write("README.md", markers)
    assert [run(*line.split()[1:])[0] for line in commands.splitlines()] == [0, 0, 0]
    assert readme.read_text("utf-8") == result


# mcpconf wrote these when every app was the default.
WRITTEN = Path(__file__).parents[1] / "install_docs/written"


def titles(text):
    return re.findall("<summary>(.*?)</summary>", text)


def test_the_default_is_the_main_apps_and_all_on_request(run):
    main = [client.name for client in named_clients() if client.is_main]
    assert titles(run("snippets", "-", stdin=SERVER)[1]) == [*main, "Other apps"]
    assert len(titles(run("snippets", "-", "--all-clients", stdin=SERVER)[1])) == len(named_clients()) + 1
    assert run("snippets", "-", "--all-clients", "--client", "zed", stdin=SERVER)[:2] == (2, "")


@pytest.mark.parametrize(("name", "lang", "count"), [("every-app.md", "en", 25), ("three-apps-fr.md", "fr", 3)])
def test_a_written_section_keeps_its_apps(run, write, name, lang, count):
    old = (WRITTEN / name).read_text("utf-8")
    write("tides.json", SERVER)
    readme = write("README.md", f"# Tides\n\n<details><summary>Warp</summary></details>\n\n{old}\nMore\n".encode())
    assert run("snippets", "tides.json", "--lang", lang, "--write", "README.md")[0] == 0
    new = readme.read_text("utf-8")
    assert (titles(new)[1:], len(titles(old))) == (titles(old), count)
    assert "tides-mcp@1.0.0" in new
    assert run("snippets", "tides.json", "--lang", lang, "--check", "README.md")[0] == 0


def test_named_apps_replace_those_of_a_written_section(run, write):
    write("tides.json", SERVER)
    readme = write("README.md", (WRITTEN / "every-app.md").read_bytes())
    assert run(*SNIPPETS, "--write", "README.md")[0] == 0
    assert titles(readme.read_text("utf-8")) == ["Cursor", "Codex"]


def test_check_compares_a_readme_with_the_server_json_beside_it(run, write):
    write("README.md", f"# Tides\n\n```json\n{SERVER}```\n")
    assert run("check", "--strict", "README.md")[0] == 0
    package = {"registryType": "npm", "identifier": "tides-mcp", "version": "1.1.0", "transport": {"type": "stdio"}}
    write("server.json", json.dumps({"name": "com.example/tides", "packages": [package]}))
    status, printed, _said = run("check", "--strict", "README.md")
    assert (status, "server.json, which has 1.1.0" in printed) == (1, True)
