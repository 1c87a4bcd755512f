"""mcpconf.toml."""

import json
import os

import pytest

from mcpconf.cli import main
from support.configs import LOCAL, URL, config

# Every key of the format as first released. Later releases must open this as it stands, with the same effect.
FIRST_FORMAT = """
exclude = ["examples", "/tools/**/old-*"]

[clients]
"tools/mcp.json" = "cline"

[levels]
unpinned-package = "error"
plain-http = "note"
server-left-out = "warning"

[[ignore]]
rule = "sensitive-place"

[[ignore]]
rule = "unpinned-package"
path = ".cursor/*.json"
server = "maps"

[allow]
packages = ["@acme/*", "pypi:notes-mcp"]
images = ["ghcr.io/acme/notes"]
hosts = ["*.example.com"]
"""


def line(command, *args, **more):
    return {"command": command, "args": list(args), **more}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    def check(*arguments):
        code = main(["check", "--format", "json", *arguments])
        out, err = capsys.readouterr()
        return code, {report["path"].replace("\\", "/"): report for report in json.loads(out or "[]")}, err

    monkeypatch.chdir(tmp_path)
    return check


def levels(report):
    return {(found["rule"], found["server"]): found["severity"] for found in report["findings"]}


def test_the_first_format(write, check):
    write("mcpconf.toml", FIRST_FORMAT)
    unpinned = {name: line("npx", f"@acme/{name}") for name in ("maps", "news")}
    write(".cursor/mcp.json", config(**unpinned, wiki={"url": "http://wiki.example.com/mcp"}, own=LOCAL))
    allowed = {
        "py": line("uvx", "Notes_MCP==1.0"),
        "box": line("docker", "run", "-i", "--rm", "ghcr.io/acme/notes:1.0"),
    }
    write("tools/mcp.json", config(**allowed))
    write(".roo/mcp.json", config(maps=line("npx", "@acme/maps"), wiki={"type": "sse", "url": "https://a.example.com"}))
    for excluded in (
        "docs/examples/.mcp.json",
        "tools/a/b/old-1/.mcp.json",
        "examples/mcpconf.toml",
        "examples/.mcp.json",
    ):
        write(excluded, "{")
    code, reports, _err = check()
    assert (code, {path: report["client"] for path, report in reports.items()}) == (
        1,
        {".cursor/mcp.json": "cursor", ".roo/mcp.json": "roo-code", "tools/mcp.json": "cline"},
    )
    assert levels(reports[".cursor/mcp.json"]) == {
        ("unpinned-package", "news"): "error",
        ("server-left-out", "news"): "warning",
        ("plain-http", "wiki"): "note",
        ("unlisted-server", "own"): "error",
        ("server-left-out", "own"): "warning",
    }
    assert levels(reports[".roo/mcp.json"])["unpinned-package", "maps"] == "error"
    assert "error" not in levels(reports["tools/mcp.json"]).values()


def test_it_changes_what_is_shown_and_never_what_the_client_does(write, check, run):
    path = write(
        "app/.cursor/mcp.json", config(a=line("npx", "a", env={"DB_PASSWORD": "plum-otter-41"}), b={"url": URL})
    )
    write("app/bad/.cursor/mcp.json", config(a={}))
    before = check("app")[1]
    write("mcpconf.toml", '[levels]\nlikely-secret = "error"\nmissing-transport = "note"\n[allow]')
    after = check("app")[1]
    for key in ("valid", "summary", "servers"):
        assert [report[key] for report in after.values()] == [report[key] for report in before.values()]
    [raised] = (found for found in after["app/.cursor/mcp.json"]["findings"] if found["rule"] == "likely-secret")
    assert (raised["severity"], raised["question"], "mcpconf.toml" in raised["message"]) == ("error", "trust", True)
    code, out, _err = run("check", "--verbose", path)
    assert (code, "What the project asks for" in out, "would stop a server" in out) == (1, True, False)
    write("app/bad/mcpconf.toml", '[levels]\nmissing-transport = "note"')
    assert check("app/bad")[0] == 0


def test_the_command_line_comes_first_and_a_named_file_is_excluded_too(write, check):
    write("mcpconf.toml", 'exclude = ["b.json"]\n[clients]\n"*.json" = "cline"')
    write("a.json", config(notes=LOCAL))
    write("b.json", "{")
    assert [check("a.json", *more)[1]["a.json"]["client"] for more in ([], ["--client", "kiro"])] == ["cline", "kiro"]
    assert check("b.json") == (0, {}, "mcpconf: b.json: mcpconf.toml excludes it, so it was not checked.\n")


def test_a_file_can_be_excused_from_having_every_server(write, check):
    write("mcpconf.toml", '[[ignore]]\nrule = "server-left-out"\npath = ".cursor/"')
    write(".mcp.json", config(notes=LOCAL, maps={"command": "maps"}))
    write(".cursor/mcp.json", config(notes=LOCAL))
    assert levels(check()[1][".mcp.json"]) == {}


