"""What a server is, for comparing files."""

import pytest

from mcpconf.analysis import Settings, analyse
from mcpconf.model.identity import Identity, identity
from mcpconf.model.line_repairs import set_version
from mcpconf.syntax.tree import apply_edits
from support.configs import URL, config, entries
from support.launching import launched

REMOTE = Identity("host", None, "example.com", None, "example.com", URL)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (launched("cmd /c npx -y @a/notes@1.0.0"), Identity("package", "npm", "@a/notes", "1.0.0")),
        (launched("uvx --from My_Notes==1.0 serve"), Identity("package", "pypi", "my-notes", "1.0")),
        (
            launched("uvx git+https://github.com/A/b.git@v1.2"),
            Identity("package", "pypi", "github.com/a/b", "v1.2", is_direct=True),
        ),
        (
            launched("go run example.com/a/notes@v1.2.0"),
            Identity("package", "go", "example.com/a/notes", "v1.2.0", is_direct=True),
        ),
        (launched("go run ./cmd/notes"), Identity("script", name="./cmd/notes")),
        (
            launched("npx --registry https://npm.example.com/ notes"),
            Identity("package", "npm", "notes", None, "npm.example.com", "https://npm.example.com"),
        ),
        (launched("sudo docker run docker.io/a/notes:1.0"), Identity("image", "container", "a/notes", "1.0")),
        (launched("ssh me@build node /srv/a.js"), Identity("script", None, "/srv/a.js", None, "build")),
        (launched("/opt/bin/notes.exe"), Identity("program", name="notes")),
        (launched("uv run python -m notes"), Identity("program", name="notes")),
        ({"url": "https://me:plum@example.com/mcp/?key=plum"}, REMOTE),
        (launched(f"sh -c 'npx -y mcp-remote@latest {URL}'"), REMOTE),
        ({}, Identity(None)),
    ],
)
def test_identity(entry, expected):
    assert _identity(entry) == expected


def _identity(entry):
    return identity(analyse(config(notes=entry), Settings("generic")).servers[0])


@pytest.mark.parametrize(
    ("line", "other", "is_same"),
    [
        *(
            ("npx tides", f"npx {words}", False)
            for words in (
                "tides@github:x/y",
                "tides@x/y",
                "tides@npm:other",
                "tides@NPM:@x/y@1",
                "tides@jsr:@x/y",
                "tides@file:tides",
                "tides@../tides",
                "tides@y.tgz",
                "tides@git@example.com:x/y.git",
                "tides@https://example.com/tides.tgz",
                "-p other tides",
                "--registry=https://npm.example.com tides",
            )
        ),
        ("npx @a/tides", "npx --@a:registry https://npm.example.com @a/tides", False),
        ("npx tides", "NPM_CONFIG_REGISTRY=${MIRROR} npx tides", False),
        ("npx tides", "npx --registry https://registry.npmjs.org/ other@npm:tides@^1.2", True),
        ("uvx tides", "uvx --from 'tides @ ./vendor/tides' tides", False),
        ("uvx tides", "uvx --index own=https://pypi.example.com/simple tides", False),
        ("uvx tides", "pipx run '--pip-args=--index-url https://pypi.example.com' tides", False),
        ("uvx tides", "uvx -i https://pypi.org/simple Tides==2", True),
        ("npx @smithery/cli run @a/tides", "npx @smithery/cli run --key k @a/notes", False),
        ("npx @smithery/cli run @a/tides", "npx @smithery/cli@latest run --key k @a/tides", True),
        ("npx supergateway --stdio 'npx tides'", "npx supergateway --stdio 'npx notes'", False),
        (f"npx mcp-remote {URL}", f"npx github:x/mcp-remote {URL}", False),
    ],
)
def test_what_is_the_same_server(line, other, is_same):
    assert (_identity(launched(line)).unversioned == _identity(launched(other)).unversioned) is is_same


@pytest.mark.parametrize(
    ("line", "pinned"),
    [
        ("npx -y @a/notes --stdio", "npx -y @a/notes@2.0.1 --stdio"),
        ("cmd /c npx --package=notes@^1 serve", "cmd /c npx --package=notes@2.0.1 serve"),
        ("npx own@npm:notes@latest", "npx own@npm:notes@2.0.1"),
        ("npx github:a/notes#main", "npx github:a/notes#2.0.1"),
        ("sh -c 'cd /srv && npx notes@1'", "sh -c 'cd /srv && npx notes@2.0.1'"),
        ("uvx notes[all]>=1,<2", "uvx notes[all]==2.0.1"),
        ("uvx notes@latest", "uvx notes@2.0.1"),
        (
            "uvx --from git+https://a.example/n@v1#subdirectory=s n",
            "uvx --from git+https://a.example/n@2.0.1#subdirectory=s n",
        ),
        ("docker run -i localhost:5000/notes:1@sha256:ab", "docker run -i localhost:5000/notes:2.0.1"),
        ("go run example.com/notes@latest", "go run example.com/notes@2.0.1"),
        ("npx https://example.com/notes.tgz", None),
        ("npx tsx /srv/notes.ts", None),
        ("notes-server", None),
    ],
)
def test_a_version_is_set(line, pinned):
    text = config(notes=launched(line))
    analysis = analyse(text, Settings("generic"))
    change = set_version(analysis.config, analysis.servers[0], "2.0.1")
    assert (change and entries(apply_edits(text, change.edits))["notes"]) == (pinned and launched(pinned))
    assert set_version(analysis.config, analysis.servers[0], "github:x/y") is None
