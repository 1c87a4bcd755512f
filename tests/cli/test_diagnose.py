import json

import pytest

import mcpconf

LOG = "spawn uvx ENOENT\n"
CONFIG = '{"mcpServers": {"tides": {"command": "uvx", "env": {"TIDES_KEY": "marmalade"}}}}\n'
CURED = CONFIG.replace('"uvx"', '"/opt/uv/uvx"')
WITH_CONFIG = ("diagnose", "mcp.log", "--config", "servers.json")


@pytest.fixture
def path(write):
    write("mcp.log", LOG)
    return write("servers.json", CONFIG)


def test_a_failure_is_named_with_its_steps_and_its_repair(run, path):
    status, out, _err = run(*WITH_CONFIG, "--os", "macos")
    assert status == 1
    assert out.startswith('mcp.log:1: tides: The app cannot find the program "uvx". [program-not-found]')
    assert all(part in out for part in ("which uvx\n", "servers.json:1:17", "--answer VALUE --diff"))


def test_a_healthy_log_passes(run):
    assert run("diagnose", "-", stdin="tides: uvx tides-mcp - ✔ Connected")[0] == 0


@pytest.mark.parametrize("encoding", ["cp850", "gbk", "utf-16"])
def test_a_log_in_another_encoding_is_read(run, encoding):
    status, out, _err = run("diagnose", "-", stdin=f"déjà\n{LOG}".encode(encoding))
    assert (status, out.partition(" ")[0], "[program-not-found]" in out) == (1, "-:2:", True)


def test_json_is_the_librarys_record(run):
    out = run("diagnose", "-", "--format", "json", "--lang", "fr", stdin=LOG)[1]
    assert json.loads(out) == mcpconf.diagnose(LOG, lang="fr").to_dict()


def test_the_repair_is_printed_previewed_or_written(run, path):
    assert run(*WITH_CONFIG, "--fix", "--answer", "/opt/uv/uvx")[:2] == (0, CURED)
    diff = run(*WITH_CONFIG, "--diff", "--answer", "/opt/uv/uvx")[1]
    assert "/opt/uv/uvx" in diff
    assert "marmalade" not in diff
    assert path.read_text() == CONFIG
    assert run(*WITH_CONFIG, "--write", "--answer", "-", stdin="/opt/uv/uvx\n")[:2] == (0, "")
    assert (path.read_text(), path.with_name("servers.json.bak").read_text()) == (CURED, CONFIG)


@pytest.mark.parametrize("more", [[], ["--answer", "uvx not found"], ["--cause", "2"], ["--cause", "0"]], ids=str)
def test_a_refused_repair_changes_nothing(run, path, more):
    status, out, err = run(*WITH_CONFIG, "--write", *more)
    assert (status, out, path.read_text()) == (1, "", CONFIG)
    assert err.startswith("mcpconf: servers.json: ")


@pytest.mark.parametrize(
    "arguments",
    [
        ["none.log"],
        ["mcp.log", "--diff"],
        ["-", "--config", "-"],
        ["mcp.log", "--config", "-", "--write"],
        ["mcp.log", "--config", "servers.json", "--fix", "--format", "json"],
    ],
    ids=" ".join,
)
def test_wrong_usage(run, path, arguments):
    assert run("diagnose", *arguments)[:2] == (2, "")
