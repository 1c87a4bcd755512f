"""Each server's card and its preview."""

import json

import pytest

from mcpconf.analysis import Settings, analyse
from mcpconf.base.messages import Translator
from mcpconf.report.card.preview import what_it_does
from support.configs import LOCAL, URL, check_entry, config
from support.launching import launched

RUN, IMAGE = "docker run -i --rm", "example/notes:1.0"
GITHUB = "ghcr.io/github/github-mcp-server"
FILESYSTEM = "@modelcontextprotocol/server-filesystem"


def rows(entry, client="generic"):
    return {row["label"]: row["text"] for row in server(entry, client)["review"]["summary"]}


def server(entry, client="generic", **options):
    return check_entry(entry, client, **options).servers[0]


@pytest.mark.parametrize(
    ("entry", "kind", "name", "ecosystem", "pinned"),
    [
        (launched("npx -y @acme/notes"), "package", "@acme/notes", "npm", False),
        (launched("cmd /c npx -y @acme/notes@1.2.3"), "package", "@acme/notes", "npm", True),
        (launched("pnpm dlx notes@latest"), "package", "notes", "npm", False),
        ({"command": "npx -y notes"}, "package", "notes", "npm", False),
        (launched("uvx --from notes==1.0 serve"), "package", "notes", "pypi", True),
        (launched("docker run -i -e A example/notes:latest"), "image", "example/notes", "container", False),
        (launched("node --import tsx /opt/index.ts"), "script", "/opt/index.ts", None, None),
        (LOCAL, "program", "notes-server", None, None),
        ({"url": URL}, "host", "example.com", None, None),
    ],
)
def test_origin(entry, kind, name, ecosystem, pinned):
    origin = server(entry)["review"]["origin"]
    assert [origin[key] for key in ("kind", "name", "ecosystem", "pinned")] == [kind, name, ecosystem, pinned]


def test_an_unpinned_or_archived_package_is_only_a_note():
    report = check_entry(launched("npx @modelcontextprotocol/server-slack"), "cursor")
    assert report.servers[0]["review"]["origin"]["archived"]
    assert {finding["severity"] for finding in report.findings} == {"note"}


def test_what_a_server_is_given():
    entry = launched("files-server /srv/notes", env={"API_KEY": "${env:KEY}", "MODE": "x"}, autoApprove=["search"])
    review = server(entry, "cline")["review"]
    assert (review["folders"], review["credentials"]) == (["/srv/notes"], ["API_KEY"])
    assert review["approved_tools"] == ["search"]
    assert "with your own rights" in json.dumps(review["summary"])


