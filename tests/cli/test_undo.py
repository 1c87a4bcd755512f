import os
import shlex

import pytest

from mcpconf.base.messages import Translator
from mcpconf.cli import main
from mcpconf.cli.writer import FileChange, save_files

BROKEN = '\ufeff{"mcpServers": {"a": {"command": "x", "env": {"DB_PASSWORD": "plum-otter-41"}},}}\r\n'


def test_undo_gives_back_the_bytes_and_can_itself_be_undone(write):
    path = write("a.json", BROKEN)
    main(["fix", "--write", str(path)])
    mended = path.read_bytes()
    assert mended != BROKEN.encode()
    for expected in (BROKEN.encode(), mended, BROKEN.encode()):
        assert main(["undo", "--write", str(path)]) == 0
        assert path.read_bytes() == expected


@pytest.mark.parametrize("option", [[], ["--diff"]])
def test_the_preview_is_masked_and_changes_nothing(write, capsys, option):
    path = write("a.json", "{}")
    write("a.json.bak", BROKEN)
    assert main(["undo", str(path), *option]) == 0
    out, err = capsys.readouterr()
    assert '"DB_PASSWORD": "REDACTED"' in out
    assert "a.json.bak" in err
    assert path.read_text() == "{}"


@pytest.mark.parametrize(
    "names",
    [
        ["a.json.bak", "a.json.bak9", "a.json.bak10"],
        ["a.json.bak1", "a.json.bak"],
        ["a.json.bak", ".mcpconf-backups/a.json.bak"],
    ],
)
def test_the_newest_backup_counts_whatever_its_number_or_folder(write, names):
    path = write("a.json", "{}")
    for minute, name in enumerate(names):
        os.utime(write(name, name), (60 * minute, 60 * minute))
    write("a.json.bak.swp", "no backup")
    main(["undo", "--write", str(path)])
    assert path.read_text() == names[-1]


def test_the_printed_line_undoes_a_write_to_several_files(write, tmp_path, capsys):
    old, new = write("my app/a.json", "{}"), tmp_path / "b.json"
    save_files([FileChange(str(old), "{}", "[1]"), FileChange(str(new), None, "[2]")], Translator("en"))
    line = capsys.readouterr().err.splitlines()[-1]
    words = shlex.split(line.partition(": mcpconf ")[2])
    assert main(words) == 0
    assert (old.read_text(), new.exists()) == ("{}", False)
    assert main(words) == 0
    assert (old.read_text(), new.read_text()) == ("[1]", "[2]")


def test_a_file_with_no_backup_stops_all_of_it(write, capsys):
    first, second = write("a.json", "{}"), write("b.json", "{}")
    write("a.json.bak", "[]")
    assert main(["undo", "--write", str(first), str(second)]) == 2
    assert "b.json: It has no backup" in capsys.readouterr().err
    assert first.read_text() == "{}"


def test_a_link_is_no_backup(write, tmp_path):
    path = write("a.json", "{}")
    (tmp_path / "a.json.bak").symlink_to(write("private.txt", "private"))
    assert main(["undo", "--write", str(path)]) == 2
