import pytest

from mcpconf.inputs import read_input
from support.forms import fixed, flaws, meant


@pytest.mark.parametrize(
    ("text", "args"),
    [
        ("""codex mcp add n -- x a\\ b 'c "d"' "e \\"f\\" \\g" h#i '' # j""", ["a b", 'c "d"', 'e "f" \\g', "h#i", ""]),
        ("me@host:~/work$ codex mcp add n -- x \\\n> a b\\\nc | tee log", ["a", "bc"]),
        ("Add it:\n\n```sh\ncd app && codex mcp add n -- x a 2>&1\n```\nThen restart.", ["a"]),
        ("Run `codex mcp add n -- x a` in a terminal.", ["a"]),
        ("\ufeff/usr/bin/codex  mcp  add n -- x <your key> a=<b>", ["<your key>", "a=<b>"]),
        ("PS C:\\me> codex.exe mcp add n `\r\n  -- x C:\\a\\b 'it''s' \"c`\"d\"", ["C:\\a\\b", "it's", 'c"d']),
        ("codex mcp add n -- x C:\\a\\b", ["C:\\a\\b"]),
        ('C:\\me>codex mcp add n ^\r\n  -- x "C:\\a b" c^&d', ["C:\\a b", "c&d"]),
    ],
)
def test_words(text, args):
    assert (meant(text), flaws(text)) == ({"command": "x", "args": args}, [])


@pytest.mark.parametrize(
    ("line", "value", "expanded"),
    [
        ('claude mcp add n -- x "Bearer $TOKEN"', "Bearer ${TOKEN}", ["${TOKEN}"]),
        ("opencode mcp add n -- x ${TOKEN}/a", "{env:TOKEN}/a", ["{env:TOKEN}"]),
        ("codex mcp add n -- x $env:TOKEN", "${TOKEN}", ["${TOKEN}"]),
        ("codex mcp add n -- x %APPDATA%\\a", "${APPDATA}\\a", ["${APPDATA}"]),
        ("""codex mcp add n -- x "$(pwd)"'/${A}'""", "$(pwd)/${A}", ["$(pwd)"]),
        ("codex mcp add n -- x ~/a", "~/a", ["~"]),
        ("codex mcp add n -- x '$TOKEN'", "$TOKEN", []),
        ('codex mcp add n -- x "\\$TOKEN"', "$TOKEN", []),
    ],
)
def test_what_the_shell_fills_in_is_marked(line, value, expanded):
    reading = read_input(line)
    *_others, last = (node for node in reading.document.root.walk() if node.kind == "string")
    assert last.value == value
    assert [value[slice(*span)] for span in reading.expanded.get(last, ())] == expanded


@pytest.mark.parametrize(
    ("words", "marked", "corrected"),
    [
        ("n -- x a?b=1&c=2", "&", "n -- x 'a?b=1&c=2'"),
        ("n -- x p>=1.0", ">", "n -- x 'p>=1.0'"),
        ('n -- x "ab$cd"', "$", "n -- x 'ab$cd'"),
        ("n -- x “a b”", "“", "n -- x 'a b'"),
        ("n --\xa0x", "\xa0", "n -- x"),
        ("n \\ \n  -- x", "\\", "n \\\n  -- x"),
        ("n \\ -- x", "\\", "n -- x"),
        ("n\n  --env A=b -- x", "-", "n \\\n  --env A=b \\\n  -- x"),
    ],
)
def test_what_a_shell_would_spoil_is_quoted(words, marked, corrected):
    line = f"codex mcp add {words}"
    assert flaws(line) == [("shell-quoting", False, marked)]
    assert fixed(line) == f"codex mcp add {corrected}"


@pytest.mark.parametrize("quote", "'\"")
def test_an_open_quote(quote):
    assert flaws(f"codex mcp add n -- x {quote}a") == [("shell-quoting", True, quote)]
