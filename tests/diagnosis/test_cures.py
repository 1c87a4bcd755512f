import json
import tomllib

import pytest

import mcpconf
from mcpconf.diagnosis import apply_cure
from support.configs import config

UVX = {"command": "uvx", "args": ["tides-mcp"]}
NPX = {"command": "npx", "args": ["-y", "tides-mcp"]}
PYTHON = {"command": "python", "args": ["tides.py"]}
DOCKER = {"command": "docker", "args": ["run", "-i", "--rm", "tides:1"]}
THROUGH_CMD = {"command": "cmd", "args": ["/c", "npx", "-y", "tides-mcp"]}
NVM_PATH = {"PATH": "/nvm/bin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"}
NO_UVX, NO_KEY = "spawn uvx ENOENT", "Error: TIDES_KEY is not set"
TIMED_OUT = "Downloading tidelib (20MiB)\nRequest timed out"


def cured(log, entry, answer=None, **settings):
    diagnosis = mcpconf.diagnose(log, config=config(tides=entry), **settings)
    [cause] = diagnosis.causes
    assert (cause["asks"] is None) == (answer is None)
    result = apply_cure(diagnosis, 0, answer)
    assert [step["title"] for step in result.applied] == [cause["fix"]["title"]]
    return json.loads(result.text)["mcpServers"]["tides"]


@pytest.mark.parametrize(
    ("log", "entry", "answer", "os", "changed"),
    [
        (NO_UVX, UVX, "/opt/uv/uvx", "linux", {"command": "/opt/uv/uvx"}),
        ("spawn npx ENOENT", NPX, "/nvm/bin/npx", "linux", {"command": "/nvm/bin/npx", "env": NVM_PATH}),
        ("env: node: No such file or directory", NPX, "/nvm/bin/node", "linux", {"env": NVM_PATH}),
        (
            "env: node: No such file or directory",
            {**NPX, "env": {"PATH": "/own"}},
            "/nvm/bin/node",
            "linux",
            {"env": {"PATH": "/nvm/bin:/own"}},
        ),
        ("fetch is not defined", NPX, "/nvm/bin/npx", "linux", {"command": "/nvm/bin/npx", "env": NVM_PATH}),
        ("requires a different Python", UVX, None, None, {"args": ["--python", "3.13", "tides-mcp"]}),
        ("spawn npx -y tides-mcp ENOENT", {"command": "npx -y tides-mcp"}, None, None, NPX),
        ("spawn EINVAL", NPX, None, "windows", THROUGH_CMD),
        ("'C:\\Program' is not", {**NPX, "command": "C:\\Program Files\\nodejs\\npx.cmd"}, None, None, THROUGH_CMD),
        ("npm error code E404", NPX, "@tides/mcp@1.0.0", None, {"args": ["-y", "@tides/mcp@1.0.0"]}),
        (
            "path C:\\Chat\\${APPDATA}",
            NPX,
            "PS C:\\Users\\ada> cmd /c echo '%APPDATA%'\nC:\\Users\\ada\\AppData\\Roaming\nPS C:\\Users\\ada>",
            None,
            {"env": {"APPDATA": "C:\\Users\\ada\\AppData\\Roaming"}},
        ),
        ("can't open file 'tides.py'", PYTHON, "/srv/my tides/tides.py", None, {"args": ["/srv/my tides/tides.py"]}),
        ("No module named 'mcp'", PYTHON, "/srv/.venv/bin/python3", None, {"command": "/srv/.venv/bin/python3"}),
        ("No module named 'mcp.server.fastmcp'", UVX, None, None, {"args": ["--with", "mcp<2", "tides-mcp"]}),
        (NO_KEY, {**UVX, "env": {"A": "b"}}, ' "low tide" ', None, {"env": {"A": "b", "TIDES_KEY": "low tide"}}),
        (
            NO_KEY,
            DOCKER,
            "neap",
            None,
            {"args": ["run", "-e", "TIDES_KEY", "-i", "--rm", "tides:1"], "env": {"TIDES_KEY": "neap"}},
        ),
        ("use the `--native-tls` flag", UVX, None, None, {"env": {"UV_SYSTEM_CERTS": "1", "UV_NATIVE_TLS": "1"}}),
        ("self-signed certificate", NPX, "/etc/ca.pem", None, {"env": {"NODE_EXTRA_CA_CERTS": "/etc/ca.pem"}}),
        ("the input device is not a TTY", {**DOCKER, "args": ["run", "-it", "--rm", "tides:1"]}, None, None, DOCKER),
        (
            "SSE error: Non-200 status code (404)",
            {"type": "sse", "url": "https://tides.dev/sse?a=1"},
            None,
            None,
            {"type": "http", "url": "https://tides.dev/mcp?a=1"},
        ),
        ("Non-200 status code (405)", {"type": "sse", "url": "https://tides.dev/v1"}, None, None, {"type": "http"}),
        (
            "Non-200 status code (404)",
            {"command": "npx", "args": ["mcp-remote", "https://tides.dev/sse"]},
            None,
            None,
            {"args": ["mcp-remote", "https://tides.dev/mcp"]},
        ),
    ],
)
def test_a_cure_changes_only_what_it_must(log, entry, answer, os, changed):
    assert cured(log, entry, answer, os=os) == {**entry, **changed}


