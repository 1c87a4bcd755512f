"""A path that was copied with the terminal's next prompt."""

import json

import pytest

import mcpconf
from mcpconf.diagnosis import apply_cure

CONFIG = json.dumps({"mcpServers": {"time": {"command": "uvx", "args": ["mcp-server-time"]}}})


@pytest.mark.parametrize("between", [" ", "\n"])
@pytest.mark.parametrize(
    ("path", "prompt"),
    [
        ("/opt/my uv/uvx", "ada@mac ~ %"),
        ("/opt/uv/uvx", "(base) ada@mac notes % "),
        ("/opt/uv/uvx", "ada@desk:~/notes$"),
        ("/opt/uv/uvx", "[ada@desk ~]$ "),
        ("/opt/uv/uvx", "Adas-MacBook:~ ada$"),
        ("/opt/uv/uvx", "➜  ~"),
        ("/opt/uv/uvx", "$"),
        (r"C:\Program Files (x86)\uv\uvx.exe", r"PS C:\Users\ada>"),
        (r"C:\uv\uvx.exe", r"C:\Users\ada>"),
    ],
)
def test_the_path_is_taken_without_the_prompt(path, between, prompt):
    found = mcpconf.diagnose("[time] [error] spawn uvx ENOENT", config=CONFIG, client="claude-desktop")
    cured = apply_cure(found, 0, path + between + prompt)
    assert json.loads(cured.text)["mcpServers"]["time"]["command"] == path
