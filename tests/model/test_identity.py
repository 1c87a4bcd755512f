"""What a server is, for comparing files."""

import pytest

from mcpconf.analysis import Settings, analyse
from mcpconf.model.identity import Identity, identity
from support.configs import URL, config
from support.launching import launched

REMOTE = Identity("host", None, "example.com", None, "example.com", URL)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (launched("cmd /c npx -y @a/notes@1.0.0"), Identity("package", "npm", "@a/notes", "1.0.0")),
        (launched("uvx --from My_Notes==1.0 serve"), Identity("package", "pypi", "my-notes", "1.0")),
        (launched("uvx git+https://github.com/A/b.git@v1.2"), Identity("package", "pypi", "github.com/a/b", "v1.2")),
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
    assert identity(analyse(config(notes=entry), Settings("generic")).servers[0]) == expected
