"""What holds for all three syntaxes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcpconf
from mcpconf.base.limits import MAX_ALIAS_NODES, MAX_DEPTH, MAX_SLIPS
from mcpconf.base.messages import Translator
from mcpconf.rules import all_rules
from mcpconf.syntax import editor, read, sniff
from support.repairing import repaired

SYNTAXES = ["json", "toml", "yaml"]


@pytest.mark.parametrize(
    ("text", "syntax"),
    [
        ('\ufeff// a\n/* b\nc = d */\n{"a": 1', "json"),
        ('"mcpServers": {', "json"),
        ('mcpServers: {\n  "a": {}', "json"),
        ('[{"a": 1}]', "json"),
        ('["a"]', "json"),
        ("Add this:\n```json\n{\n```", "json"),
        ("const config = {\n", "json"),
        ("[mcp_servers.x]", "toml"),
        ('# a\n[mcp_servers."@s/p"] # b', "toml"),
        ('```toml\nmodel = "x"', "toml"),
        ("env = { A = 1 }", "toml"),
        ("extensions:\n  a:\n", "yaml"),
        ("name: x\nmcpServers: []", "yaml"),
        ("mcpServers:\n  - name: x", "yaml"),
        ('> > {\n> >  "a": 1', "json"),
        ("  1 | [mcp_servers.a]\n  2 | b = 1", "toml"),
        ("--- a/b\n+++ b/b\n@@ -1 +1,2 @@\n-a = 1\n+a = 2", "toml"),
        ('1: [mcp_servers.a]\n2: \n3: b = "c"', "toml"),
        ("+extensions:\n+  a:\n", "yaml"),
        ("&quot;mcpServers&quot;: {", "json"),
        ("\\[mcp\\_servers.a\\]", "toml"),
        ('Note: paste this\nExample:\n{"a": 1}', "json"),
        # Valid, though the first lines look like another syntax.
        ('["a b"]\nc = 1', "toml"),
        ("1 = 2", "toml"),
        ("prompt: |\n  a = b\n", "yaml"),
        ('prompt: >\n  {\n    "a": 1\n', "yaml"),
        ('"extensions":\n  "a": 1\n', "yaml"),
        ("env: {A: b}\nname: c\n", "yaml"),
        ('/* a */ /* b\nc = d */\n{"a": 1}', "json"),
        ('"mcpServers":\n  {"a": 1}\n', "json"),
        (" \n# a\n", None),
        ("Please check my config", None),
    ],
)
def test_sniff(text, syntax):
    assert sniff(text) == syntax


SOURCE = "".join(path.read_text("utf-8") for path in Path(mcpconf.syntax.__file__).parent.rglob("*.py"))
RULES = [rule for rule in all_rules().values() if re.search(rf'Rule\(\s*"{rule.id}"', SOURCE)]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_rule_s_examples_differ_by_its_slip_alone(rule):
    syntax = {"codex": "toml", "goose": "yaml"}.get(rule.client, "json")
    (slip,) = read(rule.bad, syntax).slips
    assert (slip.rule, slip.repair is not None) == (rule.id, rule.fixable)
    assert read(rule.good, syntax).slips == []
    assert not rule.fixable or read(repaired(rule.bad, syntax), syntax).slips == []


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_blank_text(syntax):
    document = read("\ufeff \r\n" + ("// a" if syntax == "json" else "# a"), syntax)
    assert document.root is None
    assert {slip.rule for slip in document.slips} <= {"byte-order-mark", "comment"}


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_utf_16_is_named(syntax, encoding):
    text = '{"mcpServers": {}}'.encode(encoding).decode(errors="replace")
    assert [slip.rule for slip in read(text, syntax).slips] == ["wrong-encoding"]


NESTED_ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("syntax", "text", "limit"),
    [
        ("json", "[" * 200_000, MAX_DEPTH),
        ("json", "// a\n" + '{"a":' * 200, MAX_DEPTH),
        ("json", "[" + '"a" ' * (MAX_SLIPS + 5), MAX_SLIPS),
        ("toml", "a = " + "[" * 200_000, MAX_DEPTH),
        ("toml", "a." * 200 + "a = 1", MAX_DEPTH),
        ("yaml", "[" * 200_000, MAX_DEPTH),
        ("yaml", NESTED_ALIASES, MAX_ALIAS_NODES),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_limit_is_named(syntax, text, limit):
    document = read(text, syntax)
    (slip,) = document.slips
    assert (slip.rule, document.root) == ("limit-exceeded", None)
    assert str(limit) in Translator("en")(slip.message)


@pytest.mark.parametrize(("syntax", "text"), [("json", '{"a": %s}'), ("toml", "a = %s"), ("yaml", "a: %s")])
def test_a_huge_number_is_a_number(syntax, text):
    document = read(text % ("9" * 100_000), syntax)
    assert (document.slips, document.root.members["a"].kind) == ([], "number")


def test_json_needs_no_other_library():
    program = "import sys, mcpconf.syntax as s; s.editor(s.read('{a', 'json')); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "mcpconf.syntax.json.editor" in modules
    assert "toml" not in modules
    assert "ruamel.yaml" not in modules


PIECES = [
    *"{}[],:=\"'\\ \n\t#.-@*&!|>?%;“”\xa0\ufeff\ud800\x00\r",
    "\r\n",
    "a",
    "1",
    "//",
    "/*",
    "...",
    "---\n",
    "```\n",
]
PIECES += ['"a"', '"a": ', "a = ", "a: ", "- ", "  ", "[a]\n", "[[a]]\n", "True", "&a ", "*a", "<<: ", '"""', "${X}"]
PIECES += ['"mcpServers": {', '"command": "x"', "[mcp_servers.a]\n", "\\U", "%YAML 1.3\n"]
PIECES += ["\n+", "\n> ", "\n1 ", "\n2 ", "&quot;", "&amp;", "\\_", "\\[", "\n@@ -1 +1 @@\n", ": |\n"]


@st.composite
def mangled(draw):
    text = draw(st.sampled_from(["", *(rule.bad for rule in RULES)]))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        pieces = draw(st.lists(st.sampled_from(PIECES), max_size=3 if text else 30))
        text = text[:start] + "".join(pieces) + text[start + draw(st.integers(0, 3)) :]
    return text


@pytest.mark.parametrize("syntax", SYNTAXES)
@given(text=mangled() | st.text())
def test_any_text_is_read_and_edited_without_raising(syntax, text):
    sniff(text)
    document = read(text, syntax)
    assert document.text == text
    for slip in document.slips:
        assert slip.rule in {rule.id for rule in RULES}
        assert 0 <= slip.start <= slip.end <= len(text)
        assert Translator("en")(slip.message)
    repaired(text, syntax)
    edit = editor(document)
    for node in document.root.walk() if document.root else ():
        assert 0 <= node.start <= node.end <= len(text)
        edit.replace(node, {"k": [1]})
        edit.rename(node, "k")
        edit.update(node, {"k": 1}, list(node.members)[:1])
        edit.splice(node, 0, 1, [1, 2])
    for source in [(), *((name,) for name in (document.root.members if document.root else ()))]:
        edit.move(source, ("mcp", "servers"))
