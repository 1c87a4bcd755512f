import os

import pytest

from support.homes import Computer


@pytest.fixture
def computer(tmp_path, monkeypatch, capsys):
    """Makes up a computer of one system. Windows can only make up its own kind, as it has no POSIX permissions."""

    def make(system="linux"):
        if os.name == "nt" and system != "windows":
            pytest.skip("needs POSIX permissions")
        return Computer(tmp_path, system, monkeypatch, capsys)

    return make
