"""What people get wrong with each launcher, with its repair, and the near misses that work."""

import pytest

from support.configs import check_entry, faults, rules
from support.launching import assert_mended, launched

RUN = "docker run -i --rm"
IMAGE = "example/notes:1.0"
QUERY = "https://example.com/?a=b&c=d"
RELAY = "npx mcp-remote"

# By rule: the line, the repaired line or None, and the system if it matters.
FAULTS = {
    "foreign-option": [
        ("uvx -m notes-mcp@1.4.2", "uvx notes-mcp@1.4.2"),
        ("uvx --from notes -m notes.server", "uvx --from notes python -m notes.server"),
        ("uvx --package=notes serve", "uvx --from=notes serve"),
        ("node -y @example/notes", "npx -y @example/notes"),
        ("uv --from notes serve", "uvx --from notes serve"),
        ("uv run --from notes serve", "uvx --from notes serve"),
        ("npx -y --from notes serve", "uvx --from notes serve"),
        ("python3 --directory /srv run a.py", "uv --directory /srv run a.py"),
        ("pipx run --from notes serve", "pipx run --spec notes serve"),
        ("sh -c 'cd /srv && uvx -y notes'", "sh -c 'cd /srv && uvx notes'"),
    ],
    "wrong-subcommand": [
        ("/opt/bin/uv --directory /srv a.py", "/opt/bin/uv run --directory /srv a.py"),
        ("uvx --directory /srv run a.py", "uv run --directory /srv a.py"),
        ("uvx run notes", "uvx notes"),
        ("uvx tool run notes", "uvx notes"),
        ("uv tool install notes", "uv tool run notes"),
        ("uv pip install notes", None),
        ("npm -y @example/notes", "npx -y @example/notes"),
        ("npm install -g @example/notes", "npx @example/notes"),
        ("npx y notes", "npx -y notes"),
        ("npx /c npx notes", "npx notes"),
        ("pnpm @example/notes", "pnpm dlx @example/notes"),
        ("node run /srv/a.js", "node /srv/a.js"),
        (f"docker -i --rm -e MODE {IMAGE}", f"{RUN} -e MODE {IMAGE}"),
    ],
    "misplaced-option": [
        ("uv --with mcp run /srv/a.py", "uv run --with mcp /srv/a.py"),
        ("npx -y --api-key ${KEY} notes@1.0.0", "npx -y notes@1.0.0 --api-key ${KEY}"),
        ("node --stdio /srv/a.js", "node /srv/a.js --stdio"),
        (f"{RUN} --transport stdio {IMAGE}", f"{RUN} {IMAGE} --transport stdio"),
        ("npx notes -y", "npx -y notes"),
        ("uvx serve --from notes", "uvx --from notes serve"),
        ("npm exec notes --stdio", "npm exec notes -- --stdio"),
    ],
    "nothing-to-start": [
        ("npx -y", None),
        (RUN, None),
        ("uvx --from git+https://github.com/a/notes.git", "uvx --from git+https://github.com/a/notes.git notes"),
    ],
    "launcher-in-the-way": [
        ("npm run serve", "npm --silent run serve"),
        ("conda run -n a python /srv/a.py", "conda run --no-capture-output -n a python /srv/a.py"),
    ],
    "script-as-command": [
        ("/srv/a.py --stdio", "python3 /srv/a.py --stdio"),
        ("C:\\srv\\a.py", "python C:\\srv\\a.py"),
        ("'/srv/my notes/a.jar'", "java -jar '/srv/my notes/a.jar'"),
        ("C:\\srv\\a.sh", None, "windows"),
    ],
    "package-as-command": [
        ("notes-mcp@latest", "npx -y notes-mcp@latest"),
        ("notes==1.0", "uvx notes==1.0"),
        ("ghcr.io/example/notes", f"{RUN} ghcr.io/example/notes"),
    ],
    "wrong-launcher": [
        ("node /srv/a.py", "python3 /srv/a.py"),
        ("python3 /srv/a.js", "node /srv/a.js"),
        ("npx -y /srv/a.js", "node /srv/a.js"),
        ("uvx /srv/a.py", "uv run /srv/a.py"),
        ("node @example/notes", "npx -y @example/notes"),
        ("java /srv/a.jar", "java -jar /srv/a.jar"),
        ("python3 notes.server", "python3 -m notes.server"),
    ],
    "installer-as-server": [
        ("uv run mcp install /srv/a.py", "uv run mcp run /srv/a.py"),
        ("npx shadcn mcp init", None),
        ("pip install notes", None),
        ("docker compose up", None),
    ],
    "not-a-module": [("python3 -m /srv/a.py", "python3 /srv/a.py"), ("python3 -m src/main", "python3 -m src.main")],
    "impossible-package-name": [
        ("npx @example/notes:latest", "npx @example/notes@latest"),
        ("npx notes==1.0.0", "npx notes@1.0.0"),
        ("npx @Example/Notes@1.0.0", "npx @example/notes@1.0.0"),
        ("npx @notes-mcp", None),
        ("npx @example/notes/stdio", None),
        ("uvx notes:latest", "uvx notes@latest"),
        ("uvx --from=notes=1.0 notes", "uvx --from=notes==1.0 notes"),
        (f"{RUN} example/notes@latest", f"{RUN} example/notes:latest"),
        (f"{RUN} ghcr.io/Example/notes:RC", f"{RUN} ghcr.io/example/notes:RC"),
    ],
    "uvx-program-name": [
        ("uvx mcp_server_notes@latest", "uvx mcp-server-notes@latest"),
        ("uvx lab.notes@latest --debug", "uvx --from lab.notes@latest lab.notes.exe --debug", "windows"),
        ("uv tool run --from lab.notes lab.notes", "uv tool run --from lab.notes lab.notes.exe", "windows"),
    ],
    "docker-option-after-image": [
        (f"MODE=a {RUN} {IMAGE} stdio -e MODE", f"MODE=a {RUN} -e MODE {IMAGE} stdio"),
        (f"docker run {IMAGE} -i --rm", f"{RUN} {IMAGE}"),
    ],
    "docker-variable-as-image": [
        (f"{RUN} -e API_KEY API_URL {IMAGE}", f"{RUN} -e API_KEY -e API_URL {IMAGE}"),
        (f"{RUN} -e LEVEL debug {IMAGE}", f"{RUN} -e LEVEL=debug {IMAGE}"),
    ],
    "docker-env-not-passed": [("MODE=a docker exec -i notes serve", "MODE=a docker exec -i -e MODE notes serve")],
    "docker-loopback-address": [
        (f"DB_HOST=127.0.0.1 {RUN} -e DB_HOST {IMAGE}", f"DB_HOST=host.docker.internal {RUN} -e DB_HOST {IMAGE}"),
        (
            f"{RUN} {IMAGE} redis://localhost:6379",
            f"docker run --add-host=host.docker.internal:host-gateway -i --rm {IMAGE} redis://host.docker.internal:6379",
            "linux",
        ),
    ],
    "docker-path-not-mounted": [
        (f"{RUN} -v C:\\a:/a {IMAGE} --db=C:\\a\\b.db", f"{RUN} -v C:\\a:/a {IMAGE} --db=/a/b.db"),
        (f"{RUN} {IMAGE} /Users/me/notes", None),
    ],
    "env-left-behind": [
        ("A=1 B=2 WSLENV=A/p wsl.exe notes", "A=1 B=2 WSLENV=A/p:B wsl.exe notes"),
        ("MODE=a ssh host.example.com notes", None),
    ],
    "path-across-wsl": [
        ("wsl -e node \\\\wsl$\\Ubuntu\\srv\\a.js", "wsl -e node /srv/a.js"),
        ("\\\\wsl.localhost\\Ubuntu\\usr\\bin\\python3 /srv/a.py", "wsl -d Ubuntu -e /usr/bin/python3 /srv/a.py"),
        ("node /mnt/d/a.js", "node D:/a.js", "windows"),
    ],
    "path-without-backslashes": [("node C:Usersmeindex.js", None), ("python D:workserver.py", None)],
    "path-for-other-system": [
        ("C:\\a\\.venv\\bin\\python C:\\a\\b.py", "C:\\a\\.venv\\Scripts\\python.exe C:\\a\\b.py", "windows"),
        ("npx.cmd notes", "npx notes", "macos"),
    ],
    "shell-script-in-pieces": [
        ("bash -lc npx -y notes '/srv/my notes'", """bash -lc "npx -y notes '/srv/my notes'" """),
        ("bash 'npx -y notes'", "bash -c 'npx -y notes'"),
    ],
    "shell-syntax": [
        ("""notes '--dir="/srv/my notes"'""", "notes '--dir=/srv/my notes'"),
        ("source /srv/env && notes", "bash -c 'source /srv/env && notes'"),
        ("cd /srv && node a.js", "sh -c 'cd /srv && node a.js'"),
        ("cd C:\\srv && node a.js", "cmd /c cd C:\\srv && node a.js"),
    ],
    "command-line-in-command": [("'cd /srv && node a.js'", "sh -c 'cd /srv && node a.js'")],
    "mcp-remote-address": [(f"{RELAY} example.com/mcp", f"{RELAY} https://example.com/mcp"), (RELAY, None)],
    "placeholder": [
        ("notes /Users/username/Desktop", None),
        ("notes C:\\Users\\USERNAME\\Desktop", None),
        ("notes --url http://YOUR_SERVER_IP:8080", None),
        ("API_KEY=API_KEY notes", None),
        ("notes --api-key NOTES_API_KEY", None),
        ("cmd /c npx notes YOUR_API_KEY", None),
    ],
}


