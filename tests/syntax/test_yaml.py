import pytest

from mcpconf.syntax import read
from support.examples import assert_example
from support.repairing import repaired

EXAMPLES = [
    ("tab-indentation", "a:\r\n«\t»b:\r\n\t\t- c\r\n", "a:\r\n  b:\r\n    - c\r\n", True),
    ("tab-indentation", "a:\n    b: 1\n«\t»c: 2\n    d: 3\n", "a:\n    b: 1\n    c: 2\n    d: 3\n", True),
    ("tab-indentation", "a:\n  b:\n    c: 1\n«\t»d: 2\n", "a:\n  b:\n    c: 1\n    d: 2\n", False),
    ("unquoted-special-character", "a:\n  - «@s/p» # b\n", 'a:\n  - "@s/p" # b\n', True),
    ("unquoted-special-character", "a: [-y, «@s/p»]\nb: |\n  c: @d\n", 'a: [-y, "@s/p"]\nb: |\n  c: @d\n', True),
    ("unquoted-special-character", "a: [«${{ secrets.K }}»]", 'a: ["${{ secrets.K }}"]', True),
    ("unquoted-special-character", "a: «b: c»", 'a: "b: c"', False),
    ("single-backslash", r'a: «"C:\Users\new"»', r'a: "C:\\Users\\new"', True),
    ("curly-quotes", "a: «“b: c”»", 'a: "b: c"', True),
    ("curly-quotes", '«"a”»: 1', '"a": 1', True),
    ("tab-indentation", "a:\r\t# c\r«\t»b: |\r\t\t```\r", "a:\r  # c\r  b: |\r    ```\r", True),
    ("missing-space", "«a:»1\nb: 'c\n  ```\n  // d'\ne: |\n  ```", "a: 1\nb: 'c\n  ```\n  // d'\ne: |\n  ```", True),
    ("markdown-fence", "a:\n«```»\n  B: c\n  ```\nd:\n- e\n", "a:\n  B: c\nd:\n- e\n", True),
    (
        "markdown-fence",
        "«```»\nMy key: a\nb: 1\nAnd this: c\n```\nNote: restart",
        "My key: a\nb: 1\nAnd this: c\n",
        True,
    ),
    ("slash-comment", "«// a»\nb: 1\n", "# a\nb: 1\n", True),
    ("missing-space", "a: 1\n«b:»2\nc: 3\n", "a: 1\nb: 2\nc: 3\n", True),
    ("byte-order-mark", "«\ufeff»a: 1\nb: 2", "a: 1\nb: 2", True),
    ("markdown-fence", "«```yaml»\na: 1\n```\n", "a: 1\n", True),
    ("multiple-documents", "a: 1\n«---»\n", "a: 1\n", True),
    ("multiple-documents", "s:\n  - k: 1\n«---»\ns:\n- k: 2\nt: 3\n", "s:\n  - k: 1\n  - k: 2\nt: 3\n", False),
    ("multiple-documents", "s:\n  a: 1\n«---»\ns:\n  b: 2\n", "s:\n  a: 1\n  b: 2\n", False),
    (
        "multiple-documents",
        "n: one\ns:\n  - k: 1\n«---»\nn: two # x\ns:\n  - k: 2 # y\n    m: 3\n",
        "n: one\ns:\n  - k: 1\n  - k: 2 # y\n    m: 3\n# x\n",
        False,
    ),
]


@pytest.mark.parametrize(("rule", "marked", "mended", "safe"), EXAMPLES)
def test_slip(rule, marked, mended, safe):
    assert_example("yaml", rule, marked, mended, safe)


@pytest.mark.parametrize(
    ("text", "data"),
    [
        (
            "[yes, 010, 0x1f, 1e3, ~, True, 2024-01-01, 1_0, '1']",
            ["yes", 10, 31, 1e3, None, True, "2024-01-01", "1_0", "1"],
        ),
        (
            "a: !!str 1\nb: !!python/name:os.system c\n3: !!int '4'",
            {"a": "1", "b": "!!python/name:os.system c", "3": 4},
        ),
        ("a:\tb\t# c\n", {"a": "b"}),
        ("a: &x {k: 1, m: 2}\nb:\n  k: 3\n  <<: *x\n", {"a": {"k": 1, "m": 2}, "b": {"k": 3, "m": 2}}),
        ("a: |\n  ```\n  b\n  ```\n", {"a": "```\nb\n```\n"}),
    ],
)
def test_valid_yaml(text, data):
    document = read(text, "yaml")
    assert (document.slips, document.duplicates, document.root.data()) == ([], [], data)


def test_positions_are_in_the_original_after_mending():
    text = "é😀:\r\n\t- @s/p\r\n\t- k: 'v'\r\n"
    first, second = read(text, "yaml").root.members["é😀"].items
    assert [text[node.start : node.end] for node in (first, second, second.members["k"])] == ["@s/p", "k: 'v'", "'v'"]


def test_duplicates_are_not_slips():
    document = read("a: 1\na: 2\n", "yaml")
    assert [(earlier.value, later.value) for earlier, later in document.duplicates] == [(1, 2)]
    assert not document.slips


@pytest.mark.parametrize(
    ("text", "start"), [("a:\n  b: 1\n c: 2", 11), ('a: "b\nc: 1', 3), ("a: [*b]", 4), ("&a [*a]", 4)]
)
def test_any_other_mistake(text, start):
    document = read(text, "yaml")
    assert ([(slip.rule, slip.start) for slip in document.slips], document.root) == ([("invalid-yaml", start)], None)


def test_a_no_break_space_after_a_colon_is_named_and_mended():
    text = "notes:\n  cmd:\xa0npx\n  args: []\n"
    assert [slip.rule for slip in read(text, "yaml").slips] == ["invisible-character"]
    assert repaired(text, "yaml") == text.replace("\xa0", " ")
