"""Entries that were made for another system or for a terminal, and addresses with a slip."""

import pytest

import mcpconf
from support.configs import URL, check_entry, config, entries, faults, rules
from support.launching import launched

OTHER, SCRIPT, DOCKER = "path-for-other-system", "script-in-the-way", "docker-refused-option"
FILESYSTEM = "npx @modelcontextprotocol/server-filesystem"


def mended(entry, client, os):
    text = mcpconf.fix(config(client, notes=entry), client=client, os=os, unsafe=True).text
    return {"args": [], **entries(text, client)["notes"]}


@pytest.mark.parametrize(
    ("os", "line", "rule", "better"),
    [
        ("windows", "bash -c 'cd /home/me/n && notes'", OTHER, "wsl -e bash -c 'cd /home/me/n && notes'"),
        ("windows", "/usr/bin/php /home/me/console", OTHER, "wsl -e /usr/bin/php /home/me/console"),
        ("windows", "sh -c 'npx -y notes'", OTHER, "npx -y notes"),
        ("windows", "sh -c 'exec node $HOME/a.js'", OTHER, None),
        ("windows", "env MODE=demo npx notes", OTHER, "MODE=demo npx notes"),
        ("windows", "/opt/homebrew/bin/npx notes", OTHER, "npx notes"),
        ("windows", "node /c/Users/me/a.js", OTHER, "node C:/Users/me/a.js"),
        ("windows", "uv --directory=/home/me/n run a.py", OTHER, None),
        ("windows", "C:/n/.venv/bin/notes", OTHER, "C:/n/.venv/Scripts/notes.exe"),
        ("windows", "PYTHONPATH=/home/me/n python -m notes", OTHER, None),
        ("windows", "PATH=C:/a:C:/b notes", OTHER, "PATH=C:/a;C:/b notes"),
        ("macos", "PATH=/a;/b notes", OTHER, "PATH=/a:/b notes"),
        ("macos", "/opt/notes/run.bat", OTHER, None),
        ("linux", "py -m notes", OTHER, "python3 -m notes"),
        ("windows", "node /srv/notes/a.js", OTHER, None),
        ("macos", "docker run -i -v C:/a:/a example/notes:1.0", OTHER, None),
        (None, "cmd /c node /home/me/a.js", OTHER, None),
        ("windows", "cmd /c cd D:/n && node a.js", "wrong-shell", "cmd /c cd /d D:/n && node a.js"),
        ("windows", "cmd /c 'cd D:/n && node a.js'", "wrong-shell", "cmd /c 'cd /d D:/n && node a.js'"),
        ("windows", "powershell -Command 'cd C:/n && node a.js'", "wrong-shell", None),
        (None, "uv --directory /opt/a.py run a.py", "not-a-file", None),
        (
            None,
            "docker run -i --mount src=~/a,dst=/a a/b",
            "unexpanded-tilde",
            "docker run -i --mount src=${HOME}/a,dst=/a a/b",
        ),
        ("windows", "python3 -m notes", "python-name", "python -m notes"),
        ("windows", "cmd /c 'MODE=demo npx notes'", "wrong-shell", None),
        ("windows", "cmd /c set MODE=demo && npx notes", "wrong-shell", None),
        ("windows", "wsl 'npx -y notes'", "joined-arguments", "wsl npx -y notes"),
        (None, "sh -c 'conda activate n && notes'", "wrong-shell", None),
        (None, "source .venv/bin/activate", "shell-command-as-program", None),
        (None, "/opt/n/.venv/bin/activate", "shell-command-as-program", None),
        (None, "nvm exec 20 npx notes", "shell-command-as-program", None),
        (None, "sh -c 'npm ci && notes'", SCRIPT, "sh -c 'npm ci >&2 && notes'"),
        (None, "sh -c 'notes > /tmp/log 2>&1'", SCRIPT, None),
        (None, "sh -c 'notes &'", SCRIPT, None),
        (None, "'REGION=$(cat region)' notes", "unexpanded-command", None),
        (None, "'REGION=`cat region`' notes", "unexpanded-command", None),
        (None, "notes --region '$(security find-region)'", "unexpanded-command", None),
        (None, "npx MODE=demo notes", "miswritten-variable", "MODE=demo npx notes"),
        (None, "npx -e MODE=demo notes", "miswritten-variable", "MODE=demo npx notes"),
        (None, "'MODE=\"demo\"' notes", "miswritten-variable", "MODE=demo notes"),
        (None, "MODE=MODE=demo notes", "miswritten-variable", "MODE=demo notes"),
        (None, "npx -y notes, /srv/a", "stray-sign", "npx -y notes /srv/a"),
        (None, "docker run -i -rm a/b", DOCKER, "docker run -i --rm a/b"),
        (None, "docker run -i --envfile /a/.env a/b", DOCKER, "docker run -i --env-file /a/.env a/b"),
        (
            None,
            "docker run -i -v type=bind,src=/a,dst=/a a/b",
            DOCKER,
            "docker run -i --mount type=bind,src=/a,dst=/a a/b",
        ),
        (None, "docker run -i -v /srv/a:data a/b", DOCKER, None),
        (None, "docker run -i --rm --restart always a/b", DOCKER, "docker run -i --rm a/b"),
        (None, "npx example/notes@latest", "impossible-package-name", "npx @example/notes@latest"),
        (None, "uvx https://github.com/a/b", "impossible-package-name", "uvx git+https://github.com/a/b"),
        (None, "npx", "nothing-to-start", None),
        (None, "notes '--dir /home/me/my notes'", "joined-arguments", "notes --dir '/home/me/my notes'"),
        (None, "notes '--name My Server --port 80'", "joined-arguments", "notes --name 'My Server' --port 80"),
        (None, "'npx notes /home/me/My Notes /a/b'", "command-line-in-command", "npx notes '/home/me/My Notes' /a/b"),
        (None, "'uv --directory /opt/notes run a.py'", "command-line-in-command", "uv --directory /opt/notes run a.py"),
        (None, "'/usr/bin/node dist/a.js --stdio'", "command-line-in-command", "/usr/bin/node dist/a.js --stdio"),
        (None, "npx '' notes", "stray-sign", "npx notes"),
        (None, "notes \\ --stdio", "stray-sign", "notes --stdio"),
        (None, f"{FILESYSTEM} /home/a/b,/home/a/c", "joined-arguments", f"{FILESYSTEM} /home/a/b /home/a/c"),
        (None, "npx --region north notes@1.0.0", "misplaced-option", "npx notes@1.0.0 --region north"),
        (None, "uvx --repository /a mcp-server-git", "misplaced-option", "uvx mcp-server-git --repository /a"),
        (None, "npx github:example/notes", "refused-by-newer-launcher", None),
        (None, "npx --allow-git=all https://example.com/n.tgz", "refused-by-newer-launcher", None),
        (None, f"npx -y {URL}", "wrong-launcher", f"npx -y mcp-remote@0.15.1 {URL}"),
        (None, "npx python /opt/a.py", "wrong-subcommand", "python /opt/a.py"),
        (None, "npx https://www.npmjs.com/package/@a/notes", "impossible-package-name", "npx @a/notes"),
        (None, "npx notes @latest", "impossible-package-name", "npx notes@latest"),
        (None, "npx @modelcontextprotcol/server-memory", "wrong-package", "npx @modelcontextprotocol/server-memory"),
        (None, "/Applications/Notes.app", "not-a-file", None),
        (None, "node Users/me/a.js", "relative-path", "node /Users/me/a.js"),
        (None, "MCP_TRANSPORT=sse notes", "server-not-on-stdio", "MCP_TRANSPORT=stdio notes"),
        (None, "uv run mcp dev /opt/a.py", "server-not-on-stdio", None),
        (None, "uvicorn main:app", "server-not-on-stdio", None),
        (None, f"npx mcp-remote {URL} -H X-Team:a", "mcp-remote-header", f"npx mcp-remote {URL} --header X-Team:a"),
        (None, "npx mcp-remote@0.15.1 http://[::1]:3000/mcp", "mcp-remote-plain-http", ...),
    ],
)
def test_a_fault_is_named_and_repaired(os, line, rule, better):
    entry = launched(line)
    assert set(faults(check_entry(entry, "claude-code", os=os))) == {rule}
    assert better is ... or mended(entry, "claude-code", os) == launched(better or line)


