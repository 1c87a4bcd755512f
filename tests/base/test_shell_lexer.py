import pytest

from mcpconf.base.shell_lexer import Shell, split_line, tokens, word_spans


@pytest.mark.parametrize("shell", [None, "posix", "powershell", "cmd"])
def test_every_shell_cuts_at_a_sign_unless_it_is_read_as_meant(shell: Shell | None) -> None:
    line = "cat a|node b"

    def cut(as_meant: bool) -> list[str]:
        return [line[start:end] for kind, start, end, _ in tokens(line, shell, as_meant=as_meant) if kind != "gap"]

    assert cut(False) == ["cat", "a", "|", "node", "b"]
    assert cut(True) == ["cat", "a|node", "b"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("""a "b c" d'e f' "" x""", ["a", "b c", "de f", "", "x"]),
        (r"node C:\srv\ C:\ dist\index.js", ["node", "C:\\srv\\", "C:\\", r"dist\index.js"]),
        (r"cd /My\ Big\ Folder&&node x;y", ["cd", "/My Big Folder", "&&", "node", "x", ";", "y"]),
        ("run /Users/o'neil 2>&1", ["run", "/Users/o'neil", "2>&1"]),
        ("a $(cat key | head) ${X:-a b}", ["a", "$(cat key | head)", "${X:-a b}"]),
    ],
)
def test_a_line_whose_shell_is_not_known(line: str, words: list[str]) -> None:
    assert split_line(line) == words


def test_a_password_with_signs_in_it_is_one_word() -> None:
    line = "P=a;b&&c||d; next"
    assert [line[start:end] for start, end in word_spans(line)] == ["P=a;b&&c||d", ";", "next"]