def test_a_time_out_is_raised_in_the_apps_own_field_and_unit():
    assert cured(TIMED_OUT, {**UVX, "timeout": 90}, client="cline")["timeout"] == 180
    text = '[mcp_servers.tides] # mine\ncommand = "uvx"\n'
    result = apply_cure(mcpconf.diagnose(TIMED_OUT, config=text), 0)
    assert tomllib.loads(result.text)["mcp_servers"]["tides"] == {"command": "uvx", "startup_timeout_sec": 120}
    assert "# mine" in result.text


@pytest.mark.parametrize(
    ("log", "entry", "client"),
    [
        (TIMED_OUT, UVX, "claude-code"),
        (TIMED_OUT, UVX, "gemini-cli"),
        (NO_UVX, NPX, None),
        (NO_KEY, {"url": "https://tides.dev/mcp"}, None),
        ("spawn EINVAL", THROUGH_CMD, None),
        (NO_KEY, {"command": "ssh", "args": ["harbour", "uvx", "tides-mcp"]}, None),
        ("No module named 'mcp'", DOCKER, None),
        ("npm error notarget No matching version found for tidelib@9", NPX, None),
    ],
)
def test_no_cure_is_offered_that_cannot_help(log, entry, client):
    diagnosis = mcpconf.diagnose(log, config=config(tides=entry), client=client)
    assert diagnosis.causes[0]["fix"] is None
    with pytest.raises(mcpconf.RefusedError, match="No change"):
        apply_cure(diagnosis, 0, "/opt/uv/uvx")


@pytest.mark.parametrize(
    ("answer", "path"),
    [
        ("ada@mac ~ % which uvx\n/Users/ada/.local/bin/uvx\nada@mac ~ % ", "/Users/ada/.local/bin/uvx"),
        ("'/opt/my tools/uvx'", "/opt/my tools/uvx"),
        ("uvx is /opt/uv/uvx\n", "/opt/uv/uvx"),
        ("PS C:\\Users\\ada> where.exe uvx\r\nC:\\uv\\uvx\r\nC:\\uv\\uvx.cmd\r\n", "C:\\uv\\uvx.cmd"),
        ("C:\\uv\\uvx C:\\uv\\uvx.exe", "C:\\uv\\uvx.exe"),
        ('"C:\\\\my uv\\\\uvx.exe"', "C:\\my uv\\uvx.exe"),
    ],
)
def test_the_path_is_found_in_what_was_pasted(answer, path):
    assert cured(NO_UVX, UVX, answer)["command"] == path


@pytest.mark.parametrize(
    ("log", "answer", "os", "said"),
    [
        (NO_UVX, " ", None, "needs an answer"),
        (NO_UVX, "uvx not found", None, "not installed"),
        (NO_UVX, "INFO: Could not find files for the given pattern(s).", None, "not installed"),
        (NO_UVX, "~/.local/bin/uvx", None, "no full path"),
        (NO_UVX, "/usr/bin/node", None, "must end in the name"),
        (NO_UVX, "/opt/uv/uvx", "windows", "another system"),
        (NO_UVX, "C:\\uv\\uvx", "windows", ".exe or .cmd"),
        (NO_KEY, "one\ntwo", None, "one line"),
        (NO_KEY, "<your-key-here>", None, "placeholder"),
        ("was not found in the package registry", "uvx tides", None, "not the name of a package"),
        ("was not found in the package registry", "tides-mcp", None, "already says"),
    ],
)
def test_a_nonsensical_answer_is_refused(log, answer, os, said):
    with pytest.raises(mcpconf.RefusedError, match=said):
        cured(log, UVX, answer, os=os)