@pytest.mark.parametrize(
    ("os", "line"),
    [
        ("windows", "'C:/Program Files/Git/bin/bash.exe' -c '/c/Users/me/notes'"),
        ("windows", "wsl -e bash -c 'cd /home/me && notes'"),
        ("windows", "REMOTE_ROOT=/home/me notes --remote-path /var/www/a"),
        ("windows", "docker run -i -v C:/a:/home/a example/notes:1.0 /home/a"),
        ("windows", "docker run -i -v /c/Users/me:/a -v /var/run/a.sock:/a.sock example/notes:1.0"),
        ("windows", "cmd /c 'set MODE=demo&& npx notes'"),
        ("windows", "cmd /c"),
        ("windows", "wsl"),
        ("linux", "/mnt/c/tools/notes.exe"),
        ("macos", "python -m notes"),
        ("macos", "sh -c 'source /opt/env && notes'"),
        (None, "bash -lc 'nvm use 20 >/dev/null && notes'"),
        (None, "bash -c '. /opt/conda.sh && conda activate n && notes'"),
        (None, "sh -c 'echo $A | login >&2 && notes 2>>/tmp/log'"),
        (None, "sh -c 'REGION=$(cat region) notes'"),
        (None, "'TOKEN_COMMAND=$(gh auth token)' notes --prompt '`ls` it'"),
        (None, "npx --no-install --prefer-offline --ignore-scripts --allow-remote all https://example.com/n.tgz"),
        (None, "uvx --tls-ca-store system --refresh --system-certs notes"),
        (None, "notes --fields a,b, --separator , --prefix ''"),
        (None, "env MODE=demo notes"),
        (None, "npx mcp-remote@0.18.3 --header-command 'echo A: $(cat a)' http://[::1]:3000/mcp"),
    ],
)
def test_a_near_miss_is_quiet(os, line):
    assert faults(check_entry(launched(line), "claude-code", os=os)) == []