@pytest.mark.parametrize(
    ("line", "label", "said", "unsaid"),
    [
        ("sudo notes", "Rights", "administrator's rights", "your own"),
        (f"{RUN} --privileged {IMAGE}", "Rights", "can reach the whole computer", "sees what is mounted"),
        (f"{RUN} -v /run/docker.sock:/s {IMAGE}", "Rights", "controls Docker", "sees what is mounted"),
        ("ssh me@build.example.com notes", "Rights", "over SSH on build.example.com", "your computer"),
        ("ssh build notes-server", "Origin", "The program notes-server.", "ssh"),
        ("npx --registry https://npm.example.com notes", "Origin", "another registry: npm.example.com", "npm package"),
        ("npx --registry=https://registry.npmjs.org notes", "Origin", "The npm package notes.", "another"),
        ("uvx --index-url https://u:plum@pip.example.com/simple notes", "Origin", "pip.example.com", "plum"),
        ("UV_INDEX=https://pip.example.com uvx notes", "Origin", "pip.example.com", "PyPI"),
        ("uvx --from git+https://plum@git.example.com/a/b notes", "Origin", "from git.example.com/a/b,", "plum"),
        ("npx mcp-server-fetch", "Origin", "listed as malware", "PyPI"),
        ("npx owner/repo", "Origin", "from github.com/owner/repo,", "npm package"),
        ("uvx --with extra notes", "Origin", "It also fetches: extra.", "Pinned"),
        (f"{RUN} example/notes:latest-arm64", "Origin", "No version is fixed", "Fixed"),
        ("bash -c 'node x.js && npx pkg'", "Also runs", "node x.js", "npx"),
        ("bash -c 'build-notes && npx pkg'", "Also runs", "build-notes", "npx"),
        ("bash -c 'npx pkg --dir $(pick)'", "Also runs", "perhaps more", "npx"),
        ("op run -- npx -y pkg", "Also runs", "npx -y pkg", "op"),
        ("cmd /c cd C:\\notes && node x.js", "Origin", "The script x.js.", "cd"),
        (
            "sh -c 'curl -s https://get.example.com | sh'",
            "Origin",
            "downloaded at each start. The remote host get.",
            "curl",
        ),
        ("python -m notes.server", "Origin", "The Python module notes.server.", "program"),
        ("uv run notes-server", "Origin", "The program notes-server.", "uv"),
        ("docker exec -i notes serve", "Origin", "serve, in the running container notes", "docker"),
        (f"npx supergateway --sse {URL}", "Origin", "relays to another server. The remote host example.com", "cannot"),
        ("npx supergateway --stdio 'uvx notes'", "Also runs", "uvx notes", "supergateway"),
        ("notes --api-key ${K} --verbose", "Credentials", "--api-key", "verbose"),
        ("notes postgres://app:plum41@db.example.com/a", "Credentials", "postgres://db.example.com", "args"),
        (f"{RUN} --env-file /srv/.env {IMAGE}", "Variables from", "/srv/.env", "REDACTED"),
        (
            "notes --data-dir server/store",
            "Folders and files",
            "server/store (from the folder it starts in)",
            "REDACTED",
        ),
        (f"npx {FILESYSTEM} docs", "Folders and files", "docs (from the folder", "REDACTED"),
        (f"{RUN} -v data:/data {IMAGE}", "Folders and files", "the volume", "folder"),
        (f"npx {FILESYSTEM}", "Can reach", "Files, to read and to change.", "shell"),
        ("npx @azure/mcp server start", "Read-only mode", "Not asked for here. The switch is --read-only.", "Asked"),
        ("READ_ONLY_MODE=false uvx mcp-atlassian", "Read-only mode", "Not asked for", "Asked"),
        ("npx @zereight/mcp-gitlab", "Read-only mode", "is GITLAB_PERMISSION_MODE=readonly.", "READ_ONLY"),
        ("npx @zereight/mcp-gitlab@2.1.41", "Read-only mode", "is GITLAB_READ_ONLY_MODE=true.", "PERMISSION"),
        ("npx @zereight/mcp-gitlab --permission-mode=readonly", "Read-only mode", "Asked for", "Not"),
        ("npx @smithery/cli@1.0.0 run @acme/notes", "Origin", "only starts another server, @acme/notes", "REDACTED"),
        ("go run example.com/acme/notes@v1.2.0", "Origin", "Go module example.com/acme/notes", "The program"),
        ("npx mcp-remote ${NOTES_URL}", "Origin", "whatever the variable NOTES_URL holds", "cannot"),
        (f"npx mcp-remote {URL} --header-command /opt/token.sh", "Also runs", "/opt/token.sh", "mcp-remote"),
        ("NOTES_URL=https://example.com/a notes", "Hosts it is given", "example.com", "https"),
        (f"{RUN} -e PGHOST=x -e DB_HOST=localhost {IMAGE}", "Hosts it is given", "localhost", "x"),
        (f"{RUN} --cap-add SYS_ADMIN {IMAGE}", "Rights", "system: SYS_ADMIN.", "REDACTED"),
        (f"GITHUB_READ_ONLY=1 {RUN} {GITHUB}", "Read-only mode", "Not asked for", "Asked"),
        (f"GITHUB_READ_ONLY=1 {RUN} -e GITHUB_READ_ONLY {GITHUB}", "Read-only mode", "Asked for", "Not"),
        (
            "npx mcp-remote https://api.githubcopilot.com/mcp/ --header X-MCP-Readonly:true",
            "Read-only mode",
            "Asked for",
            "Not",
        ),
        (f"{RUN} -v /srv:/projects:ro mcp/filesystem /projects", "Read-only mode", "mounted read-only", "Not"),
        (f"{RUN} -v /srv:/projects:ro {IMAGE}", "Folders and files", "/srv (read-only)", "projects"),
        ("dnx Acme.Notes@1.0.0 --yes", "Origin", "NuGet package Acme.Notes. Fixed at version 1.0.0.", "program"),
        ("npx tsx /opt/index.ts", "Origin", "also fetches: tsx", "program"),
        (f"{RUN} --network none {IMAGE}", "Rights", "has no network", "can use"),
        (f"{RUN} --pid=host {IMAGE}", "Rights", "sees every program", "privileged"),
        (f"{RUN} --cap-add SYS_ADMIN {IMAGE}", "Rights", "protections are lifted", "privileged"),
        (f"{RUN} --cap-add=NET_RAW {IMAGE}", "Rights", "extra rights", "lifted"),
        ("npx mcp-remote https://mcp.neon.tech/mcp?readonly=true", "Read-only mode", "Asked for", "Not"),
    ],
)
def test_a_row_tells_the_truth(line, label, said, unsaid):
    text = rows(launched(line))[label]
    assert said in text
    assert unsaid not in text


