"""Commands written for a shell."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcpconf.shell.quoting import Variable, command_line


@given(st.lists(st.text(st.sampled_from("a =$`'\"\\;&|*~#!(){}é-"), max_size=6), max_size=4))
def test_a_posix_shell_reads_a_suggested_command_back_word_for_word(words):
    line = command_line(["printf", "%s/", "first", *words], "linux")
    printed = subprocess.run(["sh", "-c", line], capture_output=True, encoding="utf-8", check=True).stdout
    assert printed.split("/")[1:-1] == words


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (["npx", "-y", "@acme/notes"], "npx -y '@acme/notes'"),
        (["C:\\Program Files\\x.exe", "it's", "$env:A"], "& 'C:\\Program Files\\x.exe' 'it''s' '$env:A'"),
        (["npx", "a&calc"], None),
        (["node", "a&b"], "node 'a&b'"),
        (["node", ["$a`", Variable("B")]], 'node "`$a``${env:B}"'),
        (["npx", "a\nb"], None),
    ],
)
def test_quoting_for_powershell(words, line):
    assert command_line(words, "windows") == line