@pytest.mark.parametrize(
    ("rule", "line", "mended", "os"),
    [pytest.param(rule, *(*case, None)[:3], id=case[0]) for rule, cases in FAULTS.items() for case in cases],
)
def test_a_fault_is_named_and_repaired(rule, line, mended, os):
    assert_mended(launched(line), rule, mended and launched(mended), os=os)


@pytest.mark.parametrize(
    "line",
    [
        "uvx --exclude-newer 2026-01-01 --with x notes==1.0 -y -m --stdio",
        "uvx --from notes notes_server",
        "uvx lab.notes@latest",
        "uvx --with notes python -m notes_server",
        "uvx 'notes[cli]>=1.0'",
        "uv run -m notes.server",
        "uv run --with mcp mcp run /srv/a.py",
        "npx --loglevel error -y notes@1.0.0-RC.1 run",
        "npx -y --package=alias@npm:@example/notes@1.0.0 Notes",
        "npx --allow-git=all github:Example/Notes#main",
        "npx ${PACKAGE}",
        "npx tsx /srv/a.ts",
        "npx -c 'notes --stdio'",
        "npx next.js",
        "npm exec -- notes --stdio",
        "npm run -s serve",
        "pnpm mcp",
        "node /srv/a.ts",
        "node -e 'start()'",
        "bun run --port 80 a.ts",
        "py -3.11 -m notes",
        "/srv/start.sh",
        "docker mcp gateway run",
        "docker compose run -T notes",
        f"{RUN} {IMAGE} -v --env prod -p 80 --name x",
        f"{RUN} {IMAGE} npx notes -e MODE",
        f"{RUN} -e MODE notes /data/a",
        f"{RUN} --network host -e URL=http://localhost:80 {IMAGE}",
        f"{RUN} -e REDIRECT_URI=http://localhost:80/back {IMAGE} --host 127.0.0.1",
        f"{RUN} -v /Users/me/a:/Users/me/a {IMAGE} /Users/me/a/b",
        f"{RUN} localhost:5000/notes:1.0",
        "MODE=a wsl env MODE=a notes",
        "wsl --cd C:\\srv node.exe C:\\srv\\a.js",
        "ssh -i ~/.ssh/key host.example.com 'cd /srv && notes'",
        """sh -c 'exec notes "$@"' sh --stdio""",
        "sh -c 'notes <in 2>out'",
        "POSTGRES_PASSWORD=password notes /Users/user/notes --mode MODE",
        f"{RELAY} --header-file /srv/headers https://example.com/mcp",
    ],
)
def test_a_near_miss_is_quiet(line):
    findings = check_entry(launched(line), "claude-code").findings
    assert [one["rule"] for one in findings if one["severity"] != "note" and one["question"] != "trust"] == []