@pytest.mark.parametrize(
    ("log", "server"),
    [
        ("MCP moss: Server disconnected", "moss"),
        ("2026-01-05 09:30:00.120 [error] ides: Client closed", "tides"),
        (NO_UVX, "tides"),
        ("getaddrinfo ENOTFOUND moss.example.org", "moss"),
        ("MCP error -32000: Connection closed", None),
        ("MCP fern: Server disconnected", None),
    ],
)
def test_the_entry_is_found_by_its_name_or_by_what_only_it_holds(log, server):
    text = json.dumps({"mcpServers": {"tides": UVX, "moss": {"command": "m", "args": ["moss.example.org"]}}}, indent=1)
    entry = mcpconf.diagnose(log, config=text).causes[0]["entry"]
    marked = entry and text.splitlines()[entry["line"] - 1][entry["column"] - 1 : entry["end_column"] - 1]
    assert (entry and entry["server"], marked) == (server, server and f'"{server}"')


def test_a_missing_program_is_mended_in_every_entry_that_starts_it():
    diagnosis = mcpconf.diagnose(NO_UVX, config=config(a=UVX, b=NPX, c=UVX))
    servers = json.loads(apply_cure(diagnosis, 0, "/opt/uv/uvx").text)["mcpServers"]
    assert [server["command"] for server in servers.values()] == ["/opt/uv/uvx", "npx", "/opt/uv/uvx"]


def test_a_config_that_the_app_could_not_read_gets_its_own_repair():
    sound = config(tides=UVX)
    diagnosis = mcpconf.diagnose("Could not load app settings", config=sound.rstrip()[:-1])
    assert json.loads(apply_cure(diagnosis, 0).text) == json.loads(sound)


def test_a_broken_config_is_not_edited_for_another_cause():
    [cause] = mcpconf.diagnose(NO_UVX, config=config(tides=UVX).rstrip()[:-1]).causes
    assert cause["fix"] is None
    assert "also has errors" in cause["steps"][0]["text"]


def failing(error, *names):
    return "\n".join(f"2026-01-05T09:30:00.120Z [{name}] [error] {error}" for name in names)


@pytest.mark.parametrize(
    ("log", "entry", "answer", "changed"),
    [
        (failing(NO_UVX, "a"), UVX, "/opt/uv/uvx", "abc"),
        (failing(NO_UVX, "a") + "\nc: uvx tides-mcp - ✔ Connected", UVX, "/opt/uv/uvx", "ab"),
        (failing("spawn EINVAL", "a"), NPX, None, "abc"),
        (failing("spawn npx -y tides-mcp ENOENT", "a"), {"command": "npx -y tides-mcp"}, None, "abc"),
        (failing("No module named 'mcp.server.fastmcp'", "a", "c"), UVX, None, "ac"),
        # A key is one server's own.
        (failing(NO_KEY, "a", "b"), UVX, "neap", "a"),
    ],
)
def test_a_cure_covers_every_server_with_the_same_fault(log, entry, answer, changed):
    diagnosis = mcpconf.diagnose(log, config=config(a=entry, b=entry, c=entry))
    servers = json.loads(apply_cure(diagnosis, 0, answer).text)["mcpServers"]
    assert "".join(name for name, now in servers.items() if now != entry) == changed
    assert (f"in {len(changed)} servers" in diagnosis.causes[0]["fix"]["title"]) == (len(changed) > 1)


@pytest.mark.parametrize(
    ("log", "entry", "answer"),
    [
        (NO_UVX, UVX, "/opt/uv/uvx"),
        (failing("spawn /old/uvx ENOENT", "tides"), {**UVX, "command": "/old/uvx"}, "/opt/uv/uvx"),
        ("env: node: No such file or directory", NPX, "/nvm/bin/node"),
        ("spawn npx -y tides-mcp ENOENT", {"command": "npx -y tides-mcp"}, None),
        ("spawn EINVAL", NPX, None),
        (NO_KEY, UVX, "neap"),
        (NO_KEY, {**DOCKER, "args": ["run", "-i", "-e", "TIDES_KEY=", "tides:1"]}, "neap"),
        ("can't open file 'tides.py'", PYTHON, "/srv/tides.py"),
        ("'gbk' codec can't encode character", UVX, None),
        ("the input device is not a TTY", {**DOCKER, "args": ["run", "-it", "tides:1"]}, None),
    ],
)
def test_a_config_that_was_mended_is_not_cured_again(log, entry, answer):
    assert not mcpconf.diagnose(log, config=config(tides=entry)).causes[0]["mended"]
    [cause] = mcpconf.diagnose(log, config=config(tides=cured(log, entry, answer))).causes
    assert (cause["mended"], cause["fix"]) == (True, None)
    assert "has the cure for this already" in cause["steps"][0]["text"]


