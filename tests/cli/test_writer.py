import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import mcpconf
from mcpconf.cli import locks
from mcpconf.cli.console import UnusableFileError
from mcpconf.cli.writer import FileChange, write_files
from support.systems import posix_only


def contents(folder):
    """Every file's text, and None for each folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_text() if path.is_file() else None for path in folder.rglob("*")
    }


def refusal(*changes):
    with pytest.raises(UnusableFileError) as caught:
        write_files(changes)
    return caught.value.message.template


@pytest.mark.parametrize(("read", "now"), [("old", "newer"), (None, "newer"), ("old", None)])
def test_a_file_that_changed_since_it_was_read_stops_every_write(write, tmp_path, read, now):
    first = write("a.json", "a")
    if now:
        write("b.json", now)
    before = contents(tmp_path)
    changes = FileChange(str(first), "a", "A"), FileChange(str(tmp_path / "b.json"), read, "B")
    assert "changed by something else" in refusal(*changes)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_whichever_step_fails_nothing_is_left_changed(write, tmp_path, monkeypatch, step):
    changes = [
        FileChange(str(write("a.json", "a")), "a", "A"),
        FileChange(str(tmp_path / "new/deep/b.json"), None, "B"),
        FileChange(str(write("c.json", "c")), "c", None),
        FileChange(str(write("d.json", "d")), "d", "D"),
    ]
    os.link(tmp_path / "a.json", tmp_path / "linked.json")
    before, real = contents(tmp_path), getattr(os, step)
    for failing in range(1, 20):
        calls = []

        def full_disk(*arguments, calls=calls, failing=failing):
            calls.append(arguments)
            if len(calls) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            real(*arguments)

        monkeypatch.setattr(os, step, full_disk)
        try:
            write_files(changes)
            break
        except UnusableFileError:
            assert contents(tmp_path) == before
    assert failing > 5
    after = contents(tmp_path)
    assert [after.get(name) for name in ("linked.json", "new/deep/b.json", "c.json", "d.json")] == ["A", "B", None, "D"]


def test_no_change_makes_no_backup(write, tmp_path):
    assert write_files([FileChange(str(write("a.json", "a")), "a", "a")]) == []
    assert contents(tmp_path) == {"a.json": "a"}


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    write_files([FileChange("~/a.json", None, "a")])
    assert contents(tmp_path) == {"home": None, "home/a.json": "a"}


@posix_only
def test_one_file_under_two_names_is_written_once(write, tmp_path):
    path, link = write("a.json", "a"), tmp_path / "link.json"
    link.symlink_to(path)
    assert "same file" in refusal(FileChange(str(path), "a", "A"), FileChange(str(link), "a", "B"))
    assert len(write_files([FileChange(str(path), "a", "A"), FileChange(str(link), "a", "A")])) == 1
    assert contents(tmp_path) == {"a.json": "A", "link.json": "A", "a.json.bak": "a"}


def test_a_folder_in_use_is_waited_for_and_then_given_up(write, tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "_PATIENCE_SECONDS", 0.05)
    change = FileChange(str(write("a.json", "a")), "a", "A")
    with locks.locked(tmp_path):
        assert "is unchanged" in refusal(change)
    assert write_files([change])


_APPEND = """
import sys
from mcpconf.cli.console import UnusableFileError
from mcpconf.cli.files import read_text
from mcpconf.cli.writer import FileChange, write_files
path, letter = sys.argv[1:]
print(flush=True)
sys.stdin.read()
done = 0
while done < 15:
    try:
        text = read_text(path)
        done += len(write_files([FileChange(path, text, text + letter)]))
    except UnusableFileError:
        pass
"""


def test_two_writers_at_once_lose_nothing(write):
    path = write("a.json", "")
    env = {**os.environ, "PYTHONPATH": str(Path(mcpconf.__file__).parents[1])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": env}
    with (
        subprocess.Popen([sys.executable, "-c", _APPEND, path, "a"], **pipes) as first,
        subprocess.Popen([sys.executable, "-c", _APPEND, path, "b"], **pipes) as second,
    ):
        for writer in (first, second):
            writer.stdout.readline()
        for writer in (first, second):
            writer.stdin.close()
    assert sorted(path.read_text()) == ["a"] * 15 + ["b"] * 15


def test_a_diff_is_utf8_whatever_the_locale(run, write):
    write("a.json", '{"mcpServers": {"météo→": {"command": "npx"},}}')
    assert "météo→" in run("fix", "--diff", "a.json", PYTHONIOENCODING="cp1252")[1]