@pytest.mark.parametrize(
    ("entry", "is_allowed"),
    [
        (line("cmd", "/c", "npx", "-y", "good@1.0.0"), True),
        (line("uvx", "mine"), True),
        (line("npx", "mine"), False),
        (line("npx", "good-not"), False),
        (line("npx", "good@npm:other"), False),
        (line("npx", "-p", "good", "-p", "other", "good"), False),
        (line("npx", "--registry", "https://example.org", "good"), False),
        (line("npx", "good", env={"npm_config_registry": "https://npm.example.com"}), True),
        (line("uvx", "--from", "git+https://example.org/a/good", "good"), False),
        (line("npx", "github:acme/notes"), True),
        (line("uv", "run", "--with", "good", "own.py"), False),
        (line("bash", "-c", "./own.sh && npx good"), False),
        (line("node", "own.js"), False),
        (line("docker", "run", "-i", "docker.io/mcp/notes:1"), True),
        (line("docker", "run", "-i", "good"), False),
        ({"url": "https://A.example.com:8443/mcp"}, True),
        ({"url": "https://a.example.com@example.org/mcp"}, False),
        ({"url": "https://a.example.com.example.org/mcp"}, False),
        ({"url": "https://${env:HOST}/mcp"}, False),
        ({"url": "https://${env:HOST}.example.com/mcp"}, False),
        ({"url": "https://example.org/mcp", **line("npx", "good")}, False),
        ({"serverUrl": "https://example.org/mcp"}, False),
        (line("npx", "mcp-remote", "https://a.example.com/mcp"), True),
        (line("npx", "mcp-remote", "https://example.org/mcp"), False),
        (line("npx", "@other/mcp-proxy", "https://a.example.com/mcp"), False),
    ],
)
def test_what_is_allowed(write, check, entry, is_allowed):
    packages = '["good", "pypi:mine", "github.com/acme/*"]'
    write("mcpconf.toml", f'[allow]\npackages = {packages}\nimages = ["mcp/*"]\nhosts = ["*.Example.com"]')
    write(".cursor/mcp.json", config(notes=entry))
    assert (("unlisted-server", "notes") not in levels(check()[1][".cursor/mcp.json"])) == is_allowed


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('\nexlude = ["a"]', '2: Unknown key: "exlude". Did you mean "exclude"?'),
        ("[zzz]", '1: Unknown key: "zzz". Use one of "exclude", "clients", "levels", "ignore", "allow".'),
        ('[levels]\nunpined = "error"', '2: Unknown rule: "unpined". Did you mean "unpinned-package"?'),
        ('[levels]\nplain-http = "warn"', '2: Unknown level: "warn". Did you mean "warning"?'),
        ('[levels]\nplain-http = "off"', "2: To turn a rule off"),
        ('[clients]\n"a" = "vs-code"', '2: Unknown client: "vs-code". Did you mean "vscode"?'),
        ('[[ignore]]\nrule = "comment"\n[[ignore]]\nrules = "x"', '4: Unknown key: "rules". Did you mean "rule"?'),
        ("[[ignore]]", "1: An [[ignore]] table needs"),
        ('ignore = ["comment"]', "1: The value here must be a table."),
        ('[allow]\nhost = ["a"]', '2: Unknown key: "host". Did you mean "hosts"?'),
        ('[allow]\nhosts = "a"', "2: The value here must be a list."),
        ('[allow]\nhosts = ["https://example.com/mcp"]', "2: Write just the host"),
        ('[allow]\npackages = ["@acme/notes@1.0.0"]', "2: Write just the name"),
        ('[allow]\nimages = ["mcp/notes:1"]', "2: Write just the name"),
        ("exclude = [\n1]", "2: The value here must be text in quotes."),
        ('exclude = [""]', "1: The value here must not be empty."),
        ('exclude = ["../a"]', "1: Write a path from"),
        ("\n\nexclude = [", "3: The file is not valid TOML"),
        ("a = " + "[" * 5000, "1: "),
        (b"\xff", " It is not UTF-8"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_in_it_ends_the_run_with_its_line(write, check, text, said):
    write("mcpconf.toml", text)
    write("app/.mcp.json", config(notes=LOCAL))
    code, reports, err = check()
    assert (code, reports, err.count("\n")) == (2, {}, 1)
    assert err.startswith(f"mcpconf: mcpconf.toml:{said}")


def test_each_folder_is_looked_into_once(write, check, monkeypatch):
    write("mcpconf.toml", "")
    for number in range(20):
        write(f"a/b/c/{number}/.mcp.json", config(notes=LOCAL))
    asked, is_file = [], os.path.isfile
    monkeypatch.setattr(os.path, "isfile", lambda path: asked.append(str(path)) or is_file(path))
    assert len(check()[1]) == 20
    assert sum(path.endswith("mcpconf.toml") for path in asked) == 24