@pytest.mark.parametrize(
    ("url", "better"),
    [
        *((f"https://{rest}", URL) for rest in (URL, "example.com//mcp", "example.com/mcp.", "example.com/mpc")),
        *((slip, URL) for slip in (f"<{URL}>", f"[notes]({URL})", "htps://example.com/mcp", "https:/example.com/mcp")),
        (f"{URL}?a=1?b=2", f"{URL}?a=1&b=2"),
        (f"{URL}?a=1&amp;b=2", f"{URL}?a=1&b=2"),
        ("https://example,com/mcp", URL),
        ("http://localhost;8000/mcp", "http://localhost:8000/mcp"),
        ("http://localhost/8000/mcp", "http://localhost:8000/mcp"),
        ("http://0.0.0.0:8000/mcp", "http://127.0.0.1:8000/mcp"),
        ("https://github.com/example/notes", None),
    ],
)
def test_a_slip_in_an_address(url, better):
    entry = {"type": "http", "url": url}
    assert {"mistyped-url", "malformed-url"} & set(faults(check_entry(entry, "claude-code", os="windows")))
    assert mended(entry, "claude-code", "windows")["url"] == (better or url)


@pytest.mark.parametrize(
    "headers",
    [
        {"Authorization": "Bearer Bearer ${A}"},
        {"Authorization": "Authorization: Bearer ${A}"},
        {"Authorization": "Baerer ${A}"},
        {"Bearer": "${A}"},
    ],
)
def test_a_slip_in_a_header(headers):
    entry = {"type": "http", "url": URL, "headers": headers}
    assert mended(entry, "claude-code", None)["headers"] == {"Authorization": "Bearer ${A}"}


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        (launched("PACKAGES=Y*,$SCRATCH,$YDEMO notes"), "unexpanded-variable"),
        ({"type": "http", "url": URL, "headers": {"Authorization": "${API_KEY:-}"}}, "authorization-without-scheme"),
        (launched("UV_NATIVE_TLS=1 uvx notes"), "refused-by-newer-launcher"),
    ],
)
def test_what_may_be_meant_is_only_a_note(entry, rule):
    report = check_entry(entry, "claude-code")
    assert rule in rules(report, "note")
    assert report.to_dict()["summary"]["outcome"] == "ok"


def test_a_key_that_docker_is_to_copy_must_be_set_where_the_app_passes_none_on():
    entry = launched("docker run -i -e NOTES_TOKEN example/notes:1.0")
    assert faults(check_entry(entry, "claude-desktop")) == ["docker-env-not-passed"]
    assert faults(check_entry(entry, "claude-code")) == []


@pytest.mark.parametrize(
    ("line", "anchored"),
    [
        ("poetry run notes", "poetry -C /opt/n run notes"),
        ("cargo run", "cargo run --manifest-path /opt/n/Cargo.toml"),
        ("go run .", "go -C /opt/n run ."),
        ("python3 -m src.server", "PYTHONPATH=/opt/n python3 -m src.server"),
        ("docker compose run notes", "docker compose -f /opt/n/compose.yml run notes"),
        ("docker run -i --env-file .env a/b", "docker run -i --env-file /opt/n/.env a/b"),
        ("docker run -i -v ./a:/a a/b", "docker run -i -v a:/a a/b"),
    ],
)
def test_a_desktop_app_starts_nothing_in_the_project_s_folder(line, anchored):
    assert faults(check_entry(launched(line), "claude-desktop")) == ["relative-path"]
    assert faults(check_entry(launched(anchored), "claude-desktop")) == []
    assert faults(check_entry(launched(line), "claude-code")) == []


@pytest.mark.parametrize(
    ("filename", "found"), [("~/.cursor/mcp.json", ["relative-path"]), ("app/.cursor/mcp.json", [])]
)
def test_the_user_s_own_file_has_no_project_to_start_from(filename, found):
    assert faults(check_entry(launched("node dist/index.js"), "cursor", filename=filename)) == found