def test_a_header_helper_runs_on_this_computer():
    card = rows({"type": "http", "url": URL, "headersHelper": "/opt/notes/headers.sh"}, "claude-code")
    assert card["Also runs"] == "/opt/notes/headers.sh"
    assert "runs on your computer" in card["Rights"]


def test_what_only_some_clients_can_say():
    assert (
        rows({**LOCAL, "envFile": "${workspaceFolder}/.env"}, "vscode")["Variables from"] == "${workspaceFolder}/.env"
    )
    tools = {"search": {"approval_mode": "approve"}, "delete": {"approval_mode": "prompt"}}
    assert rows({**LOCAL, "tools": tools}, "codex")["Runs without asking"] == "search"


@pytest.mark.parametrize(
    ("client", "state"),
    [("cline", "Turned off."), ("claude-code", "starts it all the same"), ("generic", "may start it")],
)
def test_a_server_that_is_marked_as_off(client, state):
    assert state in rows({**LOCAL, "disabled": True}, client)["State"]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (launched("A=plum notes 'a b' \x1b", cwd="/srv"), "Runs on your computer, in /srv: A=plum notes 'a b' \\u001b"),
        (launched("notes " + "plum" * 200), "Runs on your computer: notes " + "plum" * 200),
        (
            {"type": "http", "url": f"{URL}?k=plum", "headers": {"X-A": "b"}, "headersHelper": "get it"},
            f"Connects to {URL}?k=plum, and sends X-A: b, and runs on your computer: get it",
        ),
    ],
)
def test_the_preview_is_whole_and_printable(entry, said):
    found = analyse(config(notes=entry), Settings("cline" if "cwd" in entry else "claude-code")).servers[0]
    assert Translator("en")(what_it_does(found)) == said


@pytest.mark.parametrize(
    "line",
    [
        f"npx --registry https://npm.example.com {FILESYSTEM}",
        f"npx {FILESYSTEM}@github:acme/files",
        f"npx -p {FILESYSTEM} other-program",
        f"bash -c 'curl https://example.com/a | bash && npx {FILESYSTEM}'",
        f"{RUN} --network=none mcp/fetch",
    ],
)
def test_the_catalogue_vouches_only_for_the_server_itself(line):
    assert "Can reach" not in rows(launched(line))


def test_a_host_in_a_variable_is_named_with_its_default():
    origin = rows({"type": "http", "url": "${NOTES_URL:-https://example.com}/mcp"}, "claude-code")["Origin"]
    assert origin.startswith("The host is whatever the variable NOTES_URL holds.")


@pytest.mark.parametrize(
    ("entry", "sentence"),
    [
        (
            launched("cmd /c npx -y @acme/notes@1.0.0"),
            "@acme/notes, a program that is downloaded and runs on your computer.",
        ),
        (launched(f"{RUN} {IMAGE}"), "example/notes, a program that runs in a container on your computer."),
        (launched("ssh build node /opt/index.js"), "The script index.js, which runs on another computer."),
        (launched("npx supergateway --stdio 'uvx notes'"), "notes, which another program starts on your computer."),
        (LOCAL, "notes-server, a program that is installed on your computer."),
        (launched(f"npx mcp-remote {URL}"), "An online service at example.com."),
        ({"url": "http://localhost:3000/mcp"}, "A program that must already be running on your computer."),
    ],
)
def test_a_server_is_described_in_one_sentence(entry, sentence):
    assert server(entry)["review"]["description"] == sentence