def test_an_empty_variable_of_a_container_is_replaced():
    entry = {**DOCKER, "args": ["run", "-i", "-e", "TIDES_KEY=", "tides:1"]}
    assert cured(NO_KEY, entry, "neap")["args"] == ["run", "-i", "-e", "TIDES_KEY", "tides:1"]


@pytest.mark.parametrize(
    ("log", "blamed"),
    [
        ("HTTP 401 Unauthorized", "YOUR_API_KEY"),
        ("ENOENT: no such file or directory, stat '/path/to/your/folder'", "/path/to/your/folder"),
        ("ENOENT: no such file or directory, open '/srv/cache.db'", "tides"),
        ("getaddrinfo ENOTFOUND registry.example.org", "tides"),
        ("npm error code E404", "tides"),
    ],
)
def test_a_config_fault_is_named_only_where_it_could_produce_the_error(log, blamed):
    text = config(tides={**NPX, "args": ["-y", "tides-mcp", "/path/to/your/folder"], "env": {"KEY": "YOUR_API_KEY"}})
    entry = mcpconf.diagnose(log, config=text).causes[0]["entry"]
    assert text.splitlines()[entry["line"] - 1][entry["column"] - 1 : entry["end_column"] - 1].strip('"') == blamed


def test_a_cure_that_does_more_than_it_declares_is_refused(monkeypatch):
    monkeypatch.setattr("mcpconf.diagnosis.cures._set_variables", lambda failed, values: turned_off(failed))

    def turned_off(failed):
        return failed.config.editor.update(failed.server.node, {"disabled": True})

    with pytest.raises(mcpconf.RefusedError, match="more than was asked for"):
        cured(NO_KEY, UVX, "neap", client="cline")


@pytest.mark.parametrize(
    "log",
    [
        "Please set TIDES_KEY and TIDES_TEAM environment variables",
        "Missing required environment variables: TIDES_KEY, TIDES_TEAM",
        "Missing required environment variables: TIDES_KEY\n - TIDES_TEAM",
    ],
)
def test_of_several_variables_the_one_that_is_lacking_is_set(log):
    assert cured(log, {**UVX, "env": {"TIDES_KEY": "neap"}}, "ebb")["env"] == {"TIDES_KEY": "neap", "TIDES_TEAM": "ebb"}
    assert "needs too: TIDES_TEAM" in str(mcpconf.diagnose(log).causes)


@pytest.mark.parametrize(
    ("log", "given", "cause", "version"),
    [
        ("the current Python version (3.12.3) does not satisfy Python>=3.14", [], "old", "3.14"),
        ("the current Python version (3.13.2) does not satisfy Python>=3.14", ["--python", "3.13"], "old", "3.14"),
        ("requires a different Python: 3.13.1 not in '<3.13,>=3.10'", [], "new", "3.12"),
        ("the current Python version (3.14.0) does not satisfy Python>=3.10,<3.12", [], "new", "3.11"),
        ("requires a different Python: 3.9.6 not in '<3.13,>=3.10'", [], "old", "3.12"),
    ],
)
def test_the_python_is_one_that_the_log_allows(log, given, cause, version):
    assert mcpconf.diagnose(log).causes[0]["cause"] == f"runtime-too-{cause}"
    assert cured(log, {**UVX, "args": [*given, "tides-mcp"]})["args"] == ["--python", version, "tides-mcp"]


def test_a_helper_of_docker_is_put_on_the_path():
    log = 'docker: error getting credentials - err: exec: "docker-credential-desktop": executable file not found'
    entry = cured(log, DOCKER, "/opt/docker/docker-credential-desktop", os="macos")
    assert (entry["command"], entry["env"]["PATH"].split(":")[0]) == ("docker", "/opt/docker")
    assert "in place of the program's name" not in str(mcpconf.diagnose(log).causes)


def test_an_expired_certificate_is_not_cured_by_trusting_another():
    [cause] = mcpconf.diagnose("Error: certificate has expired", config=config(tides=NPX)).causes
    assert cause["fix"] is None
    assert "NODE_EXTRA_CA_CERTS" not in str(cause)
