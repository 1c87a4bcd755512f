import errno
import os
import shutil
import signal
import stat
import subprocess

import pytest

from mcpconf.cli import main
from support.configs import LOCAL, config, entries
from support.systems import posix_only

BROKEN = '{"mcpServers": {"é": {\r\n"command": "npx notes",\r\n"env": {"DB_PASSWORD": "plum-otter-41"},\r\n}}}'
MENDED = BROKEN.replace("},\r\n}", "}\r\n}")


def test_fix_prints_the_file_exactly_and_counts_what_it_withheld(run):
    code, out, err = run("fix", "-", stdin=BROKEN)
    assert (code, out) == (0, MENDED)
    assert "1 unsafe fix was withheld" in err
    assert "--unsafe" in err
    assert "real values" in err


def test_fix_exits_with_1_while_errors_are_left(run):
    code, out, err = run("fix", "-", stdin=config(a={}))
    assert (code, out) == (1, config(a={}))
    assert "1 error is left" in err


def test_a_diff_changes_nothing_and_masks_secrets(run, write):
    path = write("a.json", BROKEN)
    out = run("fix", "--diff", path)[1]
    assert '-"env": {"DB_PASSWORD": "REDACTED"},\n+"env": {"DB_PASSWORD": "REDACTED"}\n' in out
    assert path.read_bytes() == BROKEN.encode()


@posix_only
def test_write_keeps_the_link_the_permissions_and_every_backup(run, write, tmp_path):
    target, older = write("real/a.json", BROKEN), write("real/a.json.bak", "older")
    target.chmod(0o640)
    (tmp_path / "link.json").symlink_to(target)
    assert run("fix", "--write", "link.json")[:2] == (0, "")
    backup = target.with_name("a.json.bak1")
    assert (tmp_path / "link.json").is_symlink()
    assert [path.read_bytes().decode() for path in (target, backup, older)] == [MENDED, BROKEN, "older"]
    assert {stat.S_IMODE(path.stat().st_mode) for path in (target, backup)} == {0o640}
    run("fix", "--write", "link.json")
    assert len(list(target.parent.iterdir())) == 3


@pytest.mark.parametrize("failing_write", [1, 2])
def test_a_failed_write_loses_nothing(write, monkeypatch, capsys, failing_write):
    path, writes = write("a.json", BROKEN), []

    def full_disk(descriptor):
        writes.append(descriptor)
        if len(writes) == failing_write:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert main(["fix", "--write", str(path)]) == 2
    assert "is unchanged: No space left on device" in capsys.readouterr().err
    assert {file.read_bytes() for file in path.parent.iterdir()} == {BROKEN.encode()}


@pytest.mark.parametrize("arguments", [["--write", "-"], ["a.json", "b.json"], ["--write", "--diff", "a.json"]])
def test_wrong_usage_of_fix(run, arguments):
    assert run("fix", *arguments)[0] == 2


@pytest.mark.parametrize("arguments", [["fix"], ["redact"], ["convert", "--to", "zed"]])
def test_a_folder_is_not_a_file(run, arguments):
    assert run(*arguments, ".") == (2, "", "mcpconf: .: It is a folder, not a file.\n")


def test_redact(run):
    code, out, err = run("redact", "-", stdin=BROKEN)
    assert (code, out) == (0, BROKEN.replace("plum-otter-41", "REDACTED"))
    assert "can miss things" in err
    assert "```json" in run("redact", "--bug-report", "-", stdin=BROKEN)[1]


def test_convert_keeps_its_remarks_out_of_the_result(run):
    code, out, err = run("convert", "-", "--to", "codex", "--os", "linux", stdin=config(a={**LOCAL, "colour": "red"}))
    assert (code, entries(out, "codex")) == (0, {"a": LOCAL})
    assert "a.colour: Dropped" in err
    assert "~/.codex/config.toml" in err


def test_convert_refuses_a_config_with_errors(run):
    code, out, err = run("convert", "-", "--to", "codex", stdin=BROKEN)
    assert (code, out) == (1, "")
    assert "`mcpconf fix`" in err


def test_write_keeps_a_hard_link(run, write, tmp_path):
    os.link(write("a.json", BROKEN), tmp_path / "b.json")
    run("fix", "--write", "a.json")
    assert (tmp_path / "b.json").read_bytes().decode() == MENDED


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root can make another's file")
def test_write_keeps_an_owner_that_cannot_be_given_to_a_new_file(write, monkeypatch):
    path = write("a.json", BROKEN)
    os.chown(path, 1234, 1234)

    def refuse(*_arguments):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "chown", refuse)
    assert main(["fix", "--write", str(path)]) == 0
    assert (path.read_bytes().decode(), path.stat().st_gid) == (MENDED, 1234)


@posix_only
def test_a_signal_waits_for_the_write_and_leaves_no_draft(write, monkeypatch):
    path, seen = write("a.json", BROKEN), []
    monkeypatch.setattr(os, "fsync", lambda _descriptor: signal.raise_signal(signal.SIGTERM))
    before = signal.signal(signal.SIGTERM, lambda *_: seen.append(sorted(map(str, path.parent.rglob(".mcpconf-*")))))
    try:
        main(["fix", "--write", str(path)])
    finally:
        signal.signal(signal.SIGTERM, before)
    assert seen
    assert not any(seen)
    assert path.read_bytes().decode() == MENDED


@pytest.mark.parametrize("arguments", [["fix", "--diff", "--unsafe"], ["redact", "--bug-report"]])
def test_a_diff_and_a_bug_report_show_no_more_than_the_copy(run, arguments):
    text = '{"mcpServers": {"a\u202e": {"command": "x", "args": ["-p", "plumotter"], "env": {"A": "b/plumotter"}}},}'
    out = run(*arguments, "-", stdin=text)[1]
    assert "REDACTED" in out
    assert "plumotter" not in out
    assert "\u202e" not in out


@pytest.mark.skipif(shutil.which("git") is None, reason="needs git")
def test_git_does_not_see_a_backup(run, write, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    write("app/.mcpconf-backups/.gitignore", "")
    for _time in range(2):
        write("app/a.json", BROKEN)
        assert ".mcpconf-backups" in run("fix", "--write", "app/a.json")[2]
    backups = sorted((tmp_path / "app/.mcpconf-backups").glob("a.*"))
    assert [(path.name, path.read_bytes().decode()) for path in backups] == [
        ("a.json.bak", BROKEN),
        ("a.json.bak1", BROKEN),
    ]
    assert subprocess.check_output(["git", "status", "--porcelain", "-uall"], cwd=tmp_path) == b"?? app/a.json\n"


@posix_only
def test_a_backup_does_not_follow_a_link_out_of_its_folder(run, write, tmp_path):
    write(".git", "gitdir: elsewhere")
    path, public = write("a.json", BROKEN), write("public/index.html", "").parent
    (tmp_path / ".mcpconf-backups").symlink_to(public)
    assert run("fix", "--write", path)[0] == 2
    assert (path.read_bytes().decode(), len(list(public.iterdir()))) == (BROKEN, 1)