def test_a_bare_launcher_is_a_warning():
    assert rules(check_entry({"command": "node"}, "claude-code")) == ["nothing-to-start"]


def test_the_project_of_uv_is_not_its_working_folder():
    broken, mended = (launched(f"uv run {option} /srv a.py") for option in ("--project", "--directory"))
    assert_mended(broken, "relative-path", mended, "claude-desktop")
    late, mended = launched("uv run a.py --directory /srv"), launched("uv --directory /srv run a.py")
    assert_mended(late, "uv-without-folder", mended, "claude-desktop")
    for line in ("UV_PROJECT=/srv uv run notes", "UV_WORKING_DIR=/srv uv run a.py", "uv run --project /srv notes"):
        assert faults(check_entry(launched(line), "claude-desktop")) == []


def test_a_module_is_found_through_a_variable_where_cwd_is_ignored():
    mended = launched("PYTHONPATH=/srv python3 -m notes")
    assert_mended(launched("python3 -m notes", cwd="/srv"), "foreign-field", mended, "claude-desktop")


@pytest.mark.parametrize(
    "home", ["{env:HOME}", "{env:USERPROFILE}/", "${env:USERPROFILE}", "%USERPROFILE%", "$env:HOME"]
)
def test_the_home_folder_is_known_in_every_notation(home):
    assert "broad-folder" in faults(check_entry(launched(f"notes {home}")))
    assert "broad-folder" in faults(check_entry(launched(f"{RUN} -v {home}:/home {IMAGE}")))
    assert "broad-folder" not in faults(check_entry(launched(f"notes {home}/notes")))


@pytest.mark.parametrize("line", [f"npx notes {QUERY}", "cmd /c npx notes a&b"])
def test_cmd_cannot_be_avoided_where_the_client_adds_it(line):
    assert_mended(launched(line), "cmd-quoting", None, "roo-code", "windows")


def test_a_client_s_own_shell_reads_the_line_again():
    assert faults(check_entry({"command": "npx -y notes", "args": ["--port 80"]}, "augment")) == []
    assert_mended(launched(f"notes {QUERY}"), "cut-by-shell", launched(f"""notes '"{QUERY}"'"""), "augment")


def test_a_client_may_cut_the_command_into_words_itself():
    assert faults(check_entry({"transport": "stdio", "command": "npx -y notes"}, "mistral-vibe")) == []
