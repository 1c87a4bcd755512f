import os
import subprocess
import sys
from pathlib import Path

import pytest

import mcpconf
from support.homes import Computer


@pytest.fixture
def run(tmp_path):
    """Runs the real command in an empty folder."""

    def run(*arguments, stdin=b"", stdout=subprocess.PIPE, **env):
        plain = {name: value for name, value in os.environ.items() if not name.endswith("_COLOR")}
        done = subprocess.run(
            [sys.executable, "-m", "mcpconf", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            cwd=tmp_path,
            env={**plain, "PYTHONPATH": str(Path(mcpconf.__file__).parents[1]), **env},
        )
        assert b"Traceback" not in done.stderr
        return done.returncode, (done.stdout or b"").decode(), done.stderr.decode()

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def computer(tmp_path, monkeypatch, capsys):
    """Makes up a computer of one system."""
    if os.name == "nt":
        pytest.skip("needs POSIX permissions")
    return lambda system="linux": Computer(tmp_path, system, monkeypatch, capsys)
