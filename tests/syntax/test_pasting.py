"""Damage to a whole text: one slip, whose repair the guard accepts."""

import pytest

from mcpconf.syntax import read
from mcpconf.syntax.guard import Guard
from mcpconf.syntax.tree import apply_edits

SAFE = [
    ("diff-prefix", "json", '{\n+ "a": 1,\n  "b": 2\n}', '{\n  "a": 1,\n  "b": 2\n}'),
    ("diff-prefix", "json", '{\n  + "a": 1\n}', '{\n  "a": 1\n}'),
    ("diff-prefix", "json", '@@ -1,2 +1,3 @@\r\n {\r\n+  "a": 1\r\n }', '{\r\n  "a": 1\r\n}'),
    ("diff-prefix", "toml", '+ a = """\n+ - b\n+\n+ """\n', 'a = """\n- b\n\n"""\n'),
    ("diff-prefix", "yaml", "a:\n  - b\n+  - c\n", "a:\n  - b\n  - c\n"),
    (
        "diff-prefix",
        "yaml",
        "a:\n  b:\n    k:\n+ " + "  c:\n+     k:\n+       - 1",
        "a:\n  b:\n    k:\n  c:\n    k:\n      - 1",
    ),
    ("diff-prefix", "yaml", "+a:\n+  k: 1\n+b:\n+  k: 1\n", "a:\n  k: 1\nb:\n  k: 1\n"),
    ("quote-prefix", "json", '\ufeff> {\r>\r>   "a": "> b"\r> }', '\ufeff{\r\r  "a": "> b"\r}'),
    ("quote-prefix", "toml", 'a = """\n> b\n"""\n> c = 1', 'a = """\n> b\n"""\nc = 1'),
    ("quote-prefix", "yaml", ">a:\n>  - b", "a:\n  - b"),
    ("line-numbers", "json", '     9\t{\n    10\t\t"a": 1\n    11\t}', '{\n\t"a": 1\n}'),
    ("line-numbers", "json", '1{\n2  "a": 1\n3}', '{\n  "a": 1\n}'),
    ("line-numbers", "json", '1\n2\n3\n{\n"a": 1\n}', '{\n"a": 1\n}'),
    ("line-numbers", "toml", "1. [a]\n2.\n3. b = 1", "[a]\n\nb = 1"),
    ("line-numbers", "yaml", "8  a:\n9    b:\n10     - 1", "a:\n  b:\n    - 1"),
    ("line-numbers", "yaml", "8 a:\n9   b:\n10     - 1", "a:\n  b:\n    - 1"),
    ("line-numbers", "yaml", "1a:\n2  - b", "a:\n  - b"),
    ("html-entities", "json", "{&quot;a&#34;:&nbsp;&quot;b&amp;c&#x27;&quot;}", '{"a": "b&c\'"}'),
    ("html-entities", "toml", 'a = "&amp;"\nb = &quot;&lt;&quot;', 'a = "&amp;"\nb = "<"'),
    ("html-entities", "yaml", "a:\n&nbsp;&nbsp;- b\nc: 1", "a:\n  - b\nc: 1"),
    ("markdown-escape", "json", r'{"a": \["\\[b"\]}', r'{"a": ["\\[b"]}'),
    ("carriage-return", "toml", "# a\rb = 1\r", "# a\nb = 1\n"),
    ("carriage-return", "toml", "a = 1\r\nb = 1\r\r\nc = 1\r", "a = 1\r\nb = 1\r\nc = 1\r\n"),
]
GUESSES = [
    ("diff-prefix", "json", '{\n- "a": "old"\n+ "a": "new"\n}', '{\n  "a": "new"\n}'),
    ("diff-prefix", "json", '{\n- "a": "old"\n}', "{\n}"),
    ("diff-prefix", "json", '["a"\n+ "b"]', '["a"\n"b"]'),
    ("diff-prefix", "toml", "@@ -40,1 +40,2 @@\n a = 1\n+b = 2", "a = 1\nb = 2"),
    ("diff-prefix", "toml", "-a = 1\n+a = 2", "a = 2"),
    ("diff-prefix", "yaml", "a:\n-  - old\n+  - new\n", "a:\n  - new\n"),
    ("diff-prefix", "yaml", "a:\n- old\n+- new\n", "a:\n- old\n- new\n"),
    ("diff-prefix", "yaml", "a:\n  b:\n    c: 1\n+   d:\n+     - 1", "a:\n  b:\n    c: 1\n  d:\n    - 1"),
    ("line-numbers", "json", '{\n1: "a": {\n2: "b": 1\n3: }\n}', '{\n"a": {\n"b": 1\n}\n}'),
    ("html-entities", "json", "[&quot;caf&eacute;&quot;]", '["café"]'),
]


@pytest.mark.parametrize(("rule", "syntax", "text", "mended"), SAFE + GUESSES)
def test_damage_is_named_and_undone(rule, syntax, text, mended):
    document = read(text, syntax)
    [slip] = [slip for slip in document.slips if slip.rule != "byte-order-mark"]
    repair = Guard(text).vetted(slip.repair)
    assert (slip.rule, document.root, apply_edits(text, repair.edits)) == (rule, None, mended)
    assert repair.safe == ((rule, syntax, text, mended) in SAFE)


@pytest.mark.parametrize(
    ("syntax", "text", "rules"),
    [
        ("json", "{a: [\n-1,\n+2,\n3\n]}", {"unquoted-key", "invalid-number"}),
        ("json", '{\n1: "a",\n2: "b"\n}', {"unquoted-key"}),
        ("json", '{a: "b: &quot;c"} /*\n- "d"\n> "e"\n*/', {"unquoted-key", "comment"}),
        ("json", '1. Open it\n2. Add this\n3. Restart\n{"a": 1}', {"stray-text"}),
        ("toml", "1 = True\n2 = 1\n3 = 1", {"foreign-literal"}),
        ("yaml", "a:\n- b: @c\n-   d: 1", {"unquoted-special-character"}),
    ],
)
def test_what_only_looks_like_it_is_read_as_usual(syntax, text, rules):
    assert {slip.rule for slip in read(text, syntax).slips} == rules
